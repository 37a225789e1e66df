// What the routers of Express, Fastify and Hono do in their own ways, and the routes that Next.js makes of files.
import { factsAt, textAt } from '../../lookup.ts';
import { folderOf, foldersAbove, isWithin, lastPart, relativeTo, below } from '../../paths.ts';
import { Flag, Kind } from '../../scan/format.ts';
import { addEndpoint, addMount, endpoint, everythingBelow, fill, subgroup, VERBS } from './actions.ts';
import type { Action, Call, Framework } from './framework.ts';
import {
  ANY_METHOD,
  ASSUMED,
  entryOf,
  handlerFor,
  handlerOf,
  HOLE,
  itemsOf,
  list,
  methodsOf,
  optionIn,
  routerValue,
  textOf,
  textsOf,
  type Value,
} from './values.ts';

/** After `route(path)`, a method takes handlers alone. */
export const expressVerb =
  (methods: string[]): Action =>
  (call) => {
    const { router, args } = call;
    if (!router.settings.isRoute) return endpoint(methods)(call);
    // In `route(path).all(check).get(show)`, what comes first for all methods is middleware.
    router.entries = router.entries.filter((entry) => !('methods' in entry && entry.methods.includes(ANY_METHOD)));
    return void addEndpoint(call, methods, '', handlerOf(args.at(-1)));
  };

export const expressRoute: Action = (call) => routerValue(subgroup(call, textOf(call.args[0]), { isRoute: 'yes' }));

export const expressUse: Action = (call) => {
  const { args, run } = call;
  const [first] = itemsOf(args[0]);
  const isSetting = first?.is === 'unknown' && args.length > 1 && /prefix|path|base|root|url/i.test(first.name);
  const isPlainValue = first?.is === 'definition' && first.definition.kind >= Kind.Field && !run.functionIn(first);
  const hasPath =
    first?.is === 'text' ||
    isSetting ||
    (isPlainValue && args.length > 1 && /prefix|path|base|root|url/i.test(first.definition.name));
  for (const prefix of hasPath ? textsOf(args[0]) : [''])
    for (const mounted of args.slice(Number(hasPath)).flatMap(itemsOf)) {
      // A module that was asked for by a computed name may well be a router.
      const isLost = mounted.is === 'unknown' && mounted.name.includes(HOLE);
      const isOfFiles = mounted.is === 'unknown' && /\.static$|^serveStatic$/.test(mounted.name) && /\w/.test(prefix);
      const files = isOfFiles ? { ...everythingBelow(prefix)!, methods: ['GET'], passesOn: true } : undefined;
      addMount(call, prefix, mounted, { otherwise: isLost ? everythingBelow(`${prefix}/${HOLE}`) : files });
    }
};

/** `get(handler)` goes on with the path of the call before it. */
export const honoVerb =
  (methods: string[]): Action =>
  (call) => {
    const { args, router, run } = call;
    const hasPath =
      args[0]?.is === 'text' ||
      args[0]?.is === 'list' ||
      (args.length > 1 && !run.functionIn(args[0]) && args[0].is !== 'unknown');
    const isUnknownPath = args.length > 1 && args[0].is === 'unknown' && args[0].wraps === undefined;
    for (const path of hasPath || isUnknownPath ? textsOf(args[0]) : [router.settings.lastPath ?? '/'])
      addEndpoint(call, methods, (router.settings.lastPath = path), handlerOf(args.at(-1)));
  };

export const honoBasePath: Action = (call) => {
  if (call.router.entries.length > 0) return routerValue(subgroup(call, textOf(call.args[0])));
  call.router.prefix += textOf(call.args[0]);
  return undefined;
};

/** `openapi(createRoute({ method, path }), handler)` */
export const honoOpenApi: Action = (call) => {
  const given = call.run.unwrap(call.args[0]);
  const route = given.is === 'unknown' ? given.wraps?.[0] : given;
  const path = textOf(entryOf(route, 'path'), HOLE).replace(/\{(\w+)\}/g, ':$1');
  addEndpoint(call, methodsOf(entryOf(route, 'method')), path, handlerOf(call.args[1]));
};

export const fastifyVerb =
  (methods: string[]): Action =>
  (call) => {
    const last = call.args.at(-1);
    if (call.args.length > 1)
      addEndpoint(call, methods, textOf(call.args[0]), handlerOf(entryOf(last, 'handler') ?? last));
  };

export const fastifyRoute: Action = (call) => {
  const option = (key: string) => entryOf(call.args[0], key);
  addEndpoint(
    call,
    methodsOf(option('method')),
    textOf(option('url') ?? option('path'), HOLE),
    handlerOf(option('handler')),
  );
};

/** Each file below a folder is a plugin, with its folders for a prefix. An index file stands for its whole folder. */
function autoload(call: Call, options: Value): void {
  const { run } = call;
  const folder = textOf(entryOf(options, 'dir')).replace(/^\/|\/$/g, '');
  const isOn = (key: string) => handlerOf(entryOf(options, key)).name !== 'false';
  const paths = run.snapshot
    .paths()
    .filter((path) => isWithin(path, folder) && /(?<!\.d|\.test|\.spec|autohooks)\.[cm]?[jt]s$/.test(path));
  const isIndex = (path: string) => lastPart(path).startsWith('index.');
  const indexed = new Set(paths.filter(isIndex).map(folderOf));
  for (const path of paths.filter((each) => isIndex(each) || !indexed.has(folderOf(each)))) {
    const folders = isOn('dirNameRoutePrefix') ? relativeTo(folder, folderOf(path)) : '';
    const own = run.moduleAt(path)?.locals.get('autoPrefix');
    const prefix = own ? textOf(own) : entryOf(options, 'routeParams') ? folders.replace(/(^|\/)_/g, '$1:') : folders;
    const outer = subgroup(call, textOf(entryOf(entryOf(options, 'options'), 'prefix')));
    fill(call, subgroup({ ...call, router: outer }, prefix), { is: 'module', path });
  }
}

