// Calls, and overrides, that still fit the parameters that a function had before the change.
import { counted } from '../../../base/words.ts';
import { rawLinesOf } from '../../graph/entry-points.ts';
import { namelessCallsIn, typesMadeBy } from '../../graph/nameless-calls.ts';
import { isTest } from '../../graph/test-code.ts';
import { enclosingOf, usesOf } from '../../graph/uses.ts';
import { definitionsNamed, isSame } from '../../lookup.ts';
import { subtypesOf } from '../../query/hierarchy.ts';
import { subjectOf } from '../../query/subject.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCall, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import { isCalledMention, Reading, readingOf } from '../../scan/mentions/reading.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { areTwins } from '../family.ts';
import { type Site, sitesIn, sitesOfUse, tokenOf } from '../sites.ts';
import {
  argumentCountOf,
  argumentsText,
  countOptionalNamed,
  hasValue,
  headerOf,
  withWrittenArity,
} from './arguments.ts';
import { hasLibraryNamesake } from './dangling.ts';
import { type Change, type Fault, faultAt, faultOfDefinition, type Finding, findingOf } from './finding.ts';
import { literalsWithout, typesWithout } from './new-members.ts';
import { unseenCalls } from './outside-callers.ts';
import { changedFunctionTypes, headerArityOf } from './parameter-lists.ts';
import { meaningIn, successorOf, survivorsOf } from './survivors.ts';

/** A function that takes fewer counts of arguments than it did. */
interface Narrowing {
  old: Definition;
  /** Nothing for an overload that went. */
  next: Definition | undefined;
  overloads: Definition[];
}

type Call = Site & { isSure: boolean };

export function arityText({ arity: { min, max } }: Pick<Definition, 'arity'>): string {
  return min === max ? `${min}` : max === Infinity ? `${min} or more` : `${min} to ${max}`;
}

/** It and the others of its name in the same place, any of which may answer a call. */
function overloadsOf(snapshot: Snapshot, { name, owner, file, parent }: Definition): Definition[] {
  return definitionsNamed(snapshot, name).filter(
    (each) =>
      isCallable(each.kind) &&
      each.file.path === file.path &&
      each.owner === owner &&
      each.parent?.name === parent?.name,
  );
}

function callsTo({ after, isInScope }: Change, overloads: Definition[]): Call[] {
  return usesOf(after, subjectOf(overloads), true).flatMap(({ occurrence, isSure }) =>
    isInScope(occurrence.file.path) ? sitesOfUse(occurrence).map((site) => ({ ...site, isSure })) : [],
  );
}

/** Whether the older version has a call with the very same arguments in that file. */
function isAsItWas({ before, after, files }: Change, call: Call): boolean {
  const { path } = call.use.file;
  if (!files.some((file) => file.path === path)) return true;
  const [old, text] = [before.fileAt(path), argumentsText(after, call)];
  if (old === undefined || text === undefined) return false;
  return sitesIn(before.facts(old), call.name).some(
    (site) => isCall(site.use.role) && argumentsText(before, site) === text,
  );
}

/**
 * A call whose number of arguments says nothing against it. It may have made that number up with optional ones, or have
 * none that we know, as in Ruby.
 */
function shiftedCall(change: Change, call: Call, count: number, old: Definition, next: Definition): Fault[] {
  if (old.number === 0) return [];
  const [was, is] = [old.arity, next.arity];
  const callee = `${next.qualifiedName} (${next.file.path}:${next.line})`;
  if (is.min > was.min && count !== ANY_ARITY && count - countOptionalNamed(change.after, call, next) < is.min)
    return [faultAt(call, `lacks an argument that ${callee} now needs`, call.isSure)];
  const isGained = is.min > was.min && (is.max > was.max || is.max === Infinity);
  const isLost = count === ANY_ARITY && is.min < was.min && is.max < was.max;
  return (isGained || isLost) && old.name === next.name && acceptsCount(old, count) && isAsItWas(change, call)
    ? [
        faultAt(
          call,
          `has the arguments that it had, but ${callee} ${isGained ? 'needs a new one' : 'has lost one'}`,
          false,
        ),
      ]
    : [];
}

