// Mentions in the strings of code. What a string holds says whether it can be a name, and its place says how likely.
import type { Strings } from '../../languages/strings.ts';
import { expectedOf } from '../evidence/context.ts';
import { known, node, opOf } from '../evidence/nodes.ts';
import { typeIn } from '../evidence/types.ts';
import { valueEndingAt } from '../evidence/values.ts';
import { Op } from '../format.ts';
import { dialect } from '../lex/dialect.ts';
import { formState } from '../lex/forms.ts';
import { internText, internWord, keepName, NameField, names, nameText } from '../lex/names.ts';
import {
  endsOperand,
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
import { isInType } from '../read/notes.ts';
import { mayLookFurther, openingOf } from '../read/shapes.ts';
import { readExpression } from './expressions.ts';
import { readMarkup } from './markup.ts';
import { readPieces } from './pieces.ts';
import { CALLED, Reading } from './reading.ts';
import { addMention } from './record.ts';
import {
  CODE,
  countSpacedWords,
  isListOfPaths,
  LOOKUP,
  readWords,
  SENTENCE,
  styleWith,
  VALUE,
  wordEnd,
  wordPart,
  WORDS,
} from './words.ts';

const [SPACE, LESS, OPEN_BRACE, SLASH, PERCENT, EQUALS, GREATER, COMMA] = Buffer.from(' <{/%=>,');
const [QUOTE, APOSTROPHE, BACKQUOTE, NEWLINE] = Buffer.from('"\'`\n');
/** A longer string with no space or comma in it is encoded data. */
const MAX_UNSPACED_BYTES = 300;
const NO_STRINGS: Strings = {};
const ASSEMBLY = styleWith(Reading.Lookup, Reading.Lookup, { isSentence: true, hasEscapes: true });
const TRANSLATORS = /^(?:\$?t|tr|_+|trans\w*|\w*gettext\w*)$/;
const QUOTED_TYPE = /^[\w.,|[\] ]+$/;
const CAPTURE = /\{\{|\{(\w*)(?::[^{}]*?(?:(\w+)\$[^{}]*)?)?\}/dg;

/** Many strings go to few functions. */
const words = new Map<number, string>();

function wordAt(token: number): string {
  if (token <= 0 || !isWord(kind[token])) return '';
  const id = name[token];
  return words.get(id) ?? words.set(id, nameText(id)).get(id)!;
}

const textOf = (from: number, to: number): string => source.toString('latin1', from, to);
const isArrow = (token: number): boolean => source[start[token]] === EQUALS && source[start[token] + 1] === GREATER;

/** The function that a string is handed to, directly or in a list. */
function calleeOf(token: number): string {
  const open = kind[outer[token]] === Tok.OpenParen ? outer[token] : outer[outer[token]];
  return kind[open] === Tok.OpenParen ? wordAt(open - 1) : '';
}

/** The key that it is the value of, or the word that takes it with no brackets. */
function keyOf(token: number): string {
  const previous: Tok = kind[token - 1];
  return wordAt(previous === Tok.Colon || previous === Tok.Assign ? token - 2 : startsLine(token) ? 0 : token - 1);
}

const isGivenTo = (token: number, pattern: RegExp | undefined): boolean =>
  pattern !== undefined && (pattern.test(calleeOf(token)) || pattern.test(keyOf(token)));

const isSubscript = (open: number): boolean =>
  kind[open] === Tok.OpenBracket && endsOperand(kind[open - 1]) && !startsLine(open);

/** After a name's colon or a function's arrow, or in the brackets of a type that stands there. */
function isInAnnotation(token: number): boolean {
  let first = token;
  while (isSubscript(outer[first])) first = outer[first] - 1;
  while (kind[first - 1] === Tok.Dot) first -= 2;
  if (kind[first - 1] === Tok.Returns) return true;
  const before: Tok = kind[first - 3];
  const isDeclared = startsLine(first - 2) || before === Tok.Comma || before === Tok.OpenParen || before === Tok.Dot;
  const isInList = kind[outer[first]] === Tok.OpenBrace || kind[outer[first]] === Tok.OpenBracket;
  return (
    kind[first - 1] === Tok.Colon &&
    kind[first - 2] === Tok.Name &&
    line[first - 1] === line[first] &&
    isDeclared &&
    !isInList
  );
}

/** A key, a subscript, another object's value or what a value is compared with: data, whatever it spells. */
function isData(token: number): boolean {
  const next: Tok = kind[token + 1];
  if (isSubscript(token - 1) || isArrow(token + 1)) return true;
  if (kind[token - 1] === Tok.Assign && kind[token - 3] === Tok.Dot && kind[token - 4] !== Tok.Self) return true;
  if (next === Tok.Colon) return kind[token - 1] !== Tok.Question;
  return kind[token - 1] === Tok.Operator && source[start[token - 1] + 1] === EQUALS;
}

function readMember(from: number, to: number, owner: number, isCalled: boolean): void {
  if (wordEnd(from, to) < to) return readWords(from, to, WORDS);
  addMention(
    internWord(from, to),
    from,
    to,
    (owner === 0 ? Reading.Lookup : Reading.Code) + (isCalled ? CALLED : 0),
    owner,
  );
}

/** The `Type` of `Pick<Type, 'a' | 'b'>`, given one of those strings. Else 0. */
function pickedFrom(token: number, pickers: RegExp): number {
  if (!isInType(token)) return 0;
  let comma = token - 1;
  while ((kind[comma] === Tok.Pipe || kind[comma] === Tok.String) && mayLookFurther()) comma--;
  if (kind[comma] !== Tok.Comma) return 0;
  let first = comma;
  while (kind[first - 1] !== Tok.Less && kind[first - 1] !== Tok.Comma && isInType(first - 1) && mayLookFurther())
    first = openingOf(first - 1);
  return kind[first - 1] === Tok.Less && pickers.test(wordAt(first - 2)) ? known(typeIn(first, comma)) : 0;
}

/** The dictionary that a string is a key of: in a subscript, in a literal, or handed to one of `methods`. Else 0. */
function dictionaryOf(token: number, methods: RegExp): number {
  const open = outer[token];
  if (isSubscript(token - 1)) return known(valueEndingAt(token - 2));
  if (kind[open] === Tok.OpenBrace) return kind[token + 1] === Tok.Colon ? expectedOf(open, partner[open] + 1) : 0;
  const isFirst = token === open + 1 && kind[open] === Tok.OpenParen && kind[open - 2] === Tok.Dot;
  return isFirst && methods.test(wordAt(open - 1)) ? known(valueEndingAt(open - 3)) : 0;
}

/** Reads a string that is a name, a path, or a list of them. */
function readName(token: number, from: number, to: number, row: Strings): void {
  const open = outer[token];
  const isInCallable = kind[token - 1] === Tok.Comma && kind[open] === Tok.OpenBracket && partner[open] === token + 1;
  if (row.classLiteral !== undefined && isInCallable) {
    const last = wordAt(token - 2) === row.classLiteral ? token - 4 : kind[token - 2] === Tok.Self ? token - 2 : 0;
    if (last !== 0) return readMember(from, to, valueEndingAt(last), true);
  }
  const isExported = row.exportList !== undefined && open > 2 && wordAt(open - 2) === row.exportList;
  if (
    isExported ||
    (row.pathKeys?.test(keyOf(token)) && kind[open - 1] !== Tok.Bang && kind[outer[open] - 1] === Tok.Decorator)
  )
    return readWords(from, to, CODE);
  if (isSubscript(token - 1) && row.subscriptsAreMembers)
    return readMember(from, to, valueEndingAt(token - 2), kind[token + 2] === Tok.OpenParen);
  const picked = row.pickers === undefined ? 0 : pickedFrom(token, row.pickers);
  if (picked !== 0) return readMember(from, to, picked, false);
  const dictionary = row.keyed !== undefined && wordEnd(from, to) === to ? dictionaryOf(token, row.keyed.methods) : 0;
  if (dictionary !== 0 && opOf(dictionary) !== Op.Untyped)
    return addMention(internWord(from, to), from, to, isData(token) ? Reading.Word : Reading.Whole, dictionary);
  if (isData(token)) return readWords(from, to, WORDS);
  // A string after the name is a value for it.
  if (kind[token - 2] !== Tok.String && isGivenTo(token, row.lookups)) return readWords(from, to, LOOKUP);
  readWords(from, to, TRANSLATORS.test(calleeOf(token)) ? WORDS : VALUE);
}

/** Strings are read when the scopes are gone, so a small name, or one that any local has, is taken for a local's. */
function readCaptures(from: number, to: number): void {
  for (const match of textOf(from, to).matchAll(CAPTURE)) {
    for (const range of match.indices!.slice(1)) {
      if (range === undefined || range[0] === range[1]) continue;
      const id = internWord(from + range[0], from + range[1]);
      const isLocal = names[id * NameField.Count + NameField.Local] !== 0 || /^[a-z\d]/.test(nameText(id));
      addMention(id, from + range[0], from + range[1], isLocal ? Reading.Word : Reading.Code);
    }
  }
}

function isInMacro(token: number): boolean {
  for (let open = outer[token]; open !== 0; open = outer[open]) if (kind[open - 1] === Tok.Bang) return true;
  return false;
}

/** One sentence does not make prose of the data or the code on a string's other lines. */
function readLines(from: number, to: number): void {
  for (let [first, end] = [from, from]; first < to; first = ++end) {
    while (end < to && source[end] !== NEWLINE) end++;
    readWords(first, end, countSpacedWords(first, end, 1) > 0 ? SENTENCE : WORDS);
  }
}

/** Reads a text that is no single name: markup, a sentence, or words with signs between. */
function readText(from: number, to: number): void {
  let hasSpace = false;
  let mayBeMarkup = false;
  for (let at = from; at < to; at++) {
    const byte = source[at];
    if (byte <= SPACE) hasSpace = true;
    else if (byte === LESS) mayBeMarkup ||= source[at + 1] === SLASH || wordPart[source[at + 1]] !== 0;
    else if (byte === OPEN_BRACE) mayBeMarkup ||= source[at + 1] === OPEN_BRACE || source[at + 1] === PERCENT;
  }
  // Where `{name}` reads a name, `{{` is only a brace.
  if (mayBeMarkup && !dialect.language.strings?.capturesNames) {
    const text = textOf(from, to);
    if (readMarkup({ from, text, whole: text, isString: true })) return;
  }
  if (hasSpace) readLines(from, to);
  else if (to - from <= MAX_UNSPACED_BYTES || source.subarray(to - MAX_UNSPACED_BYTES, to).includes(COMMA))
    readWords(from, to, WORDS);
}

/** A component's decorator names its template's file and its tag. Those are found again by the whole text. */
function readComponentKey(
  token: number,
  from: number,
  to: number,
  { file, tag }: NonNullable<Strings['component']>,
): void {
  const key = keyOf(token);
  if (key !== file && key !== tag) return;
  const written = source.toString('utf8', from, to);
  const path = key === file ? node(Op.Name, keepName(internText(written)), 0) : 0;
  addMention(internText(`<${written.slice(written.lastIndexOf('/') + 1)}>`), from - 1, from - 1, Reading.Lookup, path);
}

/** The value in a component's `'(click)': 'save($event)'`. */
const isBound = (token: number): boolean =>
  kind[token - 1] === Tok.Colon &&
  kind[token - 2] === Tok.String &&
  /^.(?:\([\w.:]+\)|\[[\w.@-]+\]).$/.test(textOf(start[token - 2], partner[token - 2]));

/** A string that is a statement by itself documents the code around it. */
function isDocumentation(token: number): boolean {
  const previous: Tok = kind[token - 1];
  const followsStatement =
    previous === Tok.None || previous === Tok.Colon || (previous !== Tok.String && endsOperand(previous));
  return (
    dialect.language.blocks === 'indent' &&
    outer[token] === 0 &&
    startsLine(token) &&
    followsStatement &&
    line[token + 1] > line[token] &&
    source[start[token] + 2] === source[start[token]]
  );
}

function readString(token: number, row: Strings): void {
  const previous: Tok = kind[token - 1];
  if (previous === Tok.From || previous === Tok.Import || isDocumentation(token)) return;
  // Past its prefix and its quotes.
  let from = start[token];
  let to = partner[token];
  while (from < to && wordPart[source[from]] !== 0) from++;
  const isQuoted = source[from] === QUOTE || source[from] === APOSTROPHE || source[from] === BACKQUOTE;
  for (const quote = source[from++]; isQuoted && from < to && source[from] === quote;) from++;
  for (const quote = source[--to]; isQuoted && to > from && source[to - 1] === quote;) to--;
  if (to - from < 2) return;

  const hasHoles = kind[token + 1] === Tok.OpenHole && start[token + 1] < to;
  if (isQuoted) readPieces(token, from, to);
  if (hasHoles) {
    for (let hole = token + 1; kind[hole] === Tok.OpenHole && start[hole] < to; hole = partner[hole] + 1) {
      readText(from, start[hole]);
      from = start[partner[hole]] + 1;
    }
    return readText(from, to);
  }
  if (row.component !== undefined && previous === Tok.Colon) readComponentKey(token, from, to, row.component);
  if (row.capturesNames && isInMacro(token)) readCaptures(from, to);
  if (
    row.quotesTypes &&
    isInAnnotation(token) &&
    wordAt(outer[token] - 1) !== 'Literal' &&
    QUOTED_TYPE.test(textOf(from, to))
  )
    readWords(from, to, CODE);
  else if (isGivenTo(token, row.evaluators) || (row.component !== undefined && isBound(token)))
    readExpression({ from, text: textOf(from, to) });
  else if (isQuoted && to - from <= MAX_UNSPACED_BYTES && isListOfPaths(from, to)) readName(token, from, to, row);
  else if (source[start[token]] === PERCENT && row.namesMembers) readWords(from + 1, to, VALUE);
  else if (row.assembly === undefined || countSpacedWords(from, to, 1) === 0) readText(from, to);
  else if (row.assembly.test(calleeOf(token))) readWords(from, to, ASSEMBLY);
}

export function readStrings(): void {
  const row = dialect.language.strings ?? NO_STRINGS;
  if (words.size > 0) words.clear();
  const kinds = Buffer.from(kind.buffer, 0, lexed.last + 1);
  for (let token = 0; (token = kinds.indexOf(Tok.String, token + 1)) > 0;) readString(token, row);
  for (const [from, to] of formState.looseTexts) readText(from, to);
}
