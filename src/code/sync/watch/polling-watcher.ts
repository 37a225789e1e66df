import fs from 'node:fs';
import type { FileState } from '../../store/record.ts';
import { isUnchanged, stateOf, statIfPresent } from '../file-state.ts';
import type { Watcher, WatchListener } from './watcher.ts';

/** What a folder holds, by name. A folder in it has a listing of its own, so its state does not count here. */
type Listing = Map<string, FileState | 'folder'>;

/**
 * Takes no events: at each question it lists the indexed folders again and compares each file's size, times and inode.
 * That is as sure as a sweep, and several times quicker, since it matches no ignore rules.
 */
export class PollingWatcher implements Watcher {
  readonly #root: string;
  readonly #listener: WatchListener;
  /** Nothing stands for a folder that could not be read. */
  readonly #listings = new Map<string, Listing | undefined>();

  constructor(root: string, listener: WatchListener) {
    this.#root = root;
    this.#listener = listener;
  }

  add(folder: string): void {
    this.#poll(folder, () => {});
  }

  remove(folder: string): void {
    this.#listings.delete(folder);
  }

  async drain(): Promise<void> {
    for (const folder of this.#listings.keys()) this.#poll(folder, (name) => this.#listener.changed(folder + name));
  }

  /** Brings a folder's listing up to date. The empty name stands for the folder itself. */
  #poll(folder: string, onChange: (name: string) => void): void {
    const before = this.#listings.get(folder);
    const now = this.#list(`${this.#root}/${folder}`, before);
    this.#listings.set(folder, now);
    if (!before || !now) return void (before !== now && onChange(''));
    for (const [name, state] of now) if (before.get(name) !== state) onChange(name);
    for (const name of before.keys()) if (!now.has(name)) onChange(name);
  }

  /** A file that is unchanged keeps the very state that it had `before`. */
  #list(folder: string, before?: Listing): Listing | undefined {
    let children: fs.Dirent[];
    try {
      children = fs.readdirSync(folder, { withFileTypes: true });
    } catch {
      return undefined;
    }
    const listing: Listing = new Map();
    for (const child of children) {
      const stats = child.isDirectory() ? child : statIfPresent(folder + child.name);
      const known = before?.get(child.name);
      if (stats?.isDirectory()) listing.set(child.name, 'folder');
      else if (stats instanceof fs.Stats)
        listing.set(child.name, typeof known === 'object' && isUnchanged(known, stats) ? known : stateOf(stats));
    }
    return listing;
  }

  close(): void {
    this.#listings.clear();
  }
}
