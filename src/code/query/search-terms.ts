// What a query's words stand for: their terms, the other forms of those, and what a misspelt word was meant to be.
import { editDistance } from '../../base/edit-distance.ts';
import { nameKey, termKey } from '../scan/keys.ts';
import { termsOf } from '../scan/terms.ts';
import type { Snapshot } from '../snapshot.ts';
import { nearestNames } from './nearest.ts';
import { respellings } from './spelling.ts';

const INFLECTED_WEIGHT = 0.6;

/** A term with its English endings, so that `retries` finds `retry`. A form that is no word is in no file. */
export function formsOf(term: string): Map<string, number> {
  const stem = term
    .replace(/(?:ies|ied)$/, 'y')
    .replace(/(?<=..([bdgmnprt]))\1(?=(?:ing|ed)$)/, '')
    .replace(/(?<=...)(?:ing|ed|es|e|(?<!s)s)$/, '');
  const doubled = /[^aeiou][aeiou]([bdgmnprt])$/.exec(stem)?.[1];
  const endings = ['', 'e', 's', 'es', 'ed', 'ing', ...(doubled ? [`${doubled}ed`, `${doubled}ing`] : [])];
  const forms = stem.length < 3 ? [] : endings.map((ending) => (stem + ending).replace(/y(e[sd])$/, 'i$1'));
  return new Map([...forms.map((form) => [form, INFLECTED_WEIGHT] as const), [term, 1]]);
}

/** The endings of a verb, and of the nouns that are made from it. */
const FAMILIES = [
  ['ify', 'ifies', 'ified', 'ifying', 'ification', 'ifications', 'ifier'],
  ['ize', 'izes', 'ized', 'izing', 'ization', 'izer'],
  ['ate', 'ates', 'ated', 'ating', 'ation', 'ations', 'ator'],
  ['ct', 'cts', 'cted', 'cting', 'ction', 'ctions', 'ctor'],
  ['e', 'es', 'ed', 'ing', 'er', 'ers', 'ation'],
];

/** Words of the same root: `notification` for `notified`, `scheduler` for `scheduling`. Some will be no words. */
export function relativesOf(term: string): string[] {
  for (const endings of FAMILIES) {
    const own = endings.findLast((ending) => term.endsWith(ending) && term.length - ending.length >= 3);
    if (own !== undefined) return endings.map((ending) => term.slice(0, -own.length) + ending);
  }
  return [];
}

/** The word itself if the index knows it, else what it is a slip for, else nothing. */
export function respell(snapshot: Snapshot, word: string): string | undefined {
  const isKnownTerm = (term: string) =>
    [...formsOf(term).keys()].some((form) => snapshot.postings(termKey(form)).length > 0);
  const terms = termsOf(word);
  const isKnown = terms.every(isKnownTerm);
  if (snapshot.postings(nameKey(word)).length > 0 || (isKnown && terms.length === 1)) return word;
  const [nearest] = nearestNames(snapshot, word);
  if (nearest && editDistance(word.toLowerCase(), nearest.toLowerCase()) <= (isKnown ? 1 : 2)) return nearest;
  if (isKnown) return terms.length > 0 ? word : undefined;
  const mended = terms.flatMap((term) => (isKnownTerm(term) ? [term] : (respellings(snapshot, term, 1)[0] ?? [])));
  return mended.length > 0 ? mended.join(' ') : undefined;
}

/** The names that the words may be: a compound word as it stands, and all of them joined in each usual way. */
export function namesSpeltBy(words: string[]): string[] {
  const parts = words
    .flatMap((word) => word.split(/_|(?<=[a-z\d])(?=[A-Z])/))
    .filter(Boolean)
    .map((part) => part.toLowerCase());
  const pascal = parts.map((part) => part[0].toUpperCase() + part.slice(1)).join('');
  const joined = [
    pascal,
    pascal.charAt(0).toLowerCase() + pascal.slice(1),
    parts.join('_'),
    parts.join('_').toUpperCase(),
  ];
  const compound = words.filter((word) => words.length === 1 || termsOf(word).length > 1);
  return [...new Set([...compound, ...joined])].filter(Boolean);
}

/** From 0 to 1: how much of the query these terms hold. */
export function coverage(
  terms: readonly string[],
  concepts: readonly { forms: Map<string, number>; rarity: number }[],
): number {
  let held = 0;
  let all = 0;
  for (const { forms, rarity } of concepts) {
    held += rarity * terms.reduce((best, term) => Math.max(best, forms.get(term) ?? 0), 0);
    all += rarity;
  }
  return all && held / all;
}
