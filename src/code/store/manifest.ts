// The records of one segment's files, by slot: a table of numbers, then the paths end to end. A file that has left keeps
// its slot, since postings refer to slots. Records become objects only when asked for, as most questions need few.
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

export const pathKey = (path: string): number => checksumOf(path);
export const slotsIn = (packed: Uint8Array): number => new Float64Array(packed.buffer, packed.byteOffset, 1)[0];

function writeRow(rows: Float64Array, slot: number, file: StoredFile): void {
  const { size, modified, changed, inode, hash, wordCount, factsId, factsChecksum } = file;
  const skip = file.skip ? SKIP_REASONS.indexOf(file.skip) : -1;
  const row = [size, modified, changed, inode, hash, wordCount, skip, Number(file.isForced), factsId, factsChecksum];
  rows.set(row, slot * Column.Count);
}

function joined(rows: Float64Array, paths: string): Uint8Array {
  const parts = [Float64Array.of(rows.length / Column.Count), rows].map(({ buffer }) => new Uint8Array(buffer));
  return Buffer.concat([...parts, Buffer.from(paths)]);
}

export function packManifest(files: StoredFile[]): Uint8Array {
  const rows = new Float64Array(files.length * Column.Count);
  let pathEnd = 0;
  files.forEach((file, slot) => {
    writeRow(rows, slot, file);
    rows[slot * Column.Count + Column.PathKey] = pathKey(file.path);
    rows[slot * Column.Count + Column.PathEnd] = pathEnd += file.path.length;
  });
  return joined(rows, files.map((file) => file.path).join(''));
}

export class Manifest {
  readonly slots: number;
  /** Of the files that have not left: how many they are, their bytes of text, and their hashes added up. */
  readonly totals = { files: 0, bytes: 0, hash: 0 };
  readonly skippedSlots: number[] = [];
  readonly #rows: Float64Array;
  readonly #paths: string;
  readonly #files: (StoredFile | undefined)[] = [];

  constructor(packed: Uint8Array) {
    const { buffer, byteOffset, length } = packed;
    const rowsAt = Float64Array.BYTES_PER_ELEMENT;
    this.slots = slotsIn(packed);
    const rows = (this.#rows = new Float64Array(buffer, byteOffset + rowsAt, this.slots * Column.Count));
    this.#paths = Buffer.from(buffer, byteOffset, length).toString('utf8', rowsAt + rows.byteLength);
    this.#files.length = this.slots;
    for (let at = 0; at < rows.length; at += Column.Count) {
      if (rows[at + Column.PathKey] < 0) continue;
      this.totals.files++;
      this.totals.hash += rows[at + Column.Hash];
      if (rows[at + Column.Skip] < 0) this.totals.bytes += rows[at + Column.Size];
      else this.skippedSlots.push(at / Column.Count);
    }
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

  hashAt(slot: number): number {
    return this.#rows[slot * Column.Count + Column.Hash];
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
    return joined(rows, this.#paths);
  }
}
