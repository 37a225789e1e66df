// A score is the sum of some signals, each times its weight. `bench/explore/fit.mjs` finds the weights.

export const FILE_WEIGHTS = {
  /** BM25 of its text. */
  text: 0.8,
  /** BM25 of its best passage. */
  passage: 2.8,
  /** The logarithm of the length of its likeliest passage. */
  breadth: 0.6,
  /** BM25 of the pairs of words that follow each other in the task. */
  phrase: 1.3,
  /** The task's words in the name of one of its definitions. */
  name: 0.6,
  /** The task's words in its path. */
  path: 0.5,
  /** How much of its path the task says. */
  fit: 1,
  /** The title opens with a part of its path. */
  scope: 0.8,
  /** The task's names that it defines. */
  defines: 2.3,
  /** The task is little more than a name that it defines, or a trace of it. Few reports are, so this weight is not fitted. */
  subject: 8,
  /** The task's names that it holds. */
  uses: 1,
  /** The task gives its path, as a stack trace does. */
  place: 1.5,
  /** Commits that are like the task changed it. */
  history: 0.9,
  /** Such commits changed its folder. */
  folder: 0.7,
  /** BM25 of the messages of its own commits. */
  log: 1,
  /** It was changed lately. */
  activity: 1.1,
  /** One of the best files names it. */
  near: 0.3,
  /** It shares a rare name with the best passages of those. */
  kin: 1.1,
  /** It builds, ships or migrates the product. */
  tooling: -0.9,
  /** The logarithm of its lines in functions. */
  code: 1.4,
  /** The same where the task asks how something works, which no short file shows. Fixes never ask, so it is not fitted. */
  substance: 3.5,
  /** The logarithm of its length: a long file holds any words by chance. */
  size: -2.5,
};

export const PASSAGE_WEIGHTS = {
  /** The logarithm of how likely its file is. */
  file: 0.7,
  /** BM25 of its text and its file's path, beside that of all other passages. */
  text: 2.1,
  /** The same beside the passages of its own file, where the words that all of those hold count little. */
  local: 1.6,
  /** The task's pairs of words that it holds. */
  phrase: 0.5,
  /** The task's words in its name. */
  name: 0.6,
  /** The task's words in the name of its type. */
  owner: 0.5,
  /** The task names it. */
  named: 1,
  /** The task is little more than its name. Not fitted either. */
  subject: 8,
  /** The task's names that it holds. */
  uses: 0.7,
  /** The task gives one of its lines, or quotes one of its strings. */
  cited: 1.1,
  /** The logarithm of its length. */
  size: 1,
};

export type FileSignals = Record<keyof typeof FILE_WEIGHTS, number>;
export type PassageSignals = Record<keyof typeof PASSAGE_WEIGHTS, number>;

export function scoreOf<Name extends string>(signals: Record<Name, number>, weights: Record<Name, number>): number {
  let score = 0;
  for (const name in weights) score += signals[name] * weights[name];
  return score;
}

/** What each signal adds to a score, to one decimal. */
export function partsOf(signals: Record<string, number>, weights: Record<string, number>): Record<string, number> {
  const parts = Object.entries(weights).map(([name, weight]) => [name, Math.round(signals[name] * weight * 10) / 10]);
  return Object.fromEntries(parts.filter(([, part]) => part !== 0));
}

/** Makes signals shares of the most that any of `among` has, so that one weight serves a short task and a long one. */
export function normalize<Name extends string>(
  items: { signals: Record<Name, number> }[],
  names: NoInfer<Name>[],
  among = items,
): void {
  for (const name of names) {
    const most = among.reduce((best, { signals }) => Math.max(best, signals[name]), 0);
    for (const { signals } of items) signals[name] = signals[name] && Math.min(signals[name] / most, 1);
  }
}
