// What a type's users still expect of a constructor that went.
import { namelessCallsIn, typesMadeBy } from '../../graph/nameless-calls.ts';
import { usesOf } from '../../graph/uses.ts';
import { isSame } from '../../lookup.ts';
import { subtypesOf } from '../../query/hierarchy.ts';
import { subjectOf } from '../../query/subject.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCall, Role } from '../../scan/format.ts';
import { sitesOfUse } from '../sites.ts';
import { isRightBelow, overloadsOf } from './calls.ts';
import { type Change, type Fault, faultAt } from './finding.ts';
import { successorOf, survivorsOf } from './survivors.ts';

/** Calls that still give arguments to a type whose last constructor went. A library or a decorator may supply another. */
export function callsOfLostConstructor(change: Change, old: Definition): Fault[] {
  const { before, after, isInScope } = change;
  const types = typesMadeBy(before, old).flatMap((type) => successorOf(change, type) ?? []);
  if (types.length === 0 || overloadsOf(after, old).length > 0) return [];
  const inherited = resolverFor(after).types.constructorsOf(types[0]);
  const heirs = subtypesOf(after, types);
  const borrowers = heirs.filter((each) =>
    resolverFor(after)
      .types.constructorsOf(each)
      .every((own) => inherited.some((other) => isSame(own, other))),
  );
  const calls = [
    ...[...types, ...borrowers]
      .flatMap((type) => usesOf(after, subjectOf([type]), true))
      .map(({ occurrence }) => occurrence),
    ...heirs
      .filter((each) => isRightBelow(after, each, types[0]))
      .flatMap((each) => namelessCallsIn(after, each, 'super')),
    ...survivorsOf(change, old).flatMap(({ use, isSure }) => (isSure && use.role === Role.MemberCall ? use : [])),
  ];
  return calls.flatMap((occurrence) => {
    const { role, file, argumentCount: count } = occurrence;
    const isTaken = count === 0 || inherited.some((each) => acceptsCount(each, count));
    if (isTaken || !isCall(role) || !acceptsCount(old, count) || !isInScope(file.path)) return [];
    return sitesOfUse(occurrence).map((site) => faultAt(site, `${types[0].name} has lost its constructor`, false));
  });
}
