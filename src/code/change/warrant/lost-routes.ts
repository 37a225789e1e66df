// The requests that the older version answered and the newer does not. Their senders are outside the project.
import { endingsFor, isOfTests, type Route, tableOf } from '../../query/routes/table.ts';
import { takes } from '../../query/routes/match.ts';
import { rowOf } from '../../query/routes/routes.ts';
import { groupBy } from '../../../base/group.ts';
import { type Change, type Fault, faultOfFile } from './finding.ts';

const ROUTE_SETTINGS = /rout.*\.(?:ya?ml|xml)$/;

/** A path without the names of its parameters, which no request shows. */
const shapeOf = (route: Route): string =>
  rowOf(route).path.replace(/(?<=\(\?P?<)\w+|(?<=[:*{[])\w+|(?<=<(?:\w+:)?)\w+(?=>)/g, '');

export function lostRoutes({ before, after, compared, isInScope }: Change): Fault[] {
  const paths = compared.flatMap(({ path, status }) => (status === 'added' || isOfTests(path) ? [] : path));
  // One path chooses the frameworks for all of its kind. Routes in settings may be any framework's.
  const kinds = groupBy(paths, (path) => endingsFor(path).join());
  const samples = paths.some((path) => ROUTE_SETTINGS.test(path))
    ? [undefined]
    : [...kinds.values()].map(([path]) => path);
  return samples.flatMap((sample) => {
    const olds = tableOf(before, sample).routes;
    if (olds.length === 0) return [];
    const kept = groupBy(tableOf(after, sample).routes, shapeOf);
    return olds.flatMap((old) => {
      const heirs = (kept.get(shapeOf(old)) ?? []).filter((each) => takes(each, old.method));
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
      const fault = faultOfFile(site.path, `the route ${method} ${path} ${problem}`, `${method} ${path}`);
      return isInScope(site.path)
        ? { ...fault, line: heirs.length > 0 ? site.line : 0, sure: false, isDecisive: false }
        : [];
    });
  });
}
