// Definitions that nothing reaches. Users delete the sure ones, so whatever may stay counts as a user.
import { UserError } from '../../../base/errors.ts';
import { isUnder } from '../../query/references.ts';
import { type Place, placeOf } from '../../query/subject.ts';
import type { Snapshot } from '../../snapshot.ts';
import { markLiveness } from './liveness.ts';
import { type Holder, Reach, Suspect, Suspects } from './suspects.ts';

export const DEFAULT_DEAD_LIMIT = 30;

export interface DeadRequest {
  /** A folder or file from the project's root, or the name of a module. Code outside it counts as alive. */
  scope?: string;
  /** Leave out types, variables and macros. On by default. */
  functionsOnly?: boolean;
  /** For each group. */
  limit?: number;
}

export interface DeadPlace extends Place {
  /** Its overloads and prototypes in the same file, which go with it. */
  twins: { firstLine: number; lastLine: number }[];
  /** The unused definitions that use it. They have to go first, or with it. */
  usedBy: string[];
}

export interface DeadGroup {
  /** Before the limit, as are the counts in `files`. */
  total: number;
  files: { path: string; count: number }[];
  places: DeadPlace[];
}

export interface DeadCode {
  scope: string;
  functionsOnly: boolean;
  /** How many definitions could have been dead. */
  checked: number;
  sure: DeadGroup;
  /** Nothing here uses them, but another project could. */
  exported: DeadGroup;
  testOnly: DeadGroup;
  /** Files that could not be searched for uses. */
  unsearched: string[];
}

/** `pkg.mod` and `pkg::mod` stand for the one folder or file whose path ends so. */
function resolveScope(snapshot: Snapshot, scope: string): string {
  const paths = [...snapshot.files()].map(({ path }) => path);
  if (scope === '' || paths.some((path) => isUnder(path, scope))) return scope;
  const parts = scope.split(/::|[./\\]/).filter((part) => /^[\w-]+$/.test(part));
  const ending = new RegExp(`^(?:.*/)?${parts.join('/')}(?:\\.\\w+$|(?=/))`);
  const found = scope.startsWith('..')
    ? []
    : [...new Set(paths.flatMap((path) => ending.exec(path)?.[0] ?? []))].sort();
  if (found.length === 1) return found[0];
  throw new UserError(
    found.length === 0
      ? `No indexed file lies in ${scope}. Give a folder or a file from the project's root.`
      : `${scope} could mean ${found.slice(0, 5).join(', ')}. Give one of these paths.`,
  );
}

class DeadLister {
  private readonly snapshot: Snapshot;
  private readonly suspects: Suspects;
  private readonly users: Map<Suspect, Set<Holder>>;

  constructor(snapshot: Snapshot, suspects: Suspects) {
    this.snapshot = snapshot;
    this.suspects = suspects;
    this.users = markLiveness(snapshot, suspects);
  }

  private usersOf(suspect: Suspect): Suspect[] {
    return [...(this.users.get(suspect) ?? [])].filter(
      (each): each is Suspect => each instanceof Suspect && each !== suspect.type && each.isListed,
    );
  }

  private isInProgram(suspect: Suspect): boolean {
    const { language } = this.snapshot.facts(suspect.file);
    return this.suspects.programs.has(language.family ?? language.name);
  }

  /** A library's helpers are not listed behind its interface. In a program, all that is unreached is worth a look. */
  groupOf(suspect: Suspect): 'sure' | 'exported' | 'testOnly' | undefined {
    const { reach, around } = suspect;
    if (reach === Reach.Program || around.reach === reach || !suspect.isListed) return undefined;
    if (suspect.isSpared && (suspect.type === undefined || suspect.type === around)) return undefined;
    if (reach === Reach.Nothing) return 'sure';
    const group = reach === Reach.Exports ? 'exported' : 'testOnly';
    if (this.isInProgram(suspect)) return group;
    if (suspect.isSpared) return undefined;
    const users = [...(this.users.get(suspect) ?? [])];
    const isInterface =
      reach === Reach.Exports ? suspect.isPublic : users.every((each) => each === this.suspects.tests);
    return isInterface ? group : undefined;
  }

  /** Users come before what they use and a cycle stays whole, so that the first few can be deleted by themselves. */
  private firstOf(group: Suspect[], limit: number): Suspect[] {
    const members = new Set(group);
    const taken = new Set<Suspect>();
    const unused = group.filter((each) => this.usersOf(each).length === 0);
    for (const suspect of [...unused, ...group]) {
      if (taken.size >= limit) break;
      const waiting = [suspect];
      for (const each of waiting) {
        if (taken.has(each)) continue;
        taken.add(each);
        if (each.reach === Reach.Nothing)
          waiting.push(
            ...this.usersOf(each)
              .map((user) => outermostOf(user))
              .filter((user) => members.has(user)),
          );
      }
    }
    return group.filter((each) => taken.has(each));
  }

  list(group: Suspect[], limit: number): DeadGroup {
    const files: DeadGroup['files'] = [];
    for (const { file } of group) {
      if (files.at(-1)?.path !== file.path) files.push({ path: file.path, count: 0 });
      files.at(-1)!.count++;
    }
    const places = this.firstOf(group, limit).map((suspect) => {
      const [definition, ...twins] = suspect.definitionsIn(this.snapshot);
      return {
        ...placeOf(definition),
        twins: twins.map(({ firstLine, lastLine }) => ({ firstLine, lastLine })),
        usedBy: [...new Set(this.usersOf(suspect).map((each) => each.definitionsIn(this.snapshot)[0].qualifiedName))],
      };
    });
    return { total: group.length, files, places };
  }
}

/** The unreached definition that one is deleted with. */
function outermostOf(suspect: Suspect): Suspect {
  const { around } = suspect;
  return around instanceof Suspect && around.reach === Reach.Nothing ? outermostOf(around) : suspect;
}

export function findDeadCode(snapshot: Snapshot, request: DeadRequest): DeadCode {
  const { functionsOnly = true, limit = DEFAULT_DEAD_LIMIT } = request;
  const scope = resolveScope(snapshot, request.scope ?? '');
  const suspects = new Suspects(snapshot, scope, functionsOnly);
  const lister = new DeadLister(snapshot, suspects);
  const groups = { sure: [] as Suspect[], exported: [] as Suspect[], testOnly: [] as Suspect[] };
  for (const suspect of suspects.all) {
    const group = lister.groupOf(suspect);
    if (group !== undefined) groups[group].push(suspect);
  }
  return {
    scope,
    functionsOnly,
    checked: suspects.all.filter((each) => each.isListed).length,
    sure: lister.list(groups.sure, limit),
    exported: lister.list(groups.exported, limit),
    testOnly: lister.list(groups.testOnly, limit),
    unsearched: snapshot
      .skipped()
      .flatMap(({ path, reason }) => (reason === 'too large' || reason === 'unreadable' ? path : [])),
  };
}
