// Where a value starts and ends in a file's text, in the ways that code and settings write one.

export type Span = [start: number, end: number];

/**
 * What a file's values look like. In `code` only a quoted one can be a secret, in a `script` or a `document` a bare
 * word too, and in a `vault` all are.
 */
export type Sort = 'code' | 'script' | 'document' | 'settings' | 'vault' | 'translation';

/** What stands between a sign and a text that is only wrapped. */
const WRAPPER =
  /(?:(?:new )?(?:\[\]byte|aws\.String|String::from|(?<=new )String|Secret\w*(?:(?:::|\.)(?:new|of|from))?|Some|useState|ref|md5|sha\d+|(?:Buffer|Optional)\.(?:from|of)|[\w.]{0,30}(?:GetBytes|Ptr|\.To)|[\w.:]{0,30}(?:[hH]ash|crypt|[eE]ncode)\w{0,9}))?\(\s*(?:str, )?(?=[a-z]?["'`])|<!\[CDATA\[|[&!]!?\w+ +(?=\S)/y;
const QUOTED = /(?:[a-zN@]|r#)?("""|'''|\\"|["'`])((?:(?!\1)(?:[^\\\n]|\\.)){1,4096})\1/dy;
/** Perl's `q{x}`, Ruby's `%q(x)`, Elixir's `~s(x)`, C++'s `R"(x)"` and Lua's `[[x]]`. */
const BRACKETED =
  /(?:(?:%[qQ]|~[sS]|R")[({[]|qq?[{[]|qq?\((?![\w.]+[,(])|\[=*\[(?=[^\s,"']+\]=*\]))([^\n)}\]]{1,400})[)}\]]/dy;
const BARE = /[^\s"'`#<[{(|>&](?:(?! #|\]\]>)[^\r\n<]){0,4096}/y;
/** In YAML, the deeper lines below `key: |`. Elsewhere, a here-document. */
const BLOCK = /[|>][+-]?\r?\n([ \t]+)([^\n]*(?:\n\1[^\n]*)*)/dy;
const HERE_DOCUMENT = /<<[-~<]?['"]?([A-Z]+)['"]?\r?\n([^]{1,8000}?)\s+\1\b/dy;
const MAX_EXPRESSION = 600;

export const PLACEHOLDER =
  /^(?:true|false|yes|no|on|off|none|null|nil|\d{1,3}|\W*)$|\$[{(]|\{\{|<%|#\{|%env\(|^%[a-z_]+\.[a-z_.]+%|^[$%]\w+(?:%?$|\/)|^[<{].*[>}]$|^:[a-z_]+$|^(?:null|true|false),\W/i;

/** What a document or a dump says where there is no value to give. */
export const NO_VALUE =
  /^(?:required|optional|supported|str(?:ing)?|bool(?:ean)?|int(?:eger)?|number|text|undefined|empty|default|(?:en|dis)abled|bearer|basic|read|write|not|omitempty|utf-?8|sha\d+(?:sum)?|b64(?:enc|dec)|ascii|string!|\[\w+\]|n\/a|\\N|(?:\w+[_-])?your[_-](?:[a-z]+[_-])?api[_-]?key(?:[_-]here)?)$/i;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where the value that starts at `from` lies, without its quotes. */
export function valueAt(text: string, from: number, mayBeBare: boolean): Span | undefined {
  const wrapper = matchAt(WRAPPER, text, from)?.[0] ?? '';
  const inner =
    matchAt(QUOTED, text, from + wrapper.length) ??
    matchAt(HERE_DOCUMENT, text, from) ??
    (mayBeBare ? matchAt(BLOCK, text, from) : null);
  if (inner) return inner.indices![2];
  const bracketed = mayBeBare ? null : matchAt(BRACKETED, text, from);
  if (bracketed) return bracketed.indices![1];
  const at = wrapper.includes('(') ? from : from + wrapper.length;
  const bare = mayBeBare ? matchAt(BARE, text, at)?.[0] : undefined;
  return bare === undefined ? undefined : [at, at + bare.replace(/[\s,;"'\\]+$/, '').length];
}

export interface Literal {
  span: Span;
  /** The code between it and the text or the start before it. */
  lead: string;
  /** How many brackets it stands in, and how many commas of the outermost come before it. */
  depth: number;
  position: number;
}

/** The quoted texts of the expression that starts at `from`. It ends with its line, unless a bracket is open. */
export function* literalsIn(text: string, from: number): Generator<Literal> {
  let [depth, position, leadFrom] = [0, 0, from];
  for (let at = from; at < Math.min(from + MAX_EXPRESSION, text.length); at++) {
    const sign = text[at];
    if (`"'\``.includes(sign)) {
      const quoted = text[at + 1] === sign && text[at + 2] !== sign ? undefined : matchAt(QUOTED, text, at);
      if (quoted === null) return;
      if (quoted) yield { span: quoted.indices![2]!, lead: text.slice(leadFrom, at), depth, position };
      at += (quoted?.[0].length ?? 2) - 1;
      leadFrom = at + 1;
    } else if ('([{'.includes(sign)) {
      // A block of statements is no value.
      if (sign === '{' && /^\{\s*\n/.test(text.slice(at, at + 4))) return;
      depth++;
    } else if (')]}'.includes(sign) ? --depth < 0 : depth === 0 && ',;\n'.includes(sign)) return;
    else if (sign === ',' && depth === 1) position++;
  }
}

/** A line that gives a secret a bare word. In code that is a variable, unless the line is part of a string. */
export const BARE_SETTING =
  /^[ \t]*(?:- |export )?[\w.-]{0,60}(?:pass(?:word|wd)?|pwd|secret|token|\wkey) ?[:=] ?[^\s"'`(,;]+(?:(?<==\S+);)?\r?$/im;
const LONG_STRING_START =
  /(?:[=(,:]|return) ?[\w@$#]{0,4}("""|'''|`|(?<=@|r#)")|<<[-~<]?['"]?([A-Z]{3,})['"]?\S*\r?\n/g;
const LONG_STRING_BYTES = 2000;

/** Whether a string of several lines, or a here-document, is open at the start of a line. */
export function isInLongString(text: string, lineStart: number): boolean {
  const above = text.slice(Math.max(lineStart - LONG_STRING_BYTES, 0), lineStart);
  for (let at = 0, start; (start = matchAt(LONG_STRING_START, above, at));) {
    const closer = start[1] ?? start[2];
    const end = above.indexOf(closer, start.index + start[0].length);
    if (end < 0) return true;
    at = end + closer.length;
  }
  return false;
}

/** What the end of a line's start stands in: a string, with its quote, or a comment. */
export function placeOf(before: string): { quote: string; isComment: boolean } {
  let quote = '';
  for (const { 0: sign } of before.matchAll(
    /\\.|(?<!\w\w)'|'(?!\w)|["`]|(?<!\S)(?:\/[/*]|#(?!define|\[)|-- |<!--)|^\s*[*;]\s/g,
  )) {
    if (quote !== '') quote = sign === quote ? '' : quote;
    else if (/["'`]/.test(sign[0])) quote = sign;
    else if (sign[0] !== '\\') return { quote, isComment: true };
  }
  return { quote, isComment: false };
}
