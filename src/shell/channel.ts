import { Compressor } from './compressor.ts';
import { cleanText } from './fold/lines.ts';
import type { Job } from './settings.ts';

/** Where the original goes. Nothing may be left out unless `secure` says that all recorded bytes are on disk. */
export interface Ledger {
  record(bytes: Buffer): void;
  secure(): boolean;
}

/** Output up to this size is printed as it is. */
export const SHORT_BYTES = 512;
/** Output is judged in batches of this size, which bounds memory. */
const BATCH_BYTES = 1 << 20;
/** The first cut must pay for the closing line, and be worth a reader's doubt. */
const MIN_SAVED_BYTES = 140;
const MIN_SAVED_SHARE = 0.08;
const PROMPT = /[:?>$#»›❯)\]] ?$/;
const PROGRESS_END = /\d%\] ?$/;
/** Unfinished lines that are no prompts are mostly tests still running, so only the first few are shown early. */
const EARLY_LINES = 3;
const [LF, CR] = [10, 13];
const NOTHING = Buffer.alloc(0);

function endOfLastLine(bytes: Buffer): number {
  // A final CR may be half of a CRLF.
  return Math.max(bytes.lastIndexOf(LF), bytes.subarray(0, -1).lastIndexOf(CR)) + 1;
}

/** One stream of a command. Decides when to print, and falls back on the original wherever cutting is unsafe. */
export class Channel {
  bytesIn = 0;
  bytesOut = 0;
  linesLeftOut = 0;
  isCut = false;
  readonly #ledger: Ledger;
  readonly #write: (data: Buffer) => void;
  /** Absent once the rest of the stream passes through. */
  #compressor?: Compressor;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  /** Folded before the first cut was known to pay, and so perhaps still to be printed. */
  #undecided: Buffer[] = [];
  #undecidedLines = 0;
  #isMidLine = false;
  #isKeepingUp = false;
  #earlyLinesLeft = EARLY_LINES;

  constructor(job: Job, ledger: Ledger, write: (data: Buffer) => void) {
    this.#compressor = new Compressor(job);
    this.#ledger = ledger;
    this.#write = write;
  }

  get unannouncedLines(): number {
    return this.#isMidLine ? 0 : (this.#compressor?.unannouncedLines ?? 0);
  }

  get isHolding(): boolean {
    return this.#pendingBytes > 0 || this.unannouncedLines > 0;
  }

