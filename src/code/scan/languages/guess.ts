// The language of a file whose name says nothing, by the telltale lines near its start.
import type { Language } from '../language.ts';
import { LANGUAGES } from './index.ts';

/** Enough to get past a licence and a long comment. */
const SAMPLE_BYTES = 32_768;
const MAX_CODE_LINES = 160;
const MAX_LINE_LENGTH = 200;
/** Telltale lines must be at least this frequent. */
const MAX_LINES_PER_TELLTALE = 40;
const MAX_PROSE_SHARE = 0.25;

const COMMENT = /^\s*(?:$|\/[/*]|\*|#(?:[ #]|$)(?! *(?:include|if|define))|-- |;|<!--)/;
/** Five plain words in a row, from the line's start. */
const PROSE = /^[\s>-]*(?:[A-Za-z][a-z']*[,.:;]? ){5}/;
/** What starts a quoted example, a patch or data. */
const NOT_CODE = /^(?:```|~~~|\.\. [\w-]+::|diff --|@@ -\d)/;
const DATA_START = /^\s*(?:<\?xml|---\n|\{\s*"|\[\s*[{"\d])/;
const LONG_COMMENT = /"""[^]*?(?:"""|$(?![^]))|^[ \t]*\/\*[^]*?(?:\*\/|$(?![^]))|^=[a-z][^]*?(?:^=cut|$(?![^]))/gm;

let candidates: { language: Language; pattern: RegExp }[] | undefined;

function codeLinesOf(text: string): string[] {
  const lines = [];
  for (const [line] of text.replace(LONG_COMMENT, '').matchAll(/^.+/gm)) {
    if (line.length <= MAX_LINE_LENGTH && !COMMENT.test(line)) lines.push(line.trimEnd());
    if (lines.length === MAX_CODE_LINES) break;
  }
  return lines;
}

const countOf = (lines: string[], pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;

export function guessLanguage(source: Uint8Array): Language | undefined {
  const text = Buffer.from(source.buffer, source.byteOffset, source.length).toString('latin1', 0, SAMPLE_BYTES);
  if (DATA_START.test(text)) return undefined;
  const lines = codeLinesOf(text);
  if (countOf(lines, NOT_CODE) > 0 || countOf(lines, PROSE) > lines.length * MAX_PROSE_SHARE) return undefined;
  candidates ??= LANGUAGES.flatMap((language) =>
    language.telltale ? [{ language, pattern: new RegExp(`^(?:${language.telltale.source})`) }] : [],
  );
  let best: Language | undefined;
  let most = lines.length / MAX_LINES_PER_TELLTALE;
  for (const { language, pattern } of candidates) {
    const count = countOf(lines, pattern);
    if (count > most) [best, most] = [language, count];
  }
  return best;
}
