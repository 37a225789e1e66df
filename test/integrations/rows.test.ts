// The agents of src/integrations/rows.ts, and Copilot CLI, with their files in the forms that their makers document.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { agentCommands } from '../../src/cli/agent-commands.ts';
import { ADAPTERS } from '../../src/integrations/agents.ts';
import { parseJsonc } from '../../src/workspace/scopes/jsonc.ts';
import { binOf } from '../support/sandbox.ts';
import { EDITOR_SETTINGS, homeWith, treeOf } from './support.ts';

const VS_CODE = `${EDITOR_SETTINGS}/Code/User`;
const ZED = process.platform === 'win32' ? `${EDITOR_SETTINGS}/Zed` : '.config/zed';
/** The file with the servers, their key, what our entry holds besides its command, and the file with the guidance. */
const PLACES = [
  ['.copilot/mcp-config.json', 'mcpServers', { type: 'local', tools: ['*'] }, '.copilot/copilot-instructions.md'],
  ['.qwen/settings.json', 'mcpServers', { alwaysLoadTools: true }, '.qwen/rules/reliary.md'],
  [`${VS_CODE}/mcp.json`, 'servers', { type: 'stdio' }, `${VS_CODE}/prompts/reliary.instructions.md`],
  [`${ZED}/settings.json`, 'context_servers', {}, `${ZED}/AGENTS.md`],
  ['.codeium/windsurf/mcp_config.json', 'mcpServers', {}, '.codeium/windsurf/memories/global_rules.md'],
  ['.kiro/settings/mcp.json', 'mcpServers', {}, '.kiro/steering/reliary.md'],
  ['.config/amp/settings.jsonc', 'amp.mcpServers', {}, '.config/amp/AGENT.md'],
] as const;

test('--agent offers the fourteen agents that we know', () => {
  const { choices } = agentCommands('reliary', undefined).commands[0].options[0];
  expect(choices).toEqual(ADAPTERS.map(({ id }) => id).sort());
  expect(choices).toHaveLength(14);
});

test('each is found, wired beside what it has, checked, and given back', () => {
  const used = PLACES.map(([file, key]) => [file, `// Mine.\n{ "${key}": { "db": { "command": "db" } } }\n`]);
  const box = homeWith({ ...Object.fromEntries(used), '.config/amp/AGENT.md': 'Be brief.\n' });
  box.env.RELIARY_LOG_FILE = path.join(box.base, 'log');
  const before = treeOf(box.home);
  box.ok('reliary', 'init');
  box.ok('reliant', 'init');
  for (const [file, key, fields, guidance] of PLACES) {
    const { db, reliary, reliant } = parseJsonc(box.readHome(file))[key];
    expect(db).toEqual({ command: 'db' });
    expect(reliary).toEqual({ command: process.execPath, args: [binOf('reliary'), 'mcp'], ...fields });
    expect(reliant.args).toContain('--without=reliary');
    expect(box.readHome(guidance)).toContain('reliary_find_references');
    expect(box.readHome(guidance.replace('reliary', 'reliant'))).toMatch(/run `.*reliant\.js'? memory`/);
  }
  expect(box.readHome(PLACES[2][3])).toMatch(/^---\napplyTo: '\*\*'\n---\n<!--/);
  const { checks } = JSON.parse(box.reliary(['doctor', '--json']).stdout);
  expect(checks.filter(({ verdict }) => verdict === 'ok').map(({ subject }) => subject)).toEqual([
    'Copilot CLI',
    'Qwen Code',
    'VS Code',
    'Zed',
    'Windsurf',
    'Kiro',
    'Amp',
  ]);
  fs.appendFileSync(box.inHome(PLACES[2][3]), '\n');
  fs.appendFileSync(box.inHome(PLACES[2][3]), 'Mine.\n');
  box.ok('reliary', 'uninstall');
  box.ok('reliant', 'uninstall');
  expect(box.readHome(PLACES[2][3])).toBe("---\napplyTo: '**'\n---\n\nMine.\n");
  fs.rmSync(box.inHome(`${VS_CODE}/prompts`), { recursive: true });
  expect(treeOf(box.home)).toEqual(before);
});

