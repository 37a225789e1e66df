// Calls, and overrides, that still fit the parameters that a function had before the change.
import { counted } from '../../../base/words.ts';
import { rawLinesOf } from '../../graph/entry-points.ts';
import { isTest } from '../../graph/test-code.ts';
import { enclosingOf } from '../../graph/uses.ts';
import { definitionsNamed, isSame } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCall, isCallable, Kind, Role } from '../../scan/format.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import { isCalledMention, Reading, readingOf } from '../../scan/mentions/reading.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { Token } from '../../scan/inspect.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { areTwins } from '../family.ts';
import { type Site, sitesIn, tokenOf } from '../sites.ts';
import { argumentCountOf, countOptionalNamed, countPlaced } from './arguments.ts';
import { type Call, callsTo, isUntouched, keptArguments, type Narrowing, overloadsOf, placedName } from './calls.ts';
import { hasLibraryNamesake } from './loss.ts';
import { type Change, type Fault, faultAt, type Finding, findingOf } from './finding.ts';
import { literalsWithout, typesWithout } from './new-members.ts';
import { injectedKeys, unseenCalls } from './outside-callers.ts';
import { arityText, headerArityOf, headerOf, parametersOf, placesOf, withWrittenArity } from './parameter-lists.ts';
import { meaningIn, survivorsOf } from './survivors.ts';
import { callsWithoutField, staleConstructions } from './constructions.ts';
import { changedFunctionTypes } from './function-types.ts';
import { lostConstructor } from './lost-constructors.ts';
import { staleRelatives } from './stale-relatives.ts';

/**
 * A call whose number of arguments says nothing against it. It may have made that number up with optional ones, or have
 * none that we know, as in Ruby.
 */
function shiftedCall(change: Change, call: Call, count: number, old: Definition, next: Definition): Fault[] {
  if (old.number === 0) return [];
  const [was, is] = [old.arity, next.arity];
  const callee = placedName(next);
  if (is.min > was.min && count !== ANY_ARITY && count - countOptionalNamed(change.after, call, next) < is.min)
    return [faultAt(call, `lacks an argument that ${callee} now needs`, call.isSure)];
  const isGained = is.min > was.min && (is.max > was.max || is.max === Infinity);
  const isLost = count === ANY_ARITY && is.min < was.min && is.max < was.max;
  return (isGained || isLost) && old.name === next.name && acceptsCount(old, count)
    ? keptArguments(change, call, `${callee} ${isGained ? 'needs a new one' : 'has lost one'}`)
    : [];
}

/** A template, an attribute or a framework calls what a text names. A list of exports and a test's stand-in do not. */
function isCalledByText(use: Occurrence): boolean {
  if (use.role !== Role.Mention || isTest(use)) return false;
  return readingOf(use) !== Reading.Code || isCalledMention(use) || use.file.language.strings?.pathKeys !== undefined;
}

/** An edit elsewhere in the definition around a use, as to a nested function, is no sign that the use was seen to. */
function isOnOldLine({ before, after }: Change, { file, line }: Occurrence): boolean {
  const old = projectFor(before).code.factsAt(file.path);
  const text = rawLinesOf(after, file)[line - 1].trim();
  return old !== undefined && rawLinesOf(before, old).some((each) => each.trim() === text);
}

