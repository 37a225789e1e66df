import { UserError } from '../../base/errors.ts';
import type { KindName } from '../scan/format.ts';
import { moduleKey, nameKey, NameMark, TERM_COUNT_MASK, TERM_IN_DEFINITION, termKey } from '../scan/keys.ts';
import { termsOf } from '../scan/terms.ts';
import { maskSecrets } from '../secrets.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { perSnapshot } from '../lookup.ts';
import { findMessages, type Message } from './messages.ts';
import { Matcher } from './search-matches.ts';
import { type Concept, coverage, formsOf, namesSpeltBy, respell } from './search-terms.ts';
import { isTestPath } from '../graph/test-code.ts';

export const DEFAULT_SEARCH_LIMIT = 15;

export interface SearchHit {
  path: string;
  /** The definitions whose names match best or, where there is none, the line that does. */
  matches: ({ line: number; kind: KindName; name: string } | { line: number; text: string; key?: string })[];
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

const MAX_QUERY_LENGTH = 2000;
const MAX_RESPELT_WORDS = 3;
/** How many files beyond the limit have their definitions read, since that may move them up. */
const EXTRA_CANDIDATES = 40;
// BM25's usual constants.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const DEFINITION_WEIGHT = 2;
const TEST_WEIGHT = 0.75;
/** A definition that fits less well is shown only if no line holds more of the query. */
const GOOD_FIT = 0.5;

const totalsOf = perSnapshot((snapshot) => {
  const total = { files: 0, words: 0 };
  for (const { wordCount } of snapshot.files()) {
    total.files++;
    total.words += wordCount;
  }
  return total;
});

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

/** Each file that holds any of the query, scored so that 1 is about one mention of every term. */
function scoreFiles(snapshot: Snapshot, words: string[], names: string[]) {
  const scores = new Map<IndexedFile, number>();
  const concepts = [...new Set(words.flatMap(termsOf))].map((term) => scoreTerm(snapshot, term, scores));
  const unit = concepts.reduce((sum, { rarity }) => sum + rarity, 0) || 1;
  const add = (file: IndexedFile, score: number) => scores.set(file, (scores.get(file) ?? 0) + score);
  const definers = new Set<IndexedFile>();
  for (const name of names) {
    for (const { file, mark } of snapshot.postings(nameKey(name))) {
      add(file, concepts.length > 1 ? unit : 0);
      if (mark & NameMark.Defined) definers.add(file);
    }
    for (const { file } of snapshot.postings(moduleKey(name))) add(file, unit);
  }
  const files = Array.from(scores, ([file, score]) => ({ file, score: score / unit, defines: definers.has(file) }));
  return { files, concepts };
}

const byScore = (a: { file: IndexedFile; score: number }, b: typeof a): number =>
  b.score - a.score || byPath(a.file, b.file);

/** A common word is in most files, and finding the cut among plain numbers is far quicker than sorting them all. */
function bestOf(files: ReturnType<typeof scoreFiles>['files'], count: number): typeof files {
  const lowest =
    Float64Array.from(files, ({ score }) => score)
      .sort()
      .at(-count) ?? -Infinity;
  return files
    .filter(({ score, defines }) => defines || score >= lowest)
    .sort((a, b) => Number(b.defines) - Number(a.defines) || byScore(a, b))
    .slice(0, count);
}

/** A message and, behind a translation, the uses of its key. */
function hitsOfMessages(messages: Message[]): SearchHit[] {
  const rows = messages.flatMap(({ path, line, text, key, uses = [] }) => [
    { path, match: { line, text, ...(key !== undefined && { key }) } },
    ...uses.map((use) => ({ path: use.path, match: { line: use.line, text: use.text } })),
  ]);
  const hits = new Map<string, SearchHit>();
  for (const { path, match } of rows) {
    const { matches } = hits.get(path) ?? hits.set(path, { path, matches: [] }).get(path)!;
    if (!matches.some(({ line }) => line === match.line)) matches.push(match);
  }
  return [...hits.values()];
}

/** Ranks files by BM25 over the words of names, comments and docs. Files that define what was asked for come first. */
export function search(snapshot: Snapshot, query: string, limit = DEFAULT_SEARCH_LIMIT): SearchResult {
  const asked = [...new Set(query.match(/[\p{L}\p{M}\p{N}_$]+/gu))];
  if (asked.length === 0) throw new UserError('The query holds no word. Give a name, or words that describe the code.');
  if (query.length > MAX_QUERY_LENGTH) {
    throw new UserError(`The query is longer than ${MAX_QUERY_LENGTH} characters. Give only its key words.`);
  }
  const respelt: SearchResult['respelt'] = [];
  const unknown: string[] = [];
  const words = asked.flatMap((word) => {
    const meant = respelt.length + unknown.length < MAX_RESPELT_WORDS ? respell(snapshot, word) : word;
    if (meant === undefined) unknown.push(word);
    else if (meant !== word) respelt.push({ from: word, to: meant });
    return meant?.split(' ') ?? [];
  });

  const names = namesSpeltBy(words);
  const { files, concepts } = scoreFiles(snapshot, words, names);
  const matcher = new Matcher(words, names, concepts);
  const ranked = bestOf(files, limit + EXTRA_CANDIDATES)
    .map(({ file, score }) => {
      const found = matcher.definitionsIn(snapshot.facts(file));
      const total = score + DEFINITION_WEIGHT * (found[0]?.fit ?? 0) + coverage(termsOf(file.path), concepts);
      return { file, found, score: isTestPath(file.path) ? total * TEST_WEIGHT : total };
    })
    .sort(byScore);

  const hits = ranked.slice(0, limit).map(({ file, found }): SearchHit => {
    const fit = found[0]?.fit ?? 0;
    const best = fit < GOOD_FIT ? matcher.lineIn(maskSecrets(file.path, snapshot.source(file))) : undefined;
    if (best && best.fit ** 2 * GOOD_FIT > fit)
      return { path: file.path, matches: [{ line: best.line, text: best.text }] };
    const matches = found.map(({ definition: { line, kindName, qualifiedName } }) => ({
      line,
      kind: kindName,
      name: qualifiedName,
    }));
    return { path: file.path, matches };
  });
  const isName = (ranked[0]?.found[0]?.fit ?? 0) >= 2;
  const alsoIn = ranked.slice(0, 10).map(({ file }) => file);
  const messages = isName ? [] : hitsOfMessages(findMessages(snapshot, query, alsoIn));
  if (messages.length === 0) return { query, respelt, unknown, total: files.length, hits };
  const others = hits.filter(({ path }) => !messages.some((each) => each.path === path));
  const all = [...messages, ...others];
  return { query, respelt: [], unknown: [], total: Math.max(files.length, all.length), hits: all.slice(0, limit) };
}
