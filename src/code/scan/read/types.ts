// Types, extensions and modules that a word announces.
import { list, node } from '../evidence/nodes.ts';
import { typeIn, typesIn } from '../evidence/types.ts';
import { Flag, Kind, Op } from '../format.ts';
import { NameMark } from '../keys.ts';
import { rules } from '../lex/dialect.ts';
import { markName } from '../lex/names.ts';
import { isAccess, isDeclaring, isModifier, kind, name, outer, partner, startsLine, Tok } from '../lex/tokens.ts';
import { addSuper, define, defineAnonymous, defineUnlisted, type Draft, readPrefix, scope } from './drafts.ts';
import { readNamespaceAlias } from './namespaces.ts';
import { Note, note, noteType } from './notes.ts';
import { declareParameters, declareTypeParameters, pastTypeParameters } from './parameters.ts';
import {
  after,
  breaksBefore,
  find,
  indentedBlockEnd,
  isBoundary,
  mappedKeyOf,
  MAX_LOOKAHEAD,
  mayLookFurther,
  pathEnd,
  pathStart,
  skip,
  statementEnd,
} from './shapes.ts';

const kindOf = (keyword: Tok): Kind => Kind.Class + (keyword - Tok.Class);

/** The word that names the type between `from` and `to`: in `&mut a::B<C>`, that is `B`. */
function principalName(from: number, to: number): number {
  let token = from;
  while (token < to && kind[token] !== Tok.Name && kind[token] !== Tok.Primitive) token = skip(token);
  return token < to ? pathEnd(token) : 0;
}

function separatesSupers(tok: Tok): boolean {
  return tok === Tok.Comma || tok === Tok.Extends || tok === Tok.Colon || tok === Tok.Operator || tok === Tok.Less;
}

export function readSupers(draft: Draft, from: number, to: number): void {
  if (rules.typeBefore) noteType(from, find(Tok.OpenParen, from, to));
  for (let item = from; item < to && kind[item] !== Tok.Where;) {
    if (separatesSupers(kind[item]) || kind[item] === Tok.Decorator || isModifier(kind[item])) {
      // `@MainActor Base`, `final : public Base`
      item += kind[item] === Tok.Decorator ? 2 : 1;
      continue;
    }
    let end = skip(item);
    while (end < to && kind[end] !== Tok.Where && !(separatesSupers(kind[end]) && skip(end) === end + 1))
      end = skip(end);
    const [first, last] = [item, end];
    if (find(Tok.Assign, first, last) === last) addSuper(draft, principalName(first, last), () => typeIn(first, last));
    item = end;
  }
}

/** The brace that opens a header's body, or else the token that ends the header. */
function headerEnd(from: number): number {
  let token = from;
  for (let steps = 0; steps < MAX_LOOKAHEAD && mayLookFurther(); steps++) {
    const tok: Tok = kind[token];
    if (tok === Tok.OpenBrace || tok === Tok.Semicolon || tok === Tok.Assign || isBoundary(tok) || breaksBefore(token))
      break;
    token = tok === Tok.Less ? Math.max(pastTypeParameters(token), token + 1) : after(token);
  }
  return token;
}

function setBody(draft: Draft, brace: number): void {
  note[brace] |= Note.Block;
  draft.last = partner[(draft.body = brace)];
  const hasShapedMembers =
    draft.kind === Kind.Module
      ? rules.bareTopLevel
      : rules.bareMembers || rules.typeAfter || draft.kind === Kind.Struct || draft.kind === Kind.Enum;
  if (hasShapedMembers && !rules.keywordMembers) draft.readMembersIn(brace);
}

/** Reads what follows a type's name: type parameters, fields in brackets, supertypes and the body. */
function readHeader(draft: Draft, keyword: number, from: number): void {
  let token = pastTypeParameters(from);
  const hasGenerics = token !== from;
  while (rules.keywordMembers && isModifier(kind[token]) && !startsLine(token)) note[token++] |= Note.Handled;
  const brackets = kind[token] === Tok.OpenParen && !startsLine(token) ? token : 0;
  if (brackets !== 0) token = after(token);
  const end = rules.indented
    ? kind[token] === Tok.Colon || startsLine(token)
      ? token
      : statementEnd(token)
    : headerEnd(token);
  readSupers(draft, token, end);
  draft.body = outer[keyword];
  if (rules.indented) draft.last = indentedBlockEnd(keyword);
  else if (kind[end] === Tok.OpenBrace) setBody(draft, end);
  else draft.last = end - 1;
  // Where `template` declares the type parameters, those after the name are what it is specialised for.
  if (hasGenerics && !rules.hasTemplates) draft.arity = declareTypeParameters(from, draft.last, true);
  if (brackets === 0) return;
  note[brackets] |= Note.Handled;
  if (rules.indented) readSupers(draft, brackets + 1, partner[brackets]);
  else if (rules.variantPatterns) draft.type = () => list(typesIn(brackets + 1, partner[brackets]));
  else if (!rules.structLiterals)
    declareParameters({
      from: brackets + 1,
      to: partner[brackets],
      visibleTo: partner[brackets],
      untyped: undefined,
      fieldsOf: draft,
    });
}

