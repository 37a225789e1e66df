import { Channel, type Ledger } from './channel.ts';
import { labelOf } from './commands.ts';
import { recordGain } from './gain.ts';
import { Original } from './recall.ts';
import type { StreamName } from './run.ts';
import type { Job } from './settings.ts';

export type Write = (stream: StreamName, data: Buffer) => void;

/** While a command runs, its folded lines are announced after this long, and then after four times as long again. */
const FIRST_NOTICE_MS = 10_000;

/** The output of one run: compresses each stream, saves the original, and closes with the line that tells of both. */
export class Session {
  readonly #job: Job;
  readonly #original: Original;
  readonly #channels: Channel[];
  readonly #started = Date.now();
  #noticeAfterMs = FIRST_NOTICE_MS;

  constructor(job: Job, write: Write) {
    this.#job = job;
    const original = new Original(job.cwd, job.env);
    const ledger: Ledger = { record: (bytes) => original.append(bytes), secure: () => original.secure() };
    this.#original = original;
    this.#channels = (['stdout', 'stderr'] as const).map(
      (stream) => new Channel(job, ledger, (data) => write(stream, data)),
    );
  }

  push(stream: StreamName, chunk: Buffer): void {
    this.#channels[stream === 'stdout' ? 0 : 1].push(chunk);
  }

  /** Prints what can be decided so far. Returns whether something is still held that a later call may print. */
  flush({ urgent }: { urgent: boolean }): boolean {
    for (const channel of this.#channels) channel.flush(urgent);
    const waiting = this.#channels.filter((channel) => channel.unannouncedLines > 0);
    if (waiting.length > 0 && Date.now() - this.#started >= this.#noticeAfterMs) {
      this.#noticeAfterMs = 4 * (Date.now() - this.#started);
      for (const channel of waiting) channel.announce(() => `reliary recall ${this.#original.publish()}`);
    }
    return this.#channels.some((channel) => channel.isHolding);
  }

  /** Returns the recall ID, if anything was left out. */
  finish(status: number | undefined): string | undefined {
    for (const channel of this.#channels) channel.end(Boolean(status));
    const total = (count: (channel: Channel) => number) => count(this.#channels[0]) + count(this.#channels[1]);
    const cut = this.#channels.find((channel) => channel.isCut);
    const id = this.#original.close(cut !== undefined);
    const leftOut = total((channel) => channel.linesLeftOut);
    const summary = leftOut > 0 ? `${leftOut} ${leftOut === 1 ? 'line' : 'lines'} left out` : 'laid out tightly';
    cut?.writeLine(`[${status ? `exit ${status}, ` : ''}${summary}] reliary recall ${id}`);
    const [bytesIn, bytesOut] = [total((channel) => channel.bytesIn), total((channel) => channel.bytesOut)];
    recordGain(this.#job.env, { command: labelOf(this.#job.command), runs: 1, bytesIn, bytesOut });
    return id;
  }
}
