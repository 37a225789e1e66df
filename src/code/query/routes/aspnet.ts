// ASP.NET's controllers, by attribute and by convention, and its Razor pages.
import { definitionsNamed, idOf, textAt } from '../../lookup.ts';
import { isWithin } from '../../paths.ts';
import { projectFor } from '../../project/project.ts';
import { Flag, Kind } from '../../scan/format.ts';
import {
  adderFor,
  type Annotated,
  type Annotation,
  type Controller,
  controllersIn,
  find,
  homeOf,
  valueIn,
} from './annotations.ts';
import { callsOf } from './declarers.ts';
import type { Framework } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import { ANY_METHOD, entryOf, HOLE, joinPaths, methodsOf, textOf } from './values.ts';

const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;
const DEFAULT_PATTERN = '{controller=Home}/{action=Index}/{id?}';

const templateOf = (annotation: Annotation | undefined): string | undefined => {
  const given = valueIn(annotation, 'template');
  return given && textOf(given);
};
const isAbsolute = (template: string): boolean => /^~?\//.test(template);

/** The methods and the template of each route that an action's attributes declare. With no template, it has the class's. */
function selectorsOf({
  annotations,
}: Annotated): { methods: string[]; template?: string; site?: Annotation['site'] }[] {
  const verbs = annotations.filter(({ name }) => VERB.test(name));
  const methodOf = ({ name }: Annotation) => VERB.exec(name)![1].toUpperCase();
  const bare = verbs.filter((each) => templateOf(each) === undefined);
  const accepted = annotations
    .filter(({ name }) => name === 'AcceptVerbs')
    .flatMap(({ args }) => args.flatMap((each) => methodsOf(each)));
  const shared = [...bare.map(methodOf), ...accepted];
  const routes = annotations.filter(({ name }) => name === 'Route');
  const selectors = [
    ...verbs
      .filter((each) => !bare.includes(each))
      .map((each) => ({ methods: [methodOf(each)], template: templateOf(each), site: each.site })),
    ...routes.map((each) => ({
      methods: shared.length > 0 ? shared : [ANY_METHOD],
      template: templateOf(each),
      site: each.site,
    })),
  ];
  if (routes.length > 0 || (selectors.length > 0 && shared.length === 0)) return selectors;
  return [...selectors, { methods: shared.length > 0 ? shared : [ANY_METHOD], site: bare[0]?.site }];
}

function isPublic(run: Interpreter, { definition }: Annotated, word = 'public'): boolean {
  const source = run.sourceAt(definition.file.path)!;
  const extent = source.extentOf(definition);
  return extent !== undefined && source.tokens.slice(extent.first, extent.name).some(({ text }) => text === word);
}

function isController(run: Interpreter, controller: Controller): boolean {
  const { definition } = controller;
  const isMarked = definition.name.endsWith('Controller') || find(controller, /^(?:Api)?Controller$/) !== undefined;
  const hasVerbs = controller.methods.some((method) => find(method, VERB));
  return (
    definition.kind === Kind.Class &&
    (isMarked || hasVerbs) &&
    !isPublic(run, controller, 'abstract') &&
    !find(controller, 'NonController')
  );
}

/** `Pages/Orders/Index.cshtml` answers `/Orders`, with the `OnGet` and `OnPost` of its model. */
function readPages(run: Interpreter, add: ReturnType<typeof adderFor>, framework: Framework): void {
  for (const path of run.snapshot.paths()) {
    const [, area = '', page] = /(?:Areas\/([^/]+)\/)?(?<![^/])Pages\/(.*)\.cshtml$/.exec(path) ?? [];
    const text = page === undefined ? '' : textAt(run.snapshot, path);
    const directive = /^\s*@page\b[ \t]*(?:"([^"]*)")?/m.exec(text);
    if (directive === null) continue;
    const [, template = ''] = directive;
    const own = joinPaths(area, page);
    const routes = isAbsolute(template)
      ? [template.replace('~', '')]
      : [...new Set([own.replace(/\/Index$/, ''), own])].map((each) => joinPaths(each, template));
    const model = definitionsNamed(run.snapshot, /^@model\s+(?:\w+\.)*(\w+)/m.exec(text)?.[1] ?? '').find(
      ({ file }) => file.path === `${path}.cs`,
    );
    const handlers = (model?.file.definitions() ?? []).filter(
      ({ name, kind }) => kind === Kind.Method && /^On(?:Get|Post|Put|Delete)/.test(name),
    );
    const site = { path, line: 1 };
    for (const route of routes) {
      for (const handler of handlers) {
        const [, verb, name] = /^On(Get|Post|Put|Delete)(\w*?)(?:Async)?$/.exec(handler.name) ?? ['', ANY_METHOD, ''];
        // A named handler is chosen by the path or, failing that, by the query.
        const named = name === '' ? route : route.replace(/\{handler\??\}/, name);
        add(handler, { methods: [verb.toUpperCase()], path: named, site, isFallback: name !== '' && named === route });
      }
      if (!handlers.some(({ name }) => name.startsWith('OnGet')))
        run.add(run.newRouter(framework, '', true), {
          methods: ['GET'],
          path: route,
          site,
          handler: { name: '(page)', site },
        });
    }
  }
}

