// Follows the code that declares routes, much as it would run, with texts, lists and routers as its only values. Every
// branch is taken. Parameters and locals hold what they were given; any other name is the resolver's to explain.
//
//   v1 := r.Group("/v1")      a router, mounted in r
//   users.Register(v1)        followed, since it is given a router
//   g.GET("/users", list)     there: an endpoint of v1
//
// `declarers.ts` chooses what to run, `variables.ts` reads and writes names, and `calls.ts` says what a call does.
import { idOf } from '../../lookup.ts';
import { type Resolver, resolverFor } from '../../resolve/resolver.ts';
import { instance } from '../../resolve/values.ts';
import type { Definition } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType } from '../../scan/format.ts';
import type { Extent, Token } from '../../scan/inspect.ts';
import type { Snapshot } from '../../snapshot.ts';
import { takeType } from './adoption.ts';
import { operate, orDefault, READS_SETTING, settingNamed } from './built-ins.ts';
import { applyDecorator, evaluateCall } from './calls.ts';
import { inThisBranch, MAX_ITEMS } from './collections.ts';
import { branchAfter, runChoice, sidesOf, surelyReturns, truthOf } from './conditions.ts';
import { usualResult, usualSide, usualTruth } from './defaults.ts';
import type { Framework } from './framework.ts';
import { isInstance, spelt } from './instances.ts';
import { bind, unpack } from './parameters.ts';
import { isVendored, type Source, sourceAt } from './source.ts';
import { type Expression, type Item, nameOf } from './syntax.ts';
import { keyOf, Trials } from './trials.ts';
import {
  type Branch,
  type Closure,
  DEFAULT,
  type Endpoint,
  HOLE,
  type List,
  list,
  MORE,
  type Mount,
  REGEX,
  type Router,
  routerValue,
  type Scope,
  SELF,
  type Site,
  siteKey,
  sureTextOf,
  text,
  textOf,
  type Trial,
  unknown,
  type Value,
} from './values.ts';
import { assign, hold, readMember, readName, valueOf } from './variables.ts';

const MAX_CALL_DEPTH = 24;
const MAX_STEPS = 3_000_000;

/** A function that may give either of two texts gives none that is known. An empty one says that it has none. */
function eitherOf(value: Value, earlier: Value | undefined): Value {
  const [first, second] = [sureTextOf(earlier), sureTextOf(value)];
  return (textOf(earlier) === HOLE && earlier?.is === 'text') || (first && second && first !== second)
    ? text(HOLE)
    : value;
}

export class Interpreter {
  readonly snapshot: Snapshot;
  readonly resolver: Resolver;
  readonly routers: Router[] = [];
  /** What fields and variables hold, and the routes that an annotated function stands for. */
  readonly held = new Map<string, Value>();
  /** The lines whose calls and annotations were understood. */
  readonly followed = new Set<string>();
  /** Calls that may give a router routes, and that its row does not know. */
  readonly passedOver: Site[] = [];
  /** Routers that a call was handed with a prefix. If they are not seen to be mounted, their paths are not known. */
  readonly moved = new Set<Router>();
  /** Routers that were handed to the project's code, where that could not be found. */
  readonly handedOver = new Set<Router>();
  /** Routers that a server was started with. */
  readonly served = new Set<Router>();
  /** The names of settings that do not have their defaults in the branch that is running. */
  changedSettings = new Set<string>();
  readonly frameworks: Framework[];
  /** The files that may declare routes. */
  readonly paths: Set<string>;
  /** The project's functions that declare a route at a path that they are given. */
  readonly helpers = new Map<string, Definition>();
  /** The names of the calls that may declare routes. */
  readonly words: Set<string>;
  readonly #modules = new Map<string, Scope>();
  readonly #ambients = new Map<string, Router>();
  /** The routers that were only taken for ones, by how they are used. */
  readonly adopted = new Set<Router>();
  /** The calls that are being followed, outermost first. */
  readonly callers: { site: Site; given: Value[] }[] = [];
  readonly trials = new Trials();
  #stack: string[] = [];
  #group: Router | undefined;
  #branch: Branch | undefined;
  #steps = 0;
  #added = 0;
  #instances = 0;

  constructor(snapshot: Snapshot, frameworks: Framework[], paths: ReadonlySet<string>) {
    this.snapshot = snapshot;
    this.resolver = resolverFor(snapshot);
    this.frameworks = frameworks;
    this.paths = new Set(paths);
    const names = frameworks.flatMap(({ functions, methods }) => Object.keys({ ...functions, ...methods }));
    this.words = new Set(names);
  }

  /** The code was too much to follow to its end. */
  get isCut(): boolean {
    return this.#steps > MAX_STEPS;
  }