/** `impl<T> Trait for Type<T> { ... }`, `extension Type: Protocol { ... }` */
function readExtension(keyword: number): Draft | undefined {
  const previous: Tok = kind[keyword - 1];
  const isTypePosition =
    previous === Tok.Colon ||
    previous === Tok.Returns ||
    previous === Tok.Amp ||
    previous === Tok.Less ||
    previous === Tok.Comma ||
    previous === Tok.OpenParen ||
    previous === Tok.Assign ||
    (isModifier(previous) && kind[keyword - 2] === Tok.Amp);
  if (isTypePosition) return undefined;
  const from = pastTypeParameters(keyword + 1);
  const end = headerEnd(from);
  if (kind[end] !== Tok.OpenBrace) return undefined;
  const to = find(Tok.Where, from, end);
  const split = find(Tok.For, from, to);
  const subjectFrom = split === to ? from : split + 1;
  const subjectTo = find(Tok.Colon, subjectFrom, to);
  const subject = principalName(subjectFrom, subjectTo);
  const draft =
    subject === 0
      ? defineAnonymous(Kind.Extension, keyword, end)
      : defineUnlisted(Kind.Extension, name[subject], keyword, end);
  if (subject !== 0) markName(name[(draft.nameToken = subject)], NameMark.Owns);
  if (split !== to) note[split] |= Note.Handled;
  readSupers(draft, split === to ? subjectTo : from, split);
  draft.type = () => typeIn(subjectFrom, subjectTo);
  setBody(draft, end);
  if (from !== keyword + 1) declareTypeParameters(keyword + 1, draft.last, true);
  return draft;
}

/** `type Name = ...`, and `type Name struct { ... }` where types follow names. */
export function readNamedType(entry: number, nameToken: number): Draft {
  const pastGenerics = pastTypeParameters(nameToken + 1);
  const isAlias = kind[pastGenerics] === Tok.Assign;
  const from = isAlias || kind[pastGenerics] === Tok.Colon ? pastGenerics + 1 : pastGenerics;
  const to = statementEnd(from);
  const isCompound = kind[from] === Tok.Struct || kind[from] === Tok.Interface;
  const draft = define(isCompound ? kindOf(kind[from]) : Kind.Type, nameToken, Math.max(to - 1, nameToken), entry);
  const brace = isCompound ? from + 1 : from;
  noteType(from, to);
  if (kind[brace] === Tok.OpenBrace && after(brace) === to && mappedKeyOf(brace) === 0) {
    note[from] |= Note.Handled;
    setBody(draft, brace);
  } else {
    draft.type = () => typeIn(from, to);
    if (isAlias) draft.flags |= Flag.Alias;
  }
  if (pastGenerics !== nameToken + 1) draft.arity = declareTypeParameters(nameToken + 1, draft.last, true);
  return draft;
}

function readTypeGroup(open: number): undefined {
  for (let token = open + 1; token < partner[open];) {
    token = kind[token] === Tok.Name ? readNamedType(token, token).last + 1 : after(token);
  }
  return undefined;
}

