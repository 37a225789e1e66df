// Acts on the phrase that starts at a token.
import { node } from '../evidence/nodes.ts';
import { typeIn } from '../evidence/types.ts';
import { valueIn } from '../evidence/values.ts';
import { moduleNamed } from '../evidence/words.ts';
import { ANY_ARITY, Flag, holdsMembers, isCallable, Kind, KIND_NAMES, type KindName, Op, Role } from '../format.ts';
import { NameMark } from '../keys.ts';
import { rules } from '../lex/dialect.ts';
import { internText, keepName, markName, nameText } from '../lex/names.ts';
import { isAccess, isGlued, isOpener, isWord, kind, lexed, name, outer, partner, source } from '../lex/tokens.ts';
import { start, startsLine, Tok } from '../lex/tokens.ts';
import type { Part, Trait } from '../phrase.ts';
import { define, defineSpelled, defineUnlisted, type Draft, enclosingType } from './drafts.ts';
import { type Evidence, readPrefix, scope, setOwner } from './drafts.ts';
import { addToField, assignField, leaveUntyped } from './fields.ts';
import { applyLayout, readLayout, typeAround } from './functions.ts';
import { declareLocal } from './locals.ts';
import { argumentsAt, binding, Note, note, role, setRole, UNDECIDED } from './notes.ts';
import { declareParameters } from './parameters.ts';
import { type CompiledPhrase, phraseAt, stepStarts } from './phrase-match.ts';
import { hasSigil, isSmall } from './phrase-steps.ts';
import { after, find, MAX_LOOKAHEAD, mayLookFurther, pathEnd, stringText } from './shapes.ts';
import { readSupers } from './types.ts';

const TRAIT_FLAGS: Record<Trait, number> = {
  static: Flag.Static,
  private: Flag.Private,
  bodiless: Flag.Bodiless,
  called: 0,
};
const NAME_PARTS: Part[] = ['NAME', 'WORD', 'PATH', 'QUOTED', 'SPELLED'];
const PARAMETER_PARTS: Part[] = ['PARAMETER', 'VARIABLES', 'BOUND', 'PATTERNS'];
const MAX_PATTERN_DEPTH = 16;

type Range = [from: number, to: number];

function rangeOf(phrase: CompiledPhrase, part: Part): Range | undefined {
  const index = phrase.parts[part];
  return index === undefined ? undefined : [stepStarts[index], stepStarts[index + 1]];
}

function nameRange(phrase: CompiledPhrase): Range | undefined {
  const part = NAME_PARTS.find((each) => phrase.parts[each] !== undefined);
  return part && rangeOf(phrase, part);
}

/** The tokens of the names that the phrase is about. */
function namesOf(phrase: CompiledPhrase): number[] {
  const single = nameRange(phrase);
  return single === undefined ? listedNames(phrase) : [single[1] - 1];
}

function listedNames(phrase: CompiledPhrase): number[] {
  const [from, to] = rangeOf(phrase, 'NAMES') ?? rangeOf(phrase, 'REST') ?? [0, 0];
  const tokens = [];
  for (let token = from; token < to && mayLookFurther(); token++) {
    if (kind[token] === Tok.Name && role[token] === UNDECIDED) tokens.push(token);
  }
  return tokens;
}

function evidenceOf(phrase: CompiledPhrase): Evidence | undefined {
  const type = rangeOf(phrase, 'TYPE');
  if (type !== undefined && type[0] < type[1]) return () => typeIn(...type);
  const value = rangeOf(phrase, 'VALUE') ?? rangeOf(phrase, 'TARGET');
  if (value !== undefined) return () => valueIn(...value);
  const module = rangeOf(phrase, 'MODULE');
  return module && (() => moduleNamed(modulePath(...module)));
}

function textOf(from: number, to: number): string {
  return source.toString('utf8', start[from], Math.min(start[to], start[from] + MAX_LOOKAHEAD)).split(/\s/, 1)[0];
}

