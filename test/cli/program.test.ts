import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { sandbox } from '../support/sandbox.ts';

test.each(['reliary', 'reliant'])('%s prints its version and refuses an unknown flag', (program) => {
  const box = sandbox();
  expect(box[program](['--version']).stdout).toBe(`${program} ${version}\n`);
  expect(box[program](['--nonsense'])).toMatchObject({ status: 1, stderr: expect.stringContaining('--nonsense') });
});
