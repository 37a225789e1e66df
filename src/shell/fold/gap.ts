import { type Line, printedForm } from './lines.ts';

/** A run of folded lines that is no longer than this is printed, since its marker would save next to nothing. */
const WORTH_A_MARKER_BYTES = 32;

/** The folded lines since the last printed one. A gap stays open from batch to batch, so a slow run costs no more. */
export class Gap {
  lineCount = 0;
  #bytes = 0;
  #passes = 0;
  #frames = 0;
  #others = 0;
  #shortForm: Buffer[] = [];

  get isWorthAMarker(): boolean {
    return this.#bytes > WORTH_A_MARKER_BYTES;
  }

  add(line: Line): void {
    this.lineCount += line.count;
    this.#bytes += line.raw.length;
    if (!this.isWorthAMarker) this.#shortForm.push(line.count > 1 ? line.raw : printedForm(line));
    if (line.kind === 'pass') this.#passes++;
    else if (line.kind === 'frame') this.#frames++;
    else if (line.kind !== 'blank' && line.kind !== 'start' && line.kind !== 'meter') this.#others++;
  }

  render(): Buffer {
    if (!this.isWorthAMarker) return Buffer.concat(this.#shortForm);
    const noun = this.#others > 0 ? '' : this.#passes > 0 ? 'passing ' : this.#frames > 0 ? 'stack ' : '';
    return Buffer.from(`[… ${this.lineCount} ${noun}${this.lineCount === 1 ? 'line' : 'lines'}]\n`);
  }

  close(): Buffer {
    const marker = this.render();
    this.lineCount = this.#bytes = this.#passes = this.#frames = this.#others = 0;
    this.#shortForm = [];
    return marker;
  }
}
