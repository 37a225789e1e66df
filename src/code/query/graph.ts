// Who calls a definition and what it calls, to some depth. Only sure edges are followed further.
import { UserError } from '../../base/errors.ts';
import type { Definition } from '../scan/facts.ts';
import { Flag, isCall, isCallable, Kind } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { type Source, sourceOf } from './excerpt.ts';
import { definitionsNamed, idOf } from '../lookup.ts';
import { suggestionsFor } from './missing.ts';
import { isTest } from '../graph/test-code.ts';
import { DEFAULT_LIMIT, findSubject, type Place, placeOf, subjectOf, type SubjectRequest } from './subject.ts';
import { countOtherUses, enclosingOf, referencesWithin, usesOf } from '../graph/uses.ts';

export const MAX_DEPTH = 10;
const MAX_ROOTS = 5;
const MAX_SOURCE_LINES = 40;

export interface GraphRequest extends SubjectRequest {
  direction?: 'both' | 'inbound' | 'outbound';
  depth?: number;
  /** Leave out the source. */
  summary?: boolean;
  includeTests?: boolean;
  /** How many edges to list in each direction. */
  limit?: number;
}

export interface Edge {
  /** Absent for a call from outside any definition. */
  name?: string;
  path: string;
  /** For a caller, the lines of its calls; for a callee, the line of its definition. */
  lines: number[];
  sure: boolean;
  next: Edge[];
}

export interface Side {
  edges: Edge[];
  /** Edges left out by the limit. */
  more: number;
}

export interface GraphRoot {
  definition: Place;
  source?: Source;
  callers?: Side & { inTests: number; otherUses: number };
  /** `unsettled` are calls whose receiver is unknown, and whose name the project defines. */
  callees?: Side & { unsettled: string[] };
}

export interface Graph {
  name: string;
  roots: GraphRoot[];
  /** Definitions of the name that have no graph here. */
  others: Place[];
  nearest: string[];
}

interface Step {
  edge: Edge;
  /** Where the graph goes on from. */
  definition: Definition | undefined;
}

/** A definition with its overloads and prototypes, which calls cannot tell from it. */
export function withDeclarations(snapshot: Snapshot, definition: Definition): Definition[] {
  const isAlike = (each: Definition): boolean =>
    each.owner === definition.owner &&
    (each.file.path === definition.file.path
      ? each.parent?.number === definition.parent?.number
      : each.has(Flag.Bodiless) && !definition.has(Flag.Static) && each.file.language.directives === true);
  const alike = definitionsNamed(snapshot, definition.name).filter(isAlike);
  return alike.length > 0 ? alike : [definition];
}

/** The definitions that a definition calls for sure, and the names of the calls that cannot be settled. */
export function calleesOf(snapshot: Snapshot, caller: Definition): { targets: Definition[]; unsettled: string[] } {
  const targets = new Map<string, Definition>();
  const unsettled = new Set<string>();
  for (const use of referencesWithin(caller)) {
    if (!isCall(use.role)) continue;
    const binding = resolverFor(snapshot).resolve(use);
    const defined = binding.targets.filter((each) => !each.has(Flag.Bodiless));
    for (const target of defined.length > 0 ? defined : binding.targets.slice(0, 1)) targets.set(idOf(target), target);
    const name = use.file.nameAt(use.nameRef);
    if (binding.isOpen && binding.targets.length === 0 && definitionsNamed(snapshot, name).length > 0)
      unsettled.add(name);
  }
  return { targets: [...targets.values()], unsettled: [...unsettled] };
}

/** Breadth first, so that the limit cuts the farthest edges. */
function expand(root: Definition, stepsFrom: (definition: Definition) => Step[], depth: number, limit: number): Side {
  const side: Side = { edges: [], more: 0 };
  const seen = new Set([idOf(root)]);
  let left = limit;
  let frontier = [{ definition: root, into: side.edges }];
  for (let level = 0; level < depth; level++) {
    frontier = frontier.flatMap(({ definition, into }) => {
      const steps = stepsFrom(definition).sort((a, b) => Number(b.edge.sure) - Number(a.edge.sure));
      const kept = steps.slice(0, left);
      left -= kept.length;
      side.more += steps.length - kept.length;
      into.push(...kept.map((step) => step.edge));
      return kept.flatMap(({ edge, definition: next }) =>
        next === undefined || !edge.sure || seen.has(idOf(next))
          ? []
          : (seen.add(idOf(next)), { definition: next, into: edge.next }),
      );
    });
  }
  return side;
}

