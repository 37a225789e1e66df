// How a language's tests are known, and how they are run.
import { lastPart } from '../paths.ts';

/** A file of tests that is to be run. */
export interface SelectedFile {
  /** From the folder that the runner is started in. */
  path: string;
  /** The names of the functions that are to run: those that a change reaches, or else all. */
  functions: string[];
  /** Its outermost types. */
  types: string[];
  /** The package that it declares. */
  packageName?: string;
}

/** Gives a file's text by its path from the runner's folder. */
export type ReadFile = (path: string) => string | undefined;

/** A command is a list of words. `&&` parts two that run in turn. */
export type Command = string[];

export interface Runner {
  /** The files that it runs, where that is not every test file of its language. */
  files?: RegExp;
  /** Files that mark the folder to start it in. `*` stands for any part of a name. */
  manifests: string;
  /** With this, a manifest or else the test file must hold such text. */
  needs?: { manifest?: RegExp; test?: RegExp };
  /** Whether the package in its folder has it run a file, given by its path from there. */
  takes?(path: string, read: ReadFile): boolean;
  /** It starts in the outermost folder that has a manifest, not in the nearest. */
  startsAtTop?: boolean;
  /** Runs everything. Absent where such a command can pass by finding no test, so that the files must be named. */
  all?: string;
  /** Runs these files. Absent if it can only run everything. */
  some?(files: SelectedFile[], read: ReadFile): Command[];
}

export interface FileText {
  path: string;
  text: string;
}

/** Examples in documentation that are run as tests. */
export interface DocTestRules {
  /** The files that may hold them. */
  files: RegExp;
  /** The examples in a text, with what they expect. Empty if it has none. */
  examplesIn(text: string): string;
  /** What runs a file's examples. Where none fits, the project runs them only through a loader. */
  runners: Runner[];
  /** Code that has examples run. */
  loader: {
    /** It holds one of these words, and then the sign. */
    words: string[];
    sign: RegExp;
    loads(loader: FileText & { isTest: boolean }, documented: FileText): boolean;
    /** For a loader that is no test file. */
    runners: Runner[];
  };
}

export interface TestRules {
  /** The names that runners look for. A file in a test folder is also run if it has a test mark. */
  files: RegExp;
  /** Folders whose files are never run, where that is not every folder of examples, benchmarks or fixtures. */
  skippedFolders?: RegExp;
  /** The comments in a test file that a runner reads, as a global pattern. */
  readComments?: RegExp;
  docs?: DocTestRules;
  /** The whole text of a file that holds no test yet, whose command would pass by running nothing. */
  stub?: RegExp;
  /** What a file with a header of its own must hold, to be more than a harness for other files' tests. */
  sign?: RegExp;
  /** In a definition's decorators: it is a test, or is built only for tests. */
  mark?: RegExp;
  /** The name of a module of tests inside an ordinary file. */
  module?: RegExp;
  /** Files that a runner loads for every test in their folder and below. */
  sharedSetup?: RegExp;
  /** Functions in a test file that run for all its tests. */
  setupFunctions?: RegExp;
  /** Names by which a test starts a program, and so may run any `main`. */
  programStarters?: string;
  /** The first that fits a file is used. */
  runners: Runner[];
}

export const ANY_TEXT = /^/;

/** Examples that are written as a session: from a prompt to the next empty line. */
export function sessionsAfter(prompt: string): DocTestRules['examplesIn'] {
  const session = new RegExp(String.raw`^[ \t]*(?:""")?${prompt}.*(?:\r?\n[ \t]*(?!"""|''')\S.*)*`, 'gm');
  return (text) => text.match(session)?.join('\n') ?? '';
}

export const namesFile = (text: string, path: string): boolean => text.includes(lastPart(path));

export const unique = (words: string[]): string[] => [...new Set(words)];

/** A runner's `some` that puts the paths after a command. One that starts with a dash would be read as an option. */
export const withPaths =
  (command: string) =>
  (files: SelectedFile[]): Command[] => [
    [...command.split(' '), ...files.map(({ path }) => (path.startsWith('-') ? `./${path}` : path))],
  ];
