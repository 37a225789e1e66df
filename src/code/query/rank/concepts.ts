// A task's terms as the index sees them: how rare each is, and how much of them each file holds, by BM25.
import { Memo } from '../../lookup.ts';
import { moduleKey, TERM_COUNT_MASK, termKey } from '../../scan/keys.ts';
import { termsOf } from '../../scan/terms.ts';
import type { Snapshot } from '../../snapshot.ts';
import { formsOf, relativesOf } from '../search-terms.ts';
import { type Corpus, corpusOf } from './corpus.ts';
import type { TaskTerm } from './task.ts';

/** A term under each of its endings, and what a mention of that counts for. */
export type Forms = Map<string, number>;

export interface Concept extends TaskTerm {
  forms: Forms;
  rarity: number;
  /** How much of the title it is. Each term counts, a rare one more. */
  ofTitle: number;
  /** Its weight times its rarity, or 0 if no file holds it. */
  worth: number;
}

interface Form {
  /** Its concept's place in `Concepts.all`. */
  at: number;
  share: number;
}

// BM25's two constants.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.6;
/** In a huge project, the lightest terms of a long report go unread once this many postings have been. */
const MAX_POSTINGS = 350_000;
/** A word of a report's body that more files hold tells little, and would take most of the time. */
export const MAX_HOLDERS = 12_000;
/** So many terms count however common they are, since a short task may have no others. */
const MIN_CONCEPTS = 10;
/** What a term counts for as another word of the same root, and in a path as a part of a word. */
const RELATIVE_SHARE = 0.4;
const PART_SHARE = 0.6;
const MIN_PART_LETTERS = 3;
const MIN_SHORT_LETTERS = 4;
const MAX_SHORT_LETTERS = 6;

/** Maps and typed arrays are quickest with these. */
export const signedKey = (term: string): number => termKey(term) | 0;

export const rarityOf = (holders: number, all: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5));

/** From 0 to 1: what some mentions count for in a text that is `length` times as long as the usual. */
export const saturated = (mentions: number, length: number): number =>
  mentions / (mentions + SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length));

export const keysOf = (name: string): number[] => [...new Set(termsOf(name))].map(signedKey);

const termsOfParts = new Memo<string, string[]>();

export function termsInPath(path: string): string[] {
  const terms: string[] = [];
  for (const part of path.replace(/\.\w+$/, '').split('/')) terms.push(...termsOfParts.get(part, () => termsOf(part)));
  return terms;
}

/**
 * The start of a term, if that names a file or a folder: `auth` for `authentication`. One that is far rarer than the
 * term is another word, as `retu` is beside `returns`.
 */
function shortFormOf(snapshot: Snapshot, term: string, forms: Forms): string | undefined {
  const holdersOf = (word: string): number => snapshot.postings(termKey(word)).length;
  for (
    let length = Math.min(term.length - MIN_PART_LETTERS, MAX_SHORT_LETTERS);
    length >= MIN_SHORT_LETTERS;
    length--
  ) {
    const short = term.slice(0, length);
    if (forms.has(short) || snapshot.postings(moduleKey(short)).length === 0) continue;
    if (holdersOf(short) * 2 >= holdersOf(term)) return short;
  }
  return undefined;
}

export class Concepts {
  readonly all: Concept[] = [];
  /** From the signed key of any form to its concept. */
  readonly byKey = new Map<number, Form>();
  /** Set at the low bits of each of those keys, so that most other keys need no look-up. */
  readonly sieve = new Uint8Array(1 << 13);
  /** By a file's number: its BM25, which is 0 if it holds no term, and how much of the title it holds. */
  readonly scores: Float64Array;
  readonly ofTitles: Float64Array;
  /** The `ofTitle` of a file that would hold every term of the title. */
  wholeTitle = 0;
  readonly #snapshot: Snapshot;
  readonly #corpus: Corpus;
  /** While a term is being counted: its mentions in each file, and the files that have any. */
  readonly #mentions: Float64Array;
  readonly #holders: Int32Array;
  readonly #inPaths = new Map<string, Form | undefined>();
  /** The body's terms under each of their endings. */
  #inflected: Set<string> | undefined;
  #postingsRead = 0;

