// Routes that annotations declare: a prefix on a class, and a method and a path on each of its functions.
import { idOf } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCallable, isType } from '../../scan/format.ts';
import { composedOf } from './composed.ts';
import type { Framework } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import { type Endpoint, handlerFor, type Router, routerValue, type Site, type Value } from './values.ts';

export interface Annotation {
  name: string;
  args: Value[];
  named: Map<string, Value>;
  site: Site;
}

export interface Annotated {
  definition: Definition;
  annotations: Annotation[];
}

export interface Controller extends Annotated {
  /** With those that it inherits. */
  methods: Annotated[];
  /** Its own annotations come first in `annotations`, then those of its supertypes. */
  own: Annotation[];
}

export type Declared = Omit<Endpoint, 'handler'>;

/** Arguments are worked out only when they are asked for: most annotations say nothing of routes. */
function writtenOn(run: Interpreter, definition: Definition): Annotation[] {
  const source = run.sourceAt(definition.file.path)!;
  const extent = source.extentOf(definition);
  return (extent === undefined ? [] : source.syntax.annotationsOf(extent)).map(({ token, items }) => {
    let given: ReturnType<Interpreter['evaluateItems']> | undefined;
    const all = () => (given ??= run.evaluateItems(items, { source, locals: new Map() }));
    return {
      name: token.text.replace(/(?<=.)Attribute$/, ''),
      site: { path: source.path, line: token.line },
      get args() {
        return all().items;
      },
      get named() {
        return all().keys;
      },
    };
  });
}

/** With those of a framework that the project's own stand for. */
export function annotationsOf(run: Interpreter, definition: Definition): Annotation[] {
  return writtenOn(run, definition).flatMap((each) => [each, ...composedOf(run, each, (type) => writtenOn(run, type))]);
}

/** A method that overrides another has that one's annotations after its own. */
export function methodsOfType(run: Interpreter, type: Definition): Annotated[] {
  const found: (Annotated & { home: Definition })[] = [];
  for (const home of [type, ...run.resolver.types.ancestorsOf(type)])
    for (const definition of home.file.definitions()) {
      if (!isCallable(definition.kind) || definition.parent?.number !== home.number) continue;
      const annotations = annotationsOf(run, definition);
      const overrider = found.find(
        (each) =>
          each.home !== home &&
          each.definition.name === definition.name &&
          each.definition.arity.max === definition.arity.max,
      );
      if (overrider === undefined) found.push({ definition, annotations, home });
      else
        overrider.annotations.push(
          ...annotations.filter(({ name }) => !overrider.annotations.some((each) => each.name === name)),
        );
    }
  return found;
}

export function controllerOf(run: Interpreter, definition: Definition): Controller {
  const own = annotationsOf(run, definition);
  const inherited = run.resolver.types.ancestorsOf(definition).flatMap((each) => annotationsOf(run, each));
  return { definition, own, annotations: [...own, ...inherited], methods: methodsOfType(run, definition) };
}

export function controllersIn(run: Interpreter, paths: string[]): Controller[] {
  return paths
    .flatMap((path) => run.snapshot.facts(run.snapshot.fileAt(path)!).definitions())
    .filter(({ kind }) => isType(kind))
    .map((definition) => controllerOf(run, definition));
}

export const find = ({ annotations }: Pick<Annotated, 'annotations'>, name: string | RegExp): Annotation | undefined =>
  annotations.find((each) => (typeof name === 'string' ? each.name === name : name.test(each.name)));

/** Its first argument, or the first that it has of these named ones. */
export const valueIn = (annotation: Annotation | undefined, ...keys: string[]): Value | undefined =>
  annotation?.args[0] ?? keys.map((key) => annotation?.named.get(key)).find(Boolean);

/** The folder of the package that a file is in. */
export const homeOf = ({ snapshot }: Interpreter, path: string): string =>
  projectFor(snapshot).packageOf(path)?.folder ?? '';

/** Adds routes to one application for each package. */
export function adderFor(run: Interpreter, framework: Framework) {
  const routers = new Map<string, Router>();
  return (handler: Definition, declared: Declared, controller?: Definition): void => {
    const home = homeOf(run, (controller ?? handler).file.path);
    if (!routers.has(home)) routers.set(home, run.newRouter(framework, '', true));
    run.add(routers.get(home)!, { ...declared, handler: handlerFor(handler, controller) });
  };
}

/** Routes whose function has yet to be mounted, as by actix's `service(handler)`. */
export function addUnmounted(run: Interpreter, framework: Framework, handler: Definition, routes: Declared[]): void {
  if (routes.length === 0) return;
  const router = run.newRouter(framework);
  for (const declared of routes) run.add(router, { ...declared, handler: handlerFor(handler) });
  run.held.set(idOf(handler), routerValue(router));
}
