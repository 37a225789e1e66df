import { type Kind, kindOf } from './kinds.ts';

/** `merged` lines are accounted for by a note elsewhere; `folded` ones by a count in their place. */
export type Fate = 'open' | 'kept' | 'folded' | 'merged';

export interface Line {
  /** Without colour or line end. */
  text: string;
  /** The line as it came, with its line end. */
  raw: Buffer;
  kind: Kind;
  fate: Fate;
  /** Above 1 for a run of lines that were folded unread. */
  count: number;
  fingerprint: number;
  /** Printed below the line. Whoever adds a note has merged lines that were longer. */
  note?: string;
}

const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][A-Z\d]|[78=>M])/g;
const [LF, CR, ESC, BRACKET, ZERO, FOUR] = [10, 13, 27, 91, 48, 52];

export function cleanText(text: string): string {
  return text.includes('\x1b') ? text.replace(ESCAPES, '') : text;
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

export function readLine(raw: Buffer, fingerprint: number): Line {
  const text = cleanText(raw.toString()).trimEnd();
  const isOverwritten = raw.at(-1) === CR;
  return { text, raw, kind: kindOf(text, isOverwritten), fate: 'open', count: 1, fingerprint };
}

const BANNER = /^([=_⎯─*#~-])\1{11}/;
const BANNER_RULES = /^([=_⎯─*#~-])\1{4,}|([=_⎯─*#~-])\2{4,}(?=(\[\d+\/\d+\]⎯)?$)/g;

/** The bytes to print for a line, which are never more than it came with. */
export function printedForm({ text, raw }: Line): Buffer {
  const lineEnd = raw.at(-1) === LF || raw.at(-1) === CR ? '\n' : '';
  // Bytes that are not UTF-8 go out as they came in.
  if (text.includes('\ufffd')) return Buffer.from(cleanText(raw.toString('latin1')), 'latin1');
  const shown = BANNER.test(text) ? text.replace(BANNER_RULES, (rule) => rule.slice(0, 3)) : text;
  return Buffer.from(shown + lineEnd);
}

const [WORD, LOWER, DIGIT, JOINER, UNDERSCORE] = [1, 2, 4, 8, 16];
const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (/[a-z]/.test(character)) return WORD | LOWER;
  if (/[A-Z]/.test(character)) return WORD;
  if (/\d/.test(character)) return DIGIT;
  return character === '/' ? JOINER : character === '_' ? UNDERSCORE : 0;
});
const FNV_PRIME = 16777619;
const [ANY_VALUE, JUST_ZERO, HTTP_ERROR] = [1, 2, 3];

function numberClass(firstDigit: number, digits: number): number {
  if (digits === 1 && firstDigit === ZERO) return JUST_ZERO;
  return digits === 3 && (firstDigit === FOUR || firstDigit === FOUR + 1) ? HTTP_ERROR : ANY_VALUE;
}

/**
 * Walks the lines of a batch without making strings of them. Lines that differ only in numbers, paths and snake_case
 * names get one fingerprint; zero, and numbers that could be an HTTP error, count as words of their own.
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
      else if (classes & (DIGIT | JOINER) || (classes & UNDERSCORE && classes & LOWER)) word = ANY_VALUE;
      hash = Math.imul(hash ^ word, FNV_PRIME) ^ (hash >>> 15);
    }
    this.end = at;
    this.fingerprint = hash;
    return at > this.start;
  }
}
