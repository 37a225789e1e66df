// `super(…)` and `this(…)` call a constructor with no name, so the index has no occurrence for them.
import { inspectionOf } from '../inspections.ts';
import { isSame } from '../lookup.ts';
import { acceptsCount } from '../resolve/conventions.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Kind, Role } from '../scan/format.ts';
import { Tok } from '../scan/lex/tokens.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Use } from './uses.ts';

export function typesMadeBy(snapshot: Snapshot, constructor: Definition): Definition[] {
  const owner = constructor.kind === Kind.Constructor ? resolverFor(snapshot).ownerOf(constructor) : undefined;
  return owner?.is === 'instance' ? [owner.type] : [];
}

/** The calls with this word that stand in a type. */
export function namelessCallsIn(snapshot: Snapshot, type: Definition, word: Tok.Super | Tok.Self): Use[] {
  const { file } = type;
  const { tokens, extents } = inspectionOf(snapshot, file.path)!;
  const { first = 0, last = 0 } = extents.find((each) => isSame(each.definition, type)) ?? {};
  return tokens.slice(first, last).flatMap(({ kind, index, line, text }) => {
    const open = tokens[index + 1];
    if (kind !== word || open.text !== '(' || tokens[open.partner + 1]?.text === '.') return [];
    const inside = tokens.slice(open.index + 1, open.partner).filter(({ outer }) => outer === open.index);
    const argumentCount = inside.length && 1 + inside.slice(0, -1).filter((each) => each.kind === Tok.Comma).length;
    const around = extents.findLast((each) => each.first <= index && index <= each.last)!.definition;
    const place = { file, line, scope: around.number, nameRef: 0, context: 0, receiver: 0 };
    const occurrence: Occurrence = { ...place, role: Role.Call, argumentCount, isType: false, isPath: false };
    return { occurrence, isSure: around.parent !== undefined && isSame(around.parent, type), alias: text };
  });
}

/** Of the calls of a type, those that may run one of these of its constructors, going by the count of arguments. */
export function callsRunning(snapshot: Snapshot, constructors: Definition[], type: Definition, calls: Use[]): Use[] {
  const others = resolverFor(snapshot)
    .types.constructorsOf(type)
    .filter((other) => !constructors.some((each) => isSame(each, other)));
  return calls.flatMap((call) => {
    const fits = (each: Definition) => acceptsCount(each, call.occurrence.argumentCount);
    if (!others.some(fits)) return call;
    return constructors.some(fits) ? { ...call, isSure: false } : [];
  });
}
