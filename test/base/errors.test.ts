import { expect, test } from 'vitest';
import { withNextStep } from '../../src/base/errors.ts';

test.each([
  ['ENOSPC', 'cause. Free some space on the disk and try again.'],
  ['EROFS', 'cause. Check that you may read and write there, and try again.'],
  ['EIO', 'cause'],
])('%s is told with the next step, if there is one', (code, told) => {
  expect(withNextStep(Object.assign(new Error('cause'), { code }))).toBe(told);
});
