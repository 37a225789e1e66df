// From test files to the command lines that run them.
import { posix } from 'node:path';
import { shellLine } from '../../../base/shell-line.ts';
import { below, folderOf } from '../../paths.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { wordsOf } from '../../languages/language.ts';
import type { Snapshot } from '../../snapshot.ts';
import { NEVER_RUN, type Runner, RUNNERS } from './runners.ts';

/** Windows takes 8,191 characters on a line, and an agent pays for each. A longer selection runs everything. */
const MAX_COMMAND_LENGTH = 4000;

export interface TestFile {
  path: string;
  /** The tests in it that are reached. None for all of them. */
  names: string[];
}

interface Run {
  runner: Runner;
  folder: string;
  files: TestFile[];
}

const quoted = (word: string): string => shellLine([word]);
const isPlain = (word: string): boolean => quoted(word) === word;
/** A path that starts with a dash would be read as an option. */
const asPath = (path: string): string => (path.startsWith('-') ? `./${path}` : path);

function textAt(snapshot: Snapshot, path: string): string | undefined {
  const file = snapshot.fileAt(path);
  return file && Buffer.from(snapshot.source(file)).toString();
}

/** The folder to run `runner` from, if it is the one for this file. */
function folderFor(snapshot: Snapshot, { manifests, needs }: Runner, path: string): string | undefined {
  let nearest: string | undefined;
  for (let folder = path; folder !== '';) {
    folder = folderOf(folder);
    const found = wordsOf(manifests)
      .map((name) => below(folder, name))
      .filter((each) => snapshot.fileAt(each));
    if (found.length > 0) nearest ??= folder;
    if (found.some((each) => needs?.manifest?.test(textAt(snapshot, each)!))) return folder;
  }
  return needs === undefined || needs.test?.test(textAt(snapshot, path) ?? '') ? (nearest ?? '') : undefined;
}

function selectorOf({ selector }: Runner, path: string): string {
  if (selector === 'folder') return `./${folderOf(path)}`.replace(/\/$/, '');
  if (selector === 'stem') return posix.parse(path).name;
  if (selector === undefined) return asPath(path);
  const inSource = /(?:^|\/)src\/(?:bin\/[^/]*(?:\/|$))?(.*?)(?:(?:^|(?<=\/))(?:mod|lib|main))?\.rs$/.exec(path);
  if (inSource === null) return path.replace(/\.\w+$/, '').replaceAll('/', '.');
  return inSource[1].replace(/\/$/, '').replaceAll('/', '::');
}

function narrowed({ runner, folder, files }: Run): string {
  const { all, some, named, separator = ' ' } = runner;
  const selectors = [...new Set(files.map(({ path }) => selectorOf(runner, posix.relative(folder, path))))];
  // A selector can be quoted only where it is a word of its own.
  if (some === undefined || selectors.includes('') || (!separator.includes(' ') && !selectors.every(isPlain)))
    return all;
  const command = some.replace('{}', () => selectors.map(quoted).join(separator));
  // A helper's name picks nothing, and the tests that call it are reached as well.
  const namesIn = (file: TestFile): string[] => file.names.filter((name) => named?.names.test(name));
  const isNamed =
    named !== undefined &&
    files.every((file) => file.names.length > 0) &&
    files.some((file) => namesIn(file).length > 0);
  const names = [...new Set(files.flatMap(namesIn))].join('|');
  const choices = [...(isNamed ? [`${command} ${named.option.replace('{}', () => names)}`] : []), command];
  return choices.find((each) => each.length <= MAX_COMMAND_LENGTH) ?? all;
}

export const isRunnable = (path: string): boolean =>
  isTestPath(path) && !NEVER_RUN.test(path) && RUNNERS.some(({ files }) => files.test(path));

/** To be run from the project's root. With `isWhole`, each runs all the tests of its package. */
export function commandsFor(snapshot: Snapshot, tests: TestFile[], isWhole: boolean): string[] {
  const runs: Run[] = [];
  for (const file of tests) {
    for (const runner of RUNNERS) {
      const folder = runner.files.test(file.path) ? folderFor(snapshot, runner, file.path) : undefined;
      if (folder === undefined) continue;
      const run = runs.find(
        (each) => each.runner.some === runner.some && each.runner.all === runner.all && each.folder === folder,
      );
      if (run === undefined) runs.push({ runner, folder, files: [file] });
      else run.files.push(file);
      break;
    }
  }
  const lines = runs.map((run) => {
    const command = isWhole ? run.runner.all : narrowed(run);
    return run.folder === '' ? command : `(cd ${quoted(asPath(run.folder))} && ${command})`;
  });
  return [...new Set(lines)];
}
