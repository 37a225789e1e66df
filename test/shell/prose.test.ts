import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stripFiller } from '../../src/shell/prose.ts';

test.each([
  ['Sure! I can see that the cache is basically empty. I hope this helps!', 'the cache is empty.'],
  ["Okay, so, it's worth noting that retries stop due to the fact that n = 3.", 'retries stop because n = 3.'],
  ['In order to ship, take a look at src/a.ts.', 'To ship, look at src/a.ts.'],
])('strips %j', (text, expected) => {
  expect(stripFiller(text)).toBe(expected);
});

test.each([
  'I think this is probably not really safe.',
  'I will not delete 3 files. Let me know which.',
  "I will, however, wait. Let's not.",
  'It prints "Sure! in order to" and `basically true`.',
  'See docs/in order to.md, lib/really good and actually.ts',
  'Run:\n```\nlet me = 1 // basically fine\n\n\n\nOkay.\n```\n',
  '    Let me stay, in order to compile\n',
  'Is it green? OK.',
  'OK.',
])('leaves %j alone', (text) => {
  expect(stripFiller(text)).toBe(text);
});

test('code, paths, numbers and negations survive among any filler', () => {
  const exact = ['not', 'never', "doesn't", 'no', '3.14', '404', 'src/really/a.ts', '`in order to`'];
  const filler = ['Let me', 'I will', 'basically', 'Okay,', 'in order to', 'Sure!', 'really', 'it.', '\n'];
  const property = fc.property(fc.array(fc.constantFrom(...exact, ...filler), { maxLength: 30 }), (words) => {
    const [text, countOf] = [words.join(' '), (whole, part) => whole.split(part).length];
    const stripped = stripFiller(text);
    expect(stripped.length).toBeLessThanOrEqual(text.length);
    for (const part of exact) expect(countOf(stripped, part)).toBe(countOf(text, part));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
