// Which files use which definitions, across a whole project. Only uses that bind for sure count.
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Flag, isType, Kind, Op, Role } from '../scan/format.ts';
import { languageOf } from '../scan/languages/choose.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { type Binder, binderFor } from './bind/binder.ts';
import { principalOf } from './graph.ts';
import { idOf } from './lookup.ts';
import { isInTestModule, isTestPath } from './test-code.ts';

/** About this much code is read whole. Of more, a sample of this size is read. */
const MAX_BYTES_READ = 16 * 2 ** 20;
/** A larger file is mostly generated, and would use up a sample. */
const MAX_SAMPLED_SIZE = 2 ** 18;

export interface Sample {
  file: IndexedFile;
  /** How many files it stands for. */
  weight: number;
}

export interface Usage {
  definition: Definition;
  /** How many other files use it, tests aside. */
  files: number;
  /** Grows with the files that use it and, more slowly, with the definitions in each that do. */
  centrality: number;
}

/** What a use is worth in a test and in the definition's own file, beside one from another file. */
const TEST_WEIGHT = 0.25;
const HOME_WEIGHT = 0.5;

export function codeFilesOf(snapshot: Snapshot): IndexedFile[] {
  const noSource = new Uint8Array();
  // Only its first line tells the language of a script with no ending.
  const isCode = (file: IndexedFile): boolean =>
    !(/\.[^/]*$/.test(file.path) ? languageOf(file.path, noSource) : snapshot.facts(file).language).prose;
  return [...snapshot.files()].filter(isCode).sort(byPath);
}

const bytesOf = (files: IndexedFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

/** All the files if they are few enough, else every n-th of each group. A small group is sampled more densely. */
export function sampleOf(groups: IndexedFile[][]): Sample[] {
  if (bytesOf(groups.flat()) <= MAX_BYTES_READ) return groups.flat().map((file) => ({ file, weight: 1 }));
  const usual = groups.map((files) => files.filter(({ size }) => size <= MAX_SAMPLED_SIZE));
  const allShares = usual.reduce((sum, files) => sum + Math.sqrt(bytesOf(files)), 0);
  return usual.flatMap((files) => {
    const step = Math.min(Math.ceil((Math.sqrt(bytesOf(files)) * allShares) / MAX_BYTES_READ), files.length) || 1;
    const chosen = files.filter((_, index) => index % step === step >> 1);
    return chosen.map((file) => ({ file, weight: files.length / chosen.length }));
  });
}

/** Looking a name up is the main cost, and most names are in too few of a sample's files to say anything. */
export function commonNamesIn(snapshot: Snapshot, sample: Sample[]): (name: string) => boolean {
  const meanWeight = sample.reduce((sum, { weight }) => sum + weight, 0) / sample.length;
  const least = 1 + Math.round(Math.log10(meanWeight));
  if (least <= 1) return () => true;
  const counts = new Map<string, number>();
  for (const { file } of sample) {
    const facts = snapshot.facts(file);
    for (const name of facts.nameRefs().map((nameRef) => facts.nameAt(nameRef)))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return (name) => (counts.get(name) ?? 0) >= least;
}

/** Reading a field of a value is the commonest use, the dearest to bind, and says the least. */
function isWorthBinding({ file, role, receiver }: Occurrence): boolean {
  if (role !== Role.MemberUse) return role <= Role.MemberCall || role === Role.Import;
  return file.op(receiver) === Op.Name && !file.language.directives;
}

function stepsBetween(from: string, to: string): [up: number, down: number] {
  const [start, end] = [from.split('/'), to.split('/')];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [start.length - shared, end.length - shared];
}

/** Of one name's definitions for several platforms, or its copies, the nearest stands for all. */
function nearestTo({ path }: FileFacts, targets: Definition[]): Definition {
  const ranked = principalOf(targets).map((target) => ({ target, steps: stepsBetween(path, target.file.path) }));
  return ranked.sort((a, b) => a.steps[0] - b.steps[0] || a.steps[1] - b.steps[1])[0].target;
}

function targetOf(binder: Binder, use: Occurrence): Definition | undefined {
  const { targets, isOpen } = binder.bind(use);
  if (isOpen || targets.length === 0) return undefined;
  const target = targets.length === 1 ? targets[0] : nearestTo(use.file, targets);
  return target.kind === Kind.Import || target.kind === Kind.Module || target.kind === Kind.Field ? undefined : target;
}

/** What a file uses, with the numbers of the definitions that use it. To use a member is to use its type. */
function usedBy(binder: Binder, file: FileFacts, isWanted: (name: string) => boolean) {
  const used = new Map<string, { definition: Definition; scopes: Set<number> }>();
  function note(definition: Definition, scope: number): void {
    const id = idOf(definition);
    if (!used.get(id)?.scopes.add(scope)) used.set(id, { definition, scopes: new Set([scope]) });
  }
  for (const nameRef of file.nameRefs()) {
    if (!isWanted(file.nameAt(nameRef))) continue;
    let last: Occurrence | undefined;
    for (const use of file.occurrencesAt(nameRef)) {
      if (!isWorthBinding(use) || (use.scope === last?.scope && use.receiver === last.receiver)) continue;
      const target = targetOf(binder, (last = use));
      if (target === undefined) continue;
      note(target, use.scope);
      const { parent } = target;
      if (parent !== undefined && isType(parent.kind) && !parent.has(Flag.Anonymous)) note(parent, use.scope);
    }
  }
  return used;
}

export class UsageCounter {
  readonly usages = new Map<string, Usage>();
  readonly #snapshot: Snapshot;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  /** Counts a file's uses of the wanted names. Returns what it uses of other files, outside tests. */
  read({ file, weight }: Sample, isWanted: (name: string) => boolean): Definition[] {
    const facts = this.#snapshot.facts(file);
    const isTestFile = isTestPath(file.path);
    const elsewhere: Definition[] = [];
    for (const [id, { definition, scopes }] of usedBy(binderFor(this.#snapshot), facts, isWanted)) {
      let usage = this.usages.get(id);
      if (!usage) this.usages.set(id, (usage = { definition, files: 0, centrality: 0 }));
      const isInTests = isTestFile || [...scopes].every((scope) => isInTestModule(facts.definition(scope)));
      const isAtHome = definition.file.path === file.path;
      usage.centrality += Math.sqrt(scopes.size) * (isAtHome ? HOME_WEIGHT : weight) * (isInTests ? TEST_WEIGHT : 1);
      if (isAtHome || isInTests) continue;
      usage.files += weight;
      elsewhere.push(definition);
    }
    return elsewhere;
  }
}
