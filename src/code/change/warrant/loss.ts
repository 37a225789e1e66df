// What still leans on one definition that was removed, renamed or moved away.
import { type Use, usesOf } from '../../graph/uses.ts';
import { definitionsNamed, filesWith, isSame, Memo, perSnapshot } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import { subjectOf } from '../../query/subject.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, hasReceiver, isCall, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { areTwins, mayJoinAnyType, methodIn } from '../family.ts';
import { librarySupers } from '../fix/fixed-names.ts';
import { respeltUsesOf, sitesIn } from '../sites.ts';
import { standsInFor } from '../stand-ins.ts';
import { buildersOf, pastedFrom } from '../unseen.ts';
import { fitsCall } from './arguments.ts';
import { type Change, doubtAt, type Fault, faultAt, faultOfDefinition } from './finding.ts';
import { topLevelOf } from './lost-exports.ts';
import { isAbstract, isRequired } from './new-members.ts';
import { askersOf, lookupsOf, lostHook, unseenNeeds } from './outside-callers.ts';
import { meaningIn, successorOf, type Survivor, survivorsOf } from './survivors.ts';

export function fateOf({ before, after, isRenamed }: DefinitionChange): string {
  const was = `${before!.qualifiedName} (${before!.file.path}:${before!.line})`;
  if (after === undefined) return `${was} was removed`;
  if (isRenamed) return `${was} was renamed to ${after.name}`;
  return `${was} moved to ${after.file.path === before!.file.path ? after.qualifiedName : after.file.path}`;
}

/** Its uses under other names, which go with it: a default export's, and those that are made from its own. */
function aliasedUsesOf(before: Snapshot, gone: Definition): Use[] {
  const imported = gone.has(Flag.Default) ? usesOf(before, subjectOf([gone]), false).filter(({ alias }) => alias) : [];
  return [...imported, ...respeltUsesOf(before, [gone])];
}

/** Its type with the types around that, since many classes may each hold a `Meta`. */
function ownersOf({ owner, parent }: Definition): string {
  const names = [owner];
  for (let each = parent; each !== undefined; each = each.parent) if (isType(each.kind)) names.push(each.name);
  return [...new Set(names)].join();
}

/** Whether a use may run before the assignment that is now all there is of a field. */
function isSetLate({ file, line }: Definition, { use }: Survivor): boolean {
  const setter = file.definitions().find((each) => isCallable(each.kind) && each.line < line && line <= each.lastLine);
  if (setter === undefined) return false;
  return setter.kind !== Kind.Constructor || (use.file.path === file.path && setter.line < use.line && use.line < line);
}

/** One definition that has left its name or its place, and what it has left behind. */
export class Loss {
  readonly #change: Change;
  readonly #entry: DefinitionChange;
  readonly #gone: Definition;
  readonly #fate: string;
  readonly #isOnAnyValue: boolean;
  /** Its namesakes that the change kept, as they were and as they are. */
  readonly #kept: { was: Definition; is: Definition }[];

