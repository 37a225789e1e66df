// The things that frameworks' calls do alike. A row of `frameworks.ts` says which of its calls does which.
import type { Definition } from '../../scan/facts.ts';
import { isType } from '../../scan/format.ts';
import type { Action, Call } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import {
  ANY_METHOD,
  ASSUMED,
  type Endpoint,
  entryOf,
  type Handler,
  handlerFor,
  handlerOf,
  HOLE,
  methodsOf,
  type Mount,
  optionIn,
  type Router,
  routerValue,
  SOME_METHOD,
  textOf,
  textsOf,
  type Value,
} from './values.ts';

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** One action for each HTTP method, under the name that `spell` gives it. */
export function verbs(make: (methods: string[]) => Action, spell = (verb: string) => verb): Record<string, Action> {
  return Object.fromEntries(VERBS.map((verb) => [spell(verb), make([verb.toUpperCase()])]));
}

export function addEndpoint({ run, router, site }: Call, methods: string[], path: string, handler: Handler): Endpoint {
  run.add(router, { methods, path, handler, site });
  return router.entries.at(-1) as Endpoint;
}

export function addMount({ run, router, site }: Call, prefix: string, mounted: Value, more?: Partial<Mount>): void {
  run.add(router, { prefix, mounted, site, ...more });
  // In `if (base) app = Router().nest(base, app)`, an unknown prefix is absent by default.
  const isWrapper = router.isApplication && run.branch !== undefined && router.branch === run.branch;
  const inner = isWrapper && prefix.includes(HOLE) && mounted.is !== 'module' ? run.unwrap(mounted) : undefined;
  if (inner?.is === 'router' && inner.router.isApplication && inner.router.branch !== run.branch)
    Object.assign(router.entries.at(-1)!, { prefix: ASSUMED, branch: undefined });
}

/** A new router, mounted in the one that is called. */
export function subgroup(call: Call, prefix: string, settings: Router['settings'] = {}): Router {
  const router = call.run.newRouter(call.framework, '', false, { ...call.router.settings, ...settings });
  addMount(call, prefix, routerValue(router));
  return router;
}

/** The same call, on a new router that is mounted nowhere yet. */
export const detached = (call: Call): Call => ({ ...call, router: call.run.newRouter(call.framework) });

/** Runs the function that declares a group's routes. */
export function fill({ run }: Call, router: Router, declarer: Value | undefined, ...options: Value[]): boolean {
  const closure = run.functionIn(declarer);
  if (closure !== undefined) run.inGroup(router, () => run.invoke(closure, [routerValue(router), ...options]));
  return closure !== undefined;
}

/** `get(path, ...middleware, handler)`, or with the handler at another position. */
export const endpoint =
  (methods: string[], position = -1): Action =>
  (call) => {
    // Express' `get('port')` reads a setting.
    if (call.args.length < 2) return void (/^[a-z]/.test(textOf(call.args[0])) || call.run.passedOver.push(call.site));
    for (const path of textsOf(call.args[0])) addEndpoint(call, methods, path, handlerOf(call.args.at(position)));
  };

/** A route that the library answers by itself, as `Static(prefix, folder)` is. */
export const served =
  (method: string, rest = ''): Action =>
  (call) => {
    const path = textOf(call.args[0], HOLE);
    addEndpoint(call, [method], rest ? path.replace(/\/?$/, rest) : path, { name: call.name });
  };

/** `on(methods, path, handler)` */
export const endpointFor =
  (action: (methods: string[]) => Action = endpoint): Action =>
  (call) =>
    action(methodsOf(call.args[0]))({ ...call, args: call.args.slice(1) });

/** `Group(prefix)` or `Route(prefix, func(r) {})` */
export const group: Action = (call) => {
  const [first] = call.args;
  const router = subgroup(call, call.run.functionIn(first) ? '' : textOf(first));
  if (call.run.functionIn(first) || call.name === 'Route') fill(call, router, call.args.at(-1));
  return routerValue(router);
};

/** `nest(prefix, router)` */
export const mount: Action = (call) => {
  const [prefix, mounted] = [textOf(call.args[0]), call.args.at(-1)];
  if (call.args.length > 1)
    addMount(call, prefix, mounted!, { otherwise: everythingBelow(prefix), isForRouter: call.name !== 'nest_service' });
};

export const everythingBelow = (prefix: string): Mount['otherwise'] => ({
  methods: [ANY_METHOD],
  path: `${prefix.replace(/\/$/, '')}/*`,
});

/** A library's routes, which pass on what they do not answer. With no prefix, nothing says which those are. */
export const partOfLibrary = (prefix: string): Mount['otherwise'] => ({
  methods: [ANY_METHOD],
  path: prefix + (/\w/.test(prefix) ? '*' : HOLE),
  passesOn: true,
});

export const application: Action = ({ run, framework }) => routerValue(run.newRouter(framework, '', true));

/** A router that has to be mounted, with the prefix that an option or an argument gives it. */
export const routerWith =
  (option?: string): Action =>
  ({ run, framework, named, args }) => {
    const prefix = option === undefined ? undefined : (entryOf(args[0], option) ?? optionIn(named, option));
    return routerValue(run.newRouter(framework, textOf(prefix)));
  };

export const typeIn = (value: Value | undefined) =>
  value?.is === 'definition' && isType(value.definition.kind) ? value.definition : undefined;

/** A class may list the only methods that it takes. */
export function allows(run: Interpreter, type: Definition, method: string): boolean {
  const field = run.memberOf(type, 'http_method_names');
  const listed = methodsOf(field && run.valueOf(field));
  return method === ANY_METHOD || [ANY_METHOD, SOME_METHOD, method].some((each) => listed.includes(each));
}

const GENERIC_VIEW = { List: 'GET', Retrieve: 'GET', Create: 'POST', Update: 'PUT PATCH', Destroy: 'DELETE' };

/** The methods that a library's base class answers. One that we do not know may answer any. */
function methodsBroughtBy(base: string): string[] {
  if (/^(?:(?:Method|(?:Generic)?API)?View|Resource|Generic|object|ABC|\w+Mixin)$/.test(base)) return [];
  if (!/^(?:List|Retrieve|Create|Update|Destroy)+APIView$/.test(base)) return [ANY_METHOD];
  return Object.entries(GENERIC_VIEW).flatMap(([word, methods]) => (base.includes(word) ? methods.split(' ') : []));
}

/** A view that is a class answers each HTTP method with the member of that name. */
export function addView(call: Call, methods: string[], path: string, view: Value | undefined): void {
  const handler = handlerOf(view);
  const type = handler.definition && isType(handler.definition.kind) ? handler.definition : undefined;
  const members = VERBS.flatMap((verb) => {
    const member = type && allows(call.run, type, verb.toUpperCase()) ? call.run.memberOf(type, verb) : undefined;
    return member === undefined ? [] : { verb: verb.toUpperCase(), member };
  });
  for (const { verb, member } of members) addEndpoint(call, [verb], path, handlerFor(member, type));
  const brought = (type ? call.run.libraryTypesOf(type) : []).flatMap(methodsBroughtBy);
  const others = [...new Set(brought)].filter(
    (each) => members.every(({ verb }) => verb !== each) && allows(call.run, type!, each),
  );
  if (others.includes(ANY_METHOD) || members.length + others.length === 0) addEndpoint(call, methods, path, handler);
  else if (others.length > 0) addEndpoint(call, others, path, handler);
}

export const pathIn = ({ args, named }: Call, ...keys: string[]): string =>
  textOf(keys.map((key) => named.get(key)).find(Boolean) ?? args[0], HOLE);
