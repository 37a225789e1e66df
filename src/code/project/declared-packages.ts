// Languages whose files declare the package that they are in, so that an import needs no manifest to be followed.
import { definitionsNamed } from '../lookup.ts';
import { folderOf, lastPart } from '../paths.ts';
import { areRelated } from '../resolve/conventions.ts';
import { namespaceOf } from '../resolve/namespace-paths.ts';
import { Kind } from '../scan/format.ts';
import type { CodeFiles } from './code-files.ts';
import { dependency, filesOrNothing, type Imported, type SourceFile } from './ecosystem.ts';

/** The files that declare what a full name stands for: a package, or something in one. */
export function filesDeclaring(code: CodeFiles, specifier: string, { language }: SourceFile): Imported {
  const name = lastPart(specifier);
  const files = [
    ...definitionsNamed(code.snapshot, name)
      .filter((each) => (each.parent?.kind ?? Kind.Module) === Kind.Module && namespaceOf(each) === folderOf(specifier))
      .map((each) => each.file),
    ...code
      .named(name)
      .map((path) => code.factsAt(path)!)
      .filter((file) => file.packageName === specifier),
  ].filter((file) => areRelated(file.language, language));
  return files.length > 0 ? filesOrNothing([...new Set(files.map(({ path }) => path))].sort()) : dependency(specifier);
}
