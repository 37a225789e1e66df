// Whether an occurrence means a given definition. Every command takes this verdict, and has none of its own.
import { isSame } from '../lookup.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Flag, isType, Kind, Op, Role } from '../scan/format.ts';
import { acceptsCount, areRelated } from './conventions.ts';
import type { Resolver } from './resolver.ts';
import type { Value } from './values.ts';

export type Verdict = 'sure' | 'unsure' | 'other';

function isInSubtypeOf(resolver: Resolver, member: Definition, type: Definition): boolean {
  const owner = resolver.ownerOf(member);
  // A library's type can be given one of the project's interfaces.
  if (owner.is !== 'instance') return type.kind === Kind.Interface && member.owner !== undefined;
  return resolver.types.ancestorsOf(owner.type).some((each) => resolver.types.isPartOf(each, type));
}

/** Whether a call of `target` may run `wanted` instead, because that overrides or implements it. */
export function mayDispatchTo(resolver: Resolver, target: Definition, wanted: Definition): boolean {
  if (target.owner === undefined || wanted.owner === undefined || target.name !== wanted.name) return false;
  if (target.has(Flag.Static) || target.kind === Kind.Constructor) return false;
  if (target.file.language.structuralInterfaces) return target.parent?.kind === Kind.Interface;
  const above = resolver.ownerOf(target);
  return above.is === 'instance' && isInSubtypeOf(resolver, wanted, above.type);
}

const typeNameOf = (type: Value): string | undefined =>
  type.is === 'instance' ? type.type.name : type.is === 'foreign' ? type.name : undefined;

/** Whether `wanted` is inherited beside `target`, so that only the arguments' types choose between them. */
function mayBeOverloadOf(resolver: Resolver, target: Definition, wanted: Definition, use: Occurrence): boolean {
  if (
    !target.file.language.anonymousClasses ||
    !acceptsCount(wanted, use.argumentCount) ||
    !mayDispatchTo(resolver, wanted, target)
  )
    return false;
  const own = resolver.parametersOf(target).map(typeNameOf);
  return resolver.parametersOf(wanted).some((type, index) => typeNameOf(type) !== own[index]);
}

/** Whether a use that nothing settles is even written the way that a use of `wanted` would be. */
function mayMean({ role, file, receiver }: Occurrence, wanted: Definition): boolean {
  const { implicitSelf, inferredResults, typePlace, marks = {} } = file.language;
  if (role !== Role.MemberCall && role !== Role.MemberUse && role !== Role.Key) {
    return wanted.owner === undefined || Boolean(implicitSelf) || isType(wanted.kind);
  }
  if (wanted.owner !== undefined || wanted.kind !== Kind.Function || inferredResults || typePlace === undefined)
    return true;
  // Where types are declared, a free function is a member only of a module.
  return role !== Role.Key && (file.op(receiver) === Op.Name || Object.values(marks).includes('scope'));
}

/** Whether an occurrence means one of `wanted`. */
export function judge(resolver: Resolver, use: Occurrence, wanted: Definition[]): Verdict {
  if (!wanted.some((each) => areRelated(each.file.language, use.file.language))) return 'other';
  const { targets, isOpen, inheritedBy } = resolver.resolve(use);
  if (targets.some((target) => wanted.some((each) => isSame(each, target)))) return 'sure';

  if (isOpen && wanted.some((each) => mayMean(use, each))) return 'unsure';
  if (targets.some((target) => wanted.some((each) => mayBeOverloadOf(resolver, target, each, use)))) return 'unsure';
  if (resolver.isThroughSuper(use)) return 'other';
  if (inheritedBy !== undefined && wanted.some((each) => isInSubtypeOf(resolver, each, inheritedBy))) return 'unsure';
  return targets.some((target) => wanted.some((each) => mayDispatchTo(resolver, target, each))) ? 'unsure' : 'other';
}
