import { FileFacts } from '../scan/facts.ts';
import type { IndexedFile, LeftOut, Posting, SkippedFile, Snapshot } from '../snapshot.ts';
import { contentOf, type FileContent, hasSecretName, skippedContent } from './content.ts';
import { bucketBytes, bucketOf, type Postings, searchBucket } from './postings.ts';
import { byPath, type FileRecord, skippedAmong, stampOf } from './record.ts';
import { SegmentBuilder } from './segment.ts';
import { type SearchedSegment, slotsHolding } from './term-search.ts';
import type { TermPart } from './vocabulary.ts';

/**
 * A snapshot of these files alone or, given a `base`, of that tree with these files put in. A path with no bytes is
 * taken out. Binary, minified and secret files are skipped as in the index.
 */
export function snapshotOf(
  files: Iterable<readonly [path: string, bytes: Uint8Array | undefined]>,
  base?: Snapshot,
): Snapshot {
  const changes = new Map<string, FileContent | undefined>();
  for (const [path, bytes] of files) {
    const state = { size: bytes?.length ?? 0, modified: 0, changed: 0, inode: 0 };
    changes.set(
      path,
      bytes && (hasSecretName(path) ? skippedContent(path, state, 'secret') : contentOf(path, state, bytes)),
    );
  }
  return new MemorySnapshot(changes, base);
}

interface Segment {
  records: FileRecord[];
  postings: Postings;
}

function search(postings: Postings, key: number, found: (slot: number, mark: number) => void): void {
  searchBucket(bucketBytes(postings, bucketOf(key, postings.bucketBits)), postings.bucketBits, key, found);
}

export class MemorySnapshot implements Snapshot {
  readonly stamp: string;
  readonly #changes: ReadonlyMap<string, FileContent | undefined>;
  readonly #base: Snapshot | undefined;
  readonly #leftOut: LeftOut | undefined;
  readonly #facts = new Map<IndexedFile, FileFacts>();
  readonly #segments: Segment[] = [];
  #indexed: IndexedFile[] | undefined;
  #paths: string[] | undefined;
  #skipped: SkippedFile[] | undefined;

  constructor(changes: ReadonlyMap<string, FileContent | undefined>, base?: Snapshot, leftOut?: LeftOut) {
    this.#leftOut = leftOut;
    this.#changes = changes;
    this.#base = base;
    let records: FileRecord[] = [];
    const builder = new SegmentBuilder({
      add: (record, facts) => {
        records.push(record);
        if (!record.skip) this.#facts.set(record, new FileFacts(record.path, new Uint8Array(facts)));
      },
      seal: (postings) => {
        this.#segments.push({ records, postings });
        records = [];
      },
    });
    let hashSum = base ? parseInt(base.stamp, 16) : 0;
    for (const [path, content] of changes) {
      if (content) builder.add(content);
      hashSum += (content?.record.hash ?? 0) - ((base?.fileAt(path) as FileRecord | undefined)?.hash ?? 0);
    }
    builder.finish();
    this.stamp = stampOf(hashSum);
  }

  readonly #isUnchanged = ({ path }: { path: string }): boolean => !this.#changes.has(path);

  files(): Iterable<IndexedFile> {
    return (this.#indexed ??= [...(this.#base?.files() ?? [])]
      .filter(this.#isUnchanged)
      .concat([...this.#facts.keys()])
      .sort(byPath));
  }

  paths(): readonly string[] {
    return (this.#paths ??= (this.#base?.paths() ?? [])
      .filter((path) => !this.#changes.has(path))
      .concat(Array.from(this.#facts.keys(), ({ path }) => path))
      .sort());
  }

  fileAt(path: string): IndexedFile | undefined {
    if (!this.#changes.has(path)) return this.#base?.fileAt(path);
    const record = this.#changes.get(path)?.record;
    return record?.skip ? undefined : record;
  }

  postings(key: number): readonly Posting[] {
    const found = this.#base?.postings(key).filter(({ file }) => this.#isUnchanged(file)) ?? [];
    for (const { records, postings } of this.#segments)
      search(postings, key, (slot, mark) => found.push({ file: records[slot], mark }));
    return found;
  }

  filesWithTerms(parts: readonly TermPart[]): IndexedFile[] {
    const files = this.#base?.filesWithTerms(parts).filter(this.#isUnchanged) ?? [];
    for (const { records, postings } of this.#segments) {
      const searched: SearchedSegment = {
        slots: records.length,
        sizeAt: (slot) => records[slot].size,
        search: (key, found) => search(postings, key, found),
        vocabulary: () => postings.vocabulary,
      };
      for (const slot of slotsHolding(searched, parts)) if (!records[slot].skip) files.push(records[slot]);
    }
    return files;
  }

  facts(file: IndexedFile, isPassing?: boolean): FileFacts {
    return this.#facts.get(file) ?? this.#base!.facts(file, isPassing);
  }

  source(file: IndexedFile): Uint8Array {
    return this.#changes.get(file.path)?.source ?? this.#base!.source(file);
  }

  peek(file: IndexedFile): Uint8Array {
    return this.#changes.get(file.path)?.source ?? this.#base!.peek(file);
  }

  get leftOut(): LeftOut | undefined {
    return this.#leftOut ?? this.#base?.leftOut;
  }

  skipped(): readonly SkippedFile[] {
    return (this.#skipped ??= [
      ...(this.#base?.skipped().filter(this.#isUnchanged) ?? []),
      ...skippedAmong(this.#segments.flatMap((segment) => segment.records)),
    ].sort(byPath));
  }
}
