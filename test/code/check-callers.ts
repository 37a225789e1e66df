import { expect } from 'vitest';
import { findCallers, findReferences } from '../../src/code/query/references.ts';
import { snapshotOf } from '../../src/code/store/memory-snapshot.ts';

export const projectOf = (files) => snapshotOf(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

/** `Owner.name`, or `path:line name`. */
function requestFor(asked) {
  const [, anchorFile, line, name] = /^(?:(\S+):(\d+) )?(.*)$/.exec(asked);
  return { name, anchorFile, anchorLine: line && Number(line), includeTests: true };
}

function checkSites(sites, files) {
  const marked = Object.entries(files).flatMap(([path, text]) =>
    text
      .split('\n')
      .flatMap((line, index) => (/ (YES|MAYBE)$/.test(line) ? `${path}:${index + 1} ${line.split(' ').at(-1)}` : [])),
  );
  const found = new Set(sites.map(({ path, line, sure }) => `${path}:${line} ${sure ? 'YES' : 'MAYBE'}`));
  expect(marked.length).toBeGreaterThan(0);
  expect([...found].sort()).toEqual(marked.sort());
}

/** The callers must be exactly the lines that end in `YES`, and the uncertain ones those that end in `MAYBE`. */
export const checkCallers = (asked, files) => checkSites(findCallers(projectOf(files), requestFor(asked)).sites, files);

/** The same for all uses. */
export const checkReferences = (asked, files) =>
  checkSites(findReferences(projectOf(files), requestFor(asked)).uses.sites, files);
