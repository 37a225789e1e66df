// What the checks for stale calls share: a function's overloads and calls, and whether the change saw to them.
import { namelessCallsIn } from '../../graph/nameless-calls.ts';
import { usesOf } from '../../graph/uses.ts';
import { definitionsNamed, isSame } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import { subtypesOf } from '../../query/hierarchy.ts';
import { subjectOf } from '../../query/subject.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCall, isCallable } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Site, sitesIn, sitesOfUse } from '../sites.ts';
import { argumentsText } from './arguments.ts';
import { type Change, type Fault, faultAt } from './finding.ts';

/** A function that takes fewer counts of arguments than it did. */
export interface Narrowing {
  old: Definition;
  /** Nothing for an overload that went. */
  next: Definition | undefined;
  overloads: Definition[];
}

export type Call = Site & { isSure: boolean };

/** It and the others of its name in the same place, any of which may answer a call. */
export function overloadsOf(snapshot: Snapshot, { name, owner, file, parent }: Definition): Definition[] {
  return definitionsNamed(snapshot, name).filter(
    (each) =>
      isCallable(each.kind) &&
      each.file.path === file.path &&
      each.owner === owner &&
      each.parent?.name === parent?.name,
  );
}

export function callsTo({ after, isInScope }: Change, overloads: Definition[]): Call[] {
  return usesOf(after, subjectOf(overloads), true).flatMap(({ occurrence, isSure }) =>
    isInScope(occurrence.file.path) ? sitesOfUse(occurrence).map((site) => ({ ...site, isSure })) : [],
  );
}

/** Whether the older version has a call with the very same arguments in that file. */
function isAsItWas({ before, after, files }: Change, call: Call): boolean {
  const { path } = call.use.file;
  if (!files.some((file) => file.path === path)) return true;
  const [old, text] = [projectFor(before).code.factsAt(path), argumentsText(after, call)];
  if (old === undefined || text === undefined) return false;
  return sitesIn(old, call.name).some((site) => isCall(site.use.role) && argumentsText(before, site) === text);
}

export const isUntouched = ({ changes }: Change, definition: Definition | undefined): boolean =>
  !changes.some(({ after }) => after && isSame(after, definition));

export const placedName = ({ qualifiedName, file, line }: Definition): string =>
  `${qualifiedName} (${file.path}:${line})`;

/** Its number of arguments may fit, but they were written for other parameters. `news` says what has changed. */
export const keptArguments = (change: Change, call: Call, news: string): Fault[] =>
  isAsItWas(change, call) ? [faultAt(call, `has the arguments that it had, but ${news}`, false)] : [];

export const isRightBelow = (snapshot: Snapshot, type: Definition, base: Definition): boolean =>
  resolverFor(snapshot)
    .types.supersOf(type)
    .some((above) => above.is === 'instance' && isSame(above.type, base));

/** The subtypes that run its constructor with no call that we see. */
export const heirsWithoutSuper = (snapshot: Snapshot, type: Definition): Definition[] =>
  subtypesOf(snapshot, [type]).filter(
    (each) => namelessCallsIn(snapshot, each, 'super').length === 0 && isRightBelow(snapshot, each, type),
  );
