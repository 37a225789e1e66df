// Members that start with their name, and members that an assignment or a literal makes.
import { list, node } from '../evidence/nodes.ts';
import { instanceAt, typeIn, typesIn } from '../evidence/types.ts';
import { valueEndingAt, valueIn } from '../evidence/values.ts';
import { isSelf } from '../evidence/words.ts';
import { DEFAULT_EXPORT, Flag, INDEX_MEMBER, Kind, Op } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { nameText } from '../lex/names.ts';
import {
  isAccess,
  isDeclaring,
  isModifier,
  isWord,
  kind,
  name,
  outer,
  partner,
  startsLine,
  Tok,
} from '../lex/tokens.ts';
import {
  addSuper,
  define,
  defineAnonymous,
  defineSpelled,
  type Draft,
  enclosingType,
  readPrefix,
  scope,
  setOwner,
} from './drafts.ts';
import { assignField, leaveUntyped, noteInherited } from './fields.ts';
import { applyLayout, defineFunctionValue, isFunctionValue, readLayout } from './functions.ts';
import { offerEntries } from './keys.ts';
import { declareLocal } from './locals.ts';
import { binding, isKey, isLiteral, Note, note, noteKey, noteType } from './notes.ts';
import { pastTypeParameters } from './parameters.ts';
import {
  after,
  find,
  isBoundary,
  isCapitalised,
  mappedKeyOf,
  pastDecorator,
  pathEnd,
  statementEnd,
  stringText,
} from './shapes.ts';

function followsMemberName(token: number): boolean {
  const tok: Tok = kind[token];
  if (tok === Tok.OpenParen) return kind[after(token)] !== Tok.Name || startsLine(after(token));
  return tok === Tok.Colon || tok === Tok.Less || tok === Tok.Question || tok === Tok.Assign || tok === Tok.Semicolon;
}

function pastPrefix(from: number): number {
  for (let token = from; ;) {
    const tok: Tok = kind[token];
    if (tok === Tok.Decorator) token = pastDecorator(token);
    else if (tok === Tok.Star || tok === Tok.OpenDirective) token = after(token);
    else if (isModifier(tok) && !followsMemberName(token + 1))
      token = kind[token + 1] === Tok.OpenParen ? after(token + 1) : token + 1;
    else return token;
  }
}

function defineMember(defKind: Kind, token: number, last: number): Draft {
  let draft: Draft;
  if (kind[token] === Tok.String) draft = defineSpelled(defKind, stringText(token), token, last);
  else if (kind[token] === Tok.OpenBracket && defKind === Kind.Field)
    draft = defineSpelled(defKind, INDEX_MEMBER, token, last);
  else draft = isWord(kind[token]) ? define(defKind, token, last) : defineAnonymous(defKind, token, last);
  readPrefix(draft, kind[token - 1] === Tok.Star ? token - 1 : token);
  return draft;
}

function defineMethod(token: number, signature: number, owner: Draft | undefined): Draft {
  const layout = readLayout(token, signature);
  const draft = defineMember(Kind.Function, token, layout.last);
  applyLayout(draft, layout, owner, isKey(token) ? token : 0);
  return draft;
}

/** Reads `name(...): Type { ... }` or `name: Type = value`, and returns where the next member starts. */
export function readNamedMember(from: number, owner: Draft): number {
  const token = pastPrefix(from);
  const tok: Tok = kind[token];
  if (isBoundary(tok)) return Math.max(token, from + 1);
  if (tok === Tok.OpenBrace || tok === Tok.Semicolon || tok === Tok.Comma) return after(token);
  const isUnnamed = tok === Tok.OpenParen || tok === Tok.Less;
  let next = isUnnamed ? token : after(token);
  if (isDeclaring(tok) && !followsMemberName(next)) return statementEnd(token);
  if (kind[next] === Tok.Question || kind[next] === Tok.Bang) next++;
  if (kind[pastTypeParameters(next)] === Tok.OpenParen && rules.bareMembers)
    return defineMethod(token, next, owner).last + 1;

  const end = statementEnd(token, true);
  const isIndex = tok === Tok.OpenBracket && kind[token + 2] === Tok.Colon;
  if (tok !== Tok.String && !isWord(tok) && !isIndex) return end;
  const assign = find(Tok.Assign, next, end);
  const draft = defineMember(Kind.Field, token, end - 1);
  if (kind[next] === Tok.Colon) noteType(next + 1, assign);
  if (assign < end) {
    note[assign] |= Note.Handled;
    binding[assign] = kind[next] === Tok.Colon ? next + 1 : assign;
  }
  if (assign < end && isFunctionValue(assign + 1)) {
    draft.kind = Kind.Function;
    draft.valueStart = assign + 1;
  } else if (next === end) {
    leaveUntyped(draft);
  } else {
    draft.type = kind[next] === Tok.Colon ? () => typeIn(next + 1, assign) : () => valueIn(assign + 1, end);
    if (next === assign) offerEntries(draft, assign + 1, end);
  }
  return end;
}

