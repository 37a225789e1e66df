// Names that code outside the project relies on, so that a rename would break what we cannot see.
import { inspectionOf } from '../../inspections.ts';
import { wordsOf } from '../../languages/language.ts';
import { definitionsNamed, filesWith, isSame } from '../../lookup.ts';
import { subjectOf } from '../../query/subject.ts';
import { isListed } from '../../resolve/conventions.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, isCall, isCallable, isType, Kind, Op, Role } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { entryRulesOf, headerOf, isMain, isProtocolMember } from '../../graph/entry-points.ts';
import { isTest } from '../../graph/test-code.ts';
import { usesOf } from '../../graph/uses.ts';

interface Usage {
  isUsed: boolean;
  isSurelyUsed: boolean;
  /** Some literal or pattern has it as a key. */
  isKey: boolean;
  /** The occurrences of its name that mean something else. */
  others: Occurrence[];
}

const STEADY_SHARE = 0.9;
const MAX_ASKED_NAMESAKES = 10;

/** The names of the libraries' types that a member's type extends, directly or not. */
export function librarySupers(snapshot: Snapshot, member: Definition): string[] {
  const resolver = resolverFor(snapshot);
  const owner = resolver.ownerOf(member);
  if (owner.is !== 'instance') return [];
  return [owner.type, ...resolver.types.ancestorsOf(owner.type)]
    .flatMap((type) => resolver.types.supersOf(type))
    .flatMap((each) => (each.is === 'instance' ? [] : each.is === 'foreign' ? each.name : ''))
    .filter((name) => !wordsOf(member.file.language.style?.markerTypes).includes(name));
}

/** Whether a project marks its overrides so steadily that a method with no mark is none. */
function keepsMarking(snapshot: Snapshot, file: FileFacts): boolean {
  const { language } = file;
  const isMarked = (each: Definition) => each.has(Flag.Override);
  const sure = wordsOf(language.style?.sureOverrides)
    .flatMap((name) => definitionsNamed(snapshot, name))
    .filter((each) => each.file.language === language && each.kind === Kind.Method && !each.has(Flag.Static));
  if (sure.length === 0) return file.definitions().some(isMarked);
  return sure.filter(isMarked).length >= sure.length * STEADY_SHARE;
}

/** It has a name of the language's protocol, but the product's own code calls it. */
const isCustomary = (snapshot: Snapshot, member: Definition): boolean =>
  isProtocolMember(member) &&
  Boolean(entryRulesOf(member.file.language).customary?.test(member.name)) &&
  usesOf(snapshot, subjectOf([member]), true).some(({ occurrence, isSure }) => isSure && !isTest(occurrence));

/** The definitions of a family that the language or a library surely calls by their name. */
export function fixedNames(snapshot: Snapshot, family: Definition[]): Definition[] {
  const resolver = resolverFor(snapshot);
  const isMarked = (each: Definition) =>
    each.has(Flag.Override) || (each.parent?.kind === Kind.Extension && each.parent.supersNode !== 0);
  const callsLibrarys = (each: Definition) =>
    each.file.occurrences(each.name).some((use) => {
      if (use.scope !== each.number || !isCall(use.role) || use.file.op(use.receiver) !== Op.Super) return false;
      return resolver.resolve(use).targets.length === 0 && librarySupers(snapshot, each).length > 0;
    });
  return family.filter(
    (each) =>
      each.kind === Kind.Constructor ||
      (isProtocolMember(each) && !isCustomary(snapshot, each)) ||
      (isMain(each) && each.parent === undefined) ||
      (isMarked(each) && !family.some((above) => above !== each && mayDispatchTo(resolver, above, each))) ||
      callsLibrarys(each),
  );
}

/**
 * Why a method may override a library's, though nothing says so. To extend a library's type is no reason by itself:
 * most classes of a web application do.
 */
function overrideDoubt(
  snapshot: Snapshot,
  method: Definition,
  family: Definition[],
  { isUsed, isKey, others }: Usage,
): string | undefined {
  const { embeddedTypes, style, typeLiterals } = method.file.language;
  if (!isCallable(method.kind) || method.owner === undefined || method.has(Flag.Private | Flag.Static))
    return undefined;
  const supers = librarySupers(snapshot, method);
  const library = supers.find(Boolean) ?? 'supertype';
  if (embeddedTypes) {
    if (!method.has(Flag.Exported)) return undefined;
    if (!isUsed) return "nothing here calls it, so it may serve a library's interface";
    const isLibrarys = (use: Occurrence) =>
      use.role === Role.MemberCall && resolverFor(snapshot).resolve(use).targets.length === 0;
    if (method.parent?.kind !== Kind.Interface) return undefined;
    if (others.some(isLibrarys)) return "a library's type has this method too, and may be used as this interface";
    // One that is built on a library's interfaces, or that nothing here meets, is there for a library's types.
    const isMet = family.some((each) => each.parent?.kind !== Kind.Interface);
    return supers.length > 0 || !isMet ? "a library's type may be used as this interface" : undefined;
  }
  const isOnlyDeclared = family.every((each) => each.kind === Kind.Method && each.parent?.kind === Kind.Interface);
  if (typeLiterals && isOnlyDeclared && isUsed && !isKey)
    return "no class or literal here implements it, so a library's type or another may meet this interface";
  if (supers.length === 0 || style?.marksOverrides) return undefined;
  if (
    family.every((each) => each.has(Flag.Bodiless) && each.parent?.kind === Kind.Interface) &&
    !method.file.language.structuralInterfaces &&
    !method.file.language.objectLiterals
  )
    return `nothing here implements it, so a library may, by its name`;
  if (!isUsed) return `nothing here calls it, so a library's ${library} may`;
  if (style?.sureOverrides !== undefined)
    return keepsMarking(snapshot, method.file) || !(method.has(Flag.Exported) || method.parent?.kind === Kind.Interface)
      ? undefined
      : `this project does not always mark its overrides of a library's ${library}`;

  const resolver = resolverFor(snapshot);
  const sharesSuper = (member: Definition) => librarySupers(snapshot, member).some((name) => supers.includes(name));
  const isInherited = (use: Occurrence) => {
    const heir = isCall(use.role) ? resolver.resolve(use).inheritedBy : undefined;
    return (
      heir !== undefined &&
      resolver.types.supersOf(heir).some((each) => each.is === 'foreign' && supers.includes(each.name))
    );
  };
  if (others.some(isInherited)) return `a library's ${library} has a method of this name`;
  const namesakes = definitionsNamed(snapshot, method.name).filter(
    (each) => isCallable(each.kind) && !family.some((member) => isSame(member, each)) && sharesSuper(each),
  );
  const isLibrarys = (each: Definition) =>
    each.has(Flag.Override) || usesOf(snapshot, subjectOf([each]), false).length === 0;
  return namesakes.slice(0, MAX_ASKED_NAMESAKES).some(isLibrarys)
    ? `other types have it only for a library's ${library}`
    : undefined;
}

