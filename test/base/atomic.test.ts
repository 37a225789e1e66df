import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFileAtomic } from '../../src/base/atomic.ts';
import { expectMode, sandbox } from '../support/sandbox.ts';

test('a write keeps the link and the permissions', () => {
  const { project, read } = sandbox({ 'real.json': 'old' });
  fs.chmodSync(path.join(project, 'real.json'), 0o640);
  fs.symlinkSync('real.json', path.join(project, 'link.json'));
  writeFileAtomic(path.join(project, 'link.json'), 'new');
  expect(read('real.json')).toBe('new');
  expectMode(path.join(project, 'real.json'), 0o640);
  expect(fs.readdirSync(project)).toEqual(['link.json', 'real.json']);
});

test('a write through a dangling link makes its target', () => {
  const { project, read } = sandbox();
  fs.symlinkSync('later/real.json', path.join(project, 'link.json'));
  writeFileAtomic(path.join(project, 'link.json'), 'new');
  expect(read('later/real.json')).toBe('new');
});

test.skipIf(process.platform === 'win32')('a write replaces no named pipe, nor a link to one', () => {
  const { project } = sandbox();
  const [pipe, link] = ['pipe', 'link'].map((name) => path.join(project, name));
  execFileSync('mkfifo', [pipe]);
  fs.symlinkSync('pipe', link);
  for (const file of [pipe, link]) expect(() => writeFileAtomic(file, 'new')).toThrow('not a regular file');
  expect(fs.statSync(link).isFIFO()).toBe(true);
});
