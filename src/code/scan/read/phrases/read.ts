// Acts on the phrase that starts at a token.
import { node } from '../../evidence/nodes.ts';
import { receiverOf, valueIn } from '../../evidence/values.ts';
import { Flag, holdsMembers, Kind, Op, Role } from '../../format.ts';
import { NameMark } from '../../keys.ts';
import { internText, keepName, markName } from '../../lex/names.ts';
import {
  isAccess,
  isWord,
  kind,
  lexed,
  name,
  outer,
  partner,
  source,
  start,
  startsLine,
  Tok,
} from '../../lex/tokens.ts';
import { enclosingType, scope } from '../drafts.ts';
import { addToField } from '../fields.ts';
import { declareAssigned } from '../locals.ts';
import { argumentsAt, binding, note, Note, noteKey, setRole } from '../notes.ts';
import { after, enclosingBlockEnd, find, indentedBlockEnd, pathEnd } from '../shapes.ts';
import { readSupers } from '../types.ts';
import { readDefinitions, skipMembers } from './definitions.ts';
import { type CompiledPhrase, phraseAt, stepStarts } from './match.ts';
import { declareParametersOf, evidenceOf, nameRange, namesOf, rangeOf } from './parts.ts';
import { readSigil } from './sigils.ts';

function readAssignment(phrase: CompiledPhrase): void {
  const type = enclosingType();
  if (type !== undefined) addToField(namesOf(phrase)[0], type, evidenceOf(phrase)!);
}

function readLocals(phrase: CompiledPhrase, first: number, last: number): void {
  const around = outer[first];
  const visibleTo = kind[around] === Tok.OpenBrace ? Math.min(partner[around], scope.last) : scope.last;
  const evidence = evidenceOf(phrase);
  for (const token of namesOf(phrase)) {
    declareAssigned(token, evidence === undefined ? token : last, visibleTo, evidence);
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

function readAccess(phrase: CompiledPhrase, word: number): void {
  const isHidden = phrase.trait === 'private';
  if (phrase.parts.NAMES === undefined) {
    const last = startsLine(word + 1) ? enclosingBlockEnd(word) : indentedBlockEnd(word);
    scope.section = { isHidden, last, outer: scope.section };
  }
  for (const token of namesOf(phrase)) {
    const method = scope.fields?.get(name[token]);
    if (method?.kind === Kind.Method)
      method.flags = isHidden ? method.flags & ~Flag.Exported : method.flags | Flag.Exported;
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
  if (phrase.trait === 'written') noteKey(token, () => receiverOf(token));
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
    case 'access':
      return readAccess(phrase, first);
    case 'sigil':
      return readSigil(first);
    case 'message':
      return readMessage(first);
    case 'group':
      note[partner[last]] |= Note.Handled | Note.Block;
      return claimKeywords(first, partner[last]);
    case 'key':
      for (const token of namesOf(phrase)) setRole(token, Role.Key);
      return declareParametersOf(phrase, last);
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
