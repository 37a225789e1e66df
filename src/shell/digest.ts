import type { Hash } from 'node:crypto';

/** Up to here, hashing in a loop takes less time than loading `node:crypto`. */
const SMALL_BYTES = 64 << 10;

/** Two lanes of FNV-1a with different primes, which is enough to tell a few hundred outputs apart. */
function smallDigest(bytes: Uint8Array): string {
  let [first, second] = [0x811c9dc5, 0x811c9dc5];
  for (let index = 0; index < bytes.length; index++) {
    first = Math.imul(first ^ bytes[index], 0x01000193);
    second = Math.imul(second ^ bytes[index], 0x5bd1e995);
  }
  return [first, second].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}

export function digestOf(text: string): string {
  return smallDigest(Buffer.from(text));
}

/** Hex digits that stand for a stream's content, however it was split. */
export class Digest {
  readonly #held: Buffer[] = [];
  #size = 0;
  #hash?: Hash;

  update(bytes: Buffer): void {
    this.#held.push(bytes);
    this.#size += bytes.length;
    if (this.#size <= SMALL_BYTES) return;
    this.#hash ??= process.getBuiltinModule('node:crypto').createHash('sha1');
    for (const each of this.#held.splice(0)) this.#hash.update(each);
  }

  hex(): string {
    return this.#hash?.digest('hex') ?? smallDigest(Buffer.concat(this.#held));
  }
}
