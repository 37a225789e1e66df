// Python's source roots: the folders from which an absolute import starts.
import { wordsOf } from '../languages/language.ts';
import { Memo } from '../lookup.ts';
import {
  below,
  endsWithPath,
  folderOf,
  foldersAbove,
  joined,
  lastPart,
  nearestTo,
  relativeTo,
  stemOf,
} from '../paths.ts';
import type { CodeFiles } from './code-files.ts';
import { dependency, type Ecosystem, type Imported, NOTHING, type Package, type SourceFile } from './ecosystem.ts';
import { listOf, type Manifests, tableOf, textOf, textsOf, valueAt } from './manifests.ts';

const PROJECT = 'pyproject.toml';
const MANIFESTS = [PROJECT, 'setup.py', 'setup.cfg'];
const ENDINGS = ['.py', '.pyi', '.pyw'];

/** Where the tools that build, test and check a project are told its roots. */
const ROOT_SETTINGS = [
  'setuptools packages find where',
  'pytest ini_options pythonpath',
  'pyright extraPaths',
  'mypy mypy_path',
  'pdm build package-dir',
  'maturin python-source',
  'uv build-backend module-root',
].map(wordsOf);

/** A file of the project can have one of these names and still not be what `import json` means. */
const STANDARD = new Set(
  wordsOf(`abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar cgi cmath cmd code codecs
  collections colorsys concurrent configparser contextlib contextvars copy csv ctypes curses dataclasses datetime dbm
  decimal difflib dis doctest email encodings enum errno fcntl filecmp fileinput fnmatch fractions ftplib functools gc
  getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib importlib inspect io ipaddress
  itertools json keyword linecache locale logging lzma mailbox marshal math mimetypes mmap multiprocessing netrc numbers
  operator optparse os pathlib pdb pickle pkgutil platform plistlib posixpath pprint profile pty pwd queue random re
  readline resource runpy sched secrets select selectors shelve shlex shutil signal site smtplib socket socketserver
  sqlite3 ssl stat statistics string struct subprocess sys sysconfig syslog tarfile tempfile termios textwrap threading
  time timeit tkinter token tokenize tomllib trace traceback tty types typing unicodedata unittest urllib uuid venv
  warnings wave weakref webbrowser winreg wsgiref xml xmlrpc zipfile zlib zoneinfo`),
);

const normalised = (requirement: string): string =>
  /^[\w.-]*/.exec(requirement.trim())![0].toLowerCase().replace(/[.-]/g, '_');

export class Python implements Ecosystem {
  readonly #manifests: Manifests;
  readonly #code: CodeFiles;
  readonly #roots = new Memo<string, string[]>();
  readonly #packages = new Memo<string, Package>();

  constructor(manifests: Manifests, code: CodeFiles) {
    this.#manifests = manifests;
    this.#code = code;
  }

  #isPackage(folder: string): boolean {
    return ENDINGS.some((ending) => this.#manifests.has(below(folder, `__init__${ending}`)));
  }

  /** A package's own file, or else the module's. Stubs count with what they describe. */
  #filesAt(place: string): string[] {
    const stem = this.#isPackage(place) ? below(place, '__init__') : place;
    return ENDINGS.map((ending) => stem + ending).filter((path) => this.#manifests.has(path));
  }

  #moduleAt(place: string): Imported | undefined {
    const paths = this.#filesAt(place);
    if (paths.length > 0) return { is: 'files', paths, folders: this.#isPackage(place) ? [place] : [] };
    const holdsCode = this.#code.inFolder(place).some((path) => /\.pyi?$/.test(path));
    return holdsCode ? { is: 'files', paths, folders: [place] } : undefined;
  }

  #configuredRoots(folder: string): string[] {
    const tool = valueAt(this.#manifests.read(below(folder, PROJECT)), 'tool');
    const written = [
      ...ROOT_SETTINGS.map((keys) => valueAt(tool, ...keys)),
      valueAt(tool, 'setuptools', 'package-dir', ''),
      listOf(valueAt(tool, 'poetry', 'packages')).map((each) => valueAt(each, 'from')),
      textsOf(valueAt(tool, 'hatch', 'build', 'targets', 'wheel', 'packages')).map(folderOf),
      this.#manifests.read(below(folder, 'pyrightconfig.json'))?.extraPaths,
    ].flatMap(textsOf);
    return [...written, '.', 'src'].map((each) => joined(folder, each));
  }

