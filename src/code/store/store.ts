import fs from 'node:fs';
import { LRUCache } from 'lru-cache';
import { FileFacts } from '../scan/facts.ts';
import type { Posting } from '../snapshot.ts';
import { checksumOf } from './checksum.ts';
import { asBuffer } from './content.ts';
import { bucketId, BUSY_TIMEOUT_MS, type Database, openDatabase, UnusableIndex } from './database.ts';
import { FileTable } from './file-table.ts';
import { Manifest } from './manifest.ts';
import { bucketOf, searchBucket } from './postings.ts';
import type { FileRecord, StoredFile } from './record.ts';
import { type SearchedSegment, slotsHolding } from './term-search.ts';
import type { TermPart } from './vocabulary.ts';
import { IndexWriter } from './writer.ts';

/** A server keeps an index of this size in memory, whole. That is well within what the cache of facts holds. */
const RESIDENT_BYTES = 12 * 2 ** 20;
const CACHED_FACTS_BYTES = 48 * 2 ** 20;
/** A write takes small segments along only up to this much text, so that it stays short. */
const MAX_MERGED_BYTES = 4 * 2 ** 20;
const ALWAYS_MERGED_BYTES = 64 * 2 ** 10;

interface Segment {
  generation: number;
  bucketBits: number;
  salt: number;
  manifest: Manifest;
  /** Only while the index is resident. */
  buckets?: Uint8Array[];
  /** Read when it is first needed. */
  vocabulary?: Uint8Array;
}

/** Roughly what it costs to read and scan files, in bytes. */
export const scanCost = (bytes: number, files = 1): number => 1024 * files + bytes;

function checked(bytes: unknown, checksum: unknown, seed = 0): Uint8Array {
  if (!(bytes instanceof Uint8Array) || checksumOf(bytes, seed) !== checksum) throw new UnusableIndex('damaged');
  return bytes;
}

const statOf = (file: string): fs.Stats | undefined => fs.statSync(file, { throwIfNoEntry: false });

/**
 * An open index. Files come in segments, which are written once: a change empties the file's slot and adds a small
 * segment. The records of all files are kept in memory; facts and postings are read when asked for.
 */
