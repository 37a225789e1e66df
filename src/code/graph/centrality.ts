// How much each definition is used across a whole project, by the graph's sure edges.
import { idOf } from '../lookup.ts';
import { folderOf } from '../paths.ts';
import type { Sample } from '../query/sample.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Flag, isType, Kind, Op, Role } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { targetsOf } from './edges.ts';
import { isTestScope } from './test-code.ts';

const MAX_NAMES_SAMPLED = 2500;
/** What a use is worth in a test and in the definition's own file, beside one from another file. */
const TEST_WEIGHT = 0.25;
const HOME_WEIGHT = 0.5;

export interface Reading extends Sample {
  /** Only these names are looked up. */
  isWanted(name: string): boolean;
}

export interface Usage {
  definition: Definition;
  /** The other files that use it, tests aside. */
  users: Sample[];
  /** Grows with the files that use it and, more slowly, with the definitions in each that do. */
  centrality: number;
}

/** A file's edges to the same definitions. `scopes` number the definitions around them. */
interface Edges {
  targets: Definition[];
  scopes: number[];
}

export const userCountOf = (usage: Usage | undefined): number =>
  Math.round(usage?.users.reduce((sum, { weight }) => sum + weight, 0) ?? 0);

/** Reading a field, or calling through one, is the dearest use to resolve and says the least. */
function isCounted({ file, role, receiver }: Occurrence): boolean {
  const hasMethods = file.language.entries?.functionHolders !== 'none';
  if (role === Role.MemberUse) return hasMethods && file.op(receiver) === Op.Name;
  if (role === Role.MemberCall) return hasMethods;
  return role === Role.Use || role === Role.Call || role === Role.Import;
}

/** Looking a name up in a large index is the main cost, so a sample is read for its commonest names alone. */
export function readingsOf(snapshot: Snapshot, sample: Sample[]): Reading[] {
  if (sample.every(({ weight }) => weight === 1)) return sample.map((each) => ({ ...each, isWanted: () => true }));
  const counts = new Map<string, number>();
  for (const { file } of sample) {
    const facts = snapshot.facts(file);
    for (const nameRef of facts.nameRefs()) {
      const name = facts.occurrencesAt(nameRef).some(isCounted) && facts.nameAt(nameRef);
      if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MAX_NAMES_SAMPLED);
  const names = new Set(commonest.map(([name]) => name));
  return sample.map((each) => ({ ...each, isWanted: (name) => names.has(name) }));
}

function edgesIn(snapshot: Snapshot, file: FileFacts, isWanted: Reading['isWanted']): Edges[] {
  const found: Edges[] = [];
  for (const nameRef of file.nameRefs()) {
    if (!isWanted(file.nameAt(nameRef))) continue;
    let last: Occurrence | undefined;
    for (const use of file.occurrencesAt(nameRef)) {
      if (!isCounted(use) || (use.scope === last?.scope && use.receiver === last.receiver)) continue;
      const targets = targetsOf(snapshot, (last = use));
      if (targets.length === 0) continue;
      if (found.at(-1)?.targets[0] === targets[0]) found.at(-1)!.scopes.push(use.scope);
      else found.push({ targets, scopes: [use.scope] });
    }
  }
  return found;
}

/** To use a member is to use its type. */
function creditedFor(target: Definition): Definition[] {
  const { kind, parent } = target;
  if (kind === Kind.Import || kind === Kind.Module || kind === Kind.Field) return [];
  return parent !== undefined && isType(parent.kind) && !parent.has(Flag.Anonymous) ? [target, parent] : [target];
}

/** By the `idOf` of each definition that is used. */
export function usagesIn(snapshot: Snapshot, readings: Reading[]): Map<string, Usage> {
  const read = readings.map((reading) => {
    const facts = snapshot.facts(reading.file);
    return { reading, facts, edges: edgesIn(snapshot, facts, reading.isWanted) };
  });
  const standings = new Map<string, number>();
  for (const { targets } of read.flatMap(({ edges }) => edges))
    if (targets.length === 1) standings.set(targets[0].file.path, (standings.get(targets[0].file.path) ?? 0) + 1);
  /** Of a definition's versions for several platforms, the one beside its user or in the most used file is counted. */
  function creditedVersion(user: FileFacts, targets: Definition[]): Definition {
    const standingOf = ({ file: { path } }: Definition): number =>
      folderOf(path) === folderOf(user.path) ? Infinity : (standings.get(path) ?? 0);
    return targets.reduce((best, each) => (standingOf(each) > standingOf(best) ? each : best));
  }

  const usages = new Map<string, Usage>();
  for (const { reading, facts, edges } of read) {
    const scopesOf = new Map<Usage, Set<number>>();
    for (const { targets, scopes } of edges) {
      for (const definition of creditedFor(creditedVersion(facts, targets))) {
        const id = idOf(definition);
        const usage = usages.get(id) ?? { definition, users: [], centrality: 0 };
        const all = scopesOf.get(usage) ?? new Set();
        for (const scope of scopes) all.add(scope);
        usages.set(id, usage);
        scopesOf.set(usage, all);
      }
    }
    for (const [usage, scopes] of scopesOf) {
      const isInTests = [...scopes].every((scope) => isTestScope(facts, scope));
      const isAtHome = usage.definition.file.path === facts.path;
      usage.centrality +=
        Math.sqrt(scopes.size) * (isAtHome ? HOME_WEIGHT : reading.weight) * (isInTests ? TEST_WEIGHT : 1);
      if (!isAtHome && !isInTests) usage.users.push(reading);
    }
  }
  return usages;
}
