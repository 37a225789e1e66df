import fs from 'node:fs';
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { parseJsonc } from '../../src/workspace/scopes/jsonc.ts';
import { binOf, expectMode, writeTree } from '../support/sandbox.ts';
import { EDITOR_SETTINGS, homeWith, LEDGER, treeOf } from './support.ts';

const CLINE_STORAGE = `${EDITOR_SETTINGS}/Code/User/globalStorage/saoudrizwan.claude-dev`;
const USED_HOME = {
  '.claude.json': '{"numStartups":3,"mcpServers":{}}',
  '.claude/settings.json': `{\r\n\t"hooks": {\r\n\t\t"PostToolUse": [\r\n\t\t\t// Mine.\r\n\t\t\t{"matcher": "Edit", "hooks": [{"type": "command", "command": "fmt"}]}\r\n\t\t],\r\n\t\t"PreToolUse": []\r\n\t}\r\n}\r\n`,
  '.config/opencode/opencode.jsonc':
    '\uFEFF{\n  // My theme.\n  "theme": "dark", /* why not */\n  "instructions": ["a.md"],\n}\n',
  '.codex/config.toml': '# Mine.\nmodel = "o" # best\n\n# The docs.\n[mcp_servers.docs]\nurl = "https://example.com"',
  '.codex/AGENTS.md': '# Mine\nBe brief.',
  '.gemini/settings.json': Buffer.from('\uFEFF{ "context": { "fileName": ["NOTES.md"] } }', 'utf16le'),
  '.pi/agent/CLAUDE.md': 'Pi reads this.\n',
  '.cursor/mcp.json': '',
  [`${CLINE_STORAGE}/settings/cline_mcp_settings.json`]: '{\n  "mcpServers": {}\n}',
};
const own = (program, ...args) => [process.execPath, binOf(program), ...args];
const commandOf = ({ command, args }) => [command, ...args];

test('changes nothing without consent or in a dry run, and shows what it would', () => {
  const box = homeWith(USED_HOME);
  const before = treeOf(box.home);
  const refused = box.reliary(['init']);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  for (const title of ['Claude Code', 'OpenCode', 'Cline', 'Pi', 'Codex', 'Gemini CLI', 'Cursor']) {
    expect(refused.stdout).toContain(`${title}\n`);
  }
  expect(box.ok('reliant', 'init', '--dry-run', '-v')).toContain('+ [mcp_servers.reliant]');
  expect(treeOf(box.home)).toEqual(before);
});

