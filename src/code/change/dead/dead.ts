// Definitions that nothing reaches. Users delete the sure ones, so whatever may stay counts as a user.
import { UserError } from '../../../base/errors.ts';
import { edgesToUsers } from '../../graph/edges.ts';
import { isReference } from '../../graph/uses.ts';
import { isUnder } from '../../paths.ts';
import { type Place, placeOf } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import { holdsMembers, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { Exposure } from './exposure.ts';
import { Liveness } from './liveness.ts';
import { needlessExportsIn } from './needless-exports.ts';
import { isFunction, Reach, Suspect, Suspects } from './suspects.ts';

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
  /** The `path:line` of each import of a surely dead one or of a needless export, which has to go too. */
  importedAt: string[];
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
  /** Nothing here uses them, but another project or a framework could. */
  exported: DeadGroup & { isImportable: boolean };
  testOnly: DeadGroup;
  /** What is used, but through no import, so that only its export can go. */
  needlessExports: DeadGroup;
  /** Files that were not read, and that keep something off the lists by holding its name. */
  unsearched: string[];
}

/** `pkg.mod` and `pkg::mod` stand for the one folder or file whose path ends so. */
function resolveScope(snapshot: Snapshot, scope: string): string {
  const paths = snapshot.paths();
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

/** Counts by file. `all` is in the order of the paths. */
function groupOf<Item>(all: Item[], pathOf: (item: Item) => string, places: DeadPlace[]): DeadGroup {
  const files: DeadGroup['files'] = [];
  for (const path of all.map(pathOf)) {
    if (files.at(-1)?.path !== path) files.push({ path, count: 0 });
    files.at(-1)!.count++;
  }
  return { total: all.length, files, places };
}

class DeadLister {
  readonly #snapshot: Snapshot;
  readonly #suspects: Suspects;
  readonly #liveness: Liveness;
  readonly #functionsOnly: boolean;

  constructor(snapshot: Snapshot, suspects: Suspects, liveness: Liveness, functionsOnly: boolean) {
    this.#snapshot = snapshot;
    this.#suspects = suspects;
    this.#liveness = liveness;
    this.#functionsOnly = functionsOnly;
  }

  isAskedFor(suspect: Suspect): boolean {
    return this.#functionsOnly ? isFunction(suspect) : true;
  }

  /** The type is among them only where it would not compile without the method. */
  #usersOf(suspect: Suspect): Suspect[] {
    const { users, overriders } = this.#liveness;
    const type = this.#liveness.typeOf(suspect);
    const others = [...(users.get(suspect) ?? [])].filter(
      (each): each is Suspect => each instanceof Suspect && each !== type,
    );
    const isNeeded = type?.reach === Reach.Nothing && (overriders.has(suspect) || this.#isNamedIn(type, suspect));
    return isNeeded ? [...others, type] : others;
  }

  /** In a part of the type that is no suspect by itself: a constructor, a field's value, a method that the language calls. */
  #isNamedIn(type: Suspect, member: Suspect): boolean {
    const file = this.#snapshot.facts(type.file);
    const unitAt = this.#suspects.unitsIn(file);
    const { name } = this.#suspects.definitionOf(member);
    return file.occurrences(name).some(({ role, scope }) => isReference(role) && unitAt(scope) === type);
  }

  /** The unreached definition that one is listed and deleted with. */
  #outermostOf(suspect: Suspect): Suspect {
    const { around } = suspect;
    return around instanceof Suspect &&
      around.reach === suspect.reach &&
      (this.isAskedFor(around) || !holdsMembers(around.kind) || !isFunction(suspect))
      ? this.#outermostOf(around)
      : suspect;
  }

  #isMeantUnused(suspect: Suspect): boolean {
    const { name, file } = this.#suspects.definitionOf(suspect);
    return file.language.entries?.meantUnused?.test(name) === true;
  }

  /** With the definitions of other kinds that have to go with them. */
  sure(): Suspect[] {
    const dead = this.#suspects.all.filter(({ reach }) => reach === Reach.Nothing);
    const listed = new Set(
      dead.filter((each) => this.isAskedFor(each) && this.#outermostOf(each) === each && !this.#isMeantUnused(each)),
    );
    for (const each of listed) for (const user of this.#usersOf(each)) listed.add(this.#outermostOf(user));
    return dead.filter((each) => listed.has(each));
  }

  /** A library's helpers are not listed behind its interface. In a program, all that is unreached is worth a look. */
  #isWorthALook(suspect: Suspect): boolean {
    const { spared, outsiders, users } = this.#liveness;
    const { language } = this.#snapshot.facts(suspect.file);
    const type = this.#liveness.typeOf(suspect);
    if (this.#liveness.generated.has(suspect)) return false;
    if (spared.has(suspect) && (type === undefined || type === suspect.around)) return false;
    if (this.#suspects.programs.has(language.family ?? language.name) || outsiders.has(suspect)) return true;
    if (spared.has(suspect) || suspect.reach === Reach.Exports) return false;
    return [...(users.get(suspect) ?? [])].every((each) => each === this.#suspects.tests || each === type);
  }

  reachedBy(reach: Reach): Suspect[] {
    return this.#suspects.all.filter(
      (each) =>
        each.reach === reach && this.isAskedFor(each) && this.#outermostOf(each) === each && this.#isWorthALook(each),
    );
  }

  /** Users come before what they use and a cycle stays whole, so that the first few can be deleted by themselves. */
  #firstOf(group: Suspect[], limit: number): Suspect[] {
    if (group.length <= limit) return group;
    const members = new Set(group);
    const taken = new Set<Suspect>();
    const unused = group.filter((each) => this.#usersOf(each).length === 0);
    for (const suspect of [...unused, ...group]) {
      if (taken.size >= limit) break;
      const waiting = [suspect];
      for (const each of waiting) {
        if (taken.has(each)) continue;
        taken.add(each);
        if (each.reach === Reach.Nothing)
          waiting.push(
            ...this.#usersOf(each)
              .map((user) => this.#outermostOf(user))
              .filter((user) => members.has(user)),
          );
      }
    }
    return group.filter((each) => taken.has(each));
  }

  #importsOf(definitions: Definition[]): string[] {
    const [{ file, owner }] = definitions;
    if (owner !== undefined || file.language.visibility === 'project') return [];
    const imports = edgesToUsers(this.#snapshot, definitions).filter(
      ({ isSure, occurrence }) => isSure && occurrence.role === Role.Import,
    );
    return [...new Set(imports.map(({ occurrence }) => `${occurrence.file.path}:${occurrence.line}`))];
  }

  list(group: Suspect[], limit: number): DeadGroup {
    const places = this.#firstOf(group, limit).map((suspect) => {
      const definitions = this.#suspects.definitionsOf(suspect);
      const users = this.#usersOf(suspect).filter((each) => suspect.reach === Reach.Nothing || this.isAskedFor(each));
      return {
        ...placeOf(definitions[0]),
        twins: definitions.slice(1).map(({ firstLine, lastLine }) => ({ firstLine, lastLine })),
        usedBy: [...new Set(users.map((each) => this.#suspects.definitionOf(each).qualifiedName))],
        importedAt: suspect.reach === Reach.Nothing ? this.#importsOf(definitions) : [],
      };
    });
    return groupOf(group, ({ file }) => file.path, places);
  }
}

export function findDeadCode(snapshot: Snapshot, request: DeadRequest): DeadCode {
  const { functionsOnly = true, limit = DEFAULT_DEAD_LIMIT } = request;
  const scope = resolveScope(snapshot, request.scope ?? '');
  const suspects = new Suspects(snapshot, scope, functionsOnly);
  const exposure = new Exposure(snapshot);
  const liveness = new Liveness(snapshot, suspects, exposure);
  liveness.run();
  const lister = new DeadLister(snapshot, suspects, liveness, functionsOnly);
  const exported = lister.reachedBy(Reach.Exports);
  const needless = needlessExportsIn(snapshot, suspects.files, exposure).filter(
    ({ definition: each }) =>
      (!functionsOnly || isFunction(each)) &&
      (each.kind === Kind.Import || (suspects.suspectOf(each)?.reach ?? Reach.Program) === Reach.Program),
  );
  const needlessPlaces = needless.slice(0, limit).map(({ definition, reexports }) => ({
    ...placeOf(definition),
    twins: [],
    usedBy: [],
    importedAt: reexports.map(({ file, line }) => `${file.path}:${line}`),
  }));
  return {
    scope,
    functionsOnly,
    checked: suspects.all.filter((each) => lister.isAskedFor(each)).length,
    sure: lister.list(lister.sure(), limit),
    exported: {
      ...lister.list(exported, limit),
      isImportable: exported.some((each) => liveness.outsiders.get(each) === 'projects'),
    },
    testOnly: lister.list(lister.reachedBy(Reach.Tests), limit),
    needlessExports: groupOf(needless, ({ definition }) => definition.file.path, needlessPlaces),
    unsearched: [...liveness.unread].sort(),
  };
}
