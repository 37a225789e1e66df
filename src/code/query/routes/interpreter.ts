// Follows the code that declares routes, much as it would run, with texts, lists and routers as its only values. Every
// branch is taken. Parameters and locals hold what they were given; any other name is the resolver's to explain.
//
//   v1 := r.Group("/v1")      a router, mounted in r
//   users.Register(v1)        followed, since it is given a router
//   g.GET("/users", list)     there: an endpoint of v1
import { isTest, isTestPath } from '../../graph/test-code.ts';
import { definitionsNamed, idOf, isSame } from '../../lookup.ts';
import { folderOf, lastPart } from '../../paths.ts';
import { projectFor } from '../../project/project.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { type Resolver, resolverFor } from '../../resolve/resolver.ts';
import { instance, type Module } from '../../resolve/values.ts';
import type { Definition } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType, Kind } from '../../scan/format.ts';
import type { Extent, Token } from '../../scan/inspect.ts';
import type { Snapshot } from '../../snapshot.ts';
import { applyBuiltIn, MAX_ITEMS, operate, orDefault, settingNamed } from './built-ins.ts';
import type { Action, Call, Framework } from './framework.ts';
import { isVendored, pathsHolding, type Source, sourceAt } from './source.ts';
import type { CallExpression, Expression, Item } from './syntax.ts';
import {
  type Closure,
  type Endpoint,
  entryOf,
  HOLE,
  itemsOf,
  list,
  type List,
  type Mount,
  plain,
  REGEX,
  type Router,
  routerValue,
  type Scope,
  type Site,
  siteKey,
  text,
  textOf,
  type Trial,
  unknown,
  type Value,
} from './values.ts';

const MAX_CALL_DEPTH = 24;
const MAX_STEPS = 3_000_000;
const NOTHING = /^(?:None|null|nil|undefined)$/;
const DEFAULT = 'default';
export const ROUTER_NAME =
  /(?:^|[._$])(?:app|api|r|e|g|bp|srv|group|fastify|instance)$|(?:route[rs]?|mux|server|blueprint)$/i;
const MAKER_NAME = /(?:app|application|api|router|server|mux|engine)$/i;
const DECLARING_CALL = /^(?:map|handle)?(?:get|post|put|patch|delete|head|options|all|any|route|func)$|^handle$/i;

/** These take a path for another purpose than to answer it. */
const NO_ROUTES = /^(?:use(?![A-Z])|set$|with|produces|require|test_|url|default|where|request|fetch|inject|inherit)/i;

const keyOf = ({ scope, code }: Closure): string => `${scope.source.path}:${code.range[0]}`;

const isWithinTrial = (trial: Trial | undefined, key: string): boolean =>
  trial !== undefined && (trial.key === key || isWithinTrial(trial.outer, key));

function nameOf(expression: Expression): string {
  if (expression.is === 'name') return expression.token.text;
  if (expression.is === 'member') return `${nameOf(expression.of)}.${expression.token.text}`;
  return expression.is === 'call' ? nameOf(expression.callee) : '';
}

/** Go's `all...` hands a whole list over. */
const restOf = (args: Value[]): Value => (args.length === 1 && args[0].is === 'list' ? args[0] : list(args));

function isMadeOf(expression: Expression | string | undefined, name: string): boolean {
  if (expression === undefined || typeof expression === 'string') return false;
  if (expression.is === 'operation') return isMadeOf(expression.left, name) || isMadeOf(expression.right, name);
  if (expression.is === 'text') return expression.parts.some((part) => isMadeOf(part, name));
  if (expression.is === 'call') return expression.items.some(({ value }) => isMadeOf(value, name));
  return expression.is === 'name' && expression.token.text === name;
}

export class Interpreter {
  readonly snapshot: Snapshot;
  readonly resolver: Resolver;
  readonly routers: Router[] = [];
  /** What fields and variables hold, and the routes that an annotated function stands for. */
  readonly held = new Map<string, Value>();
  /** The lines whose calls and annotations were understood. */
  readonly followed = new Set<string>();
  /** Calls that hand a router a path, and that its row does not know. */
  readonly passedOver: Site[] = [];
  readonly #frameworks: Framework[];
  /** The files that may declare routes. */
  readonly #paths: Set<string>;
  /** The project's functions that declare a route at a path that they are given. */
  readonly #helpers = new Map<string, Definition>();
  readonly #tried = new Set<Closure>();
  readonly #words: Set<string>;
  readonly #modules = new Map<string, Scope>();
  readonly #ambients = new Map<string, Router>();
  readonly #adopted = new Set<Router>();
  readonly #called = new Set<string>();
  readonly #waiting: { closure: Closure; trial?: Trial }[] = [];
  readonly #callers: { site: Site; given: Value[] }[] = [];
  #stack: string[] = [];
  #trial: Trial | undefined;
  #group: Router | undefined;
  #steps = 0;

  constructor(snapshot: Snapshot, frameworks: Framework[], paths: ReadonlySet<string>) {
    this.snapshot = snapshot;
    this.resolver = resolverFor(snapshot);
    this.#frameworks = frameworks;
    this.#paths = new Set(paths);
    const names = frameworks.flatMap(({ functions, methods }) => Object.keys({ ...functions, ...methods }));
    this.#words = new Set(names);
  }

