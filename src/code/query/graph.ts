// Who calls a definition and what it calls, to some depth. Only sure edges are followed further.
import { UserError } from '../../base/errors.ts';
import {
  along,
  inbound,
  isDefinition,
  type Node,
  nodeIdOf,
  targetsOf,
  type UseEdge,
  withDeclarations,
} from '../graph/edges.ts';
import { isTest } from '../graph/test-code.ts';
import { countOtherUses, referencesWithin } from '../graph/uses.ts';
import { walk } from '../graph/walk.ts';
import { isListed } from '../resolve/conventions.ts';
import { definitionsNamed, idOf } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Flag, isCall, isCallable, Kind, Op, Role } from '../scan/format.ts';
import type { SkippedFile, Snapshot } from '../snapshot.ts';
import { type Source, sourceOf } from './excerpt.ts';
import { suggestionsFor } from './missing.ts';
import { DEFAULT_LIMIT, findSubject, type Place, placeOf, subjectOf, type SubjectRequest } from './subject.ts';
import { unreadUsersOf } from './unread.ts';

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

export interface Branch {
  /** Absent for a call from outside any definition. */
  name?: string;
  path: string;
  /** For a caller, the lines of its calls; for a callee, the line of its definition. */
  lines: number[];
  sure: boolean;
  next: Branch[];
}

export interface Side {
  edges: Branch[];
  /** Edges left out by the limit. */
  more: number;
}

export interface GraphRoot {
  definition: Place;
  source?: Source;
  callers?: Side & { inTests: number; otherUses: number; unreadHolders: SkippedFile[] };
  /** `unsettled` are calls whose receiver is unknown, and whose name the project defines. `libraries` are its own calls out of the project. */
  callees?: Side & { unsettled: string[]; libraries: string[] };
}

export interface Graph {
  name: string;
  roots: GraphRoot[];
  /** Definitions of the name that have no graph here. */
  others: Place[];
  nearest: string[];
}

/** The last name of what a receiver comes from: `owners` for `this.owners`, `Session` for a value of that type. */
function receiverName(file: FileFacts, node: number): string | undefined {
  const op = file.op(node);
  if (op === Op.Name || op === Op.Module) return file.nameAt(file.operand(node, 1));
  if (op === Op.Member) return file.nameAt(file.operand(node, 2));
  return op === Op.Instance || op === Op.Applied ? receiverName(file, file.operand(node, 1)) : undefined;
}

/** Nothing for the language's own functions and types, and for a value of which we know nothing: those say little. */
function libraryCallName({ file, nameRef, role, receiver }: Occurrence): string | undefined {
  const name = file.nameAt(nameRef);
  if (role === Role.Call)
    return file.definitionsAt(nameRef).length > 0 ||
      file.language.implicitSelf ||
      file.language.visibility === 'project'
      ? name
      : undefined;
  const qualifier = role === Role.MemberCall ? receiverName(file, receiver) : undefined;
  return qualifier === undefined || isListed(file.language, 'builtins', qualifier) ? undefined : `${qualifier}.${name}`;
}

export interface Callees {
  /** What it calls for sure. */
  targets: Definition[];
  /** The names of the calls that cannot be settled. */
  unsettled: string[];
  libraries: string[];
}

export function calleesOf(snapshot: Snapshot, caller: Definition): Callees {
  const targets = new Map<string, Definition>();
  const unsettled = new Set<string>();
  const libraries = new Set<string>();
  for (const use of referencesWithin(caller).filter(({ role }) => isCall(role))) {
    const found = targetsOf(snapshot, use);
    for (const target of found) targets.set(idOf(target), target);
    if (found.length > 0) continue;
    const name = use.file.nameAt(use.nameRef);
    const { isOpen, candidates } = resolverFor(snapshot).resolve(use);
    if (candidates.length > 0 || (isOpen && definitionsNamed(snapshot, name).length > 0)) unsettled.add(name);
    else if (use.line >= caller.line) libraries.add(libraryCallName(use) ?? '');
  }
  const named = caller.file.language.bracketlessCalls
    ? referencesWithin(caller).filter(({ role }) => !isCall(role))
    : [];
  for (const { name, kind } of named.flatMap((use) => targetsOf(snapshot, use)))
    if (isCallable(kind)) unsettled.add(name);
  return { targets: [...targets.values()], unsettled: [...unsettled], libraries: [...libraries].filter(Boolean) };
}

/** An edge of the graph with its row. */
interface Shown extends Pick<UseEdge, 'kind' | 'isSure' | 'to'> {
  branch: Branch;
}

/** Nearest first, so that the limit cuts the farthest edges. */
function sideOf(root: Definition, edgesOf: (definition: Definition) => Shown[], request: GraphRequest): Side {
  const side: Side = { edges: [], more: 0 };
  let left = request.limit ?? DEFAULT_LIMIT;
  const sureFirst = along((node) => edgesOf(node as Definition).sort((a, b) => Number(b.isSure) - Number(a.isSure)));
  walk<Node, Shown>([root], sureFirst, {
    enters: ({ node, distance }) => isDefinition(node) && distance < (request.depth ?? 1),
    follows({ branch, isSure }, from) {
      if (left-- > 0) (from.edge?.branch.next ?? side.edges).push(branch);
      else side.more++;
      return isSure && left >= 0;
    },
  });
  return side;
}

function callersSide(snapshot: Snapshot, root: Definition, request: GraphRequest): GraphRoot['callers'] {
  let inTests = 0;
  function edgesOf(callee: Definition): Shown[] {
    const byCaller = new Map<string, Shown>();
    for (const { kind, isSure, to, occurrence } of inbound(snapshot, true).edgesOf(callee)) {
      if (!request.includeTests && isTest(occurrence)) {
        inTests++;
        continue;
      }
      const key = `${isSure} ${nodeIdOf(to)}`;
      const name = isDefinition(to) ? to.qualifiedName : undefined;
      if (!byCaller.has(key))
        byCaller.set(key, {
          kind,
          isSure,
          to,
          branch: { name, path: occurrence.file.path, lines: [], sure: isSure, next: [] },
        });
      const { lines } = byCaller.get(key)!.branch;
      if (lines.at(-1) !== occurrence.line) lines.push(occurrence.line);
    }
    return [...byCaller.values()];
  }
  const side = sideOf(root, edgesOf, request);
  const isCalled = side.edges.some((edge) => edge.sure);
  const subject = subjectOf(withDeclarations(snapshot, root));
  const otherUses = isCalled ? 0 : countOtherUses(snapshot, subject);
  return { ...side, inTests, otherUses, unreadHolders: unreadUsersOf(snapshot, subject) };
}

function calleesSide(snapshot: Snapshot, root: Definition, request: GraphRequest): GraphRoot['callees'] {
  const unsettled = new Set<string>();
  let libraries: string[] | undefined;
  function edgesOf(caller: Definition): Shown[] {
    if (caller !== root && !isCallable(caller.kind)) return [];
    const found = calleesOf(snapshot, caller);
    for (const name of found.unsettled) unsettled.add(name);
    libraries ??= found.libraries;
    return found.targets.map((to) => ({
      kind: 'call',
      isSure: true,
      to,
      branch: { name: to.qualifiedName, path: to.file.path, lines: [to.line], sure: true, next: [] },
    }));
  }
  return { ...sideOf(root, edgesOf, request), unsettled: [...unsettled], libraries: libraries! };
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
