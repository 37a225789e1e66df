import { isRoutine } from './kinds.ts';
import { type Line, readLine, unreadLines } from './lines.ts';
import { LineScanner } from './scanner.ts';

/** Lines are judged in windows of this many. The first window is read in full. */
const WINDOW_LINES = 6000;
/** Once lines with one fingerprint have been folded this often, more of them are folded unread. */
const FOLDS_TO_TRUST = 3;
const COPY_CHECK_LINES = 256;
const TABLE_SIZE = 1 << 16;
/** The end of a batch may be the end of the output, so it is always read. */
const ALWAYS_READ_BYTES = 400;

/** Splits batches into lines. In a long output it skips, at the speed of a byte scan, what has often been folded. */
export class Reader {
  /** A fingerprint and its count of folds, in the slot that its low bits choose. A rival for the slot replaces it. */
  #folds?: Int32Array;
  #linesRead = 0;

  *windows(batch: Buffer, isInReport: () => boolean): Generator<{ lines: Line[]; isLast: boolean }> {
    const scanner = new LineScanner(batch);
    do {
      const lines = this.#readWindow(batch, scanner, isInReport());
      this.#linesRead += lines.length;
      yield { lines, isLast: scanner.end === batch.length };
    } while (scanner.end < batch.length);
  }

  rememberFolds(lines: readonly Line[]): void {
    if (this.#linesRead < WINDOW_LINES) return;
    const folds = (this.#folds ??= new Int32Array(2 * TABLE_SIZE));
    for (const { fate, kind, fingerprint, text } of lines) {
      // Whether a frame is folded depends on its path, which a fingerprint ignores.
      if (fate !== 'folded' || kind === 'frame' || kind === 'copy' || kind === 'seen' || text === '') continue;
      const slot = slotOf(fingerprint);
      folds[slot + 1] = folds[slot] === fingerprint ? folds[slot + 1] + 1 : 1;
      folds[slot] = fingerprint;
    }
  }

  #readWindow(batch: Buffer, scanner: LineScanner, isInReport: boolean): Line[] {
    const lines: Line[] = [];
    const folds = this.#folds;
    const skipUntil = batch.length - ALWAYS_READ_BYTES;
    let mustRead = isInReport;
    let skipped = 0;
    let firstSkipped = 0;
    let lastSkipped = 0;
    let lastFingerprint = 0;
    while (lines.length < WINDOW_LINES && scanner.next()) {
      const { start, end, fingerprint } = scanner;
      const slot = slotOf(fingerprint);
      const isTrusted = folds !== undefined && folds[slot] === fingerprint && folds[slot + 1] >= FOLDS_TO_TRUST;
      if (isTrusted && !mustRead && end < skipUntil) {
        if (skipped++ === 0) firstSkipped = start;
        if (skipped % COPY_CHECK_LINES === 0) skipped += scanner.skipCopies(skipUntil);
        lastSkipped = scanner.start;
        lastFingerprint = fingerprint;
        continue;
      }
      // The last of the skipped lines may be needed to explain this one.
      if (skipped > 1) lines.push(unreadLines(batch.subarray(firstSkipped, lastSkipped), skipped - 1));
      if (skipped > 0) lines.push(readLine(batch.subarray(lastSkipped, start), lastFingerprint));
      skipped = 0;
      const line = readLine(batch.subarray(start, end), fingerprint);
      lines.push(line);
      const copies = folds && fingerprint === lastFingerprint ? scanner.skipCopies(skipUntil) : 0;
      if (copies > 0) lines.push(unreadLines(batch.subarray(end, scanner.end), copies));
      lastFingerprint = fingerprint;
      mustRead = line.kind === 'failure' || (mustRead && (!isTrusted || line.text.startsWith(' ')) && !isRoutine(line));
    }
    return lines;
  }
}

function slotOf(fingerprint: number): number {
  return ((fingerprint ^ (fingerprint >>> 15)) & (TABLE_SIZE - 1)) << 1;
}
