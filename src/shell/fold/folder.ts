import type { Compressed } from '../compressor.ts';
import type { Style } from '../settings.ts';
import { keepClosingLines, keepLeadIns } from './context.ts';
import { mergeDiagnostics } from './diagnostics.ts';
import { FailureReports, mergeRepeatedFailures } from './failures.ts';
import { Families } from './families.ts';
import { Gap } from './gap.ts';
import { countIn } from './groups.ts';
import { type Line, printedForm, readLine } from './lines.ts';
import { LineScanner } from './scanner.ts';
import { Routine } from './tests.ts';
import { foldTraces } from './traces.ts';

/** Lines are judged in windows of this many. */
const WINDOW_LINES = 6000;
/** Once lines with one fingerprint have been folded this often, more of them are folded unread. */
const FOLDS_TO_TRUST = 3;
const MAX_FINGERPRINTS = 100_000;
/** The end of a batch may be the end of the output, so it is always read. */
const ALWAYS_READ_BYTES = 400;

/** The general engine: keeps what is rare or failing, and folds the rest. Knows no command and does no I/O. */
export class Folder {
  readonly gap = new Gap();
  readonly #style: Style;
  readonly #families: Families;
  readonly #routine: Routine;
  readonly #reports = new FailureReports();
  readonly #timesFolded = new Map<number, number>();
  #linesRead = 0;
  #isAfterBlank = true;

  constructor(style: Style, { expectsOutline = false } = {}) {
    this.#routine = new Routine(expectsOutline);
    this.#style = style;
    this.#families = new Families(style);
  }

  fold(batch: Buffer, ending?: { failed: boolean }): Compressed {
    const pieces: Buffer[] = [];
    const scanner = new LineScanner(batch);
    let linesLeftOut = 0;
    do {
      const lines = this.#readWindow(batch, scanner);
      this.#judge(lines, scanner.end === batch.length ? ending : undefined);
      linesLeftOut += this.#render(lines, pieces);
    } while (scanner.end < batch.length);
    if (ending) linesLeftOut -= this.#closeGap(pieces);
    return { output: Buffer.concat(pieces), linesLeftOut: Math.max(0, linesLeftOut) };
  }

  #readWindow(batch: Buffer, scanner: LineScanner): Line[] {
    const lines: Line[] = [];
    const skipUntil = this.#linesRead >= WINDOW_LINES ? batch.length - ALWAYS_READ_BYTES : 0;
    let mustRead = this.#reports.isInReport;
    let [runStart, runLength] = [0, 0];
    const endRun = (end: number) => {
      const raw = batch.subarray(runStart, end);
      if (runLength > 0) lines.push({ text: '', raw, kind: 'plain', fate: 'folded', count: runLength, fingerprint: 0 });
      runLength = 0;
    };
    while (lines.length < WINDOW_LINES && scanner.next()) {
      const isTrusted = scanner.end < skipUntil && (this.#timesFolded.get(scanner.fingerprint) ?? 0) >= FOLDS_TO_TRUST;
      if (isTrusted && !mustRead) {
        if (runLength++ === 0) runStart = scanner.start;
        continue;
      }
      endRun(scanner.start);
      const line = readLine(batch.subarray(scanner.start, scanner.end), scanner.fingerprint);
      lines.push(line);
      mustRead = line.kind === 'failure' || (mustRead && (!isTrusted || line.kind === 'blank'));
    }
    endRun(scanner.end);
    this.#linesRead += lines.length;
    return lines;
  }

  #judge(lines: Line[], ending?: { failed: boolean }): void {
    mergeDiagnostics(lines, this.#style);
    foldTraces(lines);
    this.#routine.fold(lines);
    this.#reports.protect(lines);
    if (this.#style.mergeErrors) mergeRepeatedFailures(lines);
    this.#families.fold(lines, ending !== undefined);
    this.#rememberFolds(lines);
    keepLeadIns(lines);
    if (ending) keepClosingLines(lines, ending.failed);
  }

  #rememberFolds(lines: readonly Line[]): void {
    if (this.#timesFolded.size > MAX_FINGERPRINTS) this.#timesFolded.clear();
    for (const { fate, kind, fingerprint, text } of lines) {
      // Whether a frame is folded depends on its path, which a fingerprint ignores.
      if (fate !== 'folded' || kind === 'frame' || text === '') continue;
      countIn(this.#timesFolded, fingerprint);
    }
  }

  /** Returns how many lines it left out, those in the open gap included. */
  #render(lines: readonly Line[], pieces: Buffer[]): number {
    let leftOut = 0;
    for (const line of lines) {
      const isBlank = line.kind === 'blank';
      if (line.fate === 'folded' || (isBlank && this.gap.lineCount > 0)) this.gap.add(line);
      else if (line.fate !== 'merged' && !(isBlank && this.#isAfterBlank)) {
        leftOut -= this.#closeGap(pieces) + 1;
        pieces.push(printedForm(line));
        if (line.note) pieces.push(Buffer.from(line.note));
        this.#isAfterBlank = isBlank;
      }
      leftOut += line.count;
    }
    return leftOut;
  }

  /** Returns how many of its lines were printed after all. */
  #closeGap(pieces: Buffer[]): number {
    if (this.gap.lineCount === 0) return 0;
    const printed = this.gap.isWorthAMarker ? 0 : this.gap.lineCount;
    pieces.push(this.gap.close());
    return printed;
  }
}
