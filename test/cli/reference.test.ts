import fs from 'node:fs';
import { expect, test } from 'vitest';
import { commandReference, REFERENCE_FILE } from '../../scripts/command-reference.mjs';

test('docs/commands.md is current', () => {
  expect(fs.readFileSync(REFERENCE_FILE, 'utf8'), 'Run `npm run docs`.').toBe(commandReference());
});