/** Reads `a, b Type`, `Name(...) Type` or an embedded type, and returns where the next member starts. */
export function readSpacedMember(from: number, owner: Draft): number {
  if (kind[from] === Tok.Semicolon) return from + 1;
  if (kind[from] === Tok.Name && kind[from + 1] === Tok.OpenParen && owner.kind === Kind.Interface) {
    return defineMethod(from, from + 1, owner).last + 1;
  }
  const end = Math.max(statementEnd(from), from + 1);
  const typeTo = find(Tok.String, from, end);
  const word = kind[from] === Tok.Star ? from + 1 : from;
  const isEmbedded =
    word + 1 === typeTo ||
    isAccess(kind[word + 1]) ||
    (kind[word + 1] === Tok.OpenBracket && after(word + 1) === typeTo);
  if (isEmbedded) addSuper(owner, pathEnd(word), () => typeIn(word, typeTo));
  if (isEmbedded || kind[from] !== Tok.Name || owner.kind === Kind.Interface) return end;
  let typeFrom = from + 1;
  while (kind[typeFrom] === Tok.Comma) typeFrom += 2;
  for (let token = from; token < typeFrom; token += 2) {
    define(Kind.Field, token, token + 1 === typeFrom ? end - 1 : token).type = () => typeIn(typeFrom, typeTo);
  }
  return end;
}

/** Reads an enumeration's constants, and returns where its other members start. */
export function readConstants(from: number): number {
  for (let token = from; ;) {
    while (
      kind[token] === Tok.Decorator ||
      kind[token] === Tok.OpenDirective ||
      kind[token] === Tok.OpenBracket ||
      kind[token] === Tok.Comma
    ) {
      token = kind[token] === Tok.Decorator ? pastDecorator(token) : after(token);
    }
    if (!isWord(kind[token]) || (isWord(kind[token + 1]) && !startsLine(token + 1))) return token;
    const end = statementEnd(token, true);
    // In a language with macros, a call in this place makes constants rather than being one.
    if (!(rules.textMacros && kind[token + 1] === Tok.OpenParen)) {
      const draft = define(Kind.Constant, token, end - 1);
      readPrefix(draft, token);
      const brace = find(Tok.OpenBrace, token, end);
      if (rules.variantPatterns) readVariant(draft, token + 1);
      else if (brace < end && rules.anonymousClasses) extendEnclosing(defineMembersIn(Kind.Class, brace));
    }
    token = end;
  }
}

/** A type with no name, whose members stand in the braces at `brace`. */
function defineMembersIn(defKind: Kind, brace: number): Draft {
  const draft = defineAnonymous(defKind, brace, partner[brace]);
  note[brace] |= Note.Block;
  draft.readMembersIn(brace);
  return draft;
}

function extendEnclosing(draft: Draft): void {
  const enclosing = scope;
  addSuper(draft, 0, () => node(Op.Instance, node(Op.Definition, enclosing.number, 0), 0));
}

/** A variant's type is that of what it holds: `Name(A, B)`, `Name { field: T }`. */
function readVariant(variant: Draft, open: number): void {
  if (kind[open] === Tok.OpenParen) variant.type = () => list(typesIn(open + 1, partner[open]));
  if (kind[open] !== Tok.OpenBrace) return;
  defineMembersIn(Kind.Struct, open);
  variant.type = () => instanceAt(open);
}

