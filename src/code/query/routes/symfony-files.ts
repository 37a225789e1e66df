// Symfony's files of routes. YAML, XML and PHP say the same things, so each is read into the entries that YAML has.
import { type Data, isData } from '../../../workspace/scopes/formats.ts';
import { Memo, textAt } from '../../lookup.ts';
import { below, folderOf, isWithin, joined } from '../../paths.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import { onlyIf } from './branches.ts';
import { baseFolderOf } from './built-ins.ts';
import type { Framework } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import { classNamed } from './laravel.ts';
import { settingIn, xmlAt, yamlAt } from './settings.ts';
import type { CallExpression, Expression } from './syntax.ts';
import {
  ANY_METHOD,
  handlerFor,
  HOLE,
  joinPaths,
  type Router,
  routerValue,
  type Scope,
  siteKey,
  textOf,
  type Value,
  WHOLE_FILE,
} from './values.ts';

type Entry = Data & { line: number };

const ROUTE_FILE = /(?:^|\/)(?:config\/(?:routes|routing)(?:\/[^/]+)?\.(?:ya?ml|xml|php)|src\/Kernel\.php)$/;
/** Any other `type` is a bundle's own loader, whose `resource` is no path. */
const LOADER_OF_FILES = /^(?:attribute|annotation|directory|glob|ya?ml|xml|php|rest)?$/;
const UNREADABLE: Entry[] = [{ line: 1, path: HOLE }];

const textsIn = (value: unknown): string[] =>
  (value instanceof Object ? Object.values(value) : [value ?? '']).map(String);
const tablesIn = (value: unknown): Data[] => (Array.isArray(value) ? value.filter(isData) : []);

