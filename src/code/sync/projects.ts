import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { findProject, noIndexError, realFolder } from '../../workspace/project.ts';
import type { Snapshot } from '../snapshot.ts';
import type { ChangeOptions } from './changes.ts';
import { hasJournals, tellOfInterruptedFixes } from './interrupted.ts';
import { LiveIndex } from './live-index.ts';
import type { Project } from './project-path.ts';

const MAX_OPEN_PROJECTS = 8;

export type { Project };

export type SnapshotUser<T> = (snapshot: Snapshot, project: Project) => T | Promise<T>;

/** The projects that a process has been asked about. */
export class Projects {
  readonly #options: ChangeOptions;
  readonly #open = new LRUCache<string, LiveIndex>({ max: MAX_OPEN_PROJECTS, dispose: (index) => void index.close() });

  constructor(options: ChangeOptions) {
    this.#options = options;
  }

  /** The index of the project that an absolute path lies in, and that path's folder within it. */
  async locate(place: string): Promise<{ index: LiveIndex; folder: string }> {
    const known = this.#open.get(place);
    if (known) return { index: known, folder: '' };
    const { env, notify } = this.#options;
    const start = realFolder(place);
    const found = findProject(start, env);
    if (!found) throw noIndexError(start);
    const { root } = found;
    if (found.isNewWorktree) {
      await (await import('./build.ts')).buildIndex(root, env, { trusts: true });
      notify(`Indexed the new worktree ${root}.`);
    }
    const index = this.#open.get(root) ?? new LiveIndex(root, this.#options);
    this.#open.set(root, index);
    return { index, folder: start === root ? '' : `${path.relative(root, start).replaceAll(path.sep, '/')}/` };
  }

  /** Runs `use` on a fresh snapshot of the project that an absolute path lies in. It is valid until `use` ends. */
  async read<T>(place: string, use: SnapshotUser<T>): Promise<T> {
    const { index, folder } = await this.locate(place);
    const { root } = index;
    if (hasJournals(this.#options.env)) await tellOfInterruptedFixes(root, this.#options);
    return index.read((snapshot) => {
      if (!index.covers(folder))
        throw noIndexError(path.resolve(root, folder), `is left out of the index of ${root} and has none of its own`);
      return use(snapshot, { root, folder, env: this.#options.env });
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map((index) => index.close()));
  }
}

/** For one question: sweeps the project, runs `use` on a fresh snapshot, and closes the index. */
export async function readProject<T>(place: string, options: ChangeOptions, use: SnapshotUser<T>): Promise<T> {
  const projects = new Projects(options);
  try {
    return await projects.read(place, use);
  } finally {
    await projects.close();
  }
}
