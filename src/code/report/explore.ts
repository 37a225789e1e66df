import { counted } from '../../base/words.ts';
import type { Exploration, Excerpt, FoundFile, FoundRange } from '../query/explore.ts';
import { someOf, type Spelling } from './sites.ts';

export const DEFAULT_BUDGET = 8000;
export const MIN_BUDGET = 500;
/** Kept free for the stamp. */
const CLOSING_BYTES = 20;
const MAX_NAMES = 4;
const MIN_EXCERPT_LINES = 5;
/** An excerpt takes no more of what is left, unless that is little or it is the last. */
const EXCERPT_SHARE = 0.6;
const LITTLE_BYTES = 1500;

export interface ExploreStyle {
  budget: number;
  spell: Spelling;
  /** List the parts of each score. */
  explains?: boolean;
}

const bytesOf = (text: string): number => Buffer.byteLength(text) + 1;

function scoreText({ parts }: FoundFile | FoundRange, { explains }: ExploreStyle): string {
  if (!explains) return '';
  return `  (${Object.entries(parts)
    .map(([name, part]) => `${name} ${part}`)
    .join(', ')})`;
}

function fileRows(file: FoundFile, style: ExploreStyle): string[] {
  return [
    `${file.path}${scoreText(file, style)}`,
    ...file.ranges.map((range) => {
      const { firstLine, lastLine, names, uses } = range;
      const lines = lastLine > firstLine ? `${firstLine}-${lastLine}` : firstLine;
      const label = `${someOf(names, MAX_NAMES)}${uses === undefined ? '' : ` (uses ${uses})`}`.trim();
      return `  ${lines} ${label}`.trimEnd() + scoreText(range, style);
    }),
  ];
}

const sourceRow = (number: number, text: string): string => `${number}| ${text}`.trimEnd();

function excerptRows({ path, name, firstLine, lines, more }: Excerpt): string[] {
  return [
    `${path}${name === undefined ? '' : ` ${name}`}`,
    ...lines.map((text, at) => `  ${sourceRow(firstLine + at, text)}`),
    ...(more > 0 ? [`  (+${counted(more, 'line')})`] : []),
  ];
}

export function renderExploration(found: Exploration, style: ExploreStyle): string {
  const { total, isWeak, lacks, files, calls, tests, others, excerpts, cut } = found;
  if (total === 0) return 'No file matches the task. Try the words that the code would use.';
  const section = (title: string, rows: string[]): string[] => (rows.length > 0 ? [`${title}:`, ...rows] : []);
  const count = `${files.length} of ${counted(total, 'file')}`;
  const unlisted = total - new Set([...files, ...tests, ...others].map(({ path }) => path)).size;
  const linesListed = files
    .flatMap(({ ranges }) => ranges)
    .reduce((sum, each) => sum + each.lastLine - each.firstLine + 1, 0);
  const unshown = linesListed - excerpts.reduce((sum, { lines }) => sum + lines.length, 0);
  const more = [
    ...(cut.ranges > 0 ? [`+${counted(cut.ranges, 'range')}`] : []),
    ...(cut.calls > 0 ? [`+${counted(cut.calls, 'call')}`] : []),
    ...(unlisted > 0 ? [`+${counted(unlisted, 'file')} with a weaker match`] : []),
  ];
  const leftOut = [
    ...(more.length > 0 ? [more.join(', ')] : []),
    ...(unshown > 0
      ? [`${counted(unshown, 'listed line')} not shown; read them, or raise ${style.spell('budget')}`]
      : []),
  ];
  return [
    ...(lacks === undefined ? [] : [`No ${lacks === 'test' ? 'test' : 'document'} matches.`]),
    isWeak ? `Nothing matches well. The nearest ${count}:` : `The best ${count}, best first:`,
    ...files.flatMap((file) => fileRows(file, style)),
    ...section(
      'Calls',
      calls.map(({ from, to, isSure }) => `  ${from} -> ${to}${isSure ? '' : ' ?'}`),
    ),
    ...section(
      'Tests',
      tests.flatMap((file) => fileRows(file, style)),
    ),
    ...section(
      'Other files',
      others.flatMap((file) => fileRows(file, style)),
    ),
    ...section('Source', excerpts.flatMap(excerptRows)),
    ...(leftOut.length > 0 ? [`(${leftOut.join('; ')})`] : []),
  ].join('\n');
}

/** As many lines as fit, outwards from the one that matches best. */
function cutExcerpt(excerpt: Excerpt, bytes: number): Excerpt {
  const { firstLine, lines, bestLine } = excerpt;
  let left = bytes - bytesOf(excerptRows({ ...excerpt, lines: [], more: lines.length }).join('\n'));
  const middle = bestLine - firstLine;
  let [from, to] = [middle, middle];
  while (from > 0 || to < lines.length) {
    const at = to < lines.length && (from === 0 || to - middle <= middle - from) ? to : from - 1;
    if ((left -= bytesOf(`  ${sourceRow(firstLine + at, lines[at])}`)) < 0) break;
    [from, to] = [Math.min(from, at), Math.max(to, at + 1)];
  }
  return { ...excerpt, firstLine: firstLine + from, lines: lines.slice(from, to), more: lines.length - (to - from) };
}

const rangeCountOf = ({ files, tests, others }: Exploration): number =>
  [...files, ...tests, ...others].flatMap(({ ranges }) => ranges).length;

/** What of an exploration fits the budget. The lists come first, and source takes what they leave. */
export function withinBudget(found: Exploration, style: ExploreStyle): Exploration {
  const kept = structuredClone({ ...found, excerpts: [] as Excerpt[] });
  function bytesLeft(): number {
    kept.cut = { ranges: rangeCountOf(found) - rangeCountOf(kept), calls: found.calls.length - kept.calls.length };
    return style.budget - CLOSING_BYTES - bytesOf(renderExploration(kept, style));
  }
  for (const list of [kept.others, kept.calls, kept.tests]) while (list.length > 0 && bytesLeft() < 0) list.pop();
  while (kept.files.length > 1 && bytesLeft() < 0) kept.files.pop();
  while (kept.files[0]?.ranges.length > 0 && bytesLeft() < 0) kept.files[0].ranges.pop();

  const listed = found.excerpts.filter(({ path }) => kept.files.some((file) => file.path === path));
  let left = bytesLeft() - bytesOf('Source:');
  for (const [at, whole] of listed.entries()) {
    const share = at === listed.length - 1 ? left : Math.max(left * EXCERPT_SHARE, Math.min(left, LITTLE_BYTES));
    const excerpt = cutExcerpt(whole, share);
    if (excerpt.more > 0 && excerpt.lines.length < MIN_EXCERPT_LINES) break;
    kept.excerpts.push(excerpt);
    left -= bytesOf(excerptRows(excerpt).join('\n'));
  }
  return kept;
}
