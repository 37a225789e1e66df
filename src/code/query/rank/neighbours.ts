// A change often reaches files that say little of the task: a header, a helper, another implementation of the same
// thing. They are found by their ties to the few best files, the seeds, each of which counts as much as it is likely.
import { folderOf, stemOf } from '../../paths.ts';
import { importerMark } from '../../scan/format.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import type { RankedPassage } from './passage-signals.ts';
import { outlineOf } from './passages.ts';
import type { FileSignals } from './weights.ts';

export interface ReadFile {
  file: IndexedFile;
  signals: FileSignals;
  /** Best first, once it is known to be among the best files. */
  passages: RankedPassage[];
}

export const SEEDS = 4;
/** What the best passages of a seed count for. */
const PASSAGE_SHARES = [1, 0.7, 0.5];

/** The words in a file's best passages, and what each counts for. */
function wordsOfBest({ passages }: ReadFile): Map<number, number> {
  const shares = new Map<number, number>();
  PASSAGE_SHARES.forEach((share, at) => {
    for (const word of passages[at]?.passage.words ?? []) if (word !== 0 && !shares.has(word)) shares.set(word, share);
  });
  return shares;
}

/** For each of some words, the places of the files that hold it. */
function holdersOf(snapshot: Snapshot, files: ReadFile[], sought: number[]): Map<number, number[]> {
  const holders = new Map<number, number[]>(sought.map((word) => [word, []]));
  const sieve = new Uint8Array(1 << 15);
  for (const word of sought) sieve[word & (sieve.length - 1)] = 1;
  files.forEach(({ file }, place) => {
    const { words } = outlineOf(snapshot, file);
    for (let at = 0; at < words.length; at++)
      if (sieve[words[at] & (sieve.length - 1)] !== 0) holders.get(words[at])?.push(place);
  });
  return holders;
}

/** `files` are best first, and `chances` are theirs. */
export function addNeighbourhood(snapshot: Snapshot, files: ReadFile[], chances: number[]): void {
  const seeds = files.slice(0, SEEDS).map(wordsOfBest);
  const holders = holdersOf(
    snapshot,
    files,
    seeds.flatMap((words) => [...words.keys()]),
  );
  const places = files.map(({ file: { path } }) => ({ folder: folderOf(path), stem: stemOf(path) }));
  seeds.forEach((words, seed) => {
    const shared = new Float64Array(files.length);
    for (const [word, share] of words) {
      const own = holders.get(word)!;
      const worth = share * Math.log((files.length + 1) / own.length) ** 2;
      for (const at of own) shared[at] += worth;
    }
    const facts = snapshot.facts(files[seed].file);
    files.forEach(({ file, signals }, at) => {
      if (at === seed) return;
      const { folder, stem } = places[at];
      const isNamed = facts.findName(stem) !== 0 || facts.findName(importerMark(file.path)) !== 0;
      const ties = Number(folder === places[seed].folder) + Number(stem === places[seed].stem) + Number(isNamed);
      signals.near += chances[seed] * ties;
      signals.kin += (chances[seed] * Math.log1p(shared[at])) / 4;
    });
  });
}
