import type { FileFacts } from './scan/facts.ts';
import type { TermPart } from './store/vocabulary.ts';

export interface IndexedFile {
  /** Relative to the project root, with forward slashes. */
  readonly path: string;
  readonly size: number;
  /** The file's length for ranking, as the scanner counted it. */
  readonly wordCount: number;
}

export interface SkippedFile {
  readonly path: string;
  readonly reason: string;
}

/** The part of a working tree that is not in its index. Unlike a snapshot, it gives what is there now. */
export interface LeftOut {
  /** Besides the skipped files. A folder with too many stands for them, and its path ends in a slash. */
  list(mostInFolder: number): SkippedFile[];
  /** Of files that are left out or skipped, those that can be read and fit in `mostBytes` together. */
  read(paths: string[], mostBytes: number): Map<string, Buffer>;
  /** For files too large to keep: each is valid until the next. One that is known to hold none of `names` comes back empty. */
  readLarge(paths: string[], names: string[], mostBytes: number): Iterable<[string, Buffer]>;
}

export interface Posting {
  readonly file: IndexedFile;
  /** See `scan/keys.ts`. */
  readonly mark: number;
}

/**
 * One state of a tree, which is all that a query may read. Queries keep caches by this object, so a changed tree must
 * come as a new one, and an unchanged tree should come as the same one.
 */
export interface Snapshot {
  /** Eight hex digits that stand for the indexed paths and contents. */
  readonly stamp: string;
  /** By path. */
  files(): Iterable<IndexedFile>;
  /** The same files' paths. In a large project they come much sooner than the files. */
  paths(): readonly string[];
  fileAt(path: string): IndexedFile | undefined;
  /** The files that hold a key, in any order. Keys are hashes, so a file may be among them by chance. */
  postings(key: number): readonly Posting[];
  /** The files that may hold all of these terms and parts of terms, in any order. */
  filesWithTerms(parts: readonly TermPart[]): IndexedFile[];
  /** `isPassing` says that the caller goes through many files, and will not soon be back for this one. */
  facts(file: IndexedFile, isPassing?: boolean): FileFacts;
  /** The file's text as UTF-8 with no byte order mark: what the scanner was given. To show any of it, use `linesOf`. */
  source(file: IndexedFile): Uint8Array;
  /** The same text, quicker and valid only until the next call. */
  peek(file: IndexedFile): Uint8Array;
  skipped(): readonly SkippedFile[];
  readonly leftOut?: LeftOut;
}
