import fs from 'node:fs';
import type { Manifest } from '../store/manifest.ts';
import type { FileState } from '../store/record.ts';

/** A clock tick of a file system that keeps fractions of a second, and of one that does not, with room to spare. */
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2500;
const QUIETLY = { throwIfNoEntry: false };
export const UNKNOWN_STATE = { size: 0, modified: 0, changed: NaN, inode: 0 };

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

/** What to put before a project's paths. The system finds a file sooner the fewer folders it has to pass. */
export function prefixFor(root: string): string {
  const [here, there] = ['.', root].map((folder) => statIfPresent(folder, fs.statSync));
  return here?.ino && here.ino === there?.ino && here.dev === there.dev ? '' : `${root}/`;
}

/** The paths of a manifest whose files are gone, or no longer in the recorded state. */
export function changedIn(prefix: string, manifest: Manifest): string[] {
  const changed = [];
  for (let slot = 0; slot < manifest.slots; slot++) {
    if (manifest.pathKeyAt(slot) < 0) continue;
    const stats = statIfPresent(prefix + manifest.pathAt(slot));
    if (stats === undefined || !isUnchanged(manifest.stateAt(slot), stats)) changed.push(manifest.pathAt(slot));
  }
  return changed;
}

/** Files with their states, or with `null` if they were not there. */
export type PolledStates = [string, FileState | null][];

/** A few files that are checked before each answer, since they may lie where nothing is watched. */
export class PolledFiles {
  readonly #states: Map<string, FileState | null>;

  constructor(states: PolledStates = []) {
    this.#states = new Map(states);
  }

  get states(): PolledStates {
    return [...this.#states];
  }

  /** Call it before reading the file. */
  add(file: string): void {
    if (this.#states.has(file)) return;
    const stats = statIfPresent(file, fs.statSync);
    this.#states.set(file, stats ? stateOf(stats) : null);
  }

  haveChanged(): boolean {
    for (const [file, state] of this.#states) {
      // Most are absent, and a failed `stat` takes several times as long to say so.
      const stats = state || fs.existsSync(file) ? statIfPresent(file, fs.statSync) : undefined;
      if (state && stats ? !isUnchanged(state, stats) : Boolean(state ?? stats)) return true;
    }
    return false;
  }
}
