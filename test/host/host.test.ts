import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, writeTree } from '../support/sandbox.ts';
import { eventually, gateway, isAlive, plain } from './support.ts';

const hostStarts = async (box) => (await box.run(['logs'])).stdout.match(/host \S+ started/g);

test('ten agents that start at once get one host and one server', async () => {
  const box = gateway({ one: plain() });
  const pids = await Promise.all(
    Array.from({ length: 10 }, async () => (await (await box.agent()).json('one__whoami')).pid),
  );
  expect(new Set(pids).size).toBe(1);
  expect((await box.status()).clients).toHaveLength(10);
  expect(await hostStarts(box)).toHaveLength(1);
});

test('after kill -9 of the host nothing stays behind, no call is repeated, and sessions carry on', async () => {
  const box = gateway({
    one: plain({ stubborn: true, helper: true }),
    two: plain({ journal: 'JOURNAL', resources: ['a://b'] }),
  });
  const agent = await box.agent({ capabilities: { sampling: {} } });
  await agent.request('resources/subscribe', { uri: 'a://b' });
  const { pid, helper } = await agent.json('one__whoami');
  const inFlight = agent.call('two__sleep', { ms: 60_000 });
  await eventually(() => expect(box.journal('sleep')).toHaveLength(1));
  const host = await box.status();
  process.kill(host.pid, 'SIGKILL');
  await expect(inFlight).rejects.toThrow('It may have run');

  agent.onRequest = () => ({ model: 'mine' });
  expect(await agent.json('two__ask', { method: 'sampling/createMessage', params: {} })).toEqual({
    result: { model: 'mine' },
  });
  await eventually(() => expect([pid, helper, ...host.processes.map((each) => each.pid)].filter(isAlive)).toEqual([]));
  expect(box.journal('sleep')).toHaveLength(1);
  expect(box.journal('subscribe')).toHaveLength(2);
  expect(agent.notifications('tools/list_changed')).not.toEqual([]);
});

const { version } = JSON.parse(fs.readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8'));

/** A copy of the built package. Returns its `reliant`. */
function install(root, asVersion = version) {
  for (const folder of ['bin', 'dist']) {
    for (const name of fs.readdirSync(path.join(REPOSITORY, folder)).filter((each) => each.endsWith('.js'))) {
      const source = fs.readFileSync(path.join(REPOSITORY, folder, name), 'utf8');
      writeTree(root, { [`${folder}/${name}`]: source.replaceAll(`"${version}"`, `"${asVersion}"`) });
    }
  }
  return path.join(root, 'bin', 'reliant.js');
}

test('a host whose install has been removed makes way', async () => {
  const box = gateway({ one: plain({ tools: ['echo'] }) });
  await box.agent({ bin: install(path.join(box.base, 'gone')) });
  const before = await box.status();
  fs.rmSync(path.join(box.base, 'gone'), { recursive: true });
  expect(await (await box.agent()).tools()).toEqual(['skill', 'one__echo']);
  expect((await box.status()).pid).not.toBe(before.pid);
  expect(await box.run(['host', 'stop'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('`reliant stop`'),
  });
});

test('a host of another version finishes its calls and makes way, and its clients move over', async () => {
  const box = gateway({ one: plain({ journal: 'JOURNAL' }) });
  const veteran = await box.agent({ bin: install(path.join(box.base, 'old'), '0.0.1') });
  const before = await box.status();
  expect(before.version).toBe('0.0.1');
  const inFlight = veteran.json('one__sleep', { ms: 1000 });
  await eventually(() => expect(box.journal('sleep')).toHaveLength(1));

  const newcomer = await box.agent();
  const oldServer = (await inFlight).pid;
  const { pid } = await newcomer.json('one__whoami');
  expect((await veteran.json('one__whoami')).pid).toBe(pid);
  await eventually(() => expect([before.pid, oldServer].filter(isAlive)).toEqual([]));
  expect(await hostStarts(box)).toEqual(['host 0.0.1 started', `host ${version} started`]);
});

test('stop holds while agents are connected, and their next call starts it all again', async () => {
  const box = gateway({ one: plain() });
  const agent = await box.agent();
  const { pid } = await agent.json('one__whoami');
  await box.run(['stop']);
  expect(isAlive(pid)).toBe(false);
  expect(await box.status()).toMatchObject({ running: false });
  expect(await agent.json('one__echo')).toEqual({});
});

test('the bridge ends with its input, after answering, and when its output breaks', async () => {
  const box = gateway({ one: plain() });
  const [scripted, deaf] = [box.start(), await box.agent()];
  scripted.child.stdin.end(
    JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'one__echo' } }),
  );
  expect(await once(scripted.child, 'close')).toEqual([0, null]);
  expect(scripted.heard).toMatchObject([{ id: 1, result: { content: [{ text: '{}' }] } }]);

  deaf.child.stdout.destroy();
  deaf.send({ id: 9, method: 'ping' });
  expect(await once(deaf.child, 'exit')).toEqual([0, null]);
  expect((await box.status()).clients).toEqual([]);
});

test('agents cannot use the methods of our own commands', async () => {
  const agent = await gateway({ one: plain() }).agent();
  await expect(agent.request('reliant/call', { server: 'one', name: 'echo' })).rejects.toMatchObject({ code: -32601 });
});

test.skipIf(process.platform === 'win32')(
  'only the user can open the socket, and a host whose socket is gone exits',
  async () => {
    const box = gateway();
    const env = { ...box.env, XDG_DATA_HOME: path.join(box.base, 'd') };
    await box.run(['mcp', 'list'], { env });
    const { pid } = JSON.parse((await box.run(['status', '--json'], { env })).stdout);
    const socket = path.join(env.XDG_DATA_HOME, 'reliant', 'host', 'socket');
    expect([socket, path.dirname(socket)].map((each) => fs.statSync(each).mode & 0o777)).toEqual([0o600, 0o700]);
    fs.rmSync(socket);
    await eventually(() => expect(isAlive(pid)).toBe(false));
  },
);

test('a home too deep for a socket’s path still gets a host', async () => {
  const box = gateway();
  const env = { ...box.env, XDG_DATA_HOME: path.join(box.base, 'deep folder '.repeat(10).trim()) };
  expect((await box.run(['mcp', 'list'], { env })).status).toBe(0);
  expect((await box.run(['stop'], { env })).stdout).toContain('Stopped');
});

test('a host with no client and no server exits', async () => {
  const box = gateway({ one: plain() }, { idleSeconds: 0.1 });
  const agent = await box.agent();
  await agent.tools();
  const { pid } = await box.status();
  agent.child.stdin.end();
  await eventually(() => expect(isAlive(pid)).toBe(false));
});
