// Finds files of code by their name or their folder's, through the index's keys.
import { Memo } from '../lookup.ts';
import { folderOf, lastPart, stemOf, withoutEnding } from '../paths.ts';
import type { FileFacts } from '../scan/facts.ts';
import { moduleKey } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';

export class CodeFiles {
  readonly snapshot: Snapshot;
  readonly #folders = new Memo<string, string[]>();

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  factsAt(path: string): FileFacts | undefined {
    const file = this.snapshot.fileAt(path);
    return file && this.snapshot.facts(file);
  }

  /** The files whose name without endings, folder or package is `name`, and perhaps a few more. */
  named(name: string): string[] {
    return this.snapshot.postings(moduleKey(name)).map(({ file }) => file.path);
  }

  /** The files directly in a folder. */
  inFolder(folder: string): string[] {
    return this.#folders.get(folder, () =>
      this.named(lastPart(folder))
        .filter((path) => folderOf(path) === folder)
        .sort(),
    );
  }

  /** The files that have this path once their ending is taken off. */
  withAnyEnding(place: string): string[] {
    return this.named(stemOf(place))
      .filter((path) => withoutEnding(path) === place)
      .sort();
  }
}
