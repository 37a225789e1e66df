// The scanner's tables have one size for all files. The optimiser makes much faster code for an array that is never
// replaced, and memory that is never touched costs nothing.

export const MAX_SOURCE_BYTES = 64 * 2 ** 20;
/** Of the names that do not stand in the text as they are, such as a module's path. */
export const MAX_SPELLED_BYTES = 16 * 2 ** 20;
/** Ordinary code has this many in 30 MB. */
export const MAX_TOKENS = 6_000_000;
/** Of distinct names, and of distinct search terms. */
export const MAX_NAMES = 1 << 20;

/** A file has more bytes, tokens, names or terms than the tables hold. */
export class TooLargeToScan extends Error {}

/** Shared memory is not counted towards the next garbage collection. */
export const byteTable = (length: number): Uint8Array => new Uint8Array(new SharedArrayBuffer(length));
export const flagTable = (length: number): Uint16Array => new Uint16Array(new SharedArrayBuffer(length * 2));
export const numberTable = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(length * 4));
