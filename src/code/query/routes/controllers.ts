// What the annotations of Spring, JAX-RS, NestJS, Symfony and actix mean, with the prefixes that are set elsewhere.
import { isTestPath } from '../../graph/test-code.ts';
import { idOf, textAt } from '../../lookup.ts';
import { isWithin, nearestTo } from '../../paths.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable } from '../../scan/format.ts';
import { typeIn, VERBS } from './actions.ts';
import {
  adderFor,
  addUnmounted,
  type Annotation,
  annotationsOf,
  type Controller,
  controllerOf,
  controllersIn,
  find,
  valueIn,
} from './annotations.ts';
import type { Framework } from './framework.ts';
import { operationFor } from './generated-apis.ts';
import type { Interpreter } from './interpreter.ts';
import { settingIn, yamlAt } from './settings.ts';
import { pathsHolding } from './source.ts';
import { readRouteFiles } from './symfony-files.ts';
import {
  ANY_METHOD,
  ASSUMED,
  entryOf,
  handlerFor,
  handlerOf,
  HOLE,
  itemsOf,
  joinPaths,
  type List,
  methodsOf,
  siteKey,
  textOf,
  textsOf,
  type Value,
} from './values.ts';

/** An annotation with no path stands for the empty one. */
const pathsIn = (value: Value | undefined): string[] => (itemsOf(value).length > 0 ? textsOf(value) : ['']);

/** A setting of the JVM application that a file is in. */
function propertyOf(run: Interpreter, path: string, key: string): string | undefined {
  const base = `${/^(?:.*\/)?src\/main\//.exec(path)?.[0] ?? ''}resources/application`;
  const lines = textAt(run.snapshot, `${base}.properties`).split('\n');
  const written = lines
    .map((line) => /^\s*([^=:\s]+)\s*[=:]\s*(.*?)\s*$/.exec(line))
    .find((each) => each?.[1] === key)?.[2];
  const found = written ?? settingIn(yamlAt(run, `${base}.yml`), key) ?? settingIn(yamlAt(run, `${base}.yaml`), key);
  return typeof found === 'string' ? found : undefined;
}

/** Fills in `${name:default}`. */
function withProperties(run: Interpreter, path: string, written: string): string {
  return written.replace(/\$\{([^:{}]+)(?::([^{}]*))?\}/g, (_, key: string, fallback?: string) => {
    const found = propertyOf(run, path, key);
    return found?.includes('${') ? HOLE : (found ?? (fallback === undefined ? HOLE : fallback + ASSUMED));
  });
}

/** An interface or a base class declares routes for the controllers that inherit from it. */
function withoutInherited(run: Interpreter, controllers: Controller[]): Controller[] {
  const bases = new Set(controllers.flatMap(({ definition }) => run.resolver.types.ancestorsOf(definition)).map(idOf));
  return controllers.filter(
    (each) => !bases.has(idOf(each.definition)) || find({ annotations: each.own }, /Controller$/),
  );
}

const MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/;

/** What the settings put before every path of the application that a file is in. */
export function springRootOf(run: Interpreter, path: string): string {
  const keys = ['server.servlet.context-path', 'spring.mvc.servlet.path', 'spring.webflux.base-path'];
  return withProperties(run, path, keys.map((key) => propertyOf(run, path, key) ?? '').reduce(joinPaths));
}

