import { withoutOptimiser } from '../../base/engine.ts';
import type { FileRecord } from '../store/record.ts';
import { SegmentBuilder } from '../store/segment.ts';
import type { SegmentSink } from '../store/writer.ts';
import type { FileReader } from './reader.ts';

/** The start of a segment, scanned while another thread still looks for edits. It must hold too little to fill one. */
export class EarlyScan {
  readonly paths = new Set<string>();
  readonly #reader: FileReader;
  readonly #held: [FileRecord, Uint8Array][] = [];
  readonly #sink: SegmentSink = {
    add: (record, facts) => this.#held.push([record, new Uint8Array(facts)]),
    seal: () => {},
  };
  readonly #builder = new SegmentBuilder(this.#sink);

  constructor(reader: FileReader) {
    this.#reader = reader;
  }

  add(path: string): void {
    const content = this.paths.has(path) ? undefined : this.#reader.peek(path);
    this.paths.add(path);
    if (content) withoutOptimiser(() => this.#builder.add(content));
  }

  /** Hands over what it has scanned, and gives the builder that goes on with the segment. */
  pourInto(sink: SegmentSink): SegmentBuilder {
    for (const [record, facts] of this.#held) sink.add(record, facts);
    Object.assign(this.#sink, sink);
    return this.#builder;
  }
}
