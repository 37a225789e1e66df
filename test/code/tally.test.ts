import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCallers } from '../../src/code/query/references.ts';
import { projectOf } from './check-callers.ts';

test('a limit changes which sites are listed, and no count', () => {
  const file = fc.record({
    folder: fc.constantFrom('src', 'src/net', 'tests'),
    calls: fc.oneof(fc.nat(4), fc.constant(300)),
    inTestModule: fc.nat(1),
    renames: fc.nat(9).map((roll) => roll === 0),
  });
  const request = fc.record({
    limit: fc.integer({ min: 1, max: 60 }),
    includeTests: fc.boolean(),
    pathFilter: fc.constantFrom(undefined, 'src/net'),
  });
  const property = fc.property(fc.array(file, { minLength: 40, maxLength: 60 }), request, (files, asked) => {
    const sources = files.map(({ folder, calls, inTestModule, renames }, index) => [
      `${folder}/f${index}.rs`,
      `${renames ? 'use crate::lock as hold;\nfn other() { hold(); }\n' : ''}fn run() {\n${'lock();\n'.repeat(calls)}}\n` +
        'mod tests {\nfn check() { lock(); }\n}'.repeat(inTestModule),
    ]);
    const project = projectOf({ 'src/lib.rs': 'pub fn lock() {}', ...Object.fromEntries(sources) });
    const all = findCallers(project, { name: 'lock', ...asked, limit: Infinity });
    expect(all.sites).toHaveLength(all.sure);
    expect(findCallers(project, { name: 'lock', ...asked })).toEqual({
      ...all,
      sites: all.sites.slice(0, asked.limit),
    });
  });
  fc.assert(property, { seed: 7, numRuns: 20 });
});
