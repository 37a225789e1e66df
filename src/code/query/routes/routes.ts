// The questions about routes: all of them, the one that answers a request, and those that lead to a definition.
import { idOf, isSame, perSnapshot } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import { isType } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Gap, gapsOf, spellingsOf } from './gaps.ts';
import { routesAt, takes } from './match.ts';
import { mayBeHandler, type Route, tableOf } from './table.ts';
import { ASSUMED, HOLE, REGEX, type Site } from './values.ts';

export const DEFAULT_ROUTE_LIMIT = 200;
const MAX_NEAR = 8;
const METHOD = '(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT)';
const TARGET = String.raw`(?:https?://[^/\s]+|[\w.-]+:\d+(?=/)|(?=/))([^\s?#"]*)[^\s"]*`;
const REQUEST = new RegExp(String.raw`^(?:${METHOD}\s+)?${TARGET}(?:\s+HTTP/[\d.]+)?$`, 'i');
/** Within a log's line, the path is quoted or labelled, or a protocol or a status follows it. */
const LOGGED_REQUEST = new RegExp(String.raw`\b${METHOD}\s+(?:path="?|"|(?=\S+ (?:HTTP/|[1-5]\d\d\b)))${TARGET}`);
/** How frameworks write a path's end that takes anything. */
const REST = /(?:\*\w*|\{\*+\w+\}|<path:\w+>|\{\w+(?::path|\.\.\.)\}|\[\.\.\.\w+\]+|\.[*+](?:\)?\u0003|\}))$/;

export interface RouteRow {
  method: string;
  /** With `?` for a part that cannot be worked out. */
  path: string;
  sure: boolean;
  /** A setting can change the path, and its default is shown. */
  isDefault?: boolean;
  /** The route exists only if this holds, which only running the application can tell. */
  condition?: string;
  handler: string;
  /** Absent where the handler is a library's, or is not there. */
  definedAt?: Site;
  /** The controller that was routed to, if it only inherits the handler. */
  inheritedBy?: Site & { name: string };
  declaredAt: Site;
  framework: string;
}

export interface Routes {
  /** The request, or the text that a list was narrowed by. */
  asked?: string;
  isRequest: boolean;
  total: number;
  /** For a request: the route that answers in each application, then those that may. */
  routes: RouteRow[];
  /** Several handlers have the request's method and path, and its query or its headers choose one. */
  isShared?: boolean;
  /** For a request that nothing answers: routes of the same path, or below it. */
  near: RouteRow[];
  /** What looks like declarations of routes and gave none. Left out where a request is surely answered. */
  unfollowed: Gap[];
  /** For a request that nothing surely answers: other lines that spell its path, or the end of it. */
  spelt: Gap[];
  /** Test files that may declare more. */
  testFiles: number;
  /** The declarations were too many to follow to the end. */
  isCut: boolean;
}

export interface RoutesRequest {
  text?: string;
  limit?: number;
  includeTests?: boolean;
}

