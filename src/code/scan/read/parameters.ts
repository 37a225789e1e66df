// Parameter lists, of values and of types.
import { either, known, node, sequence } from '../evidence/nodes.ts';
import { typeIn } from '../evidence/types.ts';
import { valueIn } from '../evidence/values.ts';
import { ANY_ARITY, Flag, Kind, OF_FUNCTION, Op, Passing } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { isAccess, isDeclaring, isModifier, isWord, kind, name, partner, source, start, Tok } from '../lex/tokens.ts';
import { define, type Draft, type Evidence, setOwner } from './drafts.ts';
import { declareLocal } from './locals.ts';
import { binding, noteType } from './notes.ts';
import { declarePattern } from './patterns.ts';
import {
  after,
  find,
  isBoundary,
  isConstWord,
  isSpelled,
  MAX_LOOKAHEAD,
  pastAngles,
  pastDecorator,
  skip,
  statementEnd,
} from './shapes.ts';

const AMPERSAND = 38;

export interface ParameterList {
  from: number;
  to: number;
  /** The last token that can see them. */
  visibleTo: number;
  /** What a parameter with no declared type holds, by position. */
  untyped: ((position: number) => Evidence | undefined) | undefined;
  /** The type that gets a field for each parameter with a modifier. */
  fieldsOf: Draft | undefined;
  /** Gets what each parameter holds. */
  types?: (Evidence | undefined)[];
}

/** The parameter being read. Each reader fills it in. */
const parameter = { patternFrom: 0, patternTo: 0, typeFrom: 0, typeTo: 0 };

function setParameter(patternFrom: number, patternTo: number, typeFrom: number, typeTo: number): void {
  parameter.patternFrom = patternFrom;
  parameter.patternTo = patternTo;
  parameter.typeFrom = typeFrom;
  parameter.typeTo = typeTo;
}

function readTypeBefore(from: number, to: number, mayBeUntyped: boolean): void {
  let word = 0;
  for (let token = from; token < to; token = skip(token)) {
    if (kind[token] === Tok.Name) word = token;
    else if (kind[token] === Tok.OpenParen && kind[token + 1] === Tok.Star && kind[token + 2] === Tok.Name) {
      return setParameter(token + 2, token + 3, 0, 0);
    }
  }
  if (word === 0) return setParameter(0, 0, from, to);
  const previous: Tok = kind[word - 1];
  const isTypeOnly =
    word === from
      ? !mayBeUntyped
      : isAccess(previous) ||
        (isModifier(previous) && word === from + 1) ||
        (previous >= Tok.Class && previous <= Tok.Enum);
  if (isTypeOnly) setParameter(0, 0, from, to);
  else setParameter(word, word + 1, from, kind[word + 1] === Tok.OpenBracket ? to : word);
}

function readTypeAfterColon(from: number, to: number): void {
  let first = from;
  while (kind[first] === Tok.Decorator && first < to) first = pastDecorator(first);
  const colon = find(Tok.Colon, first, to);
  // Of a label and a name, the name comes last.
  if (kind[first] === Tok.Name && kind[first + 1] === Tok.Name && first + 2 === colon) first++;
  if (isWord(kind[first]) && first + 1 === colon && kind[first] > Tok.End) kind[first] = Tok.Name;
  setParameter(first, colon, colon + 1, to);
}

/** In `a, b T` the type comes with a later name. In `T, U` there are no names. */
function readTypeAfter(from: number, to: number, listEnd: number): void {
  let typed = from;
  let typedEnd = to;
  while (typed + 1 === typedEnd && typedEnd < listEnd) typedEnd = find(Tok.Comma, (typed = typedEnd + 1), listEnd);
  const isNamed = kind[typed] === Tok.Name && typed + 1 < typedEnd && kind[typed + 1] !== Tok.Dot;
  if (isNamed) setParameter(from, from + 1, typed + 1, typedEnd);
  else setParameter(0, 0, 0, 0);
}

/** In `f(this T value)`, the word only marks the parameter that a call gives as its receiver. */
export const marksExtension = (from: number): boolean => rules.typeBefore && kind[pastAttributes(from)] === Tok.Self;

