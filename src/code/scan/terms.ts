// Search terms: words split at case changes and at anything that is no letter. `parseHTTPDate2` holds three.
import { finishKey, HASH_PRIME, TERM_COUNT_MASK, TERM_IN_DEFINITION, TERM_SEED } from './keys.ts';

const MIN_TERM_BYTES = 2;
const MAX_TERM_BYTES = 32;
const LOWER = 1;
const UPPER = 2;
const ASCII_CASE_BIT = 0x20;

const letterCase = new Uint8Array(256).fill(LOWER, 0x61, 0x7b).fill(LOWER, 0x80).fill(UPPER, 0x41, 0x5b);

let slots = new Int32Array(1 << 12);
let hashes = new Int32Array(slots.length >> 1);
let counts = new Int32Array(hashes.length);
let flags = new Uint8Array(hashes.length);
let termCount = 0;
let wordCount = 0;
/** Set while `termsOf` wants the terms' places rather than their counts. */
let spans: [number, number][] | undefined;

export function resetTerms(): void {
  if (slots.length > 1 << 12) slots = new Int32Array(1 << 12);
  else slots.fill(0);
  termCount = wordCount = 0;
}

function slotOf(hash: number): number {
  const mask = slots.length - 1;
  let slot = (hash ^ (hash >>> 15)) & mask;
  while (slots[slot] !== 0 && hashes[slots[slot] - 1] !== hash) slot = (slot + 1) & mask;
  return slot;
}

function growTerms(): void {
  slots = new Int32Array(slots.length * 4);
  const capacity = slots.length >> 1;
  if (hashes.length < capacity) {
    const before = { hashes, counts, flags };
    (hashes = new Int32Array(capacity)).set(before.hashes);
    (counts = new Int32Array(capacity)).set(before.counts);
    (flags = new Uint8Array(capacity)).set(before.flags);
  }
  for (let term = 0; term < termCount; term++) slots[slotOf(hashes[term])] = term + 1;
}

function countTerm(hash: number, times: number, flag: number): void {
  const slot = slotOf(hash);
  wordCount += times;
  if (slots[slot] !== 0) {
    counts[slots[slot] - 1] += times;
    flags[slots[slot] - 1] |= flag;
    return;
  }
  hashes[termCount] = hash;
  counts[termCount] = times;
  flags[termCount] = flag;
  slots[slot] = ++termCount;
  if (termCount === slots.length >> 1) growTerms();
}

/** Counts each term of a stretch of text `times` times. */
export function addTerms(bytes: Uint8Array, from: number, to: number, times: number, isDefinition: boolean): void {
  const flag = isDefinition ? TERM_IN_DEFINITION : 0;
  let at = from;
  while (at < to) {
    if (letterCase[bytes[at]] === 0) {
      at++;
      continue;
    }
    const first = at;
    let hash = TERM_SEED;
    while (at < to && letterCase[bytes[at]] === UPPER) {
      // The last capital of a run starts the next term.
      if (at > first && at + 1 < to && letterCase[bytes[at + 1]] === LOWER) break;
      hash = Math.imul(hash ^ (bytes[at++] | ASCII_CASE_BIT), HASH_PRIME);
    }
    while (at < to && letterCase[bytes[at]] === LOWER) hash = Math.imul(hash ^ bytes[at++], HASH_PRIME);
    if (at - first < MIN_TERM_BYTES || at - first > MAX_TERM_BYTES) continue;
    if (spans === undefined) countTerm(hash, times, flag);
    else spans.push([first, at]);
  }
}

export function termTotals(): { terms: number; words: number } {
  return { terms: termCount, words: wordCount };
}

export function writeTermKeys(keys: Uint32Array, marks: Uint8Array, at: number): void {
  for (let term = 0; term < termCount; term++) {
    keys[at + term] = finishKey(hashes[term]);
    marks[at + term] = Math.min(counts[term], TERM_COUNT_MASK) | flags[term];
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
