// How a language's tests are known, and how they are run.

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
  /** It starts in the outermost folder that has a manifest, not in the nearest. */
  startsAtTop?: boolean;
  /** Runs everything. Absent where such a command can pass by finding no test, so that the files must be named. */
  all?: string;
  /** Runs these files. Absent if it can only run everything. */
  some?(files: SelectedFile[], read: ReadFile): Command[];
}

export interface TestRules {
  /** The names that runners look for. A file in a test folder is also run if it has a test mark. */
  files: RegExp;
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

export const unique = (words: string[]): string[] => [...new Set(words)];

/** A runner's `some` that puts the paths after a command. One that starts with a dash would be read as an option. */
export const withPaths =
  (command: string) =>
  (files: SelectedFile[]): Command[] => [
    [...command.split(' '), ...files.map(({ path }) => (path.startsWith('-') ? `./${path}` : path))],
  ];
