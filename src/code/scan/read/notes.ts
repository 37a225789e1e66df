// What reading finds out about each token. A reader that recognises a declaration notes it on the tokens ahead, and
// the walk acts on the notes when it gets there.
import type { Role } from '../format.ts';
import { kind, lexed, Tok, TOKEN_CAPACITY } from '../lex/tokens.ts';
import { byteTable, numberTable } from '../limits.ts';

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
  /** A phrase says that this name is called, or that it is not. */
  Called = 64,
  Mentioned = 128,
}

/** In `role`: nothing has been decided yet. */
export const UNDECIDED = 0xff;

export const note = byteTable(TOKEN_CAPACITY);
export const role = byteTable(TOKEN_CAPACITY);
export const entered = numberTable(TOKEN_CAPACITY);
/** By role: the draft that a name defines, the local that it means, or the evidence for its receiver.
 * For the `=` of a declaration, where its type starts. */
export const binding = numberTable(TOKEN_CAPACITY);
/** The number of the definition around an occurrence. */
export const scopeAt = numberTable(TOKEN_CAPACITY);
/** The bracket of a call's arguments, or 0. */
export const argumentsAt = numberTable(TOKEN_CAPACITY);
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

/** Settles a word's role. A keyword that is given one is a name here. */
export function setRole(token: number, decided: Role): void {
  role[token] = decided;
  if (kind[token] <= Tok.Continues) kind[token] = Tok.Name;
}
