// The map from keys to files, for one segment of files. Keys are hashes, so their low bits spread postings evenly over
// buckets, and one counting pass stands in for a sort. A bucket's number gives those bits, which leaves room for the
// file's slot in their place: a posting is one 32-bit word and one mark.

export const MAX_BUCKET_BITS = 12;
const MAX_SLOTS = 2 ** MAX_BUCKET_BITS;
const MAX_POSTINGS = 3_000_000;
const POSTINGS_PER_BUCKET = 512;
const POSTING_BYTES = 5;

export interface Postings {
  bucketBits: number;
  /** Each bucket's words and then its marks, padded to whole words. */
  data: Uint8Array;
  /** Where each bucket starts in `data`, and how many postings it holds. */
  starts: Uint32Array;
  counts: Uint32Array;
  /** See `vocabulary.ts`. */
  vocabulary: Uint8Array;
}

export const bucketOf = (key: number, bucketBits: number): number => key & ((1 << bucketBits) - 1);

export function bucketBytes({ data, starts, counts }: Postings, bucket: number): Uint8Array {
  return data.subarray(starts[bucket], starts[bucket] + counts[bucket] * POSTING_BYTES);
}

/** Calls `found` for each file in a bucket that holds `key`. */
export function searchBucket(
  bytes: Uint8Array,
  bucketBits: number,
  key: number,
  found: (slot: number, mark: number) => void,
): void {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / POSTING_BYTES);
  const wanted = key >> bucketBits;
  for (let at = 0; at < words.length; at++) {
    if (words[at] >> bucketBits === wanted) found(bucketOf(words[at], bucketBits), bytes[words.byteLength + at]);
  }
}

// The loops over all postings stand alone, so that each is optimised once and no code after it undoes that.

function countByBucket(keys: Int32Array, counts: Uint32Array): void {
  const mask = counts.length - 1;
  for (let at = 0; at < keys.length; at++) counts[keys[at] & mask]++;
}

function scatter(
  keys: Int32Array,
  marks: Uint8Array,
  slot: number,
  cursors: Uint32Array,
  words: Int32Array,
  data: Uint8Array,
): void {
  const mask = (cursors.length >> 1) - 1;
  for (let at = 0; at < keys.length; at++) {
    const cursor = (keys[at] & mask) << 1;
    words[cursors[cursor]++] = (keys[at] & ~mask) | slot;
    data[cursors[cursor + 1]++] = marks[at];
  }
}

/** Gathers the keys of file after file. A file's slot is its place in that order. */
export class PostingCollector {
  #keys = new Int32Array(0);
  #marks = new Uint8Array(0);
  #ends = [0];

  get isEmpty(): boolean {
    return this.#ends.length === 1;
  }

  get isFull(): boolean {
    return this.#ends.length > MAX_SLOTS || this.#ends.at(-1)! >= MAX_POSTINGS;
  }

  add(keys: Uint32Array, marks: Uint8Array): void {
    const start = this.#ends.at(-1)!;
    const end = start + keys.length;
    if (end > this.#keys.length) this.#grow(end + Math.min(end * 4, MAX_POSTINGS / 2));
    this.#keys.set(keys, start);
    this.#marks.set(marks, start);
    this.#ends.push(end);
  }

  #grow(capacity: number): void {
    const [keys, marks] = [this.#keys, this.#marks];
    [this.#keys, this.#marks] = [new Int32Array(capacity), new Uint8Array(capacity)];
    this.#keys.set(keys);
    this.#marks.set(marks);
  }

  /** The postings of the files so far. The next file starts a new segment. */
  finish(vocabulary: Uint8Array): Postings {
    const ends = this.#ends;
    this.#ends = [0];
    const [slots, total] = [ends.length - 1, ends.at(-1)!];
    const bucketBits = Math.min(MAX_BUCKET_BITS, Math.ceil(Math.log2(Math.max(slots, total / POSTINGS_PER_BUCKET))));
    const counts = new Uint32Array(2 ** bucketBits);
    countByBucket(this.#keys.subarray(0, total), counts);

    const starts = new Uint32Array(counts.length);
    const cursors = new Uint32Array(counts.length * 2);
    let size = 0;
    counts.forEach((count, bucket) => {
      starts[bucket] = size;
      cursors[bucket * 2] = size / 4;
      cursors[bucket * 2 + 1] = size + count * 4;
      size += Math.ceil((count * POSTING_BYTES) / 4) * 4;
    });
    const data = new Uint8Array(size);
    const words = new Int32Array(data.buffer);
    for (let slot = 0; slot < slots; slot++) {
      const [start, end] = [ends[slot], ends[slot + 1]];
      scatter(this.#keys.subarray(start, end), this.#marks.subarray(start, end), slot, cursors, words, data);
    }
    return { bucketBits, data, starts, counts, vocabulary };
  }
}
