// Names that code outside the project relies on, so that a rename would break what we cannot see.
import { definitionsNamed, isSame } from '../../lookup.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { Flag, isCall, isCallable, Kind, Op } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { isMain, isProtocolMember } from '../../graph/entry-points.ts';

/** So many unrelated types that give a library's type the same method do not do it by chance. */
const TELLING_NAMESAKES = 2;

/** The names of the libraries' types that a member's type extends, directly or not. */
function librarySupers(snapshot: Snapshot, member: Definition): string[] {
  const resolver = resolverFor(snapshot);
  const owner = resolver.ownerOf(member);
  if (owner.is !== 'instance') return [];
  return [owner.type, ...resolver.types.ancestorsOf(owner.type)]
    .flatMap((type) => resolver.types.supersOf(type))
    .flatMap((each) => (each.is === 'instance' ? [] : each.is === 'foreign' ? each.name : ''));
}

const marksAnyOverride = (snapshot: Snapshot): boolean =>
  [...snapshot.files()].some((file) =>
    snapshot
      .facts(file)
      .definitions()
      .some((each) => each.has(Flag.Override)),
  );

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
      isProtocolMember(each) ||
      (isMain(each) && each.parent === undefined) ||
      (isMarked(each) && !family.some((above) => above !== each && mayDispatchTo(resolver, above, each))) ||
      callsLibrarys(each),
  );
}

/**
 * Why a method may override a library's, though nothing says so. To extend a library's type is no reason by itself:
 * most classes of a web application do. `others` are the occurrences of its name that mean something else.
 */
export function overrideDoubt(
  snapshot: Snapshot,
  method: Definition,
  family: Definition[],
  { isUsed, others }: { isUsed: boolean; others: Occurrence[] },
): string | undefined {
  const { embeddedTypes, style } = method.file.language;
  if (!isCallable(method.kind) || method.owner === undefined || method.has(Flag.Private | Flag.Static))
    return undefined;
  const supers = librarySupers(snapshot, method);
  const library = supers.find(Boolean) ?? 'supertype';
  if (embeddedTypes)
    return !isUsed && method.has(Flag.Exported)
      ? "nothing here calls it, so it may serve a library's interface"
      : undefined;
  if (supers.length === 0 || style?.marksOverrides === 'always') return undefined;
  if (!isUsed) return `nothing here calls it, so a library's ${library} may`;
  if (style?.marksOverrides === 'byCustom')
    return marksAnyOverride(snapshot)
      ? undefined
      : `this project does not mark its overrides of a library's ${library}`;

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
  const isCustom = namesakes.some((each) => each.has(Flag.Override)) || namesakes.length >= TELLING_NAMESAKES;
  return isCustom ? `other types that extend a library's ${library} have it too` : undefined;
}
