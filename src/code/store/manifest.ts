// The records of one segment's files, by slot: totals, a table of numbers, then the paths end to end. A file that has
// left keeps its slot, since postings refer to slots. Records become objects only when asked for, as few are.
import { checksumOf } from './checksum.ts';
import { type FileState, SKIP_REASONS, type StoredFile } from './record.ts';

const enum Column {
  Size,
  Modified,
  Changed,
  Inode,
  Hash,
  WordCount,
  /** The place in `SKIP_REASONS`, or below zero. */
  Skip,
  IsForced,
  FactsId,
  FactsChecksum,
  /** Below zero once the file has left. */
  PathKey,
  PathEnd,
  Count,
}

const HEADER_NUMBERS = 5;

export const pathKey = (path: string): number => checksumOf(path);

function writeRow(rows: Float64Array, slot: number, file: StoredFile): void {
  const { size, modified, changed, inode, hash, wordCount, factsId, factsChecksum } = file;
  const skip = file.skip ? SKIP_REASONS.indexOf(file.skip) : -1;
  const row = [size, modified, changed, inode, hash, wordCount, skip, Number(file.isForced), factsId, factsChecksum];
  rows.set(row, slot * Column.Count);
}

/** Adds the totals up as it packs, since every command would otherwise do so for every file. */
function joined(rows: Float64Array, paths: Uint8Array): Uint8Array {
  let [files, bytes, hash] = [0, 0, 0];
  const skippedSlots = [];
  for (let at = 0; at < rows.length; at += Column.Count) {
    if (rows[at + Column.PathKey] < 0) continue;
    files++;
    hash += rows[at + Column.Hash];
    if (rows[at + Column.Skip] < 0) bytes += rows[at + Column.Size];
    else skippedSlots.push(at / Column.Count);
  }
  const header = Float64Array.of(rows.length / Column.Count, files, bytes, hash, skippedSlots.length, ...skippedSlots);
  return Buffer.concat([new Uint8Array(header.buffer), new Uint8Array(rows.buffer), paths]);
}

export function packManifest(files: StoredFile[]): Uint8Array {
  const rows = new Float64Array(files.length * Column.Count);
  let pathEnd = 0;
  files.forEach((file, slot) => {
    writeRow(rows, slot, file);
    rows[slot * Column.Count + Column.PathKey] = pathKey(file.path);
    rows[slot * Column.Count + Column.PathEnd] = pathEnd += file.path.length;
  });
  return joined(rows, Buffer.from(files.map((file) => file.path).join('')));
}

export class Manifest {
  readonly packed: Uint8Array;
  readonly slots: number;
  /** Of the files that have not left: how many they are, their bytes of text, and their hashes added up. */
  readonly totals: { files: number; bytes: number; hash: number };
  readonly skippedSlots: number[];
  readonly #rows: Float64Array;
  readonly #pathBytes: Buffer;
  #decodedPaths: string | undefined;
  readonly #files: (StoredFile | undefined)[] = [];

  constructor(packed: Uint8Array) {
    const { buffer, byteOffset, length } = (this.packed = packed);
    const numbers = new Float64Array(buffer, byteOffset, Math.floor(length / Float64Array.BYTES_PER_ELEMENT));
    const [slots, files, bytes, hash, skipped] = numbers;
    const rowsAt = HEADER_NUMBERS + skipped;
    this.slots = this.#files.length = slots;
    this.totals = { files, bytes, hash };
    this.skippedSlots = [...numbers.subarray(HEADER_NUMBERS, rowsAt)];
    this.#rows = numbers.subarray(rowsAt, rowsAt + slots * Column.Count);
    const pathsAt = this.#rows.byteOffset + this.#rows.byteLength;
    this.#pathBytes = Buffer.from(buffer, pathsAt, byteOffset + length - pathsAt);
  }

  get #paths(): string {
    return (this.#decodedPaths ??= this.#pathBytes.toString());
  }

  /** Below zero if the slot's file has left. */
  pathKeyAt(slot: number): number {
    return this.#rows[slot * Column.Count + Column.PathKey];
  }

  pathAt(slot: number): string {
    const end = slot * Column.Count + Column.PathEnd;
    return this.#paths.slice(slot === 0 ? 0 : this.#rows[end - Column.Count], this.#rows[end]);
  }

  sizeAt(slot: number): number {
    return this.#rows[slot * Column.Count + Column.Size];
  }

  stateAt(slot: number): FileState {
    const rows = this.#rows;
    const at = slot * Column.Count;
    return {
      size: rows[at + Column.Size],
      modified: rows[at + Column.Modified],
      changed: rows[at + Column.Changed],
      inode: rows[at + Column.Inode],
    };
  }

  /** Always the same object for one file. */
  fileAt(slot: number): StoredFile | undefined {
    return this.#files[slot] ?? (this.pathKeyAt(slot) >= 0 ? (this.#files[slot] = this.#read(slot)) : undefined);
  }

  #read(slot: number): StoredFile {
    const rows = this.#rows;
    const at = slot * Column.Count;
    return {
      path: this.pathAt(slot),
      size: rows[at + Column.Size],
      modified: rows[at + Column.Modified],
      changed: rows[at + Column.Changed],
      inode: rows[at + Column.Inode],
      hash: rows[at + Column.Hash],
      wordCount: rows[at + Column.WordCount],
      skip: rows[at + Column.Skip] >= 0 ? SKIP_REASONS[rows[at + Column.Skip]] : undefined,
      isForced: rows[at + Column.IsForced] === 1,
      factsId: rows[at + Column.FactsId],
      factsChecksum: rows[at + Column.FactsChecksum],
    };
  }

  /** The files that have not left, of those in the slots that `picks`. */
  files(picks?: (slot: number) => boolean): StoredFile[] {
    const files = [];
    for (let slot = 0; slot < this.slots; slot++) {
      const file = picks?.(slot) === false ? undefined : this.fileAt(slot);
      if (file) files.push(file);
    }
    return files;
  }

  /** Of the files that have not left and were not skipped. */
  indexedPaths(): string[] {
    const paths = [];
    for (let slot = 0; slot < this.slots; slot++)
      if (this.pathKeyAt(slot) >= 0 && this.#rows[slot * Column.Count + Column.Skip] < 0) paths.push(this.pathAt(slot));
    return paths;
  }

  /** Takes over the objects of an earlier form of itself, and with them what is cached by them. Returns those that left. */
  succeed(earlier: Manifest): StoredFile[] {
    earlier.#files.forEach((file, slot) => {
      if (this.pathKeyAt(slot) >= 0) this.#files[slot] = Object.assign(file!, this.#read(slot));
    });
    return earlier.files((slot) => this.pathKeyAt(slot) < 0);
  }

  /** With what has been changed in its objects, and without the files in `leftSlots`. */
  pack(leftSlots: number[]): Uint8Array {
    const rows = this.#rows.slice();
    this.#files.forEach((file, slot) => writeRow(rows, slot, file!));
    for (const slot of leftSlots) rows[slot * Column.Count + Column.PathKey] = -1;
    return joined(rows, this.#pathBytes);
  }
}
