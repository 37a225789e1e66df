// Which definitions were added, removed, renamed, moved or changed between two versions.
import { groupBy } from '../../../base/group.ts';
import { byPlace, idOf } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, isType } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../../inspections.ts';
import type { ChangedFile, Comparison } from '../versions/compare.ts';
import { type FileShapes, type Shape, shapesOf } from './shapes.ts';

/** With no `before` it was added, and with no `after` removed. */
export interface DefinitionChange {
  before?: Definition;
  after?: Definition;
  isRenamed: boolean;
  /** To another file or another owner. */
  isMoved: boolean;
  hasNewSignature: boolean;
  hasNewBody: boolean;
}

export interface DefinitionChanges {
  /** By place. */
  changes: DefinitionChange[];
  /** The files, on both sides, whose imports or top-level statements differ. */
  changedOutside: string[];
  /** What each definition in the changed files has become, by its `idOf`. Those that stayed the same are included. */
  successors: Map<string, Definition>;
  /** The changed files, less those that only one side could read: they would seem to have lost everything. */
  compared: ChangedFile[];
}

/** A body with fewer words may equal another by chance. */
const TELLING_WORDS = 4;
const LONG_WORDS = 16;
const LEAST_LIKENESS = 0.7;
/** Looking for likeness compares each with each. */
const MAX_COMPARED = 40_000;
const NO_SHAPES: FileShapes = { shapes: [], rest: [] };

const textOf = (words: string[]): string => words.join(' ');

/** Only definitions of one sort can be the same. */
function sortOf({ definition }: Shape): string {
  const { kind, ownerRef } = definition;
  if (isCallable(kind) || isType(kind)) return isType(kind) ? 'type' : 'call';
  return ownerRef !== 0 && definition.has(Flag.Assigned) ? 'assignment' : 'value';
}

function shapesIn(snapshot: Snapshot, path: string): FileShapes {
  const inspection = inspectionOf(snapshot, path);
  return inspection ? shapesOf(inspection) : NO_SHAPES;
}

/** The share of word pairs that two lists have in common. */
function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const each of a) if (b.has(each)) shared++;
  return (2 * shared) / (a.size + b.size);
}

/** Pairs old definitions with new ones, from the surest evidence down. */
class Matcher {
  readonly pairs = new Map<Shape, Shape>();
  readonly older: Set<Shape>;
  readonly newer: Set<Shape>;
  /** The new names of the types and modules that were renamed. */
  readonly #renamed = new Map<string, string>();
  readonly #members: Map<string, Shape[]>[];

