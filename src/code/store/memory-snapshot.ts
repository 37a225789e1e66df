import { FileFacts } from '../scan/facts.ts';
import type { IndexedFile, LeftOut, Posting, SkippedFile, Snapshot } from '../snapshot.ts';
import { contentOf, type FileContent, hasSecretName, skippedContent } from './content.ts';
import { bucketBytes, bucketOf, type Postings, searchBucket } from './postings.ts';
import { byPath, type FileRecord, skippedAmong, stampOf } from './record.ts';
import { SegmentBuilder } from './segment.ts';
import { keysOfTermsWith, type TermPart } from './vocabulary.ts';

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

function addPostings({ records, postings }: Segment, key: number, found: Posting[]): void {
  const bucket = bucketBytes(postings, bucketOf(key, postings.bucketBits));
  searchBucket(bucket, postings.bucketBits, key, (slot, mark) => found.push({ file: records[slot], mark }));
}

export class MemorySnapshot implements Snapshot {
  readonly stamp: string;
  readonly #changes: ReadonlyMap<string, FileContent | undefined>;
  readonly #base: Snapshot | undefined;
  readonly #leftOut: LeftOut | undefined;
  readonly #facts = new Map<IndexedFile, FileFacts>();
  readonly #segments: Segment[] = [];
  #indexed: IndexedFile[] | undefined;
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

  fileAt(path: string): IndexedFile | undefined {
    if (!this.#changes.has(path)) return this.#base?.fileAt(path);
    const record = this.#changes.get(path)?.record;
    return record?.skip ? undefined : record;
  }

  postings(key: number): readonly Posting[] {
    const found = this.#base?.postings(key).filter(({ file }) => this.#isUnchanged(file)) ?? [];
    for (const segment of this.#segments) addPostings(segment, key, found);
    return found;
  }

  postingsOfPart(part: TermPart): readonly Posting[] | undefined {
    const found = this.#base ? this.#base.postingsOfPart(part)?.filter(({ file }) => this.#isUnchanged(file)) : [];
    for (const segment of found ? this.#segments : [])
      for (const key of keysOfTermsWith(segment.postings.vocabulary, part)) addPostings(segment, key, found!);
    return found;
  }

  facts(file: IndexedFile): FileFacts {
    return this.#facts.get(file) ?? this.#base!.facts(file);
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
