// The names on the left of a declaration: one, several, or the parts of a structure.
import { member, parts, position, unwrap } from '../evidence/nodes.ts';
import { valueEndingAt } from '../evidence/values.ts';
import { isCallOf } from '../evidence/words.ts';
import { Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { isAccess, isModifier, isOpener, isWord, kind, name, partner, Tok } from '../lex/tokens.ts';
import type { Evidence } from './drafts.ts';
import { noteKey, setRole } from './notes.ts';
import { find, isCapitalised } from './shapes.ts';

export type Declare = (token: number, evidence: Evidence | undefined) => void;

const MAX_PATTERN_DEPTH = 16;

function declareMembers(open: number, whole: Evidence | undefined, declare: Declare, depth: number): void {
  const close = partner[open];
  for (let from = open + 1; from < close;) {
    const to = find(Tok.Comma, from, close);
    while (rules.variantPatterns && isModifier(kind[from])) from++;
    const key = from;
    const isRenamed = kind[key + 1] === Tok.Colon;
    if (isWord(kind[key])) noteKey(key, whole);
    if (isWord(kind[key]) && isRenamed) setRole(key, Role.Key);
    // The rest of an object has the members of the whole.
    const part =
      kind[key] === Tok.Spread ? whole : whole && isWord(kind[key]) ? () => member(whole(), name[key]) : undefined;
    declareOne(isRenamed ? key + 2 : kind[key] === Tok.Spread ? key + 1 : key, to, part, declare, depth);
    from = to + 1;
  }
}

/** What the brackets at `open` take apart. After a path, that is a variant: `Some(x)`, `Shape::Circle { radius }`. */
function contentsAt(open: number, from: number, whole: Evidence | undefined): Evidence | undefined {
  if (open === from || (kind[open - 1] !== Tok.Name && kind[open - 1] !== Tok.SelfType)) return whole;
  if (isCallOf(open - 1, 'passers')) return whole && (() => unwrap(whole()));
  return () => parts(valueEndingAt(open - 1));
}

function declareOne(from: number, to: number, whole: Evidence | undefined, declare: Declare, depth: number): void {
  let evidence = whole;
  for (let token = from; token < to && depth < MAX_PATTERN_DEPTH; token++) {
    const tok: Tok = kind[token];
    if (tok === Tok.Assign || tok === Tok.Colon) return;
    if (tok === Tok.Spread) evidence = undefined;
    // What a macro makes of its words is not known.
    if (tok === Tok.Bang && rules.bangMacros) return;
    if (isOpener(tok)) {
      const contents = contentsAt(token, from, evidence);
      if (tok === Tok.OpenBrace) return declareMembers(token, contents, declare, depth + 1);
      const isList = tok === Tok.OpenBracket || (kind[token - 1] === Tok.Name && !isCallOf(token - 1, 'passers'));
      return (isList ? declareItems : declarePattern)(token + 1, partner[token], contents, declare, depth + 1);
    }
    if (tok !== Tok.Name) continue;
    const next: Tok = kind[token + 1];
    const isPath =
      isAccess(next) ||
      isAccess(kind[token - 1]) ||
      (token + 1 < to && (isOpener(next) || (next === Tok.Bang && rules.bangMacros)));
    const isConstant =
      rules.variantPatterns && isCapitalised(token) && (depth > 0 || (next !== Tok.Colon && next !== Tok.Assign));
    if (isPath || isConstant) continue;
    declare(token, evidence);
    // `whole @ Variant(part)`
    if (!rules.variantPatterns || next !== Tok.Operator) return;
    return declareOne(token + 2, to, evidence, declare, depth + 1);
  }
}

function declareItems(from: number, to: number, whole: Evidence | undefined, declare: Declare, depth: number): void {
  for (let first = from, index = 0; first < to; index++) {
    const end = find(Tok.Comma, first, to);
    const place = index;
    declareOne(first, end, whole && (() => position(whole(), place)), declare, depth);
    first = end + 1;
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
  (find(Tok.Comma, from, to) === to ? declareOne : declareItems)(from, to, whole, declare, depth);
}
