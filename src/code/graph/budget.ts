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
/** The resolver looks names up too as it reads, so a project of more files than this gets fewer reads. */
const LARGE_PROJECT = 25_000;

/** The files whose code holds a name, in any order. */
export const holdersOf = (snapshot: Snapshot, name: string): IndexedFile[] =>
  snapshot.postings(nameKey(name)).flatMap(({ file, mark }) => (mark & USING ? file : []));

export class Budget {
  /** Something was left unread. */
  isSpent = false;
  readonly #snapshot: Snapshot;
  readonly #lookupCost: number;
  readonly #read = new Set<IndexedFile>();
  #left: number;

  constructor(snapshot: Snapshot) {
    const files = snapshot.paths().length;
    this.#snapshot = snapshot;
    this.#lookupCost = files / FILES_PER_LOOKUP;
    this.#left = READS / Math.max(files / LARGE_PROJECT, 1);
  }

  /** Pays for reading the files that hold a name, if enough is left. */
  covers(name: string): boolean {
    if (this.#left > this.#lookupCost) {
      this.#left -= this.#lookupCost;
      const holders = holdersOf(this.#snapshot, name);
      const unread = holders.filter((file) => !this.#read.has(file));
      const cost = unread.length + (holders.length - unread.length) * REREAD_COST;
      if (cost <= this.#left) {
        this.#left -= cost;
        for (const file of unread) this.#read.add(file);
        return true;
      }
    }
    this.isSpent = true;
    return false;
  }
}
