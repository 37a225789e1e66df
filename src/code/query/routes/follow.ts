// Which of the project's functions are gone into, and what their results are taken for.
import { isTest } from '../../graph/test-code.ts';
import { definitionsNamed, idOf } from '../../lookup.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, isType } from '../../scan/format.ts';
import { mayDeclare } from './declarers.ts';
import { isUsual } from './defaults.ts';
import { isInstance } from './instances.ts';
import type { Interpreter } from './interpreter.ts';
import { callsOfName, type Closure, HOLE, itemsOf, list, unknown, type Value } from './values.ts';

const MAX_HELPER_LINES = 12;
const GIVES_ROUTES = /\w_?rout(?:er|es)$/i;
const MAKER_NAME = /(?:app|application|api|router|server|mux|engine)$/i;

/** A method that calls its own object only adapts a function, which is still the handler. */
export function callsItsObject(run: Interpreter, target: Value): boolean {
  const isMethod = target.is === 'definition' && target.definition.file.language.evaluation?.functionsHaveMethods;
  const closure = isMethod && isCallable(target.definition.kind) && run.closureOf(target.definition);
  return Boolean(closure && callsOfName(closure, closure.code.receiver).length > 0);
}

/** It makes its router through another function, as `createApp` does through `createRouter`. */
function callsMaker(run: Interpreter, { scope: { source }, code: { range } }: Closure): boolean {
  return source.tokens.slice(...range).some((token) => {
    const isNamedSo = source.tokens[token.index + 1]?.text === '(' && MAKER_NAME.test(token.text);
    const maker = isNamedSo && source.definitionAt(token);
    const closure = maker && isCallable(maker.kind) && run.closureOf(maker);
    return closure && mayDeclare(run, closure);
  });
}

/** With the entries of a plain record, as `{ app, config }` is. */
const partsOf = (value: Value): Value[] =>
  value.is === 'list' && value.type === undefined ? [...itemsOf(value), ...value.keys.values()] : itemsOf(value);

/** Goes into a function that is given a router, may make one, or is short enough to be a path's helper. */
export function follow(
  run: Interpreter,
  target: Value,
  args: Value[],
  named: Map<string, Value>,
  self?: Value,
): Value | undefined {
  const isHelper = target.is === 'definition' && run.helpers.has(idOf(target.definition));
  const object = target.is === 'definition' ? target.self : undefined;
  const isTelling = (each: Value): boolean => run.isRouter(each) || isInstance(each);
  const isGiven =
    isHelper ||
    self !== undefined ||
    isInstance(object) ||
    [...args, ...named.values()].flatMap(partsOf).some(isTelling);
  const held = target.is === 'module' ? run.unwrap(target) : target;
  if (held.is === 'unknown') return undefined;
  let [callee, isWanted] = [held, isGiven];
  if (held.is === 'definition') {
    const { definition } = held;
    if (isGiven && definition.has(Flag.Bodiless)) return dispatch(run, definition, args);
    const isShort =
      definition.lastLine - definition.line < (run.isInInstance || args.some(isUsual) ? MAX_HELPER_LINES : 3) &&
      args.every(({ is }) => is === 'text');
    const isMaker = isCallable(definition.kind) && GIVES_ROUTES.test(definition.name);
    isWanted ||= isMaker || (isShort && run.isInInstance);
    if (!isWanted && !isShort && !run.paths.has(definition.file.path)) return undefined;
    const [constructor] = isType(definition.kind) ? run.resolver.types.constructorsOf(definition) : [];
    if (constructor !== undefined) callee = { is: 'definition', definition: constructor };
  }
  const closure = run.functionIn(callee);
  if (closure === undefined) return undefined;
  const [from, to] = closure.code.range;
  if (!isWanted && to - from > 40 && !mayDeclare(run, closure) && !callsMaker(run, closure)) return undefined;
  const result = run.invoke(closure, args, named, self ?? object);
  const isPlain = result.is === 'text' ? !result.text.includes(HOLE) : result.is === 'list' || result.is === 'router';
  return isPlain ? result : run.isRouter(result) ? unknown('', [result]) : asPlugin(run, result, target, args);
}

/** Where the receiver's type is not known, a method's name has to do: for one that is given a router, or gives one. */
export function followByName(run: Interpreter, target: Value, name: string, args: Value[]): Value | undefined {
  const isOpen = target.is === 'unknown' || (target.is === 'definition' && target.definition.has(Flag.Bodiless));
  const isGiven = target.is === 'unknown' && args.some((each) => each.is === 'router');
  if (!isOpen || !(isGiven || GIVES_ROUTES.test(name))) return undefined;
  const closures = definitionsNamed(run.snapshot, name)
    .filter((each) => each.owner !== undefined && !each.has(Flag.Bodiless) && !isTest(each))
    .flatMap((each) => (run.paths.has(each.file.path) && run.closureOf(each)) || []);
  if (isGiven && closures.length > 1) return undefined;
  const routers = closures.map((each) => run.invoke(each, args)).filter((each) => run.isRouter(each));
  return routers.length > 0 ? list(routers) : undefined;
}

/** A router that is handed to an interface's method may reach each of its implementations. */
function dispatch(run: Interpreter, method: Definition, args: Value[]): undefined {
  for (const each of definitionsNamed(run.snapshot, method.name)) {
    const closure =
      !each.has(Flag.Bodiless) && !isTest(each) && mayDispatchTo(run.resolver, method, each) && run.closureOf(each);
    if (closure) run.invoke(closure, args);
  }
}

/** A factory's result can be run as the function that it gives, and is named after the factory or what that wraps. */
function asPlugin(run: Interpreter, result: Value, target: Value, args: Value[]): Value | undefined {
  const isWrapped = result.is === 'unknown' && result.wraps?.[0]?.is === 'function';
  // Middleware that is handed a router gives that router still.
  const isFunction = result.is === 'function' || (isWrapped && !args.some((each) => run.isRouter(each)));
  return isFunction && args.every((each) => !run.functionIn(each)) && target.is === 'definition'
    ? { is: 'definition', definition: target.definition, held: result }
    : undefined;
}
