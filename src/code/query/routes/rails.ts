// Rails' routing language. Each block is a group, whose settings say where in a resource it stands:
//
//   resources :photos do     path `photos`, controller `photos`, level `resources`
//     get :tags              /photos/:photo_id/tags
//     member { get :crop }   /photos/:id/crop
import pluralize from 'pluralize';
import { definitionsNamed, textAt } from '../../lookup.ts';
import { endsWithPath, folderOf, nearestTo } from '../../paths.ts';
import { isCallable, Kind } from '../../scan/format.ts';
import { addEndpoint, addMount, capitalised, partOfLibrary, fill, subgroup, verbs } from './actions.ts';
import type { Action, Call } from './framework.ts';
import {
  ANY_METHOD,
  type Endpoint,
  entryOf,
  type Handler,
  handlerFor,
  handlerOf,
  HOLE,
  joinPaths,
  methodsOf,
  optionIn,
  REGEX,
  type Router,
  textOf,
  textsOf,
  type Value,
} from './values.ts';

type Settings = Router['settings'];

const blockOf = ({ args }: Call): Value | undefined => args.findLast(({ is }) => is === 'function');
const namesIn = ({ args }: Call): string[] => args.filter(({ is }) => is !== 'function').flatMap(textsOf);
const optionOf = ({ named }: Call, key: string, absent = ''): string =>
  handlerOf(named.get(key)).name === 'nil'
    ? absent
    : textOf(key === 'path' ? optionIn(named, key) : named.get(key), absent);
const isOn = (value: Value | undefined): boolean => handlerOf(value).name === 'true';
const below = (outer: string | undefined, inner: string): string =>
  inner.startsWith('/') ? inner.slice(1) : [outer, inner].filter(Boolean).join('/');

function actionOf({ run, site }: Call, controller: string, action: string): Handler {
  const parts = controller.split('/').map((part) => part.split('_').map(capitalised).join(''));
  const isInPlace = (path: string) => path.endsWith(`controllers/${controller}_controller.rb`);
  const types = definitionsNamed(run.snapshot, `${parts.at(-1)}Controller`).filter(({ kind }) => kind === Kind.Class);
  const placed = types.filter(({ file }) => isInPlace(file.path));
  const fitting =
    placed.length === 0 && types.length === 1 && parts.length === 1 && !types[0].file.path.includes('controllers/')
      ? types
      : placed;
  const [type] = nearestTo(site.path, fitting, ({ file }) => file.path);
  const member = type && run.memberOf(type, action);
  return member && isCallable(member.kind) ? handlerFor(member, type) : { name: `${controller}#${action}` };
}

/** A group's `:name` settings are the patterns that its parameters must fit. */
function constraintsIn({ named }: Call): Settings {
  const given = named.get('constraints');
  const pairs = [...named, ...(given?.is === 'list' ? given.keys : [])];
  return Object.fromEntries(
    pairs.flatMap(([key, value]) => (textOf(value).startsWith(REGEX) ? [[`:${key}`, textOf(value).slice(1, -1)]] : [])),
  );
}