/** Fills in `%name%` from the `parameters` of the application's settings. */
export function withParameters(run: Interpreter, file: string, written: string): string {
  const folder = below(baseFolderOf(run, file), 'config');
  return written.replace(/%([\w.-]+)%/g, (whole, name: string) => {
    const values = run.snapshot
      .paths()
      .filter(
        (path) => isWithin(path, folder) && /\.ya?ml$/.test(path) && textAt(run.snapshot, path).includes(`${name}:`),
      )
      .flatMap((path) => settingIn(yamlAt(run, path)?.parameters, name) ?? []);
    return new Set(values).size === 1 && typeof values[0] === 'string' ? values[0].replace(/^\//, '') : whole;
  });
}

function yamlEntries(run: Interpreter, file: string): Entry[] {
  const lines = textAt(run.snapshot, file).split('\n');
  const entriesOf = (data: Data, indent: string): Entry[] =>
    Object.entries(data).flatMap(([name, entry]) => {
      if (!isData(entry)) return [];
      if (name.startsWith('when@')) return entriesOf(entry, ' ').map((each) => ({ ...each, when: name.slice(5) }));
      const line = lines.findIndex(
        (text) => text.startsWith(indent) && (indent ? text.trim() : text).startsWith(`${name}:`),
      );
      return { ...entry, line: line + 1 };
    });
  const data = yamlAt(run, file);
  return data ? entriesOf(data, '') : UNREADABLE;
}

function xmlEntries(run: Interpreter, file: string): Entry[] {
  const text = textAt(run.snapshot, file);
  const root = xmlAt(run, file)?.routes;
  if (!isData(root)) return [];
  run.followed.add(siteKey({ path: file, line: WHOLE_FILE }));
  const entries = [root, ...tablesIn(root.when)].flatMap((each) => [...tablesIn(each.route), ...tablesIn(each.import)]);
  return entries
    .map((entry) => {
      const at = Math.max(text.indexOf(entry.id ? `id="${entry.id}"` : `resource="${entry.resource}"`), 0);
      const [element] = text.slice(at).split(/<(?:route|import)\b/, 1);
      // Parsed, an element with text has lost its `key`.
      const keyed = (tag: string) =>
        Object.fromEntries(
          Array.from(element.matchAll(new RegExp(`<${tag} key="(\\w+)">([^<]*)`, 'g')), (each) => each.slice(1)),
        );
      const line = text.slice(0, at).split('\n').length;
      return { ...entry, defaults: keyed('default'), requirements: keyed('requirement'), line };
    })
    .sort((a, b) => a.line - b.line);
}

function dataOf(value: Value | undefined): unknown {
  if (value?.is === 'list')
    return value.keys.size > 0
      ? Object.fromEntries([...value.keys].map(([key, each]) => [key, dataOf(each)]))
      : value.items.map(dataOf);
  if (value?.is === 'definition')
    return `${value.definition.file.packageName ?? ''}/${value.definition.name}`.replaceAll('/', '\\');
  if (value?.is === 'unknown' && value.name.endsWith('.class')) return value.name.replace(/\.class$/, '');
  return value && textOf(value);
}

/** `$a->b(1)->c(2)` as its calls, from the left, and the variable that they start at. */
function chainOf(expression: Expression): { start: string; calls: CallExpression[] } {
  if (expression.is !== 'call' || expression.callee.is !== 'member')
    return { start: expression.is === 'name' ? expression.token.text : '', calls: [] };
  const { start, calls } = chainOf(expression.callee.of);
  return { start, calls: [...calls, expression] };
}

/** `$routes->add(name, path)->controller(…)`, `import(resource)->prefix(…)`, and collections with a prefix. */
function phpEntries(run: Interpreter, file: string): Entry[] {
  const source = run.sourceAt(file);
  if (!source?.text.includes('RoutingConfigurator')) return [];
  const { tokens, syntax } = source;
  const scope: Scope = { source, locals: new Map() };
  const groups = new Map<string, { prefix: string; outer?: string }>();
  const found: (Entry & { group: string })[] = [];
  const starts = tokens.filter(({ text, index }) => text.startsWith('$') && /^[;{}]$/.test(tokens[index - 1]?.text));
  for (const { index } of starts) {
    const end = tokens.findIndex((each) => each.index > index && each.kind === Tok.Semicolon);
    const [statement] = syntax.statementsIn(index, end < 0 ? tokens.length : end);
    const assigned = statement?.is === 'assignment' ? statement : undefined;
    const { start, calls } = chainOf(assigned?.value ?? statement ?? { is: 'other' });
    let group = start;
    if (assigned && calls.length === 0) run.evaluate(assigned, scope);
    let entry: Entry | undefined;
    for (const { token, items } of calls) {
      const [first, second] = run.evaluateItems(items, scope).items.map(dataOf);
      const { line, text: name } = token;
      if (name === 'add') found.push((entry = { line, group, path: second ?? HOLE }));
      else if (name === 'import') found.push((entry = { line, group, resource: first }));
      else if (name === 'collection') {
        const outer = group;
        groups.set((group = assigned ? chainOf(assigned.target).start : String(token.index)), { prefix: '', outer });
      } else if (entry) entry[name] = first;
      else if (name === 'prefix' && groups.has(group)) groups.get(group)!.prefix = textsIn(first)[0];
    }
  }
  const prefixOf = (name = '', depth = 0): string => {
    const group = depth < groups.size ? groups.get(name) : undefined;
    return group ? joinPaths(prefixOf(group.outer, depth + 1), group.prefix) : '';
  };
  if (found.length > 0) run.followed.add(siteKey({ path: file, line: WHOLE_FILE }));
  return found.map(({ group, ...entry }: Entry) => {
    const key = 'path' in entry ? 'path' : 'prefix';
    return { ...entry, [key]: textsIn(entry[key]).map((each) => joinPaths(prefixOf(String(group)), each)) } as Entry;
  });
}

function entriesIn(run: Interpreter, file: string): Entry[] {
  return (file.endsWith('.xml') ? xmlEntries : file.endsWith('.php') ? phpEntries : yamlEntries)(run, file);
}

/** An import of controllers. Their routes go into its router, and so stand where it does. */
interface Import {
  folder: string;
  prefixes: string[];
  constraints?: Record<string, string>;
  router: Router;
}

const constraintsOf = ({ requirements }: Entry) =>
  isData(requirements) ? (requirements as Record<string, string>) : undefined;

/** The routes of `config/routes.yaml` and its neighbours, and their imports of controllers. */
export function readRouteFiles(run: Interpreter, framework: Framework): Import[] {
  const folders: Import[] = [];
  const applications = new Memo<string, Router>();
  const paths = run.snapshot.paths();
  // The kernel loads `routes/` before `routes.yaml`.
  const isMain = (path: string) => Number(folderOf(path).endsWith('config'));
  const files = paths.filter((path) => ROUTE_FILE.test(path)).sort((a, b) => isMain(a) - isMain(b));

  /** The file or folder that an entry imports. Nothing, if that is a library's. */
  function targetOf(file: string, { resource, type = '' }: Data): string | undefined {
    if (!LOADER_OF_FILES.test(String(type))) return undefined;
    const written = String(isData(resource) ? resource.path : resource).replace(/\*.*|[{}]/g, '');
    // A kernel's paths start with a call that gives the project's folder.
    if (written.startsWith(`${HOLE}/config`)) return joined(baseFolderOf(run, file), written.slice(2));
    if (written.startsWith('/')) return joined('', written.slice(1));
    const [, bundle, rest] = /^@(\w+)\/?(.*)/.exec(written) ?? [];
    if (bundle === undefined) return joined(folderOf(file), written);
    const home = paths.find((path) => path.endsWith(`/${bundle}.php`));
    return home && joined(folderOf(home), rest);
  }
  const filesAt = (target: string | undefined): string[] =>
    paths.filter((path) => target && (path === target || isWithin(path, target)) && isOfRoutes(path));
  const isOfRoutes = (path: string): boolean =>
    /\.(?:ya?ml|xml)$/.test(path)
      ? /rout/i.test(path) || path.includes('config/')
      : /(?:^|\/)(?:config|routes)\/.*\.php$/.test(path);

  function addRoute(router: Router, entry: Entry, outer: string, site: { path: string; line: number }): void {
    const written = textsIn(entry.controller ?? settingIn(entry.defaults, '_controller') ?? '?').join('::');
    const [typeName, action = '__invoke'] = written.trim().split('::');
    const type = classNamed(run, typeName);
    const member = type && run.memberOf(type, action);
    const methods = textsIn(entry.methods ?? ANY_METHOD).flatMap((each) => each.toUpperCase().split(/[|, ]+/));
    const constraints = constraintsOf(entry);
    const handler = member ? handlerFor(member, type) : { name: written };
    for (const path of textsIn(entry.path))
      run.add(router, {
        methods,
        path: withParameters(run, site.path, joinPaths(outer, path)),
        site,
        constraints,
        handler,
      });
  }

  function visit(router: Router, file: string, outer: string, above: string[]): void {
    for (const entry of above.includes(file) ? [] : entriesIn(run, file)) {
      const site = { path: file, line: entry.line };
      const branch =
        typeof entry.when === 'string' ? onlyIf(`the environment is ${entry.when}`, run.branch) : run.branch;
      run.inBranch(branch, () => {
        if (entry.path !== undefined) addRoute(router, entry, outer, site);
        if (entry.resource === undefined) return;
        const [target, prefixes] = [targetOf(file, entry), textsIn(entry.prefix).map((each) => joinPaths(outer, each))];
        const inner = filesAt(target);
        if (inner.length === 0 && String(entry.resource).includes(HOLE)) return void run.passedOver.push(site);
        const folder = entry.resource === 'routing.controllers' ? below(baseFolderOf(run, file), 'src') : target;
        if (folder === undefined) {
          const handler = { name: String(entry.resource === '.' ? entry.type : entry.resource) };
          run.add(router, { methods: [ANY_METHOD], path: joinPaths(prefixes[0], HOLE), site, handler });
        } else {
          folders.push({ folder, prefixes, constraints: constraintsOf(entry), router: run.newRouter(framework) });
          run.add(router, { prefix: '', mounted: routerValue(folders.at(-1)!.router), site });
        }
        for (const each of inner) for (const prefix of prefixes) visit(router, each, prefix, [...above, file]);
      });
    }
  }

  const reached = new Set(files);
  const targets = new Set<string>();
  for (const file of reached)
    for (const entry of entriesIn(run, file))
      for (const each of entry.resource === undefined ? [] : filesAt(targetOf(file, entry)))
        for (const set of each === file ? [] : [reached, targets]) set.add(each);
  // A bundle's routes stand where an application imports them.
  for (const file of files) {
    const router = applications.get(baseFolderOf(run, file), () => run.newRouter(framework, '', true));
    if (!targets.has(file)) visit(router, file, file.includes('Resources/') ? HOLE : '', []);
  }
  return folders;
}
