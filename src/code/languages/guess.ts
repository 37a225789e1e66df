// The language of a file whose name says nothing, by the telltale lines near its start.
import type { Language } from './language.ts';
import { LANGUAGES } from './index.ts';

/** Enough to get past a licence and a long comment. */
const SAMPLE_BYTES = 32_768;
const MAX_CODE_LINES = 160;
const MAX_LINE_LENGTH = 200;
/** Telltale lines must be at least this frequent, unless the punctuation is that of code. */
const MAX_LINES_PER_TELLTALE = 40;
const MAX_PROSE_SHARE = 0.25;
const MIN_PUNCTUATED_SHARE = 0.2;

const LEADING_COMMENT = /^\s*(?:<!--[^]*?-->\s*)?/;
/** A line that ends like a call or opens a block after one. */
const PUNCTUATED = /\)(?:;| ?\{)?$/;
const COMMENT = /^\s*(?:$|\/[/*]|\*|#(?:[ #]|$)(?! *(?:include|if|define))|-- |;|<!--)/;
/** Five plain words in a row, from the line's start. */
const PROSE = /^[\s>-]*(?:[A-Za-z][a-z']*[,.:;]? ){5}/;
/** What starts a quoted example, a patch or data. */
const NOT_CODE = /^(?:```|~~~|\.\. [\w-]+::|diff --|@@ -\d)/;
const DATA_START = /^\s*(?:<\?xml|---\n|\{\s*"|\[\s*[{"\d])/;
const LONG_COMMENT = /"""[^]*?(?:"""|$(?![^]))|^[ \t]*\/\*[^]*?(?:\*\/|$(?![^]))|^=[a-z][^]*?(?:^=cut|$(?![^]))/gm;

const anchoredPatterns = new Map<RegExp, RegExp>();

function anchored(pattern: RegExp): RegExp {
  if (!anchoredPatterns.has(pattern))
    anchoredPatterns.set(pattern, new RegExp(`^(?:${pattern.source})`, pattern.flags));
  return anchoredPatterns.get(pattern)!;
}

function codeLinesOf(text: string): string[] {
  const lines = [];
  for (const [line] of text.replace(LONG_COMMENT, '').matchAll(/^.+/gm)) {
    if (line.length <= MAX_LINE_LENGTH && !COMMENT.test(line)) lines.push(line.trimEnd());
    if (lines.length === MAX_CODE_LINES) break;
  }
  return lines;
}

const countOf = (lines: string[], pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;

/** The row with the most such lines, if it has more than `least`. */
function likeliest(lines: string[], sign: 'telltale' | 'lookalike', least: number): Language | undefined {
  let best: Language | undefined;
  let most = least;
  for (const language of LANGUAGES) {
    const count = language[sign] === undefined ? 0 : countOf(lines, anchored(language[sign]));
    if (count > most) [best, most] = [language, count];
  }
  return best;
}

export function guessLanguage(source: Uint8Array): Language | undefined {
  const text = Buffer.from(source.buffer, source.byteOffset, source.length).toString('latin1', 0, SAMPLE_BYTES);
  const start = text.replace(LEADING_COMMENT, '');
  const byOpening = LANGUAGES.find(({ opening }) => opening !== undefined && anchored(opening).test(start));
  if (byOpening !== undefined || DATA_START.test(start)) return byOpening;
  const lines = codeLinesOf(text);
  if (countOf(lines, NOT_CODE) > 0 || countOf(lines, PROSE) > lines.length * MAX_PROSE_SHARE) return undefined;
  const isPunctuated = countOf(lines, PUNCTUATED) > lines.length * MIN_PUNCTUATED_SHARE;
  const least = isPunctuated ? 0 : lines.length / MAX_LINES_PER_TELLTALE;
  return likeliest(lines, 'telltale', least) ?? (isPunctuated ? likeliest(lines, 'lookalike', 0) : undefined);
}
