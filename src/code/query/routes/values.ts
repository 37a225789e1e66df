// What the code that declares routes computes: texts, lists, functions, and routers that are mounted in each other.
import { isSame } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCallable, isType } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import type { Framework } from './framework.ts';
import type { Source } from './source.ts';
import type { FunctionExpression } from './syntax.ts';

/** Stands in a path for a part that cannot be worked out. */
export const HOLE = '\u0001';
/** Marks a path with a part that is only a default. */
export const ASSUMED = '\u0002';
/** Stands on both sides of a part of a path that is a regular expression. */
export const REGEX = '\u0003';
export const ANY_METHOD = 'ANY';
/** A method that cannot be worked out. Its route is listed for any, in doubt. */
export const SOME_METHOD = HOLE;
/** The name under which a file's scope holds what it exports as a whole. */
export const DEFAULT = 'default';
/** The name under which a method's scope holds its object. */
export const SELF = '(self)';

export const NOTHING = /^(?:None|null|nil|undefined)$/;

export interface Scope {
  source: Source;
  locals: Map<string, Value>;
  outer?: Scope;
  /** For the run of a function: that function. */
  code?: FunctionExpression;
  /** What its function or its loop was handed. */
  given?: Set<Value>;
}

export function scopeWith(name: string, from: Scope): Scope | undefined {
  let scope: Scope | undefined = from;
  while (scope !== undefined && !scope.locals.has(name)) scope = scope.outer;
  return scope;
}

export interface List {
  is: 'list';
  items: Value[];
  keys: Map<string, Value>;
  /** For a struct or an object: its type. */
  type?: Definition;
  /** A constructor made it; see `instances.ts`. */
  isInstance?: boolean;
  /** For a map: how its `forEach` hands an entry over. */
  map?: 'key first' | 'value first';
  /** It was made empty, to be filled by code that may not have been followed. */
  isOpen?: boolean;
  /** Its length is certain. */
  isWhole?: boolean;
}

export interface Closure {
  is: 'function';
  code: FunctionExpression;
  scope: Scope;
}

export interface Unknown {
  is: 'unknown';
  /** As it is written: `gin.Default`. */
  name: string;
  /** For the result of a call, what went into it: `auth(handler)` is most likely that handler still. */
  wraps?: Value[];
  /** And where that call is. */
  site?: Site;
  /** And the prefix that it has, should it be a router: one that the call names, or an unknown one after any path. */
  prefix?: string;
  /** For a parameter that nothing was given for, its declaration. */
  declaration?: string;
  /** A variable was given it, and other code may give that another. So it decides no condition. */
  mayVary?: boolean;
  /** It is a router's method that was read and not yet called. */
  bound?: { router: Router; name: string };
  /** The router that it turned out to be. */
  router?: Router;
}

export type Value =
  | { is: 'text'; text: string; /** See `Unknown`. */ mayVary?: boolean }
  | { is: 'router'; router: Router }
  | { is: 'definition'; definition: Definition; held?: Value; /** The object that it was read from. */ self?: List }
  | { is: 'module'; path: string; /** The function that it exports as a whole. */ main?: Definition }
  | List
  | Closure
  | Unknown;

export interface Site {
  path: string;
  line: number;
}

/** As a site's line: all of its file. */
export const WHOLE_FILE = 0;

export const siteKey = ({ path, line }: Site): string => `${path}:${line}`;

export interface Handler {
  name: string;
  definition?: Definition;
  /** The controller that was routed to, if it only inherits the definition. */
  heir?: Definition;
  /** For one that is written in place. */
  site?: Site;
}

/** A function that was run though no call of it had been met. If one is met later, what this run added does not count. */
export interface Trial {
  key: string;
  outer?: Trial;
}

/** One arm of one run of an `if` or a `switch` that could not be decided. */
export interface Branch {
  choice: { arms: number };
  arm: number;
  condition: string;
  outer?: Branch;
}

/** What is known of how a route or a mount came to be declared. */
interface Entry {
  site: Site;
  trial?: Trial;
  branch?: Branch;
  /** Its path is the likeliest one, and nothing proves it. */
  isDoubted?: boolean;
}