function callersSide(snapshot: Snapshot, root: Definition, request: GraphRequest): GraphRoot['callers'] {
  let inTests = 0;
  function stepsFrom(callee: Definition): Step[] {
    const steps = new Map<string, Step>();
    for (const use of usesOf(snapshot, subjectOf(withDeclarations(snapshot, callee)), true)) {
      if (!request.includeTests && isTest(use.occurrence)) {
        inTests++;
        continue;
      }
      const { file, line } = use.occurrence;
      const definition = enclosingOf(use.occurrence);
      const key = `${use.isSure} ${definition === undefined ? file.path : idOf(definition)}`;
      if (!steps.has(key))
        steps.set(key, {
          edge: { name: definition?.qualifiedName, path: file.path, lines: [], sure: use.isSure, next: [] },
          definition,
        });
      const { lines } = steps.get(key)!.edge;
      if (lines.at(-1) !== line) lines.push(line);
    }
    return [...steps.values()];
  }
  const side = expand(root, stepsFrom, request.depth ?? 1, request.limit ?? DEFAULT_LIMIT);
  const isCalled = side.edges.some((edge) => edge.sure);
  const otherUses = isCalled ? 0 : countOtherUses(snapshot, subjectOf(withDeclarations(snapshot, root)));
  return { ...side, inTests, otherUses };
}

function calleesSide(snapshot: Snapshot, root: Definition, request: GraphRequest): GraphRoot['callees'] {
  const unsettled = new Set<string>();
  function stepsFrom(caller: Definition): Step[] {
    const found = calleesOf(snapshot, caller);
    for (const name of found.unsettled) unsettled.add(name);
    return found.targets.map((each) => ({
      edge: { name: each.qualifiedName, path: each.file.path, lines: [each.line], sure: true, next: [] },
      definition: isCallable(each.kind) ? each : undefined,
    }));
  }
  const side = expand(root, stepsFrom, request.depth ?? 1, request.limit ?? DEFAULT_LIMIT);
  return { ...side, unsettled: [...unsettled] };
}

/** The definitions worth a description of their own: those with a body, and fields only if there is nothing else. */
export function principalOf(definitions: Definition[]): Definition[] {
  const isAnnounced = (each: Definition): boolean =>
    each.has(Flag.Bodiless) && definitions.some((other) => !other.has(Flag.Bodiless) && other.owner === each.owner);
  const real = definitions.filter((each) => !isAnnounced(each));
  const major = real.filter(
    (each) => each.kind < Kind.Module && !(each.kind === Kind.Constructor && each.name === each.owner),
  );
  return major.length > 0 ? major : real;
}

export function callGraph(snapshot: Snapshot, request: GraphRequest): Graph {
  const { depth = 1 } = request;
  if (depth < 1 || depth > MAX_DEPTH) throw new UserError(`The depth is ${depth}. Give one from 1 to ${MAX_DEPTH}.`);
  const subject = findSubject(snapshot, request);
  const principal = principalOf(subject.definitions);
  const shown = principal.length > MAX_ROOTS ? [] : principal;
  const { direction = 'both' } = request;
  return {
    name: subject.asked,
    roots: shown.map((root) => ({
      definition: placeOf(root),
      source: request.summary || shown.length > 1 ? undefined : sourceOf(snapshot, root, MAX_SOURCE_LINES),
      callers: direction === 'outbound' ? undefined : callersSide(snapshot, root, request),
      callees: direction === 'inbound' ? undefined : calleesSide(snapshot, root, request),
    })),
    others: principal.slice(shown.length).map(placeOf),
    nearest: suggestionsFor(snapshot, subject),
  };
}
