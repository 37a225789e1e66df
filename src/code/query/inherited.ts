// A method that one of the project's types inherits from a library, asked for under that type: `OwnerRepository.save`.
import { type Use, usesOf } from '../graph/uses.ts';
import { definitionsNamed, isSame } from '../lookup.ts';
import { areRelated } from '../resolve/conventions.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { instance } from '../resolve/values.ts';
import type { Definition } from '../scan/facts.ts';
import { hasReceiver, isType, Role } from '../scan/format.ts';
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
