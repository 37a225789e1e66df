import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, sandbox } from '../../support/sandbox.ts';

test('the tour shows real answers and leaves nothing behind', () => {
  const box = sandbox({ 'a.py': 'def read_file():\n    pass\n\ndef main():\n    read_file()\n' });
  const { status, stdout } = box.run(process.execPath, [path.join(REPOSITORY, 'scripts/tour.mjs'), '.']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/callers read_file +# [\d.]+ ms.*\n1 call to read_file/);
  expect([fs.readdirSync(box.project), fs.readdirSync(box.home)]).toEqual([['a.py'], []]);
});
