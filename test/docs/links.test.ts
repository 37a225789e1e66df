import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/sandbox.ts';

const MANUAL = fs
  .readdirSync(path.join(REPOSITORY, 'docs'))
  .flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const textOf = (page) => fs.readFileSync(path.resolve(REPOSITORY, page), 'utf8');
const anchorsIn = (page) =>
  textOf(page)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

test.each(['README.md', 'CHANGELOG.md', 'bench/scorers/README.md', ...MANUAL])(
  'the links of %s lead somewhere',
  (page) => {
    const broken = [...textOf(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
      const target = path.join(REPOSITORY, file ? path.join(path.dirname(page), file) : page);
      return !fs.existsSync(target) || (anchor && !anchorsIn(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);

test('the README names every page', () => {
  expect(MANUAL.filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
});
