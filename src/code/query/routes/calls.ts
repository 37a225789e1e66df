// What a call does: it is a framework's, a built-in, or a function of the project that may be worth following.
import { isTest } from '../../graph/test-code.ts';
import { definitionsNamed } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable } from '../../scan/format.ts';
import { adopt } from './adoption.ts';
import { applyBuiltIn } from './built-ins.ts';
import { noteHelper } from './declarers.ts';
import { isUsual } from './defaults.ts';
import { callsItsObject, follow, followByName } from './follow.ts';
import type { Action, Call, Framework } from './framework.ts';
import { belowPath, mayAddRoutes, prefixIn, routersAmong, SERVES } from './handed-over.ts';
import { construct } from './instances.ts';
import type { Interpreter } from './interpreter.ts';
import type { Source } from './source.ts';
import { givenToLibrary } from './subclasses.ts';
import { type CallExpression, type Expression, nameOf, type Parameter } from './syntax.ts';
import { keyOf } from './trials.ts';
import {
  handlerOf,
  HOLE,
  itemsOf,
  plain,
  type Router,
  routerValue,
  type Scope,
  scopeWith,
  type Site,
  siteKey,
  textOf,
  unknown,
  type Value,
} from './values.ts';
import { imported, inText, readMember } from './variables.ts';

/** These take a path for another purpose than to answer it. */
const NO_ROUTES = /^(?:use(?![A-Z])|set$|with|produces|require|test_|url|default|where|request|fetch|inject|inherit)/i;

/** A call on a router that its row does not know, and whose result may stand below a prefix. */
const MOVES = /prefix|base_?path/i;
/** Calls that run their block where they stand, with no prefix. */
const KEEPS_PLACE =
  /^(?:each\w*|map|flat_map|times|tap|then|with_index|when|unless|as|devise_scope|\w*authenticated?\w*)$/;

const OF_FUNCTION = /func|fn|handl|call|controller|view|middleware|endpoint|action|route|\b(?:any|[A-Z])\b/i;
const OF_REQUEST = /req|resp|context|ctx|http|rout|mux|server|instance|express|app\b/i;

/** A group for what a call that we do not know declares in a router. */
function inDoubt(run: Interpreter, outer: Router, site: Site, prefix = HOLE): Router {
  const router = run.newRouter(outer.framework, '', false, outer.settings);
  const { branch, trials } = run;
  // Not through `add`, since the line was not understood.
  outer.entries.push({
    prefix,
    mounted: routerValue(router),
    site,
    isDoubted: true,
    branch,
    trial: trials.current,
  });
  return router;
}

/** The callee is no library's, but something that the code worked out: `require(file)(router)`, `plugin.add(router)`. */
function isComputed(callee: Expression, scope: Scope): boolean {
  if (callee.is === 'member')
    return !/^app\.|\.(?:append|push|insert)$/.test(nameOf(callee)) && isComputed(callee.of, scope);
  const home = callee.is === 'name' ? scopeWith(callee.token.text, scope) : undefined;
  return callee.is !== 'name' || home?.outer !== undefined;
}

/** The framework's function that a call of a library means. */
function functionNamed(
  run: Interpreter,
  name: string,
  source: Source,
  isAfterDot: boolean,
): [Framework, Action] | undefined {
  for (const framework of run.frameworks) {
    const { functions = {}, files, library, ambient, methods = {} } = framework;
    if (!files.test(source.path) || (isAfterDot && framework.dotMeansMethod)) continue;
    const word = name.slice(name.lastIndexOf('.') + 1);
    const isAmbient = ambient?.test(name.slice(0, -word.length)) && Object.hasOwn(methods, word);
    if (isAmbient && (run.group !== undefined || library.test(source.text))) return [framework, methods[word]];
    const key = [name.split('.').slice(-2).join('.'), word].find((each) => Object.hasOwn(functions, each));
    // `diesel::delete(table)` is no `routing::delete(handler)`.
    if (key === word && framework.dotMeansMethod && !/^(?:\w+$|.*(?:routing|web|axum|utoipa\w*)\.)/.test(name))
      continue;
    if (key !== undefined && library.test(source.text)) return [framework, functions[key]];
  }
  return undefined;
}

