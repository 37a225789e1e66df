import { expect, test } from 'vitest';
import { readMemorySource, saveMemory } from '../../src/workspace/memory/edit.ts';
import { ChangedOnDisk } from '../../src/workspace/scopes/edit.ts';
import { project } from './support.ts';

test('prints the three files in order, however they were saved', () => {
  const box = project({
    'reliant.local.md': Buffer.from('\uFEFFlocal é\r\n', 'utf16le'),
    'reliant.md': '\uFEFF\nproject\r\nmore',
    '~/.reliant/reliant.md': 'global\n\n',
    'sub/a': '',
  });
  expect(box.reliant(['memory'], { cwd: box.at('sub') }).stdout).toBe('global\n\nproject\nmore\n\nlocal é\n');
});

test('add appends once, in the line endings of the file, and keeps local memory out of git', () => {
  const box = project({ 'reliant.md': '# Rules\r\n- one' });
  for (const text of ['- two', '- two', 'Be brief.']) box.ok('memory', 'add', '--', text);
  expect(box.read('reliant.md')).toBe('# Rules\r\n- one\r\n- two\r\n\r\nBe brief.\r\n');
  box.ok('memory', 'add', '--scope', 'local', 'just', 'me');
  expect(box.read('reliant.local.md')).toBe('just me\n');
  expect(box.git('status', '--porcelain')).toBe('?? .gitignore\n?? reliant.md\n');
});

test("import copies other agents' files once, and leaves them", () => {
  const box = project({ 'AGENTS.md': 'Use tabs.\n', '~/.claude/CLAUDE.md': 'Be kind.\n', 'reliant.md': 'Ours.\n' });
  box.link('CLAUDE.md', 'AGENTS.md');
  box.ok('memory', 'import');
  box.ok('memory', 'import');
  box.ok('memory', 'import', '--scope', 'global');
  expect(box.ok('memory')).toBe('Be kind.\n\nOurs.\n\nUse tabs.\n');
  expect(box.read('AGENTS.md')).toBe('Use tabs.\n');
  expect(box.reliant(['memory', 'import', 'nope.md'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('nope.md'),
  });
});

test('import names the files that an imported one loads', () => {
  const box = project({
    'CLAUDE.md': '@AGENTS.md\nSee @docs/style.md, and @~/mine.md. Ask @ann, not `@docs/other.md`.\n',
    'AGENTS.md': 'Use tabs.\n',
    'docs/style.md': 'Short names.\n',
    'docs/other.md': 'Other.\n',
    '~/mine.md': 'Private.\n',
  });
  expect(box.ok('memory', 'import').match(/\w+\.md(?=, which was not copied)/g)).toEqual(['style.md', 'mine.md']);
  expect(box.read('reliant.md')).not.toContain('Private.');
});

test('import takes a file from outside the project only when it is named', () => {
  const box = project({ '~/private.md': 'private' });
  box.link('CLAUDE.md', '~/private.md');
  expect(box.reliant(['memory', 'import']).stderr).toContain('links outside the project');
  expect(box.has('reliant.md')).toBe(false);
  box.ok('memory', 'import', 'CLAUDE.md');
  expect(box.read('reliant.md')).toBe('private\n');
});

test('an unreadable file is reported, and hides no other', () => {
  const box = project({ 'reliant.md/a': '', 'reliant.local.md': 'local' });
  expect(box.reliant(['memory'])).toMatchObject({
    status: 1,
    stdout: 'local\n',
    stderr: expect.stringContaining('not a regular file'),
  });
});

test('an editor does not overwrite a file that changed meanwhile', async () => {
  const box = project();
  const saved = await saveMemory(
    box.workspace(),
    'project',
    'one\n',
    readMemorySource(box.workspace(), 'project').revision,
  );
  box.write({ 'reliant.md': 'by hand\n' });
  await expect(saveMemory(box.workspace(), 'project', 'two\n', saved.revision)).rejects.toThrow(ChangedOnDisk);
  expect(box.read('reliant.md')).toBe('by hand\n');
});

test('an edit converts no line of a file with mixed endings', () => {
  const box = project({ '.gitignore': 'Icon\r\r\ndist\n' });
  box.ok('memory', 'add', 'x', '--scope', 'local');
  expect(box.read('.gitignore')).toBe('Icon\r\r\ndist\nreliant.local.md\n');
});
