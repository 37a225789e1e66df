import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exposedNames, mayBelongTo } from '../../src/host/gateway/names.ts';

const piece = fc.constantFrom('a', 'b', '_', '__', '-', '.', ' ', 'é', '𝒳', 'a_rather_long_part');
const name = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(''));
const pairs = fc.uniqueArray(fc.tuple(name, name), { selector: JSON.stringify, maxLength: 40 });

test('names are distinct, short and plain, whatever the order', () => {
  const property = fc.property(pairs, (given) => {
    const names = exposedNames(given);
    expect(new Set(names).size).toBe(given.length);
    names.forEach((each, index) => {
      expect(each).toMatch(/^\w{1,50}$/);
      expect(mayBelongTo(given[index][0], each)).toBe(true);
    });
    expect(exposedNames(given.toReversed())).toEqual(names.toReversed());
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('a server that comes later cannot take over a name', () => {
  const property = fc.property(pairs, (given) => {
    const [before, after] = [exposedNames(given.slice(1)), exposedNames(given)];
    expect(before).not.toContain(after[0] ?? '');
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('a long name keeps the part that says what the tool does', () => {
  const [short] = exposedNames([['the-company-wide-issue-tracker-for-production', 'create_issue']]);
  expect(short).toMatch(/^the_company_wide_issue_trac__create_issue_[\da-f]{8}$/);
});
