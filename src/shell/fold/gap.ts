import { counted } from '../../base/words.ts';
import type { Kind } from './kinds.ts';
import { type Line, printedForm } from './lines.ts';

/** A run of folded lines that is no longer than this is printed, since its marker would save next to nothing. */
const WORTH_A_MARKER_BYTES = 40;

/** What a marker calls its lines, if they are all of one kind. */
const WORDING: Partial<Record<Kind, [noun: string, remark?: string]>> = {
  pass: ['passing line'],
  skip: ['line', ' of skipped tests'],
  frame: ['stack line'],
  request: ['good request'],
  covered: ['row', ' at 100%'],
  copy: ['stack line', ' as above'],
  seen: ['line', ' as before'],
};

/** The folded lines since the last printed one. A gap stays open from batch to batch, so a slow run costs no more. */
export class Gap {
  lineCount = 0;
  /** The lines that all markers so far stand for. */
  linesMarked = 0;
  #bytes = 0;
  #last?: Line;
  #kinds = new Set<Kind>();
  #shortForm: Buffer[] = [];

  get isWorthAMarker(): boolean {
    return this.#bytes > WORTH_A_MARKER_BYTES;
  }

  get holdsOnlyPasses(): boolean {
    return this.#kind() === 'pass';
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
    const [noun, remark = ''] = WORDING[this.#kind()] ?? ['line'];
    const marker = Buffer.from(`[… ${counted(this.lineCount, noun)}${remark}]\n`);
    const isMarked = this.isWorthAMarker;
    const printed = isMarked ? marker : Buffer.concat(this.#shortForm);
    if (isMarked) this.linesMarked += this.lineCount;
    this.lineCount = this.#bytes = 0;
    this.#last = undefined;
    this.#kinds = new Set();
    this.#shortForm = [];
    return printed;
  }

  /** Closes the gap that ends the output. Its last line tells how far the command came, so that is printed. */
  closeShowingLast(): Buffer {
    const last = this.#last;
    if (!last?.text || last.kind === 'frame' || last.kind === 'seen' || !this.isWorthAMarker) return this.close();
    const isAlone = this.lineCount === 1;
    if (!isAlone && this.#bytes - last.raw.length <= WORTH_A_MARKER_BYTES) return this.close();
    this.lineCount--;
    if (isAlone) [this.#bytes, this.#shortForm] = [0, []];
    return Buffer.concat([this.close(), printedForm(last)]);
  }

  #kind(): Kind {
    const kinds = [...this.#kinds].filter((kind) => kind !== 'blank' && kind !== 'start' && kind !== 'meter');
    return kinds.length === 1 ? kinds[0] : 'plain';
  }
}
