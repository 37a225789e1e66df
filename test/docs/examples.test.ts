// Runs the console blocks of each page, in order, on a copy of docs/example.
// With WRITE_EXAMPLES=1, the pages get what the commands print.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/sandbox.ts';
import { BLOCK, COMMAND, exampleProject, runExample } from './console.ts';

const PAGES = ['README.md', ...fs.readdirSync(path.join(REPOSITORY, 'docs')).map((name) => `docs/${name}`)];

const textOf = (page) => fs.readFileSync(path.join(REPOSITORY, page), 'utf8');
/** Without what depends on the machine or on the index's format: times, and the index's size. */
const settled = (text) =>
  text.replace(/in \d+\.\d+ s\b/g, 'in ... s').replace(/in [\d.]+ [kM]B(?= \[idx:)/g, 'in ... kB');

const pages = PAGES.filter((page) => page.endsWith('.md') && textOf(page).includes('```console'));

test.skipIf(process.platform === 'win32').each(pages)('%s shows what its commands print', (page) => {
  const box = exampleProject();
  const real = textOf(page).replace(BLOCK, (block) =>
    block.replace(COMMAND, (_, line, shown) => `$ ${line}\n${runExample(box, line, shown).stdout}`),
  );
  if (process.env.WRITE_EXAMPLES) fs.writeFileSync(path.join(REPOSITORY, page), real);
  expect(settled(real)).toBe(settled(textOf(page)));
});
