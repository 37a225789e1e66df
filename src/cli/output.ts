import { writeSync } from 'node:fs';
import { codeOf } from '../base/errors.ts';
import type { Invocation } from './command.ts';

/** Writes all of `bytes` before it returns. False means that the reader has left. */
export function writeStream(stream: 'stdout' | 'stderr', bytes: Uint8Array): boolean {
  // The Windows console needs Node's translation.
  if (process.platform === 'win32') return process[stream].write(bytes) || process[stream].writable;
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(stream === 'stdout' ? 1 : 2, bytes, written);
    } catch (error) {
      if (codeOf(error) === 'EPIPE' || codeOf(error) === 'ECONNRESET') return false;
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return true;
}

/** A reader that has left, as `head` does, is no error. */
export function writeOut(data: string | Uint8Array): void {
  writeStream('stdout', typeof data === 'string' ? Buffer.from(data) : data);
}

export function print(text: string): void {
  writeOut(text.endsWith('\n') ? text : `${text}\n`);
}

/** Prints a result as JSON when that was asked for, else as `render` words it. */
export function printResult<T>({ globals }: Invocation<unknown>, result: T, render: (result: T) => string): void {
  print(globals.format === 'json' ? JSON.stringify(result, null, 2) : render(result));
}

/** A remark beside the result, which `--quiet` drops. */
export function note({ globals }: Invocation<unknown>, text: string): void {
  if (!globals.quiet) process.stderr.write(`${text}\n`);
}

/** Colours text for a terminal. In a pipe or under `NO_COLOR` it stays plain. */
export function styled(
  { env }: Invocation<unknown>,
  style: 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan',
  text: string,
): string {
  if (env.NO_COLOR || env.TERM === 'dumb' || !process.stdout.isTTY) return text;
  return process.getBuiltinModule('node:util').styleText(style, text);
}