export interface Endpoint extends Entry {
  methods: string[];
  path: string;
  handler: Handler;
  /** Regular expressions for the path's parameters, by name. */
  constraints?: Record<string, string>;
  /** It answers only what no other route does. */
  isFallback?: boolean;
  /** It stands for a library's routes or files, and passes on a request that is for none of them. */
  passesOn?: boolean;
  /** It is a library's, and gives way to one that the application declares with the same method and path. */
  isReplaceable?: boolean;
}

export interface Mount extends Entry {
  prefix: string;
  mounted: Value;
  /** What is mounted so is a router as a rule, and no single handler. */
  isForRouter?: boolean;
  /** It takes the place of the mounted router's own prefix. */
  replaces?: boolean;
  /** If it turns out to be no router, it is listed as the handler of these methods at this path, or else is middleware. */
  otherwise?: Pick<Endpoint, 'methods' | 'path' | 'isFallback' | 'passesOn'>;
}

export interface Router {
  framework: Framework;
  prefix: string;
  /** It serves requests by itself. Any other router that is mounted nowhere has an unknown prefix. */
  isApplication: boolean;
  /** Only its name or its file says that it is an application. */
  isGuessed?: boolean;
  /** For an application that was seen to be made: where. */
  origin?: string;
  entries: (Endpoint | Mount)[];
  /** What a framework's groups hand down: a controller, a namespace, constraints. */
  settings: Record<string, string>;
  /** Which of its routes answers, where that is not as its framework's row says. */
  order?: Framework['order'];
  /** The only methods that reach its routes. */
  methods?: string[];
  /** What else a request has to meet to reach them. */
  guard?: Branch;
  /** The function that made it. */
  maker?: Definition;
  /** The one that it was made in. For an application, that is no condition of its routes. */
  branch?: Branch;
}

export const text = (value: string): Value => ({ is: 'text', text: value });
export const unknown = (name = '', wraps?: Value[]): Unknown => ({ is: 'unknown', name, wraps });
export const list = (items: Value[], keys = new Map<string, Value>()): List => ({ is: 'list', items, keys });
export const routerValue = (router: Router): Value => ({ is: 'router', router });

export const textOf = (value: Value | undefined, absent = ''): string =>
  value === undefined ? absent : value.is === 'text' ? value.text : HOLE;
export const isFlag = (value: Value | undefined): value is Unknown =>
  value?.is === 'unknown' && /^(?:[tT]rue|[fF]alse)$/.test(value.name);
export const sureTextOf = (value: Value | undefined): string | undefined =>
  value?.is === 'text' && !/[\u0001-\u0003]/.test(value.text) ? value.text : undefined;
export const varying = (value: Value): Value =>
  value.is === 'text' || isFlag(value) ? { ...value, mayVary: true } : value;
export const itemsOf = (value: Value | undefined): Value[] =>
  value === undefined ? [] : value.is === 'list' && !value.isInstance ? value.items.flatMap(itemsOf) : [value];
export const textsOf = (value: Value | undefined): string[] => itemsOf(value).map((each) => textOf(each));
/** Under this key, a record says that it may have more entries than are known, as `{ ...other }` does. */
export const MORE = HOLE;
/** An option is absent only if all of the options are known. */
export function optionIn(options: Value | Map<string, Value> | undefined, key: string): Value | undefined {
  const keys = options instanceof Map ? options : options?.is === 'list' ? options.keys : undefined;
  if (keys !== undefined) return keys.get(key) ?? (keys.has(MORE) ? unknown() : undefined);
  const { is } = (options ?? {}) as Partial<Value>;
  return is === 'unknown' || is === 'definition' ? unknown() : undefined;
}
export const entryOf = (value: Value | undefined, key: string): Value | undefined =>
  value?.is === 'list' ? value.keys.get(key) : undefined;
export const plain = (path: string): string => path.replaceAll(ASSUMED, '');

const VERB = /^(?:get|post|put|patch|delete)$/;

