// Which files the past says a task is about: those that commits with a like message changed, and those in work lately.
import { type Concept, rarityOf, signedKey } from './concepts.ts';

export interface Commit {
  id: string;
  /** The keys of its message's terms, each once. */
  terms: number[];
  paths: string[];
}

const LIKEST_COMMITS = 150;
/** A commit this far back counts half as much as the last. */
const HALF_AGE = 20;

interface Digest {
  /** The commits that hold each term, as their places in the list. */
  holders: Map<number, number[]>;
  activity: Map<string, number>;
  commitCounts: Map<string, number>;
  meanLength: number;
}

const digests = new WeakMap<readonly Commit[], Digest>();

function digestOf(commits: readonly Commit[]): Digest {
  if (digests.has(commits)) return digests.get(commits)!;
  const digest: Digest = { holders: new Map(), activity: new Map(), commitCounts: new Map(), meanLength: 0 };
  const { holders, activity, commitCounts } = digest;
  commits.forEach(({ terms, paths }, age) => {
    for (const term of terms) if (!holders.get(term | 0)?.push(age)) holders.set(term | 0, [age]);
    for (const path of paths) {
      activity.set(path, (activity.get(path) ?? 0) + HALF_AGE / (HALF_AGE + age));
      commitCounts.set(path, (commitCounts.get(path) ?? 0) + 1);
    }
    digest.meanLength += terms.length / commits.length;
  });
  digests.set(commits, digest);
  return digest;
}

/** By path: how much a file was changed, lately most. */
export const activityIn = (commits: readonly Commit[]): ReadonlyMap<string, number> => digestOf(commits).activity;

/** By path: how much a file was changed by the commits that are most like the task. */
export function likenessIn(commits: readonly Commit[], concepts: readonly Concept[]): Map<string, number> {
  const { holders, commitCounts, meanLength } = digestOf(commits);
  const scores = new Float64Array(commits.length);
  for (const { forms, weight } of concepts) {
    const ages = new Set([...forms.keys()].flatMap((form) => holders.get(signedKey(form)) ?? []));
    const worth = weight * rarityOf(ages.size, commits.length);
    for (const age of ages) scores[age] += worth / (2 + commits[age].terms.length / meanLength);
  }
  const sorted = scores.toSorted();
  const [best, least] = [sorted.at(-1)!, sorted.at(-LIKEST_COMMITS) ?? 0];
  const likeness = new Map<string, number>();
  scores.forEach((score, age) => {
    if (score === 0 || score < least) return;
    const { paths } = commits[age];
    // A file that every commit changes is in the likest ones by chance.
    for (const path of paths)
      likeness.set(
        path,
        (likeness.get(path) ?? 0) + (score / best) ** 2 / Math.sqrt(paths.length * (commitCounts.get(path)! + 3)),
      );
  });
  return likeness;
}
