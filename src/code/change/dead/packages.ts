// What can see what, in a language whose folders are its packages and whose capitals make a name public.
import { extname } from 'node:path';
import { folderOf } from '../../paths.ts';
import { Memo, perSnapshot } from '../../lookup.ts';
import type { FileFacts } from '../../scan/facts.ts';
import { Kind, Op } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { Suspect } from './suspects.ts';

const importedPaths = perSnapshot(() => new Memo<string, string[]>());

function importsOf(snapshot: Snapshot, file: FileFacts): string[] {
  return importedPaths(snapshot).get(file.path, () =>
    file
      .definitions()
      .filter(({ kind, typeNode }) => kind === Kind.Import && file.op(typeNode) === Op.Module)
      .map(({ typeNode }) => `/${file.nameAt(file.operand(typeNode, 1))}`),
  );
}

/** How the path by which a folder is imported ends. Empty for the top of a module, which can have any path. */
function pathEndOf(snapshot: Snapshot, folder: string, manifest: string): string {
  let top = folder;
  while (top !== '' && snapshot.fileAt(`${top}/${manifest}`) === undefined) top = folderOf(top);
  return top === '' && folder !== '' ? `/${folder}` : folder.slice(top.length);
}

export function canSee(snapshot: Snapshot, user: FileFacts, { file, name, isMember }: Suspect): boolean {
  const moduleFile = user.language.structuralInterfaces ? 'go.mod' : undefined;
  if (moduleFile === undefined || extname(user.path) !== extname(file.path)) return true;
  const folder = folderOf(file.path);
  if (folder === folderOf(user.path)) return true;
  if (/^[a-z]/.test(name)) return false;
  if (isMember) return true;
  const ending = pathEndOf(snapshot, folder, moduleFile);
  return ending === '' || importsOf(snapshot, user).some((path) => path.endsWith(ending) || ending.endsWith(path));
}
