// Bytes into tokens.
import { HASH_PRIME, NAME_SEED, nextCheck } from '../keys.ts';
import { closeBracket, mismatches, openBracket, pairByIndentation } from './brackets.ts';
import { coverName, resetCoverage } from './coverage.ts';
import { ByteClass, dialect, FINAL_SIGN, INNER_SIGN, rules } from './dialect.ts';
import { readDirective, resetDirectives } from './directives.ts';
import { formState, isFirstOnLine, ONE_NAME, readAnyForm, readHeredocs, readLeadingText, resetForms } from './forms.ts';
import { markupState, readMarkup } from './markup.ts';
import { internName, NameField, names, resetNames, SOFT } from './names.ts';
import { endsScript, readPage } from './page.ts';
import { endsOperand, finishTokens, kind, lexed, name, pushToken, resetTokens, source, Tok } from './tokens.ts';

const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const HASH = 0x23;
const DOT = 0x2e;
const LESS = 0x3c;
const EQUALS = 0x3d;
const GREATER = 0x3e;
const OPEN_BRACE = 0x7b;
const BACKSLASH = 0x5c;
const NO_CLOSER = -1;
const FAILED = -1;

const followsKeyword = new Uint8Array(256);
for (const byte of Buffer.from('{[(*"\'`#@&<~')) followsKeyword[byte] = 1;

/** A word that can be either is a keyword when a space and the start of something else follow it. */
function actsAsKeyword(end: number): boolean {
  let at = end;
  while (source[at] === SPACE || source[at] === 9) at++;
  const next = source[at];
  return (
    at > end && (dialect.namePart[next] === INNER_SIGN || (followsKeyword[next] === 1 && source[at + 1] !== EQUALS))
  );
}

/** A namespace with no name may have its brace on the next line. */
function opensNamespace(keyword: Tok, end: number): boolean {
  if (keyword !== Tok.Module || !rules.nestedNamespaces) return false;
  let at = end;
  while (source[at] <= SPACE && at < lexed.size) at++;
  return source[at] === OPEN_BRACE || source[at] === HASH;
}

function softWord(keyword: Tok, previous: Tok, end: number): Tok {
  // `for (const type of types)`
  if (previous === Tok.Variable && (keyword === Tok.Type || keyword === Tok.Module)) return Tok.Name;
  // A header is read as C++, but C may have a `struct class`.
  if (previous === Tok.Struct && rules.textMacros) return Tok.Name;
  return actsAsKeyword(end) || opensNamespace(keyword, end) ? keyword : Tok.Name;
}

function lexName(from: number): number {
  const text = source;
  const { namePart } = dialect;
  let hash = NAME_SEED;
  let check = 0;
  let at = from;
  let byte = text[at];
  do {
    hash = Math.imul(hash ^ byte, HASH_PRIME);
    check = nextCheck(check, byte);
    byte = text[++at];
  } while (namePart[byte] === INNER_SIGN);
  if (namePart[byte] === FINAL_SIGN && text[at + 1] !== EQUALS) {
    hash = Math.imul(hash ^ byte, HASH_PRIME);
    check = nextCheck(check, byte);
    at++;
  }
  const id = internName(from, at - from, hash, check);
  const token = lexed.last + 1;
  let tok = names[id * NameField.Count + NameField.Tok];
  if (tok !== Tok.Name) {
    if (kind[token - 1] === Tok.Dot && (text[from - 1] > SPACE || endsOperand(kind[token - 2]))) {
      // `outer.new Inner()`
      if (tok !== Tok.New || !rules.innerClasses) tok = Tok.Name;
    } else if (tok >= SOFT) tok = softWord(tok - SOFT, kind[token - 1], at);
    else if (tok === Tok.New && kind[token - 1] === Tok.Scope) tok = Tok.Name;
  }
  name[pushToken(tok, from)] = id;
  return at;
}

function lexNumber(from: number): number {
  const { namePart, plainClass } = dialect;
  pushToken(Tok.Number, from);
  let at = from + 1;
  for (;;) {
    while (namePart[source[at]] === INNER_SIGN) at++;
    const joins = source[at] === DOT || source[at] === 0x27;
    if (!joins || plainClass[source[at + 1]] !== ByteClass.Digit) return at;
    at++;
  }
}

