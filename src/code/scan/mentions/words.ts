// The words of a string or of a line of settings, and how each reads. This runs on every string, so it makes none.
//
//   jobs.handle_upload      a path: `handle_upload` is qualified by `jobs`
//   assets/logo-dark.svg    no path, since `/` and `-` join no names: only words
//   could not find order    a sentence: nothing
import { member, node } from '../evidence/nodes.ts';
import { Op } from '../format.ts';
import { internWord, keepName } from '../lex/names.ts';
import { source } from '../lex/tokens.ts';
import { CALLED, Reading } from './reading.ts';
import { addMention } from './record.ts';

const [SPACE, HASH, DOLLAR, OPEN_PAREN, CLOSE_PAREN, PERCENT, COMMA, DASH, DOT, SLASH, COLON, GREATER, AT, BACKSLASH] =
  Buffer.from(' #$()%,-./:>@\\');
const [UNDERSCORE, QUESTION, BANG, LESS, OPEN_BRACE, CLOSE_BRACE] = Buffer.from('_?!<{}');
const OPENERS = Buffer.from('{[<%$@?');
const SIGILS = Buffer.from('{[%$@#|');
const MIN_NAME_BYTES = 2;
const MAX_NAME_BYTES = 100;
/** UTF-8 starts the signs of Latin-1 and most others with these, as the dot in the `runtime·main` of Go's assembly. */
const SIGN_LEADS = [0xc2, 0xe2];

const [LOWER, UPPER, OTHER_PART] = [1, 2, 4];
export const wordPart = new Uint8Array(256)
  .fill(LOWER, 0x61, 0x7b)
  .fill(UPPER, 0x41, 0x5b)
  .fill(OTHER_PART, 0x30, 0x3a)
  .fill(LOWER, 0x80);
wordPart[UNDERSCORE] = OTHER_PART;
for (const lead of SIGN_LEADS) wordPart[lead] = 0;
const startsWord = wordPart.slice().fill(0, 0x80, 0xc0);

const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;

export function wordEnd(from: number, to: number): number {
  const text = source;
  let at = from;
  while (at < to && wordPart[text[at]] !== 0) at++;
  return at;
}

/** Whether a word is spelt as only code is: `net_total`, `netTotal`, `md5`. */
export function isCompound(from: number, to: number): boolean {
  for (let at = from + 1; at < to; at++) {
    const part = wordPart[source[at]];
    if (part === OTHER_PART || (part === UPPER && wordPart[source[at - 1]] === LOWER)) return true;
  }
  return false;
}

/** How many words stand before another with only a space between, or a colon too. Stops counting at `most`. */
export function countSpacedWords(from: number, to: number, most: number): number {
  let count = 0;
  for (let at = from + 1; at < to - 1 && count < most; at++) {
    if (source[at] !== SPACE) continue;
    const last = source[at - 1] === COLON && most === 1 ? source[at - 2] : source[at - 1];
    const next = source[at + 1];
    if ((wordPart[last] !== 0 || last === CLOSE_PAREN) && (wordPart[next] !== 0 || next === PERCENT)) count++;
  }
  return count;
}

/** The length of the sign at `at` if it joins two names of a path, else 0. */
function jointAt(at: number, to: number): number {
  const first = source[at];
  const second = source[at + 1];
  const isPair = first === DASH ? second === GREATER : first === second && (first === COLON || first === BACKSLASH);
  const isSign =
    first === DOT || first === HASH || first === AT || first === COLON || first === BACKSLASH || first === DOLLAR;
  const length = isPair ? 2 : Number(isSign);
  return at + length < to && startsWord[source[at + length]] !== 0 && !isDigit(source[at + length]) ? length : 0;
}

/** Whether a word is a part of a file's path, an address or a name with dashes. */
function isInPath(from: number, to: number, limitFrom: number, limitTo: number): boolean {
  const before = from > limitFrom ? source[from - 1] : 0;
  const after = to < limitTo ? source[to] : 0;
  if (before === SLASH || after === SLASH) return true;
  return (after === DASH && source[to + 1] !== GREATER) || (before === DASH && wordPart[source[from - 2]] !== 0);
}

function isMarkedAsCode(from: number, to: number, limitFrom: number): boolean {
  if (source[from - 1] === LESS) return source[from - 2] === LESS;
  const before = from - (source[from - 1] === SPACE ? 2 : 1);
  return (
    source[to] === OPEN_PAREN ||
    (before >= limitFrom && (before < from - 1 ? OPENERS : SIGILS).includes(source[before]))
  );
}

/** Even in a sentence, these are names: a placeholder, `{total}`, and a key of escaped JSON, `\"total\":`. */
const isSetOff = (from: number, to: number): boolean =>
  (source[from - 1] === OPEN_BRACE && source[to] === CLOSE_BRACE) ||
  (source[to] === BACKSLASH && source[to + 2] === COLON);

/** Django joins the fields of a lookup so: `author__name__exact`. */
function readJoinedFields(from: number, to: number): void {
  for (let first = from, at = from + 1; at <= to; at++) {
    const isJoint = at < to - 2 && source[at] === UNDERSCORE && source[at + 1] === UNDERSCORE;
    if (!isJoint && (at < to || first === from)) continue;
    if (at - first >= MIN_NAME_BYTES) addMention(internWord(first, at), first, at, Reading.Whole);
    first = at + 2;
    at += 2;
  }
}

