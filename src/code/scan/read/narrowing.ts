// A test of a local's type tells what the local is in the block that the test guards.
import { typeIn } from '../evidence/types.ts';
import { dialect, rules } from '../lex/dialect.ts';
import { nameText } from '../lex/names.ts';
import { isWord, kind, name, outer, partner, Tok } from '../lex/tokens.ts';
import { blockEndFor, localAt, narrowLocal } from './locals.ts';
import { find, indentedBlockEnd, MAX_LOOKAHEAD, pathEnd } from './shapes.ts';

function narrow(subject: number, typeFrom: number, typeTo: number, visibleTo: number): void {
  if (localAt(subject) !== 0) narrowLocal(subject, typeTo, visibleTo, () => typeIn(typeFrom, typeTo));
}

/** `if (x instanceof T)` and `if isinstance(x, T)`, alone or first in a conjunction. */
export function readTypeTest(keyword: number): void {
  const isInfix = kind[keyword + 1] === Tok.OpenParen;
  const [test, subject, typeFrom] = isInfix
    ? [keyword + 3, keyword + 2, keyword + 4]
    : [keyword + 1, keyword + 3, keyword + 5];
  if (kind[subject] !== Tok.Name || kind[typeFrom] !== Tok.Name || !isWord(kind[test])) return;
  if (nameText(name[test]) !== dialect.language.conventions?.typeTest) return;
  const typeTo = pathEnd(typeFrom) + 1;
  const last = rules.indented ? indentedBlockEnd(keyword) : blockEndFor(subject);
  const headerEnd = isInfix ? partner[keyword + 1] : find(Tok.Colon, keyword, last);
  const from = isInfix ? typeTo : typeTo + 1;
  if (find(isInfix ? Tok.Or : Tok.OrWord, from, headerEnd) === headerEnd) narrow(subject, typeFrom, typeTo, last);
}

/** In `switch v := x.(type) { case T: ... }`, the case at `keyword`. */
export function readTypeCase(keyword: number): void {
  const brace = outer[keyword];
  if (kind[brace - 1] !== Tok.CloseParen || kind[brace - 2] !== Tok.Type) return;
  let sign = brace;
  while (brace - sign < MAX_LOOKAHEAD / 16 && sign > 1 && kind[sign] !== Tok.Declare && kind[sign] !== Tok.Condition)
    sign--;
  const colon = find(Tok.Colon, keyword, Math.min(partner[brace], keyword + MAX_LOOKAHEAD / 16));
  if (kind[sign] !== Tok.Declare || kind[colon] !== Tok.Colon || find(Tok.Comma, keyword, colon) < colon) return;
  narrowLocal(sign - 1, colon, blockEndFor(colon), () => typeIn(keyword + 1, colon));
}
