// Evidence from a written type: what a value of that type is.
import { Op } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { internText, keepName } from '../lex/names.ts';
import { endsOperand, isAccess, isModifier, kind, name, partner, Tok } from '../lex/tokens.ts';
import { drafts } from '../read/drafts.ts';
import { locals } from '../read/locals.ts';
import { binding, entered, Note, note } from '../read/notes.ts';
import { after, find, pastAngles, pathEnd, skip, stringText } from '../read/shapes.ts';
import { builtin, either, known, list, member, node, NOTHING, opOf, sequence } from './nodes.ts';
import { recordAt } from './records.ts';
import { guarded, localEvidence, wordEvidence } from './words.ts';

const MAX_ITEMS = 12;

export function typeIn(from: number, to: number): number {
  if (from >= to) return 0;
  return to === from + 1 ? singleType(from, to) : guarded(compoundType, from, to);
}

/** The types in a list whose items may also have names. */
export function typesIn(from: number, to: number): number[] {
  const items: number[] = [];
  for (let item = from; item < to && items.length < MAX_ITEMS;) {
    const end = find(Tok.Comma, item, to);
    const colon = find(Tok.Colon, item, end);
    const isNamed =
      rules.typeAfter &&
      kind[item] === Tok.Name &&
      item + 1 < end &&
      kind[item + 1] !== Tok.Dot &&
      after(item + 1) !== end + (kind[item + 1] === Tok.OpenBracket ? 0 : 1);
    if (item < end && !(kind[item] === Tok.Self && colon < end))
      items.push(typeIn(colon < end ? colon + 1 : isNamed ? item + 1 : item, end));
    item = end + 1;
  }
  return items;
}

function compoundType(from: number, to: number): number {
  for (let token = from; token < to; token = skip(token)) {
    const tok: Tok = kind[token];
    if (tok === Tok.Arrow || (tok === Tok.Returns && token > from)) {
      const parameters = kind[token - 1] === Tok.CloseParen ? typesIn(partner[token - 1] + 1, token - 1) : [];
      const result = known(typeIn(token + 1, to));
      return node(Op.Function, result, list(parameters));
    }
    if (tok === Tok.Extends && token > from) return kind[from] === Tok.Question ? typeIn(token + 1, to) : 0;
    if (tok === Tok.Pipe)
      return token === from ? typeIn(token + 1, to) : either(typeIn(from, token), typeIn(token + 1, to));
    const joins =
      (tok === Tok.Amp || tok === Tok.Operator) &&
      token > from &&
      token + 1 < to &&
      (endsOperand(kind[token - 1]) || kind[token - 1] === Tok.Greater);
    if (joins && !rules.directives && !rules.typeAfter)
      return node(Op.Both, known(typeIn(from, token)), known(typeIn(token + 1, to)));
  }
  return singleType(from, to);
}

/** A type in quotes, as a forward reference is written. */
function quotedType(token: number): number {
  const text = stringText(token);
  if (!rules.indented) return builtin();
  if (!/^[A-Za-z_][\w.]*$/.test(text)) return 0;
  const [first, ...rest] = text.split('.').map((part) => keepName(internText(part)));
  return node(Op.Instance, rest.reduce(member, node(Op.Name, first, 0)), 0);
}

function bracketedType(open: number, to: number): number {
  const close = partner[open];
  if (kind[open] === Tok.OpenBracket && rules.typeAfter) return sequence(typeIn(close + 1, to));
  const items = typesIn(open + 1, find(Tok.Semicolon, open + 1, close));
  if (items.length !== 1) return withSuffix(list(items), close + 1, to);
  return withSuffix(kind[open] === Tok.OpenBracket ? sequence(items[0]) : items[0], close + 1, to);
}

function withSuffix(type: number, from: number, to: number): number {
  let result = type;
  for (let token = from; token < to; token = after(token)) {
    // `T[K]` picks a member's type, which is not followed here.
    if (kind[token] === Tok.OpenBracket)
      result = partner[token] === token + 1 || rules.typeBefore ? sequence(result) : 0;
  }
  return result;
}

