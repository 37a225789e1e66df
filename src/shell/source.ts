import { closeSync, readSync } from 'node:fs';
import { Socket } from 'node:net';

/** After the command's exit, a pipe is read until it has been quiet this long, but no longer than the limit. */
const QUIET_MS = 100;
const LINGER_LIMIT_MS = 1000;
const PIPE_BYTES = 65_536;

/** Our end of one pipe from a command. */
export class Source {
  /** A descriptor becomes a socket only when it has to, since that takes longer than a quick command does. */
  #pipe: number | Socket;
  readonly #onData: (chunk: Buffer) => boolean;

  /** `onData` returns false once nobody reads the output any more. */
  constructor(pipe: number | Socket, onData: (chunk: Buffer) => boolean) {
    this.#pipe = pipe;
    this.#onData = onData;
  }

  listen(): Socket {
    const pipe = typeof this.#pipe === 'number' ? new Socket({ fd: this.#pipe, writable: false }) : this.#pipe;
    // Closing our end gives the command the broken pipe that it would have met without us.
    if (pipe.listenerCount('data') === 0) pipe.on('data', (chunk) => this.#onData(chunk) || pipe.destroy());
    return (this.#pipe = pipe);
  }

  /** Reads the rest after the command has exited. Returns the pipe, paused, if a background process still holds it. */
  async drain(): Promise<Socket | undefined> {
    if (typeof this.#pipe === 'number' && this.#readToEnd(this.#pipe)) return void closeSync(this.#pipe);
    const pipe = this.listen();
    if (pipe.destroyed || pipe.readableEnded) return undefined;
    let [bytesRead, roundsLeft] = [-1, LINGER_LIMIT_MS / QUIET_MS];
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      pipe.once('close', resolve);
      timer = setInterval(() => {
        if (pipe.bytesRead === bytesRead || roundsLeft-- === 0) resolve();
        bytesRead = pipe.bytesRead;
      }, QUIET_MS);
    });
    clearInterval(timer);
    return pipe.destroyed ? undefined : pipe.pause().removeAllListeners('data');
  }

  /** Whether one read was all that it took. */
  #readToEnd(descriptor: number): boolean {
    const readOnce = () => {
      const buffer = Buffer.allocUnsafe(PIPE_BYTES);
      const length = readSync(descriptor, buffer, 0, PIPE_BYTES, null);
      if (length > 0) this.#onData(buffer.subarray(0, length));
      return length;
    };
    try {
      return readOnce() === 0 || readOnce() === 0;
    } catch {
      return false; // Empty, but still open.
    }
  }
}
