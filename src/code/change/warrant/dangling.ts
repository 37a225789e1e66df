// What still leans on a definition that was removed, renamed, moved away or is no longer exported.
import { isExportOnly } from '../../graph/entry-points.ts';
import { isReference, type Use, usesOf } from '../../graph/uses.ts';
import { definitionsNamed, idOf, isSame, Memo, perSnapshot } from '../../lookup.ts';
import { subjectOf } from '../../query/subject.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { instance } from '../../resolve/values.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, hasReceiver, isCall, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { areTwins } from '../family.ts';
import { respeltUsesOf } from '../sites.ts';
import { buildersOf, isShared } from '../unseen.ts';
import { fitsCall } from './arguments.ts';
import {
  type Change,
  type Fault,
  faultAt,
  faultOfDefinition,
  faultOfFile,
  type Finding,
  findingOf,
} from './finding.ts';
import { meaningIn, successorOf, type Survivor, survivorsOf } from './survivors.ts';

function fateOf({ before, after, isRenamed }: DefinitionChange): string {
  const was = `${before!.qualifiedName} (${before!.file.path}:${before!.line})`;
  if (after === undefined) return `${was} was removed`;
  if (isRenamed) return `${was} was renamed to ${after.name}`;
  return `${was} moved to ${after.file.path === before!.file.path ? after.qualifiedName : after.file.path}`;
}

function topLevelOf(snapshot: Snapshot, path: string): Definition[] {
  const file = snapshot.fileAt(path);
  return (file ? snapshot.facts(file).definitions() : []).filter(({ parent }) => parent === undefined);
}

/** Its uses under other names, which go with it: a default export's, and those that are made from its own. */
function aliasedUsesOf(before: Snapshot, gone: Definition): Use[] {
  const imported = gone.has(Flag.Default) ? usesOf(before, subjectOf([gone]), false).filter(({ alias }) => alias) : [];
  return [...imported, ...respeltUsesOf(before, [gone])];
}

/** One definition that has left its name or its place, and what it has left behind. */
class Loss {
  readonly #change: Change;
  readonly #entry: DefinitionChange;
  readonly #gone: Definition;
  readonly #fate: string;
  /** Its namesakes that the change kept, as they were and as they are. */
  readonly #kept: { was: Definition; is: Definition }[];

