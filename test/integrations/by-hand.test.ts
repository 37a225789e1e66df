// What users set up by hand, and what they change between `init` and `uninstall`.
import fs from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { writeTree } from '../support/sandbox.ts';
import { homeWith, LEDGER } from './support.ts';

const servers = (entries) => JSON.stringify({ mcpServers: entries });

test('an entry that was taken over comes back, although the agent has written to its file since', () => {
  const entry = { command: 'reliant', args: ['mcp', 'serve'], env: { TOKEN: 'secret' } };
  const toml = '[mcp_servers.hub] # mine\ncommand = "reliant"\nargs = ["mcp", "serve"]\nenv = { TOKEN = "secret" }\n';
  const box = homeWith({ '.claude.json': servers({ hub: entry }), '.codex/config.toml': toml });
  box.ok('reliant', 'init');
  box.ok('reliary', 'init');
  const claude = JSON.parse(box.readHome('.claude.json'));
  claude.mcpServers.hub.env.LATER = '1';
  writeTree(box.home, { '.claude.json': JSON.stringify({ ...claude, numStartups: 4 }) });
  fs.appendFileSync(box.inHome('.codex/config.toml'), '\n[tui]\nx = 1\n');
  box.ok('reliant', 'uninstall');
  box.ok('reliary', 'uninstall');
  expect(JSON.parse(box.readHome('.claude.json'))).toEqual({
    mcpServers: { hub: { ...entry, env: { TOKEN: 'secret', LATER: '1' } } },
    numStartups: 4,
  });
  expect(box.readHome('.codex/config.toml')).toBe(`${toml}\n[tui]\nx = 1\n`);
});

test('a field that init added to such an entry stays once the user has edited it', () => {
  const entry = { command: 'reliary', args: ['mcp'] };
  const box = homeWith({ '.pi/agent/mcp.json': servers({ code: entry }) });
  box.ok('reliary', 'init');
  writeTree(box.home, { '.pi/agent/mcp.json': box.readHome('.pi/agent/mcp.json').replace('direct', 'hidden') });
  box.ok('reliary', 'uninstall');
  expect(JSON.parse(box.readHome('.pi/agent/mcp.json')).mcpServers.code).toEqual({ ...entry, exposure: 'hidden' });
});

test.each([
  { command: 'op', args: ['run', '--', 'reliary', 'mcp'] },
  { command: 'sh', args: ['-c', 'cd /code && reliary mcp'] },
])('an entry that starts us by way of $command stays as it is', (entry) => {
  const text = servers({ code: entry });
  const box = homeWith({ '.cursor/mcp.json': text });
  for (const command of ['init', 'uninstall']) {
    box.ok('reliary', command);
    expect(box.readHome('.cursor/mcp.json')).toBe(text);
  }
});

test("a hook of the user's that also runs ours is not replaced, doubled or removed", () => {
  const group = (command) => [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }];
  const mine = {
    PreToolUse: group('guard.sh && /usr/bin/reliary hook claude'),
    PostToolUse: group('RELIARY_LOG=debug reliary hook claude'),
  };
  const settings = { hooks: { ...mine, SessionStart: group('"C:\\Program Files\\reliary.exe" hook claude') } };
  const box = homeWith({ '.claude/settings.json': JSON.stringify(settings) });
  const hooks = () => JSON.parse(box.readHome('.claude/settings.json')).hooks;
  box.ok('reliary', 'init');
  expect(hooks()).toEqual({ ...mine, SessionStart: [expect.anything()] });
  expect(JSON.stringify(hooks())).not.toContain('Program Files\\\\reliary.exe');
  fs.appendFileSync(box.inHome('.claude/settings.json'), '\n');
  box.ok('reliary', 'uninstall');
  expect(hooks()).toEqual(mine);
});

test('servers that stand in a list are not overwritten', () => {
  const text = servers([{ name: 'db', command: 'db' }]);
  const box = homeWith({ '.cursor/mcp.json': text });
  expect(box.reliary(['init', '--yes'])).toMatchObject({ status: 1, stdout: expect.stringContaining('by name') });
  expect(box.readHome('.cursor/mcp.json')).toBe(text);
});

test('a file in a legacy encoding stops init, and is no fault for uninstall', () => {
  const box = homeWith({ '.pi/agent/AGENTS.md': Buffer.from('café\n', 'latin1') });
  expect(box.reliary(['init', '--yes'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('AGENTS.md: it is not UTF-8'),
  });
  expect(box.ok('reliary', 'uninstall')).toContain('nothing to change');
});

test("Codex's empty override stays empty, so that it hides nothing", () => {
  const box = homeWith({ '.codex/AGENTS.override.md': '\n', '.codex/AGENTS.md': 'Be brief.\n' });
  box.ok('reliary', 'init');
  expect(box.readHome('.codex/AGENTS.override.md')).toBe('\n');
  expect(box.readHome('.codex/AGENTS.md')).toContain('reliary_search');
});

test('guidance is taken out of a file that the agent has since stopped reading', () => {
  const files = { '.codex/AGENTS.md': 'A\n', '.pi/agent/CLAUDE.md': 'B\n', '.gemini/GEMINI.md': 'C\n' };
  const box = homeWith(files);
  box.ok('reliary', 'init');
  writeTree(box.home, {
    '.codex/AGENTS.override.md': 'New.\n',
    '.pi/agent/AGENTS.md': 'New.\n',
    '.gemini/settings.json': '{"context": {"fileName": "NOTES.md"}}',
  });
  box.ok('reliary', 'uninstall');
  for (const [name, text] of Object.entries(files)) expect(box.readHome(name)).toBe(text);
});

test('no copy of a file outlasts uninstall, even if the user has taken ours out by hand', () => {
  const box = homeWith({ '.cursor/mcp.json': servers({ db: { command: 'db', env: { TOKEN: 'secret' } } }) });
  box.ok('reliary', 'init');
  writeTree(box.home, { '.cursor/mcp.json': '{}' });
  box.ok('reliary', 'uninstall');
  expect(fs.existsSync(box.inHome(LEDGER))).toBe(false);
});

test('Codex has the memory from the gateway only until the user trusts its hook', () => {
  const box = homeWith({ '.codex/config.toml': '' });
  const flagsAfter = (settings) => {
    fs.appendFileSync(box.inHome('.codex/config.toml'), settings);
    box.ok('reliant', 'init');
    return parseToml(box.readHome('.codex/config.toml')).mcp_servers.reliant.args.slice(3);
  };
  const trust = (file) => `[hooks.state.'${file}:session_start:0:0']\ntrusted_hash = "sha256:1"\n`;
  expect(flagsAfter('')).toEqual([]);
  expect(flagsAfter(trust('/a/project/.codex/hooks.json'))).toEqual([]);
  expect(flagsAfter(trust(box.inHome('.codex/hooks.json')))).toEqual(['--without=memory']);
  expect(flagsAfter('enabled = false\n')).toEqual([]);
});
