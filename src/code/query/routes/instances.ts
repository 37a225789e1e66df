// Objects of the project's own classes. Most are of no interest, and stay unknown. One whose class gathers routes has
// fields of its own, and its methods are followed, with the small values that they use.
//
//   const table = new RouteTable();    table.get('/a', show);    table.mountOn(app);
import { isTestPath } from '../../graph/test-code.ts';
import { idOf, isSame } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isType, Kind } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import { annotationsOf, find } from './annotations.ts';
import type { Interpreter } from './interpreter.ts';
import { constructorFor } from './parameters.ts';
import { isVendored, pathsHolding } from './source.ts';
import { HOLE, type List, list, type Scope, scopeWith, SELF, text, textOf, type Value } from './values.ts';

const GATHERER_NAME = /rout(?:e|ing)|endpoint/i;

export const isInstance = (value: Value | undefined): value is List =>
  value?.is === 'list' && value.isInstance === true;

/** The object whose method is running. */
export const selfIn = (scope: Scope) => scopeWith(SELF, scope)?.locals.get(SELF) as List | undefined;

const isOfInstances = (member: Definition): boolean => member.isMember && !member.has(Flag.Static);

/** The object that a bare name is a member of, where the language needs no `this`. */
export const impliedSelf = (member: Definition | undefined, scope: Scope): List | undefined =>
  member && isOfInstances(member) && scope.source.facts.language.implicitSelf ? selfIn(scope) : undefined;

/** What `this`, or a bare name of one of its fields, holds. */
export function fieldNamed(token: Token, scope: Scope): Value | undefined {
  const self = selfIn(scope);
  if (self === undefined || token.kind === Tok.Self) return self;
  return scope.source.facts.language.implicitSelf ? self.keys.get(token.text) : undefined;
}

/** A list in a field may also be filled by code that was not followed. */
export function setField(self: List, name: string, value: Value): void {
  if (value.is === 'list' && value.type === undefined && value.items.length + value.keys.size === 0)
    value.isOpen = true;
  const earlier = self.keys.get(name);
  // Either assignment may be the one that holds.
  if (value.is !== 'unknown' || earlier === undefined || earlier.is === 'unknown') self.keys.set(name, value);
  else if (earlier.is === 'text') self.keys.set(name, text(HOLE));
}

/** A field's first value is worked out when it is first read. */
export function fieldOf(run: Interpreter, self: List, field: Definition): Value | undefined {
  if (field.kind < Kind.Field || !isOfInstances(field) || self.keys.has(field.name)) return self.keys.get(field.name);
  const source = run.sourceAt(field.file.path)!;
  const extent = source.extentOf(field);
  const written = extent && source.syntax.initializerOf(extent);
  // Anything but a collection is the same for every object, as far as routes go.
  const isCollection =
    written?.is === 'list' || (written?.is === 'call' && /(?:Map|Set|List)$/.test(written.token.text));
  if (!isCollection) return undefined;
  const value = run.evaluate(written, { source, locals: new Map(), outer: run.topOf(source) });
  setField(self, field.name, value);
  return value;
}

function gathersRoutes(type: Definition): boolean {
  if (GATHERER_NAME.test(type.name)) return true;
  const has = (name: string) => type.file.definitionsNamed(name).some(({ parent }) => isSame(parent, type));
  return has('get') && has('post') && !/client|api|http|service|view|controller/i.test(type.name);
}

/** An object whose constructor has not run. */
export const instanceOf = (type: Definition): List => ({ ...list([]), type, isInstance: true });

/** The object that a call of a class makes, if it is worth keeping. */
export function construct(run: Interpreter, type: Definition, args: Value[], named: Map<string, Value>) {
  if ((type.kind !== Kind.Class && type.kind !== Kind.Struct) || isVendored(type.file.path)) return undefined;
  const isValue = run.isInInstance && args.length > 0 && args.every(({ is }) => is === 'text');
  if (!(isValue || gathersRoutes(type)) || run.libraryTypesOf(type).length > 0) return undefined;
  const self = instanceOf(type);
  const constructor = constructorFor(run, type, { args, named });
  const closure = constructor && run.closureOf(constructor);
  const source = run.sourceAt(type.file.path)!;
  const extent = source.extentOf(type);
  // A record's header names its fields.
  const header = closure === undefined && extent ? source.syntax.functionOf(extent) : undefined;
  if (header?.is === 'function')
    for (const [at, { name }] of header.parameters.entries()) if (args[at]) setField(self, name, args[at]);
  if (closure !== undefined) run.invoke(closure, args, named, self);
  return self;
}

/** An object as a part of a text, or as a key. */
export function spelt(run: Interpreter, value: Value): Value {
  const method = isInstance(value) ? run.memberOf(value.type!, 'toString') : undefined;
  const closure = method && run.closureOf(method);
  return closure ? text(textOf(run.invoke(closure, [], undefined, value))) : value;
}

const STEREOTYPE = /^(?:Component|Service|(?:Rest)?Controller|Configuration)$/;

/** What Spring's `getBeansOfType(T.class)` gives: an object of each component of that type, under its name. */
export function beansOf(run: Interpreter, given: Value): Value | undefined {
  if (given.is !== 'definition') return undefined;
  const types = new Map([[idOf(given.definition), given.definition]]);
  for (const type of types.values())
    for (const path of pathsHolding(run.snapshot, [type.name], /^/).filter((each) => !isTestPath(each)))
      for (const each of run.snapshot.facts(run.snapshot.fileAt(path)!).definitions())
        if (isType(each.kind) && run.resolver.types.ancestorsOf(each).some((above) => isSame(above, type)))
          types.set(idOf(each), each);
  const beans = [...types].filter(([, type]) => find({ annotations: annotationsOf(run, type) }, STEREOTYPE));
  return { ...list([], new Map(beans.map(([id, type]) => [id, instanceOf(type)]))), isOpen: true, map: 'key first' };
}