  constructor(change: Change, entry: DefinitionChange) {
    this.#change = change;
    this.#entry = entry;
    this.#gone = entry.before!;
    this.#fate = fateOf(entry);
    this.#isOnAnyValue = this.#mayBeOnAnyValue();
    this.#kept = definitionsNamed(change.before, this.#gone.name).flatMap((was) => {
      const is = successorOf(change, was);
      return is?.name === was.name && !isSame(was, this.#gone) ? { was, is } : [];
    });
  }

  /** Whether a use that meant it is well served by what it leads to now. */
  #answers(target: Definition, site: Survivor): 'yes' | 'maybe' | 'no' {
    const [gone, { isRenamed }] = [this.#gone, this.#entry];
    const was = this.#formerly(target);
    // A library's base may declare it.
    if (this.#isUndeclared(target)) return librarySupers(this.#change.after, target).length > 0 ? 'maybe' : 'no';
    if (this.#isOnlyPromised(target)) return librarySupers(this.#change.before, gone).length > 0 ? 'maybe' : 'no';
    if (was === undefined && target.has(Flag.Assigned) && target.owner)
      return isRenamed ? 'no' : isSetLate(target, site) ? 'maybe' : 'yes';
    if (was === undefined) return 'yes';
    if (areTwins(this.#change.before, gone, was) && this.#isOtherHalf(was)) {
      if (!gone.has(Flag.Bodiless) || isRenamed) return 'no';
      // Without its prototype, a function is known only below its body.
      const isBelow = site.use.file.path === target.file.path && site.use.line >= target.line;
      return isBelow || !gone.file.language.textMacros ? 'yes' : 'maybe';
    }
    // The calls of an overload that went are for `no_stale_calls` to count.
    const isSibling = was.file.path === gone.file.path && was.owner === gone.owner && was.kind === gone.kind;
    const isCounted = isCallable(target.kind) || (isCallable(gone.kind) && gone.file.language.separateMethodNames);
    if (!isSibling && isCounted && target.kind !== Kind.Macro && !fitsCall(this.#change.after, site, target))
      return 'no';
    const isOnlyBelow = !isSibling && mayDispatchTo(resolverFor(this.#change.before), gone, was);
    return isRenamed || isOnlyBelow || this.#isOverload(target, site) ? 'maybe' : 'yes';
  }

  /** Where fields must be declared, an assignment does not make up for the declaration that went. */
  #isUndeclared(target: Definition): boolean {
    const gone = this.#gone;
    if (!target.file.language.typeLiterals || target.kind !== Kind.Field || !target.has(Flag.Assigned)) return false;
    if (gone.kind !== Kind.Field || gone.has(Flag.Assigned) || gone.owner !== target.owner) return false;
    const resolver = resolverFor(this.#change.after);
    const owner = resolver.ownerOf(target);
    if (owner.is !== 'instance') return false;
    const declares = (type: Definition) =>
      type.file.definitionsNamed(gone.name).some((each) => each.owner === type.name && !each.has(Flag.Assigned));
    const isClass = (type: Definition) => type.kind !== Kind.Interface;
    return ![owner.type, ...resolver.types.ancestorsOf(owner.type).filter(isClass)].some(declares);
  }

  /** Where types are only shapes, a class takes nothing from an interface that it implements. */
  #isOnlyPromised({ file, parent }: Definition): boolean {
    const type = this.#gone.parent && successorOf(this.#change, this.#gone.parent);
    if (!file.language.typeLiterals || type?.kind !== Kind.Class || parent?.kind !== Kind.Interface) return false;
    // An interface with a class's own name adds to that class.
    const line = [type, ...resolverFor(this.#change.after).types.ancestorsOf(type)];
    return (
      line.some((each) => isSame(each, parent)) &&
      !line.some((each) => each.kind === Kind.Class && each.name === parent.name)
    );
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

  /** Whether it was a part of a literal or of a type written in place, and the definition around that has gone too. */
  #wentWithHolder(): boolean {
    const gone = this.#gone;
    let holder = gone.parent;
    if (!holder?.isInlineType && !(gone.has(Flag.Assigned) && gone.ownerRef === 0) && !gone.isEntry) return false;
    while (holder?.parent !== undefined) holder = holder.parent;
    const isReplaced = this.#change.changes.some((each) => !each.before && each.after!.name === holder?.name);
    return holder !== undefined && successorOf(this.#change, holder) === undefined && !isReplaced;
  }

  /** Whether its type is now one that a library computes, and so may still have it. */
  #mayBeComputed(): boolean {
    const { parent } = this.#gone;
    const type = parent && isType(parent.kind) ? successorOf(this.#change, parent) : undefined;
    return type !== undefined && type.has(Flag.Alias) && !parent!.has(Flag.Alias);
  }

  /** A value of unknown type can lack it only if its type is still there, and has lost it. */
  #mayBeOnAnyValue(): boolean {
    const { before, changes } = this.#change;
    const { after: next, isRenamed } = this.#entry;
    const { owner } = this.#gone;
    if (next !== undefined && !isRenamed && next.owner === owner) return false;
    if (next === undefined && this.#wentWithHolder()) return false;
    if (this.#gone.has(Flag.Extends) && (next === undefined || isRenamed)) return true;
    const type = resolverFor(before).ownerOf(this.#gone);
    if (type.is !== 'instance' || successorOf(this.#change, type.type) !== undefined) return true;
    return type.type.has(Flag.Anonymous) || changes.some((each) => !each.before && each.after!.name === owner);
  }

  /** Whether the change has left a use no way to mean it, whatever the older version says. */
  #isCutOff({ use, name, isSure, now }: Survivor): boolean {
    const { after, files } = this.#change;
    const [gone, { isRenamed }] = [this.#gone, this.#entry];
    // Its own file may now take the name from elsewhere, and so still offer it.
    const isPassedOn = () =>
      gone.parent === undefined &&
      topLevelOf(after, gone.file.path).some((each) => each.kind === Kind.Import && each.name === name);
    if (now.targets.length === 0 && (use.file.path !== gone.file.path || !isRenamed) && isPassedOn()) return true;
    if (!hasReceiver(use.role) && use.role !== Role.Key)
      return use.role === Role.Mention && !isSure && !this.#isOnAnyValue;
    // In `{ old: fresh }`, the key that passed it on has kept its name.
    if (gone.owner === undefined && isRenamed && !now.isOpen && this.#isStillKey()) return true;
    const isRewritten =
      gone.owner !== undefined && !this.#entry.after && files.some(({ path }) => path === use.file.path);
    return !this.#isOnAnyValue && (!isSure || isRewritten);
  }

  #isStillKey(): boolean {
    const { after, files } = this.#change;
    const keysIn = (file: IndexedFile) =>
      after
        .facts(file)
        .occurrences(this.#gone.name)
        .some(({ role }) => role === Role.Key);
    return (
      Boolean(this.#gone.file.language.objectLiterals) &&
      files.flatMap(({ path }) => after.fileAt(path) ?? []).some(keysIn)
    );
  }

  #faultAt(survivor: Survivor): Fault | undefined {
    const { before, after } = this.#change;
    const { use, name, isSure, now } = survivor;
    if (!isSure) {
      if (!now.isOpen && now.targets.some((each) => !this.#isOverload(each, survivor))) return undefined;
      const isBroken =
        isCall(use.role) && definitionsNamed(after, name).length === 0 && !hasLibraryNamesake(before, name);
      return faultAt(survivor, this.#fate, false, isBroken);
    }
    const answers = now.targets.map((target) => this.#answers(target, survivor));
    if (answers.includes('yes')) return undefined;
    if (answers.includes('maybe'))
      return faultAt(survivor, `${this.#fate}; this now means ${now.targets[0].qualifiedName}`, false);
    if (now.isOpen && this.#mayBeComputed())
      return faultAt(survivor, `${this.#fate}; its type is now another's, which may have it too`, false);
    if (now.inheritedBy === undefined || this.#entry.isRenamed) return faultAt(survivor, this.#fate);
    return this.#gone.has(Flag.Override)
      ? undefined
      : faultAt(survivor, `${this.#fate}; a library may have it too`, false);
  }

  #uses(name: string, mayBeIn: (path: string) => boolean): Fault[] {
    return survivorsOf(this.#change, this.#gone, name)
      .filter((survivor) => (survivor.isSure || mayBeIn(survivor.use.file.path)) && !this.#isCutOff(survivor))
      .flatMap((survivor) => this.#faultAt(survivor) ?? []);
  }

  /** Whether the type that lost it still has a body for it, its own or an inherited one. */
  #isStillImplemented(): boolean {
    const { after } = this.#change;
    const { owner, name, file } = this.#gone;
    if (owner === undefined) {
      // A class with no name cannot be told from the others in its file.
      const unnamed = (projectFor(after).code.factsAt(file.path)?.definitions() ?? []).filter(
        (each) => each.has(Flag.Anonymous) && isType(each.kind),
      );
      return unnamed.every((type) => methodIn(after, type, name) !== 'declared');
    }
    const types = definitionsNamed(after, owner).filter(({ kind }) => isType(kind));
    return types.length === 0 || types.some((type) => ['body', 'unseen'].includes(methodIn(after, type, name)));
  }

  /** Whether the type that lost a field still has to give it for `asked`, and has no other of that name. */
  #isStillOwed(asked: Definition): boolean {
    const { before, after } = this.#change;
    const [owner, resolver] = [resolverFor(before).ownerOf(this.#gone), resolverFor(after)];
    const type = owner.is === 'instance' ? successorOf(this.#change, owner.type) : undefined;
    if (type === undefined || isAbstract(after, type) || !isRequired(after, asked)) return false;
    const line = [type, ...resolver.types.ancestorsOf(type)];
    const gives = (each: Definition) =>
      each.parent?.kind !== Kind.Interface && !isRequired(after, each) && line.some(({ name }) => name === each.owner);
    return line.some((each) => isSame(each, asked.parent)) && !definitionsNamed(after, asked.name).some(gives);
  }

  /** Two types may have one name. */
  #isOfItsType(member: Definition): boolean {
    const [gone, was] = [this.#gone, this.#formerly(member)];
    return member.owner === gone.owner && (was === undefined || areTwins(this.#change.before, gone, was));
  }

  /** An override of it, an interface that still asks for it, and a prototype or an assignment under its old name. */
  #relatives(): Fault[] {
    const { before, after, isInScope } = this.#change;
    const [gone, { isRenamed }] = [this.#gone, this.#entry];
    const [older, newer] = [resolverFor(before), resolverFor(after)];
    const namesakes = definitionsNamed(after, gone.name);
    const redeclared = namesakes.filter(
      (each) => each.has(Flag.Assigned) && each.file.path === gone.file.path && ownersOf(each) === ownersOf(gone),
    );
    const faults = redeclared
      .filter((each) => (isRenamed ? gone.kind === Kind.Field : this.#isUndeclared(each)))
      .map((each) => faultOfDefinition(each, this.#fate, isRenamed || librarySupers(after, each).length === 0));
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
        if (isUnmet || (isRenamed && !namesakes.some((each) => this.#isOfItsType(each))))
          faults.push(faultOfDefinition(is, this.#fate, false));
      }
    }
    for (const { is } of isRenamed && gone.owner !== undefined ? this.#kept : [])
      if (mayJoinAnyType(is) && areRelated(is.file.language, gone.file.language))
        faults.push(faultOfDefinition(is, this.#fate, false));
    for (const { was, is } of gone.kind === Kind.Field && !gone.has(Flag.Assigned) ? this.#kept : [])
      if (mayDispatchTo(older, was, gone) && this.#isStillOwed(is))
        faults.push(faultOfDefinition(is, this.#fate, false));
    return faults.filter(({ file }) => isInScope(file));
  }

  #builders(): Fault[] {
    const { before, after, isInScope } = this.#change;
    const gone = this.#gone;
    if (this.#entry.after?.name === gone.name || buildersOf(after, gone, false).length === 0) return [];
    return buildersOf(after, gone, usesOf(before, subjectOf([gone]), false).length > 0)
      .filter(({ file }) => isInScope(file.path))
      .map(({ file, line }) => doubtAt(file.path, line, `${this.#fate}; this may put its name together`, gone.name));
  }

  #pasted(): Fault[] {
    const change = this.#change;
    return (this.#entry.isRenamed ? pastedFrom(change.before, this.#gone) : []).flatMap((was) => {
      const is = successorOf(change, was);
      const isLeft = is?.name === was.name && change.isInScope(is.file.path);
      return isLeft ? faultOfDefinition(is, `${this.#fate}; a macro may paste this together from it`, false) : [];
    });
  }

  /** A stand-in for what was removed does no harm. One under an old name leaves the new one missing. */
  #standIns(): Fault[] {
    const { after, isInScope } = this.#change;
    const { name, file } = this.#gone;
    if (!this.#entry.isRenamed || !file.language.objectLiterals) return [];
    return filesWith(after, name, ANY_MARK)
      .filter(({ path }) => isInScope(path))
      .flatMap((each) => sitesIn(each, name))
      .filter((site) => standsInFor(after, site, this.#gone))
      .map((site) => faultAt(site, `${this.#fate}; this may stand in for it`, false));
  }

  faults(): Fault[] {
    const aliased = aliasedUsesOf(this.#change.before, this.#gone);
    // That a name is unknown is no sign that it is another's alias, unless it was in doubt before.
    const wasIn = (name: string) => (path: string) =>
      aliased.some(({ alias, occurrence }) => alias === name && occurrence.file.path === path);
    const seen = [
      ...this.#uses(this.#gone.name, () => true),
      ...[...new Set(aliased.map(({ alias }) => alias!))].flatMap((name) => this.#uses(name, wasIn(name))),
      ...this.#relatives(),
      ...this.#builders(),
      ...this.#pasted(),
      ...this.#standIns(),
      ...askersOf(this.#change, this.#gone, this.#fate),
    ];
    if (seen.length > 0) return seen;
    const unseen = [
      ...unseenNeeds(this.#change, this.#entry, this.#fate),
      ...lookupsOf(this.#change, this.#gone, this.#fate),
    ];
    return unseen.length > 0 ? unseen : lostHook(this.#change, this.#entry, this.#fate);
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