function pastAttributes(from: number): number {
  let token = from;
  while (rules.bracketedDecorators && kind[token] === Tok.OpenBracket) token = after(token);
  return token;
}

function isReceiver(from: number, to: number): boolean {
  // A header is read as C++, but may be C's, where `this` is an ordinary name.
  if (marksExtension(from) || rules.textMacros) return false;
  for (let token = from; token < to && kind[token] !== Tok.Colon; token = after(token))
    if (kind[token] === Tok.Self) return true;
  return false;
}

function isRest(from: number, to: number): boolean {
  return (
    (kind[from] === Tok.Star && !rules.typeAfter) || isSpelled(from, rules.restWord) || find(Tok.Spread, from, to) < to
  );
}

/** Returns whether the parameter is a field. */
function defineField(list: ParameterList, from: number, token: number, evidence: Evidence | undefined): boolean {
  const previous: Tok = kind[token - 1];
  const isMarked = token > from && (isModifier(previous) || previous === Tok.Variable);
  if (list.fieldsOf === undefined) return false;
  if (!isMarked && !rules.typeBefore && !isSpelled(list.fieldsOf.nameToken - 2, rules.dataWord)) return false;
  const field = define(Kind.Field, token, token);
  field.type = evidence;
  if (rules.calledComponents) field.flags |= Flag.Accessor;
  setOwner(field, list.fieldsOf.name);
  (list.fieldsOf.fields ??= new Map()).set(field.name, field);
  return true;
}

function passingOf(from: number, to: number): number {
  let passing = 0;
  let isConst = false;
  for (let token = from; token < to; token = skip(token)) {
    const tok: Tok = kind[token];
    const isPointer = tok === Tok.Star || tok === Tok.OpenBracket;
    const isMoved = tok === Tok.Operator && source[start[token]] === AMPERSAND;
    isConst ||= isConstWord(token);
    if (isPointer) passing += Passing.Pointer;
    if (isMoved) passing |= Passing.Moved;
    // A `const` that no sign follows is the function's own business.
    if (isConst && (isPointer || tok === Tok.Amp)) passing |= Passing.Const;
  }
  return passing;
}

const passedAs =
  (type: Evidence, from: number, to: number): Evidence =>
  () => {
    const passing = passingOf(from, to);
    return passing === 0 ? type() : node(Op.Passed, known(type()), passing);
  };

/** Declares the parameters as locals, and returns their packed arity. */
export function declareParameters(list: ParameterList): number {
  // Where closures have pipes, `fn(A, B)` is a type.
  const isOfFunctionType = rules.pipeClosures && kind[list.from - 2] === Tok.Function;
  let least = 0;
  let most = 0;
  for (let from = list.from, position = 0; from < list.to; position++) {
    const itemFrom = pastAttributes(from) + (marksExtension(from) ? 1 : 0);
    const end = find(Tok.Comma, from, list.to);
    const to = find(Tok.Assign, from, end);
    from = end + 1;
    if (isReceiver(itemFrom, to) || (itemFrom + 1 === list.to && position === 0 && isSpelled(itemFrom, rules.voidWord)))
      continue;
    if (rules.typeBefore) readTypeBefore(itemFrom, to, list.untyped !== undefined);
    else if (rules.typeAfter) readTypeAfter(itemFrom, to, list.to);
    else if (isOfFunctionType && find(Tok.Colon, itemFrom, to) === to) setParameter(0, 0, itemFrom, to);
    else readTypeAfterColon(itemFrom, to);

    const { patternFrom, patternTo, typeFrom, typeTo } = parameter;
    const place = position;
    const takesRest = isRest(itemFrom, to);
    let evidence = typeFrom < typeTo ? () => typeIn(typeFrom, typeTo) : list.untyped?.(position);
    if (typeFrom >= typeTo && to < end && rules.inferredResults)
      evidence = () => either(valueIn(to + 1, end), list.untyped?.(place)?.() ?? 0);
    if (takesRest && !rules.typeLiterals && !isSpelled(itemFrom, rules.restWord))
      evidence = () => sequence(typeIn(typeFrom, typeTo));
    noteType(typeFrom, rules.typeBefore && patternFrom !== 0 ? patternFrom : typeTo);
    if (to < end) binding[to] = typeFrom < typeTo && rules.typeAfterColon ? typeFrom : 0;
    list.types?.push(evidence && rules.indexedPointers ? passedAs(evidence, itemFrom, to) : evidence);
    if (patternTo === patternFrom + 1 && kind[patternFrom] === Tok.Name && list.fieldsOf === undefined) {
      // In `context: context.Context`, the type is not found through the parameter.
      declareLocal(patternFrom, rules.assignmentDeclares ? list.to : to, list.visibleTo, evidence);
    } else {
      declarePattern(
        kind[patternFrom] === Tok.Spread ? patternFrom + 1 : patternFrom,
        patternTo,
        evidence,
        (token, part) => {
          // A parameter that is also a field has one name, so its uses are those of the field.
          declareLocal(token, token, list.visibleTo, part).isDefinition = defineField(list, itemFrom, token, part);
        },
      );
    }
    if (takesRest) most = ANY_ARITY;
    else if (most < ANY_ARITY) most++;
    const isOptional = takesRest || to < end || (patternTo !== 0 && kind[patternTo - 1] === Tok.Question);
    if (!isOptional && least < ANY_ARITY) least++;
  }
  return (least << 8) | most;
}

