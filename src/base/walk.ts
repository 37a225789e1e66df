import fs from 'node:fs';
import path from 'node:path';
import { checkoutAround, checkoutAt, isLinkedWorktree } from './checkout.ts';
import { isMissing } from './errors.ts';
import { IgnoreRules, readRuleFile } from './ignore-rules.ts';
import type { Env } from './paths.ts';

export interface WalkEntry {
  /** From the root, with forward slashes. A folder's ends in a slash, and the root's is empty. */
  path: string;
  /**
   * A `folder` is given just before it is read. If it proves to be a nested `worktree` or `unreadable`, it is given
   * once more as that. A `link` is never followed.
   */
  kind: 'file' | 'link' | 'folder' | 'worktree' | 'unreadable';
}

export interface WalkOptions {
  env: Env;
  /** Has the last word on each entry. By default, what git ignores is left out. */
  admits?: (entry: string, isIgnored: boolean) => boolean;
  /** Told of each file other than a `.gitignore` in the tree that the rules depend on, before it is read. */
  onRuleFile?: (file: string) => void;
  /** The same for each `.gitignore` in the tree. */
  onIgnoreFile?: (file: string) => void;
}

export const NEVER_ENTERED = new Set(['.git', '.hg', '.svn', '.jj', '.reliary']);

/** The folder that holds an entry: `a/b/` for both `a/b/c` and `a/b/c/`. */
export function parentOf(entry: string): string {
  return entry.slice(0, entry.lastIndexOf('/', entry.length - 2) + 1);
}

/**
 * Lists a tree as git sees it, in a repository or not: shallow entries first and lazily, so a caller may stop at any
 * point. Left out are version control's own folders, then what the ignore rules name, then devices, pipes and sockets.
 */
export class Walker {
  readonly #root: string;
  readonly #options: WalkOptions;
  /** The root's path from the top of its checkout, where the rules count from. */
  #prefix = '';
  readonly #rulesInside = new Map<string, IgnoreRules>();

  constructor(root: string, options: WalkOptions) {
    this.#root = path.resolve(root);
    this.#options = options;
  }

  /** The entry at the path `from`, if a whole walk would meet it, and all below it. */
  *walk(from = ''): Generator<WalkEntry> {
    const first = this.entryAt(from);
    if (first?.kind !== 'folder') return void (first && (yield first));
    const folders = [first.path];
    for (const folder of folders) {
      yield { path: folder, kind: 'folder' };
      let children: fs.Dirent[];
      try {
        children = fs.readdirSync(`${this.#root}/${folder}`, { withFileTypes: true });
      } catch (error) {
        if (!isMissing(error)) yield { path: folder, kind: 'unreadable' };
        continue;
      }
      const rules = this.#enter(folder, (name) => children.some((child) => child.name === name));
      if (!rules) {
        yield { path: folder, kind: 'worktree' };
        continue;
      }
      for (const child of children) {
        // Windows lists each file and folder that OneDrive syncs as a link, and only lstat tells them apart.
        const entry = child.isSymbolicLink()
          ? this.entryAt(folder + child.name)
          : this.#admitted(folder, child.name, child, rules);
        if (entry?.kind === 'folder') folders.push(entry.path);
        else if (entry) yield entry;
      }
    }
  }

  /** What a whole walk would find at a path, going by the rules that were last read for the folders above it. */
  entryAt(relative: string): WalkEntry | undefined {
    if (relative === '') return { path: '', kind: 'folder' };
    const folder = parentOf(relative);
    const name = relative.slice(folder.length).replace(/\/$/, '');
    if (!this.entryAt(folder)?.path.startsWith(folder)) return undefined;
    const rules = this.#rulesInside.get(folder) ?? this.#enter(folder, () => true);
    try {
      return rules && this.#admitted(folder, name, fs.lstatSync(`${this.#root}/${folder}${name}`), rules);
    } catch {
      return undefined;
    }
  }

  /** Whether a whole walk would list what lies in this folder. */
  enters(folder: string): boolean {
    const entry = this.entryAt(folder);
    return entry?.kind === 'folder' && this.#enter(entry.path, () => true) !== undefined;
  }

  #admitted(folder: string, name: string, type: fs.Dirent | fs.Stats, rules: IgnoreRules): WalkEntry | undefined {
    const kind = type.isFile() ? 'file' : type.isDirectory() ? 'folder' : type.isSymbolicLink() ? 'link' : undefined;
    if (!kind || NEVER_ENTERED.has(name)) return undefined;
    const entry = kind === 'folder' ? `${folder}${name}/` : folder + name;
    const isIgnored = rules.ignores(this.#prefix + entry);
    return (this.#options.admits?.(entry, isIgnored) ?? !isIgnored) ? { path: entry, kind } : undefined;
  }

  /** Reads the rules for what lies in a folder. A nested worktree has none, since it would double its parent. */
  #enter(folder: string, mayHold: (name: string) => boolean): IgnoreRules | undefined {
    this.#rulesInside.delete(folder);
    let rules = folder === '' ? this.readRulesAboveRoot() : this.#rulesInside.get(parentOf(folder))!;
    const nested = folder !== '' && mayHold('.git') ? checkoutAt(path.join(this.#root, folder)) : undefined;
    if (nested && isLinkedWorktree(nested)) return undefined;
    if (nested) rules = IgnoreRules.ofCheckout(nested, this.#prefix + folder, this.#options.env, this.#readOutside);
    if (mayHold('.gitignore')) {
      const file = `${this.#root}/${folder}.gitignore`;
      this.#options.onIgnoreFile?.(file);
      rules = rules.with(readRuleFile(file), this.#prefix + folder);
    }
    this.#rulesInside.set(folder, rules);
    return rules;
  }

  /** A root that its own repository ignores was chosen on purpose, and is walked as if it stood alone. */
  readRulesAboveRoot(): IgnoreRules {
    this.#prefix = '';
    const checkout = checkoutAround(this.#root);
    if (!checkout) return new IgnoreRules();
    let rules = IgnoreRules.ofCheckout(checkout, '', this.#options.env, this.#readOutside);
    let prefix = '';
    for (const name of path.relative(checkout.top, this.#root).split(path.sep).filter(Boolean)) {
      rules = rules.with(this.#readOutside(path.join(checkout.top, prefix, '.gitignore')), prefix);
      prefix += `${name}/`;
      if (rules.ignores(prefix)) return new IgnoreRules();
    }
    this.#prefix = prefix;
    return rules;
  }

  readonly #readOutside = (file: string): string => {
    this.#options.onRuleFile?.(file);
    return readRuleFile(file);
  };
}