/** Where types stand before names, `struct a b` only uses a type. Returns the name, 0 for none, or -1. */
function definedName(from: number): number {
  let candidate = 0;
  for (let token = from, steps = 0; steps < MAX_LOOKAHEAD / 16; steps++) {
    const tok: Tok = kind[token];
    if (tok === Tok.OpenBrace) return candidate;
    if (tok === Tok.Colon || tok === Tok.Extends || tok === Tok.Where || tok === Tok.Semicolon) {
      const end: Tok = kind[headerEnd(token)];
      // `record Ping : IQuery;` is whole, while C's `struct a;` only announces a type.
      const needsNoBody = end === Tok.Semicolon && !rules.textMacros && candidate !== 0;
      return end === Tok.OpenBrace || needsNoBody ? candidate : -1;
    }
    if (tok === Tok.Name && kind[token + 1] === Tok.OpenParen && rules.textMacros) {
      if (candidate !== 0) return -1;
      token = after(token + 1);
    } else if (tok === Tok.Name) candidate = token++;
    else if (tok === Tok.Less && pastTypeParameters(token) !== token) token = pastTypeParameters(token);
    else if (isModifier(tok)) token = kind[token + 1] === Tok.OpenParen ? after(token + 1) : token + 1;
    else if (isAccess(tok) || tok === Tok.OpenDirective || (tok === Tok.OpenBracket && candidate === 0))
      token = after(token);
    else return tok === Tok.OpenParen && !rules.textMacros && candidate !== 0 ? candidate : -1;
  }
  return -1;
}

function nameAfter(first: number, keyword: Tok): number {
  if (rules.typeBefore) return definedName(first);
  // `object : Base { ... }`
  if (kind[first] === Tok.Colon && rules.keywordMembers && keyword === Tok.Class) return 0;
  if (kind[first] === Tok.OpenBrace || kind[first] === Tok.Extends) return keyword === Tok.Module ? -1 : 0;
  return kind[first] === Tok.Name && !startsLine(first) ? pathEnd(first) : -1;
}

/** Reads the declaration that the word at `keyword` starts, if it starts one. */
export function readType(keyword: number): Draft | undefined {
  const tok: Tok = kind[keyword];
  let first = keyword + 1;
  note[keyword] |= Note.Handled;
  if (tok === Tok.Module && rules.nestedNamespaces && kind[first] === Tok.Name && kind[first + 1] === Tok.Assign)
    return readNamespaceAlias(keyword);
  // `where T : class` declares nothing.
  if (kind[keyword - 1] === Tok.Colon && rules.keywordConstraints) return undefined;
  while (isDeclaring(kind[first]) && rules.typeBefore) note[first++] |= Note.Handled;
  let draft: Draft | undefined;
  if (tok === Tok.Extension) {
    draft = readExtension(keyword);
  } else if (tok === Tok.Type) {
    if (kind[first] === Tok.OpenParen) return rules.typeAfter ? readTypeGroup(first) : undefined;
    const next: Tok = kind[pastTypeParameters(first + 1)];
    const isComplete = rules.typeAfter || next === Tok.Assign || next === Tok.Colon || next === Tok.Semicolon;
    if (kind[first] === Tok.Name && isComplete) draft = readNamedType(keyword, first);
  } else {
    // `new class ($a) extends B` gives its arguments before its supertypes.
    const hasArguments = kind[first] === Tok.OpenParen && kind[keyword - 1] === Tok.New;
    const nameToken = hasArguments ? 0 : nameAfter(first, tok);
    if (nameToken < 0) {
      const isAnnounced = kind[first + 1] === Tok.Semicolon && scope.kind === Kind.Module && scope.number !== 0;
      if (isAnnounced && rules.directInitializers) note[first] |= Note.Placed;
      return void noteType(first, first + 1);
    }
    draft =
      nameToken === 0
        ? defineAnonymous(kindOf(tok), keyword, first)
        : define(kindOf(tok), nameToken, nameToken, keyword);
    let from = hasArguments ? after(first) : nameToken === 0 ? first : nameToken + 1;
    while (
      rules.typeBefore &&
      nameToken === 0 &&
      kind[from] !== Tok.Extends &&
      kind[from] !== Tok.OpenBrace &&
      kind[from] !== Tok.Colon &&
      !isBoundary(kind[from])
    )
      from = after(from);
    readHeader(draft, keyword, from);
    if (scope.valueStart === keyword) adopt(draft);
  }
  if (draft !== undefined) readPrefix(draft, keyword);
  return draft;
}

/** In `const A = class { ... }` the variable names the class. */
function adopt(draft: Draft): void {
  scope.type = () => node(Op.Definition, draft.number, 0);
  if ((draft.flags & Flag.Anonymous) === 0) return;
  draft.name = scope.name;
  draft.flags &= ~Flag.Anonymous;
}

/** `new Base(...) { ... }`, given the last word of `Base`. */
export function readAnonymousClass(base: number, brace: number): void {
  const draft = defineAnonymous(Kind.Class, brace, partner[brace]);
  const from = pathStart(base);
  addSuper(draft, base, () => typeIn(from, kind[base + 1] === Tok.Less ? skip(base + 1) : base + 1));
  setBody(draft, brace);
}
