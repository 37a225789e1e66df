import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { lastingPath } from '../../src/base/self.ts';
import { sandbox } from '../support/sandbox.ts';

test.skipIf(process.platform === 'win32')("Homebrew's Node is named by the link that outlasts an upgrade", () => {
  const { project } = sandbox({
    'Cellar/node/22.1.0/bin/node': '',
    'Cellar/node/20.1.0/bin/node': '',
    'opt/.keep': '',
  });
  fs.symlinkSync('../Cellar/node/22.1.0', path.join(project, 'opt/node'));
  expect(lastingPath(`${project}/Cellar/node/22.1.0/bin/node`)).toBe(`${project}/opt/node/bin/node`);
  expect(lastingPath(`${project}/Cellar/node/20.1.0/bin/node`)).toBe(`${project}/Cellar/node/20.1.0/bin/node`);
});