/** A template, an attribute or a framework calls what a text names. A list of exports and a test's stand-in do not. */
function isCalledByText(use: Occurrence): boolean {
  if (use.role !== Role.Mention || isTest(use)) return false;
  return readingOf(use) !== Reading.Code || isCalledMention(use) || use.file.language.strings?.pathKeys !== undefined;
}

/** An edit elsewhere in the definition around a use, as to a nested function, is no sign that the use was seen to. */
function isOnOldLine({ before, after }: Change, { file, line }: Occurrence): boolean {
  const old = before.fileAt(file.path);
  const text = rawLinesOf(after, file)[line - 1].trim();
  return old !== undefined && rawLinesOf(before, before.facts(old)).some((each) => each.trim() === text);
}

function staleUses(change: Change, { old, next, overloads }: Narrowing): Fault[] {
  const { before, after, files, changes } = change;
  const [callee] = overloads;
  const takes = `${callee.qualifiedName} (${callee.file.path}:${callee.line}) now takes ${overloads.map(arityText).join(' or ')}`;
  const isEdited = (path: string) => files.some((file) => file.path === path);
  const isOnlyMeaning = () =>
    definitionsNamed(after, callee.name).length === overloads.length && !hasLibraryNamesake(before, callee.name);
  // A prototype may give defaults. One that was left as it was gives no such excuse.
  const isOldPrototype = (each: Definition) =>
    each.has(Flag.Bodiless) && each.owner === callee.owner && each.arity.max !== callee.arity.max;
  const isUntouched = (each: Definition | undefined) =>
    !changes.some((entry) => entry.after && isSame(entry.after, each));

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
      const isUnseen = around ? isUntouched(around) : !change.changedOutside.includes(use.file.path);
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
      fitting.every((each) => isUntouched(each) && !isPrototypeOf(after, each, next));
    return isDiverted ? faultAt(site, `${called}, so it now goes to another ${callee.name}`, false) : [];
  });
}

const isPrototypeOf = (snapshot: Snapshot, each: Definition, body: Definition): boolean =>
  each.has(Flag.Bodiless) && each.arity.max === body.arity.max && areTwins(snapshot, each, body);

/** Whether a type between the two now answers `above` itself, and offers `below` another method to override. */
function isAdapted(snapshot: Snapshot, above: Definition, below: Definition): boolean {
  const resolver = resolverFor(snapshot);
  const namesakes = definitionsNamed(snapshot, above.name).filter((each) => !isSame(each, below));
  return namesakes.some(
    (offered) =>
      mayDispatchTo(resolver, offered, below) &&
      offered.arity.max === below.arity.max &&
      overloadsOf(snapshot, offered).some((each) => each !== offered && mayDispatchTo(resolver, above, each)),
  );
}

