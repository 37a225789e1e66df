// Laravel's groups, resources and ways to name a controller.
import pluralize from 'pluralize';
import { definitionsNamed } from '../../lookup.ts';
import { below, endsWithPath, nearestTo } from '../../paths.ts';
import type { Definition } from '../../scan/facts.ts';
import { isType } from '../../scan/format.ts';
import { addEndpoint, fill, subgroup, typeIn } from './actions.ts';
import { baseFolderOf } from './built-ins.ts';
import type { Action, Call } from './framework.ts';
import {
  type Endpoint,
  entryOf,
  type Handler,
  handlerFor,
  handlerOf,
  HOLE,
  itemsOf,
  joinPaths,
  optionIn,
  routerValue,
  text,
  textOf,
  textsOf,
  unknown,
  type Value,
} from './values.ts';

/** The class that a name such as `Admin\PostController` means, which may lack the start of its namespace. */
export function classNamed({ snapshot }: Call['run'], written: string): Definition | undefined {
  const parts = written.split('\\').filter(Boolean);
  const fullName = ({ file, name }: Definition) => `/${file.packageName ?? ''}/${name}`;
  const all = definitionsNamed(snapshot, parts.at(-1) ?? '').filter(({ kind }) => isType(kind));
  const fitting = all.filter((each) => fullName(each).endsWith(`/${parts.join('/')}`));
  return fitting.sort((a, b) => fullName(a).length - fullName(b).length)[0] ?? (all.length === 1 ? all[0] : undefined);
}

function actionOf({ run, router }: Call, controller: Value, action: string): Handler {
  const written = handlerOf(controller).name;
  const type =
    typeIn(controller) ??
    classNamed(run, written.startsWith('\\') ? written : `${router.settings.namespace ?? ''}\\${written}`);
  const member = type && run.memberOf(type, action);
  return member ? handlerFor(member, type) : { name: `${type?.name ?? written}.${action}` };
}

function handlerIn(call: Call, given: Value | undefined): Handler {
  const value = entryOf(given, 'uses') ?? given;
  if (value?.is === 'list' && value.items[1]?.is === 'text') return actionOf(call, value.items[0], value.items[1].text);
  if (value?.is !== 'text') return typeIn(value) ? actionOf(call, value!, '__invoke') : handlerOf(value);
  const [first, action] = value.text.split('@');
  const { controller } = call.router.settings;
  if (action === undefined && controller !== undefined) return actionOf(call, text(controller), first);
  return actionOf(call, text(first), action ?? '__invoke');
}

/** Each route gets a router of its own, so that a chained `where` or `only` touches no other. */
export const laravelVerb =
  (methods: string[], handler?: string): Action =>
  (call) => {
    const router = subgroup(call, '', { isRoute: 'yes' });
    const [path, action] = [call.args[0] ?? call.named.get('uri'), call.args[1] ?? call.named.get('action')];
    const found = handler === undefined ? handlerIn(call, action) : { name: `${handler} ${textOf(action)}` };
    addEndpoint({ ...call, router }, methods, textOf(path), found).constraints = constraintsOf(router.settings);
    return routerValue(router);
  };

export const laravelFallback: Action = (call) => {
  if (call.router.settings.isRoute)
    return void call.router.entries.forEach((each) => Object.assign(each, { isFallback: true }));
  addEndpoint(call, ['GET'], '*', handlerIn(call, call.args[0])).isFallback = true;
};

const constraintsOf = (settings: Record<string, string>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(settings).flatMap(([key, value]) => (key.startsWith(':') ? [[key.slice(1), value]] : [])),
  );

export const laravelWhere =
  (fixed?: string): Action =>
  (call) => {
    const [names, pattern] = call.args;
    const pairs =
      names?.is === 'list' && names.keys.size > 0
        ? [...names.keys]
        : textsOf(names).map((name) => [name, pattern] as const);
    const settings = Object.fromEntries(pairs.map(([name, value]) => [`:${name}`, fixed ?? textsOf(value).join('|')]));
    if (!call.router.settings.isRoute) return routerValue(subgroup(call, '', settings));
    for (const entry of call.router.entries as Endpoint[])
      entry.constraints = { ...entry.constraints, ...constraintsOf(settings) };
    return undefined;
  };

function groupWith(call: Call, option: (key: string) => Value | undefined) {
  const [controller, namespace] = [option('controller'), option('namespace')];
  const type = typeIn(controller);
  const inner = `${call.router.settings.namespace ?? ''}\\${textOf(namespace)}`;
  return subgroup(call, textOf(option('prefix')), {
    ...(controller && {
      controller: type ? `\\${(type.file.packageName ?? '').replaceAll('/', '\\')}\\${type.name}` : textOf(controller),
    }),
    ...(namespace?.is === 'text' && { namespace: inner.replaceAll('\u0001', '') }),
  });
}

/** `prefix('admin')`, `controller(Posts::class)` and `namespace('Admin')` */
export const laravelOption: Action = (call) => {
  if (call.router.settings.isRoute) {
    if (call.name === 'prefix') call.router.prefix = textOf(call.args[0]);
    return undefined;
  }
  return routerValue(groupWith(call, (key) => (key === call.name ? call.args[0] : undefined)));
};

