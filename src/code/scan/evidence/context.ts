// Evidence from a value's surroundings: the type that they expect of it. This is what binds a literal's keys, and what
// gives a type to the parameters of a callback. In
//
//   save({ retry: (error) => ... })
//
// the literal is expected to be `Parameter(save, 0)`, so `retry` is a member of that, and `error` is
// `Parameter(Member(Parameter(save, 0), retry), 0)`.
import { LAST_POSITION, Op, Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { internText, keepName } from '../lex/names.ts';
import { isOpener, isWord, kind, name, outer, partner, source, start, startsLine, Tok } from '../lex/tokens.ts';
import { type FunctionBody, functions, lambdaAt } from '../read/bodies.ts';
import { calleeEnd, countArguments, holdsArguments, isTrailingClosure } from '../read/calls.ts';
import { drafts } from '../read/drafts.ts';
import { locals } from '../read/locals.ts';
import { binding, isKey, isLiteral, keyOwners, role } from '../read/notes.ts';
import {
  after,
  breaksBefore,
  isSpelled,
  literalTypeStart,
  MAX_LOOKAHEAD,
  mayLookFurther,
  openingOf,
  pathEnd,
  pathStart,
  skip,
  statementEnd,
  typeEnd,
} from '../read/shapes.ts';
import { isSmall } from '../terms.ts';
import {
  builtin,
  element,
  item,
  known,
  list,
  member,
  node,
  NOTHING,
  opOf,
  orElse,
  parameterOf,
  parts,
  result,
  sequence,
  untyped,
  unwrap,
} from './nodes.ts';
import { typeIn } from './types.ts';
import { bracedValue, calleeAt, returnedBy, valueEndingAt, valueIn, valuesIn } from './values.ts';
import { guarded, isCallOf } from './words.ts';

const MAX_POSITION = 64;

/** Nothing is expected here, so a literal has only a type of its own. */
const unconstrained = untyped;

function endsKey(colon: number): boolean {
  const before: Tok = kind[openingOf(colon - 1) - 1];
  return isKey(colon - 1) || before === Tok.Comma || before === Tok.OpenBrace;
}

/** Whether a colon is that of `a ? b : c`. With `{ a ? ...` ruled out, an entry that starts just before it is a key. */
const isBranchColon = (colon: number): boolean =>
  kind[outer[colon]] !== Tok.OpenBrace ? !isKey(colon - 1) : !endsKey(colon);

/** The first token of the whole value that `first` starts a branch or an operand of. */
function valueStart(first: number): number {
  let token = first;
  for (let steps = 0; steps < MAX_LOOKAHEAD / 2 && mayLookFurther(); steps++) {
    const previous: Tok = kind[token - 1];
    if (isOpener(previous) || ENDS_CONTEXT.has(previous) || breaksBefore(token)) break;
    if (previous === Tok.CloseBrace && startsLine(token) && isWord(kind[token])) break;
    if (previous === Tok.Colon && !isBranchColon(token - 1)) break;
    token = openingOf(token - 1);
  }
  return token;
}

// prettier-ignore
const ENDS_CONTEXT = new Set([
  Tok.None, Tok.Comma, Tok.Semicolon, Tok.Assign, Tok.Declare, Tok.Return, Tok.Arrow, Tok.Arm, Tok.Spread, Tok.Default,
]);

const isDeclared = (token: number): boolean =>
  role[token] === Role.Definition || locals[binding[token]]?.token === token;

const startsItem = (token: number): boolean => kind[token - 1] === Tok.Comma || kind[token - 1] === Tok.OpenBrace;

function assignedAt(sign: number): number {
  const target = sign - 1;
  if (kind[sign] === Tok.Assign && binding[sign] !== 0)
    return binding[sign] < sign ? typeIn(binding[sign], sign) : unconstrained();
  if (role[target] === Role.Key) return valueOfKey(target);
  // In `T names[] = ...`, the name stands before its size.
  if (rules.typeBefore && kind[target] === Tok.CloseBracket && isDeclared(partner[target] - 1))
    return assignedAt(partner[target]);
  // `{ [key] = value }`
  if (rules.initializers && kind[target] === Tok.CloseBracket && startsItem(partner[target]))
    return element(literalType(outer[target + 1]));
  if (role[target] !== Role.Definition) return valueEndingAt(target);
  // `this.name = value` may define a member, or assign to one that a supertype has.
  if (kind[target - 1] === Tok.Dot) return orElse(member(valueEndingAt(target - 2), name[target]), unconstrained());
  return rules.typeBefore ? (drafts[binding[target]].type?.() ?? 0) : unconstrained();
}

const valueOfKey = (key: number): number => member(ownerOfKey(key), name[key]);

/** What is called with the arguments at `open`, as far as those before `first` and its own context tell. */
function calleeGiven(open: number, first: number): number {
  const callee = calleeAt(open);
  if (callee === 0 || !rules.readsArguments) return callee;
  const given = node(Op.Given, callee, node(Op.Arguments, list(valuesIn(open + 1, first)), countArguments(open)));
  const expected = expectedOf(open, after(open));
  return opOf(expected) === Op.Untyped ? given : node(Op.Expected, given, expected);
}

function inRoundBrackets(open: number, first: number): number {
  if (!holdsArguments(open)) return expectedOf(open, after(open));
  if (isCallOf(calleeEnd(open), 'passers')) return unwrap(expectedOf(pathStart(calleeEnd(open)), after(open)));
  let place = 0;
  for (let token = open + 1; token < first && place < MAX_POSITION; token = skip(token))
    if (kind[token] === Tok.Comma) place++;
  return place === MAX_POSITION ? 0 : parameterOf(calleeGiven(open, first), place);
}

function propertiesOf(attribute: number): number {
  return name[attribute] === 0 ? builtin() : parameterOf(valueEndingAt(name[attribute]), 0);
}

function inHole(hole: number): number {
  const attribute = outer[hole] + 1;
  if (kind[attribute] !== Tok.Attribute) return lambdaAt(hole + 1) === undefined ? unconstrained() : 0;
  const properties = propertiesOf(attribute);
  if (name[attribute] === 0)
    return node(Op.Function, 0, list([node(Op.Builtin, 0, keepName(internText(rules.eventType)))]));
  return hole === attribute + 1 ? properties : member(properties, name[attribute + 1]);
}

function inBrackets(first: number): number {
  const open = outer[first];
  switch (kind[open]) {
    case Tok.OpenParen:
      return kind[open - 1] === Tok.Condition ? unconstrained() : inRoundBrackets(open, first);
    case Tok.OpenBracket:
      return element(expectedOf(kind[open - 1] === Tok.Bang ? open - 2 : open, after(open)));
    case Tok.OpenHole:
      return inHole(open);
    default:
      // `new List<T> { new() { ... } }`
      if (rules.initializers && kind[first] === Tok.New) return item(literalType(open));
      return isLiteral(open) ? element(literalType(open)) : rules.blocksAreValues ? 0 : unconstrained();
  }
}

function byContext(from: number): number {
  const first = valueStart(from);
  const previous = first - 1;
  if (isSpelled(first, rules.yieldWord)) return 0;
  switch (kind[previous]) {
    case Tok.Assign:
      return assignedAt(previous);
    case Tok.Colon:
      return isKey(previous - 1) ? valueOfKey(previous - 1) : element(literalType(outer[first]));
    case Tok.Return:
    case Tok.Arrow: {
      const whole = binding[previous] === 0 ? 0 : expectedResultOf(functions[binding[previous]]);
      return isSpelled(previous - 1, rules.yieldWord) ? item(whole) : whole;
    }
    case Tok.Spread:
      if (kind[outer[first]] === Tok.OpenBrace) return literalType(outer[first]);
      return kind[outer[first]] === Tok.OpenHole ? inHole(outer[first]) : sequence(inBrackets(previous));
    case Tok.Arm:
      return 0;
    default:
      return kind[previous] === Tok.Comma || isOpener(kind[previous]) ? inBrackets(first) : unconstrained();
  }
}

/** The type that is expected of the value from `from` up to `to`. */
export function expectedOf(from: number, to: number): number {
  // `as const` names no type.
  if (kind[to] === Tok.As && kind[to + 1] === Tok.Variable) return expectedOf(from, to + 2);
  if (kind[to] === Tok.As) return known(typeIn(to + 1, typeEnd(to + 1)));
  // `<Type>{ ... }`
  if (rules.typeLiterals && kind[from - 1] === Tok.Greater && kind[from] === Tok.OpenBrace)
    return kind[from - 3] === Tok.Less ? known(typeIn(from - 2, from - 1)) : 0;
  // `({ key: target } = value)`
  if (kind[to] === Tok.Assign && kind[from] === Tok.OpenBrace) return known(valueIn(to + 1, statementEnd(to + 1)));
  // In `[{ ... }].map(f)`, what is expected of the whole says nothing of its first part.
  if (kind[to] === Tok.Dot) return unconstrained();
  // `(() => { ... })()`
  if (kind[to] === Tok.OpenParen)
    return lambdaAt(from + 1) === undefined ? unconstrained() : node(Op.Function, expectedOf(from, after(to)), 0);
  return known(guarded(byContext, from, 0));
}

function writtenType(brace: number): number {
  // `new(...) { ... }` makes whatever is expected.
  if (kind[openingOf(brace - 1) - 1] === Tok.New && kind[brace - 1] === Tok.CloseParen)
    return expectedOf(brace, after(brace));
  // The patterns `value is { Key: ... }`, `value is not { ... }` and `Key: { ... }`
  if (rules.initializers && kind[brace - 1] === Tok.Reserved)
    return valueEndingAt(kind[brace - 2] === Tok.Reserved ? brace - 3 : brace - 2);
  if (rules.initializers && kind[brace - 1] === Tok.Colon && isKey(brace - 2)) return valueOfKey(brace - 2);
  if (rules.initializers && kind[brace - 1] !== Tok.Assign) return bracedValue(brace);
  // `(struct point) { ... }`
  if (rules.typeBefore && kind[brace - 1] === Tok.CloseParen) return typeIn(partner[brace - 1] + 1, brace - 1);
  const from = rules.structLiterals ? literalTypeStart(brace) : brace;
  if (from === brace) return expectedOf(brace, after(brace));
  return rules.variantPatterns ? parts(valueEndingAt(brace - 1)) : typeIn(from, brace);
}

/** The type whose keys stand in the braces at `brace`. */
function literalType(brace: number): number {
  if (binding[brace] === 0) binding[brace] = known(guarded(writtenType, brace, 0)) || NOTHING;
  return known(binding[brace]);
}

/** Where types have capitals, a call of any other name fills no fields, unless that name makes a value of a type. */
function namesOnlyParameters(open: number): boolean {
  const callee = calleeEnd(open);
  if (!rules.trailingClosures || kind[callee] !== Tok.Name || !isSmall(source[start[callee]])) return false;
  return !isCallOf(callee, 'constructors') && !isCallOf(callee, 'copier');
}

/** What the key at `token` is a member of. */
export function ownerOfKey(token: number): number {
  const declared = keyOwners.get(token);
  if (declared !== undefined) return known(declared());
  const open = outer[token];
  if (kind[token - 1] === Tok.Attribute) return propertiesOf(token - 1);
  if (kind[open] === Tok.OpenParen && holdsArguments(open))
    return namesOnlyParameters(open) ? builtin() : parts(calleeAt(open));
  if (isLiteral(open)) return literalType(open);
  // Where literals are known, any other key is a label.
  return rules.readsLiterals ? builtin() : 0;
}

/** The type that a function's surroundings expect of it. */
function expectedFunction({ head, last }: FunctionBody): number {
  if (head === 0) return untyped();
  return isKey(head) ? valueOfKey(head) : expectedOf(head, last + 1);
}

/** A parameter with no declared type. */
export const parameterByContext = (body: FunctionBody, place: number): number =>
  parameterOf(expectedFunction(body), place);

/** The type that a function's `return` statements must give. */
function expectedResultOf(body: FunctionBody): number {
  const { resultFrom, resultTo } = body.layout;
  return unwrap(resultFrom < resultTo ? typeIn(resultFrom, resultTo) : result(expectedFunction(body)));
}

/** What a call of a named function gives. */
export function declaredResult(body: FunctionBody): number {
  const { resultFrom, resultTo, expression } = body.layout;
  if (resultFrom < resultTo) return typeIn(resultFrom, resultTo);
  if (expression === 0 && !rules.inferredResults) return 0;
  return orElse(isKey(body.head) ? 0 : result(expectedFunction(body)), returnedBy(body));
}

/** In `.member`, the type that its place expects stands before the dot. */
export function implicitReceiver(dot: number): number {
  const brace = outer[dot];
  if (rules.typeBefore && kind[brace] === Tok.OpenBrace) return literalType(brace);
  // `value == .member`
  if (kind[dot - 1] === Tok.Operator) return valueEndingAt(dot - 2);
  if (kind[dot - 1] !== Tok.Reserved && kind[dot - 1] !== Tok.Variable) return expectedOf(dot, 0);
  // `if case .member(part) = value`
  const sign = kind[dot + 2] === Tok.OpenParen ? after(dot + 2) : dot + 2;
  if (kind[sign] !== Tok.Assign) return switchedValue(brace);
  const last = pathEnd(sign + 1);
  return kind[last + 1] === Tok.OpenParen || kind[last + 1] === Tok.OpenBracket ? 0 : valueEndingAt(last);
}

/** The value in `switch value { ... }`, given its brace. */
function switchedValue(brace: number): number {
  const first = pathStart(brace - 1);
  return kind[first - 1] === Tok.Condition ? valueEndingAt(brace - 1) : 0;
}

/** A parameter of the closure whose brace is at `brace`. */
export function closureParameter(brace: number, place: number): number {
  if (!isTrailingClosure(brace)) return parameterOf(expectedOf(brace, after(brace)), place);
  const callee = kind[brace - 1] === Tok.CloseParen ? calleeGiven(partner[brace - 1], brace - 1) : calleeAt(brace);
  return parameterOf(parameterOf(callee, LAST_POSITION), place);
}
