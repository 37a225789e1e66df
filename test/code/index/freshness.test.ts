import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test, vi } from 'vitest';
import { Projects, readProject } from '../../../src/code/sync/projects.ts';
import { codeServer, trusted } from '../../support/code-server.ts';
import { writeTree } from '../../support/sandbox.ts';
import { filesServed, filesWith, manyFiles, stampIn } from './support.ts';

const onLinux = test.runIf(process.platform === 'linux');
const pathsIn = (snapshot) => [...snapshot.files()].map((file) => file.path);

test('a command sees an edit that keeps the size and the modification time', () => {
  const box = trusted({ 'a.js': 'before();' });
  const file = path.join(box.project, 'a.js');
  fs.utimesSync(file, 1000, 1000);
  expect(filesWith(box, 'before')).toEqual(['a.js']);
  box.write({ 'a.js': 'zigzag();' });
  fs.utimesSync(file, 1000, 1000);
  expect(filesWith(box, 'zigzag')).toEqual(['a.js']);
  expect(filesWith(box, 'before')).toEqual([]);
});

test('the stamp follows paths and contents, and nothing else', () => {
  const [one, other] = [trusted({ 'a.js': 'x', 'b.js': 'y' }), trusted({ 'a.js': 'y', 'b.js': 'x' })];
  const stampOf = (box) => stampIn(box.reliary(['search', 'x']).stdout);
  expect(stampOf(other)).not.toBe(stampOf(one));
  other.write({ 'a.js': 'x', 'b.js': 'y' });
  expect(stampOf(other)).toBe(stampOf(one));
});

test('a server moves on to an index that another process has rebuilt', async () => {
  const box = trusted({ 'a.js': 'needle();' });
  const server = await codeServer(box);
  expect(await filesServed(server, 'needle')).toEqual(['a.js']);
  fs.rmSync(path.join(box.project, '.reliary'), { recursive: true });
  expect(await server.call('search', { query: 'needle' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('reliary trust'),
  });
  box.write({ 'b.js': 'needle();' });
  box.reliary(['trust']);
  expect(await filesServed(server, 'needle')).toEqual(['a.js', 'b.js']);
});

test('reverts and edits in a nested repository are seen, whatever git thinks', async () => {
  const box = trusted({ 'a.js': 'first();' });
  box.git('init', '-q');
  box.git('add', '.');
  box.git('commit', '-qm', 'first');
  const server = await codeServer(box);
  box.git('init', '-q', 'inner');
  box.write({ 'a.js': 'second();', 'inner/b.js': 'second();' });
  expect(await filesServed(server, 'second')).toEqual(['a.js', 'inner/b.js']);
  box.git('checkout', 'a.js');
  expect(await filesServed(server, 'second')).toEqual(['inner/b.js']);
});

test('a write through one hard link shows under the other', async () => {
  const box = trusted({ 'a/one.js': '', 'b/other.js': '' });
  fs.linkSync(path.join(box.project, 'a/one.js'), path.join(box.project, 'b/two.js'));
  box.reliary(['index']);
  const server = await codeServer(box);
  await filesServed(server, 'needle');
  box.write({ 'a/one.js': 'needle();' });
  expect(await filesServed(server, 'needle')).toEqual(['a/one.js', 'b/two.js']);
});

test('a server sees each write through a hard link outside the project', async () => {
  const box = trusted({ 'a.js': '' });
  const outside = path.join(box.project, '..', 'outside.js');
  fs.linkSync(path.join(box.project, 'a.js'), outside);
  const server = await codeServer(box);
  for (const word of ['needle', 'thread', 'button']) {
    expect(await filesServed(server, word)).toEqual([]);
    fs.writeFileSync(outside, `${word}();`);
    expect(await filesServed(server, word)).toEqual(['a.js']);
  }
});

test('a server follows a change of settings', async () => {
  const box = trusted({ 'a.js': 'needle();', 'vendor/b.js': 'needle();' });
  const server = await codeServer(box);
  expect(await filesServed(server, 'needle')).toEqual(['a.js', 'vendor/b.js']);
  box.write({ '.reliary/config.json': '{"exclude": ["vendor/"]}' });
  expect(await filesServed(server, 'needle')).toEqual(['a.js']);
});

onLinux('a burst of more events than the system queues loses nothing', async () => {
  const box = trusted({ 'a.js': 'one();' });
  const server = await codeServer(box);
  await filesServed(server, 'one');
  const queued = Number(fs.readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'));
  process.kill(server.pid, 'SIGSTOP');
  for (let at = 0; at < Math.min(queued, 100_000) + 10; at++)
    fs.appendFileSync(path.join(box.project, `${at % 2}.txt`), '.');
  box.write({ 'late/b.js': 'needle();' });
  process.kill(server.pid, 'SIGCONT');
  expect(await filesServed(server, 'needle')).toEqual(['late/b.js']);
});

onLinux('only indexed folders are watched', async () => {
  const box = trusted({ '.gitignore': 'out/', 'src/a.js': '', 'out/deep/b.js': '', 'gone/c.js': '' });
  const server = await codeServer(box);
  await filesServed(server, 'any');
  fs.renameSync(path.join(box.project, 'gone'), path.join(box.project, 'out/gone'));
  await filesServed(server, 'any');
  const descriptors = fs
    .readdirSync(`/proc/${server.pid}/fdinfo`)
    .map((each) => fs.readFileSync(`/proc/${server.pid}/fdinfo/${each}`, 'utf8'));
  expect(descriptors.join('').match(/^inotify wd/gm)).toHaveLength(2);
});

onLinux('when watching fails, that is said once and answers stay fresh', async () => {
  const box = trusted({ 'a.js': '' });
  using _watch = vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('ENOSPC: System limit for number of file watchers reached'), { code: 'ENOSPC' });
  });
  const notices = [];
  const projects = new Projects({ env: box.env, isLongLived: true, notify: (message) => notices.push(message) });
  expect(await projects.read(box.project, pathsIn)).toEqual(['a.js']);
  box.write({ 'b.js': '' });
  expect(await projects.read(box.project, pathsIn)).toEqual(['a.js', 'b.js']);
  await projects.close();
  expect(notices).toEqual([expect.stringMatching(/Cannot watch .*ENOSPC/)]);
});

