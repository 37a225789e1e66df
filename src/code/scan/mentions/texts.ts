// Mentions in what is no code: markup, settings, and text of a kind that we do not know.
import { internText } from '../lex/names.ts';
import { source } from '../lex/tokens.ts';
import { blanked, contextNamed, readExpressions, type Text } from './expressions.ts';
import { CALLED, IN_SCRIPT, Reading } from './reading.ts';
import { addMention } from './record.ts';
import { countSpacedWords, isListOfPaths, readWords, wordPart, type WordStyle } from './words.ts';

export const WORDS: WordStyle = { alone: Reading.Word, qualified: Reading.Word, hasEscapes: true };
export const SENTENCE: WordStyle = { ...WORDS, isSentence: true };
export const VALUE: WordStyle = { alone: Reading.Whole, qualified: Reading.Qualified };
export const LOOKUP: WordStyle = { alone: Reading.Lookup, qualified: Reading.Lookup };
export const CODE: WordStyle = { alone: Reading.Code, qualified: Reading.Code };
const SETTING: WordStyle = { alone: Reading.Whole, qualified: Reading.Addressed };
const COMMAND: WordStyle = { ...WORDS, qualified: Reading.Qualified };
const EXPRESSION: WordStyle = { alone: Reading.Expression, qualified: Reading.Expression };
const BROWSER_CODE: WordStyle = { alone: Reading.Expression + IN_SCRIPT, qualified: Reading.Expression + IN_SCRIPT };
const UNKNOWN_CODE: WordStyle = { ...EXPRESSION, alone: Reading.Whole, findsExpressions: true };
const UNKNOWN_SENTENCE: WordStyle = { ...UNKNOWN_CODE, isSentence: true };

/** A line with this many words before a space and another word is a sentence. */
const SENTENCE_GAPS = 3;
const [NEWLINE, SPACE, HASH, STAR, SLASH, SEMICOLON, LESS, COLON, EQUALS] = Buffer.from('\n #*/;<:=');

const tableOf = (signs: string): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(signs.includes(String.fromCharCode(byte))));
const endsValue = tableOf('\n"\'<>=,[]{}');
const mayOpenComment = tableOf('\n#/;<');

/** Where the comment that starts at `at` ends, or 0 if none starts there. In code, `#name` is none. */
function commentEnd(at: number, to: number, isLineStart: boolean, isCode: boolean): number {
  const [first, second] = [source[at], source[at + 1]];
  const until = (close: string): number => source.subarray(0, to).indexOf(close, at) + close.length;
  if (first === LESS) return source.toString('latin1', at, at + 4) === '<!--' ? Math.max(until('-->'), at + 4) : 0;
  if (!isLineStart && source[at - 1] > SPACE) return 0;
  if (first === SLASH && second === STAR && (source[at + 2] <= SPACE || source[at + 2] === STAR))
    return source[at + 3] === SLASH ? 0 : Math.max(until('*/'), at + 2);
  const isHash = first === HASH && (second <= SPACE || second === HASH || (isLineStart && !isCode));
  if (!isHash && !(first === SLASH && second === SLASH) && !(first === SEMICOLON && isLineStart)) return 0;
  let end = at;
  while (end < to && source[end] !== NEWLINE) end++;
  return end;
}

