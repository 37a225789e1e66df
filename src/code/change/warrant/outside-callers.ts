// Callers that the project does not hold: a decorator's, a route's, a library's or the language's own. What they give a
// function, and whether they can do without it, is nowhere to be read.
import {
  entryRulesOf,
  isExportOnly,
  isGivenToDecorator,
  isHandedOver,
  isMain,
  isProtocolMember,
} from '../../graph/entry-points.ts';
import { typesMadeBy } from '../../graph/nameless-calls.ts';
import { isTest, isTestPath } from '../../graph/test-code.ts';
import { usesOf } from '../../graph/uses.ts';
import { definitionsNamed, filesWith } from '../../lookup.ts';
import { isHandler } from '../../query/routes/routes.ts';
import { subjectOf } from '../../query/subject.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCall, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import { ANY_MARK, NameMark } from '../../scan/keys.ts';
import { isParameterKey } from '../../scan/mentions/reading.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { familyOf } from '../family.ts';
import { fixedNames, isInjected, libraryDoubt, librarySupers, parametersNamed } from '../fix/fixed-names.ts';
import { type Site, sitesIn, sitesOfUse } from '../sites.ts';
import { stringsNaming } from '../unseen.ts';
import { type Change, doubtAt, type Fault, faultAt, faultOfDefinition } from './finding.ts';
import { successorOf } from './survivors.ts';

const isFixed = (snapshot: Snapshot, definition: Definition, family: Definition[]): boolean =>
  definition.kind !== Kind.Constructor && fixedNames(snapshot, family).length > 0;

function outsideCaller(snapshot: Snapshot, callee: Definition): string | undefined {
  const family = isCallable(callee.kind) && callee.kind !== Kind.Constructor ? familyOf(snapshot, callee) : [callee];
  const [made] = typesMadeBy(snapshot, callee);
  if (isCallable(callee.kind) && isGivenToDecorator(snapshot, callee)) return 'its decorator may call it';
  if (callee.has(Flag.Accessor) || isFixed(snapshot, callee, family)) return 'the language or a library calls it';
  if (callee.has(Flag.Bodiless) && callee.parent?.kind === Kind.Interface) return undefined;
  // A use as a value is judged where it stands. A type's name stands in many places that make nothing.
  const isMade = made !== undefined || !isCallable(callee.kind);
  const isSeen = [family, ...(made ? [[made]] : [])]
    .flatMap((each) => usesOf(snapshot, subjectOf(each), false))
    .some(
      ({ occurrence, isSure }) =>
        (isMade ? isCall(occurrence.role) : occurrence.role !== Role.Import) &&
        (isSure || isCall(occurrence.role)) &&
        (isTest(callee) || !isTest(occurrence)),
    );
  return isSeen
    ? undefined
    : 'no call of it is to be seen outside tests, so a framework or another project may make one';
}

/** For what now needs more arguments than it did. */
export function unseenCalls({ after, isInScope }: Change, callee: Definition): Fault[] {
  // A runner that gives fixtures by name takes any number of parameters.
  const takesAny = isTest(callee) && callee.file.language.style?.injectsByName !== undefined;
  const reason = isInScope(callee.file.path) && !takesAny ? outsideCaller(after, callee) : undefined;
  return reason
    ? [faultOfDefinition(callee, `${callee.qualifiedName} needs a new argument, and ${reason}`, false)]
    : [];
}

/** The keys by which settings may give a function an argument: beside its type's name, or where nothing else has one. */
export function injectedKeys({ after, isInScope }: Change, { file, owner }: Definition, name: string): Site[] {
  if (!file.language.frameworks?.injectsByKey || owner === undefined) return [];
  const isOthers = filesWith(after, `$${name}`, ANY_MARK).length + definitionsNamed(after, name).length > 0;
  return filesWith(after, name, NameMark.Mentioned)
    .filter((each) => isInScope(each.path) && (!isOthers || each.findName(owner) !== 0))
    .flatMap((each) => sitesIn(each, name).filter(({ use }) => isParameterKey(use)));
}

