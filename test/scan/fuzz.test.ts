import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sitesOf } from '../../bench/languages/sites.ts';
import { FIXTURES } from './fixtures.ts';

const SEED = 20270102;
const scan = (path: string, source: string) => sitesOf(path, Buffer.from(source));
const SIGNS = [...'\'"`/\\#$@%<>{}[]()|&:;,.=?!~*-\n\r\t \0é', '/*', '${', '#{', '<<A', '"""', "''", '</script>'];

/** Replaces a short stretch with signs, with nothing, or with a copy of another stretch. */
const mutation = fc.record({
  at: fc.nat(),
  cut: fc.nat(40),
  signs: fc.array(fc.constantFrom(...SIGNS), { maxLength: 3 }),
  copyFrom: fc.option(fc.nat()),
});

describe.each(FIXTURES)('$path', ({ path, source }) => {
  test('any mutation scans, and every site lies in the file', () => {
    const property = fc.property(fc.array(mutation, { minLength: 1, maxLength: 8 }), (mutations) => {
      const text = mutations.reduce((before, { at, cut, signs, copyFrom }) => {
        const from = at % (before.length + 1);
        const copy = copyFrom === null ? '' : source.slice(copyFrom % source.length).slice(0, 30);
        return before.slice(0, from) + signs.join('') + copy + before.slice(from + cut);
      }, source);
      const { definitions, calls } = scan(path, text);
      const lines = text.split('\n').length;
      return (
        [...definitions, ...calls].every(({ line }) => line >= 1 && line <= lines) &&
        definitions.every(({ firstLine, line, lastLine }) => firstLine <= line && line <= lastLine)
      );
    });
    fc.assert(property, { seed: SEED, numRuns: Number(process.env.RELY_FUZZ_RUNS ?? 150) });
  });

  test('each beginning of it scans', () => {
    for (let end = 0; end < source.length; end += 7) {
      expect(scan(path, source.slice(0, end)).language.prose).toBeUndefined();
    }
  });
});
