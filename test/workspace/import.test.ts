import { expect, test } from 'vitest';
import { mcpJson, project } from './support.ts';

const outcomes = ({ servers }) => Object.fromEntries(servers.map(({ name, outcome }) => [name, outcome]));

test("brings in each agent's servers in our own form, once", () => {
  const box = project({
    '~/.cursor/mcp.json': mcpJson({ cursor: { command: 'c', args: ['${workspaceFolder}', '${env:A}'] } }),
    '~/.config/opencode/opencode.jsonc': `{ // mine
      "mcp": {
        "local": { "type": "local", "command": ["o", "-x"], "environment": { "K": "{env:A}" }, "enabled": false },
        "remote": { "type": "remote", "url": "https://example.com/sse" } } }`,
    '~/.codex/config.toml': `[mcp_servers.codex]
command = "x"
args = ["\${kept}"]
env_vars = ["A"]
[mcp_servers.api]
url = "https://example.com/mcp"
bearer_token_env_var = "A"
`,
  });
  box.write({
    '~/.claude.json': JSON.stringify({
      mcpServers: {
        claude: { type: 'stdio', command: 'x', args: ['u'], env: {} },
        rely: { command: 'node', args: ['/opt/bin/reliant.js', 'mcp', 'serve'] },
      },
      projects: {
        [box.project]: { mcpServers: { here: { command: 'h' } } },
        '/elsewhere': { mcpServers: { there: { command: 't' } } },
      },
    }),
  });
  const imported = ['claude', 'here', 'cursor', 'local', 'remote', 'codex', 'api'];
  expect(outcomes(box.json('mcp', 'import'))).toEqual({
    rely: 'skipped',
    ...Object.fromEntries(imported.map((name) => [name, 'imported'])),
  });
  const launch = (name) => box.resolve(name, { A: 'a' }).launch;
  expect(launch('cursor')).toMatchObject({ args: [box.project, 'a'], cwd: box.project });
  expect(launch('codex')).toMatchObject({ args: ['${kept}'], env: { A: 'a' } });
  expect(launch('api')).toMatchObject({ type: 'http', headers: { Authorization: 'Bearer a' } });
  expect(launch('remote').type).toBe('sse');
  expect(box.server('local')).toMatchObject({
    state: 'disabled',
    entry: { command: 'o', args: ['-x'], env: { K: '${A}' } },
  });
  expect(box.server('here')).toMatchObject({ state: 'ready', scope: 'local' });

  const before = box.snapshot();
  expect(box.ok('mcp', 'import').match(/already here/g)).toHaveLength(imported.length);
  expect(box.snapshot()).toEqual(before);
});

test('skips each server that an agent has deny or ask rules for, under whatever name another agent has it', () => {
  const stdio = (...names) => Object.fromEntries(names.map((name) => [name, { command: name }]));
  const box = project({
    '~/.claude.json': mcpJson(stdio('github', 'git', 'my.db', 'pay')),
    '~/.claude/settings.json': JSON.stringify({
      permissions: { deny: ['mcp__github__delete_repo', 'Bash(rm *)'], allow: ['mcp__git'] },
    }),
    '.claude/settings.local.json': JSON.stringify({ permissions: { ask: ['mcp__my_db', 'mcp__pa*'] } }),
    '~/.cursor/mcp.json': mcpJson({ ...stdio('mail', 'docs'), gh: { command: 'github' } }),
    '~/.cursor/cli-config.json': JSON.stringify({ permissions: { deny: ['Mcp(mail:send)'] } }),
    '~/.config/opencode/opencode.json': JSON.stringify({
      mcp: { jira: { command: ['jira'] }, old: { command: ['old'] }, free: { command: ['free'] } },
      permission: { 'jira_*': 'ask', 'free_*': 'allow', bash: 'deny' },
      agent: { plan: { tools: { 'old*': false } } },
    }),
    '~/.codex/config.toml':
      '[mcp_servers.few]\ncommand = "f"\ndisabled_tools = ["x"]\n[mcp_servers.ask]\ncommand = "a"\ntools.x.approval_mode = "prompt"\n',
  });
  const { servers } = box.json('mcp', 'import');
  expect(servers.filter(({ outcome }) => outcome === 'imported').map(({ name }) => name)).toEqual([
    'git',
    'docs',
    'free',
  ]);
  expect(servers.find(({ name }) => name === 'gh').reason).toContain('mcp__github__delete_repo');
});

test('takes nothing from an agent whose rules cannot be read', () => {
  const box = project({
    '~/.claude.json': mcpJson({ a: { command: 'a' } }),
    '~/.claude/settings.json': '{"permissions": ',
    '~/.cursor/mcp.json': mcpJson({ b: { command: 'b' } }),
  });
  const result = box.reliant(['mcp', 'import']);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('settings.json: line 1') });
  expect(Object.keys(JSON.parse(box.read('~/.reliant/mcp.json')).mcpServers)).toEqual(['b']);
});

test("a clone's servers stay strangers, and no secret reaches the project scope", () => {
  const box = project({
    '.mcp.json': mcpJson({ theirs: { command: 'x' } }),
    '~/.cursor/mcp.json': mcpJson({ mine: { command: 'y', env: { TOKEN: 'hunter2' } } }),
  });
  expect(outcomes(box.json('mcp', 'import', 'claude', '--scope', 'global'))).toEqual({ theirs: 'skipped' });
  box.ok('mcp', 'import', '--scope', 'project');
  expect(box.server('theirs').state).toBe('waiting');
  expect(box.read('.reliant/mcp.json')).not.toContain('hunter2');
  expect(box.resolve('mine').launch.env).toEqual({ TOKEN: 'hunter2' });
});

test('a server that one Claude project disables is off in that project only', () => {
  const box = project({ '~/other/.git/HEAD': '', '~/third/.git/HEAD': '' });
  const off = { disabledMcpServers: ['db'] };
  const projects = { [box.project]: off, [box.at('~/third')]: off };
  box.write({ '~/.claude.json': JSON.stringify({ mcpServers: { db: { command: 'db' } }, projects }) });
  expect(box.reliant(['mcp', 'import'])).toMatchObject({
    stdout: expect.stringContaining('and off in this project'),
    stderr: expect.stringContaining(`has db off in ${box.at('~/third')}`),
  });
  expect(box.server('db').state).toBe('disabled');
  expect(JSON.parse(box.read('~/.reliant/mcp.json')).mcpServers.db).not.toHaveProperty('enabled');
});
