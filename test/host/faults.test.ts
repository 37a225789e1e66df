import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeTree } from '../support/sandbox.ts';
import { eventually, fixture, gateway, isAlive, plain, textOf } from './support.ts';

const script = (source) => ({ command: process.execPath, args: ['-e', source] });

test('each broken server says why, and hides none of the others', async () => {
  const bare =
    'require("readline").createInterface(process.stdin).on("line", () => console.log(\'{"error": "Unknown method"}\'))';
  const box = gateway({
    good: plain({ tools: ['echo'] }),
    missing: { command: 'no-such-program' },
    crashing: script('require("no-such-module")'),
    bare: script(bare),
    unset: plain({}, { env: { TOKEN: '${NOT_SET}' } }),
    homeless: plain({}, { dir: '$HOME/nowhere' }),
    future: plain({ revision: '2099-01-01' }),
  });
  const agent = await box.agent();
  expect(await agent.tools()).toEqual(['skill', 'good__echo']);
  const { status, stdout } = await box.run(['mcp', 'test', '--json']);
  expect(status).toBe(1);
  expect(Object.fromEntries(JSON.parse(stdout).servers.map(({ name, lastError }) => [name, lastError]))).toEqual({
    good: undefined,
    missing: expect.stringContaining('"no-such-program" was not found'),
    crashing: expect.stringMatching(/exited with code 1.*Cannot find module 'no-such-module'/),
    bare: expect.stringMatching(/does not speak MCP.*Unknown method/),
    unset: expect.stringContaining('NOT_SET is not set'),
    homeless: expect.stringContaining('nowhere does not exist'),
    future: expect.stringContaining('2099-01-01'),
  });
  expect(textOf(await agent.call('missing__anything'))).toContain('was not found');

  await box.run(['stop']);
  expect(await box.listed('bare')).toMatchObject({
    state: 'failed',
    lastError: expect.stringContaining('does not speak MCP'),
  });
  expect((await box.agent()).greeting.instructions).toMatch(/server "missing" cannot start/);
});

test('a list waits only so long for a slow server, which is announced when it comes', async () => {
  const box = gateway({ quick: plain({ tools: ['echo'] }), slow: plain({ tools: ['echo'], startMs: 3600 }) });
  const agent = await box.agent();
  expect(await agent.tools()).toEqual(['skill', 'quick__echo']);
  await eventually(() => expect(agent.notifications('tools/list_changed')).not.toEqual([]));
  expect(await agent.tools()).toContain('slow__echo');
});

test('a server that never answers is given up at the deadline and ended', async () => {
  const box = gateway({ mute: script('console.log(process.pid); setInterval(() => {}, 1000)') }, { startSeconds: 0.3 });
  const { stdout } = await box.run(['mcp', 'test', 'mute']);
  expect(stdout).toContain('did not answer the MCP handshake within 0.3 s');
  const [, pid] = /starting as process (\d+)/.exec((await box.run(['logs', 'mute'])).stdout);
  await eventually(() => expect(isAlive(Number(pid))).toBe(false));
});

