import { isUtf8 } from 'node:buffer';
import { choosesContext, hintsOf, type Purpose, purposeOf } from './commands.ts';
import { Folder } from './fold/folder.ts';
import type { Gap } from './fold/gap.ts';
import { cleanText } from './fold/lines.ts';
import type { Repeats } from './fold/repeats.ts';
import { DOCUMENT_LAYOUTS, type Layout, LISTING_LAYOUTS, SEARCH_LAYOUTS } from './layouts/index.ts';
import { type Outcome, type Job, LARGEST_ROOM, type Style } from './settings.ts';

/** Folding that leaves more than this share may have met data, which a layout suits better. */
const BARELY_FOLDED = 0.5;
/** A script may have meant its layout, so that of an unknown command is changed only to save this many bytes. */
const MIN_GUESSED_SAVING = 1500;
/** Beyond this much output nobody reads every row, and the time is better spent on passing it on. */
const LAYOUT_LIMIT_BYTES = 4 << 20;
/** After a batch that leaves this much even when folded, the stream passes through until it is so many times longer. */
const FLOOD_BYTES = 400 << 10;
const REST_FACTOR = 16;

interface LaidOut {
  output: Buffer;
  leftOut: number;
}

/** The result of the first layout that fits, or the batch itself if that makes it no shorter. */
function layOut(batch: Buffer, layouts: readonly Layout[], style: Style): LaidOut | undefined {
  if (!isUtf8(batch)) return undefined;
  const lines = cleanText(batch.toString()).replace(/\n$/, '').split('\n');
  for (const layout of layouts) {
    const result = layout(lines, style);
    if (!result) continue;
    const output = Buffer.from(`${result.lines.join('\n')}\n`);
    return output.length < batch.length ? { output, leftOut: result.leftOut ?? 0 } : { output: batch, leftOut: 0 };
  }
  return undefined;
}

/** Chooses how each batch of one stream shrinks: noise is folded, and data is laid out tightly. Does no I/O. */
export class Compressor {
  readonly #style: Style;
  readonly #folder: Folder;
  readonly #listingLayouts: readonly Layout[];
  #purpose: Purpose;
  #bytesSeen = 0;
  #restUntil = 0;
  #leftOutByLayouts = 0;

  constructor({ command, style, reader }: Pick<Job, 'command' | 'style' | 'reader'>, repeats: Repeats) {
    this.#style =
      style.diffContext === 'thinned' && choosesContext(command) ? { ...style, diffContext: 'kept' } : style;
    this.#purpose = style.aggressive ? 'unknown' : purposeOf(command);
    // Text of unknown origin may come from a search. From a known command, `file:line` is a place and stays whole.
    this.#listingLayouts = command.length === 0 ? [...SEARCH_LAYOUTS, ...LISTING_LAYOUTS] : LISTING_LAYOUTS;
    this.#folder = new Folder(style, hintsOf(command), reader?.room ?? LARGEST_ROOM, repeats);
  }

  /** The lines folded since the last one that was returned. */
  get gap(): Gap {
    return this.#folder.gap;
  }

  get linesLeftOut(): number {
    return this.#leftOutByLayouts + this.#folder.linesLeftOut;
  }

  /** `batch` holds whole lines. What is returned for all batches together is never longer than they are. */
  compress(batch: Buffer, ending?: Outcome): Buffer {
    const isFirst = this.#bytesSeen === 0;
    this.#bytesSeen += batch.length;
    if (this.#purpose !== 'unknown') return this.#compressData(batch);
    const document = isFirst && layOut(batch, DOCUMENT_LAYOUTS, this.#style);
    if (document) {
      this.#purpose = 'listing';
      return this.#use(document);
    }
    if (this.#bytesSeen <= this.#restUntil) {
      const marker = this.gap.close();
      return marker.length === 0 ? batch : Buffer.concat([marker, batch]);
    }
    const leftOutBefore = this.#folder.linesLeftOut;
    const folded = this.#folder.fold(batch, ending);
    if (folded.length > FLOOD_BYTES) this.#restUntil = this.#bytesSeen * REST_FACTOR;
    const mayBeListing = isFirst && ending && folded.length > batch.length * BARELY_FOLDED;
    const listing = mayBeListing && layOut(batch, this.#listingLayouts, this.#style);
    if (!listing || listing.output.length > folded.length - MIN_GUESSED_SAVING) return folded;
    this.#leftOutByLayouts -= this.#folder.linesLeftOut - leftOutBefore;
    return this.#use(listing);
  }

  #compressData(batch: Buffer): Buffer {
    const layouts = this.#purpose === 'search' ? SEARCH_LAYOUTS : [...DOCUMENT_LAYOUTS, ...LISTING_LAYOUTS];
    const laidOut = this.#bytesSeen <= LAYOUT_LIMIT_BYTES && layOut(batch, layouts, this.#style);
    return laidOut ? this.#use(laidOut) : batch;
  }

  #use({ output, leftOut }: LaidOut): Buffer {
    this.#leftOutByLayouts += leftOut;
    return output;
  }
}
