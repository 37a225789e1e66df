import { counted } from '../../base/words.ts';
import type { Gap } from '../query/routes/gaps.ts';
import type { RouteRow, Routes } from '../query/routes/routes.ts';
import { moreRow, someOf, type Spelling } from './sites.ts';

const MAX_NAMED = 12;
const MAX_GAPS = 6;
const MAX_GAP_LINES = 4;

const requestOf = ({ sure, method, path, isDefault, condition }: RouteRow): string =>
  `${sure ? '' : '? '}${method} ${path}${isDefault ? ' (by default)' : ''}${condition ? ` (if ${condition})` : ''}`;

function handlerOf({ handler, definedAt, declaredAt, inheritedBy }: RouteRow, isBelowFile: boolean): string {
  if (definedAt === undefined) return handler;
  const isHere = isBelowFile && definedAt.path === declaredAt.path;
  const place = isHere ? '' : ` ${definedAt.path}:${definedAt.line}`;
  return handler + place + (inheritedBy ? `, in ${inheritedBy.name}` : '');
}

/** A route that stands by itself. */
export function routeRow(route: RouteRow): string {
  const { path, line } = route.declaredAt;
  return `${requestOf(route)} -> ${handlerOf(route, false)} (route at ${path}:${line})`;
}

/** For an answer about a handler. */
export function routesRow(routes: readonly RouteRow[] = []): string[] {
  const named = routes.map((route) => `${requestOf(route)} (${route.declaredAt.path}:${route.declaredAt.line})`);
  return routes.length > 0 ? [`routes: ${someOf(named, MAX_NAMED)}`] : [];
}

function listRows(routes: RouteRow[]): string[] {
  const byFile = new Map<string, string[]>();
  for (const route of routes) {
    const { path, line } = route.declaredAt;
    const rows = byFile.get(path) ?? byFile.set(path, [path]).get(path)!;
    rows.push(`  ${line} ${requestOf(route)} -> ${handlerOf(route, true)}`);
  }
  return [...byFile.values()].flat();
}

/** Files of one known way share a row, so that a hundred pages do not hide the one file that is left. */
function gapRows(title: string, gaps: Gap[]): string[] {
  const placeOf = ({ path, lines }: Gap) =>
    lines.length === 0 ? path : `${path}:${someOf(lines.map(String), MAX_GAP_LINES).replaceAll(', ', ',')}`;
  const ways = [...new Set(gaps.flatMap(({ way }) => way ?? []))].map(
    (way) => `${way}: ${someOf(gaps.filter((gap) => gap.way === way).map(placeOf), 3)}`,
  );
  const others = gaps.filter(({ way }) => way === undefined).map(placeOf);
  const more = others.length > MAX_GAPS ? [`(+${counted(others.length - MAX_GAPS, 'more file')})`] : [];
  return gaps.length === 0 ? [] : [title, ...[...ways, ...others.slice(0, MAX_GAPS), ...more].map((row) => `  ${row}`)];
}

export const unfollowedRows = (gaps: Gap[]): string[] =>
  gapRows('? not worked out, and may declare or move routes:', gaps);

function titleOf({ asked, isRequest, total, routes, unfollowed, isShared }: Routes): string {
  if (!isRequest) {
    const narrowed = asked === undefined ? '' : ` with ${JSON.stringify(asked)}`;
    return total === 0
      ? `No route${narrowed} found in a framework that Rely knows`
      : counted(total, 'route') + narrowed;
  }
  const sure = routes.filter((route) => route.sure).length;
  const unless = routes.length > sure ? ', unless one with ? does' : '';
  if (sure > 1 && routes.some((route) => route.sure && route.condition))
    return `What answers ${asked} depends on a condition; ${total} may`;
  if (isShared) return `What answers ${asked} depends on more than its method and path; ${total} may`;
  if (sure > 0) return `${counted(sure, 'route answers', 'routes answer')} ${asked}${unless}`;
  if (total > 0) return `No route surely answers ${asked}; ${total} may`;
  return `No route ${unfollowed.length > 0 ? 'that was worked out ' : ''}answers ${asked}`;
}

export function renderRoutes(found: Routes, spell: Spelling): string {
  const { isRequest, total, routes, near, unfollowed, spelt, testFiles, isCut } = found;
  const mentionsTests = testFiles > 0 && (!isRequest || total === 0);
  return [
    titleOf(found),
    ...(isRequest ? routes.map(routeRow) : listRows(routes)),
    ...moreRow(total - routes.length, spell),
    ...(near.length > 0 ? ['nearest:', ...near.map((route) => `  ${routeRow(route)}`)] : []),
    ...gapRows('its path is also spelt at:', spelt),
    ...unfollowedRows(unfollowed),
    ...(mentionsTests ? [`(${counted(testFiles, 'test file')} not read; add ${spell('include_tests')})`] : []),
    ...(isCut ? ['(the declarations were too many to follow to the end, so routes may be missing)'] : []),
  ].join('\n');
}
