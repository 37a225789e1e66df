// The distinct names of the file being scanned, numbered from 1. No string is made for them.
import { HASH_PRIME, NAME_SEED, nextCheck } from '../keys.ts';
import { MAX_NAMES, numberTable, TooLargeToScan } from '../limits.ts';
import { lexed, source, SPELLED_FROM, Tok } from './tokens.ts';

/** Added to the `Tok` of a keyword that is also an ordinary name. */
export const SOFT = 0x80;
const KEYWORD_SLOTS = 1024;

export const enum NameField {
  /** Where `source` has it. */
  Start,
  Length,
  Hash,
  /** A second hash. With both equal, the bytes need no comparing. */
  Check,
  Tok,
  Marks,
  Uses,
  /** How often it stands outside the gaps of `coverage.ts`. */
  Covered,
  FirstToken,
  LastToken,
  /** The innermost local that has this name. */
  Local,
  /** Its offset in the encoded facts; until then, 1 if a record refers to it. */
  Ref,
  Count,
}

export const names = numberTable((MAX_NAMES + 1) * NameField.Count);
export let nameCount = 0;
let spelledEnd = SPELLED_FROM;

const slots = numberTable(MAX_NAMES * 2);
let slotMask = 0;
let keywords: Int32Array = new Int32Array(KEYWORD_SLOTS * 2);

const spread = (hash: number): number => hash ^ (hash >>> 15);

function hashOf(bytes: Uint8Array): number {
  let hash = NAME_SEED;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], HASH_PRIME);
  return hash;
}

/** Pairs of a hash and a `Tok`, open-addressed. */
export function keywordTable(words: Map<string, number>): Int32Array {
  const table = new Int32Array(KEYWORD_SLOTS * 2);
  for (const [word, tok] of words) {
    const bytes = Buffer.from(word);
    const hash = hashOf(bytes);
    let slot = spread(hash) & (KEYWORD_SLOTS - 1);
    while (table[slot * 2 + 1] !== 0) slot = (slot + 1) & (KEYWORD_SLOTS - 1);
    table[slot * 2] = hash;
    table[slot * 2 + 1] = tok | (bytes.reduce(nextCheck, 0) << 8);
  }
  return table;
}

function keywordOf(hash: number, check: number): number {
  for (let slot = spread(hash) & (KEYWORD_SLOTS - 1); ; slot = (slot + 1) & (KEYWORD_SLOTS - 1)) {
    const entry = keywords[slot * 2 + 1];
    if (entry === 0) return Tok.Name;
    if (keywords[slot * 2] === hash && (entry & ~0xff) === check << 8) return entry & 0xff;
  }
}

function sizeSlots(count: number): void {
  if (count > slots.length) throw new TooLargeToScan();
  slots.fill(0, 0, count);
  slotMask = count - 1;
}

export function resetNames(table: Int32Array): void {
  keywords = table;
  nameCount = 0;
  spelledEnd = SPELLED_FROM;
  sizeSlots(lexed.size < 4096 ? 512 : lexed.size < 65536 ? 2048 : 8192);
}

function growNames(): void {
  sizeSlots((slotMask + 1) * 2);
  for (let id = 1; id <= nameCount; id++) {
    let slot = spread(names[id * NameField.Count + NameField.Hash]) & slotMask;
    while (slots[slot] !== 0) slot = (slot + 1) & slotMask;
    slots[slot] = id;
  }
}

function addName(slot: number, from: number, length: number, hash: number, check: number): number {
  const id = (slots[slot] = ++nameCount);
  const at = id * NameField.Count;
  const table = names;
  table[at + NameField.Start] = from;
  table[at + NameField.Length] = length;
  table[at + NameField.Hash] = hash;
  table[at + NameField.Check] = check;
  table[at + NameField.Tok] = keywordOf(hash, check);
  table[at + NameField.Marks] = table[at + NameField.Uses] = table[at + NameField.FirstToken] = 0;
  table[at + NameField.Covered] = 0;
  table[at + NameField.LastToken] = table[at + NameField.Local] = table[at + NameField.Ref] = 0;
  if (id * 2 > slotMask) growNames();
  return id;
}

export function internName(from: number, length: number, hash: number, check: number): number {
  for (let slot = spread(hash) & slotMask; ; slot = (slot + 1) & slotMask) {
    const id = slots[slot];
    if (id === 0) return addName(slot, from, length, hash, check);
    const at = id * NameField.Count;
    if (names[at + NameField.Hash] === hash && names[at + NameField.Check] === check) return id;
  }
}

export function internWord(from: number, to: number): number {
  let hash = NAME_SEED;
  let check = 0;
  for (let at = from; at < to; at++) {
    hash = Math.imul(hash ^ source[at], HASH_PRIME);
    check = nextCheck(check, source[at]);
  }
  return internName(from, to - from, hash, check);
}

/** Numbers a name that does not stand in the text as it is, such as a module's path. */
export function internText(text: string): number {
  const from = spelledEnd;
  if (from + text.length * 3 > source.length) throw new TooLargeToScan();
  // The bytes 0 and 1 delimit names in the encoded facts.
  const to = from + source.write(text.replace(/[\0\x01]/g, ''), from);
  const known = nameCount;
  const id = internWord(from, to);
  if (id > known) spelledEnd = to;
  return id;
}

export const nameLength = (id: number): number => names[id * NameField.Count + NameField.Length];

export function nameText(id: number): string {
  const from = names[id * NameField.Count + NameField.Start];
  return source.toString('utf8', from, from + nameLength(id));
}

export function markName(id: number, mark: number): void {
  names[id * NameField.Count + NameField.Marks] |= mark;
}

/** Keeps a name in the facts even if it has no occurrence. */
export function keepName(id: number): number {
  names[id * NameField.Count + NameField.Ref] = 1;
  return id;
}
