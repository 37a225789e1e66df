// The requests that the older version answered and the newer does not. Their senders are outside the project.
import { groupBy } from '../../../base/group.ts';
import { textAt } from '../../lookup.ts';
import { routeLinesIn } from '../../query/routes/gaps.ts';
import { takes } from '../../query/routes/match.ts';
import { rowOf } from '../../query/routes/routes.ts';
import { endingsFor, isOfTests, mayDeclareRoutes, type Route, tableOf } from '../../query/routes/table.ts';
import { siteKey } from '../../query/routes/values.ts';
import { isCallable } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { type Change, doubtAt, type Fault } from './finding.ts';

const ROUTE_SETTINGS = /rout.*\.(?:ya?ml|xml)$/;

/** A verb and its path: `get('/carts'`. */
const DECLARATION = /(\w+)[( ]\s*['"`](\/[^'"`\s]*)/;

/** A path without the names of its parameters, which no request shows. */
const shapeOf = (route: Route): string =>
  rowOf(route).path.replace(/(?<=\(\?P?<)\w+|(?<=[:*{[])\w+|(?<=<(?:\w+:)?)\w+(?=>)/g, '');

function lostFromTable({ before, after, isInScope }: Change, paths: string[]): Fault[] {
  // One path chooses the frameworks for all of its kind. Routes in settings may be any framework's.
  const kinds = groupBy(paths, (path) => endingsFor(path).join());
  const samples = paths.some((path) => ROUTE_SETTINGS.test(path))
    ? [undefined]
    : [...kinds.values()].map(([path]) => path);
  return samples.flatMap((sample) => {
    const olds = tableOf(before, sample).routes;
    if (olds.length === 0) return [];
    const { routes } = tableOf(after, sample);
    const kept = groupBy(routes, shapeOf);
    return olds.flatMap((old) => {
      // A path that was only partly known may now be known better.
      const mayBeIt = ({ handler }: Route) => !rowOf(old).sure && handler.name === old.handler.name;
      const heirs = (kept.get(shapeOf(old)) ?? routes.filter(mayBeIt)).filter((each) => takes(each, old.method));
      const isOrphan = ({ handler }: Route) =>
        old.handler.definition !== undefined &&
        !handler.definition &&
        !handler.site &&
        handler.name === old.handler.name;
      if (!heirs.every(isOrphan)) return [];
      const { method, path, handler } = rowOf(old);
      const { site } = heirs[0] ?? old;
      const problem =
        heirs.length > 0 ? `leads to ${handler}, which is gone` : 'is gone, and a client may still ask for it';
      const line = heirs.length > 0 ? site.line : 0;
      return isInScope(site.path)
        ? doubtAt(site.path, line, `the route ${method} ${path} ${problem}`, `${method} ${path}`)
        : [];
    });
  });
}

function declarationsIn(snapshot: Snapshot, path: string) {
  const lines = routeLinesIn(snapshot, path);
  const texts = lines.length > 0 ? textAt(snapshot, path).split('\n') : [];
  return lines.flatMap((line) => {
    const [, verb, written] = DECLARATION.exec(texts[line - 1]) ?? [];
    return verb ? { path, line, text: `${verb} ${written}` } : [];
  });
}

/** Where the framework is none that we read, a declaration is known only by its text. */
function lostFromText({ before, after, compared, isInScope }: Change, paths: string[]): Fault[] {
  const olds = paths.flatMap((path) => declarationsIn(before, path));
  const kept = olds.length > 0 ? compared.flatMap(({ path }) => declarationsIn(after, path)) : [];
  return [...groupBy(olds, ({ text }) => text)].flatMap(([text, alike]) =>
    alike
      .slice(kept.filter((each) => each.text === text).length)
      .filter((site) => isInScope(site.path) && !tableOf(before, site.path).followed.has(siteKey(site)))
      .map(({ path, line }) =>
        doubtAt(path, 0, `what may have declared a route at line ${line} is gone: ${text}`, text),
      ),
  );
}

/** Reading all routes twice takes long, and most edits only add code, or change what an ordinary function does. */
function mayBearOnRoutes({ before, after, changes, changedOutside }: Change, path: string): boolean {
  const isDeep = ({ before: old, after: next, isRenamed, isMoved, hasNewSignature }: DefinitionChange) =>
    old?.file.path === path && (!next || isRenamed || isMoved || hasNewSignature || !isCallable(old.kind));
  return (
    after.fileAt(path) === undefined ||
    ROUTE_SETTINGS.test(path) ||
    changedOutside.includes(path) ||
    changes.some(isDeep) ||
    (changes.some((each) => each.before?.file.path === path) && mayDeclareRoutes(before, path))
  );
}

export function lostRoutes(change: Change): Fault[] {
  const paths = change.compared.flatMap(({ path, status }) => (status === 'added' || isOfTests(path) ? [] : path));
  return [
    ...lostFromTable(
      change,
      paths.filter((path) => mayBearOnRoutes(change, path)),
    ),
    ...lostFromText(change, paths),
  ];
}
