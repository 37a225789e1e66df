// The reasons that take longer to check why a definition which nothing names must stay.
import { wholeWord } from '../../../base/words.ts';
import {
  entryRulesOf,
  headerOf,
  isHandedOver,
  isProtocolMember,
  mayMerge,
  mayOverrideUnseen,
  rawLinesOf,
} from '../../graph/entry-points.ts';
import { derivedUsesOf } from '../../graph/mentions.ts';
import { subjectOf } from '../../query/subject.ts';
import { referencesWithin } from '../../graph/uses.ts';
import { wordsOf } from '../../languages/language.ts';
import { placesBuilding } from '../../resolve/built-names.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, isCall, isType, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { takersOfExport } from '../unseen.ts';

const GENERATED = /@generated|do not (?:edit|modify)|(?:auto-?|automatically )generated/i;
const BANNER_LINES = 12;
const MINIFIED_LINE_BYTES = 1000;

/** The project's members that one overrides, and those that override it. */
export interface Family {
  bases: Definition[];
  overriders: Definition[];
}

/** A method of an interface that does nothing is there to tell the interface's types from others. */
function isMarker(snapshot: Snapshot, member: Definition, { bases, overriders }: Family, empty: RegExp): boolean {
  const isEmpty = (each: Definition): boolean => empty.test(headerOf(snapshot, each));
  return member.has(Flag.Bodiless) ? overriders.some(isEmpty) : bases.length > 0 && isEmpty(member);
}

/** As `void IStore.Save()` does in a class. */
export const namesItsInterface = ({ ownerRef, owner, parent }: Definition): boolean =>
  ownerRef !== 0 && parent !== undefined && isType(parent.kind) && parent.name !== owner;

/** Whether a member has to stay as long as its type does. */
export function isNeededByType(snapshot: Snapshot, member: Definition, family: Family): boolean {
  const { file, parent, name } = member;
  const { isPrivateFinal, markerMethod, hasNoLookups } = entryRulesOf(file.language);
  if (isProtocolMember(member)) return true;
  if ((member.has(Flag.Private) && isPrivateFinal) || name.startsWith('#')) return false;
  // An attribute may hand an interface to native code, which calls its methods by their place.
  if (parent?.kind === Kind.Interface && isHandedOver(snapshot, parent)) return true;
  // Native code, a proxy or a lambda may implement it.
  if (member.has(Flag.Bodiless) && family.overriders.length === 0 && !hasNoLookups) return true;
  if (markerMethod !== undefined && isMarker(snapshot, member, family, markerMethod)) return true;
  const isAskedFor = parent?.kind === Kind.Extension && parent.supersNode !== 0;
  if ((isAskedFor || member.has(Flag.Override) || namesItsInterface(member)) && family.bases.length === 0) return true;
  if (!isAskedFor) return mayOverrideUnseen(snapshot, member);
  return resolverFor(snapshot)
    .types.declaredSupers(parent)
    .some(({ is }) => is !== 'instance');
}

