import { addTo, countIn } from './groups.ts';
import { isRoutine } from './kinds.ts';
import { indentOf, isShown, type Line, mergeInto } from './lines.ts';
import { isLogEntry, shapeOf } from './shapes.ts';

/** How many lines below a failure are taken as its report, unless something else clearly begins. */
const REPORT_LINES = 40;
const INDENTED_REPORT_LINES = 400;
const FAMILIAR_FROM = 3;
const MAX_SHAPES = 10_000;
const TEST_START = /^(?:=== (?:RUN|CONT|NAME)|\[ RUN +\]) +(\S+)$/;
const TIMESTAMP = /(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?/;

function keep(line: Line): void {
  if (line.fate === 'open') line.fate = 'kept';
}

/** Keeps each failure with the lines that report on it, however much those look like the lines of other reports. */
export class FailureContext {
  /** The distance from the last failure, while its report lasts. */
  #distance = Infinity;
  /** How often each shape has occurred far from any failure. */
  readonly #ordinary = new Map<string, number>();
  /** How many more lines to keep of a test that is not known to have passed. */
  #testLinesLeft = 0;

  get isInReport(): boolean {
    return this.#distance < INDENTED_REPORT_LINES;
  }

  /** Shapes matter only in output that `overflows`, since no other is folded by them. */
  protect(lines: readonly Line[], overflows: boolean): void {
    if (overflows) this.#learnOrdinaryShapes(lines);
    const content = lines.filter((line) => line.kind !== 'blank');
    content.forEach((line, at) => {
      if (line.kind === 'failure' && line.fate === 'open') this.#distance = 0;
      else if (this.isInReport)
        this.#distance = this.#endsReport(line, content[at + 1]) ? Infinity : this.#distance + 1;
      if (this.isInReport && isRoutine(line) && line.fate !== 'merged') line.fate = 'kept';
      else if (this.isInReport) keep(line);
    });
    if (overflows) this.#keepOutputOfUnpassedTests(content);
  }

  /** Some runners print what a test has to say under its name, and only later whether it passed. */
  #keepOutputOfUnpassedTests(lines: readonly Line[]): void {
    const passed = new Set(lines.flatMap((line) => (line.kind === 'pass' ? line.text.trim().split(/ +/, 4) : [])));
    for (const line of lines) {
      if (isRoutine(line) || line.text === '') {
        const name = TEST_START.exec(line.text)?.[1];
        this.#testLinesLeft = name === undefined || passed.has(name) ? 0 : INDENTED_REPORT_LINES;
      } else if (this.#testLinesLeft > 0 && !isLogEntry(line.text)) {
        this.#testLinesLeft--;
        keep(line);
      }
    }
  }

  #learnOrdinaryShapes(lines: readonly Line[]): void {
    if (this.#ordinary.size > MAX_SHAPES) this.#ordinary.clear();
    let distance = this.#distance;
    for (const line of lines) {
      distance = line.kind === 'failure' && line.fate === 'open' ? 0 : isRoutine(line) ? Infinity : distance + 1;
      if (distance > REPORT_LINES && line.fate === 'open' && line.text !== '') countIn(this.#ordinary, shapeOf(line));
    }
  }

  #endsReport(line: Line, next: Line | undefined): boolean {
    const { kind, text } = line;
    if (text === '') return true;
    if (kind === 'frame') return false;
    // One line that looks like a pass may be a value that the report quotes.
    if (isRoutine(line))
      return kind !== 'pass' || !next || isRoutine(next) || next.kind === 'failure' || next.kind === 'seen';
    const isFamiliar = this.#ordinary.size > 0 && (this.#ordinary.get(shapeOf(line)) ?? 0) >= FAMILIAR_FROM;
    if (indentOf(text) > 0) return isFamiliar && isLogEntry(text);
    return isFamiliar || this.#distance >= REPORT_LINES || isLogEntry(text);
  }
}

/** Counts a failure or a warning that recurs line after line, instead of printing it again. In a diff, each counts. */
export function mergeEqualLines(lines: readonly Line[]): void {
  for (let at = 0, end = 1; at < lines.length; at = end++) {
    const first = lines[at];
    if ((first.kind !== 'failure' && first.kind !== 'warning') || !isShown(first) || first.note) continue;
    while (lines[end]?.text === first.text && !lines[end].note) end++;
    if (end - at > 1 && !/^\s*[+E-]\s/.test(first.text))
      mergeInto(first, lines.slice(at + 1, end), `${end - at} times`);
  }
}

/** Counts a failure that a log holds unchanged at other times too. This loses those times, and the order. */
export function mergeLoggedFailures(lines: readonly Line[]): void {
  const groups = new Map<string, Line[][]>();
  for (let at = 0; at < lines.length; at++) {
    const { kind, fate, text, note } = lines[at];
    if (kind !== 'failure' || fate !== 'kept' || note || !TIMESTAMP.test(text.slice(0, 60))) continue;
    let end = at + 1;
    while (end < lines.length && indentOf(lines[end].text) > indentOf(text) && !lines[end].note) end++;
    const entry = lines.slice(at, end);
    addTo(groups, entry.map((line) => line.text.replace(TIMESTAMP, '')).join('\n'), entry);
    at = end - 1;
  }
  for (const [first, ...repeats] of groups.values()) {
    const lastTime = TIMESTAMP.exec(repeats.at(-1)?.[0].text ?? '')?.[0];
    mergeInto(first[0], repeats.flat(), `${repeats.length + 1} times, last at ${lastTime}`);
  }
}
