import type { Settings } from '../../workspace/settings.ts';
import type { Postings } from '../store/postings.ts';
import type { FileRecord } from '../store/record.ts';
import type { SegmentBuilder } from '../store/segment.ts';
import type { FileReader } from './reader.ts';

export interface WorkerSetup {
  root: string;
  settings: Settings;
}

/** The paths that all threads take from. */
export interface ScanQueue {
  paths: readonly string[];
  /** The position of the next path to take, in memory that the threads share. */
  next: Int32Array;
}

/** From a worker: files with their facts end to end, then perhaps the postings that close their segment. */
export interface WorkerReport {
  records: FileRecord[];
  factsEnds: number[];
  facts: Uint8Array;
  postings?: Postings;
  isLast?: boolean;
}

/** Scans the next file. Returns false when none is left. */
export function scanNext({ paths, next }: ScanQueue, reader: FileReader, builder: SegmentBuilder): boolean {
  const position = Atomics.add(next, 0, 1);
  if (position >= paths.length) return false;
  const content = reader.peek(paths[position]);
  if (content) builder.add(content);
  return true;
}
