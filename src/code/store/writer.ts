import { checksumOf } from './checksum.ts';
import { bucketId, type Database } from './database.ts';
import { type Manifest, packManifest } from './manifest.ts';
import { bucketBytes, type Postings } from './postings.ts';
import type { FileRecord, StoredFile } from './record.ts';

/** Takes the files of one segment in slot order, then their postings. After that it starts the next segment. */
export interface SegmentSink {
  add(record: FileRecord, facts: Uint8Array): void;
  seal(postings: Postings): void;
}

/** Changes the index within a transaction that its caller holds. */
export class IndexWriter {
  readonly #database: Database;
  #generation: number | undefined;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Only a write that changes a record begins one, since that empties the caches of every server. */
  #newGeneration(): number {
    const next = 'UPDATE meta SET generation = generation + 1 RETURNING generation';
    return (this.#generation ??= this.#database.prepare(next).get()[0] as number);
  }

  /** Each write calls it, since a listing is true only of the records that were saved with it. */
  saveListing(listing: string | undefined): void {
    this.#database.exec('DELETE FROM listing');
    if (listing === undefined) return;
    const bytes = Buffer.from(listing);
    this.#database.prepare('INSERT INTO listing VALUES (?, ?)').run(checksumOf(bytes), bytes);
  }

  /** One for each thread that scans. `onFile` is told of each file that arrives. */
  openSink(onFile?: (record: FileRecord) => void): SegmentSink {
    const insertFacts = this.#database.prepare('INSERT INTO facts (data) VALUES (?)');
    let files: StoredFile[] = [];
    return {
      add: (record, facts) => {
        const factsId = record.skip ? 0 : Number(insertFacts.run(facts).lastInsertRowid);
        files.push(Object.assign(record, { factsId, factsChecksum: checksumOf(facts) }));
        onFile?.(record);
      },
      seal: (postings) => {
        this.#addSegment(files, postings);
        files = [];
      },
    };
  }

  #addSegment(files: StoredFile[], postings: Postings): void {
    const salt = Math.floor(Math.random() * 2 ** 30);
    const insert = this.#database.prepare('INSERT INTO segments (bucket_bits, salt, slots) VALUES (?, ?, ?)');
    const segment = Number(insert.run(postings.bucketBits, salt, files.length).lastInsertRowid);
    const insertBucket = this.#database.prepare('INSERT INTO buckets VALUES (?, ?, ?)');
    for (let bucket = 0; bucket < postings.counts.length; bucket++) {
      const bytes = bucketBytes(postings, bucket);
      insertBucket.run(bucketId(segment, bucket), checksumOf(bytes, salt + bucket), bytes);
    }
    const { vocabulary } = postings;
    this.#database
      .prepare('INSERT INTO vocabularies VALUES (?, ?, ?)')
      .run(segment, checksumOf(vocabulary, salt), vocabulary);
    this.#saveManifest(segment, packManifest(files));
  }

  /** Saves a segment's records, without the files in `leftSlots`. Their postings go with its last file. */
  rewriteSegment(segment: number, manifest: Manifest, leftSlots: number[]): void {
    const deleteFacts = this.#database.prepare('DELETE FROM facts WHERE id = ?');
    for (const slot of leftSlots) deleteFacts.run(manifest.fileAt(slot)!.factsId);
    if (leftSlots.length < manifest.totals.files) return this.#saveManifest(segment, manifest.pack(leftSlots));
    this.#newGeneration();
    this.#database.exec(`
      DELETE FROM segments WHERE id = ${segment};
      DELETE FROM manifests WHERE segment = ${segment};
      DELETE FROM vocabularies WHERE segment = ${segment};
      DELETE FROM buckets WHERE id >= ${bucketId(segment, 0)} AND id < ${bucketId(segment + 1, 0)}`);
  }

  #saveManifest(segment: number, bytes: Uint8Array): void {
    this.#database.prepare('REPLACE INTO manifests VALUES (?, ?, ?)').run(segment, checksumOf(bytes), bytes);
    this.#database.prepare('UPDATE segments SET generation = ? WHERE id = ?').run(this.#newGeneration(), segment);
  }
}