/** The token after the type parameters at `open`, or `open` if there are none. */
export function pastTypeParameters(open: number): number {
  if (kind[open] === Tok.Less) return pastAngles(open, true) || open;
  return rules.bracketGenerics &&
    kind[open] === Tok.OpenBracket &&
    partner[open] > open + 2 &&
    kind[open + 1] === Tok.Name &&
    kind[open + 2] !== Tok.Dot &&
    kind[open + 2] !== Tok.Operator
    ? after(open)
    : open;
}

/** The bound of the type parameter at `parameter` in a clause such as `where T: Bound` after `close`. */
function boundInClause(parameter: number, close: number): number {
  let isClause = false;
  for (let token = close + 1; token < close + MAX_LOOKAHEAD; token = skip(token)) {
    const tok: Tok = kind[token];
    if (tok === Tok.OpenBrace || tok === Tok.Semicolon || isBoundary(tok)) break;
    isClause ||= tok === Tok.Where;
    if (!isClause || name[token] !== name[parameter] || kind[token + 1] !== Tok.Colon) continue;
    const from = isDeclaring(kind[token + 2]) && kind[token + 3] === Tok.Comma ? token + 4 : token + 2;
    const end = statementEnd(from, true);
    return typeIn(from, Math.min(find(Tok.OpenBrace, from, end), find(Tok.Where, from, end)));
  }
  return 0;
}

/** Declares them as locals, and returns their number as a packed arity. */
export function declareTypeParameters(open: number, visibleTo: number, ofType: boolean): number {
  const close = pastTypeParameters(open) - 1;
  let position = 0;
  for (let from = open + 1; from < close;) {
    const end = find(Tok.Comma, from, close);
    const to = find(Tok.Assign, from, end);
    let token = from;
    // In `ns::Kind name`, the name comes last.
    const isItsType = (): boolean => (kind[token + 1] === Tok.Name && !rules.typeAfter) || isAccess(kind[token + 1]);
    while (token < to && (kind[token] !== Tok.Name || isItsType())) token = skip(token);
    if (token < to) {
      const boundFrom = token + (rules.typeAfter ? 1 : 2);
      const place = position++ + (ofType ? 0 : OF_FUNCTION);
      // With no bound, its default is the best that is known of it.
      const bound = (): number => known(typeIn(boundFrom, to) || boundInClause(token, close) || typeIn(to + 1, end));
      declareLocal(token, 0, visibleTo, () => node(Op.TypeParameter, place, bound())).isType = true;
    }
    from = end + 1;
  }
  return Math.min(position, ANY_ARITY) * 0x101;
}
