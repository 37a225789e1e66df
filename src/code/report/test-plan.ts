import { counted } from '../../base/words.ts';
import type { TestFile } from '../change/test-plan/commands.ts';
import type { TestPlan } from '../change/test-plan/plan.ts';
import { moreRow, someOf, type Spelling } from './sites.ts';

const DEFAULT_PLAN_LIMIT = 50;
const MAX_CHANGED = 8;
const MAX_NAMES = 4;

function fileRows(files: TestFile[], limit: number, spell: Spelling): string[] {
  const rows = files
    .slice(0, limit)
    .map(({ path, names }) => `  ${path}${names.length > 0 ? `: ${someOf(names, MAX_NAMES)}` : ''}`);
  return [...rows, ...moreRow(files.length - rows.length, spell)];
}

const within = (sort: string, { length }: unknown[]): string[] =>
  length > 0 ? [`${sort} in ${counted(length, 'file')}`] : [];

function titleOf({ changed, tests, inline, docTests, testFiles, isCut }: TestPlan): string {
  const what = someOf(changed, MAX_CHANGED);
  if (isCut)
    return `Too much depends on ${what} to pick tests: run them all. Found so far: ${counted(tests.length + inline.length, 'file')}`;
  if (tests.length + inline.length + docTests.length === 0) return `No test was found that reaches ${what}`;
  const files = testFiles > 0 ? [`${tests.length} of ${counted(testFiles, 'test file')}`] : [];
  const parts = [...files, ...within('inline tests', inline), ...within('doc tests', docTests)];
  return `${parts.join(' and ')} for ${what}`;
}

export function renderTestPlan(plan: TestPlan, spell: Spelling, limit = DEFAULT_PLAN_LIMIT): string {
  const { changed, tests, inline, docTests, untraced, first, commands, fallback } = plan;
  if (changed.length === 0) return 'No code has changed, so there is nothing to test';
  const listed = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
  const files = [...tests, ...inline, ...docTests.map((path) => ({ path, names: ['doc tests'] }))];
  return [
    titleOf(plan),
    ...fileRows(files, limit, spell),
    // A runner that cannot pick tests has one command for both.
    ...(first.commands.join() === commands.join()
      ? []
      : listed(`Run first, for the likeliest ${counted(first.paths.length, 'file')}:`, first.commands)),
    ...listed('Run:', commands),
    ...(commands.length === 0 && files.length > 0 ? ['(no known test runner fits them)'] : []),
    ...(untraced.length > 0 ? [`Not traced, since no code names them: ${someOf(untraced, MAX_CHANGED)}`] : []),
    ...listed('To be safe, run everything:', fallback),
  ].join('\n');
}