function pathEvidence(first: number, last: number): number {
  let path = known(wordEvidence(first));
  for (let token = first + 2; token <= last; token += 2) path = member(path, name[token]);
  return path;
}

function namedType(first: number, to: number): number {
  const last = pathEnd(first);
  const local = first === last && kind[first] === Tok.Name ? locals[binding[first]] : undefined;
  if (local?.isType) return withSuffix(localEvidence(binding[first], first), last + 1, to);
  let next = last + 1;
  let typeArguments = 0;
  if (
    next < to &&
    (kind[next] === Tok.Less ? pastAngles(next, true) !== 0 : rules.bracketGenerics && kind[next] === Tok.OpenBracket)
  ) {
    typeArguments = list(typesIn(next + 1, partner[next]));
    next = partner[next] + 1;
    if (isAccess(kind[next]) && next < to) return 0;
  }
  const path = pathEvidence(first, last);
  return withSuffix(opOf(path) === Op.Unknown ? 0 : node(Op.Instance, path, typeArguments), next, to);
}

/** Where types stand before names, macros may stand before types. The type is the last of them. */
function lastTypeWord(from: number, to: number): number {
  let first = from;
  for (let token = from; token < to; token = skip(token)) {
    const isDeclaredName =
      kind[token + 1] === Tok.OpenBracket &&
      after(token + 1) === to &&
      token > from &&
      kind[token - 1] !== Tok.Dot &&
      !isModifier(kind[token - 1]);
    const startsPath =
      kind[token] === Tok.Primitive ||
      (kind[token] === Tok.Name && !isAccess(kind[token - 1]) && kind[token - 1] !== Tok.Decorator);
    if (startsPath && !isDeclaredName && kind[token + 1] !== Tok.OpenParen) first = token;
  }
  return first;
}

function singleType(from: number, to: number): number {
  for (let token = rules.typeBefore && to > from + 1 ? lastTypeWord(from, to) : from; token < to; token++) {
    const tok: Tok = kind[token];
    if ((note[token] & Note.Enters) !== 0 && kind[token + 1] === Tok.OpenBrace && tok >= Tok.Class && tok <= Tok.Enum) {
      return node(Op.Instance, node(Op.Definition, drafts[entered[token]].number, 0), 0);
    }
    switch (tok) {
      case Tok.Name:
      case Tok.Super:
        return namedType(token, to);
      case Tok.Self:
      case Tok.SelfType:
        return isAccess(kind[token + 1]) ? 0 : withSuffix(node(Op.Self, 0, 0), token + 1, to);
      case Tok.Static:
        if (token + 1 === to) return node(Op.Self, 0, 0);
        break;
      case Tok.Primitive:
        if (kind[token + 1] === Tok.OpenBracket && rules.typeAfter) return sequence(typeIn(after(token + 1), to));
        return withSuffix(builtin(), token + 1, to);
      case Tok.Literal:
      case Tok.Number:
        return builtin();
      case Tok.Nothing:
        return NOTHING;
      case Tok.String:
        return quotedType(token);
      case Tok.OpenParen:
      case Tok.OpenBracket:
        return bracketedType(token, to);
      case Tok.Function:
        return kind[token + 1] === Tok.OpenParen ? node(Op.Function, known(typeIn(after(token + 1), to)), 0) : 0;
      case Tok.OpenBrace:
        return withSuffix(recordAt(token, typeIn), after(token), to);
      case Tok.Modifier:
        if (rules.typeAfter) return sequence(typeIn(token + 1, to));
        break;
      case Tok.Transparent:
        return pathEnd(token + 1) + 1 === to ? pathEvidence(token + 1, to - 1) : 0;
      case Tok.Reserved:
      case Tok.Interface:
      case Tok.Less:
      case Tok.Question:
        return 0;
    }
  }
  return 0;
}
