// Evidence from an expression: where its value comes from.
import { ANY_ARITY, CALLBACK_POSITIONS, Op, Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { NameField, names } from '../lex/names.ts';
import {
  endsOperand,
  isAccess,
  isModifier,
  isWord,
  kind,
  line,
  name,
  outer,
  partner,
  source,
  start,
  Tok,
} from '../lex/tokens.ts';
import { countArguments } from '../read/calls.ts';
import { drafts, type Evidence } from '../read/drafts.ts';
import { argumentsAt, binding, entered, isAngle, Note, note, role } from '../read/notes.ts';
import {
  after,
  find,
  isCapitalised,
  MAX_LOOKAHEAD,
  pathStart,
  skip,
  statementEnd,
  stringText,
} from '../read/shapes.ts';
import { builtin, either, element, known, list, member, node, NOTHING, opOf, sequence } from './nodes.ts';
import { recordAt } from './records.ts';
import { typeIn, typesIn } from './types.ts';
import { guarded, isCallOf, localEvidence, MAX_ALTERNATIVES, moduleNamed, wordEvidence } from './words.ts';

/** What stands before the member at `token`. */
export function receiverOf(token: number): number {
  if (role[token] === Role.LocalCall) return known(localEvidence(binding[token], token));
  if (role[token] !== Role.MemberCall && role[token] !== Role.MemberUse) return known(guarded(chainTo, token - 2, 0));
  const dot = kind[token - 1] === Tok.Greater ? partner[token - 1] - 1 : token - 1;
  if (binding[token] === 0) binding[token] = known(guarded(chainTo, dot - 1, 0)) || NOTHING;
  return known(binding[token]);
}

/** The dotted path that ends with the word at `last`. */
function pathTo(last: number): number {
  if (
    role[last] === Role.MemberCall ||
    (isAccess(kind[last - 1]) && (endsOperand(kind[last - 2]) || kind[last - 2] >= Tok.Less))
  ) {
    const base = receiverOf(last);
    const meaning: Tok = names[name[last] * NameField.Count + NameField.Tok];
    // `Outer.this`, and `future.await`
    if (meaning === Tok.Self || (meaning === Tok.Super && rules.anonymousClasses))
      return base && node(Op.Instance, base, 0);
    return meaning === Tok.Transparent ? base : member(base, name[last]);
  }
  return wordEvidence(last);
}

function loadedModule(open: number): number {
  return kind[open + 1] === Tok.String && partner[open] === open + 2 ? moduleNamed(stringText(open + 1)) : 0;
}

/** What stands before the arguments at `open`, past any type arguments. */
function calleeEnd(open: number): number {
  let token = open - 1;
  if (kind[token] === Tok.Greater && isAngle(token)) token = partner[token] - 1;
  return isAccess(kind[token]) ? token - 1 : token;
}

function typeArgumentsOf(open: number): number {
  return kind[open - 1] === Tok.Greater && isAngle(open - 1) ? list(typesIn(partner[open - 1] + 1, open - 1)) : 0;
}

function withTypeArguments(callee: number, open: number): number {
  const typeArguments = callee && typeArgumentsOf(open);
  return typeArguments === 0 ? callee : node(Op.Applied, callee, typeArguments);
}

function callResult(open: number): number {
  const close = partner[open];
  const previous: Tok = kind[open - 1];
  if (previous === Tok.Dot && rules.typeAfter) return kind[open + 1] === Tok.Type ? 0 : typeIn(open + 1, close);
  if (previous === Tok.Require || previous === Tok.Import) return loadedModule(open);
  if (previous === Tok.New) return typeIn(open + 1, find(Tok.Comma, open + 1, close));
  if (previous === Tok.Bang && rules.bangMacros) return 0;
  const callee = calleeEnd(open);
  const isCall = endsOperand(kind[callee]) && (line[open] === line[open - 1] || !rules.lineEndsStatement);
  if (!isCall) return valueIn(open + 1, close);
  if (isCallOf(callee, 'castFunction')) return typeIn(open + 1, find(Tok.Comma, open + 1, close));
  if (isCallOf(callee, 'passers')) return valueIn(open + 1, find(Tok.Comma, open + 1, close));
  if (kind[callee] === Tok.Super) return node(Op.Super, 0, 0);
  if (kind[callee] === Tok.Primitive) return builtin();
  const isNew = isWord(kind[callee]) && kind[pathStart(callee) - 1] === Tok.New;
  const target = known(isWord(kind[callee]) ? pathTo(callee) : guarded(chainTo, callee, 0));
  if (target === 0) return 0;
  if (isNew) return node(Op.Instance, target, typeArgumentsOf(open));
  return node(Op.Call, withTypeArguments(target, open), countArguments(open));
}

function literalValue(open: number): number {
  if ((note[open] & Note.Enters) !== 0)
    return node(Op.Instance, node(Op.Definition, drafts[entered[open]].number, 0), 0);
  if ((note[open] & Note.Block) !== 0) return 0;
  if (!rules.structLiterals) return rules.indented ? builtin() : recordAt(open, valueIn);
  let from = open;
  for (let steps = 0; steps < MAX_LOOKAHEAD / 16; steps++) {
    const tok: Tok = kind[from - 1];
    if (tok === Tok.CloseBracket && line[from - 1] === line[from]) from = partner[from - 1];
    else if (tok === Tok.CloseBrace && kind[partner[from - 1] - 1] === Tok.Struct) from = partner[from - 1] - 1;
    else if (
      tok === Tok.Star
        ? kind[from - 2] === Tok.CloseBracket
        : isAccess(tok) || (endsOperand(tok) && isWord(tok) && !isWord(kind[from]))
    )
      from--;
    else break;
  }
  return typeIn(from, open);
}

/** A call with no brackets. A type that is called so is only named, as in `Type.new`. */
function isBareCall(token: number): boolean {
  const isCalled = role[token] === Role.Call || role[token] === Role.MemberCall;
  return isCalled && argumentsAt[token] === 0 && !rules.structLiterals && !isCapitalised(token);
}

/** The value of the chain of names, calls and indexes that ends at `last`. */
function chainTo(last: number): number {
  const tok: Tok = kind[last];
  const open = partner[last];
  switch (tok) {
    case Tok.Name: {
      if (kind[pathStart(last) - 1] === Tok.New && !isAccess(kind[last + 1])) return typeIn(pathStart(last), last + 1);
      const path = pathTo(last);
      return path > 0 && isBareCall(last) ? node(Op.Call, path, ANY_ARITY) : path;
    }
    case Tok.Self:
    case Tok.SelfType:
    case Tok.Super:
      return pathTo(last);
    case Tok.CloseParen:
      return callResult(open);
    case Tok.CloseBracket:
      if (kind[open - 1] === Tok.Bang && rules.bangMacros) return sequence(0);
      if (endsOperand(kind[open - 1]) && line[open] === line[open - 1]) {
        const whole = guarded(chainTo, open - 1, 0);
        return find(Tok.Colon, open + 1, last) < last || find(Tok.Spread, open + 1, last) < last
          ? whole
          : element(whole);
      }
      return sequence(find(Tok.For, open + 1, last) < last ? 0 : valueIn(open + 1, find(Tok.Comma, open + 1, last)));
    case Tok.CloseBrace:
      return literalValue(open);
    case Tok.Greater:
      return isAngle(last) ? guarded(chainTo, kind[open - 1] === Tok.Scope ? open - 2 : open - 1, 0) : 0;
    case Tok.Bang:
    case Tok.Question:
      return guarded(chainTo, last - 1, 0);
    case Tok.Nothing:
      return NOTHING;
    case Tok.String:
    case Tok.Number:
    case Tok.Literal:
    case Tok.Primitive:
    case Tok.CloseHole:
      return builtin();
    default:
      return 0;
  }
}

const startsArgument = (tok: Tok): boolean => tok <= Tok.Nothing || tok === Tok.String || tok === Tok.Number;

function isPrefix(tok: Tok): boolean {
  return tok === Tok.Transparent || tok === Tok.Amp || tok === Tok.Star || isModifier(tok);
}

function isCast(open: number, to: number): boolean {
  const next: Tok = kind[after(open)];
  return (
    rules.typeBefore &&
    after(open) < to &&
    (isWord(next) || next === Tok.OpenParen || next === Tok.Amp) &&
    kind[open + 1] !== Tok.Star
  );
}

/** The first byte of `<-channel`. */
const RECEIVE_SIGN = 0x3c;

function compoundValue(first: number, to: number): number {
  let from = first;
  while (from < to && isPrefix(kind[from])) from++;
  if (rules.typeAfter && kind[from] === Tok.Operator && source[start[from]] === RECEIVE_SIGN)
    return element(valueIn(from + 1, to));
  let isPlain = true;
  for (let token = from; token < to; token = skip(token)) {
    // What follows such a call are its arguments.
    if (isPlain && token > from && startsArgument(kind[token]) && isBareCall(token - 1)) return chainTo(token - 1);
    switch (kind[token]) {
      case Tok.Comma:
        return list([valueIn(from, token), ...valuesIn(token + 1, to)]);
      case Tok.Assign:
        return valueIn(token + 1, to);
      case Tok.Arrow:
        return node(Op.Function, kind[token + 1] === Tok.OpenBrace ? 0 : known(valueIn(token + 1, to)), 0);
      case Tok.Question: {
        const colon = find(Tok.Colon, token, to);
        if (colon < to) return either(valueIn(token + 1, colon), valueIn(colon + 1, to));
        break;
      }
      case Tok.Or:
      case Tok.OrWord:
        return token === from ? 0 : either(valueIn(from, token), valueIn(token + 1, to));
      case Tok.Condition:
        if (token === from) return 0;
        return either(
          valueIn(from, token),
          valueIn(Math.min(find(Tok.Reserved, token, to), find(Tok.Continues, token, to)) + 1, to),
        );
      case Tok.As: {
        if (find(Tok.As, token + 1, to) < to || find(Tok.Question, token, to) < to) break;
        return kind[token + 1] === Tok.Variable ? valueIn(from, token) : typeIn(token + 1, to);
      }
      case Tok.Function:
        if (kind[to - 1] === Tok.CloseParen) return 0;
        return node(Op.Function, rules.typeAfter ? known(typeIn(after(token + 1), partner[to - 1])) : 0, 0);
      case Tok.Lambda:
        return node(Op.Function, 0, 0);
      case Tok.Less:
        isPlain &&= skip(token) !== token + 1;
        break;
      case Tok.Operator:
      case Tok.Greater:
      case Tok.Star:
      case Tok.Amp:
      case Tok.Pipe:
      case Tok.In:
      case Tok.Reserved:
        // In `[]*T{}` the star belongs to the type.
        if (!(
          rules.typeAfter &&
          kind[token] === Tok.Star &&
          kind[token - 1] === Tok.CloseBracket &&
          kind[to - 1] === Tok.CloseBrace
        ))
          isPlain = false;
    }
  }
  if (kind[from] === Tok.OpenParen && isCast(from, to)) return typeIn(from + 1, partner[from]);
  if (kind[from] === Tok.New && kind[to - 1] === Tok.CloseBracket) return typeIn(from + 1, to);
  if (!isPlain) return kind[from] === Tok.String ? builtin() : 0;
  return kind[from] === Tok.Bang ? builtin() : chainTo(to - 1);
}

function valuesIn(from: number, to: number): number[] {
  const items: number[] = [];
  for (let item = from; item < to && items.length < MAX_ALTERNATIVES;) {
    const end = find(Tok.Comma, item, to);
    items.push(valueIn(item, end));
    item = end + 1;
  }
  return items;
}

export function valueIn(from: number, to: number): number {
  return from >= to ? 0 : guarded(compoundValue, from, to);
}

export function returning(keyword: number): Evidence {
  return () => (kind[keyword + 1] === Tok.Semicolon ? NOTHING : valueIn(keyword + 1, statementEnd(keyword + 1)));
}

/** A parameter of the function that starts at `first`, if that function is an argument. */
export function callbackParameter(first: number, position: number): number {
  const open = outer[first];
  if (kind[open] !== Tok.OpenParen || !isWord(kind[calleeEnd(open)]) || position >= CALLBACK_POSITIONS) return 0;
  let argument = 0;
  for (let token = open + 1; token < first; token = skip(token)) {
    if (kind[token] === Tok.Comma && ++argument === CALLBACK_POSITIONS) return 0;
  }
  let callee = withTypeArguments(known(pathTo(calleeEnd(open))), open);
  const assign = pathStart(calleeEnd(open)) - 1;
  const expected = kind[assign] === Tok.Assign && binding[assign] !== 0 ? known(typeIn(binding[assign], assign)) : 0;
  if (callee !== 0 && expected !== 0) callee = node(Op.Expected, callee, expected);
  return opOf(callee) === Op.Unknown ? 0 : node(Op.CallbackParameter, callee, argument * CALLBACK_POSITIONS + position);
}
