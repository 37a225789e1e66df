// References to a definition that was removed, renamed or moved away.
import { type Resolution, resolverFor } from '../../resolve/resolver.ts';
import type { Value } from '../../resolve/values.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import { folderOf } from '../../paths.ts';
import { definitionsNamed, idOf, isSame } from '../../lookup.ts';
import { subjectOf } from '../../query/subject.ts';
import { enclosingOf, usesOf } from '../../graph/uses.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { Flag, hasReceiver, isCall, isCallable, Kind, Role } from '../../scan/format.ts';
import { mayOverrideUnseen } from '../../graph/entry-points.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { inspectionOf } from '../inspections.ts';
import { bindSpot, isFileLocal, mayReach, type Spot, spotsOf, typeAround } from '../spots.ts';
import { type Change, type Fault, findingOf } from './change.ts';
import { evidenceAt, evidenceOfDefinition, type Finding } from './evidence.ts';
import { indirectUses } from './indirect.ts';
import { lostExports } from './lost-exports.ts';
import { passedOverFault, suspectSpots } from './suspect-spots.ts';

/** `possible`: only the name speaks for it. */
type Meaning = 'sure' | 'unsure' | 'possible' | 'other';

function fateOf({ before, after, isRenamed }: DefinitionChange): string {
  const was = `${before!.qualifiedName} (${before!.file.path}:${before!.line})`;
  if (after === undefined) return `${was} was removed`;
  if (isRenamed) return `${was} was renamed to ${after.name}`;
  return `${was} moved to ${after.file.path === before!.file.path ? after.qualifiedName : after.file.path}`;
}

/** Whether code in a file can see a definition at all. */
function mayUse(path: string, definition: Definition): boolean {
  const { file, name, owner } = definition;
  const { language } = file;
  if (path === file.path) return true;
  if (language.publicBy === 'capital') return definition.has(Flag.Exported) || folderOf(path) === folderOf(file.path);
  // Where a type can go on in another file, so can the uses of its private members.
  const isClosed = !language.directives && !language.reopensTypes && language.publicBy !== 'default';
  const isPrivate = owner !== undefined && isClosed && (definition.has(Flag.Private) || name.startsWith('#'));
  return !isPrivate && !isFileLocal(definition);
}

class DanglingFinder {
  readonly #change: Change;
  readonly #gone: Definition;
  readonly #fate: string;
  readonly #isRenamed: boolean;

  constructor(change: Change, entry: DefinitionChange) {
    this.#change = change;
    this.#gone = entry.before!;
    this.#fate = fateOf(entry);
    this.#isRenamed = entry.isRenamed;
  }

  #isAmong = ({ targets }: Resolution): boolean => targets.some((target) => isSame(target, this.#gone));

  /** A prototype that outlived its body answers no use, nor does the method of a trait that is only named alike. */
  #isAnswered(use: Occurrence, { targets }: Resolution): boolean {
    const gone = this.#gone;
    const needsBody = !gone.has(Flag.Bodiless) && gone.file.language.directives;
    const isPrototype = (target: Definition) => needsBody && target.has(Flag.Bodiless) && target.owner === gone.owner;
    const isGuess = ({ parent }: Definition) => {
      const types =
        parent?.kind === Kind.Interface && parent.name === gone.owner ? this.#typesOf(this.#receiverOf(use)) : [];
      return types.some(this.#isOwner) && !types.some((type) => isSame(type, parent));
    };
    return targets.some((target) => !isPrototype(target) && !isGuess(target));
  }

