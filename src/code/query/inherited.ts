// A method that one of the project's types inherits from a library, asked for under that type: `OwnerRepository.save`.
// And the other way round: a library's method that one of the project's may implement.
import { mayOverrideUnseen } from '../graph/entry-points.ts';
import { type Use, usesOf } from '../graph/uses.ts';
import { definitionsNamed, filesWith, isSame } from '../lookup.ts';
import { areRelated } from '../resolve/conventions.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { instance } from '../resolve/values.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Flag, hasReceiver, isType, Kind, Op, Role } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Subject } from './subject.ts';

export interface Heirs {
  types: Definition[];
  /** The names of their supertypes in libraries. */
  bases: string[];
}

/** Nothing unless the subject is not defined, and its qualifier is a type that extends a library's. */
export function heirsOf(snapshot: Snapshot, { qualifier, definitions }: Subject): Heirs | undefined {
  if (qualifier === undefined || definitions.length > 0) return undefined;
  const basesOf = (type: Definition) => resolverFor(snapshot).types.foreignAncestorsOf(instance(type));
  const types = definitionsNamed(snapshot, qualifier).filter((each) => isType(each.kind) && basesOf(each).length > 0);
  return types.length === 0
    ? undefined
    : { types, bases: [...new Set(types.flatMap(basesOf).map(({ name }) => name))] };
}

export function inheritedUses(snapshot: Snapshot, subject: Subject, { types }: Heirs, callsOnly: boolean): Use[] {
  const resolver = resolverFor(snapshot);
  const isHeir = (type: Definition): boolean =>
    [type, ...resolver.types.ancestorsOf(type)].some((each) => types.some((heir) => isSame(each, heir)));
  return usesOf(snapshot, { ...subject, definitions: [], isNarrowed: false }, callsOnly).flatMap(({ occurrence }) => {
    const { file, role, scope } = occurrence;
    if (role === Role.Import || role === Role.Key || role === Role.Mention) return [];
    if (!types.some((type) => areRelated(type.file.language, file.language))) return [];
    const { targets, candidates, isOpen, inheritedBy } = resolver.resolve(occurrence);
    if (targets.length + candidates.length > 0) return [];
    const self = !hasReceiver(role) && file.language.implicitSelf ? resolver.selfOf(file.definition(scope)) : undefined;
    const through = inheritedBy ?? (self?.is === 'instance' ? self.type : undefined);
    if (through !== undefined && isHeir(through)) return { occurrence, isSure: true };
    // A value of a supertype may be one of these.
    const mayBeHeir =
      inheritedBy !== undefined &&
      types.some((type) => resolver.types.ancestorsOf(type).some((each) => isSame(each, inheritedBy)));
    return mayBeHeir || (isOpen && hasReceiver(role)) ? { occurrence, isSure: false } : [];
  });
}

/** A method that may be what a library's interface or base asks for. */
const mayServeLibrary = (snapshot: Snapshot, method: Definition): boolean =>
  method.kind === Kind.Method &&
  !method.has(Flag.Private | Flag.Static) &&
  (method.file.language.structuralInterfaces
    ? method.has(Flag.Exported)
    : method.has(Flag.Override) || mayOverrideUnseen(snapshot, method));

/** The calls that mean a library's method, and so are not listed, though they may run one of the subject's. */
export function callsThroughLibrary(snapshot: Snapshot, subject: Subject): { name: string; count: number } | undefined {
  const { name, definitions, isNarrowed } = subject;
  const method = isNarrowed ? definitions.find((each) => mayServeLibrary(snapshot, each)) : undefined;
  if (method === undefined) return undefined;
  const resolver = resolverFor(snapshot);
  function isLibrarys(use: Occurrence): boolean {
    const { role, file, receiver, scope } = use;
    if (role !== Role.MemberCall || file.op(receiver) === Op.Super || file.op(receiver) === Op.Self) return false;
    const { targets, candidates, isOpen, inheritedBy } = resolver.resolve(use);
    if (targets.length + candidates.length > 0 || isOpen || inheritedBy !== undefined) return false;
    return resolver.evaluate(file, receiver, file.definition(scope)).is !== 'module';
  }
  const count = filesWith(snapshot, name, NameMark.Called)
    .filter(({ language }) => areRelated(language, method.file.language))
    .flatMap((file) => file.occurrences(name).filter(isLibrarys)).length;
  return count > 0 ? { name, count } : undefined;
}
