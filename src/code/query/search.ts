// Files for a few words. The ranker's order is kept, but for two things that a short query asks for outright: a
// definition by its name, and the string behind a message.
import { UserError } from '../../base/errors.ts';
import type { KindName } from '../scan/format.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { linesOf } from './excerpt.ts';
import { findMessages, type Message } from './messages.ts';
import { byScore, Ranker } from './rank/ranker.ts';
import { ROLES } from './rank/roles.ts';
import { readTask, WORD } from './rank/task.ts';
import type { Gap } from './routes/gaps.ts';
import { type RouteRow, routesAnswering } from './routes/routes.ts';
import { Matcher } from './search-matches.ts';
import { namesSpeltBy, respell } from './search-terms.ts';
import { bareName } from './spelling.ts';

const DEFAULT_SEARCH_LIMIT = 15;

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
  /** For a request such as `GET /orders/17`, the routes that answer it. */
  routes?: RouteRow[];
  /** For one that no route surely answers, what may declare more. */
  unfollowed?: Gap[];
  total: number;
  hits: SearchHit[];
}

const MAX_QUERY_LENGTH = 2000;
const MAX_RESPELT_WORDS = 3;
/** How many files beyond the limit have their definitions read, since that may move them up. */
const EXTRA_CANDIDATES = 40;
const FILES_READ = 10;
/** Beside the ranker's scores, which run from 0 to about 10. */
const DEFINITION_WEIGHT = 6;
/** A definition that fits less well is shown only if no line holds more of the query. */
const GOOD_FIT = 0.5;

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

function rankFiles(snapshot: Snapshot, text: string, count: number) {
  const words = [...new Set(text.match(WORD))];
  const ranker = new Ranker(snapshot, readTask(text));
  const concepts = ranker.concepts.all.filter(({ from }) => from !== 'guess');
  const matcher = new Matcher(words, namesSpeltBy(words), concepts);
  const { files } = ranker.rank([...new Set([ranker.fullestRole, ...ROLES])], FILES_READ, count);
  const definers = files.slice(count).filter(({ signals }) => signals.defines > 0);
  const ranked = [...files.slice(0, count), ...definers.slice(0, EXTRA_CANDIDATES)].map(({ file, score }) => {
    const found = matcher.definitionsIn(snapshot.facts(file));
    const fit = found[0]?.fit ?? 0;
    return { file, found, fit, score: score + DEFINITION_WEIGHT * fit };
  });
  return { ranked: ranked.sort(byScore), matcher, total: ranker.matchCount };
}

function hitIn(
  snapshot: Snapshot,
  matcher: Matcher,
  file: IndexedFile,
  found: ReturnType<Matcher['definitionsIn']>,
): SearchHit {
  const fit = found[0]?.fit ?? 0;
  const best = fit < GOOD_FIT ? matcher.lineIn(linesOf(snapshot, snapshot.facts(file))) : undefined;
  if (best && best.fit ** 2 * GOOD_FIT > fit)
    return { path: file.path, matches: [{ line: best.line, text: best.text }] };
  const matches = found.map(({ definition: { line, kindName, qualifiedName } }) => ({
    line,
    kind: kindName,
    name: qualifiedName,
  }));
  return { path: file.path, matches };
}

export function search(snapshot: Snapshot, query: string, limit = DEFAULT_SEARCH_LIMIT): SearchResult {
  const asked = [...new Set(query.match(WORD))];
  if (asked.length === 0) throw new UserError('The query holds no word. Give some words, or ask for it as a literal.');
  if (query.length > MAX_QUERY_LENGTH)
    throw new UserError(
      `The query is longer than ${MAX_QUERY_LENGTH} characters. Give its key words, or give it to explore.`,
    );
  const respelt: SearchResult['respelt'] = [];
  const unknown: string[] = [];
  for (const word of asked) {
    const meant = respelt.length + unknown.length < MAX_RESPELT_WORDS ? respell(snapshot, word) : word;
    if (meant === undefined) unknown.push(word);
    else if (meant !== word) respelt.push({ from: word, to: meant });
  }
  const text = query.replace(WORD, (word) =>
    unknown.includes(word) ? '' : (respelt.find(({ from }) => from === word)?.to ?? word),
  );

  const { ranked, matcher, total } = rankFiles(snapshot, text, limit + EXTRA_CANDIDATES);
  const isName = bareName(ranked[0]?.found[0]?.definition.name ?? '') === bareName(text.match(WORD)?.join('') ?? '?');
  const alsoIn = ranked.slice(0, FILES_READ).map(({ file }) => file);
  const messages = isName ? [] : hitsOfMessages(findMessages(snapshot, query, alsoIn));
  const others = ranked
    .filter(({ file }) => !messages.some(({ path }) => path === file.path))
    .slice(0, Math.max(limit - messages.length, 0))
    .map(({ file, found }) => hitIn(snapshot, matcher, file, found));
  const hits = [...messages.slice(0, limit), ...others];
  // The values in a message or a request are no misspellings.
  const { routes, unfollowed } = routesAnswering(snapshot, query);
  const remarks = messages.length + routes.length > 0 ? { respelt: [], unknown: [] } : { respelt, unknown };
  return {
    query,
    ...remarks,
    ...(routes.length > 0 && { routes }),
    ...(unfollowed.length > 0 && { unfollowed }),
    total: Math.max(total, messages.length + others.length),
    hits,
  };
}
