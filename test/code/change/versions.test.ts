import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { changedDefinitions } from '../../../src/code/change/diff/definitions.ts';
import { compareRange } from '../../../src/code/change/versions/compare.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { ProjectTree } from '../../../src/code/sync/tree.ts';
import { writeTree } from '../../support/sandbox.ts';
import { committed } from './revision-support.ts';

function compare({ project, env }, range?, root = project) {
  const files = [...new ProjectTree(root, env).paths()].map((file) => [file, fs.readFileSync(path.join(root, file))]);
  return compareRange({ root, env, snapshot: snapshotOf(files as never) }, range);
}

const statuses = (comparison) => comparison.files.map((file) => `${file.status} ${file.path}`);
const pathsOf = (snapshot) => [...snapshot.files()].map((file) => file.path);

test('a shallow clone says that it is one', () => {
  const box = committed({ 'a.py': 'a = 1\n' });
  box.git('branch', 'topic');
  box.commit({ 'b.py': '' });
  box.git('switch', '-q', 'topic');
  box.commit({ 'c.py': '' });
  const cwd = path.join(box.base, 'clone');
  box.git('clone', '-q', '--depth=1', '--no-single-branch', pathToFileURL(box.project).href, cwd);
  for (const range of ['origin/main...HEAD', 'HEAD~1'])
    expect(box.reliary(['diff', range], { cwd }).stderr).toMatch(/shallow.*--unshallow/);
});

test('a revision lacks what is untracked and keeps what was deleted', () => {
  const box = committed({ 'a.py': 'def a(): pass\n', 'b c.py': 'def b(): pass\n', 'same.py': 'x = 1\n' });
  box.write({ 'a.py': 'def a(): return 1\n', 'new.py': 'def n(): pass\n', 'logo.png': '\0\0' });
  fs.rmSync(path.join(box.project, 'b c.py'));
  const comparison = compare(box);
  expect(statuses(comparison)).toEqual(['changed a.py', 'removed b c.py', 'added logo.png', 'added new.py']);
  expect(pathsOf(comparison.before)).toEqual(['a.py', 'b c.py', 'same.py']);
  expect(changedDefinitions(comparison).changes.map((each) => [each.before?.name, each.after?.name])).toEqual([
    ['a', 'a'],
    ['b', undefined],
    [undefined, 'n'],
  ]);
});

test('two revisions are compared whatever the working tree holds', () => {
  const box = committed({ 'a.py': 'a = 1\n', 'b.py': 'b = 1\n' });
  box.commit({ 'a.py': 'a = 2\n' });
  const clean = compare(box, 'HEAD~1..HEAD');
  box.write({ 'a.py': 'a = 3\n', 'b.py': 'b = 3\n', 'c.py': 'c = 3\n' });
  const dirty = compare(box, 'HEAD~1..HEAD');
  expect(statuses(dirty)).toEqual(['changed a.py']);
  expect([dirty.before.stamp, dirty.after.stamp]).toEqual([clean.before.stamp, clean.after.stamp]);
});

test('three dots compare from where the branches forked', () => {
  const box = committed({ 'a.py': 'a = 1\n' });
  box.git('checkout', '-q', '-b', 'topic');
  box.commit({ 'b.py': 'b = 1\n' });
  box.git('checkout', '-q', 'main');
  box.commit({ 'c.py': 'c = 1\n' });
  expect(statuses(compare(box, 'main...topic'))).toEqual(['added b.py']);
});

test('a change that git was told to overlook is seen', () => {
  const box = committed({ 'a.py': 'a = 1\n', 'b.py': 'b = 1\n' });
  box.git('update-index', '--assume-unchanged', 'a.py', 'b.py');
  box.write({ 'a.py': 'a = 22\n' });
  expect(statuses(compare(box))).toEqual(['changed a.py']);
});

test('a project inside a repository sees only its own folder', () => {
  const box = committed({ 'app/a.py': 'a = 1\n', 'app/same.py': 's = 1\n', 'other/b.py': 'b = 1\n' });
  box.write({ 'app/a.py': 'a = 22\n', 'other/b.py': 'b = 22\n' });
  expect(statuses(compare(box, 'HEAD', path.join(box.project, 'app')))).toEqual(['changed a.py']);
});

test('a submodule is read at the commit that the revision names', () => {
  const box = committed({ 'a.py': 'a = 1\n' });
  box.write({ 'sub/s.py': 's = 1\n', 'sub/t.py': 't = 1\n' });
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'First'],
  ])
    box.git('-C', 'sub', ...args);
  box.commit();
  expect(statuses(compare(box))).toEqual([]);
  box.write({ 'sub/s.py': 's = 22\n', 'sub/u.py': 'u = 1\n' });
  expect(statuses(compare(box))).toEqual(['changed sub/s.py', 'added sub/u.py']);
});

test('a folder is a version too', () => {
  const box = committed({ 'a.py': 'a = 1\n', 'b.py': 'b = 1\n' });
  writeTree(path.join(box.base, 'old'), { 'a.py': 'a = 1\n', 'c.py': 'c = 1\n' });
  expect(statuses(compare(box, '../old'))).toEqual(['added b.py', 'removed c.py']);
});

test.each([
  ['core.ignoreCase', 'Shop/Cart.py', 'shop/cart.py'],
  ['core.precomposeUnicode', 'caf\u00e9/\u00e9.py', 'cafe\u0301/e\u0301.py'],
])('under %s, a file that the disk spells otherwise is the one that git tracks', (setting, tracked, onDisk) => {
  const box = committed({ [tracked]: 'a = 1\n' });
  box.git('config', setting, 'true');
  box.commit({ '.gitignore': `${tracked}\n${tracked}c\n` });
  fs.rmSync(path.join(box.project, path.dirname(tracked)), { recursive: true });
  box.write({ [onDisk]: 'a = 1\n', [`${onDisk}c`]: '' });
  expect(statuses(compare(box))).toEqual([]);
  box.write({ [onDisk]: 'a = 2\n' });
  expect(statuses(compare(box))).toEqual([`changed ${onDisk}`]);
});

test('a rename that changes only letter case counts once git knows of it', () => {
  const box = committed({ 'Cart.py': 'a = 1\n' });
  box.git('config', 'core.ignoreCase', 'true');
  box.git('mv', 'Cart.py', 'cart.py');
  expect(statuses(compare(box))).toEqual(['removed Cart.py', 'added cart.py']);
});
