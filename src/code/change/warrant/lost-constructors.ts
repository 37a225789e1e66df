// What a type's users still expect of a constructor that went. That their calls still fit proves little: they may now
// run another constructor, or none.
import { namelessCallsIn, typesMadeBy } from '../../graph/nameless-calls.ts';
import { usesOf } from '../../graph/uses.ts';
import { isSame } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import { subtypesOf } from '../../query/hierarchy.ts';
import { subjectOf } from '../../query/subject.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCall, Kind, Role } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { isCloser, isWord, Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { sitesIn, sitesOfUse } from '../sites.ts';
import { argumentsText } from './arguments.ts';
import { heirsWithoutSuper, isRightBelow, isUntouched, overloadsOf } from './calls.ts';
import { type Change, type Fault, faultAt, faultOfDefinition } from './finding.ts';
import { declarationOf, hasValue, headerArityOf, parametersOf } from './parameter-lists.ts';
import { successorOf, survivorsOf } from './survivors.ts';

/** Calls that still give arguments to a type whose last constructor went. A library or a decorator may supply another. */
function callsWithArguments(change: Change, old: Definition, type: Definition): Fault[] {
  const { after } = change;
  const inherited = resolverFor(after).types.constructorsOf(type);
  const heirs = subtypesOf(after, [type]);
  const borrowers = heirs.filter((each) =>
    resolverFor(after)
      .types.constructorsOf(each)
      .every((own) => inherited.some((other) => isSame(own, other))),
  );
  const calls = [
    ...[type, ...borrowers]
      .flatMap((each) => usesOf(after, subjectOf([each]), true))
      .map(({ occurrence }) => occurrence),
    ...heirs.filter((each) => isRightBelow(after, each, type)).flatMap((each) => namelessCallsIn(after, each, 'super')),
    ...survivorsOf(change, old).flatMap(({ use, isSure }) => (isSure && use.role === Role.MemberCall ? use : [])),
  ];
  const written = headerArityOf(after, type);
  return calls.flatMap((occurrence) => {
    const { role, argumentCount: count } = occurrence;
    const isTaken =
      count === 0 ||
      inherited.some((each) => acceptsCount(each, count)) ||
      (written !== undefined && count >= written.min && count <= written.max);
    if (isTaken || !isCall(role) || !acceptsCount(old, count)) return [];
    return sitesOfUse(occurrence).map((site) => faultAt(site, `${type.name} has lost its constructor`, false));
  });
}

/** Its calls that were left as they were, and that an overload written for other arguments takes by their number. */
function divertedCalls(change: Change, old: Definition, type: Definition, others: Definition[]): Fault[] {
  const { before, after } = change;
  return usesOf(before, subjectOf([old]), true).flatMap(({ occurrence }) => {
    const fitting = others.filter((each) => acceptsCount(each, occurrence.argumentCount));
    const file = projectFor(after).code.factsAt(occurrence.file.path);
    if (!file || fitting.length === 0 || !fitting.every((each) => isUntouched(change, each))) return [];
    return sitesOfUse(occurrence)
      .flatMap((was) =>
        sitesIn(file, was.name).filter(
          (is) => isCall(is.use.role) && argumentsText(after, is) === argumentsText(before, was),
        ),
      )
      .map((site) =>
        faultAt(site, `the constructor that this ran is gone, so it now goes to another of ${type.name}`, false),
      );
  });
}

/** The constructor with no parameters also runs where no call is written. */
function unwrittenCalls({ after }: Change, old: Definition, type: Definition, others: Definition[]): Fault[] {
  if (!acceptsCount(old, 0) || others.some((each) => acceptsCount(each, 0))) return [];
  const problem = `${type.name} can no longer be made with no arguments`;
  return [
    ...heirsWithoutSuper(after, type).map((heir) => faultOfDefinition(heir, problem, false)),
    ...(type.has(Flag.Decorated) ? [faultOfDefinition(type, `${problem}, as a framework may make it`, false)] : []),
  ];
}

/** The statements of its body, after those that a colon puts before that: `: base(size)`, `: size(0)`. */
function statementsOf(snapshot: Snapshot, constructor: Definition): Token[][] {
  const { tokens, name, body, last, ownOpener } = declarationOf(snapshot, constructor);
  const start = (ownOpener()?.partner ?? name) + 1;
  const hasList = constructor.file.language.typePlace === 'before' && tokens[start]?.kind === Tok.Colon;
  const statements: Token[][] = [[]];
  for (let at = hasList ? start + 1 : body; at <= last; at++) {
    const { kind, indent, partner } = tokens[at];
    const isBreak =
      (at === body && !isWord(kind)) || isCloser(kind) || [Tok.Semicolon, Tok.Comma, Tok.End].includes(kind);
    if (isBreak || indent >= 0) statements.push([]);
    if (isBreak) continue;
    statements.at(-1)!.push(...tokens.slice(at, Math.max(at, partner) + 1));
    at = Math.max(at, partner);
  }
  return statements.filter((statement) => statement.some(({ kind, text }) => isWord(kind) && text !== 'pass'));
}

/** The first thing that it did and that nothing does now. To pass its parameters up, as the language will, is nothing. */
function undoneWork(change: Change, old: Definition, type: Definition): Token[] | undefined {
  const { before, after, changes } = change;
  const passed = new Set([
    old.name,
    type.name,
    ...parametersOf(before, old).flatMap((item) => item.map(({ name }) => name)),
  ]);
  const passesUp = (statement: Token[]) =>
    statement[0].kind === Tok.Super &&
    statement
      .slice(1)
      .every(({ kind, name }) => (isWord(kind) ? kind === Tok.Self || passed.has(name) : kind > Tok.Number));
  // A decorator or the type's header may now make a constructor that sets each field.
  const isMadeAnew = changes.some((each) => each.hasNewSignature && isSame(each.after, type));
  const isSettled = (name: string): boolean => {
    const isIt = (each: Definition) => each.name === name && each.kind === Kind.Field;
    const [was, is] = [
      old.parent?.children().find(isIt) ?? old.file.definitionsNamed(name).find(isIt),
      type.children().find(isIt),
    ];
    if (is === undefined) return was !== undefined && successorOf(change, was) === undefined;
    return isMadeAnew || (!isUntouched(change, is) && (hasValue(after, is) || is.has(Flag.Decorated)));
  };
  return statementsOf(before, old).find((statement) => {
    const sign = statement.findIndex(({ kind, outer }) => kind === Tok.Assign && outer === statement[0].outer);
    const target = statement.slice(0, sign < 0 ? 1 : sign).filter(({ kind }) => kind === Tok.Name);
    return !passesUp(statement) && !target.some(({ name }) => isSettled(name));
  });
}

export function lostConstructor(change: Change, old: Definition): Fault[] {
  const [type] = typesMadeBy(change.before, old).flatMap((each) => successorOf(change, each) ?? []);
  if (type === undefined) return [];
  const others = overloadsOf(change.after, old);
  const faults =
    others.length > 0
      ? [...divertedCalls(change, old, type, others), ...unwrittenCalls(change, old, type, others)]
      : callsWithArguments(change, old, type);
  // One that has only been given another name is named there.
  const isLast = others.length === 0 && successorOf(change, old) === undefined;
  const work = isLast && faults.length === 0 ? undoneWork(change, old, type) : undefined;
  if (work !== undefined) {
    const problem = `${type.name} has lost its constructor, and what that did at ${old.file.path}:${work[0].line} may be needed`;
    faults.push(faultOfDefinition(type, problem, false));
  }
  return faults.filter(({ file }) => change.isInScope(file));
}
