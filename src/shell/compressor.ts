import { isUtf8 } from 'node:buffer';
import { programName, type Purpose, purposeOf } from './commands.ts';
import { Folder } from './fold/folder.ts';
import { cleanText } from './fold/lines.ts';
import { DOCUMENT_LAYOUTS, type Layout, LISTING_LAYOUTS, SEARCH_LAYOUTS } from './layouts/index.ts';
import type { Job, Style } from './settings.ts';

export interface Compressed {
  output: Buffer;
  linesLeftOut: number;
}

/** Folding that leaves more than this share has met data, which a layout may suit better. */
const BARELY_FOLDED = 0.85;
/** Beyond this much output nobody reads every row, and the time is better spent on passing it on. */
const LAYOUT_LIMIT_BYTES = 4 << 20;

/** Chooses how each batch of one stream shrinks: noise is folded, and data is laid out tightly. Does no I/O. */
export class Compressor {
  readonly #style: Style;
  readonly #folder: Folder;
  readonly #fallbackLayouts: readonly Layout[];
  #purpose: Purpose;
  #bytesSeen = 0;

  constructor({ command, style }: Pick<Job, 'command' | 'style'>) {
    this.#style = style;
    // Text of unknown origin may come from a search. From a known command, `file:line` is a place and stays whole.
    this.#fallbackLayouts = command.length === 0 ? [...SEARCH_LAYOUTS, ...LISTING_LAYOUTS] : LISTING_LAYOUTS;
    this.#purpose = style.aggressive ? 'unknown' : purposeOf(command);
    this.#folder = new Folder(style, {
      expectsOutline: command.slice(0, 3).some((word) => programName(word) === 'rspec'),
    });
  }

  get unannouncedLines(): number {
    return this.#folder.gap.lineCount;
  }

  /** What `closeGap` would return. */
  gapMarker(): Buffer {
    return this.#folder.gap.render();
  }

  /** Ends the current run of folded lines, and returns what stands for it. */
  closeGap(): Buffer {
    return this.#folder.gap.close();
  }

  /** Takes note of lines that are printed as they are. */
  learn(batch: Buffer): void {
    this.#folder.fold(batch);
    this.closeGap();
  }

  /** `batch` holds whole lines. What is returned for all batches together is never longer than they are. */
  compress(batch: Buffer, ending?: { failed: boolean }): Compressed {
    const isFirst = this.#bytesSeen === 0;
    this.#bytesSeen += batch.length;
    const untouched = { output: batch, linesLeftOut: 0 };
    if (this.#purpose !== 'unknown') {
      const layouts = this.#purpose === 'search' ? SEARCH_LAYOUTS : [...DOCUMENT_LAYOUTS, ...LISTING_LAYOUTS];
      return (this.#bytesSeen <= LAYOUT_LIMIT_BYTES && this.#layOut(batch, layouts)) || untouched;
    }
    const document = isFirst && this.#layOut(batch, DOCUMENT_LAYOUTS);
    if (document) {
      this.#purpose = 'listing';
      return document;
    }
    const folded = this.#folder.fold(batch, ending);
    if (!isFirst || !ending || folded.output.length < batch.length * BARELY_FOLDED) return folded;
    const listing = this.#layOut(batch, this.#fallbackLayouts);
    return listing && listing.output.length < folded.output.length ? listing : folded;
  }

  /** The result of the first layout that fits, or the batch itself if that makes it no shorter. */
  #layOut(batch: Buffer, layouts: readonly Layout[]): Compressed | undefined {
    if (!isUtf8(batch)) return undefined;
    const lines = cleanText(batch.toString()).replace(/\n$/, '').split('\n');
    for (const layout of layouts) {
      const laidOut = layout(lines, this.#style);
      if (!laidOut) continue;
      const output = Buffer.from(`${laidOut.lines.join('\n')}\n`);
      if (output.length < batch.length) return { output, linesLeftOut: laidOut.leftOut ?? 0 };
      return { output: batch, linesLeftOut: 0 };
    }
    return undefined;
  }
}
