// Search terms: words split at case changes and at anything that is no letter. `parseHTTPDate2` holds three.
import { finishKey, HASH_PRIME, TERM_COUNT_MASK, TERM_IN_DEFINITION, TERM_SEED } from './keys.ts';
import { MAX_NAMES, numberTable, TooLargeToScan } from './limits.ts';

const MIN_TERM_BYTES = 2;
const MAX_TERM_BYTES = 32;
const LOWER = 1;
const UPPER = 2;
const ASCII_CASE_BIT = 0x20;

const letterCase = new Uint8Array(256).fill(LOWER, 0x61, 0x7b).fill(LOWER, 0x80).fill(UPPER, 0x41, 0x5b);

const FIRST_SLOTS = 1 << 12;
/** A count has this added when a definition's name holds the term. */
const IN_DEFINITION = 1 << 30;

/** Pairs of a hash and a count, open-addressed. A free slot has the count 0. */
const slots = numberTable(MAX_NAMES * 4);
/** The offsets of the slots that are taken. */
const taken = numberTable(MAX_NAMES + 1);
const table = { mask: FIRST_SLOTS * 2 - 2, terms: 0, words: 0 };
/** Set while `termsOf` wants the terms' places rather than their counts. */
let spans: [number, number][] | undefined;

function clearSlots(mask: number): void {
  for (let term = 0; term < table.terms; term++) slots[taken[term] + 1] = 0;
  table.mask = mask;
  table.terms = 0;
}

export function resetTerms(): void {
  clearSlots(FIRST_SLOTS * 2 - 2);
  table.words = 0;
}

function growTerms(): void {
  if (table.terms >= MAX_NAMES) throw new TooLargeToScan();
  const counted = Array.from(taken.subarray(0, table.terms), (slot) => [slots[slot], slots[slot + 1]]);
  clearSlots(table.mask * 2 + 2);
  for (const [hash, count] of counted) countTerm(hash, count, 0);
}

function countTerm(hash: number, times: number, flag: number): void {
  const { mask } = table;
  let slot = (hash ^ (hash >>> 15)) & mask;
  while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
  const count = slots[slot + 1];
  slots[slot + 1] = (count + times) | flag;
  if (count !== 0) return;
  slots[slot] = hash;
  taken[table.terms++] = slot;
  if (table.terms * 4 > mask) growTerms();
}

/** Counts each term of a stretch of text `times` times. */
export function addTerms(bytes: Uint8Array, from: number, to: number, times: number, isDefinition: boolean): void {
  const flag = isDefinition ? IN_DEFINITION : 0;
  let words = 0;
  for (let at = from; at < to;) {
    let byte = bytes[at];
    if (letterCase[byte] === 0) {
      at++;
      continue;
    }
    const first = at;
    let hash = TERM_SEED;
    while (letterCase[byte] === UPPER) {
      const next = at + 1 < to ? bytes[at + 1] : 0;
      // The last capital of a run starts the next term.
      if (at > first && letterCase[next] === LOWER) break;
      hash = Math.imul(hash ^ (byte | ASCII_CASE_BIT), HASH_PRIME);
      byte = next;
      at++;
    }
    while (letterCase[byte] === LOWER) {
      hash = Math.imul(hash ^ byte, HASH_PRIME);
      byte = ++at < to ? bytes[at] : 0;
    }
    if (at - first < MIN_TERM_BYTES || at - first > MAX_TERM_BYTES) continue;
    words++;
    if (spans === undefined) countTerm(hash, times, flag);
    else spans.push([first, at]);
  }
  table.words += words * times;
}

export function termTotals(): { terms: number; words: number } {
  return table;
}

export function writeTermKeys(keys: Uint32Array, marks: Uint8Array, at: number): void {
  for (let term = 0; term < table.terms; term++) {
    const count = slots[taken[term] + 1];
    keys[at + term] = finishKey(slots[taken[term]]);
    marks[at + term] =
      Math.min(count & ~IN_DEFINITION, TERM_COUNT_MASK) | (count >= IN_DEFINITION ? TERM_IN_DEFINITION : 0);
  }
}

/** The terms of a query or a name, split as the index splits them. */
export function termsOf(text: string): string[] {
  const bytes = Buffer.from(text);
  const found: [number, number][] = (spans = []);
  addTerms(bytes, 0, bytes.length, 1, false);
  spans = undefined;
  return found.map(([from, to]) => bytes.toString('utf8', from, to).replace(/[A-Z]+/, (run) => run.toLowerCase()));
}