  /** The folders that may be on the path when a file in `folder` runs, the likeliest first. */
  #rootsFor(folder: string): string[] {
    return this.#roots.get(folder, () => {
      const above = foldersAbove(folder);
      // A package's folder is no root, though a folder inside it may lack an `__init__.py`.
      const outermost = above.findLastIndex((each) => each !== '' && this.#isPackage(each));
      const homes = above.filter(
        (each) => each === '' || MANIFESTS.some((name) => this.#manifests.has(below(each, name))),
      );
      const own = this.#isPackage(folder) ? [] : [folder];
      const nearest = above.find((each) => !this.#isPackage(each)) ?? '';
      const outer = above.slice(outermost + 1);
      const configured = homes.flatMap((home) => this.#configuredRoots(home));
      return [...new Set([...(outermost < 0 ? own : outer.slice(0, 1)), ...configured, nearest, ...outer])];
    });
  }

  resolve(specifier: string, { path }: SourceFile): Imported {
    if (specifier.startsWith('.')) {
      const place = joined(folderOf(path), specifier);
      return (
        this.#moduleAt(place) ?? (/^[./]*$/.test(specifier) ? { is: 'files', paths: [], folders: [place] } : NOTHING)
      );
    }
    const [first] = specifier.split('/');
    // `import redis` in `redis.py` is meant for the library.
    const isItself = (paths: string[]): boolean =>
      first === specifier && paths.includes(path) && stemOf(path) !== '__init__';
    const roots = this.#rootsFor(folderOf(path));
    const found = roots.flatMap((root) => this.#moduleAt(below(root, specifier)) ?? []);
    // A folder with no `__init__.py` counts only if nothing else has the name, and then in every root.
    const regular = found.find((each) => each.is === 'files' && each.paths.length > 0 && !isItself(each.paths));
    if (STANDARD.has(first))
      return regular !== undefined && this.#filesAt(below(roots[0], first)).length > 0 ? regular : dependency(first);
    if (regular !== undefined) return regular;
    const isDeclared = this.packageOf(path)?.dependencies.has(normalised(first));
    const elsewhere = this.#placesEndingIn(specifier).filter((place) => !isItself(this.#filesAt(place)));
    const rootOf = (place: string): string => place.slice(0, Math.max(place.length - specifier.length - 1, 0));
    // Another package of the workspace, or a folder that a script puts on the path.
    const outside = elsewhere.filter(
      (place) => !this.#isPackage(rootOf(place)) && (!isDeclared || this.#isPackage(below(rootOf(place), first))),
    );
    const [best, rival] = nearestTo(path, outside, String);
    if (best !== undefined) return rival === undefined ? this.#moduleAt(best)! : NOTHING;
    const folders = found.flatMap((each) => (each.is === 'files' && each.paths.length === 0 ? each.folders! : []));
    if (folders.length > 0 && !isDeclared) return { is: 'files', paths: [], folders };
    // A module is a file of its name. With none in the tree, it is not the project's.
    // With no manifest, the project's own folder may be the package.
    const isBelowRoot =
      this.packageOf(path) === undefined &&
      first !== specifier &&
      this.#filesAt(specifier.slice(first.length + 1)).length > 0;
    const mayBeOurs =
      isBelowRoot ||
      elsewhere.length > 0 ||
      roots.some((root) => this.#filesAt(below(root, first)).some((each) => each !== path));
    return mayBeOurs && !isDeclared ? NOTHING : dependency(first);
  }

  #placesEndingIn(specifier: string): string[] {
    const places = this.#code
      .named(lastPart(specifier))
      .filter((path) => /\.pyi?$/.test(path))
      .map((path) => path.replace(/(?:\/__init__)?\.pyi?$/, ''));
    return [...new Set(places)].filter((place) => endsWithPath(place, specifier)).sort();
  }

  specifierFor(target: SourceFile, importer: SourceFile): string | undefined {
    const place = target.path.replace(/(?:(?:^|\/)__init__)?\.py\w?$/, '');
    const roots = [...this.#rootsFor(folderOf(importer.path)), ...this.#rootsFor(folderOf(target.path))];
    // The deepest root that is no package, so that `src` is not made a part of the name.
    return roots
      .filter((root) => root === '' || (place.startsWith(`${root}/`) && !this.#isPackage(root)))
      .sort((a, b) => Number(lastPart(b) === 'src') - Number(lastPart(a) === 'src'))
      .map((root) => relativeTo(root, place))
      .find((specifier) => {
        const found = this.resolve(specifier, importer);
        return found.is === 'files' && found.paths.includes(target.path);
      });
  }

  packageOf(path: string): Package | undefined {
    const manifest = this.#manifests.nearest(folderOf(path), ...MANIFESTS, 'requirements.txt');
    return manifest === undefined ? undefined : this.#packages.get(manifest, () => this.#read(manifest));
  }

  #read(manifest: string): Package {
    const folder = folderOf(manifest);
    const data = this.#manifests.read(below(folder, PROJECT));
    const project = tableOf(data?.project);
    const poetry = tableOf(valueAt(data, 'tool', 'poetry'));
    const groups = [poetry, ...Object.values(tableOf(poetry.group))];
    const requirements = [
      project.dependencies,
      ...Object.values(tableOf(project['optional-dependencies'])),
      ...Object.values(tableOf(data?.['dependency-groups'])),
      groups.flatMap((group) => Object.keys(tableOf(valueAt(group, 'dependencies')))),
      this.#manifests.text(below(folder, 'requirements.txt')).split('\n'),
    ].flatMap(textsOf);
    const name = textOf(project.name ?? poetry.name);
    const isUnbuilt = valueAt(data, 'tool', 'uv', 'package') === false || poetry['package-mode'] === false;
    const isBuilt =
      data?.['build-system'] !== undefined ||
      this.#manifests.problemIn(below(folder, PROJECT)) !== undefined ||
      this.#manifests.has(below(folder, 'setup.py'));
    const tables = [
      project.scripts,
      project['gui-scripts'],
      poetry.scripts,
      ...Object.values(tableOf(project['entry-points'])),
    ];
    return {
      ecosystem: 'python',
      folder,
      manifest,
      name,
      isImportable: (isBuilt || name !== undefined) && !isUnbuilt,
      dependencies: new Set(requirements.map(normalised).filter(Boolean)),
      entryPoints: () =>
        textsOf(tables.flatMap((table) => Object.values(tableOf(table)))).flatMap((target) =>
          this.#configuredRoots(folder).flatMap((root) =>
            this.#filesAt(below(root, target.replace(/\s*:.*/, '').replaceAll('.', '/'))),
          ),
        ),
    };
  }

  manifestsOf(path: string): string[] {
    return foldersAbove(folderOf(path)).map((folder) => below(folder, PROJECT));
  }
}
