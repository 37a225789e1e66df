import type { Env } from '../base/paths.ts';

export interface Style {
  /** Show the unchanged lines of a diff. */
  keepDiffContext: boolean;
  /** Print an error once, followed by the other places where the very same error occurs. */
  mergeErrors: boolean;
  /** Fold lines of one shape even when they may be data. */
  aggressive: boolean;
}

/** One run of one command. */
export interface Job {
  /** The program and its arguments; empty for text of unknown origin. */
  command: readonly string[];
  cwd: string;
  env: Env;
  style: Style;
}

const isOn = (value = '') => /^(1|true|yes|on)$/i.test(value);

export function isCompressionOff(env: Env): boolean {
  return /^(0|false|no|off)$/i.test(env.RELIARY_SIFT_BASH ?? '');
}

export function wrapStyle(env: Env): Style {
  return { ...siftStyle(env, {}), keepDiffContext: false };
}

export function siftStyle(env: Env, flags: { llm?: boolean; aggressive?: boolean }): Style {
  const llm = flags.llm || isOn(env.RELIARY_SIFT_LLM);
  const aggressive = flags.aggressive || isOn(env.RELIARY_SIFT_AGGRESSIVE);
  return { keepDiffContext: !llm, mergeErrors: aggressive || !llm, aggressive };
}