function lexSign(from: number): number {
  const first = source[from];
  const second = source[from + 1];
  const pair = second < 0x80 ? dialect.signPairs[(first << 7) | second] : 0;
  if (pair === 0) {
    const tok = dialect.signs[first];
    if (tok === Tok.Comma) name[lexed.open]++;
    pushToken(tok, from);
    return from + 1;
  }
  const third = source[from + 2];
  const isLonger = third === EQUALS || (third === DOT && second === DOT);
  // `??=` and `||=` give a value to what has none.
  const longer = pair === Tok.Or && (rules.objectLiterals || rules.initializers) ? Tok.Assign : Tok.Operator;
  pushToken(third === EQUALS && pair !== Tok.Spread ? longer : pair, from);
  return from + (isLonger ? 3 : 2);
}

function lexSpecial(at: number, closer: number, multiline: boolean): number {
  const byte = source[at];
  if (byte === HASH && rules.directives && closer === NO_CLOSER && isFirstOnLine(at)) return readDirective(at, lexCode);
  if (byte === LESS && rules.isPage && closer === NO_CLOSER && endsScript(at))
    return readPage(at + 1, lexCode, lexName);
  if (byte === LESS && rules.markup) {
    const end = readMarkup(at, lexCode, lexName);
    if (end !== FAILED) return end;
  }
  return readAnyForm(at, multiline, lexCode);
}

function isEscapedBreak(newline: number): boolean {
  return source[newline - (source[newline - 1] === RETURN ? 2 : 1)] === BACKSLASH;
}

/** Lexes to the end of the file or, in a hole or a directive, to its `closer`. Returns where it stopped, or -1. */
function lexCode(from: number, closer: number, multiline: boolean): number {
  if (closer === ONE_NAME) return lexName(from);
  const text = source;
  const { byteClass, plainClass, signs } = dialect;
  const floor = closer === NO_CLOSER ? 0 : lexed.open;
  // Whether there has been no letter since the last name that was covered.
  let isCovered = false;
  for (let at = from; ;) {
    let byte = text[at];
    let byteKind: ByteClass = byteClass[byte];
    while (byteKind === ByteClass.Space) byteKind = byteClass[(byte = text[++at])];
    if (byteKind === ByteClass.Special) {
      if (byte === closer && lexed.open === floor) return at;
      const end = lexSpecial(at, closer, multiline);
      if (end !== FAILED) {
        at = end;
        isCovered = false;
        continue;
      }
      byteKind = plainClass[byte];
    }
    switch (byteKind) {
      case ByteClass.Name: {
        const end = lexName(at);
        isCovered = coverName(name[lexed.last], at, end, !isCovered);
        at = end;
        break;
      }
      case ByteClass.Sign:
        if (closer === GREATER && byte === GREATER && lexed.open === floor) return at;
        // A backslash that joins two lines of a directive is no token.
        at = closer === NEWLINE && byte === BACKSLASH ? at + 1 : lexSign(at);
        break;
      case ByteClass.Newline: {
        if (closer === NEWLINE && !isEscapedBreak(at)) return at;
        if (!multiline) return FAILED;
        const end = formState.heredocs.length > 0 ? readHeredocs(at, lexCode) : at;
        if (end === at) lexed.line++;
        else isCovered = false;
        at = end === at ? at + 1 : end;
        break;
      }
      case ByteClass.Opener:
        openBracket(signs[byte], at++);
        break;
      case ByteClass.Closer:
        if (byte === closer && lexed.open === floor) return at;
        closeBracket(signs[byte], at++, floor);
        break;
      case ByteClass.Digit:
        at = lexNumber(at);
        isCovered = false;
        break;
      default:
        if (at >= lexed.size) return closer === NO_CLOSER || closer === NEWLINE ? lexed.size : FAILED;
        at++;
    }
  }
}

function startOfCode(): number {
  if (rules.isPage) return readPage(0, lexCode, lexName);
  return dialect.startsIn === undefined ? 0 : readLeadingText(dialect.startsIn, lexCode);
}

function lexOnce(isWary: boolean): void {
  resetTokens();
  resetNames(dialect.keywords);
  resetForms(isWary);
  resetDirectives();
  resetCoverage();
  mismatches.count = markupState.hopelessUntil = 0;
  lexCode(startOfCode(), NO_CLOSER, true);
}

/** Fills the token arrays from the loaded source. */
export function lex(): void {
  lexOnce(false);
  // One missing quote turns every later string inside out.
  if (formState.sawUnclosed) lexOnce(true);
  const isUnbalanced = mismatches.count > 0 || lexed.open !== 0;
  lexed.open = 0;
  finishTokens();
  if (isUnbalanced) pairByIndentation();
}
