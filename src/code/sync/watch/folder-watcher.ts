import fs from 'node:fs';
import { codeOf, isMissing, messageOf } from '../../../base/errors.ts';
import type { Watcher, WatchListener } from './watcher.ts';

/** Linux drops events unseen once 16,384 wait, by default. So long a burst is cheaper to sweep anyway. */
const BURST_EVENTS = 1000;
/** NFS, SMB in three forms, 9P, FUSE, VirtualBox, Ceph and AFS: others write to these without this kernel knowing. */
const SHARED_FILE_SYSTEMS = [
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x786f4256, 0x00c36400, 0x5346414f,
];

/** A process has one queue of events, so a burst in one project may have cost any project its events. */
const listeners = new Set<WatchListener>();
let eventsThisTurn = 0;

function countEvent(): void {
  if (eventsThisTurn++ === 0) setImmediate(() => (eventsThisTurn = 0));
  if (eventsThisTurn === BURST_EVENTS) for (const listener of listeners) listener.changed('');
}

/** For Linux: one watch for each indexed folder. */
export class FolderWatcher implements Watcher {
  readonly #root: string;
  readonly #listener: WatchListener;
  readonly #watches = new Map<string, fs.FSWatcher>();

  constructor(root: string, listener: WatchListener) {
    this.#root = root;
    this.#listener = listener;
    listeners.add(listener);
  }

  add(folder: string): void {
    if (!listeners.has(this.#listener)) return;
    try {
      if (SHARED_FILE_SYSTEMS.includes(fs.statfsSync(`${this.#root}/${folder}`).type))
        throw new Error('it is on a shared file system');
      const watch = fs.watch(`${this.#root}/${folder}`, { persistent: false }, (_, name) => {
        countEvent();
        this.#listener.changed(folder + (name ?? ''));
      });
      this.remove(folder); // An earlier watch may be on another folder that had this name.
      this.#watches.set(folder, watch.on('error', this.#fail));
    } catch (error) {
      // The folder above tells when a folder comes back or can be read again.
      if (!isMissing(error) && codeOf(error) !== 'EACCES') this.#fail(error);
    }
  }

  remove(folder: string): void {
    this.#watches.get(folder)?.close();
    this.#watches.delete(folder);
  }

  /** Events are queued at write time. The first turn may have polled before the question was read; the second has not. */
  drain(): Promise<void> {
    return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
  }

  close(): void {
    listeners.delete(this.#listener);
    for (const folder of this.#watches.keys()) this.remove(folder);
  }

  readonly #fail = (error: unknown): void => {
    this.close();
    this.#listener.failed(messageOf(error));
  };
}
