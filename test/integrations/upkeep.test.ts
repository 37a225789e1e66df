import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { codeServer } from '../support/code-server.ts';
import { binOf, writeTree } from '../support/sandbox.ts';
import { homeWith, NOISY, treeOf } from './support.ts';

function project(homeFiles = {}) {
  const box = homeWith(homeFiles, { 'a.py': 'def first(): pass\n', 'lib/b.py': 'first()\n', 'blob.dat': '\0\0' });
  box.ok('reliary', 'trust');
  return { ...box, inProject: (name) => path.join(box.project, name) };
}

const edit = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));

describe('doctor', () => {
  function faultsOf(box, program = 'reliary', ...flags) {
    const { status, stdout } = box[program](['doctor', '--json', ...flags]);
    const faults = JSON.parse(stdout).checks.filter(({ verdict }) => verdict === 'fault');
    expect(status).toBe(faults.length > 0 ? 1 : 0);
    return faults.map(({ subject, message, fix }) => `${subject}: ${message} | ${fix}`);
  }

  test('finds damage deep in the index and a missing .gitignore, and mends them only with --fix', () => {
    const box = project();
    expect(faultsOf(box)).toEqual([]);
    const index = fs.readFileSync(box.inProject('.reliary/index.sqlite'));
    index[index.lastIndexOf('first')] ^= 1;
    fs.writeFileSync(box.inProject('.reliary/index.sqlite'), index);
    fs.rmSync(box.inProject('.reliary/.gitignore'));
    const before = treeOf(box.project);
    expect(faultsOf(box)).toEqual([
      expect.stringMatching(/damaged.*--fix/),
      expect.stringMatching(/gitignore.*missing/),
    ]);
    expect(treeOf(box.project)).toEqual(before);
    expect(faultsOf(box, 'reliary', '--fix')).toEqual([]);
    expect(faultsOf(box)).toEqual([]);
    fs.rmSync(box.inProject('.reliary/index.sqlite'));
    expect(box.reliary(['doctor', '--fix'], { cwd: box.inProject('lib') }).stdout).toContain('rebuilt with 2 files');
  });

  test('does not trust a project, not even with --fix', () => {
    const box = homeWith({}, { '.reliary/config.json': '{}' });
    const before = treeOf(box.base);
    expect(box.reliary(['doctor', '--fix'])).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('reliary trust'),
    });
    expect(treeOf(box.base)).toEqual(before);
  });

  test("starts each agent's server and hooks, and changes their files only with --fix", () => {
    const box = project({
      '.claude.json': '{}',
      '.codex/config.toml': '',
      '.pi/agent/mcp.json': '{}',
      '.cursor/mcp.json': '{}',
    });
    box.ok('reliary', 'init');
    expect(faultsOf(box)).toEqual([]);
    edit(box.inHome('.codex/config.toml'), (text) => text.replace(/bin(?=\W+reliary\.js)/, 'moved'));
    edit(box.inHome('.claude/settings.json'), (text) => text.replace(/bin(?=\W+reliary\.js)/g, 'moved'));
    fs.rmSync(box.inHome('.pi/agent/extensions/gate.js'));
    const broken = treeOf(box.inHome('.codex'));
    expect(faultsOf(box)).toEqual([
      expect.stringMatching(/^Claude Code: could not start the hooks .*Cannot find module.*init --agent claude/),
      expect.stringMatching(/^Codex: could not start the MCP server .*Cannot find module/),
      expect.stringMatching(/^Pi: no hooks in .*gate.js/),
    ]);
    expect(treeOf(box.inHome('.codex'))).toEqual(broken);
    writeTree(box.home, { '.gemini/settings.json': '{}' });
    expect(faultsOf(box, 'reliary', '--fix')).toEqual([]);
    expect(box.readHome('.gemini/settings.json')).toBe('{}');
    box.write({ '.mcp.json': '{"mcpServers": {"code": {"command": "reliary", "args": ["mcp"]}}}' });
    expect(faultsOf(box)).toEqual([expect.stringMatching(/^Claude Code: it gets the tools twice/)]);
  });

  test("reliant's finds a broken file, and a variable that does not reach the gateway", () => {
    const box = homeWith({ '.codex/config.toml': '' }, { '.reliant/config.yaml': 'a: [' });
    onTestFinished(() => void box.reliant(['stop']));
    box.ok('reliant', 'init');
    writeTree(box.home, {
      '.reliant/mcp.json': '{"mcpServers": {"x": {"command": "x", "args": ["${NEW}"], "enabled": false}}}',
    });
    const { status, stdout } = box.reliant(['doctor']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/fault +.reliant\/config.yaml/);
    expect(stdout).toContain('Codex: the server starts');
    expect(stdout).toContain('Codex: init would update the MCP server');
  });
});

test('status shows the tree as it is now, the agents and the savings', () => {
  const box = project({ '.cursor/mcp.json': '{}', '.codex/config.toml': '' });
  box.ok('reliary', 'init', '--agent', 'codex');
  box.reliary(['sift', '--stdin'], { input: NOISY });
  box.write({ 'c.go': 'package c\n' });
  const { stdout } = box.reliary(['status', '--path', box.inProject('lib')], { cwd: box.home });
  expect(stdout).toMatch(/Index +3 files .*\n +2 .py, 1 .go\nSkipped +1 binary\n +blob.dat: binary/);
  expect(stdout).toContain(/\[idx:\w+\]/.exec(box.ok('reliary', 'def', 'first'))[0]);
  expect(stdout).toMatch(/Cursor: not wired.*\n +Codex: MCP server, hooks, guidance\nSavings .* saved .* in 1 run/);
  const outside = box.reliary(['status', '--json'], { cwd: box.home });
  expect([outside.status, JSON.parse(outside.stdout).index]).toEqual([2, null]);
});

