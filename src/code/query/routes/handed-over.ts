// A router that is handed to a call which we do not go into. The call may put it below a prefix, or add routes to it.
import type { Interpreter } from './interpreter.ts';
import { HOLE, type Router, textOf, type Value } from './values.ts';

export const SERVES = /^(?:listen|run|start|serve|createServer)/i;
const ADDS_ROUTES = /rout|regist|mount|endpoint|swagger|expose/i;

/** In `get(path, show(app))`, the application is only the handler's to use. */
export const routersAmong = (run: Interpreter, values: Value[]): Router[] =>
  values.flatMap((each) => (each.is !== 'module' && run.unwrap(each).is === 'router' ? run.routersIn(each) : []));

/** Those that follow a path, as in `mount('/api', api)`, or that stand under one, as in `{'/api': api}`. */
export function belowPath(run: Interpreter, args: Value[], named: Map<string, Value>): Router[] {
  const isPrefix = (path: string) => /^\/[^/]/.test(path);
  const given = [...args, ...named.values()];
  const hasPrefix = [args[0], named.get('path'), named.get('prefix')].some((each) => isPrefix(textOf(each)));
  const entries = given.flatMap((each) => (each.is === 'list' ? [...each.keys] : []));
  const keyed = [...named, ...entries].filter(([key]) => isPrefix(key)).map(([, value]) => value);
  return routersAmong(run, [...(hasPrefix ? given : []), ...keyed]);
}

/** A call that we do not go into may make a router, as `make_router(prefix='/a')` does. */
export function prefixIn(args: Value[], named: Map<string, Value>): string {
  const options = [named, ...args.flatMap((each) => (each.is === 'list' ? [each.keys] : []))];
  const given = options.flatMap((each) => each.get('prefix') ?? each.get('url_prefix') ?? []);
  if (given.length > 0) return textOf(given[0]);
  return [...args, ...named.values()].some((each) => /^\/\w/.test(textOf(each))) ? HOLE : '';
}

/** Servers and middleware take a router too, so the call's name has to say that it declares routes. */
export const mayAddRoutes = (run: Interpreter, name: string, args: Value[]): boolean =>
  ADDS_ROUTES.test(name) && routersAmong(run, args).length > 0;
