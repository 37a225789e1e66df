// Routes that are declared in a branch which could not be decided. Such a route is listed with its condition. Where two
// arms give one request to different handlers, or one handler different paths, neither route is sure.
import { groupBy } from '../../../base/group.ts';
import { idOf } from '../../lookup.ts';
import type { Route } from './table.ts';
import { ASSUMED, type Branch, HOLE, plain, siteKey } from './values.ts';

/** A branch that has no other arm to speak of, as that of an annotation such as `@Profile("dev")`. */
export const onlyIf = (condition: string, outer?: Branch): Branch => ({
  choice: { arms: 2 },
  arm: 0,
  condition,
  outer,
});

/** A branch and those around it, outermost first. */
export const chainOf = (branch: Branch | undefined): Branch[] => (branch ? [...chainOf(branch.outer), branch] : []);

const requestOf = ({ method, path }: Route): string => `${method} ${plain(path)}`;
const answerOf = ({ method, handler: { definition, site, name } }: Route): string =>
  `${method} ${definition ? idOf(definition) : site ? siteKey(site) : name}`;

const excludes = (a: Pick<Route, 'branches'>, b: Route): boolean =>
  a.branches.some((one) => b.branches.some(({ choice, arm }) => choice === one.choice && arm !== one.arm));

/** A route that every arm of a choice declares does not depend on that choice. */
function dropCovered(twins: Route[]): void {
  const byChoice = groupBy(
    twins.flatMap(({ branches }) => branches),
    ({ choice }) => choice,
  );
  const isCovered = ({ choice }: Branch) => new Set(byChoice.get(choice)!.map(({ arm }) => arm)).size === choice.arms;
  for (const route of twins) route.branches = route.branches.filter((each) => !isCovered(each));
}

/** One arm puts a declaration below a prefix from the settings, and another does not. That one stands for both. */
function takeDefault(alike: Route[]): Route[] {
  const moved = alike.filter(({ path }) => path.includes(HOLE));
  const usual = alike.filter((route) => !moved.includes(route) && moved.some((other) => excludes(route, other)));
  const replaced = moved.filter((route) => usual.some((other) => excludes(route, other)));
  for (const route of usual) {
    route.branches = route.branches.filter((one) => !moved.some((other) => excludes({ branches: [one] }, other)));
    route.path += ASSUMED;
  }
  return replaced;
}

function describe(twins: Route[]): void {
  const ways = twins.map(({ branches }) => [...new Set(branches.map(({ condition }) => condition))].join(' and '));
  for (const route of ways.includes('') ? [] : twins) route.condition = [...new Set(ways)].join(', or ');
}

export function settleBranches(routes: Route[]): Route[] {
  const replaced = new Set<Route>();
  for (const own of groupBy(routes, ({ application }) => application).values()) {
    for (const route of [...groupBy(own, (route) => `${siteKey(route.site)} ${answerOf(route)}`).values()].flatMap(
      takeDefault,
    ))
      replaced.add(route);
    for (const twins of groupBy(own, (route) => `${requestOf(route)} ${answerOf(route)}`).values()) {
      dropCovered(twins);
      describe(twins);
    }
    const open = own.filter(({ condition, path }) => condition !== undefined && !path.includes(HOLE));
    const named = open.filter(({ handler }) => handler.definition !== undefined);
    for (const rivals of [...groupBy(open, requestOf).values(), ...groupBy(named, answerOf).values()])
      for (const route of rivals) route.isDoubted ||= rivals.some((other) => excludes(route, other));
  }
  return routes.filter((route) => !replaced.has(route));
}
