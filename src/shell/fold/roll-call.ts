import { addTo } from './groups.ts';
import { labelLength } from './kinds.ts';
import type { Line } from './lines.ts';

const MIN_TESTS = 20;
const CLOSING_LINES = 15;
const TELLS_OF_TESTS = /\b(?:tests?|specs?|examples?|scenarios?|cases|passed|passing)\b/i;
/** The indent, and the bullets, counters and paths before the first word. */
const MARKS = /^\s*(?:(?:[^\p{L}\s]+|\S*[\d/]\S*) +)*/u;
const PART_OF_REPORT = /^\s*(?:[+<>|│]|-(?! (?:should|can|must)\b)|\d+ *[|│)])|^\s*\S+\.\w+[:(]\d/;
const VERDICT = new RegExp(
  String.raw`\b(?:FAIL|ERR|SKIP|PEND|IGNOR|CANCEL|TIME|TODO|CRASH|ABORT|FLAK|KO\b|NOK\b)|\[[A-Z]\]|[✗✘✕✖×❌]|[a-z](?:Error|Exception):|` +
    String.raw`(?:[[(]|[:.=>-] |  )(?:[Ff]ail|[Ee]rror|[Ss]kip(?!s)|[Pp]ending|[Ii]gnored|[Tt]imed out|[Nn]ot ok|[Ee]xpected|[Gg]ot )|` +
    String.raw`\b(?:fail(?:ed|ure)?|errored|skipped|pending|crashed)\W*(?:[\d.]+ ?m?s\W*)?$`,
);
const LISTS_FAILURES = /\bfail(?:ed|ing|ures?)\b.*:$|^\W*fail(?:ed|ing|ures?)(?: \w+)?\W*$/i;

/** What the entries of one list begin with: their marks, or else their first word. */
function leadOf(text: string): string | undefined {
  const label = text.slice(0, labelLength(text));
  const body = text.slice(label.length, 400);
  if (PART_OF_REPORT.test(body)) return undefined;
  const marks = MARKS.exec(body)![0];
  const lead = marks.trim() ? marks.replace(/(?:\S*[\d/]\S* +)+/g, '#') : /^\s*\p{L}+/u.exec(body)?.[0];
  return lead && label.replace(/\d+/g, '') + lead;
}

function closingCounts(content: readonly Line[]): number[] {
  const closing = content.slice(-CLOSING_LINES).filter(({ text }) => TELLS_OF_TESTS.test(text));
  const counts = closing.flatMap(({ text }) => text.match(/(?<![\w.:/])\d+(?![\w./]|:\d| ?m?s\b)/g) ?? []);
  return counts.map(Number).filter((count) => count >= MIN_TESTS);
}

function markPasses(content: readonly Line[], entries: ReadonlySet<Line>): void {
  let isAmongFailures = false;
  for (const line of content.slice(0, -1)) {
    if (!entries.has(line)) isAmongFailures = LISTS_FAILURES.test(line.text);
    else if (!isAmongFailures && line.kind !== 'summary') line.kind = VERDICT.test(line.text) ? 'failure' : 'pass';
  }
}

/**
 * Many runners name each test and mark only those that did not pass. Such a list is known by its length, which the
 * closing summary states, and by its start before any failure.
 */
export function markRollCall(lines: readonly Line[]): void {
  const content = lines.filter((line) => line.text !== '');
  const passes = content.filter((line) => line.kind === 'pass').length;
  const counts = closingCounts(content).filter((count) => count > 2 * passes);
  if (counts.length === 0) return;
  const lists = new Map<string, Line[]>();
  for (const line of content) {
    const lead = line.fate === 'open' && line.kind !== 'frame' && line.kind !== 'meter' && leadOf(line.text);
    if (lead) addTo(lists, lead, line);
  }
  for (const list of lists.values()) {
    // A test may be named when it starts and again when it ends.
    const fits = (count: number) => [1, 2].some((times) => Math.abs(list.length / times - count) <= count / 10);
    if (!counts.some(fits) || list.filter((line) => line.kind === 'plain').length < list.length / 2) continue;
    const entries = new Set(list);
    // One line in each block of several is no list, and the block may be a failure's.
    if (content.filter((line, at) => entries.has(line) && entries.has(content[at - 1])).length < list.length / 2)
      continue;
    const before = content.slice(0, content.indexOf(list[0]));
    if (!before.some((line) => line.kind === 'failure')) markPasses(content, entries);
  }
}
