// A member that a type gains can be one more thing that its users must give.
import { definitionsNamed, isSame } from '../../lookup.ts';
import { usesOf } from '../../graph/uses.ts';
import { subtypesOf } from '../../query/hierarchy.ts';
import { subjectOf } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { methodIn } from '../family.ts';
import { literalAround } from '../literals.ts';
import { sitesOfUse } from '../sites.ts';
import { type Change, type Fault, faultAt, faultOfDefinition } from './finding.ts';
import { headerOf } from './parameter-lists.ts';
import { isExcused, isOptional, isRequiredKey } from './required-keys.ts';
import { successorOf } from './survivors.ts';

export const isAbstract = (snapshot: Snapshot, each: Definition): boolean =>
  each.kind === Kind.Interface || headerOf(snapshot, each).some(({ text }) => text === 'abstract');

/** A field that an interface or an abstract base leaves to its subtypes. */
export const isRequired = (snapshot: Snapshot, field: Definition): boolean =>
  field.kind === Kind.Field &&
  (field.parent?.kind === Kind.Interface || isAbstract(snapshot, field)) &&
  !isOptional(snapshot, field);

/** The literals of its type that give all that the type required, but not this. */
export function literalsWithout({ before, after, isInScope }: Change, field: Definition): Fault[] {
  const { parent, name } = field;
  if (parent === undefined || !isRequiredKey(after, field)) return [];
  const isOld = ({ name: own, owner }: Definition) =>
    definitionsNamed(before, own).some((each) => each.owner === owner);
  const older = parent.children().filter((each) => isRequiredKey(after, each) && isOld(each));
  return (older.length > 0 ? usesOf(after, subjectOf([older[0]]), false) : [])
    .filter(({ occurrence }) => occurrence.role === Role.Key && isInScope(occurrence.file.path))
    .filter(({ isSure }) => isSure || field.file.language.style?.listsEveryField)
    .flatMap(({ occurrence }) => sitesOfUse(occurrence))
    .filter((site) => {
      const literal = literalAround(after, site);
      if (literal === undefined || literal.keys.has(name) || isExcused(after, site.use.file, literal)) return false;
      return older.every((each) => literal.keys.has(each.name));
    })
    .map((site) => faultAt(site, `its list of fields lacks ${field.qualifiedName}`, false));
}

/** The types that have no body for a new method of their interface or their abstract base. */
export function typesWithout(change: Change, method: Definition): Fault[] {
  const { before, after, isInScope } = change;
  const { kind, parent, name } = method;
  if (!isCallable(kind) || !method.has(Flag.Bodiless) || method.has(Flag.Anonymous) || parent === undefined) return [];
  if (!isAbstract(after, parent) || isOptional(after, method)) return [];
  const hasBody = (type: Definition) =>
    type.children().some((each) => each.name === name) || methodIn(after, type, name) === 'body';
  // Where having the methods is implementing it, a type that lacks the new one has stopped being a subtype.
  const former = definitionsNamed(before, parent.name).filter(
    (each) => each.file.language.structuralInterfaces && isSame(successorOf(change, each), parent),
  );
  return [
    ...subtypesOf(after, [parent]),
    ...subtypesOf(before, former).flatMap((each) => successorOf(change, each) ?? []),
  ]
    .filter(
      (each) => isInScope(each.file.path) && !each.has(Flag.Anonymous) && !isAbstract(after, each) && !hasBody(each),
    )
    .map((each) => faultOfDefinition(each, `has no body for ${method.qualifiedName}`, false));
}
