import path from 'node:path';
import { checkoutAround } from '../../base/checkout.ts';
import { foldedPath, readGitConfig } from '../../base/git-config.ts';
import { readRuleFile } from '../../base/ignore-rules.ts';
import type { Env } from '../../base/paths.ts';
import { parentOf } from '../../base/walk.ts';
import { runGit } from '../../base/process.ts';
import { PolledFiles } from './file-state.ts';

/** What git tracks although a rule ignores it. Git is asked only once the walk has met something ignored. */
export class TrackedFiles {
  readonly #root: string;
  readonly #env: Env;
  readonly #answers = new Map<string, boolean>();
  #entries: Set<string> | undefined;
  #fold = (entry: string) => entry;
  #gitIndex = new PolledFiles();

  constructor(root: string, env: Env) {
    this.#root = root;
    this.#env = env;
  }

  /** For a folder, whether anything in it is tracked. */
  has(entry: string): boolean {
    const isTracked = (this.#entries ??= this.#list()).has(this.#fold(entry));
    this.#answers.set(entry, isTracked);
    return isTracked;
  }

  /** The entries for which `has` would now say otherwise than it did. */
  changes(): string[] {
    if (!this.#gitIndex.haveChanged()) return [];
    this.#entries = this.#list();
    return [...this.#answers].filter(([entry, wasTracked]) => this.has(entry) !== wasTracked).map(([entry]) => entry);
  }

  #list(): Set<string> {
    const checkout = checkoutAround(this.#root);
    const entries = new Set<string>();
    this.#gitIndex = new PolledFiles();
    this.#gitIndex.add(path.join(checkout?.gitDir ?? path.join(this.#root, '.git'), 'index'));
    if (!checkout) return entries;
    const config = readGitConfig(checkout, this.#env, readRuleFile);
    this.#fold = (entry) => foldedPath(config, entry);
    // A hook's variables may name another repository.
    const env = { ...this.#env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
    const listed = runGit(this.#root, ['ls-files', '-z'], { env });
    for (const file of listed.status === 0 ? this.#fold(listed.stdout.toString()).split('\0') : []) {
      for (let entry = file; entry !== '' && !entries.has(entry); entry = parentOf(entry)) entries.add(entry);
    }
    return entries;
  }
}
