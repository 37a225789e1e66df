// Ways to move over tokens: past brackets, to the end of a statement, to the end of an indented block.
import { rules } from '../lex/dialect.ts';
import { nameLength } from '../lex/names.ts';
import {
  endsOperand,
  indentOf,
  isAccess,
  isCloser,
  isGlued,
  isModifier,
  isOpener,
  isWord,
  kind,
  lexed,
  line,
  name,
  outer,
  partner,
  source,
  start,
  startsLine,
  Tok,
} from '../lex/tokens.ts';
import { isAngle, Note, note, noteType } from './notes.ts';

/** How many tokens a guess may look ahead. It keeps the time linear on text that is no code. */
export const MAX_LOOKAHEAD = 400;
const BACKSLASH = 0x5c;
const [AMPERSAND, PLUS, MINUS, LESS] = Buffer.from('&+-<');

/** How often, on average, each token may be looked at from afar. Real code stays far below this. */
const LOOKS_PER_TOKEN = 40;
const lookahead = { left: 0 };

export function resetLookahead(): void {
  lookahead.left = (lexed.last + MAX_LOOKAHEAD) * LOOKS_PER_TOKEN;
}

/** Each search with no bound of its own asks before every step, so that no text can make the time quadratic. */
export const mayLookFurther = (): boolean => lookahead.left-- > 0;

/** The next token at the same depth. */
export const after = (token: number): number => (isOpener(kind[token]) ? partner[token] + 1 : token + 1);
/** The first token of the bracket that ends at `token`, or `token` itself. */
export const openingOf = (token: number): number => (isCloser(kind[token]) || isAngle(token) ? partner[token] : token);
/** Whether the tokens of this depth have run out. */
export const isBoundary = (tok: Tok): boolean => tok === Tok.None || isCloser(tok);

export const startsOperand = (tok: Tok): boolean => tok <= Tok.Nothing || tok === Tok.String || tok === Tok.Number;

function endsTypeArguments(token: number): boolean {
  const tok: Tok = kind[token];
  if (tok === Tok.Operator) {
    // `A + B`, `-1` and `T&&` can be type arguments.
    const sign = source[start[token]];
    if (sign === AMPERSAND) return isWord(kind[token + 1]) || isOpener(kind[token + 1]) || kind[token + 1] === Tok.Bang;
    return sign !== PLUS && sign !== MINUS;
  }
  return tok === Tok.Or || tok === Tok.Return || tok === Tok.Condition || tok === Tok.Step;
}

/**
 * The token after the `>` that matches this `<`, or 0 if it is a comparison. In a declaration there is no doubt, and
 * any operator may stand between them.
 */
export function pastAngles(open: number, isDeclaration = false): number {
  if (isAngle(open)) return partner[open] + 1;
  if (!rules.angleGenerics) return 0;
  let depth = 0;
  let commas = 0;
  for (let token = open, steps = 0; steps < MAX_LOOKAHEAD && mayLookFurther(); token = after(token), steps++) {
    const tok: Tok = kind[token];
    if (tok === Tok.Less) depth++;
    else if (tok === Tok.Comma && depth === 1) commas++;
    else if (tok === Tok.Greater && --depth === 0) {
      note[(partner[open] = token)] |= Note.Angle;
      note[(partner[token] = open)] |= Note.Angle;
      name[outer[open]] -= commas;
      name[open] = commas;
      // Between two comparisons, an operand follows.
      if (isDeclaration || rules.typeBefore || !startsOperand(kind[token + 1])) noteType(open + 1, token);
      return token + 1;
    } else if (tok === Tok.Semicolon || isBoundary(tok) || (!isDeclaration && endsTypeArguments(token))) break;
  }
  return 0;
}

/** Like `after`, and also past type arguments. */
export function skip(token: number): number {
  const tok: Tok = kind[token];
  if (tok === Tok.Less) return pastAngles(token) || token + 1;
  return isOpener(tok) ? partner[token] + 1 : token + 1;
}

/** The first token of that kind at this depth, or `to`. */
export function find(wanted: Tok, from: number, to: number): number {
  let token = from;
  while (token < to && kind[token] !== wanted) token = mayLookFurther() ? skip(token) : to;
  return token < to ? token : to;
}

const continuesLine = new Uint8Array(Tok.Operator + 1);
// prettier-ignore
for (const tok of [
  Tok.Dot, Tok.Operator, Tok.Question, Tok.Colon, Tok.Assign, Tok.Arrow, Tok.Returns, Tok.Or, Tok.Pipe, Tok.Amp,
  Tok.Extends, Tok.Where, Tok.OpenHole, Tok.Comma, Tok.Greater,
]) continuesLine[tok] = 1;