/** Its overrides, what it overrides and its prototype, if they were left at the parameters that it had. */
function staleRelatives(change: Change, { old, next, overloads }: Narrowing): Fault[] {
  if (next?.name !== old.name || old.number === 0) return [];
  const { before, after } = change;
  const resolver = resolverFor(before);
  const problem = `${next.qualifiedName} (${next.file.path}:${next.line}) now takes ${arityText(next)}`;
  const relatives = definitionsNamed(before, old.name).flatMap((was) => {
    const is = successorOf(change, was);
    if (is === undefined || !isCallable(is.kind) || isSame(was, old) || was.arity.max !== old.arity.max) return [];
    if (areTwins(before, old, was)) {
      const isHalf = was.has(Flag.Bodiless) !== old.has(Flag.Bodiless);
      const isMet = overloadsOf(after, is).some(
        (each) => each.has(Flag.Bodiless) === is.has(Flag.Bodiless) && each.arity.max === next.arity.max,
      );
      return isHalf && !isMet ? faultOfDefinition(is, problem, false) : [];
    }
    const [above, below] = mayDispatchTo(resolver, old, was)
      ? [next, is]
      : mayDispatchTo(resolver, was, old)
        ? [is, next]
        : [];
    if (above === undefined || below === undefined || isAdapted(after, above, below)) return [];
    const takesTooFew = below.arity.max < above.arity.min && !below.file.language.style?.overridesMayTakeFewer;
    return takesTooFew || below.arity.min > above.arity.max
      ? faultOfDefinition(is, problem, below.has(Flag.Override))
      : [];
  });
  // A subtype may run the constructor with no call that we see. In Java, writing no `super(…)` gives it no arguments.
  const isUntouched = ({ file }: Definition) => !change.files.some(({ path }) => path === file.path);
  const needsArguments = acceptsCount(old, 0) && !overloads.some((each) => acceptsCount(each, 0));
  const types = typesMadeBy(after, next);
  const callsUnwritten = ({ file: { language } }: Definition) => language.overloads && language.words?.super;
  const heirs = subtypesOf(after, types).filter(
    (each) =>
      namelessCallsIn(after, each, 'super').length === 0 &&
      ((isUntouched(each) && next.arity.min > old.arity.min) || (needsArguments && callsUnwritten(each))) &&
      isRightBelow(after, each, types[0]),
  );
  return [...relatives, ...heirs.map((each) => faultOfDefinition(each, problem, false))].filter(({ file }) =>
    change.isInScope(file),
  );
}

/** Calls that still give arguments to a type whose last constructor went. A library or a decorator may supply another. */
function callsOfLostConstructor(change: Change, old: Definition): Fault[] {
  const { before, after, isInScope } = change;
  const types = typesMadeBy(before, old).flatMap((type) => successorOf(change, type) ?? []);
  if (types.length === 0 || overloadsOf(after, old).length > 0) return [];
  const inherited = resolverFor(after).types.constructorsOf(types[0]);
  const heirs = subtypesOf(after, types);
  const borrowers = heirs.filter((each) =>
    resolverFor(after)
      .types.constructorsOf(each)
      .every((own) => inherited.some((other) => isSame(own, other))),
  );
  const calls = [
    ...[...types, ...borrowers]
      .flatMap((type) => usesOf(after, subjectOf([type]), true))
      .map(({ occurrence }) => occurrence),
    ...heirs
      .filter((each) => isRightBelow(after, each, types[0]))
      .flatMap((each) => namelessCallsIn(after, each, 'super')),
    ...survivorsOf(change, old).flatMap(({ use, isSure }) => (isSure && use.role === Role.MemberCall ? use : [])),
  ];
  return calls.flatMap((occurrence) => {
    const { role, file, argumentCount: count } = occurrence;
    const isTaken = count === 0 || inherited.some((each) => acceptsCount(each, count));
    if (isTaken || !isCall(role) || !acceptsCount(old, count) || !isInScope(file.path)) return [];
    return sitesOfUse(occurrence).map((site) => faultAt(site, `${types[0].name} has lost its constructor`, false));
  });
}

