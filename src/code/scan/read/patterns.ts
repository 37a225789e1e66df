// The names on the left of a declaration: one, several, or the parts of a structure.
import { element, member, position } from '../evidence/nodes.ts';
import { isAccess, isOpener, kind, name, partner, Tok } from '../lex/tokens.ts';
import type { Evidence } from './drafts.ts';
import { find, isCapitalised } from './shapes.ts';

export type Declare = (token: number, evidence: Evidence | undefined) => void;

const MAX_PATTERN_DEPTH = 16;

function declareMembers(open: number, whole: Evidence | undefined, declare: Declare, depth: number): void {
  const close = partner[open];
  for (let from = open + 1; from < close;) {
    const to = find(Tok.Comma, from, close);
    const key = name[from];
    const part = whole && kind[from] <= Tok.Continues ? () => member(whole(), key) : undefined;
    declareOne(kind[from + 1] === Tok.Colon ? from + 2 : from, to, part, declare, depth);
    from = to + 1;
  }
}

function declareOne(from: number, to: number, whole: Evidence | undefined, declare: Declare, depth: number): void {
  let evidence = whole;
  for (let token = from; token < to && depth < MAX_PATTERN_DEPTH; token++) {
    const tok: Tok = kind[token];
    if (tok === Tok.Assign || tok === Tok.Colon) return;
    if (tok === Tok.Spread) evidence = undefined;
    if (tok === Tok.OpenBrace) return declareMembers(token, evidence, declare, depth + 1);
    if (isOpener(tok)) {
      const inner = evidence;
      const items =
        inner && tok === Tok.OpenBracket && find(Tok.Comma, token + 1, partner[token]) === partner[token]
          ? () => element(inner())
          : inner;
      return declarePattern(token + 1, partner[token], items, declare, depth + 1);
    }
    if (tok !== Tok.Name) continue;
    const next: Tok = kind[token + 1];
    // In `Some(x)` or `Kind::Empty`, the path names a variant.
    const isVariant = isAccess(next) || isAccess(kind[token - 1]) || (token + 1 < to && isOpener(next));
    if (!isVariant && !(depth > 0 && isCapitalised(token) && kind[token - 1] === Tok.OpenParen))
      return declare(token, evidence);
  }
}

/** Declares each name between `from` and `to`, with the part of `whole` that it gets. */
export function declarePattern(
  from: number,
  to: number,
  whole: Evidence | undefined,
  declare: Declare,
  depth = 0,
): void {
  if (find(Tok.Comma, from, to) === to) return declareOne(from, to, whole, declare, depth);
  for (let item = from, index = 0; item < to; index++) {
    const end = find(Tok.Comma, item, to);
    const place = index;
    declareOne(item, end, whole && (() => position(whole(), place)), declare, depth);
    item = end + 1;
  }
}
