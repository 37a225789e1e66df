// References that a file has stopped passing on, though their definition is still there.
import { isExportOnly } from '../../graph/entry-points.ts';
import { isReference } from '../../graph/uses.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { Flag, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Change, type Fault, faultAt } from './finding.ts';
import { successorOf, survivorsOf } from './survivors.ts';

export function topLevelOf(snapshot: Snapshot, path: string): Definition[] {
  const file = snapshot.fileAt(path);
  return (file ? snapshot.facts(file).definitions() : []).filter(({ parent }) => parent === undefined);
}

/** By a list of exports or as CommonJS does, where no word on the definition itself says so. */
function isHandedOut(snapshot: Snapshot, definition: Definition): boolean {
  const { file, name } = definition;
  return file
    .occurrences(name)
    .some((use) => use.role === Role.Import || (isReference(use.role) && isExportOnly(snapshot, use)));
}

/** References through an import that a file has dropped, and to what it has stopped exporting. */
export function lostExports(change: Change, path: string): Fault[] {
  const { before, after } = change;
  const isOffered = (each: Definition) => each.kind === Kind.Import || each.has(Flag.Exported);
  const [had, has] = [before, after].map((snapshot) => topLevelOf(snapshot, path));
  const offered = new Set(has.filter(isOffered).map(({ name }) => name));
  // The resolver still leads an import to a name that its module keeps to itself.
  const isReached = (target: Definition, { file }: Occurrence) =>
    file.path === path || target.file.path !== path || !file.language.explicitExports || isHandedOut(after, target);
  return had
    .filter((old) => isOffered(old) && !offered.has(old.name))
    .flatMap((old) => {
      const meant = old.kind === Kind.Import ? resolverFor(before).declared(old) : undefined;
      const wanted = meant === undefined ? old : meant.is === 'symbols' ? meant.definitions[0] : undefined;
      const kept = wanted && successorOf(change, wanted);
      if (kept?.name !== wanted?.name || kept?.file.path !== wanted?.file.path || wanted === undefined) return [];
      return survivorsOf(change, wanted, old.name)
        .filter(({ use, isSure, now }) => isSure && !now.targets.some((each) => isReached(each, use)))
        .map((site) => {
          const verb = site.use.file.path === path ? 'imports' : 'exports';
          return faultAt(site, `${path} no longer ${verb} ${old.name}`);
        });
    });
}
