// How many arguments a call gives, counted as its function's parameters are.
import { acceptsCount } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { isOnNamedType } from '../../resolve/verdict.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, Op, Role } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../../inspections.ts';
import { type Site, tokenOf } from '../sites.ts';
import { headerOf, itemsAfter, parametersOf } from './parameter-lists.ts';

/** Whether it takes its receiver as the first argument when it is called through its type. */
function takesReceiver(snapshot: Snapshot, method: Definition): boolean {
  if (method.owner === undefined || method.has(Flag.Static)) return false;
  const { receiverParameter, style } = method.file.language;
  const header = headerOf(snapshot, method);
  if (receiverParameter) return !header.some(({ text }) => text === 'classmethod' || text === '__new__');
  return Boolean(style?.passesReceiver) || header.some(({ kind }) => kind === Tok.Self);
}

/** `cls.method(value)` in a class method, whose receiver is the type and no value of it. */
function isOnOwnClass(snapshot: Snapshot, { file, receiver, scope }: Occurrence): boolean {
  if (!file.language.receiverParameter || file.op(receiver) !== Op.Self) return false;
  let method = file.definition(scope);
  while (method !== undefined && !(isCallable(method.kind) && method.owner !== undefined)) method = method.parent;
  return method !== undefined && !method.has(Flag.Static) && !takesReceiver(snapshot, method);
}

/** Without the receiver in `Type.method(value)`, and with the value that stands before an extension method. */
export function argumentCountOf(snapshot: Snapshot, { use, name }: Site, callee: Definition): number {
  const { role, argumentCount } = use;
  if (role !== Role.MemberCall || argumentCount === ANY_ARITY || name !== callee.name) return argumentCount;
  const isThroughType = isOnNamedType(resolverFor(snapshot), use) || isOnOwnClass(snapshot, use);
  if (callee.has(Flag.Extends)) return isThroughType ? argumentCount : argumentCount + 1;
  return isThroughType && takesReceiver(snapshot, callee) ? argumentCount - 1 : argumentCount;
}

export const fitsCall = (snapshot: Snapshot, call: Site, callee: Definition): boolean =>
  isCallable(callee.kind) && acceptsCount(callee, argumentCountOf(snapshot, call, callee));

/** Nothing for a call that has no brackets right after its name. */
function argumentsOf(snapshot: Snapshot, call: Site): Token[][] | undefined {
  const { tokens } = inspectionOf(snapshot, call.use.file.path)!;
  const opener = (tokenOf(snapshot, call)?.index ?? NaN) + 1;
  return tokens[opener]?.kind === Tok.OpenParen ? itemsAfter(tokens, tokens[opener]) : undefined;
}

/** Its brackets or, where none follow its name, the rest of its line with what that runs on into. */
export function argumentsText(snapshot: Snapshot, call: Site): string | undefined {
  const { tokens } = inspectionOf(snapshot, call.use.file.path)!;
  const first = tokenOf(snapshot, call)?.index ?? -1;
  if (first < 0) return undefined;
  const isBracketed = tokens[first + 1]?.kind === Tok.OpenParen;
  const runsOn = (at: number) => tokens[at + 1]?.line === tokens[at].line || tokens[at].kind === Tok.Comma;
  let last = isBracketed ? tokens[first + 1].partner : first;
  while (!isBracketed && last + 1 < tokens.length && runsOn(last)) last = Math.max(tokens[last + 1].partner, last + 1);
  return tokens
    .slice(first, last + 1)
    .map(({ text }) => text)
    .join(' ');
}

/** How many of a call's arguments go by name to a parameter with a default, and so stand for none that is needed. */
export function countOptionalNamed(snapshot: Snapshot, call: Site, callee: Definition): number {
  const optional = parametersOf(snapshot, callee).flatMap((item) => {
    const end = item.findIndex(({ kind }) => kind === Tok.Assign);
    return end < 0 ? [] : item.slice(0, end).map(({ name }) => name);
  });
  return (argumentsOf(snapshot, call) ?? []).filter((item) => isNamed(call, item) && optional.includes(item[0].name))
    .length;
}

const isNamed = ({ use: { file } }: Site, [{ name, line }, second]: Token[]): boolean =>
  (second?.kind === Tok.Assign || second?.kind === Tok.Colon) &&
  file.occurrences(name).some((use) => use.role === Role.Key && use.line === line);

/** How many of a call's arguments go by their place. */
export const countPlaced = (snapshot: Snapshot, call: Site): number =>
  argumentsOf(snapshot, call)?.filter((item) => !isNamed(call, item)).length ?? call.use.argumentCount;
