// Search terms: words split at case changes and at anything that is no letter. `parseHTTPDate2` holds three.
//
// They are taken from a file's whole text, whatever its language. So a file that holds a text holds that text's terms,
// which is what lets a literal search leave the other files unread.
import { finishKey, HASH_PRIME, pairHash, TERM_COUNT_MASK, TERM_IN_DEFINITION, TERM_SEED } from './keys.ts';
import { MAX_NAMES, numberTable, TooLargeToScan } from './limits.ts';

export const MIN_TERM_BYTES = 2;
export const MAX_TERM_BYTES = 255;
/** The term that stands for any run of letters that is longer than that. */
export const OVERLONG_TERM = '';

const enum Byte {
  Other,
  Quote,
  Newline,
  Lower,
  Upper,
}

const SPACE = 0x20;
const CAPITAL_A = 0x41;
const LETTERS = 26;
const ASCII_CASE_BIT = 0x20;
const byteClass = new Uint8Array(256).fill(Byte.Lower, 0x61, 0x7b).fill(Byte.Lower, 0x80).fill(Byte.Upper, 0x41, 0x5b);
for (const quote of Buffer.from('"\'`')) byteClass[quote] = Byte.Quote;
byteClass[10] = Byte.Newline;

export const isCapital = (byte: number): boolean => byteClass[byte] === Byte.Upper;
export const isSmall = (byte: number): boolean => byteClass[byte] === Byte.Lower;
export const isLetter = (byte: number): boolean => byteClass[byte] >= Byte.Lower;
export const toSmall = (byte: number): number => (isCapital(byte) ? byte | ASCII_CASE_BIT : byte);

/** The run of letters that `nextRun` found last, and what it passed on the way. */
const run = { start: 0, hash: 0, line: 0, followsQuote: false };

/** Finds the next run of letters that belong together, and returns its end. That is `run.start` if there is none. */
function nextRun(bytes: Uint8Array, from: number, to: number): number {
  const classes = byteClass;
  let at = from;
  let byte = 0;
  let kind = Byte.Other;
  for (; at < to; at++) {
    kind = classes[(byte = bytes[at])];
    if (kind === Byte.Other) continue;
    if (kind >= Byte.Lower) break;
    if (kind === Byte.Newline) run.line++;
    // The sign in `can't` opens nothing, unlike that in `f'…'`.
    if (kind === Byte.Newline || at < 2 || !isSmall(bytes[at - 1]) || !isSmall(bytes[at - 2]))
      run.followsQuote = kind === Byte.Quote;
  }
  const start = (run.start = at);
  let hash = TERM_SEED;
  if (kind === Byte.Upper) {
    let before;
    do {
      before = hash;
      hash = Math.imul(hash ^ (byte | ASCII_CASE_BIT), HASH_PRIME);
      byte = ++at < to ? bytes[at] : 0;
    } while ((byte - CAPITAL_A) >>> 0 < LETTERS);
    kind = classes[byte];
    // The last capital of several starts the next term.
    if (kind === Byte.Lower && at - start > 1) return ((run.hash = before), at - 1);
  }
  for (; kind === Byte.Lower; kind = classes[(byte = ++at < to ? bytes[at] : 0)])
    hash = Math.imul(hash ^ byte, HASH_PRIME);
  run.hash = hash;
  return at;
}

/** Each run of letters in a text, be it too short or too long for a term, with its key and its line, from 1. */
export function forEachRun(
  bytes: Uint8Array,
  visit: (start: number, end: number, key: number, line: number) => void,
): void {
  run.line = 1;
  for (let end = 0; (end = nextRun(bytes, end, bytes.length)) > run.start;)
    visit(run.start, end, finishKey(run.hash), run.line);
}

/** The terms of a query or a name, split as the index splits them. */
export function termsOf(text: string): string[] {
  const bytes = Buffer.from(text);
  const terms: string[] = [];
  forEachRun(bytes, (start, end) => {
    if (end - start < MIN_TERM_BYTES || end - start > MAX_TERM_BYTES) return;
    terms.push(bytes.toString('utf8', start, end).replace(/[A-Z]+/, (capitals) => capitals.toLowerCase()));
  });
  return terms;
}

export const enum TermField {
  Hash,
  /** Its length and two of its letters, which tell apart terms of one hash. 0 for a pair. */
  Check,
  /** Where it first stands. */
  Start,
  /** 0 in a free slot. */
  Times,
  Count,
}

export const lengthInCheck = (check: number): number => check >>> 16;

const FIRST_SLOTS = 1 << 11;
/** Added to `Times` when a definition's name holds the term. */
const IN_DEFINITION = 1 << 30;

/** The terms of the file being scanned, open-addressed. */
const slots = numberTable(MAX_NAMES * 2 * TermField.Count);
/** The offsets of the slots that are taken. */
const taken = numberTable(MAX_NAMES + 1);
const table = { mask: 0, terms: 0, words: 0, isAllMessages: false };

function clearSlots(count: number): void {
  for (let term = 0; term < table.terms; term++) slots[taken[term] + TermField.Times] = 0;
  table.mask = (count - 1) * TermField.Count;
  table.terms = 0;
}