  push(chunk: Buffer): void {
    this.bytesIn += chunk.length;
    if (this.#compressor && chunk.includes(0)) this.#giveUp();
    if (!this.#compressor) return this.#passThrough(chunk);
    this.#pending.push(chunk);
    this.#pendingBytes += chunk.length;
    // Cutting at offsets that the content alone decides keeps the result independent of how the pipe was read.
    while (this.#pendingBytes > BATCH_BYTES) {
      const end = endOfLastLine(this.#joined().subarray(0, BATCH_BYTES));
      if (end > 0) this.#compress(this.#take(end));
      else this.#passThrough(this.#take(BATCH_BYTES));
      this.#isKeepingUp = true;
    }
  }

  flush(urgent: boolean): void {
    const isBusy = this.#isKeepingUp && !urgent;
    this.#isKeepingUp = false;
    if (isBusy || this.#pendingBytes === 0) return;
    if (this.bytesIn <= SHORT_BYTES) {
      const early = this.#take(this.#pendingBytes);
      this.#attempt((compressor) => compressor.learn(early.subarray(0, endOfLastLine(early))));
      return this.#passThrough(early);
    }
    this.#compress(this.#take(endOfLastLine(this.#joined())));
    if (this.#pendingBytes > 0 && (urgent || this.#shouldShowEarly()))
      this.#passThrough(this.#take(this.#pendingBytes));
  }

  end(failed: boolean): void {
    const rest = this.#take(this.#pendingBytes);
    if (this.bytesIn <= SHORT_BYTES) this.#passThrough(rest);
    else this.#compress(rest, { failed });
  }

  /** Tells of the lines folded since the last one printed, if that is shorter than printing them. */
  announce(howToRecall: () => string): void {
    const slack = this.bytesIn - this.#pendingBytes - this.bytesOut;
    const count = this.unannouncedLines;
    if (slack < 2 * MIN_SAVED_BYTES || !this.#ledger.secure()) return this.#closeGap();
    this.#compressor?.closeGap();
    this.#commit();
    this.writeLine(`[… ${count} lines so far] ${howToRecall()}`);
  }

  writeLine(text: string): void {
    this.#print(Buffer.from(`${this.#isMidLine ? '\n' : ''}${text}\n`));
  }

  #shouldShowEarly(): boolean {
    const text = cleanText(this.#joined().subarray(-200).toString());
    return this.#isMidLine || (PROMPT.test(text) && !PROGRESS_END.test(text)) || this.#earlyLinesLeft-- > 0;
  }

  #joined(): Buffer {
    if (this.#pending.length !== 1) this.#pending = [Buffer.concat(this.#pending, this.#pendingBytes)];
    return this.#pending[0];
  }

  #take(length: number): Buffer {
    const all = this.#joined();
    this.#pending = [all.subarray(length)];
    this.#pendingBytes -= length;
    return all.subarray(0, length);
  }

  #compress(bytes: Buffer, ending?: { failed: boolean }): void {
    // The start of this line is already out, so its rest follows as it is.
    const restOfLine = this.#isMidLine ? bytes.indexOf(LF) + 1 || bytes.length : 0;
    this.#passThrough(bytes.subarray(0, restOfLine));
    const batch = bytes.subarray(restOfLine);
    if (batch.length === 0 && !ending) return;
    this.#ledger.record(batch);
    if (this.isCut && !this.#ledger.secure()) this.#giveUp(batch);
    else this.#printBatch(batch, ending);
  }

  #printBatch(batch: Buffer, ending?: { failed: boolean }): void {
    const gapBefore = this.isCut ? this.#compressor?.gapMarker() : undefined;
    const result = this.#attempt((compressor) => compressor.compress(batch, ending));
    if (!result) {
      this.#print(gapBefore ?? NOTHING);
      return this.#giveUp(batch);
    }
    this.#undecided.push(batch);
    this.#undecidedLines += result.linesLeftOut;
    if (this.isCut || this.#isWorthCutting(result.output)) {
      this.#commit();
      this.#print(result.output);
    } else if (ending || result.output.length > 0 || batch.length > SHORT_BYTES) this.#closeGap();
  }

  #isWorthCutting(output: Buffer): boolean {
    const size = this.#undecided.reduce((sum, bytes) => sum + bytes.length, 0);
    return size - output.length >= Math.max(MIN_SAVED_BYTES, size * MIN_SAVED_SHARE) && this.#ledger.secure();
  }

  #commit(): void {
    this.isCut = true;
    this.linesLeftOut += this.#undecidedLines;
    [this.#undecided, this.#undecidedLines] = [[], 0];
  }

  /** Accounts for all that was held back: by its count once the stream is cut, and before that by printing it. */
  #closeGap(): void {
    const marker = this.#compressor?.closeGap() ?? NOTHING;
    for (const bytes of this.isCut ? [marker] : this.#undecided) this.#print(bytes);
    [this.#undecided, this.#undecidedLines] = [[], 0];
  }

  /** A fault in the compressor must never cost the user the output. */
  #attempt<T>(work: (compressor: Compressor) => T): T | undefined {
    try {
      return this.#compressor && work(this.#compressor);
    } catch {
      this.#compressor = undefined;
      return undefined;
    }
  }

  #giveUp(recorded: Buffer = NOTHING): void {
    this.#closeGap();
    this.#compressor = undefined;
    this.#print(recorded);
    this.#passThrough(this.#take(this.#pendingBytes));
  }

  #passThrough(bytes: Buffer): void {
    if (bytes.length === 0) return;
    this.#closeGap();
    this.#ledger.record(bytes);
    this.#print(bytes);
  }

  #print(bytes: Buffer): void {
    if (bytes.length === 0) return;
    this.bytesOut += bytes.length;
    this.#isMidLine = bytes.at(-1) !== LF;
    this.#write(bytes);
  }
}