export const readSpring: Framework['read'] = (run, framework, paths) => {
  const add = adderFor(run, framework);
  for (const controller of withoutInherited(run, controllersIn(run, paths))) {
    if (find(controller, 'FeignClient') && !find(controller, /Controller$/)) continue;
    const { path: file } = controller.definition.file;
    const shared = find(controller, 'RequestMapping');
    const root = springRootOf(run, file);
    // The mappings stand on an interface that is generated in the build, or is a library's.
    const isMappedElsewhere =
      find(controller, /Controller$/) &&
      run.libraryTypesOf(controller.definition).some((name) => /(?:Api|Resource|Controller|Operations)$/.test(name));
    for (const method of controller.methods) {
      const mapping = find(method, MAPPING);
      if (mapping === undefined) {
        const site = { path: method.definition.file.path, line: method.definition.line };
        if (!isMappedElsewhere || !(find(method, 'Override') || method.definition.has(Flag.Override))) continue;
        const operation = operationFor(run, file, method.definition.name);
        // Whether the generator maps the document's base on the interface depends on its version and its options.
        const base = operation?.base.replace(/\/$/, '') ? HOLE : '';
        for (const prefix of shared ? pathsIn(valueIn(shared, 'value', 'path')) : [base]) {
          const path = withProperties(run, file, [root, prefix, operation?.path ?? HOLE].reduce(joinPaths));
          add(method.definition, { methods: [operation?.method ?? ANY_METHOD], path, site }, controller.definition);
        }
        continue;
      }
      const verb = MAPPING.exec(mapping.name)![1].toUpperCase();
      const methods =
        verb === 'REQUEST' ? methodsOf(mapping.named.get('method') ?? shared?.named.get('method')) : [verb];
      for (const prefix of pathsIn(valueIn(shared, 'value', 'path')))
        for (const own of pathsIn(valueIn(mapping, 'value', 'path'))) {
          const path = withProperties(run, file, [root, prefix, own].reduce(joinPaths));
          add(method.definition, { methods, path, site: mapping.site }, controller.definition);
        }
    }
  }
};

const MAX_LOCATORS = 5;
const ROOT_SETTINGS = ['quarkus.rest.path', 'quarkus.resteasy.path', 'spring.jersey.application-path'];
const SERVLETS = ['ServletContainer', 'HttpServletDispatcher', 'setUrlPattern'];

/** Where a JAX-RS servlet is mapped, in code or in `web.xml`: the pattern `/api/*` that stands next after its name. */
function servletRoots({ snapshot }: Interpreter): { path: string; root: string }[] {
  const descriptors = snapshot.paths().filter((path) => path.endsWith('WEB-INF/web.xml'));
  return [...pathsHolding(snapshot, SERVLETS, /./), ...descriptors]
    .filter((path) => !isTestPath(path))
    .flatMap((path) => {
      const text = textAt(snapshot, path).replace(/^import .*|<filter-mapping>[^]*?<\/filter-mapping>/gm, '');
      const at = text.search(`\\b(?:${SERVLETS.join('|')})\\b`);
      return at < 0 ? [] : { path, root: /[">]((?:\/[\w.-]+)*)\/\*["<]/.exec(text.slice(at))?.[1] ?? HOLE };
    });
}

export const readJaxRs: Framework['read'] = (run, framework, paths) => {
  const add = adderFor(run, framework);
  const all = controllersIn(run, paths);
  const pathOf = (annotation: Annotation | undefined) => textOf(valueIn(annotation, 'value'));
  const applications = all.filter((each) => find(each, 'ApplicationPath'));
  const servlets = servletRoots(run);
  const located = new Set<string>();
  function addResource({ methods, definition }: Controller, prefix: string, depth: number): void {
    for (const method of methods) {
      const [verb, own] = [find(method, /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/), find(method, 'Path')];
      const path = joinPaths(prefix, pathOf(own));
      if (verb !== undefined) add(method.definition, { methods: [verb.name], path, site: verb.site }, definition);
      if (verb !== undefined || own === undefined) continue;
      // With a path and no method, it gives the resource that goes on from there.
      run.followed.add(siteKey(own.site));
      const result = run.resolver.declared(method.definition);
      if (result.is === 'instance' && depth < MAX_LOCATORS) {
        located.add(idOf(result.type));
        addResource(controllerOf(run, result.type), path, depth + 1);
      } else add(method.definition, { methods: [ANY_METHOD], path: joinPaths(path, HOLE), site: own.site });
    }
  }
  const resources = withoutInherited(run, all).filter((each) => !find(each, 'RegisterRestClient'));
  for (const resource of resources.filter((each) => find(each, 'Path'))) {
    const { path } = resource.definition.file;
    const [application] = nearestTo(path, applications, ({ definition }) => definition.file.path);
    const root = application
      ? pathOf(find(application, 'ApplicationPath'))
      : (ROOT_SETTINGS.map((key) => propertyOf(run, path, key)).find(Boolean) ??
        nearestTo(path, servlets, (each) => each.path)[0]?.root ??
        '');
    addResource(resource, joinPaths(root.replace(/\/\*$/, ''), pathOf(find(resource, 'Path'))), 0);
  }
  for (const resource of resources)
    if (!find(resource, 'Path') && !located.has(idOf(resource.definition))) addResource(resource, HOLE, 0);
};

