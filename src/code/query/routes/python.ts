// Django's lists of patterns, and the decorators of Flask and FastAPI.
import { textAt } from '../../lookup.ts';
import { isCallable } from '../../scan/format.ts';
import { addEndpoint, addMount, addView, allows, detached, mount, partOfLibrary, pathIn, typeIn } from './actions.ts';
import { annotationsOf, find, methodsOfType } from './annotations.ts';
import type { Action, Call, Framework } from './framework.ts';
import { pathsHolding } from './source.ts';
import {
  ANY_METHOD,
  handlerFor,
  handlerOf,
  HOLE,
  itemsOf,
  list,
  methodsOf,
  optionIn,
  plain,
  REGEX,
  routerValue,
  textOf,
  unknown,
  type Value,
} from './values.ts';
import { imported } from './variables.ts';

/** `@app.get(path)` and `app.add_url_rule(path, name, view)` */
export const decorator =
  (absent: string[]): Action =>
  (call) => {
    const { decorated, named, args } = call;
    const given = named.get('view_func') ?? named.get('endpoint') ?? args.slice(1).at(-1);
    const view: Value | undefined = decorated ? { is: 'definition', definition: decorated } : given;
    if (view !== undefined) addView(call, methodsOf(named.get('methods'), absent), pathIn(call, 'path', 'rule'), view);
    else if (textOf(args[0]).startsWith('/')) call.run.passedOver.push(call.site);
  };

/** `mount(path, app)`, where each may be named. */
export const mountApplication: Action = (call) => {
  const { named, args } = call;
  mount({ ...call, args: [named.get('path') ?? args[0], named.get('app') ?? args[1] ?? unknown()] });
};

export const includeWith =
  (option: string, replaces: boolean): Action =>
  (call) => {
    const [mounted, prefix] = [call.args[0] ?? call.named.get('router') ?? unknown(), optionIn(call.named, option)];
    const otherwise = { methods: [ANY_METHOD], path: `${textOf(prefix)}/${HOLE}` };
    addMount(call, textOf(prefix), mounted, {
      replaces: replaces && prefix !== undefined,
      otherwise,
      isForRouter: true,
    });
  };

/** Flask-RESTful's `Api(app, prefix=)` */
export const flaskApi: Action = (call) => {
  const router = call.run.newRouter(call.framework, textOf(optionIn(call.named, 'prefix')), call.args.length === 0);
  const [outer] = call.args.flatMap((each) => call.run.routersIn(each));
  if (outer !== undefined) addMount({ ...call, router: outer }, '', routerValue(router));
  return routerValue(router);
};

/** Flask-RESTX's `Namespace(name, path=)`. Its name is its path, unless one is given here or where it is added. */
export const flaskNamespace: Action = ({ run, framework, named, args }) =>
  routerValue(run.newRouter(framework, textOf(named.get('path') ?? named.get('name') ?? args[0])));

/** `add_namespace(namespace, path)` */
export const flaskAddNamespace: Action = (call) =>
  includeWith('path', true)({ ...call, named: call.args[1] ? new Map([['path', call.args[1]]]) : call.named });

export const flaskResource: Action = (call) => {
  for (const path of call.args.slice(1)) addView(call, [ANY_METHOD], textOf(path), call.args[0]);
};

const asRegex = (pattern: string): string => REGEX + pattern.replace(/^\^|(?<!\\)\$$|\\Z$/g, '') + REGEX;

/** A view's decorator may list the only methods that it takes, as `@api_view(['GET'])` and `@require_POST` do. */
function methodsOfView({ run }: Call, view: Value | undefined): string[] {
  const { definition } = handlerOf(view);
  const annotations = definition ? annotationsOf(run, definition) : [];
  const mark = find({ annotations }, /^(?:api_view|require_(?:http_methods|GET|POST|safe))$/);
  if (mark === undefined) return [ANY_METHOD];
  return methodsOf(mark.args[0] ?? [...mark.named.values()][0], [mark.name === 'require_POST' ? 'POST' : 'GET']);
}

export const djangoPath =
  (isRegex: boolean): Action =>
  (given) => {
    const call = detached(given);
    const [written, view] = [pathIn(call, 'route'), call.args[1] ?? call.named.get('view')];
    const path = isRegex && written !== HOLE ? asRegex(written) : written;
    const isIncluded =
      view?.is === 'router' ||
      view?.is === 'list' ||
      (view?.is === 'unknown' && /(?:^|\.)urls\b|^include$/.test(view.name));
    if (isIncluded) addMount(call, path, view, { otherwise: partOfLibrary(path) });
    else
      addView(
        call,
        methodsOfView(call, view),
        isRegex && !/(?:\$|\\Z)$/.test(plain(written)) ? `${path}*` : path,
        view,
      );
    return routerValue(call.router);
  };

/** `i18n_patterns(path(…), …)` puts the language before each path, and may leave the default one out. */
export const djangoLanguages: Action = (given) => {
  const call = detached(given);
  const isOptional = handlerOf(call.named.get('prefix_default_language')).name === 'False';
  for (const prefix of ['<language:code>/', ...(isOptional ? [''] : [])]) addMount(call, prefix, list(call.args));
  return list([routerValue(call.router)]);
};

