// The few questions that we ask git. None of them writes to the working tree.
import { checkoutAround } from '../../../base/checkout.ts';
import { messageOf, UserError } from '../../../base/errors.ts';
import type { Env } from '../../../base/paths.ts';
import { blobsIn, runGit } from '../../../base/process.ts';

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';
export const ABSENT_MODE = '000000';

export interface TreeEntry {
  path: string;
  mode: string;
  id: string;
}

/** A repository as seen from one of its folders, where paths count from. */
export class Repository {
  readonly folder: string;
  readonly #env: Env;

  constructor(folder: string, env: Env) {
    this.folder = folder;
    // A hook's variables may name another repository.
    const unset = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
    this.#env = { ...env, ...unset, GIT_LITERAL_PATHSPECS: '1', GIT_TERMINAL_PROMPT: '0' };
  }

  get exists(): boolean {
    return checkoutAround(this.folder) !== undefined;
  }

  /** Exit code 1 is git's "no such thing", and gives an empty answer. */
  #ask(args: string[], input?: string): Buffer {
    const line = ['-c', 'diff.autoRefreshIndex=true', ...args];
    const { error, status, stdout, stderr } = runGit(this.folder, line, { env: this.#env, input });
    if (error) throw new UserError(`git could not be started (${messageOf(error)}). Install it, or compare folders.`);
    if (status === 0 || (status === 1 && stderr.length === 0)) return stdout;
    throw new UserError(`git cannot read ${this.folder}: ${stderr.toString().trim()}`);
  }

  #list(args: string[]): string[] {
    return this.#ask(args).toString().split('\0').slice(0, -1);
  }

  /** The id of the tree that a revision names, if it names one. */
  treeOf(revision: string): string | undefined {
    if (!this.exists || /[\r\n]/.test(revision)) return undefined;
    return /^([\da-f]+) tree /.exec(this.#ask(['cat-file', '--batch-check'], `${revision}^{tree}\n`).toString())?.[1];
  }

  get isShallow(): boolean {
    return this.#ask(['rev-parse', '--is-shallow-repository']).toString().trim() === 'true';
  }

  mergeBase(a: string, b: string): string | undefined {
    return this.#ask(['merge-base', '--end-of-options', a, b]).toString().trim() || undefined;
  }

  /** The tree's side of each tracked path in which it differs from the working tree. */
  differences(tree: string): TreeEntry[] {
    const plainly = ['--no-abbrev', '--no-renames', '--no-ext-diff', '--no-color', '--ignore-submodules=none'];
    const fields = this.#list(['diff', '--raw', '-z', '--relative', ...plainly, tree, '--']);
    return Array.from({ length: fields.length / 2 }, (_, index) => {
      const [mode, , id] = fields[index * 2].slice(1).split(' ');
      return { path: fields[index * 2 + 1], mode, id };
    });
  }

  entries(tree: string): TreeEntry[] {
    return this.#list(['ls-tree', '-r', '-z', tree]).map((line) => {
      const tab = line.indexOf('\t');
      const [mode, , id] = line.slice(0, tab).split(' ');
      return { path: line.slice(tab + 1), mode, id };
    });
  }

  /** `unwatched` are the tracked paths whose changes git has been told to overlook. */
  tracked(): { all: Set<string>; unwatched: Set<string> } {
    const [all, unwatched] = [new Set<string>(), new Set<string>()];
    for (const line of this.#list(['ls-files', '-v', '-z'])) {
      all.add(line.slice(2));
      if (line[0] !== 'H' && line[0] !== 'M') unwatched.add(line.slice(2));
    }
    return { all, unwatched };
  }

  /** The size of each blob that is there. */
  sizes(ids: string[]): Map<string, number> {
    const lines = ids.length === 0 ? '' : this.#ask(['cat-file', '--batch-check'], `${ids.join('\n')}\n`).toString();
    return new Map([...lines.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id, size]) => [id, Number(size)]));
  }

  /** The bytes of blobs that `sizes` has found. */
  blobs(ids: string[]): Map<string, Buffer> {
    return ids.length === 0 ? new Map() : blobsIn(this.#ask(['cat-file', '--batch'], `${ids.join('\n')}\n`));
  }
}
