import type { Env } from '../base/paths.ts';

export interface Style {
  /** The unchanged lines of a diff. A large diff is `thinned` to those that tell where each change is. */
  diffContext: 'kept' | 'thinned' | 'dropped';
  /** Print an error once, followed by the other places where the very same error occurs. */
  mergeErrors: boolean;
  /** Fold lines of one shape even when they may be data. */
  aggressive: boolean;
}

/** How many bytes of a command's output its reader gets to see. */
export interface Room {
  passing: number;
  failing: number;
}

/** No agent that we know of shows its model more than this. */
export const LARGEST_ROOM: Room = { passing: 50_000, failing: 50_000 };

/** What an agent's hook knows of whoever will read the output. */
export interface Reader {
  room?: Room;
  /** Stays the same for as long as one model keeps what it has read. Without it, every run is a first one. */
  conversation?: string;
  /** The command line that a later run must repeat, if that is more than the command. */
  line?: string;
  /** The output is only the start or the end of what the command printed. */
  isExcerpt?: boolean;
}

export interface Outcome {
  failed: boolean;
}

/** One run of one command. */
export interface Job {
  /** The program and its arguments; empty for text of unknown origin. */
  command: readonly string[];
  cwd: string;
  env: Env;
  style: Style;
  reader?: Reader;
}

const isOn = (value = '') => /^(1|true|yes|on)$/i.test(value);

export function isCompressionOff(env: Env): boolean {
  return /^(0|false|no|off)$/i.test(env.RELIARY_SIFT_BASH ?? '');
}

export function wrapStyle(env: Env): Style {
  return { ...siftStyle(env, {}), diffContext: isOn(env.RELIARY_SIFT_LLM) ? 'dropped' : 'thinned' };
}

export function siftStyle(env: Env, flags: { llm?: boolean; aggressive?: boolean }): Style {
  const llm = flags.llm || isOn(env.RELIARY_SIFT_LLM);
  const aggressive = flags.aggressive || isOn(env.RELIARY_SIFT_AGGRESSIVE);
  return { diffContext: llm ? 'dropped' : 'kept', mergeErrors: aggressive || !llm, aggressive };
}
