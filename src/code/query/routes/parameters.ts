// How a call's arguments meet a function's parameters, and which constructor a call of a class means.
import { acceptsCount } from '../../resolve/conventions.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCallable } from '../../scan/format.ts';
import type { Call } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import type { Parameter } from './syntax.ts';
import { type Closure, entryOf, list, type Scope, unknown, type Value } from './values.ts';

export type Given = Pick<Call, 'args' | 'named'>;

/** Go's `all...` hands a whole list over. */
const restOf = (args: Value[]): Value => (args.length === 1 && args[0].is === 'list' ? args[0] : list(args));

/** Names that the record is not known to have are left to the resolver. */
export function unpack(fields: string[], record: Value, { locals }: Scope): Value {
  for (const name of fields) if (entryOf(record, name)) locals.set(name, entryOf(record, name)!);
  return record;
}

/** The scope of a function's run. A default holds only where `takesDefault`, since a run on trial has no arguments. */
export function bind(
  run: Interpreter,
  { code, scope: outer }: Closure,
  { args, named }: Given,
  takesDefault: (parameter: Parameter) => boolean = () => true,
): Scope {
  const scope: Scope = { source: outer.source, locals: new Map(), outer, code };
  const isOwn = (key: string): boolean => code.parameters.some(({ name }) => name === key);
  for (const [position, parameter] of code.parameters.entries()) {
    const { name, text: declaration, isRest, isOfNamed, absent } = parameter;
    const others = isOfNamed && takesDefault(parameter) ? [...named].filter(([key]) => !isOwn(key)) : undefined;
    const given =
      (others && list([], new Map(others))) ??
      (isRest && position < args.length ? restOf(args.slice(position)) : args[position]) ??
      named.get(name) ??
      (absent && takesDefault(parameter) ? run.evaluate(absent, scope) : unknown(name));
    scope.locals.set(name, given.is === 'unknown' && !given.router ? { ...given, declaration } : given);
    unpack(parameter.fields ?? [], given, scope);
  }
  return scope;
}

export function constructorFor(run: Interpreter, type: Definition, { args, named }: Given): Definition | undefined {
  const all = run.resolver.types.constructorsOf(type).filter(({ kind }) => isCallable(kind));
  return all.find((each) => acceptsCount(each, args.length + named.size)) ?? all[0];
}
