import fs from 'node:fs';
import path from 'node:path';
import { codeOf, isMissing, messageOf } from '../../base/errors.ts';

/** Tells which paths of a tree may have changed. The empty path stands for all of them. */
export interface Watcher {
  /** Call it before reading the folder, so that no write falls between the two. */
  add(folder: string): void;
  remove(folder: string): void;
  /** Resolves once every write that has finished so far has been told. */
  drain(): Promise<void>;
  close(): void;
}

export interface WatchListener {
  changed(path: string): void;
  /** The watcher has closed itself, since it can no longer tell of everything. */
  failed(reason: string): void;
}

/** Linux drops events unseen once 16,384 wait, by default. So long a burst is cheaper to sweep anyway. */
const BURST_EVENTS = 1000;
const MARKER_PATIENCE_MS = 1000;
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
class FolderWatcher implements Watcher {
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

/** For macOS and Windows: one watch for the whole tree. Events come late but in order, so a marker's comes last. */
export class TreeWatcher implements Watcher {
  readonly #root: string;
  readonly #listener: WatchListener;
  readonly #folders = new Set<string>();
  readonly #watch: fs.FSWatcher;
  #marker: { path: string; seen: () => void } | undefined;
  #markerCount = 0;

  constructor(root: string, listener: WatchListener) {
    this.#root = root;
    this.#listener = listener;
    this.#watch = fs.watch(root, { recursive: true, persistent: false }, (type, name) =>
      this.#onEvent(type, name?.replaceAll(path.sep, '/') ?? ''),
    );
    this.#watch.on('error', (error) => {
      this.close();
      listener.failed(messageOf(error));
    });
    listeners.add(listener);
  }

  #onEvent(type: fs.WatchEventType, entry: string): void {
    countEvent();
    if (entry === this.#marker?.path) this.#marker.seen();
    if (/(?:^|\/)\.(?:git|reliary)\//.test(entry)) return;
    const isEcho = type === 'change' && (this.#folders.has(`${entry}/`) || /(?:^|\/)\.git$/.test(entry));
    if (!isEcho) this.#listener.changed(entry); // Windows tells of a folder whenever a file in it changes.
  }

  add(folder: string): void {
    this.#folders.add(folder);
  }

  remove(folder: string): void {
    this.#folders.delete(folder);
  }

  async drain(): Promise<void> {
    const marker = `.reliary/marker.${process.pid}.${this.#markerCount++}`;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((seen, fail) => {
      this.#marker = { path: marker, seen };
      timer = setTimeout(fail, MARKER_PATIENCE_MS);
      fs.writeFileSync(path.join(this.#root, marker), '');
      fs.rmSync(path.join(this.#root, marker));
    }).catch(() => this.#listener.changed(''));
    clearTimeout(timer);
  }

  close(): void {
    listeners.delete(this.#listener);
    this.#watch.close();
  }
}

/** macOS holds events back for 50 ms, and a sweep of fewer files than this takes no longer. */
const FILES_WORTH_A_TREE_WATCH = 3000;

/** Nothing where a sweep before each answer is the better way. */
export function startWatcher(root: string, fileCount: number, listener: WatchListener): Watcher | undefined {
  if (process.platform === 'linux') return new FolderWatcher(root, listener);
  if (!['darwin', 'win32'].includes(process.platform) || fileCount < FILES_WORTH_A_TREE_WATCH) return undefined;
  try {
    return new TreeWatcher(root, listener);
  } catch (error) {
    return void listener.failed(messageOf(error));
  }
}
