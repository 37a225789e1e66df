// What the past says of a task: the files and folders that commits with a like message changed, the files in work
// lately, and the words that any change is described in.
import { folderOf, lastPart } from '../../paths.ts';
import { type Concept, type Forms, rarityOf, signedKey } from './concepts.ts';

export interface Commit {
  id: string;
  /** The keys of its message's terms, each once. */
  terms: number[];
  paths: string[];
}

/** How much each path and each folder was changed by the commits that are most like a task. */
export interface Likeness {
  files: Map<string, number>;
  folders: Map<string, number>;
}

const LIKEST_COMMITS = 150;
/** How far back a commit is when it counts half: as work in hand, and as a like one. */
const ACTIVITY_HALF_AGE = 3;
const LIKENESS_HALF_AGE = 500;
/** Added to the count of commits, so that in a short history no term seems to be in all. */
const UNSEEN_COMMITS = 100;
const NOVELTY_POWER = 0.7;
/** BM25's saturation for a file's messages, and the number of commits that add 1 to it. */
const LOG_SATURATION = 0.6;
const LONG_LOG = 60;
/** Files of these names are no one's former self. */
const COMMON_NAME = /^(?:index|mod|__init__|lib|main)\./;

const increase = (sums: Map<string, number>, key: string, by: number) => sums.set(key, (sums.get(key) ?? 0) + by);

export class History {
  /** By path: how much a file was changed, lately most. */
  readonly activity = new Map<string, number>();
  readonly #commits: readonly Commit[];
  /** The commits that hold each term, as their places in the list. */
  readonly #holders = new Map<number, number[]>();
  /** The commits that changed each path, and the paths that end in each name. */
  readonly #changes = new Map<string, number[]>();
  readonly #namesakes = new Map<string, string[]>();
  readonly #agesOfConcepts = new WeakMap<Concept, number[]>();
  readonly #folderSizes = new Map<string, number>();
  /** What a term counts for in each commit: less in a long message. */
  readonly #termShares: Float64Array;

  constructor(commits: readonly Commit[]) {
    this.#commits = commits;
    commits.forEach(({ terms, paths }, age) => {
      for (const term of terms) if (!this.#holders.get(term | 0)?.push(age)) this.#holders.set(term | 0, [age]);
      const share = (ACTIVITY_HALF_AGE / (ACTIVITY_HALF_AGE + age)) ** 1.5 / Math.sqrt(paths.length);
      for (const path of paths) {
        increase(this.activity, path, share);
        if (!this.#changes.get(path)?.push(age)) this.#changes.set(path, [age]);
      }
    });
    for (const path of this.activity.keys()) {
      increase(this.#folderSizes, folderOf(path), 1);
      if (!this.#namesakes.get(lastPart(path))?.push(path)) this.#namesakes.set(lastPart(path), [path]);
    }
    const meanLength = commits.reduce((sum, { terms }) => sum + terms.length, 0) / commits.length;
    this.#termShares = Float64Array.from(commits, ({ terms }) => 1 / (2 + terms.length / meanLength));
  }

  #agesOf(forms: Forms): number[] {
    const lists = [...forms.keys()]
      .map((form) => this.#holders.get(signedKey(form)))
      .filter((list) => list !== undefined);
    return lists.length > 1 ? [...new Set(lists[0].concat(...lists.slice(1)))] : (lists[0] ?? []);
  }

  #agesHolding(concept: Concept): number[] {
    if (!this.#agesOfConcepts.has(concept)) this.#agesOfConcepts.set(concept, this.#agesOf(concept.forms));
    return this.#agesOfConcepts.get(concept)!;
  }

  /** From 0 to 1: how seldom commits use a term. `add` and `support` may be rare in code, but are said of any change. */
  noveltyOf(forms: Forms): number {
    const all = this.#commits.length + UNSEEN_COMMITS;
    return (rarityOf(this.#agesOf(forms).length, all) / rarityOf(0, all)) ** NOVELTY_POWER;
  }

  /** The commits that changed a file. A path that is gone and ends in its name is taken for where it used to be. */
  #changesOf(path: string, exists: (path: string) => boolean): number[] {
    const name = lastPart(path);
    const namesakes = (this.#namesakes.get(name) ?? []).filter(
      (each) => each === path || (!COMMON_NAME.test(name) && !exists(each)),
    );
    return ([] as number[]).concat(...namesakes.map((each) => this.#changes.get(each)!));
  }

  /** For each file, BM25 of the messages of all its commits as one text. It finds what no single commit is like. */
  logScoresOf(paths: string[], concepts: readonly Concept[], exists: (path: string) => boolean): Float64Array {
    const changed: (number[] | undefined)[] = this.#commits.map(() => undefined);
    const saturations = paths.map((path, place) => {
      const ages = this.#changesOf(path, exists);
      for (const age of ages) (changed[age] ??= []).push(place);
      return LOG_SATURATION + ages.length / LONG_LOG;
    });
    const [scores, mentions] = [0, 1].map(() => new Float64Array(paths.length));
    for (const concept of concepts) {
      const ages = this.#agesHolding(concept);
      for (let at = 0; at < ages.length; at++) {
        const places = changed[ages[at]];
        if (places === undefined) continue;
        const share = 1 / Math.sqrt(this.#commits[ages[at]].paths.length);
        for (let each = 0; each < places.length; each++) mentions[places[each]] += share;
      }
      const worth = concept.weight * rarityOf(ages.length, changed.length);
      for (let at = 0; at < scores.length; at++)
        scores[at] += (worth * mentions[at]) / (mentions[at] + saturations[at]);
      mentions.fill(0);
    }
    return scores;
  }

  likenessTo(concepts: readonly Concept[]): Likeness {
    const scores = new Float64Array(this.#commits.length);
    for (const concept of concepts) {
      const ages = this.#agesHolding(concept);
      const worth = concept.weight * rarityOf(ages.length, scores.length);
      for (let at = 0; at < ages.length; at++) scores[ages[at]] += worth * this.#termShares[ages[at]];
    }
    const sorted = scores.toSorted();
    const [best, least] = [sorted.at(-1)!, sorted.at(-LIKEST_COMMITS) ?? 0];
    const likeness: Likeness = { files: new Map(), folders: new Map() };
    for (let age = 0; age < scores.length; age++) {
      if (scores[age] === 0 || scores[age] < least) continue;
      const { paths } = this.#commits[age];
      const share =
        ((scores[age] / best) ** 3 * LIKENESS_HALF_AGE) / (LIKENESS_HALF_AGE + age) / Math.sqrt(paths.length);
      for (const path of paths) {
        const folder = folderOf(path);
        increase(likeness.files, path, share);
        // A large folder is in the likest commits by chance.
        increase(likeness.folders, folder, share / Math.sqrt(this.#folderSizes.get(folder)! + 2));
      }
    }
    return likeness;
  }
}

const histories = new WeakMap<readonly Commit[], History>();

export function historyFrom(commits: readonly Commit[]): History {
  if (!histories.has(commits)) histories.set(commits, new History(commits));
  return histories.get(commits)!;
}
