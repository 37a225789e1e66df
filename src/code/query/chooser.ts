import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, importerMark, Kind, Op, WILDCARD } from '../scan/format.ts';
import { nameKey } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { folderOf } from '../paths.ts';
import { Memo } from '../lookup.ts';

/** Turning to a folder less than this often, beside the favourite, is no habit. */
const HABIT_SHARE = 0.25;

const topOf = (path: string): string => path.split('/', 1)[0];

function bodiesAmong(targets: Definition[]): Definition[] {
  const bodies = targets.filter((each) => !each.has(Flag.Bodiless));
  return bodies.length > 0 ? bodies : targets;
}

function includesOf(file: FileFacts): string[] {
  return file
    .definitionsNamed(WILDCARD)
    .filter(({ typeNode }) => file.op(typeNode) === Op.Module)
    .map(({ typeNode }) => file.nameAt(file.operand(typeNode, 1)).replace(/^(?:\.\.?\/)+/, ''));
}

/** Picks one of a name's definitions for several platforms, or of its copies, to stand for them all. */
export class Chooser {
  readonly #snapshot: Snapshot;
  /** How often, where there is no doubt, code under one top folder turns to another. */
  readonly #habits = new Map<string, Map<string, number>>();
  readonly #importers = new Memo<string, number>();
  readonly #includes = new Memo<string, string[]>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  learn(user: string, targets: Definition[]): void {
    const [{ file }, ...others] = bodiesAmong(targets);
    if (others.length > 0 || folderOf(file.path) === folderOf(user)) return;
    const habits = this.#habits.get(topOf(user)) ?? new Map<string, number>();
    this.#habits.set(topOf(user), habits.set(topOf(file.path), (habits.get(topOf(file.path)) ?? 0) + 1));
  }

  #habitOf(user: string, path: string): number {
    const habits = this.#habits.get(topOf(user));
    const count = habits?.get(topOf(path)) ?? 0;
    return count > 0 && count >= HABIT_SHARE * Math.max(...habits!.values()) ? count : 0;
  }

  /** Where files include each other, only what is linked can be seen from afar with no `#include`. */
  #isInSight(user: FileFacts, target: Definition): boolean {
    const { path } = target.file;
    const isLinked = (target.kind === Kind.Function || target.kind === Kind.Variable) && !target.has(Flag.Static);
    if (!user.language.directives || isLinked || topOf(path) === topOf(user.path)) return true;
    const included = this.#includes.get(user.path, () => includesOf(user));
    return this.#habitOf(user.path, path) > 0 || included.some((ending) => `/${path}`.endsWith(`/${ending}`));
  }

  /** The one beside its user, else where that usually turns, else nearest the root, else in the file most imported. */
  choose(file: FileFacts, targets: Definition[]): Definition | undefined {
    const user = file.path;
    const merits: ((path: string) => number)[] = [
      (path) => Number(folderOf(path) === folderOf(user)),
      (path) => this.#habitOf(user, path),
      (path) => -path.split('/').length,
      (path) => this.#importers.get(path, () => this.#snapshot.postings(nameKey(importerMark(path))).length),
    ];
    let left = bodiesAmong(targets.filter((target) => this.#isInSight(file, target)));
    for (const meritOf of merits) {
      if (left.length < 2) break;
      const scores = left.map((each) => meritOf(each.file.path));
      const best = scores.reduce((a, b) => Math.max(a, b));
      left = left.filter((_, index) => scores[index] === best);
    }
    return left[0];
  }
}
