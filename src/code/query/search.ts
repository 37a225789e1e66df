import { UserError } from '../../base/errors.ts';
import type { Definition } from '../scan/facts.ts';
import { isCallable, isType, Kind, type KindName } from '../scan/format.ts';
import { moduleKey, nameKey, NameMark, TERM_COUNT_MASK, TERM_IN_DEFINITION, termKey } from '../scan/keys.ts';
import { termsOf } from '../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { perSnapshot } from './lookup.ts';
import { nearestNames } from './nearest.ts';
import { respellings, slipsBetween } from './spelling.ts';
import { isTestPath } from './test-code.ts';

export const DEFAULT_SEARCH_LIMIT = 15;

export interface SearchHit {
  path: string;
  /** The definitions whose names match best or, where there is none, the line that does. */
  matches: ({ line: number; kind: KindName; name: string } | { line: number; text: string })[];
}

export interface SearchResult {
  query: string;
  /** What was searched for in place of words that no file holds. */
  respelt: { from: string; to: string }[];
  /** Words that no file holds and that have no near spelling. */
  unknown: string[];
  total: number;
  hits: SearchHit[];
}

/** A word of the query, with the spellings that count for it and how much each does. */
interface Concept {
  forms: Map<string, number>;
  rarity: number;
}

const MAX_QUERY_LENGTH = 2000;
const MAX_RESPELT_WORDS = 3;
const MAX_MATCHES = 3;
const MAX_LINE_LENGTH = 120;
/** How many files beyond the limit have their definitions read, since that may move them up. */
const EXTRA_CANDIDATES = 40;
// BM25's usual constants.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const INFLECTED_WEIGHT = 0.6;
const TEST_WEIGHT = 0.75;

const totalsOf = perSnapshot((snapshot) => {
  const total = { files: 0, words: 0 };
  for (const { wordCount } of snapshot.files()) {
    total.files++;
    total.words += wordCount;
  }
  return total;
});

/** A term with its English endings, so that `retries` finds `retry`. A form that is no word is in no file. */
function formsOf(term: string): Map<string, number> {
  const stem = term.replace(/(?:ies|ied)$/, 'y').replace(/(?<=...)(?:ing|ed|es|e|(?<!s)s)$/, '');
  const endings = stem.length < 3 ? [] : ['', 'e', 's', 'es', 'ed', 'ing'];
  const forms = endings.map((ending) => (stem + ending).replace(/y(e[sd])$/, 'i$1'));
  return new Map([...forms.map((form) => [form, INFLECTED_WEIGHT] as const), [term, 1]]);
}

/** Adds one term's BM25 score to each file that holds it, and as much again where a definition's name does. */
function scoreTerm(snapshot: Snapshot, term: string, scores: Map<IndexedFile, number>): Concept {
  const { files, words } = totalsOf(snapshot);
  const forms = formsOf(term);
  const weights = new Map<IndexedFile, number>();
  for (const [form, worth] of forms) {
    for (const { file, mark } of snapshot.postings(termKey(form))) {
      const count = mark & TERM_COUNT_MASK;
      const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * file.wordCount * files) / words;
      const weight = (count * (SATURATION + 1)) / (count + SATURATION * length) + (mark & TERM_IN_DEFINITION ? 1 : 0);
      weights.set(file, Math.max(weights.get(file) ?? 0, weight * worth));
    }
  }
  const rarity = Math.log(1 + (files - weights.size + 0.5) / (weights.size + 0.5));
  for (const [file, weight] of weights) scores.set(file, (scores.get(file) ?? 0) + weight * rarity);
  return { forms, rarity };
}

const isKnownName = (snapshot: Snapshot, name: string): boolean => snapshot.postings(nameKey(name)).length > 0;
const isKnownTerm = (snapshot: Snapshot, term: string): boolean =>
  [...formsOf(term).keys()].some((form) => snapshot.postings(termKey(form)).length > 0);

/** The word itself if the index knows it, else what it is a slip for, else nothing. */
function respell(snapshot: Snapshot, word: string): string | undefined {
  const terms = termsOf(word);
  const isKnown = terms.every((term) => isKnownTerm(snapshot, term));
  if (isKnownName(snapshot, word) || (isKnown && terms.length === 1)) return word;
  const [nearest] = nearestNames(snapshot, word);
  if (nearest && slipsBetween(word.toLowerCase(), nearest.toLowerCase()) <= (isKnown ? 1 : 2)) return nearest;
  if (isKnown) return terms.length > 0 ? word : undefined;
  const mended = terms.flatMap((term) =>
    isKnownTerm(snapshot, term) ? [term] : (respellings(snapshot, term, 1)[0] ?? []),
  );
  return mended.length > 0 ? mended.join(' ') : undefined;
}

/** The names that the words, all together, may be: as they stand, and joined in each usual way. */
function namesSpeltBy(words: string[]): string[] {
  const terms = words.flatMap(termsOf);
  const pascal = terms.map((term) => term[0].toUpperCase() + term.slice(1)).join('');
  const joined = [
    pascal,
    pascal.charAt(0).toLowerCase() + pascal.slice(1),
    terms.join('_'),
    terms.join('_').toUpperCase(),
  ];
  const compound = words.filter((word) => words.length === 1 || termsOf(word).length > 1);
  return [...new Set([...compound, ...joined])].filter(Boolean);
}

/** From 0 to 1: how much of the query these terms hold. */
function coverage(terms: string[], concepts: Concept[]): number {
  let [held, all] = [0, 0];
  for (const { forms, rarity } of concepts) {
    held += rarity * terms.reduce((best, term) => Math.max(best, forms.get(term) ?? 0), 0);
    all += rarity;
  }
  return all && held / all;
}

