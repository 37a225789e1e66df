// Whether a name is called, and with how many arguments.
import { isCallOf } from '../evidence/words.ts';
import { ANY_ARITY } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { endsOperand, isAccess, isGlued, kind, line, name, outer, partner, Tok } from '../lex/tokens.ts';
import { argumentsAt, isAngle, isHandled, Note, note } from './notes.ts';
import { pastAngles, pathStart } from './shapes.ts';

function isLiteralBrace(token: number, brace: number): boolean {
  if (!rules.structLiterals || (note[brace] & Note.Block) !== 0 || line[brace] !== line[brace - 1]) return false;
  // `[]T{...}` makes a list of them.
  const before: Tok = kind[pathStart(token) - 1];
  return before !== Tok.CloseBracket && !(before === Tok.Star && rules.typeAfter);
}

/** The bracket that holds the arguments of the name at `token`; -1 for a call with none; 0 if it is not called. */
function findArguments(token: number): number {
  let next = token + 1;
  switch (kind[next]) {
    case Tok.Scope:
      if (kind[next + 1] !== Tok.Less) return 0;
      next = pastAngles(next + 1, true);
      break;
    case Tok.Less:
      next = pastAngles(next) || next;
      break;
    case Tok.Bang:
      if (rules.bangMacros)
        return isGlued(next) && kind[next + 1] >= Tok.OpenParen && kind[next + 1] <= Tok.OpenBrace ? -1 : 0;
      next++;
      break;
    case Tok.Dot:
      // `f?.()`, but not the assertion `x.(T)`.
      if (kind[next + 1] !== Tok.OpenParen || rules.typeAfter) return 0;
      next++;
      break;
    case Tok.OpenBracket:
      if (!rules.bracketGenerics || !rules.typeAfter || kind[next + 1] === Tok.Number) return 0;
      next = partner[next] + 1;
      break;
    case Tok.String:
      if (isGlued(next) && rules.lineEndsStatement) return -1;
  }
  const tok: Tok = kind[next];
  if (tok === Tok.OpenParen)
    return isHandled(next) || (rules.lineEndsStatement && line[next] !== line[next - 1]) ? 0 : next;
  if (tok === Tok.OpenBrace && isLiteralBrace(token, next)) return -1;
  if (tok === Tok.OpenBracket) return 0;
  const before: Tok = kind[pathStart(token) - 1];
  return before === Tok.New || before === Tok.Tag ? -1 : 0;
}

/** Whether the name at `token` is called. If so, its arguments are noted. */
export function readCall(token: number): boolean {
  const said = note[token];
  const mayBeCalled = (said & Note.Mentioned) === 0;
  const open = mayBeCalled && !rules.phraseCalls ? findArguments(token) : 0;
  argumentsAt[token] = Math.max(open, 0);
  return open !== 0 || (mayBeCalled && (said & Note.Called) !== 0);
}

/** Right only after the walk, which finds the commas that separate no arguments. */
export function countArguments(open: number): number {
  if (open === 0 || (note[open] & Note.Spread) !== 0) return ANY_ARITY;
  const last = partner[open] - 1;
  const count = last <= open ? 0 : Math.max(name[open], 0) + (kind[last] === Tok.Comma ? 0 : 1);
  return Math.min(rules.trailingClosures && isTrailingClosure(last + 2) ? count + 1 : count, ANY_ARITY);
}

export const countTypeArguments = (token: number): number =>
  kind[token + 1] === Tok.Less && isAngle(token + 1) ? Math.min(name[token + 1] + 1, ANY_ARITY) : 0;

/** What stands before the arguments at `open`, past any type arguments. */
export function calleeEnd(open: number): number {
  let token = open - 1;
  if (kind[token] === Tok.Greater && isAngle(token)) token = partner[token] - 1;
  return isAccess(kind[token]) ? token - 1 : token;
}

/** Whether the round bracket at `open` holds arguments, rather than a value or a condition. */
export function holdsArguments(open: number): boolean {
  const callee: Tok = kind[calleeEnd(open)];
  if (callee === Tok.Bang) return rules.bangMacros && kind[open - 2] === Tok.Name;
  // `if (found) (value).use()`
  if (
    callee === Tok.CloseParen &&
    kind[partner[open - 1] - 1] === Tok.Condition &&
    !rules.bareConditions &&
    !rules.indented
  )
    return false;
  return endsOperand(callee) && (line[open] === line[open - 1] || !rules.lineEndsStatement);
}

/** Whether the brace at `token` opens the function in `f { ... }` or `f(a) { ... }`. */
export function isTrailingClosure(token: number): boolean {
  if (kind[token] !== Tok.OpenBrace || (note[token] & Note.Block) !== 0 || line[token] !== line[token - 1])
    return false;
  return kind[token - 1] === Tok.CloseParen ? holdsArguments(partner[token - 1]) : kind[calleeEnd(token)] === Tok.Name;
}

/** The callee, or 0, that gives the closure at `brace` a receiver in place of a parameter: `apply {}`, `with(cart) {}`. */
export function scopeFunctionOf(brace: number): number {
  const callee = calleeEnd(kind[brace - 1] === Tok.CloseParen ? partner[brace - 1] : brace);
  return isTrailingClosure(brace) && isCallOf(callee, 'scopeFunctions') ? callee : 0;
}

/** The brace of the innermost closure around `token`, or 0. */
export function closureAround(token: number): number {
  let open = outer[token];
  const isArgument = (): boolean =>
    kind[open] === Tok.OpenBrace && (kind[open - 1] === Tok.Assign || kind[outer[open]] === Tok.OpenParen);
  while (open !== 0 && !isTrailingClosure(open) && !isArgument()) open = outer[open];
  return open;
}
