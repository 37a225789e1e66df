import type { Listener, StreamName } from './run.ts';
import type { Job } from './settings.ts';
import type { Session, Write } from './session.ts';

/** Output is held this long at most, so that a prompt or a server's first lines show. */
const HOLD_MS = 1200;
const HOLD_AFTER_SIGNAL_MS = 20;

/** Feeds a session from a running command, and keeps the time for it. The engine loads with the first output. */
export class LiveOutput implements Listener {
  readonly #job: Job;
  readonly #write: Write;
  readonly #closedStreams = new Set<StreamName>();
  #session?: Promise<Session>;
  #timer?: NodeJS.Timeout;
  #holdMs = HOLD_MS;

  /** `write` returns false once the reader of that stream has left. */
  constructor(job: Job, write: (stream: StreamName, data: Buffer) => boolean) {
    this.#job = job;
    this.#write = (stream, data) => void (write(stream, data) || this.#closedStreams.add(stream));
  }

  onData(stream: StreamName, chunk: Buffer): boolean {
    void this.#start().then((session) => session.push(stream, chunk));
    this.#timer ??= setTimeout(() => this.#flush(), this.#holdMs);
    return !this.#closedStreams.has(stream);
  }

  onSignal(): void {
    this.#holdMs = HOLD_AFTER_SIGNAL_MS;
    this.#flush();
  }

  async finish(status: number | undefined): Promise<void> {
    // A run that printed nothing still outdates the one before it.
    const session = await (this.#job.reader?.conversation ? this.#start() : this.#session);
    clearTimeout(this.#timer);
    session?.finish(status);
  }

  #start(): Promise<Session> {
    return (this.#session ??= import('./session.ts').then(({ Session }) => new Session(this.#job, this.#write)));
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    void this.#session?.then((session) => {
      const isHoldingMore = session.flush({ urgent: this.#holdMs === HOLD_AFTER_SIGNAL_MS });
      if (isHoldingMore) this.#timer ??= setTimeout(() => this.#flush(), HOLD_MS);
    });
  }
}
