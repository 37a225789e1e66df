// Go's modules. A package is a folder, and its import path is its module's path with the folder's below it.
import { Memo } from '../lookup.ts';
import { below, endsWithPath, folderOf, joined, lastPart, nearestTo, relativeTo } from '../paths.ts';
import type { CodeFiles } from './code-files.ts';
import { dependency, type Ecosystem, type Imported, NOTHING, type Package, type SourceFile } from './ecosystem.ts';
import type { Manifests } from './manifests.ts';

const [MANIFEST, WORKSPACE] = ['go.mod', 'go.work'];
const VENDORED = /(?:^|\/)vendor\/[^/]+\.[^/]+\//;

const isTestFile = (path: string): boolean => path.endsWith('_test.go');
const isBelow = (specifier: string, module: string): boolean => `${specifier}/`.startsWith(`${module}/`);

export class Go implements Ecosystem {
  readonly #manifests: Manifests;
  readonly #code: CodeFiles;
  readonly #packages = new Memo<string, Package>();

  constructor(manifests: Manifests, code: CodeFiles) {
    this.#manifests = manifests;
    this.#code = code;
  }

  #lines(manifest: string | undefined, directive: string): string[][] {
    return (manifest === undefined ? undefined : (this.#manifests.read(manifest)?.[directive] as string[][])) ?? [];
  }

  #at(manifest: string): Package {
    return this.#packages.get(manifest, () => ({
      ecosystem: 'go',
      folder: folderOf(manifest),
      manifest,
      name: this.#lines(manifest, 'module')[0]?.[0],
      // Only a path that starts with a host can be fetched.
      isImportable: /^[^/]*\./.test(this.#lines(manifest, 'module')[0]?.[0] ?? '.'),
      dependencies: new Set(this.#lines(manifest, 'require').map(([path]) => path)),
      entryPoints: () => [],
    }));
  }

  packageOf(path: string): Package | undefined {
    const manifest = this.#manifests.nearest(folderOf(path), MANIFEST);
    return manifest === undefined ? undefined : this.#at(manifest);
  }

  #filesIn(folder: string): Imported | undefined {
    const paths = this.#code.inFolder(folder).filter((path) => path.endsWith('.go') && !isTestFile(path));
    return paths.length > 0 ? { is: 'files', paths, folders: [folder] } : undefined;
  }

  /** The modules that the build of `own` finds in the tree, in the order in which they count. */
  #modulesFor(own: Package): [path: string | undefined, folder: string][] {
    const workspace = this.#manifests.nearest(own.folder, WORKSPACE);
    const replaced = [workspace, own.manifest].flatMap((manifest) =>
      this.#lines(manifest, 'replace').flatMap((words): [string, string][] =>
        words.at(-1)!.startsWith('.') ? [[words[0], joined(folderOf(manifest!), words.at(-1)!)]] : [],
      ),
    );
    const used = this.#lines(workspace, 'use').map(([path]) => below(joined(folderOf(workspace!), path), MANIFEST));
    const placed = (manifest: string): [string | undefined, string] => [this.#at(manifest).name, folderOf(manifest)];
    // A module that is required by its version is still the code that stands in this tree.
    return [placed(own.manifest), ...used.map(placed), ...replaced, ...this.#manifests.named(MANIFEST).map(placed)];
  }

  resolve(specifier: string, { path }: SourceFile): Imported {
    if (specifier.startsWith('.')) return this.#filesIn(joined(folderOf(path), specifier)) ?? NOTHING;
    const own = this.packageOf(path);
    if (own === undefined) return this.#withoutModule(specifier, path);
    const holders = this.#modulesFor(own)
      .filter((each): each is [string, string] => each[0] !== undefined && isBelow(specifier, each[0]))
      .sort((a, b) => b[0].length - a[0].length);
    for (const [module, folder] of holders) {
      const found = this.#filesIn(joined(folder, `.${specifier.slice(module.length)}`));
      if (found !== undefined) return found;
    }
    const vendored = this.#filesIn(below(own.folder, `vendor/${specifier}`));
    if (vendored !== undefined) return vendored;
    const required = [...own.dependencies].find((module) => isBelow(specifier, module));
    const isStandard = holders.length === 0 && own.name !== undefined && !/^[^/]*\./.test(specifier);
    if (required !== undefined || isStandard) return dependency(required ?? specifier);
    // A package is a folder, so one that has no folder here is not the project's.
    const mayBeHere = holders.length > 0 || this.#withoutModule(specifier, path).is !== 'dependency';
    return mayBeHere ? NOTHING : dependency(specifier);
  }

  /** With no `go.mod`, the project's root stands for the first parts of a path. */
  #withoutModule(specifier: string, importer: string): Imported {
    const wanted = specifier.replace(/\/v\d+(?=\/|$)/, '');
    // `encoding/json` is not the project's `json`, unless the project is `encoding`.
    const isRoot = (start: string): boolean =>
      /^[^/]*\./.test(start) ||
      this.#code.inFolder('').some((path) => this.#code.factsAt(path)!.packageName === lastPart(start));
    const isIt = (path: string): boolean => {
      const folder = folderOf(path);
      if (!wanted.includes('/')) return folder === wanted;
      if (folder === '') return this.#code.factsAt(path)!.packageName === lastPart(wanted);
      return (
        endsWithPath(folder, wanted) || (endsWithPath(wanted, folder) && isRoot(wanted.slice(0, -folder.length - 1)))
      );
    };
    const found = this.#code.named(lastPart(wanted)).filter((path) => path.endsWith('.go') && isIt(path));
    const longest = Math.max(...found.map((path) => folderOf(path).length));
    const [best] = nearestTo(importer, found.filter((path) => folderOf(path).length === longest).sort(), String);
    return (best === undefined ? undefined : this.#filesIn(folderOf(best))) ?? dependency(specifier);
  }

  specifierFor({ path }: SourceFile): string | undefined {
    const home = this.packageOf(path);
    return home?.name === undefined ? undefined : joined(home.name, relativeTo(home.folder, folderOf(path)));
  }

  /** Neither a test nor a program can be imported. */
  canSee(user: string, target: string): boolean {
    if (folderOf(user) === folderOf(target)) return !isTestFile(target) || isTestFile(user);
    // A copy of a dependency imports nothing of the project's own.
    if (VENDORED.test(user) && !VENDORED.test(target)) return false;
    return !isTestFile(target) && this.#code.factsAt(target)?.packageName !== 'main';
  }

  manifestsOf(path: string): string[] {
    return [MANIFEST, WORKSPACE].flatMap((name) => this.#manifests.nearest(folderOf(path), name) ?? []);
  }
}