/** Finds text that may hold a term, so that only that is split. */
function patternOf(concepts: Concept[]): RegExp {
  return new RegExp(concepts.flatMap(({ forms }) => [...forms.keys()]).join('|') || '$.', 'i');
}

function matchingDefinitions(
  snapshot: Snapshot,
  file: IndexedFile,
  words: string[],
  names: string[],
  concepts: Concept[],
) {
  const facts = snapshot.facts(file);
  const pattern = patternOf(concepts);
  const named = names.flatMap((name) => facts.definitionsNamed(name));
  const others = facts.definitions().filter(({ name }) => pattern.test(name) && !names.includes(name));

  function fitOf(definition: Definition): number {
    const terms = termsOf(definition.name);
    const ownShare = terms.filter((term) => concepts.some(({ forms }) => forms.has(term))).length / (terms.length || 1);
    const withOwner = coverage(termsOf(definition.qualifiedName), concepts);
    const partial = ownShare && ((coverage(terms, concepts) + withOwner) / 2) ** 2 * (0.5 + ownShare / 2);
    const exact =
      words.includes(definition.name) && names.includes(definition.name) ? 3 : names.includes(definition.name) ? 2 : 0;
    return (partial + exact) * (isCallable(definition.kind) || isType(definition.kind) ? 1 : 0.5);
  }

  return [...named, ...others]
    .filter(({ kind }) => kind !== Kind.Import && kind !== Kind.Extension)
    .map((definition) => ({ definition, fit: fitOf(definition) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit || a.definition.line - b.definition.line)
    .filter(({ fit }, at, [best]) => at < MAX_MATCHES && fit >= best.fit / 2);
}

function bestLine(snapshot: Snapshot, file: IndexedFile, words: string[], concepts: Concept[]) {
  const pattern = patternOf(concepts);
  let best = { line: 0, text: '', fit: 0 };
  new TextDecoder()
    .decode(snapshot.source(file))
    .split('\n')
    .forEach((text, at) => {
      const held = words.filter((word) => text.includes(word)).length;
      const fit = (pattern.test(text) ? coverage(termsOf(text), concepts) : 0) + held / words.length / 100;
      if (fit > best.fit) best = { line: at + 1, text, fit };
    });
  const text = best.text.trim();
  const start = text.length > MAX_LINE_LENGTH ? Math.max(0, text.search(pattern) - MAX_LINE_LENGTH / 4) : 0;
  return { ...best, text: text.slice(start, start + MAX_LINE_LENGTH) };
}

/** Ranks files by BM25 over the words of names, comments and docs. Files that define what was asked for come first. */
export function search(snapshot: Snapshot, query: string, limit = DEFAULT_SEARCH_LIMIT): SearchResult {
  const asked = [...new Set(query.match(/[\p{L}\p{M}\p{N}_$]+/gu))];
  if (asked.length === 0) throw new UserError('The query holds no word. Give a name, or words that describe the code.');
  if (query.length > MAX_QUERY_LENGTH)
    throw new UserError(`The query is longer than ${MAX_QUERY_LENGTH} characters. Give only its key words.`);
  const result: SearchResult = { query, respelt: [], unknown: [], total: 0, hits: [] };
  const words = asked.flatMap((word) => {
    const meant = result.respelt.length + result.unknown.length < MAX_RESPELT_WORDS ? respell(snapshot, word) : word;
    if (meant === undefined) result.unknown.push(word);
    else if (meant !== word) result.respelt.push({ from: word, to: meant });
    return meant?.split(' ') ?? [];
  });

  const scores = new Map<IndexedFile, number>();
  const concepts = [...new Set(words.flatMap(termsOf))].map((term) => scoreTerm(snapshot, term, scores));
  const unit = concepts.reduce((sum, { rarity }) => sum + rarity, 0) || 1;
  const names = namesSpeltBy(words);
  const definers = new Set<IndexedFile>();
  for (const name of names) {
    for (const { file, mark } of snapshot.postings(nameKey(name))) {
      scores.set(file, (scores.get(file) ?? 0) + (concepts.length > 1 ? unit : 0));
      if (mark & NameMark.Defined) definers.add(file);
    }
    for (const { file } of snapshot.postings(moduleKey(name))) scores.set(file, (scores.get(file) ?? 0) + unit);
  }

  const byScore = (a: { file: IndexedFile; score: number }, b: typeof a) => b.score - a.score || byPath(a.file, b.file);
  const ranked = [...scores]
    .map(([file, score]) => ({ file, score: score / unit }))
    .sort((a, b) => Number(definers.has(b.file)) - Number(definers.has(a.file)) || byScore(a, b))
    .slice(0, limit + EXTRA_CANDIDATES)
    .map(({ file, score }) => {
      const found = matchingDefinitions(snapshot, file, words, names, concepts);
      const total = score + 2 * (found[0]?.fit ?? 0) + coverage(termsOf(file.path), concepts);
      return { file, found, score: isTestPath(file.path) ? total * TEST_WEIGHT : total };
    })
    .sort(byScore);

  result.total = scores.size;
  result.hits = ranked.slice(0, limit).map(({ file, found }) => {
    const definitions = found.map(({ definition }) => ({
      line: definition.line,
      kind: definition.kindName,
      name: definition.qualifiedName,
    }));
    if (found[0]?.fit >= 0.5) return { path: file.path, matches: definitions };
    const { line, text, fit } = bestLine(snapshot, file, words, concepts);
    return { path: file.path, matches: fit > Math.sqrt(2 * (found[0]?.fit ?? 0)) ? [{ line, text }] : definitions };
  });
  return result;
}
