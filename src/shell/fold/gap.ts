import { counted } from '../../base/words.ts';
import { type Line, printedForm } from './lines.ts';

/** A run of folded lines that is no longer than this is printed, since its marker would save next to nothing. */
const WORTH_A_MARKER_BYTES = 32;

/** The folded lines since the last printed one. A gap stays open from batch to batch, so a slow run costs no more. */
export class Gap {
  lineCount = 0;
  /** The lines that all markers so far stand for. */
  linesMarked = 0;
  #bytes = 0;
  #last?: Line;
  #kinds = new Set<Line['kind']>();
  #shortForm: Buffer[] = [];

  get isWorthAMarker(): boolean {
    return this.#bytes > WORTH_A_MARKER_BYTES;
  }

  get holdsOnlyPasses(): boolean {
    return this.#noun() === 'passing line';
  }

  add(line: Line): void {
    this.lineCount += line.count;
    this.#bytes += line.raw.length;
    this.#kinds.add(line.kind);
    if (line.kind !== 'blank') this.#last = line;
    if (!this.isWorthAMarker) this.#shortForm.push(line.count > 1 || line.text === '' ? line.raw : printedForm(line));
  }

  /** Returns what stands for the lines, and starts afresh. */
  close(): Buffer {
    const marker = this.isWorthAMarker && Buffer.from(`[… ${counted(this.lineCount, this.#noun())}]\n`);
    const printed = marker || Buffer.concat(this.#shortForm);
    if (marker) this.linesMarked += this.lineCount;
    this.lineCount = this.#bytes = 0;
    this.#last = undefined;
    this.#kinds = new Set();
    this.#shortForm = [];
    return printed;
  }

  /** Closes the gap that ends the output. Its last line tells how far the command came, so that is printed. */
  closeShowingLast(): Buffer {
    const last = this.#last;
    if (!last?.text || last.kind === 'frame' || !this.isWorthAMarker) return this.close();
    const isAlone = this.lineCount === 1;
    if (!isAlone && this.#bytes - last.raw.length <= WORTH_A_MARKER_BYTES) return this.close();
    this.lineCount--;
    if (isAlone) [this.#bytes, this.#shortForm] = [0, []];
    return Buffer.concat([this.close(), printedForm(last)]);
  }

  #noun(): string {
    const kinds = [...this.#kinds].filter((kind) => kind !== 'blank' && kind !== 'start' && kind !== 'meter').join();
    return kinds === 'pass' ? 'passing line' : kinds === 'frame' ? 'stack line' : 'line';
  }
}
