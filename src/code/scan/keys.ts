// A file is found by 32-bit keys of four sorts, each with a one-byte mark: its names, the names that it calls, its
// search terms, and the names by which other files can import it.

/** The mark of a name's key: how the file uses the name. */
export const enum NameMark {
  Defined = 1,
  Called = 2,
  Imported = 4,
  Used = 8,
  /** A type in the file extends, implements or embeds it. */
  Extended = 16,
  /** The file declares members for it outside its own body. */
  Owns = 32,
  /** A parameter or local variable has this name. */
  Local = 64,
  /** A string, a setting or a template has this name. */
  Mentioned = 128,
}

/** Every way in which a file can hold a name. */
export const ANY_MARK = 0xff;

/** The mark of a term's key: how often it occurs, up to this mask, and whether a definition's name holds it. */
export const TERM_COUNT_MASK = 0x7f;
export const TERM_IN_DEFINITION = 0x80;

/** The mark of a call's key is the number of calls, up to this. A file that holds a module of tests has no such keys. */
export const MANY_CALLS = 0xff;

export const NAME_SEED = 0x811c9dc5 | 0;
export const TERM_SEED = 0x2f6b1a35;
const MODULE_SEED = 0x5bd1e995;
export const HASH_PRIME = 0x01000193;

/** Spreads a running hash over all 32 bits, so that any of a key's bits can choose a bucket. */
export function finishKey(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}

/** A second hash of a name, which starts from 0. */
export const nextCheck = (check: number, byte: number): number => ((check << 5) + check + byte) | 0;
export const finishCallsKey = (check: number): number => finishKey(Math.imul(check, HASH_PRIME));

/** Of two words that follow each other in a message, given their terms' keys. */
export const pairHash = (first: number, second: number): number => (Math.imul(first, HASH_PRIME) + second) | 0;
export const pairKey = (first: number, second: number): number => finishKey(pairHash(first, second));

function keyOf(seed: number, text: string | Uint8Array): number {
  let hash = seed;
  const bytes = typeof text === 'string' && /^[\0-\x7f]*$/.test(text) ? text : Buffer.from(text).toString('latin1');
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes.charCodeAt(at), HASH_PRIME);
  return finishKey(hash);
}

export const nameKey = (name: string): number => keyOf(NAME_SEED, name);
export const moduleKey = (segment: string): number => keyOf(MODULE_SEED, segment);
/** A file's whole name or, for a project file that can have any name, `*.csproj` and the like. Manifests are found by these. */
export const fileKey = (name: string): number => moduleKey(`/${name}`);
/** Marks each `package.json` that has this as a `name`, and each config that has `paths`. */
export const packageKey = (name: string): number => moduleKey(`/=${name}`);
export const ALIASES_KEY = moduleKey('/paths/');
/**
 * Marks the files that spell a folded name otherwise or, with `inSeveralWays`, in more than one other way. The empty
 * name stands for any.
 */
export const foldedKey = (folded: string, inSeveralWays = false): number =>
  moduleKey(`${inSeveralWays ? '//' : '/~'}${folded}`);
/** `term` is one of `termsOf`. */
export const termKey = (term: string | Uint8Array): number => keyOf(TERM_SEED, term);
export const callsKey = (name: string): number => finishCallsKey(Buffer.from(name).reduce(nextCheck, 0));
