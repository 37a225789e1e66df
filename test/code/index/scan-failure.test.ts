import { expect, test, vi } from 'vitest';
import { closeAnswer } from '../../../src/code/report/answer.ts';
import { buildIndex } from '../../../src/code/sync/build.ts';
import { readProject } from '../../../src/code/sync/projects.ts';
import { sandbox } from '../../support/sandbox.ts';

vi.mock('../../../src/code/scan/scan.ts', async (original) => {
  const real = await original();
  return { ...real, scanFile: (path, source) => (path === 'bad.js' ? [].at(0).length : real.scanFile(path, source)) };
});

test('a file that the scanner fails on is named, and the rest is indexed', async () => {
  const box = sandbox({ 'bad.js': 'one();', 'good.js': 'two();' });
  const { files, stamp } = await buildIndex(box.project, box.env);
  const options = { env: box.env, notify: expect.unreachable };
  expect(files).toBe(1);
  expect(await readProject(box.project, options, (snapshot) => closeAnswer('No calls', snapshot))).toBe(
    `No calls\n(1 file not read, 1 scan failed: bad.js)\n[idx:${stamp}]`,
  );
});
