// The shortest chains of calls from one definition to another.
import { Budget } from '../graph/budget.ts';
import { edgesToCallbacks } from '../graph/callbacks.ts';
import {
  along,
  inbound,
  isDefinition,
  type Node,
  nodeIdOf,
  occurrencesIn,
  outbound,
  type UseEdge,
  withDeclarations,
} from '../graph/edges.ts';
import { edgesToHandlers } from '../graph/handlers.ts';
import { isTest, isTestPath } from '../graph/test-code.ts';
import { type EdgeKind, walk } from '../graph/walk.ts';
import { idOf, spansLine } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { isCall, isCallable, isType, Kind, Role } from '../scan/format.ts';
import { Tok } from '../scan/lex/tokens.ts';
import type { Snapshot } from '../snapshot.ts';
import { suggestionsFor } from './missing.ts';
import { isHandler } from './routes/routes.ts';
import { sourceAt } from './routes/source.ts';
import { findSubject, type SubjectRequest } from './subject.ts';

const DEFAULT_CHAINS = 3;
/** Past this many functions, a search goes on only through those that are known to lead to its goal. */
const MAX_ENTERED = 5000;
/** In a project of more files than this, each function takes longer, and fewer are entered. */
const LARGE_PROJECT = 6000;
/** How many callers of the goal, and theirs, are asked whether they are handed on. */
const MAX_CALLERS = 200;
const MAX_HANDED_ON = 5;

export interface ChainsRequest extends SubjectRequest {
  to: string;
  includeTests?: boolean;
  limit?: number;
}

export interface Hop {
  name: string;
  path: string;
  /** Of its use of the next one or, for the last, of its definition. */
  line: number;
  /** How the one before reaches it. */
  kind: EdgeKind;
  sure: boolean;
}

export interface Chains {
  from: string;
  to: string;
  /** The end that has no definition. */
  missing?: { name: string; nearest: string[] };
  chains: Hop[][];
  /** Chains as short, left out by the limit. */
  more: number;
  /** The search left some ways untried, so there may be a chain, or a shorter one. */
  isCut: boolean;
  /** With no chain: the nearest places where the goal, or a function that leads to it, is handed on as a value. */
  handedOn: { name: string; path: string; line: number }[];
}

/** An edge, with where it starts. */
interface Arrival {
  edge: UseEdge;
  from: Definition;
}

const isKnownCall = ({ isSure, kind }: UseEdge): boolean => isSure || kind === 'dispatch';

/** The functions that lead to the goals, as far as a search from that end gets. */
class Approaches {
  /** All that are within so many steps are known. */
  steps = Infinity;
  readonly #found = new Set<string>();
  readonly #name: string;

  constructor(snapshot: Snapshot, goals: Definition[]) {
    this.#name = goals[0].name;
    const budget = new Budget(snapshot);
    walk<Node, UseEdge>(goals, inbound(snapshot, true), {
      enters: ({ node, distance }) => {
        this.#found.add(nodeIdOf(node));
        if (!isDefinition(node)) return false;
        const isCovered = budget.covers(node.name);
        if (!isCovered) this.steps = Math.min(this.steps, Math.max(distance, 1));
        return isCovered;
      },
      follows: isKnownCall,
    });
  }

  /** A goal may have too many callers to list, but they all name it. */
  has(node: Definition): boolean {
    const isInside = ({ line }: Occurrence): boolean => spansLine(node, line);
    return this.#found.has(idOf(node)) || node.file.occurrences(this.#name).some(isInside);
  }
}

class ChainSearch {
  /** The goals that are nearest. */
  readonly ends: Definition[] = [];
  readonly isCut: boolean;
  /** For each node, its distance and the last edges of the shortest ways to it. */
  readonly #ways = new Map<string, { distance: number; arrivals: Arrival[]; count?: number }>();

  /** `mayGuess` also follows uncertain calls, and functions that are handed on as values. */
  constructor(snapshot: Snapshot, starts: Definition[], goals: Definition[], mayGuess: boolean, includeTests = false) {
    const uses = outbound(snapshot, ({ role }) => isCall(role) || (mayGuess && role !== Role.Import), mayGuess);
    const goalIds = new Set(goals.flatMap((each) => withDeclarations(snapshot, each)).map(idOf));
    const isGoal = (node: Node): boolean => goalIds.has(nodeIdOf(node));
    // To call a type is to run its constructor, and not all its methods.
    const intoConstructors = (edge: UseEdge): UseEdge[] =>
      isDefinition(edge.to) && isType(edge.to.kind) && edge.kind === 'call' && !isGoal(edge.to)
        ? resolverFor(snapshot)
            .types.constructorsOf(edge.to)
            .map((to) => ({ ...edge, to }))
        : [edge];
    const isAction = (node: Node): boolean =>
      isDefinition(node) &&
      node.file.language.callbacks !== undefined &&
      starts.includes(node) &&
      isHandler(snapshot, node);
    let nearest = Infinity;
    let left = MAX_ENTERED / Math.max(snapshot.paths().length / LARGE_PROJECT, 1);
    let approaches: Approaches | undefined;
    /** No chain is missed that has fewer steps. */
    let tried = Infinity;
    walk<Node, UseEdge>(
      starts,
      along((node) => [
        ...[...uses.edgesOf(node)].flatMap(intoConstructors),
        ...edgesToCallbacks(snapshot, node, isAction(node)),
        ...(mayGuess ? occurrencesIn(node).flatMap((use) => edgesToHandlers(snapshot, use)) : []),
      ]),
      {
        enters: ({ node, distance }) => {
          if (distance >= nearest) return false;
          if (left-- > 0 || (approaches ??= new Approaches(snapshot, goals)).has(node as Definition)) return true;
          tried = Math.min(tried, distance + (mayGuess ? 1 : approaches.steps) + 1);
          return false;
        },
        follows: (edge, from) => {
          const to = edge.to as Definition;
          if (!isKnownCall(edge) && !mayGuess) return false;
          const mayRun = isCallable(to.kind) || to.kind === Kind.Variable || to.kind === Kind.Field;
          if (!isGoal(to) && (!mayRun || (!includeTests && isTest(to) && !isTest(from.node as Definition))))
            return false;
          const distance = from.distance + 1;
          if (distance > nearest || (!isGoal(to) && starts.some((each) => idOf(each) === idOf(to)))) return false;
          if (!this.#ways.has(idOf(to))) {
            this.#ways.set(idOf(to), { distance, arrivals: [] });
            if (isGoal(to)) this.ends.push(to);
          }
          if (isGoal(to)) nearest = distance;
          const way = this.#ways.get(idOf(to))!;
          if (way.distance === distance && way.arrivals.at(-1)?.from !== from.node)
            way.arrivals.push({ edge, from: from.node as Definition });
          return true;
        },
      },
    );
    this.isCut = approaches !== undefined && tried <= nearest;
  }

