import fs from 'node:fs';
import { isBinary, SNIFFED_BYTES } from '../store/content.ts';

/** A larger file is sniffed before the rest of it is read. */
const READ_AT_ONCE_BYTES = 256 * 2 ** 10;
/** In case a link or a pipe has taken the file's place since it was looked at. */
const OPEN_FLAGS = fs.constants.O_RDONLY | (fs.constants.O_NOFOLLOW ?? 0) | (fs.constants.O_NONBLOCK ?? 0);

/** Reads file after file into one buffer, so each result is valid only until the next call. */
export class ReadBuffer {
  #buffer = Buffer.alloc(0);

  /** Unless `isWhole`, only the start of a large binary file. */
  read(file: string, size: number, isWhole = false): Buffer {
    if (this.#buffer.length < size)
      this.#buffer = Buffer.allocUnsafeSlow(Math.max(size + (size >> 1), READ_AT_ONCE_BYTES));
    const descriptor = fs.openSync(file, OPEN_FLAGS);
    try {
      const isSniffed = !isWhole && size > READ_AT_ONCE_BYTES;
      let filled = isSniffed ? fs.readSync(descriptor, this.#buffer, 0, SNIFFED_BYTES, null) : 0;
      const end = filled > 0 && isBinary(this.#buffer.subarray(0, filled)) ? filled : size;
      for (let got = 1; got > 0 && filled < end; filled += got)
        got = fs.readSync(descriptor, this.#buffer, filled, end - filled, null);
      return this.#buffer.subarray(0, filled);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** For a file whose size is not known. */
  readAtMost(file: string, mostBytes: number): Buffer {
    const descriptor = fs.openSync(file, OPEN_FLAGS);
    try {
      const filled = fs.readSync(descriptor, this.#buffer, 0, this.#buffer.length, null);
      if (filled < this.#buffer.length) return this.#buffer.subarray(0, filled);
      return this.read(file, Math.min(fs.fstatSync(descriptor).size, mostBytes));
    } finally {
      fs.closeSync(descriptor);
    }
  }
}