test('finds an agent by its command, and takes a name for one that it cannot find', () => {
  const box = homeWith();
  expect(box.ok('reliary', 'init')).toContain('No agent was found');
  writeTree(box.base, { 'bin/codex': '', 'bin/codex.cmd': '' });
  fs.chmodSync(path.join(box.base, 'bin/codex'), 0o755);
  const agentsOf = (...flags) =>
    JSON.parse(box.ok('reliary', 'init', '--json', ...flags)).agents.map(({ agent }) => agent);
  expect(agentsOf()).toEqual(['codex']);
  expect(agentsOf('--agent', 'Claude-Code')).toEqual(['claude']);
  expect(box.reliary(['init', '--agent', 'emacs'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Choose from'),
  });
});

test('writes where each agent reads, keeps what is there, and a second run changes nothing', () => {
  const box = homeWith(USED_HOME);
  box.ok('reliary', 'init');
  const json = (name) => parseJsonc(box.readHome(name).replace('\uFEFF', ''));
  for (const file of [
    '.claude.json',
    '.cursor/mcp.json',
    '.pi/agent/mcp.json',
    '.cline/data/settings/cline_mcp_settings.json',
  ]) {
    expect(commandOf(json(file).mcpServers.reliary)).toEqual(own('reliary', 'mcp'));
  }
  expect(json('.config/opencode/opencode.jsonc').mcp.reliary).toEqual({
    type: 'local',
    command: own('reliary', 'mcp'),
  });
  expect(commandOf(parseToml(box.readHome('.codex/config.toml')).mcp_servers.reliary)).toEqual(own('reliary', 'mcp'));
  expect(box.readHome('.codex/config.toml')).toContain(USED_HOME['.codex/config.toml']);
  expect(box.readHome('.config/opencode/opencode.jsonc')).toContain('// My theme.\n  "theme": "dark", /* why not */');
  expect(box.readHome('.claude/settings.json')).toContain('// Mine.\r\n');
  expect(box.readHome('.claude/settings.json')).not.toMatch(/[^\r]\n/);
  expect(box.readHome('.pi/agent/extensions/gate.js')).toContain(JSON.stringify(own('reliary', 'hook', 'plugin')));
  for (const file of ['.pi/agent/CLAUDE.md', '.gemini/NOTES.md', '.codex/AGENTS.md', '.claude/rules/reliary.md']) {
    expect(box.readHome(file)).toContain('reliary_find_references');
  }
  const once = treeOf(box.home);
  expect(box.reliary(['init']).status).toBe(0);
  expect(treeOf(box.home)).toEqual(once);
});

test.each([
  ['reliary', 'reliant'],
  ['reliant', 'reliary'],
])('uninstalling %s and then %s gives back every byte and folder', (first, second) => {
  const box = homeWith(USED_HOME);
  const before = treeOf(box.home);
  box.ok('reliary', 'init');
  box.ok('reliant', 'init');
  box.ok(first, 'uninstall');
  const left = JSON.stringify({ ...treeOf(box.home), [LEDGER]: '' });
  expect(left).not.toContain(`${first}.js`);
  expect(JSON.parse(box.ok(second, 'init', '--json')).applied).toBe(false);
  box.ok(second, 'uninstall');
  expect(treeOf(box.home)).toEqual(before);
});

test('uninstalling one program leaves the files as the other had them', () => {
  const box = homeWith(USED_HOME);
  box.ok('reliant', 'init');
  const agentFiles = () => ({ ...treeOf(box.home), [LEDGER]: '' });
  const before = agentFiles();
  box.ok('reliary', 'init');
  box.ok('reliary', 'uninstall');
  expect(agentFiles()).toEqual(before);
});

test('keeps what the user changed after init, even inside a group of ours', () => {
  const box = homeWith(USED_HOME);
  box.ok('reliary', 'init');
  fs.appendFileSync(box.inHome('.codex/config.toml'), '\n# Later.\n[tui]\nx = 1\n');
  fs.appendFileSync(box.inHome('.codex/AGENTS.md'), 'And kind.\n');
  const hooks = JSON.parse(box.readHome('.codex/hooks.json'));
  hooks.hooks.PreToolUse[0].hooks.push({ type: 'command', command: 'audit' });
  fs.writeFileSync(box.inHome('.codex/hooks.json'), JSON.stringify(hooks));
  box.ok('reliary', 'uninstall');
  expect(box.readHome('.codex/config.toml')).toBe(`${USED_HOME['.codex/config.toml']}\n\n# Later.\n[tui]\nx = 1\n`);
  expect(box.readHome('.codex/AGENTS.md')).toBe('# Mine\nBe brief.\nAnd kind.\n');
  expect(JSON.parse(box.readHome('.codex/hooks.json'))).toEqual({
    hooks: { PreToolUse: [{ matcher: '^Bash$', hooks: [{ type: 'command', command: 'audit' }] }] },
  });
});

test('leaves an agent alone whose file is broken or whose names are taken, and wires the others', () => {
  const files = {
    '.claude.json': '{"a": ',
    '.cursor/mcp.json': '{"mcpServers": {"reliary": {"command": "other"}}}',
    '.pi/agent/extensions/gate.js': 'export default () => {};',
    '.gemini/settings.json': '{"hooks": {"AfterTool": "none"}}',
    '.codex/config.toml': '',
  };
  const box = homeWith(files);
  const { status, stdout } = box.reliary(['init', '--yes']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/Claude Code: left as it is. ~\/.claude.json: line 1/);
  expect(stdout).toContain('another server is named "reliary"');
  expect(stdout).toContain('gate.js: this file is not ours');
  expect(stdout).toContain('"hooks.AfterTool" is not a list');
  for (const name of Object.keys(files).slice(0, -1)) expect(box.readHome(name)).toBe(files[name]);
  expect(fs.existsSync(box.inHome('.claude'))).toBe(false);
  expect(box.readHome('.codex/config.toml')).toContain('[mcp_servers.reliary]');
});

test('names the line and the cause in TOML that does not parse', () => {
  const box = homeWith({ '.codex/config.toml': '# Mine.\nmodel =\u00A0"x"\n' });
  expect(box.reliary(['init', '--yes']).stdout).toMatch(/config.toml: line 2, column 8: .*no-break space/);
});

test('takes over an entry made by hand, with its name, fields and flags, and gives it back', () => {
  const mine =
    '[mcp_servers.hub] # mine\ncommand = "reliant"\nargs = ["mcp", "serve", "--preset", "x"]\n\n[mcp_servers.hub.env]\nA = "1"\n';
  const box = homeWith({ '.codex/config.toml': mine });
  box.ok('reliant', 'init');
  const servers = parseToml(box.readHome('.codex/config.toml')).mcp_servers;
  expect(Object.keys(servers)).toEqual(['hub']);
  expect(commandOf(servers.hub)).toEqual(own('reliant', 'mcp', 'serve', '--preset', 'x'));
  expect(servers.hub.env).toEqual({ A: '1' });
  box.ok('reliant', 'uninstall');
  expect(box.readHome('.codex/config.toml')).toBe(mine);
});

test('an entry made by hand and then uninstalled does not come back with the other program', () => {
  const box = homeWith({
    '.cursor/mcp.json': '{"a": 1, "mcpServers": {"hub": {"command": "reliant", "args": ["mcp", "serve"]}}}',
  });
  box.ok('reliary', 'init');
  box.ok('reliant', 'uninstall');
  box.ok('reliary', 'uninstall');
  expect(box.readHome('.cursor/mcp.json')).toBe('{"a": 1}');
});

test('gives back a very large file, and takes ours out even when the ledger is lost', () => {
  const large = JSON.stringify({ history: 'x'.repeat(9e6) });
  const box = homeWith({ '.claude.json': large, '.codex/AGENTS.md': 'Be brief.\n' });
  box.ok('reliary', 'init');
  box.ok('reliant', 'memory', 'import', '--scope', 'global');
  expect(box.readHome('.reliant/reliant.md').trim()).toBe('Be brief.');
  box.ok('reliary', 'uninstall', '--agent', 'claude');
  expect(box.readHome('.claude.json') === large).toBe(true);
  fs.rmSync(box.inHome(LEDGER));
  box.ok('reliary', 'uninstall');
  expect(JSON.stringify(treeOf(box.inHome('.codex')))).not.toContain('reliary');
});

test('writes through a link and keeps the permissions', () => {
  const box = homeWith({ 'dotfiles/mcp.json': '{}\n', '.cursor/argv.json': '' });
  fs.chmodSync(box.inHome('dotfiles/mcp.json'), 0o640);
  fs.symlinkSync('../dotfiles/mcp.json', box.inHome('.cursor/mcp.json'));
  box.ok('reliary', 'init');
  expect(fs.lstatSync(box.inHome('.cursor/mcp.json')).isSymbolicLink()).toBe(true);
  expectMode(box.inHome('dotfiles/mcp.json'), 0o640);
  expect(box.readHome('dotfiles/mcp.json')).toContain('reliary');
});

test('passes on the variables of approved servers by name, and never a value', () => {
  const server = (name) =>
    JSON.stringify({ mcpServers: { [name]: { command: 'x', env: { KEY: `\${${name}:-\${FALLBACK}}` } } } });
  const box = homeWith({ '.reliant/mcp.json': server('MY_TOKEN') }, { '.reliant/mcp.json': server('CLONED_SECRET') });
  box.env.MY_TOKEN = 'hunter2';
  box.ok('reliant', 'init', '--agent', 'codex', '--agent', 'gemini');
  const names = parseToml(box.readHome('.codex/config.toml')).mcp_servers.reliant.env_vars;
  expect(names).toEqual(expect.arrayContaining(['MY_TOKEN', 'FALLBACK']));
  expect(JSON.parse(box.readHome('.gemini/settings.json')).mcpServers.reliant.env.MY_TOKEN).toBe('$MY_TOKEN');
  expect(JSON.stringify(treeOf(box.home))).not.toMatch(/hunter2|CLONED_SECRET/);
});

test('the gateway leaves out the code tools just while the agent has them directly', () => {
  const box = homeWith({ '.cursor/mcp.json': '{}' });
  const flags = () => JSON.parse(box.readHome('.cursor/mcp.json')).mcpServers.reliant.args.slice(3);
  box.ok('reliant', 'init');
  expect(flags()).toEqual([]);
  box.ok('reliary', 'init');
  expect(flags()).toEqual(['--without=reliary']);
  box.ok('reliary', 'uninstall');
  expect(flags()).toEqual([]);
});

test('imports the servers of Gemini CLI, Pi and Cline, but not our own or one that a rule holds back', () => {
  const servers = (entries) => JSON.stringify({ mcpServers: entries });
  const box = homeWith({
    '.gemini/settings.json': servers({
      web: { httpUrl: 'https://example.com/mcp', headers: { Key: '$KEY' } },
      ruled: { command: 'r' },
    }),
    '.gemini/policies/a.toml': '[[rule]]\nmcpName = "ruled"\ndecision = "deny"\npriority = 1\n',
    '.pi/agent/mcp.json': servers({
      files: { command: 'f', exposure: 'direct' },
      keyed: { command: 'k', env: { A: '!pass a' } },
    }),
    '.cline/data/settings/cline_mcp_settings.json': servers({ off: { command: 'o', disabled: true } }),
  });
  box.ok('reliary', 'init');
  box.ok('reliant', 'mcp', 'import');
  expect(JSON.parse(box.readHome('.reliant/mcp.json')).mcpServers).toEqual({
    web: { type: 'http', url: 'https://example.com/mcp', headers: { Key: '${KEY}' } },
    files: { command: 'f', args: [], dirScoped: true },
    off: { command: 'o', args: [], enabled: false, dirScoped: true },
  });
});
