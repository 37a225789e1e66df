import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../../base/errors.ts';
import { parentOf } from '../../../base/walk.ts';
import type { Watcher, WatchListener } from './watcher.ts';

const MARKER_PATIENCE_MS = 1000;
const MOST_PENDING = 2000;
/** A name of the old 8.3 form, such as `SOURCE~1`, which says too little about the long one. */
const SHORT_NAME = /(?:^|\/)[^/~]{1,6}~\d+(?:\.[^/]{1,3})?(?:\/|$)/;

const folded = (name: string) => name.toUpperCase();

/**
 * For Windows: one watch for the whole tree. Its events come late but in order, so a marker's comes last, and where
 * some were lost, one comes without a name. An event spells a path as the writer did, in any letter case.
 */
export class TreeWatcher implements Watcher {
  readonly #root: string;
  readonly #listener: WatchListener;
  readonly #watch: fs.FSWatcher;
  /** The indexed folders by their folded paths, each with the names that it last held. */
  readonly #folders = new Map<string, Map<string, string[]>>();
  /** Folded paths. */
  readonly #pending = new Set<string>();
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
  }

  #onEvent(type: fs.WatchEventType, entry: string): void {
    if (entry === this.#marker?.path) this.#marker.seen();
    if (/(?:^|\/)\.(?:git|reliary)\//.test(entry)) return;
    if (entry === '' || SHORT_NAME.test(entry) || this.#pending.size >= MOST_PENDING) {
      this.#pending.clear();
      this.#marker?.seen(); // It may be among the lost, and a sweep needs none.
      return this.#listener.changed('');
    }
    const key = folded(entry);
    // Windows tells of a folder whenever a file in it changes.
    const isEcho = type === 'change' && (this.#folders.has(`${key}/`) || /(?:^|\/)\.git$/.test(entry));
    // Any other folder is ignored, or so new that its own event is pending.
    if (!isEcho && this.#folders.has(parentOf(key))) this.#pending.add(key);
  }

  #namesIn(folder: string): string[] {
    try {
      return fs.readdirSync(`${this.#root}/${folder}`);
    } catch {
      return [];
    }
  }

  add(folder: string): void {
    const spellings = this.#folders.get(folded(folder)) ?? new Map<string, string[]>();
    this.#folders.set(folded(folder), spellings.set(folder, this.#namesIn(folder)));
  }

  remove(folder: string): void {
    const spellings = this.#folders.get(folded(folder));
    if (spellings?.delete(folder) && spellings.size === 0) this.#folders.delete(folded(folder));
  }

  async drain(): Promise<void> {
    await this.#awaitMarker().catch(() => this.#listener.changed(''));
    for (const key of new Set([...this.#pending].map(parentOf))) {
      const spellings = this.#folders.get(key);
      for (const [folder, before] of spellings ?? []) {
        const now = this.#namesIn(folder);
        const isPending = (name: string) => this.#pending.has(key + folded(name));
        // A name that left after the marker is still needed, for the event that is on its way.
        spellings!.set(folder, [...new Set([...now, ...before.filter((name) => !isPending(name))])]);
        for (const name of new Set([...before, ...now].filter(isPending))) this.#listener.changed(folder + name);
      }
    }
    this.#pending.clear();
  }

  #awaitMarker(): Promise<void> {
    const marker = `.reliary/marker.${process.pid}.${this.#markerCount++}`;
    let timer: NodeJS.Timeout | undefined;
    return new Promise<void>((seen, fail) => {
      this.#marker = { path: marker, seen };
      timer = setTimeout(fail, MARKER_PATIENCE_MS);
      fs.writeFileSync(path.join(this.#root, marker), '');
      fs.rmSync(path.join(this.#root, marker));
    }).finally(() => clearTimeout(timer));
  }

  close(): void {
    this.#watch.close();
  }
}
