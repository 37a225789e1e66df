// Which watcher a system gets. Events count only where the system's documentation says that none is lost unnoticed.
// On macOS, FSEvents says when it has dropped some, but libuv does not pass that on; and kqueue needs an open
// descriptor for each file. So there we poll.
import { messageOf } from '../../../base/errors.ts';
import { FolderWatcher } from './folder-watcher.ts';
import { PollingWatcher } from './polling-watcher.ts';
import { TreeWatcher } from './tree-watcher.ts';
import type { Watcher, WatchListener } from './watcher.ts';

/** A smaller tree is polled quickly enough, and needs no marker. */
const FILES_WORTH_A_TREE_WATCH = 1000;

export function startWatcher(
  root: string,
  fileCount: number,
  listener: WatchListener,
  system = process.platform,
): Watcher | undefined {
  if (system === 'linux') return new FolderWatcher(root, listener);
  const isShare = root.startsWith('\\\\');
  if (system !== 'win32' || isShare || fileCount < FILES_WORTH_A_TREE_WATCH) return new PollingWatcher(root, listener);
  try {
    return new TreeWatcher(root, listener);
  } catch (error) {
    return void listener.failed(messageOf(error));
  }
}
