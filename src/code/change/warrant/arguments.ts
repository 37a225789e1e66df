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
import type { Site } from '../sites.ts';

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
