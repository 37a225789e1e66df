import { LRUCache } from 'lru-cache';
import type { FileFacts } from '../scan/facts.ts';
import type { IndexedFile, LeftOut, Posting, SkippedFile, Snapshot } from '../snapshot.ts';
import { byPath, type FileRecord, skippedAmong, stampOf, type StoredFile } from './record.ts';
import type { IndexStore } from './store.ts';
import type { TermPart } from './vocabulary.ts';

const CACHED_POSTINGS = 500_000;

/** One generation of a store. It may be read only while the store is held still. */
export class StoredSnapshot implements Snapshot {
  readonly stamp: string;
  readonly peek: (file: IndexedFile) => Uint8Array;
  readonly #store: IndexStore;
  readonly #leftOut: () => LeftOut;
  readonly #postings = new LRUCache<number, Posting[]>({
    maxSize: CACHED_POSTINGS,
    sizeCalculation: (list) => list.length + 4,
  });
  #indexed: StoredFile[] | undefined;
  #paths: string[] | undefined;
  #skipped: SkippedFile[] | undefined;

  constructor(store: IndexStore, peekSource: (path: string) => Uint8Array, leftOut: () => LeftOut) {
    this.#leftOut = leftOut;
    this.#store = store;
    this.stamp = stampOf(store.files.hashSum);
    this.peek = (file) => peekSource(file.path);
  }

  files(): readonly FileRecord[] {
    return (this.#indexed ??= this.#store.files
      .values()
      .filter((file) => !file.skip)
      .sort(byPath));
  }

  paths(): readonly string[] {
    return (this.#paths ??= this.#store.files.indexedPaths().sort());
  }

  fileAt(path: string): FileRecord | undefined {
    const file = this.#store.files.get(path);
    return file?.skip ? undefined : file;
  }

  postings(key: number): readonly Posting[] {
    let found = this.#postings.get(key);
    if (!found) this.#postings.set(key, (found = this.#store.postings(key)));
    return found;
  }

  filesWithTerms(parts: readonly TermPart[]): IndexedFile[] {
    return this.#store.filesWithTerms(parts);
  }

  source(file: IndexedFile): Uint8Array {
    return Buffer.from(this.peek(file));
  }

  facts(file: IndexedFile, isPassing?: boolean): FileFacts {
    return this.#store.facts(file as StoredFile, isPassing);
  }

  get leftOut(): LeftOut {
    return this.#leftOut();
  }

  skipped(): readonly SkippedFile[] {
    return (this.#skipped ??= skippedAmong(this.#store.files.skipped()));
  }
}