function staleUses(change: Change, { old, next, overloads }: Narrowing): Fault[] {
  const { before, after, files } = change;
  const [callee] = overloads;
  const takes = `${placedName(callee)} now takes ${overloads.map(arityText).join(' or ')}`;
  const isEdited = (path: string) => files.some((file) => file.path === path);
  const isOnlyMeaning = () =>
    definitionsNamed(after, callee.name).length === overloads.length && !hasLibraryNamesake(before, callee.name);
  // A prototype may give defaults. One that was left as it was gives no such excuse.
  const isOldPrototype = (each: Definition) =>
    each.has(Flag.Bodiless) && each.owner === callee.owner && each.arity.max !== callee.arity.max;

  // The newer version may no longer bind a call that does not fit, so the older one is asked as well.
  const survivors = old.name === callee.name && old.number !== 0 ? survivorsOf(change, old) : [];
  const wasSure = (site: Site) =>
    survivors.some(
      ({ use, rank, isSure }) =>
        isSure && use.file.path === site.use.file.path && use.line === site.use.line && rank === site.rank,
    );
  return [...survivors, ...callsTo(change, overloads)].flatMap((site) => {
    const { use, isSure } = site;
    if (!isCall(use.role)) {
      const isValue = isSure && use.role !== Role.Import && use.role !== Role.Mention;
      const isHandedOn = (isValue || isCalledByText(use)) && !callee.has(Flag.Accessor);
      const around = enclosingOf(use);
      const isUnseen = around ? isUntouched(change, around) : !change.changedOutside.includes(use.file.path);
      const needsMore = next !== undefined && next.arity.min > old.arity.min && next.kind !== Kind.Constructor;
      return isHandedOn && needsMore && (isUnseen || isOnOldLine(change, use))
        ? faultAt(site, `${isValue ? 'handed on as a value' : 'named here'}, but ${takes}`, false)
        : [];
    }
    // That a new function took another's place is a guess, and so is no ground for a second one.
    if (!isSure && old.name !== callee.name) return [];
    const count = argumentCountOf(after, site, callee);
    const fits = (each: Definition) => isCallable(each.kind) && acceptsCount(each, count);
    if (next !== undefined && fits(next))
      return (count !== ANY_ARITY || next.arity.min > old.arity.min) && (overloads.length === 1 || wasSure(site))
        ? shiftedCall(change, site, count, old, next)
        : [];
    if (!(fits(old) || (isSure && isEdited(use.file.path)))) return [];
    const called = `called with ${counted(count, 'argument')}`;
    const { targets, isOpen } = meaningIn(after, use);
    const fitting = [...overloads, ...targets].filter(
      (each) => fits(each) && (overloads.includes(each) || !isOldPrototype(each)),
    );
    if (fitting.length === 0 || (isOpen && !overloads.some(fits)))
      return faultAt(site, `${called}, but ${takes}`, isSure, isSure || isOnlyMeaning());
    const isDiverted =
      next !== undefined &&
      wasSure(site) &&
      fitting.every((each) => isUntouched(change, each) && !isPrototypeOf(after, each, next));
    return isDiverted ? faultAt(site, `${called}, so it now goes to another ${callee.name}`, false) : [];
  });
}

const isPrototypeOf = (snapshot: Snapshot, each: Definition, body: Definition): boolean =>
  each.has(Flag.Bodiless) && each.arity.max === body.arity.max && areTwins(snapshot, each, body);

/** Arguments that are passed under the name of a parameter which is gone. */
function staleNames(change: Change, old: Definition, next: Definition): Fault[] {
  const { before, after } = change;
  const overloads = overloadsOf(after, next);
  if (overloads.length === 0 || overloads.some((each) => withWrittenArity(after, each).arity.max === Infinity))
    return [];
  // A key is written without its parameter's sigil.
  const keyOf = ({ name }: Token): string => (next.file.language.membersDropSigils ? name.replace('$', '') : name);
  const kept = new Set(overloads.flatMap((each) => headerOf(after, each)).map(keyOf));
  const lost = new Set(
    headerOf(before, old).flatMap((each) => (each.kind === Tok.Name && !kept.has(keyOf(each)) ? keyOf(each) : [])),
  );
  if (lost.size === 0) return [];
  const faultOf = (key: Site, isSure: boolean) =>
    faultAt(key, `${placedName(next)} no longer has the parameter ${key.name}`, isSure);
  const inCalls = callsTo(change, overloads).flatMap((call) =>
    [...lost]
      .flatMap((name) => sitesIn(call.use.file, name))
      .filter((key) => key.use.role === Role.Key && tokenOf(after, key)?.outer === tokenOf(after, call)!.index + 1)
      .map((key) => faultOf(key, call.isSure)),
  );
  return [
    ...inCalls,
    ...[...lost].flatMap((name) => injectedKeys(change, next, name)).map((key) => faultOf(key, false)),
  ];
}

/** The calls that were left as they were, though an argument's place now belongs to another parameter, or to none. */
function reorderedCalls(change: Change, old: Definition, next: Definition): Fault[] {
  const [was, is] = [placesOf(change.before, old), placesOf(change.after, next)];
  const named = parametersOf(change.after, next).flat();
  const moved = was.findIndex((name, at) => is[at] !== name && named.some((each) => each.name === name));
  if (moved < 0 || old.name !== next.name || old.arity.min !== next.arity.min) return [];
  const first = moved - Number(old.arity.max < was.length);
  return callsTo(change, [next])
    .filter((call) => isCall(call.use.role) && countPlaced(change.after, call) > first)
    .flatMap((call) => keptArguments(change, call, `${placedName(next)} has moved its parameter ${was[moved]}`));
}

