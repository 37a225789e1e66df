import { isRoutine } from './kinds.ts';
import { indentOf, type Line } from './lines.ts';

const TAP_DETAIL = /^\s+(?:---|\.\.\.|duration_ms: [\d.]+|type: '\w+')$|^\s+1\.\.\d+$/;
const HEADING = /^\s*(?:▶ |# )?[\w#.][^:=]{0,100}$/;
/** RSpec's outline marks only the examples that did not pass, and ends at one of these lines. */
const OUTLINE_END = /^(?:Failures:|Pending:|Finished in )/;
const OUTLINE_TOTAL = /^\d+ examples?, \d+ failures?/;
const OUTLINE_EXAMPLE = /^(?: {2})+\S(?!.*\((?:FAILED|PENDING)\b)/;
/** A few ticks are a report of their own, not a list of tests. */
const FOLD_FROM_PASSES = 5;

/** Some TAP runners name each test in a comment between the results. */
function namesTapTest(lines: readonly Line[], at: number): boolean {
  const isResult = (line?: Line) => line?.kind === 'pass' && /^ok \d/.test(line.text);
  return /^# \w/.test(lines[at].text) && isResult(lines[at - 1]) && isResult(lines[at + 1]);
}

/** Whether the line at `at` only introduces tests that passed. */
function headsPasses(lines: readonly Line[], at: number): boolean {
  const { text, kind } = lines[at];
  if (kind !== 'plain' || lines[at + 1]?.kind !== 'pass' || !HEADING.test(text)) return false;
  const indent = indentOf(text);
  // What a test printed stands among the tests or at the margin, and is seldom just a name.
  if (indentOf(lines[at + 1].text) <= indent || (indent === 0 && text.split(' ').length > 3)) return false;
  const before = lines[at - 1];
  if (before?.kind === 'pass' && indent === 0) return false;
  for (let next = at + 1; next < lines.length && indentOf(lines[next].text) > indent; next++) {
    if (lines[next].kind !== 'pass') return false;
  }
  return true;
}

/** Folds passing tests with their headings, and progress meters. */
export class Routine {
  #passes = 0;
  #isInOutline: boolean;
  #isAfterRoutine = false;

  /** An outline of examples is known by its last line, or beforehand by the command. */
  constructor(expectsOutline: boolean) {
    this.#isInOutline = expectsOutline;
  }

  fold(lines: readonly Line[]): void {
    this.#markOutline(lines);
    for (let at = lines.length - 1; at >= 0; at--) {
      if (lines[at].kind === 'pass') this.#passes++;
      if (namesTapTest(lines, at)) lines[at].kind = 'start';
      if (lines[at].fate === 'open' && headsPasses(lines, at)) lines[at].kind = 'pass';
    }
    for (const line of lines) {
      if (this.#isAfterRoutine && line.kind === 'plain' && TAP_DETAIL.test(line.text)) line.kind = 'meter';
      this.#isAfterRoutine = isRoutine(line);
      if (!this.#isAfterRoutine || line.fate !== 'open') continue;
      if (line.kind === 'meter' || this.#passes >= FOLD_FROM_PASSES) line.fate = 'folded';
    }
  }

  #markOutline(lines: readonly Line[]): void {
    const end = lines.findIndex((line) => OUTLINE_END.test(line.text));
    const isWhole = this.#passes === 0 && end > 0 && lines.some((line) => OUTLINE_TOTAL.test(line.text));
    if (!this.#isInOutline && !isWhole) return;
    this.#isInOutline = end === -1;
    // An outline's lines hang from a heading. Anything else that is indented was printed by a test or a crash.
    let isUnderHeading = this.#isAfterRoutine;
    for (const line of end === -1 ? lines : lines.slice(0, end)) {
      if (indentOf(line.text) === 0)
        isUnderHeading = line.kind !== 'failure' && !/[:{[]$/.test(line.text) && line.text !== '';
      else if (isUnderHeading && line.kind !== 'frame' && OUTLINE_EXAMPLE.test(line.text)) line.kind = 'pass';
    }
  }
}