/** The text before its name, from the line before on, for each time that the name stands on its line. */
function leadsOf(snapshot: Snapshot, { file, line, name }: Definition): string[] {
  const lines = rawLinesOf(snapshot, file);
  const codeOf = (text: string): string => text.replace(/\/\*.*?\*\/|(?:^|\s)\/[/*].*|^\s*\*.*/g, '');
  let before = line - 2;
  while (before >= 0 && codeOf(lines[before]).trim() === '') before--;
  const own = lines[line - 1] ?? '';
  const places = own.matchAll(wholeWord(name, 'g'));
  return [...places].map(({ index }) => `${codeOf(lines[before] ?? '')}\n${codeOf(own.slice(0, index))}`);
}

/** Computing its value may be what it is for, and in a group its place may give the next ones their values. */
function isNeededVariable(snapshot: Snapshot, variable: Definition): boolean {
  const { file, number, line, name } = variable;
  if (entryRulesOf(file.language).hasPureInitializers) return false;
  const header = headerOf(snapshot, variable);
  // `var _ Reader = (*File)(nil)` only asks the compiler a question.
  if (name === '_' && /\b_ +[\w.]+.* = (?:\(\*.*\)\(nil\)|&?[\w.]+\{\}|new\(.*\))$/.test(header)) return false;
  return (
    (/^\s/.test(header) && !(file.language.structLiterals && /=\s*(?:&|func\b|\[|map\[|[\w.]+\{)/.test(header))) ||
    [number - 1, number + 1].some(
      (other) =>
        other <= file.definitionCount &&
        file.definition(other)?.line === line &&
        file.definition(other)!.parent !== variable,
    ) ||
    referencesWithin(variable).some(({ role }) => isCall(role))
  );
}

/** Another language's code cannot look it up, though a template can. */
export function mayBeBuilt(snapshot: Snapshot, { name, kind, file: { language } }: Definition): boolean {
  if (kind === Kind.Extension) return false;
  const { hasNoLookups, nameBuilders } = entryRulesOf(language);
  const isInReach = ({ file }: Occurrence): boolean =>
    hasNoLookups
      ? wordsOf(nameBuilders).some((builder) => file.findName(builder) !== 0)
      : areRelated(file.language, language) || file.language.page !== undefined || file.language.prose === true;
  for (const place of placesBuilding(snapshot, name)) if (isInReach(place)) return true;
  return false;
}

const MACRO_CALL = /^(?:static +)?[A-Z][A-Z\d_]+ *\(([^)]*)/gm;
const stems = new WeakMap<FileFacts, string[]>();

/** A library's macro makes names of its arguments: `G_DEFINE_TYPE(Cart, cart, G_TYPE_OBJECT)` uses `cart_init`. */
function mayBePasted(snapshot: Snapshot, { file, name }: Definition): boolean {
  if (!file.language.textMacros) return false;
  if (!stems.has(file)) {
    const calls = rawLinesOf(snapshot, file).join('\n').matchAll(MACRO_CALL);
    const lists = Array.from(calls, ([, list]) => list.match(/(?<=(?:^|,)\s*)\w+(?=\s*(?:,|$))/g) ?? []);
    // A macro that is given nothing but one of the file's definitions only registers that.
    const isRegistering = (words: string[]): boolean =>
      words.length === 1 && file.definitionsNamed(words[0]).length > 0;
    stems.set(file, [...new Set(lists.filter((words) => !isRegistering(words)).flat())]);
  }
  return stems.get(file)!.some((stem) => name.startsWith(`${stem}_`) || name.endsWith(`_${stem}`));
}

function isAccessor({ file, name }: Definition): boolean {
  const { accessors } = entryRulesOf(file.language);
  return accessors?.[0].test(name) === true && file.definitionsNamed(name.replace(...accessors)).length > 0;
}

const generated = new WeakMap<FileFacts, boolean>();

/** It says so, or it is minified. */
export function isGenerated(snapshot: Snapshot, file: FileFacts): boolean {
  if (!generated.has(file)) {
    const lines = rawLinesOf(snapshot, file);
    const isMinified = snapshot.fileAt(file.path)!.size > lines.length * MINIFIED_LINE_BYTES;
    generated.set(file, isMinified || lines.slice(0, BANNER_LINES).some((line) => GENERATED.test(line)));
  }
  return generated.get(file)!;
}

/** The uses of locals are not in the index, and those of an inner function may have been taken for a local's. */
function isShadowing(snapshot: Snapshot, definition: Definition): boolean {
  const { file, name, owner } = definition;
  const isLocalToo = owner === undefined && file.occurrences(name).some(({ role }) => role === Role.Local);
  return isLocalToo && /^\s/.test(headerOf(snapshot, definition));
}

export function isKeptAnyway(snapshot: Snapshot, definition: Definition): boolean {
  const { file, kind } = definition;
  const { keptMark, directive, valueLead, reflected } = entryRulesOf(file.language);
  return (
    // The walk goes by names, so it meets no use under a name that a framework derives.
    derivedUsesOf(snapshot, subjectOf([definition]), false).length > 0 ||
    (definition.has(Flag.Override) && definition.owner === undefined) ||
    takersOfExport(snapshot, definition).length > 0 ||
    isAccessor(definition) ||
    mayBePasted(snapshot, definition) ||
    isShadowing(snapshot, definition) ||
    mayMerge(snapshot, definition) ||
    (reflected !== undefined && isType(kind) && definition.supersNode !== 0 && !definition.has(Flag.Private)) ||
    keptMark?.test(headerOf(snapshot, definition)) ||
    directive?.test(rawLinesOf(snapshot, file)[definition.line - 2] ?? '') ||
    (valueLead !== undefined && leadsOf(snapshot, definition).some((lead) => valueLead.test(lead))) ||
    (kind === Kind.Variable && isNeededVariable(snapshot, definition))
  );
}
