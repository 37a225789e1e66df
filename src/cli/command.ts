import type { Env } from '../base/paths.ts';

export interface CommandOption {
  /** As help shows it: `-n, --limit <count>`, `--no-cache`. */
  flags: string;
  summary: string;
  choices?: readonly string[];
  /** `integer` is checked and converted; `list` may be repeated. */
  type?: 'integer' | 'list';
  default?: string | number | boolean;
}

export interface GlobalOptions {
  format: 'default' | 'compact' | 'json';
  verbose: boolean;
  quiet: boolean;
  yes: boolean;
}

/** Everything that a handler may know of its process. */
export interface Invocation<Options = object> {
  args: string[];
  /** Keyed by the long flag in camel case. */
  options: Options;
  globals: GlobalOptions;
  cwd: string;
  env: Env;
}

/** Returns the exit code, or nothing for success. Each handler states its own options. */
export type Handler = (call: Invocation<never>) => number | void | Promise<number | void>;

/** The one declaration of a command, from which parsing, help, completions and the man page derive. */
export interface Command {
  name: string;
  /** As help shows them: `<name> [path] [rest...]`. */
  args?: string;
  /** What a shell offers for the arguments, in place of file names. */
  choices?: readonly string[];
  summary: string;
  options?: readonly CommandOption[];
  subcommands?: readonly Command[];
  hidden?: boolean;
  /** From the first argument on, the line belongs to another program, flags included. */
  passThrough?: boolean;
  /** What its last, repeated argument holds, if a flag of ours could be meant as part of that. */
  rest?: 'command line' | 'text';
  /** The exit code of every error, for a command whose answers use the usual one. */
  errorExitCode?: number;
  /** Absent for a command that only groups others. */
  load?: () => Promise<Handler>;
}

export interface CommandGroup {
  title: string;
  commands: readonly Command[];
}

export interface Program {
  name: string;
  summary: string;
  /** The prefix of its environment variables. */
  envPrefix: string;
  groups: readonly CommandGroup[];
}

export const GLOBAL_OPTIONS: readonly CommandOption[] = [
  { flags: '-f, --format <format>', summary: 'output format', choices: ['default', 'compact', 'json'] },
  { flags: '-v, --verbose', summary: 'say more' },
  { flags: '-q, --quiet', summary: 'print only results and errors' },
  { flags: '-y, --yes', summary: 'answer yes to every question' },
];

export const JSON_OPTION: CommandOption = { flags: '--json', summary: 'print JSON' };
export const PATH_OPTION: CommandOption = { flags: '--path <dir>', summary: 'the project, or a folder in it' };
