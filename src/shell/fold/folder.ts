import type { Hints } from '../commands.ts';
import type { Style } from '../settings.ts';
import { keepClosingLines, keepLeadIns } from './context.ts';
import { Diagnostics } from './diagnostics.ts';
import { excuseRemarks, FailureReports, mergeRepeatedFailures } from './failures.ts';
import { Families } from './families.ts';
import { Gap } from './gap.ts';
import { type Line, printedForm } from './lines.ts';
import { Reader } from './reader.ts';
import { markRollCall } from './roll-call.ts';
import { Routine } from './tests.ts';
import { foldTraces } from './traces.ts';

/** The general engine: keeps what is rare or failing, and folds the rest. Knows no command and does no I/O. */
export class Folder {
  readonly gap = new Gap();
  readonly #style: Style;
  readonly #isChore: boolean;
  readonly #diagnostics: Diagnostics;
  readonly #families: Families;
  readonly #routine: Routine;
  readonly #reports = new FailureReports();
  readonly #reader = new Reader();
  #linesMerged = 0;
  #isAfterBlank = true;

  constructor(style: Style, hints: Hints) {
    this.#style = style;
    this.#isChore = hints.isChore;
    this.#diagnostics = new Diagnostics(style);
    this.#routine = new Routine(hints.expectsOutline);
    this.#families = new Families(style, hints);
  }

  get linesLeftOut(): number {
    return this.#linesMerged + this.gap.linesMarked;
  }

  fold(batch: Buffer, ending?: { failed: boolean }): Buffer {
    const pieces: Buffer[] = [];
    for (const { lines, isLast } of this.#reader.windows(batch, () => this.#reports.isInReport)) {
      this.#judge(lines, isLast ? ending : undefined);
      pieces.push(this.#render(lines));
    }
    if (ending) pieces.push(this.gap.closeShowingLast());
    return Buffer.concat(pieces);
  }

  /** Each pass settles the fate of the lines that it understands. A line that none of them claims is printed. */
  #judge(lines: Line[], ending?: { failed: boolean }): void {
    this.#diagnostics.merge(lines);
    foldTraces(lines);
    if (ending) markRollCall(lines);
    if (this.#isChore && ending?.failed === false) excuseRemarks(lines);
    this.#routine.fold(lines);
    this.#reports.protect(lines);
    if (this.#style.mergeErrors) mergeRepeatedFailures(lines);
    this.#families.fold(lines, ending);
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
