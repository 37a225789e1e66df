// Who uses some definitions, and who uses those.
import { withDeclarations } from '../../query/graph.ts';
import { idOf } from '../../lookup.ts';
import { type Site, siteOf } from '../../query/references.ts';
import { isTest as isInTest } from '../../graph/test-code.ts';
import { subjectOf } from '../../query/subject.ts';
import { enclosingOf, type Use, usesOf } from '../../graph/uses.ts';
import type { Definition } from '../../scan/facts.ts';
import { Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { byPath } from '../../store/record.ts';
import type { Budget } from '../../graph/budget.ts';
import { isExportOnly } from '../../graph/entry-points.ts';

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

interface Step {
  definition: Definition;
  isSure: boolean;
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

class DependentsFinder {
  readonly direct: Site[] = [];
  readonly indirect: IndirectUser[] = [];
  readonly tests = new Map<string, ReachedTest>();

  private readonly snapshot: Snapshot;
  private readonly seen: Set<string>;

  constructor(snapshot: Snapshot, changed: Definition[]) {
    this.snapshot = snapshot;
    this.seen = new Set(changed.map(idOf));
  }

  /** Takes note of the uses of `via`, and returns where to go on from. Sure uses must come first. */
  take(uses: Use[], steps: number, via?: Step): Step[] {
    const next: Step[] = [];
    for (const use of uses) {
      const { file, line, role } = use.occurrence;
      if (role === Role.Import || isExportOnly(this.snapshot, use.occurrence)) continue;
      const { path } = file;
      const sure = use.isSure && (via?.isSure ?? true);
      const definition = enclosingOf(use.occurrence);
      const isTest = isInTest(use.occurrence);
      if (isTest && (!this.tests.has(path) || (sure && !this.tests.get(path)!.sure)))
        this.tests.set(path, { path, steps, sure });
      if (via === undefined && !isTest) this.direct.push(siteOf(use));
      const id = definition === undefined ? path : idOf(definition);
      if (this.seen.has(id)) continue;
      this.seen.add(id);
      if (via !== undefined && !isTest)
        this.indirect.push({
          name: definition?.qualifiedName,
          path,
          line,
          via: via.definition.qualifiedName,
          steps,
          sure,
        });
      // An uncertain use is followed only from the first step, or the search would leak through every `get`.
      if (definition !== undefined && (use.isSure || via === undefined)) next.push({ definition, isSure: sure });
    }
    return next;
  }
}

const sureFirst = (uses: Use[]): Use[] => uses.toSorted((a, b) => Number(b.isSure) - Number(a.isSure));

/** `uses` are the direct uses of `changed`. */
export function dependentsOf(
  snapshot: Snapshot,
  changed: Definition[],
  uses: Use[],
  { depth = DEFAULT_DEPTH, limit = DEFAULT_DEPENDENTS_LIMIT }: DependentsRequest,
  budget: Budget,
): Dependents {
  const finder = new DependentsFinder(snapshot, changed);
  let frontier = finder.take(sureFirst(uses), 1);
  for (let steps = 2; steps <= depth && frontier.length > 0; steps++) {
    frontier = frontier
      .sort((a, b) => Number(b.isSure) - Number(a.isSure))
      .flatMap((via) => {
        if (!budget.covers(via.definition.name)) return [];
        const subject = subjectOf(withDeclarations(snapshot, via.definition));
        return finder.take(sureFirst(usesOf(snapshot, subject, false)), steps, via);
      });
  }
  return {
    direct: listingOf(finder.direct, limit),
    sureFiles: new Set(finder.direct.flatMap(({ path, sure }) => (sure ? path : []))).size,
    indirect: listingOf(finder.indirect, limit),
    tests: listingOf([...finder.tests.values()], limit),
    cutBy: budget.isSpent ? 'size' : frontier.length > 0 ? 'depth' : undefined,
  };
}
