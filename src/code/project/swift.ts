// The targets of Swift packages. Each is a module, whose names other modules see only if they import it.
import { Memo } from '../lookup.ts';
import { below, folderOf, foldersAbove, lastPart } from '../paths.ts';
import type { CodeFiles } from './code-files.ts';
import {
  dependency,
  type Ecosystem,
  filesOrNothing,
  type Imported,
  type Package,
  type SourceFile,
} from './ecosystem.ts';
import type { Manifests } from './manifests.ts';

const MANIFEST = 'Package.swift';

export class Swift implements Ecosystem {
  readonly #manifests: Manifests;
  readonly #code: CodeFiles;
  #names: Set<string> | undefined;
  readonly #targets = new Memo<string, Package | undefined>();

  constructor(manifests: Manifests, code: CodeFiles) {
    this.#manifests = manifests;
    this.#code = code;
  }

  /** The kind of each target, by its name. The manifest is a program, of which we read only these calls. */
  #declaredIn(manifest: string): Map<string, string> {
    const calls = this.#manifests.text(manifest).matchAll(/\.(\w*[tT]arget)\(\s*name:\s*"([^"]*)"/g);
    return new Map([...calls].map(([, kind, name]) => [name, kind]));
  }

  /** A target is known by its usual folder. */
  #targetAt(folder: string): Package | undefined {
    if (!/^(?:Sources?|Tests)$/.test(lastPart(folderOf(folder)))) return undefined;
    return this.#targets.get(folder, () => {
      const manifest = below(folderOf(folderOf(folder)), MANIFEST);
      const name = lastPart(folder);
      const kind = this.#declaredIn(manifest).get(name);
      if (kind === undefined) return undefined;
      return {
        ecosystem: 'swift',
        folder,
        manifest,
        name,
        isImportable: kind === 'target',
        dependencies: new Set(),
        entryPoints: () => [],
      };
    });
  }

  packageOf(path: string): Package | undefined {
    return foldersAbove(folderOf(path))
      .map((folder) => this.#targetAt(folder))
      .find(Boolean);
  }

  isTarget(name: string): boolean {
    this.#names ??= new Set(this.#manifests.named(MANIFEST).flatMap((each) => [...this.#declaredIn(each).keys()]));
    return this.#names.has(name);
  }

  resolve(specifier: string): Imported {
    const found = this.#code.named(specifier).filter((path) => this.packageOf(path)?.name === specifier);
    return found.length > 0 ? filesOrNothing(found.sort()) : dependency(specifier);
  }

  specifierFor({ path }: SourceFile): string | undefined {
    return this.packageOf(path)?.name;
  }

  /** A package's code cannot depend on an application that lies outside it. */
  canSee(user: string, target: string): boolean {
    const home = this.packageOf(user);
    if (home === undefined || this.packageOf(target) !== undefined) return true;
    return this.#manifests.nearest(folderOf(target), MANIFEST) !== undefined;
  }

  manifestsOf(): string[] {
    return [];
  }
}
