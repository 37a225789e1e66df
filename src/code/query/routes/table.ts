// All routes of a project: finds the files that may declare some, runs them, and joins the routers' prefixes.
import { isTestPath } from '../../graph/test-code.ts';
import { Memo, perSnapshot, textAt } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag } from '../../scan/format.ts';
import { nameKey } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { chainOf, settleBranches } from './branches.ts';
import { runAll } from './declarers.ts';
import type { Framework } from './framework.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { Interpreter } from './interpreter.ts';
import { openObjects } from './objects.ts';
import { doubtCrowded, rootsOf } from './roots.ts';
import { pathsHolding } from './source.ts';
import { doubtMoved } from './unknown-ways.ts';
import {
  ANY_METHOD,
  ASSUMED,
  type Branch,
  type Endpoint,
  handlerOf,
  HOLE,
  itemsOf,
  joinPaths,
  type Mount,
  plain,
  type Router,
  type Site,
  SOME_METHOD,
} from './values.ts';

const MAX_ROUTES = 100_000;
/** Among an application's sources, these are features' names. */
const FEATURE_FOLDER = /(?<=(?:^|\/)(?:src|app)\/(?:.*\/)?)(?:examples?|bench\w*)\//g;
const ANNOTATED = /^[ \t]*(?:@(?:\w*Controller|\w+Mapping|Path)\b|#?\[(?:Route|Http|ApiController))/m;
/** A file that adds to a router from elsewhere need not name the framework. */
const DECLARES =
  /(?:\.|::|->)(?:map|handle)?(?:get|post|put|patch|delete|all|any|route|use|group|func|handle)(?:<[^\n]{1,200}>)?\(\s*(?:[rf]?['"`](?:[A-Z]+ )?\/|['"`]{2})|^[ \t]*@[\w.]+\.(?:route|get|post|put|patch|delete)\(|^[ \t]*@\w+\(\s*\w+\.(?:route|get|post|put|patch|delete),|\.(?:include_router|register_blueprint|add_url_rule)\(|\.route\(\{|\b(?:app|router)\.use\(/im;

/** A call of the project's own helper may declare a route too. */
const GIVES_PATH = /[(,] ?['"`](?:[A-Z]+ )?\/[^\s'"`]*['"`],/;
const MAX_HOLDERS = 20;
/** What something that we did not read fills in. */
const PLACEHOLDER = /%[a-z_][\w.-]{2,}%|[$#]\{[a-z_][^{}]*\}|\{\{ ?[\w.]+ ?\}\}/g;

/** Where a convention, or a subclass, makes a function a handler though no route names it. */
const FOUND_BY_PLACE = /controller|view|\.cshtml\.cs$/i;
/** Next.js' files, and Symfony's settings. */
const NAMES_HANDLERS = /(?:^|\/)(?:pages\/|(?:route|page)\.\w+$|config\/rout.*\.ya?ml$)/;

export interface Route extends Omit<Endpoint, 'methods'> {
  method: string;
  framework: Framework;
  /** It also answers with an ending such as `.json` in place of its last slash. */
  takesFormat: boolean;
  /** Routes compete only within one application. */
  application: Router;
  /** The routers that a request passes, from the application on. */
  routers: Router[];
  /** The undecided branches that it, or a mount above it, was declared in. */
  branches: Branch[];
  /** It exists only if this holds. */
  condition?: string;
}

export interface Table {
  /** In the order in which each application declares them. */
  routes: Route[];
  /** Test files that use a framework, and were not read. */
  testPaths: string[];
  isCut: boolean;
  /** See `Interpreter`. */
  followed: ReadonlySet<string>;
  passedOver: Site[];
}

export const isOfTests = (path: string): boolean =>
  isTestPath(path.replace(FEATURE_FOLDER, '')) || /(?:^|\/)fixtures\/.*\.go$/.test(path);

const narrowed = (methods: string[], { methods: only }: Router): string[] =>
  only?.filter((each) => methods.includes(each) || methods.includes(ANY_METHOD)) ?? methods;

function flatten(run: Interpreter): Route[] {
  const routes: Route[] = [];
  const reached = new Set<Router>();
  function visit(router: Router, outer: string, above: Router[], mounts: Mount[] = []): void {
    const { framework } = router;
    const join = (prefix: string, path: string): string =>
      framework.concatenates ? prefix + path : joinPaths(prefix, path === '/' && !framework.keepsSlash ? '' : path);
    const prefix = mounts.at(-1)?.replaces ? outer : join(outer, router.prefix);
    const routers = [...above, router];
    const add = ({ methods, ...endpoint }: Endpoint): void => {
      let path = join(prefix, endpoint.path).replace(PLACEHOLDER, HOLE);
      if (!/^\(?[/\u0001]/.test(plain(path))) path = `/${path}`;
      if (!framework.isSlashStrict) path = path.replace(/(?<=[^\u0002].*)\/(?=\u0002*$)/, '');
      const takesFormat = router.settings.takesFormat !== undefined;
      const [application, way] = [routers[0], [...mounts, endpoint]];
      const given = chainOf(application.branch);
      const branches = [...way.map(({ branch }) => branch), ...routers.map(({ guard }) => guard)]
        .flatMap(chainOf)
        .filter((each) => !given.includes(each));
      const allowed = routers.reduce(narrowed, methods);
      // A route that a guard above it shuts out is still declared.
      for (const written of allowed.length > 0 ? allowed : methods) {
        const method = written === SOME_METHOD ? ANY_METHOD : written;
        const isDoubted = method !== written || allowed.length === 0 || way.some((each) => each.isDoubted);
        routes.push({ ...endpoint, method, path, framework, takesFormat, application, routers, branches, isDoubted });
      }
    };
    reached.add(router);
    for (const entry of router.entries) {
      if (!run.counts(entry) || routes.length >= MAX_ROUTES) continue;
      if (!('mounted' in entry)) {
        add(entry);
        continue;
      }
      // In a list of patterns, a call that gave no router may still give routes, as Django's `static()` does.
      for (const item of entry.mounted.is === 'list' && framework.listsRoutes ? itemsOf(entry.mounted) : [])
        if (item.is === 'unknown' && item.site && !run.isRouter(item)) run.passedOver.push(item.site);
      const inner = run.routersIn(entry.mounted).filter((each) => each !== router && !above.includes(each));
      for (const each of inner) visit(each, join(prefix, entry.prefix), routers, [...mounts, entry]);
      const { site, branch, isDoubted } = entry;
      const isEmpty =
        inner.every(({ entries }) => entries.length === 0) &&
        entry.mounted.is !== 'router' &&
        entry.mounted.is !== 'list';
      if (isEmpty && entry.otherwise)
        add({ ...entry.otherwise, site, branch, isDoubted, handler: handlerOf(entry.mounted) });
    }
  }
  // Opening a module to see whether it is a router may make more routers.
  run.mounted();
  openObjects(run);
  for (const [router, prefix] of rootsOf(run)) visit(router, prefix, []);
  for (const router of run.routers) if (!reached.has(router)) visit(router, HOLE, []);
  const settled = settleBranches(routes);
  doubtCrowded(settled);
  return settled;
}

/** A declaration that is reached both under a known path and under an unknown prefix is listed under the known one. */
function withoutRepeats(routes: Route[]): Route[] {
  const keyOf = ({ method, site, handler }: Route, path: string) =>
    `${method} ${path} ${site.path}:${site.line} ${handler.name}`;
  const isGuess = ({ path }: Route) => path.startsWith(HOLE) || path.startsWith(`/${HOLE}`);
  const known = new Set(routes.filter((route) => !isGuess(route)).map((route) => keyOf(route, '')));
  const seen = new Set<string>();
  const sure = new Set(routes.map((route) => keyOf(route, plain(route.path))));
  return routes.filter((route) => {
    const bare = route.path.replace(/^\/?\u0001+/, '');
    if (
      isGuess(route) &&
      known.has(keyOf(route, '')) &&
      (sure.has(keyOf(route, bare || '/')) || !route.application.isApplication)
    )
      return false;
    return seen.size < seen.add(keyOf(route, route.path.replaceAll(ASSUMED, ''))).size;
  });
}

function withoutReplaced(routes: Route[]): Route[] {
  const replaces = (own: Route, { application, method, path }: Route): boolean =>
    !own.isReplaceable && own.application === application && own.method === method && plain(own.path) === plain(path);
  return routes.filter((route) => !route.isReplaceable || !routes.some((each) => replaces(each, route)));
}

interface Candidates {
  /** The frameworks that the project uses, each with the files that name it. */
  own: Map<Framework, string[]>;
  /** The files whose calls may declare routes. */
  candidates: Set<string>;
}

function withUsers(snapshot: Snapshot, { shared, files }: Framework, paths: string[]): string[] {
  if (shared === undefined) return paths;
  const all = new Set(paths);
  for (const path of all)
    for (const [, name] of textAt(snapshot, path).matchAll(shared))
      for (const user of pathsHolding(snapshot, [name, name.replace(/(?<=.)Attribute$/, '')], files)) all.add(user);
  return [...all];
}

function findCandidates(snapshot: Snapshot, files: RegExp): Candidates {
  const own = new Map<Framework, string[]>();
  const candidates = new Set<string>();
  for (const framework of FRAMEWORKS.filter((each) => each.files.source === files.source)) {
    const { names, library, methods, functions, ambient } = framework;
    const paths = pathsHolding(snapshot, names, files).filter((path) => library.test(textAt(snapshot, path)));
    if (paths.length === 0 && names.length > 0) continue;
    own.set(framework, withUsers(snapshot, framework, paths));
    if (methods === undefined) continue;
    const others = pathsHolding(snapshot, Object.keys(methods), files);
    const mayDeclare = (text: string) => DECLARES.test(text) || library.test(text) || Boolean(ambient?.test(''));
    const calls = new RegExp(
      `\\b(?:${Object.keys({ ...methods, ...functions })
        .join('|')
        .replaceAll('.', '(?:\\.|::)')})\\b`,
    );
    for (const path of paths) if (calls.test(textAt(snapshot, path))) candidates.add(path);
    for (const path of others) if (mayDeclare(textAt(snapshot, path))) candidates.add(path);
  }
  return { own, candidates };
}

const candidateMemos = perSnapshot(() => new Memo<string, Candidates>());
const candidatesOf = (snapshot: Snapshot, files: RegExp): Candidates =>
  candidateMemos(snapshot).get(files.source, () => findCandidates(snapshot, files));

/** The endings of the frameworks' files, each once. With `path`, of those whose handlers may lie there. */
export function endingsFor(path: string | undefined): RegExp[] {
  const fitting = FRAMEWORKS.filter(({ files, handlerFiles = files }) => path === undefined || handlerFiles.test(path));
  return [...new Map(fitting.map(({ files }) => [files.source, files])).values()];
}

/** Whether a file names a framework or calls what declares routes. The index can tell with no route read. */
export const mayDeclareRoutes = (snapshot: Snapshot, path: string): boolean =>
  endingsFor(path).some((files) => {
    const { own, candidates } = candidatesOf(snapshot, files);
    return candidates.has(path) || [...own.values()].some((paths) => paths.includes(path));
  });

/** Most definitions are no handlers, and the index can tell so with no route read. */
export function mayBeHandler(snapshot: Snapshot, { file, name, owner, flags }: Definition): boolean {
  if (FOUND_BY_PLACE.test(file.path) || (flags & Flag.Default) !== 0 || /^(?:get|post|put|patch|delete)$/.test(name))
    return true;
  const holders = [name, owner ?? name]
    .flatMap((each) => snapshot.postings(nameKey(each)))
    .map((each) => each.file.path);
  return endingsFor(file.path).some((files) => {
    const { own, candidates } = candidatesOf(snapshot, files);
    const declaring = new Set([...own].flatMap(([{ read }, paths]) => (read === undefined ? [] : paths)));
    const callsHelper = (path: string) =>
      candidates.size > 0 && files.test(path) && GIVES_PATH.test(textAt(snapshot, path));
    return (
      holders.some((path) => candidates.has(path) || declaring.has(path) || NAMES_HANDLERS.test(path)) ||
      holders.slice(0, MAX_HOLDERS).some(callsHelper)
    );
  });
}

function read(snapshot: Snapshot, files: RegExp, includesTests: boolean): Table {
  const { own, candidates } = candidatesOf(snapshot, files);
  const isRead = (path: string) => includesTests || !isOfTests(path);
  const run = new Interpreter(snapshot, [...own.keys()], candidates);
  runAll(run, [...candidates].filter(isRead).sort(), isRead);
  for (const [framework, paths] of own) framework.read?.(run, framework, paths.filter(isRead));
  const routes = flatten(run);
  doubtMoved(snapshot, routes, isRead);
  const declares = (path: string) => [DECLARES, ANNOTATED].some((pattern) => pattern.test(textAt(snapshot, path)));
  const testPaths = [...own.values()].flat().filter((path) => !isRead(path) && declares(path));
  const { followed, passedOver } = run;
  const isCut = run.isCut || routes.length >= MAX_ROUTES;
  return { routes: withoutReplaced(withoutRepeats(routes)), testPaths, isCut, followed, passedOver };
}

const tables = perSnapshot(() => new Memo<string, Table>());

/** With `path`, only the routes that code in that file's language can handle. */
export function tableOf(snapshot: Snapshot, path?: string, includesTests = false): Table {
  const parts = endingsFor(path).map((files) =>
    tables(snapshot).get(`${files.source} ${includesTests}`, () => read(snapshot, files, includesTests)),
  );
  return {
    routes: parts.flatMap(({ routes }) => routes),
    testPaths: [...new Set(parts.flatMap(({ testPaths }) => testPaths))],
    isCut: parts.some(({ isCut }) => isCut),
    followed: new Set(parts.flatMap(({ followed }) => [...followed])),
    passedOver: parts.flatMap(({ passedOver }) => passedOver),
  };
}
