import { isLogEntry, stepOf } from './kinds.ts';
import { indentOf, type Line } from './lines.ts';

/** How many lines below a failure are taken as its report, unless something else clearly begins. */
const REPORT_LINES = 40;
const INDENTED_REPORT_LINES = 400;
const TIMESTAMP = /(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?/;

/** Keeps each failure with the lines that report on it, however much those look like the lines of other reports. */
export class FailureReports {
  /** The distance from the last failure, while its report lasts. */
  #distance = Infinity;

  get isInReport(): boolean {
    return this.#distance < INDENTED_REPORT_LINES;
  }

  protect(lines: readonly Line[], isKnownChatter: (line: Line) => boolean): void {
    const shapesBefore = new Map<number, number>();
    for (const line of lines) {
      if (line.kind === 'failure' && line.fate === 'open') this.#distance = 0;
      else if (this.isInReport) {
        const isFamiliar = (shapesBefore.get(line.fingerprint) ?? 0) >= 3 || isKnownChatter(line);
        this.#distance = this.#endsReport(line, isFamiliar) ? Infinity : this.#distance + 1;
      }
      if (!this.isInReport) shapesBefore.set(line.fingerprint, (shapesBefore.get(line.fingerprint) ?? 0) + 1);
      else if (line.fate === 'open' && line.kind !== 'blank') line.fate = 'kept';
    }
  }

  #endsReport({ kind, text }: Line, isFamiliar: boolean): boolean {
    if (kind === 'blank' || kind === 'frame') return false;
    if (kind === 'pass' || kind === 'start' || kind === 'meter' || isLogEntry(text) || stepOf(text)) return true;
    if (kind === 'warning' && TIMESTAMP.test(text)) return true;
    return indentOf(text) === 0 && (isFamiliar || this.#distance >= REPORT_LINES);
  }
}

/** Counts a logged failure that recurs with nothing changed but the time, instead of printing it again. */
export function mergeRepeatedFailures(lines: readonly Line[]): void {
  const groups = new Map<string, Line[][]>();
  for (let at = 0; at < lines.length; at++) {
    const { kind, fate, text, note } = lines[at];
    if (kind !== 'failure' || fate !== 'kept' || note) continue;
    // Equal lines in the reports of two tests belong to two failures.
    if (!TIMESTAMP.test(text) && text !== lines[at - 1]?.text && text !== lines[at + 1]?.text) continue;
    let end = at + 1;
    while (end < lines.length && indentOf(lines[end].text) > indentOf(text) && !lines[end].note) end++;
    const entry = lines.slice(at, end);
    const identity = entry.map((line) => line.text.replace(TIMESTAMP, '')).join('\n');
    const group = groups.get(identity);
    if (group && (TIMESTAMP.test(text) || group.at(-1)![0] === lines[at - 1])) group.push(entry);
    else groups.set(identity, [entry]);
    if (group && groups.get(identity) !== group) groups.set(`${at}\0`, group);
    at = end - 1;
  }
  for (const [first, ...repeats] of groups.values()) {
    const lastTime = TIMESTAMP.exec(repeats.at(-1)?.[0].text ?? '')?.[0];
    const note = `  [${repeats.length + 1} times${lastTime ? `, last at ${lastTime}` : ''}]`;
    const merged = repeats.flat().filter((line) => line.fate === 'kept');
    if (merged.reduce((sum, line) => sum + line.raw.length, 0) <= note.length + 2) continue;
    for (const line of repeats.flat()) line.fate = 'merged';
    first[0].note = note;
  }
}
