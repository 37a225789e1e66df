// Phrases: short runs of tokens that declare or call a name, for what a language's word groups cannot say.
import type { KindName } from '../scan/format.ts';

/** What a phrase makes of the name in it. A kind of definition defines it, from the phrase's start to its end. */
export type Meaning =
  | Exclude<KindName, 'method'>
  /** A variable of the enclosing function or bracket. */
  | 'local'
  /** There is no name: the phrase only shows how far its parameters are seen. */
  | 'scope'
  | 'call'
  /** A call on the value that stands between the enclosing bracket and the name. */
  | 'message'
  /** The braces that it ends with only group members of the enclosing type. */
  | 'group'
  /** A use that is no call, whatever follows it. */
  | 'mention'
  | 'key'
  /** A field of the enclosing type gets a value, which shows its type if it has none. */
  | 'assignment'
  /** The enclosing type inherits from it. */
  | 'supertype'
  /** Hides, if `private`, or shows the methods that it names, else those on its line, else those below it. */
  | 'access'
  /** A variable whose sign shifts with its use: see `sigils.ts`. */
  | 'sigil'
  /** The phrase's first sign is only an operator here. */
  | 'operator'
  /** Nothing: it only keeps later phrases from matching here. */
  | 'nothing';

/**
 * A flag of what is defined or, with `called`, that the phrase's first word is also a call. A type that `extends` adds
 * its members to other types. A call that is `written` to is also a key, which may run a setter.
 */
export type Trait = 'static' | 'extends' | 'private' | 'bodiless' | 'called' | 'written';

/**
 * At each token, the first of a row's phrases that matches counts. A pattern is a list of steps with spaces between:
 *
 * - Any text stands for itself. `(` enters a bracket, while `()`, `[]` and `{}` pass over a whole one.
 * - `a/b` is either, `a?` may be missing, and `a*` may repeat.
 * - `&a` must come next and `~a` must not. `^a` must stand just before, and `^^a` before the enclosing bracket. None of
 *   these takes a token.
 * - `...` is as few tokens as will do, up to a semicolon or a line that is not indented further.
 * - A word in capitals takes part of the phrase: see `Part`.
 * - A word in angle brackets tests the place or passes over tokens: see `places.ts` and `moves.ts` in `read/phrases/`.
 */
export type Phrase = readonly [Meaning, pattern: string, Trait?];

export type Part =
  /** The name: an ordinary one, any word, a string's text, or all that stands before a space or a round bracket. */
  | 'NAME'
  | 'WORD'
  | 'QUOTED'
  | 'SPELLED'
  /** A dotted path. Its last word is the name, and the one before owns it. */
  | 'PATH'
  /** A dotted path, each word of which is defined inside the one before. */
  | 'NESTED'
  /** Like `...`, and each name in it is meant. Beside a name that is defined, these are only mentioned. */
  | 'NAMES'
  /** Each name from here to the end of the indented block is meant. */
  | 'REST'
  | 'OWNER'
  /** Parameters: in round brackets, one name or bracket, with commas between, like `...`, or side by side. */
  | 'PARAMETERS'
  | 'PARAMETER'
  | 'VARIABLES'
  | 'BOUND'
  | 'PATTERNS'
  /** Parameters, result and body follow, as they do after a declaring word and a name. */
  | 'SIGNATURE'
  /** Like `...`: the name's type, its supertypes, or what it is another name for. */
  | 'TARGET'
  | 'TYPE'
  | 'SUPERTYPES'
  /** The rest of the statement is what the name holds. */
  | 'VALUE'
  /** A string or a dotted path that names the module which is imported. */
  | 'MODULE';