test('noise goes to the log, at a bounded rate, and the connection lives on', async () => {
  const box = gateway({ noisy: plain({ noise: 'Welcome!\n{"level":"info","msg":"hi"}\nnull\nloading {1}... ' }) });
  const agent = await box.agent();
  expect(textOf(await agent.call('noisy__flood', { lines: 20_000 }))).toBe('flooded');
  expect(await agent.json('noisy__echo', { a: 1 })).toEqual({ a: 1 });
  const { lines } = JSON.parse((await box.run(['logs', 'noisy', '--json', '-n', '5000'])).stdout);
  expect(lines.join('\n')).toMatch(/stdout: Welcome!\n.*stdout: \{"level"/);
  expect(lines.length).toBeLessThan(1000);
});

test('a crash fails the calls in flight, repeats none, hides secrets, and the server returns', async () => {
  const box = gateway({ one: plain({ journal: 'JOURNAL' }, { env: { API_TOKEN: '${MINE}' } }) });
  const agent = await box.agent({ env: { MINE: 'hunter2-hunter2' } });
  await agent.tools();
  const results = await Promise.all([agent.call('one__sleep', { ms: 60_000 }), agent.call('one__crash')]);
  for (const result of results) expect(result).toMatchObject({ isError: true });
  expect(textOf(results[0])).toBe('Server "one" exited with code 3. It printed: Error: the disk is on fire ***');
  expect(await agent.json('one__echo')).toEqual({});
  expect([box.journal('sleep').length, box.journal('crash').length]).toEqual([1, 1]);
  const files = fs.readdirSync(box.home, { recursive: true }).map((name) => path.join(box.home, name));
  for (const file of files.filter((each) => fs.statSync(each).isFile()))
    expect(fs.readFileSync(file, 'utf8')).not.toContain('hunter2');
});

test('a server that keeps crashing is tried less and less often', async () => {
  const box = gateway({ one: plain({ journal: 'JOURNAL' }) });
  const agent = await box.agent();
  let last;
  for (let call = 0; call < 8; call++) last = textOf(await agent.call('one__crash'));
  expect(box.journal('start').length).toBeLessThan(8);
  expect(last).toMatch(/exited with code 3.*tried again in \d s/);
  expect((await box.run(['mcp', 'test', 'one'])).status).toBe(0);
});

test('silence times a call out, progress extends it, and cancellation reaches the server', async () => {
  const box = gateway({ one: plain({ journal: 'JOURNAL' }, { timeoutSeconds: 0.8 }) });
  const agent = await box.agent();
  await agent.tools();
  const [silent, lively] = await Promise.all([
    agent.call('one__sleep', { ms: 60_000 }),
    agent.call('one__sleep', { ms: 1200, every: 100 }, { _meta: { progressToken: 'mine' } }),
  ]);
  expect(textOf(silent)).toContain('timed out');
  expect(lively.isError).toBeUndefined();
  expect(agent.notifications('progress')).toHaveLength(11);
  expect(agent.notifications('progress')[0]).toEqual({ progressToken: 'mine', progress: 100, total: 1200 });

  agent.send({
    id: 'doomed',
    method: 'tools/call',
    params: { name: 'one__sleep', arguments: { ms: 60_000, every: 50 } },
  });
  await eventually(() => expect(box.journal('sleep')).toHaveLength(3));
  agent.send({ method: 'notifications/cancelled', params: { requestId: 'doomed' } });
  await eventually(() => expect(box.journal('cancelled')).toHaveLength(2));
  await agent.request('ping');
  expect(agent.heard.filter(({ id }) => id === 'doomed')).toEqual([]);
});

test('a launcher is found on PATH and gets its arguments whole', async () => {
  const box = gateway({ one: { command: 'launcher', args: [JSON.stringify({ label: 'a b & "c" | $HOME' })] } });
  const line = `"${process.execPath}" "${fixture('plain.mjs')}"`;
  const bin = path.join(box.base, 'my bin');
  writeTree(bin, { launcher: `#!/bin/sh\n${line} "$@"\n` });
  if (process.platform === 'win32') writeTree(bin, { 'launcher.cmd': `@${line} %*` });
  fs.chmodSync(path.join(bin, 'launcher'), 0o755);
  const agent = await box.agent({ env: { PATH: bin + path.delimiter + box.env.PATH } });
  expect((await agent.json('one__whoami')).label).toBe('a b & "c" | $HOME');
});

test('a server that ignores the end of its input and TERM is killed, with its own children', async () => {
  const box = gateway({ one: plain({ stubborn: true, helper: true }) });
  const { pid, helper } = await (await box.agent()).json('one__whoami');
  expect((await box.run(['stop'])).stdout).toBe('Stopped the host and 1 server.\n');
  await eventually(() => expect([pid, helper].filter(isAlive)).toEqual([]));
});

test('a server that prints what it receives is not taken to have said it', async () => {
  const agent = await gateway({ chatty: plain({ quotes: true }, { dirScoped: true }) }).agent();
  for (let call = 0; call < 5; call++) expect((await agent.json('chatty__whoami')).roots).toHaveLength(1);
});
