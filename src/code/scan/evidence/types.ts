// Evidence from a written type: what a value of that type is.
import { wordsOf } from '../../languages/language.ts';
import { Op } from '../format.ts';
import { dialect, rules } from '../lex/dialect.ts';
import { internText, keepName } from '../lex/names.ts';
import { endsOperand, isAccess, isModifier, kind, name, partner, Tok } from '../lex/tokens.ts';
import { drafts } from '../read/drafts.ts';
import { locals } from '../read/locals.ts';
import { binding, entered, Note, note } from '../read/notes.ts';
import {
  after,
  find,
  isConstWord,
  isSpelled,
  mappedKeyOf,
  numberAt,
  pastAngles,
  pathEnd,
  skip,
  statementEnd,
  stringText,
} from '../read/shapes.ts';
import { builtin, either, element, known, list, member, node, NOTHING, opOf, position, sequence } from './nodes.ts';
import { guarded, localEvidence, moduleNamed, wordEvidence } from './words.ts';

const MAX_ITEMS = 12;

/** `T const&` and `T const*`, given where that ends. */
const isConstPointee = (to: number): boolean =>
  (kind[to - 1] === Tok.Amp || kind[to - 1] === Tok.Star) && isConstWord(to - 2);

export function typeIn(from: number, to: number): number {
  if (from >= to) return 0;
  const type = to === from + 1 ? singleType(from, to) : guarded(compoundType, from, to);
  const isConst = rules.constWord !== undefined && (isConstWord(from) || isConstWord(from - 1) || isConstPointee(to));
  return isConst && opOf(known(type)) === Op.Instance ? node(Op.Const, type, 0) : type;
}

/** The types in a list whose items may also have names. */
export function typesIn(from: number, to: number): number[] {
  const items: number[] = [];
  for (let item = from; item < to && items.length < MAX_ITEMS;) {
    const end = find(Tok.Comma, item, to);
    // `name: T`, and `Item = T`
    const colon = Math.min(find(Tok.Colon, item, end), rules.angleGenerics ? find(Tok.Assign, item, end) : end);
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
      const returned = known(typeIn(token + 1, to));
      return node(Op.Function, returned, list(parameters));
    }
    if (tok === Tok.Extends && token > from)
      return kind[from] === Tok.Question ? typeIn(token + 1, to) : conditionalType(token, to);
    // `value is Type`
    if (tok === Tok.In && token > from) return builtin();
    if (tok === Tok.Pipe)
      return token === from ? typeIn(token + 1, to) : either(typeIn(from, token), typeIn(token + 1, to));
  }
  for (let token = from; token < to && rules.intersections; token = skip(token)) {
    const tok: Tok = kind[token];
    const joins =
      (tok === Tok.Amp || tok === Tok.Operator) &&
      token > from &&
      token + 1 < to &&
      (endsOperand(kind[token - 1]) || kind[token - 1] === Tok.Greater);
    if (joins) return node(Op.Both, known(typeIn(from, token)), known(typeIn(token + 1, to)));
  }
  return singleType(from, to);
}

/** `A extends B ? C : D` is one of its two results. */
function conditionalType(keyword: number, to: number): number {
  const question = find(Tok.Question, keyword, to);
  const colon = find(Tok.Colon, question, to);
  return colon === to ? 0 : either(typeIn(question + 1, colon), typeIn(colon + 1, to));
}

/** A value of the type that is defined in place at `token`. */
export const instanceAt = (token: number): number =>
  node(Op.Instance, node(Op.Definition, drafts[entered[token]].number, 0), 0);

/** `{ [K in keyof T]: ... }` has the members of `T`, and `{ [K in Keys]: V }` is a map. */
function mappedType(open: number, key: number): number {
  const keys = find(Tok.In, key + 1, partner[key]) + 1;
  if (kind[keys] === Tok.Reserved) return typeIn(keys + 1, find(Tok.As, keys, partner[key]));
  const value = find(Tok.Colon, key, partner[open]) + 1;
  return node(Op.Sequence, known(typeIn(value, statementEnd(value))), 0);
}

/** `import('module').Name` */
function importedType(keyword: number, to: number): number {
  let path = kind[keyword + 2] === Tok.String ? moduleNamed(stringText(keyword + 2)) : 0;
  for (let dot = after(keyword + 1); dot < to && kind[dot] === Tok.Dot; dot += 2) path = member(path, name[dot + 1]);
  return path;
}

function bracedType(open: number): number {
  const key = mappedKeyOf(open);
  if (key !== 0) return mappedType(open, key);
  return (note[open] & Note.Enters) === 0 ? 0 : instanceAt(open);
}

/** The quotes stay, so that it is no name of the file's. */
export const textAt = (token: number): number => node(Op.Text, keepName(internText(`'${stringText(token)}'`)), 0);

/** A type in quotes, as a forward reference is written. */
function quotedType(token: number): number {
  const text = stringText(token);
  if (!rules.indented) return rules.typeLiterals ? textAt(token) : builtin();
  const words = /^[A-Za-z_][\w.,|[\] ]*$/.test(text) ? text.match(/[\w.]+|\S/g)!.reverse() : [];
  const type = spelledType(words);
  return words.length === 0 ? type : 0;
}