/** `app[method](…)`. With a method that is not known, the route may take any. */
function pickedMethod(run: Interpreter, { left, right }: Expression & { is: 'operation' }, scope: Scope) {
  if (left.is !== 'name' && left.is !== 'member') return undefined;
  const router = run.unwrap(run.evaluate(left, scope));
  if (router.is !== 'router') return undefined;
  const name = plain(textOf(run.evaluate(right, scope)));
  if (!name.includes(HOLE)) return { router, name, token: left.token };
  const site = { path: scope.source.path, line: left.token.line };
  return { router: routerValue(inDoubt(run, router.router, site, '')), name: 'all', token: left.token };
}

/** A variable that holds a router's method, as `add` does after `add = router.get`. */
function boundMethod(callee: Expression, scope: Scope) {
  if (callee.is !== 'name') return undefined;
  const value = scopeWith(callee.token.text, scope)?.locals.get(callee.token.text);
  const held = value?.is === 'definition' ? value.held : value;
  if (held?.is !== 'unknown' || held.bound === undefined) return undefined;
  return { router: routerValue(held.bound.router), name: held.bound.name, token: callee.token };
}

const isOfRouter = (run: Interpreter, callee: Expression, scope: Scope): boolean =>
  callee.is === 'member'
    ? callee.of.is === 'name' && run.isRouter(run.evaluate(callee.of, scope))
    : boundMethod(callee, scope) !== undefined;

/** The project's own decorator declares routes if it is handed a router, or its method: `@guarded(router.get, '/a')`. */
export function applyDecorator(run: Interpreter, mark: CallExpression, scope: Scope, definition: Definition): void {
  if (mark.callee.is === 'member' && isOfRouter(run, mark.callee, scope))
    return void evaluateCall(run, mark, scope, definition);
  const isRouters = (value: Value): boolean =>
    (value.is === 'unknown' && Boolean(value.bound)) || value.is === 'router';
  const names = mark.items.filter(({ value }) => value.is === 'name' || value.is === 'member');
  if (!names.some(({ value }) => isRouters(run.evaluate(value, scope))))
    return void (mark.callee.is === 'member' && evaluateCall(run, mark, scope, definition));
  const { items: args, keys: named } = run.evaluateItems(mark.items, scope);
  const site = { path: scope.source.path, line: mark.token.line };
  const { added } = run;
  calledFrom(run, site, [...args, ...named.values()], () => {
    const decorator = run.call(run.evaluate(mark.callee, scope), args, named);
    if (decorator !== undefined) run.call(decorator, [{ is: 'definition', definition }]);
  });
  if (run.added === added) run.passedOver.push(site);
}

/** Runs a function of the project for a call, whose line declares the routes at the paths that it hands over. */
function calledFrom<T>(run: Interpreter, site: Site, given: Value[], follow: () => T): T {
  run.callers.push({ site, given: given.flatMap(itemsOf) });
  const result = follow();
  run.callers.pop();
  return result;
}

