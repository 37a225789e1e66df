// What a newcomer asks first: what the parts are, which depends on which, and what everything uses.
import { readingsOf, type Usage, usagesIn, userCountOf } from '../graph/centrality.ts';
import { isTestPath } from '../graph/test-code.ts';
import { byPlace } from '../lookup.ts';
import { folderOf, isUnder } from '../paths.ts';
import { Kind } from '../scan/format.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { type Entry, partsOf, treeOf } from './folders.ts';
import { codeFilesOf, codeFilesUnder, sampleOf } from './sample.ts';
import { type Place, placeOf } from './subject.ts';

const MAX_PARTS = 12;
const MAX_HOT_SYMBOLS = 14;
const MAX_HOT_IN_FILE = 2;

export type Part = Pick<Entry, 'path' | 'bytes' | 'files'> & { isFolder: boolean };

export interface Dependency {
  /** The paths of two parts. */
  from: string;
  to: string;
  /** How often a file of one uses a definition of the other, each such pair counted once. */
  uses: number;
}

export interface Overview {
  tree: Entry;
  /** Indexed files that hold no code, and are not in the tree. */
  otherFiles: number;
  /** The largest and the most used, largest first. */
  parts: Part[];
  /** Strongest first. */
  dependencies: Dependency[];
  hotSymbols: (Place & { files: number })[];
  /** When uses were counted in a sample, its number of files. Every count of uses is then an estimate. */
  sampledFiles?: number;
}

/** One name is listed once, a type stands for its members, and one file cannot fill the list. */
function hottest(usages: Usage[], scope: string): Overview['hotSymbols'] {
  const ranked = usages
    .map((usage) => ({ definition: usage.definition, files: userCountOf(usage) }))
    .filter(({ definition: { number, kind, file }, files }) => {
      const isMajor = number !== 0 && kind < Kind.Module && kind !== Kind.Constructor;
      return files > 0 && isMajor && isUnder(file.path, scope) && !isTestPath(file.path);
    })
    .sort((a, b) => b.files - a.files || byPlace(a.definition, b.definition));
  const hot: Overview['hotSymbols'] = [];
  for (const { definition, files } of ranked) {
    const isCovered = hot.some(({ name }) => name === definition.qualifiedName || name === definition.owner);
    if (isCovered || hot.filter(({ path }) => path === definition.file.path).length === MAX_HOT_IN_FILE) continue;
    if (hot.push({ ...placeOf(definition), files }) === MAX_HOT_SYMBOLS) break;
  }
  return hot;
}

function dependenciesAmong(usages: Usage[], partOf: (path: string) => string | undefined): Dependency[] {
  const between = new Map<string, Dependency>();
  for (const { definition, users } of usages) {
    const to = isTestPath(definition.file.path) ? undefined : partOf(definition.file.path);
    for (const { file, weight } of users) {
      const from = partOf(file.path);
      if (from === undefined || to === undefined || from === to) continue;
      const key = `${from}\0${to}`;
      between.set(key, { from, to, uses: (between.get(key)?.uses ?? 0) + weight });
    }
  }
  return [...between.values()]
    .map((each) => ({ ...each, uses: Math.round(each.uses) }))
    .sort((a, b) => b.uses - a.uses);
}

/** A small part that everything uses matters as much as a large one. */
function mainParts(parts: Entry[], dependencies: Dependency[]): Entry[] {
  const used = new Map<string, number>();
  for (const { to, uses } of dependencies) used.set(to, (used.get(to) ?? 0) + uses);
  const allUses = dependencies.reduce((sum, { uses }) => sum + uses, 1);
  const allBulk = parts.reduce((sum, { productBulk }) => sum + productBulk, 0);
  const standing = (part: Entry): number => part.productBulk / allBulk + (used.get(part.path) ?? 0) / allUses;
  const chosen = new Set(parts.toSorted((a, b) => standing(b) - standing(a)).slice(0, MAX_PARTS));
  return parts.filter((part) => chosen.has(part));
}

/** `scope` is a folder, or empty for the whole project. Uses from outside it do not count. */
export function overviewOf(snapshot: Snapshot, scope: string): Overview {
  const files = codeFilesUnder(codeFilesOf(snapshot), scope);
  const tree = treeOf(files);
  const parts = partsOf(tree);
  const partPaths = new Set(parts.map(({ path }) => path));
  function partOf(path: string): string | undefined {
    let above = path;
    while (above !== '' && !partPaths.has(above)) above = folderOf(above);
    return above || undefined;
  }

  const product = files.filter(({ path }) => !isTestPath(path));
  const groups = new Map(parts.map(({ path }) => [path, [] as IndexedFile[]]));
  for (const file of product) groups.get(partOf(file.path)!)?.push(file);
  const sample = sampleOf([...groups.values()]);
  const usages = [...usagesIn(snapshot, readingsOf(snapshot, sample)).values()];
  const dependencies = dependenciesAmong(usages, partOf);
  const main = mainParts(parts, dependencies);
  const isMain = (path: string): boolean => main.some((part) => part.path === path);
  return {
    tree,
    otherFiles: snapshot.paths().filter((path) => isUnder(path, scope)).length - files.length,
    parts: main.map(({ path, bytes, files: count, children }) => ({
      path,
      bytes,
      files: count,
      isFolder: children.length > 0,
    })),
    dependencies: dependencies.filter(({ from, to }) => isMain(from) && isMain(to)),
    hotSymbols: hottest(usages, scope),
    sampledFiles: sample.length < product.length ? sample.length : undefined,
  };
}