export const fastifyRegister: Action = (call) => {
  const [plugin, options] = call.args;
  if (entryOf(options, 'dir') !== undefined) return autoload(call, options);
  const held = plugin && call.run.unwrap(plugin);
  // `fastify-plugin` lifts a plugin out of its own context, and so drops the prefix.
  const isLifted = held?.is === 'unknown' && /^(?:fp|fastify-?plugin)$/i.test(held.name);
  fill(call, subgroup(call, isLifted ? '' : textOf(optionIn(options, 'prefix'))), plugin, options ?? list([]));
};

const NEXT_FILE = /^(?:src\/)?(?:app\/((?:.*\/)?)(page|route)|pages\/(.*))\.(?:[jt]sx?|mdx)$/;

/** With nothing but the environment to go by, there is none by default. */
function basePathIn(run: Call['run'], config: string | undefined): string {
  const source = config === undefined ? undefined : run.sourceAt(config);
  const given = (source?.tokens ?? []).flatMap(({ text, index }) => {
    const { tokens, syntax } = source!;
    if (text !== 'basePath' || !/^[:=]$/.test(tokens[index + 1]?.text)) return [];
    const [first] = syntax.statementsIn(index + 2, tokens.length);
    return first === undefined ? [] : run.evaluate(first, run.scopeAt(source!, tokens[index]));
  });
  if (given.length === 0) return '';
  return given.at(-1)!.is === 'text' ? textOf(given.at(-1)) : ASSUMED;
}

export const readNext: Framework['read'] = (run, framework) => {
  const { snapshot, resolver } = run;
  const paths = snapshot.paths();
  const configs = new Map(
    paths.filter((path) => /(?:^|\/)next\.config\.\w+$/.test(path)).map((path) => [folderOf(path), path]),
  );
  const isHome = (folder: string) =>
    configs.has(folder) ||
    (folder === '' &&
      !paths.some((path) => lastPart(path) === 'package.json') &&
      paths.some((path) => /^(?:src\/)?(?:pages\/api\/|app\/.*(?:route|page)\.[jt]s)/.test(path))) ||
    /"next"\s*:/.test(textAt(snapshot, below(folder, 'package.json')));
  const routers = new Map<string, ReturnType<typeof run.newRouter>>();
  for (const path of paths.filter((each) => /(?:^|\/)(?:app\/(?:.*\/)?(?:page|route)\.|pages\/)/.test(each))) {
    const home = foldersAbove(folderOf(path)).find(
      (folder) => NEXT_FILE.test(relativeTo(folder, path)) && lastPart(folder) !== 'src' && isHome(folder),
    );
    if (home === undefined) continue;
    const [, folders, role, page] = NEXT_FILE.exec(relativeTo(home, path))!;
    const parts = (folders ?? page.replace(/(?:^|\/)index$/, '')).split('/');
    const isHidden =
      page === undefined
        ? parts.some((part) => /^_|^\(\.+\)/.test(part))
        : /^_(?:app|document|error)$|\.(?:d|test|spec)$/.test(page);
    if (isHidden) continue;
    if (!routers.has(home)) {
      routers.set(home, run.newRouter(framework, basePathIn(run, configs.get(home)), true));
    }
    const file = factsAt(snapshot, path);
    const module = { is: 'module' as const, path, places: [path], importer: file };
    const route = `/${parts.filter((part) => !/^(?:\(.*\)|@.*|)$/.test(part)).join('/')}`;
    let count = 0;
    for (const name of role === 'route' ? VERBS.map((verb) => verb.toUpperCase()) : ['default']) {
      const found = resolver.exports.exported(module, name);
      const own = file.definitionsNamed(name).find((each) => each.has(Flag.Exported));
      const isListed =
        name === 'default' ||
        new RegExp(`export[^;=(]*\\b${name}\\b`).test(file.findName(name) ? textAt(snapshot, path) : '');
      // A handler that is imported to be called is none of this route's.
      const isPassedOn = found?.is === 'symbols' && file.definitionsNamed(name).length === 0;
      if (!isPassedOn && own === undefined && !isListed) continue;
      const definition =
        found?.is === 'symbols' && found.definitions[0].kind !== Kind.Import ? found.definitions[0] : undefined;
      const site = { path, line: own?.line ?? (definition?.file.path === path ? definition.line : 1) };
      const methods = [role === 'route' ? name : parts[0] === 'api' && page !== undefined ? ANY_METHOD : 'GET'];
      run.add(routers.get(home)!, {
        methods,
        path: route,
        site,
        handler: definition ? handlerFor(definition) : { name, site },
      });
      count++;
    }
    if (count === 0)
      run.add(routers.get(home)!, {
        methods: [ANY_METHOD],
        path: route,
        site: { path, line: 1 },
        handler: { name: '?' },
      });
  }
};
