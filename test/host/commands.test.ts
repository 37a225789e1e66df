import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openLog, readLog } from '../../src/base/log.ts';
import { HostClient } from '../../src/host/client/client.ts';
import { sandbox } from '../support/sandbox.ts';
import { eventually, gateway, plain } from './support.ts';

test('list shows 200 servers with secrets masked, and starts none', async () => {
  const entry = (n) =>
    plain({ journal: 'JOURNAL', label: n }, { env: { API_KEY: 'sk-literal-secret-123456' }, enabled: n !== 0 });
  const box = gateway(Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`s${n}`, entry(n)])));
  const [text, json] = [await box.run(['mcp', 'list']), await box.run(['mcp', 'list', '--json'])];
  expect(text.stdout).toMatch(/^s0 +global +disabled .*\ns1 +global +idle /);
  expect(JSON.parse(json.stdout).servers).toHaveLength(200);
  expect(text.stdout + json.stdout).not.toContain('literal-secret');
  expect(box.journal('start')).toEqual([]);
});

test('call takes JSON, pairs typed by the schema, or stdin, and exits 1 on a failure', () => {
  const echo = { name: 'echo', inputSchema: { type: 'object', properties: { id: { type: 'string' } } } };
  const box = gateway({ one: plain({ tools: [echo, 'crash', 'hidden'] }, { disabledTools: ['hidden'] }) });
  const call = (args, options?) => box.reliant(['mcp', 'call', ...args], options);
  expect(call(['one', 'echo', 'id=7', 'n=7', 'q=a=b']).stdout).toBe('{"id":"7","n":7,"q":"a=b"}\n');
  expect(JSON.parse(call(['one', 'echo', '{"a":[1]}', '--json']).stdout).content[0].text).toBe('{"a":[1]}');
  expect(call(['one', 'echo', '-'], { input: '\ufeff{"a":1}\r\n' }).stdout).toBe('{"a":1}\n');
  for (const [args, message] of [
    [['one', 'echo', '{oops'], 'must be one JSON object'],
    [['one', 'nope'], 'has no tool "nope"'],
    [['one', 'hidden'], 'disabledTools'],
    [['two', 'echo'], 'no server "two"'],
    [['one', 'crash'], 'exited with code 3'],
  ]) {
    const { status, stdout, stderr } = call(args);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(message)]);
  }
});

test('status and stop start no host', async () => {
  const box = gateway();
  for (const command of ['stop', 'status'])
    expect(await box.run([command])).toMatchObject({ status: 0, stdout: expect.stringContaining('not running') });
});

test('the client of the page and the chat sees processes by project, restarts and cancels', async () => {
  const box = gateway({ tree: plain({ journal: 'JOURNAL' }, { dirScoped: true }) });
  const other = box.otherProject('other');
  await box.run(['mcp', 'test'], { cwd: other });
  const host = await HostClient.connect({ cwd: box.project, env: box.env });
  try {
    expect((await host.offer()).tools.find(({ tool }) => tool.name === 'tree__echo').tool.annotations).toEqual({
      readOnlyHint: true,
    });
    const [{ processes }] = (await host.servers()).servers;
    expect(processes.map(({ project }) => project)).toEqual([other, box.project]);

    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort(new Error('enough')) };
    await expect(host.callTool('tree__sleep', { ms: 60_000, every: 20 }, options)).rejects.toThrow('enough');
    await eventually(() => expect(box.journal('cancelled')).toHaveLength(1));

    const restarted = await host.restart('tree');
    expect(restarted).toMatchObject({ state: 'running', processes: [processes[0], { project: box.project }] });
    expect(restarted.processes[1].pid).not.toBe(processes[1].pid);
  } finally {
    host.close();
  }
});

test('the log is rotated, and no entry can pose as another', () => {
  const file = path.join(sandbox().home, 'logs', 'a.log');
  const log = openLog(file);
  for (let n = 0; n < 2500; n++) log(`${n} ${'x'.repeat(5000)}`);
  log('one\ntwo\x1b[31m');
  expect(fs.readdirSync(path.dirname(file))).toEqual(['a.log', 'a.log.1']);
  const lines = readLog(file);
  expect(lines.length).toBeLessThan(2100);
  expect(lines.at(-2)).toContain(' 2499 x');
  expect(lines.at(-1)).toMatch(/Z one two$/);
});

test('`mcp call` types its pairs by the schema under each spelling of the tool', async () => {
  const echo = { name: 'echo', inputSchema: { type: 'object', properties: { id: { type: 'string' } } } };
  const box = gateway({ 'my-db': plain({ tools: [echo] }) });
  for (const name of ['echo', 'my-db__echo', 'my_db__echo']) {
    expect((await box.run(['mcp', 'call', 'my-db', name, 'id=7', 'n=7'])).stdout).toBe('{"id":"7","n":7}\n');
  }
});

test('a whole line given as the command is explained, and the list shows what a scope overrides', async () => {
  const box = gateway({ line: { command: 'no-such-program --flag' } });
  await box.run(['mcp', 'add', 'line', '--scope', 'local', '--env', 'A=b']);
  expect((await box.run(['mcp', 'test'])).stdout).toContain('its arguments in "args"');
  expect((await box.run(['mcp', 'list'])).stdout).toMatch(/^line +local over global +failed/);
});

test('the catalog’s `reliary` says that it needs an index, and answers once it has one', async () => {
  const box = gateway();
  box.write({ 'a.py': 'def foo():\n    pass\n\ndef bar():\n    foo()\n' });
  const install = async () => (await box.run(['mcp', 'install', 'reliary', '--scope', 'global'])).stdout;
  expect(await install()).toContain('Run `reliary trust`');
  expect(box.reliary(['trust', '--yes']).status).toBe(0);
  expect(await install()).not.toContain('It needs');
  const answer = await box.run(['mcp', 'call', 'reliary', 'reliary_find_references', 'name=foo']);
  expect(answer).toMatchObject({ status: 0, stdout: expect.stringContaining('5 bar') });
});
