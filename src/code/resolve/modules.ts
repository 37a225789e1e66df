// From the path in an import to a module: the project's files, a library, or a module that nothing explains.
import { withoutEnding } from '../paths.ts';
import { type Project, projectFor } from '../project/project.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Kind } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { type Module, symbols, UNKNOWN, type Value } from './values.ts';

/** The places of a module that no manifest explains. It may be the project's own. */
export const UNPLACED = ['?'];

/** The nearest module that is written inside a file, from `scope` outwards. */
export function blockAround(scope: Definition | undefined): Definition | undefined {
  let block = scope;
  while (block !== undefined && block.kind !== Kind.Module) block = block.parent;
  return block;
}

export class Modules {
  readonly project: Project;

  constructor(snapshot: Snapshot) {
    this.project = projectFor(snapshot);
  }

  imported(path: string, importer: FileFacts): Module {
    const found = this.project.resolve(path, importer);
    if (found.is !== 'files') return { is: 'module', path, places: found.is === 'nothing' ? UNPLACED : [], importer };
    // Data and styles define nothing, so they are as good as a library.
    const code = found.paths.filter((each) => !this.project.code.factsAt(each)?.language.prose);
    return { is: 'module', path, places: found.paths.length > 0 ? code : found.folders!, importer };
  }

  /** Nothing for one that is not the project's. */
  ours(path: string, importer: FileFacts): Module | undefined {
    const module = this.imported(path, importer);
    return module.places.length > 0 && module.places !== UNPLACED ? module : undefined;
  }

  filesOf({ places }: Module): FileFacts[] {
    return places.flatMap((path) => this.project.code.factsAt(path) ?? []);
  }

  #ofFiles(places: string[], importer: FileFacts): Value {
    return places.length === 0 ? UNKNOWN : { is: 'module', path: withoutEnding(places[0]), places, importer };
  }

  // Where modules form a tree, as Rust's do, each is a file or a block in one.

  at(file: FileFacts, block: Definition | undefined): Value {
    return block === undefined ? this.#ofFiles([file.path], file) : symbols([block]);
  }

  above(file: FileFacts, block: Definition | undefined): Value {
    if (block !== undefined) return this.at(file, blockAround(block.parent));
    const parent = this.project.cargo.modules.parentOf(file.path);
    return parent === undefined ? UNKNOWN : this.at(this.project.code.factsAt(parent.path)!, parent.block);
  }

  rootAbove(file: FileFacts): Value {
    const root = this.project.cargo.modules.rootOf(file.path);
    return this.#ofFiles(root === undefined ? [] : [root], file);
  }

  declaredBy(declaration: Definition): Value {
    return this.#ofFiles(this.project.cargo.modules.filesOf(declaration), declaration.file);
  }

  /** A module that stands where `mod name;` would find it. A macro may hide that line from us. */
  undeclared(file: FileFacts, name: string): Value | undefined {
    const found = this.project.cargo.modules.childOf(file.path, name);
    return found.length > 0 ? this.#ofFiles(found, file) : undefined;
  }
}
