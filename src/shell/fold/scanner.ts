const [LF, CR, ESC, SPACE, FOUR, FIVE, BRACKET] = [10, 13, 27, 32, 52, 53, 91];
const [UPPER, LOWER, DIGIT, SLASH, UNDERSCORE] = [1, 2, 4, 8, 16];
const CLASSES = new Uint8Array(256).fill(DIGIT, 48, 58).fill(UPPER, 65, 91).fill(LOWER, 97, 123);
CLASSES[47] = SLASH;
CLASSES[95] = UNDERSCORE;
const FNV_PRIME = 16777619;
const ANY_NAME = 1;
const MIN_COPIES = 8;

/** After one of these comes a test's name, whatever its words. */
const TEST_MARKS = ['✓ ', '✔ ', '--- PASS: ', '=== RUN '].map((mark) => Buffer.from(mark));
const OPENS_MARK = new Uint8Array(256);
for (const mark of TEST_MARKS) OPENS_MARK[mark[0]] = 1;

function markLengthAt(bytes: Buffer, start: number): number {
  for (const mark of TEST_MARKS) {
    let matched = 0;
    while (matched < mark.length && bytes[start + matched] === mark[matched]) matched++;
    if (matched === mark.length) return matched;
  }
  return 0;
}

/** A digit stands for itself, and a longer number for its length and whether it could be an HTTP error. */
function numberClass(firstDigit: number, length: number): number {
  return length === 1 || (length === 3 && (firstDigit === FOUR || firstDigit === FIVE)) ? firstDigit * length : length;
}

/**
 * Walks the lines of a batch without making strings of them. Lines that differ only in numbers, paths and snake_case
 * names get one fingerprint, unless a number's class differs.
 */
export class LineScanner {
  start = 0;
  end = 0;
  fingerprint = 0;
  readonly #bytes: Buffer;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** Moves on over exact copies of the current line, if many follow before `limit`. Returns how many. */
  skipCopies(limit: number): number {
    const size = this.end - this.start;
    let copies = 0;
    for (let step = MIN_COPIES; step >= MIN_COPIES;) {
      const { start, end } = this;
      const span = step * size;
      const isSame = end + span < limit && this.#bytes.compare(this.#bytes, start, start + span, end, end + span) === 0;
      if (isSame) [this.start, this.end, copies] = [start + span, end + span, copies + step];
      step = isSame ? step * 2 : step / 2;
    }
    return copies;
  }

  next(): boolean {
    const bytes = this.#bytes;
    const length = bytes.length;
    let at = (this.start = this.end);
    if (at === length) return false;
    while (at < length - 1 && bytes[at] === SPACE) at++;
    let hash = at - this.start;
    const markLength = OPENS_MARK[bytes[at]] ? markLengthAt(bytes, at) : 0;
    if (markLength > 0) {
      while (at < length && bytes[at] !== LF && bytes[at] !== CR) at++;
      hash = Math.imul(hash + 1, FNV_PRIME) ^ markLength;
    }
    // One loop with few branches, since every byte of a large output passes here.
    let word = 0;
    let classes = 0;
    let wordStart = at;
    for (; at < length; at++) {
      const byte = bytes[at];
      const byteClass = CLASSES[byte];
      if (byteClass !== 0) {
        classes |= byteClass;
        word = Math.imul(word, 33) ^ byte;
        continue;
      }
      if (classes === DIGIT) word = numberClass(bytes[wordStart], at - wordStart);
      else if (classes & (DIGIT | SLASH) || (classes & UNDERSCORE && classes & LOWER)) word = ANY_NAME;
      hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ word ^ (byte << 24), FNV_PRIME);
      word = classes = 0;
      if (byte <= ESC) {
        if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) break;
        // The letter that ends a colour code is no part of the word after it.
        if (byte === ESC && bytes[at + 1] === BRACKET) {
          for (at++; bytes[at + 1] >= SPACE && bytes[at + 1] < 64;) at++;
          if (bytes[at + 1] >= 64) at++;
        }
      }
      wordStart = at + 1;
    }
    this.end = Math.min(at + 1, length);
    // Thirty bits make a small integer, which a Map looks up fastest.
    this.fingerprint = (hash ^ word) >> 2;
    return true;
  }
}
