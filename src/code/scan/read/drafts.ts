// Definitions while their file is being read.
import { Flag, holdsMembers, isCallable, Kind, Role } from '../format.ts';
import { NameMark } from '../keys.ts';
import { rules } from '../lex/dialect.ts';
import { internText, markName, nameText } from '../lex/names.ts';
import { isModifier, isWord, kind, lexed, name, partner, source, start, Tok } from '../lex/tokens.ts';
import { binding, entered, Note, note, setRole } from './notes.ts';
import { isCapitalised, openingOf, pathEnd, pathStart } from './shapes.ts';

/** Makes a node of evidence. It runs after the walk, when every name is bound, and only if it is needed. */
export type Evidence = () => number;

const NEVER = -1;
const UNDERSCORE = 0x5f;

/** Says of a type's methods, up to the token `last`, whether they are hidden. Then the `outer` one holds again. */
interface Section {
  isHidden: boolean;
  last: number;
  outer: Section | undefined;
}

export class Draft {
  kind: Kind;
  name: number;
  nameToken: number;
  first: number;
  last: number;
  flags = 0;
  /** Its number in the facts, given when the walk enters it. */
  number = 0;
  parent: Draft | undefined = undefined;
  owner = 0;
  arity = 0;
  type: Evidence | undefined = undefined;
  supers: Evidence[] | undefined = undefined;
  /** The bracket that its own members stand in. */
  body = 0;
  /** Where its next member starts, if its members are recognised by their shape. */
  nextMember = NEVER;
  /** The start of a function or class with no name that is this definition's value. */
  valueStart = NEVER;
  /** The brace of the literal that it holds, if that literal's keys are definitions. */
  entries = NEVER;
  /** Its fields by name, so that assigning to one does not declare it again. */
  fields: Map<number, Draft> | undefined = undefined;
  /** Of a field with no declared type: how many more assignments can add to its evidence. */
  assignmentsLeft = 0;
  section: Section | undefined = undefined;
  /** The names that a function has declared to be the module's. */
  globals: number[] | undefined = undefined;

  constructor(defKind: Kind, nameId: number, nameToken: number, last: number) {
    this.kind = defKind;
    this.name = nameId;
    this.first = this.nameToken = nameToken;
    this.last = last;
  }

  readMembersIn(body: number): void {
    this.body = body;
    this.nextMember = body + 1;
  }
}

/** In the order in which they were recognised. The first stands for the file. */
export const drafts: Draft[] = [];
/** In the order of the text. */
export const definitions: Draft[] = [];
/** The innermost definition around the walk. */
export let scope: Draft;

export function resetDrafts(): void {
  drafts.length = definitions.length = 0;
  drafts.push((scope = new Draft(Kind.Module, 0, 0, lexed.last)));
  if (rules.bareTopLevel) scope.readMembersIn(0);
}

function addDraft(draft: Draft, entry: number): Draft {
  note[entry] |= Note.Enters;
  entered[entry] = drafts.push(draft) - 1;
  return draft;
}

/** Defines the word at `nameToken`. What stands from `entry` to `last` belongs to it. */
export function define(defKind: Kind, nameToken: number, last: number, entry = nameToken): Draft {
  setRole(nameToken, defKind === Kind.Import ? Role.Import : Role.Definition);
  binding[nameToken] = drafts.length;
  return addDraft(new Draft(defKind, name[nameToken], nameToken, last), entry);
}

/** Defines a name that is no single word, such as an operator, and lists it at `token`. */
export function defineSpelled(defKind: Kind, text: string, token: number, last: number, entry = token): Draft {
  name[token] = internText(text);
  return define(defKind, token, last, entry);
}

/** Defines something that cannot be asked for by its name. */
export function defineUnlisted(defKind: Kind, nameId: number, entry: number, last: number): Draft {
  return addDraft(new Draft(defKind, nameId, entry, last), entry);
}

export function defineAnonymous(defKind: Kind, entry: number, last: number): Draft {
  const draft = defineUnlisted(defKind, internText('(anonymous)'), entry, last);
  draft.flags = Flag.Anonymous;
  return draft;
}

/** Lists an anonymous definition under the word at `token`. */
export function giveName(draft: Draft, token: number): void {
  setRole(token, Role.Definition);
  binding[token] = drafts.lastIndexOf(draft);
  draft.name = name[(draft.nameToken = token)];
  draft.flags &= ~Flag.Anonymous;
}

export function setOwner(draft: Draft, ownerName: number): void {
  markName((draft.owner = ownerName), NameMark.Owns);
}

export function addSuper(draft: Draft, nameToken: number, evidence: Evidence): void {
  if (isWord(kind[nameToken])) markName(name[nameToken], NameMark.Extended);
  (draft.supers ??= []).push(evidence);
}

