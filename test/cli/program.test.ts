import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { sandbox } from '../support/sandbox.ts';

test.each(['reliary', 'reliant'])('%s prints its version and refuses an unknown flag', (program) => {
  const box = sandbox();
  expect(box[program](['--version']).stdout).toBe(`${program} ${version}\n`);
  expect(box[program](['--nonsense'])).toMatchObject({ status: 1, stderr: expect.stringContaining('--nonsense') });
});

test('text that starts like a bullet is no flag', () => {
  const box = sandbox();
  expect(box.reliant(['memory', 'add', '- use tabs', '--scope', 'project']).status).toBe(0);
  expect(box.read('reliant.md')).toContain('- use tabs');
});
