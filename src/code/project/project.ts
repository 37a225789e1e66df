// The project's packages, and how an import finds a file. Manifests are read from the snapshot, each when it is first
// needed, and no build tool runs.
import { Memo, perSnapshot } from '../lookup.ts';
import { folderOf, lastPart, stemOf } from '../paths.ts';
import type { Snapshot } from '../snapshot.ts';
import { Cargo } from './cargo.ts';
import { CodeFiles } from './code-files.ts';
import { Composer } from './composer.ts';
import { Dotnet } from './dotnet.ts';
import {
  type Ecosystem,
  type EcosystemName,
  type Imported,
  isLinked,
  linkedFrom,
  type Package,
  type SourceFile,
} from './ecosystem.ts';
import { Go } from './go.ts';
import { Includes } from './includes.ts';
import { Jvm } from './jvm.ts';
import { Loose } from './loose.ts';
import { Manifests, type Problem } from './manifests.ts';
import { Npm } from './npm.ts';
import { Pub } from './pub.ts';
import { Python } from './python.ts';
import { Swift } from './swift.ts';

export type { Imported, Package, Problem, SourceFile };

const MAX_VIEWERS = 200;

export class Project {
  readonly code: CodeFiles;
  readonly cargo: Cargo;
  readonly dotnet: Dotnet;
  readonly includes: Includes;
  readonly swift: Swift;
  readonly #ecosystems: Record<EcosystemName, Ecosystem>;
  readonly #loose: Ecosystem;
  readonly manifests: Manifests;
  readonly #imports = new Memo<string, Imported>();
  readonly #packages = new Memo<string, Package | undefined>();
  /** Each use of a common name is held against each of its definitions. */
  readonly #sights = new Memo<string, Memo<string, boolean>>(MAX_VIEWERS);

  constructor(snapshot: Snapshot) {
    const manifests = (this.manifests = new Manifests(snapshot));
    const code = (this.code = new CodeFiles(snapshot));
    this.#loose = new Loose(code);
    this.#ecosystems = {
      npm: new Npm(manifests),
      go: new Go(manifests, code),
      pub: new Pub(manifests),
      python: new Python(manifests, code),
      jvm: new Jvm(manifests, code),
      composer: new Composer(manifests, code),
      swift: (this.swift = new Swift(manifests, code)),
      cargo: (this.cargo = new Cargo(manifests, code)),
      dotnet: (this.dotnet = new Dotnet(manifests, code)),
      includes: (this.includes = new Includes(manifests, code)),
    };
  }

  #ecosystemOf({ language }: SourceFile): Ecosystem {
    return language.ecosystem === undefined ? this.#loose : this.#ecosystems[language.ecosystem];
  }

  /** `specifier` is as the facts keep it: as written where that is a string, and else with `/` between its parts. */
  resolve(specifier: string, importer: SourceFile): Imported {
    return this.#imports.get(`${importer.path}:${specifier}`, () =>
      this.#ecosystemOf(importer).resolve(specifier, importer),
    );
  }

  /** What `importer` would write to import `target`, in the form that `resolve` takes. A relative path has its ending. */
  specifierFor(target: SourceFile, importer: SourceFile): string | undefined {
    return this.#ecosystemOf(importer).specifierFor(target, importer);
  }

  /** The last part of every specifier that may lead to a file. The index finds its importers by these. */
  lastPartsFor(target: SourceFile): string[] {
    const { path } = target;
    return this.#ecosystemOf(target).lastPartsFor?.(path) ?? [stemOf(path), lastPart(folderOf(path))];
  }

  /** Whether a loader that goes by names takes this file for that type. */
  isLoadedByName(specifier: string, file: SourceFile): boolean {
    return this.#ecosystemOf(file).isLoadedByName?.(specifier, file.path) ?? false;
  }

  /** The package that a file of code is built in. */
  packageOf(path: string): Package | undefined {
    return this.#packages.get(path, () => {
      const file = this.code.factsAt(path);
      return file && this.#ecosystemOf(file).packageOf(path);
    });
  }

  /** False only on proof that the build keeps all that `target` declares from `user`. */
  canSee(user: SourceFile, target: SourceFile): boolean {
    if (user.path === target.path || user.language.ecosystem !== target.language.ecosystem) return true;
    return this.#sights
      .get(user.path, () => new Memo())
      .get(target.path, () => this.#ecosystemOf(user).canSee?.(user.path, target.path) ?? true);
  }

  /** Those of `items` that lie in the user's own package or else, if any do, in the packages that it names. */
  closest<Item>(user: SourceFile, items: Item[], fileOf: (item: Item) => SourceFile): Item[] {
    const ecosystem = this.#ecosystemOf(user);
    const home = items.length > 1 ? ecosystem.packageOf(user.path) : undefined;
    if (home === undefined) return items;
    const linked: ReadonlySet<Package | undefined> = isLinked(home) ? linkedFrom(home) : new Set();
    const homes = items.map((item) => ecosystem.packageOf(fileOf(item).path));
    const isChosen = homes.includes(home) ? (each?: Package) => each === home : (each?: Package) => linked.has(each);
    return homes.some(isChosen) ? items.filter((_, index) => isChosen(homes[index])) : items;
  }

  /** The broken manifests that decide what the imports of these files mean or, given none, of any file. */
  problems(files: Iterable<SourceFile> = this.#allFiles()): Problem[] {
    const byFolder = new Map([...files].map((file) => [`${file.language.ecosystem}:${folderOf(file.path)}`, file]));
    const paths = new Set([...byFolder.values()].flatMap((file) => this.#ecosystemOf(file).manifestsOf(file.path)));
    return [...paths].sort().flatMap((path) => this.manifests.problemIn(path) ?? []);
  }

  #allFiles(): SourceFile[] {
    const { snapshot } = this.code;
    return [...snapshot.files()].map((file) => snapshot.facts(file));
  }
}

export const projectFor = perSnapshot((snapshot) => new Project(snapshot));
