export const SKIP_REASONS = [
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
