// In a large project nearly everything reaches everything. A search gets a fixed amount of reading, so that it stays
// quick and gives the same answer every time, and its answer says when that ran out.
import { NameMark, nameKey } from '../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';

const USING = NameMark.Called | NameMark.Used | NameMark.Imported | NameMark.Defined;
/** Looking a name up costs as much as reading one file, for each so many files in the project. */
const FILES_PER_LOOKUP = 5000;
const BYTES_PER_READ = 100_000;
const READS = 2500;

export class Budget {
  /** Something was left unread. */
  isSpent = false;
  private readonly snapshot: Snapshot;
  private readonly lookupCost: number;
  private readonly read = new Set<IndexedFile>();
  private left = READS;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.lookupCost = [...snapshot.files()].length / FILES_PER_LOOKUP;
  }

  /** Pays for reading the files that hold a name, if enough is left. */
  covers(name: string): boolean {
    if (this.left > this.lookupCost) {
      this.left -= this.lookupCost;
      const unread = this.snapshot
        .postings(nameKey(name))
        .filter(({ file, mark }) => mark & USING && !this.read.has(file));
      if (unread.length <= this.left) {
        this.left -= unread.length;
        for (const { file } of unread) this.read.add(file);
        return true;
      }
    }
    this.isSpent = true;
    return false;
  }

  /** Pays for a look at all the project's text, if enough is left. */
  coversText(): boolean {
    let bytes = 0;
    for (const { size } of this.snapshot.files()) bytes += size;
    this.left -= bytes / BYTES_PER_READ;
    this.isSpent ||= this.left < 0;
    return this.left >= 0;
  }
}
