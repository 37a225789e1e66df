// What Windows does differently, acted out on any system.
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { writeFileAtomic } from '../../src/base/atomic.ts';
import { Walker } from '../../src/base/walk.ts';
import { sandbox } from '../support/sandbox.ts';

afterEach(() => void vi.restoreAllMocks());

test('a file that another program briefly holds open is replaced all the same', () => {
  const box = sandbox({ 'a.json': 'old' });
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  vi.spyOn(fs, 'renameSync').mockImplementationOnce(() => {
    throw Object.assign(new Error('held'), { code: 'EPERM' });
  });
  writeFileAtomic(path.join(box.project, 'a.json'), 'new');
  expect(box.read('a.json')).toBe('new');
});

test('files and folders that are listed as links, as under OneDrive, are walked as what they are', () => {
  const box = sandbox({ 'src/a.py': '', 'b.log': '', '.gitignore': '*.log' });
  for (const kind of ['isFile', 'isDirectory', 'isSymbolicLink'])
    vi.spyOn(fs.Dirent.prototype, kind).mockReturnValue(kind === 'isSymbolicLink');
  const entries = [...new Walker(box.project, { env: box.env }).walk()];
  expect(entries.map((entry) => `${entry.kind} ${entry.path}`)).toEqual([
    'folder ',
    'file .gitignore',
    'folder src/',
    'file src/a.py',
  ]);
});
