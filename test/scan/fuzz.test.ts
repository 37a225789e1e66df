import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sitesOf } from '../../bench/languages/sites.ts';
import { scanFile } from '../../src/code/scan/scan.ts';
import { countedTerms, forEachRun, MAX_TERM_BYTES, MIN_TERM_BYTES, TermField } from '../../src/code/scan/terms.ts';
import { finishKey } from '../../src/code/scan/keys.ts';
import { FIXTURES } from './fixtures.ts';

const SEED = 20270102;
const RUNS = Number(process.env.RELY_FUZZ_RUNS ?? 150);
const scan = (path: string, source: string) => sitesOf(path, Buffer.from(source));
const SIGNS = [...'\'"`/\\#$@%<>{}[]()|&:;,.=?!~*-\n\r\t \0é', '/*', '${', '#{', '<<A', '"""', "''", '</script>'];

/** Replaces a short stretch with signs, with nothing, or with a copy of another stretch. */
const mutation = fc.record({
  at: fc.nat(),
  cut: fc.nat(40),
  signs: fc.array(fc.constantFrom(...SIGNS), { maxLength: 3 }),
  copyFrom: fc.option(fc.nat()),
});

function mutationsOf(source: string) {
  return fc.array(mutation, { minLength: 1, maxLength: 8 }).map((mutations) =>
    mutations.reduce((before, { at, cut, signs, copyFrom }) => {
      const from = at % (before.length + 1);
      const copy = copyFrom === null ? '' : source.slice(copyFrom % source.length).slice(0, 30);
      return before.slice(0, from) + signs.join('') + copy + before.slice(from + cut);
    }, source),
  );
}

describe.each(FIXTURES)('$path', ({ path, source }) => {
  test('any mutation scans, and every site lies in the file', () => {
    const property = fc.property(mutationsOf(source), (text) => {
      const { definitions, calls } = scan(path, text);
      const lines = text.split('\n').length;
      return (
        [...definitions, ...calls].every(({ line }) => line >= 1 && line <= lines) &&
        definitions.every(({ firstLine, line, lastLine }) => firstLine <= line && line <= lastLine)
      );
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS });
  });

  test('the terms of any mutation are those of its whole text', () => {
    const property = fc.property(mutationsOf(source), (text) => {
      const bytes = Buffer.from(text);
      scanFile(path, bytes);
      const { offsets, fields } = countedTerms();
      const counted = [...offsets]
        .filter((term) => fields[term + TermField.Check] !== 0)
        .map((term) => `${finishKey(fields[term])} ${fields[term + TermField.Times] & 0xffff}`);
      const split = new Map();
      forEachRun(bytes, (start, end, key) => {
        if (end - start >= MIN_TERM_BYTES && end - start <= MAX_TERM_BYTES) split.set(key, (split.get(key) ?? 0) + 1);
      });
      expect(counted.sort()).toEqual([...split].map((pair) => pair.join(' ')).sort());
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS / 3 });
  });

  test('each beginning of it scans', () => {
    for (let end = 0; end < source.length; end += 7) {
      expect(scan(path, source.slice(0, end)).language.prose).toBeUndefined();
    }
  });
});