/** Whether a line break ends the statement before this token. */
export function breaksBefore(token: number): boolean {
  if (!rules.lineEndsStatement || line[token] === line[token - 1] || continuesLine[kind[token]] === 1) return false;
  const previous: Tok = kind[token - 1];
  if (previous === Tok.Greater) return isAngle(token - 1);
  if (previous === Tok.Star) return kind[token - 2] === Tok.Import || kind[token - 2] === Tok.Dot;
  if (previous === Tok.Bang || previous === Tok.Question)
    return (endsOperand(kind[token - 2]) || isAngle(token - 2)) && isGlued(token - 1);
  if (previous === Tok.Variable) return kind[token - 2] === Tok.As;
  if (rules.indented) return previous !== Tok.Comma && previous !== Tok.Assign && continuesLine[previous] === 0;
  return endsOperand(previous) || previous === Tok.Return || previous === Tok.Spread;
}

export function startsStatement(token: number): boolean {
  const previous: Tok = kind[token - 1];
  if (previous === Tok.None || previous === Tok.Semicolon || previous === Tok.OpenBrace) return true;
  if (!rules.indented) return previous === Tok.CloseBrace || previous === Tok.CloseDirective || breaksBefore(token);
  return startsLine(token) && source[start[token - 1]] !== BACKSLASH && previous !== Tok.Comma;
}

/** The token that ends the statement which `from` is in: a semicolon, a closer, or the first of the next. */
export function statementEnd(from: number, commaEnds = false): number {
  for (let token = from; ;) {
    const tok: Tok = kind[token];
    if (tok === Tok.Semicolon || isBoundary(tok) || (commaEnds && tok === Tok.Comma)) return token;
    token = skip(token);
    if (breaksBefore(token) || !mayLookFurther()) return token;
  }
}

export function lineIndent(token: number): number {
  let first = token;
  for (let steps = 0; first > 1 && !startsLine(first) && steps < MAX_LOOKAHEAD; steps++) first--;
  return Math.max(indentOf(first), 0);
}

export function columnOf(token: number): number {
  let first = token;
  while (!startsLine(first) && token - first < MAX_LOOKAHEAD) first--;
  return lineIndent(first) + start[token] - start[first];
}

const opensHeredoc = (token: number): boolean => kind[token] === Tok.String && source[start[token]] === LESS;

/** The last token before a line that is indented less than `indent`, or that line's closing word. */
export function lastIndented(from: number, indent: number): number {
  for (let token = after(from); ; token = after(token)) {
    const tok: Tok = kind[token];
    if (isBoundary(tok) || !mayLookFurther()) return token - 1;
    if (!startsLine(token) || tok === Tok.OpenHole || tok === Tok.Continues || opensHeredoc(token)) continue;
    const column = indentOf(token);
    if (column < 0 || column >= indent || source[start[token - 1]] === BACKSLASH) continue;
    return tok === Tok.End && column === indent - 1 ? token : token - 1;
  }
}

/** The last token of the block that is indented under the line of `header`. */
export const indentedBlockEnd = (header: number): number => lastIndented(header, lineIndent(header) + 1);
/** The last token of the indented block that `token` stands in. */
export const enclosingBlockEnd = (token: number): number => lastIndented(token, lineIndent(token));

/** The first token of the dotted path that ends with `last`. */
export function pathStart(last: number): number {
  let token = last;
  while (isAccess(kind[token - 1]) && isWord(kind[token - 2]) && last - token < MAX_LOOKAHEAD) token -= 2;
  return token;
}

/** The last token of the dotted path that starts with `first`. */
export function pathEnd(first: number): number {
  let token = first;
  while (isAccess(kind[token + 1]) && isWord(kind[token + 2]) && mayLookFurther()) token += 2;
  return token;
}

export const isCapitalised = (token: number): boolean => source[start[token]] >= 0x41 && source[start[token]] <= 0x5a;

/** `LIKE_THIS` or `__this`: the way macros are named. */
export function looksLikeMacro(token: number): boolean {
  const from = start[token];
  if (source[from] === 0x5f && source[from + 1] === 0x5f) return true;
  const to = from + nameLength(name[token]);
  for (let at = from; at < to; at++) if (source[at] >= 0x61) return false;
  return to - from > 1;
}

/** The token after the decorator that starts at `sign`. */
export function pastDecorator(sign: number): number {
  if (kind[sign + 1] === Tok.Bang) return after(sign + 2);
  if (!isWord(kind[sign + 1])) return after(sign + 1);
  // `@get:Name` says which part of a property it is for.
  const hasTarget = kind[sign + 2] === Tok.Colon && kind[sign + 3] === Tok.Name && isGlued(sign + 3);
  const next = pathEnd(hasTarget ? sign + 3 : sign + 1) + 1;
  return kind[next] === Tok.OpenParen ? after(next) : next;
}

