// Mentions in text that is read line by line: settings, assembly, and text of a kind that we do not know.
import { internWord } from '../lex/names.ts';
import { source } from '../lex/tokens.ts';
import { AS_PARAMETER, Reading } from './reading.ts';
import { addMention } from './record.ts';
import {
  countSpacedWords,
  isCompound,
  isListOfPaths,
  readWords,
  SENTENCE,
  styleWith,
  wordPart,
  type WordStyle,
} from './words.ts';

const SETTING = styleWith(Reading.Whole, Reading.Addressed);
const COMMAND = styleWith(Reading.Word, Reading.Qualified, { hasEscapes: true });
const UNKNOWN_CODE = styleWith(Reading.Whole, Reading.Expression, { findsExpressions: true });
const UNKNOWN_SENTENCE = styleWith(Reading.Whole, Reading.Expression, { findsExpressions: true, isSentence: true });
/** Between tags there is mostly prose, but a language that we do not know may have code there too. */
export const UNKNOWN_MARKUP = styleWith(Reading.Word, Reading.Expression, { findsExpressions: true, isSentence: true });
/** Registers are short, and an instruction is a plain word after the first tab of its line. */
export const ASSEMBLY = styleWith(Reading.Expression, Reading.Expression, {
  passesOver: (from, to) =>
    to - from <= MAX_REGISTER_BYTES ||
    (source[from - 2] === NEWLINE && source[from] > LAST_CAPITAL && !isCompound(from, to)),
});
export const MACROS = styleWith(Reading.Lookup, Reading.Lookup, { passesOver: (from) => source[from] > LAST_CAPITAL });

/** A line with this many words before a space and another word is a sentence. */
const SENTENCE_GAPS = 3;
const MAX_REGISTER_BYTES = 3;
const [NEWLINE, SPACE, HASH, STAR, SLASH, SEMICOLON, LESS, COLON, EQUALS, BANG, DASH, DOLLAR, LAST_CAPITAL] =
  Buffer.from('\n #*/;<:=!-$Z');

const tableOf = (signs: string): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(signs.includes(String.fromCharCode(byte))));
const endsValue = tableOf('\n"\'<>=,[]{}');
const mayOpenComment = tableOf('\n#/;<');

function pastText(close: string, from: number, to: number): number {
  const at = source.subarray(0, to).indexOf(close, from);
  return at < 0 ? to : at + close.length;
}

/** Where the comment that starts at `at` ends, or 0 if none starts there. In code, `#name` is none. */
function commentEnd(at: number, to: number, isLineStart: boolean, isCode: boolean): number {
  const first = source[at];
  const second = source[at + 1];
  if (first === LESS) return second === BANG && source[at + 2] === DASH ? pastText('-->', at, to) : 0;
  if (!isLineStart && source[at - 1] > SPACE) return 0;
  if (first === SLASH && second === STAR && (source[at + 2] <= SPACE || source[at + 2] === STAR))
    return source[at + 3] === SLASH ? 0 : pastText('*/', at + 2, to);
  const isHash = first === HASH && (second <= SPACE || second === HASH || (isLineStart && !isCode));
  if (!isHash && !(first === SLASH && second === SLASH) && !(first === SEMICOLON && isLineStart)) return 0;
  let end = at;
  while (end < to && source[end] !== NEWLINE) end++;
  return end;
}

/** Calls `read` for each line, or each part of one, that is outside comments. */
function forEachLine(from: number, to: number, isCode: boolean, read: (from: number, to: number) => void): void {
  const text = source;
  let first = from;
  for (let at = from; at < to;) {
    const byte = text[at];
    if (at === first && byte <= SPACE) first = ++at;
    else if (mayOpenComment[byte] === 0) at++;
    else {
      const end = byte === NEWLINE ? at + 1 : commentEnd(at, to, at === first, isCode);
      if (end === 0) at++;
      else {
        if (at > first) read(first, at);
        first = at = end;
      }
    }
  }
  if (to > first) read(first, to);
}

const isSentence = (from: number, to: number): boolean => countSpacedWords(from, to, SENTENCE_GAPS) === SENTENCE_GAPS;

/** Where the name starts in `string $sender:` or `key="$sender"`, else 0. */
function parameterStart(from: number, to: number): number {
  if (source[to] !== COLON && (source[from - 1] !== DOLLAR || source.toString('latin1', from - 6, from - 2) !== 'key='))
    return 0;
  let first = to;
  while (first > from && wordPart[source[first - 1]] !== 0) first--;
  return first < to && source[first - 1] === DOLLAR ? first : 0;
}

function readSettingsPart(first: number, last: number, lineEnd: number): void {
  let from = first;
  let to = last;
  while (from < to && wordPart[source[from]] === 0 && source[from] !== SLASH) from++;
  while (to > from && source[to - 1] <= SPACE) to--;
  if (from === to) return;
  const parameter = parameterStart(from, to);
  if (parameter !== 0) {
    readWords(from, parameter, COMMAND);
    return addMention(internWord(parameter, to), parameter, to, Reading.Word + AS_PARAMETER);
  }
  const after = source[source[last] === COLON || source[last] === EQUALS || last === lineEnd ? last : last + 1];
  const isKey = after === COLON || after === EQUALS || source[first - 1] === LESS;
  // A key that is a whole path still names it, as the keys of `spring.factories` and Symfony's services do.
  if (isListOfPaths(from, to)) readWords(from, to, isKey ? COMMAND : SETTING);
  else readWords(from, to, isSentence(from, to) ? SENTENCE : COMMAND);
}

/** Cuts a line at the signs that stand between keys and values in any format. */
function readSettingsLine(from: number, to: number): void {
  for (let first = from, at = from; at <= to; at++) {
    if (at < to && endsValue[source[at]] === 0 && !(source[at] === COLON && source[at + 1] <= SPACE)) continue;
    if (at > first) readSettingsPart(first, at, to);
    first = at + 1;
  }
}

export function readSettings(from: number, to: number): void {
  forEachLine(from, to, false, readSettingsLine);
}

export function readUnknownCode(from: number, to: number): void {
  forEachLine(from, to, true, (first, last) =>
    readWords(first, last, isSentence(first, last) ? UNKNOWN_SENTENCE : UNKNOWN_CODE),
  );
}

/** Reads all that is outside comments in one way. */
export function readAllAs(style: WordStyle, from: number, to: number): void {
  forEachLine(from, to, true, (first, last) => readWords(first, last, style));
}