  constructor(older: Shape[], newer: Shape[]) {
    this.older = new Set(older);
    this.newer = new Set(newer);
    this.#members = [older, newer].map((side) =>
      groupBy(side, ({ definition }) => definition.owner && `${definition.file.path} ${definition.owner}`),
    );
  }

  /** An old scope goes by its new name. */
  scopeOf(shape: Shape, isOld: boolean): string {
    if (!isOld || this.#renamed.size === 0) return shape.scope;
    return shape.scope.replace(/[^.]+/g, (name) => this.#renamed.get(name) ?? name);
  }

  #pair(old: Shape, next: Shape): void {
    this.pairs.set(old, next);
    this.older.delete(old);
    this.newer.delete(next);
    if (old.definition.name !== next.definition.name) this.#renamed.set(old.definition.name, next.definition.name);
  }

  #match(keyOf: (shape: Shape, isOld: boolean) => string | undefined, mustBeUnique = false): void {
    const candidates = groupBy(this.newer, (shape) => keyOf(shape, false));
    for (const [key, olds] of groupBy(this.older, (shape) => keyOf(shape, true))) {
      const nexts = candidates.get(key) ?? [];
      if (mustBeUnique && (olds.length > 1 || nexts.length > 1)) continue;
      nexts.slice(0, olds.length).forEach((next, index) => this.#pair(olds[index], next));
    }
  }

  #placeOf = (shape: Shape, isOld: boolean): string =>
    `${shape.definition.file.path} ${this.scopeOf(shape, isOld)} ${sortOf(shape)}`;

  /** What it says, apart from its name. A type is known by its members too. */
  #wordsOf(shape: Shape, isOld: boolean): string[] {
    const { file, name } = shape.definition;
    const members = isType(shape.definition.kind) ? this.#members[isOld ? 0 : 1].get(`${file.path} ${name}`) : [];
    const memberWords = (members ?? []).flatMap((each) => [each.definition.name, ...each.signature]);
    return [...shape.body, ...memberWords].filter((word) => word !== name && word !== '{' && word !== '}');
  }

  #matchNames(): void {
    const here = (shape: Shape, isOld: boolean) => `${this.#placeOf(shape, isOld)} ${shape.definition.name}`;
    const isDeclared = (shape: Shape) => shape.definition.has(Flag.Bodiless);
    this.#match((shape, isOld) => `${here(shape, isOld)} ${textOf(shape.signature)} ${textOf(shape.body)}`);
    this.#match((shape, isOld) => `${here(shape, isOld)} ${textOf(shape.signature)} ${isDeclared(shape)}`);
    // `Task` and `Task<T>` may stand side by side.
    const typeArity = ({ definition }: Shape) => (isType(definition.kind) ? definition.arity.max : '');
    this.#match((shape, isOld) => `${here(shape, isOld)} ${isDeclared(shape)} ${typeArity(shape)}`);
    this.#match(here);
    const anywhere = (shape: Shape, isOld: boolean) =>
      `${this.scopeOf(shape, isOld)} ${sortOf(shape)} ${shape.definition.name} ${shape.definition.file.language.name}`;
    this.#match((shape, isOld) => `${anywhere(shape, isOld)} ${textOf(shape.signature)} ${textOf(shape.body)}`);
    this.#match(anywhere, true);
    // A constructor is renamed with its type, and may go to another file with it.
    const isNamedAsType = ({ definition: { kind, name, owner } }: Shape) => isCallable(kind) && name === owner;
    this.#match(
      (shape, isOld) => (isNamedAsType(shape) ? `${this.scopeOf(shape, isOld)} ${textOf(shape.signature)}` : undefined),
      true,
    );
  }

  #matchContent(isWanted: (shape: Shape) => boolean): void {
    const content =
      (least: number, keyOf: (shape: Shape, isOld: boolean) => string) => (shape: Shape, isOld: boolean) => {
        const words = isWanted(shape) ? this.#wordsOf(shape, isOld) : [];
        return words.length < least ? undefined : `${keyOf(shape, isOld)} ${textOf(shape.signature)} ${textOf(words)}`;
      };
    this.#match(
      content(TELLING_WORDS, (shape) => shape.definition.name),
      true,
    );
    this.#match(content(2, this.#placeOf), true);
    this.#match(content(LONG_WORDS, sortOf), true);
    // One with little or no body has to stand where the old one did. Empty functions are all alike.
    const isEmptyFunction = (shape: Shape, isOld: boolean) =>
      isCallable(shape.definition.kind) &&
      !shape.definition.has(Flag.Bodiless) &&
      this.#wordsOf(shape, isOld).length < 2;
    this.#match(
      (shape, isOld) =>
        isWanted(shape) && !isEmptyFunction(shape, isOld)
          ? `${this.#placeOf(shape, isOld)} ${shape.definition.number} ${textOf([...shape.signature, ...shape.body])}`
          : undefined,
      true,
    );
    const placeOf = (isOld: boolean) => (shape: Shape) => (isWanted(shape) ? this.#placeOf(shape, isOld) : undefined);
    const candidates = groupBy(this.newer, placeOf(false));
    for (const [key, olds] of groupBy(this.older, placeOf(true))) this.#matchAlike(olds, candidates.get(key) ?? []);
  }

  #matchAlike(olds: Shape[], nexts: Shape[]): void {
    if (olds.length * nexts.length > MAX_COMPARED) return;
    const prints = (side: Shape[], isOld: boolean) =>
      side.flatMap((shape) => {
        const words = this.#wordsOf(shape, isOld);
        return words.length < LONG_WORDS
          ? []
          : { shape, print: new Set(words.map((word, at) => `${words[at - 1]} ${word}`)) };
      });
    const candidates = prints(nexts, false);
    const scored = prints(olds, true).flatMap((old) =>
      candidates.map((next) => ({ old: old.shape, next: next.shape, score: likeness(old.print, next.print) })),
    );
    for (const { old, next, score } of scored.sort((a, b) => b.score - a.score))
      if (score >= LEAST_LIKENESS && this.older.has(old) && this.newer.has(next)) this.#pair(old, next);
  }

  run(): this {
    this.#matchNames();
    // Types go first, so that their members are found under the new name.
    this.#matchContent((shape) => isType(shape.definition.kind));
    this.#matchNames();
    this.#matchContent(() => true);
    this.#matchNames();
    return this;
  }
}

export function changedDefinitions({ before, after, files }: Comparison): DefinitionChanges {
  const isRead = (snapshot: Snapshot, path: string) => snapshot.fileAt(path) !== undefined;
  const compared = files.filter(
    ({ path, status }) => status !== 'changed' || (isRead(before, path) && isRead(after, path)),
  );
  const sides = compared.map((file) => ({
    ...file,
    old: shapesIn(before, file.path),
    next: shapesIn(after, file.path),
  }));
  const matcher = new Matcher(
    sides.flatMap(({ old }) => old.shapes),
    sides.flatMap(({ next }) => next.shapes),
  ).run();
  const unpaired = { isRenamed: false, isMoved: false, hasNewSignature: false, hasNewBody: false };
  const changes: DefinitionChange[] = [
    ...[...matcher.older].map(({ definition }) => ({ before: definition, ...unpaired })),
    ...[...matcher.newer].map(({ definition }) => ({ after: definition, ...unpaired })),
  ];
  const successors = new Map<string, Definition>();
  for (const [old, next] of matcher.pairs) {
    successors.set(idOf(old.definition), next.definition);
    const differences = {
      isRenamed: old.definition.name !== next.definition.name,
      isMoved:
        old.definition.file.path !== next.definition.file.path ||
        ![old.scope, matcher.scopeOf(old, true)].includes(next.scope),
      hasNewSignature: textOf(old.signature) !== textOf(next.signature),
      hasNewBody: textOf(old.body) !== textOf(next.body),
    };
    if (Object.values(differences).includes(true))
      changes.push({ before: old.definition, after: next.definition, ...differences });
  }
  return {
    changes: changes.sort((a, b) => byPlace((a.after ?? a.before)!, (b.after ?? b.before)!)),
    changedOutside: sides
      .filter(({ status, old, next }) => status === 'changed' && textOf(old.rest) !== textOf(next.rest))
      .map(({ path }) => path),
    successors,
    compared,
  };
}
