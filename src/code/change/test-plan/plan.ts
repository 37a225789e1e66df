// The tests that a change can make fail.
import { UserError } from '../../../base/errors.ts';
import { fileOf, isDefinition, type Node } from '../../graph/edges.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { isDocument } from '../../languages/texts.ts';
import { knownPaths, textAt } from '../../lookup.ts';
import { folderOf, isUnder, stemOf } from '../../paths.ts';
import { methodsUnder } from '../../query/hierarchy.ts';
import { definitionsBehind, suggestionsFor } from '../../query/missing.ts';
import { findSubject } from '../../query/subject.ts';
import type { FileFacts } from '../../scan/facts.ts';
import { Flag, isCallable, Kind } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { changedDefinitions } from '../diff/definitions.ts';
import { compareRange, type Comparison, type WorkingTree } from '../versions/compare.ts';
import { Affected, type AffectedFile, MAX_SPELLED_OUT } from './affected.ts';
import { Commands, holdsMarkedTests, isRunnable, type Shell, type TestFile } from './commands.ts';
import { DocTests, type DocumentedFile } from './doc-tests.ts';

export interface PlanRequest {
  /** Files or folders, from the project's root. All that they define counts as changed. */
  files?: string[];
  symbols?: string[];
  /** A revision or a range. With nothing else given, it is `HEAD`. */
  diff?: string;
  /** What a folder in `diff` is relative to. */
  cwd?: string;
  /** What the commands are written for. The default is PowerShell on Windows, outside Git's Bash. */
  shell?: Shell;
}

export interface TestPlan {
  /** The names of the definitions, and the paths of the files that changed outside any. */
  changed: string[];
  /** The likeliest to fail first. */
  tests: TestFile[];
  /** Tests in a file with the code that they test. */
  inline: TestFile[];
  /** Files whose documentation holds examples that are run. A test that loads them is among `tests`. */
  docTests: string[];
  /** How many test files the project has. */
  testFiles: number;
  /** Changed files that are not code, and that no code names. */
  untraced: string[];
  /** The change reaches too much to follow. `tests` is then only a part, and `commands` run everything. */
  isCut: boolean;
  /** What runs the likeliest tests alone: a tenth of the files, or three. None if that is all of them. */
  first: { paths: string[]; commands: string[] };
  commands: string[];
  /** What runs every test, where the plan may not be enough. */
  fallback: string[];
}

/** The documents that are for people. A program may read the others: tables, styles, locks, snapshots. */
const WRITING = /\.(?:md|markdown|rst|adoc|org|tex|man|\d)$|(?:^|\/)(?:[^./]+|(?:docs?\/.*|[A-Z]+)\.txt)$/;
const FIRST_SHARE = 0.1;
const MIN_FIRST = 3;

function differsInReadComments({ before, after }: Comparison, { path, language }: FileFacts): boolean {
  const pattern = language.tests?.readComments;
  if (pattern === undefined || !isTestPath(path)) return false;
  return String(textAt(before, path).match(pattern)) !== String(textAt(after, path).match(pattern));
}

class Changes {
  readonly names = new Set<string>();
  readonly nodes: Node[] = [];
  /** Files that are not code, and that no code names. */
  readonly untraced: string[] = [];
  /** Files whose doc tests have changed themselves. */
  readonly documented: DocumentedFile[] = [];
  readonly #snapshot: Snapshot;
  readonly #docs: DocTests;
  readonly #affected: Affected;

  constructor(snapshot: Snapshot, affected: Affected, docs: DocTests) {
    this.#docs = docs;
    this.#snapshot = snapshot;
    this.#affected = affected;
  }

