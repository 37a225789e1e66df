import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { codeServer, trusted } from '../../support/code-server.ts';
import { binOf } from '../../support/sandbox.ts';
import { filesServed, filesWith, manyFiles } from './support.ts';

const stateOf = (box) => fs.readdirSync(path.join(box.project, '.reliary'));
const indexOf = (box) => path.join(box.project, '.reliary/index.sqlite');
const start = (box, ...args) =>
  spawn(process.execPath, [binOf('reliary'), ...args], { cwd: box.project, env: box.env });
const run = (box, ...args) =>
  promisify(execFile)(process.execPath, [binOf('reliary'), ...args], { cwd: box.project, env: box.env });

async function killOnceThere(box, name, args) {
  const child = start(box, ...args);
  const exited = once(child, 'exit');
  while (!stateOf(box).some((each) => name.test(each)) && child.exitCode === null) await sleep(1);
  child.kill('SIGKILL');
  expect((await exited)[1]).toBe('SIGKILL');
}

test('parallel calls, several servers, commands and rebuilds work at once', async () => {
  const box = trusted(manyFiles(100, 'other'));
  const servers = await Promise.all([codeServer(box), codeServer(box)]);
  let isOver = false;
  async function repeat(...args) {
    while (!isOver) expect((await run(box, ...args)).stderr).toBe('');
  }
  async function edit() {
    const written = [];
    for (let round = 0; round < 25; round++) {
      written.push(`new/${round}.js`);
      box.write({ [written.at(-1)]: 'needle();' });
      const answers = await Promise.all([...servers, ...servers].map((server) => filesServed(server, 'needle')));
      expect(answers).toEqual(Array(4).fill(written.toSorted()));
      await sleep(round % 8 === 0 ? 350 : 10); // The longer pause lets the servers save.
    }
  }
  await Promise.all([repeat('index'), repeat('search', 'needle'), edit().finally(() => (isOver = true))]);
  expect(filesWith(box, 'needle')).toHaveLength(25);
});

test('a locked index is waited for, not rebuilt', async () => {
  const box = trusted({ 'a.js': 'needle();' });
  const { ino } = fs.statSync(indexOf(box));
  const database = new DatabaseSync(indexOf(box));
  database.exec('BEGIN EXCLUSIVE');
  const answer = run(box, 'search', 'needle');
  await sleep(700);
  database.close();
  expect(await answer).toEqual({ stdout: expect.stringContaining('a.js'), stderr: '' });
  expect(fs.statSync(indexOf(box)).ino).toBe(ino);
});

test('an edit that cannot be saved is answered from memory', () => {
  const box = trusted({ 'a.js': 'needle();' });
  const database = new DatabaseSync(indexOf(box));
  database.exec('BEGIN; SELECT * FROM meta');
  box.write({ 'a.js': '', 'b.js': 'needle();' });
  expect(filesWith(box, 'needle')).toEqual(['b.js']);
  database.close();
});

test('a server exits when its stdin closes', async () => {
  const server = start(trusted({ 'a.js': '' }), 'mcp');
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const requests = [
    { id: 1, method: 'initialize', params },
    { id: 2, method: 'tools/call', params: { name: 'reliary_search', arguments: { query: 'any' } } },
  ];
  for (const request of requests) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`);
    await once(server.stdout, 'data');
  }
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});

test('a killed build or update leaves the last index usable, and the next build tidies up', async () => {
  const box = trusted({ 'a.js': 'lonely();' });
  box.write(manyFiles(1600));
  await killOnceThere(box, /\.tmp$/, ['index']);
  await killOnceThere(box, /-journal$/, ['search', 'lonely']);
  expect(stateOf(box)).toHaveLength(4);
  expect(box.reliary(['search', 'needle'])).toMatchObject({
    stdout: expect.stringContaining('1600 files'),
    stderr: '',
  });
  box.reliary(['index']);
  expect(stateOf(box)).toEqual(['.gitignore', 'index.sqlite']);
});

test.skipIf(process.platform === 'win32')(
  'with no room to write, a build fails cleanly and questions are still answered',
  () => {
    const box = trusted({ 'a.js': 'lonely();' });
    const before = fs.readFileSync(indexOf(box));
    box.write(manyFiles(1600));
    const cramped = (...args) =>
      box.run('sh', ['-c', 'ulimit -f 300; exec "$@"', 'sh', process.execPath, binOf('reliary'), ...args]);
    expect(cramped('index')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Any earlier index is unchanged'),
    });
    expect(fs.readFileSync(indexOf(box)).equals(before)).toBe(true);
    expect(stateOf(box)).toEqual(['.gitignore', 'index.sqlite']);
    expect(cramped('search', 'needle')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1600 files'),
      stderr: '',
    });
  },
);
