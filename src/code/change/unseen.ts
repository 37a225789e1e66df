// What may use a definition though no occurrence in the index spells its name.
import { rawLinesOf } from '../graph/entry-points.ts';
import { importsInto } from '../graph/imports.ts';
import { isTestPath } from '../graph/test-code.ts';
import { referencesIn } from '../graph/uses.ts';
import { VIEW_HOLDER } from '../languages/entry-points.ts';
import { definitionsNamed, filesWith } from '../lookup.ts';
import { type UnreadHolder, unreadHolders } from '../query/unread.ts';
import { placesBuilding } from '../resolve/built-names.ts';
import { areRelated } from '../resolve/conventions.ts';
import type { Import } from '../resolve/imports.ts';
import { isDistinctive } from '../resolve/mentions.ts';
import { isFilesOwn } from '../resolve/visibility.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Flag, hasReceiver, isType, Kind, Op, Role, WILDCARD } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import { qualifierOf } from '../scan/mentions/reading.ts';
import type { Snapshot } from '../snapshot.ts';

/** Whether another file, which we may not have read, could name it. */
export const isShared = (definition: Definition): boolean =>
  !(definition.parent === undefined && isFilesOwn(definition)) &&
  !(definition.file.language.privateToFile && definition.has(Flag.Private));

export function unreadUsers(snapshot: Snapshot, definition: Definition): UnreadHolder[] {
  return isShared(definition) ? unreadHolders(snapshot, [definition.name], [definition.file.language]) : [];
}

const pieceOf = (use: Occurrence): string => use.file.nameAt(use.file.operand(qualifierOf(use), 1));

/**
 * The code that may put its name together from a fixed piece. Most such pieces make text, so one counts only for a
 * definition that has no other use, or in a macro, where the rest of the name must be a word of the code.
 */
export function buildersOf(snapshot: Snapshot, { name, file }: Definition, isUsed: boolean): Occurrence[] {
  return [...placesBuilding(snapshot, name)].filter((use) => {
    const { language } = use.file;
    if (!areRelated(language, file.language)) return false;
    if (!language.textMacros && !language.bangMacros) return !isUsed;
    const piece = pieceOf(use);
    const rest = piece.endsWith('*') ? name.slice(piece.length - 1) : name.slice(0, 1 - piece.length);
    return piece.replace('*', rest) === name && filesWith(snapshot, rest, NameMark.Used | NameMark.Called).length > 0;
  });
}

/**
 * The strings that may look up a definition which no code uses: `config['PAGE_SIZE']`. A plain word may be there by
 * chance, so it counts only as the end of an address, and for what a framework holds: `url_for('.follow')`.
 */
export function stringsNaming(snapshot: Snapshot, { name, file }: Definition, isHeld: boolean): Occurrence[] {
  const isNoWord = isDistinctive(name);
  const isAddress = (use: Occurrence) =>
    [`.${name}'`, `.${name}"`].some((end) => rawLinesOf(snapshot, use.file)[use.line - 1]?.includes(end));
  return (isNoWord || isHeld ? filesWith(snapshot, name, NameMark.Mentioned) : []).flatMap((each) => {
    const isCode = !each.language.prose && areRelated(each.language, file.language);
    return each
      .occurrences(name)
      .filter((use) => use.role === Role.Mention && ((isNoWord && isCode) || (isHeld && isAddress(use))));
  });
}

/** Whether an import gets at a module's exports without naming each. */
export function takesAll({ binding: { file, name }, taken }: Import): boolean {
  if (taken !== undefined || name === WILDCARD) return false;
  const roles = file.occurrences(name).map(({ role }) => role);
  if (!roles.includes(Role.Use)) return file.definitionsNamed(name).some((each) => each.has(Flag.Exported));
  return countReceivers(file, name) < roles.filter((role) => role === Role.Use).length;
}

/** How often a name stands before a dot. */
function countReceivers(file: FileFacts, name: string): number {
  const nameRef = file.findName(name);
  return referencesIn(file).filter(
    ({ role, receiver }) => hasReceiver(role) && file.op(receiver) === Op.Name && file.operand(receiver, 1) === nameRef,
  ).length;
}

/** The imports that pass a module on as a value, where a type has a member `name` that its export may be there to fill. */
export function takersOf(snapshot: Snapshot, file: FileFacts, name: string): Occurrence[] {
  if (!file.language.explicitExports) return [];
  const isAsked = ({ parent }: Definition) => parent?.kind === Kind.Interface || parent?.kind === Kind.Type;
  return (definitionsNamed(snapshot, name).some(isAsked) ? importsInto(snapshot, file) : [])
    .filter((each) => !isTestPath(each.binding.file.path) && takesAll(each))
    .flatMap(({ binding }) => binding.file.occurrences(binding.name).slice(0, 1));
}

export const takersOfExport = (snapshot: Snapshot, definition: Definition): Occurrence[] =>
  definition.parent === undefined && definition.has(Flag.Exported) && !isType(definition.kind)
    ? takersOf(snapshot, definition.file, definition.name)
    : [];

/** The views that an action renders by its name. */
export function viewsOf(snapshot: Snapshot, { file, name, kind }: Definition): string[] {
  const folder = kind === Kind.Method && VIEW_HOLDER.exec(file.path)?.[1];
  return folder ? snapshot.paths().filter((path) => `/${path}`.includes(`/app/views/${folder}/${name}.`)) : [];
}

/** The definitions whose names a macro may paste together from this one's. */
export function pastedFrom(snapshot: Snapshot, { name, file }: Definition): Definition[] {
  const isPasted = (each: Definition) =>
    each.name !== name &&
    each.name.includes(name) &&
    [...placesBuilding(snapshot, each.name)].some((use) => pieceOf(use).replace('*', name) === each.name);
  const users = file.language.textMacros ? filesWith(snapshot, name, NameMark.Used) : [];
  return users.flatMap((each) => each.definitions().filter(isPasted));
}
