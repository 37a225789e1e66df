// Calls that still give as many arguments as a function took before the change.
import { counted } from '../../../base/words.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import { definitionsNamed, idOf, isSame } from '../../lookup.ts';
import { subjectOf } from '../../query/subject.ts';
import { type Use, usesOf } from '../../graph/uses.ts';
import type { Definition } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../inspections.ts';
import { mayReach, spotsOf } from '../spots.ts';
import { type Change, type Fault, findingOf } from './change.ts';
import { evidenceAt, type Finding } from './evidence.ts';

export function arityText({ arity: { min, max } }: Definition): string {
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

/** Whether it takes its receiver as the first argument when it is called through its type. */
function takesReceiver(snapshot: Snapshot, method: Definition): boolean {
  if (method.owner === undefined || method.has(Flag.Static)) return false;
  const header = headerOf(snapshot, method);
  if (method.file.language.receiverParameter)
    return !header.some(({ text }) => text === 'classmethod' || text === '__new__');
  return header.some(({ kind }) => kind === Tok.Self) || method.file.language.typePlace === 'after';
}

/** Not counting a receiver that is handed over as in `Type.method(value)`. */
function argumentCountOf(snapshot: Snapshot, { occurrence }: Use, callee: Definition): number {
  const { file, receiver, scope, role, argumentCount, nameRef } = occurrence;
  if (role !== Role.MemberCall || argumentCount === ANY_ARITY || file.nameAt(nameRef) !== callee.name)
    return argumentCount;
  const holder = resolverFor(snapshot).evaluate(file, receiver, file.definition(scope));
  const isThroughType = holder.is === 'symbols' && holder.definitions.every((each) => isType(each.kind));
  return isThroughType && takesReceiver(snapshot, callee) ? argumentCount - 1 : argumentCount;
}

/** A constructor that is named as its type is called through the type. */
function callsTo(snapshot: Snapshot, overloads: Definition[]): Use[] {
  const [{ kind, name, owner, file }] = overloads;
  const namesakes = kind === Kind.Constructor && name === owner ? definitionsNamed(snapshot, name) : [];
  const types = namesakes.filter(
    (each) => isType(each.kind) && (each.file.path === file.path || file.language.directives),
  );
  return usesOf(snapshot, subjectOf([...overloads, ...types]), true);
}

function staleCallsTo({ after, files, isInScope }: Change, old: Definition, overloads: Definition[]): Fault[] {
  const resolver = resolverFor(after);
  const [callee] = overloads;
  const others = definitionsNamed(after, callee.name).filter((each) => !overloads.some((own) => isSame(own, each)));
  let isOnlyMeaning: boolean | undefined;
  const isEdited = (path: string) => files.some((file) => file.path === path);
  return callsTo(after, overloads).flatMap((call) => {
    const { occurrence: use, isSure } = call;
    const count = argumentCountOf(after, call, callee);
    const fits = (each: Definition) => isCallable(each.kind) && acceptsCount(each, count);
    if (!isInScope(use.file.path) || overloads.some(fits) || !(fits(old) || (isSure && isEdited(use.file.path))))
      return [];
    // A prototype may give defaults. One that was left as it was gives no such excuse.
    const isOldPrototype = (each: Definition) =>
      each.has(Flag.Bodiless) && each.owner === callee.owner && each.arity.max !== callee.arity.max;
    if (resolver.resolve(use).targets.some((each) => fits(each) && !isOldPrototype(each))) return [];
    const takes = `${callee.qualifiedName} (${callee.file.path}:${callee.line}) now takes ${overloads.map(arityText).join(' or ')}`;
    return spotsOf(inspectionOf(after, use.file.path), use.file.nameAt(use.nameRef))
      .filter(
        (spot) =>
          spot.use.line === use.line &&
          spot.use.argumentCount === use.argumentCount &&
          (isSure || mayReach(spot, callee)),
      )
      .map(({ token }) => ({
        evidence: evidenceAt(
          after,
          use.file.path,
          token,
          `called with ${counted(count, 'argument')}, but ${takes}`,
          isSure,
        ),
        isDecisive:
          isSure ||
          (isOnlyMeaning ??= others.length === 0 && callee.owner !== undefined && !hasLibraryNamesake(after, callee)),
      }));
  });
}

function headerOf(snapshot: Snapshot, definition: Definition): Token[] {
  const { tokens, extents } = inspectionOf(snapshot, definition.file.path)!;
  const { first, body } = extents.find((each) => isSame(each.definition, definition))!;
  return tokens.slice(first, body);
}

/** Arguments that are passed under the name of a parameter which is gone. */
function staleNamesIn({ before, after, isInScope }: Change, old: Definition, next: Definition): Fault[] {
  const overloads = overloadsOf(after, next);
  if (overloads.length === 0 || overloads.some(({ arity }) => arity.max === Infinity)) return [];
  const kept = new Set(overloads.flatMap((each) => headerOf(after, each)).map(({ name }) => name));
  const lost = new Set(
    headerOf(before, old).flatMap(({ kind, name }) => (kind === Tok.Name && !kept.has(name) ? name : [])),
  );
  if (lost.size === 0) return [];
  return callsTo(after, overloads).flatMap(({ occurrence: { file, nameRef, line }, isSure }) => {
    if (
      !isInScope(file.path) ||
      ![...lost].some((name) => file.occurrences(name).some(({ role }) => role === Role.Key))
    )
      return [];
    const inspection = inspectionOf(after, file.path)!;
    const isInCall = ({ outer }: Token) => {
      const [callee, bracket] = [inspection.tokens[outer - 1], inspection.tokens[outer]];
      return bracket?.kind === Tok.OpenParen && callee?.line === line && callee.name === file.nameAt(nameRef);
    };
    const problem = (name: string) =>
      `${next.qualifiedName} (${next.file.path}:${next.line}) no longer has the parameter ${name}`;
    return [...lost]
      .flatMap((name) => spotsOf(inspection, name))
      .filter(({ use, token }) => use.role === Role.Key && isInCall(token))
      .map(({ token }) => ({
        evidence: evidenceAt(after, file.path, token, problem(token.name), isSure),
        isDecisive: isSure,
      }));
  });
}

/** Whether some call of the name is known to go to a library. */
function hasLibraryNamesake(snapshot: Snapshot, { name }: Definition): boolean {
  return usesOf(snapshot, { asked: name, name, definitions: [], isNarrowed: false }, true).some(({ occurrence }) => {
    const { targets, isOpen } = resolverFor(snapshot).resolve(occurrence);
    return targets.length === 0 && !isOpen;
  });
}

/** For a new function, the arity that its callers may have been left at: that of none, or of one that it replaces. */
function formerArities({ changes, before }: Change, added: Definition): Definition[] {
  if (!isCallable(added.kind)) return [];
  const replaced = changes
    .flatMap(({ before: old, after: next }) => (old && !next ? old : []))
    .filter(({ kind, owner, file }) => kind === added.kind && owner === added.owner && file.path === added.file.path);
  const isFirstConstructor =
    added.kind === Kind.Constructor && replaced.length === 0 && definitionsNamed(before, added.owner ?? '').length > 0;
  return isFirstConstructor ? [Object.create(added, { arity: { value: { min: 0, max: Infinity } } })] : replaced;
}

export function findStaleCalls(change: Change): Finding {
  const pairs = change.changes.flatMap(({ before, after: next }) =>
    (before ? [before] : formerArities(change, next!)).map((old) => ({ old, next })),
  );
  const narrowed = pairs.flatMap(({ old, next }) => {
    if (!isCallable(old.kind)) return [];
    // One overload that goes leaves its calls to the others.
    const overloads = overloadsOf(change.after, next ?? old);
    const { min, max } = old.arity;
    const isCovered = overloads.some(({ arity }) => arity.min <= min && arity.max >= max);
    return overloads.length === 0 || isCovered ? [] : { old, overloads };
  });
  const distinct = new Map(narrowed.map((each) => [`${idOf(each.overloads[0])} ${arityText(each.old)}`, each]));
  return findingOf(
    [
      ...[...distinct.values()].flatMap(({ old, overloads }) => staleCallsTo(change, old, overloads)),
      ...change.changes.flatMap(({ before, after }) =>
        before && after && isCallable(before.kind) ? staleNamesIn(change, before, after) : [],
      ),
    ],
    narrowed.map(({ overloads }) => overloads[0].name),
    ['call has the wrong arguments', 'calls have the wrong arguments'],
    'no call was left at an old arity',
  );
}