export function evaluateCall(
  run: Interpreter,
  expression: CallExpression,
  scope: Scope,
  decorated?: Definition,
): Value {
  const { callee, token, items } = expression;
  const { source } = scope;
  // `router.post(path)(view)` applies a decorator by hand.
  if (callee.is === 'call' && items.length === 1 && isOfRouter(run, callee.callee, scope)) {
    const view = run.evaluate(items[0].value, scope);
    const { definition } = handlerOf(view);
    if (definition !== undefined) return (evaluateCall(run, callee, scope, definition), view);
  }
  const picked =
    callee.is === 'operation' && callee.operator === '[]'
      ? pickedMethod(run, callee, scope)
      : boundMethod(callee, scope);
  const name = picked?.name ?? token.text;
  const receiver = callee.is === 'member' ? run.evaluate(callee.of, scope) : picked?.router;
  let { items: args, keys: named } = run.evaluateItems(items, scope);
  const here = { path: source.path, line: (picked?.token ?? token).line };
  const noteMoved = (): void => belowPath(run, args, named).forEach((each) => run.moved.add(each));
  const act = (framework: Framework, action: Action, router = run.groupFor(framework, source)): Value => {
    const path = args.find(({ is }) => is === 'text');
    // A helper may hand a path on with a prefix that is empty by default.
    const isPath = (each: Value): boolean => each === path || (isUsual(path) && textOf(each) === plain(textOf(path)));
    const caller = path && run.callers.find(({ given }) => given.some(isPath));
    const site = caller?.site ?? here;
    const call: Call = { run, framework, name, token, router, args, named, source, site, decorated };
    const [count, made] = [router.entries.length, run.routers.length];
    run.followed.add(siteKey(here));
    const result = action(call);
    for (const each of run.routers.slice(made))
      if (each.isApplication)
        Object.assign(each, { origin: `${source.path}:${token.index}`, maker: source.functionAround(token) });
    if (router.entries.length > count) noteHelper(run, expression, source);
    // A handler declares no routes, so it need not be tried.
    if (router.entries.length > count && 'handler' in router.entries.at(-1)!)
      for (const each of args) if (each.is === 'function') run.trials.noteCall(keyOf(each));
    return result ?? routerValue(router);
  };
  if (callee.is === 'name' && (name === 'require' || name === 'import')) return imported(run, textOf(args[0]), source);

  const object = receiver?.is === 'module' ? receiver : receiver && run.unwrap(receiver);
  // A struct has the methods of a router that it embeds, unless it has its own.
  const [part] = routersOfFields(object);
  const on = part && source.definitionAt(token) === undefined ? part : object;
  const onRouter = (router: Router): Value => {
    const [{ framework }, self] = [router, routerValue(router)];
    const isKnown = Object.hasOwn(framework.methods ?? {}, name);
    const extension = isKnown
      ? overloadFor(run, name, args, source)
      : (source.definitionAt(token) ?? extensionNamed(run, name, source));
    const closure = extension && run.closureOf(extension);
    const hasPath = !NO_ROUTES.test(name) && args.slice(0, 2).some((each) => textOf(each).startsWith('/'));
    if (closure !== undefined) {
      const { added } = run;
      const given = extension!.has(Flag.Extends) ? [self, ...args] : args;
      const result = calledFrom(run, here, args, () =>
        run.invoke(closure, given, named, extension!.has(Flag.Extends) ? undefined : self),
      );
      if (run.added === added && hasPath) run.passedOver.push(here);
      return result;
    }
    noteMoved();
    if (isKnown) return act(framework, framework.methods![name], router);
    if (SERVES.test(name)) run.served.add(router);
    if (hasPath) run.passedOver.push({ path: source.path, line: token.line });
    return hasPath || MOVES.test(name) ? routerValue(inDoubt(run, router, here)) : self;
  };
  if (on?.is === 'router') return onRouter(on.router);
  const target = callee.is === 'member' ? readMember(run, callee, receiver!, scope) : run.evaluate(callee, scope);
  // A project's own kind of router is made as the library's is.
  const [inherited = ''] = target.is === 'definition' ? run.libraryTypesOf(target.definition) : [];
  const held = target.is === 'definition' ? run.unwrap(target) : target;
  const library = held.is === 'unknown' && (held === target || !held.wraps) ? held.name : inherited;
  const written = callee.is === 'name' && run.group?.framework.ambient ? name : library;
  const importer = inherited && target.is === 'definition' ? run.sourceAt(target.definition.file.path)! : source;
  const known = functionNamed(run, written, importer, source.tokens[token.index - 1]?.text === '.');
  if (known !== undefined && inherited && target.is === 'definition')
    ({ args, named } = givenToLibrary(run, target.definition, { args, named }));
  if (known !== undefined) return act(...known);
  const isExtension = target.is === 'definition' && target.definition.has(Flag.Extends);
  const router =
    receiver && (target.is === 'unknown' || isExtension) && adopt(run, receiver, expression, args, source, !!decorated);
  if (router) return onRouter(router);
  const builtIn = applyBuiltIn(
    run,
    nameOf(callee),
    on,
    args,
    source,
    (key) => named.get(key) ?? inText(run, key, scope),
  );
  if (builtIn !== undefined) return builtIn;
  if (receiver !== undefined && callsItsObject(run, target)) return unknown(nameOf(callee), [receiver]);
  const made = target.is === 'definition' ? construct(run, target.definition, args, named) : undefined;
  if (made !== undefined) return made;
  const result = calledFrom(
    run,
    here,
    [...args, ...named.values()],
    () => follow(run, target, args, named, part && object) ?? (receiver && followByName(run, target, name, args)),
  );
  // A block that a library is handed inside a group declares routes of that group.
  const block = args.at(-1);
  if (result === undefined && run.group?.framework.ambient && block?.is === 'function')
    run.inGroup(KEEPS_PLACE.test(name) ? run.group : inDoubt(run, run.group, here), () => run.invoke(block, []));
  // `View.as_view()` and `controller.show.bind(controller)` stand for what they are called on.
  const isOfReceiver = receiver !== undefined && /^(?:as_view|bind|as_asgi)$/.test(name);
  const inner = isOfReceiver
    ? [receiver]
    : [...(target.is === 'definition' ? [target] : []), ...withoutPolicies(run, withoutData(run, target, args))];
  if (result !== undefined) return result;
  if (target.is === 'unknown') {
    noteMoved();
    if (mayAddRoutes(run, name, args)) run.passedOver.push(here);
    const fate = SERVES.test(name) ? run.served : isComputed(callee, scope) ? run.handedOver : undefined;
    if (fate !== undefined) for (const each of routersAmong(run, args)) fate.add(each);
  }
  return { ...unknown(library || nameOf(callee), inner), site: here, prefix: prefixIn(args, named) };
}

