import path from 'node:path';
import { checkoutAround } from '../../base/checkout.ts';
import { foldedPath, readGitConfig } from '../../base/git-config.ts';
import { readRuleFile } from '../../base/ignore-rules.ts';
import type { Env } from '../../base/paths.ts';
import { parentOf } from '../../base/walk.ts';
import { runGit } from '../../base/process.ts';
import { PolledFiles, type PolledStates } from './file-state.ts';

export interface TrackedAnswers {
  answers: [string, boolean][];
  gitIndex: PolledStates;
}

/** What git tracks although a rule ignores it. Git is asked only once the walk has met something ignored. */
export class TrackedFiles {
  readonly #root: string;
  readonly #env: Env;
  #answers = new Map<string, boolean>();
  #entries: Set<string> | undefined;
  #fold = (entry: string) => entry;
  #gitIndex = new PolledFiles();

  constructor(root: string, env: Env) {
    this.#root = root;
    this.#env = env;
  }

  /** For a folder, whether anything in it is tracked. */
  has(entry: string): boolean {
    const isTracked = this.#answers.get(entry) ?? (this.#entries ??= this.#list()).has(this.#fold(entry));
    this.#answers.set(entry, isTracked);
    return isTracked;
  }

  /** The entries for which `has` would now say otherwise than it did. */
  changes(): string[] {
    if (!this.#gitIndex.haveChanged()) return [];
    const { answers } = this.save();
    this.restore({ answers: [], gitIndex: [] });
    return answers.filter(([entry, wasTracked]) => this.has(entry) !== wasTracked).map(([entry]) => entry);
  }

  get hasAskedGit(): boolean {
    return this.#entries !== undefined;
  }

  save(): TrackedAnswers {
    return { answers: [...this.#answers], gitIndex: this.#gitIndex.states };
  }

  restore({ answers, gitIndex }: TrackedAnswers): void {
    this.#answers = new Map(answers);
    this.#gitIndex = new PolledFiles(gitIndex);
    this.#entries = undefined;
  }

  #list(): Set<string> {
    const checkout = checkoutAround(this.#root);
    const entries = new Set<string>();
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