  /** How many routes and mounts were declared so far. */
  get added(): number {
    return this.#added;
  }

  /** The group that is being declared. */
  get group(): Router | undefined {
    return this.#group;
  }

  /** The innermost undecided branch that is running. */
  get branch(): Branch | undefined {
    return this.#branch;
  }

  inBranch<T>(branch: Branch | undefined, run: () => T): T {
    const outer = this.#branch;
    this.#branch = branch;
    const result = run();
    this.#branch = outer;
    return result;
  }

  /** Runs code that does not depend on the place that first needs it. */
  apart<T>(trial: Trial | undefined, run: () => T): T {
    const { changedSettings } = this;
    this.changedSettings = new Set();
    const result = this.inBranch(undefined, () => this.trials.under(trial, run));
    this.changedSettings = changedSettings;
    return result;
  }

  /** A method of an object that gathers routes is running, or something that it called. */
  get isInInstance(): boolean {
    return this.#instances > 0;
  }

  sourceAt(path: string): Source | undefined {
    return sourceAt(this.snapshot, path);
  }

  newRouter(framework: Framework, prefix = '', isApplication = false, settings = {}): Router {
    this.routers.push({ framework, prefix, isApplication, entries: [], settings, branch: this.#branch });
    return this.routers.at(-1)!;
  }

  add(router: Router, entry: Endpoint | Mount): void {
    this.#added++;
    this.followed.add(siteKey(entry.site));
    router.entries.push({ ...entry, trial: this.trials.current, branch: entry.branch ?? this.#branch });
  }

  counts({ trial }: Endpoint | Mount): boolean {
    return this.trials.counts(trial);
  }

  /** A file's variables, after it has run once. */
  moduleAt(path: string): Scope | undefined {
    const [known, source] = [this.#modules.get(path), this.sourceAt(path)];
    if (known !== undefined || source === undefined) return known;
    const scope: Scope = { source, locals: new Map() };
    const group = this.#group;
    const stack = this.#stack;
    this.#modules.set(path, scope);
    [this.#group, this.#stack] = [undefined, []];
    this.apart({ key: path }, () => this.#runFile(scope));
    [this.#group, this.#stack] = [group, stack];
    return scope;
  }

  #runFile(scope: Scope): void {
    this.runBlock(scope.source.syntax.statementsIn(0, scope.source.tokens.length), scope);
  }

  /** Runs a file as a part of the group that is being declared. */
  include(path: string): boolean {
    const source = this.sourceAt(path);
    if (source === undefined || this.#stack.includes(path)) return false;
    this.trials.noteCall(path);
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

  groupFor(framework: Framework, { path }: Source): Router {
    if (this.#group?.framework === framework) return this.#group;
    const key = `${framework.name} ${path}`;
    if (!this.#ambients.has(key))
      this.#ambients.set(
        key,
        Object.assign(this.newRouter(framework, framework.prefixOfFile?.(this, path), true), {
          isGuessed: framework.prefixOfFile !== undefined,
        }),
      );
    return this.#ambients.get(key)!;
  }

  /** The member of a type, its own or inherited. */
  memberOf(type: Definition, name: string): Definition | undefined {
    const found = this.resolver.types.inHierarchy(instance(type), name, ANY_ARITY);
    return found?.is === 'symbols' ? found.definitions[0] : undefined;
  }

  closureOf(definition: Definition): Closure | undefined {
    const source = isVendored(definition.file.path) ? undefined : this.sourceAt(definition.file.path);
    const extent = source?.extentOf(definition);
    const code = extent && source!.syntax.functionOf(extent);
    return code?.is === 'function' ? { is: 'function', code, scope: this.topOf(source!) } : undefined;
  }

  /** A file that declares no routes need not run: its constants are worked out one by one. */
  topOf(source: Source): Scope {
    return this.paths.has(source.path) ? this.moduleAt(source.path)! : { source, locals: new Map() };
  }

  /** The variables at a token, as far as plain assignments in the function around it give them. */
  scopeAt(source: Source, token: Token): Scope {
    const around = source.functionAround(token);
    const closure = around && this.closureOf(around);
    const scope: Scope = { source, locals: new Map() };
    const statements = closure?.code.body() ?? source.syntax.statementsIn(0, token.index);
    const isPlain = (value: Expression): boolean => value.is !== 'call' || READS_SETTING.test(nameOf(value));
    for (const each of statements) if (each.is === 'assignment' && isPlain(each.value)) this.evaluate(each, scope);
    return scope;
  }

  /** What a constant, a variable or a field holds. */
  valueOf(definition: Definition): Value {
    return valueOf(this, definition);
  }

  /** What a module, a variable or a field stands for in the end. */
  unwrap(value: Value, depth = 0): Value {
    let inner: Value | undefined;
    if (value.is === 'module') inner = this.moduleAt(value.path)?.locals.get(DEFAULT);
    else if (value.is === 'definition')
      inner = (value.self && value.held) ?? this.held.get(idOf(value.definition)) ?? value.held;
    else if (value.is === 'unknown' && value.router !== undefined) inner = routerValue(value.router);
    return inner === undefined || depth > MAX_CALL_DEPTH ? value : this.unwrap(inner, depth + 1);
  }

  /** The function that a value is, or wraps. */
  functionIn(given: Value | undefined, seen = new Set<Value>()): Closure | undefined {
    const value = given && this.unwrap(given);
    // After `a.handler = wrap(a.handler)`, a field wraps itself.
    if (value === undefined || seen.size === seen.add(value).size) return undefined;
    if (value.is === 'definition')
      return isCallable(value.definition.kind) ? this.closureOf(value.definition) : undefined;
    if (value.is === 'unknown') return value.wraps?.map((each) => this.functionIn(each, seen)).findLast(Boolean);
    return value.is === 'function' ? value : undefined;
  }

  invoke(closure: Closure, args: Value[], named = new Map<string, Value>(), self?: Value): Value {
    const key = keyOf(closure);
    if (this.#stack.includes(key) || this.#stack.length > MAX_CALL_DEPTH) return unknown();
    if (this.trials.current?.key !== key) this.trials.noteCall(key);
    const { parameters, receiver } = closure.code;
    // A call that was seen whole leaves the other parameters to their defaults. A run on trial is no call.
    const isWhole = this.trials.current?.key !== key && !named.has(MORE);
    const scope = bind(this, closure, { args, named }, ({ absent }) => isWhole && (absent?.is ?? 'text') === 'text');
    for (const { name, text: declaration, absent } of parameters) {
      const given = scope.locals.get(name)!;
      if (absent !== undefined && given.is === 'text') this.callers.at(-1)?.given.push(given);
      const held = given.is === 'module' ? given : this.unwrap(given);
      if (held.is === 'router' && this.adopted.has(held.router)) takeType(held.router, declaration, name);
    }
    if (self !== undefined && receiver) scope.locals.set(receiver, self);
    if (isInstance(self)) scope.locals.set(SELF, self);
    // A method of the project's own kind of router.
    if (self?.is === 'router' && !receiver) for (const word of ['self', 'this']) scope.locals.set(word, self);
    scope.given = new Set(scope.locals.values());
    this.#stack.push(key);
    this.#instances += Number(isInstance(self));
    const last = usualResult(this, closure.code.body(), scope) ?? this.runBlock(closure.code.body(), scope);
    this.#instances -= Number(isInstance(self));
    this.#stack.pop();
    return scope.locals.get('return') ?? last;
  }

  /** Calls a value, if it is a function. A method that was read from an object runs on that. */
  call(value: Value, args: Value[], named?: Map<string, Value>): Value | undefined {
    const closure = this.functionIn(value);
    return closure && this.invoke(closure, args, named, value.is === 'definition' ? value.self : undefined);
  }

  runBlock(statements: Expression[], scope: Scope): Value {
    let last: Value = unknown();
    const outer = this.#branch;
    for (const statement of statements) {
      const isIdle = statement.is === 'name' && statement !== statements.at(-1) && this.#group === undefined;
      const isLast = scope.code?.body() === statements && surelyReturns(statement, scope);
      if (!isIdle) last = this.evaluate(statement, scope);
      if (isLast) break;
      this.#branch = branchAfter(this, statement, scope) ?? this.#branch;
    }
    this.#branch = outer;
    return last;
  }

  evaluate(expression: Expression, scope: Scope): Value {
    if (++this.#steps > MAX_STEPS) return unknown();
    if (this.changedSettings.size > 0 && expression.is !== 'call' && this.changedSettings.has(nameOf(expression)))
      return text(HOLE);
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
        return readName(this, expression, scope);
      case 'member':
        return readMember(this, expression, this.evaluate(expression.of, scope), scope);
      case 'list':
        return {
          ...this.evaluateItems(expression.items, scope),
          type: expression.type && scope.source.definitionAt(expression.type),
        };
      case 'operation':
        return this.#operate(expression, scope);
      case 'function': {
        const closure: Closure = { is: 'function', code: expression, scope };
        this.trials.postpone(closure);
        return closure;
      }
      case 'call':
        return evaluateCall(this, expression, scope);
      case 'assignment':
        return assign(this, expression, scope);
      case 'unpacking':
        return unpack(expression.fields, this.evaluate(expression.of, scope), scope);
      case 'block':
        return this.#runInner(expression.body, scope, []);
      case 'choice':
        return runChoice(this, expression, scope) ?? unknown();
      case 'loop': {
        const over = this.evaluate(expression.over, scope);
        const entries = over.is === 'list' ? [...over.items.entries(), ...over.keys] : [];
        const isMap = over.is === 'list' && over.map !== undefined;
        const isKnown = over.is === 'list' && (entries.length > 0 || !over.isOpen);
        const results: Value[] = [];
        for (const [key, item] of isKnown ? entries : [[0, unknown()] as const]) {
          const { names } = expression;
          const isTuple = names.length > 1 && item.is === 'list' && item.items.length === names.length && !isMap;
          const values = isTuple ? item.items : names.length > 1 ? [text(String(key)), item] : [item];
          const locals = names.map((name, at): [string, Value] => [name, values[at] ?? unknown(name)]);
          results.push(this.#runInner(expression.body, scope, locals));
        }
        return expression.isValue ? list(results) : unknown();
      }
      case 'return':
      case 'export': {
        const [key, value] = [expression.is === 'return' ? 'return' : DEFAULT, this.evaluate(expression.value, scope)];
        const earlier = scope.locals.get(key);
        // An early return of an error must not hide the router.
        if (earlier?.is !== 'router')
          scope.locals.set(key, earlier?.is === 'text' ? eitherOf(orDefault(value, earlier), earlier) : value);
        return value;
      }
      case 'include':
        this.includeNamed(this.evaluate(expression.value, scope), scope.source);
        return unknown();
      case 'definition':
        return this.#declare(expression.extent, scope);
      default:
        return unknown();
    }
  }

  #operate({ operator, when, ...sides }: Expression & { is: 'operation' }, scope: Scope): Value {
    const truth = when && truthOf(when, scope);
    if (truth !== undefined && operator === '?') return this.evaluate(truth ? sides.left : sides.right, scope);
    const byDefault = when && operator === '?' ? usualTruth(this, when, scope) : undefined;
    const usual = byDefault === undefined ? undefined : usualSide(this, byDefault, [sides.left, sides.right], scope);
    if (usual !== undefined) return usual;
    const [then, otherwise] = when && truth === undefined ? sidesOf(this, when, scope) : [];
    const [left, right] = (operator === '?' ? [then, otherwise] : [undefined, then]).map((branch, at) =>
      this.inBranch(branch ?? this.#branch, () => this.evaluate(at === 0 ? sides.left : sides.right, scope)),
    );
    if (operator === '[]' && left.is === 'unknown' && left.name.endsWith('.config'))
      return settingNamed(this, textOf(right), scope.source);
    return operate(operator, left, operator === '+' ? spelt(this, inThisBranch(this, right)) : right);
  }

  /** Paths from `__DIR__` and `base_path()` start at the project's root, and others beside the file that names them. */
  includeNamed(path: Value, from?: Source): boolean {
    const parts = from && !textOf(path).startsWith('/') ? from.path.split('/').slice(0, -1) : [];
    for (const part of textOf(path).split('/')) {
      if (part === '..') parts.pop();
      else if (part !== '' && part !== '.') parts.push(part);
    }
    // In a group, a file may do nothing but include others.
    return (this.#group !== undefined || this.paths.has(parts.join('/'))) && this.include(parts.join('/'));
  }

  #runInner(body: Expression[], outer: Scope, locals: [string, Value][]): Value {
    const scope: Scope = {
      source: outer.source,
      locals: new Map(locals),
      outer,
      given: new Set(locals.map(([, value]) => value)),
    };
    const last = this.runBlock(body, scope);
    if (scope.locals.has('return'))
      outer.locals.set('return', eitherOf(scope.locals.get('return')!, outer.locals.get('return')));
    return last;
  }

  evaluateItems(items: Item[], scope: Scope): List {
    const found = list([]);
    for (const item of items) {
      const value = this.evaluate(item.value, scope);
      const field = value.is === 'router' && item.label && scope.source.definitionAt(item.label);
      if (field) hold(this, field, value);
      // Go's `http.Server{Handler: router}`
      if (value.is === 'router' && item.label?.text === 'Handler') this.served.add(value.router);
      const key = item.key && textOf(this.evaluate(item.key, scope));
      if (item.isSpread && value.is === 'list') {
        found.items = found.items.concat(value.items).slice(0, MAX_ITEMS);
        found.keys = new Map([...found.keys, ...value.keys]);
      } else if (item.isOfNamed) found.keys.set(MORE, value);
      else if (key === undefined) found.items.push(value);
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
        applyDecorator(this, each, scope, decorated.definition);
    return value;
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

  isRouter(value: Value): boolean {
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