  /** The code was too much to follow to its end. */
  get isCut(): boolean {
    return this.#steps > MAX_STEPS;
  }

  sourceAt(path: string): Source | undefined {
    return sourceAt(this.snapshot, path);
  }

  newRouter(framework: Framework, prefix = '', isApplication = false, settings = {}): Router {
    this.routers.push({ framework, prefix, isApplication, entries: [], settings });
    return this.routers.at(-1)!;
  }

  add(router: Router, entry: Endpoint | Mount): void {
    this.followed.add(siteKey(entry.site));
    router.entries.push({ ...entry, trial: this.#trial });
  }

  counts({ trial }: Endpoint | Mount): boolean {
    for (let each = trial; each !== undefined; each = each.outer) if (this.#called.has(each.key)) return false;
    return true;
  }

  /** Runs files from their top, and then those of their functions that nothing was seen to call. */
  runAll(paths: string[], isRead: (path: string) => boolean): void {
    this.#runFiles(paths);
    // A file that calls such a helper need not name the framework.
    for (const helper of this.#helpers.values()) {
      const callers = pathsHolding(this.snapshot, [helper.name], this.#frameworks[0].files).filter(isRead);
      const calls = (source: Source) =>
        source.tokens.some((token) => token.text === helper.name && isSame(source.definitionAt(token), helper));
      const added = callers.filter((path) => !this.#paths.has(path) && calls(this.sourceAt(path)!));
      for (const path of added) this.#paths.add(path);
      this.#words.add(helper.name);
      this.#runFiles(added);
    }
  }

  #runFiles(paths: string[]): void {
    for (const path of paths) {
      const { source } = this.moduleAt(path)!;
      for (const { definition } of source.extents) {
        const closure = isCallable(definition.kind) && !this.#isForTests(definition) && this.#closureOf(definition);
        if (closure && !isCallable(definition.parent?.kind ?? Kind.Module)) this.#waiting.push({ closure });
      }
    }
    for (const { closure, trial } of this.#waiting) {
      const key = keyOf(closure);
      if (this.#called.has(key) || this.#tried.has(closure) || isWithinTrial(trial, key)) continue;
      if (!this.#mayDeclare(closure)) continue;
      this.#tried.add(closure);
      this.#trial = { key, outer: trial };
      this.invoke(closure, []);
    }
    this.#trial = undefined;
  }

  /** A test, or a helper such as `createTestApp` that only tests use. */
  #isForTests(definition: Definition): boolean {
    const { name, file } = definition;
    if (isTest(definition)) return true;
    if (!/(?:^|_)test|Test/.test(name)) return false;
    const users = pathsHolding(this.snapshot, [name], /^/).filter((path) => path !== file.path);
    return users.length > 0 && users.every((path) => isTestPath(path));
  }

  #mayDeclare({ scope: { source }, code: { range } }: Closure): boolean {
    if (!this.#paths.has(source.path)) return false;
    const { tokens } = source;
    for (let at = range[0]; at < range[1]; at++)
      if (this.#words.has(tokens[at].text) || this.#words.has(`${tokens[at - 2]?.text}.${tokens[at].text}`))
        return true;
    return false;
  }

  /** A file's variables, after it has run once. */
  moduleAt(path: string): Scope | undefined {
    const [known, source] = [this.#modules.get(path), this.sourceAt(path)];
    if (known !== undefined || source === undefined) return known;
    const scope: Scope = { source, locals: new Map() };
    const trial = this.#trial;
    const group = this.#group;
    const stack = this.#stack;
    this.#modules.set(path, scope);
    [this.#trial, this.#group, this.#stack] = [{ key: path }, undefined, []];
    this.#runFile(scope);
    [this.#trial, this.#group, this.#stack] = [trial, group, stack];
    return scope;
  }

  #runFile(scope: Scope): void {
    this.#runBlock(scope.source.syntax.statementsIn(0, scope.source.tokens.length), scope);
  }

  /** Runs a file as a part of the group that is being declared. */
  include(path: string): boolean {
    const source = this.sourceAt(path);
    if (source === undefined || this.#stack.includes(path)) return false;
    this.#called.add(path);
    this.#stack.push(path);
    this.#runFile({ source, locals: new Map() });
    this.#stack.pop();
    return true;
  }

  inGroup(router: Router, declare: () => void): void {
    const group = this.#group;
    this.#group = router;
    declare();
    this.#group = group;
  }

  #groupFor(framework: Framework, { path }: Source): Router {
    if (this.#group?.framework === framework) return this.#group;
    const key = `${framework.name} ${path}`;
    if (!this.#ambients.has(key))
      this.#ambients.set(key, this.newRouter(framework, framework.prefixOfFile?.(path), true));
    return this.#ambients.get(key)!;
  }

  /** The member of a type, its own or inherited. */
  memberOf(type: Definition, name: string): Definition | undefined {
    const found = this.resolver.types.inHierarchy(instance(type), name, ANY_ARITY);
    return found?.is === 'symbols' ? found.definitions[0] : undefined;
  }

  #closureOf(definition: Definition): Closure | undefined {
    const source = isVendored(definition.file.path) ? undefined : this.sourceAt(definition.file.path);
    const extent = source?.extentOf(definition);
    const code = extent && source!.syntax.functionOf(extent);
    return code?.is === 'function' ? { is: 'function', code, scope: this.topOf(source!) } : undefined;
  }

  /** A file that declares no routes need not run: its constants are worked out one by one. */
  topOf(source: Source): Scope {
    return this.#paths.has(source.path) ? this.moduleAt(source.path)! : { source, locals: new Map() };
  }

  /** The variables at a token, as far as plain assignments in the function around it give them. */
  scopeAt(source: Source, token: Token): Scope {
    const around = source.functionAround(token);
    const closure = around && this.#closureOf(around);
    const scope: Scope = { source, locals: new Map() };
    const statements = closure?.code.body() ?? source.syntax.statementsIn(0, token.index);
    for (const each of statements) if (each.is === 'assignment' && each.value.is !== 'call') this.evaluate(each, scope);
    return scope;
  }

  /** What a module, a variable or a field stands for in the end. */
  unwrap(value: Value, depth = 0): Value {
    let inner: Value | undefined;
    if (value.is === 'module') inner = this.moduleAt(value.path)?.locals.get(DEFAULT);
    else if (value.is === 'definition') inner = this.held.get(idOf(value.definition)) ?? value.held;
    else if (value.is === 'unknown' && value.router !== undefined) inner = routerValue(value.router);
    return inner === undefined || depth > MAX_CALL_DEPTH ? value : this.unwrap(inner, depth + 1);
  }

  /** The function that a value is, or wraps. */
  functionIn(given: Value | undefined, seen = new Set<Value>()): Closure | undefined {
    const value = given && this.unwrap(given);
    // After `a.handler = wrap(a.handler)`, a field wraps itself.
    if (value === undefined || seen.size === seen.add(value).size) return undefined;
    if (value.is === 'definition')
      return isCallable(value.definition.kind) ? this.#closureOf(value.definition) : undefined;
    if (value.is === 'unknown') return value.wraps?.map((each) => this.functionIn(each, seen)).findLast(Boolean);
    return value.is === 'function' ? value : undefined;
  }

  invoke(closure: Closure, args: Value[], named?: Map<string, Value>, self?: Value): Value {
    const key = keyOf(closure);
    if (this.#stack.includes(key) || this.#stack.length > MAX_CALL_DEPTH) return unknown();
    if (this.#trial?.key !== key) this.#called.add(key);
    const scope: Scope = { source: closure.scope.source, locals: new Map(), outer: closure.scope, code: closure.code };
    if (self !== undefined && closure.code.receiver) scope.locals.set(closure.code.receiver, self);
    closure.code.parameters.forEach(({ name, text: declaration, isRest, absent }, position) => {
      // An extension's path may be left to its default.
      const byDefault =
        absent?.is === 'text' && args.length > 0 && closure.code.parameters[0].text.startsWith('this ')
          ? this.evaluate(absent, scope)
          : undefined;
      if (byDefault !== undefined) this.#callers.at(-1)?.given.push(byDefault);
      const rest = isRest && position < args.length ? restOf(args.slice(position)) : undefined;
      const given = rest ?? args[position] ?? named?.get(name) ?? byDefault ?? unknown(name);
      scope.locals.set(name, given.is === 'unknown' && !given.router ? { ...given, declaration } : given);
    });
    this.#stack.push(key);
    const last = this.#runBlock(closure.code.body(), scope);
    this.#stack.pop();
    return scope.locals.get('return') ?? last;
  }

  #runBlock(statements: Expression[], scope: Scope): Value {
    let last: Value = unknown();
    for (const statement of statements) {
      const isIdle = statement.is === 'name' && statement !== statements.at(-1) && this.#group === undefined;
      if (!isIdle) last = this.evaluate(statement, scope);
    }
    return last;
  }

  #scopeWith(name: string, from: Scope): Scope | undefined {
    let scope: Scope | undefined = from;
    while (scope !== undefined && !scope.locals.has(name)) scope = scope.outer;
    return scope;
  }

  evaluate(expression: Expression, scope: Scope): Value {
    if (++this.#steps > MAX_STEPS) return unknown();
    switch (expression.is) {
      case 'text':
        return text(
          expression.parts
            .map((part) => (typeof part === 'string' ? part : textOf(this.evaluate(part, scope))))
            .join(''),
        );
      case 'pattern':
        return text(REGEX + expression.source + REGEX);
      case 'name':
        return this.#readName(expression, scope);
      case 'member':
        return this.#readMember(expression, this.evaluate(expression.of, scope), scope);
      case 'list':
        return {
          ...this.evaluateItems(expression.items, scope),
          type: expression.type && scope.source.definitionAt(expression.type),
        };
      case 'operation': {
        const { operator } = expression;
        const [left, right] = [this.evaluate(expression.left, scope), this.evaluate(expression.right, scope)];
        const isSetting = operator === '[]' && left.is === 'unknown' && left.name.endsWith('.config');
        return isSetting ? settingNamed(this, textOf(right), scope.source) : operate(operator, left, right);
      }
      case 'function': {
        const closure: Closure = { is: 'function', code: expression, scope };
        this.#waiting.push({ closure, trial: this.#trial });
        return closure;
      }
      case 'call':
        return this.#call(expression, scope);
      case 'assignment':
        return this.#assign(expression, scope);
      case 'block': {
        const flag = expression.when && this.#scopeWith(expression.when.text, scope)?.locals.get(expression.when.text);
        const isGivenFalse = flag?.is === 'unknown' && flag.name === 'false' && flag.declaration !== undefined;
        return isGivenFalse ? unknown() : this.#runInner(expression.body, scope, []);
      }
      case 'loop': {
        const over = this.evaluate(expression.over, scope);
        for (const [key, item] of over.is === 'list'
          ? [...over.items.entries(), ...over.keys]
          : [[0, unknown()] as const]) {
          const { names } = expression;
          const isTuple = names.length > 1 && item.is === 'list' && item.items.length === names.length;
          const values = isTuple ? item.items : names.length > 1 ? [text(String(key)), item] : [item];
          this.#runInner(
            expression.body,
            scope,
            names.map((name, at) => [name, values[at] ?? unknown(name)]),
          );
        }
        return unknown();
      }
      case 'return':
      case 'export': {
        const [key, value] = [expression.is === 'return' ? 'return' : DEFAULT, this.evaluate(expression.value, scope)];
        const earlier = scope.locals.get(key);
        // An early return of an error must not hide the router.
        if (earlier?.is !== 'router') scope.locals.set(key, earlier?.is === 'text' ? orDefault(value, earlier) : value);
        return value;
      }
      case 'include':
        this.includeNamed(this.evaluate(expression.value, scope));
        return unknown();
      case 'definition':
        return this.#declare(expression.extent, scope);
      default:
        return unknown();
    }
  }

  /** Paths from `__DIR__` and `base_path()` start at the project's root. */
  includeNamed(path: Value): boolean {
    const parts: string[] = [];
    for (const part of textOf(path).split('/')) {
      if (part === '..') parts.pop();
      else if (part !== '' && part !== '.') parts.push(part);
    }
    return this.#paths.has(parts.join('/')) && this.include(parts.join('/'));
  }

  #runInner(body: Expression[], outer: Scope, locals: [string, Value][]): Value {
    const scope: Scope = { source: outer.source, locals: new Map(locals), outer };
    const last = this.#runBlock(body, scope);
    if (scope.locals.has('return')) outer.locals.set('return', scope.locals.get('return')!);
    return last;
  }

  evaluateItems(items: Item[], scope: Scope): List {
    const found = list([]);
    for (const item of items) {
      const value = this.evaluate(item.value, scope);
      const field = value.is === 'router' && item.label && scope.source.definitionAt(item.label);
      if (field) this.#hold(field, value);
      const key = item.key && textOf(this.evaluate(item.key, scope));
      if (item.isSpread && value.is === 'list') {
        found.items = found.items.concat(value.items).slice(0, MAX_ITEMS);
        found.keys = new Map([...found.keys, ...value.keys]);
      } else if (key === undefined) found.items.push(value);
      // Ruby's `"a" => x, :a => y` has two keys that are one to us, and the first is the path.
      else if (!found.keys.has(key)) found.keys.set(key, value);
    }
    return found;
  }

  #declare(extent: Extent, scope: Scope): Value {
    const { definition } = extent;
    const { syntax } = scope.source;
    const code = isCallable(definition.kind) ? syntax.functionOf(extent) : undefined;
    const held = code && scope.outer !== undefined ? this.evaluate(code, scope) : undefined;
    const value: Value = { is: 'definition', definition, held };
    if (held !== undefined) scope.locals.set(definition.name, value);
    if (definition.has(Flag.Default)) scope.locals.set(DEFAULT, value);
    // A class's methods are decorated before the class, and the decorator nearest to a function is applied first.
    const members = isType(definition.kind)
      ? scope.source.extents.filter((each) => each.definition.parent?.number === definition.number)
      : [];
    for (const decorated of [...members, extent].filter(
      (each) => each === extent || each.definition.has(Flag.Decorated),
    ))
      for (const each of syntax.annotationsOf(decorated).reverse())
        if (each.callee.is === 'member') this.#call(each, scope, decorated.definition);
    return value;
  }

  #named(definition: Definition, held: Value | undefined): Value {
    return held?.is === 'text' || held?.is === 'list' || held?.is === 'router' || held?.is === 'module'
      ? held
      : { is: 'definition', definition, held };
  }

  #assign({ target, value: given, declares }: Expression & { is: 'assignment' }, scope: Scope): Value {
    const { source } = scope;
    const value = this.evaluate(given, scope);
    if (target.is !== 'name' && target.is !== 'member') return value;
    // `except ImportError: views = None` must not hide what was imported.
    if (value.is === 'unknown' && NOTHING.test(value.name) && scope.outer !== undefined && !declares) return value;
    const [name, defined] = [target.token.text, source.definedAt(target.token)];
    if (nameOf(target) === 'module.exports') scope.locals.set(DEFAULT, value);
    else if (target.is === 'member' || (!declares && !defined && this.#scopeWith(name, scope) === undefined)) {
      const definition = defined ?? source.definitionAt(target.token);
      if (definition !== undefined) this.#hold(definition, value);
      else if (target.is === 'name') scope.locals.set(name, value);
    } else {
      const home = declares || source.syntax.isIndented ? scope : (this.#scopeWith(name, scope) ?? scope);
      const earlier = declares ? undefined : home.locals.get(name);
      // Either assignment may be the one that holds. A router or a known text says more than what replaces it.
      const isRouterLost = earlier !== undefined && this.#isRouter(earlier) && !this.#isRouter(value);
      const kept = isRouterLost
        ? earlier
        : earlier?.is === 'text' && given.is !== 'operation'
          ? orDefault(value, earlier)
          : value;
      home.locals.set(name, defined ? this.#named(defined, kept) : kept);
    }
    return value;
  }

  /** A field may have been used as a router before the code that gives it one has run. */
  #hold(definition: Definition, value: Value): void {
    const earlier = this.held.get(idOf(definition));
    if (earlier?.is === 'router' && value.is === 'router' && earlier.router !== value.router) {
      if (this.#adopted.has(earlier.router)) value.router.entries.push(...earlier.router.entries.splice(0));
    } else if (earlier?.is === 'router') return;
    this.held.set(idOf(definition), value);
  }

  valueOf(definition: Definition): Value {
    const { kind, name, parent, file } = definition;
    if (kind < Kind.Field) return { is: 'definition', definition };
    if (kind === Kind.Import) return this.unwrap({ is: 'module', path: file.path });
    const [id, source] = [idOf(definition), this.sourceAt(file.path)!];
    const scope = this.topOf(source);
    if (parent === undefined && scope.locals.has(name) && !this.held.has(id)) return scope.locals.get(name)!;
    if (!this.held.has(id)) {
      const extent = source.extentOf(definition);
      const initializer = extent && source.syntax.initializerOf(extent);
      const trial = this.#trial;
      this.held.set(id, unknown(name));
      this.#trial = undefined;
      if (initializer !== undefined) this.held.set(id, this.evaluate(initializer, scope));
      this.#trial = trial;
    }
    return this.#named(definition, this.held.get(id));
  }

  #moduleFor(module: Module, name: string): Value {
    const [path] = module.places;
    if (path === undefined || !this.snapshot.fileAt(path)) return unknown(name);
    const whole = module.importer.language.explicitExports ? this.resolver.exports.defaultOf(module) : undefined;
    return {
      is: 'module',
      path,
      main: whole?.is === 'symbols' ? whole.definitions.find(({ kind }) => isCallable(kind)) : undefined,
    };
  }

  /** The module that an import of this path would give. */
  imported(path: string, { facts }: Source): Value {
    return this.#moduleFor(this.resolver.modules.imported(path, facts), path);
  }

  #readName({ token }: Expression & { is: 'name' }, scope: Scope): Value {
    const { source } = scope;
    const local = this.#scopeWith(token.text, scope)?.locals.get(token.text);
    if (local !== undefined) return local;
    if (token.text === '__DIR__' || token.text === '__dirname') return text(`/${folderOf(source.path)}`);
    const definition = source.definitionAt(token);
    if (definition !== undefined) return this.valueOf(definition);
    const meaning = source.meaningAt(token);
    if (meaning?.is !== 'module' || (meaning.path.includes('/') && !this.snapshot.fileAt(meaning.places[0] ?? ''))) {
      const origin = source.originOf(token.text);
      if (origin === undefined) return unknown(token.text);
      const [home] = origin.module.places;
      if (origin.taken !== DEFAULT)
        return (this.#paths.has(home) && this.moduleAt(home)?.locals.get(origin.taken)) || unknown(origin.taken);
      const module = this.#moduleFor(
        origin.module,
        this.#words.has(origin.module.path) ? origin.module.path : token.text,
      );
      // Settings are read at once. Any other module runs only if it is called or mounted.
      return meaning?.is === 'record' || meaning?.is === 'foreign' ? this.unwrap(module) : module;
    }
    return this.#moduleFor(meaning, lastPart(meaning.path));
  }

  /** A name inside a string, as in Rust's `format!("/{VERSION}")`. */
  #inText(name: string, scope: Scope): Value | undefined {
    const local = this.#scopeWith(name, scope)?.locals.get(name);
    if (local !== undefined) return local;
    const token = scope.source.tokens.find((each) => each.text === name);
    const definition = token && (scope.source.definitionAt(token) ?? scope.source.definedAt(token));
    const isAlone = scope.source.facts.definitionsNamed(name).length === 1;
    return definition && isAlone && definition.kind !== Kind.Import ? this.valueOf(definition) : undefined;
  }

  #readMember(expression: Expression & { is: 'member' }, owner: Value, { source }: Scope): Value {
    const { token } = expression;
    if (token.text === 'class' || (/^(?:urls|routes|ServeHTTP)$/.test(token.text) && this.#isRouter(owner)))
      return owner;
    if (owner.is === 'module' && token.text === DEFAULT) return owner;
    if (nameOf(expression) === 'import.meta.dirname') return text(`/${folderOf(source.path)}`);
    const entry = entryOf(owner, token.text);
    if (entry !== undefined && entry.is !== 'function') return entry;
    const definition = source.definitionAt(token);
    if (definition !== undefined && isVendored(definition.file.path)) return unknown(nameOf(expression));
    if (definition !== undefined) return this.valueOf(definition);
    if (owner.is === 'module') {
      const inner = this.imported(nameOf(expression).replaceAll('.', '/'), source);
      const found = this.moduleAt(owner.path)?.locals.get(token.text) ?? entryOf(this.unwrap(owner), token.text);
      if (found !== undefined || inner.is === 'module') return found ?? inner;
    }
    const name = owner.is === 'unknown' && owner.name !== '' ? `${owner.name}.${token.text}` : nameOf(expression);
    return entry ?? unknown(name);
  }

  #frameworksOf({ path, text: written }: Source): Framework[] {
    const fitting = this.#frameworks.filter(({ files }) => files.test(path));
    const named = fitting.filter(({ library }) => library.test(written));
    return [...named, ...fitting.filter((each) => !named.includes(each))];
  }

  /** The framework's function that a call of a library means. */
  #functionNamed(name: string, source: Source, isAfterDot: boolean): [Framework, Action] | undefined {
    for (const framework of this.#frameworks) {
      const { functions = {}, files, library, ambient, methods = {} } = framework;
      if (!files.test(source.path) || (isAfterDot && framework.dotMeansMethod)) continue;
      const word = name.slice(name.lastIndexOf('.') + 1);
      const isAmbient = ambient?.test(name.slice(0, -word.length)) && Object.hasOwn(methods, word);
      if (isAmbient && (this.#group !== undefined || library.test(source.text))) return [framework, methods[word]];
      const key = [name.split('.').slice(-2).join('.'), word].find((each) => Object.hasOwn(functions, each));
      if (key !== undefined && library.test(source.text)) return [framework, functions[key]];
    }
    return undefined;
  }

  /** Takes a value of unknown origin for a router, if its type says so or it is used as only a router is. */
  #adopt(receiver: Value, expression: CallExpression, args: Value[], source: Source, isDecorator: boolean) {
    const [name, held] = [expression.token.text, this.unwrap(receiver)];
    if (held.is !== 'unknown' || !this.#paths.has(source.path)) return undefined;
    const fitting = this.#frameworksOf(source).filter(({ methods = {} }) => Object.hasOwn(methods, name));
    const declaration = held.declaration ?? '';
    const typed = (fitting.length > 0 ? fitting : this.#frameworksOf(source)).find(
      (each) => each.routerTypes?.test(declaration) && each.library.test(source.text),
    );
    const written = expression.callee.is === 'member' ? nameOf(expression.callee.of) : '';
    const last = args.at(-1);
    const isHandled = isDecorator || (args.length > 1 && this.functionIn(last) !== undefined);
    const isPath = /^(?:[A-Z]+ )?\//.test(textOf(args[0]));
    const isLikely =
      ROUTER_NAME.test(written) &&
      (isHandled || (args.length > 1 && last!.is !== 'list' && last!.is !== 'text' && !/api$/i.test(written)));
    const isMount = /^(?:use|Group|MapGroup|Route|Mount|include_router|register_blueprint)$/.test(name);
    const isShaped =
      (DECLARING_CALL.test(name) && isPath && (isHandled || isLikely)) ||
      (isMount && ROUTER_NAME.test(written) && (isPath || args.some((each) => each.is === 'router')));
    const framework =
      typed ?? (isShaped ? (fitting.find(({ ambient }) => ambient === undefined) ?? fitting[0]) : undefined);
    if (framework === undefined) return undefined;
    const isApplication = framework.applicationTypes?.test(`${declaration} ${written}`) ?? false;
    const router = this.newRouter(framework, '', isApplication);
    if (receiver.is === 'definition') this.held.set(idOf(receiver.definition), routerValue(router));
    this.#adopted.add(router);
    return (held.router = router);
  }

  /** `app[method](…)`. With a method that is not known, the route may take any. */
  #picked({ left, right }: Expression & { is: 'operation' }, scope: Scope) {
    if (left.is !== 'name' && left.is !== 'member') return undefined;
    const router = this.unwrap(this.evaluate(left, scope));
    if (router.is !== 'router') return undefined;
    const name = plain(textOf(this.evaluate(right, scope)));
    return { router, name: name.includes(HOLE) ? 'all' : name, token: left.token };
  }

  #noteHelper({ token, items }: CallExpression, source: Source): void {
    const around = source.functionAround(token);
    const parameters = (around && this.#closureOf(around)?.code.parameters) ?? [];
    if (parameters.some(({ name }) => isMadeOf(items[0]?.value, name))) this.#helpers.set(idOf(around!), around!);
  }

  /** Runs a function of the project for a call, whose line declares the routes at the paths that it hands over. */
  #from<T>(site: Site, given: Value[], follow: () => T): T {
    this.#callers.push({ site, given: given.flatMap(itemsOf) });
    const result = follow();
    this.#callers.pop();
    return result;
  }

  #call(expression: CallExpression, scope: Scope, decorated?: Definition): Value {
    const { callee, token, items } = expression;
    const { source } = scope;
    const picked = callee.is === 'operation' && callee.operator === '[]' ? this.#picked(callee, scope) : undefined;
    const name = picked?.name ?? token.text;
    const receiver = callee.is === 'member' ? this.evaluate(callee.of, scope) : picked?.router;
    const { items: args, keys: named } = this.evaluateItems(items, scope);
    const here = { path: source.path, line: (picked?.token ?? token).line };
    const act = (framework: Framework, action: Action, router = this.#groupFor(framework, source)): Value => {
      const caller = args[0]?.is === 'text' ? this.#callers.find(({ given }) => given.includes(args[0])) : undefined;
      const site = decorated ? here : (caller?.site ?? here);
      const call: Call = { run: this, framework, name, router, args, named, source, site, decorated };
      const [count, made] = [router.entries.length, this.routers.length];
      this.followed.add(siteKey(here));
      const result = action(call);
      for (const each of this.routers.slice(made)) if (each.isApplication) each.maker = source.functionAround(token);
      if (router.entries.length > count) this.#noteHelper(expression, source);
      // A handler declares no routes, so it need not be tried.
      if (router.entries.length > count && 'handler' in router.entries.at(-1)!)
        for (const each of args) if (each.is === 'function') this.#called.add(keyOf(each));
      return result ?? routerValue(router);
    };
    if (callee.is === 'name' && (name === 'require' || name === 'import'))
      return this.imported(textOf(args[0]), source);

    const object = receiver?.is === 'module' ? receiver : receiver && this.unwrap(receiver);
    // A struct has the methods of a router that it embeds, unless it has its own.
    const [part] = this.#routersOfFields(object);
    const on = part && source.definitionAt(token) === undefined ? part : object;
    const onRouter = (router: Router): Value => {
      const [{ framework }, self] = [router, routerValue(router)];
      const isKnown = Object.hasOwn(framework.methods ?? {}, name);
      const extension = isKnown
        ? this.#overloadFor(name, args, source)
        : (source.definitionAt(token) ?? this.#extensionNamed(name, source));
      const closure = extension && this.#closureOf(extension);
      if (closure !== undefined)
        return this.#from(here, args, () =>
          this.invoke(closure, extension!.has(Flag.Extends) ? [self, ...args] : args),
        );
      if (isKnown) return act(framework, framework.methods![name], router);
      if (!NO_ROUTES.test(name) && args.slice(0, 2).some((each) => textOf(each).startsWith('/')))
        this.passedOver.push({ path: source.path, line: token.line });
      return self;
    };
    if (on?.is === 'router') return onRouter(on.router);
    const target = callee.is === 'member' ? this.#readMember(callee, receiver!, scope) : this.evaluate(callee, scope);
    // A project's own kind of router is made as the library's is.
    const [inherited = ''] = target.is === 'definition' ? this.libraryTypesOf(target.definition) : [];
    const held = target.is === 'definition' ? this.unwrap(target) : target;
    const library = held.is === 'unknown' && (held === target || !held.wraps) ? held.name : inherited;
    const written = callee.is === 'name' && this.#group?.framework.ambient ? name : library;
    const importer = inherited && target.is === 'definition' ? this.sourceAt(target.definition.file.path)! : source;
    const known = this.#functionNamed(written, importer, source.tokens[token.index - 1]?.text === '.');
    if (known !== undefined) return act(...known);
    const isExtension = target.is === 'definition' && target.definition.has(Flag.Extends);
    const router =
      receiver &&
      (target.is === 'unknown' || isExtension) &&
      this.#adopt(receiver, expression, args, source, !!decorated);
    if (router) return onRouter(router);
    const builtIn = applyBuiltIn(
      this,
      nameOf(callee),
      on,
      args,
      source,
      (key) => named.get(key) ?? this.#inText(key, scope),
    );
    if (builtIn !== undefined) return builtIn;
    if (receiver !== undefined && this.#callsItsObject(target)) return unknown(nameOf(callee), [receiver]);
    const result = this.#from(
      here,
      [...args, ...named.values()],
      () => this.#follow(target, args, named, part && object) ?? (receiver && this.#followByName(target, name, args)),
    );
    // A block that a library is handed inside a group declares routes of that group.
    const block = args.at(-1);
    if (result === undefined && this.#group?.framework.ambient && block?.is === 'function') this.invoke(block, []);
    // `View.as_view()` and `controller.show.bind(controller)` stand for what they are called on.
    const isOfReceiver = receiver !== undefined && /^(?:as_view|bind|as_asgi)$/.test(name);
    const inner = isOfReceiver ? [receiver] : [...(target.is === 'definition' ? [target] : []), ...args];
    return result ?? unknown(library || nameOf(callee), inner);
  }

  #routersOfFields(object: Value | undefined): Value[] {
    const fields = object?.is === 'list' && object.type ? [...object.keys.values(), ...object.items] : [];
    return fields.filter(({ is }) => is === 'router');
  }

  /** The project's own extension with the name of a framework's call, as `MapGet(handler, path)` is. */
  #overloadFor(name: string, [first]: Value[], source: Source): Definition | undefined {
    if (first?.is !== 'function' && !(first?.is === 'definition' && isCallable(first.definition.kind)))
      return undefined;
    return this.#extensionNamed(name, source);
  }

  /** Of extensions with one name, that of the caller's own package. */
  #extensionNamed(name: string, { path }: Source): Definition | undefined {
    const homeOf = (file: string) => projectFor(this.snapshot).packageOf(file)?.folder;
    const all = definitionsNamed(this.snapshot, name).filter((each) => each.has(Flag.Extends) && !isTest(each));
    const own = all.length > 1 ? all.filter(({ file }) => homeOf(file.path) === homeOf(path)) : all;
    return own.length === 1 ? own[0] : undefined;
  }

  /** A Go method that calls its own object only adapts a function, which is still the handler. */
  #callsItsObject(target: Value): boolean {
    const isMethod = target.is === 'definition' && target.definition.file.language.name === 'Go';
    const closure = isMethod && isCallable(target.definition.kind) && this.#closureOf(target.definition);
    if (!closure) return false;
    const { tokens } = closure.scope.source;
    return tokens
      .slice(...closure.code.range)
      .some(
        ({ text: word, index }) =>
          word === closure.code.receiver && tokens[index - 1].text !== '.' && tokens[index + 1].text === '(',
      );
  }

