import { checksumOf } from './checksum.ts';
import { bucketId, type Database } from './database.ts';
import { bucketBytes, type Postings } from './postings.ts';
import { type FileRecord, type Manifest, packManifest, type StoredFile } from './record.ts';

/** Takes the files of one segment in slot order, then their postings. After that it starts the next segment. */
export interface SegmentSink {
  add(record: FileRecord, facts: Uint8Array): void;
  seal(postings: Postings): void;
}

/** Changes the index within a transaction that its caller holds. */
export class IndexWriter {
  readonly #database: Database;
  readonly #generation: number;

  constructor(database: Database) {
    this.#database = database;
    [this.#generation] = database.prepare('UPDATE meta SET generation = generation + 1 RETURNING generation').get();
  }

  /** One for each thread that scans. `onFile` is told of each file that arrives. */
  openSink(onFile?: (record: FileRecord) => void): SegmentSink {
    const insertFacts = this.#database.prepare('INSERT INTO facts (data) VALUES (?)');
    let manifest: Manifest = [];
    return {
      add: (record, facts) => {
        const factsId = record.skip ? 0 : Number(insertFacts.run(facts).lastInsertRowid);
        manifest.push(Object.assign(record, { factsId, factsChecksum: checksumOf(facts) }));
        onFile?.(record);
      },
      seal: (postings) => {
        this.#addSegment(manifest, postings);
        manifest = [];
      },
    };
  }

  #addSegment(manifest: Manifest, postings: Postings): void {
    const salt = Math.floor(Math.random() * 2 ** 30);
    const insert = this.#database.prepare('INSERT INTO segments (bucket_bits, salt) VALUES (?, ?)');
    const segment = Number(insert.run(postings.bucketBits, salt).lastInsertRowid);
    const insertBucket = this.#database.prepare('INSERT INTO buckets VALUES (?, ?, ?)');
    for (let bucket = 0; bucket < postings.counts.length; bucket++) {
      const bytes = bucketBytes(postings, bucket);
      insertBucket.run(bucketId(segment, bucket), checksumOf(bytes, salt + bucket), bytes);
    }
    const { vocabulary } = postings;
    this.#database
      .prepare('INSERT INTO vocabularies VALUES (?, ?, ?)')
      .run(segment, checksumOf(vocabulary, salt), vocabulary);
    this.#saveManifest(segment, manifest);
  }

  /** Saves a segment's records, without the files that `isDropped` picks. Their postings go with its last file. */
  rewriteSegment(segment: number, manifest: Manifest, isDropped: (file: StoredFile) => boolean): void {
    const deleteFacts = this.#database.prepare('DELETE FROM facts WHERE id = ?');
    const kept = manifest.map((file) => (file && isDropped(file) ? void deleteFacts.run(file.factsId) : file));
    if (kept.some(Boolean)) return this.#saveManifest(segment, kept);
    this.#database.exec(`
      DELETE FROM segments WHERE id = ${segment};
      DELETE FROM manifests WHERE segment = ${segment};
      DELETE FROM vocabularies WHERE segment = ${segment};
      DELETE FROM buckets WHERE id >= ${bucketId(segment, 0)} AND id < ${bucketId(segment + 1, 0)}`);
  }

  #saveManifest(segment: number, manifest: Manifest): void {
    const bytes = packManifest(manifest);
    this.#database.prepare('REPLACE INTO manifests VALUES (?, ?, ?)').run(segment, checksumOf(bytes), bytes);
    this.#database.prepare('UPDATE segments SET generation = ? WHERE id = ?').run(this.#generation, segment);
  }
}
