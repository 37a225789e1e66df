// The uses of a subject that no plain name in code shows: in strings, settings and templates, or under a derived name.
import { filesWith } from '../lookup.ts';
import type { Subject } from '../query/subject.ts';
import { pathsThrough } from '../resolve/columns.ts';
import { derivationOf, isOfferedAtHome, otherNamesOf } from '../resolve/derived-names.ts';
import { mayRunOffered, offeredNamesOf } from '../resolve/offered-names.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { judge, type Verdict } from '../resolve/verdict.ts';
import type { Occurrence } from '../scan/facts.ts';
import { hasReceiver, isCall, isCallable, Role } from '../scan/format.ts';
import { ANY_MARK, NameMark } from '../scan/keys.ts';
import { mayBeCall, Reading, readingOf } from '../scan/mentions/reading.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Use } from './uses.ts';

/** With no definition to judge it by, a mention counts if its place says that it is a name. */
function verdictOn(snapshot: Snapshot, use: Occurrence, { definitions }: Subject): Verdict {
  if (definitions.length > 0) return judge(resolverFor(snapshot), use, definitions);
  return readingOf(use) === Reading.Word ? 'other' : 'unsure';
}

export function mentionsOf(snapshot: Snapshot, subject: Subject, callsOnly: boolean): Use[] {
  const { name, definitions } = subject;
  const isFunction = definitions.some(({ kind }) => isCallable(kind));
  return filesWith(snapshot, name, NameMark.Mentioned)
    .flatMap((file) => file.occurrences(name))
    .filter((use) => use.role === Role.Mention && (!callsOnly || mayBeCall(use, isFunction)))
    .flatMap((occurrence) => {
      const verdict = verdictOn(snapshot, occurrence, subject);
      return verdict === 'other' ? [] : { occurrence, isSure: verdict === 'sure' };
    });
}

/** The files with a mention that is no use, though nothing binds it to anything else. An answer names them. */
export function filesSpelling(snapshot: Snapshot, subject: Subject): string[] {
  const isUnlisted = (use: Occurrence): boolean =>
    use.role === Role.Mention &&
    verdictOn(snapshot, use, subject) === 'other' &&
    resolverFor(snapshot).resolve(use).isOpen;
  return filesWith(snapshot, subject.name, NameMark.Mentioned)
    .filter((file) => file.occurrences(subject.name).some(isUnlisted))
    .map(({ path }) => path);
}

/** `getTotal()` for Lombok's field `total`. Outside its own file, a string that is spelt like such a name says too little. */
export function derivedUsesOf(snapshot: Snapshot, { definitions }: Subject, callsOnly: boolean): Use[] {
  const marks = NameMark.Called | NameMark.Used | NameMark.Mentioned;
  const mayBeOne = (use: Occurrence): boolean =>
    use.role === Role.Mention
      ? readingOf(use) >= Reading.Expression || definitions.some(({ file }) => file === use.file)
      : hasReceiver(use.role) ||
        use.role === Role.Call ||
        use.role === Role.Key ||
        (use.role === Role.Use && Boolean(use.file.language.implicitSelf));
  return [...new Set(definitions.flatMap(otherNamesOf))].flatMap((alias) => {
    const members = definitions.filter((each) => otherNamesOf(each).includes(alias));
    const isFunction = members.some(({ kind }) => isCallable(kind));
    const isAtHome = members.some((each) => isOfferedAtHome(each, alias));
    const mayReach = ({ role, file }: Occurrence): boolean =>
      isAtHome || role === Role.Mention || members.some((each) => each.file.language !== file.language);
    return filesWith(snapshot, alias, marks)
      .flatMap((file) => file.occurrences(alias))
      .filter((use) => mayBeOne(use) && mayReach(use) && (!callsOnly || isFunction || isCall(use.role)))
      .flatMap((occurrence) => {
        const verdict = judge(resolverFor(snapshot), occurrence, members);
        const isMeant =
          verdict === 'sure' || (verdict === 'unsure' && members.some((each) => derivationOf(occurrence, each)));
        return isMeant ? { occurrence, isSure: verdict === 'sure', alias, isDerived: true } : [];
      });
  });
}

/** `{{ post|teaser }}` for a function that code offers as `teaser`. Which offer holds is known only at run time. */
export function offeredUsesOf(snapshot: Snapshot, { definitions }: Subject): Use[] {
  return definitions
    .flatMap((each) => offeredNamesOf(resolverFor(snapshot), each))
    .flatMap((offered) =>
      filesWith(snapshot, offered.name, NameMark.Mentioned | NameMark.Called)
        .flatMap((file) => file.occurrences(offered.name))
        .filter((use) => mayRunOffered(use, offered) && resolverFor(snapshot).resolve(use).targets.length === 0)
        .map((occurrence) => ({ occurrence, isSure: false, alias: offered.name })),
    );
}

/** `filter(order__paid=True)` for the column `paid`. In a string, each step is a mention of its own. */
export function pathUsesOf(snapshot: Snapshot, { definitions }: Subject, callsOnly: boolean): Use[] {
  const paths = new Set(callsOnly ? [] : definitions.flatMap((each) => pathsThrough(snapshot, each)));
  return [...paths].flatMap((alias) =>
    filesWith(snapshot, alias, ANY_MARK)
      .flatMap((file) => file.occurrences(alias))
      .flatMap((occurrence) => {
        const verdict = occurrence.role === Role.Key ? judge(resolverFor(snapshot), occurrence, definitions) : 'other';
        return verdict === 'other' ? [] : { occurrence, isSure: verdict === 'sure', alias, isDerived: true };
      }),
  );
}
