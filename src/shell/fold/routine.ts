import type { Hints } from '../commands.ts';
import { MARK_COUNTS, MARKLESS_RUNNERS, PRINT_HEADINGS, REQUESTS, RUNNERS, SKIPS } from '../known/routine.ts';
import { anyOf } from '../known/row.ts';
import { countIn } from './groups.ts';
import { isRoutine, type Kind, type RoutineKind, withoutLabel } from './kinds.ts';
import { indentOf, type Line } from './lines.ts';

/** A few lines of a kind are a report of their own, such as which tests a filter chose. These many are routine. */
const FOLD_FROM: Partial<Record<Kind, number>> & Record<Exclude<RoutineKind, 'tick' | 'dots'>, number> = {
  pass: 20,
  start: 20,
  skip: 20,
  request: 20,
  legend: 20,
  step: 10,
  echo: 10,
  covered: 10,
  meter: 0,
};
/** The slowest few passes stay, if they took this long and so many times the mean. */
const SLOW = { most: 5, fromMs: 200, timesUsual: 5 };
const MAX_SORTS = 10_000;

const [RUNNER, MARKLESS, SKIP, REQUEST] = [RUNNERS, MARKLESS_RUNNERS, SKIPS, REQUESTS].map((rows) => anyOf(rows));
const [MARK_COUNT, PRINT_HEADING] = [MARK_COUNTS, PRINT_HEADINGS].map((rows) => anyOf(rows));
const CHECK_MARK = /[✓✔√]/;
const DURATION = /[\s([]([\d.]+) ?(ms|s|sec)[)\]]?$/;
const TAP_DETAIL = /^\s+(?:---|\.\.\.|duration_ms: [\d.]+|type: '\w+')$|^\s+1\.\.\d+$/;
const HEADING = /^\s*(?:▶ |# )?[\w#.][^:=]{0,100}$/;
/** RSpec's outline marks only the examples that did not pass, and ends at one of these lines. */
const OUTLINE_END = /^(?:Failures:|Pending:|Finished in )/;
const OUTLINE_TOTAL = /^(\d+) examples?, (\d+) failures?(?:, (\d+) pending)?/;
const OUTLINE_EXAMPLE = /^(?: {2})+[a-zA-Z#.](?!.*(?:\((?:FAILED|PENDING)\b|=|: ))/;

/** Tape names each test in a comment between the results. One with a value in it is rather a test's own note. */
function namesTapTest(lines: readonly Line[], at: number): boolean {
  const isResult = (line?: Line) => line?.kind === 'pass' && /^ok \d/.test(line.text);
  return /^# [^\d=:]+$/.test(lines[at].text) && isResult(lines[at - 1]) && isResult(lines[at + 1]);
}

/** Mocha marks a test that it skips as any list marks an item, so its count has to agree. */
function markPending(lines: readonly Line[]): void {
  const end = lines.findIndex(({ text }) => text.endsWith(' pending') && /^ {2}\d+ \w+$/.test(text));
  if (end === -1) return;
  const items = lines.slice(0, end).filter(({ text }) => /^(?: {2})+- \S/.test(text));
  if (items.length === parseInt(lines[end].text)) for (const line of items) line.kind = 'skip';
}

/** Which lines of an outline are no prints: all, if RSpec's count agrees, and until it comes those with no number. */
function sureExamples(lines: readonly Line[], outline: readonly number[], total: Line | undefined): readonly number[] {
  if (!total) return outline.filter((at) => !/\d/.test(lines[at].text));
  const [, all, failed, pending = 0] = OUTLINE_TOTAL.exec(total.text)!;
  // A group's heading has its examples below it, further in.
  const examples = outline.filter((at) => indentOf(lines[at + 1].text) <= indentOf(lines[at].text));
  return examples.length <= Number(all) - Number(failed) - Number(pending) ? outline : [];
}

/** Whether the line at `at` only introduces tests that passed. */
function headsPasses(lines: readonly Line[], at: number): boolean {
  const { text, kind } = lines[at];
  if (kind !== 'plain' || lines[at + 1]?.kind !== 'pass' || !HEADING.test(text)) return false;
  const indent = indentOf(text);
  // What a test printed stands at the margin, where only Node's and PHPUnit's headings do.
  const step = indent === 0 && !text.startsWith('▶') ? 1 : 2;
  if (indentOf(lines[at + 1].text) !== indent + step || (step === 1 && lines[at - 1]?.kind !== 'blank')) return false;
  for (let next = at + 1; next < lines.length && indentOf(lines[next].text) > indent; next++) {
    if (lines[next].kind !== 'pass') return false;
  }
  return true;
}

/** For the kinds whose lines differ in something that matters: that thing. The first line of each sort is shown. */
function sortOf({ kind, text }: Line): string | undefined {
  if (kind === 'echo') return text.replace(/ (?!-)\S+/g, '');
  if (kind !== 'skip' && kind !== 'request') return undefined;
  const pattern = kind === 'skip' ? SKIP : REQUEST;
  const said = (pattern.exec(text) ?? pattern.exec(withoutLabel(text)))?.slice(1).join(' ').trim() ?? '';
  return kind === 'skip' ? said : said.replace(/\/\d+\b/g, '/#');
}

function millisecondsOf({ text }: Line): number {
  const time = DURATION.exec(text.slice(-20));
  return time ? Number(time[1]) * (time[2] === 'ms' ? 1 : 1000) : 0;
}

/** Folds what is known to be routine: passing tests with their headings, the steps of a build, progress meters. */
export class Routine {
  readonly #counts = new Map<Kind, number>();
  readonly #sortsShown = new Set<string>();
  readonly #isRehearsal: boolean;
  #isTestRun: boolean;
  #isInOutline: boolean;
  #isMarkless = false;
  #isInPrint = false;
  /** Perl and bats give no version, and their comments are all notes. */
  #hasTapVersion = false;
  #isAfterRoutine = false;
  #passingMs = 0;

  constructor({ isTestRun, expectsOutline, isRehearsal }: Hints) {
    this.#isTestRun = isTestRun;
    this.#isInOutline = expectsOutline;
    this.#isRehearsal = isRehearsal;
  }

  /** Settles the kinds that one line alone cannot tell. Ticks that nobody would get to read count as passes anyway. */
  recognise(lines: readonly Line[], room: number): void {
    this.#sparePrints(lines);
    const tickBytes = lines.reduce((sum, { kind, raw }) => sum + (kind === 'tick' ? raw.length : 0), 0);
    this.#isTestRun ||=
      tickBytes > room || lines.some(({ kind, text }) => kind === 'pass' || RUNNER.test(withoutLabel(text)));
    this.#hasTapVersion ||= lines.some(({ text }) => text.startsWith('TAP version '));
    for (const line of lines) {
      if (line.kind === 'tick') line.kind = this.#isTestRun ? 'pass' : 'plain';
      if (line.kind === 'dots') line.kind = this.#isTestRun ? 'meter' : 'plain';
    }
    this.#markOutline(lines);
    markPending(lines);
    for (let at = lines.length - 1; at >= 0; at--) {
      if (isRoutine(lines[at])) continue;
      if (this.#hasTapVersion && namesTapTest(lines, at)) lines[at].kind = 'start';
      if (headsPasses(lines, at)) lines[at].kind = 'pass';
    }
    this.#markKnownReasons(lines);
    for (const line of lines) {
      if (this.#isAfterRoutine && line.kind === 'plain' && TAP_DETAIL.test(line.text)) line.kind = 'meter';
      // Where nothing is done, the steps and tests that are named are the answer.
      if (this.#isRehearsal && isRoutine(line) && line.kind !== 'meter') line.kind = 'plain';
      this.#isAfterRoutine = isRoutine(line);
    }
  }

  fold(lines: readonly Line[]): void {
    const routine = lines.filter((line) => isRoutine(line) && line.fate === 'open');
    for (const { kind } of routine) countIn(this.#counts, kind);
    if (this.#sortsShown.size > MAX_SORTS) this.#sortsShown.clear();
    for (const line of routine) if (!this.#isNewSort(line) && this.#areMany(line.kind)) line.fate = 'folded';
    for (const line of this.#slowestOf(routine.filter(({ kind }) => kind === 'pass'))) line.fate = 'open';
  }

  /** What the code under test prints may look like a runner's own lines. */
  #sparePrints(lines: readonly Line[]): void {
    let counted: number | undefined;
    for (const line of lines) {
      if (isRoutine(line) && this.#isInPrint) line.kind = 'plain';
      if (line.kind === 'tick') continue;
      this.#isInPrint = line.text !== '' && (this.#isInPrint || PRINT_HEADING.test(line.text));
      this.#isMarkless ||= MARKLESS.test(line.text);
      const count = MARK_COUNT.exec(line.text)?.slice(1).join('');
      if (count) counted = (counted ?? 0) + Number(count);
    }
    const marks = lines.filter(({ kind, text }) => kind === 'tick' && CHECK_MARK.test(text));
    if (this.#isMarkless || marks.length > (counted ?? Infinity)) for (const line of marks) line.kind = 'plain';
  }

  #slowestOf(passes: readonly Line[]): Line[] {
    const timed = passes.filter(millisecondsOf).map((line) => ({ line, ms: millisecondsOf(line) }));
    for (const { ms } of timed) this.#passingMs += ms;
    const limit = Math.max(SLOW.fromMs, (this.#passingMs / this.#counts.get('pass')!) * SLOW.timesUsual);
    const slow = timed.filter(({ ms }) => ms >= limit).sort((a, b) => b.ms - a.ms);
    return slow.slice(0, SLOW.most).map(({ line }) => line);
  }

  #areMany(kind: Kind): boolean {
    const count = (each: Kind) => this.#counts.get(each) ?? 0;
    // Among tests that ran, each one that did not is news.
    if (kind === 'skip' && count('skip') < count('pass')) return false;
    return count(kind) >= FOLD_FROM[kind]!;
  }

  #isNewSort(line: Line): boolean {
    const sort = sortOf(line);
    if (sort === undefined || this.#sortsShown.has(sort)) return false;
    // pytest cuts a reason to the width that the test's name leaves.
    const start = sort.endsWith('...') && sort.slice(0, -3);
    const isCutForm = start !== false && [...this.#sortsShown].some((shown) => shown.startsWith(start));
    this.#sortsShown.add(sort);
    return !isCutForm;
  }

  /** Go gives the reason for a skip on a line of its own, after a place that differs from test to test. */
  #markKnownReasons(lines: readonly Line[]): void {
    lines.forEach((line, at) => {
      if (lines[at - 1]?.kind !== 'start' || lines[at + 1]?.kind !== 'skip' || isRoutine(line)) return;
      const reason = line.text.replace(/^\s*\S+\.go:\d+: /, '');
      if (this.#sortsShown.has(reason)) line.kind = 'start';
      this.#sortsShown.add(reason);
    });
  }

  /** An outline of examples is known by its last line, or beforehand by the command. */
  #markOutline(lines: readonly Line[]): void {
    const end = lines.findIndex((line) => OUTLINE_END.test(line.text));
    const isFromStart = !this.#counts.has('pass') && end > 0;
    const total = isFromStart ? lines.find((line) => OUTLINE_TOTAL.test(line.text)) : undefined;
    if (!this.#isInOutline && !total) return;
    this.#isInOutline = end === -1;
    // Examples hang from a heading below an empty line. Anything else that is indented was printed by a test.
    let isUnderHeading = this.#isAfterRoutine;
    const outline: number[] = [];
    (end === -1 ? lines : lines.slice(0, end)).forEach((line, at) => {
      if (indentOf(line.text) === 0)
        isUnderHeading = HEADING.test(line.text.replaceAll('::', '')) && !lines[at - 1]?.text;
      else if (isUnderHeading && line.kind !== 'frame' && OUTLINE_EXAMPLE.test(line.text)) outline.push(at);
    });
    for (const at of sureExamples(lines, outline, total)) lines[at].kind = 'pass';
  }
}
