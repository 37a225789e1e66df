import fs from 'node:fs';
import path from 'node:path';
import { type Env, isInside } from '../../base/paths.ts';

export interface Project {
  root: string;
  /** The folder that the question came from or named, from the root: empty, or ending in a slash. */
  folder: string;
  /** For running git. */
  env: Env;
}

/**
 * A path as the index spells it. A relative one counts from the root, as those in answers do, unless it exists from
 * `cwd` or only from the project's `folder`.
 */
export function projectPath<Given extends string | undefined>(
  { root, folder }: Project,
  given: Given,
  cwd?: string,
): Given {
  if (given === undefined) return given;
  const places = [cwd ?? root, root, path.join(root, folder)].map((base) => path.resolve(base, given));
  const inside = places.flatMap((place) => {
    if (!fs.existsSync(place)) return [];
    const real = fs.realpathSync.native(place);
    return isInside(root, real) ? [real] : [];
  });
  return path.relative(root, inside[0] ?? places[1]).replaceAll(path.sep, '/') as Given;
}