/** Takes `Name`, `Name[A, B]` or `A | B` off the end of `words`. */
function spelledType(words: string[]): number {
  const takes = (sign: string): boolean => words.at(-1) === sign && words.pop() !== undefined;
  const path = words.pop() ?? '';
  if (!/^[A-Za-z_]/.test(path)) return 0;
  const typeArguments: number[] = [];
  if (takes('[')) {
    do typeArguments.push(known(spelledType(words)));
    while (takes(','));
    if (!takes(']')) return 0;
  }
  const isNothing = wordsOf(dialect.language.words?.nothing).includes(path);
  const type = isNothing ? NOTHING : typeNamed(path, typeArguments);
  return takes('|') ? either(type, spelledType(words)) : type;
}

/** A value of the type that has this path, which no token spells. */
export function typeNamed(path: string, typeArguments: number[]): number {
  const [first, ...rest] = path.split('.').map((part) => keepName(internText(part)));
  return node(Op.Instance, rest.reduce(member, node(Op.Name, first, 0)), list(typeArguments));
}

/** `(Type Name, Type)` */
function tupleType(open: number): number {
  const items: number[] = [];
  for (let item = open + 1; item < partner[open] && items.length < MAX_ITEMS;) {
    const end = find(Tok.Comma, item, partner[open]);
    const isNamed = end - item > 1 && kind[end - 1] === Tok.Name && !isAccess(kind[end - 2]);
    items.push(isNamed ? node(Op.Entry, keepName(name[end - 1]), known(typeIn(item, end - 1))) : typeIn(item, end));
    item = end + 1;
  }
  return list(items);
}

function bracketedType(open: number, to: number): number {
  const close = partner[open];
  if (kind[open] === Tok.OpenBracket && rules.typeAfter) return sequence(typeIn(close + 1, to));
  const items = typesIn(open + 1, find(Tok.Semicolon, open + 1, close));
  if (items.length !== 1 || (rules.typeLiterals && kind[open] === Tok.OpenBracket))
    return withSuffix(list(items), close + 1, to);
  return withSuffix(kind[open] === Tok.OpenBracket ? sequence(items[0]) : items[0], close + 1, to);
}

/** `T[]`, and `T["key"]` or `T[0]`, which pick the type of a member. */
function withSuffix(type: number, from: number, to: number): number {
  let found = type;
  for (let token = from; token < to; token = after(token)) {
    if (kind[token] !== Tok.OpenBracket) continue;
    const isSingle = partner[token] === token + 2;
    if (partner[token] === token + 1 || !rules.typeLiterals) found = sequence(found);
    else if (isSingle && kind[token + 1] === Tok.String) found = member(found, internText(stringText(token + 1)));
    else found = isSingle && kind[token + 1] === Tok.Number ? position(found, numberAt(token + 1)) : element(found);
  }
  return found;
}

function pathEvidence(first: number, last: number): number {
  let path = known(wordEvidence(first));
  for (let token = first + 2; token <= last; token += 2) path = member(path, name[token]);
  return path;
}

function namedType(first: number, to: number): number {
  if (isSpelled(first, rules.placeholder) || rules.inferredTypes.some((word) => isSpelled(first, word))) return 0;
  const last = pathEnd(first);
  if (isSpelled(last, rules.selfType)) return node(Op.Self, 0, 0);
  // `Fn(A, B)`
  if (rules.callableTraits && kind[last + 1] === Tok.OpenParen)
    return node(Op.Function, 0, list(typesIn(last + 2, partner[last + 1])));
  const local = first === last && kind[first] === Tok.Name ? locals[binding[first]] : undefined;
  if (local?.isType) return withSuffix(localEvidence(binding[first], first), last + 1, to);
  let next = last + 1;
  let typeArguments = 0;
  if (
    next < to &&
    (kind[next] === Tok.Less ? pastAngles(next, true) !== 0 : rules.bracketGenerics && kind[next] === Tok.OpenBracket)
  ) {
    // `<>` leaves them to be inferred.
    typeArguments = list(partner[next] === next + 1 ? [0] : typesIn(next + 1, partner[next]));
    next = partner[next] + 1;
  }
  const path = pathEvidence(first, last);
  let type = path && node(Op.Instance, path, typeArguments);
  // `List<T>::iterator`
  for (; isAccess(kind[next]) && next + 1 < to && type !== 0; next += 2)
    type = node(Op.Instance, member(type, name[next + 1]), 0);
  return withSuffix(type, next, to);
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
  if (rules.initializers && kind[from] === Tok.OpenParen) return withSuffix(tupleType(from), after(from), to);
  for (let token = rules.typeBefore && to > from + 1 ? lastTypeWord(from, to) : from; token < to; token++) {
    const tok: Tok = kind[token];
    if ((note[token] & Note.Enters) !== 0 && kind[token + 1] === Tok.OpenBrace && tok >= Tok.Class && tok <= Tok.Enum) {
      return instanceAt(token);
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
        return withSuffix(rules.overloads ? node(Op.Builtin, 0, keepName(name[token])) : builtin(), token + 1, to);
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
        return withSuffix(bracedType(token), after(token), to);
      case Tok.Modifier:
        if (rules.typeAfter) return sequence(typeIn(token + 1, to));
        break;
      case Tok.Transparent:
        if (kind[token + 1] === Tok.Import) return importedType(token + 1, to);
        return withSuffix(pathEvidence(token + 1, pathEnd(token + 1)), pathEnd(token + 1) + 1, to);
      case Tok.Import:
        return node(Op.Instance, importedType(token, to), 0);
      case Tok.Reserved:
        // `keyof T`
        return isSpelled(token, rules.keysWord) ? builtin() : 0;
      case Tok.Interface:
      case Tok.Less:
      case Tok.Question:
        return 0;
    }
  }
  return 0;
}
