// The type or namespace of what is defined outside it: a Go method, `void A::f()`, `class Outer::Inner`.
import { definitionsNamed } from '../lookup.ts';
import { endsWithPath, lastPart } from '../paths.ts';
import type { Definition } from '../scan/facts.ts';
import { holdsMembers, isType, Kind } from '../scan/format.ts';
import { fullNameOf, namespaceOf, prefixOf } from './namespace-paths.ts';
import type { Resolver } from './resolver.ts';
import { symbols, UNKNOWN, type Value } from './values.ts';
import { closest, isVisible, nearest } from './visibility.ts';

/** Of the definitions of a member's owner, those that announce the member. Only the owner's last word is kept. */
function announcing(resolver: Resolver, member: Definition): Definition[] {
  const { snapshot } = resolver;
  const isAnnounced = (each: Definition): boolean =>
    each.ownerRef === 0 && each.parent?.name === member.owner && isVisible(snapshot, each.parent!, member.file);
  const owners = member.file.language.announcedMembers
    ? definitionsNamed(snapshot, member.name).filter(isAnnounced)
    : [];
  return owners.length === 0 ? [] : closest(snapshot, [...new Set(owners.map((each) => each.parent!))], member.file);
}

/** The `b` of `void a::b::f() { ... }`, where that is a namespace. */
export function namespaceOwning(resolver: Resolver, member: Definition): Definition | undefined {
  return member.ownerRef === 0 ? undefined : announcing(resolver, member).find((each) => each.kind === Kind.Module);
}

/** The type that a type is a member of. */
export function typeAround(resolver: Resolver, type: Definition): Definition | undefined {
  const { parent } = type;
  if (prefixOf(type) === undefined) return parent !== undefined && holdsMembers(parent.kind) ? parent : undefined;
  const path = namespaceOf(type);
  return definitionsNamed(resolver.snapshot, lastPart(path)).find(
    (each) => isType(each.kind) && prefixOf(each) === undefined && endsWithPath(fullNameOf(each), path),
  );
}

/** The type in `Owner::member`, which no member of the same name can hide. */
export function resolveOwner(resolver: Resolver, member: Definition): Value {
  const { file, ownerRef: nameRef, parent: from } = member;
  const name = file.nameAt(nameRef);
  const isAmbiguous =
    file.language.announcedMembers &&
    definitionsNamed(resolver.snapshot, name).filter((each) => each.kind !== Kind.Constructor).length > 1;
  const announced = isAmbiguous ? announcing(resolver, member) : [];
  if (announced.length === 1) return symbols(announced);
  const here = resolver.names
    .definitionsIn(file, nameRef)
    .filter((each) => (isType(each.kind) || each.kind === Kind.Function) && each.parent === from);
  if (here.length > 0) return symbols(here.slice(0, 1));
  const found = resolver.names.named(file, name, from, file.language.inferredResults ? 'any' : 'type');
  if (found !== undefined) return found;
  // Only the last word before the member is kept, so the type may stand in any other.
  const { snapshot } = resolver;
  const types = definitionsNamed(snapshot, name).filter((each) => isType(each.kind) && isVisible(snapshot, each, file));
  const nested = nearest(file, types);
  return nested.length > 0 ? symbols(nested) : UNKNOWN;
}
