// How well each passage of a file meets a task.
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { type Concepts, rarityOf, saturated, signedKey, termsInPath } from './concepts.ts';
import type { Mentions } from './mentions.ts';
import { outlineOf, type Passage } from './passages.ts';
import type { Phrases } from './phrases.ts';
import { roleOf } from './roles.ts';
import type { PassageSignals } from './weights.ts';

export interface RankedPassage {
  file: IndexedFile;
  passage: Passage;
  signals: PassageSignals;
  score: number;
  /** How much of the title it holds. */
  ofTitle: number;
  /** Each mention of one of the task's `Phrases`. */
  pairs: number[] | undefined;
}

const USUAL_TERMS = 120;
/** Added to a file's count of passages, so that in a small file no term seems to be everywhere. */
const UNSEEN_PASSAGES = 3;
/** What a term of the path counts for in each passage: code in `cache.py` need not say `cache`. */
const PATH_SHARE = 0.8;

/** The concepts that some passages hold. Those of passage `n` are from `starts[n]` up to `starts[n + 1]`. */
interface Held {
  starts: number[];
  /** A concept's place, and what its mentions count for. */
  places: number[];
  shares: number[];
  /** By passage. */
  pairs: (number[] | undefined)[];
}

function conceptsIn(passages: Passage[], { all, byKey, sieve }: Concepts, { weights }: Phrases): Held {
  const { starts, places, shares, pairs }: Held = { starts: [0], places: [], shares: [], pairs: [] };
  const mentions = new Float64Array(all.length);
  const mask = sieve.length - 1;
  for (const { terms } of passages) {
    let own: number[] | undefined;
    let lastAt = -2;
    let lastPlace = 0;
    for (let at = 0; at < terms.length; at++) {
      const form = sieve[terms[at] & mask] === 0 ? undefined : byKey.get(terms[at]);
      if (form === undefined) continue;
      if (mentions[form.at] === 0) places.push(form.at);
      mentions[form.at] += form.share;
      const pair = lastPlace * all.length + form.at;
      if (at === lastAt + 1 && weights[pair] > 0) (own ??= []).push(pair);
      lastAt = at;
      lastPlace = form.at;
    }
    pairs.push(own);
    for (let at = shares.length; at < places.length; at++) {
      shares.push(saturated(mentions[places[at]], terms.length / USUAL_TERMS));
      mentions[places[at]] = 0;
    }
    starts.push(places.length);
  }
  return { starts, places, shares, pairs };
}

/** For each passage, the worth of the task's names that it holds. Both lists are in the order of the text. */
function usesIn(snapshot: Snapshot, file: IndexedFile, passages: Passage[], mentions: Mentions): Float64Array {
  const uses = new Float64Array(passages.length);
  for (const name of mentions.namesIn(file)) {
    let at = 0;
    for (const { line } of snapshot.facts(file).occurrences(name)) {
      while (at < passages.length && passages[at].lastLine < line) at++;
      if (at < passages.length && passages[at].firstLine <= line) uses[at++] += mentions.worthOfName.get(name)!;
    }
  }
  return uses;
}

function holdsRun({ terms }: Passage, run: number[]): boolean {
  for (let at = terms.indexOf(run[0]); at >= 0; at = terms.indexOf(run[0], at + 1))
    if (run.every((key, offset) => terms[at + offset] === key)) return true;
  return false;
}

/** The tests inside a file of the product are left out, unless they are wanted. */
export function passagesIn(
  snapshot: Snapshot,
  file: IndexedFile,
  { concepts, mentions, phrases }: { concepts: Concepts; mentions: Mentions; phrases: Phrases },
  withTests: boolean,
): RankedPassage[] {
  const takesTests = withTests || roleOf(snapshot, file) !== 'product';
  const passages = outlineOf(snapshot, file).passages.filter(({ isTest }) => takesTests || !isTest);
  const { lines = [], quote = 0, quoted = [] } = mentions.byFile.get(file) ?? {};
  const uses = usesIn(snapshot, file, passages, mentions);
  const { starts, places, shares, pairs } = conceptsIn(passages, concepts, phrases);
  const holders = new Float64Array(concepts.all.length);
  for (let at = 0; at < places.length; at++) holders[places[at]]++;
  const localRarities = holders.map((count) => count && rarityOf(count, passages.length + UNSEEN_PASSAGES));
  const fitOf = (keys: number[]): number => {
    if (!keys.some((key) => concepts.sieve[key & (concepts.sieve.length - 1)] !== 0)) return 0;
    const { worth, share } = concepts.inName(keys);
    return worth * share;
  };

  // Few passages hold much of a task, so here a term's rarity counts less than that it is held at all.
  const worths = concepts.all.map(({ worth, rarity }) => worth / Math.sqrt(rarity));
  const inPath = new Float64Array(worths.length);
  for (const term of termsInPath(file.path)) {
    const form = concepts.byKey.get(signedKey(term));
    if (form) inPath[form.at] = PATH_SHARE;
  }
  const ofPath = inPath.reduce((sum, share, at) => sum + share * worths[at], 0);

  let bestLocal = 0;
  const ranked = passages.map((passage, index): RankedPassage => {
    const { firstLine, lastLine, name, nameKeys, ownerKeys } = passage;
    let text = ofPath;
    let local = 0;
    let ofTitle = 0;
    for (let at = starts[index]; at < starts[index + 1]; at++) {
      const place = places[at];
      const concept = concepts.all[place];
      ofTitle += concept.ofTitle;
      text += Math.max(shares[at] - inPath[place], 0) * worths[place];
      local += shares[at] * (1 - inPath[place]) * concept.weight * localRarities[place];
    }
    bestLocal = Math.max(bestLocal, local);
    const isCited = lines.some((line) => firstLine <= line && line <= lastLine);
    const signals: PassageSignals = {
      file: 0,
      text,
      local,
      phrase: 0,
      name: fitOf(nameKeys),
      owner: fitOf(ownerKeys),
      named: mentions.worthOfName.get(name!) ?? 0,
      subject: mentions.subjects.get(name!) ?? 0,
      uses: uses[index],
      cited: isCited ? 1 : quote > 0 && holdsRun(passage, quoted) ? quote : 0,
      size: Math.log(lastLine - firstLine + 1) / 3,
    };
    return { file, passage, signals, score: 0, ofTitle, pairs: pairs[index] };
  });
  for (const { signals } of ranked) signals.local &&= signals.local / bestLocal;
  return ranked;
}

/** The line of a passage that holds most of the task. */
export function bestLineOf({ firstLine, terms, lines }: Passage, { byKey, all }: Concepts): number {
  const worths = new Map<number, number>([[firstLine, 0]]);
  terms.forEach((key, at) => {
    const form = lines[at] >= firstLine ? byKey.get(key) : undefined;
    if (form) worths.set(lines[at], (worths.get(lines[at]) ?? 0) + all[form.at].worth);
  });
  return [...worths].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}
