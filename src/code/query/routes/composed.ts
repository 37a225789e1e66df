// A project's own annotations that stand for a framework's: a Java annotation that carries `@RequestMapping`, and a C#
// attribute that derives from `HttpGetAttribute` or gives a route's template.
import { definitionsNamed, isSame } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import { isType, Kind } from '../../scan/format.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import { capitalised } from './actions.ts';
import type { Annotation } from './annotations.ts';
import type { Interpreter } from './interpreter.ts';
import { bind, constructorFor } from './parameters.ts';
import { ANY_METHOD, HOLE, methodsOf, type Scope, SOME_METHOD, text, type Value } from './values.ts';

const MAX_DEPTH = 5;
const ROUTE_BASE = /^(?:Http(?:Get|Post|Put|Patch|Delete|Head|Options)|Route)(?=Attribute$)/;
const CARRIED = /^(?:\w+Mapping|(?:Rest)?Controller)$/;

/** The framework's attribute that a class amounts to. */
function baseNameOf(run: Interpreter, type: Definition): string | undefined {
  const bases = run.libraryTypesOf(type);
  const derived = bases.map((name) => ROUTE_BASE.exec(name)?.[0]).find(Boolean);
  if (derived !== undefined || !bases.includes('IRouteTemplateProvider')) return derived;
  const property = run.memberOf(type, 'HttpMethods');
  const methods = methodsOf(property && run.valueOf(property));
  return methods.length === 1 && ![ANY_METHOD, SOME_METHOD].includes(methods[0])
    ? `Http${capitalised(methods[0].toLowerCase())}`
    : 'Route';
}

/** Follows an attribute's arguments through its constructors, to `Template` or to the library's constructor. */
function templateOf(run: Interpreter, type: Definition, args: Value[], named: Map<string, Value>, depth = 0): Value[] {
  const source = run.sourceAt(type.file.path)!;
  const [parent] = run.resolver.types.ancestorsOf(type).filter(({ kind }) => kind === Kind.Class);
  const count = args.length + named.size;
  const constructor = constructorFor(run, type, { args, named });
  const extent = constructor && isSame(constructor.parent, type) ? source.extentOf(constructor) : undefined;
  const code = extent && source.syntax.functionOf(extent);
  const top: Scope = { source, locals: new Map() };
  const scope = code?.is === 'function' ? bind(run, { is: 'function', code, scope: top }, { args, named }) : top;
  let handed: Value[] = [];
  if (code?.is === 'function') {
    for (const each of code.body())
      if (each.is === 'assignment' && 'token' in each.target)
        scope.locals.set(each.target.token.text, run.evaluate(each.value, scope));
    if (scope.locals.has('Template')) return [scope.locals.get('Template')!];
    const base = source.tokens.slice(extent!.name, extent!.last).find(({ kind }) => kind === Tok.Super);
    const call = base && source.syntax.callAt(base);
    if (call?.is === 'call') handed = run.evaluateItems(call.items, scope).items;
  }
  const property = run.memberOf(type, 'Template');
  if (property?.parent?.number === type.number && property.file.path === type.file.path) {
    const written = source.syntax.initializerOf(source.extentOf(property)!);
    return [written ? run.evaluate(written, scope) : text(HOLE)];
  }
  if (parent === undefined) return code === undefined && count > 0 ? [text(HOLE)] : handed.slice(0, 1);
  return depth < MAX_DEPTH ? templateOf(run, parent, handed, new Map(), depth + 1) : [text(HOLE)];
}

/** The framework's annotations that one of the project's own stands for. `writtenOn` gives those of a definition. */
export function composedOf(
  run: Interpreter,
  annotation: Annotation,
  writtenOn: (definition: Definition) => Annotation[],
  depth = 0,
): Annotation[] {
  const { name, site } = annotation;
  const { evaluation, attributeSuffix = '' } = run.sourceAt(site.path)!.facts.language;
  if (depth > MAX_DEPTH || evaluation?.composesAnnotations === undefined) return [];
  const types = definitionsNamed(run.snapshot, name + attributeSuffix).filter(({ kind }) => isType(kind));
  return types.slice(0, 1).flatMap((type) => {
    if (evaluation.composesAnnotations === 'by deriving') {
      const base = baseNameOf(run, type);
      return base
        ? { name: base, site, args: templateOf(run, type, annotation.args, annotation.named), named: new Map() }
        : [];
    }
    return writtenOn(type)
      .flatMap((each) => [each, ...composedOf(run, each, writtenOn, depth + 1)])
      .filter((each) => CARRIED.test(each.name))
      .map((each) => {
        const hasPath = annotation.args.length > 0 || annotation.named.has('value') || annotation.named.has('path');
        const kept = [...each.named].filter(([key]) => !hasPath || (key !== 'value' && key !== 'path'));
        const args = hasPath ? annotation.args : each.args;
        return { name: each.name, site, args, named: new Map([...kept, ...annotation.named]) };
      });
  });
}