function growTerms(): void {
  if (table.terms >= MAX_NAMES) throw new TooLargeToScan();
  const counted = Array.from(taken.subarray(0, table.terms), (slot) => slots.slice(slot, slot + TermField.Count));
  clearSlots((table.mask / TermField.Count + 1) * 2);
  for (const [hash, check, start, times] of counted) countTerm(hash, check, start, times, 0);
}

function slotOf(hash: number, check: number): number {
  const { mask } = table;
  let slot = (hash ^ (hash >>> 15)) & mask;
  while (slots[slot + TermField.Times] !== 0 && (slots[slot] !== hash || slots[slot + TermField.Check] !== check))
    slot = (slot + TermField.Count) & mask;
  return slot;
}

function countTerm(hash: number, check: number, start: number, times: number, mark: number): void {
  const slot = slotOf(hash, check);
  const before = slots[slot + TermField.Times];
  slots[slot + TermField.Times] = (before + times) | mark;
  if (before !== 0) return;
  slots[slot] = hash;
  slots[slot + TermField.Check] = check;
  slots[slot + TermField.Start] = start;
  taken[table.terms++] = slot;
  if (table.terms * 2 * TermField.Count > table.mask) growTerms();
}

const checkOf = (bytes: Uint8Array, start: number, end: number): number =>
  ((end - start) << 16) | ((bytes[start] | ASCII_CASE_BIT) << 8) | bytes[end - 1] | ASCII_CASE_BIT;

/** A message is what stands behind a quote on its line or, if `isAllMessages`, any text. */
export function resetTerms(fileBytes: number, isAllMessages: boolean): void {
  clearSlots(fileBytes < 1 << 15 ? FIRST_SLOTS : FIRST_SLOTS * 4);
  table.words = 0;
  table.isAllMessages = isAllMessages;
  run.followsQuote = false;
}

/** Counts the run that was found last, which ends at `end`. */
function countRun(bytes: Uint8Array, end: number, times: number, mark: number): void {
  const { start } = run;
  table.words += times;
  if (end - start > MAX_TERM_BYTES) countTerm(TERM_SEED, 0, 0, times, 0);
  else countTerm(run.hash, checkOf(bytes, start, end), start, times, mark);
}

/** Counts the terms of a stretch of the file. Words that follow each other in a message are also counted as a pair. */
export function countText(bytes: Uint8Array, from: number, to: number): void {
  let lastHash = 0;
  let lastEnd = -MAX_TERM_BYTES;
  for (let end = from; (end = nextRun(bytes, end, to)) > run.start;) {
    const { start, hash } = run;
    if (end - start < MIN_TERM_BYTES) continue;
    countRun(bytes, end, 1, 0);
    if (!run.followsQuote && !table.isAllMessages) continue;
    if (start - lastEnd <= 2 && bytes[start - 1] === SPACE)
      countTerm(pairHash(finishKey(lastHash), finishKey(hash)), 0, 0, 1, 0);
    lastHash = hash;
    lastEnd = end;
  }
}

/** Counts the terms of a name that the file has so many `times`. */
export function countName(bytes: Uint8Array, from: number, to: number, times: number, isDefined: boolean): void {
  for (let end = from; end < to && (end = nextRun(bytes, end, to)) > run.start;)
    if (end - run.start >= MIN_TERM_BYTES) countRun(bytes, end, times, isDefined ? IN_DEFINITION : 0);
}

/** Notes that a definition of the counted file has this name. */
export function markDefinedTerms(bytes: Uint8Array, from: number, to: number): void {
  for (let end = from; (end = nextRun(bytes, end, to)) > run.start;) {
    const slot = slotOf(run.hash, checkOf(bytes, run.start, end));
    if (slots[slot + TermField.Times] !== 0) slots[slot + TermField.Times] |= IN_DEFINITION;
  }
}

/** Makes a function that tells which of some terms the counted file holds. */
export function termFinder(words: string): () => string[] {
  const bytes = Buffer.from(words);
  const terms: { text: string; hash: number; check: number }[] = [];
  for (let end = 0; (end = nextRun(bytes, end, bytes.length)) > run.start;)
    terms.push({ text: bytes.toString('utf8', run.start, end), hash: run.hash, check: checkOf(bytes, run.start, end) });
  return () =>
    terms.filter(({ hash, check }) => slots[slotOf(hash, check) + TermField.Times] !== 0).map(({ text }) => text);
}

export function termTotals(): { terms: number; words: number } {
  return table;
}

/** The counted file's terms, each as the offset of its `TermField`s. They are overwritten by the next file. */
export function countedTerms(): { offsets: Int32Array; fields: Int32Array } {
  return { offsets: taken.subarray(0, table.terms), fields: slots };
}

export function writeTermKeys(keys: Uint32Array, marks: Uint8Array, at: number): void {
  for (let term = 0; term < table.terms; term++) {
    const times = slots[taken[term] + TermField.Times];
    keys[at + term] = finishKey(slots[taken[term]]);
    marks[at + term] =
      Math.min(times & ~IN_DEFINITION, TERM_COUNT_MASK) | (times >= IN_DEFINITION ? TERM_IN_DEFINITION : 0);
  }
}
