// The use graph. Its nodes are definitions and files, and each edge is one occurrence with the resolver's verdict on it.
// The index holds no edges: they are found when a walk asks for them.
import { LRUCache } from 'lru-cache';
import { definitionsNamed, idOf, perSnapshot } from '../lookup.ts';
import { subjectOf } from '../query/subject.ts';
import type { Resolution } from '../resolve/occurrences.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { judge } from '../resolve/verdict.ts';
import { Definition, type FileFacts, type Occurrence } from '../scan/facts.ts';
import { Flag, isCall, Role } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { enclosingOf, type Need, referencesIn, referencesWithin, type Use, usesInWalk } from './uses.ts';
import type { Direction, Edge, EdgeKind } from './walk.ts';

/** A file stands for its code outside any definition. */
export type Node = Definition | FileFacts;

export interface UseEdge<To extends Node = Node> extends Edge<To>, Use {}

export const isDefinition = (node: Node): node is Definition => node instanceof Definition;
export const fileOf = (node: Node): FileFacts => (isDefinition(node) ? node.file : node);
export const nodeIdOf = (node: Node): string => (isDefinition(node) ? idOf(node) : node.path);

export function kindOfUse({ role }: Occurrence): EdgeKind {
  if (role === Role.Import) return 'import';
  if (role === Role.Mention) return 'mention';
  return isCall(role) ? 'call' : 'reference';
}

/** A definition with its overloads and prototypes, which answers show as one. */
export function withDeclarations(snapshot: Snapshot, definition: Definition): Definition[] {
  const isAlike = (each: Definition): boolean =>
    each.owner === definition.owner &&
    (each.file.path === definition.file.path
      ? each.parent?.number === definition.parent?.number
      : each.has(Flag.Bodiless) &&
        !definition.has(Flag.Static) &&
        each.file.language.conventions?.headers !== undefined);
  const alike = definitionsNamed(snapshot, definition.name).filter(isAlike);
  return alike.length > 0 ? alike : [definition];
}

/** A use whose meanings are all known can only be uncertain for which of them the program chooses. */
const isAmongFew = ({ targets, candidates, isOpen, isDoubtful }: Resolution): boolean =>
  !isOpen && !isDoubtful && targets.length + candidates.length > 0;

function isDispatch(snapshot: Snapshot, { occurrence, isSure }: Use): boolean {
  if (isSure || occurrence.role === Role.Mention) return false;
  return isAmongFew(resolverFor(snapshot).resolve(occurrence));
}

export const edgeToUser = (snapshot: Snapshot, use: Use): UseEdge => ({
  ...use,
  kind: isDispatch(snapshot, use) ? 'dispatch' : kindOfUse(use.occurrence),
  to: enclosingOf(use.occurrence) ?? use.occurrence.file,
});

/** From definitions of one name to the code that uses them, by path and line. */
export function edgesToUsers(
  snapshot: Snapshot,
  definitions: Definition[],
  callsOnly = false,
  isNeeded: Need = () => true,
): UseEdge[] {
  return usesInWalk(snapshot, subjectOf(definitions), callsOnly, isNeeded).map((use) => edgeToUser(snapshot, use));
}

/** The same for one node of a walk that needs no more edges to where it has been. */
export const newEdgesToUsers = (snapshot: Snapshot, definition: Definition, isNeeded: Need): UseEdge[] =>
  edgesToUsers(snapshot, withDeclarations(snapshot, definition), false, isNeeded);

/** What an occurrence surely means. A prototype is left out beside its function. */
export function targetsOf(snapshot: Snapshot, use: Occurrence): Definition[] {
  const resolution = resolverFor(snapshot).resolve(use);
  const { targets, candidates } = resolution;
  // Overloads are shown as one.
  if (targets.length === 0 && isAmongFew(resolution) && candidates.every(({ owner }) => owner === candidates[0].owner))
    return candidates.filter((each) => !each.has(Flag.Bodiless) || each === candidates.at(-1)).slice(0, 1);
  if (targets.length < 2) return targets;
  const defined = targets.filter((each) => !each.has(Flag.Bodiless));
  return defined.length > 0 ? defined : targets.slice(0, 1);
}

/** From an occurrence to all that it may mean or run. Unless it `mayGuess`, only to what it is known to. */
export function edgesOfUse(snapshot: Snapshot, occurrence: Occurrence, mayGuess = true): UseEdge<Definition>[] {
  const resolver = resolverFor(snapshot);
  const kind = kindOfUse(occurrence);
  const sure = targetsOf(snapshot, occurrence);
  const edges = sure.map((to): UseEdge<Definition> => ({ occurrence, kind, isSure: true, to }));
  const resolution = resolver.resolve(occurrence);
  const isKnown = isAmongFew(resolution);
  if (isKnown ? resolution.candidates.length === 0 && sure.every(({ owner }) => owner === undefined) : !mayGuess)
    return edges;
  for (const to of definitionsNamed(snapshot, occurrence.file.nameAt(occurrence.nameRef)))
    if (judge(resolver, occurrence, [to]) === 'unsure')
      edges.push({ occurrence, kind: isKnown ? 'dispatch' : kind, isSure: false, to });
  return edges;
}

/** The occurrences in a node's code, those of the definitions inside a definition included. */
export const occurrencesIn = (node: Node): Occurrence[] =>
  isDefinition(node) ? referencesWithin(node) : referencesIn(node).filter(({ scope }) => scope === 0);

/** A direction over the use graph, given how to find a node's edges. */
export const along = <Link>(edgesOf: (node: Node) => Iterable<Link>): Direction<Node, Link> => ({
  edgesOf,
  idOf: nodeIdOf,
});

const REMEMBERED_EDGES = 60_000;

/** Walks from different roots soon come to the same much-used code. */
const knownUsers = perSnapshot(
  () => new LRUCache<string, UseEdge[]>({ maxSize: REMEMBERED_EDGES, sizeCalculation: ({ length }) => length + 1 }),
);

/** From what is used to its users. */
export const inbound = (snapshot: Snapshot, callsOnly = false): Direction<Node, UseEdge> =>
  along((node) => {
    if (!isDefinition(node)) return [];
    const [known, key] = [knownUsers(snapshot), `${callsOnly} ${idOf(node)}`];
    const edges = known.get(key) ?? edgesToUsers(snapshot, withDeclarations(snapshot, node), callsOnly);
    known.set(key, edges);
    return edges;
  });

/** From code to what it uses, through the occurrences that `isWanted` picks. */
export const outbound = (
  snapshot: Snapshot,
  isWanted: (use: Occurrence) => boolean,
  mayGuess = true,
): Direction<Node, UseEdge> =>
  along((node) => occurrencesIn(node).flatMap((use) => (isWanted(use) ? edgesOfUse(snapshot, use, mayGuess) : [])));
