// A project's symbols, the most central first, as many as fit a budget.
import type { Definition } from '../scan/facts.ts';
import { Flag, isCallable, Kind } from '../scan/format.ts';
import { termsOf } from '../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { signatureOf, summaryOf } from './excerpt.ts';
import { calleesOf } from './graph.ts';
import { byPlace, idOf } from '../lookup.ts';
import { codeFilesOf, codeFilesUnder, sampleOf } from './sample.ts';
import { search } from './search.ts';
import { type Place, placeOf } from './subject.ts';
import { type Surprise, surprisesIn } from './surprises.ts';
import { isTest } from '../graph/test-code.ts';
import { readingsOf, type Usage, usagesIn, userCountOf } from '../graph/centrality.ts';

const MAX_SEARCHED_FILES = 500;
const MAX_SLICE_FILES = 30;

export interface PackRequest {
  /** A folder or a file, or empty for the whole project. */
  scope: string;
  /** Only the symbols that have to do with these words. */
  query?: string;
  /** Add each symbol's comment and calls. */
  isDetailed?: boolean;
  maxSymbols: number;
  budget: number;
  costOf(symbol: PackedSymbol): number;
}

export interface PackedSymbol extends Place {
  signature: string;
  surprises: Surprise[];
  /** How many other files use it, tests aside. */
  usedBy: number;
  summary?: string;
  calls?: string[];
}

export interface Pack {
  scope: string;
  symbols: PackedSymbol[];
  /** What ended the list early, and how many symbols it left out. */
  cutBy?: 'budget' | 'count';
  more: number;
  /** The project is too large to read whole: the order and `usedBy` are estimates, and `more` is the least there is. */
  isEstimated: boolean;
}

function isInsideFunction({ parent }: Definition): boolean {
  return parent !== undefined && (isCallable(parent.kind) || parent.has(Flag.Anonymous) || isInsideFunction(parent));
}

/** Functions and types and, where another file uses them, values. A prototype would only repeat its function. */
function isPacked(definition: Definition, usage: Usage | undefined): boolean {
  const { kind, parent } = definition;
  if (definition.has(Flag.Anonymous) || isInsideFunction(definition)) return false;
  if (kind === Kind.Variable || kind === Kind.Constant)
    return definition.name !== '_' && parent?.kind !== Kind.Enum && userCountOf(usage) > 0;
  const isAnnounced = definition.has(Flag.Bodiless) && isCallable(kind) && parent?.kind !== Kind.Interface;
  return kind < Kind.Extension && (!isAnnounced || userCountOf(usage) > 0);
}

interface Slice {
  files: IndexedFile[];
  /** 0 for a symbol that is no part of it. */
  relevanceOf(definition: Definition): number;
}

function sliceOf(snapshot: Snapshot, files: IndexedFile[], query: string): Slice {
  const inScope = new Set(files.map(({ path }) => path));
  const { hits, respelt } = search(snapshot, query, MAX_SEARCHED_FILES);
  const best = hits.filter(({ path }) => inScope.has(path)).slice(0, MAX_SLICE_FILES);
  const lines = new Map(best.map(({ path, matches }) => [path, matches.map(({ line }) => line)]));
  const terms = new Set([query, ...respelt.map(({ to }) => to)].flatMap(termsOf));
  const shared = (name: string): number => new Set(termsOf(name).filter((term) => terms.has(term))).size;
  return {
    files: files.filter(({ path }) => lines.has(path)),
    relevanceOf: ({ file, name, qualifiedName, firstLine, lastLine }) =>
      shared(name) +
      shared(qualifiedName) +
      Number(lines.get(file.path)!.some((line) => firstLine <= line && line <= lastLine)),
  };
}

/** Counts the uses of what `chosen` define: from among them, and from the rest of the project. */
function countUses(snapshot: Snapshot, all: IndexedFile[], chosen: IndexedFile[]) {
  const paths = new Set(chosen.map(({ path }) => path));
  const others = all.filter(({ path }) => !paths.has(path));
  const [inside, outside] = [sampleOf([chosen]), sampleOf([others])];
  const read = inside.map(({ file }) => snapshot.facts(file));
  const defined = new Set(outside.length > 0 ? read.flatMap((file) => file.definitions().map(({ name }) => name)) : []);
  const isWanted = (name: string): boolean => defined.has(name);
  const usages = usagesIn(snapshot, [
    ...readingsOf(snapshot, inside),
    ...outside.map((each) => ({ ...each, isWanted })),
  ]);
  const used = [...usages.values()].map(({ definition }) => definition).filter(({ file }) => paths.has(file.path));
  return { usages, read, used, isEstimated: inside.length + outside.length < all.length };
}

function packed(
  snapshot: Snapshot,
  definition: Definition,
  usage: Usage | undefined,
  isDetailed = false,
): PackedSymbol {
  const calls = isDetailed && isCallable(definition.kind) ? calleesOf(snapshot, definition).targets : [];
  return {
    ...placeOf(definition),
    signature: signatureOf(snapshot, definition),
    surprises: surprisesIn(snapshot, definition),
    usedBy: userCountOf(usage),
    ...(isDetailed && {
      summary: summaryOf(snapshot, definition),
      calls: [...new Set(calls.map((each) => each.qualifiedName))],
    }),
  };
}

export function packOf(snapshot: Snapshot, request: PackRequest): Pack {
  const { scope, query, maxSymbols } = request;
  const all = codeFilesOf(snapshot);
  const inScope = codeFilesUnder(all, scope);
  const slice = query === undefined ? undefined : sliceOf(snapshot, inScope, query);
  const files = slice?.files ?? inScope;
  const { usages, read, used, isEstimated } = countUses(snapshot, all, files);

  const seen = new Set<string>();
  const rankedAmong = (definitions: Definition[]): Definition[] =>
    definitions
      .flatMap((definition) => {
        const id = idOf(definition);
        if (seen.has(id) || !isPacked(definition, usages.get(id))) return [];
        seen.add(id);
        const relevance = slice?.relevanceOf(definition) ?? 1;
        return relevance > 0
          ? { definition, relevance, isTest: isTest(definition), centrality: usages.get(id)?.centrality ?? 0 }
          : [];
      })
      .sort(
        (a, b) =>
          Number(a.isTest) - Number(b.isTest) ||
          b.relevance - a.relevance ||
          b.centrality - a.centrality ||
          byPlace(a.definition, b.definition),
      )
      .map(({ definition }) => definition);
  const queue = rankedAmong([...used, ...read.flatMap((file) => file.definitions())]);
  const readPaths = new Set(read.map(({ path }) => path));
  const unread = files.filter(({ path }) => !readPaths.has(path)).reverse();

  const symbols: PackedSymbol[] = [];
  const ended = (cutBy?: Pack['cutBy']): Pack => ({
    scope,
    symbols,
    cutBy,
    more: queue.length - symbols.length,
    isEstimated,
  });
  for (let left = request.budget; ;) {
    while (symbols.length === queue.length && unread.length > 0)
      for (const each of rankedAmong(snapshot.facts(unread.pop()!).definitions())) queue.push(each);
    const next = queue[symbols.length];
    if (next === undefined) return ended();
    if (symbols.length === maxSymbols) return ended('count');
    const symbol = packed(snapshot, next, usages.get(idOf(next)), request.isDetailed);
    left -= request.costOf(symbol);
    if (left < 0) return ended('budget');
    symbols.push(symbol);
  }
}