/** `{ name: Type }` in a written type. */
export function readTypeLiteral(brace: number): void {
  const key = mappedKeyOf(brace);
  if (key === 0) defineMembersIn(Kind.Interface, brace);
  else declareLocal(key + 1, key, partner[brace], undefined).isType = true;
}

/** In a literal, `name(...) { ... }` is a method. Returns whether this is one. */
export function readLiteralMethod(token: number, open: number): boolean {
  const next: Tok = kind[after(open)];
  if ((next !== Tok.OpenBrace && next !== Tok.Colon) || !isLiteral(outer[token])) return false;
  let first = token;
  while (isModifier(kind[first - 1]) || (kind[first - 1] === Tok.Star && first === token)) first--;
  if (kind[first - 1] !== Tok.OpenBrace && kind[first - 1] !== Tok.Comma) return false;
  note[token] |= Note.Key;
  const draft = defineMethod(token, token + 1, undefined);
  draft.flags |= Flag.Assigned;
  return true;
}

function readOwnField(token: number, owner: Draft, assign: number): void {
  const end = statementEnd(token, false);
  if (assign === token + 1) return assignField(token, owner, () => valueIn(assign + 1, end));
  const isNew = owner.fields?.get(name[token]) === undefined;
  assignField(token, owner, () => typeIn(token + 2, assign));
  if (isNew) owner.fields!.get(name[token])!.assignmentsLeft = 0;
}

/** Where types have prototypes, a function with a capital name makes instances. */
function constructorFunction(): Draft | undefined {
  return rules.prototypeMember !== undefined && scope.kind === Kind.Function && isCapitalised(scope.nameToken)
    ? scope
    : undefined;
}

/** `self.name = value`, `Type.prototype.name = function ...`, `exports.name = ...` */
export function readAssignedMember(token: number): void {
  const subject = token - 2;
  const assign = kind[token + 1] === Tok.Assign ? token + 1 : find(Tok.Assign, token, statementEnd(token));
  const owner = isSelf(subject) ? (enclosingType() ?? constructorFunction()) : undefined;
  const isFunction = kind[assign] === Tok.Assign && isFunctionValue(assign + 1);
  if (owner !== undefined && !isFunction) {
    if (kind[token + 1] === Tok.Assign || (startsLine(subject) && outer[token] === 0))
      readOwnField(token, owner, assign);
    return;
  }
  if (rules.exportsObject === undefined || kind[token + 1] !== Tok.Assign) return;
  if (nameText(name[token]) === rules.exportsObject) return readDefaultExport(token, assign + 1);
  const subjectText = kind[subject] === Tok.Name ? nameText(name[subject]) : '';
  if (!isFunction) return;
  const draft = defineFunctionValue(token, assign + 1);
  draft.flags |= Flag.Assigned;
  if (subjectText === rules.exportsObject) draft.flags |= Flag.Exported;
  else if (subjectText === rules.prototypeMember && kind[subject - 2] === Tok.Name) setOwner(draft, name[subject - 2]);
  else if (owner !== undefined) setOwner(draft, owner.name);
  else if (subjectText !== '' && scope.number === 0) {
    setOwner(draft, name[subject]);
    draft.flags |= Flag.Static;
  }
  // It may also write to a member that the value's type declares.
  if (owner !== undefined) noteInherited(token, owner);
  else if (draft.owner === 0 && (draft.flags & Flag.Exported) === 0)
    noteKey(token, () => node(Op.Patched, valueEndingAt(subject), 0));
}

/** `export default value`, `module.exports = value` */
export function readDefaultExport(token: number, from: number): void {
  const end = statementEnd(from);
  const draft = defineSpelled(Kind.Import, DEFAULT_EXPORT, token, token);
  draft.flags |= Flag.Exported | Flag.Default | (kind[token] === Tok.Default ? 0 : Flag.Assigned);
  draft.type = () => valueIn(from, end);
}
