// A test of a local's type tells what the local is in the block that the test guards.
import { typeIn } from '../evidence/types.ts';
import { dialect } from '../lex/dialect.ts';
import { kind, outer, partner, startsLine, Tok } from '../lex/tokens.ts';
import { blockEndFor, localAt, narrowLocal } from './locals.ts';
import {
  enclosingBlockEnd,
  find,
  indentedBlockEnd,
  isSpelled,
  MAX_LOOKAHEAD,
  pathEnd,
  statementEnd,
} from './shapes.ts';

function narrow(subject: number, typeFrom: number, typeTo: number, visibleTo: number): void {
  if (localAt(subject) !== 0) narrowLocal(subject, typeTo, visibleTo, () => typeIn(typeFrom, typeTo));
}

const isTypeTest = (token: number): boolean => isSpelled(token, dialect.language.conventions?.typeTest);

/** `if (x instanceof T)`, alone or first in a conjunction. */
function readInfixTest(keyword: number): void {
  const [open, subject, typeFrom] = [keyword + 1, keyword + 2, keyword + 4];
  if (kind[subject] !== Tok.Name || kind[typeFrom] !== Tok.Name) return;
  const typeTo = pathEnd(typeFrom) + 1;
  if (find(Tok.Or, typeTo, partner[open]) === partner[open]) narrow(subject, typeFrom, typeTo, blockEndFor(subject));
}

/** `if isinstance(x, T)` holds in its block, and `assert isinstance(x, T)` in the rest of the block around it. */
function readCalledTest(keyword: number): void {
  const [open, subject, typeFrom] = [keyword + 2, keyword + 3, keyword + 5];
  if (kind[subject] !== Tok.Name || kind[subject + 1] !== Tok.Comma || pathEnd(typeFrom) + 1 !== partner[open]) return;
  const end = statementEnd(keyword);
  const headerEnd = find(Tok.Colon, keyword, end);
  if (find(Tok.OrWord, keyword, headerEnd) < headerEnd || !startsLine(keyword)) return;
  if (kind[keyword] === Tok.Condition) narrow(subject, typeFrom, partner[open], indentedBlockEnd(keyword));
  else if (isSpelled(keyword, dialect.language.conventions?.assertWord))
    narrow(subject, typeFrom, partner[open], enclosingBlockEnd(keyword));
}

export function readTypeTest(keyword: number): void {
  if (isTypeTest(keyword + 1)) readCalledTest(keyword);
  else if (kind[keyword] === Tok.Condition && kind[keyword + 1] === Tok.OpenParen && isTypeTest(keyword + 3))
    readInfixTest(keyword);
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