/** For a new function, the arity that its callers may have been left at: that of none, or of one that it replaces. */
function formerArities({ changes, before }: Change, added: Definition): Definition[] {
  if (!isCallable(added.kind)) return [];
  const replaced = changes
    .flatMap(({ before: old, after: next }) => (old && !next ? old : []))
    .filter(({ kind, owner, file }) => kind === added.kind && owner === added.owner && file.path === added.file.path);
  const isFirstConstructor =
    added.kind === Kind.Constructor && replaced.length === 0 && definitionsNamed(before, added.owner ?? '').length > 0;
  const anyArity = { number: { value: 0 }, arity: { value: { min: 0, max: Infinity } } };
  return isFirstConstructor ? [Object.create(added, anyArity)] : replaced;
}

/** Where neither version's facts count its parameters, a call can only be stale by being as it was. */
function uncountedCalls(change: Change, old: Definition, next: Definition): Fault[] {
  const [was, is] = [withWrittenArity(change.before, old), withWrittenArity(change.after, next)];
  if (was === old || is === next || was.arity.min === is.arity.min) return [];
  const named = survivorsOf(change, old).filter(({ use }) => isCalledByText(use) && is.arity.min > was.arity.min);
  const faults = [...callsTo(change, [next]), ...named].flatMap((call) =>
    shiftedCall(change, call, ANY_ARITY, was, is),
  );
  return faults.length === 0 && is.arity.min > was.arity.min ? unseenCalls(change, next) : faults;
}

function staleCallsOf(change: Change, narrowing: Narrowing): Fault[] {
  const { old, next, overloads } = narrowing;
  const faults = [...staleUses(change, narrowing), ...staleRelatives(change, narrowing)];
  const needsMore = next?.name === old.name && next.arity.min > old.arity.min;
  // Only a new overload takes over its calls. One that was there before has its own.
  const isNew = (each: Definition) => change.changes.some((entry) => !entry.before && isSame(entry.after, each));
  const isKept = overloads.some((each) => isNew(each) && acceptsCount(each, old.arity.min));
  return faults.length === 0 && needsMore && !isKept ? unseenCalls(change, next) : faults;
}

/** What no count in the facts shows, by what became of the definition. */
function uncountedFaults(change: Change, entry: DefinitionChange): Fault[] {
  const { before: old, after: next, hasNewSignature } = entry;
  if (old === undefined)
    return [callsWithoutField, literalsWithout, typesWithout].flatMap((find) => find(change, next!));
  const lost = next?.kind === Kind.Constructor ? [] : lostConstructor(change, old);
  if (next === undefined) return lost;
  const checks = [
    staleConstructions,
    ...(hasNewSignature && isCallable(old.kind) ? [staleNames, uncountedCalls, reorderedCalls] : []),
  ];
  return [...changedFunctionTypes(change, entry), ...lost, ...checks.flatMap((find) => find(change, old, next))];
}

export function findStaleCalls(change: Change): Finding {
  const narrowings = change.changes.flatMap(({ before, after: next }) =>
    (before ? [before] : formerArities(change, next!)).flatMap((old) => {
      if (!isCallable(old.kind)) return [];
      // One overload that goes leaves its calls to the others.
      const overloads = overloadsOf(change.after, next ?? old);
      const covers = ({ arity }: Definition) => arity.min <= old.arity.min && arity.max >= old.arity.max;
      return overloads.length === 0 || (next ? covers(next) : overloads.some(covers)) ? [] : { old, next, overloads };
    }),
  );
  return findingOf(
    [
      ...narrowings.flatMap((each) => staleCallsOf(change, each)),
      ...change.changes.flatMap((each) => uncountedFaults(change, each)),
    ],
    [
      ...narrowings.map(({ overloads }) => overloads[0].name),
      ...change.changes.flatMap(({ after, hasNewSignature }) =>
        hasNewSignature && headerArityOf(change.after, after!) ? after!.name : [],
      ),
    ],
    ['call has the wrong arguments', 'calls have the wrong arguments'],
    'no call was left at an old arity',
  );
}
