import { describe, expect, test } from 'vitest';
import { kindOf, ROUTINE_ROWS, withoutLabel } from '../../src/shell/fold/kinds.ts';
import { readLine } from '../../src/shell/fold/lines.ts';
import { reportsIn } from '../../src/shell/fold/reports.ts';
import { FAILURES, FRAMES, LABELS, LIBRARIES } from '../../src/shell/known/marks.ts';
import { MENTIONS, PREAMBLES, REPORT_FORMS } from '../../src/shell/known/reports.ts';
import { MARK_COUNTS, MARKLESS_RUNNERS, PRINT_HEADINGS, RUNNERS } from '../../src/shell/known/routine.ts';
import { linesOf, shrink } from './support.ts';

const HEADS = REPORT_FORMS.map(({ head }) => head);
const TABLES = {
  ...ROUTINE_ROWS,
  RUNNERS,
  MARK_COUNTS,
  MARKLESS_RUNNERS,
  PRINT_HEADINGS,
  FAILURES,
  FRAMES,
  LABELS,
  LIBRARIES,
  MENTIONS,
  PREAMBLES,
  HEADS,
};

describe.each(Object.entries(TABLES))('%s', (_table, rows) => {
  test.each(rows)('%s is the first row that fits its example', (_tool, pattern, example) => {
    expect(rows.find(([, each]) => each.test(example))?.[1]).toBe(pattern);
    expect(pattern.flags).toBe('');
  });
});

describe.each(Object.entries(ROUTINE_ROWS))('a routine %s', (kind, rows) => {
  test.each(rows)('of %s folds, also behind a label', (_tool, _pattern, example) => {
    for (const line of [example, `web-1  | ${example}`]) {
      expect(kindOf(line, false)).toBe(kind);
      const output = shrink(`${linesOf(40, () => line)}done\n`, { command: ['npm', 'test'] });
      expect(output.split('\n').length).toBeLessThan(9);
    }
  });
});

test.each([
  ...FAILURES.map(([tool, , example]) => [tool, 'failure', example]),
  ...FRAMES.map(([tool, , example]) => [tool, 'frame', example]),
])('the example of %s is a %s', (_tool, kind, example) => expect(kindOf(example, false)).toBe(kind));

test.each(LABELS)('the label of %s is taken off', (_tool, _pattern, label) => {
  expect(withoutLabel(`${label}done`)).toBe('done');
});

test.each(RUNNERS)('ticks fold once %s has shown itself', (_tool, _pattern, example) => {
  const ticks = linesOf(30, (at) => `ok ${at} - seat`);
  expect(shrink(`${ticks}done\n`)).toBe(`${ticks}done\n`);
  expect(shrink(`${ticks}${example}\n`)).toBe(`[… 30 passing lines]\n${example}\n`);
});

test.each([...MARKLESS_RUNNERS, ...MARK_COUNTS])(
  'check marks that %s does not account for are prints',
  (_tool, _pattern, example) => {
    const prints = linesOf(30, (at) => `  ✓ customer ${at} owes ${at * 13}`);
    expect(shrink(`${prints}${example}\n`, { command: ['make', 'test'] })).toContain(prints);
  },
);

test.each(PRINT_HEADINGS)('what %s says that a test printed stays', (_tool, _pattern, heading) => {
  const ticks = (what) => linesOf(30, (at) => `    ✓ ${what} ${at}`);
  const prints = `${heading}\n${ticks('order')}\n`;
  expect(shrink(`${prints}${ticks('case')}done\n`, { command: ['npm', 'test'] })).toBe(
    `${prints}[… 30 passing lines]\ndone\n`,
  );
});

test.each(HEADS)('a report of %s is found and named', (_tool, _pattern, example) => {
  const lines = `${example}\n      went wrong`.split('\n').map((text) => readLine(Buffer.from(text), 0));
  expect(reportsIn(lines, true).map(({ name }) => name)).toEqual([expect.stringMatching(/total|adds.(an.)?item/i)]);
});