describe('config', () => {
  test('sets a value, keeps comments, and shows which source wins', () => {
    const box = project({ '.reliary/config.json': '{\r\n  // Mine.\r\n  "threads": 2\r\n}\r\n' });
    box.ok('reliary', 'config', 'maxFileMb', '5');
    expect(box.readHome('.reliary/config.json')).toBe(
      '{\r\n  // Mine.\r\n  "threads": 2,\r\n  "maxFileMb": 5\r\n}\r\n',
    );
    box.ok('reliary', 'config', 'maxFileMb', '7', '--local');
    box.ok('reliary', 'config', 'exclude', '["lib"]', '--local');
    expect(box.reliary(['config', 'maxFileMb', '6']).stderr).toContain('overrides it');
    const { stdout } = box.reliary(['config', '--root', box.project], {
      cwd: box.home,
      env: { NO_RELIARY_WATCHER: '1' },
    });
    for (const row of [
      /maxFileMb +7 +project/,
      /threads +2 +user/,
      /watch +false +environment/,
      /include +\[\] +default/,
    ]) {
      expect(stdout).toMatch(row);
    }
    expect(JSON.parse(box.ok('reliary', 'status', '--json')).index.files).toBe(1);
    expect(box.ok('reliary', 'config', 'maxFileMb', '--unset', '--local')).toMatch(/6 +user/);
  });

  test('refuses a bad key, value or file, and writes nothing', () => {
    const box = homeWith({ '.reliary/config.json': '{"threads": ' });
    const before = treeOf(box.base);
    for (const [args, message] of [
      [['max-file-mb', '1'], 'Did you mean "maxFileMb"'],
      [['threads', 'many'], 'must be a number'],
      [['threads', '1'], 'not valid JSON'],
    ]) {
      expect(box.reliary(['config', ...args])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    }
    expect(treeOf(box.base)).toEqual(before);
  });

  test("says what has no effect, such as an address or a program in a project's file", () => {
    const box = homeWith(
      {},
      { '.reliary/config.json': '{"apiBaseUrl": "http://127.0.0.1:1", "hooks": {"run": "x"}, "updateSource": "a/b"}' },
    );
    expect(box.ok('reliary', 'config', 'mode', 'fast')).toContain('mode has no effect');
    expect(treeOf(box.home)).toEqual({});
    expect(box.ok('reliary', 'config')).toMatch(
      /apiBaseUrl in .* has no effect.*\nhooks.run in .* no such setting.\nupdateSource .* a project cannot/,
    );
  });
});

test('logs shows what the server met, by level, and follows', async () => {
  const box = project();
  const env = { RELIARY_LOG_FILE: path.join(box.base, 'own.log'), RELIARY_LOG: 'debug' };
  const server = await codeServer(box, { env });
  await server.call('search', { query: 'first', path: 'nowhere' });
  expect(box.reliary(['logs'], { env }).stdout).toMatch(/debug \w*search was called/);
  expect(box.reliary(['logs', '--level', 'warn'], { env }).stdout).toMatch(/^\S+ warn .*nowhere does not exist.*\n$/);

  const follower = spawn(process.execPath, [binOf('reliary'), 'logs', '--tail'], { env: { ...box.env, ...env } });
  onTestFinished(() => void follower.kill());
  let printed = '';
  follower.stdout.on('data', (chunk) => (printed += chunk));
  await vi.waitFor(() => expect(printed).toContain('nowhere'), 20_000);
  await server.call('search', { query: 'first', path: 'elsewhere' });
  await vi.waitFor(() => expect(printed).toContain('elsewhere'), 20_000);
  expect(printed.match(/nowhere/g)).toHaveLength(1);
});

describe('clean', () => {
  test('asks, removes what can be made again, and keeps settings and the means to uninstall', () => {
    const box = project({ '.reliary/config.json': '{"threads": 1}', '.cursor/mcp.json': '{ }' });
    box.write({ '.reliary/config.json': '{}' });
    box.ok('reliary', 'init');
    for (const cwd of [box.project, box.base]) box.reliary(['sift', '--stdin'], { input: NOISY, cwd });
    const before = treeOf(box.base);
    expect(box.reliary(['clean', '--all'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('index.sqlite'),
    });
    expect(treeOf(box.base)).toEqual(before);

    box.ok('reliary', 'clean');
    expect(fs.readdirSync(box.inProject('.reliary'))).toEqual(['.gitignore', 'config.json']);
    expect(JSON.parse(box.ok('reliary', 'gain', '--json')).runs).toBe(2);
    box.ok('reliary', 'clean', '--global');
    box.ok('reliary', 'uninstall');
    expect(Object.entries(treeOf(box.home)).filter(([, content]) => content !== null)).toEqual([
      ['.cursor/mcp.json', '{ }'],
      ['.reliary/config.json', '{"threads": 1}'],
    ]);
  });

  test('follows no link, and takes the home folder for no project', () => {
    const box = homeWith({ 'papers/thesis.txt': 'years of work', '.reliary/projects/a.json': '{}' });
    fs.symlinkSync(box.inHome('papers'), path.join(box.project, '.reliary'));
    const before = treeOf(box.home);
    expect(box.reliary(['clean', '--yes']).status).toBe(1);
    expect(box.reliary(['clean', '--yes'], { cwd: box.home }).stdout).toContain('nothing to clean');
    expect(treeOf(box.home)).toEqual(before);
  });
});
