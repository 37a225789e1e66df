// The project's `package.json` files: which of them a name stands for, and the files that each offers.
import { type Data, isData } from '../../workspace/scopes/formats.ts';
import { Memo } from '../lookup.ts';
import { below, folderOf, foldersAbove, isWithin, joined, lastPart, nearestTo, relativeTo } from '../paths.ts';
import { packageKey } from '../scan/keys.ts';
import type { Package } from './ecosystem.ts';
import { globMatcher } from './manifest-formats.ts';
import { type Manifests, tableOf, textOf, textsOf, valueAt } from './manifests.ts';
import { SCRIPT_ENDING, type ScriptFiles } from './script-files.ts';
import { matchPattern } from './tsconfig.ts';

export const MANIFEST = 'package.json';
export const PNPM_WORKSPACE = 'pnpm-workspace.yaml';
const DEPENDENCY_FIELDS = ['optionalDependencies', 'peerDependencies', 'devDependencies', 'dependencies'];
const MAIN_FIELDS = ['source', 'types', 'typings', 'module', 'main', 'browser', 'svelte', 'react-native'];

export interface NpmPackage extends Package {
  data: Data;
  /** What each dependency is declared as. */
  versions: Data;
}

/** `@scope/name/a/b` is the package `@scope/name` and the path `./a/b`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const [name] = /^(?:@[^/]+\/)?[^/]*/.exec(specifier)!;
  return [name, `.${specifier.slice(name.length)}`];
}

/** Every path under every condition: which of them hold depends on who builds. */
export const targetsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(Array.isArray(value) ? value : tableOf(value)).flatMap(targetsIn);

function exportsOf({ exports }: Data): Data {
  if (exports === undefined || exports === null) return {};
  return isData(exports) && Object.keys(exports).some((key) => key.startsWith('.')) ? exports : { '.': exports };
}

export class NpmPackages {
  readonly #manifests: Manifests;
  readonly #files: () => ScriptFiles;
  readonly #packages = new Memo<string, NpmPackage>();
  readonly #workspaces = new Memo<string, ((folder: string) => boolean) | undefined>();
  #declared: Set<string> | undefined;

  constructor(manifests: Manifests, files: () => ScriptFiles) {
    this.#manifests = manifests;
    this.#files = files;
  }

  at(manifest: string): NpmPackage {
    return this.#packages.get(manifest, () => {
      const data = this.#manifests.read(manifest) ?? {};
      const versions: Data = Object.assign(
        Object.create(null),
        ...DEPENDENCY_FIELDS.map((field) => tableOf(data[field])),
      );
      const folder = folderOf(manifest);
      const name = textOf(data.name);
      const hasMain = [...MAIN_FIELDS, 'exports'].some((field) => field in data);
      const found: NpmPackage = {
        ecosystem: 'npm',
        folder,
        manifest,
        name,
        // Nothing is known of one that is broken, and "nobody imports it" needs proof.
        isImportable:
          this.#manifests.problemIn(manifest) !== undefined ||
          (name !== undefined &&
            !data.private &&
            (hasMain || 'publishConfig' in data || this.#manifests.has(below(folder, 'index.js')))),
        dependencies: new Set(Object.keys(versions)),
        entryPoints: () => this.#entryPointsOf(found),
        data,
        versions,
      };
      return found;
    });
  }