  /** It makes its router through another function, as `createApp` does through `createRouter`. */
  #callsMaker({ scope: { source }, code: { range } }: Closure): boolean {
    return source.tokens.slice(...range).some((token) => {
      const isNamedSo = source.tokens[token.index + 1]?.text === '(' && MAKER_NAME.test(token.text);
      const maker = isNamedSo && source.definitionAt(token);
      const closure = maker && isCallable(maker.kind) && this.#closureOf(maker);
      return closure && this.#mayDeclare(closure);
    });
  }

  /** The names of a type's supertypes that are a library's. */
  libraryTypesOf(type: Definition): string[] {
    return isType(type.kind) ? this.resolver.types.foreignAncestorsOf(instance(type)).map(({ name }) => name) : [];
  }

  /** The routers that are a part of another. */
  mounted(): Set<Router> {
    const mounts = this.routers.flatMap(({ entries }) => entries).filter((entry) => this.counts(entry));
    return new Set(mounts.flatMap((entry) => ('mounted' in entry ? this.routersIn(entry.mounted) : [])));
  }

  /** Goes into a function that is given a router, may make one, or is short enough to be a path's helper. */
  #follow(target: Value, args: Value[], named: Map<string, Value>, self?: Value): Value | undefined {
    const isHelper = target.is === 'definition' && this.#helpers.has(idOf(target.definition));
    const isGiven =
      isHelper ||
      self !== undefined ||
      [...args, ...named.values()].flatMap(itemsOf).some((each) => this.#isRouter(each));
    const held = target.is === 'module' ? this.unwrap(target) : target;
    if (held.is === 'unknown') return undefined;
    let callee = held;
    if (held.is === 'definition') {
      const { definition } = held;
      if (isGiven && definition.has(Flag.Bodiless)) return this.#dispatch(definition, args);
      const isShort = definition.lastLine - definition.line < 3 && args.every(({ is }) => is === 'text');
      if (!isGiven && !isShort && !this.#paths.has(definition.file.path)) return undefined;
      const [constructor] = isType(definition.kind) ? this.resolver.types.constructorsOf(definition) : [];
      if (constructor !== undefined) callee = { is: 'definition', definition: constructor };
    }
    const closure = this.functionIn(callee);
    if (closure === undefined) return undefined;
    const [from, to] = closure.code.range;
    if (!isGiven && to - from > 40 && !this.#mayDeclare(closure) && !this.#callsMaker(closure)) return undefined;
    const result = this.invoke(closure, args, named, self);
    const isPlain = result.is === 'text' ? !result.text.includes(HOLE) : result.is === 'list' || result.is === 'router';
    return isPlain ? result : this.#isRouter(result) ? unknown('', [result]) : this.#plugin(result, target, args);
  }

  /** Where the receiver's type is not known, a method's name has to do: for one that is given a router, or gives one. */
  #followByName(target: Value, name: string, args: Value[]): Value | undefined {
    const isOpen = target.is === 'unknown' || (target.is === 'definition' && target.definition.has(Flag.Bodiless));
    const isGiven = target.is === 'unknown' && args.some((each) => each.is === 'router');
    if (!isOpen || !(isGiven || /\w_?rout(?:er|es)$/i.test(name))) return undefined;
    const closures = definitionsNamed(this.snapshot, name)
      .filter((each) => each.owner !== undefined && !each.has(Flag.Bodiless) && !isTest(each))
      .flatMap((each) => (this.#paths.has(each.file.path) && this.#closureOf(each)) || []);
    if (isGiven && closures.length > 1) return undefined;
    const routers = closures.map((each) => this.invoke(each, args)).filter((each) => this.#isRouter(each));
    return routers.length > 0 ? list(routers) : undefined;
  }

  /** A router that is handed to an interface's method may reach each of its implementations. */
  #dispatch(method: Definition, args: Value[]): undefined {
    for (const each of definitionsNamed(this.snapshot, method.name)) {
      const closure =
        !each.has(Flag.Bodiless) &&
        !isTest(each) &&
        mayDispatchTo(this.resolver, method, each) &&
        this.#closureOf(each);
      if (closure) this.invoke(closure, args);
    }
  }

  /** A factory's result can be run as the function that it gives, and is named after the factory or what that wraps. */
  #plugin(result: Value, target: Value, args: Value[]): Value | undefined {
    return result.is === 'function' && args.every((each) => !this.functionIn(each)) && target.is === 'definition'
      ? { is: 'definition', definition: target.definition, held: result }
      : undefined;
  }

  #isRouter(value: Value): boolean {
    return this.routersIn(value, false).length > 0;
  }

  /** The routers that a value is, lists or wraps. Modules run only if `opensModules`. */
  routersIn(given: Value, opensModules = true, depth = 0): Router[] {
    const value = given.is === 'module' && !opensModules ? given : this.unwrap(given);
    if (value.is === 'router') return [value.router];
    const inner = value.is === 'list' ? value.items : value.is === 'unknown' ? (value.wraps ?? []) : [];
    return depth > 6 ? [] : inner.flatMap((each) => this.routersIn(each, opensModules, depth + 1));
  }
}