/** In `upload(cache)`, what is given for a parameter whose type is no function's is no handler. */
function withoutData(run: Interpreter, target: Value, args: Value[]): Value[] {
  const parameters = (target.is === 'definition' && run.functionIn(target)?.code.parameters) || [];
  const isData = ({ name, text }: Parameter): boolean =>
    text !== name && !text.includes('=') && !OF_FUNCTION.test(text);
  const isResult = (value: Value): boolean => value.is === 'unknown' && !run.isRouter(value);
  return args.filter((each, at) => !(isResult(each) && parameters[at] && isData(parameters[at])));
}

/** In `guard(show, isAdmin)` and `redirect('/a', isAdmin)`, a function whose types fit no request is no handler. */
function withoutPolicies(run: Interpreter, args: Value[]): Value[] {
  const takesRequest = (value: Value): boolean | undefined => {
    const isFunction = value.is === 'definition' && isCallable(value.definition.kind);
    const parameters = (isFunction && run.closureOf(value.definition)?.code.parameters) || [];
    const isTyped = parameters.length > 0 && parameters.every(({ name, text }) => text !== name);
    return isTyped ? parameters.some(({ text }) => OF_REQUEST.test(text)) : undefined;
  };
  const hasOther = args.length > 1 && args.some((each) => textOf(each).startsWith('/') || takesRequest(each));
  return hasOther ? args.filter((each) => takesRequest(each) !== false) : args;
}

function routersOfFields(object: Value | undefined): Value[] {
  const fields =
    object?.is === 'list' && object.type && !object.isInstance ? [...object.keys.values(), ...object.items] : [];
  return fields.filter(({ is }) => is === 'router');
}

/** The project's own extension with the name of a framework's call, as `MapGet(handler, path)` is. */
function overloadFor(run: Interpreter, name: string, [first]: Value[], source: Source): Definition | undefined {
  if (first?.is !== 'function' && !(first?.is === 'definition' && isCallable(first.definition.kind))) return undefined;
  return extensionNamed(run, name, source);
}

/** Of extensions with one name, that of the caller's own package. */
function extensionNamed(run: Interpreter, name: string, { path }: Source): Definition | undefined {
  const homeOf = (file: string) => projectFor(run.snapshot).packageOf(file)?.folder;
  const all = definitionsNamed(run.snapshot, name).filter((each) => each.has(Flag.Extends) && !isTest(each));
  const own = all.length > 1 ? all.filter(({ file }) => homeOf(file.path) === homeOf(path)) : all;
  return own.length === 1 ? own[0] : undefined;
}
