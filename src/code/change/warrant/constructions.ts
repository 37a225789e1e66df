// Calls that make a value of a type which has no constructor to count by: its header or its fields say what it takes.
import { counted } from '../../../base/words.ts';
import { isSame } from '../../lookup.ts';
import { subtypesOf } from '../../query/hierarchy.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCall, isType, Kind } from '../../scan/format.ts';
import { callsTo, isRightBelow, isUntouched, keptArguments, placedName } from './calls.ts';
import { type Change, type Fault, faultAt, faultOfDefinition } from './finding.ts';
import { unseenCalls } from './outside-callers.ts';
import { arityText, hasValue, headerArityOf } from './parameter-lists.ts';

/** Calls of a type, or of a variant, whose header lists its parameters. */
export function staleConstructions(change: Change, old: Definition, next: Definition): Fault[] {
  const { before, after } = change;
  const is = headerArityOf(after, next);
  const was = headerArityOf(before, old) ?? { min: 0, max: 0 };
  if (is === undefined || (is.min <= was.min && is.max >= was.max)) return [];
  const problem = `${placedName(next)} now takes ${arityText({ arity: is })}`;
  const others = resolverFor(after).types.constructorsOf(next);
  const calls = callsTo(change, [next]).flatMap((call) => {
    const count = call.use.argumentCount;
    if (!isCall(call.use.role) || others.some((each) => acceptsCount(each, count))) return [];
    if (count !== ANY_ARITY && (count < is.min || count > is.max))
      return faultAt(call, `called with ${counted(count, 'argument')}, but ${problem}`, call.isSure);
    return is.min > was.min ? keptArguments(change, call, problem) : [];
  });
  // An enum's constants and a subtype's header give arguments under other names.
  const constants = next.children().filter((each) => each.kind === Kind.Constant);
  const unnamed = [...(next.kind === Kind.Enum ? constants : []), ...subtypesOf(after, [next])]
    .filter((each) => isUntouched(change, each) && change.isInScope(each.file.path))
    .filter((each) => each.kind === Kind.Constant || isRightBelow(after, each, next));
  const faults = [...calls, ...unnamed.map((each) => faultOfDefinition(each, problem, false))];
  return faults.length === 0 && is.min > was.min && next.kind !== Kind.Enum ? unseenCalls(change, next) : faults;
}

/** A type with no constructor may be given one that asks for each field, as a data class is. */
export function callsWithoutField(change: Change, field: Definition): Fault[] {
  const { after, successors } = change;
  const type = field.parent;
  if (field.kind !== Kind.Field || field.has(Flag.Static) || type === undefined || !isType(type.kind)) return [];
  const isOld = [...successors.values()].some((each) => isSame(each, type));
  if (!isOld || hasValue(after, field) || headerArityOf(after, type)) return [];
  if (resolverFor(after).types.constructorsOf(type).length > 0) return [];
  return callsTo(change, [type])
    .filter(({ use }) => isCall(use.role) && ![0, ANY_ARITY].includes(use.argumentCount))
    .flatMap((call) => keptArguments(change, call, `${type.name} has gained ${field.name}`));
}
