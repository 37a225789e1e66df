// The uses of a subject that stand in strings, settings and templates.
import { filesWith } from '../lookup.ts';
import type { Subject } from '../query/subject.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { judge, type Verdict } from '../resolve/verdict.ts';
import type { Occurrence } from '../scan/facts.ts';
import { isCallable, Role } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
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
