import type { Hints } from '../commands.ts';
import type { Outcome, Room, Style } from '../settings.ts';
import { keepClosingLines, keepLeadIns } from './context.ts';
import { Diagnostics } from './diagnostics.ts';
import { FailureContext, mergeEqualLines, mergeLoggedFailures } from './failures.ts';
import { Flood } from './flood.ts';
import { Gap } from './gap.ts';
import { isRoutine } from './kinds.ts';
import { type Line, printedForm } from './lines.ts';
import { Reader } from './reader.ts';
import type { Repeats } from './repeats.ts';
import { reportsIn } from './reports.ts';
import { Routine } from './routine.ts';
import { foldTraces } from './traces.ts';

/** The general engine: folds what is known to be routine or was seen before, and prints the rest. Does no I/O. */
export class Folder {
  readonly gap = new Gap();
  readonly #style: Style;
  readonly #room: Room;
  readonly #repeats: Repeats;
  readonly #diagnostics: Diagnostics;
  readonly #flood: Flood;
  readonly #routine: Routine;
  readonly #context = new FailureContext();
  readonly #reader = new Reader();
  #linesMerged = 0;
  #isAfterBlank = true;

  constructor(style: Style, hints: Hints, room: Room, repeats: Repeats) {
    this.#style = style;
    this.#room = room;
    this.#repeats = repeats;
    this.#diagnostics = new Diagnostics(style);
    this.#routine = new Routine(hints);
    this.#flood = new Flood(style.aggressive);
  }

  get linesLeftOut(): number {
    return this.#linesMerged + this.gap.linesMarked;
  }

  fold(batch: Buffer, ending?: Outcome): Buffer {
    const pieces: Buffer[] = [];
    for (const { lines, isLast } of this.#reader.windows(batch, () => this.#context.isInReport)) {
      this.#judge(lines, isLast ? ending : undefined);
      pieces.push(this.#render(lines));
      this.#flood.countShown(pieces.at(-1)!.length);
    }
    if (ending) pieces.push(this.gap.closeShowingLast());
    return Buffer.concat(pieces);
  }

  /** Each pass settles the fate of the lines that it understands. A line that none of them claims is printed. */
  #judge(lines: Line[], ending?: Outcome): void {
    const isLast = ending !== undefined;
    const room = ending?.failed ? this.#room.failing : this.#room.passing;
    this.#routine.recognise(lines, room);
    const diagnostics = this.#diagnostics.merge(lines, isLast);
    foldTraces(lines);
    const reports = reportsIn(lines, isLast);
    // What a failed test printed is never routine.
    for (const report of reports) for (const line of report.lines) if (isRoutine(line)) line.kind = 'plain';
    this.#routine.fold(lines);
    // A compiler's message inside a test's report is a part of that.
    const reported = new Set(reports.flatMap((report) => report.lines));
    this.#repeats.fold(lines, [...reports, ...diagnostics.filter((each) => !reported.has(each.lines[0]))]);
    if (this.#style.mergeErrors) mergeEqualLines(lines);
    const overflows = this.#flood.overflows(lines, room, isLast);
    this.#context.protect(lines, overflows);
    if (overflows && this.#style.mergeErrors) mergeLoggedFailures(lines);
    if (overflows) this.#flood.fold(lines, room, isLast);
    this.#reader.rememberFolds(lines);
    keepLeadIns(lines);
    if (ending) keepClosingLines(lines, ending.failed);
  }

  #render(lines: readonly Line[]): Buffer {
    const pieces: Buffer[] = [];
    for (const line of lines) {
      const isBlank = line.kind === 'blank';
      if (line.fate === 'folded' || (isBlank && this.gap.lineCount > 0)) this.gap.add(line);
      else if (line.fate === 'merged' || (isBlank && this.#isAfterBlank)) this.#linesMerged++;
      else {
        if (this.gap.lineCount > 0) pieces.push(this.gap.close());
        pieces.push(printedForm(line));
        if (line.note) pieces.push(Buffer.from(line.note));
        this.#isAfterBlank = isBlank;
      }
    }
    return Buffer.concat(pieces);
  }
}
