// A task's terms as the index sees them: how rare each is, and how much of them each file holds, by BM25.
import { Memo, perSnapshot } from '../../lookup.ts';
import { TERM_COUNT_MASK, termKey } from '../../scan/keys.ts';
import { termsOf } from '../../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { formsOf } from '../search-terms.ts';
import { type FileRole, roleOf } from './roles.ts';
import type { TaskTerm } from './task.ts';

export interface Concept extends TaskTerm {
  /** The term under each of its endings, and what a mention of that counts for. */
  forms: Map<string, number>;
  rarity: number;
  /** How much of the title it is. Each term counts, a rare one more. */
  ofTitle: number;
  /** Its weight times its rarity, or 0 if no file holds it. */
  worth: number;
}

export interface TextMatch {
  role: FileRole;
  score: number;
  /** How much of the title it holds. */
  ofTitle: number;
  /** While a term is being counted: its mentions so far. */
  mentions: number;
}

// BM25's two constants.
const SATURATION = 1.5;
const LENGTH_WEIGHT = 0.6;
/** In a huge project, the lightest terms of a long report go unread once this many postings have been. */
const MAX_POSTINGS = 1_000_000;

/** Maps and typed arrays are quickest with these. */
export const signedKey = (term: string): number => termKey(term) | 0;

export const rarityOf = (holders: number, all: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5));

/** From 0 to 1: what some mentions count for in a text that is `length` times as long as the usual. */
export const saturated = (mentions: number, length: number): number =>
  mentions / (mentions + SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length));

export const totalsOf = perSnapshot((snapshot) => {
  const totals = {
    all: 0,
    product: { files: 0, words: 0 },
    test: { files: 0, words: 0 },
    other: { files: 0, words: 0 },
  };
  for (const file of snapshot.files()) {
    const ofRole = totals[roleOf(snapshot, file)];
    totals.all++;
    ofRole.files++;
    ofRole.words += file.wordCount;
  }
  return totals;
});

const keysOfNames = new Memo<string, number[]>();

export class Concepts {
  readonly all: Concept[] = [];
  /** Each file that holds any term. */
  readonly matches = new Map<IndexedFile, TextMatch>();
  /** From the signed key of any form to its concept's place in `all`. */
  readonly byKey = new Map<number, { at: number; share: number }>();
  /** Set at the low bits of each of those keys, so that most other keys need no look-up. */
  readonly sieve = new Uint8Array(1 << 13);
  /** The `ofTitle` of a file that would hold every term of the title. */
  wholeTitle = 0;
  readonly #snapshot: Snapshot;
  #postingsRead = 0;

  constructor(snapshot: Snapshot, terms: TaskTerm[]) {
    this.#snapshot = snapshot;
    for (const term of terms) if (this.#postingsRead < MAX_POSTINGS) this.#add(term);
  }

  #add(given: TaskTerm): void {
    const { term, weight, from } = given;
    const forms = from === 'title' ? formsOf(term) : new Map([[term, 1]]);
    const holders = this.#holdersOf(forms);
    const totals = totalsOf(this.#snapshot);
    // Among all files, plain English is common. Among the product's alone, so are its own favourite words.
    const inProduct = holders.reduce((count, [, { role }]) => count + Number(role === 'product'), 0);
    const rarity = (rarityOf(holders.length, totals.all) + rarityOf(inProduct, totals.product.files)) / 2;
    const ofTitle = from === 'title' ? 1 + rarity : 0;
    for (const [file, match] of holders) {
      const { files, words } = totals[match.role];
      match.score += weight * rarity * saturated(match.mentions, (file.wordCount * files) / words);
      match.ofTitle += ofTitle;
      match.mentions = 0;
    }
    for (const [form, share] of forms) {
      const key = signedKey(form);
      if (share === 1 || !this.byKey.has(key)) this.byKey.set(key, { at: this.all.length, share });
      this.sieve[key & (this.sieve.length - 1)] = 1;
    }
    this.wholeTitle += ofTitle;
    this.all.push({ ...given, forms, rarity, ofTitle, worth: holders.length > 0 ? weight * rarity : 0 });
  }

  /** Counts the file among the matches, if it was not. */
  matchOf(file: IndexedFile): TextMatch {
    let match = this.matches.get(file);
    if (!match)
      this.matches.set(file, (match = { role: roleOf(this.#snapshot, file), score: 0, ofTitle: 0, mentions: 0 }));
    return match;
  }

  #holdersOf(forms: Concept['forms']): [IndexedFile, TextMatch][] {
    const holders: [IndexedFile, TextMatch][] = [];
    for (const [form, share] of forms) {
      const postings = this.#snapshot.postings(termKey(form));
      this.#postingsRead += postings.length;
      for (const { file, mark } of postings) {
        const match = this.matchOf(file);
        if (match.mentions === 0) holders.push([file, match]);
        match.mentions += (mark & TERM_COUNT_MASK) * share;
      }
    }
    return holders;
  }

  /** The worth of the concepts in a name or a path, and the share of its terms that they are. */
  inName(name: string): { worth: number; share: number } {
    const keys = keysOfNames.get(name, () => [...new Set(termsOf(name))].map(signedKey));
    let [worth, found] = [0, 0];
    for (const key of keys) {
      const form = this.byKey.get(key);
      if (form === undefined) continue;
      // A path may hold a term that no text does.
      const { weight, rarity } = this.all[form.at];
      worth += weight * rarity * form.share;
      found++;
    }
    return { worth, share: found && found / keys.length };
  }
}
