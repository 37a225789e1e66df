import { MemorySnapshot } from '../store/memory-snapshot.ts';
import type { FileRecord } from '../store/record.ts';
import type { FileReader } from './reader.ts';

/** A larger file would hold up a question that arrives meanwhile. */
const MAX_FILE_BYTES = 32 * 2 ** 10;
/** A project's first files are seldom its code, so the sample is spread. */
const SAMPLED_FILES = 150;

let hasRehearsed = false;

/** Scans some files for nothing while a server is idle. Cold, the scanner would slow the answer after the first edit. */
export async function rehearse(
  reader: FileReader,
  records: Iterable<FileRecord>,
  isIdle: () => boolean,
): Promise<void> {
  if (hasRehearsed) return;
  const small = [...records].filter(({ skip, size }) => !skip && size < MAX_FILE_BYTES);
  for (let at = 0; at < small.length; at += Math.ceil(small.length / SAMPLED_FILES)) {
    if (!isIdle()) return;
    new MemorySnapshot(new Map([[small[at].path, reader.peek(small[at].path)]]));
    await new Promise((resolve) => setTimeout(resolve).unref());
  }
  hasRehearsed = true;
}
