// A change often reaches files that say little of the task: a header, a helper, another implementation of the same
// thing. They are found by their ties to the few best files, the seeds, each of which counts as much as it is likely.
import { stemOf } from '../../paths.ts';
import type { FileFacts } from '../../scan/facts.ts';
import { importerMark, isCallable, Kind } from '../../scan/format.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import type { RankedPassage } from './passage-signals.ts';
import { hasBody, outlineOf } from './passages.ts';
import { wordOf } from './text.ts';
import type { FileSignals } from './weights.ts';

export interface ReadFile {
  file: IndexedFile;
  signals: FileSignals;
  passages: RankedPassage[];
  /** The first few of those, best first. */
  best: RankedPassage[];
}

const SEEDS = 6;
/** So many of the best passages speak for a seed, and for a file that may be tied to it. */
export const SEED_PASSAGES = 5;
const OWN_PASSAGES = 3;
/** A word that more of the files hold ties none of them. */
const MAX_HOLDERS = 15;

/** The words in a seed's best passages, each with the odds of the best that holds it. */
function wordsOfBest({ best }: ReadFile): Map<number, number> {
  const shares = new Map<number, number>();
  for (const { passage, score } of best) {
    const share = Math.exp(score - best[0].score);
    const { words } = passage;
    for (let at = 0; at < words.length; at++)
      if (words[at] !== 0 && !shares.has(words[at])) shares.set(words[at], share);
  }
  return shares;
}

const definedWords = new WeakMap<FileFacts, Int32Array>();

/** The names that a file defines, without its functions' variables. */
function wordsDefinedIn(facts: FileFacts): Int32Array {
  if (!definedWords.has(facts)) {
    const own = facts
      .definitions()
      .filter(({ kind, parent }) => kind !== Kind.Import && (isCallable(kind) || !hasBody(parent)));
    definedWords.set(
      facts,
      Int32Array.from(own, ({ name }) => wordOf(name)),
    );
  }
  return definedWords.get(facts)!;
}

/** The places of the files that hold a word, of those that do in their best passages, and of those that define it. */
type Holders = Record<'anywhere' | 'inBest' | 'defining', number[]>;

function holdersOf(snapshot: Snapshot, files: ReadFile[], seeds: Map<number, number>[]): Map<number, Holders> {
  const holders = new Map<number, Holders>();
  const sieve = new Uint8Array(1 << 16);
  for (const words of seeds) {
    for (const word of words.keys()) {
      if (!holders.has(word)) holders.set(word, { anywhere: [], inBest: [], defining: [] });
      sieve[word & (sieve.length - 1)] = 1;
    }
  }
  function note(words: Int32Array, how: keyof Holders, place: number): void {
    for (let at = 0; at < words.length; at++) {
      if (words[at] === 0 || sieve[words[at] & (sieve.length - 1)] === 0) continue;
      const found = holders.get(words[at]);
      if (found === undefined || found.anywhere.length > MAX_HOLDERS) continue;
      const places = found[how];
      if (places.length === 0 || places[places.length - 1] !== place) places.push(place);
    }
  }
  files.forEach(({ file, best }, place) => {
    if (best.length === 0) return;
    note(outlineOf(snapshot, file).words, 'anywhere', place);
    note(wordsDefinedIn(snapshot.facts(file)), 'defining', place);
    for (const { passage } of best.slice(0, OWN_PASSAGES)) note(passage.words, 'inBest', place);
  });
  return holders;
}

/**
 * A file is as much a seed's kin as the rarest word that ties them, since many common words tie any two long files. A
 * word ties them if the best passages of both hold it, and if one of them defines it and the other only uses it.
 * `files` are best first, and `chances` are theirs.
 */
export function addNeighbourhood(snapshot: Snapshot, files: ReadFile[], chances: number[]): void {
  const seeds = files.slice(0, SEEDS).map(wordsOfBest);
  const holders = holdersOf(snapshot, files, seeds);
  const names = files.map(({ file: { path } }) => [stemOf(path), importerMark(path)]);
  seeds.forEach((words, seed) => {
    const [byPassage, byDefinition] = [0, 1].map(() => new Float64Array(files.length));
    for (const [word, share] of words) {
      const { anywhere, inBest, defining } = holders.get(word)!;
      if (anywhere.length < 2 || anywhere.length > MAX_HOLDERS) continue;
      const worth = Math.sqrt(share / (anywhere.length - 1));
      const across = defining.includes(seed) ? anywhere.filter((at) => !defining.includes(at)) : defining;
      for (const at of inBest) byPassage[at] = Math.max(byPassage[at], worth);
      for (const at of across) byDefinition[at] = Math.max(byDefinition[at], worth);
    }
    const facts = snapshot.facts(files[seed].file);
    files.forEach(({ signals }, at) => {
      if (at === seed) return;
      if (names[at].some((name) => facts.findName(name) !== 0)) signals.near += chances[seed];
      signals.kin += chances[seed] * (byPassage[at] + byDefinition[at]);
    });
  });
}
