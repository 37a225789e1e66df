// Where a router stands that nothing is seen to mount. An application stands at the root only if nothing may have put it
// elsewhere, and any other router has an unknown prefix unless all the mounts that were lost agree on one.
import { groupBy } from '../../../base/group.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { homeOf } from './annotations.ts';
import type { Framework } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import { holds } from './objects.ts';
import { pathsHolding } from './source.ts';
import type { Route } from './table.ts';
import {
  ANY_METHOD,
  HOLE,
  joinPaths,
  list,
  type Mount,
  plain,
  type Router,
  routerValue,
  siteKey,
  type Value,
} from './values.ts';

const MIN_CLAIMANTS = 3;

/** A mount of something that could not be followed to a router. */
interface Lost {
  router: Router;
  mount: Mount;
}

const isBelowRoot = (prefix: string): boolean => /[^/]/.test(plain(prefix));

const isOurs = (value: Value): boolean =>
  value.is === 'definition' ||
  (value.is === 'unknown' && (value.declaration !== undefined || value.wraps?.[0]?.is === 'definition'));

/** A library's call gives the library's routes, unless it looks something up by name. */
const isOfLibrary = (value: Value): boolean =>
  value.is === 'unknown' &&
  value.site !== undefined &&
  !isOurs(value) &&
  !/getattr|import|load|\bget$/.test(value.name);

function lostMounts(run: Interpreter): Lost[] {
  return run.routers.flatMap((router) =>
    router.entries.flatMap((mount) =>
      'mounted' in mount && run.counts(mount) && !run.isRouter(run.unwrap(mount.mounted)) ? { router, mount } : [],
    ),
  );
}

/** Every prefix that each router is served below. */
function prefixesOf(run: Interpreter, roots: Router[]): Map<Router, Set<string>> {
  const found = new Map<Router, Set<string>>();
  function visit(router: Router, prefix: string): void {
    const known = found.get(router) ?? found.set(router, new Set()).get(router)!;
    // Two are enough to tell that there is no single one.
    if (known.size > 1 || known.size === known.add(prefix).size) return;
    for (const entry of router.entries)
      if ('mounted' in entry && run.counts(entry))
        for (const inner of run.routersIn(entry.mounted))
          visit(inner, [prefix, entry.prefix, entry.replaces ? '' : inner.prefix].reduce(joinPaths));
  }
  for (const root of roots) visit(root, (root.isApplication ? '' : HOLE) + root.prefix);
  return found;
}

function hasSeenAllMounts(run: Interpreter, { mountedBy, files }: Framework): boolean {
  if (mountedBy === undefined) return false;
  return pathsHolding(run.snapshot, [mountedBy], files)
    .filter((path) => !isTestPath(path))
    .every((path) => {
      const { tokens } = run.sourceAt(path)!;
      const calls = tokens.filter(({ text, index }) => text === mountedBy && tokens[index - 1]?.text === '.');
      return calls.every(({ line }) => run.followed.has(siteKey({ path, line })));
    });
}

/** In `for each in plugins(): app.register_blueprint(each)`, the blueprints are those that nothing else mounts. */
function mountStrays(run: Interpreter, strays: Router[], lost: Lost[], prefixes: Map<Router, Set<string>>): void {
  for (const framework of run.frameworks.filter((each) => hasSeenAllMounts(run, each))) {
    const places = lost.filter(
      ({ router, mount }) => router.framework === framework && mount.isForRouter && !isOfLibrary(mount.mounted),
    );
    const ways = new Set(
      places.flatMap(({ router, mount }) =>
        [...(prefixes.get(router) ?? [HOLE])].map((each) => `${joinPaths(each, mount.prefix)} ${mount.replaces}`),
      ),
    );
    if (ways.size !== 1 || [...ways][0].includes(HOLE)) continue;
    const [{ router, mount }] = places;
    const own = strays.filter((each) => each.framework === framework && !run.moved.has(each));
    const { site, prefix, replaces, trial } = mount;
    router.entries.push({ site, prefix, replaces, trial, mounted: list(own.map(routerValue)) });
  }
}

/** A lost mount may be of another application of the project, unless that one is seen to be served by itself. */
function mayMount(run: Interpreter, { router, mount }: Lost, application: Router): boolean {
  const { framework, entries } = application;
  if (!isOurs(mount.mounted) || run.served.has(application) || holds(run, application, router)) return false;
  if (mount.isForRouter && framework.mayBeMounted && router.framework === framework) return true;
  // A function that is mounted is middleware or a handler.
  if (!isBelowRoot(mount.prefix) || framework.functions === undefined || run.functionIn(mount.mounted)) return false;
  return (
    entries.every(({ site }) => site.path !== mount.site.path) &&
    entries.some(({ site }) => homeOf(run, site.path) === homeOf(run, mount.site.path))
  );
}

/** The routers that are a part of no other, each with its prefix. */
export function rootsOf(run: Interpreter): Map<Router, string> {
  const unmounted = (): Router[] => {
    const mounted = run.mounted();
    return run.routers.filter((router) => !mounted.has(router));
  };
  const [lost, before] = [lostMounts(run), unmounted()];
  const prefixes = prefixesOf(run, before);
  mountStrays(
    run,
    before.filter((each) => !each.isApplication && !run.adopted.has(each)),
    lost,
    prefixes,
  );
  // A function whose application is mounted may also be called by a script that only looks at it.
  const parts = [...run.mounted()].filter(({ origin }) => origin !== undefined);
  const shares = ({ entries }: Router, part: Router): boolean =>
    entries.some(({ site }) => part.entries.some((each) => siteKey(each.site) === siteKey(site)));
  for (const router of before.filter((each) => !run.served.has(each))) {
    const alike = parts.filter(({ origin }) => origin === router.origin);
    if (alike.some((part) => shares(router, part)) && !alike.some((part) => holds(run, router, part)))
      router.isApplication = false;
  }
  // What only its name or its file makes an application may be a group that was handed to code that we lost sight of.
  const groups = [...run.handedOver].filter((each) => [...(prefixes.get(each) ?? [])].some(isBelowRoot));
  const isProven = (router: Router): boolean =>
    router.isApplication &&
    !run.moved.has(router) &&
    !(router.isGuessed && groups.some((each) => each.framework === router.framework && !holds(run, router, each))) &&
    !(router.origin !== undefined && lost.some((each) => mayMount(run, each, router)));
  return new Map(unmounted().map((router) => [router, isProven(router) ? '' : HOLE]));
}

/**
 * The net under all readers of prefixes. Where several files of one application claim the same request, as `GET /{id}`,
 * something that we did not read sets them apart.
 */
export function doubtCrowded(routes: Route[]): void {
  for (const own of groupBy(routes, ({ application }) => application).values()) {
    const plainly = own.filter(
      ({ method, path, condition }) => method !== ANY_METHOD && condition === undefined && !/[*\u0001]/.test(path),
    );
    const claims = groupBy(plainly, ({ method, path }) => `${method} ${plain(path)}`).values();
    const files = [...claims].map((each) => new Set(each.map(({ site }) => site.path)));
    const crowded = new Set(files.flatMap((each) => (each.size >= MIN_CLAIMANTS ? [...each] : [])));
    for (const route of own) route.isDoubted ||= crowded.has(route.site.path);
  }
}
