// The tests that a change can make fail.
import { UserError } from '../../../base/errors.ts';
import { suggestionsFor } from '../../query/missing.ts';
import { isUnder } from '../../query/references.ts';
import { findSubject } from '../../query/subject.ts';
import { isTestPath } from '../../graph/test-code.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, Kind } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { changedDefinitions } from '../diff/definitions.ts';
import { isDocument } from '../mentions.ts';
import { compareRange, type Comparison, type WorkingTree } from '../versions/compare.ts';
import { Commands, isRunnable, type TestFile } from './commands.ts';
import { Spread } from './spread.ts';
import { lastPart } from '../../paths.ts';

export interface PlanRequest {
  /** Files or folders, from the project's root. All that they define counts as changed. */
  files?: string[];
  symbols?: string[];
  /** A revision or a range. With nothing else given, it is `HEAD`. */
  diff?: string;
  /** What a folder in `diff` is relative to. */
  cwd?: string;
}

export interface TestPlan {
  /** The names of the definitions, and the paths of the files that changed outside any. */
  changed: string[];
  /** Nearest first. */
  tests: TestFile[];
  /** Tests in a file with the code that they test. */
  inline: TestFile[];
  /** How many test files the project has. */
  testFiles: number;
  /** Changed files that are not code, and that no code names. */
  untraced: string[];
  /** The change reaches too much to follow. `tests` is then only a part, and `commands` run everything. */
  isCut: boolean;
  commands: string[];
  /** What runs every test, where the plan may not be enough. */
  fallback: string[];
}

/** A plan that holds all of a larger suite does not name each file in its command. */
const MAX_SPELLED_OUT = 5;

class Changes {
  readonly names = new Set<string>();
  /** Files that are not code. */
  readonly others: string[] = [];
  readonly spread: Spread;
  private readonly snapshot: Snapshot;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.spread = new Spread(snapshot);
  }

  private addOther(path: string): void {
    if (isDocument(path) && !isTestPath(path)) return;
    this.names.add(path);
    this.others.push(path);
    this.spread.addMentionsOf(lastPart(path));
  }

  private addFile(path: string): void {
    const indexed = this.snapshot.fileAt(path);
    const file = indexed && this.snapshot.facts(indexed);
    if (file === undefined || file.language.prose) return this.addOther(path);
    this.names.add(path);
    this.spread.addModule(file);
    for (const each of file.definitions())
      if (each.kind !== Kind.Import && !each.has(Flag.Anonymous)) this.spread.addDefinition(each);
  }

  addPath(given: string): void {
    const paths = [...this.snapshot.files(), ...this.snapshot.skipped()]
      .map(({ path }) => path)
      .filter((path) => isUnder(path, given));
    if (paths.length === 0)
      throw new UserError(
        `${given} is not in the index. Give the path of a file that is not ignored, from the project root.`,
      );
    for (const path of paths) this.addFile(path);
  }

  addSymbol(name: string): void {
    const subject = findSubject(this.snapshot, { name });
    if (subject.definitions.length === 0) {
      const nearest = suggestionsFor(this.snapshot, subject);
      throw new UserError(
        `No definition of ${name}. ${nearest.length > 0 ? `Nearest: ${nearest.join(', ')}` : 'Check the name.'}`,
      );
    }
    this.names.add(subject.asked);
    for (const each of subject.definitions) this.spread.addDefinition(each);
  }

  addComparison(comparison: Comparison): void {
    const { changes, changedOutside } = changedDefinitions(comparison);
    for (const { before, after, isRenamed, isMoved } of changes) {
      this.names.add((after ?? before)!.qualifiedName);
      if (after !== undefined) this.spread.addDefinition(after);
      if (before !== undefined && (after === undefined || isRenamed || isMoved)) this.spread.addRemoved(before);
    }
    for (const path of changedOutside) this.addFile(path);
    for (const { path, status } of comparison.files) {
      const side = status === 'removed' ? comparison.before : comparison.after;
      const indexed = side.fileAt(path);
      if (indexed === undefined || side.facts(indexed).language.prose) this.addOther(path);
      else if (status !== 'changed') {
        this.names.add(path);
        this.spread.addModule(side.facts(indexed));
      }
    }
  }
}

/** The tests among what was reached in a file. None if something was reached that any of its tests may depend on. */
function namesOf(reached: Set<Definition | undefined>): string[] {
  const all = [...reached];
  if (!all.every((each) => each !== undefined)) return [];
  const tests = all.filter(
    (each) => isCallable(each.kind) && !(each.parent !== undefined && isCallable(each.parent.kind)),
  );
  return [...new Set(tests.sort((a, b) => a.line - b.line).map((each) => each.qualifiedName))];
}

export function planTests(working: WorkingTree, { files = [], symbols = [], diff, cwd }: PlanRequest): TestPlan {
  const isDiffed = diff !== undefined || files.length + symbols.length === 0;
  const comparison = isDiffed ? compareRange(working, diff, cwd) : undefined;
  const snapshot = comparison?.after ?? working.snapshot;
  const changes = new Changes(snapshot);
  if (comparison !== undefined) changes.addComparison(comparison);
  for (const path of files) changes.addPath(path);
  for (const name of symbols) changes.addSymbol(name);
  const { spread } = changes;
  spread.run();

  const suite = [...snapshot.files()].filter((file) => isRunnable(snapshot, file)).map(({ path }) => path);
  const reached = new Map([...spread.tests].map(([path, definitions]) => [path, namesOf(definitions)]));
  for (const path of suite) if (spread.isInTestFolder(path)) reached.set(path, []);
  const planned = [...reached.keys()]
    .filter((path) => snapshot.fileAt(path))
    .map((path) => ({ path, names: reached.get(path)! }));
  const tests = planned.filter(({ path }) => suite.includes(path));
  const inline = planned.filter(({ path }) => !isTestPath(path));
  const untraced = changes.others.filter((path) => !spread.mentioned.has(lastPart(path)));
  const isCut = spread.budget.isSpent;
  const everything = (): string[] =>
    new Commands(snapshot, 'posix').all([...suite.map((path) => ({ path, names: [] })), ...inline]);
  const isWholeSuite = tests.length === suite.length;
  const isDoubtful = changes.names.size > 0 && (untraced.length > 0 || tests.length + inline.length === 0);
  return {
    changed: [...changes.names],
    tests,
    inline,
    testFiles: suite.length,
    untraced,
    isCut,
    commands:
      isCut || (isWholeSuite && suite.length > MAX_SPELLED_OUT)
        ? everything()
        : new Commands(snapshot, 'posix').some([...tests, ...inline], true),
    fallback: !isCut && isDoubtful ? everything() : [],
  };
}
