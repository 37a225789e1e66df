// A file's text as the ranker reads it: its terms and words as numbers, line by line.
import { pairHash } from '../../scan/keys.ts';
import { forEachRun, MIN_TERM_BYTES } from '../../scan/terms.ts';

export interface Stretch {
  /** The keys of its terms, and the line of each. */
  terms: Int32Array;
  lines: Int32Array;
  /** At the last term of each word of code, a hash of all its terms: `readAhead` and `read_ahead` are one. Else 0. */
  words: Int32Array;
}

const [TAB, NEWLINE, SPACE, UNDERSCORE] = Buffer.from('\t\n _');
/** What the lines of a comment or an attribute start with, in most languages. */
const [SLASH, STAR, HASH] = Buffer.from('/*#');

/** A name as one of `Stretch.words`. */
export function wordOf(name: string): number {
  let word = 0;
  forEachRun(Buffer.from(name), (start, end, key) => {
    if (end - start >= MIN_TERM_BYTES) word = word === 0 ? key | 0 : pairHash(word, key);
  });
  return word;
}

export class Text {
  readonly #all: Stretch;
  /** For each line, how many terms stand before it. */
  readonly #before = [0, 0];
  /** For each line, its first byte after the indentation. */
  readonly #firstBytes = [0];

  constructor(source: Uint8Array) {
    for (let at = 0; at < source.length; at++) {
      while (source[at] === SPACE || source[at] === TAB) at++;
      this.#firstBytes.push(source[at]);
      while (at < source.length && source[at] !== NEWLINE) at++;
    }
    const [terms, lines, words] = [0, 1, 2].map(() => new Int32Array(source.length >> 1));
    let [count, lastEnd] = [0, -2];
    forEachRun(source, (start, end, key, line) => {
      while (this.#before.length <= line) this.#before.push(count);
      if (end - start < MIN_TERM_BYTES) return;
      const first = this.#firstBytes[line];
      if (first !== SLASH && first !== STAR) {
        const goesOn = start === lastEnd || (start === lastEnd + 1 && source[lastEnd] === UNDERSCORE);
        words[count] = goesOn ? pairHash(words[count - 1], key) : key;
        if (goesOn) words[count - 1] = 0;
        lastEnd = end;
      }
      terms[count] = key;
      lines[count++] = line;
    });
    this.#all = { terms: terms.slice(0, count), lines: lines.slice(0, count), words: words.slice(0, count) };
  }

  get lineCount(): number {
    return this.#firstBytes.length - 1;
  }

  isComment(line: number): boolean {
    const first = this.#firstBytes[line];
    return first === SLASH || first === STAR || first === HASH;
  }

  hasTerms(line: number): boolean {
    return this.#startOf(line) < this.#startOf(line + 1);
  }

  #startOf(line: number): number {
    return this.#before[line] ?? this.#all.terms.length;
  }

  between(firstLine: number, lastLine: number): Stretch {
    const from = this.#startOf(firstLine);
    const to = this.#startOf(lastLine + 1);
    const { terms, lines, words } = this.#all;
    return { terms: terms.subarray(from, to), lines: lines.subarray(from, to), words: words.subarray(from, to) };
  }

  /** Each word once. */
  distinctWords(): Int32Array {
    const { words } = this.#all;
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(words.length + 2)) * 2);
    const distinct = [];
    for (let at = 0; at < words.length; at++) {
      let slot = words[at] & (slots.length - 1);
      while (slots[slot] !== 0 && slots[slot] !== words[at]) slot = (slot + 1) & (slots.length - 1);
      if (slots[slot] !== words[at]) distinct.push((slots[slot] = words[at]));
    }
    return Int32Array.from(distinct);
  }
}
