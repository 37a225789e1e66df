import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import which from 'which';
import { VERSION } from '../../src/base/version.ts';
import { writeTree } from '../support/sandbox.ts';

/** Enough for a build to start its workers. */
const FILES = 1600;
const BASICS = ['sh', 'cat', 'mkfifo', 'basename', 'sed', 'uname'];
const NOISY = Array.from({ length: 400 }, (_, index) => `test tests::case_${index} ... ok\n`).join('');

/** A folder for PATH that holds the shell's basics and `programs`, and so no compiler and no other Node. */
export function onlyPrograms(box, programs = []) {
  const folder = path.join(box.base, 'path');
  fs.mkdirSync(folder);
  for (const file of [...BASICS.map((name) => which.sync(name)), ...programs]) {
    fs.symlinkSync(file, path.join(folder, path.basename(file)));
  }
  return folder;
}

export function succeed(box, command, args, options = {}) {
  const result = box.run(command, args, { timeout: 500_000, ...options });
  expect(result.status, `${command} ${args.join(' ')}\n${result.error ?? ''}${result.stdout}${result.stderr}`).toBe(0);
  return result.stdout;
}

async function expectPage(box) {
  const child = spawn('reliant', ['ui', '--no-open'], { cwd: box.project, env: box.env });
  onTestFinished(() => void child.kill());
  const [address] = await once(readline.createInterface({ input: child.stdout }), 'line');
  const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(address)).text());
  expect((await (await fetch(new URL(script, address))).text()).length).toBeGreaterThan(10_000);
}

/** Asks through the gateway, which starts the host, which starts the index server. */
async function expectGateway(box, { command, args }) {
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => void box.run('reliant', ['stop']));
  await client.connect(new StdioClientTransport({ command, args, cwd: box.project, env: box.env }));
  const { name } = (await client.listTools()).tools.find((tool) => tool.name.endsWith('find_references'));
  const { content } = await client.callTool({ name, arguments: { name: 'step_7', def_only: true } });
  await client.close();
  expect(content[0].text).toContain('src/file_7.py');
}

async function expectAgentsWired(box) {
  const read = (name) => JSON.parse(fs.readFileSync(path.join(box.home, name), 'utf8'));
  const hooks = () =>
    Object.values(read('.claude/settings.json').hooks)
      .flat()
      .flatMap((group) => group.hooks);
  const wire = (verb) => ['reliary', 'reliant'].map((name) => succeed(box, name, [verb, '--agent', 'claude', '--yes']));
  writeTree(box.home, { '.claude/settings.json': '{ "model": "mine" }\n' });
  box.write({ 'reliant.md': '- Indent with tabs.\n' });
  succeed(box, 'reliant', ['init', '--agent', 'cursor', '--yes']);
  succeed(box, 'reliant', ['mcp', 'add', '--scope', 'global', '--dir-scoped', 'code', '--', 'reliary', 'mcp']);
  await expectGateway(box, read('.cursor/mcp.json').mcpServers.reliant);

  wire('init');
  const wired = hooks();
  wire('init');
  expect(hooks()).toEqual(wired);
  const answersTo = (event) => {
    const input = JSON.stringify({
      cwd: box.project,
      session_id: 's',
      tool_input: { command: 'cargo test' },
      ...event,
    });
    return wired.map(({ command, args }) => succeed(box, command, args, { input })).join();
  };
  expect(answersTo({ hook_event_name: 'PostToolUse', tool_response: { stdout: NOISY } })).toContain('reliary recall');
  expect(answersTo({ hook_event_name: 'SessionStart' })).toContain('Indent with tabs.');
  succeed(box, 'reliary', ['doctor']);
  wire('uninstall');
  expect(read('.claude/settings.json')).toEqual({ model: 'mine' });
}

/** Uses each part that is started or found in a way of its own, through the commands on the sandbox's PATH. */
export async function expectWorkingInstall(box) {
  for (const name of ['reliary', 'reliant']) expect(succeed(box, name, ['--version'])).toBe(`${name} ${VERSION}\n`);

  for (let at = 0; at < FILES; at++)
    box.write({ [`src/file_${at}.py`]: `def step_${at}():\n    return start()\n`.repeat(40) });
  const trust = box.run('reliary', ['trust'], { env: { RELIARY_RAYON_THREADS: '3', NODE_DEBUG: 'worker' } });
  expect(trust).toMatchObject({ status: 0, stdout: expect.stringContaining('Indexed 1600 files') });
  expect(trust.stderr).toContain('scan-worker');
  expect(succeed(box, 'reliary', ['def', 'step_1599'])).toContain('src/file_1599.py');

  box.write({ 'noisy.txt': NOISY, 'tests.sh': 'cat noisy.txt' });
  expect(succeed(box, 'reliary', ['wrap', 'sh', 'tests.sh']).length).toBeLessThan(NOISY.length / 10);
  await expectPage(box);
  await expectAgentsWired(box);
}
