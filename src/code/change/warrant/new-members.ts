// A member that a type gains can be one more thing that its users must give.
import { definitionsNamed, isSame } from '../../lookup.ts';
import { usesOf } from '../../graph/uses.ts';
import { inspectionOf } from '../../inspections.ts';
import { subtypesOf } from '../../query/hierarchy.ts';
import { subjectOf } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, Kind, Role } from '../../scan/format.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { methodIn } from '../family.ts';
import { sitesOfUse, tokenOf } from '../sites.ts';
import { type Change, type Fault, faultAt, faultOfDefinition } from './finding.ts';
import { headerOf } from './parameter-lists.ts';
import { successorOf } from './survivors.ts';

export const isAbstract = (snapshot: Snapshot, each: Definition): boolean =>
  each.kind === Kind.Interface || headerOf(snapshot, each).some(({ text }) => text === 'abstract');

const isOptional = (snapshot: Snapshot, member: Definition): boolean =>
  headerOf(snapshot, member).some(({ text }, at, all) => text === '?' && all[at - 1]?.name === member.name);

/** A field that an interface or an abstract base leaves to its subtypes. */
export const isRequired = (snapshot: Snapshot, field: Definition): boolean =>
  field.kind === Kind.Field &&
  (field.parent?.kind === Kind.Interface || isAbstract(snapshot, field)) &&
  !isOptional(snapshot, field);

/** The literals and patterns that have a key of its type, but neither this one nor `..`. */
export function literalsWithout({ after, isInScope }: Change, field: Definition): Fault[] {
  const { file, parent, name } = field;
  if (field.kind !== Kind.Field || !file.language.style?.listsEveryField) return [];
  const sibling = parent?.children().find((each) => each.kind === Kind.Field && !isSame(each, field));
  return (sibling ? usesOf(after, subjectOf([sibling]), false) : [])
    .filter(({ occurrence }) => occurrence.role === Role.Key && isInScope(occurrence.file.path))
    .flatMap(({ occurrence }) => sitesOfUse(occurrence))
    .filter((site) => {
      const { tokens } = inspectionOf(after, site.use.file.path)!;
      const brace = tokens[tokenOf(after, site)?.outer ?? -1];
      const inside = brace?.kind === Tok.OpenBrace ? tokens.slice(brace.index, brace.partner) : undefined;
      return inside?.every((each) => each.outer !== brace.index || (each.name !== name && each.text !== '..'));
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
