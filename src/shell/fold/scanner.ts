const [LF, CR, ESC, BRACKET, FOUR] = [10, 13, 27, 91, 52];
const [WORD, LOWER, DIGIT, JOINER, UNDERSCORE] = [1, 2, 4, 8, 16];
const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (/[a-z]/.test(character)) return WORD | LOWER;
  if (/[A-Z]/.test(character)) return WORD;
  if (/\d/.test(character)) return DIGIT;
  return character === '/' ? JOINER : character === '_' ? UNDERSCORE : 0;
});
const FNV_PRIME = 16777619;
const ANY_NAME = 1;

/** A digit stands for itself, and a longer number for its length and whether it could be an HTTP error. */
function numberClass(firstDigit: number, length: number): number {
  return length === 1 || (length === 3 && (firstDigit === FOUR || firstDigit === FOUR + 1))
    ? firstDigit * length
    : length;
}

/**
 * Walks the lines of a batch without making strings of them. Lines that differ only in numbers, paths and snake_case
 * names get one fingerprint, unless a number's size or class differs.
 */
export class LineScanner {
  start = 0;
  end = 0;
  fingerprint = 0;
  readonly #bytes: Buffer;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  next(): boolean {
    const bytes = this.#bytes;
    const length = bytes.length;
    let at = (this.start = this.end);
    let hash = 0;
    while (at < length) {
      let byte = bytes[at];
      let classes = CLASSES[byte];
      if (classes === 0) {
        at++;
        hash = Math.imul(hash ^ byte, FNV_PRIME);
        if (byte > ESC) continue;
        if (byte === LF || (byte === CR && bytes[at] !== LF)) break;
        // The letter that ends a colour code is no part of the word after it.
        if (byte === ESC && bytes[at] === BRACKET) {
          for (at++; bytes[at] >= 32 && bytes[at] < 64;) at++;
          if (bytes[at] >= 64) at++;
        }
        continue;
      }
      const wordStart = at;
      const first = byte;
      let word = 0;
      for (let next = classes; next !== 0; next = at < length ? CLASSES[(byte = bytes[at])] : 0) {
        classes |= next;
        word = Math.imul(word ^ byte, FNV_PRIME);
        at++;
      }
      if (classes === DIGIT) word = numberClass(first, at - wordStart);
      else if (classes & (DIGIT | JOINER) || (classes & UNDERSCORE && classes & LOWER)) word = ANY_NAME;
      hash = Math.imul(hash ^ word, FNV_PRIME) ^ (hash >>> 15);
    }
    this.end = at;
    this.fingerprint = hash;
    return at > this.start;
  }
}
