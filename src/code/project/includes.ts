// C's includes. The search path is the build's secret, so a header is the nearest file whose path ends as written.
import { LRUCache } from 'lru-cache';
import { Memo } from '../lookup.ts';
import { endsWithPath, folderOf, joined, lastPart, nearestTo, relativeTo } from '../paths.ts';
import { Flag, Op, WILDCARD } from '../scan/format.ts';
import type { CodeFiles } from './code-files.ts';
import { dependency, type Ecosystem, filesOrNothing, type Imported, type SourceFile } from './ecosystem.ts';
import type { Manifests } from './manifests.ts';

/** A kernel's file reaches thousands of headers. What it means is declared in the nearer ones. */
const MAX_REACHED = 400;
const REMEMBERED_FILES = 256;

export class Includes implements Ecosystem {
  readonly #manifests: Manifests;
  readonly #code: CodeFiles;
  readonly #reached = new LRUCache<string, Set<string>>({ max: REMEMBERED_FILES });
  readonly #direct = new Memo<string, string[]>();

  constructor(manifests: Manifests, code: CodeFiles) {
    this.#manifests = manifests;
    this.#code = code;
  }

  #headersFor(written: string, includer: string): string[] {
    const beside = joined(folderOf(includer), written);
    if (beside !== includer && this.#manifests.has(beside)) return [beside];
    const ending = joined('', written).replace(/^(?:\.\.\/)+/, '');
    const found = this.#manifests
      .named(lastPart(ending))
      .filter((path) => path !== includer && endsWithPath(path, ending));
    return nearestTo(includer, found, String);
  }

  resolve(specifier: string, { path }: SourceFile): Imported {
    const found = this.#headersFor(specifier, path);
    return found.length > 0 ? filesOrNothing(found) : dependency(specifier);
  }

  #includedBy(path: string): string[] {
    return this.#direct.get(path, () => {
      const file = this.#code.factsAt(path)!;
      return file
        .definitionsNamed(WILDCARD)
        .filter((each) => each.has(Flag.Exported) && file.op(each.typeNode) === Op.Module)
        .flatMap(({ typeNode }) => this.#headersFor(file.nameAt(file.operand(typeNode, 1)), path));
    });
  }

  /** A file and what it includes, directly or not, nearest first. */
  reachedFrom(path: string): ReadonlySet<string> {
    let reached = this.#reached.get(path);
    if (reached === undefined) {
      this.#reached.set(path, (reached = new Set([path])));
      for (const each of reached)
        if (reached.size < MAX_REACHED && this.#manifests.has(each))
          for (const next of this.#includedBy(each)) reached.add(next);
    }
    return reached;
  }

  specifierFor(target: SourceFile, importer: SourceFile): string {
    const inPublicFolder = /(?:^|\/)include\/(.*)/.exec(target.path)?.[1];
    const isBeside = folderOf(target.path) === folderOf(importer.path);
    return inPublicFolder === undefined || isBeside ? relativeTo(folderOf(importer.path), target.path) : inPublicFolder;
  }

  packageOf(): undefined {}

  manifestsOf(): string[] {
    return [];
  }
}
