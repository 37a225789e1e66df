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
