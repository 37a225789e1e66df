// Definitions that nothing reaches. Users delete the sure ones, so whatever may stay counts as a user.
import { UserError } from '../../../base/errors.ts';
import { isUnder } from '../../query/references.ts';
import { type Place, placeOf } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import type { Snapshot } from '../../snapshot.ts';
import { linkMentions, linkUses, targetsOf } from './links.ts';
import { isSpared } from './spare.ts';
import { type Holder, type Link, Namesakes, Reach, Suspect, Suspects } from './suspects.ts';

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

class DeadFinder {
  private readonly snapshot: Snapshot;
  readonly suspects: Suspects;
  /** For what the program does not reach: what uses it. */
  private readonly users = new Map<Suspect, Set<Holder>>();

  constructor(snapshot: Snapshot, scope: string, functionsOnly: boolean) {
    this.snapshot = snapshot;
    const suspects = (this.suspects = new Suspects(snapshot, scope, functionsOnly));
    if (suspects.all.length === 0) return;
    linkUses(snapshot, suspects);
    this.mark([suspects.program], Reach.Program);
    const unnamed = suspects.all.filter((each) => each.reach === Reach.Nothing);
    if (unnamed.length === 0) return;
    const { linked, builtNames } = linkMentions(snapshot, suspects, unnamed);
    this.mark(
      [...linked].filter((each) => each.reach === Reach.Program),
      Reach.Program,
    );
    for (const suspect of unnamed) {
      if (suspect.reach !== Reach.Nothing) continue;
      suspect.isSpared =
        builtNames.mayBuild(suspect.name) || this.definitionsOf(suspect).some((each) => isSpared(snapshot, each));
      if (!suspect.isSpared) continue;
      suspect.around.links.push(suspect);
      if (suspect.around.reach === Reach.Program) this.mark([suspect], Reach.Program);
    }
    const rest = suspects.all.filter((each) => each.reach === Reach.Nothing);
    for (const holder of [suspects.tests, ...rest]) this.noteUsesOf(holder);
    this.mark([suspects.tests], Reach.Tests);
    this.mark(
      rest.filter((each) => each.isPublic && !each.isSpared && each.reach === Reach.Nothing),
      Reach.Exports,
    );
  }

  private definitionsOf({ file, numbers }: Suspect): Definition[] {
    const facts = this.snapshot.facts(file);
    return numbers.map((number) => facts.definition(number)!);
  }

  /** The suspects behind a link that nothing has reached yet. Most links need no binding to tell that there are none. */
  private unreached(link: Link): Suspect[] {
    if (link instanceof Suspect) return link.reach === Reach.Nothing ? [link] : [];
    const { unreached } = link instanceof Namesakes ? link : link.namesakes;
    return unreached === 0 ? [] : targetsOf(this.snapshot, link).filter((each) => each.reach === Reach.Nothing);
  }

  private mark(roots: Holder[], reach: Reach): void {
    const waiting: Holder[] = [];
    function arriveAt(holder: Holder): void {
      if (holder instanceof Suspect && holder.reach === Reach.Nothing) holder.namesakes.unreached--;
      holder.reach = reach;
      waiting.push(holder);
    }
    roots.forEach(arriveAt);
    for (let holder; (holder = waiting.pop());) for (const link of holder.links) this.unreached(link).forEach(arriveAt);
  }

  private noteUsesOf(holder: Holder): void {
    const used = new Set(holder.links.flatMap((link) => this.unreached(link)));
    holder.links.length = 0;
    for (const suspect of used) {
      holder.links.push(suspect);
      if (isWithin(holder, suspect) || (suspect.isSpared && holder === suspect.around)) continue;
      this.users.set(suspect, (this.users.get(suspect) ?? new Set()).add(holder));
    }
  }

  private usersOf(suspect: Suspect): Suspect[] {
    return [...(this.users.get(suspect) ?? [])].filter((each) => each instanceof Suspect);
  }

  private isInProgram(suspect: Suspect): boolean {
    const { language } = this.snapshot.facts(suspect.file);
    return this.suspects.programs.has(language.family ?? language.name);
  }

  /** A library's helpers are not listed behind its interface. In a program, all that is unreached is worth a look. */
  groupOf(suspect: Suspect): 'sure' | 'exported' | 'testOnly' | undefined {
    const { reach, around } = suspect;
    if (reach === Reach.Program || suspect.isSpared || (around.reach === reach && !suspect.isPublic)) return undefined;
    if (reach === Reach.Nothing) return 'sure';
    if (reach === Reach.Exports) return suspect.isPublic || this.isInProgram(suspect) ? 'exported' : undefined;
    const users = [...(this.users.get(suspect) ?? [])];
    if (users.some((each) => each.reach === Reach.Exports)) return undefined;
    return users.every((each) => each === this.suspects.tests) || this.isInProgram(suspect) ? 'testOnly' : undefined;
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
      const [definition, ...twins] = this.definitionsOf(suspect);
      return {
        ...placeOf(definition),
        twins: twins.map(({ firstLine, lastLine }) => ({ firstLine, lastLine })),
        usedBy: [...new Set(this.usersOf(suspect).map((each) => this.definitionsOf(each)[0].qualifiedName))],
      };
    });
    return { total: group.length, files, places };
  }
}

function isWithin(holder: Holder, suspect: Suspect): boolean {
  return holder === suspect || (holder instanceof Suspect && isWithin(holder.around, suspect));
}

/** The unreached definition that one is deleted with. */
function outermostOf(suspect: Suspect): Suspect {
  const { around } = suspect;
  return around instanceof Suspect && around.reach === Reach.Nothing ? outermostOf(around) : suspect;
}

export function findDeadCode(snapshot: Snapshot, request: DeadRequest): DeadCode {
  const { functionsOnly = true, limit = DEFAULT_DEAD_LIMIT } = request;
  const scope = resolveScope(snapshot, request.scope ?? '');
  const finder = new DeadFinder(snapshot, scope, functionsOnly);
  const groups = { sure: [] as Suspect[], exported: [] as Suspect[], testOnly: [] as Suspect[] };
  for (const suspect of finder.suspects.all) {
    const group = finder.groupOf(suspect);
    if (group !== undefined) groups[group].push(suspect);
  }
  return {
    scope,
    functionsOnly,
    checked: finder.suspects.all.length,
    sure: finder.list(groups.sure, limit),
    exported: finder.list(groups.exported, limit),
    testOnly: finder.list(groups.testOnly, limit),
  };
}
