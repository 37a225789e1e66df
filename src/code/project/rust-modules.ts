// Rust's tree of modules. `mod name;` hangs a file into it, and a crate's root is at the top.
import { filesWith, Memo } from '../lookup.ts';
import { below, folderOf, joined, lastPart, stemOf } from '../paths.ts';
import type { Definition } from '../scan/facts.ts';
import { Flag, importerMark, Kind, Op } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { CodeFiles } from './code-files.ts';

/** A file, and the `mod name { ... }` inside it, if any. */
export interface Parent {
  path: string;
  block?: Definition;
}

const MAX_DEPTH = 32;

/** Whether it is `mod name;`, which only says that there is a file. */
export const isDeclaredModule = (each: Definition): boolean => each.kind === Kind.Module && each.has(Flag.Bodiless);

function blocksAround({ parent }: Definition): Definition[] {
  return parent === undefined ? [] : [...blocksAround(parent), ...(parent.kind === Kind.Module ? [parent] : [])];
}

/** What its `#[path = "..."]` says. */
const writtenPathOf = ({ file, typeNode }: Definition): string | undefined =>
  file.op(typeNode) === Op.Module ? file.nameAt(file.operand(typeNode, 1)) : undefined;

export class RustModules {
  readonly #code: CodeFiles;
  readonly #isCrateRoot: (path: string) => boolean;
  readonly #declarations = new Memo<string, Definition | undefined>();

  constructor(code: CodeFiles, isCrateRoot: (path: string) => boolean) {
    this.#code = code;
    this.#isCrateRoot = isCrateRoot;
  }

  #existing(paths: string[]): string[] {
    return paths.filter((path) => this.#code.snapshot.fileAt(path) !== undefined);
  }

  /** The file of the module `name` below a file and the blocks in it. */
  childOf(path: string, name: string, blocks: string[] = []): string[] {
    // A root, a `mod.rs` and a file that a `#[path]` names keep their modules beside them. Any other has a folder.
    const own = path.replace(/\.rs$/, '');
    const folders = stemOf(path) === 'mod' || this.#isCrateRoot(path) ? [folderOf(path)] : [own, folderOf(path)];
    for (const folder of folders) {
      const place = [...blocks, name].reduce(below, folder);
      const found = this.#existing([`${place}.rs`, `${place}/mod.rs`]).filter((each) => each !== path);
      if (found.length > 0 && (folder === folders[0] || this.#mayBePlaced(path))) return found;
    }
    return [];
  }

  #mayBePlaced(path: string): boolean {
    return filesWith(this.#code.snapshot, importerMark(path), NameMark.Imported).length > 0;
  }

  declaredAs(written: string, importer: string): string[] {
    return this.#existing([joined(folderOf(importer), written)]);
  }

  /** The file that `mod name;` stands for. */
  filesOf(declaration: Definition): string[] {
    const { file, name } = declaration;
    const blocks = blocksAround(declaration).map((each) => writtenPathOf(each) ?? each.name);
    const written = writtenPathOf(declaration);
    if (written === undefined) return this.childOf(file.path, name, blocks);
    const starts = blocks.length === 0 ? [folderOf(file.path)] : [folderOf(file.path), file.path.replace(/\.rs$/, '')];
    return this.#existing(starts.map((start) => joined(start, [...blocks, written].join('/'))));
  }

  #declarationOf(path: string): Definition | undefined {
    return this.#declarations.get(path, () => {
      const { snapshot } = this.#code;
      const name = stemOf(path) === 'mod' ? lastPart(folderOf(path)) : stemOf(path);
      const leadsHere = (each: Definition): boolean => isDeclaredModule(each) && this.filesOf(each).includes(path);
      const named = filesWith(snapshot, name, NameMark.Defined).flatMap((file) => file.definitionsNamed(name));
      return (
        named.find(leadsHere) ??
        filesWith(snapshot, importerMark(path), NameMark.Imported)
          .flatMap((file) => file.definitions())
          .find(leadsHere)
      );
    });
  }

  /** What `super` means at the top of a file. */
  parentOf(path: string): Parent | undefined {
    const isSureRoot = /(?:^|\/)src\/(?:lib|main)\.rs$/.test(path);
    const declaration = isSureRoot ? undefined : this.#declarationOf(path);
    if (declaration !== undefined) return { path: declaration.file.path, block: blocksAround(declaration).at(-1) };
    if (this.#isCrateRoot(path)) return undefined;
    // A macro may declare it. Then it stands where such a declaration would find it.
    const folder = folderOf(stemOf(path) === 'mod' ? folderOf(path) : path);
    const usual = [`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((name) => below(folder, name))];
    const [found] = this.#existing(usual).filter((each) => each !== path);
    return found === undefined ? undefined : { path: found };
  }

  /** The files from a crate's root down to this one. */
  #chainTo(path: string): string[] {
    const chain = [path];
    for (let parent = this.parentOf(path); parent && chain.length < MAX_DEPTH; parent = this.parentOf(parent.path))
      chain.unshift(parent.path);
    return chain;
  }

  /** Nothing for a file that no crate is known to hold. */
  rootOf(path: string): string | undefined {
    const [top] = this.#chainTo(path);
    if (this.#isCrateRoot(top)) return top;
    const sources = /^(?:.*\/)?src\//.exec(path)?.[0];
    return sources && this.#existing([`${sources}lib.rs`, `${sources}main.rs`])[0];
  }

  /** The names of the modules that lead from its crate's root to a file. */
  pathOf(path: string): string[] | undefined {
    const [top, ...below] = this.#chainTo(path);
    if (!this.#isCrateRoot(top)) return undefined;
    return below.flatMap((each) => {
      const declaration = this.#declarationOf(each);
      if (declaration === undefined) return stemOf(each) === 'mod' ? lastPart(folderOf(each)) : stemOf(each);
      return [...blocksAround(declaration), declaration].map(({ name }) => name);
    });
  }
}
