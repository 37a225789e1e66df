import { callsRunning, namelessCallsIn, typesMadeBy } from '../graph/nameless-calls.ts';
import { byPlace, type Use, usesOf } from '../graph/uses.ts';
import { isSame } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition } from '../scan/facts.ts';
import { Kind } from '../scan/format.ts';
import { Tok } from '../scan/lex/tokens.ts';
import type { Snapshot } from '../snapshot.ts';
import { subtypesOf } from './hierarchy.ts';
import { type Subject, subjectOf } from './subject.ts';

/**
 * Adds the calls that name neither a constructor nor its type: `super(…)`, `this(…)`, and those of a subtype that
 * inherits it. They are no uses of the type's name, so they count only in a question about constructors alone.
 */
export function withNamelessCalls(snapshot: Snapshot, { definitions, isNarrowed }: Subject, uses: Use[]): Use[] {
  if (!isNarrowed || !definitions.every(({ kind }) => kind === Kind.Constructor)) return uses;
  const { types } = resolverFor(snapshot);
  const hasThem = (type: Definition) =>
    types.constructorsOf(type).some((each) => definitions.some((own) => isSame(own, each)));
  function callsThrough(heir: Definition): Use[] {
    if (hasThem(heir))
      return usesOf(snapshot, subjectOf([heir]), true).map((use) => ({ ...use, alias: use.alias ?? heir.name }));
    const isBelow = types.supersOf(heir).some((above) => above.is === 'instance' && hasThem(above.type));
    return isBelow ? namelessCallsIn(snapshot, heir, Tok.Super) : [];
  }
  const calls = [...new Set(definitions.flatMap((each) => typesMadeBy(snapshot, each)))].flatMap((type) =>
    callsRunning(snapshot, definitions, type, [
      ...namelessCallsIn(snapshot, type, Tok.Self),
      ...subtypesOf(snapshot, [type]).flatMap(callsThrough),
    ]),
  );
  return calls.length === 0 ? uses : [...uses, ...calls].sort(byPlace);
}
