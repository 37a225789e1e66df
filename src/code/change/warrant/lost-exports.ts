// References that a file has stopped passing on, though their definition is still there.
import { isExportOnly } from '../../graph/entry-points.ts';
import { importsInto } from '../../graph/imports.ts';
import { isReference } from '../../graph/uses.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { DEFAULT_EXPORT, Flag, Kind, Role, WILDCARD } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { sitesIn, sitesOfUse } from '../sites.ts';
import { takersOf } from '../unseen.ts';
import { type Change, type Fault, faultAt, versionsOf } from './finding.ts';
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

/** The files that a module takes all of, itself or through them. */
function takenWhole(snapshot: Snapshot, file: FileFacts): Map<string, FileFacts> {
  const resolver = resolverFor(snapshot);
  const files = new Map([[file.path, file]]);
  for (const each of files.values())
    for (const source of each.definitionsNamed(WILDCARD).map((wildcard) => resolver.declared(wildcard)))
      for (const next of source.is === 'module' ? resolver.modules.filesOf(source) : []) files.set(next.path, next);
  return files;
}

/** Other files' references to what a file passed on only by taking all of a module. */
export function lostPassings(change: Change, path: string): Fault[] {
  const { before, after } = change;
  const [was, is] = versionsOf(change, path);
  if (!was || !is || is.language.includesHeaders) return [];
  const kept = takenWhole(after, is);
  return [...takenWhole(before, was).keys()]
    .flatMap((source) => (kept.has(source) ? [] : topLevelOf(before, source)))
    .filter((old) => old.kind !== Kind.Import && successorOf(change, old)?.name === old.name)
    .flatMap((old) => survivorsOf(change, old))
    .filter(({ use, isSure, now }) => isSure && use.file.path !== path && now.targets.length === 0)
    .map((site) => faultAt(site, `${path} no longer passes ${site.name} on`, false));
}

/** The names under which a module's exports can be imported. */
function offersOf(file: FileFacts): string[] {
  const isListed = ({ name }: Definition) =>
    file.occurrences(name).some(({ role, scope }) => role === Role.Import && scope === 0);
  return file
    .definitions()
    .filter((each) => each.parent === undefined && each.has(Flag.Exported))
    .flatMap((each) => (each.has(Flag.Default) ? [DEFAULT_EXPORT, ...(isListed(each) ? [each.name] : [])] : each.name));
}

/** Imports that ask for an export by a name that its module no longer gives it, whatever became of the definition. */
export function lostOffers(change: Change, path: string): Fault[] {
  const { after, isInScope } = change;
  const [was, is] = versionsOf(change, path);
  // A component is its own default export, and CommonJS may export anything.
  if (!was || !is?.language.explicitExports || is.language.isComponent) return [];
  if (is.findName(is.language.conventions?.exportsObject ?? WILDCARD) !== 0) return [];
  const offers = offersOf(is);
  const isPassedOn = (name: string) =>
    resolverFor(after).exports.throughWildcards({ file: is, block: undefined }, name) !== undefined;
  const lost = offersOf(was).filter((name) => !offers.includes(name) && (name === DEFAULT_EXPORT || !isPassedOn(name)));
  const faults = lost.flatMap((name) => {
    const problem = `${path} no longer exports ${name}`;
    const asking = importsInto(after, is)
      .filter(({ taken }) => taken === name)
      .flatMap(({ binding }) =>
        sitesIn(binding.file, name === DEFAULT_EXPORT ? binding.name : name)
          .filter(({ use }) => use.line === binding.line)
          .slice(0, 1),
      );
    return [
      ...asking.map((site) => faultAt(site, problem)),
      ...takersOf(after, is, name)
        .flatMap(sitesOfUse)
        .map((site) => faultAt(site, `${problem}, and this passes the module on as a value`, false)),
    ];
  });
  return faults.filter(({ file }) => isInScope(file));
}
