import { writeSync } from 'node:fs';
import { codeOf } from '../../base/errors.ts';
import type { StreamName } from '../../shell/run.ts';

/** Writes all of `bytes` before it returns, which holds a fast command back. False means that the reader has left. */
export function writeStream(stream: StreamName, bytes: Uint8Array): boolean {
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
