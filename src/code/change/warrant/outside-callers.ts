// Callers that the project does not hold: a decorator's, a route's, a library's or the language's own. What they give a
// function, and whether they can do without it, is nowhere to be read.
import { isHandedOver } from '../../graph/entry-points.ts';
import { typesMadeBy } from '../../graph/nameless-calls.ts';
import { isTest } from '../../graph/test-code.ts';
import { usesOf } from '../../graph/uses.ts';
import { definitionsNamed } from '../../lookup.ts';
import { subjectOf } from '../../query/subject.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCall, isCallable, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { familyOf } from '../family.ts';
import { fixedNames, libraryDoubt } from '../fix/fixed-names.ts';
import { sitesOfUse } from '../sites.ts';
import { stringsNaming } from '../unseen.ts';
import { type Change, type Fault, faultAt, faultOfDefinition, faultOfFile } from './finding.ts';
import { successorOf } from './survivors.ts';

const isFixed = (snapshot: Snapshot, definition: Definition, family: Definition[]): boolean =>
  definition.kind !== Kind.Constructor && fixedNames(snapshot, family).length > 0;

function outsideCaller(snapshot: Snapshot, callee: Definition): string | undefined {
  const family = isCallable(callee.kind) && callee.kind !== Kind.Constructor ? familyOf(snapshot, callee) : [callee];
  const [made] = typesMadeBy(snapshot, callee);
  if (isCallable(callee.kind) && callee.has(Flag.Decorated) && isHandedOver(snapshot, callee))
    return 'its decorator may call it';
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
  const isInjected = isTest(callee) && callee.file.language.style?.injectsByName !== undefined;
  const reason = isInScope(callee.file.path) && !isInjected ? outsideCaller(after, callee) : undefined;
  return reason
    ? [faultOfDefinition(callee, `${callee.qualifiedName} needs a new argument, and ${reason}`, false)]
    : [];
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
  const fault = faultOfFile(place.file.path, `${fate}; ${reason}`, gone!.name);
  return [{ ...fault, line: place.line, sure: false, isDecisive: false }];
}

export function lookupsOf({ before, after, isInScope }: Change, gone: Definition, fate: string): Fault[] {
  if (definitionsNamed(after, gone.name).some(({ owner }) => owner === gone.owner)) return [];
  const uses = stringsNaming(after, gone, isHandedOver(before, gone)).filter(({ file }) => isInScope(file.path));
  if (uses.length === 0 || usesOf(before, subjectOf([gone]), false).length > 0) return [];
  return uses.flatMap(sitesOfUse).map((site) => faultAt(site, `${fate}; this may look it up`, false));
}