export const readAspNet: Framework['read'] = (run, framework, paths) => {
  const add = adderFor(run, framework);
  const conventions = ['MapControllerRoute', 'MapAreaControllerRoute', 'MapRoute', 'MapDefaultControllerRoute'].flatMap(
    (name) =>
      callsOf(run, framework.files, name).map(({ path, given }) => {
        const written =
          given.keys.get('pattern') ??
          given.keys.get('template') ??
          given.keys.get('url') ??
          given.items[name.includes('Area') ? 2 : 1];
        return {
          home: homeOf(run, path),
          file: run.snapshot.facts(run.snapshot.fileAt(path)!),
          pattern: textOf(written, DEFAULT_PATTERN),
          defaults: given.keys.get('defaults') ?? given.items[2],
        };
      }),
  );
  const controllers = controllersIn(run, paths).filter((each) => isController(run, each));
  // It respells the names that stand for tokens, as a rule with dashes between their words.
  const respells = callsOf(run, framework.files, 'RouteTokenTransformerConvention').length > 0;
  const seen = new Set<string>();
  for (const controller of controllers) {
    const { definition: type, own } = controller;
    const named = ({ name }: Annotation) => name === 'Route' || name === 'RoutePrefix';
    const prefixes = (own.some(named) ? own.filter(named) : controller.annotations.filter(named).slice(0, 1)).map(
      (each) => templateOf(each) ?? '',
    );
    // A library's controllers are served by the applications that refer to it.
    const ofHome = conventions.filter(({ home }) => isWithin(type.file.path, home));
    const patterns =
      ofHome.length > 0 ? ofHome : conventions.filter(({ file }) => projectFor(run.snapshot).canSee(file, type.file));
    for (const method of controller.methods) {
      const { definition } = method;
      const isAction = definition.kind === Kind.Method && !definition.has(Flag.Static) && isPublic(run, method);
      const isFilter = /^(?:Dispose|OnAction\w+)$/.test(definition.name) || find(method, 'NonAction');
      const isUnmarked = !type.name.endsWith('Controller') && !find(method, VERB);
      if (!isAction || isFilter || isUnmarked || seen.size === seen.add(idOf(type) + idOf(definition)).size) continue;
      const values: Record<string, string> = {
        controller: type.name.replace(/Controller$/, ''),
        action: templateOf(find(method, 'ActionName')) ?? definition.name.replace(/Async$/, ''),
        area: templateOf(find(controller, 'Area')) ?? '',
      };
      const byConvention = (): string[] =>
        patterns.flatMap(({ pattern, defaults }) => {
          const fits = (key: string) =>
            pattern.includes(`{${key}`) || textOf(entryOf(defaults, key)).toLowerCase() === values[key].toLowerCase();
          if (!Object.keys(values).every(fits) || (pattern.includes('{area') && values.area === '')) return [];
          const filled = (each: string) =>
            each.replace(/\{(controller|action|area)\b[^}]*\}/g, (_, key: string) => values[key]);
          // What has its default value can be left off the end.
          const forms = [pattern];
          for (
            let form = pattern.replace(/\/\{\w+\?\}$/, ''), last;
            (last = /\/?\{(controller|action)[^=}]*=(\w+)\}$/.exec(form)) && values[last[1]] === last[2];
          )
            forms.push((form = form.slice(0, last.index)));
          return forms.map(filled);
        });
      for (const { methods, template, site = { path: definition.file.path, line: definition.line } } of selectorsOf(
        method,
      )) {
        let found = prefixes.map((prefix) => joinPaths(prefix, template ?? ''));
        if (template !== undefined && (isAbsolute(template) || prefixes.length === 0)) found = [template];
        if (found.length === 0) found = byConvention();
        if (
          found.length === 0 &&
          (run.libraryTypesOf(type).some((name) => name.includes('Controller')) || find(method, VERB))
        )
          found = [`${HOLE}/${values.controller}/${values.action}`];
        const version = templateOf(find(controller, 'ApiVersion'));
        for (const each of found) {
          const path = each
            .replace(/^~/, '')
            .replace(/\[(controller|action|area)\]/gi, (_, key: string) => values[key.toLowerCase()]);
          add(
            definition,
            {
              methods,
              path,
              site,
              isDoubted:
                respells &&
                Object.entries(values).some(([key, name]) => each.includes(`[${key}]`) && /.[A-Z]/.test(name)),
              constraints: version ? { version: `${version.replace(/\.0$/, '(?:\\.0)?')}` } : undefined,
            },
            type,
          );
        }
      }
    }
  }
  readPages(run, add, framework);
};
