// A Bloom filter of a text's words. It proves that a file lacks a name, with no need to read the file again.
import { HASH_PRIME, NAME_SEED } from './scan/keys.ts';

const MOST_BITS = 23;
export const IN_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));

export class WordFilter {
  readonly #bits: Uint8Array;
  readonly #shift: number;

  constructor(text: Uint8Array) {
    // One bit for each byte of the text.
    const width = Math.min(Math.max(32 - Math.clz32(text.length), 8), MOST_BITS);
    const bits = (this.#bits = new Uint8Array(2 ** (width - 3)));
    this.#shift = 32 - width;
    this.#forEachBit(text, (bit) => (bits[bit >>> 3] |= 1 << (bit & 7)));
  }

  mayHold(name: string): boolean {
    let holdsAll = true;
    this.#forEachBit(Buffer.from(name), (bit) => (holdsAll &&= (this.#bits[bit >>> 3] & (1 << (bit & 7))) !== 0));
    return holdsAll;
  }

  /** Each word has two bits. */
  #forEachBit(text: Uint8Array, visit: (bit: number) => void): void {
    for (let at = 0; at < text.length; at++) {
      if (IN_WORD[text[at]] === 0) continue;
      let hash = NAME_SEED;
      for (; at < text.length && IN_WORD[text[at]] === 1; at++) hash = Math.imul(hash ^ text[at], HASH_PRIME);
      visit(Math.imul(hash, 0x9e3779b1) >>> this.#shift);
      visit(Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> this.#shift);
    }
  }
}