  countTo(node: Definition): number {
    const way = this.#ways.get(idOf(node))!;
    return (way.count ??= way.arrivals.reduce(
      (sum, { from }) => sum + (way.distance === 1 ? 1 : this.countTo(from)),
      0,
    ));
  }

  /** Chains whose last hop is `node`, which leaves it at `line`. */
  *chainsTo(node: Definition, line: number): Generator<Hop[]> {
    const hop = (at: Definition, leaving: number, kind: EdgeKind, sure: boolean): Hop => ({
      name: at.qualifiedName,
      path: at.file.path,
      line: leaving,
      kind,
      sure,
    });
    const { distance, arrivals } = this.#ways.get(idOf(node))!;
    for (const { edge, from } of arrivals.toSorted((a, b) => Number(b.edge.isSure) - Number(a.edge.isSure))) {
      const at = edge.occurrence.line;
      for (const before of distance === 1 ? [[hop(from, at, 'call', true)]] : this.chainsTo(from, at))
        yield [...before, hop(node, line, edge.kind, edge.isSure)];
    }
  }
}

/** The line of the function around a call, if it is written in place inside brackets, as an argument is. */
function literalAround(snapshot: Snapshot, { file, line, nameRef }: Occurrence): number | undefined {
  const tokens = sourceAt(snapshot, file.path)?.tokens ?? [];
  let inner = tokens.find((each) => each.line === line && each.text === file.nameAt(nameRef));
  for (; inner !== undefined && inner.outer >= 0; inner = tokens[inner.outer]) {
    if (tokens[inner.outer].kind !== Tok.OpenParen) continue;
    const before = tokens.slice(inner.outer, inner.index).filter(({ outer }) => outer === inner!.outer);
    const start = before.findLast(({ kind }) => kind === Tok.Function || kind === Tok.Arrow || kind === Tok.Comma);
    if (start !== undefined && start.kind !== Tok.Comma) return start.line;
  }
  return undefined;
}

/** Whoever is given such a function may run it, and no call of it is written. */
function handedOnTo(snapshot: Snapshot, goals: Definition[], includeTests = false): Chains['handedOn'] {
  const found: Chains['handedOn'] = [];
  let entered = 0;
  walk<Node, UseEdge>(goals, inbound(snapshot), {
    enters: ({ node }) => isDefinition(node) && isCallable(node.kind) && entered++ < MAX_CALLERS,
    follows: ({ kind, isSure, occurrence, to }, { node }) => {
      const { file, line } = occurrence;
      if (!includeTests && (isDefinition(to) ? isTest(to) : isTestPath(to.path))) return false;
      if (kind === 'reference' && isSure)
        found.push({ name: (node as Definition).qualifiedName, path: file.path, line });
      if (kind !== 'dispatch' && !(kind === 'call' && isSure)) return false;
      const literal = found.length < MAX_HANDED_ON ? literalAround(snapshot, occurrence) : undefined;
      if (literal === undefined) return true;
      const name = isDefinition(to) ? `a function in ${to.qualifiedName}` : 'a function';
      if (!found.some((each) => each.path === file.path && each.line === literal))
        found.push({ name, path: file.path, line: literal });
      return false;
    },
  });
  return found.slice(0, MAX_HANDED_ON);
}

/** Sure calls and dispatch are tried first, so that a short guess never hides a real chain. */
export function findChains(snapshot: Snapshot, request: ChainsRequest): Chains {
  const [from, to] = [findSubject(snapshot, request), findSubject(snapshot, { name: request.to })];
  const answer: Chains = { from: from.asked, to: to.asked, chains: [], more: 0, isCut: false, handedOn: [] };
  const missing = [from, to].find(({ definitions }) => definitions.length === 0);
  if (missing) return { ...answer, missing: { name: missing.asked, nearest: suggestionsFor(snapshot, missing) } };
  for (const mayGuess of [false, true]) {
    const search = new ChainSearch(snapshot, from.definitions, to.definitions, mayGuess, request.includeTests);
    for (const end of search.ends) {
      for (const chain of search.chainsTo(end, end.line)) {
        if (answer.chains.length === (request.limit ?? DEFAULT_CHAINS)) break;
        answer.chains.push(chain);
      }
      answer.more += search.countTo(end);
    }
    answer.more -= answer.chains.length;
    answer.isCut = search.isCut;
    if (search.ends.length > 0 || answer.isCut) break;
  }
  if (answer.chains.length === 0 && !answer.isCut)
    answer.handedOn = handedOnTo(snapshot, to.definitions, request.includeTests);
  return answer;
}
