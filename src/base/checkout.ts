import fs from 'node:fs';
import path from 'node:path';

/** A git working tree, as its `.git` entry describes it. */
export interface Checkout {
  top: string;
  /** Holds this checkout's own `HEAD` and `index`. */
  gitDir: string;
  /** Holds what all worktrees share. It differs from `gitDir` only in a linked worktree. */
  commonDir: string;
}

function pointerIn(file: string, label = ''): string | undefined {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  return path.resolve(path.dirname(file), fs.readFileSync(file, 'utf8').replace(label, '').trim());
}

/** The checkout whose top is exactly `folder`. */
export function checkoutAt(folder: string): Checkout | undefined {
  const dotGit = path.join(folder, '.git');
  if (!fs.existsSync(dotGit)) return undefined;
  const gitDir = pointerIn(dotGit, 'gitdir:') ?? dotGit;
  const commonDir = gitDir === dotGit ? gitDir : (pointerIn(path.join(gitDir, 'commondir')) ?? gitDir);
  return { top: folder, gitDir, commonDir };
}

/** The nearest checkout that holds `folder`. */
export function checkoutAround(folder: string): Checkout | undefined {
  const parent = path.dirname(folder);
  return checkoutAt(folder) ?? (parent === folder ? undefined : checkoutAround(parent));
}

export function isLinkedWorktree(checkout: Checkout): boolean {
  return checkout.gitDir !== checkout.commonDir;
}
