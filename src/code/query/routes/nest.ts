// NestJS' controllers, with the prefixes and versions of the applications that serve them.
import { importersOf, lateImportersOf } from '../../graph/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { factsAt, idOf, textAt } from '../../lookup.ts';
import { nearestTo } from '../../paths.ts';
import { typeIn } from './actions.ts';
import { adderFor, annotationsOf, type Controller, controllersIn, find, valueIn } from './annotations.ts';
import { pathsIn } from './controllers.ts';
import { callsOf } from './declarers.ts';
import type { Framework } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import { pathsHolding } from './source.ts';
import {
  ANY_METHOD,
  entryOf,
  handlerOf,
  isFlag,
  itemsOf,
  joinPaths,
  type List,
  optionIn,
  textOf,
  type Value,
} from './values.ts';

/** The prefix that `RouterModule.register` gives each module's controllers. */
function modulePrefixes(run: Interpreter, framework: Framework): Map<string, string> {
  const prefixes = new Map<string, string>();
  function visit(route: Value, outer: string): void {
    const prefix = joinPaths(outer, textOf(entryOf(route, 'path')));
    const module = typeIn(entryOf(route, 'module') ?? route);
    const options = module && valueIn(find({ annotations: annotationsOf(run, module) }, 'Module'));
    for (const each of itemsOf(entryOf(options, 'controllers')))
      if (typeIn(each)) prefixes.set(idOf(typeIn(each)!), prefix);
    const children = entryOf(route, 'children');
    for (const child of children?.is === 'list' ? children.items : []) visit(child, prefix);
  }
  const users = pathsHolding(run.snapshot, ['RouterModule'], framework.files).filter((path) =>
    textAt(run.snapshot, path).includes('@nestjs/core'),
  );
  for (const { path, given } of users.length > 0 ? callsOf(run, framework.files, 'register') : [])
    for (const route of users.includes(path) && given.items[0]?.is === 'list' ? given.items[0].items : [])
      visit(route, '');
  return prefixes;
}

/** `/ca{/*rest}` starts with `/ca/`, and so does not hold `/cache`. */
const fixedStartOf = (pattern: string): string => pattern.replace(/(?:[({](\/)|[*({]).*/, '$1');

/** What `setGlobalPrefix` and `enableVersioning` are given in the application that a file starts. */
interface Application {
  path: string;
  global?: List;
  versioning?: List;
}

/** The applications whose first files lead to a file through imports. With none, the nearest have to do. */
function serving({ snapshot }: Interpreter, all: Application[], path: string): Application[] {
  const reached = new Set([path]);
  for (const each of all.length > 1 ? reached : []) {
    const file = factsAt(snapshot, each);
    // A controller is served through modules, while any file may import its types.
    for (const { path: importer } of [...importersOf(snapshot, file), ...lateImportersOf(snapshot, file)])
      if (/module|index\.\w+$/i.test(importer) || all.some((one) => one.path === importer)) reached.add(importer);
  }
  const found = all.filter((each) => reached.has(each.path));
  return found.length > 0 ? found : nearestTo(path, all, (each) => each.path);
}

function applicationsIn(run: Interpreter, framework: Framework): Application[] {
  const starts = pathsHolding(run.snapshot, ['NestFactory'], framework.files).filter(
    (path) => !isTestPath(path) && /\bNestFactory\s*\.create\s*[<(]/.test(textAt(run.snapshot, path)),
  );
  const all: Application[] = (starts.length > 0 ? starts : ['']).map((path) => ({ path }));
  for (const [key, name] of [
    ['global', 'setGlobalPrefix'],
    ['versioning', 'enableVersioning'],
  ] as const)
    for (const { path, given } of callsOf(run, framework.files, name)) {
      const importers = importersOf(run.snapshot, run.sourceAt(path)!.facts).map((each) => each.path);
      const own = all.filter((each) => (starts.includes(path) ? each.path === path : importers.includes(each.path)));
      for (const each of own.length > 0 ? own : nearestTo(path, all, (one) => one.path)) each[key] ??= given;
    }
  return all;
}

function* routesOf({ own, methods }: Controller, { global, versioning }: Application, outer: string) {
  const [options] = versioning?.items ?? [];
  const isInPath = versioning !== undefined && /URI$|^\?$/.test(handlerOf(entryOf(options, 'type')).name);
  const letter = isFlag(entryOf(options, 'prefix')) ? '' : textOf(entryOf(options, 'prefix'), 'v');
  const [given] = find({ annotations: own }, 'Controller')!.args;
  const excluded = optionIn(global?.items[1], 'exclude');
  const exclusions = (excluded?.is === 'list' ? excluded.items : []).map((each) => ({
    path: joinPaths('/', textOf(entryOf(each, 'path') ?? each)),
    method: /GET|POST|PUT|PATCH|DELETE/.exec(handlerOf(entryOf(each, 'method')).name)?.[0],
  }));
  for (const method of methods) {
    const verb = find(method, /^(?:Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/);
    if (verb === undefined) continue;
    const version = valueIn(find(method, 'Version')) ?? entryOf(given, 'version') ?? entryOf(options, 'defaultVersion');
    const versions = itemsOf(isInPath ? version : undefined).map((each) =>
      handlerOf(each).name === 'VERSION_NEUTRAL' ? '' : letter + textOf(each),
    );
    const name = { All: ANY_METHOD, Sse: 'GET' }[verb.name] ?? verb.name.toUpperCase();
    const patterns = exclusions.filter((each) => (each.method ?? name) === name).map(({ path }) => path);
    for (const part of versions.length > 0 ? versions : [''])
      for (const prefix of pathsIn(entryOf(given, 'path') ?? given))
        for (const end of pathsIn(verb.args[0])) {
          const inner = ['/', outer, prefix, end].reduce(joinPaths).replace(/(?<=.)\/$/, '');
          const isExcluded = patterns.some(
            (each) => each === inner || (/[*(]/.test(each) && `${inner}/`.startsWith(fixedStartOf(each))),
          );
          const path = [isExcluded ? '' : textOf(global?.items[0]), part, inner].reduce(joinPaths);
          const isDoubted = excluded !== undefined && excluded.is !== 'list';
          yield { handler: method.definition, methods: [name], path, site: verb.site, isDoubted };
        }
  }
}

export const readNest: Framework['read'] = (run, framework, paths) => {
  const applications = applicationsIn(run, framework);
  const adders = new Map(applications.map((each) => [each, adderFor(run, framework)]));
  const prefixes = modulePrefixes(run, framework);
  for (const controller of controllersIn(run, paths)) {
    const { definition, own } = controller;
    for (const each of find({ annotations: own }, 'Controller') ? serving(run, applications, definition.file.path) : [])
      for (const { handler, ...declared } of routesOf(controller, each, prefixes.get(idOf(definition)) ?? ''))
        adders.get(each)!(handler, declared, definition);
  }
};
