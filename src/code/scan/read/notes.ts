// What reading finds out about each token. A reader that recognises a declaration notes it on the tokens ahead, and
// the walk acts on the notes when it gets there.
import type { Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { kind, lexed, partner, Tok, TOKEN_CAPACITY } from '../lex/tokens.ts';
import { byteTable, flagTable, numberTable } from '../limits.ts';
import type { Evidence } from './drafts.ts';

export const enum Note {
  /** A definition starts here; `entered` says which. */
  Enters = 1,
  /** A reader has dealt with this keyword or bracket. */
  Handled = 2,
  /** This brace opens a block, not a literal. */
  Block = 4,
  /** These arguments cannot be counted. */
  Spread = 8,
  /** One of a pair of angle brackets, with `partner` set. */
  Angle = 16,
  /** This name is a key, whatever else it is. */
  Key = 32,
  /** A phrase says that this name is called, or that it is not. */
  Called = 64,
  Mentioned = 128,
  /** It is part of a written type. */
  InType = 256,
  /** An arm of a `match` starts here. */
  Arm = 512,
  /** This brace holds the entries of a literal. */
  Literal = 1024,
  /** A function that is a value starts here; `functionAt` says which. */
  Lambda = 2048,
  /** Its place changes what this name means: it is handed to a macro, or announces a type in a namespace. */
  Placed = 4096,
}

/** In `role`: nothing has been decided yet. */
export const UNDECIDED = 0xff;

export const note = flagTable(TOKEN_CAPACITY);
export const role = byteTable(TOKEN_CAPACITY);
export const entered = numberTable(TOKEN_CAPACITY);
/**
 * By role: the draft that a name defines, the local that it means, or the evidence for its receiver. For the `=` of a
 * declaration, where its type starts. For a `return`, its function. For a bracket, evidence that was made for it.
 */
export const binding = numberTable(TOKEN_CAPACITY);
export const functionAt = numberTable(TOKEN_CAPACITY);
/** The number of the definition around an occurrence. */
export const scopeAt = numberTable(TOKEN_CAPACITY);
/** The bracket of a call's arguments, or 0. */
export const argumentsAt = numberTable(TOKEN_CAPACITY);
/** The evidence that is stored beside an occurrence: a key's owner, a called local, or the path that it starts. */
export const evidenceAt = numberTable(TOKEN_CAPACITY);
/** The next occurrence of the same name, or 0. */
export const following = numberTable(TOKEN_CAPACITY);

const LOOKAHEAD = 16;

export function resetNotes(): void {
  const needed = lexed.last + LOOKAHEAD;
  note.fill(0, 0, needed);
  role.fill(UNDECIDED, 0, needed);
  binding.fill(0, 0, needed);
}

export const isHandled = (token: number): boolean => (note[token] & Note.Handled) !== 0;
export const isAngle = (token: number): boolean => (note[token] & Note.Angle) !== 0;

export const isKey = (token: number): boolean => (note[token] & Note.Key) !== 0;
export const isPlaced = (token: number): boolean => (note[token] & Note.Placed) !== 0;
export const isLiteral = (brace: number): boolean => (note[brace] & Note.Literal) !== 0;
export const isInType = (token: number): boolean => (note[token] & Note.InType) !== 0;

/** Notes a written type, in a language where types hold definitions or share their names with values. */
export function noteType(from: number, to: number): void {
  if (!rules.notesTypes || isInType(from)) return;
  // Where types stand before names, braces in one are the body of a class that is defined in place.
  for (
    let token = from;
    token < to;
    token = rules.typeBefore && kind[token] === Tok.OpenBrace ? partner[token] + 1 : token + 1
  )
    note[token] |= Note.InType;
}

/** Settles a word's role. A keyword that is given one is a name here. */
export function setRole(token: number, decided: Role): void {
  role[token] = decided;
  if (kind[token] <= Tok.Continues) kind[token] = Tok.Name;
}

/** The keys whose owner no bracket tells: those of patterns, and the labels of a switch. */
export const keyOwners = new Map<number, Evidence>();

export function noteKey(token: number, owner: Evidence | undefined): void {
  note[token] |= Note.Key;
  keyOwners.set(token, owner ?? (() => 0));
}