function modulePath(from: number, to: number): string {
  const path = kind[from] === Tok.String ? stringText(from) : textOf(from, to);
  return rules.dottedModules ? path.replaceAll('.', '/') : path;
}

function startsTypeOrDefault(token: number, depth: number): boolean {
  const tok: Tok = kind[token];
  // In a record's pattern, a variable follows the sign.
  if (tok === Tok.Assign) return depth === 0;
  return (tok === Tok.Colon || tok === Tok.Question) && !isGlued(token + 1);
}

/** Declares the variables of patterns, but not their constructors, keys, types or defaults. */
function declareBound(from: number, to: number, visibleTo: number, depth: number): void {
  for (let token = from; token < to && depth < MAX_PATTERN_DEPTH; token = after(token)) {
    const tok: Tok = kind[token];
    const isKey = depth > 0 && kind[token + 1] === Tok.Colon && isGlued(token + 1) && !isGlued(token + 2);
    if (isOpener(tok)) {
      declareBound(token + 1, partner[token], visibleTo, depth + 1);
    } else if (isKey && tok === Tok.Name) {
      setRole(token++, Role.Key);
    } else if (tok === Tok.Name && role[token] === UNDECIDED) {
      const isVariable = rules.capitalsAreTypes ? isSmall(token) || hasSigil(token) : true;
      if (isVariable && !isAccess(kind[token - 1])) declareLocal(token, token, visibleTo, undefined);
      else note[token] |= Note.Mentioned;
    } else if (token > from && startsTypeOrDefault(token, depth)) {
      token = find(Tok.Comma, token, to);
    }
  }
}

function declareParametersOf(phrase: CompiledPhrase, visibleTo: number, fieldsOf?: Draft): void {
  const [open, next] = rangeOf(phrase, 'PARAMETERS') ?? [0, 0];
  const [from, to] = [open + 1, next - 1];
  if (rules.typeAfterColon && from < to) declareParameters({ from, to, visibleTo, untyped: undefined, fieldsOf });
  else declareBound(from, to, visibleTo, 0);
  for (const part of PARAMETER_PARTS) declareBound(...(rangeOf(phrase, part) ?? [0, 0]), visibleTo, 0);
}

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
  const isBracketed = kind[last] === Tok.CloseBrace || (phrase.endsWithBody && kind[last] === Tok.CloseParen);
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

function mention(tokens: number[]): void {
  for (const token of tokens) note[token] |= Note.Mentioned;
}

/** Members that are known by their shape go on after a phrase. */
function skipMembers(first: number, last: number): void {
  if (scope.nextMember >= first && scope.nextMember <= last) scope.nextMember = last + 1;
}

function readAssignment(phrase: CompiledPhrase): void {
  const type = enclosingType();
  if (type !== undefined) addToField(namesOf(phrase)[0], type, evidenceOf(phrase)!);
}

