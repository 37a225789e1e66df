// The members that a literal of a type has to give.
import { inspectionOf } from '../../inspections.ts';
import { isListed } from '../../resolve/conventions.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, isType, Kind } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { isPattern, keySiteAt, type Literal } from '../literals.ts';
import { headerOf } from './parameter-lists.ts';
import { meaningIn } from './survivors.ts';

export const isOptional = (snapshot: Snapshot, member: Definition): boolean =>
  headerOf(snapshot, member).some(({ text }, at, all) => text === '?' && all[at - 1]?.name === member.name);

export function isRequiredKey(snapshot: Snapshot, member: Definition): boolean {
  const { kind, file, parent, name } = member;
  if (file.language.style?.listsEveryField) return kind === Kind.Field;
  if (!file.language.typeLiterals || parent === undefined || parent.kind === Kind.Class) return false;
  const isDeclared = (kind === Kind.Field || kind === Kind.Method) && !member.has(Flag.Assigned | Flag.Anonymous);
  const isKey = isType(parent.kind) && /^[\w$]/.test(name) && !isListed(file.language, 'nestedProps', name);
  return isDeclared && isKey && !isOptional(snapshot, member);
}

/** The names of the required members beside `member`, and its own, that a literal does not give. */
export const missingKeys = (snapshot: Snapshot, { keys }: Literal, member: Definition): string[] =>
  (member.parent?.children() ?? []).flatMap((each) =>
    !keys.has(each.name) && isRequiredKey(snapshot, each) ? each.name : [],
  );

/** For each key of a literal, the declared members that it gives. A key of a union gives several. */
export function membersGiven(snapshot: Snapshot, file: FileFacts, { keys }: Literal): Definition[][] {
  return [...keys.values()].map((key) => {
    const site = keySiteAt(snapshot, file, key);
    return site ? meaningIn(snapshot, site.use).targets.filter((each) => !each.has(Flag.Assigned)) : [];
  });
}

/** It need not list them all, or it lists all of another type that it may have. */
export function isExcused(snapshot: Snapshot, file: FileFacts, literal: Literal): boolean {
  if (literal.isOpen) return true;
  if (file.language.style?.listsEveryField) return false;
  const isWhole = (member: Definition) => missingKeys(snapshot, literal, member).length === 0;
  return (
    isPattern(inspectionOf(snapshot, file.path)!.tokens, literal.opener) ||
    membersGiven(snapshot, file, literal).some((members) => members.length > 1 && members.some(isWhole))
  );
}
