import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { writeTree } from '../support/sandbox.ts';
import { eventually, gateway, isAlive, plain, textOf } from './support.ts';

test('equal specs share a process; a project or a secret of one’s own does not', async () => {
  const box = gateway({
    shared: plain(),
    tree: plain({}, { dirScoped: true }),
    keyed: plain({}, { env: { TOKEN: '${MINE}', LEVEL: '${LEVEL:-low}' } }),
    pinned: plain({}, { dir: '$HOME' }),
  });
  const other = box.otherProject('other', { 'src/a': '' });
  const agents = await Promise.all([
    box.agent({ env: { MINE: 'first', OTHER_SECRET: 'x' } }),
    box.agent({
      env: { MINE: 'second', PATH: `${other}${path.delimiter}${box.env.PATH}` },
      cwd: path.join(other, 'src'),
    }),
  ]);
  const ask = (server) => Promise.all(agents.map((agent) => agent.json(`${server}__whoami`)));

  const shared = await ask('shared');
  expect(shared[0].pid).toBe(shared[1].pid);
  expect(shared[0].cwd.startsWith(box.home)).toBe(true);
  expect(shared[0].roots).toBeUndefined();
  expect(shared[0].env).toMatchObject({ HOME: box.home, PATH: expect.stringContaining(box.env.PATH) });
  expect(Object.keys(shared[0].env).filter((name) => /MINE|SECRET/.test(name))).toEqual([]);

  const trees = await ask('tree');
  expect(trees.map(({ cwd }) => cwd)).toEqual([box.project, other]);
  expect(trees[1].roots).toEqual([{ uri: pathToFileURL(other).href, name: 'other' }]);
  expect((await ask('keyed')).map(({ env }) => `${env.TOKEN} ${env.LEVEL}`)).toEqual(['first low', 'second low']);
  const pinned = await ask('pinned');
  expect([pinned[0].cwd, pinned[0].pid]).toEqual([box.home, pinned[1].pid]);
});

test('clients with the same ids and tokens each get only their own replies, progress, requests and logs', async () => {
  const box = gateway({ one: plain({ journal: 'JOURNAL' }) });
  const capabilities = { elicitation: {} };
  const [first, second] = await Promise.all([box.agent({ capabilities }), box.agent({ capabilities })]);
  const echoes = [first, second].flatMap((agent, who) => Array.from({ length: 50 }, (_, n) => [agent, { who, n }]));
  expect(await Promise.all(echoes.map(([agent, args]) => agent.json('one__echo', args)))).toEqual(
    echoes.map(([, args]) => args),
  );

  const meta = { _meta: { progressToken: 1 } };
  await Promise.all([
    first.call('one__sleep', { ms: 30, every: 10 }, meta),
    second.call('one__sleep', { ms: 40, every: 10 }, meta),
  ]);
  expect([first, second].map((agent) => agent.notifications('progress').map(({ total }) => total))).toEqual([
    [30, 30],
    [40, 40, 40],
  ]);

  const question = { method: 'elicitation/create', params: { message: 'Password?' } };
  first.onRequest = () => ({ action: 'decline' });
  expect(await first.json('one__ask', question)).toEqual({ result: { action: 'decline' } });

  void second.call('one__sleep', { ms: 60_000 });
  await eventually(() => expect(box.journal('sleep')).toHaveLength(3));
  expect((await first.json('one__ask', question)).error.message).toContain('cannot tell which of its clients');
  await first.call('one__notify', { method: 'notifications/message', params: { level: 'info', data: 'private' } });
  await second.request('ping');
  expect(JSON.stringify(second.heard)).not.toMatch(/Password|private/);
});

test('a question left over from a cancelled call goes to no other client', async () => {
  const box = gateway({ one: plain({ journal: 'JOURNAL' }) });
  const [first, second] = await Promise.all([box.agent(), box.agent({ capabilities: { elicitation: {} } })]);
  void first.call('one__sleep', { ms: 60_000 });
  await eventually(() => expect(box.journal('sleep')).toHaveLength(1));
  first.child.kill('SIGKILL');
  await eventually(() => expect(box.journal('cancelled')).toHaveLength(1));
  expect(await second.json('one__ask', { method: 'elicitation/create', params: {} })).toHaveProperty('error');
});

test('the cap takes the least recently used, never one in a call, and a reaped server returns', async () => {
  const box = gateway({ tree: plain({ journal: 'JOURNAL' }, { dirScoped: true }) }, { maxDirScoped: 2 });
  const [a, b, c] = await Promise.all(['a', 'b', 'c'].map((name) => box.agent({ cwd: box.otherProject(name) })));
  const pidOf = async (agent) => (await agent.json('tree__whoami')).pid;
  const pids = [await pidOf(a), await pidOf(b), await pidOf(a), await pidOf(c)];
  expect(pids.map(isAlive)).toEqual([true, false, true, true]);

  const busy = [a, c].map((agent) => agent.json('tree__sleep', { ms: 500 }));
  await eventually(() => expect(box.journal('sleep')).toHaveLength(2));
  const returned = await b.json('tree__whoami');
  expect(returned.cwd).toBe(path.join(box.base, 'b'));
  expect(await Promise.all(busy)).toEqual([{ pid: pids[0] }, { pid: pids[3] }]);
  expect([pids[0], pids[3], returned.pid].filter(isAlive)).toHaveLength(2);
});