/** The last word of `RequestMethod.GET`, `http.MethodGet` or `'get'`. */
export function methodsOf(value: Value | undefined, absent = [ANY_METHOD]): string[] {
  const methods = itemsOf(value).map((each) => {
    const word =
      each.is === 'text'
        ? each.text
        : each.is === 'unknown'
          ? each.name
          : each.is === 'definition' && VERB.test(each.definition.name)
            ? each.definition.name
            : '';
    if (each.is === 'text' && /^(?:all|any|\*)$/i.test(word)) return ANY_METHOD;
    if (each.is === 'text' && /^[A-Z]+$/.test(word)) return word;
    return /(?:get|post|put|patch|delete|head|options|trace|connect)$/i.exec(word)?.[0] ?? SOME_METHOD;
  });
  return methods.length > 0 ? methods.map((each) => each.toUpperCase()) : absent;
}

/** One slash between the two. An empty path adds none. */
export function joinPaths(prefix: string, path: string): string {
  if (plain(path) === '' || path.startsWith('(/')) return prefix + path;
  return `${prefix.replace(/\/+(\u0002*)$/, '$1')}/${path.replace(/^(\u0002*)\/+/, '$1')}`;
}

export function handlerFor(definition: Definition, controller?: Definition): Handler {
  const isInherited = controller !== undefined && !isSame(definition.parent, controller);
  return { name: definition.qualifiedName, definition, ...(isInherited && { heir: controller }) };
}

/** Where a function's body calls a bare name. */
export function callsOfName({ code, scope }: Closure, name: string | undefined): Token[] {
  const { tokens } = scope.source;
  const isCalled = ({ index }: Token): boolean => tokens[index - 1].text !== '.' && tokens[index + 1]?.text === '(';
  return tokens.slice(...code.range).filter((token) => token.text === name && isCalled(token));
}

/** In `wrap(f)`, which gives `(req, res) => f(req)`, the handler is still `f`. */
function adaptedBy(closure: Closure): Value | undefined {
  const { code, scope } = closure;
  const own = code.parameters.map(({ name }) => name);
  const isHandedOwn = ({ index }: Token): boolean => own.includes(scope.source.tokens[index + 2].text);
  const adapted = (scope.code?.parameters ?? []).filter(({ name }) => callsOfName(closure, name).some(isHandedOwn));
  const given = adapted.length === 1 ? scope.locals.get(adapted[0].name) : undefined;
  return given?.is === 'function' && given.scope === scope ? undefined : given;
}

function handlerWithin(value: Value): Handler | undefined {
  if (value.is === 'definition') return handlerFor(value.definition);
  if (value.is === 'list' && value.isInstance) return handlerFor(value.type!);
  if (value.is === 'module')
    return value.main ? handlerFor(value.main) : { name: '(default export)', site: { path: value.path, line: 1 } };
  if (value.is === 'function') {
    const adapted = adaptedBy(value);
    const site = { path: value.scope.source.path, line: value.code.token.line };
    return (adapted && handlerWithin(adapted)) ?? { name: '(inline)', site };
  }
  const all = value.is === 'unknown' ? (value.wraps ?? []) : value.is === 'list' ? value.items : [];
  const classes = all.filter((each) => each.is === 'definition' && isType(each.definition.kind));
  // In `Preview(Form)`, the object that is made answers.
  if (value.is === 'unknown' && all.length > 1 && classes.length === all.length) return handlerWithin(all[0]);
  // In `wrap(handler, middleware...)`, a list beside a function is no handler. The first of all is `wrap`.
  const hasFunction = all
    .slice(1)
    .some((each) => each.is === 'function' || (each.is === 'definition' && isCallable(each.definition.kind)));
  const inner = hasFunction ? all.filter(({ is }) => is !== 'list') : all;
  // Middleware comes first, and a function is likelier than the settings that a factory is given.
  const found = inner.flatMap((each) => handlerWithin(each) ?? []);
  return found.findLast(({ definition }) => definition === undefined || isCallable(definition.kind)) ?? found.at(-1);
}

export function handlerOf(value: Value | undefined): Handler {
  const name = value?.is === 'unknown' ? value.name : plain(textOf(value));
  return (value && handlerWithin(value)) ?? { name: name.replaceAll(HOLE, '?') || '?' };
}