  #add(nodes: Node[]): void {
    for (const node of nodes) this.nodes.push(node);
  }

  #addDocumented(files: DocumentedFile[]): void {
    for (const file of files) {
      this.names.add(file.path);
      this.documented.push(file);
    }
  }

  #addOther(path: string): void {
    if ((isDocument(path) && WRITING.test(path) && !isTestPath(path)) || this.names.has(path)) return;
    this.names.add(path);
    const users = this.#affected.usersOfFile(path);
    if (users.every((each) => fileOf(each).language.prose)) this.untraced.push(path);
    this.#add(users);
  }

  #addFile(path: string): void {
    const indexed = this.#snapshot.fileAt(path);
    const file = indexed && this.#snapshot.facts(indexed);
    if (file === undefined || file.language.prose) return this.#addOther(path);
    this.names.add(path);
    this.#add([file, ...file.definitions().filter((each) => each.kind !== Kind.Import && !each.has(Flag.Anonymous))]);
  }

  addPath(given: string): void {
    const paths = knownPaths(this.#snapshot).filter((path) => isUnder(path, given));
    if (paths.length === 0)
      throw new UserError(
        `${given} is not in the index. Give the path of a file that is not ignored, from the project root.`,
      );
    this.#addDocumented(this.#docs.among(paths));
    for (const path of paths) this.#addFile(path);
  }

  addSymbol(name: string): void {
    const subject = findSubject(this.#snapshot, { name });
    const own = definitionsBehind(this.#snapshot, subject);
    const definitions = own.length > 0 || subject.isNarrowed ? own : methodsUnder(this.#snapshot, subject.name);
    if (definitions.length === 0) {
      const nearest = suggestionsFor(this.#snapshot, subject);
      throw new UserError(
        `No definition of ${name}. ${nearest.length > 0 ? `Nearest: ${nearest.join(', ')}` : 'Check the name.'}`,
      );
    }
    this.names.add(subject.asked);
    this.#add(definitions);
  }

  addComparison(comparison: Comparison): void {
    const { changes, changedOutside } = changedDefinitions(comparison);
    for (const { before, after, isRenamed, isMoved } of changes) {
      this.names.add((after ?? before)!.qualifiedName);
      if (after !== undefined) this.#add([after]);
      if (before !== undefined && (after === undefined || isRenamed || isMoved))
        this.#add(this.#affected.usersOfName(before.name));
    }
    for (const path of changedOutside) this.#addFile(path);
    const paths = comparison.files.map(({ path }) => path);
    this.#addDocumented(this.#docs.among(paths, comparison.before));
    for (const { path, status } of comparison.files) {
      const side = status === 'removed' ? comparison.before : comparison.after;
      const indexed = side.fileAt(path);
      if (indexed === undefined || side.facts(indexed).language.prose) this.#addOther(path);
      else if (status !== 'changed' || differsInReadComments(comparison, side.facts(indexed))) {
        this.names.add(path);
        this.#add([side.facts(indexed)]);
      }
    }
  }
}

/** The tests among what was reached in a file. None if something was reached that any of its tests may depend on. */
function namesOf(reached: Node[]): string[] {
  if (!reached.every(isDefinition)) return [];
  const tests = reached.filter(
    (each) => isCallable(each.kind) && !(each.parent !== undefined && isCallable(each.parent.kind)),
  );
  return [...new Set(tests.sort((a, b) => a.line - b.line).map((each) => each.qualifiedName))];
}

/** Without a plural's ending, and without the short ones, which say little. */
const wordsIn = (text: string): string[] =>
  (text.match(/[A-Z]?[a-z]{4,}/g) ?? []).map((word) => word.toLowerCase().replace(/s$/, ''));

/** By distance. A file counts as nearer if it is named after a changed file, shares a word with the change, or lies beside it. */
function likeliestFirst(reached: Map<string, AffectedFile>, changed: Node[]): string[] {
  const paths = [...new Set(changed.map((each) => fileOf(each).path))];
  const bare = (path: string): string => stemOf(path).replace(/^test_?|[_-]?(?:tests?|spec)$/gi, '');
  const [stems, folders] = [new Set(paths.map(bare)), new Set(paths.map(folderOf))];
  const words = new Set([...stems, ...changed.filter(isDefinition).map((each) => each.qualifiedName)].flatMap(wordsIn));
  const scored = Array.from(reached, ([path, { distance, nodes }]) => {
    const naming = stems.has(bare(path)) ? 20 : wordsIn(bare(path)).some((word) => words.has(word)) ? 4 : 0;
    return { path, score: distance - naming - (folders.has(folderOf(path)) ? 2 : 0), breadth: nodes.length };
  });
  return scored.sort((a, b) => a.score - b.score || b.breadth - a.breadth).map(({ path }) => path);
}

const shellOf = (env: WorkingTree['env']): Shell =>
  process.platform === 'win32' && env.MSYSTEM === undefined ? 'powershell' : 'posix';

export function planTests(working: WorkingTree, request: PlanRequest): TestPlan {
  const { files = [], symbols = [], diff, cwd, shell = shellOf(working.env) } = request;
  const isDiffed = diff !== undefined || files.length + symbols.length === 0;
  const comparison = isDiffed ? compareRange(working, diff, cwd) : undefined;
  const snapshot = comparison?.after ?? working.snapshot;
  const suite = snapshot
    .paths()
    .filter(isTestPath)
    .map((path) => snapshot.fileAt(path)!)
    .filter((file) => isRunnable(snapshot, file));
  const affected = new Affected(snapshot, suite);
  const inSuite = new Set(suite.map(({ path }) => path));
  const commands = new Commands(snapshot, shell);
  const docs = new DocTests(snapshot, commands, inSuite);
  const changes = new Changes(snapshot, affected, docs);
  if (comparison !== undefined) changes.addComparison(comparison);
  for (const path of files) changes.addPath(path);
  for (const name of symbols) changes.addSymbol(name);

  const hasDocTests = changes.nodes.some((each) => docs.filesOf(fileOf(each).language).length > 0);
  const reached = affected.testsReachedFrom(changes.nodes, hasDocTests);
  const documented = [...new Set([...changes.documented, ...docs.reachedBy(affected.passed)])];
  const docRuns = documented.flatMap(({ runBy }) => runBy);
  const loaders = new Set(docRuns.flatMap(({ path, runners }) => (runners === undefined ? path : [])));
  const isInline = (path: string): boolean => {
    const file = snapshot.fileAt(path);
    return file !== undefined && !inSuite.has(path) && holdsMarkedTests(snapshot.facts(file));
  };
  const planned = [...new Set([...likeliestFirst(reached, changes.nodes), ...loaders])]
    .filter((path) => inSuite.has(path) || isInline(path))
    .map((path) => ({ path, names: loaders.has(path) ? [] : namesOf(reached.get(path)!.nodes) }));
  const tests = planned.filter(({ path }) => inSuite.has(path));
  const inline = planned.filter(({ path }) => !inSuite.has(path));
  const first = planned.slice(0, Math.max(MIN_FIRST, Math.ceil(planned.length * FIRST_SHARE)));

  const runs = [...planned, ...docRuns.filter(({ runners }) => runners !== undefined)];
  const wholeSuite = suite.map(({ path }) => ({ path, names: [] }));
  const everything = (): string[] =>
    commands.all([...wholeSuite, ...inline, ...commands.inlineTests(), ...docs.all().flatMap(({ runBy }) => runBy)]);
  const isWhole = tests.length === suite.length && suite.length > MAX_SPELLED_OUT;
  const isCut = affected.budget.isSpent && !isWhole;
  const isDoubtful = changes.names.size > 0 && (changes.untraced.length > 0 || runs.length === 0);
  const lines = isCut ? everything() : isWhole ? commands.all([...wholeSuite, ...runs]) : commands.some(runs, true);
  // The whole suite is not everything where tests also stand in the product's files.
  const fallback = !isCut && (isDoubtful || affected.budget.isSpent) ? everything() : [];
  const hasFirst = isCut || first.length < planned.length;
  return {
    changed: [...changes.names],
    tests,
    inline,
    docTests: documented.map(({ path }) => path),
    testFiles: suite.length,
    untraced: changes.untraced,
    isCut,
    first: {
      paths: hasFirst ? first.map(({ path }) => path) : [],
      commands: hasFirst ? commands.some(first, false) : [],
    },
    commands: lines,
    fallback: isWhole && fallback.every((line) => lines.includes(line)) ? [] : fallback,
  };
}
