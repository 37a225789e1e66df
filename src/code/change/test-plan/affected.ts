// The tests that a change can make behave otherwise, the likeliest first. A missed test costs more than a needless one,
// so this follows uncertain uses too, and goes on from a type or a file wherever code can run without being named.
// The less an edge says about what really runs, the longer it is.
import { Budget } from '../../graph/budget.ts';
import { along, fileOf, isDefinition, newEdgesToUsers, type Node, nodeIdOf, type UseEdge } from '../../graph/edges.ts';
import {
  isExportOnly,
  isHandedOver,
  isMain,
  isMainGuarded,
  isProtocolMember,
  mayOverrideUnseen,
} from '../../graph/entry-points.ts';
import { importerNamesOf, importersOf, longestWordOf, moduleNameOf } from '../../graph/imports.ts';
import { isTest, isTestPath } from '../../graph/test-code.ts';
import { enclosingOf, isReference, type Need } from '../../graph/uses.ts';
import { type Edge, type Step, walk } from '../../graph/walk.ts';
import { LANGUAGES } from '../../languages/index.ts';
import { wordsOf } from '../../languages/language.ts';
import { filesWith } from '../../lookup.ts';
import { folderOf, isUnder, stemOf } from '../../paths.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, isCall, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import { ANY_MARK, nameKey, NameMark } from '../../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { holdsMarkedTests } from './commands.ts';

const enum Length {
  /** From a definition to the one that it is a part of. */
  Part = 1,
  Sure = 2,
  Dispatch = 3,
  /** From a member to its type, or through a name in a string. */
  Implied = 5,
  Guess = 6,
  /** Through loading a file, or starting a program. */
  Load = 10,
}

interface Link extends Edge<Node> {
  length: Length;
}

const link = (kind: Link['kind'], to: Node, length: Length): Link => ({
  kind,
  to,
  length,
  isSure: length <= Length.Sure,
});

/** Each member of a name costs a verdict on every use of the name. Past this many, all its uses are taken at once. */
const MAX_NAMESAKES = 3;

/** A plan that holds all of a larger suite does not name each file in its command. */
export const MAX_SPELLED_OUT = 5;

export interface AffectedFile {
  distance: number;
  /** What is reached in it. The file itself stands for all its tests. */
  nodes: Node[];
}

export class Affected {
  readonly budget: Budget;
  /** All that the walk has come by, tests or not. */
  readonly passed: Node[] = [];
  readonly #snapshot: Snapshot;
  readonly #suite: IndexedFile[];
  /** How many members of each name were followed. */
  readonly #followed = new Map<string, number>();
  /** The shortest way to each node that the walk has found so far, and how far it has come. */
  readonly #distances = new Map<string, number>();
  #distance = 0;
  #starters: Link[] | undefined;

  /** `suite` is every file of tests that a runner runs. */
  constructor(snapshot: Snapshot, suite: IndexedFile[]) {
    this.#snapshot = snapshot;
    this.#suite = suite;
    this.budget = new Budget(snapshot);
  }

  /** The code that an occurrence is a part of. Outside any function, that runs when the file is loaded. */
  #linksFrom(use: Occurrence, kind: Link['kind'], length: Length): Link[] {
    const user = enclosingOf(use);
    const isTopLevel = user === undefined || user.kind === Kind.Module;
    const links = isTopLevel ? [] : [link(kind, user, length)];
    let running = user;
    while (running !== undefined && !isCallable(running.kind)) running = running.parent;
    if (!isTopLevel && (running !== undefined || !isCall(use.role))) return links;
    if (isMainGuarded(this.#snapshot, use)) return [...links, ...this.#programStarters()];
    return isExportOnly(this.#snapshot, use) ? links : [...links, link(kind, use.file, length)];
  }

  #occurrencesOf(name: string, marks: number, isWanted: (use: Occurrence) => boolean): Occurrence[] {
    if (name === '' || !this.budget.covers(name)) return [];
    return filesWith(this.#snapshot, name, marks).flatMap((file) => file.occurrences(name).filter(isWanted));
  }

  /** Every string and setting that holds a name, even one that does not read as a reference. */
  #mentionsOf(name: string): Link[] {
    return this.#occurrencesOf(name, NameMark.Mentioned, ({ role }) => role === Role.Mention).flatMap((use) =>
      this.#linksFrom(use, 'mention', Length.Guess),
    );
  }

  /** The code that names a file which is not code. */
  usersOfFile(path: string): Node[] {
    return this.#mentionsOf(longestWordOf(stemOf(path))).flatMap(({ to }) => (fileOf(to).path === path ? [] : to));
  }

