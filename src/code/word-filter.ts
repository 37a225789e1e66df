// A Bloom filter of a text's words. It proves that a file lacks a name, with no need to read the file again.
import { HASH_PRIME, NAME_SEED } from './scan/keys.ts';

const MOST_BITS = 22;
export const IN_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));

export class WordFilter {
  /** Their number is a power of two. */
  readonly bits: Buffer;
  readonly #shift: number;

  constructor(bits: Buffer) {
    this.bits = bits;
    this.#shift = Math.clz32(bits.length * 8) + 1;
  }

  static of(text: Uint8Array): WordFilter {
    // One bit for each byte of the text.
    const width = Math.min(Math.max(32 - Math.clz32(text.length), 8), MOST_BITS);
    const bits = Buffer.alloc(2 ** (width - 3));
    const filter = new WordFilter(bits);
    filter.#forEachBit(text, (bit) => (bits[bit >>> 3] |= 1 << (bit & 7)));
    return filter;
  }

  mayHold(name: string): boolean {
    let holdsAll = true;
    this.#forEachBit(Buffer.from(name), (bit) => (holdsAll &&= (this.bits[bit >>> 3] & (1 << (bit & 7))) !== 0));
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
