// The terms of one segment, spelt out. Postings know only hashes, so they cannot say which files hold a part of a word:
// `vfs_read` is also in `devfs_readv`. The vocabulary says which terms end in `vfs`, and those can be looked up.
//
// It is each term once, in small letters, with a line feed on either side.
import { termKey } from '../scan/keys.ts';
import { countedTerms, lengthInCheck, TermField, toSmall } from '../scan/terms.ts';
import { asBuffer } from './content.ts';

const NEWLINE = 10;
const FIRST_SLOTS = 1 << 10;

/** Some letters, and whether they must be a term's first or last. */
export interface TermPart {
  letters: Uint8Array;
  isStart: boolean;
  isEnd: boolean;
}

export class VocabularyCollector {
  /** Pairs of a hash and a check, open-addressed. No term has the check 0. */
  #seen = new Int32Array(FIRST_SLOTS * 2);
  #count = 0;
  #text = new Uint8Array(FIRST_SLOTS).fill(NEWLINE, 0, 1);
  #length = 1;

  /** Adds the terms that were last counted, which were those of `source`. */
  add(source: Uint8Array): void {
    const { offsets, fields } = countedTerms();
    for (let index = 0; index < offsets.length; index++) {
      const term = offsets[index];
      const check = fields[term + TermField.Check];
      if (check !== 0 && this.#isNew(fields[term + TermField.Hash], check))
        this.#append(source, fields[term + TermField.Start], lengthInCheck(check));
    }
  }

  #isNew(hash: number, check: number): boolean {
    const seen = this.#seen;
    const mask = seen.length - 2;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; seen[slot + 1] !== 0; slot = (slot + 2) & mask)
      if (seen[slot] === hash && seen[slot + 1] === check) return false;
    seen[slot] = hash;
    seen[slot + 1] = check;
    if (++this.#count * 4 > mask) {
      [this.#seen, this.#count] = [new Int32Array(seen.length * 4), 0];
      for (let at = 0; at < seen.length; at += 2) if (seen[at + 1] !== 0) this.#isNew(seen[at], seen[at + 1]);
    }
    return true;
  }

  #append(source: Uint8Array, start: number, length: number): void {
    if (this.#length + length >= this.#text.length) {
      const before = this.#text;
      (this.#text = new Uint8Array(before.length * 4)).set(before);
    }
    for (let at = start; at < start + length; at++) this.#text[this.#length++] = toSmall(source[at]);
    this.#text[this.#length++] = NEWLINE;
  }

  finish(): Uint8Array {
    return this.#text.slice(0, this.#length);
  }
}

/** The keys of the terms that hold a part. It stops at one more than `most`. */
export function keysOfTermsWith(vocabulary: Uint8Array, { letters, isStart, isEnd }: TermPart, most: number): number[] {
  const text = asBuffer(vocabulary);
  const sought = Buffer.of(...letters.map(toSmall), ...(isEnd ? [NEWLINE] : []));
  const keys = [];
  for (let at = text.indexOf(sought); at >= 0 && keys.length <= most; at = text.indexOf(sought, at + 1)) {
    if (isStart && text[at - 1] !== NEWLINE) continue;
    const start = text.lastIndexOf(NEWLINE, at) + 1;
    at = text.indexOf(NEWLINE, at);
    keys.push(termKey(text.subarray(start, at)));
  }
  return keys;
}
