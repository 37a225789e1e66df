import { scanFile } from '../scan/scan.ts';
import type { FileContent } from './content.ts';
import { PostingCollector } from './postings.ts';
import type { SegmentSink } from './writer.ts';

const UNSCANNED = { facts: new Uint8Array(0), keys: new Uint32Array(0), marks: new Uint8Array(0), wordCount: 0 };

/** Scans file after file into segments. The facts that the sink is given are valid only during the call. */
export class SegmentBuilder {
  readonly #sink: SegmentSink;
  readonly #collector = new PostingCollector();

  constructor(sink: SegmentSink) {
    this.#sink = sink;
  }

  add({ record, source }: FileContent): void {
    const { facts, keys, marks, wordCount } = record.skip ? UNSCANNED : scanFile(record.path, source);
    record.wordCount = wordCount;
    this.#sink.add(record, facts);
    this.#collector.add(keys, marks);
    if (this.#collector.isFull) this.finish();
  }

  finish(): void {
    if (!this.#collector.isEmpty) this.#sink.seal(this.#collector.finish());
  }
}