  /** The packages around a path, from the inside. Node looks for a dependency in each. */
  around(path: string): NpmPackage[] {
    return foldersAbove(folderOf(path))
      .map((folder) => below(folder, MANIFEST))
      .filter((manifest) => this.#manifests.has(manifest))
      .map((manifest) => this.at(manifest));
  }

  /** Which folders the workspace at `root` links, if there is one. */
  #workspaceAt(root: string): ((folder: string) => boolean) | undefined {
    return this.#workspaces.get(root, () => {
      const listed = this.#manifests.read(below(root, MANIFEST))?.workspaces;
      const globs = [
        listed,
        valueAt(listed, 'packages'),
        this.#manifests.read(below(root, PNPM_WORKSPACE))?.packages,
        this.#manifests.read(below(root, 'lerna.json'))?.packages,
      ].flatMap(textsOf);
      if (globs.length === 0) return undefined;
      const matches = globMatcher(globs);
      return (folder) => folder === root || (isWithin(folder, root) && matches(relativeTo(root, folder)));
    });
  }

  #named(name: string): string[] {
    return this.#manifests
      .under(packageKey(name))
      .filter((each) => lastPart(each) === MANIFEST && this.at(each).name === name);
  }

  /** The project's own package that a name stands for at `path`. */
  linked(name: string, path: string): NpmPackage | undefined {
    const around = this.around(path);
    const declarer = around.find((each) => each.dependencies.has(name));
    const version = textOf(declarer?.versions[name]) ?? '';
    const folder = /^(?:(?:file|link|portal):|workspace:(?=\.)|(?=\.\.?\/))(.*)/.exec(version)?.[1];
    const atFolder = folder === undefined ? undefined : below(joined(declarer!.folder, folder), MANIFEST);
    if (atFolder !== undefined && this.#manifests.has(atFolder)) return this.at(atFolder);
    const renamed = /^workspace:(@?[^@]+)@/.exec(version)?.[1];
    // A project may have the name of the library that it is about.
    const all = this.#named(renamed ?? name).filter(
      (each) => each !== declarer?.manifest || /^(?:workspace|link|file):/.test(version),
    );
    if (all.length === 0 || version.startsWith('npm:')) return undefined;
    const isMember = (manifest: string): boolean =>
      foldersAbove(folderOf(path)).some((root) => this.#workspaceAt(root)?.(folderOf(manifest)));
    const isCertain = all.length === 1 && version.startsWith('workspace:');
    const members = isCertain ? all : all.filter(isMember);
    // An example that installs the published package still uses its code. A fixture that has a library's name is none.
    const others = all.filter((each) => declarer === undefined || isWithin(path, folderOf(each)) || !isSample(each));
    const [found] = nearestTo(path, members.length > 0 ? members : others, (each) => each);
    return found === undefined ? undefined : this.at(found);
  }

  isDeclaredAnywhere(name: string): boolean {
    this.#declared ??= new Set(this.#manifests.named(MANIFEST).flatMap((each) => [...this.at(each).dependencies]));
    return this.#declared.has(name);
  }

  /** Whether a package that does not parse may be the one of this name. */
  mayBeBroken(name: string): boolean {
    return this.#manifests
      .under(packageKey(name))
      .some((each) => lastPart(each) === MANIFEST && this.#manifests.problemIn(each));
  }

  #filesAt({ folder }: NpmPackage, targets: string[]): string[] {
    return [...new Set(targets.flatMap((target) => this.#files().built(joined(folder, target), folder)))];
  }

  /** The source files behind `subpath`, which is `.` or starts with `./`. */
  offered(offering: NpmPackage, subpath: string): string[] {
    const { data } = offering;
    const match = matchPattern(exportsOf(data), subpath);
    const attempts =
      subpath === '.'
        ? [MAIN_FIELDS.flatMap((field) => textsOf(data[field])), ['src/index'], ['index'], ['src/main']]
        : [[subpath], [`src/${subpath}`]];
    for (const targets of [targetsIn(match?.value).map((each) => match!.fill(each)), ...attempts]) {
      const found = this.#filesAt(offering, targets);
      if (found.length > 0) return found;
    }
    return [];
  }

  /** The path below a package's name that leads to a file, if its `exports` have one. */
  subpathFor(offering: NpmPackage, path: string): string | undefined {
    const stem = relativeTo(offering.folder, path).replace(SCRIPT_ENDING, '');
    const tails = stem
      .split('/')
      .map((_, at, parts) => parts.slice(at).join('/'))
      .reverse();
    const keys = Object.keys(exportsOf(offering.data));
    const candidates = (keys.length > 0 ? keys : ['.', './*']).flatMap((key) =>
      key.includes('*') ? tails.map((tail) => key.replace('*', () => tail)) : [key],
    );
    return candidates.find((subpath) => this.offered(offering, subpath).includes(path));
  }

  #entryPointsOf(offering: NpmPackage): string[] {
    const { data, folder } = offering;
    const targets = [data.exports, data.bin, ...MAIN_FIELDS.map((field) => data[field])].flatMap(targetsIn);
    const scripts = textsOf(Object.values(tableOf(data.scripts))).flatMap(
      (line) => line.match(/[\w./@-]+\.[cm]?[jt]sx?\b/g) ?? [],
    );
    const patterns = targets
      .filter((each) => each.includes('*'))
      .map((each) => joined(folder, each))
      .flatMap((each) => [each.replace(SCRIPT_ENDING, ''), ...this.#files().sourcePlaces(each, folder)])
      .filter((each) => each.includes('*') && each !== below(folder, '*'));
    const table = Object.fromEntries(patterns.map((each) => [each, true]));
    const matching = (patterns.length === 0 ? [] : this.#manifests.snapshot.paths()).filter(
      (path) => SCRIPT_ENDING.test(path) && matchPattern(table, path.replace(SCRIPT_ENDING, '')),
    );
    const main = offering.isImportable || targets.length > 0 ? this.offered(offering, '.') : [];
    return [...new Set([...main, ...this.#filesAt(offering, [...targets, ...scripts]), ...matching])];
  }
}

const isSample = (path: string): boolean =>
  /(?:^|\/)_*(?:tests?|fixtures?|mocks?|examples?|templates?|playground|e2e|demos?|node_modules)_*\//.test(path);
