// The phrases that define something.
import { ANY_ARITY, Flag, holdsMembers, isCallable, Kind, KIND_NAMES } from '../../format.ts';
import { NameMark } from '../../keys.ts';
import { rules } from '../../lex/dialect.ts';
import { internText, markName, nameText } from '../../lex/names.ts';
import { isCloser, isWord, kind, name, outer, partner, startsLine, Tok } from '../../lex/tokens.ts';
import { type Trait } from '../../../languages/phrase.ts';
import {
  define,
  defineSpelled,
  defineUnlisted,
  type Draft,
  enclosingType,
  readPrefix,
  scope,
  setOwner,
} from '../drafts.ts';
import { assignField, leaveUntyped } from '../fields.ts';
import { applyLayout, readLayout, typeAround } from '../functions.ts';
import { note, Note, noteKey } from '../notes.ts';
import { after, isSpelled, stringText } from '../shapes.ts';
import { readSupers } from '../types.ts';
import { type CompiledPhrase } from './match.ts';
import {
  declareParametersOf,
  evidenceOf,
  listedNames,
  mention,
  nameRange,
  namesOf,
  type Range,
  rangeOf,
  textOf,
} from './parts.ts';
import { hasSigil } from './step.ts';

const TRAIT_FLAGS: Record<Trait, number> = {
  static: Flag.Static,
  extends: Flag.Extends,
  private: Flag.Private,
  bodiless: Flag.Bodiless,
  called: 0,
  written: 0,
};

function defineName(defKind: Kind, phrase: CompiledPhrase, last: number): Draft {
  const [from, to] = nameRange(phrase)!;
  if (kind[from] === Tok.String) return defineSpelled(defKind, stringText(from), from, last);
  if (phrase.parts.SPELLED !== undefined && (to > from + 1 || !isWord(kind[from]))) {
    return defineSpelled(defKind, textOf(from, to), from, last);
  }
  const token = to - 1;
  if (defKind === Kind.Extension) {
    markName(name[token], NameMark.Owns);
    note[token] |= Note.Mentioned;
    return defineUnlisted(defKind, name[token], token, last);
  }
  // `$name` is reached as `object->name`.
  if (defKind === Kind.Field && rules.membersDropSigils && hasSigil(token)) {
    return defineSpelled(defKind, nameText(name[token]).slice(1), token, last);
  }
  return define(defKind, token, last);
}

function readOwner(phrase: CompiledPhrase, draft: Draft): void {
  const [from, to] = rangeOf(phrase, 'PATH') ?? [0, 0];
  const owner = rangeOf(phrase, 'OWNER')?.[0] ?? (to > from + 1 && isCallable(draft.kind) ? to - 3 : 0);
  if (kind[owner] === Tok.Name) setOwner(draft, name[owner]);
  else if (kind[owner] === Tok.String) setOwner(draft, internText(stringText(owner)));
}

function readBody(phrase: CompiledPhrase, draft: Draft, first: number): void {
  const { last } = draft;
  // Where a type's body may be indented or in braces, a last brace is the body's.
  const isBracketed = phrase.endsWithBody
    ? isCloser(kind[last])
    : kind[last] === Tok.CloseBrace && rules.typeAfterColon;
  draft.body = isBracketed ? partner[last] : outer[first];
  if (isBracketed && (phrase.endsWithBody || holdsMembers(draft.kind))) note[draft.body] |= Note.Block;
  if (!rules.bareMembers || !(holdsMembers(draft.kind) || draft.kind === Kind.Module)) return;
  if (draft.kind === Kind.Module) draft.body = outer[first];
  if (draft.kind === Kind.Module && !rules.bareTopLevel) return;
  // Members that are known by their shape start in the bracket, or else on the line after the header.
  draft.nextMember = isBracketed ? draft.body + 1 : draft.nameToken + 1;
  while (!isBracketed && draft.nextMember < last && !startsLine(draft.nextMember))
    draft.nextMember = after(draft.nextMember);
}

/** Members that are known by their shape go on after a phrase. */
export function skipMembers(first: number, last: number): void {
  if (scope.nextMember >= first && scope.nextMember <= last) scope.nextMember = last + 1;
}

function readDefinition(phrase: CompiledPhrase, defKind: Kind, first: number, end: number): Draft {
  const signature = rangeOf(phrase, 'SIGNATURE');
  const layout = signature && readLayout(first, signature[0]);
  // `fun <T> List<T>.second(): T`
  if (layout !== undefined && kind[first + 1] === Tok.Less) layout.generics = first + 1;
  const last = layout?.last ?? end;
  const draft = defineName(defKind, phrase, last);
  readOwner(phrase, draft);
  readPrefix(draft, first);
  mention(listedNames(phrase));
  // The word that opens `extension(Cart cart) {…}` is no call.
  if (defKind === Kind.Extension && kind[first] === Tok.Name) mention([first]);
  if (phrase.trait !== undefined) draft.flags |= TRAIT_FLAGS[phrase.trait];
  draft.type = evidenceOf(phrase);
  if (defKind === Kind.Field && draft.type === undefined) leaveUntyped(draft);
  if (isCallable(defKind)) draft.arity = ANY_ARITY;
  if (layout !== undefined) applyLayout(draft, layout, typeAround());
  declareParametersOf(phrase, last, holdsMembers(defKind) ? draft : undefined);
  const supertypes = rangeOf(phrase, 'SUPERTYPES');
  if (supertypes !== undefined) readSupers(draft, ...supertypes);
  readBody(phrase, draft, first);
  return draft;
}

/** What leads to a type or a module is a module. What leads to a value is a value. */
function defineNested(phrase: CompiledPhrase, defKind: Kind, [from, to]: Range, first: number, last: number): void {
  const outerKind = holdsMembers(defKind) || defKind === Kind.Module ? Kind.Module : Kind.Variable;
  for (let token = from; token < to; token += 2) {
    if (!isWord(kind[token])) continue;
    const draft = define(token + 1 === to ? defKind : outerKind, token, last);
    if (defKind === Kind.Function) draft.arity = ANY_ARITY;
    readBody(phrase, draft, first);
  }
}

export function readDefinitions(phrase: CompiledPhrase, first: number, last: number): void {
  const defKind: Kind = KIND_NAMES.findIndex((kindName) => kindName === phrase.meaning);
  const nested = rangeOf(phrase, 'NESTED');
  const type = defKind === Kind.Field && isCallable(scope.kind) ? enclosingType() : undefined;
  if (nested !== undefined) {
    defineNested(phrase, defKind, nested, first, last);
  } else if (nameRange(phrase) === undefined) {
    for (const token of namesOf(phrase)) define(defKind, token, token).arity = ANY_ARITY;
  } else if (type !== undefined && phrase.parts.VALUE !== undefined) {
    assignField(namesOf(phrase)[0], type, evidenceOf(phrase)!);
  } else {
    const draft = readDefinition(phrase, defKind, first, last);
    if (type !== undefined) setOwner(draft, type.name);
    // The resolver finds the field that a case of `CodingKeys` is named after.
    if (defKind === Kind.Constant && isSpelled(scope.nameToken, rules.keysEnum)) noteKey(draft.nameToken, undefined);
    skipMembers(first, draft.last);
  }
}
