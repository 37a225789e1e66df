// From test files to the command lines that run them. Each language's module knows its runners.
import { groupBy } from '../../../base/group.ts';
import { posix } from 'node:path';
import { powerShellSteps, powerShellString, shellLine } from '../../../base/shell-line.ts';
import { isPlacedAsTest, isTestFile, isTestPath } from '../../graph/test-code.ts';
import { languageOf } from '../../languages/choose.ts';
import { LANGUAGES } from '../../languages/index.ts';
import { wordsOf } from '../../languages/language.ts';
import type { Command, Runner, SelectedFile } from '../../languages/testing.ts';
import { factsAt, Memo, textAt } from '../../lookup.ts';
import { below, folderOf, withoutEnding } from '../../paths.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, isCallable, isType, Kind } from '../../scan/format.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';

/** Windows takes 8,191 characters on a line, and an agent pays for each. */
const MAX_COMMAND_LENGTH = 4000;
/** Folders whose files a runner leaves alone, whatever their names. */
const NEVER_RUN = /^(?!.*src\/test\/)(?:.*\/)?(?:examples?|bench(?:es|marks?)?|testdata|fixtures?|vendor)\//;
const MAX_STUB_BYTES = 200;
const NO_SOURCE = new Uint8Array();

export type Shell = 'posix' | 'powershell';

export interface TestFile {
  path: string;
  /** The tests in it that are reached. None for all of them. */
  names: string[];
}

export interface Runnable extends TestFile {
  /** Where they are not those of its language's test files. */
  runners?: Runner[];
}

interface Run {
  runner: Runner;
  folder: string;
  files: TestFile[];
}

interface Homes {
  nearest?: string;
  fitting?: string;
}

const isTestFunction = (each: Definition): boolean =>
  isCallable(each.kind) && each.has(Flag.Test) && each.has(Flag.Decorated);

/** Whether a runner finds tests in a file, which may hold the product's code as well. */
export const holdsMarkedTests = (file: FileFacts): boolean =>
  file.language.tests?.mark !== undefined && !NEVER_RUN.test(file.path) && file.definitions().some(isTestFunction);

function isHarness(snapshot: Snapshot, file: IndexedFile, sign: RegExp): boolean {
  const headers = wordsOf(languageOf(file.path, NO_SOURCE).conventions?.headers);
  const hasHeader = headers.some((ending) => snapshot.fileAt(`${withoutEnding(file.path)}.${ending}`) !== undefined);
  return hasHeader && !sign.test(Buffer.from(snapshot.peek(file)).toString());
}

/** Whether it is a file of tests that a runner runs, and no helper. */
export function isRunnable(snapshot: Snapshot, file: IndexedFile): boolean {
  if (!isTestPath(file.path)) return false;
  const { tests } = languageOf(file.path, NO_SOURCE);
  if (tests === undefined || (tests.skippedFolders ?? NEVER_RUN).test(file.path)) return false;
  if (!isPlacedAsTest(file.path) && !isTestFile(snapshot.facts(file))) return false;
  if (file.size < MAX_STUB_BYTES && tests.stub?.test(Buffer.from(snapshot.peek(file)).toString())) return false;
  if (tests.sign !== undefined && isHarness(snapshot, file, tests.sign)) return false;
  return tests.files.test(file.path) || (tests.mark !== undefined && holdsMarkedTests(snapshot.facts(file)));
}

/** PowerShell splits a bare word at a comma and, after a dash, at a dot. Both shells read single quotes alike. */
function quoted(word: string, shell: Shell): string {
  if (word === '&&' || (/^[\w+:=./-]+$/.test(word) && !/^-.*[.:]/.test(word))) return word;
  if (shell === 'powershell') return powerShellString(word);
  return word.includes("'") ? shellLine([word]) : `'${word}'`;
}

function lineOf(command: Command, folder: string, shell: Shell): string {
  const words = command.map((word) => quoted(word, shell));
  const line = words.join(' ');
  const place = quoted(folder.startsWith('-') ? `./${folder}` : folder, shell);
  if (shell === 'posix') return folder === '' ? line : `(cd ${place} && ${line})`;
  const steps = powerShellSteps(
    words
      .join('\0')
      .split('\0&&\0')
      .map((step) => step.replaceAll('\0', ' ')),
  );
  return folder === '' ? steps : `Push-Location -LiteralPath ${place}; ${steps}; Pop-Location`;
}

export class Commands {
  readonly #snapshot: Snapshot;
  readonly #shell: Shell;
  readonly #texts = new Memo<string, string | undefined>();
  readonly #homes = new Memo<Runner, Memo<string, Homes>>();
  readonly #matches = new Memo<string, Map<string, string[]>>();

  constructor(snapshot: Snapshot, shell: Shell) {
    this.#snapshot = snapshot;
    this.#shell = shell;
  }

