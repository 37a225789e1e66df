// The fixed starts and ends of names that code puts together: `'order_' . $key`, `f"visit_{kind}"`, `name##_show`.
import type { LineSearch } from '../../languages/strings.ts';
import { node } from '../evidence/nodes.ts';
import { Op } from '../format.ts';
import { internText, keepName } from '../lex/names.ts';
import { kind, lexed, source, start, Tok } from '../lex/tokens.ts';
import { BUILT_NAME, Reading } from './reading.ts';
import { addMention } from './record.ts';
import { wordEnd, wordPart } from './words.ts';

const [NEWLINE, PERCENT, DOLLAR, HASH, OPEN_BRACE, CLOSE_BRACE, OPEN_PAREN, LETTER_S] = Buffer.from('\n%$#{}(s');
const JOINING_SIGNS = Buffer.from('+.~');
const [MIN_START_BYTES, MIN_END_BYTES] = [2, 3];

/** A piece is kept as `start*` or `*end`. */
function addPiece(from: number, to: number, isStart: boolean): void {
  const text = source.toString('utf8', from, to);
  const piece = node(Op.Name, keepName(internText(isStart ? `${text}*` : `*${text}`)), 0);
  addMention(internText(BUILT_NAME), from, to, Reading.Lookup, piece);
}

function opensPlaceholder(at: number): boolean {
  const first = source[at];
  const second = source[at + 1];
  if (first === PERCENT) return second === LETTER_S || second === OPEN_PAREN;
  return (
    first === OPEN_BRACE ||
    (first === HASH && second === OPEN_BRACE) ||
    (first === DOLLAR && (second === OPEN_BRACE || wordPart[second] !== 0))
  );
}

const joins = (token: number): boolean =>
  kind[token] > Tok.CloseDirective && kind[token] !== Tok.Dot && JOINING_SIGNS.includes(source[start[token]]);

/** Reads the pieces of a string whose text runs from `from` to `to`. */
export function readPieces(token: number, from: number, to: number): void {
  const startEnd = wordEnd(from, to);
  const goesOn = startEnd === to ? joins(token + 1) && kind[token + 2] !== Tok.String : opensPlaceholder(startEnd);
  if (goesOn && startEnd - from >= MIN_START_BYTES) addPiece(from, startEnd, true);
  let endStart = to;
  while (endStart > from && wordPart[source[endStart - 1]] !== 0) endStart--;
  const isAfterFormat = source[endStart - 1] === PERCENT && source[endStart] === LETTER_S;
  const follows = endStart === from ? joins(token - 1) : isAfterFormat || source[endStart - 1] === CLOSE_BRACE;
  if (isAfterFormat) endStart++;
  if (follows && to - endStart >= MIN_END_BYTES) addPiece(endStart, to, false);
}

/** Calls `visit` with the range of each group that matches, and that group's number. */
export function searchLines(
  { hint, pattern }: LineSearch,
  visit: (from: number, to: number, group: number) => void,
): void {
  const text = source.subarray(0, lexed.size);
  for (let at = text.indexOf(hint); at >= 0; at = text.indexOf(hint, at)) {
    const from = text.lastIndexOf(NEWLINE, at) + 1;
    at = text.indexOf(NEWLINE, at) + 1 || text.length;
    for (const { indices } of text.toString('latin1', from, at).matchAll(pattern))
      for (const [group, range] of indices!.entries())
        if (group > 0 && range) visit(from + range[0], from + range[1], group);
  }
}

export function readPastes(search: LineSearch): void {
  searchLines(search, (from, to, group) => addPiece(from, to, group === 1));
}
