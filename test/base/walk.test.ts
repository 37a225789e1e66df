import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Walker } from '../../src/base/walk.ts';
import { sandbox, writeTree } from '../support/sandbox.ts';

const filesIn = (root, env, from = '') =>
  [...new Walker(root, { env }).walk(from)]
    .filter((entry) => entry.kind === 'file')
    .map((entry) => entry.path)
    .sort();

test('lists what git lists, whatever the nested rules', () => {
  const box = sandbox();
  box.git('init', '-q');
  const folders = ['', 'a/', 'a/b/', 'a/b/a/', 'b/', '[a] é/', '[a] é/b/', '#c/', '!d/'];
  const files = folders.flatMap((folder) => ['x.js', 'y.log', 'X.JS'].map((name) => folder + name));
  box.write(Object.fromEntries(files.map((file) => [file, ''])));
  const part = fc.constantFrom('a', 'b', '*', '**', '*.js', 'x.js', '*.log', '?', '[ab]', '\\#c', 'y.*');
  const rule = fc
    .tuple(
      fc.constantFrom('', '', '!'),
      fc.constantFrom('', '', '/'),
      fc.array(part, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('', '', '/', ' '),
    )
    .map(([negation, anchor, parts, end]) => negation + anchor + parts.join('/') + end);
  const ruleFiles = fc.array(fc.array(rule, { maxLength: 2 }), {
    minLength: folders.length,
    maxLength: folders.length,
  });
  fc.assert(
    fc.property(ruleFiles, (rules) => {
      box.write(Object.fromEntries(folders.map((folder, at) => [`${folder}.gitignore`, rules[at].join('\n')])));
      const expected = box.git('ls-files', '-zo', '--exclude-standard').split('\0').filter(Boolean).sort();
      expect(filesIn(box.project, box.env)).toEqual(expected);
      expect(filesIn(box.project, box.env, 'a/b')).toEqual(expected.filter((file) => file.startsWith('a/b/')));
    }),
    { seed: 7, numRuns: 150 },
  );
});

test("obeys the user's list, the repository's and those above the root", () => {
  const box = sandbox({
    '.gitignore': '/sub/up.js',
    'sub/up.js': '',
    'sub/a.js': '',
    'sub/b.mine': '',
    'sub/c.ours': '',
  });
  box.git('init', '-q');
  box.write({ '.git/info/exclude': '*.ours' });
  writeTree(box.home, { '.gitconfig': '[core]\n\texcludesFile = ~/list\n', list: '*.mine' });
  expect(filesIn(path.join(box.project, 'sub'), box.env)).toEqual(['a.js']);
});

test('walks a root that its repository ignores', () => {
  const box = sandbox({ '.gitignore': '*', 'sub/a.js': '' });
  box.git('init', '-q');
  expect(filesIn(path.join(box.project, 'sub'), box.env)).toEqual(['a.js']);
});

test('enters a nested repository under its own rules, but no nested worktree and no link', () => {
  const box = sandbox({ '.gitignore': '*.gen', 'a.js': '' });
  box.git('init', '-q');
  box.git('add', '.');
  box.git('commit', '-qm', 'first');
  box.git('worktree', 'add', '-q', 'tree');
  box.git('init', '-q', 'inner');
  box.write({ 'inner/b.gen': '' });
  fs.symlinkSync('.', path.join(box.project, 'loop'));
  expect(filesIn(box.project, box.env)).toEqual(['.gitignore', 'a.js', 'inner/b.gen']);
  expect(filesIn(box.project, box.env, 'loop/a.js')).toEqual([]);
  expect(filesIn(box.project, box.env, 'tree/a.js')).toEqual([]);
});
