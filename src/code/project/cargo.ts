// Cargo's packages and workspaces: the crates that a package builds, and the names by which it knows others.
import type { Data } from '../../workspace/scopes/formats.ts';
import { Memo } from '../lookup.ts';
import { below, folderOf, foldersAbove, isWithin, joined, lastPart, relativeTo, stemOf } from '../paths.ts';
import type { CodeFiles } from './code-files.ts';
import {
  dependency,
  type Ecosystem,
  filesOrNothing,
  type Imported,
  type LinkedPackage,
  mayReach,
  NOTHING,
  type SourceFile,
} from './ecosystem.ts';
import { listOf, type Manifests, tableOf, textOf, valueAt } from './manifests.ts';
import { RustModules } from './rust-modules.ts';

const MANIFEST = 'Cargo.toml';
const DEPENDENCY_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];
const SHIPPED = new Set(['std', 'core', 'alloc', 'proc_macro', 'test']);
/** Where Cargo finds crates that no manifest lists. */
const USUAL_ROOT = /^(?:src\/(?:lib|main)|build|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

const asIdentifier = (name: string): string => name.replaceAll('-', '_');

interface CargoPackage extends LinkedPackage {
  library: { name: string; root: string } | undefined;
  /** The crates whose root its manifest gives. */
  listedRoots: string[];
  /** By the name that its code uses: the project's own package, or nothing for an outside one. */
  crates(): Map<string, CargoPackage | undefined>;
}

export class Cargo implements Ecosystem {
  readonly modules: RustModules;
  readonly #manifests: Manifests;
  readonly #code: CodeFiles;
  readonly #packages = new Memo<string, CargoPackage>();

  constructor(manifests: Manifests, code: CodeFiles) {
    this.#manifests = manifests;
    this.#code = code;
    this.modules = new RustModules(code, (path) => this.#isCrateRoot(path));
  }

  #workspaceOf(folder: string): string | undefined {
    return foldersAbove(folder)
      .map((each) => below(each, MANIFEST))
      .find((each) => this.#manifests.read(each)?.workspace !== undefined || this.#manifests.problemIn(each));
  }

  #at(manifest: string): CargoPackage {
    return this.#packages.get(manifest, () => {
      const data = this.#manifests.read(manifest) ?? {};
      const folder = folderOf(manifest);
      const name = textOf(valueAt(data, 'package', 'name'));
      const root = joined(folder, textOf(valueAt(data, 'lib', 'path')) ?? 'src/lib.rs');
      const libraryName = textOf(valueAt(data, 'lib', 'name')) ?? name;
      const library = libraryName && this.#manifests.has(root) ? { name: asIdentifier(libraryName), root } : undefined;
      const listedRoots = [
        ...['lib', 'bin', 'test', 'example', 'bench']
          .flatMap((kind) => listOf(data[kind]))
          .map((each) => valueAt(each, 'path')),
        valueAt(data, 'package', 'build'),
      ].flatMap((path) => (typeof path === 'string' ? [joined(folder, path)] : []));
      const declared = [data, ...Object.values(tableOf(data.target))].flatMap((table) =>
        DEPENDENCY_TABLES.flatMap((key) => Object.entries(tableOf(valueAt(table, key)))),
      );
      const workspace = this.#workspaceOf(folder);
      const publish = valueAt(data, 'package', 'publish');
      const shared = workspace === undefined ? undefined : this.#manifests.read(workspace);
      const isPublished =
        (valueAt(publish, 'workspace') ? valueAt(shared, 'workspace', 'package', 'publish') : publish) !== false;
      let crates: Map<string, CargoPackage | undefined> | undefined;
      const found: CargoPackage = {
        ecosystem: 'cargo',
        folder,
        manifest,
        name,
        library,
        listedRoots,
        isImportable: this.#manifests.has(root) && isPublished,
        isOpen: name === undefined || (workspace !== undefined && shared === undefined),
        dependencies: new Set(declared.map(([key]) => key)),
        crates: () => (crates ??= new Map(declared.map(([key, spec]) => this.#crateFor(key, tableOf(spec), folder)))),
        links: () => [...found.crates().values()].filter((each) => each !== undefined),
        entryPoints: () =>
          this.#manifests.snapshot
            .paths()
            .filter((path) => isWithin(path, folder) && path.endsWith('.rs') && this.#isRootOf(found, path)),
      };
      return found;
    });
  }

  #crateFor(key: string, own: Data, folder: string): [string, CargoPackage | undefined] {
    const workspace = this.#workspaceOf(folder);
    const shared = workspace === undefined ? {} : (this.#manifests.read(workspace) ?? {});
    const top = folderOf(workspace ?? below(folder, MANIFEST));
    const spec = own.workspace ? tableOf(valueAt(shared, 'workspace', 'dependencies', key)) : own;
    const name = textOf(spec.package) ?? key;
    const path = textOf(spec.path);
    // Without a path it is patched in, or is the published form of a package that stands in this tree.
    const manifest =
      path === undefined
        ? this.#manifests
            .named(MANIFEST)
            .find((each) => isWithin(each, top) && folderOf(each) !== folder && this.#at(each).name === name)
        : below(joined(own.workspace ? top : folder, path), MANIFEST);
    const linked = manifest !== undefined && this.#manifests.has(manifest) ? this.#at(manifest) : undefined;
    return [(spec.package === undefined ? linked?.library?.name : undefined) ?? asIdentifier(key), linked];
  }

  packageOf(path: string): CargoPackage | undefined {
    const manifest = this.#manifests.nearest(folderOf(path), MANIFEST);
    return manifest === undefined ? undefined : this.#at(manifest);
  }

  #isRootOf({ folder, listedRoots }: CargoPackage, path: string): boolean {
    return listedRoots.includes(path) || USUAL_ROOT.test(relativeTo(folder, path));
  }

  #isCrateRoot(path: string): boolean {
    const home = this.packageOf(path);
    if (home !== undefined && this.#isRootOf(home, path)) return true;
    return (
      /^(?:lib|main)$/.test(stemOf(path)) ||
      (home === undefined && /(?:^|\/)(?:tests|examples|benches)$/.test(folderOf(path)))
    );
  }

  /** The package whose crate a file is in. A `#[path]` can take it from another's folder. */
  #builderOf(path: string): CargoPackage | undefined {
    return this.packageOf(this.modules.rootOf(path) ?? path);
  }

  /** `specifier` starts with the name of a crate. It leads to that crate's root. */
  resolve(specifier: string, { path }: SourceFile): Imported {
    if (specifier.startsWith('.')) return filesOrNothing(this.modules.declaredAs(specifier, path));
    const [name] = specifier.split('/');
    const home = this.#builderOf(path);
    if (home?.crates().has(name)) {
      const linked = home.crates().get(name);
      if (linked === undefined) return home.isOpen ? NOTHING : dependency(name);
      return filesOrNothing(linked.library === undefined ? [] : [linked.library.root]);
    }
    if (home?.library?.name === name) return filesOrNothing([home.library.root]);
    if (SHIPPED.has(name)) return dependency(name);
    return home === undefined ? this.#withoutManifest(name, path) : NOTHING;
  }

  /** A crate is then known by its folder. Tests and examples are taken to use the library that they stand beside. */
  #withoutManifest(name: string, importer: string): Imported {
    const roots = this.#code.named('lib').filter((path) => /(?:^|\/)src\/lib\.rs$/.test(path));
    const named = roots.filter((root) => asIdentifier(lastPart(folderOf(folderOf(root)))) === name);
    const isBeside = /^(?:tests|examples|benches)\//.test(importer) && roots.includes('src/lib.rs');
    return filesOrNothing(named.length === 0 && isBeside ? ['src/lib.rs'] : named);
  }

  specifierFor(target: SourceFile, importer: SourceFile): string | undefined {
    const root = this.modules.rootOf(target.path);
    const inside = this.modules.pathOf(target.path);
    if (root === undefined || inside === undefined) return undefined;
    if (root === this.modules.rootOf(importer.path)) return ['crate', ...inside].join('/');
    const home = this.#builderOf(importer.path);
    const known = [[home?.library?.name, home] as const, ...(home?.crates() ?? [])];
    const name = known.find(([, each]) => each?.library?.root === root)?.[0];
    return name && [name, ...inside].join('/');
  }

  canSee(user: string, target: string): boolean {
    return mayReach(this.#builderOf(user), this.#builderOf(target));
  }

  manifestsOf(path: string): string[] {
    return foldersAbove(folderOf(path)).map((folder) => below(folder, MANIFEST));
  }
}
