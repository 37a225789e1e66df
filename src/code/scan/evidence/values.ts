// Evidence from an expression: where its value comes from.
import { GLOBAL_SCOPE, Literal, Op, Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { keepName, NameField, names } from '../lex/names.ts';
import {
  endsOperand,
  isAccess,
  isGlued,
  isModifier,
  isOpener,
  isWord,
  kind,
  line,
  name,
  partner,
  source,
  start,
  Tok,
} from '../lex/tokens.ts';
import { type FunctionBody, lambdaAt } from '../read/bodies.ts';
import {
  calleeEnd,
  closureAround,
  countArguments,
  holdsArguments,
  isTrailingClosure,
  scopeFunctionOf,
} from '../read/calls.ts';
import { argumentsAt, binding, isAngle, isLiteral, Note, note, role } from '../read/notes.ts';
import {
  after,
  find,
  isCapitalised,
  keepsOwnType,
  literalTypeStart,
  numberAt,
  pathStart,
  skip,
  startsOperand,
  statementEnd,
  stringText,
} from '../read/shapes.ts';
import { branchValue, recordAt, tailOf } from './literals.ts';
import {
  builtin,
  either,
  element,
  item,
  known,
  list,
  member,
  node,
  NOTHING,
  operated,
  position,
  sequence,
  unwrap,
} from './nodes.ts';
import { closureReceivers } from './receivers.ts';
import { instanceAt, typeIn, typeNamed, typesIn } from './types.ts';
import { guarded, isCallOf, moduleNamed, startsAtTop, wordEvidence } from './words.ts';

const MAX_ITEMS = 16;
const [QUOTE, AMPERSAND, APOSTROPHE, DOT, LESS, EQUALS, MINUS] = Buffer.from('"&\'.<=-');

/** What stands before the member at `token`. */
export function receiverOf(token: number): number {
  if (role[token] !== Role.MemberCall && role[token] !== Role.MemberUse) return valueEndingAt(token - 2);
  if (binding[token] === 0) {
    const dot = kind[token - 1] === Tok.Greater ? partner[token - 1] - 1 : token - 1;
    if (isImplicit(dot)) return 0;
    const base = startsAtTop(token) ? moduleNamed(GLOBAL_SCOPE) : valueEndingAt(dot - 1);
    const isThroughPointer = source[start[dot]] === MINUS && isCallOf(token, 'pointerMembers');
    binding[token] = (isThroughPointer ? unwrap(base) : base) || NOTHING;
  }
  return known(binding[token]);
}

export function isImplicit(dot: number): boolean {
  if (kind[dot] !== Tok.Dot) return false;
  const previous: Tok = kind[dot - 1];
  if (isOpener(previous) || (previous >= Tok.Comma && previous <= Tok.Assign) || previous === Tok.Return) return true;
  const isBranch = previous === Tok.Or || (previous === Tok.Question && !isGlued(dot - 1));
  return (
    rules.trailingClosures &&
    (isBranch || previous === Tok.Reserved || previous === Tok.Variable || previous === Tok.Operator)
  );
}

/** The dotted path that ends with the word at `last`. */
function pathTo(last: number): number {
  const isMember = isAccess(kind[last - 1]) && (endsOperand(kind[last - 2]) || kind[last - 2] >= Tok.Less);
  if (!isMember && role[last] !== Role.MemberCall && role[last] !== Role.MemberUse) return wordEvidence(last);
  const base = receiverOf(last);
  const meaning: Tok = names[name[last] * NameField.Count + NameField.Tok];
  // `Outer.this`, and `future.await`
  if (meaning === Tok.Self || (meaning === Tok.Super && rules.innerClasses)) return base && node(Op.Instance, base, 0);
  return meaning === Tok.Transparent ? unwrap(base) : member(base, name[last]);
}

function loadedModule(open: number): number {
  return kind[open + 1] === Tok.String && partner[open] === open + 2 ? moduleNamed(stringText(open + 1)) : 0;
}

function typeArgumentsOf(open: number): number {
  return kind[open - 1] === Tok.Greater && isAngle(open - 1) ? list(typesIn(partner[open - 1] + 1, open - 1)) : 0;
}

/** What is called with the arguments at `open`. */
export function calleeAt(open: number): number {
  const last = calleeEnd(open);
  const callee = isWord(kind[last]) ? known(pathTo(last)) : valueEndingAt(last);
  // `owner.<T>name()`
  const isLeading = kind[last - 1] === Tok.Greater && kind[partner[last - 1] - 1] === Tok.Dot;
  const typeArguments = callee && typeArgumentsOf(isLeading && isAngle(last - 1) ? last : open);
  return typeArguments === 0 ? callee : node(Op.Applied, callee, typeArguments);
}

/** The values of the arguments at `open`, where they can choose an overload or a type argument. */
export function argumentList(open: number): number {
  if (open === 0 || !rules.readsArguments) return 0;
  if (binding[open] === 0) {
    binding[open] = NOTHING;
    binding[open] = list(valuesIn(open + 1, partner[open])) || NOTHING;
  }
  return known(binding[open]);
}

const firstArgumentEnd = (open: number): number => find(Tok.Comma, open + 1, partner[open]);

/** `name!(...)`, `name![...]` */
const macroValue = (open: number): number =>
  node(
    Op.Call,
    known(pathTo(open - 2)),
    node(Op.Arguments, list([valueIn(open + 1, find(Tok.Semicolon, open + 1, firstArgumentEnd(open)))]), 1),
  );

function callResult(open: number): number {
  const close = partner[open];
  const previous: Tok = kind[open - 1];
  if (previous === Tok.Dot && rules.typeAfter) return kind[open + 1] === Tok.Type ? 0 : typeIn(open + 1, close);
  if (previous === Tok.Require || previous === Tok.Import) return loadedModule(open);
  if (previous === Tok.New && rules.initializers) return 0;
  if (previous === Tok.New) return typeIn(open + 1, firstArgumentEnd(open));
  if (!holdsArguments(open)) return valueIn(open + 1, close);
  if (previous === Tok.Bang) return macroValue(open);
  const last = calleeEnd(open);
  if (isCallOf(last, 'castFunction')) return typeIn(open + 1, firstArgumentEnd(open));
  if (isCallOf(last, 'passers')) return valueIn(open + 1, firstArgumentEnd(open));
  // `super(Base, self)` may start further up.
  if (kind[last] === Tok.Super) return close === open + 1 ? node(Op.Super, 0, 0) : either(node(Op.Super, 0, 0), 0);
  if (kind[last] === Tok.Primitive) return typeIn(last, last + 1);
  const isNew = isWord(kind[last]) && kind[pathStart(last) - 1] === Tok.New;
  if (isNew && (rules.typeBefore || typeArgumentsOf(open) !== 0)) return typeIn(pathStart(last), open);
  const callee = calleeAt(open);
  if (callee === 0) return 0;
  const given = node(Op.Arguments, argumentList(open), countArguments(open));
  return isNew ? node(Op.Instance, node(Op.Given, callee, given), 0) : node(Op.Call, callee, given);
}

/** A call with no brackets. A type that is called so is only named, as in `Type.new`. */
function isBareCall(token: number): boolean {
  const isCalled = role[token] === Role.Call || role[token] === Role.MemberCall;
  return isCalled && argumentsAt[token] === 0 && !rules.structLiterals && !isCapitalised(token);
}

/** `this@Cart` is a value of that type, and `this@total` the receiver of that function. */
function labelledSelf(label: number): number {
  if (isCapitalised(label)) return node(Op.Instance, wordEvidence(label), 0);
  return isCallOf(label, 'scopeFunctions') ? 0 : either(node(Op.Self, 0, 0), 0);
}

function nameValue(last: number): number {
  if (rules.closuresHaveReceivers && kind[last - 1] === Tok.Decorator && kind[last - 2] === Tok.Self)
    return labelledSelf(last);
  if (kind[pathStart(last) - 1] === Tok.New && !isAccess(kind[last + 1])) return typeIn(pathStart(last), last + 1);
  const path = pathTo(last);
  return path > 0 && isBareCall(last) && kind[last + 1] !== Tok.CloseHole ? node(Op.Call, path, 0) : path;
}

function squareValue(open: number): number {
  const close = partner[open];
  if (kind[open - 1] === Tok.Bang && rules.bangMacros) return macroValue(open);
  const goesOn = line[open] === line[open - 1] || (!rules.lineEndsStatement && kind[open - 1] !== Tok.CloseBrace);
  if (endsOperand(kind[open - 1]) ? goesOn : isPostfix(open - 1)) {
    const whole = valueEndingAt(kind[open - 1] === Tok.Dot ? open - 2 : open - 1);
    const hasSlices = rules.comprehensions || rules.typeAfter;
    if ((hasSlices && find(Tok.Colon, open + 1, close) < close) || find(Tok.Spread, open + 1, close) < close)
      return whole;
    return rules.inferredResults && kind[open + 1] === Tok.Number && close === open + 2
      ? position(whole, numberAt(open + 1))
      : element(whole);
  }
  const loop = find(Tok.For, open + 1, close);
  if (loop < close) return sequence(valueIn(open + 1, loop));
  if (kind[open + 1] === Tok.Spread) return sequence(valuesIn(open + 1, close).reduce(either, NOTHING));
  if (kind[open + 1] === Tok.Star && rules.comprehensions)
    return sequence(item(valueIn(open + 2, firstArgumentEnd(open))));
  const end = find(Tok.Semicolon, open + 1, firstArgumentEnd(open));
  const first = (): number => valueIn(open + 1, end);
  if (rules.objectLiterals || rules.comprehensions)
    return end < close ? list(valuesIn(open + 1, close)) : sequence(first());
  // With no declared type, the other items may be anything.
  return sequence(rules.inferredResults ? either(first(), 0) : first());
}

/** The sign in `a![0]`, `a?[0]` and `a?.[0]`. */
function isPostfix(sign: number): boolean {
  const isSign =
    kind[sign] === Tok.Dot || kind[sign] === Tok.Question || (kind[sign] === Tok.Bang && !rules.bangMacros);
  return isSign && isGlued(sign) && endsOperand(kind[sign - 1]);
}

function literalAt(token: number): number {
  if (!rules.overloads) return builtin();
  if (kind[token] === Tok.Literal) return builtin(Literal.Boolean);
  if (kind[token] !== Tok.Number)
    return builtin(source[start[token]] === APOSTROPHE ? Literal.Character : Literal.String);
  return builtin(source.subarray(start[token], start[token + 1]).includes(DOT) ? Literal.Fraction : Literal.Integer);
}

function selfInClosure(self: number): number {
  const brace = closureAround(self);
  if (brace === 0) return pathTo(self);
  return closureReceivers.get(brace)?.() ?? either(pathTo(self), 0);
}

/** Notes what the closure at `brace` runs on, if its function is known to give it a receiver. */
export function noteClosureReceiver(brace: number): void {
  const callee = scopeFunctionOf(brace);
  const isArgument = kind[brace - 1] === Tok.CloseParen;
  if (callee === 0 || (!isArgument && role[callee] !== Role.MemberCall)) return;
  const find = () => (isArgument ? valueIn(partner[brace - 1] + 1, brace - 1) : receiverOf(callee));
  let receiver: number | undefined;
  closureReceivers.set(brace, () => (receiver ??= find()));
}

/** The value of the chain of names, calls and indexes that ends at `last`. */
function chainTo(last: number): number {
  const open = partner[last];
  switch (kind[last]) {
    case Tok.Name:
      return nameValue(last);
    case Tok.Self:
      return rules.closuresHaveReceivers ? selfInClosure(last) : pathTo(last);
    case Tok.Static:
      // `static::name`
      return node(Op.Self, 0, 0);
    case Tok.SelfType:
    case Tok.Super:
      return pathTo(last);
    case Tok.CloseParen:
      return callResult(open);
    case Tok.CloseBracket:
      return squareValue(open);
    case Tok.CloseBrace:
      return bracedValue(open);
    case Tok.Greater: {
      const generic = isAngle(last) ? valueEndingAt(kind[open - 1] === Tok.Scope ? open - 2 : open - 1) : 0;
      return generic && node(Op.Applied, generic, list(typesIn(open + 1, last)));
    }
    case Tok.Bang:
      return valueEndingAt(last - 1);
    case Tok.Question:
      return unwrap(valueEndingAt(last - 1));
    case Tok.Nothing:
      return NOTHING;
    case Tok.Primitive:
      return typeIn(last, last + 1);
    case Tok.Number:
      return kind[last - 1] === Tok.Dot ? position(valueEndingAt(last - 2), numberAt(last)) : literalAt(last);
    case Tok.String:
    case Tok.Literal:
    case Tok.CloseHole:
      return literalAt(last);
    default:
      return 0;
  }
}

export const valueEndingAt = (last: number): number => known(guarded(chainTo, last, 0));

function isCast(open: number, to: number): boolean {
  const next: Tok = kind[after(open)];
  const isOperand = isWord(next) || next === Tok.OpenParen || next === Tok.Amp || next === Tok.Number;
  return rules.typeBefore && after(open) < to && isOperand && kind[open + 1] !== Tok.Star;
}

/** A value with no operator between its parts. */
function operandValue(from: number, to: number): number {
  const tok: Tok = kind[from];
  if (tok === Tok.Transparent) return unwrap(valueIn(from + 1, to));
  if (tok === Tok.Amp || isModifier(tok)) return valueIn(from + 1, to);
  if (tok === Tok.Star) return rules.overloads ? unwrap(valueIn(from + 1, to)) : valueIn(from + 1, to);
  if (tok === Tok.Bang) return builtin(Literal.Boolean);
  // `<-channel`, and `-1`
  if (tok === Tok.Operator)
    return source[start[from]] === LESS ? element(valueIn(from + 1, to)) : valueIn(from + 1, to);
  if (tok === Tok.OpenParen && isCast(from, to)) return typeIn(from + 1, partner[from]);
  if (tok === Tok.New && kind[to - 1] === Tok.CloseBracket) return typeIn(from + 1, to);
  return chainTo(to - 1);
}

/** How loosely each sign binds. The loosest in a value decides what it is. */
const enum Looseness {
  None,
  Cast,
  Arithmetic,
  Comparison,
  And,
  Or,
  Branch,
  Assignment,
  List,
}

function loosenessAt(token: number, to: number): Looseness {
  switch (kind[token]) {
    case Tok.Comma:
      return Looseness.List;
    case Tok.Assign:
    case Tok.Declare:
      return Looseness.Assignment;
    case Tok.Question:
      return !isPostfix(token) && find(Tok.Colon, token, to) < to ? Looseness.Branch : Looseness.None;
    case Tok.Condition:
      return Looseness.Branch;
    case Tok.Or:
    case Tok.OrWord:
      return Looseness.Or;
    case Tok.As:
      return Looseness.Cast;
    case Tok.Less:
      return skip(token) === token + 1 ? Looseness.Comparison : Looseness.None;
    case Tok.Greater:
    case Tok.In:
    case Tok.Reserved:
      return Looseness.Comparison;
    case Tok.Operator:
      if (source[start[token]] === AMPERSAND) return Looseness.And;
      return source[start[token] + 1] === EQUALS ? Looseness.Comparison : Looseness.Arithmetic;
    case Tok.Star:
      // In `[]*T{}` the star belongs to the type.
      if (rules.typeAfter && kind[token - 1] === Tok.CloseBracket && kind[to - 1] === Tok.CloseBrace)
        return Looseness.None;
      return endsOperand(kind[token - 1]) ? Looseness.Arithmetic : Looseness.None;
    case Tok.Amp:
    case Tok.Pipe:
      return endsOperand(kind[token - 1]) ? Looseness.Arithmetic : Looseness.None;
    default:
      return Looseness.None;
  }
}

/** `test ? a : b`, and `a if test else b` */
function branchesAt(sign: number, from: number, to: number): number {
  if (kind[sign] === Tok.Condition) {
    const other = Math.min(find(Tok.Reserved, sign, to), find(Tok.Continues, sign, to));
    return other === to ? 0 : either(valueIn(from, sign), valueIn(other + 1, to));
  }
  const colon = find(Tok.Colon, sign, to);
  return either(valueIn(sign + 1, colon), valueIn(colon + 1, to));
}

function castAt(sign: number, from: number, to: number): number {
  let last = sign;
  for (let next = sign; next < to; next = find(Tok.As, next + 1, to)) last = next;
  if (keepsOwnType(last)) return valueIn(from, last);
  return typeIn(kind[last + 1] === Tok.Question || kind[last + 1] === Tok.Bang ? last + 2 : last + 1, to);
}

function joinedValue(looseness: Looseness, sign: number, from: number, to: number): number {
  switch (looseness) {
    case Looseness.List:
      return list(valuesIn(from, to));
    case Looseness.Assignment:
      return valueIn(sign + 1, to);
    case Looseness.Branch:
      return branchesAt(sign, from, to);
    case Looseness.Or:
      return either(valueIn(from, sign), valueIn(sign + 1, to));
    case Looseness.And:
      return rules.inferredResults ? valueIn(sign + 1, to) : builtin(Literal.Boolean);
    case Looseness.Comparison:
      // `let pattern = value else { ... }`
      if (kind[sign] === Tok.Reserved) return kind[sign + 1] === Tok.OpenBrace ? valueIn(from, sign) : 0;
      return builtin(Literal.Boolean);
    case Looseness.Arithmetic: {
      if (rules.inferredResults && kind[from] !== Tok.String) return operated(valueIn(from, sign));
      const text = find(Tok.String, from, to);
      // Where a literal is a pointer, a sum has the type of its other side.
      if (text < to && rules.indexedPointers) return text < sign ? valueIn(sign + 1, to) : valueIn(from, sign);
      return text < to && source[start[text]] === QUOTE ? literalAt(text) : kind[from] === Tok.String ? builtin() : 0;
    }
    default:
      return castAt(sign, from, to);
  }
}

/** A word or a literal, or a symbol such as `:name`. */
const startsArgument = (token: number): boolean =>
  startsOperand(kind[token]) || (kind[token] === Tok.Colon && !isGlued(token) && isGlued(token + 1));

function compoundValue(from: number, to: number): number {
  const lambda = lambdaAt(from);
  if (lambda !== undefined) return lambda.last + 1 < to ? 0 : functionValue(lambda);
  if (kind[from] === Tok.Condition) return rules.blocksAreValues ? branchValue(from, to, valueIn) : 0;
  if (kind[from] === Tok.Reserved || kind[from] === Tok.Return || kind[from] === Tok.Or) return 0;
  const loop = rules.comprehensions ? find(Tok.For, from, to) : to;
  if (loop < to) return sequence(valueIn(from, loop));
  // `from item in items select ...`
  if (rules.inlineDeclarations && kind[from + 1] === Tok.Name && kind[from + 2] === Tok.In) return 0;
  let loosest = Looseness.None;
  let sign = 0;
  for (let token = skip(from); token < to; token = skip(token)) {
    // What follows such a call are its arguments.
    if (sign === 0 && startsArgument(token) && isBareCall(token - 1)) return chainTo(token - 1);
    // The bars of `find do |item|` are no operators, and the block may go on below.
    if (rules.indented && kind[token] === Tok.Reserved && kind[token + 1] === Tok.Pipe) return 0;
    const looseness = kind[token] <= Tok.End ? Looseness.None : loosenessAt(token, to);
    if (looseness <= loosest) continue;
    loosest = looseness;
    sign = token;
  }
  return sign === 0 ? operandValue(from, to) : joinedValue(loosest, sign, from, to);
}

/** The values of a list. One that is handed over by its name is an entry. */
export function valuesIn(from: number, to: number): number[] {
  const values: number[] = [];
  for (let first = from; first < to && values.length < MAX_ITEMS;) {
    const end = find(Tok.Comma, (lambdaAt(first)?.last ?? first - 1) + 1, to);
    const value = valueIn(role[first] === Role.Key ? first + 2 : first, end);
    if (role[first] === Role.Key) values.push(node(Op.Entry, keepName(name[first]), known(value)));
    else if (kind[first] === Tok.Spread) values.push(item(value));
    else values.push(value === NOTHING ? builtin(Literal.Null) : value);
    first = end + 1;
  }
  return values;
}

export function valueIn(from: number, to: number): number {
  return from >= to ? 0 : guarded(to === from + 1 ? chainTo : compoundValue, from, to);
}

/** What a function is declared to return or, failing that, what it does return. */
export function returnedBy({ layout, returns }: FunctionBody): number {
  const { resultFrom, resultTo, expression, last } = layout;
  if (resultFrom < resultTo) return typeIn(resultFrom, resultTo);
  if (expression !== 0) return valueIn(expression, last + 1);
  if (rules.blocksAreValues) return layout.hasBody ? bracedValue(partner[last]) : 0;
  const returned = (keyword: number): number =>
    kind[keyword + 1] === Tok.Semicolon ? NOTHING : keyword && valueIn(keyword + 1, statementEnd(keyword + 1));
  return returns.reduce((all, keyword) => either(all, returned(keyword)), NOTHING);
}

function functionValue(body: FunctionBody): number {
  const parameters = list(body.parameters.map((each) => each?.() ?? 0));
  return node(Op.Function, known(returnedBy(body)), parameters);
}

/** The value of what ends with the braces at `open`. */
export function bracedValue(open: number): number {
  if ((note[open] & Note.Enters) !== 0) return instanceAt(open);
  const isBlock = (note[open] & Note.Block) !== 0;
  if (rules.blocksAreValues && (isBlock || !isLiteral(open))) return tailOf(open, valueIn);
  if (isBlock) return 0;
  if (rules.trailingClosures) return isTrailingClosure(open) ? closureCall(open) : 0;
  if (rules.initializers) return initialized(open);
  if (rules.objectLiterals) return recordAt(open, valueIn);
  if (rules.structLiterals) return typeIn(literalTypeStart(open), open);
  if (rules.bracedTypes.length > 0) return collectionAt(open);
  // After a value, braces hold the block of a call.
  return rules.indented && !endsOperand(kind[open - 1]) ? builtin() : 0;
}

/** `{key: value}` and `{item}`, each with or without a loop. The first entry stands for all. */
function collectionAt(open: number): number {
  const [map, set] = rules.bracedTypes;
  const end = Math.min(find(Tok.For, open + 1, partner[open]), firstArgumentEnd(open));
  const colon = find(Tok.Colon, open + 1, end);
  const isMap = colon < end || end === open + 1 || kind[open + 1] === Tok.Star;
  if (!isMap) return typeNamed(set, [known(valueIn(open + 1, end))]);
  // Entries that are written out may differ from the first, and more may be added.
  const isUniform = colon < end && kind[end] === Tok.For;
  const value = colon < end ? valueIn(colon + 1, end) : 0;
  return typeNamed(map, [isUniform ? known(valueIn(open + 1, colon)) : 0, known(isUniform ? value : either(value, 0))]);
}

/** `new T(...) { ... }`, `new T[] { ... }`, `new { ... }` and `value with { ... }` */
function initialized(open: number): number {
  const previous: Tok = kind[open - 1];
  if (previous === Tok.New) return recordAt(open, valueIn);
  if (previous === Tok.CloseParen) return valueEndingAt(open - 1);
  if (previous === Tok.CloseBracket && kind[partner[open - 1] - 1] === Tok.New)
    return sequence(valueIn(open + 1, find(Tok.Comma, open + 1, partner[open])));
  const from = literalTypeStart(open);
  return endsOperand(kind[from - 1]) ? valueEndingAt(from - 1) : typeIn(from, open);
}

/** `f { value }`, `f(a) { value }`. Only a closure of one statement shows its result. */
function closureCall(brace: number): number {
  if (kind[brace - 1] === Tok.CloseParen) return valueEndingAt(brace - 1);
  const [callee, close] = [calleeAt(brace), partner[brace]];
  const arrow = Math.min(find(Tok.Arm, brace + 1, close), find(Tok.In, brace + 1, close));
  const from = arrow === close ? brace : arrow;
  const closure = node(Op.Function, statementEnd(from + 1) === close ? known(valueIn(from + 1, close)) : 0, 0);
  return callee && node(Op.Call, callee, node(Op.Arguments, list([closure]), 1));
}