  #textAt(path: string): string | undefined {
    const file = this.#snapshot.fileAt(path);
    return file && this.#texts.get(path, () => Buffer.from(this.#snapshot.source(file)).toString());
  }

  #manifestsIn(folder: string, name: string): string[] {
    if (!name.includes('*')) return [below(folder, name)].filter((path) => this.#snapshot.fileAt(path));
    const [, ending] = name.split('*');
    const byFolder = this.#matches.get(name, () =>
      groupBy(
        this.#snapshot.paths().filter((at) => at.endsWith(ending)),
        folderOf,
      ),
    );
    return byFolder.get(folderOf(below(folder, name))) ?? [];
  }

  /** From a folder upwards: the first with one of a runner's manifests, and the one whose manifest asks for the runner. */
  #homesOf(runner: Runner, folder: string): Homes {
    return this.#homes
      .get(runner, () => new Memo())
      .get(folder, () => {
        const above = folder === '' ? {} : this.#homesOf(runner, folderOf(folder));
        const found = wordsOf(runner.manifests).flatMap((name) => this.#manifestsIn(folder, name));
        if (found.length === 0) return above;
        const mayFit = !runner.startsAtTop || above.fitting === undefined;
        const fits = mayFit && found.some((each) => runner.needs?.manifest?.test(this.#textAt(each)!));
        return { nearest: folder, fitting: fits ? folder : above.fitting };
      });
  }

  /** The folder to start `runner` in, if it is the one for this file. */
  #folderFor(runner: Runner, path: string): string | undefined {
    const { files, needs, takes } = runner;
    if (files?.test(path) === false) return undefined;
    const { nearest = '', fitting } = this.#homesOf(runner, folderOf(path));
    if (takes?.(posix.relative(nearest, path), (at) => this.#textAt(below(nearest, at))) === false) return undefined;
    return fitting ?? (needs === undefined || needs.test?.test(this.#textAt(path)!) ? nearest : undefined);
  }

  #runsOf(tests: Runnable[]): Run[] {
    const runs: Run[] = [];
    for (const file of tests) {
      for (const runner of file.runners ?? languageOf(file.path, NO_SOURCE).tests?.runners ?? []) {
        const folder = this.#folderFor(runner, file.path);
        if (folder === undefined) continue;
        const run = runs.find(
          (each) => each.runner.some === runner.some && each.runner.all === runner.all && each.folder === folder,
        );
        if (run === undefined) runs.push({ runner, folder, files: [file] });
        else run.files.push(file);
        break;
      }
    }
    return runs;
  }

  #select({ path, names }: TestFile, folder: string): SelectedFile {
    const file = factsAt(this.#snapshot, path);
    const isOutermost = ({ parent }: Definition): boolean => parent === undefined || parent.kind === Kind.Module;
    const definitions = file.definitions();
    const marked = definitions.filter(isTestFunction);
    const functions = marked.length > 0 ? marked : definitions.filter((each) => isCallable(each.kind));
    const reached = functions.filter((each) => names.includes(each.qualifiedName));
    const types = definitions.filter((each) => isType(each.kind) && isOutermost(each)).map(({ name }) => name);
    return {
      path: posix.relative(folder, path),
      functions: (reached.length > 0 ? reached : functions).map(({ name }) => name),
      types: types.length > 0 ? types : [posix.parse(path).name],
      packageName: file.packageName,
    };
  }

  /** Where a line would be too long, `mayWiden` runs everything instead of several lines. */
  #linesFor(run: Run, mayWiden: boolean): string[] {
    const { runner, folder, files } = run;
    const read = (path: string): string | undefined => this.#textAt(below(folder, path));
    const lines = runner
      .some?.(
        files.map((file) => this.#select(file, folder)),
        read,
      )
      .map((command) => lineOf(command, folder, this.#shell));
    if (lines?.every(({ length }) => length <= MAX_COMMAND_LENGTH)) return lines;
    if (runner.all !== undefined && (lines === undefined || mayWiden || files.length === 1)) return this.#allFor(run);
    if (files.length === 1) return lines!;
    const halves = [files.slice(0, files.length >> 1), files.slice(files.length >> 1)];
    return halves.flatMap((half) => this.#linesFor({ ...run, files: half }, mayWiden));
  }

  #allFor(run: Run): string[] {
    const { all } = run.runner;
    return all === undefined ? this.#linesFor(run, false) : [lineOf([...wordsOf(all)], run.folder, this.#shell)];
  }

  canRun(file: Runnable): boolean {
    return this.#runsOf([file]).length > 0;
  }

  /** The files that hold tests beside the product's code, in a package that has a runner's manifest. */
  inlineTests(): TestFile[] {
    const endings = LANGUAGES.flatMap(({ tests, extensions }) =>
      tests?.module === undefined ? [] : [...wordsOf(extensions)],
    );
    const paths = this.#snapshot.paths().filter((path) => endings.some((ending) => path.endsWith(`.${ending}`)));
    return paths.flatMap((path) => {
      const { module, mark, runners = [] } = languageOf(path, NO_SOURCE).tests ?? {};
      if (module === undefined) return [];
      const isInPackage = runners.some((runner) => this.#homesOf(runner, folderOf(path)).nearest !== undefined);
      const isMarked = isInPackage && mark?.test(textAt(this.#snapshot, path));
      return isMarked && holdsMarkedTests(factsAt(this.#snapshot, path)) ? { path, names: [] } : [];
    });
  }

  /** Lines that run at least these tests, from the project's root. */
  some(tests: Runnable[], mayWiden: boolean): string[] {
    return [...new Set(this.#runsOf(tests).flatMap((run) => this.#linesFor(run, mayWiden)))];
  }

  /** Lines that run all the tests of the packages that these are in. */
  all(tests: Runnable[]): string[] {
    return [...new Set(this.#runsOf(tests).flatMap((run) => this.#allFor(run)))];
  }
}
