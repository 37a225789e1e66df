// The folders that the walks have entered. Adding, removing or renaming an entry changes its folder's times, so a
// folder that has kept them need not be read again.
import fs from 'node:fs';
import { NEVER_ENTERED } from '../../base/walk.ts';
import type { FileState } from '../store/record.ts';
import { isUnchanged, prefixFor, stateOf, statIfPresent, UNKNOWN_STATE } from './file-state.ts';

/** ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS and F2FS under Linux. FAT and many shared ones leave a folder's times alone. */
const KEEP_FOLDER_TIMES = [0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010];

type FolderRow = [path: string, size: number, modified: number, changed: number, inode: number];

export class Folders {
  readonly #prefix: string;
  readonly #states = new Map<string, FileState>();
  /** For each device that has been met, whether its file system keeps folders' times. */
  readonly #devices = new Map<number, boolean>();
  /** The states as text, for as long as they are what was restored. */
  #saved: string | undefined;

  constructor(root: string) {
    this.#prefix = prefixFor(root);
  }

  /** Whether times can stand in for a walk. Where letter case does not count, they would hide a folder's new spelling. */
  get haveTimes(): boolean {
    return process.platform === 'linux' && ![...this.#devices.values()].includes(false);
  }

  has(folder: string): boolean {
    return this.#states.has(folder);
  }

  paths(): Iterable<string> {
    return this.#states.keys();
  }

  /** Call it before reading the folder. */
  note(folder: string, stats = this.haveTimes ? this.#stat(folder) : undefined): void {
    if (stats && !this.#devices.has(stats.dev)) this.#devices.set(stats.dev, this.#keepsTimes(folder));
    this.#states.set(folder, stats ? stateOf(stats) : UNKNOWN_STATE);
    this.#saved = undefined;
  }

  forget(folder: string): void {
    this.#states.delete(folder);
    this.#saved = undefined;
  }

  /**
   * Reads the folders whose times have changed. It returns how many did, and the paths that need a closer look: entries
   * that are neither known folders nor known files, and folders that are gone or replaced.
   */
  compare(isKnownFile: (path: string) => boolean): { changed: number; strangers: string[] } {
    const strangers: string[] = [];
    let changed = 0;
    for (const [folder, state] of this.#states) {
      const stats = this.#stat(folder);
      if (stats && isUnchanged(state, stats)) continue;
      changed++;
      this.note(folder, stats);
      const names = stats?.isDirectory() && stats.ino === state.inode ? this.#namesIn(folder) : undefined;
      for (const name of names ?? ['']) {
        const path = folder + name;
        // A nested `.git` brings rules of its own.
        const mayCount = !NEVER_ENTERED.has(name) || (name === '.git' && folder !== '');
        if (name === '' || (mayCount && !isKnownFile(path) && !this.has(`${path}/`))) strangers.push(path);
      }
    }
    return { changed, strangers };
  }

  save(): string {
    const rowOf = ([path, { size, modified, changed, inode }]: [string, FileState]): FolderRow => [
      path,
      size,
      modified,
      changed,
      inode,
    ];
    return this.#saved ?? JSON.stringify(Array.from(this.#states, rowOf));
  }

  restore(text: string): void {
    this.#saved = text;
    for (const row of JSON.parse(text) as FolderRow[])
      this.#states.set(row[0], { size: row[1], modified: row[2], changed: row[3], inode: row[4] });
  }

  #placeOf(folder: string): string {
    return this.#prefix + folder || '.';
  }

  /** Without its slash, which would follow a link that has taken its place. The root may be one. */
  #stat(folder: string): fs.Stats | undefined {
    return statIfPresent(this.#placeOf(folder.slice(0, -1)));
  }

  #namesIn(folder: string): string[] | undefined {
    try {
      return fs.readdirSync(this.#placeOf(folder));
    } catch {
      return undefined;
    }
  }

  #keepsTimes(folder: string): boolean {
    try {
      return KEEP_FOLDER_TIMES.includes(fs.statfsSync(this.#placeOf(folder)).type);
    } catch {
      return false;
    }
  }
}
