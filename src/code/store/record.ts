const SKIP_REASONS = [
  'binary',
  'minified',
  'too large',
  'secret',
  'link',
  'nested worktree',
  'unreadable',
  'too dense',
  'scan failed',
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** What tells, without reading a file, that it has not changed. */
export interface FileState {
  size: number;
  modified: number;
  /** NaN, which equals nothing, when the file was read so soon after a write that a second one might not show. */
  changed: number;
  inode: number;
}

/** What the index knows of a path, apart from its facts. A skipped file has one too, so that it is not read again. */
export interface FileRecord extends FileState {
  path: string;
  /** Of path and content. Zero for a skipped file. */
  hash: number;
  wordCount: number;
  skip: SkipReason | undefined;
  /** The `include` setting named it when it was read. */
  isForced: boolean;
}

export interface StoredFile extends FileRecord {
  factsId: number;
  factsChecksum: number;
}

/** A segment's files by slot. A file that has left keeps its slot, empty, since postings refer to slots. */
export type Manifest = (StoredFile | undefined)[];

const COLUMNS = 10;

/** Numbers first, then the paths. Loading this is several times faster than reading one row for each file. */
export function packManifest(manifest: Manifest): Uint8Array {
  const numbers = new Float64Array(1 + manifest.length * COLUMNS);
  numbers[0] = manifest.length;
  manifest.forEach((file, slot) => {
    if (!file) return;
    const { size, modified, changed, inode, hash, wordCount, factsId, factsChecksum } = file;
    const skip = file.skip ? SKIP_REASONS.indexOf(file.skip) : -1;
    const row = [size, modified, changed, inode, hash, wordCount, skip, Number(file.isForced), factsId, factsChecksum];
    numbers.set(row, 1 + slot * COLUMNS);
  });
  const paths = manifest.map((file) => file?.path ?? '').join('\0');
  return Buffer.concat([new Uint8Array(numbers.buffer), Buffer.from(paths)]);
}

export function unpackManifest({ buffer, byteOffset, length }: Uint8Array): Manifest {
  const count = new Float64Array(buffer, byteOffset, 1)[0];
  const numbers = new Float64Array(buffer, byteOffset, 1 + count * COLUMNS);
  const paths = Buffer.from(buffer, byteOffset, length).toString('utf8', numbers.byteLength).split('\0');
  return paths.map((path, slot) => {
    if (path === '') return undefined;
    const at = 1 + slot * COLUMNS;
    return {
      path,
      size: numbers[at],
      modified: numbers[at + 1],
      changed: numbers[at + 2],
      inode: numbers[at + 3],
      hash: numbers[at + 4],
      wordCount: numbers[at + 5],
      skip: numbers[at + 6] < 0 ? undefined : SKIP_REASONS[numbers[at + 6]],
      isForced: numbers[at + 7] === 1,
      factsId: numbers[at + 8],
      factsChecksum: numbers[at + 9],
    };
  });
}

/** The sum of the files' hashes, so that a change to one file needs no look at the others. */
export function stampOf(hashSum: number): string {
  return (hashSum >>> 0).toString(16).padStart(8, '0');
}

/** By code unit, which is the same order on every machine. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : a.path > b.path ? 1 : 0;
}

export function skippedAmong(records: Iterable<FileRecord>): { path: string; reason: SkipReason; size: number }[] {
  const skipped = [];
  for (const { path, skip, size } of records) if (skip) skipped.push({ path, reason: skip, size });
  return skipped.sort(byPath);
}
