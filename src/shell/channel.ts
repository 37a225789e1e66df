import { keepYoungSpaceSmall } from '../base/engine.ts';
import { Compressor } from './compressor.ts';
import { cleanText } from './fold/lines.ts';
import type { Repeats } from './fold/repeats.ts';
import type { Original } from './recall.ts';
import type { Outcome, Job } from './settings.ts';

/** Output up to this size is printed as it is. */
const SHORT_BYTES = 512;
/** Output is judged in batches of this size, which bounds memory. */
const BATCH_BYTES = 1 << 20;
/** The first cut must pay for the closing line, and save this much more, to be worth a reader's doubt. */
const MIN_SAVED_BYTES = 400;
/** What the reader saw in the last run raises no doubt. */
const MIN_SAVED_BYTES_ON_REPEAT = 50;
const MIN_SAVED_SHARE = 0.08;
/** The most that a closing line takes, apart from its command. */
const CLOSING_BYTES = 60;
const PROMPT = /[:?>$#»›❯)\]] *$/;
const PROGRESS_END = /\d%\] *$/;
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
  isCut = false;
  readonly #original: Original;
  readonly #write: (data: Buffer) => void;
  readonly #compressor: Compressor;
  readonly #minSaved: number;
  readonly #readsAll: boolean;
  #hasGivenUp = false;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  /** Folded before the first cut was known to pay, and so perhaps still to be printed. */
  #undecided: Buffer[] = [];
  /** Lines that the compressor left out, but that were printed all the same. */
  #linesRestored = 0;
  #isMidLine = false;
  #isKeepingUp = false;
  #earlyLinesLeft = EARLY_LINES;

  constructor(job: Job, original: Original, repeats: Repeats, write: (data: Buffer) => void) {
    this.#compressor = new Compressor(job, repeats);
    this.#minSaved = repeats.hasLastRun ? MIN_SAVED_BYTES_ON_REPEAT : MIN_SAVED_BYTES;
    this.#readsAll = job.reader?.conversation !== undefined;
    this.#original = original;
    this.#write = write;
  }

  get linesLeftOut(): number {
    return this.#compressor.linesLeftOut - this.#linesRestored;
  }

  get hasUnannouncedLines(): boolean {
    return this.#compressor.gap.lineCount > 0;
  }

  get isHolding(): boolean {
    return this.#pendingBytes > 0 || this.hasUnannouncedLines;
  }

  push(chunk: Buffer): void {
    this.bytesIn += chunk.length;
    if (!this.#hasGivenUp && chunk.includes(0)) this.#giveUp();
    if (this.#hasGivenUp) return this.#passThrough(chunk);
    this.#pending.push(chunk);
    this.#pendingBytes += chunk.length;
    // Cutting at offsets that the content alone decides keeps the result independent of how the pipe was read.
    while (this.#pendingBytes > BATCH_BYTES) {
      if (this.bytesIn < 2 * BATCH_BYTES) keepYoungSpaceSmall();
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
    this.#compress(this.#take(endOfLastLine(this.#joined())));
    // The first flush always shows a sign of life, and a pass is the only line that short output holds back.
    const isShort = this.bytesIn <= SHORT_BYTES;
    if (this.bytesOut === 0 || (isShort && !this.#compressor.gap.holdsOnlyPasses)) this.#closeGap();
    if (this.#pendingBytes > 0 && (urgent || this.#shouldShowEarly())) this.#passThrough(this.#take());
  }

  end(failed: boolean): void {
    // Short output is never cut, but in a conversation its failures have to be known.
    if ((this.bytesIn <= SHORT_BYTES && !this.#readsAll) || this.#hasGivenUp) this.#giveUp();
    else this.#compress(this.#take(), { failed });
  }

  /** Tells of the lines folded since the last one printed, and where to find them if the savings pay for that. */
  announce(): void {
    const saved = this.bytesIn - this.#pendingBytes - this.bytesOut;
    const { gap } = this.#compressor;
    if (!this.isCut || !gap.isWorthAMarker || saved < 2 * this.#closingBytes()) return this.#closeGap();
    const count = gap.lineCount;
    gap.close();
    this.writeLine(`[… ${count} lines so far] ${this.#original.recallCommand} ${this.#original.publish()}`);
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

  #take(length = this.#pendingBytes): Buffer {
    const all = this.#joined();
    this.#pending = [all.subarray(length)];
    this.#pendingBytes -= length;
    return all.subarray(0, length);
  }

  #compress(bytes: Buffer, ending?: Outcome): void {
    // The start of this line is already out, so its rest follows as it is.
    const restOfLine = this.#isMidLine ? bytes.indexOf(LF) + 1 || bytes.length : 0;
    this.#passThrough(bytes.subarray(0, restOfLine));
    const batch = bytes.subarray(restOfLine);
    if (batch.length === 0 && !ending) return;
    this.#original.append(batch);
    const isSafe = !this.isCut || this.#original.secure();
    const output = isSafe ? this.#attempt(() => this.#compressor.compress(batch, ending)) : undefined;
    if (!output) return this.#giveUp(batch);
    this.#undecided.push(batch);
    if (this.isCut || this.#isWorthCutting(output)) {
      this.isCut = true;
      this.#undecided = [];
      this.#print(output);
    } else if (ending || output.length > 0 || batch.length > SHORT_BYTES) this.#closeGap();
  }

  #isWorthCutting(output: Buffer): boolean {
    const size = this.#undecided.reduce((sum, bytes) => sum + bytes.length, 0);
    const saved = size - output.length;
    const pays = saved >= size * MIN_SAVED_SHARE && saved > this.#minSaved && this.bytesIn > SHORT_BYTES;
    return pays && saved >= this.#minSaved + this.#closingBytes() && this.#original.secure();
  }

  #closingBytes(): number {
    return CLOSING_BYTES + Buffer.byteLength(this.#original.recallCommand);
  }

  /** Accounts for all that was held back: by its count once the stream is cut, and before that by printing it. */
  #closeGap(): void {
    const marker = this.#compressor.gap.close();
    if (this.isCut) return this.#print(marker);
    for (const bytes of this.#undecided.splice(0)) this.#print(bytes);
    this.#linesRestored = this.#compressor.linesLeftOut;
  }

  /** A fault in the compressor must never cost the user the output. */
  #attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch {
      this.#hasGivenUp = true;
      return undefined;
    }
  }

  /** From here on, the stream passes through. */
  #giveUp(alreadySaved: Buffer = NOTHING): void {
    this.#hasGivenUp = true;
    this.#closeGap();
    this.#print(alreadySaved);
    this.#passThrough(this.#take());
  }

  #passThrough(bytes: Buffer): void {
    if (bytes.length === 0) return;
    this.#closeGap();
    this.#original.append(bytes);
    this.#print(bytes);
  }

  #print(bytes: Buffer): void {
    if (bytes.length === 0) return;
    this.bytesOut += bytes.length;
    this.#isMidLine = bytes.at(-1) !== LF;
    this.#write(bytes);
  }
}
