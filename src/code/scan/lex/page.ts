// A page of markup with scripts in it. Its text is no code; its scripts, holes and handlers are.
import { dialect } from './dialect.ts';
import { type LexHole, ONE_NAME, readHole } from './forms.ts';
import { type LexName, readTagName } from './markup.ts';
import { lexed, pushToken, source, Tok } from './tokens.ts';

const FAILED = -1;
const [NEWLINE, SPACE, QUOTE, APOSTROPHE, SLASH, LESS, EQUALS, GREATER, OPEN_BRACE, CLOSE_BRACE] =
  Buffer.from('\n "\'/<=>{}');
const MAX_TAG_TEXT = 512;
const MAX_DIRECTIVE = 16;
/** A script of any other type holds data or a template. */
const DATA_TYPE = /\btype\s*=\s*["']?(?!module|(?:text|application)\/(?:\w+script|babel|jsx))\w/i;

const textAt = (from: number, length: number): string =>
  source.toString('latin1', from, Math.min(from + length, lexed.size)).toLowerCase();

export const endsScript = (at: number): boolean => source[at + 1] === SLASH && textAt(at, 8) === '</script';

/** Counts the lines up to the next `text`, and returns the offset after it. */
function skipPast(text: string, from: number): number {
  const found = source.subarray(0, lexed.size).indexOf(text, from);
  const to = found < 0 ? lexed.size : found + text.length;
  for (let at = from; at < to; at++) if (source[at] === NEWLINE) lexed.line++;
  return to;
}

/** Reads the hole that starts at this brace, if one does, and returns where the text goes on. */
function readBrace(at: number, lexHole: LexHole): number {
  const { hole } = dialect.language.page!;
  // `{/if}` only closes a block.
  if (hole === undefined || textAt(at, hole.length) !== hole || source[at + hole.length] === SLASH) return at + 1;
  return Math.max(readHole(at + hole.length, CLOSE_BRACE, true, lexHole), at + 1);
}

function readAttributeValue(nameFrom: number, quote: number, lexHole: LexHole): number {
  const isCode = dialect.language.page!.codeAttributes?.test(textAt(nameFrom, quote - nameFrom));
  const end = isCode ? readHole(quote + 1, source[quote], true, lexHole) : FAILED;
  if (end !== FAILED) return end;
  let at = quote + 1;
  while (at < lexed.size && source[at] !== source[quote]) {
    if (source[at] === NEWLINE) lexed.line++;
    at = source[at] === OPEN_BRACE ? readBrace(at, lexHole) : at + 1;
  }
  return at + 1;
}

/** Reads the name in `use:focus`, if such an attribute starts here, and returns where the tag goes on. */
function readDirective(at: number, lexHole: LexHole): number {
  const lead = dialect.language.page!.directives?.exec(textAt(at, MAX_DIRECTIVE))?.[0];
  return lead === undefined ? at : Math.max(readHole(at + lead.length, ONE_NAME, false, lexHole), at);
}

/** Returns the offset after the tag's `>`. */
function readAttributes(from: number, lexHole: LexHole): number {
  let at = from;
  for (let nameFrom = from; at < lexed.size && source[at] !== GREATER;) {
    const byte = source[at];
    if (byte === NEWLINE) lexed.line++;
    if (byte <= SPACE) at = readDirective((nameFrom = at + 1), lexHole);
    else if ((byte === QUOTE || byte === APOSTROPHE) && source[at - 1] === EQUALS)
      nameFrom = at = readAttributeValue(nameFrom, at, lexHole);
    else at = byte === OPEN_BRACE ? readBrace(at, lexHole) : at + 1;
  }
  return at + 1;
}

/** Reads from `from` to the start of the next script's code, and returns that offset. */
export function readPage(from: number, lexHole: LexHole, lexName: LexName): number {
  let at = from;
  while (at < lexed.size) {
    const byte = source[at];
    if (byte === NEWLINE) lexed.line++;
    if (byte !== LESS) {
      at = byte === OPEN_BRACE ? readBrace(at, lexHole) : at + 1;
      continue;
    }
    const tag = /^<(!--|[a-z][\w-]*)/.exec(textAt(at, 8))?.[1];
    if (tag === undefined || tag === '!--') {
      at = tag === undefined ? at + 1 : skipPast('-->', at);
      continue;
    }
    const tagFrom = at;
    at = readAttributes(dialect.language.page!.components ? readTagName(at + 1, true, lexName) : at + 1, lexHole);
    if (tag === 'script' && !DATA_TYPE.test(textAt(tagFrom, Math.min(at - tagFrom, MAX_TAG_TEXT)))) break;
    if (tag === 'script' || tag === 'style')
      at = skipPast(source.toString('latin1', tagFrom, tagFrom + tag.length + 1).replace('<', '</'), at);
  }
  at = Math.min(at, lexed.size);
  if (at > from) pushToken(Tok.Semicolon, at - 1);
  return at;
}