  /** The code that still uses or imports a name which is gone. */
  usersOfName(name: string): Node[] {
    return this.#occurrencesOf(name, ANY_MARK & ~NameMark.Local, ({ role }) => isReference(role)).flatMap((use) =>
      use.role === Role.Import ? use.file : this.#linksFrom(use, 'reference', Length.Sure).map(({ to }) => to),
    );
  }

  #programStarters(): Link[] {
    if (this.#starters === undefined) {
      this.#starters = [];
      for (const name of new Set(LANGUAGES.flatMap(({ tests }) => wordsOf(tests?.programStarters))))
        for (const { file } of this.#snapshot.postings(nameKey(name)))
          for (const use of isTestPath(file.path) ? this.#snapshot.facts(file).occurrences(name) : [])
            if (use.role !== Role.Import) this.#starters.push(...this.#linksFrom(use, 'mention', Length.Load));
    }
    return this.#starters;
  }

  #testsIn(isWanted: (path: string) => boolean): Link[] {
    return this.#suite.flatMap((file) =>
      isWanted(file.path) ? link('import', this.#snapshot.facts(file), Length.Load) : [],
    );
  }

  #toOwner(member: Definition, length: Length): Link[] {
    const owner = resolverFor(this.#snapshot).ownerOf(member);
    const types = (owner.is === 'both' || owner.is === 'either' ? owner.items : [owner]).flatMap((each) =>
      each.is === 'instance' ? link('dispatch', each.type, length) : [],
    );
    return types.length > 0 ? types : [link('import', member.file, Length.Load)];
  }

  /** Whether a member may run for any value of its type. */
  #isImplied(member: Definition): boolean {
    const { kind, parent } = member;
    return (
      kind === Kind.Constant ||
      member.has(Flag.Override) ||
      (parent?.kind === Kind.Extension && parent.supersNode !== 0) ||
      isProtocolMember(member) ||
      isHandedOver(this.#snapshot, member) ||
      mayOverrideUnseen(this.#snapshot, member)
    );
  }

  /** A runner gives a fixture to the tests that have a parameter of its name, or to all in its folder. */
  #fromTestCode(definition: Definition): Link[] {
    const { owner, name, file } = definition;
    const { setupFunctions, sharedSetup } = file.language.tests ?? {};
    if (owner !== undefined) return this.#toOwner(definition, Length.Sure);
    if (setupFunctions?.test(name)) return [link('call', file, Length.Sure)];
    if (!sharedSetup?.test(file.path)) return [];
    const takers = filesWith(this.#snapshot, name, NameMark.Local).filter(({ path }) => isTestPath(path));
    return [...takers.map((each) => link('call', each, Length.Sure)), link('import', file, Length.Load)];
  }

  /** The ways on from a definition that do not name it. `isUsed` says that some code does. */
  #unnamedUsersOf(definition: Definition, isUsed: boolean): Link[] {
    const { parent, kind, owner, file, name } = definition;
    if (parent !== undefined && (isCallable(parent.kind) || parent.kind >= Kind.Field))
      return [link('reference', parent, Length.Part)];
    if (isTest(definition)) return this.#fromTestCode(definition);
    const loading = link('import', file, Length.Part);
    if (isMain(definition)) return this.#programStarters();
    const mentions = isUsed ? [] : this.#mentionsOf(name);
    if (kind === Kind.Constructor) return this.#toOwner(definition, Length.Part);
    if (owner !== undefined)
      return !isUsed || this.#isImplied(definition) ? [...mentions, ...this.#toOwner(definition, Length.Implied)] : [];
    const isEntryOfLiteral = definition.has(Flag.Assigned) && isCallable(kind) && !definition.has(Flag.Exported);
    // A supertype can find its subtypes by itself.
    const isFoundAsSubtype = !isUsed && isType(kind) && definition.supersNode !== 0;
    const isRegistered = isHandedOver(this.#snapshot, definition) && !(isUsed && definition.has(Flag.Default));
    return isRegistered || isEntryOfLiteral || isFoundAsSubtype ? [...mentions, loading] : mentions;
  }

  /** Whether a use may be a shorter way to the function that it stands in. */
  #mayBeNearer(use: Occurrence): boolean {
    const user = enclosingOf(use);
    if (user === undefined || !isCallable(user.kind)) return true;
    return (this.#distances.get(nodeIdOf(user)) ?? Infinity) >= this.#distance + Length.Sure;
  }

  #usersOf(definition: Definition): Link[] {
    const { name } = definition;
    const count = definition.owner === undefined ? 0 : (this.#followed.get(name) ?? 0) + 1;
    if (count > 0) this.#followed.set(name, count);
    if (count > MAX_NAMESAKES) {
      const isUse = ({ role }: Occurrence): boolean => isReference(role) && role !== Role.Import;
      const uses = count === MAX_NAMESAKES + 1 ? this.#occurrencesOf(name, ANY_MARK & ~NameMark.Local, isUse) : [];
      const links = uses.flatMap((use) => this.#linksFrom(use, 'reference', Length.Guess));
      return [...links, ...this.#unnamedUsersOf(definition, true)];
    }
    if (!this.budget.covers(name)) return [];
    const usesWhere = (isNeeded: Need) =>
      newEdgesToUsers(this.#snapshot, definition, isNeeded).filter(({ kind }) => kind !== 'import');
    const provesUse = ({ to, kind, isSure, occurrence }: UseEdge): boolean =>
      (isSure || kind === 'dispatch') &&
      nodeIdOf(to) !== nodeIdOf(definition) &&
      !isExportOnly(this.#snapshot, occurrence);
    let hasSkipped = false;
    const uses = usesWhere((use) => this.#mayBeNearer(use) || !(hasSkipped = true));
    const isUsed = uses.some(provesUse) || (hasSkipped && usesWhere((use) => !this.#mayBeNearer(use)).some(provesUse));
    const lengthOf = (kind: Link['kind']): Length =>
      kind === 'dispatch' ? Length.Dispatch : kind === 'mention' ? Length.Implied : Length.Guess;
    return [
      ...uses.flatMap(({ occurrence, kind, isSure }) =>
        this.#linksFrom(occurrence, kind, isSure ? Length.Sure : lengthOf(kind)),
      ),
      ...this.#unnamedUsersOf(definition, isUsed),
    ];
  }

  /** What may go otherwise if loading a file does. */
  #loadersOf(file: FileFacts): Link[] {
    const { path, language } = file;
    if (language.prose) return this.#mentionsOf(longestWordOf(stemOf(path)));
    if (!importerNamesOf(this.#snapshot, file).every((name) => this.budget.covers(name))) return [];
    const importers = importersOf(this.#snapshot, file).map((each) => link('import', each, Length.Load));
    const folder = folderOf(path);
    if (language.tests?.sharedSetup?.test(path)) return [...importers, ...this.#testsIn((at) => isUnder(at, folder))];
    const neighbours = language.visibility === 'folder' ? this.#testsIn((at) => folderOf(at) === folder) : [];
    if (isTestPath(path)) return language.tests?.setupFunctions ? [...importers, ...neighbours] : importers;
    // It may be loaded by its name, or be run as a script.
    const starters = importers.length === 0 ? this.#programStarters() : [];
    return [...importers, ...neighbours, ...this.#mentionsOf(longestWordOf(moduleNameOf(file))), ...starters];
  }

  /** The files with test code that `changed` reach, by path, nearest first. */
  testsReachedFrom(changed: Node[], hasDocTests: boolean): Map<string, AffectedFile> {
    const reached = new Map<string, AffectedFile>();
    const mayHaveInlineTests = hasDocTests || changed.some((each) => fileOf(each).language.tests?.module !== undefined);
    const unreached = new Set(this.#suite.map(({ path }) => path));
    const users = along((node) => (isDefinition(node) ? this.#usersOf(node) : this.#loadersOf(node)));
    const note = ({ node, distance }: Step<Node, Link>): void => {
      const { path } = fileOf(node);
      if (isDefinition(node) ? isTest(node) : isTestPath(path) || holdsMarkedTests(node))
        (reached.get(path) ?? reached.set(path, { distance, nodes: [] }).get(path)!).nodes.push(node);
    };
    walk<Node, Link>(changed, users, {
      enters: (step) => {
        note(step);
        this.passed.push(step.node);
        this.#distance = step.distance;
        unreached.delete(fileOf(step.node).path);
        // A plan that holds all of a larger suite runs it whole, so there is nothing left to learn.
        return unreached.size > 0 || this.#suite.length <= MAX_SPELLED_OUT || mayHaveInlineTests;
      },
      lengthOf: ({ to, length }, { distance }) => {
        const id = nodeIdOf(to);
        this.#distances.set(id, Math.min(this.#distances.get(id) ?? Infinity, distance + length));
        return length;
      },
    });
    return reached;
  }
}
