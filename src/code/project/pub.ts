// Dart's packages. `package:shop/cart.dart` is `lib/cart.dart` beside the `pubspec.yaml` that is named `shop`.
import { folderOf, joined, relativeTo } from '../paths.ts';
import { dependency, type Ecosystem, filesOrNothing, type Imported, type SourceFile } from './ecosystem.ts';
import type { Manifests } from './manifests.ts';

const MANIFEST = 'pubspec.yaml';

export class Pub implements Ecosystem {
  readonly #manifests: Manifests;

  constructor(manifests: Manifests) {
    this.#manifests = manifests;
  }

  resolve(specifier: string, { path }: SourceFile): Imported {
    const manifests = this.#manifests;
    if (specifier.startsWith('dart:')) return dependency(specifier);
    const [, name, inLibrary] = /^package:([^/]+)\/(.*)/.exec(specifier) ?? [];
    // One that does not parse may have any name.
    const homes = manifests.named(MANIFEST).filter((each) => (manifests.read(each)?.name ?? name) === name);
    if (name !== undefined && homes.length === 0) return dependency(specifier);
    const places =
      name === undefined
        ? [joined(folderOf(path), specifier)]
        : homes.map((each) => joined(folderOf(each), `lib/${inLibrary}`));
    return filesOrNothing(places.filter((each) => manifests.has(each)));
  }

  specifierFor(target: SourceFile, importer: SourceFile): string {
    return relativeTo(folderOf(importer.path), target.path);
  }

  packageOf(): undefined {}

  manifestsOf(path: string): string[] {
    return [this.#manifests.nearest(folderOf(path), MANIFEST) ?? []].flat();
  }
}
