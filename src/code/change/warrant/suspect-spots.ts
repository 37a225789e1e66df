// Finds the uses of a name that a check has to look at closely, without reading every file that holds it in detail.
import { areRelated } from '../../resolve/conventions.ts';
import { filesWith } from '../../lookup.ts';
import { isReference } from '../../graph/uses.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { NameMark } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../inspections.ts';
import { type Spot, spotsOf } from '../spots.ts';
import type { Fault } from './change.ts';
import { evidenceOfFile } from './evidence.ts';

/** For each name. */
export const MAX_INSPECTED_FILES = 400;

export interface SuspectSpots {
  spots: Spot[];
  /** The files past the limit. */
  passedOver: string[];
}

export const passedOverFault = (path: string, name: string): Fault => ({
  evidence: evidenceOfFile(path, `too many files use the name ${name} to read each`, name, false),
  isDecisive: false,
});

/** The references to `name` in those files where one that may mean `definition` is not settled by the index alone. */
export function suspectSpots(
  snapshot: Snapshot,
  name: string,
  definition: Definition,
  isInScope: (path: string) => boolean,
  isSettled: (use: Occurrence) => boolean,
): SuspectSpots {
  const paths = filesWith(snapshot, name, NameMark.Called | NameMark.Imported | NameMark.Used)
    .filter(
      (file) =>
        isInScope(file.path) &&
        areRelated(file.language, definition.file.language) &&
        file.occurrences(name).some((use) => isReference(use.role) && !isSettled(use)),
    )
    .map(({ path }) => path);
  // Past the limit, the definition's neighbours are the likeliest to use it.
  const sharedLength = (path: string) => [...path].findIndex((letter, at) => letter !== definition.file.path[at]) >>> 0;
  if (paths.length > MAX_INSPECTED_FILES) paths.sort((a, b) => sharedLength(b) - sharedLength(a));
  const spots = paths.slice(0, MAX_INSPECTED_FILES).flatMap((path) => spotsOf(inspectionOf(snapshot, path), name));
  return { spots: spots.filter(({ use }) => isReference(use.role)), passedOver: paths.slice(MAX_INSPECTED_FILES) };
}
