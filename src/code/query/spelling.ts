import { TERM_IN_DEFINITION, termKey } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** A shorter term is one slip away from too many others. */
const MIN_CORRECTED_LENGTH = 3;
const MIN_PART_LENGTH = 2;

/** A name without its style: `parseDate` and `PARSE_DATE` are the same. */
export const bareName = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

function oneSlipFrom(term: string): Set<string> {
  const variants = new Set<string>();
  for (let at = 0; at <= term.length; at++) {
    const [head, tail] = [term.slice(0, at), term.slice(at)];
    variants.add(head + tail.slice(1)).add(head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2));
    for (const letter of LETTERS) variants.add(head + letter + tail).add(head + letter + tail.slice(1));
  }
  variants.delete(term);
  return variants;
}

/** How well a term is established. Use in the name of a definition counts for most. */
export function standingOf(snapshot: Snapshot, term: string): number {
  return snapshot.postings(termKey(term)).reduce((sum, { mark }) => sum + (mark & TERM_IN_DEFINITION ? 10 : 1), 0);
}

/**
 * What may have been meant by a term, likeliest first: a term one slip away, or two that were run together. The index
 * holds only hashes, so each guess is looked up, which costs a build nothing and needs no list of all words.
 */
export function respellings(snapshot: Snapshot, term: string, most: number): string[][] {
  if (term.length < MIN_CORRECTED_LENGTH) return [];
  const guesses = [...oneSlipFrom(term)].map((variant) => ({
    terms: [variant],
    standing: standingOf(snapshot, variant),
  }));
  for (let at = MIN_PART_LENGTH; at <= term.length - MIN_PART_LENGTH; at++) {
    const terms = [term.slice(0, at), term.slice(at)];
    const standing = Math.min(...terms.map((part) => standingOf(snapshot, part)));
    // Short parts are known by chance, so a split counts for less than a whole term.
    guesses.push({ terms, standing: Math.sqrt(standing) * Math.min(1, Math.min(at, term.length - at) / 6) });
  }
  return guesses
    .filter(({ standing }) => standing > 0)
    .sort((a, b) => b.standing - a.standing)
    .slice(0, most)
    .map(({ terms }) => terms);
}
