// Whether a route's path fits a request's, and which of several that fit answers.
import type { Framework } from './framework.ts';
import type { Route } from './table.ts';
import { ANY_METHOD, HOLE, plain, REGEX } from './values.ts';

const SEGMENT = '[^/]+';
const UUID = '[\\da-fA-F]{8}(?:-[\\da-fA-F]{4}){3}-[\\da-fA-F]{12}';
const TYPES: Record<string, string> = {
  int: '-?\\d+',
  long: '-?\\d+',
  float: '[\\d.]+',
  slug: '[-\\w]+',
  alpha: '[a-zA-Z]+',
  bool: 'true|false',
  uuid: UUID,
  guid: `${UUID}|[\\da-fA-F]{32}`,
  path: '.+',
  language: '(?:[a-z]{2}|ast|ckb|[dh]sb|kab|udm)(?:-\\w+)?',
};

/** Lower is more specific. */
const enum Rank {
  Fixed,
  Constrained,
  Parameter,
  Rest,
}

interface Part {
  length: number;
  source: string;
  rank: Rank;
  /** It may be left out, with the slash before it. */
  isOptional?: boolean;
  /** It is a regular expression that we cannot run, so anything is taken to fit. */
  isUnread?: boolean;
}

const escaped = (text: string): string => text.replace(/[^\w/]/g, '\\$&');
const typeNamed = (name: string): string | undefined => (Object.hasOwn(TYPES, name) ? TYPES[name] : undefined);

