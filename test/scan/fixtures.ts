// A fixture is source code with its answers marked in it: «name» is a definition and ‹name› a call. There are no others.
// After a bar, a mark also gives a definition's owner, «close¦File», or the definition around a call, ‹close¦main›.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { sitesOf } from '../../bench/languages/sites.ts';

const FOLDER = path.join(import.meta.dirname, '..', 'fixtures', 'scan');
const MARK = /([«‹])([^»›¦]+)(?:¦([^»›]*))?[»›]/g;

export const FIXTURES = fs.readdirSync(FOLDER).map((file) => {
  const marked = fs.readFileSync(path.join(FOLDER, file), 'utf8');
  return { path: path.basename(file, '.marked'), marked, source: marked.replace(MARK, '$2') };
});

export function checkMarks(file: string, marked: string): void {
  const expected = new Set<string>();
  const detailed = new Set<string>();
  marked.split('\n').forEach((text, index) => {
    for (const [, sign, name, detail] of text.matchAll(MARK)) {
      const site = `${index + 1} ${sign === '«' ? 'defines' : 'calls'} ${name}`;
      if (detail !== undefined) detailed.add(site);
      expected.add(detail === undefined ? site : `${site} in ${detail}`);
    }
  });
  const { definitions, calls } = sitesOf(file, Buffer.from(marked.replace(MARK, '$2')));
  const shown = (site: string, detail = '') => (detailed.has(site) ? `${site} in ${detail}` : site);
  const found = new Set([
    ...definitions.map(({ line, name, owner }) => shown(`${line} defines ${name}`, owner)),
    ...calls.map(({ line, name, caller }) => shown(`${line} calls ${name}`, caller?.name)),
  ]);
  expect({
    missing: [...expected].filter((site) => !found.has(site)),
    unmarked: [...found].filter((site) => !expected.has(site)),
  }).toEqual({ missing: [], unmarked: [] });
}
