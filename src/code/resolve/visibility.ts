// Whether code in a file can name a definition at all. Only proof makes the answer no.
import { areRelated, isListed } from './conventions.ts';
import { folderOf } from '../paths.ts';
import { projectFor } from '../project/project.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, isType, Kind } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';

/** Where headers are included, what another file declares for itself alone. */
export function isFilesOwn({ file, kind, flags }: Definition): boolean {
  if (file.language.conventions?.headers === undefined) return false;
  const isLocal = isType(kind) || kind === Kind.Macro || kind === Kind.Constant || (flags & Flag.Static) !== 0;
  return isLocal && !isListed(file.language, 'headers', file.path.slice(file.path.lastIndexOf('.') + 1));
}

/** A call that names another definition may still reach this one by dispatch. */
export function isVisible(snapshot: Snapshot, definition: Definition, user: FileFacts): boolean {
  const { file } = definition;
  if (file.path === user.path) return true;
  if (!areRelated(file.language, user.language) || !projectFor(snapshot).canSee(user, file)) return false;
  if (file.language.publicBy === 'capital' && !/^\p{Lu}/u.test(definition.name))
    return folderOf(file.path) === folderOf(user.path);
  return definition.owner !== undefined || !isFilesOwn(definition);
}