/** Of a file that nothing is seen to include, only the usual names and a provider's own routes have a known place. */
export function laravelPrefixOf(run: Call['run'], path: string): string {
  if (/(?:^|\/)(?:modules?|packages|plugins)\/.*routes\//i.test(path)) return HOLE;
  // An application says where its API stands. If we could not follow that, the usual prefix proves nothing.
  if (/(?:^|\/)routes\/api\.php$/.test(path))
    return run.snapshot.fileAt(below(baseFolderOf(run, path), 'bootstrap/app.php')) ? HOLE : 'api';
  return /(?:(?:^|\/)(?:routes\/web|bootstrap\/app|app\/Http\/routes)|Provider|Providers\/\w+)\.php$/.test(path)
    ? ''
    : HOLE;
}

/** A helper such as `module_path($name, 'Routes/api.php')` gives the nearest file that ends so. */
function includeByEnding({ run, site }: Call, given: Value): boolean {
  const written = textOf(given.is === 'unknown' ? given.wraps?.at(-1) : given)
    .split(HOLE)
    .at(-1)!
    .replace(/^[./]+/, '');
  const fitting = written.endsWith('.php') ? [...run.paths].filter((path) => endsWithPath(path, written)) : [];
  const nearest = nearestTo(site.path, fitting, (path) => path);
  return nearest.length === 1 && run.include(nearest[0]);
}

export const laravelGroup: Action = (call) => {
  const { run, args } = call;
  const router = groupWith(call, (key) => (key === 'prefix' && args.length > 1 ? optionIn : entryOf)(args[0], key));
  for (const each of itemsOf(args.at(-1)))
    if (!fill(call, router, each))
      run.inGroup(router, () => run.includeNamed(each) || includeByEnding(call, each) || run.handedOver.add(router));
};

/** `withRouting(web: ..., api: ..., apiPrefix: ...)` */
export const laravelRouting: Action = (call) => {
  const { run, named } = call;
  for (const [key, prefix] of Object.entries({ api: textOf(named.get('apiPrefix'), 'api'), web: '' }))
    for (const file of itemsOf(named.get(key))) run.inGroup(subgroup(call, prefix), () => run.includeNamed(file));
  for (const key of ['using', 'then']) fill(call, subgroup(call, ''), named.get(key));
  // With `using`, the application declares every route by itself.
  if (named.has('health') && !named.has('using'))
    addEndpoint(call, ['GET'], textOf(named.get('health')), { name: 'health' });
  // It gives the application, whose `singleton` and `get` are no routes.
  return unknown();
};

const RESOURCE: [action: string, methods: string[], isOfOne: boolean, ending: string][] = [
  ['index', ['GET'], false, ''],
  ['create', ['GET'], false, 'create'],
  ['store', ['POST'], false, ''],
  ['show', ['GET'], true, ''],
  ['edit', ['GET'], true, 'edit'],
  ['update', ['PUT', 'PATCH'], true, ''],
  ['destroy', ['DELETE'], true, ''],
];

const actionIn = ({ handler }: Endpoint): string => handler.name.slice(handler.name.lastIndexOf('.') + 1);

export const laravelResource: Action = (call) => {
  const [first, controller, options] = call.args;
  const router = subgroup(call, '', { isRoute: 'yes' });
  const isSingle = /singleton/i.test(call.name);
  const parameter = (name: string) =>
    `{${pluralize.singular(name.slice(name.lastIndexOf('/') + 1)).replaceAll('-', '_')}}`;
  for (const [name, type] of first?.is === 'list' ? first.keys : [[textOf(first), controller] as const]) {
    const parts = name.split('.');
    const base = parts.map((part, at) => (at < parts.length - 1 ? `${part}/${parameter(part)}` : part)).join('/');
    for (const [action, methods, isOfOne, ending] of type === undefined ? [] : RESOURCE) {
      const [only, except] = [entryOf(options, 'only'), entryOf(options, 'except')];
      if ((only && !textsOf(only).includes(action)) || textsOf(except).includes(action)) continue;
      if ((call.name.startsWith('api') && ending !== '') || (isSingle && (!isOfOne || action === 'destroy'))) continue;
      const path = joinPaths(isOfOne && !isSingle ? `${base}/${parameter(parts.at(-1)!)}` : base, ending);
      addEndpoint({ ...call, router }, methods, path, actionOf(call, type!, action));
    }
  }
  return routerValue(router);
};

/** `only` and `except` */
export const laravelFilter: Action = ({ router, name, args }) => {
  const actions = args.flatMap(textsOf);
  if (router.settings.isRoute)
    router.entries = router.entries.filter(
      (entry) => actions.includes(actionIn(entry as Endpoint)) === (name === 'only'),
    );
};

export const laravelShallow: Action = ({ router }) => {
  for (const entry of router.settings.isRoute ? (router.entries as Endpoint[]) : [])
    if (/^(?:show|edit|update|destroy)$/.test(actionIn(entry)))
      entry.path = entry.path.replace(/^.*\}\/(?=[^/]+\/\{)/, '');
};
