import fs from 'node:fs';
import path from 'node:path';
import { isMissing, UserError } from '../../base/errors.ts';
import { ancestors, dataHome, type Env, homeDir, isInside } from '../../base/paths.ts';

/** Lowest priority first. */
export const SCOPES = ['global', 'project', 'local'] as const;
export type Scope = (typeof SCOPES)[number];

/** Where a caller stands. It holds no file's content, so it never goes stale. */
export interface Workspace {
  cwd: string;
  env: Env;
  home: string;
  /** The project's real path; with no project, the current folder's. */
  root: string;
  /** Only `global` where there is no project, as in the home folder and above it. */
  scopes: readonly Scope[];
}

/** Something wrong with one file, which hides nothing else. */
export interface Problem {
  file: string;
  message: string;
  /** What it concerns is in use all the same. */
  warning?: boolean;
}

const PROJECT_MARKERS = ['.reliant', '.reliant.local', 'reliant.md', 'reliant.local.md', '.git'];
const OTHER_AGENTS_MARKERS = ['.claude', '.codex', '.agents'];

/** The path with its links followed, as far as it exists. */
export function realPathOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if (!isMissing(error) || path.dirname(file) === file) throw error;
  }
  const folder = realPathOf(path.dirname(file));
  const inFolder = path.join(folder, path.basename(file));
  const isDeadLink = fs.existsSync(folder) && fs.statSync(folder).isDirectory() && isLink(inFolder);
  return isDeadLink ? realPathOf(path.resolve(folder, fs.readlinkSync(inFolder))) : inFolder;
}

function isLink(file: string): boolean {
  return fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

export function findWorkspace(cwd: string, env: Env): Workspace {
  const home = homeDir(env);
  const [start, realHome] = [realPathOf(cwd), realPathOf(home)];
  const none: Workspace = { cwd, env, home, root: start, scopes: ['global'] };
  if (start === realHome || isInside(path.join(realHome, '.reliant'), start)) return none;
  const upwards = [...ancestors(start)];
  const candidates = upwards.includes(realHome) ? upwards.slice(0, upwards.indexOf(realHome)) : upwards;
  const nearestWith = (markers: string[]) =>
    candidates.find((folder) => markers.some((marker) => fs.existsSync(path.join(folder, marker))));
  const marked = nearestWith(PROJECT_MARKERS) ?? nearestWith(OTHER_AGENTS_MARKERS);
  const root = marked ?? start;
  if (root === path.dirname(root) || (!marked && isInside(root, realHome))) return none;
  return { cwd, env, home, root, scopes: SCOPES };
}

export function isMarkedAsProject(folder: string): boolean {
  return PROJECT_MARKERS.some((marker) => fs.existsSync(path.join(folder, marker)));
}

export const hasProject = ({ scopes }: Workspace): boolean => scopes.includes('project');

/** A path in a scope's own folder: `~/.reliant`, `.reliant` or `.reliant.local`. */
export function scopePath(workspace: Workspace, scope: Scope, ...parts: string[]): string {
  if (!workspace.scopes.includes(scope)) {
    throw new UserError(`There is no project in ${workspace.cwd}. Go to one, or use --scope global.`);
  }
  const parent = scope === 'global' ? workspace.home : workspace.root;
  return path.join(parent, scope === 'local' ? '.reliant.local' : '.reliant', ...parts);
}

/** Where a write goes when the user names no scope. */
export function defaultScope(workspace: Workspace): Scope {
  return hasProject(workspace) ? 'project' : 'global';
}

/** A path among what we keep for the user outside every scope, where no project can reach. */
export function statePath({ env }: Workspace, ...parts: string[]): string {
  return path.join(dataHome(env), 'reliant', ...parts);
}

export const journalFolder = (workspace: Workspace): string => statePath(workspace, 'unfinished');

/** A path as the user would type it: from the project's root, or from `~`. Such a one has slashes on every system. */
export function shortPath({ root, home, scopes }: Workspace, file: string): string {
  const from = (folder: string, start = '') => path.join(start, path.relative(folder, file)).replaceAll(path.sep, '/');
  if (scopes.includes('project') && isInside(root, file) && !isInside(root, home)) return from(root);
  return isInside(home, file) ? from(home, '~') : file;
}
