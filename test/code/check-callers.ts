import { expect } from 'vitest';
import { findCallers } from '../../src/code/query/references.ts';
import { snapshotOf } from '../../src/code/store/memory-snapshot.ts';

export const projectOf = (files) => snapshotOf(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

/** The callers of `name` must be exactly the lines that end in `YES`, and the uncertain ones those that end in `MAYBE`. */
export function checkCallers(name, files) {
  const marked = Object.entries(files).flatMap(([path, text]) =>
    text
      .split('\n')
      .flatMap((line, index) => (/ (YES|MAYBE)$/.test(line) ? `${path}:${index + 1} ${line.split(' ').at(-1)}` : [])),
  );
  const { sites } = findCallers(projectOf(files), { name, includeTests: true });
  const found = new Set(sites.map(({ path, line, sure }) => `${path}:${line} ${sure ? 'YES' : 'MAYBE'}`));
  expect(marked.length).toBeGreaterThan(0);
  expect([...found].sort()).toEqual(marked.sort());
}
