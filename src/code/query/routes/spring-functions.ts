// Spring's functional routers: `route().GET("/a", handler).nest(path("/b"), builder -> ...).build()`.
import { isCallable } from '../../scan/format.ts';
import { addEndpoint, addMount, detached, subgroup, verbs } from './actions.ts';
import { annotationsOf, find } from './annotations.ts';
import type { Action, Call, Framework } from './framework.ts';
import { springRootOf } from './spring-settings.ts';
import { ANY_METHOD, handlerOf, HOLE, methodsOf, routerValue, textOf, type Value } from './values.ts';

/** The methods and the path that a predicate such as `GET("/a").and(accept(JSON))` asks for. */
function requestOf(predicate: Value | undefined): { methods: string[]; path: string } {
  if (predicate?.is === 'text') return { methods: [ANY_METHOD], path: predicate.text };
  const settings = predicate?.is === 'router' ? predicate.router.settings : undefined;
  const isOther = predicate?.is === 'unknown' && /(?:accept|contentType|headers|queryParam|all)$/.test(predicate.name);
  return { methods: [settings?.method ?? ANY_METHOD], path: settings?.path ?? (isOther ? '' : HOLE) };
}

/** A predicate is kept as a router with no routes, so that `and` can be called on it. */
const predicate =
  ([method]: string[]): Action =>
  ({ run, framework, args }) =>
    routerValue(run.newRouter(framework, '', false, { method, path: textOf(args[0]) }));

const handlerIn = ({ args, run }: Call) =>
  handlerOf(args.find((each) => each.is === 'function' || run.functionIn(each)) ?? args.at(-1));

const verb =
  (methods: string[]): Action =>
  (call) => {
    const [first] = call.args;
    const hasPath = call.args.length > 1 && !call.run.functionIn(first);
    addEndpoint(call, methods, hasPath ? requestOf(first).path : '', handlerIn(call));
  };

const route: Action = (call) => {
  if (call.args.length < 2) return;
  const { methods, path } = requestOf(call.args[0]);
  addEndpoint(call, methods, path, handlerOf(call.args[1]));
};

/** What is nested is a router, a function that gives one, or a function that fills a builder. */
const nest: Action = (call) => {
  const { run, args } = call;
  if (args.length === 0) return;
  const router = subgroup(call, requestOf(args[0]).path);
  const closure = run.routersIn(args[1] ?? args[0]).length === 0 ? run.functionIn(args[1]) : undefined;
  const inner = closure ? run.invoke(closure, [routerValue(router)]) : args[1];
  const isFilled = closure !== undefined && closure.code.parameters.length > 0;
  if (inner !== undefined && !isFilled) addMount({ ...call, router }, '', inner);
};

const add: Action = (call) => {
  const [other] = call.args;
  const { settings } = call.router;
  if (settings.path === undefined) return other && addMount(call, '', other);
  // Two predicates.
  const { methods, path } = requestOf(other);
  if (call.name === 'or') settings.path = path === settings.path ? path : HOLE;
  else if (other?.is === 'router') settings.path += path;
  if (settings.method === ANY_METHOD) [settings.method] = methods;
};

const onNew =
  (action: Action): Action =>
  (given) => {
    const call = detached(given);
    action(call);
    return routerValue(call.router);
  };

const upper = (name: string): string => name.toUpperCase();

export const SPRING_FUNCTIONS: Record<string, Action> = {
  ...verbs(predicate, upper),
  path: predicate([ANY_METHOD]),
  method: (call) => predicate(methodsOf(call.args[0]))({ ...call, args: [] }),
  route: onNew(route),
  nest: onNew(nest),
};

export const SPRING_METHODS: Record<string, Action> = {
  ...verbs(verb, upper),
  route,
  andRoute: route,
  nest,
  andNest: nest,
  path: nest,
  add,
  and: add,
  andOther: add,
  or: add,
};

/** A router that a bean gives is served from the application's root. */
export const readRouterBeans: Framework['read'] = (run, framework, paths) => {
  for (const path of paths)
    for (const definition of run.snapshot.facts(run.snapshot.fileAt(path)!).definitions()) {
      const bean = isCallable(definition.kind) && find({ annotations: annotationsOf(run, definition) }, 'Bean');
      const closure = bean && run.functionIn({ is: 'definition', definition });
      if (!closure) continue;
      const application = run.newRouter(framework, springRootOf(run, path), true);
      run.add(application, { prefix: '', mounted: run.invoke(closure, []), site: bean.site });
    }
};