/** Arguments that are passed under the name of a parameter which is gone. */
function staleNames(change: Change, old: Definition, next: Definition): Fault[] {
  const { before, after } = change;
  const overloads = overloadsOf(after, next);
  if (overloads.length === 0 || overloads.some((each) => withWrittenArity(after, each).arity.max === Infinity))
    return [];
  const kept = new Set(overloads.flatMap((each) => headerOf(after, each)).map(({ name }) => name));
  const lost = headerOf(before, old).flatMap(({ kind, name }) => (kind === Tok.Name && !kept.has(name) ? name : []));
  if (lost.length === 0) return [];
  return callsTo(change, overloads).flatMap((call) =>
    [...new Set(lost)]
      .flatMap((name) => sitesIn(call.use.file, name))
      .filter((key) => key.use.role === Role.Key && tokenOf(after, key)?.outer === tokenOf(after, call)!.index + 1)
      .map((key) => {
        const problem = `${next.qualifiedName} (${next.file.path}:${next.line}) no longer has the parameter ${key.name}`;
        return faultAt(key, problem, call.isSure);
      }),
  );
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

/** Calls of a type, or of a variant, whose header lists its parameters. */
function staleConstructions(change: Change, old: Definition, next: Definition): Fault[] {
  const { before, after } = change;
  const is = headerArityOf(after, next);
  const was = headerArityOf(before, old) ?? { min: 0, max: 0 };
  if (is === undefined || (is.min <= was.min && is.max >= was.max)) return [];
  const problem = `${next.qualifiedName} (${next.file.path}:${next.line}) now takes ${arityText({ arity: is })}`;
  const others = resolverFor(after).types.constructorsOf(next);
  const calls = callsTo(change, [next]).flatMap((call) => {
    const count = call.use.argumentCount;
    if (!isCall(call.use.role) || others.some((each) => acceptsCount(each, count))) return [];
    if (count !== ANY_ARITY && (count < is.min || count > is.max))
      return faultAt(call, `called with ${counted(count, 'argument')}, but ${problem}`, call.isSure);
    return is.min > was.min && isAsItWas(change, call)
      ? faultAt(call, `has the arguments that it had, but ${problem}`, false)
      : [];
  });
  // An enum's constants and a subtype's header give arguments under other names.
  const isUntouched = (each: Definition) => !change.changes.some((entry) => isSame(entry.after, each));
  const constants = next.file.definitions().filter((each) => each.kind === Kind.Constant && isSame(each.parent, next));
  const unnamed = [...(next.kind === Kind.Enum ? constants : []), ...subtypesOf(after, [next])]
    .filter((each) => isUntouched(each) && change.isInScope(each.file.path))
    .filter((each) => each.kind === Kind.Constant || isRightBelow(after, each, next));
  const faults = [...calls, ...unnamed.map((each) => faultOfDefinition(each, problem, false))];
  return faults.length === 0 && is.min > was.min && next.kind !== Kind.Enum ? unseenCalls(change, next) : faults;
}

const isRightBelow = (snapshot: Snapshot, type: Definition, base: Definition): boolean =>
  resolverFor(snapshot)
    .types.supersOf(type)
    .some((above) => above.is === 'instance' && isSame(above.type, base));

/** A type with no constructor may be given one that asks for each field, as a data class is. */
function callsWithoutField(change: Change, field: Definition): Fault[] {
  const { after, successors } = change;
  const type = field.parent;
  if (field.kind !== Kind.Field || field.has(Flag.Static) || type === undefined || !isType(type.kind)) return [];
  const isOld = [...successors.values()].some((each) => isSame(each, type));
  if (!isOld || hasValue(after, field) || headerArityOf(after, type)) return [];
  if (resolverFor(after).types.constructorsOf(type).length > 0) return [];
  return callsTo(change, [type])
    .filter(
      (call) => isCall(call.use.role) && ![0, ANY_ARITY].includes(call.use.argumentCount) && isAsItWas(change, call),
    )
    .map((call) => faultAt(call, `has the arguments that it had, but ${type.name} has gained ${field.name}`, false));
}

function uncountedParameters(change: Change, entry: DefinitionChange): Fault[] {
  const { before: old, after: next } = entry;
  if (next === undefined) return [];
  if (old === undefined)
    return [callsWithoutField, literalsWithout, typesWithout].flatMap((find) => find(change, next));
  return [...changedFunctionTypes(change, entry), ...staleConstructions(change, old, next)];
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
      ...change.changes.flatMap((each) => uncountedParameters(change, each)),
      ...change.changes.flatMap(({ before, after }) =>
        before && after?.kind !== Kind.Constructor ? callsOfLostConstructor(change, before) : [],
      ),
      ...change.changes.flatMap(({ before, after, hasNewSignature }) =>
        hasNewSignature && isCallable(before!.kind)
          ? [...staleNames(change, before!, after!), ...uncountedCalls(change, before!, after!)]
          : [],
      ),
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
