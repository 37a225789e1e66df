import { addTo, countIn } from './groups.ts';
import { isRoutine, kindOf } from './kinds.ts';
import { indentOf, type Line, mergeInto } from './lines.ts';
import { isLogEntry, isStep, shapeOf } from './shapes.ts';

/** How many lines below a failure are taken as its report, unless something else clearly begins. */
const REPORT_LINES = 40;
const INDENTED_REPORT_LINES = 400;
const FAMILIAR_FROM = 3;
const MAX_SHAPES = 10_000;
const TEST_START = /^(?:=== (?:RUN|CONT|NAME)|\[ RUN +\]) +(\S+)$/;
const MILD_COMPLAINT = /\b(?:can't be|cannot be|not) found\b/i;
const TIMESTAMP = /(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?/;

function keep(line: Line): void {
  if (line.fate === 'open') line.fate = 'kept';
}

/** Keeps each failure with the lines that report on it, however much those look like the lines of other reports. */
export class FailureReports {
  /** The distance from the last failure, while its report lasts. */
  #distance = Infinity;
  /** How often each shape has occurred far from any failure. */
  readonly #ordinary = new Map<string, number>();
  /** How many more lines to keep of a test that is not known to have passed. */
  #testLinesLeft = 0;

  get isInReport(): boolean {
    return this.#distance < INDENTED_REPORT_LINES;
  }

  protect(lines: readonly Line[]): void {
    this.#learnOrdinaryShapes(lines);
    const content = lines.filter((line) => line.kind !== 'blank');
    content.forEach((line, at) => {
      if (line.kind === 'failure' && line.fate === 'open') this.#distance = 0;
      else if (this.isInReport)
        this.#distance = this.#endsReport(line, content[at + 1]) ? Infinity : this.#distance + 1;
      if (this.isInReport && isRoutine(line)) line.fate = 'kept';
      else if (this.isInReport) keep(line);
    });
    this.#keepOutputOfUnpassedTests(content);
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
    if (isRoutine(line)) return kind !== 'pass' || !next || isRoutine(next) || next.kind === 'failure';
    const isFamiliar = (this.#ordinary.get(shapeOf(line)) ?? 0) >= FAMILIAR_FROM;
    if (indentOf(text) > 0) return isFamiliar && (isStep(line) || isLogEntry(text));
    return isFamiliar || this.#distance >= REPORT_LINES || isLogEntry(text);
  }
}

/** In work that ended well, a mild complaint about one thing after another, such as a cache miss, is no failure. */
export function excuseRemarks(lines: readonly Line[]): void {
  const groups = new Map<string, Line[]>();
  for (const line of lines) {
    if (line.kind !== 'failure' || line.fate !== 'open' || isLogEntry(line.text)) continue;
    if (MILD_COMPLAINT.test(line.text) && kindOf(line.text.replace(MILD_COMPLAINT, ''), false) === 'plain')
      addTo(groups, shapeOf(line), line);
  }
  for (const group of groups.values()) if (group.length >= REPORT_LINES) for (const line of group) line.kind = 'plain';
}

/** Counts a failure that recurs unchanged, line after line or at other times of a log, instead of printing it again. */
export function mergeRepeatedFailures(lines: readonly Line[]): void {
  const groups = new Map<string, Line[][]>();
  let runStart = 0;
  for (let at = 0; at < lines.length; at++) {
    const { kind, fate, text, note } = lines[at];
    if (text !== lines[at - 1]?.text) runStart = at;
    if (kind !== 'failure' || fate !== 'kept' || note) continue;
    // Equal lines in the reports of two tests belong to two failures, and in a diff each line counts.
    const isLogged = TIMESTAMP.test(text.slice(0, 60));
    if (!isLogged && /^\s*[+E-]\s/.test(text)) continue;
    let end = at + 1;
    while (isLogged && end < lines.length && indentOf(lines[end].text) > indentOf(text) && !lines[end].note) end++;
    const entry = lines.slice(at, end);
    addTo(groups, isLogged ? entry.map((line) => line.text.replace(TIMESTAMP, '')).join('\n') : `${runStart}`, entry);
    at = end - 1;
  }
  for (const [first, ...repeats] of groups.values()) {
    const lastTime = TIMESTAMP.exec(repeats.at(-1)?.[0].text ?? '')?.[0];
    mergeInto(first[0], repeats.flat(), `${repeats.length + 1} times${lastTime ? `, last at ${lastTime}` : ''}`);
  }
}
