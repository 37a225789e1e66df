import fs from 'node:fs';
import type { FileState } from '../store/record.ts';

/** A clock tick of a file system that keeps fractions of a second, and of one that does not, with room to spare. */
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2500;
const QUIETLY = { throwIfNoEntry: false };

/** Nothing if the entry is gone or out of reach. */
export function statIfPresent(file: string, stat: typeof fs.lstatSync = fs.lstatSync): fs.Stats | undefined {
  try {
    return stat(file, QUIETLY) as fs.Stats | undefined;
  } catch {
    return undefined;
  }
}

/** Take it before reading the file. A write in the same tick would leave the same times, so recent ones do not count. */
export function stateOf({ size, mtimeMs, ctimeMs, ino }: fs.Stats): FileState {
  const now = Date.now();
  const tick = mtimeMs % 1000 === 0 && ctimeMs % 10 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  const isRecent = Math.abs(now - ctimeMs) < tick || Math.abs(now - mtimeMs) < tick;
  return { size, modified: mtimeMs, changed: isRecent ? NaN : ctimeMs, inode: ino };
}

export function isUnchanged(state: FileState, stats: fs.Stats): boolean {
  return (
    state.changed === stats.ctimeMs &&
    state.modified === stats.mtimeMs &&
    state.size === stats.size &&
    state.inode === stats.ino
  );
}

/** A few files that are checked before each answer, since they may lie where nothing is watched. */
export class PolledFiles {
  readonly #states = new Map<string, FileState | undefined>();

  /** Call it before reading the file. */
  add(file: string): void {
    if (this.#states.has(file)) return;
    const stats = statIfPresent(file, fs.statSync);
    this.#states.set(file, stats && stateOf(stats));
  }

  haveChanged(): boolean {
    for (const [file, state] of this.#states) {
      const stats = statIfPresent(file, fs.statSync);
      if (state && stats ? !isUnchanged(state, stats) : state !== stats) return true;
    }
    return false;
  }
}
