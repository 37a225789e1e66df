// The watchers of macOS and Windows, on any system, with a stand-in for the system's events.
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Projects } from '../../../src/code/sync/projects.ts';
import { ProjectTree } from '../../../src/code/sync/tree.ts';
import { startWatcher } from '../../../src/code/sync/watch/start.ts';
import { trusted } from '../../support/code-server.ts';

type Fate = 'delay' | 'drop' | 'overflow' | 'shout';

/** Stands in for `fs.watch`. Events wait until a marker is written, and then come merged, late and in order. */
function unreliableEvents() {
  let listener;
  let waiting = [];
  let dropsMarker = false;
  const watch = vi.spyOn(fs, 'watch').mockImplementation((_root, _options, given) => {
    listener = given;
    return Object.assign(new EventEmitter(), { close() {} });
  });
  const { rmSync } = fs;
  const removal = vi.spyOn(fs, 'rmSync').mockImplementation((file, options) => {
    rmSync(file, options);
    if (!file.includes('marker.')) return;
    const events = new Set([...waiting, ...(dropsMarker ? [] : [`.reliary/${path.basename(file)}`])]);
    [waiting, dropsMarker] = [[], false];
    setTimeout(() => events.forEach((name) => listener('rename', name)), 5);
  });
  onTestFinished(() => [watch, removal].forEach((spy) => spy.mockRestore()));
  return {
    /** A dropped event is gone without a word. After an overflow, one without a name stands for it. */
    happen(entry: string, fate: Fate) {
      if (fate !== 'drop') waiting.push({ delay: entry, overflow: null, shout: entry.toUpperCase() }[fate]);
    },
    dropMarker: () => (dropsMarker = true),
  };
}

const folder = fc.constantFrom('a', 'b', 'a/b', 'b/é c');
const file = fc
  .tuple(fc.oneof(fc.constant('.'), folder), fc.constantFrom('x.js', 'y.js', 'b'))
  .map((parts) => path.posix.join(...parts));
const edit = fc.oneof(
  { weight: 5, arbitrary: fc.record({ write: file, text: fc.stringMatching(/^[a-z]{4}$/) }) },
  { weight: 2, arbitrary: fc.record({ move: fc.oneof(file, folder), to: fc.oneof(file, folder) }) },
  fc.record({ remove: fc.oneof(file, folder) }),
  fc.record({ write: fc.constantFrom('.gitignore', 'a/.gitignore'), text: fc.constantFrom('', '*', 'x.js', 'b/') }),
);

/** Makes an edit, and returns the paths that a system would tell of. */
function apply(box, { write, text, move, to, remove }) {
  const at = (relative) => path.join(box.project, relative);
  const above = write?.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/')) ?? [];
  const made = above.filter((each) => !fs.existsSync(at(each)));
  try {
    if (move) fs.renameSync(at(move), at(to));
    if (remove) fs.rmSync(at(remove), { recursive: true });
    if (write) box.write({ [write]: text });
    // With the same size and time, only the change time tells of a write.
    if (write) fs.utimesSync(at(write), 1000, 1000);
  } catch (error) {
    if (!error.syscall && !error.code) throw error; // The tree's shape rules this edit out.
  }
  return [...made, write, move, to, remove].filter(Boolean);
}

function served(system) {
  const box = trusted({ 'x.js': 'once' });
  const projects = new Projects({
    env: box.env,
    isLongLived: true,
    notify: expect.unreachable,
    startWatcher: (root, _, listener) => startWatcher(root, Infinity, listener, system),
  });
  onTestFinished(() => projects.close());
  async function expectFresh(message?) {
    const answer = await projects.read(box.project, (snapshot) =>
      [...snapshot.files()].map((each) => `${each.path}: ${Buffer.from(snapshot.source(each))} ${each.hash}`),
    );
    const tree = new ProjectTree(box.project, box.env);
    const onDisk = [...tree.paths()].map((each) => `${each}: ${box.read(each)} ${tree.reader.read(each).record.hash}`);
    expect(answer.sort(), message).toEqual(onDisk.sort());
    return answer.join();
  }
  return { box, expectFresh };
}

test.each([
  ['darwin', 'are dropped without a word', ['delay', 'drop']],
  ['win32', 'overflow, or spell a path in other letters', ['delay', 'delay', 'shout', 'shout', 'overflow']],
])('on %s, no answer is stale although events are late, merged, or %s', async (system, _, fates) => {
  const events = unreliableEvents();
  const { box, expectFresh } = served(system);
  const answers = new Set([await expectFresh()]);
  const round = fc.array(fc.tuple(edit, fc.constantFrom(...fates)), { minLength: 1, maxLength: 3 });
  for (const steps of fc.sample(round, { seed: 18, numRuns: 120 })) {
    for (const [step, fate] of steps) for (const entry of apply(box, step)) events.happen(entry, fate);
    answers.add(await expectFresh(JSON.stringify(steps)));
  }
  expect(answers.size).toBeGreaterThan(30);
});

test('on Windows, a marker that never comes and a short name each cause a sweep', async () => {
  const events = unreliableEvents();
  const { box, expectFresh } = served('win32');
  await expectFresh();
  box.write({ 'lost.js': 'lost' });
  events.dropMarker();
  expect(await expectFresh()).toContain('lost.js');
  box.write({ 'a long name.js': 'long' });
  events.happen('ALONGN~1.JS', 'delay');
  expect(await expectFresh()).toContain('a long name.js');
});

test('polling tells of just what has changed', async () => {
  const box = trusted({ 'a/x.js': '', 'a/y.js': '', 'a/z.js': '' });
  const changed = [];
  const listener = { changed: (entry) => changed.push(entry), failed: expect.unreachable };
  const watcher = startWatcher(box.project, 3, listener, 'darwin');
  // Otherwise the files would be too new for their times to count.
  using _now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
  for (const each of ['', 'a/']) watcher.add(each);
  box.write({ 'a/x.js': 'more', 'b/new.js': '' });
  fs.rmSync(path.join(box.project, 'a/y.js'));
  await watcher.drain();
  await watcher.drain();
  expect(changed).toEqual(['b', 'a/x.js', 'a/y.js']);
});
