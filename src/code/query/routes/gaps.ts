// The net under the readers of routes: places that look as if they declare a route, and that gave none. It goes by the
// look of the code alone, so that it also holds for a framework that we have never heard of.
import { idOf, perSnapshot, textAt } from '../../lookup.ts';
import { isDocument } from '../../languages/texts.ts';
import { Flag, isCallable, isType } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { isAccess, Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { isTest } from '../../graph/test-code.ts';
import { findLiteral } from '../literal.ts';
import { FOR_ANSWER, unreadHolders } from '../unread.ts';
import { capitalised } from './actions.ts';
import { ROUTER_NAME } from './adoption.ts';
import { pathsHolding, type Source, sourceAt } from './source.ts';
import type { CallExpression, Expression } from './syntax.ts';
import { isOfTests, type Table } from './table.ts';
import { unknownWaysIn } from './unknown-ways.ts';
import { type Site, siteKey, WHOLE_FILE } from './values.ts';

export interface Gap {
  path: string;
  lines: number[];
  /** The way of declaring routes, where it is one that we know and do not read. */
  way?: string;
}

const VERBS = 'get post put patch delete'.split(' ');
const CALLS = [
  ...VERBS.flatMap((verb) => [verb, verb.toUpperCase(), capitalised(verb), `add_${verb}`, `Map${capitalised(verb)}`]),
  ...'route Route addRoute add_route add_url_rule api_route at any all ws websocket Handle HandleFunc'.split(' '),
];
const MARKS = [...VERBS.map(capitalised).flatMap((verb) => [`${verb}Mapping`, `Http${verb}`]), 'RequestMapping'];
const CODE = /\.(?:[cm]?[jt]sx?|py|rb|ru|php|java|kt|scala|groovy|cs|fs|go|rs|exs?|swift|dart|cr|lua|pl|pm|cpp|cc)$/;
/** Only a file with one of these is looked at closely. */
const MAY_DECLARE = new RegExp(
  `\\b(?:${CALLS.join('|')})(?:<.{1,200}>)?[( ]\\s*[rf@$]?['"\`](?:[A-Z]+ )?/|[@[](?:${MARKS.join('|')}|GET|POST|Get|Post|Route)\\b`,
);
const PATH = /^(?:[A-Z]+ )?\/(?![/*]\S*\s)\S*$/;
/** Annotations that declare a route with any path or none, and those that do so only with a path. */
const SURE_MARK =
  /^(?:(?:Get|Post|Put|Patch|Delete|Request)Mapping|(?:Http)?(?:Get|Post|Put|Patch|Delete)|GET|POST|PUT|PATCH|DELETE|Route)$/;
const PATH_MARK = /get|post|put|patch|delete|route|path|endpoint|expose|websocket/i;
/** Those that ask for a path, or pretend to answer it. */
const CLIENT = /^(?:\$|jQuery|axios|https?|rest|cy|page|fetchMock|caches?|.*(?:client|request|agent|mock))$/i;
/** A file that is not in the index may declare routes if it has one of these. */
const ROUTING_NAMES = [
  ...'Route Router router routes route urlpatterns Controller HandleFunc APIRouter express fastify gin echo chi GET POST'.split(
    ' ',
  ),
  ...MARKS,
];
const MAX_LINES_SEARCHED = 2000;

function isPath(expression: Expression | undefined): boolean {
  return expression?.is === 'text' && PATH.test(expression.parts.filter((part) => typeof part === 'string').join(''));
}

/** A function that is written in place or named, or a list or a text that names one. */
function isHandler(source: Source, value: Expression): boolean {
  if (value.is === 'function') return true;
  if (value.is === 'text') return /^[\w\\/]+(?:[#@]|::?)\w+$/.test(value.parts.join());
  if (value.is === 'list') return value.items[0]?.value.is === 'member' && value.items[0].value.token.text === 'class';
  if (value.is === 'call')
    return value.items.some((item) => item.value.is !== 'function' && isHandler(source, item.value));
  if (value.is === 'member' && value.token.text === 'class') return true;
  const kind = value.is === 'name' || value.is === 'member' ? source.definitionAt(value.token)?.kind : undefined;
  return kind !== undefined && (isCallable(kind) || isType(kind));
}

function isDeclaringCall(source: Source, token: Token): boolean {
  const { tokens, syntax } = source;
  const next = tokens[token.index + 1];
  const receiver = isAccess(tokens[token.index - 1]?.kind) ? (tokens[token.index - 2]?.text ?? '') : '';
  if (next === undefined || CLIENT.test(receiver)) return false;
  // With no brackets, as in Sinatra's `get '/' do` and Phoenix's `get "/", PageController, :index`.
  if (next.kind === Tok.String)
    return (
      token.indent >= 0 && PATH.test(next.text.slice(1, -1)) && /^(?:do|,|=>|\{)$/.test(tokens[next.index + 1]?.text)
    );
  const call = syntax.callAt(token);
  if (call.is !== 'call' || !isPath(call.items[0]?.value)) return false;
  const after = next.kind === Tok.OpenParen ? tokens[next.partner + 1] : undefined;
  const hasBlock =
    after?.indent === -1 && /^(?:\{|do)$/.test(after.text) && (token.indent >= 0 || ROUTER_NAME.test(receiver));
  const isOnRouter = call.items.length > 1 && ROUTER_NAME.test(receiver) && !/api$/i.test(receiver);
  return hasBlock || isOnRouter || call.items.slice(1).some(({ value }) => isHandler(source, value));
}

const isMark = ({ token, items }: CallExpression): boolean =>
  SURE_MARK.test(token.text) || (PATH_MARK.test(token.text) && items.some(({ value }) => isPath(value)));

function declaringLines(source: Source, handlers: ReadonlySet<string>): number[] {
  const tests = source.extents.filter(({ definition }) => isTest(definition));
  const marks = source.extents
    // A function with no body describes a client's request.
    .filter(({ definition }) => isCallable(definition.kind) && !definition.has(Flag.Bodiless))
    .filter(({ definition }) => !handlers.has(idOf(definition)))
    .flatMap((extent) => source.syntax.annotationsOf(extent).filter(isMark).slice(0, 1))
    .map(({ token }) => token);
  const calls = source.tokens.filter((token) => CALLS.includes(token.text) && isDeclaringCall(source, token));
  return [...marks, ...calls]
    .filter(({ index }) => !tests.some(({ first, last }) => first <= index && index <= last))
    .map(({ line }) => line);
}

function byFile(sites: (Site & { way?: string })[]): Gap[] {
  const gaps = new Map<string, Gap>();
  for (const { path, line, way } of sites) {
    const gap = gaps.get(path) ?? gaps.set(path, { path, lines: [], ...(way && { way }) }).get(path)!;
    if (!gap.lines.includes(line)) gap.lines.push(line);
  }
  for (const { lines } of gaps.values()) lines.sort((a, b) => a - b);
  return [...gaps.values()].sort((a, b) => b.lines.length - a.lines.length);
}

const suspects = perSnapshot((snapshot) =>
  pathsHolding(snapshot, [...CALLS, ...MARKS], CODE).filter((path) => MAY_DECLARE.test(textAt(snapshot, path))),
);
const unknownWays = perSnapshot(unknownWaysIn);

/** The lines of one file that look like declarations of routes, in whatever framework. */
export function routeLinesIn(snapshot: Snapshot, path: string): number[] {
  const isSuspect = CODE.test(path) && snapshot.fileAt(path) !== undefined && MAY_DECLARE.test(textAt(snapshot, path));
  const source = isSuspect ? sourceAt(snapshot, path) : undefined;
  return source ? declaringLines(source, new Set()) : [];
}

/** The files with most such lines come first. */
export function gapsOf(snapshot: Snapshot, { routes, followed, passedOver }: Table, includesTests = false): Gap[] {
  const isRead = (path: string) => includesTests || !isOfTests(path);
  const handlers = new Set(routes.flatMap(({ handler }) => (handler.definition ? idOf(handler.definition) : [])));
  const unfollowed = suspects(snapshot)
    .filter(isRead)
    .flatMap((path) => declaringLines(sourceAt(snapshot, path)!, handlers).map((line) => ({ path, line })))
    .filter((site) => !followed.has(siteKey(site)));
  const ways = unknownWays(snapshot).filter(({ path }) => !followed.has(siteKey({ path, line: WHOLE_FILE })));
  const unread = unreadHolders(snapshot, ROUTING_NAMES, [], FOR_ANSWER)
    .filter(({ path, reason }) => CODE.test(path) && reason !== 'minified')
    .map(({ path, reason }): Gap => ({ path, lines: [], way: `not read (${reason})` }));
  return [...byFile([...ways, ...passedOver, ...unfollowed]), ...unread].filter(({ path }) => isRead(path));
}

/** Whether a quoted text, read as a pattern, is the end of a path: `orders/:id` is one of `/api/orders/17`. */
function isEndOf(segments: string[], quoted: string): boolean {
  const parts = quoted.replace(/^(?:[A-Z]+ |\^)|\/?\??\$$|\?\w+=.*/g, '').split('/');
  const own = parts.filter((part) => part !== '');
  const end = segments.slice(-own.length);
  const fits = (part: string, at: number) => part === end[at] || /^(?:[:{<*(%[]|[$#]\{)/.test(part);
  return parts.length > 1 && own.length <= segments.length && own.every(fits) && own.some((part) => end.includes(part));
}

/** The last resort for a request that nothing answers: the lines that spell its path or the end of it, in any way. */
export function spellingsOf(snapshot: Snapshot, { followed }: Table, path: string): Gap[] {
  const segments = path.split('/').filter(Boolean);
  const words = segments.filter((segment) => /^[a-z_.-]{2,100}\d?$/i.test(segment)).slice(-2);
  const lines = [...new Set(words.flatMap((word) => [`/${word}`, `${word}/`]))]
    .flatMap((text) => findLiteral(snapshot, text, MAX_LINES_SEARCHED).lines)
    .filter((each) => !isOfTests(each.path) && !isDocument(each.path) && !followed.has(siteKey(each)))
    .filter(({ text }) => !/^\s*(?:import|export|from|use|\/\/|\*|# )|\brequire\(/.test(text))
    .filter(({ text }) =>
      (text.match(/(?<=["'`\s])(?:[A-Z]+ )?[^"'`\s]+/g) ?? []).some((each) => isEndOf(segments, each)),
    );
  return byFile(lines);
}