function add(call: Call, settings: Settings, methods: string[], path: string, handler: Handler): Endpoint {
  const constraints = Object.entries({ ...settings, ...constraintsIn(call) }).filter(([key]) => key.startsWith(':'));
  // `(/:locale)` brings its own slash, and `/(:locale)` means the same.
  const whole = `/${path}`
    .replace(/\/+/g, '/')
    .replace(/\/\(\/?(?!\.)/g, '(/')
    .replace(/(?<=.)\/$/, '');
  const endpoint = addEndpoint(call, methods, whole, handler);
  endpoint.constraints = Object.fromEntries(constraints.map(([key, value]) => [key.slice(1), value]));
  return endpoint;
}

/** The settings inside a resource's `member`, `collection` or `new`, or for what is nested in it. */
function at(settings: Settings, level: string): Settings {
  const path = settings[`${level}Path`];
  return path === undefined ? settings : { ...settings, path, level };
}

/** Directly inside a resource, a scope or another resource is nested in it. */
const nested = (settings: Settings): Settings =>
  /^resources?$/.test(settings.level ?? '') ? at(settings, 'nested') : settings;

/** Paths are kept whole in the settings, since a shallow resource leaves its parents' behind. */
function open(call: Call, settings: Settings): void {
  const router = subgroup(call, '', settings);
  fill(call, router, blockOf(call));
}

const match =
  (absent: string[]): Action =>
  (call) => {
    const { named, router } = call;
    const outer = router.settings;
    const level = optionOf(call, 'on') || { resources: 'nested', resource: 'member' }[outer.level as string];
    const settings = level === undefined ? outer : at(outer, level);
    // In `get 'path' => 'posts#show'`, the first key is the path.
    const [pair] = namesIn(call).length === 0 ? named : [];
    for (const name of pair === undefined ? namesIn(call) : [pair[0]]) {
      const to =
        pair?.[1] ?? named.get('to') ?? (settings.to === undefined ? undefined : { is: 'text', text: settings.to });
      const words = name.replace(/^\/|\(\.:format\)$/g, '').replaceAll('-', '_');
      let controller = optionOf(call, 'controller', settings.controller);
      let action = optionOf(call, 'action', settings.action);
      if (to?.is === 'text') [controller, action] = to.text.includes('#') ? to.text.split('#') : [controller, to.text];
      else if (action === '' && /^\w+(?:\/\w+)+$/.test(words))
        [controller, action] = [folderOf(words), words.split('/').at(-1)!];
      const handler =
        to === undefined || to.is === 'text'
          ? actionOf(call, below(settings.module, controller || (settings.controller ?? '')), action || words)
          : to.is === 'unknown'
            ? { name: to.name || '(inline)' }
            : handlerOf(to);
      const isCanonical =
        settings.level !== 'nested' &&
        settings.level !== undefined &&
        named.get('path') === undefined &&
        /^(?:index|create|new|show|update|destroy)$/.test(name) &&
        call.source.text.split('\n')[call.site.line - 1].includes(`:${name}`);
      const path = joinPaths(settings.path ?? '', isCanonical ? '' : optionOf(call, 'path', name));
      add(call, settings, absent[0] === ANY_METHOD ? methodsOf(named.get('via')) : absent, path, handler);
    }
  };

const root: Action = (call) => {
  const named = new Map(call.named);
  if (call.args[0] !== undefined) named.set('to', call.args[0]);
  const router = subgroup(call, '', { level: 'root' });
  match([named.has('via') ? ANY_METHOD : 'GET'])({ ...call, router, named, args: [{ is: 'text', text: '/' }] });
};

const ACTIONS: [action: string, methods: string[], level: string, ending: string][] = [
  ['index', ['GET'], 'collection', ''],
  ['create', ['POST'], 'collection', ''],
  ['new', ['GET'], 'new', ''],
  ['edit', ['GET'], 'member', 'edit'],
  ['show', ['GET'], 'member', ''],
  ['update', ['PATCH', 'PUT'], 'member', ''],
  ['destroy', ['DELETE'], 'member', ''],
];

function useConcerns(call: Call, router: Router, names: string[]): void {
  for (const name of names) fill(call, router, call.run.held.get(`concern ${name}`));
}

const resources: Action = (call) => {
  const { named } = call;
  const isPlural = call.name === 'resources';
  const outer = nested(call.router.settings);
  for (const name of namesIn(call)) {
    const isShallow = named.has('shallow') ? isOn(named.get('shallow')) : outer.shallow === 'yes';
    const [segment, parameter] = [optionOf(call, 'path', name), optionOf(call, 'param', 'id')];
    const collectionPath = joinPaths(outer.path ?? '', segment);
    const base = isShallow && isPlural ? joinPaths(outer.shallowPath ?? '', segment) : collectionPath;
    const owner = pluralize.singular(optionOf(call, 'as', name));
    const pathName = (action: string) => textOf(entryOf(named.get('path_names'), action), action);
    const settings: Settings = {
      ...outer,
      ...constraintsIn(call),
      level: call.name,
      path: collectionPath,
      module: below(outer.module, optionOf(call, 'module')),
      controller: optionOf(call, 'controller', isPlural ? name : pluralize.plural(name)),
      shallow: isShallow ? 'yes' : '',
      collectionPath,
      newPath: joinPaths(collectionPath, pathName('new')),
      memberPath: isPlural ? `${base}/:${parameter}` : base,
      nestedPath: isPlural ? `${base}/:${owner}_${parameter}` : base,
    };
    const router = subgroup(call, '', settings);
    fill(call, router, blockOf(call));
    useConcerns(call, router, textsOf(named.get('concerns')));
    const isOwn = named.has('only') || named.has('except');
    const [only, except] = ['only', 'except'].map((key) =>
      isOwn ? named.get(key) && textsOf(named.get(key)) : outer[key]?.split(' '),
    );
    for (const [action, methods, level, ending] of ACTIONS) {
      if (
        (only && !only.includes(action) && !only.includes(HOLE)) ||
        except?.includes(action) ||
        (action === 'index' && !isPlural)
      )
        continue;
      const path = joinPaths(settings[`${level}Path`], ending && pathName(ending));
      const handler = actionOf(call, below(settings.module, settings.controller), action);
      add(call, settings, methods, path, handler).isDoubted = [only, except].some((each) => each?.includes(HOLE));
    }
  }
};

const scope: Action = (call) => {
  const isNamespace = call.name === 'namespace';
  const outer = isNamespace ? nested(call.router.settings) : call.router.settings;
  const name = call.name === 'scope' || isNamespace ? namesIn(call).join('/') : '';
  const path = optionOf(call, 'path', name);
  const settings: Settings = { ...outer, ...constraintsIn(call) };
  for (const key of ['controller', 'action', 'to', 'only', 'except'])
    if (call.named.has(key)) settings[key] = textsOf(call.named.get(key)).join(' ');
  if (call.name === 'controller') settings.controller = namesIn(call)[0];
  if (call.name === 'shallow' || isOn(call.named.get('shallow'))) settings.shallow = 'yes';
  settings.module = below(outer.module, optionOf(call, 'module', isNamespace ? name : ''));
  settings.path = joinPaths(outer.path ?? '', path);
  // A scope directly inside a resource stands before the resource's parameter.
  if (/^resources?$/.test(outer.level ?? '') && path !== '')
    for (const key of ['collectionPath', 'memberPath', 'nestedPath'])
      settings[key] = outer[key].replace(outer.path, settings.path);
  if (outer.level === undefined || call.named.has('shallow_path'))
    settings.shallowPath = joinPaths(outer.shallowPath ?? '', optionOf(call, 'shallow_path', path));
  open(call, settings);
};

const level: Action = (call) => open(call, at(call.router.settings, call.name));

const mount: Action = (call) => {
  const { args, named, router, source, site } = call;
  const prefix = joinPaths(router.settings.path ?? '', textOf(named.get('at') ?? [...named.values()][0], HOLE));
  const name = /mount\W+([\w:]+)/.exec(source.text.split('\n')[site.line - 1])?.[1] ?? handlerOf(args[0]).name;
  addMount(
    call,
    prefix,
    { is: 'unknown', name, wraps: [{ is: 'router', router: engineNamed(call, name) }] },
    { otherwise: partOfLibrary(prefix.replace(/\/?$/, '/')) },
  );
};

function engineNamed({ run, framework }: Call, name: string): Router {
  const known = run.held.get(`engine ${name}`);
  if (known?.is === 'router') return known.router;
  // Its controllers are in the namespace that it isolates, which as a rule is the one that it stands in.
  const pathOf = (written: string) =>
    written
      .replace(/(?<=[a-z])[A-Z]/g, '_$&')
      .replace(/^::/, '')
      .replaceAll('::', '/')
      .toLowerCase();
  const file = run.snapshot.paths().find((path) => endsWithPath(path, `lib/${pathOf(name)}.rb`));
  const isolated = file && (/^\s*isolate_namespace[ (]+([\w:]+)/m.exec(textAt(run.snapshot, file))?.[1] ?? '');
  const module = isolated === undefined ? folderOf(pathOf(name)) : pathOf(isolated);
  const router = run.newRouter(framework, '', false, { module });
  run.held.set(`engine ${name}`, { is: 'router', router });
  return router;
}

/** `Rails.application.routes.draw do`, and `draw :admin` inside it. */
export const railsDraw: Action = (call) => {
  const { run, framework, source, site, args } = call;
  if (args[0]?.is === 'text') {
    const folder = source.path.replace(/(?<=config\/routes)(?:\.rb|\/.*)$/, '');
    return void run.include(`${folder}/${args[0].text}.rb`);
  }
  const engine = /([\w:]+::Engine)\.routes/.exec(source.text.split('\n')[site.line - 1])?.[1];
  fill(call, engine === undefined ? run.newRouter(framework, '', true) : engineNamed(call, engine), blockOf(call));
};

/** A gem's own call, such as `devise_for`, declares routes that we cannot see. */
const ofGem: Action = (call) => {
  const path = joinPaths(call.router.settings.path ?? '', optionOf(call, 'path', namesIn(call)[0] ?? ''));
  add(call, {}, [ANY_METHOD], `${path}/${HOLE}`, { name: call.name });
  fill(call, call.router, blockOf(call));
};

/** For each of Devise's controllers: method, path and action. */
const DEVISE: Record<string, string[]> = {
  sessions: ['GET sign_in new', 'POST sign_in create', 'DELETE sign_out destroy'],
  passwords: ['GET password/new new', 'GET password/edit edit', 'PATCH,PUT password update', 'POST password create'],
  registrations: [
    'GET cancel cancel',
    'GET sign_up new',
    'GET edit edit',
    'PATCH,PUT  update',
    'DELETE  destroy',
    'POST  create',
  ],
  confirmations: ['GET confirmation/new new', 'GET confirmation show', 'POST confirmation create'],
  unlocks: ['GET unlock/new new', 'GET unlock show', 'POST unlock create'],
};

/** The model decides which of Devise's routes there are, but those that the call names are sure. */
const devise: Action = (call) => {
  const [controllers, only] = [call.named.get('controllers'), textsOf(call.named.get('only'))];
  const named = only.length > 0 ? only : controllers?.is === 'list' ? [...controllers.keys.keys()] : [];
  const skipped = textsOf(call.named.get('skip'));
  const base = joinPaths(call.router.settings.path ?? '', optionOf(call, 'path', namesIn(call)[0] ?? ''));
  const renamed = (word: string): string => textOf(entryOf(call.named.get('path_names'), word), word);
  for (const name of named.filter((each) => Object.hasOwn(DEVISE, each) && !skipped.includes(each))) {
    const controller = textOf(entryOf(controllers, name), `devise/${name}`);
    const own = name === 'registrations' ? textOf(entryOf(call.named.get('path_names'), 'registration')) : '';
    for (const [methods, path, action] of DEVISE[name].map((row) => row.split(' ')))
      add(
        call,
        {},
        methods.split(','),
        `${base}/${own}/${path.replace(/\w+/g, renamed)}`,
        actionOf(call, controller, action),
      );
  }
  if (only.length === 0 || only.some((name) => !Object.hasOwn(DEVISE, name))) ofGem(call);
};

const each = (names: string, action: Action) => Object.fromEntries(names.split(' ').map((name) => [name, action]));

export const RAILS_CALLS: Record<string, Action> = {
  ...verbs(match),
  ...each('resources resource', resources),
  ...each('scope namespace controller constraints defaults shallow with_options', scope),
  ...each('member collection new nested', level),
  devise_for: devise,
  use_doorkeeper: ofGem,
  match: match([ANY_METHOD]),
  root,
  mount,
  draw: railsDraw,
  concern: (call) => void call.run.held.set(`concern ${namesIn(call)[0]}`, blockOf(call) ?? call.args[0]),
  concerns: (call) => useConcerns(call, call.router, namesIn(call)),
};
