import { counted } from '../base/words.ts';
import { Channel } from './channel.ts';
import { labelOf } from './commands.ts';
import { Repeats } from './fold/repeats.ts';
import { recordGain } from './gain.ts';
import { LastRun } from './last-run.ts';
import { Original } from './recall.ts';
import type { StreamName } from './run.ts';
import { type Job, LARGEST_ROOM } from './settings.ts';

export type Write = (stream: StreamName, data: Buffer) => void;

/** While a command runs, its folded lines are announced after this long, and again when it has run four times as long. */
const FIRST_NOTICE_MS = 15_000;
const NOTICE_AFTER_SIGNAL_MS = 1000;

/** The output of one run: compresses each stream, saves the original, and closes with the line that tells of both. */
export class Session {
  readonly #job: Job;
  readonly #original: Original;
  readonly #lastRun?: LastRun;
  readonly #repeats: Repeats;
  readonly #channels: Channel[];
  readonly #started = Date.now();
  #noticeAfterMs = FIRST_NOTICE_MS;

  constructor(job: Job, write: Write) {
    this.#job = job;
    this.#original = new Original(job.cwd, job.env);
    if (job.reader?.conversation) this.#lastRun = new LastRun(job);
    this.#repeats = new Repeats(this.#lastRun?.seen);
    this.#channels = (['stdout', 'stderr'] as const).map(
      (stream) => new Channel(job, this.#original, this.#repeats, (data) => write(stream, data)),
    );
  }

  push(stream: StreamName, chunk: Buffer): void {
    this.#channels[stream === 'stdout' ? 0 : 1].push(chunk);
  }

  /** Prints what can be decided so far. Returns whether something is still held that a later call may print. */
  flush({ urgent }: { urgent: boolean }): boolean {
    for (const channel of this.#channels) channel.flush(urgent);
    const waiting = this.#channels.filter((channel) => channel.hasUnannouncedLines);
    const elapsedMs = Date.now() - this.#started;
    // A command that outlives a signal may be killed together with us, before any closing line.
    if (urgent) this.#noticeAfterMs = Math.min(this.#noticeAfterMs, elapsedMs + NOTICE_AFTER_SIGNAL_MS);
    if (waiting.length > 0 && elapsedMs >= this.#noticeAfterMs) {
      this.#noticeAfterMs = 4 * elapsedMs;
      for (const channel of waiting) channel.announce();
    }
    return this.#channels.some((channel) => channel.isHolding);
  }

  /** Returns the recall ID, if anything was left out. */
  finish(status: number | undefined): string | undefined {
    for (const channel of this.#channels) channel.end(Boolean(status));
    const total = (field: 'linesLeftOut' | 'bytesIn' | 'bytesOut') =>
      this.#channels[0][field] + this.#channels[1][field];
    const cut = this.#channels.find((channel) => channel.isCut);
    const id = this.#original.close(cut !== undefined);
    const leftOut = total('linesLeftOut');
    const summary = leftOut > 0 ? `${counted(leftOut, 'line')} left out` : 'laid out tightly';
    const { seen } = this.#repeats;
    // With no report to go by, only a run that passed has news, and only cut output has room for it.
    const news =
      (seen.failures.size > 0 || (cut && status === 0)) && this.#lastRun?.describe(seen, status, cut !== undefined);
    if (news) (cut ?? this.#channels[0]).writeLine(news);
    cut?.writeLine(`[${status ? `exit ${status}, ` : ''}${summary}] ${this.#original.recallCommand} ${id}`);
    const room = (this.#job.reader?.room ?? LARGEST_ROOM)[status ? 'failing' : 'passing'];
    this.#lastRun?.save(seen, status, total('bytesOut') <= room);
    const command = labelOf(this.#job.command);
    recordGain(this.#job.env, { command, runs: 1, bytesIn: total('bytesIn'), bytesOut: total('bytesOut') });
    return id;
  }
}
