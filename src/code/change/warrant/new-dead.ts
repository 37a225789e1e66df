// Definitions that the change took the last use from.
import { definitionsNamed, idOf } from '../../lookup.ts';
import { referencesIn } from '../../graph/uses.ts';
import type { Definition } from '../../scan/facts.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type DeadPlace, findDeadCode } from '../dead/dead.ts';
import { type Change, faultOfDefinition, type Finding, findingOf } from './finding.ts';

/** The names that the changed files referred to, under the definitions that bear them now. */
function usedBefore({ before, after, compared, changes, isInScope }: Change): Definition[] {
  const names = new Set<string>();
  for (const { path } of compared) {
    const file = before.fileAt(path);
    for (const use of file ? referencesIn(before.facts(file)) : []) names.add(use.file.nameAt(use.nameRef));
  }
  for (const change of changes) if (change.isRenamed && names.has(change.before!.name)) names.add(change.after!.name);
  const added = new Set(changes.flatMap((change) => (change.before ? [] : idOf(change.after!))));
  return [...names]
    .flatMap((name) => definitionsNamed(after, name))
    .filter((each) => isInScope(each.file.path) && !added.has(idOf(each)));
}

const keyOf = (path: string, line: number, name: string): string => `${path}:${line}:${name}`;
const keyOfDefinition = ({ file, line, qualifiedName }: Definition): string => keyOf(file.path, line, qualifiedName);

function unusedIn(snapshot: Snapshot): Map<string, DeadPlace> {
  const { sure, exported } = findDeadCode(snapshot, { functionsOnly: false, limit: Infinity });
  return new Map(
    [...sure.places, ...exported.places].map((place) => [keyOf(place.path, place.line, place.name), place]),
  );
}

export function findNewDead(change: Change): Finding {
  const { before, after, compared, successors } = change;
  const candidates = usedBefore(change);
  const unusedNow = candidates.length > 0 ? unusedIn(after) : new Map<string, DeadPlace>();
  const unused = candidates.filter((each) => unusedNow.has(keyOfDefinition(each)));
  const unusedThen = new Map<string, DeadPlace>();
  for (const [key, place] of unused.length > 0 ? unusedIn(before) : []) {
    const isEdited = compared.some(({ path }) => path === place.path);
    const old = isEdited
      ? before
          .facts(before.fileAt(place.path)!)
          .definitions()
          .find((each) => keyOfDefinition(each) === key)
      : undefined;
    const successor = old && successors.get(idOf(old));
    if (successor || !isEdited) unusedThen.set(successor ? keyOfDefinition(successor) : key, place);
  }
  // What only unused code used before has lost its last use when that code goes.
  const lost = unused.filter((each) => {
    const [then, now] = [unusedThen, unusedNow].map((places) => places.get(keyOfDefinition(each)));
    return now!.usedBy.length === 0 ? then?.usedBy.length !== 0 : then === undefined;
  });
  return findingOf(
    lost.map((each) => faultOfDefinition(each, `${each.qualifiedName} lost its last use`)),
    [],
    ['definition lost its last use', 'definitions lost their last use'],
    'no definition lost its last use',
  );
}