/** Calls `read` for each line, or each part of one, that is outside comments. */
function forEachLine(from: number, to: number, isCode: boolean, read: (from: number, to: number) => void): void {
  let first = from;
  for (let at = from; at < to;) {
    const byte = source[at];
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

function readSettingsPart(first: number, last: number, lineEnd: number): void {
  let [from, to] = [first, last];
  while (from < to && wordPart[source[from]] === 0 && source[from] !== SLASH) from++;
  while (to > from && source[to - 1] <= SPACE) to--;
  if (from === to) return;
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

/** With `isAllCode`, every word outside the comments is a use. */
export function readUnknownCode(from: number, to: number, isAllCode = false): void {
  forEachLine(from, to, true, (first, last) => {
    readWords(first, last, isAllCode ? EXPRESSION : isSentence(first, last) ? UNKNOWN_SENTENCE : UNKNOWN_CODE);
  });
}

function readScript(from: number, to: number): void {
  forEachLine(from, to, true, (first, last) => readWords(first, last, BROWSER_CODE));
}

const MARKUP_COMMENT = /<!--[^]*?(?:-->|$)/g;
const STYLE = /<style\b[^]*?(?:<\/style|$)/gi;
const SCRIPT = /<script\b[^<>]*>([^]*?)(?:<\/script|$)/dgi;
const TAG = /<\/?([A-Za-z][\w.:-]*)((?:"[^"]*"|'[^']*'|[^<>"'])*)/dg;
const ATTRIBUTE = /(?<=\s)(?:[[(:@]|v-bind:|bind[:-])*([A-Za-z][\w.:-]*)[\])]*(?:=(?:"([^"]*)"|'([^']*)'))?/dg;
/** Attributes that any element can have, and those whose values are for people, styles or addresses. */
const OF_ANY_ELEMENT = /^(?:id|class|style|key|ref|slot|role|(?:data|aria|v|x|ng|th|asp|wire|xmlns|on)[:-].*|.*\..*)$/;
const NAMES_NOTHING = /^(?:class|style|title|alt|placeholder|d|type|rel|role|aria-.*|xmlns.*)$/;

const camelCased = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

function readTag(from: number, match: RegExpExecArray, { text: whole, components: isCode, isString }: Markup): void {
  const [, tag] = match;
  const [tagFrom, tagTo] = match.indices![1]!;
  const isComponent = tag.includes('-') || (!isString && /^[A-Z].*[a-z]|:/.test(tag));
  if (tag.includes('-')) {
    const spelled = camelCased(`-${tag.replace(/^x-(?:.*\.)?/, '')}`);
    addMention(internText(spelled), from + tagFrom, from + tagTo, Reading.Whole + CALLED);
  } else if (isComponent) readWords(from + tagFrom + tag.indexOf(':') + 1, from + tagTo, isCode ? CODE : LOOKUP);
  const [first, last] = match.indices![2]!;
  for (const { 1: name, indices } of whole.slice(first, last).matchAll(ATTRIBUTE)) {
    const [nameFrom, nameTo] = indices![1]!.map((at) => from + first + at);
    const [valueFrom, valueTo] = (indices![2] ?? indices![3] ?? [0, 0]).map((at) => from + first + at);
    if (isComponent && !OF_ANY_ELEMENT.test(name))
      addMention(
        internText(camelCased(name)),
        nameFrom,
        nameTo,
        Reading.Expression,
        contextNamed(tag.replace(/^\w+:/, '')),
      );
    // A value that was an expression has been blanked.
    if (NAMES_NOTHING.test(name) || match.input[valueFrom - from] === ' ') continue;
    readWords(
      valueFrom,
      valueTo,
      isListOfPaths(valueFrom, valueTo) ? VALUE : countSpacedWords(valueFrom, valueTo, 1) > 0 ? SENTENCE : COMMAND,
    );
  }
}

const hasTags = (text: string): boolean => /<\/[A-Za-z]|\/>|<[A-Za-z][\w:-]*\s[^<>]*=["']/.test(text);

export interface Markup extends Text {
  /** The text with its code still in it. */
  whole: string;
  /** The lexer has read the scripts. */
  hasReadScripts?: boolean;
  /** A tag with a capital letter is a name in the code. */
  components?: boolean;
  /** It stands in a string, where tags are most often XML's. */
  isString?: boolean;
}

/** Reads a template's expressions and tags. The text between tags is prose. Returns false if there are no tags. */
export function readMarkup(markup: Markup): boolean {
  const { from, text, whole, hasReadScripts } = markup;
  // A server fills in a comment too, so only the tags in one are passed over.
  const rest = blanked(blanked(readExpressions({ from, text }, whole), MARKUP_COMMENT), STYLE);
  if (!hasTags(text)) return false;
  for (const { indices } of hasReadScripts ? [] : rest.matchAll(SCRIPT))
    readScript(from + indices![1]![0], from + indices![1]![1]);
  const outsideScripts = rest.replace(SCRIPT, (all, body: string) => all.replace(body, () => ' '.repeat(body.length)));
  for (const match of outsideScripts.matchAll(TAG)) readTag(from, match, markup);
  return true;
}