const isSure = ({ path, isDoubted }: Route): boolean => !isDoubted && !path.includes(HOLE);
const isTelling = ({ path }: Route): boolean => /\w/.test(path.replace(/[:{<*][^/]*/g, ''));
const isCatchAll = ({ isFallback, path }: Route): boolean => isFallback || REST.test(path);
/** A route for everything answers only what no other does, and the other may be one that was not read. */
const settles = (route: Route): boolean => isSure(route) && !isCatchAll(route) && !route.condition;

export function rowOf(route: Route): RouteRow {
  const { method, path, handler, site, framework, condition } = route;
  const { name, definition, heir } = handler;
  return {
    method,
    path: path
      .replaceAll(ASSUMED, '')
      .replaceAll(REGEX, '')
      .replace(/\u0001+/g, '?'),
    sure: isSure(route),
    ...(path.includes(ASSUMED) && { isDefault: true }),
    ...(condition !== undefined && { condition }),
    handler: name.replaceAll(HOLE, '?'),
    definedAt: definition ? { path: definition.file.path, line: definition.line } : handler.site,
    ...(heir && { inheritedBy: { name: heir.name, path: heir.file.path, line: heir.line } }),
    declaredAt: site,
    framework: framework.name,
  };
}

/** `GET /orders/17`, a path alone, a whole URL, or the request line of a log. */
function requestIn(text: string): { method?: string; path: string } | undefined {
  const found = REQUEST.exec(text.trim()) ?? LOGGED_REQUEST.exec(text);
  return found === null ? undefined : { method: found[1]?.toUpperCase(), path: found[2] || '/' };
}

const isShadowed = ({ framework, application, path }: Route, earlier: Route[]): boolean =>
  Boolean(framework.choosesByPath) &&
  earlier.some(
    (each) =>
      each.application === application && each.path !== path && isSure(each) && !each.passesOn && !each.condition,
  );

const areTwins = (a: Route, b: Route): boolean =>
  Boolean(a.framework.sharesPaths) && !a.isFallback && !b.isFallback && a.method === b.method && a.path === b.path;

const hasTwins = (routes: Route[]): boolean =>
  routes.some((a) => routes.some((b) => a !== b && a.application === b.application && areTwins(a, b)));

function answering(routes: Route[], method: string | undefined, path: string): Route[] {
  const winners: Route[] = [];
  const fitting = routesAt(routes, path).filter(
    (route, at, all) => takes(route, method) && !isShadowed(route, all.slice(0, at)),
  );
  const isLast = (route: Route) => Number(route.isFallback ?? false);
  for (const route of fitting.filter(isSure).sort((a, b) => isLast(a) - isLast(b))) {
    // One application's controllers and its other endpoints are read apart.
    const isRival = (each: Route) =>
      each.application === route.application ||
      (isLast(route) > isLast(each) && each.framework.name === route.framework.name);
    const hides = (each: Route) =>
      isRival(each) && !each.condition && !areTwins(each, route) && (method !== undefined || takes(each, route.method));
    if (!winners.some(hides)) winners.push(route);
  }
  // A path that is unknown from end to end fits every request, so it is worth a row only when nothing else does.
  const isBefore = (route: Route) =>
    winners.every(
      (each) =>
        isCatchAll(each) ||
        each.condition !== undefined ||
        (isTelling(route) &&
          (each.application !== route.application || fitting.indexOf(route) < fitting.indexOf(each))),
    );
  const possible = fitting.filter((route) => !isSure(route) && isBefore(route));
  return [...winners, ...possible.filter(isTelling), ...possible.filter((route) => !isTelling(route))];
}

export function findRoutes(
  snapshot: Snapshot,
  { text = '', limit = DEFAULT_ROUTE_LIMIT, includeTests }: RoutesRequest,
): Routes {
  const table = tableOf(snapshot, undefined, includeTests);
  const { routes, testPaths, isCut } = table;
  const request = requestIn(text);
  const words = text.toLowerCase().split(/\s+/);
  const holdsWords = ({ method, path, handler }: Route) =>
    words.every((word) => `${method} ${path} ${handler.name} ${handler.heir?.name ?? ''}`.toLowerCase().includes(word));
  const found = request === undefined ? routes.filter(holdsWords) : answering(routes, request.method, request.path);
  let near: Route[] = [];
  if (request !== undefined && !found.some(isSure)) {
    const { path } = request;
    const otherSlash = path.endsWith('/') ? path.slice(0, -1) : `${path}/`;
    near = [...routesAt(routes, path), ...routesAt(routes, otherSlash)].filter(isSure);
    if (near.length === 0) near = routes.filter((route) => rowOf(route).path.startsWith(path));
  }
  const isAnswered = request !== undefined && found.some(settles);
  const hasLead = isAnswered || found.some((route) => isTelling(route) && !isCatchAll(route));
  const spelt = request === undefined || hasLead ? [] : spellingsOf(snapshot, table, request.path);
  const isSpelt = (gap: Gap) => Number(spelt.some(({ path }) => path === gap.path));
  const unfollowed = isAnswered ? [] : gapsOf(snapshot, table, includeTests).sort((a, b) => isSpelt(b) - isSpelt(a));
  return {
    asked: text.trim() || undefined,
    isRequest: request !== undefined,
    total: found.length,
    routes: found.slice(0, limit).map(rowOf),
    ...(request !== undefined && hasTwins(found.filter(isSure)) && { isShared: true }),
    near: [...new Set(near)].slice(0, MAX_NEAR).map(rowOf),
    unfollowed,
    spelt,
    testFiles: testPaths.length,
    isCut,
  };
}

/** The routes that answer a query, if it is a request, and what stands in the way if none does. */
export function routesAnswering(snapshot: Snapshot, query: string): Pick<Routes, 'routes' | 'unfollowed'> {
  const request = requestIn(query);
  if (request === undefined) return { routes: [], unfollowed: [] };
  // A path with no method may as well be a file's, which a route for everything would fit.
  const isMeant = ({ path }: Route) => request.method !== undefined || /^[^:{<*[]*\w/.test(path);
  const table = tableOf(snapshot);
  const found = answering(table.routes, request.method, request.path).filter(isMeant);
  const unfollowed = request.method === undefined || found.some(settles) ? [] : gapsOf(snapshot, table);
  return { routes: found.slice(0, MAX_NEAR).map(rowOf), unfollowed };
}

/** The routes that lead to a function or, for a class, to its methods. */
export function routesTo(snapshot: Snapshot, definition: Definition): RouteRow[] {
  if (!mayBeHandler(snapshot, definition)) return [];
  const leadsTo = ({ handler: { definition: handler, heir } }: Route): boolean =>
    isSame(handler, definition) ||
    (isType(definition.kind) && (isSame(handler?.parent, definition) || isSame(heir, definition)));
  return tableOf(snapshot, definition.file.path).routes.filter(leadsTo).map(rowOf);
}

const handlerIds = perSnapshot(() => new Map<string, Set<string>>());

export function isHandler(snapshot: Snapshot, definition: Definition): boolean {
  const { path, language } = definition.file;
  const known = handlerIds(snapshot);
  if (!known.has(language.name)) {
    const handlers = tableOf(snapshot, path).routes.flatMap(({ handler }) => handler.definition ?? []);
    known.set(language.name, new Set(handlers.map(idOf)));
  }
  return known.get(language.name)!.has(idOf(definition));
}