test('an idle dir-scoped server is reaped, but not during a call, and its next result says so', async () => {
  const agent = await gateway({ one: plain({}, { dirScoped: true }) }, { idleSeconds: 0.2 }).agent();
  const { pid } = await agent.json('one__sleep', { ms: 500 });
  await eventually(() => expect(isAlive(pid)).toBe(false));
  expect(textOf(await agent.call('one__echo'))).toMatch(/^\{\}\nNote: server "one" was restarted/);
  expect(textOf(await agent.call('one__echo'))).toBe('{}');
});

test('a shared server stays while an agent that has used it is connected', async () => {
  const box = gateway({ one: plain(), clock: plain({}, { dirScoped: true }) }, { idleSeconds: 0.2 });
  const [user, other] = await Promise.all([box.agent(), box.agent()]);
  const { pid } = await user.json('one__whoami');
  const clock = await other.json('clock__whoami');
  await eventually(() => expect(isAlive(clock.pid)).toBe(false));
  expect((await user.json('one__whoami')).pid).toBe(pid);
  user.child.kill();
  await eventually(() => expect(isAlive(pid)).toBe(false));
  expect(textOf(await other.call('one__echo'))).toBe('{}');

  await box.run(['stop']);
  expect(textOf(await other.call('one__echo'))).toContain('was restarted');
});

test("a restart and a log concern one project's server, and not its namesake in another", async () => {
  const box = gateway();
  const projects = [box.project, box.otherProject('other')];
  const inEach = (args) => Promise.all(projects.map((cwd, index) => box.run(args(index), { cwd })));
  await inEach((index) => ['mcp', 'add', 'mine', '--', process.execPath, ...plain({ noise: `from-${index}` }).args]);
  const pids = async () =>
    (await inEach(() => ['mcp', 'call', 'mine', 'whoami'])).map(({ stdout }) => JSON.parse(stdout).pid);
  const before = await pids();
  await box.run(['mcp', 'test', 'mine', '--restart']);
  expect(before.map(isAlive)).toEqual([false, true]);
  expect((await box.listed('mine')).processes).toHaveLength(1);
  const logs = await inEach(() => ['logs', 'mine']);
  expect(logs.map(({ stdout }) => [...new Set(stdout.match(/from-\d/g))])).toEqual([['from-0'], ['from-1']]);
});

test('a test tries the program as it is now, and leaves an unchanged one running', async () => {
  const box = gateway();
  const preload = path.join(box.project, 'first.cjs');
  fs.writeFileSync(preload, '');
  await box.run(['mcp', 'add', 'mine', '--', process.execPath, '--require', preload, ...plain().args]);
  const pid = async () => JSON.parse((await box.run(['mcp', 'call', 'mine', 'whoami'])).stdout).pid;
  const before = await pid();
  expect((await box.run(['mcp', 'test', 'mine'])).status).toBe(0);
  expect(await pid()).toBe(before);
  fs.writeFileSync(preload, 'throw new Error("broken");');
  expect((await box.run(['mcp', 'test', 'mine'])).status).toBe(1);
});

test('a project that is cloned anew gets a new process, since the old one works in the deleted folder', async () => {
  const box = gateway({ tree: plain({}, { dirScoped: true }) });
  const cwd = box.otherProject('clone');
  const agent = await box.agent({ cwd });
  const { pid } = await agent.json('tree__whoami');
  writeTree(cwd, { 'new.txt': '' });
  expect((await agent.json('tree__whoami')).pid).toBe(pid);
  fs.rmSync(cwd, { recursive: true });
  box.otherProject('clone');
  expect((await agent.json('tree__whoami')).pid).not.toBe(pid);
});

test('requiresFiles matches names at any depth and paths from the root, and heeds ignore rules', async () => {
  const wanting = (...requiresFiles) => plain({ tools: ['echo'] }, { dirScoped: true, requiresFiles });
  const box = gateway({
    name: wanting('go.work', 'go.mod'),
    glob: wanting('*.sln', '*.csproj'),
    path: wanting('services/*/go.mod'),
    elsewhere: wanting('api/go.mod'),
    ignored: wanting('Cargo.toml'),
    repository: wanting('.git'),
  });
  box.write({
    'services/api/go.mod': '',
    '.hidden/App.csproj': '',
    'vendor/Cargo.toml': '',
    '.gitignore': 'vendor/\n',
  });
  const agent = await box.agent();
  expect(await agent.tools()).toEqual(['skill', 'glob__echo', 'name__echo', 'path__echo', 'repository__echo']);
  expect(await box.listed('ignored')).toMatchObject({
    state: 'skipped',
    lastError: expect.stringContaining('needs Cargo.toml'),
  });
  writeTree(box.project, { 'Cargo.toml': '' });
  expect(textOf(await agent.call('ignored__echo'))).toBe('{}');
});
