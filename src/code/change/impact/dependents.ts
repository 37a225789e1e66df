// Who uses some definitions, and who uses those.
import type { Budget } from '../../graph/budget.ts';
import { along, fileOf, isDefinition, newEdgesToUsers, type Node, nodeIdOf, type UseEdge } from '../../graph/edges.ts';
import { isExportOnly } from '../../graph/entry-points.ts';
import { isTest } from '../../graph/test-code.ts';
import { enclosingOf } from '../../graph/uses.ts';
import { walk } from '../../graph/walk.ts';
import { type Site, siteOf } from '../../query/references.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import type { Snapshot } from '../../snapshot.ts';
import { byPath } from '../../store/record.ts';

const DEFAULT_DEPTH = 5;
const DEFAULT_DEPENDENTS_LIMIT = 50;

export interface DependentsRequest {
  /** How many steps from user to user. */
  depth?: number;
  /** For each list. */
  limit?: number;
}

export interface Listing<Item> {
  /** Before the limit, as is `files`. */
  total: number;
  files: number;
  items: Item[];
}

export interface IndirectUser {
  /** Absent for code outside any definition. */
  name?: string;
  path: string;
  /** Of its first use of `via`. */
  line: number;
  via: string;
  steps: number;
  sure: boolean;
}

export interface ReachedTest {
  path: string;
  steps: number;
  sure: boolean;
}

export interface Dependents {
  /** Outside tests. Imports are no uses. */
  direct: Listing<Site>;
  /** The files outside tests with a direct use that is sure. The rest of `direct.files` have only uncertain ones. */
  sureFiles: number;
  indirect: Listing<IndirectUser>;
  tests: Listing<ReachedTest>;
  /** Why there may be more. */
  cutBy?: 'depth' | 'size';
}

/** Past the limit, sure items are kept before uncertain ones, and then earlier before later. */
function listingOf<Item extends { path: string; sure: boolean; line?: number }>(
  all: Item[],
  limit: number,
): Listing<Item> {
  const kept = all.toSorted((a, b) => Number(b.sure) - Number(a.sure)).slice(0, limit);
  return {
    total: all.length,
    files: new Set(all.map(({ path }) => path)).size,
    items: kept.sort((a, b) => byPath(a, b) || a.line! - b.line!),
  };
}

/** `uses` are the edges from all of `changed` to its direct users. */
export function dependentsOf(
  snapshot: Snapshot,
  changed: Definition[],
  uses: UseEdge[],
  { depth = DEFAULT_DEPTH, limit = DEFAULT_DEPENDENTS_LIMIT }: DependentsRequest,
  budget: Budget,
): Dependents {
  const direct: Site[] = [];
  const indirect: IndirectUser[] = [];
  const tests = new Map<string, ReachedTest>();
  const listed = new Set(changed.map(nodeIdOf));
  const roots = new Set<Node>(changed);
  let isDeeper = false;
  /** The users to which no better way can be found. */
  const settled = new Set(listed);
  const isNeeded = (use: Occurrence): boolean =>
    (isTest(use) && !tests.get(use.file.path)?.sure) || !settled.has(nodeIdOf(enclosingOf(use) ?? use.file));
  const users = along((node) =>
    (node === changed[0]
      ? uses
      : roots.has(node) || !isDefinition(node)
        ? []
        : newEdgesToUsers(snapshot, node, isNeeded)
    )
      .filter(({ kind, occurrence }) => kind !== 'import' && !isExportOnly(snapshot, occurrence))
      .sort((a, b) => Number(b.isSure) - Number(a.isSure)),
  );
  walk<Node, UseEdge>(changed, users, {
    enters({ node, distance }) {
      if (!isDefinition(node)) return false;
      settled.add(nodeIdOf(node));
      isDeeper ||= distance === depth;
      return distance === 0 || (distance < depth && budget.covers(node.name));
    },
    follows(edge, from) {
      const { to, occurrence } = edge;
      const [{ path }, steps, sure] = [fileOf(to), from.distance + 1, edge.isSure && from.isSure];
      if (isTest(occurrence)) {
        if (!tests.has(path) || (sure && !tests.get(path)!.sure)) tests.set(path, { path, steps, sure });
      } else if (steps === 1) direct.push(siteOf(edge));
      else if (!listed.has(nodeIdOf(to))) {
        const name = isDefinition(to) ? to.qualifiedName : undefined;
        indirect.push({ name, path, line: occurrence.line, via: (from.node as Definition).qualifiedName, steps, sure });
      }
      listed.add(nodeIdOf(to));
      if (sure) settled.add(nodeIdOf(to));
      // A guess is followed only from the first step, or the search would leak through every `get`.
      return edge.isSure || edge.kind === 'dispatch' || steps === 1;
    },
  });
  return {
    direct: listingOf(direct, limit),
    sureFiles: new Set(direct.flatMap(({ path, sure }) => (sure ? path : []))).size,
    indirect: listingOf(indirect, limit),
    tests: listingOf([...tests.values()], limit),
    cutBy: budget.isSpent ? 'size' : isDeeper ? 'depth' : undefined,
  };
}
