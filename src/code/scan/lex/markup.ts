// Tags that stand where values do. Their text is no code; their components and the code in their braces are.
import { closeRegion, openBracket } from './brackets.ts';
import { dialect } from './dialect.ts';
import { expectsOperand, formState, type LexHole, readAnyForm, readHole } from './forms.ts';
import { kind, lexed, name, partner, pushToken, source, Tok } from './tokens.ts';

/** Lexes the name that starts at an offset, and returns the offset after it. */
export type LexName = (from: number) => number;

const FAILED = -1;
const [NEWLINE, SPACE, QUOTE, APOSTROPHE, DOT, SLASH, LESS, EQUALS, GREATER, OPEN_BRACE, CLOSE_BRACE] =
  Buffer.from('\n "\'./<=>{}');
const ATTRIBUTE_SIGNS = Buffer.from('-:');

export const markupState = { hopelessUntil: 0 };

/** Only a capital or a dot makes a tag a name in the code. */
export function readTagName(from: number, isOpening: boolean, lexName: LexName): number {
  let end = from;
  while (dialect.namePart[source[end]] !== 0 || source[end] === DOT) end++;
  const isCapital = source[from] >= 0x41 && source[from] <= 0x5a;
  if (!isCapital && !source.subarray(from, end).includes(DOT)) return end;
  const hole = openBracket(Tok.OpenHole, from - 1);
  if (isOpening) pushToken(Tok.Tag, from - 1);
  for (let at = from; at < end;) {
    if (source[at] === DOT) pushToken(Tok.Dot, at++);
    else at = lexName(at);
  }
  closeRegion(hole, end);
  return end;
}

function pastAttributeValue(from: number): number {
  let at = from + 1;
  for (; at < lexed.size && source[at] !== source[from]; at++) if (source[at] === NEWLINE) lexed.line++;
  if (at < lexed.size) formState.looseTexts.push([from + 1, at]);
  return at + 1;
}

function pastAttributeName(from: number): number {
  let at = from;
  while (dialect.namePart[source[at]] !== 0 || ATTRIBUTE_SIGNS.includes(source[at])) at++;
  return at;
}

/** `name`, `name={value}` or `{...value}`. Only a component's attribute is a name in the code. */
function readAttribute(from: number, component: number, lexHole: LexHole, lexName: LexName): number {
  const end = pastAttributeName(from);
  const value = source[end] === EQUALS ? end + 1 : end;
  if (component === 0 && source[value] !== OPEN_BRACE) return value;
  const hole = openBracket(Tok.OpenHole, from);
  name[pushToken(Tok.Attribute, from)] = component;
  const isWord = end > from && source.subarray(from, end).every((byte) => dialect.namePart[byte] !== 0);
  if (component !== 0 && isWord) {
    lexName(from);
    kind[lexed.last] = Tok.Name;
  }
  const next = source[value] === OPEN_BRACE ? readHole(value + 1, CLOSE_BRACE, true, lexHole) : value;
  if (next !== FAILED) closeRegion(hole, next);
  return next;
}

/** Returns the offset of the tag's `>`. */
function readAttributes(from: number, component: number, lexHole: LexHole, lexName: LexName): number {
  let at = source[from] === LESS ? readHole(from + 1, GREATER, true, lexHole) : from;
  while (at !== FAILED && at < lexed.size) {
    const byte = source[at];
    if (byte === GREATER) return at;
    if (byte === NEWLINE) lexed.line++;
    if (byte === OPEN_BRACE || dialect.namePart[byte] !== 0) at = readAttribute(at, component, lexHole, lexName);
    else if (byte === QUOTE || byte === APOSTROPHE) at = pastAttributeValue(at);
    else if (byte === SLASH) at = source[at + 1] === GREATER ? at + 1 : readAnyForm(at, true, lexHole);
    else if (byte <= SPACE || byte === EQUALS || ATTRIBUTE_SIGNS.includes(byte)) at++;
    else break;
  }
  return FAILED;
}

function readElement(from: number, lexHole: LexHole, lexName: LexName): number {
  let depth = 0;
  let at = from;
  while (at !== FAILED && at < lexed.size) {
    markupState.hopelessUntil = at;
    const byte = source[at];
    if (byte === LESS) {
      const isClosing = source[at + 1] === SLASH;
      const before = lexed.last;
      at = readTagName(at + (isClosing ? 2 : 1), !isClosing, lexName);
      at = readAttributes(at, lexed.last === before ? 0 : lexed.last - 1, lexHole, lexName);
      if (at === FAILED) break;
      depth += isClosing ? -1 : source[at - 1] === SLASH ? 0 : 1;
      at++;
      if (depth === 0) return at;
    } else if (byte === OPEN_BRACE) {
      at = readHole(at + 1, CLOSE_BRACE, true, lexHole);
    } else if (byte === GREATER || byte === CLOSE_BRACE) {
      break; // Text cannot hold these, so this was a list of type parameters.
    } else {
      if (byte === NEWLINE) lexed.line++;
      at++;
    }
  }
  return FAILED;
}

/** Reads the element that starts here, and returns the offset after it, or -1 if there is none. */
export function readMarkup(at: number, lexHole: LexHole, lexName: LexName): number {
  const next = source[at + 1];
  if (at < markupState.hopelessUntil || (dialect.namePart[next] === 0 && next !== GREATER)) return FAILED;
  if (!expectsOperand() || kind[lexed.last] === Tok.Function) return FAILED;
  const { last, line, open } = lexed;
  const token = pushToken(Tok.String, at);
  const end = readElement(at, lexHole, lexName);
  if (end === FAILED) Object.assign(lexed, { last, line, open });
  else partner[token] = at + 1;
  return end;
}
