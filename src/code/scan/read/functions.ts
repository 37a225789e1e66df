// Functions that a word or an arrow announces, with or without a name.
import { closureParameter, declaredResult, parameterByContext } from '../evidence/context.ts';
import { node } from '../evidence/nodes.ts';
import { Flag, holdsMembers, isCallable, Kind, Op, Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import {
  endsOperand,
  isAccess,
  isModifier,
  isWord,
  kind,
  name,
  outer,
  partner,
  startsLine,
  Tok,
} from '../lex/tokens.ts';
import { addFunction, type FunctionBody, type Layout, layoutOf } from './bodies.ts';
import { closureAround, scopeFunctionOf } from './calls.ts';
import { define, type Draft, type Evidence, readPrefix, scope, setOwner } from './drafts.ts';
import { declareLocal, hideLocal, localAt, narrowLocal } from './locals.ts';
import { isHandled, Note, note, role, setRole } from './notes.ts';
import {
  declareParameters,
  declareTypeParameters,
  marksExtension,
  type ParameterList,
  pastTypeParameters,
} from './parameters.ts';
import {
  after,
  breaksBefore,
  caseWordBefore,
  find,
  indentedBlockEnd,
  isBoundary,
  isConstWord,
  isSpelled,
  MAX_LOOKAHEAD,
  openingOf,
  skip,
  statementEnd,
} from './shapes.ts';

/** Where a parameter can go without a type, its context may give it one. */
function untypedIn(body: FunctionBody): ParameterList['untyped'] {
  const mayLackTypes = body.head === 0 ? rules.inferredResults && !rules.typeBefore : !rules.typeAfter;
  return mayLackTypes ? (place) => () => parameterByContext(body, place) : undefined;
}

function isTypeLiteral(brace: number, resultFrom: number): boolean {
  const previous: Tok = kind[brace - 1];
  if (rules.typeAfter) return previous === Tok.Struct || previous === Tok.Interface;
  if (rules.keywordMembers) return previous === Tok.Reserved;
  if (!rules.bareMembers || brace < resultFrom) return false;
  return (
    previous === Tok.Colon ||
    previous === Tok.Pipe ||
    previous === Tok.Amp ||
    previous === Tok.Arrow ||
    previous === Tok.Question ||
    previous === Tok.Extends ||
    previous === Tok.In
  );
}

function setBody(layout: Layout, from: number): void {
  if (kind[from] === Tok.OpenBrace) {
    note[from] |= Note.Block;
    layout.last = partner[from];
  } else {
    layout.expression = from;
    layout.last = statementEnd(from, true) - 1;
  }
}

/** Reads from the end of the parameters to the end of the function. */
function readTail(layout: Layout, start: number, isArrow: boolean, isItemType = false): void {
  let from = start;
  while (kind[from] === Tok.Modifier && !startsLine(from)) from++;
  const isMarked = kind[from] === Tok.Colon || kind[from] === Tok.Returns;
  layout.resultFrom = isMarked ? from + 1 : from;
  let where = 0;
  let token = from;
  for (let steps = 0; steps < MAX_LOOKAHEAD; token = skip(token), steps++) {
    const tok: Tok = kind[token];
    if (tok === Tok.Where) where ||= token;
    const startsBody = tok === Tok.OpenBrace && !isTypeLiteral(token, layout.resultFrom);
    const startsExpression = isArrow ? tok === Tok.Arrow : tok === Tok.Assign && !rules.typeAfter;
    // In `[]func() T{ ... }`, the braces hold the list's items.
    if (startsBody && rules.typeAfter && (startsLine(token) || (isItemType && !isHandled(token)))) break;
    if (startsBody || startsExpression) {
      layout.resultTo = where || token;
      note[token] |= Note.Handled;
      return setBody(layout, startsBody ? token : token + 1);
    }
    const isCut = tok === Tok.Semicolon || tok === Tok.Assign || (tok === Tok.Comma && where === 0);
    const isNext = rules.keywordMembers && token === from && startsLine(token) && tok !== Tok.Where && isWord(tok);
    if (isCut || isNext || isBoundary(tok) || breaksBefore(token)) break;
  }
  layout.resultTo = where || token;
  layout.hasBody = false;
  layout.last = token - 1;
}

function readIndentedTail(layout: Layout, header: number, from: number): void {
  layout.last = indentedBlockEnd(header);
  if (kind[from] !== Tok.Returns) return;
  layout.resultFrom = from + 1;
  layout.resultTo = find(Tok.Colon, from, layout.last);
}

/** Reads type parameters, parameters, result and body, which start at `from`. */
export function readLayout(header: number, from: number): Layout {
  const open = pastTypeParameters(from);
  const hasBrackets = kind[open] === Tok.OpenParen;
  const bareEnd = !hasBrackets && rules.indented && !startsLine(open) ? statementEnd(open) : open;
  const layout = hasBrackets ? layoutOf(open + 1, partner[open]) : layoutOf(open, bareEnd);
  if (open !== from) layout.generics = from;
  if (hasBrackets) note[open] |= Note.Handled;
  const tail = hasBrackets ? after(open) : bareEnd;
  if (rules.indented) readIndentedTail(layout, header, tail);
  else readTail(layout, tail, false, kind[header - 1] === Tok.CloseBracket && !startsLine(header));
  return layout;
}

const selfEvidence: Evidence = () => node(Op.Self, 0, 0);

/** Gives a definition its parameters and result. `memberOf` is the type in whose body it stands. */
export function applyLayout(draft: Draft, layout: Layout, memberOf: Draft | undefined, head = 0): void {
  const { parametersFrom: from, parametersTo: to, resultFrom, last } = layout;
  const body = addFunction(head, layout);
  if (layout.generics !== 0) declareTypeParameters(layout.generics, last, false);
  const hasReceiver =
    rules.receiverParameter && memberOf !== undefined && (draft.flags & Flag.Static) === 0 && from < to;
  if (hasReceiver && kind[from] === Tok.Name) declareLocal(from, from, last, selfEvidence).isReceiver = true;
  draft.arity = declareParameters({
    from: hasReceiver ? find(Tok.Comma, from, to) + 1 : from,
    to,
    visibleTo: last,
    untyped: untypedIn(body),
    fieldsOf: rules.typeAfterColon && rules.bareMembers ? memberOf : undefined,
    types: rules.readsArguments ? body.parameters : undefined,
  });
  if (!layout.hasBody) draft.flags |= Flag.Bodiless;
  if (marksExtension(from)) draft.flags |= Flag.Extends;
  if (isConstWord(to + 1)) draft.flags |= Flag.Const;
  draft.type = () => declaredResult(body);
  if (body.parameters.length > 0) draft.supers = body.parameters.map((each) => each ?? (() => 0));
  if (rules.typeAfter && kind[resultFrom] === Tok.OpenParen) {
    declareParameters({
      from: resultFrom + 1,
      to: partner[resultFrom],
      visibleTo: last,
      untyped: undefined,
      fieldsOf: undefined,
    });
  }
}

export const typeAround = (): Draft | undefined => (holdsMembers(scope.kind) ? scope : undefined);

/** A function with no name. It is the value of the definition around it, or only a scope for its parameters. */
function readLambda(first: number, layout: Layout): void {
  let head = first;
  while (isModifier(kind[head - 1])) head--;
  if (scope.valueStart === head) {
    if (kind[first] !== Tok.Function) scope.flags |= Flag.Closure;
    return applyLayout(scope, layout, undefined, head);
  }
  if (layout.generics !== 0) declareTypeParameters(layout.generics, layout.last, false);
  const body = addFunction(head, layout);
  const { parametersFrom: from, parametersTo: to, last } = layout;
  declareParameters({
    from,
    to,
    visibleTo: last,
    untyped: untypedIn(body),
    fieldsOf: undefined,
    types: body.parameters,
  });
  // What its context gives it would tell that context nothing.
  if (find(Tok.Colon, from, to) === to) body.parameters.fill(undefined);
}

/** In `func (s *Server) Close()`, the type that the first brackets name. */
function readReceiver(open: number, draft: Draft): void {
  const close = partner[open];
  const typeName = (kind[close - 1] === Tok.CloseBracket ? openingOf(close - 1) : close) - 1;
  note[open] |= Note.Handled;
  if (kind[typeName] !== Tok.Name) return;
  setOwner(draft, name[typeName]);
  if (typeName > open + 1 && kind[open + 1] === Tok.Name) declareLocal(open + 1, open, draft.last, selfEvidence);
  for (let token = typeName + 2, position = 0; token < close - 1; token += 2) {
    const place = position++;
    declareLocal(token, open, draft.last, () => node(Op.TypeParameter, place, 0)).isType = true;
  }
}

export function readFunction(keyword: number): void {
  let token = keyword + 1;
  while (kind[token] === Tok.Star || kind[token] === Tok.Bang || kind[token] === Tok.Amp) token++;
  const generics = token;
  if (kind[token] === Tok.Less) token = pastTypeParameters(token);
  const hasReceiver =
    rules.typeAfter &&
    kind[token] === Tok.OpenParen &&
    kind[after(token)] === Tok.Name &&
    kind[after(token) + 1] === Tok.OpenParen &&
    !startsLine(after(token));
  const receiver = token;
  if (hasReceiver) token = after(token);
  const isNamed = isWord(kind[token]) && (kind[token + 1] === Tok.OpenParen || !startsLine(token));
  if (!isNamed) {
    if (kind[token] === Tok.OpenParen) readLambda(keyword, readLayout(keyword, generics));
    return;
  }
  const pathFirst = token;
  while (isAccess(kind[token + 1]) && isWord(kind[token + 2])) token += 2;
  const layout = readLayout(keyword, token + 1);
  if (
    scope.name === name[token] &&
    scope.valueStart <= keyword &&
    scope.valueStart > 0 &&
    keyword - scope.valueStart < 2
  ) {
    setRole(token, Role.Local);
    return readLambda(keyword, layout);
  }
  if (isCallable(scope.kind) && pathFirst === token && !rules.separateMethodNames) hideLocal(token);
  const draft = define(kind[keyword] === Tok.Macro ? Kind.Macro : Kind.Function, token, layout.last, keyword);
  readPrefix(draft, keyword);
  if (hasReceiver) readReceiver(receiver, draft);
  else if (pathFirst !== token && kind[token - 2] === Tok.Name) setOwner(draft, name[token - 2]);
  else if (pathFirst !== token) draft.flags |= Flag.Static;
  if (kind[generics] === Tok.Less) layout.generics = generics;
  const isValue = kind[draft.first - 1] === Tok.OpenParen || kind[draft.first - 1] === Tok.Comma;
  applyLayout(draft, layout, typeAround(), isValue ? draft.first : 0);
}

/** Whether the brackets at `open` hold the parameters of an arrow function. */
function isArrowHead(open: number): boolean {
  const next = after(open);
  if (kind[next] === Tok.Arrow) return true;
  if (kind[next] !== Tok.Colon || !rules.typeAfterColon || !rules.bareMembers) return false;
  const previous: Tok = kind[open - 1];
  if (previous === Tok.Question || (endsOperand(previous) && !startsLine(open) && role[open - 1] !== Role.Import))
    return false;
  for (let token = next + 1, steps = 0; steps < MAX_LOOKAHEAD; token = skip(token), steps++) {
    const tok: Tok = kind[token];
    if (tok === Tok.Arrow) return true;
    if (tok === Tok.Comma || tok === Tok.Semicolon || tok === Tok.Assign || isBoundary(tok) || breaksBefore(token))
      break;
  }
  return false;
}

export function readArrowAt(open: number): void {
  if (isHandled(open) || !isArrowHead(open) || isArm(open)) return;
  const layout = layoutOf(open + 1, partner[open]);
  const hasGenerics = kind[open - 1] === Tok.Greater && openingOf(open - 1) !== open - 1;
  if (hasGenerics) layout.generics = openingOf(open - 1);
  readTail(layout, after(open), true);
  readLambda(layout.generics || open, layout);
}

/** In `case A, B -> ...` and `value switch { A => ... }`, the arrow starts no function. */
function isArm(first: number): boolean {
  const brace = outer[first];
  const startsItem = kind[first - 1] === Tok.Comma || first === brace + 1;
  return (
    rules.typeBefore &&
    (caseWordBefore(first) !== 0 || (startsItem && kind[brace - 1] === Tok.Condition && kind[brace] === Tok.OpenBrace))
  );
}

/** `x => ...` */
export function readArrowAfter(parameter: number): void {
  if (isHandled(parameter + 1) || isArm(parameter)) return;
  const layout = layoutOf(parameter, parameter + 1);
  setBody(layout, parameter + 2);
  readLambda(parameter, layout);
}

/** `|a, b| ...` and `lambda a, b: ...`, whose parameters end at `closer`. */
export function readBareLambda(first: number, closer: Tok): void {
  const to = find(closer, first + 1, first + MAX_LOOKAHEAD / 8);
  if (kind[to] !== closer || outer[to] !== outer[first]) return;
  const layout = layoutOf(first + 1, to);
  note[to] |= Note.Handled;
  for (let token = first; token < to; token = skip(token)) if (kind[token] === Tok.Comma) name[outer[first]]--;
  if (kind[to + 1] === Tok.Returns) readTail(layout, to + 1, false);
  else setBody(layout, to + 1);
  readLambda(first, layout);
}

/** `|| ...`, where that sign stands for no parameters. */
export function readEmptyLambda(sign: number): void {
  const layout = layoutOf(sign, sign);
  setBody(layout, sign + 1);
  readLambda(sign, layout);
}

/** Whether a function with no name starts at `first`. */
export function isFunctionValue(first: number): boolean {
  let token = first;
  while (isModifier(kind[token])) token++;
  const tok: Tok = kind[token];
  if (tok === Tok.Function) return !rules.typeAfter;
  if (tok === Tok.Name) return kind[token + 1] === Tok.Arrow;
  if (tok === Tok.Less) token = pastTypeParameters(token);
  return kind[token] === Tok.OpenParen && isArrowHead(token);
}

/** Defines the word at `nameToken` as the function that starts at `first`. */
export function defineFunctionValue(nameToken: number, first: number): Draft {
  const draft = define(Kind.Function, nameToken, statementEnd(first, true) - 1);
  draft.valueStart = first;
  return draft;
}

/** In `items.map { it.name }`, declares the name at `token` for this one use, since an inner closure has its own. */
export function readImplicitParameter(token: number): void {
  let brace = isSpelled(token, rules.implicitParameter) && localAt(token) === 0 ? closureAround(token) : 0;
  while (brace !== 0 && scopeFunctionOf(brace) !== 0) brace = closureAround(brace);
  if (brace !== 0) narrowLocal(token, token, token, () => closureParameter(brace, 0));
}
