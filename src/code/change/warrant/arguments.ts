// How many arguments a call gives, counted as its function's parameters are.
import { isSame } from '../../lookup.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType, Role } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../../inspections.ts';
import { type Site, tokenOf } from '../sites.ts';

export function headerOf(snapshot: Snapshot, definition: Definition): Token[] {
  const { tokens, extents } = inspectionOf(snapshot, definition.file.path)!;
  const { first, body } = extents.find((each) => isSame(each.definition, definition))!;
  return tokens.slice(first, body);
}

/** Whether it takes its receiver as the first argument when it is called through its type. */
function takesReceiver(snapshot: Snapshot, method: Definition): boolean {
  if (method.owner === undefined || method.has(Flag.Static)) return false;
  const { receiverParameter, style } = method.file.language;
  const header = headerOf(snapshot, method);
  if (receiverParameter) return !header.some(({ text }) => text === 'classmethod' || text === '__new__');
  return Boolean(style?.passesReceiver) || header.some(({ kind }) => kind === Tok.Self);
}

/** Without the receiver in `Type.method(value)`, and with the value that stands before an extension method. */
export function argumentCountOf(snapshot: Snapshot, { use, name }: Site, callee: Definition): number {
  const { file, receiver, scope, role, argumentCount } = use;
  if (role !== Role.MemberCall || argumentCount === ANY_ARITY || name !== callee.name) return argumentCount;
  const through = resolverFor(snapshot).evaluate(file, receiver, file.definition(scope));
  const isThroughType = through.is === 'symbols' && through.definitions.every((each) => isType(each.kind));
  if (callee.has(Flag.Extends)) return isThroughType ? argumentCount : argumentCount + 1;
  return isThroughType && takesReceiver(snapshot, callee) ? argumentCount - 1 : argumentCount;
}

export const fitsCall = (snapshot: Snapshot, call: Site, callee: Definition): boolean =>
  isCallable(callee.kind) && acceptsCount(callee, argumentCountOf(snapshot, call, callee));

/** The tokens between the commas of the brackets that open at `opener`. */
function itemsIn(tokens: Token[], opener: number): Token[][] {
  const items: Token[][] = [[]];
  for (let at = opener + 1; at < tokens.length && tokens[at].outer >= opener; at++) {
    if (tokens[at].kind === Tok.Comma && tokens[at].outer === opener) items.push([]);
    else items.at(-1)!.push(tokens[at]);
  }
  return items;
}

/** Nothing for a call that has no brackets right after its name. */
function argumentsOf(snapshot: Snapshot, call: Site): Token[][] | undefined {
  const { tokens } = inspectionOf(snapshot, call.use.file.path)!;
  const opener = (tokenOf(snapshot, call)?.index ?? NaN) + 1;
  return tokens[opener]?.kind === Tok.OpenParen ? itemsIn(tokens, opener) : undefined;
}

export const argumentsText = (snapshot: Snapshot, call: Site): string | undefined =>
  argumentsOf(snapshot, call)
    ?.map((item) => item.map(({ text }) => text).join(' '))
    .join();

/** How many of a call's arguments go by name to a parameter with a default, and so stand for none that is needed. */
export function countOptionalNamed(snapshot: Snapshot, call: Site, callee: Definition): number {
  const header = headerOf(snapshot, callee);
  const named = header.findIndex(({ name }) => name === callee.name);
  const opener = header.find(({ kind }, at) => at > named && kind === Tok.OpenParen);
  if (opener === undefined) return 0;
  const optional = itemsIn(inspectionOf(snapshot, callee.file.path)!.tokens, opener.index).flatMap((item) => {
    const own = item.filter(({ outer }) => outer === opener.index);
    const end = own.findIndex(({ kind }) => kind === Tok.Assign);
    return end < 0 ? [] : own.slice(0, end).map(({ name }) => name);
  });
  const { file } = call.use;
  const isKey = ({ name, line }: Token) =>
    file.occurrences(name).some((use) => use.role === Role.Key && use.line === line);
  return (argumentsOf(snapshot, call) ?? []).filter(
    ([first, second]) =>
      (second?.kind === Tok.Assign || second?.kind === Tok.Colon) && optional.includes(first.name) && isKey(first),
  ).length;
}