export class IndexStore {
  files = new FileTable([]);
  /** Goes up with each write by any process. */
  generation = -1;
  readonly #file: string;
  readonly #identity: number | undefined;
  readonly #id: string | undefined;
  #connection: Database | undefined;
  /** The file as it was when all of it was last in memory. */
  #residentAs: fs.Stats | undefined;
  readonly #segments = new Map<number, Segment>();
  readonly #restated = new Set<string>();
  readonly #facts = new LRUCache<StoredFile, FileFacts>({
    maxSize: CACHED_FACTS_BYTES,
    sizeCalculation: (facts) => facts.byteLength + 1024,
  });
  #passing: { file: StoredFile; facts: FileFacts } | undefined;

  /** The first read throws `UnusableIndex` unless the file was built for the trust record with this id. */
  constructor(file: string, id: string | undefined) {
    this.#file = file;
    this.#id = id;
    this.#identity = statOf(file)?.ino;
  }

  get #database(): Database {
    return (this.#connection ??= openDatabase(this.#file, this.#id));
  }

  /** Whether a rebuild has put another file in this one's place, or it was removed. */
  isReplaced(): boolean {
    return statOf(this.#file)?.ino !== this.#identity;
  }

  /**
   * Holds the index still until `endRead`, and returns the paths whose records have changed since an earlier read.
   * `beforeRead` is told how many slots the index has, before their records are read.
   */
  beginRead(beforeRead?: (slots: number) => void): string[] {
    this.#residentAs = undefined;
    this.#database.prepare('BEGIN').run();
    return this.#catchUp(beforeRead);
  }

  /** Readies the table of paths, and reads a small index into memory. Call it between `beginRead` and `endRead`. */
  makeResident(): void {
    this.files.fill();
    const stats = statOf(this.#file);
    this.#residentAs = undefined;
    if (!stats || stats.size > RESIDENT_BYTES || stats.ino !== this.#identity) return;
    const indexed = this.#readAllFacts();
    for (const [id, segment] of this.#segments) {
      segment.buckets ??= this.#readBuckets(id, segment);
      segment.vocabulary ??= this.#readVocabulary(id, segment);
    }
    if (this.#facts.size === indexed) this.#residentAs = stats;
  }

  /**
   * Whether questions can be answered from memory, with no read begun. A write that the file's times do not show is
   * harmless: what is in memory is still whole, and it is compared with the tree as ever.
   */
  isResident(): boolean {
    const before = this.#residentAs;
    const now = before && statOf(this.#file);
    return now !== undefined && now.ino === before!.ino && now.ctimeMs === before!.ctimeMs && now.size === before!.size;
  }

  endRead(): void {
    this.#connection?.rollBack();
  }

  #storedGeneration(): number {
    const row = this.#database.prepare('SELECT generation FROM meta').get();
    if (!row) throw new UnusableIndex('damaged');
    return row[0];
  }

  #catchUp(beforeRead?: (slots: number) => void): string[] {
    const generation = this.#storedGeneration();
    if (generation === this.generation) return [];
    const select = 'SELECT json_group_array(json_array(id, generation, bucket_bits, salt, slots)) FROM segments';
    const rows = JSON.parse(this.#database.prepare(select).get()[0]) as number[][];
    const current = new Set(rows.map(([id]) => id));
    const changed = rows.filter(([id, written]) => this.#segments.get(id)?.generation !== written);
    beforeRead?.(rows.reduce((sum, row) => sum + row.at(-1)!, 0));
    const packed = changed.map(([id]) => this.#readManifest(id));
    const exchanged: StoredFile[][] = [];
    for (const [id, { manifest }] of this.#segments) {
      if (!current.has(id) && this.#segments.delete(id)) exchanged.push(manifest.files());
    }
    for (const [at, [id, written, bucketBits, salt]] of changed.entries()) {
      const known = this.#segments.get(id);
      const manifest = new Manifest(packed[at]);
      if (this.generation >= 0) exchanged.push(known ? manifest.succeed(known.manifest) : manifest.files());
      this.#segments.set(id, { ...known, generation: written, bucketBits, salt, manifest });
    }
    this.generation = generation;
    this.files = new FileTable(Array.from(this.#segments.values(), ({ manifest }) => manifest));
    const files = exchanged.flat();
    for (const file of files) this.#facts.delete(file);
    return files.map((file) => file.path);
  }

  #readManifest(id: number): Uint8Array {
    const row = this.#database.prepare('SELECT data, checksum FROM manifests WHERE segment = ?').get(id);
    return checked(row?.[0], row?.[1]);
  }

  /** What `sync/tree.ts` saved with the records. */
  listing(): string | undefined {
    const row = this.#database.prepare('SELECT data, checksum FROM listing').get();
    return row && asBuffer(checked(row[0], row[1])).toString();
  }

  /** Reads all that a question could, and throws `UnusableIndex` at the first damage. */
  verify(): void {
    this.listing();
    this.#readAllFacts();
    for (const [id, segment] of this.#segments) {
      this.#readBuckets(id, segment);
      this.#readVocabulary(id, segment);
    }
  }

  /** Returns how many files have facts. */
  #readAllFacts(): number {
    const indexed = this.files.values().filter((file) => !file.skip);
    for (const file of indexed) this.facts(file);
    return indexed.length;
  }

  #readBuckets(id: number, { bucketBits, salt }: Segment): Uint8Array[] {
    return Array.from({ length: 2 ** bucketBits }, (_, bucket) => this.#bucket(id, bucket, salt));
  }

  #bucket(segment: number, bucket: number, salt: number): Uint8Array {
    const row = this.#database
      .prepare('SELECT data, checksum FROM buckets WHERE id = ?')
      .get(bucketId(segment, bucket));
    return checked(row?.[0], row?.[1], salt + bucket);
  }

  #readVocabulary(id: number, { salt }: Segment): Uint8Array {
    const row = this.#database.prepare('SELECT data, checksum FROM vocabularies WHERE segment = ?').get(id);
    return checked(row?.[0], row?.[1], salt);
  }

  #search(id: number, segment: Segment, key: number, found: (slot: number, mark: number) => void): void {
    const bucket = bucketOf(key, segment.bucketBits);
    searchBucket(segment.buckets?.[bucket] ?? this.#bucket(id, bucket, segment.salt), segment.bucketBits, key, found);
  }

  postings(key: number): Posting[] {
    const found: Posting[] = [];
    for (const [id, segment] of this.#segments) {
      this.#search(id, segment, key, (slot, mark) => {
        const file = segment.manifest.fileAt(slot);
        if (file) found.push({ file, mark });
      });
    }
    return found;
  }

  filesWithTerms(parts: readonly TermPart[]): StoredFile[] {
    const files: StoredFile[] = [];
    for (const [id, segment] of this.#segments) {
      const { manifest } = segment;
      const searched: SearchedSegment = {
        slots: manifest.slots,
        sizeAt: (slot) => manifest.sizeAt(slot),
        search: (key, found) => this.#search(id, segment, key, found),
        vocabulary: () => (segment.vocabulary ??= this.#readVocabulary(id, segment)),
      };
      for (const slot of slotsHolding(searched, parts)) {
        const file = manifest.fileAt(slot);
        if (file && !file.skip) files.push(file);
      }
    }
    return files;
  }

  facts(file: StoredFile, isPassing = false): FileFacts {
    const known = this.#facts.get(file) ?? (this.#passing?.file === file ? this.#passing.facts : undefined);
    if (known) return known;
    const blob = this.#database.prepare('SELECT data FROM facts WHERE id = ?').get(file.factsId)?.[0];
    const facts = new FileFacts(file.path, checked(blob, file.factsChecksum));
    // What goes through the cache grows old, and only a full collection frees it.
    if (isPassing && this.#facts.calculatedSize > CACHED_FACTS_BYTES / 2) this.#passing = { file, facts };
    else this.#facts.set(file, facts);
    return facts;
  }

  /** Notes that a file has new timestamps and the same content. The next write saves that. */
  restate(file: StoredFile, record: FileRecord): void {
    Object.assign(file, record, { wordCount: file.wordCount });
    this.#restated.add(file.path);
  }

  get hasUnsavedStates(): boolean {
    return this.#restated.size > 0;
  }

  /**
   * The files of the small segments that a write of this cost should scan again, so that they end up in one. A segment
   * is taken along by about as much text as it holds, which keeps their number logarithmic.
   */
  pathsToMerge(cost: number): string[] {
    const bySize = this.files.manifests
      .map((manifest) => ({ manifest, size: scanCost(manifest.totals.bytes, manifest.totals.files) }))
      .sort((a, b) => a.size - b.size);
    const paths = [];
    let merged = 0;
    for (const { manifest, size } of bySize) {
      if (size > 2 * (cost + merged) + ALWAYS_MERGED_BYTES || merged + size > cost + MAX_MERGED_BYTES) break;
      merged += size;
      for (const file of manifest.files()) paths.push(file.path);
    }
    return paths;
  }

  /**
   * Drops the records of `paths` and lets `add` write new ones, all or nothing. Returns false, having done nothing, if
   * another process has written since the last read.
   */
  async write(
    paths: ReadonlySet<string>,
    patienceMs: number,
    listing: string | undefined,
    add: (writer: IndexWriter) => Promise<void>,
  ): Promise<boolean> {
    const database = this.#database;
    this.#residentAs = undefined;
    try {
      database.exec(`PRAGMA busy_timeout = ${patienceMs}; BEGIN EXCLUSIVE`);
      if (this.isReplaced() || this.#storedGeneration() !== this.generation) return false;
      const writer = new IndexWriter(database);
      const [leaving, restated] = [paths, this.#restated].map((each) =>
        [...each].flatMap((path) => this.files.locate(path) ?? []),
      );
      for (const [id, { manifest }] of this.#segments) {
        const isOwn = (place: { manifest: Manifest }) => place.manifest === manifest;
        const slots = leaving.filter(isOwn).map(({ slot }) => slot);
        if (slots.length > 0 || restated.some(isOwn)) writer.rewriteSegment(id, manifest, slots);
      }
      await add(writer);
      writer.saveListing(listing);
      database.exec('COMMIT');
      this.#restated.clear();
      return true;
    } finally {
      this.endRead();
      database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** Closes the file. A later read opens it again. */
  release(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }
}