test('a change too large to hold in memory is scanned into the index by several threads', async () => {
  const box = trusted({ 'a.js': 'other();' });
  const server = await codeServer(box, { env: { RELIARY_RAYON_THREADS: '3' } });
  await filesServed(server, 'other');
  box.write(manyFiles(1600));
  const answer = await server.ask('search', { query: 'needle' });
  expect(answer).toContain('1600 files');
  expect(stampIn(answer)).toBe(stampIn(box.reliary(['index'], { env: { RELIARY_RAYON_THREADS: '1' } }).stdout));
});

test('many small saves leave few segments', async () => {
  const box = trusted();
  for (let at = 0; at < 60; at++) {
    writeTree(box.project, { [`${at}.js`]: 'step();\n'.repeat(2000) });
    await readProject(box.project, { env: box.env, notify: expect.unreachable }, pathsIn);
  }
  const database = new DatabaseSync(path.join(box.project, '.reliary/index.sqlite'));
  expect(database.prepare('SELECT count(*) AS count FROM segments').get().count).toBeLessThan(6);
  expect(database.prepare('SELECT count(*) AS count FROM facts').get().count).toBe(60);
  database.close();
});

test('reindex-file takes in a new file and lets go of a deleted one', () => {
  const box = trusted({ '.gitignore': '*.log', 'old/a.js': '' });
  box.write({ 'new/b.js': '', 'c.log': '' });
  fs.rmSync(path.join(box.project, 'old'), { recursive: true });
  expect(box.reliary(['reindex-file', 'new/b.js']).stdout).toMatch(/^new\/b.js: indexed/);
  expect(box.reliary(['reindex-file', 'c.log']).stdout).toMatch(/^c.log: ignored/);
  const { stdout } = box.reliary(['reindex-file', 'old/a.js']);
  expect(stampIn(stdout)).toBe(stampIn(box.reliary(['index']).stdout));
});

onLinux('a command that checks a large tree on two threads sees each edit', () => {
  const paths = Array.from({ length: 25_000 }, (_, at) => `${at % 50}/${at}.txt`);
  const box = trusted(Object.fromEntries(paths.map((each) => [each, 'straw'])));
  const edited = paths.filter((_, at) => at % 499 === 0);
  expect(filesWith(box, 'spear')).toEqual([]);
  box.write(Object.fromEntries(edited.map((each) => [each, 'spear'])));
  expect(filesWith(box, 'spear')).toEqual(edited.sort());
  expect(box.reliary(['search', 'spear'], { env: { NODE_DEBUG: 'worker' } }).stderr).toContain('state-worker');
});

test('a command sees changes to what is indexed that leave every indexed file as it was', async () => {
  const box = trusted({ '.gitignore': 'kept.js\n', 'kept.js': 'needle', 'a/.gitignore': '*\n', 'a/b.js': 'needle' });
  async function found() {
    await setTimeout(60); // Newer times are not trusted anyway.
    return filesWith(box, 'needle');
  }
  expect(await found()).toEqual([]);
  box.git('init', '-q');
  expect(await found()).toEqual([]);
  box.git('add', '-f', 'kept.js');
  expect(await found()).toEqual(['kept.js']);
  fs.writeFileSync(path.join(box.project, 'a/.gitignore'), '.gitignore\n');
  expect(await found()).toEqual(['a/b.js', 'kept.js']);
  expect(filesWith(box, 'needle', { env: { RELIARY_EXCLUDE: 'a/' } })).toEqual(['kept.js']);
  expect(await found()).toEqual(['a/b.js', 'kept.js']);
  fs.writeFileSync(path.join(box.project, '.git/info/exclude'), 'b.js\n');
  expect(await found()).toEqual(['kept.js']);
});
