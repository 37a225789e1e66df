// What the steps of phrases have in common.
import { dialect, rules } from '../../lex/dialect.ts';
import { indentOf, isCloser, kind, outer, source, start, startsLine, Tok } from '../../lex/tokens.ts';
import { after, lineIndent } from '../shapes.ts';

const [SPACE, UNDERSCORE] = Buffer.from(' _');

/** Returns the token after what it matched at `token`, or `NO_MATCH`. The phrase starts at `first`. */
export type Step = (token: number, first: number) => number;
type Test = (token: number, first: number) => boolean;

export const NO_MATCH = 0;
const TO_LOWER_CASE = 0x20;

export const place =
  (test: Test): Step =>
  (token, first) =>
    test(token, first) ? token : NO_MATCH;

export const one =
  (test: Test): Step =>
  (token, first) =>
    test(token, first) ? after(token) : NO_MATCH;

export function textStep(text: string): Step {
  const bytes = Buffer.from(text);
  const caseBit = rules.caselessWords && /^[a-z]+$/.test(text) ? TO_LOWER_CASE : 0;
  return (token) => {
    const from = start[token];
    for (let at = 0; at < bytes.length; at++) if ((source[from + at] | caseBit) !== bytes[at]) return NO_MATCH;
    const end = from + bytes.length;
    let next = token + 1;
    while (start[next] < end) next++;
    const isWhole = start[next] === end || source[end] <= SPACE;
    return isWhole && kind[token] !== Tok.OpenHole && kind[token] !== Tok.CloseHole ? next : NO_MATCH;
  };
}

/** Unlike `startsLine`, not after the end of a string that spans lines. */
export const isFirstOnLine = (token: number): boolean => startsLine(token) && indentOf(token) >= 0;
export const hasSigil = (token: number): boolean => dialect.isSigil[source[start[token]]] === 1;

/** Whether it is written as a variable or a function would be, where capitals mark types. */
export function isSmall(token: number): boolean {
  const byte = source[start[token]];
  return (byte >= 0x61 && byte <= 0x7a) || byte === UNDERSCORE || byte >= 0x80;
}

export function startsValue(tok: Tok): boolean {
  return (tok >= Tok.Name && tok <= Tok.Nothing) || (tok >= Tok.String && tok <= Tok.OpenBrace);
}

/** Whether this token starts a line that no longer belongs to the statement which `first` is in. */
export function isOutdented(token: number, first: number): boolean {
  if (!isFirstOnLine(token) || token === first || isCloser(kind[token]) || kind[token] === Tok.OpenBrace) return false;
  return outer[token] === outer[first] && indentOf(token) <= lineIndent(first);
}