  constructor(change: Change, entry: DefinitionChange) {
    this.#change = change;
    this.#entry = entry;
    this.#gone = entry.before!;
    this.#fate = fateOf(entry);
    this.#kept = definitionsNamed(change.before, this.#gone.name).flatMap((was) => {
      const is = successorOf(change, was);
      return is?.name === was.name && !isSame(was, this.#gone) ? { was, is } : [];
    });
  }

  /** Whether a use that meant it is well served by what it leads to now. */
  #answers(target: Definition, site: Survivor): 'yes' | 'maybe' | 'no' {
    const [gone, { isRenamed }] = [this.#gone, this.#entry];
    const was = this.#formerly(target);
    if (was === undefined) return isRenamed && target.has(Flag.Assigned) && target.owner ? 'no' : 'yes';
    if (areTwins(this.#change.before, gone, was) && this.#isOtherHalf(was))
      return gone.has(Flag.Bodiless) && !isRenamed ? 'yes' : 'no';
    // The calls of an overload that went are for `no_stale_calls` to count.
    const isSibling = was.file.path === gone.file.path && was.owner === gone.owner && was.kind === gone.kind;
    const isCounted = isCallable(target.kind) || (isCallable(gone.kind) && gone.file.language.separateMethodNames);
    if (!isSibling && isCounted && target.kind !== Kind.Macro && !fitsCall(this.#change.after, site, target))
      return 'no';
    return isRenamed || this.#isOverload(target, site) ? 'maybe' : 'yes';
  }

  #formerly(target: Definition): Definition | undefined {
    return this.#kept.find(({ is }) => isSame(is, target))?.was;
  }

  /** Only the arguments' types say whether another overload will do. Their number is for `no_stale_calls` to check. */
  #isOverload(target: Definition, site: Survivor): boolean {
    const [{ before, changes }, gone, was] = [this.#change, this.#gone, this.#formerly(target)];
    if (was === undefined || !gone.file.language.overloads || changes.some((each) => isSame(each.before, was)))
      return false;
    if (isType(gone.kind)) return isType(was.kind) && was.arity.max !== gone.arity.max;
    return (
      isCallable(was.kind) &&
      areTwins(before, gone, was) &&
      !this.#isOtherHalf(was) &&
      fitsCall(this.#change.after, site, target)
    );
  }

  /** Of a prototype and its body, the one that is left. */
  #isOtherHalf(twin: Definition): boolean {
    const gone = this.#gone;
    const hasSameHalf = this.#kept.some(
      ({ was }) =>
        was.has(Flag.Bodiless) === gone.has(Flag.Bodiless) &&
        was.arity.max === gone.arity.max &&
        areTwins(this.#change.before, gone, was),
    );
    return twin.has(Flag.Bodiless) !== gone.has(Flag.Bodiless) && twin.arity.max === gone.arity.max && !hasSameHalf;
  }

  /** A member can be on a value of unknown type only while its type is there and lacks it. */
  #mayBeOnAnyValue(): boolean {
    const { after, successors } = this.#change;
    const { owner, parent } = this.#gone;
    if (owner === undefined) return true;
    if (this.#entry.after !== undefined && !this.#entry.isRenamed && this.#entry.after.owner === owner) return false;
    return definitionsNamed(after, owner).length > 0 || (parent !== undefined && successors.has(idOf(parent)));
  }

  #uses(name: string, mayBeIn: (path: string) => boolean): Fault[] {
    const { before, after } = this.#change;
    const gone = this.#gone;
    // Its own file may now take the name from elsewhere, and so still offer it.
    const isPassedOn =
      gone.parent === undefined &&
      topLevelOf(after, gone.file.path).some((each) => each.kind === Kind.Import && each.name === name);
    const mayBeOnAnyValue = this.#mayBeOnAnyValue();
    const isOnlyMeaning = definitionsNamed(after, name).length === 0;
    return survivorsOf(this.#change, gone, name).flatMap((survivor) => {
      const { use, isSure, now } = survivor;
      if (isPassedOn && now.targets.length === 0 && (use.file.path !== gone.file.path || !this.#entry.isRenamed))
        return [];
      if (!isSure) {
        const isSettled =
          !mayBeOnAnyValue ||
          !mayBeIn(use.file.path) ||
          (!now.isOpen && now.targets.some((each) => !this.#isOverload(each, survivor)));
        const isBroken = isOnlyMeaning && isCall(use.role) && !hasLibraryNamesake(before, name);
        return isSettled ? [] : faultAt(survivor, this.#fate, false, isBroken);
      }
      // In `{ old: fresh }`, the key that passed it on has kept its name.
      const isThroughKey = hasReceiver(use.role) || use.role === Role.Key;
      if (isThroughKey && gone.owner === undefined && use.file.language.objectLiterals && !now.isOpen) return [];
      const answers = now.targets.map((target) => this.#answers(target, survivor));
      if (answers.includes('yes')) return [];
      if (answers.includes('maybe'))
        return faultAt(survivor, `${this.#fate}; this now means ${now.targets[0].qualifiedName}`, false);
      if (now.inheritedBy === undefined || this.#entry.isRenamed) return faultAt(survivor, this.#fate);
      return gone.has(Flag.Override) ? [] : faultAt(survivor, `${this.#fate}; a library may have it too`, false);
    });
  }

  /** Whether the type that lost it still has a body for it, its own or an inherited one. */
  #isStillImplemented(): boolean {
    const { after } = this.#change;
    const { owner, name } = this.#gone;
    const types = definitionsNamed(after, owner!).filter(({ kind }) => isType(kind));
    const hasBody = (type: Definition) => {
      const found = resolverFor(after).types.inHierarchy(instance(type), name, ANY_ARITY);
      return (
        found !== undefined && (found.is !== 'symbols' || found.definitions.some((each) => !each.has(Flag.Bodiless)))
      );
    };
    return types.length === 0 || types.some(hasBody);
  }

  /** An override of it, an interface that still asks for it, and a prototype or an assignment under its old name. */
  #relatives(): Fault[] {
    const { before, after, isInScope } = this.#change;
    const [gone, { isRenamed }] = [this.#gone, this.#entry];
    const [older, newer] = [resolverFor(before), resolverFor(after)];
    const namesakes = definitionsNamed(after, gone.name);
    const redeclared = namesakes.filter(
      (each) => each.has(Flag.Assigned) && each.owner === gone.owner && each.file.path === gone.file.path,
    );
    const faults =
      isRenamed && gone.kind === Kind.Field ? redeclared.map((each) => faultOfDefinition(each, this.#fate)) : [];
    for (const { was, is } of isCallable(gone.kind) && (isRenamed || !this.#entry.after) ? this.#kept : []) {
      if (areTwins(before, gone, was)) {
        if (this.#isOtherHalf(was) && (isRenamed || (gone.has(Flag.Bodiless) && was.ownerRef !== 0)))
          faults.push(faultOfDefinition(is, this.#fate));
      } else if (mayDispatchTo(older, gone, was)) {
        if (namesakes.some((each) => each.owner !== is.owner && mayDispatchTo(newer, each, is))) continue;
        const isMarked = is.has(Flag.Override) || is.parent?.kind === Kind.Extension;
        if (isMarked || isRenamed) faults.push(faultOfDefinition(is, this.#fate, isMarked));
      } else if (mayDispatchTo(older, was, gone)) {
        const isUnmet = was.has(Flag.Bodiless) && !gone.has(Flag.Bodiless) && !this.#isStillImplemented();
        if (isUnmet || (isRenamed && !namesakes.some(({ owner }) => owner === gone.owner)))
          faults.push(faultOfDefinition(is, this.#fate, false));
      }
    }
    return faults.filter(({ file }) => isInScope(file));
  }

  #builders(): Fault[] {
    const { before, after, isInScope } = this.#change;
    const gone = this.#gone;
    if (this.#entry.after?.name === gone.name || buildersOf(after, gone, false).length === 0) return [];
    return buildersOf(after, gone, usesOf(before, subjectOf([gone]), false).length > 0)
      .filter(({ file }) => isInScope(file.path))
      .map(({ file, line }) => ({
        ...faultOfFile(file.path, `${this.#fate}; this may put its name together`, gone.name),
        line,
        sure: false,
        isDecisive: false,
      }));
  }

  faults(): Fault[] {
    const aliased = aliasedUsesOf(this.#change.before, this.#gone);
    // That a name is unknown is no sign that it is another's alias, unless it was in doubt before.
    const wasIn = (name: string) => (path: string) =>
      aliased.some(({ alias, occurrence }) => alias === name && occurrence.file.path === path);
    return [
      ...this.#uses(this.#gone.name, () => true),
      ...[...new Set(aliased.map(({ alias }) => alias!))].flatMap((name) => this.#uses(name, wasIn(name))),
      ...this.#relatives(),
      ...this.#builders(),
    ];
  }
}

const libraryNames = perSnapshot(() => new Memo<string, boolean>());

/** Whether some call of the name is known to go to a library. */
export function hasLibraryNamesake(snapshot: Snapshot, name: string): boolean {
  return libraryNames(snapshot).get(name, () =>
    usesOf(snapshot, { asked: name, name, definitions: [], isNarrowed: false }, true).some(({ occurrence }) => {
      const { targets, isOpen } = meaningIn(snapshot, occurrence);
      return targets.length === 0 && !isOpen;
    }),
  );
}

/** By a list of exports or as CommonJS does, where no word on the definition itself says so. */
function isHandedOut(snapshot: Snapshot, definition: Definition): boolean {
  const { file, name } = definition;
  return file
    .occurrences(name)
    .some((use) => use.role === Role.Import || (isReference(use.role) && isExportOnly(snapshot, use)));
}

/** References through an import that a file has dropped, and to what it has stopped exporting. */
function lostExports(change: Change, path: string): Fault[] {
  const { before, after } = change;
  const isOffered = (each: Definition) => each.kind === Kind.Import || each.has(Flag.Exported);
  const [had, has] = [before, after].map((snapshot) => topLevelOf(snapshot, path));
  const offered = new Set(has.filter(isOffered).map(({ name }) => name));
  // The resolver still leads an import to a name that its module keeps to itself.
  const isReached = (target: Definition, { file }: Occurrence) =>
    file.path === path || target.file.path !== path || !file.language.explicitExports || isHandedOut(after, target);
  return had
    .filter((old) => isOffered(old) && !offered.has(old.name))
    .flatMap((old) => {
      const meant = old.kind === Kind.Import ? resolverFor(before).declared(old) : undefined;
      const wanted = meant === undefined ? old : meant.is === 'symbols' ? meant.definitions[0] : undefined;
      const kept = wanted && successorOf(change, wanted);
      if (kept?.name !== wanted?.name || kept?.file.path !== wanted?.file.path || wanted === undefined) return [];
      return survivorsOf(change, wanted, old.name)
        .filter(({ use, isSure, now }) => isSure && !now.targets.some((each) => isReached(each, use)))
        .map((site) => {
          const verb = site.use.file.path === path ? 'imports' : 'exports';
          return faultAt(site, `${path} no longer ${verb} ${old.name}`);
        });
    });
}

/** A type's constructor is named by the type, and its other members go where it goes. */
function isLoss({ before, after, isRenamed, isMoved }: DefinitionChange): boolean {
  if (before === undefined || before.kind === Kind.Constructor) return false;
  return !after || isRenamed || (isMoved && (before.owner === undefined || before.owner !== after.owner));
}

export function findDangling(change: Change, isWanted?: (gone: Definition) => boolean): Finding {
  const losses = change.changes.filter((each) => isLoss(each) && (isWanted?.(each.before!) ?? true));
  return findingOf(
    [
      ...losses.flatMap((entry) => new Loss(change, entry).faults()),
      ...(isWanted ? [] : change.compared.flatMap(({ path }) => lostExports(change, path))),
    ],
    losses.flatMap(({ before, after, isRenamed }) => ((!after || isRenamed) && isShared(before!) ? before!.name : [])),
    ['reference leads to a definition that is gone', 'references lead to definitions that are gone'],
    'nothing refers to a definition that is gone',
  );
}
