// What reading finds out about each token. A reader that recognises a declaration notes it on the tokens ahead, and
// the walk acts on the notes when it gets there.
import type { Role } from '../format.ts';
import { kind, lexed, Tok } from '../lex/tokens.ts';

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

export let note = new Uint8Array(0);
export let role = new Uint8Array(0);
export let entered = new Int32Array(0);
/** By role: the draft that a name defines, the local that it means, or the evidence for its receiver.
 * For the `=` of a declaration, where its type starts. */
export let binding = new Int32Array(0);
/** The number of the definition around an occurrence. */
export let scopeAt = new Int32Array(0);
/** The bracket of a call's arguments, or 0. */
export let argumentsAt = new Int32Array(0);
/** The next occurrence of the same name, or 0. */
export let following = new Int32Array(0);

const LOOKAHEAD = 16;

export function resetNotes(): void {
  const needed = lexed.last + LOOKAHEAD;
  if (needed > note.length) {
    const capacity = Math.max(needed * 2, 1 << 16);
    note = new Uint8Array(capacity);
    role = new Uint8Array(capacity);
    entered = new Int32Array(capacity);
    binding = new Int32Array(capacity);
    scopeAt = new Int32Array(capacity);
    argumentsAt = new Int32Array(capacity);
    following = new Int32Array(capacity);
  }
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