/** A function that went or was renamed while its type or its object stayed, if `fix rename` would doubt it too. */
export function unseenNeeds(change: Change, { before: gone, after: next }: DefinitionChange, fate: string): Fault[] {
  const { before, isInScope } = change;
  if (!isCallable(gone!.kind) || next?.name === gone!.name || isTest(gone!)) return [];
  const owner = resolverFor(before).ownerOf(gone!);
  const around = owner.is === 'instance' ? owner.type : gone!.parent;
  const holder = around && successorOf(change, around);
  const place = next ?? holder;
  if (place === undefined || !isInScope(place.file.path)) return [];
  const family = familyOf(before, gone!);
  const uses = usesOf(before, subjectOf(family), false);
  const usage = { isUsed: uses.length > 0, isSurelyUsed: uses.some(({ isSure }) => isSure), isKey: true, others: [] };
  const reason = isFixed(before, gone!, family)
    ? 'the language or a library calls it by that name'
    : libraryDoubt(before, gone!, family, usage);
  if (reason === undefined) return [];
  return [doubtAt(place.file.path, place.line, `${fate}; ${reason}`, gone!.name)];
}

/** Why something outside the project may run a definition that no code names. */
function hookReason(snapshot: Snapshot, hook: Definition): string | undefined {
  const { lookedUp, reflected } = entryRulesOf(hook.file.language);
  if (lookedUp?.test(hook.name) || (isMain(hook) && isCallable(hook.kind) && hook.parent === undefined))
    return 'a framework or the language looks its name up';
  if (isGivenToDecorator(snapshot, hook)) return 'its decorator may have handed it to a framework';
  if (!isType(hook.kind) || reflected === undefined) return undefined;
  const method = hook
    .children()
    .find(
      (each) =>
        each.kind === Kind.Method &&
        !each.has(Flag.Private) &&
        !isProtocolMember(each) &&
        (isGivenToDecorator(snapshot, each) || librarySupers(snapshot, each).length > 0) &&
        !isNamed(snapshot, each),
    );
  return method && `a framework may find it and call its ${method.name}`;
}

const isNamed = (snapshot: Snapshot, definition: Definition): boolean =>
  usesOf(snapshot, subjectOf([definition]), false).some(
    ({ occurrence, isSure }) => isSure && !isTest(occurrence) && !isExportOnly(snapshot, occurrence),
  );

/**
 * A listener, a job or a command that was removed. Had the project named it, the change would have had to take that out
 * too, which shows that it was meant to go.
 */
export function lostHook(change: Change, { before, after }: DefinitionChange, fate: string): Fault[] {
  const gone = before!;
  const { kind, parent, file } = gone;
  if (after || !(isCallable(kind) || isType(kind)) || isTest(gone) || !change.isInScope(file.path)) return [];
  const holder = parent && successorOf(change, parent);
  if (parent !== undefined && parent.kind !== Kind.Module && holder === undefined) return [];
  const reason = hookReason(change.before, gone);
  // A route is named as such, unless another handler has taken it over.
  if (reason === undefined || isNamed(change.before, gone) || isHandler(change.before, gone)) return [];
  return [doubtAt(file.path, holder?.line ?? 0, `${fate}; ${reason}`, gone.name)];
}

/** It is still there, but without the decorator that was all that got it run. */
export function unhooked({ before, after, isInScope }: Change, entry: DefinitionChange): Fault[] {
  const { before: old, after: next, hasNewSignature } = entry;
  if (!old || !next || !hasNewSignature || next.has(Flag.Decorated) || !isInScope(next.file.path)) return [];
  if (!(isCallable(old.kind) || isType(old.kind)) || isTest(old) || !isGivenToDecorator(before, old)) return [];
  if (isNamed(before, old) || usesOf(after, subjectOf([next]), false).length > 0 || isHandler(before, old)) return [];
  return [faultOfDefinition(next, `${next.qualifiedName} has lost its decorator, and nothing here names it`, false)];
}

export function lookupsOf({ before, after, isInScope }: Change, gone: Definition, fate: string): Fault[] {
  if (definitionsNamed(after, gone.name).some(({ owner }) => owner === gone.owner)) return [];
  const uses = stringsNaming(after, gone, isHandedOver(before, gone)).filter(({ file }) => isInScope(file.path));
  if (uses.length === 0 || usesOf(before, subjectOf([gone]), false).length > 0) return [];
  return uses.flatMap(sitesOfUse).map((site) => faultAt(site, `${fate}; this may look it up`, false));
}

/** The parameters that still ask for a fixture by its name. */
export function askersOf({ before, after, isInScope }: Change, gone: Definition, fate: string): Fault[] {
  if (!isInjected(before, gone) || definitionsNamed(after, gone.name).some((each) => isInjected(after, each)))
    return [];
  return parametersNamed(after, gone)
    .filter(({ file }) => isInScope(file.path) && isTestPath(file.path))
    .map(({ file, line }) => doubtAt(file.path, line, `${fate}; this may ask for it by name`, gone.name));
}
