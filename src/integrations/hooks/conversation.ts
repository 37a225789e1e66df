// Who reads a command's output, and whether they still hold what they read before. Agents that keep a transcript
// write a mark into it whenever they compact or rewind the history, so an ID that includes the last mark changes then.
import fs from 'node:fs';
import { digestOf } from '../../shell/digest.ts';

/** Only the last page of a transcript is read. Each new page starts a new conversation, so no mark is ever missed. */
const PAGE_BYTES = 1 << 20;

export interface Page {
  file: string;
  start: number;
  bytes: Buffer;
}

/** Nothing where the agent keeps no transcript, and so does not tell what its model has lost. */
export function lastPageOf(file: string | null | undefined): Page | undefined {
  const size = file ? fs.statSync(file, { throwIfNoEntry: false })?.size : undefined;
  if (!file || size === undefined) return undefined;
  const start = size - (size % PAGE_BYTES);
  const bytes = Buffer.allocUnsafe(size - start);
  const descriptor = fs.openSync(file, 'r');
  const length = fs.readSync(descriptor, bytes, 0, bytes.length, start);
  fs.closeSync(descriptor);
  return { file, start, bytes: bytes.subarray(0, length) };
}

/** `marks` are JSON, whose quotes are escaped wherever a message merely holds the same text. */
export function conversationIn(page: Page | undefined, marks: readonly string[], turn = ''): string | undefined {
  return page && digestOf([page.file, page.start, turn, ...marks.map((mark) => page.bytes.lastIndexOf(mark))].join());
}