function settleKind(draft: Draft): void {
  const isMember = draft.owner !== 0 || holdsMembers(scope.kind);
  if (!isMember || (draft.flags & Flag.Generated) !== 0) return;
  if (draft.kind === Kind.Variable) draft.kind = Kind.Field;
  if (draft.kind !== Kind.Function) return;
  const isNamedAsType = rules.typeBefore && draft.name === (draft.owner || scope.name);
  const constructs =
    isNamedAsType || (rules.constructors.length > 0 && rules.constructors.includes(nameText(draft.name)));
  draft.kind = constructs ? Kind.Constructor : Kind.Method;
}

function isInHiddenSection(member: Draft): boolean {
  while (scope.section !== undefined && scope.section.last < member.nameToken) scope.section = scope.section.outer;
  return member.kind === Kind.Method && (member.flags & Flag.Static) === 0 && scope.section?.isHidden === true;
}

function settleVisibility(draft: Draft): void {
  if (draft.kind === Kind.Import || isCallable(scope.kind)) return;
  const isHidden =
    (draft.flags & Flag.Private) !== 0 ||
    (rules.typeBefore
      ? (draft.flags & Flag.Static) !== 0 && scope.kind === Kind.Module
      : rules.accessSections
        ? isInHiddenSection(draft)
        : source[start[draft.nameToken]] === UNDERSCORE);
  if (rules.publicByCapital ? isCapitalised(draft.nameToken) : rules.publicByDefault && !isHidden)
    draft.flags |= Flag.Exported;
}

export function enter(token: number): void {
  const draft = drafts[entered[token]];
  settleKind(draft);
  settleVisibility(draft);
  if ((rules.assignedMembers || rules.hasPhrases) && holdsMembers(scope.kind))
    (scope.fields ??= new Map()).set(draft.name, draft);
  if (draft.kind === Kind.Interface && scope.number !== 0 && scope.kind === Kind.Module && rules.typeLiterals)
    markName(draft.name, NameMark.Owns);
  draft.parent = scope;
  draft.number = definitions.push(draft);
  scope = draft;
}

export function leave(): void {
  scope = scope.parent!;
}

/** The type whose member the walk is in. */
export function enclosingType(): Draft | undefined {
  let draft: Draft | undefined = scope;
  while (draft !== undefined && !holdsMembers(draft.kind)) draft = draft.parent;
  return draft;
}

export function flagOf(modifier: Tok): number {
  switch (modifier) {
    case Tok.Exported:
      return Flag.Exported;
    case Tok.Private:
      return Flag.Private;
    case Tok.Static:
      return Flag.Static;
    case Tok.Override:
      return Flag.Override;
    case Tok.Accessor:
      return Flag.Accessor;
    case Tok.Default:
      return Flag.Default;
    default:
      return 0;
  }
}

export function decoratorFlag(word: number): number {
  if (kind[word] !== Tok.Name || rules.staticDecorators.length === 0) return flagOf(kind[word]) || Flag.Decorated;
  const text = nameText(name[pathEnd(word)]);
  if (rules.staticDecorators.includes(text)) return Flag.Static;
  return rules.accessorDecorators.includes(text) ? Flag.Accessor : Flag.Decorated;
}

/** The sign that starts the decorator which ends at `last`, or 0. */
function decoratorEndingAt(last: number): number {
  const isBracketed = kind[last] === Tok.CloseBracket;
  const word = kind[last] === Tok.CloseParen ? partner[last] - 1 : last;
  if (!isBracketed && !isWord(kind[word])) return 0;
  const sign = (isBracketed ? openingOf(last) : pathStart(word)) - 1;
  return kind[sign] === Tok.Decorator ? sign : 0;
}

/** Unlike `[assembly: Guid("1")]`. */
const isAttributeOfNext = (last: number): boolean => kind[openingOf(last) + 2] !== Tok.Colon;

/** Takes in the modifiers and decorators that stand before `token`. */
export function readPrefix(draft: Draft, token: number): void {
  for (let first = token; ;) {
    draft.first = first;
    const previous: Tok = kind[first - 1];
    const decorator = decoratorEndingAt(first - 1);
    if (decorator !== 0) {
      draft.flags |= decoratorFlag(decorator + 1);
      first = decorator;
    } else if (previous === Tok.CloseBracket && rules.bracketedDecorators && isAttributeOfNext(first - 1)) {
      draft.flags |= Flag.Decorated;
      first = openingOf(first - 1);
    } else if (isModifier(previous) || (previous === Tok.Variable && draft.kind !== Kind.Variable)) {
      draft.flags |= flagOf(previous);
      first--;
    } else if (previous === Tok.String && isModifier(kind[first - 2])) {
      first--;
    } else if (previous === Tok.CloseParen && isModifier(kind[partner[first - 1] - 1])) {
      // A restriction such as `pub(crate)` takes back what its word grants.
      first = partner[first - 1] - 1;
    } else {
      return;
    }
  }
}