export const djangoInclude: Action = ({ run, args: [given], source }) => {
  // `include((patterns, 'name'))`
  const first = given?.is === 'list' && given.items[1]?.is === 'text' ? given.items[0] : (given ?? unknown());
  const target = first.is === 'text' ? imported(run, first.text.replaceAll('.', '/'), source) : first;
  const patterns = target.is === 'module' ? run.moduleAt(target.path)?.locals.get('urlpatterns') : target;
  if (patterns?.is === 'list' || patterns?.is === 'router') return patterns;
  const { name } = handlerOf(first);
  return unknown(/(?:^|\.)urls\b/.test(name) ? name : `${name}.urls`);
};

/** Each action of a view set: its method, whether it is about one object, and the library's classes that bring it. */
const VIEW_SET: [string, string, boolean, RegExp][] = [
  ['list', 'GET', false, /ModelViewSet|ListModel/],
  ['create', 'POST', false, /^ModelViewSet|CreateModel/],
  ['retrieve', 'GET', true, /ModelViewSet|RetrieveModel/],
  ['update', 'PUT', true, /^ModelViewSet|UpdateModel/],
  ['partial_update', 'PATCH', true, /^ModelViewSet|UpdateModel/],
  ['destroy', 'DELETE', true, /^ModelViewSet|DestroyModel/],
];

function addViewSet(call: Call, isDetail: boolean, base: string): void {
  const { run, args, named, router } = call;
  const type = typeIn(args[1] ?? named.get('viewset'));
  const slash = router.settings.slash ?? '/';
  if (type === undefined) {
    if (isDetail) return;
    return void addEndpoint(call, [ANY_METHOD], `${base}*`, handlerOf(args[1]));
  }
  for (const [name, method, isOfOne, bases] of VIEW_SET) {
    const member = run.memberOf(type, name);
    if (
      isOfOne === isDetail &&
      allows(run, type, method) &&
      (member || run.libraryTypesOf(type).some((each) => bases.test(each)))
    )
      addEndpoint(
        call,
        [method],
        base && base + slash,
        member ? handlerFor(member, type) : { name: `${type.name}.${name}`, definition: type },
      );
  }
  for (const { definition, annotations } of methodsOfType(run, type))
    for (const { name, named: options } of isCallable(definition.kind) ? annotations : []) {
      if (name !== 'action' || (handlerOf(options.get('detail')).name === 'True') !== isDetail) continue;
      const path = `${base && `${base}/`}${textOf(options.get('url_path'), definition.name)}${slash}`;
      const methods = methodsOf(options.get('methods'), ['GET']).filter((each) => allows(run, type, each));
      addEndpoint(call, methods, path, handlerFor(definition, type));
    }
}

const slashIn = ({ named }: Call) => (handlerOf(named.get('trailing_slash')).name === 'False' ? { slash: '' } : {});

export const djangoRouter: Action = (call) => routerValue(call.run.newRouter(call.framework, '', false, slashIn(call)));

/** It also lists its view sets at its root, and takes an ending such as `.json` in place of the last slash. */
export const djangoDefaultRouter: Action = (call) => {
  const router = call.run.newRouter(call.framework, '', false, { ...slashIn(call), takesFormat: 'yes' });
  addEndpoint({ ...call, router }, ['GET'], '', { name: 'APIRootView' });
  return routerValue(router);
};

export const djangoRegister: Action = (call) => {
  const written = pathIn(call, 'prefix');
  const prefix = written.includes('(?P<') ? asRegex(written) : written;
  const type = typeIn(call.args[1]);
  const field = type && call.run.memberOf(type, 'lookup_field');
  addViewSet(call, false, prefix);
  addViewSet(call, true, `${prefix && `${prefix}/`}<${field ? textOf(call.run.valueOf(field)) : 'pk'}>`);
};

/** The patterns that the settings name are the application. With no such setting, those that nothing includes are. */
export const readDjango: Framework['read'] = (run, framework, paths) => {
  const roots = pathsHolding(run.snapshot, ['ROOT_URLCONF'], framework.files).flatMap((path) => {
    const module = /^\s*ROOT_URLCONF\s*=\s*['"]([\w.]+)/m.exec(textAt(run.snapshot, path))?.[1];
    const found = module && imported(run, module.replaceAll('.', '/'), run.sourceAt(path)!);
    return found && found.is === 'module' ? found.path : [];
  });
  for (const path of paths) {
    const patterns = run.moduleAt(path)?.locals.get('urlpatterns');
    if (patterns === undefined || (roots.length > 0 && !roots.includes(path))) continue;
    const isIncluded = () => itemsOf(patterns).some((each) => each.is === 'router' && run.mounted().has(each.router));
    if (roots.length === 0 && isIncluded()) continue;
    run.add(run.newRouter(framework, '', true), { prefix: '/', mounted: patterns, site: { path, line: 1 } });
  }
};
