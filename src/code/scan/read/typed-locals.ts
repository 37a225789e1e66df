// Locals whose type stands before their name: `Type a = value, b;`, `x is Type a`, `var (a, b) = value`.
import { expectedOf } from '../evidence/context.ts';
import { item } from '../evidence/nodes.ts';
import { typeIn } from '../evidence/types.ts';
import { valueIn } from '../evidence/values.ts';
import { isCallOf } from '../evidence/words.ts';
import { Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import {
  endsOperand,
  isAccess,
  isGlued,
  isModifier,
  isWord,
  kind,
  outer,
  partner,
  startsLine,
  Tok,
} from '../lex/tokens.ts';
import { holdsArguments } from './calls.ts';
import { scope } from './drafts.ts';
import { blockEndFor, declareLocal } from './locals.ts';
import { isAngle, isInType, Note, note, noteType, setRole } from './notes.ts';
import { declarePattern } from './patterns.ts';
import {
  after,
  find,
  isConstWord,
  isSpelled,
  looksLikeMacro,
  MAX_LOOKAHEAD,
  pathEnd,
  skip,
  startsStatement,
  statementEnd,
} from './shapes.ts';

function mayEndDeclarator(next: Tok): boolean {
  switch (next) {
    case Tok.Assign:
    case Tok.Semicolon:
    case Tok.Comma:
    case Tok.Colon:
    case Tok.CloseParen:
    case Tok.OpenBracket:
    case Tok.In:
      return true;
    case Tok.OpenParen:
    case Tok.OpenBrace:
      return rules.directInitializers;
    default:
      return false;
  }
}

/** The sign of `auto&& name`. */
const isForwarded = (sign: number): boolean => kind[sign] === Tok.Operator && isInferredWord(sign - 1);

/** The first token of the type that stands before the name at `token`, or 0 if none does. */
function typeBefore(token: number): number {
  let at = token - 1;
  let isPlain = true;
  if (kind[at] === Tok.Question && isGlued(at) && !isGlued(token) && kind[token + 1] !== Tok.Colon) at--;
  for (let steps = 0; steps < MAX_LOOKAHEAD / 16; steps++) {
    const tok: Tok = kind[at];
    if (tok === Tok.Star || tok === Tok.Amp || isForwarded(at)) [at, isPlain] = [at - 1, false];
    else if (tok === Tok.CloseBracket && partner[at] === at - 1) at -= 2;
    else if (tok === Tok.Greater && isAngle(at)) at = partner[at] - 1;
    else if (tok === Tok.Modifier && (!isPlain || isConstWord(at))) at--;
    else if (tok === Tok.Name || tok === Tok.Primitive) {
      if (isAccess(kind[at - 1]) && (isWord(kind[at - 2]) || isAngle(at - 2))) {
        at -= 2;
        continue;
      }
      // `@Nullable Type[] name`
      if (kind[at - 1] === Tok.Decorator) return 0;
      while (isTypePrefix(kind[at - 1])) at--;
      // `a * b` multiplies, unless a statement starts with it.
      const isSure = isPlain || tok === Tok.Primitive || kind[at] !== Tok.Name;
      return isSure || startsStatement(at) || startsHeader(at, token) ? at : 0;
    } else break;
  }
  return 0;
}

const isTypePrefix = (tok: Tok): boolean =>
  tok === Tok.Primitive || isModifier(tok) || (tok >= Tok.Class && tok <= Tok.Enum);

/** `[captures](parameters)` */
const holdsLambdaParameters = (open: number): boolean =>
  kind[open] === Tok.OpenParen && kind[open - 1] === Tok.CloseBracket && !endsOperand(kind[partner[open - 1] - 1]);

/** The first word of the type in `[captures](parameters) mutable -> Type`. */
export function startsLambdaResult(token: number): boolean {
  let close = token - 2;
  while (isModifier(kind[close])) close--;
  return kind[close] === Tok.CloseParen && holdsLambdaParameters(partner[close]);
}

function startsHeader(from: number, token: number): boolean {
  if (holdsLambdaParameters(outer[token])) return true;
  const keyword: Tok = kind[from - 2];
  return (
    kind[from - 1] === Tok.OpenParen &&
    (keyword === Tok.For || (keyword === Tok.Condition && kind[token + 1] === Tok.Assign))
  );
}

const isInferredWord = (token: number): boolean => rules.inferredTypes.some((word) => isSpelled(token, word));

/** The last token of the block around `token`, whatever round brackets lie between. */
function enclosingBraceEnd(token: number): number {
  let open = outer[token];
  while (open !== 0 && kind[open] !== Tok.OpenBrace) open = outer[open];
  return Math.min(partner[open] || Infinity, scope.last);
}

function lastVisibleToken(token: number, from: number): number {
  const open = outer[token];
  if (holdsLambdaParameters(open))
    return partner[find(Tok.OpenBrace, after(open), after(open) + MAX_LOOKAHEAD / 16)] || partner[open];
  const isArgument = kind[open] === Tok.OpenParen && kind[open - 1] !== Tok.Condition && kind[open - 1] !== Tok.For;
  // `f(out var result)` declares what is used after it, and a prototype's parameter is used nowhere.
  if (isArgument && rules.inlineDeclarations && isModifier(kind[from])) return enclosingBraceEnd(token);
  return isArgument && kind[token + 1] === Tok.CloseParen && kind[after(open)] !== Tok.OpenBrace
    ? partner[open]
    : blockEndFor(token);
}

/** What a variable with no written type gets: `= value`, or an item of `: values` and `in values`. */
function inferredValue(sign: number, end: number): number {
  if (kind[sign] === Tok.Colon || kind[sign] === Tok.In) return item(valueIn(sign + 1, clauseEnd(sign + 1, end)));
  return kind[sign] === Tok.Assign ? valueIn(sign + 1, end) : 0;
}

/** In `from item in items where ...`, a word that follows the value starts the next clause. */
function clauseEnd(from: number, end: number): number {
  let token = skip(from);
  const startsClause = (): boolean =>
    (kind[token] === Tok.Name || kind[token] === Tok.Where) &&
    (kind[token - 1] === Tok.Name || (kind[token - 1] === Tok.CloseParen && holdsArguments(partner[token - 1])));
  while (token < end && !startsClause()) token = skip(token);
  return Math.min(token, end);
}

/** `f(a, out var result)` */
function inferredAt(token: number, end: number): number {
  const isArgument = kind[token + 1] === Tok.Comma || kind[token + 1] === Tok.CloseParen;
  return isArgument && !holdsLambdaParameters(outer[token])
    ? expectedOf(token, token + 1)
    : inferredValue(token + 1, end);
}

function declareAll(first: number, from: number): void {
  const visibleTo = lastVisibleToken(first, from);
  noteType(from, first);
  for (let token = first; ;) {
    const declared = token;
    const next: Tok = kind[declared + 1];
    const end = next === Tok.Semicolon ? declared + 1 : statementEnd(declared, true);
    declareLocal(declared, declared, visibleTo, () => {
      if (isInferredWord(find(Tok.Name, from, first))) return inferredAt(declared, end);
      return typeIn(from, next === Tok.OpenBracket ? skip(declared + 1) : first);
    });
    if (kind[end] !== Tok.Comma || (kind[outer[first]] === Tok.OpenParen && kind[outer[first] - 1] !== Tok.For)) return;
    for (token = end + 1; kind[token] === Tok.Star || kind[token] === Tok.Amp;) token++;
    if (kind[token] !== Tok.Name || kind[token + 1] === Tok.Name) return;
  }
}

/** Whether the type that starts at `from` is tested for: `value is not Type name`, `case Type name`, `Type name => ...`. */
function isPattern(from: number): boolean {
  const startsArm =
    (kind[from - 1] === Tok.Comma || from === outer[from] + 1) && kind[outer[from] - 1] === Tok.Condition;
  return kind[from - 1] === Tok.Reserved
    ? kind[from] === Tok.Name || kind[from] === Tok.Primitive
    : startsArm && kind[outer[from]] === Tok.OpenBrace;
}

/** `var (a, b) = value`, `auto &[a, b] : values` */
function readDestructuring(word: number): void {
  const open = kind[word + 1] === Tok.Amp || kind[word + 1] === Tok.Operator ? word + 2 : word + 1;
  if ((kind[open] !== Tok.OpenParen && kind[open] !== Tok.OpenBracket) || !isInferredWord(word)) return;
  const sign = after(open);
  const end = statementEnd(sign);
  note[word] |= Note.Mentioned;
  declarePattern(
    open + 1,
    partner[open],
    () => inferredValue(sign, end),
    (token, part) => declareLocal(token, token, blockEndFor(word), part),
  );
}

/** `Type name(value)`. With nothing in its brackets it is no variable, but a call after a macro. */
const isConstructed = (token: number, from: number): boolean =>
  !startsLine(token) &&
  startsStatement(from) &&
  !(
    from === token - 1 &&
    kind[from] === Tok.Name &&
    (partner[token + 1] === token + 2 || isCallOf(from, 'statementMacros'))
  );

/** Declares the name at `token`, if a type stands before it. */
export function readTypedLocal(token: number, previous: Tok, next: Tok): void {
  if (rules.inferredTypes.length > 0 && next !== Tok.Name) readDestructuring(token);
  const mayFollowType =
    previous === Tok.Name ||
    previous === Tok.Primitive ||
    previous === Tok.Star ||
    previous === Tok.Amp ||
    isForwarded(token - 1) ||
    previous === Tok.Greater ||
    previous === Tok.CloseBracket ||
    previous === Tok.Modifier ||
    (previous === Tok.Question && rules.inlineDeclarations);
  // The name of a tuple's part, in a written type.
  if (mayFollowType && rules.inlineDeclarations && isInType(token) && kind[outer[token]] === Tok.OpenParen) {
    if (next === Tok.Comma || next === Tok.CloseParen) setRole(token, Role.Key);
    return;
  }
  if (!mayFollowType || (outer[token] === scope.body && !rules.inlineDeclarations)) return;
  const endsDeclarator = mayEndDeclarator(next);
  const from = endsDeclarator || rules.inlineDeclarations ? typeBefore(token) : 0;
  // A macro with no semicolon may stand on the line above an assignment.
  if (from === 0 || (rules.textMacros && from === token - 1 && startsLine(token) && looksLikeMacro(from))) return;
  if (rules.inlineDeclarations && isPattern(from) && next !== Tok.Assign) {
    noteType(from, token);
    declareLocal(token, token, enclosingBraceEnd(token), () => typeIn(from, token));
  } else if (endsDeclarator && outer[token] !== scope.body && (next !== Tok.OpenParen || isConstructed(token, from))) {
    declareAll(token, from);
  }
}

/** Notes the name at `token` as a type, if the word before it is always followed by one. */
export function readTypeMention(token: number, previous: Tok): void {
  const isCast =
    previous === Tok.OpenParen &&
    kind[token + 1] === Tok.CloseParen &&
    (kind[token + 2] === Tok.Name
      ? kind[token - 2] !== Tok.Condition
      : (kind[token + 2] === Tok.OpenParen || kind[token + 2] === Tok.Number) &&
        !holdsArguments(token - 1) &&
        kind[token - 2] !== Tok.Condition);
  const operator = previous === Tok.OpenParen ? token - 2 : token - 1;
  const followsOperator =
    kind[operator] === Tok.Reserved && rules.typeOperators.some((word) => isSpelled(operator, word));
  if (isCast || followsOperator || previous === Tok.As || previous === Tok.New) noteType(token, pathEnd(token) + 1);
}