export interface WordStyle {
  /** How a name reads that stands alone or starts a path, and one that follows another. */
  alone: Reading;
  qualified: Reading;
  /** Only the words count that are spelt or joined as code is. */
  isSentence?: boolean;
  /** `\n` and `%s` are no parts of words. */
  hasEscapes?: boolean;
  /** Tells the words that cannot be the project's names, from where each starts and ends. */
  passesOver?: (from: number, to: number) => boolean;
  /** A name before a bracket, or after one or a sigil, is an expression. */
  findsExpressions?: boolean;
}

/** All styles have one shape, for the optimiser. */
export const styleWith = (alone: Reading, qualified: Reading, more: Partial<WordStyle> = {}): WordStyle => ({
  alone,
  qualified,
  isSentence: Boolean(more.isSentence),
  hasEscapes: Boolean(more.hasEscapes),
  findsExpressions: Boolean(more.findsExpressions),
  passesOver: more.passesOver,
});

export const WORDS = styleWith(Reading.Word, Reading.Word, { hasEscapes: true });
export const SENTENCE = styleWith(Reading.Word, Reading.Word, { hasEscapes: true, isSentence: true });
export const VALUE = styleWith(Reading.Whole, Reading.Qualified);
export const LOOKUP = styleWith(Reading.Lookup, Reading.Lookup);
export const CODE = styleWith(Reading.Code, Reading.Code);

function readingAfter(joint: number, { qualified }: WordStyle): Reading {
  const isAddress = joint === HASH || joint === AT || joint === BACKSLASH;
  return isAddress && qualified === Reading.Qualified ? Reading.Addressed : qualified;
}

/** Reads the path that starts at `from`, and returns its end. */
function readPath(from: number, limitFrom: number, limitTo: number, style: WordStyle, owner: number): number {
  let end = wordEnd(from, limitTo);
  if (style.passesOver?.(from, end)) return end;
  const isAlone = jointAt(end, limitTo) === 0;
  for (let joint; (joint = jointAt(end, limitTo)) !== 0;) end = wordEnd(end + joint, limitTo);
  const first = style.findsExpressions && isMarkedAsCode(from, end, limitFrom) ? Reading.Expression : style.alone;
  const isPlain = style.isSentence && isAlone && first === style.alone && source[end] !== OPEN_PAREN;
  if (isPlain && !isCompound(from, end) && !isSetOff(from, end)) return end;
  const isWords = style.alone < Reading.Expression && isInPath(from, end, limitFrom, limitTo);
  for (let at = from, qualifier = owner; at < end;) {
    let to = wordEnd(at, end);
    const next = to + jointAt(to, end);
    const reading = isWords ? Reading.Word : at === from ? first : readingAfter(source[at - 1], style);
    const isKept = to - at >= MIN_NAME_BYTES && to - at <= MAX_NAME_BYTES;
    if (isKept) {
      if (reading === Reading.Whole && isAlone) readJoinedFields(at, to);
      const isCalled = reading >= Reading.Lookup && to < limitTo && source[to] === OPEN_PAREN;
      addMention(
        internWord(at, to),
        at,
        to,
        reading + (isCalled ? CALLED : 0),
        reading <= Reading.Whole ? 0 : qualifier,
      );
      // Ruby's names can end in these.
      const endsInSign = to === end && to < limitTo && (source[to] === QUESTION || source[to] === BANG);
      if (endsInSign && reading !== Reading.Word) addMention(internWord(at, ++to), at, to, reading, qualifier);
    }
    if (next < end && !isWords && style.qualified !== Reading.Word) {
      const id = keepName(internWord(at, to));
      qualifier = qualifier === 0 ? node(Op.Name, id, 0) : member(qualifier, id);
    }
    at = next;
  }
  return end;
}

/** `owner` is evidence for what the text's names are members of. */
export function readWords(from: number, to: number, style: WordStyle, owner = 0): void {
  for (let at = from; at < to;) {
    const byte = source[at];
    if (startsWord[byte] === 0) {
      // The letter of `\n` or `%s` is no part of the next word.
      const hidesNext = byte === PERCENT || (byte === BACKSLASH && wordPart[source[at + 1]] === LOWER);
      at += style.hasEscapes && hidesNext ? 2 : 1;
    } else at = isDigit(byte) ? wordEnd(at, to) : readPath(at, from, to, style, owner);
  }
}

/** Whether a text is one name or path, or several with commas between. It may start with a sign, as `-date` does. */
export function isListOfPaths(from: number, to: number): boolean {
  const first = source[from];
  let at = first === DASH || first === AT || first === BACKSLASH || first === DOT ? from + 1 : from;
  if (first === BACKSLASH && source[at] === BACKSLASH) at++;
  while (at < to) {
    const end = wordEnd(at, to);
    if (end === at) return false;
    if (end === to || (end === to - 1 && (source[end] === QUESTION || source[end] === BANG))) return true;
    const joint = source[end] === COMMA ? (source[end + 1] === SPACE ? 2 : 1) : jointAt(end, to);
    if (joint === 0) return end === to - 2 && source[end] === OPEN_PAREN;
    at = end + joint;
  }
  return false;
}

/** How to read a text in quotes of which nothing else is known. */
export function styleOf(from: number, to: number): WordStyle {
  return isListOfPaths(from, to) ? VALUE : countSpacedWords(from, to, 1) > 0 ? SENTENCE : WORDS;
}
