// The one way from a tool to the project's files.
import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { UserError } from '../../base/errors.ts';
import { type Env, isInside } from '../../base/paths.ts';
import { Walker } from '../../base/walk.ts';
import { revisionOf } from '../../base/journal.ts';
import { readBounded } from '../../workspace/scopes/read.ts';
import { realPathOf } from '../../workspace/scopes/workspace.ts';
import { isSecretFile } from './secret-files.ts';

/** A place that is known to lie inside the project. */
export interface Place {
  /** From the root, with forward slashes, after following links. */
  path: string;
  file: string;
  isSecret: boolean;
}

export interface FileEdit extends Pick<Place, 'path' | 'file'> {
  /** Undefined for a new file. */
  before: Buffer | undefined;
  after: Buffer;
}

export class ProjectFiles {
  readonly root: string;
  /** Edits that are kept here instead of being written. */
  readonly #held: Map<string, FileEdit> | undefined;
  /** What each file held when the model last saw or wrote it. */
  readonly #seen = new Map<string, string>();

  constructor(root: string, { holdsEdits = false } = {}) {
    this.root = realPathOf(root);
    this.#held = holdsEdits ? new Map() : undefined;
  }

  locate(given: string): Place {
    const named = path.resolve(this.root, given);
    const file = realPathOf(named);
    if (!isInside(this.root, file)) throw new UserError(`${given} leads outside the project, ${this.root}.`);
    const fromRoot = (each: string) => path.relative(this.root, each).replaceAll(path.sep, '/');
    return { path: fromRoot(file), file, isSecret: [file, named].map(fromRoot).some(isSecretFile) };
  }

  /** Undefined when there is no such file. */
  read({ file }: Place): Buffer | undefined {
    return this.#held?.get(file)?.after ?? readBounded(file);
  }

  /** The files at or below a place that git does not ignore. A place that it ignores is listed all the same. */
  *list(start: Place, env: Env): Generator<Place> {
    const fresh = this.heldEdits().filter(({ before, file }) => !before && isInside(start.file, file));
    for (const { file } of fresh) yield this.locate(file);
    const stats = fs.statSync(start.file, { throwIfNoEntry: false });
    if (!stats && fresh.length === 0) throw new UserError(`There is no file or folder ${start.path}.`);
    if (!stats?.isDirectory()) return void (stats && (yield start));
    for (const entry of new Walker(start.file, { env }).walk()) {
      if (entry.kind !== 'file') continue;
      const name = path.posix.join(start.path, entry.path);
      yield { path: name, file: path.join(this.root, name), isSecret: isSecretFile(name) };
    }
  }

  markSeen({ file }: Place, bytes: Buffer): void {
    this.#seen.set(file, revisionOf(bytes));
  }

  /** Whether the model has seen this file, but not as it is now. */
  isOutdated({ file }: Place, bytes: Buffer): boolean {
    return this.#seen.has(file) && this.#seen.get(file) !== revisionOf(bytes);
  }

  /** Writes only if the file is still where and what it was, since the user may have taken long to approve. */
  write(place: Place, before: Buffer | undefined, after: Buffer): void {
    const { file } = place;
    if (realPathOf(file) !== file || revisionOf(this.read(place)) !== revisionOf(before)) {
      throw new UserError(`${place.path} has changed meanwhile, and was not written. View it again.`);
    }
    if (this.#held) this.#held.set(file, { ...(this.#held.get(file) ?? { path: place.path, file, before }), after });
    else {
      if (before) fs.accessSync(file, fs.constants.W_OK); // Replacing a file would ignore that it is read-only.
      writeFileAtomic(file, after);
    }
    if (!before || !this.isOutdated(place, before)) this.markSeen(place, after);
  }

  heldEdits(): FileEdit[] {
    return [...(this.#held?.values() ?? [])].filter(({ before, after }) => !before?.equals(after));
  }
}
