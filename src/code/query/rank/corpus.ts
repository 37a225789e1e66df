// A snapshot's files by number. In a large project a task's words are in most files, and sums over so many are far
// quicker in typed arrays than in maps.
import { perSnapshot } from '../../lookup.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { type FileRole, roleOf } from './roles.ts';

export class Corpus {
  readonly files: IndexedFile[];
  readonly roles: FileRole[];
  /** Each file's length, where the mean of its role is 1. */
  readonly lengths: Float64Array;
  readonly productCount: number;
  readonly #numbers = new Map<IndexedFile, number>();

  constructor(snapshot: Snapshot) {
    const files = (this.files = [...snapshot.files()]);
    const roles = (this.roles = files.map((file) => roleOf(snapshot, file)));
    const totals = { product: { files: 0, words: 0 }, test: { files: 0, words: 0 }, other: { files: 0, words: 0 } };
    files.forEach((file, number) => {
      this.#numbers.set(file, number);
      totals[roles[number]].files++;
      totals[roles[number]].words += file.wordCount;
    });
    this.productCount = totals.product.files;
    this.lengths = new Float64Array(files.length);
    roles.forEach((role, at) => (this.lengths[at] = (files[at].wordCount * totals[role].files) / totals[role].words));
  }

  numberOf(file: IndexedFile): number {
    return this.#numbers.get(file)!;
  }
}

export const corpusOf = perSnapshot((snapshot) => new Corpus(snapshot));
