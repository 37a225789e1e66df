import fs from 'node:fs';
import path from 'node:path';
import { checkoutAt, isLinkedWorktree } from '../base/checkout.ts';
import { EXIT_NEEDS_DECISION, isMissing, UserError } from '../base/errors.ts';
import { ancestors, type Env } from '../base/paths.ts';
import { readTrust, reliaryHome } from './trust.ts';

export const stateFolder = (root: string): string => path.join(root, '.reliary');
export const indexFile = (root: string): string => path.join(root, '.reliary', 'index.sqlite');
export const projectSettingsFile = (root: string): string => path.join(stateFolder(root), 'config.json');
export const userSettingsFile = (env: Env): string => path.join(reliaryHome(env), 'config.json');

/** A folder by its one true name, with links resolved. For a file, the folder that holds it. */
export function realFolder(place: string): string {
  try {
    const real = fs.realpathSync.native(place);
    return fs.statSync(real).isDirectory() ? real : path.dirname(real);
  } catch (error) {
    throw isMissing(error) ? new UserError(`${place} does not exist. Give the path of a project's folder.`) : error;
  }
}

/** Makes `.reliary/`, which ignores itself. A link in its place came from elsewhere, and must not steer our writes. */
export function prepareStateFolder(root: string): string {
  const folder = stateFolder(root);
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new UserError(`${folder} is a link or a file, not a folder. Remove it and try again.`);
  }
  fs.mkdirSync(folder, { recursive: true });
  const ignoreFile = path.join(folder, '.gitignore');
  // A full disk or a kill leaves it empty.
  if (!fs.lstatSync(ignoreFile, { throwIfNoEntry: false })?.size) fs.writeFileSync(ignoreFile, '*\n');
  return folder;
}

export interface FoundProject {
  root: string;
  /** It lies in a worktree of a trusted repository and has no index yet, so it may be indexed without asking. */
  isNewWorktree: boolean;
}

/** The nearest project at or above a real folder. The search looks for an index and never leaves a linked worktree. */
export function findProject(start: string, env: Env): FoundProject | undefined {
  const passed: string[] = [];
  for (const folder of ancestors(start)) {
    if (fs.existsSync(indexFile(folder))) return { root: folder, isNewWorktree: false };
    passed.push(folder);
    const checkout = checkoutAt(folder);
    if (!checkout || !isLinkedWorktree(checkout)) continue;
    // Anyone can write a `.git` file, so the repository has to know of this worktree too.
    const backLink = path.join(checkout.gitDir, 'gitdir');
    if (!fs.existsSync(backLink) || path.dirname(path.dirname(checkout.gitDir)) !== checkout.commonDir)
      return undefined;
    const registered = path.resolve(checkout.gitDir, fs.readFileSync(backLink, 'utf8').trim());
    if (!fs.existsSync(registered) || realFolder(registered) !== folder) return undefined;
    const main = path.dirname(realFolder(checkout.commonDir));
    const root = passed.find((each) => readTrust(path.join(main, path.relative(folder, each)), env)?.trusted);
    return root === undefined ? undefined : { root, isNewWorktree: true };
  }
  return undefined;
}

/** The root of the trusted project that a real folder lies in. It takes a few file look-ups and opens no index. */
export function trustedRoot(start: string, env: Env): string | undefined {
  const root = findProject(start, env)?.root;
  if (root === undefined || !readTrust(root, env)?.trusted) return undefined;
  return fs.lstatSync(stateFolder(root), { throwIfNoEntry: false })?.isDirectory() ? root : undefined;
}

export function noIndexError(folder: string, reason = 'has no index'): UserError {
  return new UserError(`${folder} ${reason}. Run \`reliary trust\` in the project's folder.`, EXIT_NEEDS_DECISION);
}
