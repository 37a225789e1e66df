// From a path as somebody wrote it to the project's files.
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../base/group.ts';
import { isInside } from '../../../base/paths.ts';
import { perSnapshot } from '../../lookup.ts';
import { languageOf } from '../../languages/choose.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { lastPart } from '../../paths.ts';

const baseNameOf = (file: string): string => lastPart(file).toLowerCase();

/** A text cites few files, so a table of all names would cost more than it saves. */
const pathsByNameLength = perSnapshot((snapshot) => groupBy(snapshot.paths(), (file) => lastPart(file).length));

/** Whether a name has the ending of a source file, whether or not there is one. */
export const isSourceName = (file: string): boolean =>
  /[^./]\.[a-z][a-z\d+]*$/.test(file) && !languageOf(file, new Uint8Array()).prose;

export class CitedFiles {
  readonly #snapshot: Snapshot;
  readonly #root: string;

  constructor(snapshot: Snapshot, root: string) {
    this.#snapshot = snapshot;
    this.#root = root;
  }

  /** A path may start at any folder above the project's root. */
  #fromRoot(written: string): string {
    const given = path.posix.normalize(written.replaceAll('\\', '/'));
    if (this.#snapshot.fileAt(given)) return given;
    const root = this.#root.replaceAll('\\', '/');
    for (let cut = given.lastIndexOf('/'); cut > 0; cut = given.lastIndexOf('/', cut - 1)) {
      const above = given.slice(0, cut);
      if (root === above) return given.slice(cut + 1);
      if (root.endsWith(`/${above}`) && this.#snapshot.fileAt(given.slice(cut + 1))) return given.slice(cut + 1);
    }
    return given;
  }

  exactly(written: string): IndexedFile | undefined {
    return this.#snapshot.fileAt(this.#fromRoot(written));
  }

  /** The files with the same base name, in any folder and letter case. */
  namesakes(written: string): IndexedFile[] {
    const name = lastPart(this.#fromRoot(written));
    return (pathsByNameLength(this.#snapshot).get(name.length) ?? [])
      .filter((file) => baseNameOf(file) === name.toLowerCase())
      .map((file) => this.#snapshot.fileAt(file)!);
  }

  /** Whether some file has this name before its ending, as a module's has. */
  hasStem(stem: string): boolean {
    const start = `${stem.toLowerCase()}.`;
    return this.#snapshot.paths().some((file) => baseNameOf(file).startsWith(start));
  }

  /** The files whose path ends as written. */
  endingIn(written: string): IndexedFile[] {
    const ending = `/${this.#fromRoot(written)}`;
    return this.namesakes(written).filter((file) => `/${file.path}`.endsWith(ending));
  }

  /** Why the index cannot speak for a file that may well exist. */
  whyUnread(written: string): string | undefined {
    const given = this.#fromRoot(written);
    const skipped = this.#snapshot.skipped().find((file) => `/${file.path}`.endsWith(`/${given}`));
    if (skipped) return `${skipped.path} was skipped: ${skipped.reason}`;
    const place = path.resolve(this.#root, given);
    if (!isInside(this.#root, place)) return `${written} is outside the project`;
    return fs.existsSync(place) ? `${given} is not indexed` : undefined;
  }
}
