import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folders on this machine that an MCP client's roots name, with links resolved. Some clients give a plain path. */
export function foldersOfRoots(roots: readonly { uri: string }[]): string[] {
  return roots.flatMap((root) => {
    try {
      const folder = fs.realpathSync.native(path.isAbsolute(root.uri) ? root.uri : fileURLToPath(root.uri));
      return fs.statSync(folder).isDirectory() ? folder : [];
    } catch {
      return []; // It is elsewhere, or no root at all.
    }
  });
}
