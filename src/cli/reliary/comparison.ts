// Chooses the working tree from which two versions are read. It needs no index, but is quicker with one.
import { checkoutAround } from '../../base/checkout.ts';
import {
  type Comparison,
  compareVersions,
  findRange,
  findVersion,
  type WorkingTree,
} from '../../code/change/versions/compare.ts';
import { snapshotOfFolder } from '../../code/change/versions/unindexed.ts';
import { readProject } from '../../code/sync/projects.ts';
import { findProject, realFolder } from '../../workspace/project.ts';
import type { Invocation } from '../command.ts';
import { note } from '../output.ts';
import { type PathOption, startOf } from './snapshot.ts';

/** The project around a folder, unless only a repository inside that project has revisions. */
function rootAround(start: string, { env }: Invocation<unknown>): string {
  const project = findProject(start, env)?.root;
  const checkout = checkoutAround(start)?.top;
  return project !== undefined && (checkout === undefined || checkout === checkoutAround(project)?.top)
    ? project
    : (checkout ?? start);
}

/** With no `head`, `base` may be a range. A head of `.` is the working tree, from whichever of its folders. */
export async function withComparison<T>(
  call: Invocation<PathOption>,
  { base = 'HEAD', head }: { base?: string; head?: string },
  use: (comparison: Comparison, working: WorkingTree) => T,
): Promise<T> {
  const { cwd, env } = call;
  const options = { env, notify: (message: string) => note(call, message) };
  const around = { root: rootAround(realFolder(startOf(call, call.options.path)), call), env };
  let newer = head === undefined || head === '.' ? undefined : findVersion(around, head, cwd);
  // A folder's revisions are those of the repository that it lies in, and paths count from it.
  const folder = newer && 'folder' in newer ? newer.folder : undefined;
  const root = folder ?? around.root;
  let older;
  if (head === undefined) [older, newer] = findRange({ root, env }, base, cwd);
  else older = findVersion({ root, env }, base, cwd);
  const compare = (working: WorkingTree) => use(compareVersions(working, older, folder ? undefined : newer), working);
  if (findProject(root, env)?.root !== root) return compare({ root, env, snapshot: snapshotOfFolder(root, env) });
  return readProject(root, options, (snapshot) => compare({ root, env, snapshot }));
}
