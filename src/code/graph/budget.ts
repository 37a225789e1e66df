// In a large project nearly everything reaches everything. A search gets a fixed amount of reading, so that it stays
// quick and gives the same answer every time, and its answer says when that ran out.
import { NameMark, nameKey } from '../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';

const USING = NameMark.Called | NameMark.Used | NameMark.Imported | NameMark.Defined;
/** Looking a name up costs as much as reading one file, for each so many files in the project. */
const FILES_PER_LOOKUP = 5000;
/** Looking into a file once more, for another name, beside reading it. */
const REREAD_COST = 0.02;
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
      const holders = this.snapshot.postings(nameKey(name)).filter(({ mark }) => mark & USING);
      const unread = holders.filter(({ file }) => !this.read.has(file));
      const cost = unread.length + (holders.length - unread.length) * REREAD_COST;
      if (cost <= this.left) {
        this.left -= cost;
        for (const { file } of unread) this.read.add(file);
        return true;
      }
    }
    this.isSpent = true;
    return false;
  }
}
