import type { Env } from '../../base/paths.ts';

export type ProgramName = 'reliary' | 'reliant';

/** A program that a piece has the agent start. */
export interface Launch {
  /** Words, or a line for the shell. */
  command: string[] | string;
  env?: Env;
  isDisabled?: boolean;
}

/** One thing of ours in one file of an agent's. Texts have plain line feeds, and an absent file's is empty. */
export interface Piece {
  kind: 'MCP server' | 'hooks' | 'guidance';
  file: string;
  isIn(text: string): boolean;
  /** Adds it, or brings it up to date. */
  add(text: string): string;
  /** `original` is the text from before `init`. What the user had made by hand there is given back. */
  remove(text: string, original?: string): string;
  /** What it starts, as the text has it. */
  launches?(text: string): Launch[];
}

/** What an adapter needs to know to lay out one program's pieces. */
export interface ProgramSpec {
  program: ProgramName;
  /** The server's command line. */
  command: string[];
  /** Variables that the user's servers refer to, and that must reach the gateway. */
  variables: string[];
}
