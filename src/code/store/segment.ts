import { TooLargeToScan } from '../scan/limits.ts';
import { scanFile, type Scanned } from '../scan/scan.ts';
import { withoutSecrets } from '../secrets.ts';
import type { FileContent } from './content.ts';
import { PostingCollector } from './postings.ts';
import { VocabularyCollector } from './vocabulary.ts';
import type { SegmentSink } from './writer.ts';

const UNSCANNED = { facts: new Uint8Array(0), keys: new Uint32Array(0), marks: new Uint8Array(0), wordCount: 0 };

/** A file that the scanner fails on is listed as skipped, so that it does not take the whole index with it. */
function scanOrSkip({ record, source }: FileContent, vocabulary: VocabularyCollector): Scanned {
  if (record.skip) return UNSCANNED;
  try {
    // The first scan's terms tell which few files are worth searching for secrets.
    const first = scanFile(record.path, source);
    const cleaned = withoutSecrets(record.path, source);
    const scanned = cleaned ? scanFile(record.path, cleaned) : first;
    vocabulary.add(cleaned ?? source);
    return scanned;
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
  #vocabulary = new VocabularyCollector();

  constructor(sink: SegmentSink) {
    this.#sink = sink;
  }

  add(content: FileContent): void {
    const { record } = content;
    const { facts, keys, marks, wordCount } = scanOrSkip(content, this.#vocabulary);
    record.wordCount = wordCount;
    this.#sink.add(record, facts);
    this.#collector.add(keys, marks);
    if (this.#collector.isFull) this.finish();
  }

  finish(): void {
    if (this.#collector.isEmpty) return;
    this.#sink.seal(this.#collector.finish(this.#vocabulary.finish()));
    this.#vocabulary = new VocabularyCollector();
  }
}