/** The arguments of each call of a name. */
export function callsOf(run: Interpreter, framework: Framework, name: string): { path: string; given: List }[] {
  return pathsHolding(run.snapshot, [name], framework.files)
    .filter((path) => !isTestPath(path))
    .flatMap((path) => {
      const source = run.sourceAt(path)!;
      const calls = source.tokens.filter(({ text }) => text === name).map((token) => source.syntax.callAt(token));
      return calls.flatMap((call) =>
        call.is === 'call' ? { path, given: run.evaluateItems(call.items, run.scopeAt(source, call.token)) } : [],
      );
    });
}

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
  for (const { path, given } of users.length > 0 ? callsOf(run, framework, 'register') : [])
    for (const route of users.includes(path) && given.items[0]?.is === 'list' ? given.items[0].items : [])
      visit(route, '');
  return prefixes;
}

/** `/ca{/*rest}` starts with `/ca/`, and so does not hold `/cache`. */
const fixedStartOf = (pattern: string): string => pattern.replace(/(?:[({](\/)|[*({]).*/, '$1');

export const readNest: Framework['read'] = (run, framework, paths) => {
  const add = adderFor(run, framework);
  const [globals, versionings, starts] = ['setGlobalPrefix', 'enableVersioning', 'NestFactory'].map((name) =>
    name === 'NestFactory'
      ? pathsHolding(run.snapshot, [name], framework.files).map((path) => ({ path, given: undefined }))
      : callsOf(run, framework, name),
  );
  const prefixes = modulePrefixes(run, framework);
  for (const controller of controllersIn(run, paths)) {
    const mark = find({ annotations: controller.own }, 'Controller');
    if (mark === undefined) continue;
    // One repository can hold several applications, each with its own settings.
    const near = nearestTo(
      controller.definition.file.path,
      [...globals, ...versionings, ...starts],
      ({ path }) => path,
    );
    const [global, versioning] = [globals, versionings].map(
      (calls) => calls.find((each) => near.includes(each))?.given,
    );
    const [options] = versioning?.items ?? [];
    const isInPath = versioning !== undefined && /URI$|^\?$/.test(handlerOf(entryOf(options, 'type')).name);
    const letter =
      entryOf(options, 'prefix') === undefined ? 'v' : textOf(entryOf(options, 'prefix')).replace(HOLE, '');
    const [given] = mark.args;
    const excluded = entryOf(global?.items[1], 'exclude');
    const exclusions = (excluded?.is === 'list' ? excluded.items : []).map((each) =>
      joinPaths('', textOf(entryOf(each, 'path') ?? each)),
    );
    for (const method of controller.methods) {
      const verb = find(method, /^(?:Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/);
      if (verb === undefined) continue;
      const version =
        valueIn(find(method, 'Version')) ?? entryOf(given, 'version') ?? entryOf(options, 'defaultVersion');
      const versions = itemsOf(isInPath ? version : undefined).map((each) =>
        handlerOf(each).name === 'VERSION_NEUTRAL' ? '' : letter + textOf(each),
      );
      const methods = [{ All: ANY_METHOD, Sse: 'GET' }[verb.name] ?? verb.name.toUpperCase()];
      for (const part of versions.length > 0 ? versions : [''])
        for (const prefix of pathsIn(entryOf(given, 'path') ?? given))
          for (const own of pathsIn(verb.args[0])) {
            const inner = ['/', prefixes.get(idOf(controller.definition)) ?? '', prefix, own]
              .reduce(joinPaths)
              .replace(/(?<=.)\/$/, '');
            const isExcluded = exclusions.some(
              (each) => each === inner || (/[*(]/.test(each) && `${inner}/`.startsWith(fixedStartOf(each))),
            );
            const path = [isExcluded ? '' : textOf(global?.items[0]), part, inner].reduce(joinPaths);
            add(method.definition, { methods, path, site: verb.site }, controller.definition);
          }
    }
  }
};

/** Symfony before PHP 8 has `@Route("/path", methods={"GET"})` in a doc comment. */
function routesInComment(run: Interpreter, definition: Definition): Annotation[] {
  const source = run.sourceAt(definition.file.path)!;
  const first = source.extentOf(definition)?.first;
  if (first === undefined || !source.text.includes('@Route')) return [];
  const comment = Buffer.from(source.text).toString('utf8', source.tokens[first - 1]?.end, source.tokens[first].offset);
  return [...comment.matchAll(/@Route\([\s*]*(?:path\s*=\s*)?(?:"([^"]*)")?((?:"[^"]*"|[^")])*)\)/g)].map(
    ([, path = '', rest]) => {
      const methods = /methods\s*=\s*(\{[^}]*\}|"\w+")/.exec(rest)?.[1].match(/\w+/g) ?? [];
      const items = methods.map((text): Value => ({ is: 'text', text }));
      const named = new Map<string, Value>([['methods', { is: 'list', items, keys: new Map() }]]);
      return {
        name: 'Route',
        args: [{ is: 'text', text: path }],
        named,
        site: { path: source.path, line: definition.line },
      };
    },
  );
}

export const readSymfony: Framework['read'] = (run, framework, paths) => {
  const folders = readRouteFiles(run, framework);
  const add = adderFor(run, framework);
  const routesOn = (definition: Definition, annotations: Annotation[]) => [
    ...annotations.filter(({ name }) => name === 'Route'),
    ...routesInComment(run, definition),
  ];
  const pathsOf = (route: Annotation | undefined): string[] => {
    const given = valueIn(route, 'path');
    return given?.is === 'list' && given.keys.size > 0
      ? [...given.keys.values()].map((each) => textOf(each))
      : pathsIn(given);
  };
  for (const { definition: type, own, methods } of withoutInherited(run, controllersIn(run, paths))) {
    const onType = routesOn(type, own);
    const routes = methods.flatMap(({ definition, annotations }) =>
      routesOn(definition, annotations).map((route) => ({ definition, route })),
    );
    const invoked = routes.length === 0 ? run.memberOf(type, '__invoke') : undefined;
    const [shared] = invoked ? [] : onType;
    const [imported] = folders
      .filter(({ folder }) => isWithin(type.file.path, folder))
      .sort((a, b) => b.folder.length - a.folder.length);
    const outers = imported?.prefixes ?? [''];
    for (const { definition, route } of invoked
      ? onType.map((each) => ({ definition: invoked, route: each }))
      : routes) {
      const requirements = [shared, route]
        .map((each) => each?.named.get('requirements'))
        .flatMap((each) => (each?.is === 'list' ? [...each.keys] : []));
      const constraints = {
        ...imported?.constraints,
        ...Object.fromEntries(requirements.map(([name, value]) => [name, textOf(value)])),
      };
      const given = route.named.get('methods') ?? shared?.named.get('methods');
      for (const prefix of outers.flatMap((outer) => pathsOf(shared).map((each) => joinPaths(outer, each))))
        for (const path of pathsOf(route)) {
          const declared = { methods: methodsOf(given), path: prefix + path, constraints, site: route.site };
          if (imported) run.add(imported.router, { ...declared, handler: handlerFor(definition, type) });
          else add(definition, declared, type);
        }
    }
  }
};

export const readActix: Framework['read'] = (run, framework, paths) => {
  for (const path of paths)
    for (const definition of run.snapshot.facts(run.snapshot.fileAt(path)!).definitions()) {
      const annotations =
        isCallable(definition.kind) && definition.has(Flag.Decorated) ? annotationsOf(run, definition) : [];
      const routes = annotations
        .filter(({ name }) => name === 'route' || VERBS.includes(name))
        .map(({ name, args, named, site }) => {
          const written = run
            .sourceAt(path)!
            .text.split('\n')
            .slice(site.line - 1, definition.line)
            .join();
          const listed = Array.from(written.matchAll(/method\s*=\s*"(\w+)"/g), (match) => match[1]);
          // Other crates' macros of these names take `path = "ROUTES.login"`, which is code in quotes.
          const labelled = textOf(named.get('path'));
          const prefix = textOf(args[0], labelled.startsWith('/') ? labelled : HOLE);
          return { methods: name === 'route' ? listed : [name.toUpperCase()], path: prefix, site };
        });
      addUnmounted(run, framework, definition, routes);
    }
};
