// What names hold: locals by their scope, and constants, fields and imports by the definition that the resolver finds.
import { idOf } from '../../lookup.ts';
import { folderOf, lastPart } from '../../paths.ts';
import type { Module } from '../../resolve/values.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCallable, Kind } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import { orDefault } from './built-ins.ts';
import { writtenDefault } from './defaults.ts';
import { fieldNamed, fieldOf, impliedSelf, selfIn, setField } from './instances.ts';
import type { Interpreter } from './interpreter.ts';
import { taggedDefault } from './settings.ts';
import { isVendored, type Source } from './source.ts';
import { type Expression, nameOf } from './syntax.ts';
import {
  DEFAULT,
  entryOf,
  isFlag,
  type List,
  NOTHING,
  type Scope,
  scopeWith,
  text,
  unknown,
  type Value,
  varying,
} from './values.ts';

function asNamed(definition: Definition, held: Value | undefined): Value {
  return held?.is === 'text' || held?.is === 'list' || held?.is === 'router' || held?.is === 'module'
    ? held
    : { is: 'definition', definition, held };
}

export function assign(
  run: Interpreter,
  { target, value: given, declares }: Expression & { is: 'assignment' },
  scope: Scope,
): Value {
  const { source } = scope;
  const computed = run.evaluate(given, scope);
  if (target.is !== 'name' && target.is !== 'member') return computed;
  // Go's `g.GET(path, show).Name = "show"`
  if (target.is === 'member' && target.of.is === 'call') run.evaluate(target.of, scope);
  // `this.kind = kind` hands on what a constructor was handed.
  const value = target.is === 'member' && given.is === 'name' && !isFlag(computed) ? computed : varying(computed);
  // `except ImportError: views = None` must not hide what was imported.
  if (value.is === 'unknown' && NOTHING.test(value.name) && scope.outer !== undefined && !declares) return value;
  const [name, defined] = [target.token.text, source.definedAt(target.token)];
  const isOfSelf =
    target.is === 'member'
      ? target.of.is === 'name' && target.of.token.kind === Tok.Self
      : !declares && !scopeWith(name, scope);
  const self = isOfSelf && selfIn(scope);
  if (self && (target.is === 'member' || impliedSelf(source.definitionAt(target.token), scope)))
    setField(self, name, value);
  if (nameOf(target) === 'module.exports') scope.locals.set(DEFAULT, value);
  else if (target.is === 'member' || (!declares && !defined && scopeWith(name, scope) === undefined)) {
    const definition = defined ?? source.definitionAt(target.token);
    if (definition !== undefined) hold(run, definition, value);
    else if (target.is === 'name') scope.locals.set(name, value);
  } else {
    const home =
      declares || source.facts.language.evaluation?.assignsLocally ? scope : (scopeWith(name, scope) ?? scope);
    const earlier = declares ? undefined : home.locals.get(name);
    // Either assignment may be the one that holds. A router or a known text says more than what replaces it.
    const isRouterLost = earlier !== undefined && run.isRouter(earlier) && !run.isRouter(value);
    const kept = isRouterLost
      ? earlier
      : earlier?.is === 'text' && given.is !== 'operation'
        ? orDefault(value, earlier)
        : value;
    home.locals.set(name, defined ? asNamed(defined, kept) : kept);
  }
  return value;
}

/** A field may have been used as a router before the code that gives it one has run. */
export function hold(run: Interpreter, definition: Definition, value: Value): void {
  const earlier = run.held.get(idOf(definition));
  if (earlier?.is === 'router' && value.is === 'router' && earlier.router !== value.router) {
    if (run.adopted.has(earlier.router)) value.router.entries.push(...earlier.router.entries.splice(0));
  } else if (earlier?.is === 'router') return;
  run.held.set(idOf(definition), value);
}

