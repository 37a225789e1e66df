import { describe, expect, test } from 'vitest';
import { LANGUAGES, sitesOf } from '../../bench/languages/sites.ts';
import { checkMarks, FIXTURES } from './fixtures.ts';

const languageOf = (path: string, source: string) => sitesOf(path, Buffer.from(source)).language;

describe.each(FIXTURES)('$path', ({ path, marked }) => {
  test('has the marked definitions and calls', () => checkMarks(path, marked));
  test('reads the same with CRLF', () => checkMarks(path, marked.replaceAll('\n', '\r\n')));
});

test('every row has a fixture', () => {
  const covered = new Set(FIXTURES.map(({ path, source }) => languageOf(path, source)));
  expect(LANGUAGES.filter((language) => !language.prose && !covered.has(language))).toEqual([]);
});