/** A framework's pattern as one of ours, if it is one that JavaScript can read. */
function usable(pattern: string | undefined): string | undefined {
  if (pattern === undefined || pattern === '' || pattern.includes(HOLE)) return undefined;
  const source = pattern.replace(/\(\?P?<\w+>/g, '(?:').replace(/^(?:\^|\\A)|(?<!\\)\$$|\\[zZ]$/g, '');
  try {
    return new RegExp(source).source;
  } catch {
    return undefined;
  }
}

function parameter(length: number, pattern: string | undefined, isOptional = false, plainly = SEGMENT): Part {
  const source = usable(pattern);
  const rank = source === undefined ? Rank.Parameter : /^\.[*+]$/.test(source) ? Rank.Rest : Rank.Constrained;
  return { length, source: `(?:${source ?? plainly})`, rank, isOptional };
}

const rest = (length: number, isOptional = true): Part => ({
  length,
  source: isOptional ? '.*' : '.+',
  rank: Rank.Rest,
  isOptional,
});

function partAt(text: string, { framework, takesFormat, constraints = {} }: Route): Part {
  const has = (sign: string) => framework.parameters.includes(sign);
  const constraint = (name: string) => (Object.hasOwn(constraints, name) ? String(constraints[name]) : undefined);
  let found;
  if (text[0] === HOLE) return rest(1);
  if (text[0] === REGEX) {
    const [, pattern] = text.split(REGEX);
    const written = pattern.replace(/^\^?\\\//, '');
    const source = written === '' ? '' : usable(written);
    return {
      length: pattern.length + 2,
      source: `(?:${source ?? '.*'})`,
      rank: Rank.Constrained,
      isUnread: source === undefined,
    };
  }
  if (has('[') && (found = /^\[(\[)?(\.\.\.)?[^\]]+\]\]?/.exec(text)))
    return found[2] ? rest(found[0].length, found[1] !== undefined) : parameter(found[0].length, undefined);
  if (has('<') && (found = /^<(?:(\w+)(?:\(.*?\))?:)?\w+>/.exec(text)))
    return parameter(found[0].length, typeNamed(found[1] ?? ''), false, takesFormat ? '[^/.]+' : SEGMENT);
  if (has('{') && (found = /^\{(\**)(\w+)((?:[^{}]|\{[^{}]*\})*)\}/.exec(text))) {
    const [{ length }, stars, name, more] = found;
    if (stars !== '' || more === '...') return rest(length);
    const [, inline, written] = /^(?:<(.*)>|\s*:\s*(.*))?/.exec(more)!;
    const isNamed = written !== undefined && /^[a-zA-Z]+(?:[(:?=]|$)/.test(written);
    const pattern = isNamed ? typeNamed(/^\w+/.exec(written)![0]) : (inline ?? written);
    return parameter(
      length,
      constraint(name) ?? pattern,
      (isNamed || written === undefined) && /[?=]/.test(more.replace(/<.*>|\(.*\)/, '')),
    );
  }
  if (
    has(':') &&
    (found = (
      has('(')
        ? /^:(\w+)/
        : /^:(\w+)(?:\(((?:[^()]|\([^()]*\))*)\)|\{((?![/.])(?:[^{}]|\{[^{}]*\})*|\.[+*].*?)\})?([?*+])?/
    ).exec(text))
  ) {
    const [{ length }, name, round, curly, mark] = found;
    if (mark === '*' || mark === '+') return rest(length, mark === '*');
    return parameter(
      length,
      constraint(name) ?? round ?? curly,
      mark === '?',
      framework.takesFormat ? '[^/.]+' : SEGMENT,
    );
  }
  if ((found = /^\*+\w*/.exec(text))) return rest(found[0].length);
  const [open, close] = has('(') ? '()' : has(':') ? '{}' : '';
  if (text[0] === open || text[0] === close)
    return { length: 1, source: text[0] === open ? '(?:' : ')?', rank: Rank.Fixed };
  return { length: 1, source: escaped(text[0]), rank: Rank.Fixed };
}

interface Pattern {
  source: string;
  /** For each segment, that of its least specific part. */
  ranks: Rank[];
  isUnread?: boolean;
}

function patternOf(route: Route): Pattern {
  const pattern: Pattern = { source: '', ranks: [] };
  for (let text = plain(route.path); text !== '';) {
    const { length, source, rank, isOptional, isUnread } = partAt(text, route);
    pattern.isUnread ||= isUnread;
    if (text[0] === '/' || pattern.ranks.length === 0) pattern.ranks.push(Rank.Fixed);
    pattern.ranks.push(Math.max(pattern.ranks.pop()!, rank));
    const takesSlash = isOptional && pattern.source.endsWith('/');
    pattern.source = takesSlash
      ? `${pattern.source.slice(0, -1)}(?:/${source})?`
      : pattern.source + source + (isOptional && rank !== Rank.Rest ? '?' : '');
    text = text.slice(length);
  }
  return pattern;
}

function fits(route: Route, { source }: Pattern, path: string): boolean {
  const { isSlashStrict, ignoresCase, takesFormat } = route.framework;
  const whole = usable(`(?:${source})${takesFormat ? '(?:\\.\\w+)?' : ''}${isSlashStrict ? '' : '/?'}`);
  if (whole === undefined) return plain(route.path) === path;
  const regex = new RegExp(`^${whole}$`, ignoresCase ? 'i' : '');
  const bare = route.takesFormat ? path.replace(/\.[a-z\d]+\/?$/, '') : path;
  if (bare !== path && (regex.test(bare) || regex.test(`${bare}/`))) return true;
  return regex.test(path) || (path === '/' && regex.test(''));
}

function bySpecificity(a: Pattern, b: Pattern): number {
  const at = a.ranks.findIndex((rank, index) => rank !== b.ranks[index]);
  if (at < 0) return a.ranks.length - b.ranks.length;
  return at < b.ranks.length ? a.ranks[at] - b.ranks[at] : 1;
}

export const takes = (route: Route, method: string | undefined): boolean =>
  method === undefined ||
  route.method === method ||
  route.method === ANY_METHOD ||
  (method === 'HEAD' && route.method === 'GET');

/** The router in which two routes part decides between them. */
function orderBetween(a: Route, b: Route): Framework['order'] {
  const { order, framework } = a.routers.findLast((router, at) => router === b.routers[at]) ?? a.application;
  return order ?? framework.order;
}

/** The routes whose paths fit, whatever their methods. Within an application, the one that would answer comes first. */
export function routesAt(routes: Route[], path: string): Route[] {
  const fitting = routes
    .map((route) => ({ route, pattern: patternOf(route) }))
    .filter(({ route, pattern }) => fits(route, pattern, path) || plain(route.path) === path);
  const applications = [...new Set(fitting.map(({ route }) => route.application))];
  const isAny = (route: Route) => Number(route.method === ANY_METHOD);
  // What may pass a request on gives way to a route that was made for it, but not to one for everything.
  const anyOther = path.replace(/[^/]+/g, 'zq');
  const isClaimed = fitting.some(
    ({ route, pattern }) => !route.passesOn && !route.path.includes(HOLE) && !fits(route, pattern, anyOther),
  );
  const isLast = ({ isFallback, passesOn }: Route) => Number(Boolean(isFallback || (passesOn && isClaimed)));
  return fitting
    .sort(
      (a, b) =>
        applications.indexOf(a.route.application) - applications.indexOf(b.route.application) ||
        isLast(a.route) - isLast(b.route) ||
        (orderBetween(a.route, b.route) === 'specific'
          ? bySpecificity(a.pattern, b.pattern) || isAny(a.route) - isAny(b.route)
          : 0),
    )
    .map(({ route, pattern }) => (pattern.isUnread ? { ...route, isDoubted: true } : route));
}