export function valueOf(run: Interpreter, definition: Definition): Value {
  const { kind, name, parent, file } = definition;
  if (kind < Kind.Field) return { is: 'definition', definition };
  if (kind === Kind.Import) return run.unwrap({ is: 'module', path: file.path });
  const [id, source] = [idOf(definition), run.sourceAt(file.path)!];
  const scope = run.topOf(source);
  if (parent === undefined && scope.locals.has(name) && !run.held.has(id)) return scope.locals.get(name)!;
  if (!run.held.has(id)) {
    const extent = source.extentOf(definition);
    const initializer = extent && source.syntax.initializerOf(extent);
    const words = extent && !initializer ? source.tokens.slice(extent.first, extent.last + 1) : undefined;
    const declaration = words?.map((each) => each.text).join(' ');
    const usual = declaration && / string `/.test(declaration) ? taggedDefault(run, declaration) : undefined;
    run.held.set(
      id,
      usual === undefined ? { ...unknown(name), declaration } : varying(orDefault(unknown(), text(usual))),
    );
    const written = declaration && usual === undefined ? writtenDefault(run, definition) : undefined;
    if (written) run.held.set(id, varying(written));
    if (initializer !== undefined)
      run.held.set(id, varying(run.apart(undefined, () => run.evaluate(initializer, scope))));
  }
  return asNamed(definition, run.held.get(id));
}

function moduleFor(run: Interpreter, module: Module, name: string): Value {
  const [path] = module.places;
  if (path === undefined || !run.snapshot.fileAt(path)) return unknown(name);
  const whole = module.importer.language.explicitExports ? run.resolver.exports.defaultOf(module) : undefined;
  return {
    is: 'module',
    path,
    main: whole?.is === 'symbols' ? whole.definitions.find(({ kind }) => isCallable(kind)) : undefined,
  };
}

/** The module that an import of this path would give. */
export function imported(run: Interpreter, path: string, { facts }: Source): Value {
  return moduleFor(run, run.resolver.modules.imported(path, facts), path);
}

export function readName(run: Interpreter, { token }: Expression & { is: 'name' }, scope: Scope): Value {
  const { source } = scope;
  const local = scopeWith(token.text, scope)?.locals.get(token.text);
  const own = local ?? fieldNamed(token, scope);
  if (own !== undefined) return own;
  if (token.text === '__DIR__' || token.text === '__dirname') return text(`/${folderOf(source.path)}`);
  const definition = source.definitionAt(token);
  const self = impliedSelf(definition, scope);
  if (definition !== undefined)
    return (self && memberOfObject(run, self, token, definition)) ?? valueOf(run, definition);
  const meaning = source.meaningAt(token);
  if (meaning?.is !== 'module' || (meaning.path.includes('/') && !run.snapshot.fileAt(meaning.places[0] ?? ''))) {
    const origin = source.originOf(token.text);
    if (origin === undefined) return unknown(token.text);
    const [home] = origin.module.places;
    if (origin.taken !== DEFAULT)
      return (run.paths.has(home) && run.moduleAt(home)?.locals.get(origin.taken)) || unknown(origin.taken);
    const module = moduleFor(run, origin.module, run.words.has(origin.module.path) ? origin.module.path : token.text);
    // Settings are read at once. Any other module runs only if it is called or mounted.
    return meaning?.is === 'record' || meaning?.is === 'foreign' ? run.unwrap(module) : module;
  }
  return moduleFor(run, meaning, lastPart(meaning.path));
}

/** A name inside a string, as in Rust's `format!("/{VERSION}")`. */
export function inText(run: Interpreter, name: string, scope: Scope): Value | undefined {
  const local = scopeWith(name, scope)?.locals.get(name);
  if (local !== undefined) return local;
  const token = scope.source.tokens.find((each) => each.text === name);
  const definition = token && (scope.source.definitionAt(token) ?? scope.source.definedAt(token));
  const isAlone = scope.source.facts.definitionsNamed(name).length === 1;
  return definition && isAlone && definition.kind !== Kind.Import ? valueOf(run, definition) : undefined;
}

/** A member of an object or a struct. Its own type decides which method is meant, whatever type was declared. */
function memberOfObject(run: Interpreter, self: List, { text: name }: Token, declared?: Definition): Value | undefined {
  const definition = run.memberOf(self.type!, name) ?? declared;
  if (definition === undefined || isVendored(definition.file.path)) return undefined;
  if (isCallable(definition.kind)) return { is: 'definition', definition, self };
  const field = self.isInstance ? fieldOf(run, self, definition) : self.keys.get(name);
  return field?.is === 'function' ? { is: 'definition', definition, held: field, self } : field;
}

export function readMember(
  run: Interpreter,
  expression: Expression & { is: 'member' },
  owner: Value,
  { source }: Scope,
): Value {
  const { token } = expression;
  if (token.text === 'class' || (/^(?:urls|routes|ServeHTTP)$/.test(token.text) && run.isRouter(owner))) return owner;
  const object = owner.is === 'module' ? owner : run.unwrap(owner);
  if (object.is === 'router' && Object.hasOwn(object.router.framework.methods ?? {}, token.text))
    return { ...unknown(nameOf(expression)), bound: { router: object.router, name: token.text } };
  if (owner.is === 'module' && token.text === DEFAULT) return owner;
  if (nameOf(expression) === 'import.meta.dirname') return text(`/${folderOf(source.path)}`);
  const entry = entryOf(owner, token.text);
  if (entry !== undefined && entry.is !== 'function') return entry;
  const definition = source.definitionAt(token);
  const member = owner.is === 'list' && owner.type ? memberOfObject(run, owner, token, definition) : undefined;
  if (member !== undefined) return member;
  if (definition !== undefined && isVendored(definition.file.path)) return unknown(nameOf(expression));
  if (definition !== undefined) return valueOf(run, definition);
  if (owner.is === 'module') {
    const inner = imported(run, nameOf(expression).replaceAll('.', '/'), source);
    const found = run.moduleAt(owner.path)?.locals.get(token.text) ?? entryOf(run.unwrap(owner), token.text);
    if (found !== undefined || inner.is === 'module') return found ?? inner;
  }
  const name = owner.is === 'unknown' && owner.name !== '' ? `${owner.name}.${token.text}` : nameOf(expression);
  return entry ?? unknown(name);
}
