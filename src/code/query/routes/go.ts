// The muxes of Go's library and of gorilla, whose calls have the same names and other rules.
import { textAt } from '../../lookup.ts';
import { addMount, detached, subgroup } from './actions.ts';
import type { Action, Call } from './framework.ts';
import { pathsHolding } from './source.ts';
import { ANY_METHOD, methodsOf, routerValue, textOf, unknown } from './values.ts';

const GORILLA = /"github\.com\/gorilla\/mux"/;

export const muxOf =
  (library: string): Action =>
  ({ run, framework }) =>
    routerValue(run.newRouter(framework, '', true, { library }));

/** For gorilla/mux, a path that ends in a slash is that path alone. A router of unknown origin goes by the imports. */
function isGorillas({ run, router, source, framework }: Call): boolean {
  if (router.settings.library !== undefined) return router.settings.library === 'gorilla';
  if (router === run.groupFor(framework, source) || /ServeMux\b|\bhttp\.Handle(?:Func)?\(/.test(source.text))
    return false;
  return pathsHolding(run.snapshot, ['NewRouter'], framework.files).some((path) =>
    GORILLA.test(textAt(run.snapshot, path)),
  );
}

/** gorilla/mux tries a router's routes in the order in which they were added. */
function asGorillas(call: Call): Call {
  call.router.order = 'first';
  return call;
}

/** `Handle("GET host/path", handler)`. A mux that is handed a subtree sees the whole path. */
export const muxHandle: Action = (call) => {
  if (call.args.length < 2) return;
  const [, method, pattern] = /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?([^]*)$/.exec(textOf(call.args[0]))!;
  const isMux = call.framework.name === 'net/http';
  const isOfGorilla = isMux && isGorillas(call);
  const isSubtree = pattern.endsWith('/') && isMux && !isOfGorilla;
  const path = isSubtree ? `${pattern}*` : pattern.replace('{$}', '');
  const router = subgroup(isOfGorilla ? asGorillas(call) : call, '', { isHandled: 'yes' });
  const methods = (method ?? router.settings.methods ?? ANY_METHOD).split(',');
  addMount({ ...call, router }, '', call.args[1], { otherwise: { methods, path } });
  return routerValue(router);
};

/** gorilla/mux's `Methods("GET")`, after a handler or before one. */
export const muxMethods: Action = (call) => {
  const methods = call.args.flatMap((each) => methodsOf(each));
  if (!call.router.settings.isHandled) return routerValue(subgroup(asGorillas(call), '', { methods: methods.join() }));
  for (const entry of call.router.entries) if ('otherwise' in entry) entry.otherwise!.methods = methods;
  return undefined;
};

/** `Path("/a")` and `PathPrefix("/a")`, which wait for a handler or for `Subrouter()`. */
export const muxPath: Action = (call) =>
  routerValue(
    subgroup(asGorillas(call), textOf(call.args[0]), {
      library: 'gorilla',
      rest: call.name === 'PathPrefix' ? '*' : '',
    }),
  );

export const muxHandler: Action = (given) => {
  const { methods = ANY_METHOD, rest = '' } = given.router.settings;
  const call = { ...given, router: subgroup(given, '', { isHandled: 'yes' }) };
  addMount(call, '', call.args[0] ?? unknown(), { otherwise: { methods: methods.split(','), path: rest } });
  return routerValue(call.router);
};

export const stripPrefix: Action = (given) => {
  const [call, inner] = [detached(given), given.args[1] ?? unknown()];
  addMount(call, textOf(call.args[0]), inner);
  return call.run.routersIn(inner).length === 0 ? inner : routerValue(call.router);
};
