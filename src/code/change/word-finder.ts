// Finds many words in a text at once, with no string for any of them.
import { HASH_PRIME, NAME_SEED } from '../scan/keys.ts';

const NEWLINE = 10;
/** UTF-8 starts the signs of Latin-1 and most others with these, as the dot in the `runtime·main` of Go's assembly. */
const SIGN_LEADS = [0xc2, 0xe2];
const isWordByte = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte >= 0x80 ? !SIGN_LEADS.includes(byte) : /\w/.test(String.fromCharCode(byte))),
);
const startsWord = isWordByte.slice().fill(0, 0x80, 0xc0);

/** The longest stretch of a name that is read as one word: `empty` for `empty?`. */
export function wordOf(name: string): string {
  const words = name.split(/[^\w\u00c0-\u1fff\u3000-\uffff]+/);
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest));
}

export class WordFinder {
  /** Pairs of a hash and one more than a word's index. */
  private readonly slots: Int32Array;
  private readonly bytes: Buffer;
  /** Where each word starts in `bytes`, and where one more would. */
  private readonly starts: Int32Array;

  constructor(words: readonly string[]) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(words.length * 4 + 2)));
    this.bytes = Buffer.from(`${words.join('\n')}\n`);
    this.starts = new Int32Array(words.length + 1);
    const { slots, bytes, starts } = this;
    for (let index = 0, at = 0; index < words.length; index++) {
      let hash = NAME_SEED;
      for (; bytes[at] !== NEWLINE; at++) hash = Math.imul(hash ^ bytes[at], HASH_PRIME);
      starts[index + 1] = ++at;
      let slot = this.firstSlot(hash);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = hash;
      slots[slot + 1] = index + 1;
    }
  }

  private firstSlot(hash: number): number {
    return (hash ^ (hash >>> 15)) & (this.slots.length - 2);
  }

  private isWordAt(index: number, text: Uint8Array, from: number, to: number): boolean {
    const { bytes, starts } = this;
    const shift = starts[index] - from;
    if (starts[index + 1] - 1 - shift !== to) return false;
    for (let at = from; at < to; at++) if (text[at] !== bytes[at + shift]) return false;
    return true;
  }

  /** For the index of each word that the text holds: its places, as pairs of a line and an offset. */
  find(text: Uint8Array): Map<number, number[]> {
    const found = new Map<number, number[]>();
    const { slots } = this;
    const { length } = text;
    let line = 1;
    for (let at = 0; at < length;) {
      let byte = text[at];
      if (startsWord[byte] === 0) {
        if (byte === NEWLINE) line++;
        at++;
        continue;
      }
      const from = at;
      let hash = NAME_SEED;
      do hash = Math.imul(hash ^ byte, HASH_PRIME);
      while (++at < length && isWordByte[(byte = text[at])] === 1);
      for (let slot = this.firstSlot(hash); slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
        const index = slots[slot + 1] - 1;
        if (slots[slot] !== hash || !this.isWordAt(index, text, from, at)) continue;
        const places = found.get(index);
        if (places === undefined) found.set(index, [line, from]);
        else places.push(line, from);
        break;
      }
    }
    return found;
  }
}
