// Mentions in markup: its expressions, its components with their attributes, and the values of any attribute.
import { internText } from '../lex/names.ts';
import { blanked, contextNamed, readExpression, readExpressions, type Text } from './expressions.ts';
import { CALLED, IN_SCRIPT, Reading } from './reading.ts';
import { addMention } from './record.ts';
import { readAllAs } from './texts.ts';
import { CODE, LOOKUP, readWords, styleOf, styleWith, VALUE } from './words.ts';

const BROWSER_CODE = styleWith(Reading.Expression + IN_SCRIPT, Reading.Expression + IN_SCRIPT);
const MARKUP_COMMENT = /<!--[^]*?(?:-->|$)/g;
/** XAML's `<Style>` is no style sheet. */
const STYLE = /<(style|STYLE)\b[^]*?(?:<\/\1|$)/g;
const SCRIPT = /<script\b[^<>]*>([^]*?)(?:<\/script|$)/dgi;
const TAG = /<\/?([A-Za-z][\w.:-]*)((?:="[^"]*"|='[^']*'|[^<>])*)/dg;
const ATTRIBUTE = /(?<=\s)([[(:@*]+|v-bind:|bind[:-])?([A-Za-z][\w.:-]*)[\])]*(?:=(?:"([^"]*)"|'([^']*)'))?/dg;
/** Attributes that any element can have, and those whose values are for people, styles or addresses. */
const OF_ANY_ELEMENT = /^(?:id|class|style|key|ref|slot|role|(?:data|aria|v|x|ng|th|asp|wire|xmlns|on)[:-].*|.*\..*)$/;
const NAMES_NOTHING = /^(?:class|style|title|alt|placeholder|d|type|rel|role|aria-.*|xmlns.*)$/;
/** Whatever the attribute, a value that starts with a call is code, unless it is a style's function. */
const CALL = /^\s*(?!url|var|calc|rgb|hsl|matrix|rotate|scale|translate|skew)[A-Za-z_$][\w$.]*\([^{}<%]*$/;

const camelCased = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

/** `match` was found in the text with its expressions blanked. */
function readTag(from: number, match: RegExpExecArray, { text, components: isCode, isString }: Markup): void {
  const [, tag] = match;
  const [tagFrom, tagTo] = match.indices![1]!;
  const isComponent = tag.includes('-') || (!isString && /^[A-Z].*[a-z]|:/.test(tag));
  if (tag.includes('-')) {
    const spelled = camelCased(`-${tag.replace(/^x-(?:.*\.)?/, '')}`);
    addMention(internText(spelled), from + tagFrom, from + tagTo, Reading.Whole + CALLED);
  } else if (isComponent)
    readWords(from + tagFrom + tag.indexOf(':') + 1, from + tagTo, isCode ? CODE : tag.includes(':') ? LOOKUP : VALUE);
  const [first, last] = match.indices![2]!;
  for (const { 1: binding, 2: name, indices } of text.slice(first, last).matchAll(ATTRIBUTE)) {
    const [nameFrom, nameTo] = indices![2]!.map((at) => from + first + at);
    const [valueFrom, valueTo] = (indices![3] ?? indices![4] ?? [0, 0]).map((at) => from + first + at);
    if (isComponent && !OF_ANY_ELEMENT.test(name))
      addMention(
        internText(camelCased(name)),
        nameFrom,
        nameTo,
        Reading.Expression,
        contextNamed(tag.replace(/^\w+:/, '')),
      );
    // On any element, a name that is no word may be a directive's.
    else if ((binding !== undefined || !isString || valueTo === valueFrom) && /^[a-z]+[A-Z]\w*$/.test(name))
      readWords(nameFrom, nameTo, BROWSER_CODE);
    // A value that was an expression has been blanked.
    if (NAMES_NOTHING.test(name) || match.input[valueFrom - from] === ' ') continue;
    const value = blanked(text.slice(valueFrom - from, valueTo - from), /^javascript:/g);
    if (CALL.test(value)) readExpression({ from: valueFrom, text: value });
    else readWords(valueFrom, valueTo, styleOf(valueFrom, valueTo));
  }
}

export const hasTags = (text: string): boolean => /<\/[A-Za-z]|\/>|<[A-Za-z][\w:-]*\s[^<>]*=["']/.test(text);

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
    readAllAs(BROWSER_CODE, from + indices![1]![0], from + indices![1]![1]);
  const outsideScripts = rest.replace(SCRIPT, (all, body: string) => all.replace(body, () => ' '.repeat(body.length)));
  for (const match of outsideScripts.matchAll(TAG)) readTag(from, match, markup);
  return true;
}
