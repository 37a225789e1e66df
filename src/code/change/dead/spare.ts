// The reasons that take longer to check why a definition which nothing names must stay.
import { entryRulesOf, headerOf, isProtocolMember, mayMerge, mayOverrideUnseen } from '../../graph/entry-points.ts';
import { referencesWithin } from '../../graph/uses.ts';
import { definitionsNamed, isSame } from '../../lookup.ts';
import { linesOf } from '../../query/excerpt.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCall, Kind } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { commentStart } from '../mentions.ts';

const GENERATED = /@generated|do not (?:edit|modify)|(?:auto-?|automatically )generated/i;
const BANNER_LINES = 12;

/** Whether its type needs it: for a protocol, or since it overrides or is overridden. */
export function isDispatched(snapshot: Snapshot, member: Definition): boolean {
  if (member.owner === undefined) return false;
  if (isProtocolMember(member)) return true;
  const { language } = member.file;
  if ((member.has(Flag.Private) && entryRulesOf(language).isPrivateFinal) || member.name.startsWith('#')) return false;
  if (mayOverrideUnseen(snapshot, member)) return true;
  const resolver = resolverFor(snapshot);
  return definitionsNamed(snapshot, member.name).some(
    (other) =>
      !isSame(other, member) &&
      (language.structuralInterfaces
        ? other.has(Flag.Bodiless)
        : mayDispatchTo(resolver, other, member) || mayDispatchTo(resolver, member, other)),
  );
}

/** The code before its name, from the line before on, for each time that the name stands on its line. */
function leadsOf(snapshot: Snapshot, { file, line, name }: Definition): string[] {
  const lines = linesOf(snapshot, file);
  const codeOf = (text: string): string =>
    text.slice(0, commentStart(text, file.language) >>> 0).replace(/\/\*.*?\*\/|^\s*\*\//g, '');
  let before = line - 2;
  while (before >= 0 && codeOf(lines[before]).trim() === '') before--;
  const own = lines[line - 1] ?? '';
  const places = own.matchAll(new RegExp(`(?<![\\w$])${name.replace(/\W/g, '\\$&')}(?![\\w$])`, 'g'));
  return [...places].map(({ index }) => `${codeOf(lines[before] ?? '')}\n${own.slice(0, index)}`);
}

/** Computing its value may be what it is for, and in a group its place may give the next ones their values. */
function isNeededVariable(snapshot: Snapshot, variable: Definition): boolean {
  const { file, number, line } = variable;
  return (
    /^\s/.test(headerOf(snapshot, variable)) ||
    [number - 1, number + 1].some(
      (other) =>
        other <= file.definitionCount &&
        file.definition(other)?.line === line &&
        file.definition(other)!.parent !== variable,
    ) ||
    referencesWithin(variable).some(({ role }) => isCall(role))
  );
}

export function isKeptAnyway(snapshot: Snapshot, definition: Definition): boolean {
  const { file, kind } = definition;
  const { keptMark, valueLead } = entryRulesOf(file.language);
  return (
    linesOf(snapshot, file)
      .slice(0, BANNER_LINES)
      .some((line) => GENERATED.test(line)) ||
    mayMerge(snapshot, definition) ||
    keptMark?.test(headerOf(snapshot, definition)) ||
    (valueLead !== undefined && leadsOf(snapshot, definition).some((lead) => valueLead.test(lead))) ||
    (kind === Kind.Variable && isNeededVariable(snapshot, definition))
  );
}
