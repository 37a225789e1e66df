// What the annotations of Spring, JAX-RS, Symfony and actix mean, with the prefixes that are set elsewhere.
import { isTestPath } from '../../graph/test-code.ts';
import { idOf, textAt } from '../../lookup.ts';
import { isWithin, lastPart, nearestTo } from '../../paths.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable } from '../../scan/format.ts';
import { VERBS } from './actions.ts';
import {
  adderFor,
  addUnmounted,
  type Annotated,
  type Annotation,
  annotationsOf,
  type Controller,
  controllerOf,
  controllersIn,
  find,
  valueIn,
} from './annotations.ts';
import { onlyIf } from './branches.ts';
import type { Framework } from './framework.ts';
import { operationFor } from './generated-apis.ts';
import type { Interpreter } from './interpreter.ts';
import { pathsHolding } from './source.ts';
import { applicationsOf, propertyOf, springRootOf, withProperties } from './spring-settings.ts';
import { readRouteFiles, withParameters } from './symfony-files.ts';
import {
  ANY_METHOD,
  type Branch,
  type Endpoint,
  handlerFor,
  handlerOf,
  HOLE,
  itemsOf,
  joinPaths,
  methodsOf,
  siteKey,
  textOf,
  textsOf,
  type Value,
} from './values.ts';

/** An annotation with no path stands for the empty one. */
export const pathsIn = (value: Value | undefined): string[] => (itemsOf(value).length > 0 ? textsOf(value) : ['']);

/** An interface or a base class declares routes for the controllers that inherit from it. */
function withoutInherited(run: Interpreter, controllers: Controller[]): Controller[] {
  const bases = new Set(controllers.flatMap(({ definition }) => run.resolver.types.ancestorsOf(definition)).map(idOf));
  return controllers.filter(
    (each) => !bases.has(idOf(each.definition)) || find({ annotations: each.own }, /Controller$/),
  );
}

/** Its mappings stand on an interface that is generated in the build, or is a library's. */
const hasUnseenMappings = (run: Interpreter, type: Definition): boolean =>
  run.libraryTypesOf(type).some((name) => /(?:Api|Resource|Controller|Operations)$/.test(name));

const overrides = (method: Annotated): boolean =>
  Boolean(find(method, 'Override')) || method.definition.has(Flag.Override);

const MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/;

/** `@Profile("dev")` and `@ConditionalOnProperty("a.b")` */
function branchOf({ annotations }: Controller): Branch | undefined {
  const marks = annotations.filter(({ name }) => /^(?:Profile$|Conditional(?!OnMissingBean|OnWebApp))/.test(name));
  const wordsOf = ({ args, named }: Annotation) =>
    [...args, ...named.values()].flatMap(itemsOf).map((each) => handlerOf(each).name);
  const conditions = marks.map((each) => `@${each.name}(${wordsOf(each).join(', ')})`);
  return conditions.length > 0 ? onlyIf(conditions.join(' and ')) : undefined;
}

export const readSpring: Framework['read'] = (run, framework, paths) => {
  const add = adderFor(run, framework);
  for (const controller of withoutInherited(run, controllersIn(run, paths))) {
    const { definition: type, methods: members } = controller;
    const isController = find(controller, /Controller$/) !== undefined;
    if (find(controller, 'FeignClient') && !isController) continue;
    const shared = find(controller, 'RequestMapping');
    const prefixes = pathsIn(valueIn(shared, 'value', 'path'));
    // Mappings are served only on a bean, and may otherwise describe a client's requests.
    const isDoubted = !isController && !find(controller, /^(?:Component|Service|\w*Endpoint)$/);
    const addAt = (handler: Definition, inner: string, declared: Pick<Endpoint, 'methods' | 'site'>): void => {
      const wholeIn = (file: string) => withProperties(run, file, joinPaths(springRootOf(run, file), inner));
      for (const path of new Set(applicationsOf(run, type.file.path).map(wholeIn)))
        add(handler, { ...declared, path, isDoubted, branch: branchOf(controller) }, type);
    };
    const isMappedElsewhere = isController && hasUnseenMappings(run, type);
    for (const method of members) {
      const { definition } = method;
      const mapping = find(method, MAPPING);
      if (mapping === undefined) {
        const site = { path: definition.file.path, line: definition.line };
        if (!isMappedElsewhere || !overrides(method)) continue;
        const operation = operationFor(run, type.file.path, definition.name);
        // Whether the generator maps the document's base on the interface depends on its version and its options.
        const base = operation?.base.replace(/\/$/, '') ? HOLE : '';
        for (const prefix of shared ? prefixes : [base])
          addAt(definition, joinPaths(prefix, operation?.path ?? HOLE), {
            methods: [operation?.method ?? ANY_METHOD],
            site,
          });
        continue;
      }
      const verb = MAPPING.exec(mapping.name)![1].toUpperCase();
      const methods =
        verb === 'REQUEST' ? methodsOf(mapping.named.get('method') ?? shared?.named.get('method')) : [verb];
      for (const prefix of prefixes)
        for (const own of pathsIn(valueIn(mapping, 'value', 'path')))
          addAt(definition, joinPaths(prefix, own), { methods, site: mapping.site });
    }
  }
};