  /** `shareOf` gives the share of its weight that a term keeps. */
  constructor(snapshot: Snapshot, terms: TaskTerm[], shareOf: (forms: Forms) => number) {
    this.#snapshot = snapshot;
    const { length } = (this.#corpus = corpusOf(snapshot)).files;
    [this.scores, this.ofTitles, this.#mentions] = [0, 1, 2].map(() => new Float64Array(length));
    this.#holders = new Int32Array(length);
    for (const { term, weight, from } of terms) {
      if (this.#postingsRead >= MAX_POSTINGS) break;
      const holders = from === 'body' && this.all.length >= MIN_CONCEPTS ? snapshot.postings(termKey(term)).length : 0;
      if (holders > MAX_HOLDERS) {
        this.#postingsRead += holders;
        continue;
      }
      const forms = from === 'title' ? formsOf(term) : new Map([[term, 1]]);
      const kept = weight * shareOf(forms);
      const short = from === 'title' ? shortFormOf(snapshot, term, forms) : undefined;
      for (const each of from === 'title' ? relativesOf(term) : [])
        if (!forms.has(each)) forms.set(each, RELATIVE_SHARE);
      this.#add({ term, weight: kept, from }, forms);
      if (short !== undefined && !terms.some((each) => each.term === short))
        this.#add({ term: short, weight: kept, from: 'guess' }, new Map([[short, 1]]));
    }
  }

  #add(given: TaskTerm, forms: Forms): void {
    const { weight, from } = given;
    const { files, roles, lengths, productCount } = this.#corpus;
    const { scores, ofTitles } = this;
    const [holders, mentions] = [this.#holdersOf(forms), this.#mentions];
    let inProduct = 0;
    for (let at = 0; at < holders.length; at++) if (roles[holders[at]] === 'product') inProduct++;
    // Among all files, plain English is common. Among the product's alone, so are its own favourite words.
    const rarity = (rarityOf(holders.length, files.length) + rarityOf(inProduct, productCount)) / 2;
    const ofTitle = from === 'title' ? 1 + rarity : 0;
    for (let at = 0; at < holders.length; at++) {
      const number = holders[at];
      scores[number] += weight * rarity * saturated(mentions[number], lengths[number]);
      ofTitles[number] += ofTitle;
      mentions[number] = 0;
    }
    for (const [form, share] of forms) {
      const key = signedKey(form);
      if (share === 1 || !this.byKey.has(key)) this.byKey.set(key, { at: this.all.length, share });
      this.sieve[key & (this.sieve.length - 1)] = 1;
    }
    this.wholeTitle += ofTitle;
    this.all.push({ ...given, forms, rarity, ofTitle, worth: holders.length > 0 ? weight * rarity : 0 });
  }

  #holdersOf(forms: Forms): Int32Array {
    const [corpus, holders, mentions] = [this.#corpus, this.#holders, this.#mentions];
    let count = 0;
    for (const [form, share] of forms) {
      const postings = this.#snapshot.postings(termKey(form));
      this.#postingsRead += postings.length;
      for (let at = 0; at < postings.length; at++) {
        const number = corpus.numberOf(postings[at].file);
        const times = postings[at].mark & TERM_COUNT_MASK;
        // Another sort of key may have the same hash, and any mark.
        if (times > 0 && mentions[number] === 0) holders[count++] = number;
        mentions[number] += times * share;
      }
    }
    return holders.subarray(0, count);
  }

  /** A name or a path may hold a term that no text does. */
  #worthOf({ at, share }: Form): number {
    return this.all[at].weight * this.all[at].rarity * share;
  }

  /** The worth of the concepts among the keys of a name, and the share of those that they are. */
  inName(keys: number[]): { worth: number; share: number } {
    let worth = 0;
    let found = 0;
    for (const key of keys) {
      const form = this.byKey.get(key);
      if (form === undefined) continue;
      worth += this.#worthOf(form);
      found++;
    }
    return { worth, share: found && found / keys.length };
  }

  /** Paths cut words short and run them together: `conn` stands for `connection`, and `caddyhttp` holds `http`. */
  #formInPath(term: string): Form | undefined {
    const form = this.byKey.get(signedKey(term));
    if (form !== undefined || term.length < MIN_PART_LETTERS) return form;
    const at = this.all.findIndex(
      ({ term: asked, from }) =>
        from === 'title' &&
        asked.length >= MIN_PART_LETTERS &&
        (asked.startsWith(term) || term.startsWith(asked) || term.endsWith(asked)),
    );
    return at < 0 ? undefined : { at, share: PART_SHARE };
  }

  /**
   * For each path, from 0 to 1: how much of what tells it from the others is in the task. So a task about a genre gives
   * `model/genre.go` more than `model/genre_cache.go`.
   */
  sharesOfPaths(paths: string[]): number[] {
    const inflected = (this.#inflected ??= new Set(
      this.all.flatMap(({ term, from }) => (from === 'body' ? [...formsOf(term).keys()] : [])),
    ));
    const shareOf = (term: string): number =>
      inflected.has(term) || this.byKey.has(signedKey(term)) ? 1 : (this.#formInPath(term)?.share ?? 0);
    const terms = paths.map((path) => [...new Set(termsInPath(path))]);
    const holders = new Map<string, number>();
    for (const term of terms.flat()) holders.set(term, (holders.get(term) ?? 0) + 1);
    return terms.map((own) => {
      let [found, all] = [0, 0];
      for (const term of own) {
        const rarity = rarityOf(holders.get(term)!, paths.length);
        all += rarity;
        found += rarity * shareOf(term);
      }
      return all && found / all;
    });
  }

  /** The worth of the concepts in a path, each once. */
  inPath(path: string): number {
    const worths = new Map<number, number>();
    for (const term of termsInPath(path)) {
      if (!this.#inPaths.has(term)) this.#inPaths.set(term, this.#formInPath(term));
      const form = this.#inPaths.get(term);
      if (form) worths.set(form.at, Math.max(worths.get(form.at) ?? 0, this.#worthOf(form)));
    }
    let sum = 0;
    for (const worth of worths.values()) sum += worth;
    return sum;
  }
}
