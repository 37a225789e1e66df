// Where the history of another project comes from. None of it is kept in this repository.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE } from './corpus.mjs';

const gitDirIn = (folder) =>
  ['.', '.git', 'repo', 'repo/.git']
    .map((inner) => path.join(folder, inner))
    .find((each) => fs.existsSync(path.join(each, 'objects')));

/**
 * The git directory of `owner/name` on GitHub. A folder of `clones` holds it as `owner+name`, bare or not, and is only
 * read. Without such a folder, it is cloned into the cache on first use.
 */
export function gitDirOf(repository, clones = process.env.RELY_REPOS) {
  const folder = path.resolve(clones || path.join(CACHE, 'clones'), repository.replace('/', '+'));
  const found = gitDirIn(folder);
  if (found) return found;
  const clone = ['clone', '--bare', `https://github.com/${repository}`];
  const lack = `It lacks a clone of ${repository}. Make one: git ${clone.join(' ')} ${folder}`;
  if (clones) throw new Error(lack);

  // Under another name, so that a clone that was cut short is never taken for a whole one.
  const partial = `${folder}.partial`;
  fs.rmSync(partial, { recursive: true, force: true });
  const { status, error } = spawnSync('git', [...clone, partial], { stdio: ['ignore', 'ignore', 'inherit'] });
  if (status !== 0) throw error ?? new Error(lack);
  fs.renameSync(partial, folder);
  return folder;
}