const MAX_LOCATORS = 5;
const JAX_VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const ROOT_SETTINGS = ['quarkus.rest.path', 'quarkus.resteasy.path', 'spring.jersey.application-path'];
const SERVLETS = ['ServletContainer', 'HttpServletDispatcher', 'setUrlPattern'];

/** Where a JAX-RS servlet is mapped, in code or in `web.xml`: the pattern `/api/*` that stands next after its name. */
function servletRoots({ snapshot }: Interpreter): { path: string; root: string }[] {
  const descriptors = snapshot.paths().filter((path) => path.endsWith('WEB-INF/web.xml'));
  return [...pathsHolding(snapshot, SERVLETS, /./), ...descriptors]
    .filter((path) => !isTestPath(path))
    .flatMap((path) => {
      const text = textAt(snapshot, path).replace(/^import .*|<filter-mapping>[^]*?<\/filter-mapping>/gm, '');
      const servlets = [...text.matchAll(new RegExp(`\\b(?:${SERVLETS.join('|')})\\b`, 'g'))];
      if (servlets.length === 0) return [];
      const patterns = text
        .slice(servlets[0].index)
        .replace(/^.*\b(?:add|new )\w*Filter.*/gm, '')
        .matchAll(/[">]((?:\/[\w.-]+)*)\/\*["<]/g);
      const roots = Array.from(patterns, ([, root]) => root).slice(0, servlets.length);
      return (roots.length > 0 ? roots : [HOLE]).map((root) => ({ path, root }));
    });
}

export const readJaxRs: Framework['read'] = (run, framework, paths) => {
  const add = adderFor(run, framework);
  const all = controllersIn(run, paths);
  const pathOf = (annotation: Annotation | undefined) => textOf(valueIn(annotation, 'value'));
  const applications = all.filter((each) => find(each, 'ApplicationPath'));
  const servlets = servletRoots(run);
  const located = new Set<string>();
  function addResource({ methods, definition }: Controller, prefix: string, isDoubted: boolean, depth = 0): void {
    for (const method of methods) {
      const [verb, own] = [find(method, JAX_VERB), find(method, 'Path')];
      const path = joinPaths(prefix, pathOf(own));
      if (verb !== undefined)
        add(method.definition, { methods: [verb.name], path, site: verb.site, isDoubted }, definition);
      if (verb !== undefined || own === undefined) continue;
      // With a path and no method, it gives the resource that goes on from there.
      run.followed.add(siteKey(own.site));
      const result = run.resolver.declared(method.definition);
      if (result.is === 'instance' && depth < MAX_LOCATORS) {
        located.add(idOf(result.type));
        addResource(controllerOf(run, result.type), path, isDoubted, depth + 1);
      } else add(method.definition, { methods: [ANY_METHOD], path: joinPaths(path, HOLE), site: own.site });
    }
  }
  const resources = withoutInherited(run, all).filter((each) => !find(each, 'RegisterRestClient'));
  for (const resource of resources.filter((each) => find(each, 'Path'))) {
    const { path } = resource.definition.file;
    const setting = ROOT_SETTINGS.map((key) => propertyOf(run, path, key)).find(Boolean);
    const declared = nearestTo(path, applications, ({ definition }) => definition.file.path);
    const mapped = setting
      ? [withProperties(run, path, setting)]
      : nearestTo(path, servlets, (each) => each.path).map(({ root }) => root);
    const roots = [
      ...new Set(declared.length > 0 ? declared.map((each) => pathOf(find(each, 'ApplicationPath'))) : mapped),
    ];
    // Which of several applications takes a resource is not read. One whose path ends as a folder is named is likeliest.
    const root = roots.findLast((each) => path.includes(`/${lastPart(each)}/`)) ?? roots[0] ?? '';
    const parts = [
      propertyOf(run, path, 'quarkus.http.root-path') ?? '',
      root.replace(/\/\*$/, ''),
      pathOf(find(resource, 'Path')),
    ];
    addResource(resource, parts.reduce(joinPaths), roots.length > 1);
  }
  for (const resource of resources)
    if (!find(resource, 'Path') && !located.has(idOf(resource.definition))) addResource(resource, HOLE, false);
  for (const { definition: type, methods } of resources.filter((each) => hasUnseenMappings(run, each.definition)))
    for (const { definition } of methods.filter((each) => overrides(each) && !find(each, JAX_VERB))) {
      const operation = operationFor(run, type.file.path, definition.name);
      const site = { path: definition.file.path, line: definition.line };
      add(definition, { methods: [operation?.method ?? ANY_METHOD], path: HOLE + (operation?.path ?? ''), site }, type);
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
    // Where the files of routes import other controllers and not this one, something else has to place it.
    const outers = imported?.prefixes ?? [folders.length > 0 ? HOLE : ''];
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
          const declared = {
            methods: methodsOf(given),
            path: withParameters(run, type.file.path, prefix + path),
            constraints,
            site: route.site,
          };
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
