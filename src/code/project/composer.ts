// Composer's packages. PSR-4 says which file the autoloader takes for a class that several files declare.
import { Memo } from '../lookup.ts';
import { folderOf, joined } from '../paths.ts';
import type { CodeFiles } from './code-files.ts';
import { filesDeclaring } from './declared-packages.ts';
import { type Ecosystem, filesOrNothing, type Imported, type Package, type SourceFile } from './ecosystem.ts';
import { type Manifests, tableOf, textOf, textsOf, valueAt } from './manifests.ts';

const MANIFEST = 'composer.json';
const SECTIONS = ['autoload', 'autoload-dev'];

export class Composer implements Ecosystem {
  readonly #manifests: Manifests;
  readonly #code: CodeFiles;
  readonly #packages = new Memo<string, Package>();

  constructor(manifests: Manifests, code: CodeFiles) {
    this.#manifests = manifests;
    this.#code = code;
  }

  #autoloaded(specifier: string, manifest: string): string[] {
    return SECTIONS.flatMap((section) =>
      Object.entries(tableOf(valueAt(this.#manifests.read(manifest), section, 'psr-4'))),
    )
      .map(([prefix, folders]) => ({ prefix: prefix.replaceAll('\\', '/'), folders: textsOf(folders) }))
      .filter(({ prefix }) => specifier.startsWith(prefix))
      .sort((a, b) => b.prefix.length - a.prefix.length)
      .flatMap(({ prefix, folders }) =>
        folders.map((folder) => joined(joined(folderOf(manifest), folder), `${specifier.slice(prefix.length)}.php`)),
      )
      .filter((path) => this.#manifests.has(path));
  }

  resolve(specifier: string, importer: SourceFile): Imported {
    const [mapped] = this.manifestsOf(importer.path).flatMap((manifest) => this.#autoloaded(specifier, manifest));
    return mapped === undefined ? filesDeclaring(this.#code, specifier, importer) : filesOrNothing([mapped]);
  }

  isLoadedByName(specifier: string, path: string): boolean {
    return this.manifestsOf(path).some((manifest) => this.#autoloaded(specifier, manifest).includes(path));
  }

  specifierFor({ path }: SourceFile): string | undefined {
    return this.#code.factsAt(path)?.packageName;
  }

  packageOf(path: string): Package | undefined {
    const [manifest] = this.manifestsOf(path);
    if (manifest === undefined) return undefined;
    return this.#packages.get(manifest, () => {
      const data = this.#manifests.read(manifest) ?? {};
      const folder = folderOf(manifest);
      const loaded = [data.bin, ...SECTIONS.map((section) => valueAt(data, section, 'files'))].flatMap(textsOf);
      return {
        ecosystem: 'composer',
        folder,
        manifest,
        name: textOf(data.name),
        isImportable:
          this.#manifests.problemIn(manifest) !== undefined || (data.name !== undefined && data.type !== 'project'),
        dependencies: new Set([data.require, data['require-dev']].flatMap((each) => Object.keys(tableOf(each)))),
        entryPoints: () => loaded.map((each) => joined(folder, each)).filter((each) => this.#manifests.has(each)),
      };
    });
  }

  manifestsOf(path: string): string[] {
    const manifest = this.#manifests.nearest(folderOf(path), MANIFEST);
    return manifest === undefined ? [] : [manifest];
  }
}
