// The definitions that are one thing to their users, and so must be renamed or removed together.
import { definitionsNamed, isSame } from '../../lookup.ts';
import { folderOf } from '../../paths.ts';
import { subtypesOf } from '../../query/hierarchy.ts';
import { suggestionsFor } from '../../query/missing.ts';
import { findSubject, type SubjectRequest } from '../../query/subject.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { instance } from '../../resolve/values.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, isType, Kind } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { isFileLocal } from '../spots.ts';
import { refuse } from './plan.ts';

const stemOf = (path: string): string => path.replace(/\.[^/]*$/, '');

function typeOf(snapshot: Snapshot, member: Definition): Definition | undefined {
  const owner = resolverFor(snapshot).ownerOf(member);
  return owner.is === 'instance' ? owner.type : undefined;
}

/** Overloads, a prototype and its body, or versions for different builds. */
export function areTwins(snapshot: Snapshot, a: Definition, b: Definition): boolean {
  const { language, packageName } = a.file;
  if (a.owner !== b.owner || !areRelated(language, b.file.language)) return false;
  const isSameFile = a.file.path === b.file.path;
  if (a.owner !== undefined) {
    // Where fields and methods have names of their own, a field and its getter are two things.
    if (language.anonymousClasses && isCallable(a.kind) !== isCallable(b.kind)) return false;
    const [first, second] = [typeOf(snapshot, a), typeOf(snapshot, b)];
    const isReopened = Boolean(language.reopensTypes) && first?.parent?.name === second?.parent?.name;
    return first && second ? isSame(first, second) || isReopened : isSameFile && isSame(a.parent, b.parent);
  }
  const isInNamespace = a.parent?.kind === Kind.Module && a.parent.name === b.parent?.name;
  if (isSameFile) return isSame(a.parent, b.parent) || isInNamespace;
  if ((a.parent !== undefined || b.parent !== undefined) && !isInNamespace) return false;
  if (language.visibility === 'folder')
    return folderOf(a.file.path) === folderOf(b.file.path) && packageName === b.file.packageName;
  if (language.visibility !== 'project') return stemOf(a.file.path) === stemOf(b.file.path);
  return (
    !isFileLocal(a) &&
    !isFileLocal(b) &&
    isType(a.kind) === isType(b.kind) &&
    Boolean(language.directives || language.reopensTypes)
  );
}

export function isImplementedBy(snapshot: Snapshot, above: Definition, below: Definition): boolean {
  if (!isCallable(above.kind) || !mayDispatchTo(resolverFor(snapshot), above, below)) return false;
  if (!above.file.language.structuralInterfaces) return true;
  const type = typeOf(snapshot, below);
  return (
    type === undefined ||
    [type, ...subtypesOf(snapshot, [type])].some((each) => hasMethodsOf(snapshot, each, above.parent!))
  );
}

/** Its own, or those of the types that it embeds. */
function hasMethodsOf(snapshot: Snapshot, type: Definition, wanted: Definition): boolean {
  const { types } = resolverFor(snapshot);
  const required = wanted.file.definitions().filter((each) => each.parent === wanted && isCallable(each.kind));
  return required.every(({ name, arity }) => {
    const found = types.inHierarchy(instance(type), name, arity.min);
    return (
      found !== undefined && (found.is !== 'symbols' || found.definitions.some((each) => each.arity.min === arity.min))
    );
  });
}

/** A subclass that assigns to an attribute of its base means the same attribute. */
function sharesAttribute(snapshot: Snapshot, a: Definition, b: Definition): boolean {
  return (
    a.kind === Kind.Field && Boolean(a.file.language.assignedMembers) && mayDispatchTo(resolverFor(snapshot), a, b)
  );
}

function familyOf(snapshot: Snapshot, first: Definition, namesakes: Definition[]): Definition[] {
  const isAbove = (a: Definition, b: Definition) => isImplementedBy(snapshot, a, b) || sharesAttribute(snapshot, a, b);
  const family = [first];
  for (const member of family) {
    const isKin = (other: Definition) =>
      areTwins(snapshot, member, other) || isAbove(member, other) || isAbove(other, member);
    family.push(...namesakes.filter((other) => !family.some((each) => isSame(each, other)) && isKin(other)));
  }
  return family;
}

export const placeText = ({ file, line, kindName, qualifiedName }: Definition): string =>
  `${file.path}:${line} ${kindName} ${qualifiedName}`;

/** The one family that a task names, led by a definition that the task fits. */
export function chooseFamily(snapshot: Snapshot, request: SubjectRequest): Definition[] {
  const subject = findSubject(snapshot, request);
  // A constructor and an extension go by the name of their type.
  const isOwn = (each: Definition) =>
    each.kind !== Kind.Extension && !(each.kind === Kind.Constructor && each.name === each.owner);
  const fitting = subject.definitions.filter(isOwn);
  if (fitting.length === 0) {
    const nearest = suggestionsFor(snapshot, subject);
    refuse(
      `${subject.asked} is not defined in this project.${nearest.length > 0 ? ` Nearest: ${nearest.join(', ')}` : ''}`,
    );
  }
  const first = fitting.find((each) => !each.has(Flag.Bodiless)) ?? fitting[0];
  const family = familyOf(snapshot, first, definitionsNamed(snapshot, first.name).filter(isOwn));
  if (fitting.every((each) => family.some((member) => isSame(member, each)))) return family;
  return refuse(
    `${subject.asked} could mean any of these. Write Owner.${first.name}, or add "in FILE:LINE" after the name.`,
    fitting.map(placeText),
  );
}
