import type { Env } from '../../../base/paths.ts';
import { noIndexError } from '../../../workspace/project.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { FileContent } from '../../store/content.ts';
import { MemorySnapshot } from '../../store/memory-snapshot.ts';
import { ProjectTree } from '../../sync/tree.ts';

const MAX_MEGABYTES = 256;

/** Scans a folder that has no index, such as a fresh checkout, and writes nothing. */
export function snapshotOfFolder(root: string, env: Env): Snapshot {
  const tree = new ProjectTree(root, env);
  const contents = new Map<string, FileContent | undefined>();
  let bytes = 0;
  for (const path of tree.paths()) {
    const content = tree.reader.read(path);
    contents.set(path, content);
    bytes += content?.source.length ?? 0;
    if (bytes > MAX_MEGABYTES * 2 ** 20) throw noIndexError(root, `has over ${MAX_MEGABYTES} MB of text and no index`);
  }
  return new MemorySnapshot(contents, undefined, tree.leftOutFiles);
}
