// Conditions that have no brackets, and the arms of a `match`.
import { valueIn } from '../evidence/values.ts';
import { rules } from '../lex/dialect.ts';
import { isGlued, kind, outer, partner, startsLine, Tok } from '../lex/tokens.ts';
import { condition, declareLocal } from './locals.ts';
import { Note, note } from './notes.ts';
import { declarePattern } from './patterns.ts';
import { after, armEnd, find, isBoundary, isSpelled, MAX_LOOKAHEAD, pastDecorator } from './shapes.ts';

/** Finds the block of an `if` or a loop, so that its brace is not taken for a literal's. */
export function readCondition(keyword: number): void {
  if (kind[keyword + 1] === Tok.OpenBrace) return;
  for (let token = keyword + 1, steps = 0; steps < MAX_LOOKAHEAD; token = after(token), steps++) {
    const tok: Tok = kind[token];
    if (isBoundary(tok) || tok === Tok.Arm || (tok === Tok.Semicolon && !rules.typeAfter)) return;
    if (tok !== Tok.OpenBrace) continue;
    const next = after(token);
    const goesOn = !startsLine(next) && kind[next] !== Tok.Reserved && !isBoundary(kind[next]);
    if (kind[next] === Tok.Assign || kind[next] === Tok.In || (goesOn && isGlued(token) && rules.typeAfter)) continue;
    if (rules.variantPatterns && kind[next] === Tok.Pipe) continue;
    note[token] |= Note.Block;
    let last = partner[token];
    if (rules.typeAfter && kind[last + 1] === Tok.Reserved && !startsLine(last + 1)) {
      while (!startsLine(last + 1) && !isBoundary(kind[last + 1])) last = after(last + 1) - 1;
    }
    condition.headerEnd = token;
    condition.blockEnd = last;
    if (rules.variantPatterns && isSpelled(keyword, rules.matchWord)) noteArm(token + 1, keyword);
    return;
  }
}

/** The keyword of the `match` that each noted arm belongs to. */
const matchOf = new Map<number, number>();

function noteArm(first: number, keyword: number): void {
  note[first] |= Note.Arm;
  matchOf.set(first, keyword);
}

/** Declares the variables of `Variant(a, b) if guard => value`, and notes where the next arm starts. */
export function readArm(first: number): void {
  const brace = outer[first];
  const keyword = matchOf.get(first)!;
  matchOf.delete(first);
  let arrow = first;
  while (arrow < partner[brace] && kind[arrow] !== Tok.Arm) arrow = after(arrow);
  if (arrow >= partner[brace]) return;
  const end = armEnd(arrow);
  let from = first;
  while (kind[from] === Tok.Decorator) from = pastDecorator(from);
  const to = find(Tok.Condition, from, arrow);
  for (let token = from; token < to; token++) if (kind[token] === Tok.Pipe) note[token] |= Note.Handled;
  declarePattern(
    from,
    to,
    () => valueIn(keyword + 1, brace),
    (token, part) => declareLocal(token, token, end - 1, part),
  );
  if (kind[arrow + 1] === Tok.OpenBrace) note[arrow + 1] |= Note.Block;
  const next = kind[end] === Tok.Comma ? end + 1 : end;
  if (next < partner[brace]) noteArm(next, keyword);
}