function readDefinition(phrase: CompiledPhrase, defKind: Kind, first: number, end: number): Draft {
  const signature = rangeOf(phrase, 'SIGNATURE');
  const layout = signature && readLayout(first, signature[0]);
  const last = layout?.last ?? end;
  const draft = defineName(defKind, phrase, last);
  readOwner(phrase, draft);
  readPrefix(draft, first);
  mention(listedNames(phrase));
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

function readDefinitions(phrase: CompiledPhrase, first: number, last: number): void {
  const defKind: Kind = KIND_NAMES.indexOf(phrase.meaning as KindName);
  const nested = rangeOf(phrase, 'NESTED');
  const type = defKind === Kind.Field && isCallable(scope.kind) ? enclosingType() : undefined;
  if (nested !== undefined) {
    for (let token = nested[0]; token < nested[1]; token += 2) {
      if (isWord(kind[token])) define(token + 1 === nested[1] ? defKind : Kind.Variable, token, last);
    }
  } else if (nameRange(phrase) === undefined) {
    for (const token of namesOf(phrase)) define(defKind, token, token).arity = ANY_ARITY;
  } else if (type !== undefined && phrase.parts.VALUE !== undefined) {
    assignField(namesOf(phrase)[0], type, evidenceOf(phrase)!);
  } else {
    const draft = readDefinition(phrase, defKind, first, last);
    if (type !== undefined) setOwner(draft, type.name);
    skipMembers(first, draft.last);
  }
}

function readLocals(phrase: CompiledPhrase, first: number, last: number): void {
  const around = outer[first];
  const visibleTo = kind[around] === Tok.OpenBrace ? Math.min(partner[around], scope.last) : scope.last;
  const evidence = evidenceOf(phrase);
  for (const token of namesOf(phrase)) {
    declareLocal(token, evidence === undefined ? token : last, visibleTo, evidence).isAssigned = true;
  }
  declareParametersOf(phrase, visibleTo);
}

function readSupertype(phrase: CompiledPhrase): void {
  const [from, to] = rangeOf(phrase, 'SUPERTYPES')!;
  if (!holdsMembers(scope.kind)) return;
  const text = find(Tok.String, from, to);
  if (text === to) return readSupers(scope, from, to);
  for (let token = from; token < text; token++) note[token] |= Note.Mentioned;
  // In `'A::B'` and `qw(A B)`, the last word of each path.
  for (const [word] of source.toString('utf8', start[text], partner[text]).matchAll(/\b[A-Z]\w*(?![\w:])/g)) {
    const id = keepName(internText(word));
    markName(id, NameMark.Extended);
    (scope.supers ??= []).push(() => node(Op.Instance, node(Op.Name, id, 0), 0));
  }
}

/** Only a receiver that is a plain path is followed. */
function readMessage(token: number): void {
  const from = outer[token] + 1;
  setRole(token, Role.MemberCall);
  argumentsAt[token] = 0;
  binding[token] = isWord(kind[from]) && pathEnd(from) === token - 1 ? valueIn(from, token) : 0;
}

function readMentions(phrase: CompiledPhrase): void {
  for (const token of namesOf(phrase)) {
    if (phrase.parts.WORD !== undefined) {
      if (isAccess(kind[token - 1])) kind[token] = Tok.Name;
      else setRole(token, Role.Use);
    }
    note[token] |= Note.Mentioned;
  }
}

function readCallee(phrase: CompiledPhrase): void {
  const token = nameRange(phrase)![1] - 1;
  kind[token] = Tok.Name;
  note[token] |= Note.Called;
}

/** Keeps the readers of keywords off those that the phrase has taken before its name. */
function claimKeywords(first: number, to: number): void {
  for (let token = first; token < to; token = after(token)) if (isWord(kind[token])) note[token] |= Note.Handled;
}

export function readPhrase(first: number): void {
  const phrase = (note[first] & Note.Handled) === 0 ? phraseAt(first) : undefined;
  if (phrase === undefined) return;
  const last = Math.min(stepStarts[phrase.steps.length] - 1, lexed.last);
  if (phrase.trait === 'called') note[first] |= Note.Called;
  switch (phrase.meaning) {
    case 'nothing':
      return claimKeywords(first, first + 1);
    case 'call':
      return readCallee(phrase);
    case 'mention':
      if (scope.nextMember === first) skipMembers(first, last);
      return readMentions(phrase);
    case 'assignment':
      return readAssignment(phrase);
    case 'message':
      return readMessage(first);
    case 'group':
      note[partner[last]] |= Note.Handled | Note.Block;
      return claimKeywords(first, partner[last]);
    case 'key':
      return namesOf(phrase).forEach((token) => setRole(token, Role.Key));
    case 'operator':
      kind[first] = Tok.Operator;
      return;
    case 'scope':
      return declareParametersOf(phrase, last);
    case 'supertype':
      readSupertype(phrase);
      return claimKeywords(first, first + 1);
    case 'local':
      claimKeywords(first, nameRange(phrase)?.[0] ?? first + 1);
      return readLocals(phrase, first, last);
    default:
      claimKeywords(first, nameRange(phrase)?.[0] ?? first + 1);
      return readDefinitions(phrase, first, last);
  }
}