/** A string's text without its quotes. */
export function stringText(token: number): string {
  const text = source.toString('utf8', start[token], Math.min(partner[token], start[token] + MAX_LOOKAHEAD));
  return text.replace(/^\w?["'`<]+|["'`>][^]*$/g, '').trim();
}

/** Whether the word at `token` is `word`, which is in ASCII. */
export function isSpelled(token: number, word: string | undefined): boolean {
  return (
    word !== undefined && isWord(kind[token]) && nameLength(name[token]) === word.length && startsWith(token, word)
  );
}

export function startsWith(token: number, word: string): boolean {
  for (let at = 0; at < word.length; at++) if (source[start[token] + at] !== word.charCodeAt(at)) return false;
  return true;
}

export const isConstWord = (token: number): boolean => isSpelled(token, rules.constWord);

/** `as const` and `satisfies T` leave a value its own type. */
export const keepsOwnType = (keyword: number): boolean =>
  kind[keyword + 1] === Tok.Variable || isSpelled(keyword, rules.checkWord);

/** The token after the type that starts at `from` in the middle of a value. */
export function typeEnd(from: number): number {
  const end = statementEnd(from, true);
  let token = from;
  while (token < end && !endsType(kind[token])) token = skip(token);
  return Math.min(token, end);
}

const endsType = (tok: Tok): boolean =>
  tok === Tok.Colon ||
  tok === Tok.Question ||
  tok === Tok.Or ||
  tok === Tok.Operator ||
  tok === Tok.As ||
  tok === Tok.Assign;

/** The token after the value of the arm whose arrow is at `arrow`. */
export function armEnd(arrow: number): number {
  let token = arrow + 1;
  if (kind[token] === Tok.OpenBrace) return after(token);
  while (kind[token] !== Tok.Comma && !isBoundary(kind[token]) && mayLookFurther()) {
    // A value that ends with a block needs no comma.
    const isLast = kind[token] === Tok.OpenBrace && startsLine(after(token)) && kind[after(token)] !== Tok.Dot;
    token = skip(token);
    if (isLast) break;
  }
  return token;
}

/** In `{ [K in Keys]: ... }`, the square bracket. Else 0. */
export function mappedKeyOf(brace: number): number {
  let open = brace + 1;
  while (isModifier(kind[open]) || kind[open] === Tok.Operator) open++;
  return kind[open] === Tok.OpenBracket && kind[open + 2] === Tok.In ? open : 0;
}

/** The word before the names of `case A, B`, or 0. */
export function caseWordBefore(token: number): number {
  let first = token;
  while (kind[first - 1] === Tok.Comma && mayLookFurther()) first = pathStart(first - 2);
  return kind[first - 1] === Tok.Reserved && kind[outer[token]] === Tok.OpenBrace ? first - 1 : 0;
}

const isTypeBody = (brace: number): boolean => kind[brace - 1] === Tok.Struct || kind[brace - 1] === Tok.Interface;

/** The `func` of `[]func(A) (B, C)` and the `chan` of `[]chan`, given the last token. Else 0. */
function itemTypeEndingAt(last: number): number {
  let first = last;
  for (let lists = 0; lists < 2 && kind[first] === Tok.CloseParen; lists++) first = partner[first] - 1;
  const isKeyword = kind[first] === (first === last ? Tok.Modifier : Tok.Function);
  return isKeyword && kind[first - 1] === Tok.CloseBracket ? first : 0;
}

/** Where the type starts that stands before a literal's brace, as in `[]*T{`. The brace itself, if there is none. */
export function literalTypeStart(open: number): number {
  let from = open;
  for (let steps = 0; steps < MAX_LOOKAHEAD / 16; steps++) {
    const tok: Tok = kind[from - 1];
    const isTypeWord = isAccess(tok) || (endsOperand(tok) && isWord(tok) && !isWord(kind[from]));
    if (tok === Tok.CloseBracket && line[from - 1] === line[from]) from = partner[from - 1];
    else if (tok === Tok.Greater && isAngle(from - 1)) from = partner[from - 1];
    else if (tok === Tok.CloseBrace && isTypeBody(partner[from - 1])) from = partner[from - 1] - 1;
    else if (rules.typeAfter && itemTypeEndingAt(from - 1) !== 0) from = itemTypeEndingAt(from - 1);
    else if (tok === Tok.Star ? kind[from - 2] === Tok.CloseBracket : isTypeWord) from--;
    else break;
  }
  return from;
}

export const numberAt = (token: number): number =>
  Math.min(parseInt(source.toString('latin1', start[token], start[token] + 3), 10), MAX_LOOKAHEAD);