test("Zed's older form of entry is left alone, or taken over with its variables if it is ours", () => {
  const db = { command: { path: 'db', args: [{}], env: null } };
  const code = { command: { path: 'reliary', args: ['mcp'], env: { A: '1' } } };
  const file = `${ZED}/settings.json`;
  const box = homeWith({ [file]: JSON.stringify({ context_servers: { db, code } }) });
  const servers = () => parseJsonc(box.readHome(file)).context_servers;
  box.ok('reliary', 'init');
  expect(servers()).toEqual({
    db,
    code: { command: process.execPath, args: [binOf('reliary'), 'mcp'], env: { A: '1' } },
  });
  fs.appendFileSync(box.inHome(file), '\n// Edited since.\n');
  box.ok('reliary', 'uninstall');
  expect(servers()).toEqual({ db, code });
});

test('their servers are imported in our words, but none that a rule or a sandbox holds back', () => {
  const files = {
    '.copilot/mcp-config.json': {
      mcpServers: {
        c1: { type: 'local', command: 'c1', env: { A: '$TOKEN' }, tools: ['*'] },
        c2: { type: 'local', command: 'c2', tools: ['read'] },
        c3: { type: 'http', url: 'https://example.com/c3' },
      },
    },
    '.copilot/settings.json': { disabledMcpServers: ['c3'] },
    '.qwen/settings.json': {
      mcpServers: { q1: { httpUrl: 'https://example.com/q1', excludeTools: ['drop'] }, q2: { command: 'q2' } },
      permissions: { ask: ['mcp__q2__drop'] },
    },
    [`${VS_CODE}/mcp.json`]: {
      servers: {
        v1: { type: 'stdio', command: 'v1', args: ['${workspaceFolder}', '${env:A}'], sandboxEnabled: false },
        v2: { command: 'v2', env: { KEY: '${input:key}' } },
        v3: { command: 'v3', sandboxEnabled: true },
        v4: { command: 'v4' },
      },
    },
    [`${VS_CODE}/settings.json`]: { 'chat.tools.eligibleForAutoApproval': { 'v4/drop': false } },
    [`${ZED}/settings.json`]: {
      context_servers: {
        z1: { command: { path: 'z1', args: ['a'] }, enabled: false },
        z2: { settings: {} },
        z3: { command: 'z3' },
        z4: { command: 'z4' },
      },
      agent: {
        tool_permissions: { tools: { 'mcp:z3:drop': { default: 'deny' } } },
        profiles: { safe: { context_servers: { z4: { tools: { drop: false } } } } },
      },
    },
    '.codeium/windsurf/mcp_config.json': {
      mcpServers: { w1: { serverUrl: 'https://example.com/w1' }, w2: { command: 'w2', env: { A: '${file:~/key}' } } },
    },
    '.kiro/settings/mcp.json': {
      mcpServers: { k1: { command: 'k1', autoApprove: ['*'], disabledTools: ['drop'] }, k2: { command: 'k2' } },
    },
    '.kiro/workspace-roots/1a/permissions.yaml': { rules: [{ capability: 'mcp', match: ['k2/drop'], effect: 'deny' }] },
    '.config/amp/settings.json': {
      'amp.mcpServers': { a1: { command: 'a1' }, a2: { command: 'a2' }, a3: { url: 'https://example.com/a3' } },
      'amp.permissions': [{ tool: 'mcp__a2__*', action: 'ask' }],
      'amp.mcpPermissions': [{ matches: { url: '*' }, action: 'reject' }],
    },
  };
  const box = homeWith(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, JSON.stringify(data)])));
  box.ok('reliary', 'init');
  box.ok('reliant', 'mcp', 'import');
  const local = (command, more?) => ({ command, args: [], dirScoped: true, ...more });
  const remote = (name, more?) => ({ type: 'http', url: `https://example.com/${name}`, ...more });
  expect(JSON.parse(box.readHome('.reliant/mcp.json')).mcpServers).toEqual({
    c1: local('c1', { env: { A: '${TOKEN}' } }),
    c3: remote('c3', { enabled: false }),
    q1: remote('q1', { disabledTools: ['drop'] }),
    v1: local('v1', { type: 'stdio', args: ['${projectPath}', '${A}'] }),
    z1: local('z1', { args: ['a'], enabled: false }),
    w1: remote('w1'),
    k1: local('k1', { disabledTools: ['drop'] }),
    a1: local('a1'),
  });
});
