// Languages whose build we do not read. An import is a path from the importer, or the end of a file's path.
import { areRelated, isListed } from '../resolve/conventions.ts';
import { endsWithPath, folderOf, joined, relativeTo, stemOf, withoutEnding } from '../paths.ts';
import type { CodeFiles } from './code-files.ts';
import { dependency, type Ecosystem, filesOrNothing, type Imported, NOTHING, type SourceFile } from './ecosystem.ts';

export class Loose implements Ecosystem {
  readonly #code: CodeFiles;

  constructor(code: CodeFiles) {
    this.#code = code;
  }

  resolve(specifier: string, { path, language }: SourceFile): Imported {
    const isRelative = specifier.startsWith('.');
    const written = isRelative ? joined(folderOf(path), specifier) : specifier;
    const isAt = (place: string): boolean =>
      [written, withoutEnding(written)].some((each) => (isRelative ? place === each : endsWithPath(place, each)));
    const found = this.#code
      .named(stemOf(written))
      .filter(
        (each) => isAt(withoutEnding(each)) || (isListed(language, 'indexFiles', stemOf(each)) && isAt(folderOf(each))),
      )
      .filter((each) => areRelated(this.#code.factsAt(each)!.language, language));
    if (found.length > 0) return filesOrNothing(found.sort());
    // Modules are files, and the project has no file of this name.
    return isRelative ? NOTHING : dependency(specifier);
  }

  specifierFor(target: SourceFile, importer: SourceFile): string {
    return relativeTo(folderOf(importer.path), target.path);
  }

  packageOf(): undefined {}

  manifestsOf(): string[] {
    return [];
  }
}