/** Where members are found by name, a class sets up its library's base with them: `template_name`, `$fillable`, `Meta`. */
function settingDoubt(snapshot: Snapshot, member: Definition, { isSurelyUsed }: Usage): string | undefined {
  const { kind, file, parent } = member;
  if (!file.language.strings?.namesMembers || isCallable(kind) || parent === undefined || !isType(parent.kind))
    return undefined;
  if (isSurelyUsed || member.has(Flag.Private)) return undefined;
  const isOptions = (type: Definition) => isType(type.kind) && entryRulesOf(file.language).lookedUp?.test(type.name);
  if (isType(kind) && !isOptions(member)) return undefined;
  const supers = librarySupers(snapshot, isOptions(parent) ? parent : member);
  return supers.length > 0
    ? `nothing here surely reads it, so a library's ${supers.find(Boolean) ?? 'supertype'} may`
    : undefined;
}

/** A type meets a `Protocol` by having its members, and need not say so. */
function protocolDoubt(snapshot: Snapshot, member: Definition, family: Definition[]): string | undefined {
  const isAsked = ({ parent, file }: Definition) =>
    parent !== undefined &&
    isType(parent.kind) &&
    file.language.conventions?.shapeTypes !== undefined &&
    resolverFor(snapshot)
      .evaluateList(file, parent.supersNode, parent.parent)
      .some((each) => each.is === 'foreign' && isListed(file.language, 'shapeTypes', each.name));
  if (!isAsked(member)) return undefined;
  if (family.every(isAsked)) return "no class here names this protocol, so a library's type or another may meet it";
  const isStranger = (other: Definition) =>
    other.isMember && other.file.language === member.file.language && !family.some((each) => isSame(each, other));
  const stranger = definitionsNamed(snapshot, member.name).find(isStranger);
  return stranger && `${stranger.qualifiedName} may meet this protocol without naming it`;
}

function isInLiteral(snapshot: Snapshot, definition: Definition): boolean {
  const { tokens, extents } = inspectionOf(snapshot, definition.file.path)!;
  const { name } = extents.find((each) => isSame(each.definition, definition))!;
  const { outer, index } = tokens[name];
  const isKeyed = [Tok.Colon, Tok.OpenParen].includes(tokens[index + 1]?.kind);
  return Boolean(definition.file.language.objectLiterals) && isKeyed && tokens[outer]?.kind === Tok.OpenBrace;
}

/** Why a library may rely on a definition's name, though nothing says that it does. */
export function libraryDoubt(
  snapshot: Snapshot,
  definition: Definition,
  family: Definition[],
  usage: Usage,
): string | undefined {
  const { kind, name, file, parent } = definition;
  if (parent?.isInlineType && parent.parent?.kind === Kind.Variable && !usage.isKey)
    return `no literal gives ${parent.parent.name} this member, so its name comes from elsewhere`;
  if (isCallable(kind) && definition.has(Flag.Assigned) && !usage.isUsed && isInLiteral(snapshot, definition))
    return 'nothing here calls it, so what is handed its object may';
  if (isCustomary(snapshot, definition)) return 'the language or a library may call it by that name too';
  const isLookedUp = kind === Kind.Function && entryRulesOf(file.language).lookedUp?.test(name) && !usage.isUsed;
  return isLookedUp
    ? 'nothing here calls it, and frameworks look this name up'
    : (protocolDoubt(snapshot, definition, family) ??
        overrideDoubt(snapshot, definition, family, usage) ??
        settingDoubt(snapshot, definition, usage));
}

/** A decorator can offer a function under its name to whatever has a parameter of that name, as pytest's fixtures do. */
export function isInjected(snapshot: Snapshot, definition: Definition): boolean {
  const mark = definition.file.language.style?.injectsByName;
  return Boolean(
    isCallable(definition.kind) && definition.has(Flag.Decorated) && mark?.test(headerOf(snapshot, definition)),
  );
}

export const parametersNamed = (snapshot: Snapshot, { name, file }: Definition): Occurrence[] =>
  filesWith(snapshot, name, ANY_MARK).flatMap((each) =>
    each.language === file.language ? each.occurrences(name).filter(({ role }) => role === Role.Local) : [],
  );
