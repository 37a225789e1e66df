import type { Readable } from 'node:stream';

/** The longest message, in characters, in either direction. */
export const LONGEST_MESSAGE = 128 * 2 ** 20;
export const TOO_LONG = `a message of more than ${LONGEST_MESSAGE / 2 ** 20} MiB`;

export interface LineLimit {
  length: number;
  /** Gets the start of a longer line. Its rest is dropped, so that it cannot fill the memory. */
  onExcess(start: string): void;
}

/** Calls `onLine` for each line that its newline has completed. Returns a way to see what is still incomplete. */
export function readLines(stream: Readable, onLine: (line: string) => void, limit?: LineLimit): () => string {
  let partial = '';
  let dropping = false;
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    let start = 0;
    for (let end; (end = chunk.indexOf('\n', start)) !== -1; start = end + 1) {
      const line = partial + chunk.slice(start, end);
      partial = '';
      if (dropping) dropping = false;
      else onLine(line);
    }
    if (dropping || start === chunk.length) return;
    partial += chunk.slice(start);
    if (limit && partial.length > limit.length) {
      limit.onExcess(partial);
      [partial, dropping] = ['', true];
    }
  });
  return () => partial;
}
