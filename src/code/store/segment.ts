import { TooLargeToScan } from '../scan/limits.ts';
import { scanFile } from '../scan/scan.ts';
import type { FileContent } from './content.ts';
import { PostingCollector } from './postings.ts';
import type { SegmentSink } from './writer.ts';

const UNSCANNED = { facts: new Uint8Array(0), keys: new Uint32Array(0), marks: new Uint8Array(0), wordCount: 0 };

/** A file that the scanner fails on is listed as skipped, so that it does not take the whole index with it. */
function scanOrSkip({ record, source }: FileContent): ReturnType<typeof scanFile> {
  try {
    return record.skip ? UNSCANNED : scanFile(record.path, source);
  } catch (error) {
    record.skip = error instanceof TooLargeToScan ? 'too dense' : 'scan failed';
    record.hash = 0;
    return UNSCANNED;
  }
}

/** Scans file after file into segments. The facts that the sink is given are valid only during the call. */
export class SegmentBuilder {
  readonly #sink: SegmentSink;
  readonly #collector = new PostingCollector();

  constructor(sink: SegmentSink) {
    this.#sink = sink;
  }

  add(content: FileContent): void {
    const { record } = content;
    const { facts, keys, marks, wordCount } = scanOrSkip(content);
    record.wordCount = wordCount;
    this.#sink.add(record, facts);
    this.#collector.add(keys, marks);
    if (this.#collector.isFull) this.finish();
  }

  finish(): void {
    if (!this.#collector.isEmpty) this.#sink.seal(this.#collector.finish());
  }
}