  /** Whether its own file now takes the name from elsewhere, and so still offers it. */
  #isImportedInstead(): boolean {
    const { file, name, parent } = this.#gone;
    const now = parent === undefined ? this.#change.after.fileAt(file.path) : undefined;
    const imports = now ? this.#change.after.facts(now).definitionsNamed(name) : [];
    return imports.some((each) => each.kind === Kind.Import && each.parent === undefined);
  }

  #receiverOf({ file, receiver, scope }: Occurrence): Value {
    const resolver = resolverFor(this.#change.after);
    return resolver.operations.valueOf(resolver.evaluate(file, receiver, file.definition(scope)));
  }

  /** With their supertypes. */
  #typesOf(held: Value | undefined): Definition[] {
    const types = held?.is === 'instance' ? [held.type] : held?.is === 'symbols' ? held.definitions : [];
    return types.flatMap((type) => [type, ...resolverFor(this.#change.after).types.ancestorsOf(type)]);
  }

  #isOwner = ({ name, file }: Definition): boolean =>
    name === this.#gone.owner && (file.path === this.#gone.file.path || !this.#gone.parent);

  /** Whether the value before the dot, or the literal around a key, has the type that lost the member. */
  #isOnOwner(spot: Spot): boolean {
    const held =
      spot.use.role === Role.Key ? typeAround(resolverFor(this.#change.after), spot) : this.#receiverOf(spot.use);
    return this.#typesOf(held).some(this.#isOwner);
  }

  /** Whether the same function used it before the change. */
  #wasUsedBy({ use, token }: Spot): boolean {
    const { before } = this.#change;
    const callerOf = (each: Occurrence) => (hasReceiver(use.role) ? enclosingOf(each)?.qualifiedName : '');
    return spotsOf(inspectionOf(before, use.file.path), token.name).some(
      (old) =>
        hasReceiver(old.use.role) === hasReceiver(use.role) &&
        callerOf(old.use) === callerOf(use) &&
        this.#isAmong(bindSpot(resolverFor(before), old)),
    );
  }

  /** What a use that now leads to no definition was meant for. The older version says what it led to. */
  #meaningOf(spot: Spot, now: Resolution): Meaning {
    const { use, token } = spot;
    const gone = this.#gone;
    if (use.role === Role.Key && this.#isAmong(bindSpot(resolverFor(this.#change.before), spot))) return 'sure';
    if (use.role === Role.LocalCall || !mayReach(spot, gone)) return 'other';
    if (use.role === Role.Key)
      return gone.kind === Kind.Field && !gone.has(Flag.Assigned) && this.#isOnOwner(spot) ? 'sure' : 'other';
    const then = bindSpot(resolverFor(this.#change.before), spot);
    if (this.#isAmong(then) || (hasReceiver(use.role) && this.#isOnOwner(spot))) {
      const mayBeInherited = !now.isOpen && gone.owner !== undefined && mayOverrideUnseen(this.#change.before, gone);
      return !mayBeInherited ? 'sure' : gone.has(Flag.Override) ? 'other' : 'unsure';
    }
    const isImported =
      use.role === Role.Import
        ? use.scope !== 0
        : use.file.definitionsNamed(token.name).some(({ kind }) => kind === Kind.Import);
    const isBare = !hasReceiver(use.role) && !isImported;
    if (isBare && use.role !== Role.Import && use.file.path === gone.file.path && gone.parent === undefined)
      return 'sure';
    if ((isBare || now.isOpen) && this.#wasUsedBy(spot)) return 'sure';
    // A member can be reached through any value; all else has to be named by a path that we can follow.
    const fits = !isCall(use.role) || !isCallable(gone.kind) || acceptsCount(gone, use.argumentCount);
    return now.isOpen && then.isOpen && fits && this.#mayBeOnAnyValue() ? 'possible' : 'other';
  }

  /** A member that only moved still answers such a use, and a type that went has no values left. */
  #mayBeOnAnyValue(): boolean {
    const { after, successors } = this.#change;
    const { owner, parent, ownerRef } = this.#gone;
    if (owner === undefined || (successors.has(idOf(this.#gone)) && !this.#isRenamed)) return false;
    return definitionsNamed(after, owner).length > 0 || (ownerRef === 0 && successors.has(idOf(parent!)));
  }

  #faultsOf(name: string): Fault[] {
    const { after, isInScope } = this.#change;
    const gone = this.#gone;
    const resolver = resolverFor(after);
    const isReached = (path: string) => isInScope(path) && mayUse(path, gone);
    const isSettled = (use: Occurrence) => this.#isAnswered(use, resolver.resolve(use));
    const { spots, passedOver } = suspectSpots(after, name, gone, isReached, isSettled);
    const isImportedInstead = this.#isImportedInstead();
    const judged = spots.flatMap((spot) => {
      const now = bindSpot(resolver, spot);
      const isServed = isImportedInstead && spot.use.file.path !== gone.file.path;
      return this.#isAnswered(spot.use, now) || isServed ? [] : { spot, now, meaning: this.#meaningOf(spot, now) };
    });
    // Where nothing else in the project or its libraries goes by the name, a doubtful call can mean nothing else.
    const isLibraryName = judged.some(({ now, meaning }) => !now.isOpen && meaning === 'other');
    const isOnlyMeaning = definitionsNamed(after, name).length === 0 && !isLibraryName;
    // Fields and libraries' methods share their names so widely that only a file which names the type is in doubt.
    const isCommon = isLibraryName || (gone.kind === Kind.Field && !isOnlyMeaning);
    const isInDoubt = ({ use }: Spot) => !isCommon || use.file.findName(gone.owner!) !== 0;
    const faults = judged
      .filter(({ spot, meaning }) => meaning !== 'other' && (meaning !== 'possible' || isInDoubt(spot)))
      .map(({ spot: { use, token }, meaning }) => ({
        evidence: evidenceAt(after, use.file.path, token, this.#fate, meaning === 'sure'),
        isDecisive: meaning === 'sure' || (isOnlyMeaning && isCall(use.role)),
      }));
    return [...faults, ...passedOver.map((path) => passedOverFault(path, name))];
  }

  /** An assignment that a rename left behind declares the old field anew. */
  #leftAssignments(): Fault[] {
    const { after, isInScope } = this.#change;
    const { name, kind, owner, file } = this.#gone;
    if (kind !== Kind.Field || !this.#isRenamed || !isInScope(file.path)) return [];
    return definitionsNamed(after, name)
      .filter((each) => each.owner === owner && each.file.path === file.path && each.has(Flag.Assigned))
      .map((each) => ({ evidence: evidenceOfDefinition(after, each, this.#fate), isDecisive: true }));
  }

  /** A default export is imported under any name. */
  find(): Fault[] {
    const gone = this.#gone;
    const uses = gone.has(Flag.Default) ? usesOf(this.#change.before, subjectOf([gone]), false) : [];
    const names = new Set([gone.name, ...uses.flatMap(({ alias }) => alias ?? [])]);
    return [...[...names].flatMap((name) => this.#faultsOf(name)), ...this.#leftAssignments()];
  }
}

const movedWithType = (before: Definition, after: Definition): boolean =>
  before.owner !== undefined && before.owner === after.owner;

export function findDangling(change: Change, isWanted?: (gone: Definition) => boolean): Finding {
  const left = change.changes.filter(
    ({ before, after, isRenamed, isMoved }) =>
      before && (!after || isRenamed || (isMoved && !movedWithType(before, after))) && (isWanted?.(before) ?? true),
  );
  // A type's constructor is named by the type.
  const named = left.filter(({ before }) => before!.kind !== Kind.Constructor);
  const losses = named
    .filter(({ after, isRenamed }) => !after || isRenamed)
    .map((entry) => ({ gone: entry.before!, fate: fateOf(entry), isRenamed: entry.isRenamed }));
  return findingOf(
    [
      ...named.flatMap((entry) => new DanglingFinder(change, entry).find()),
      ...indirectUses(change, losses),
      ...(isWanted ? [] : lostExports(change)),
    ],
    losses.filter(({ gone }) => !isFileLocal(gone)).map(({ gone }) => gone.name),
    ['reference leads to a definition that is gone', 'references lead to definitions that are gone'],
    'nothing refers to a definition that is gone',
  );
}
