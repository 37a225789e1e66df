// A thread that helps with a large build. Only the main thread writes to the index.
import { parentPort, workerData } from 'node:worker_threads';
import type { Postings } from '../store/postings.ts';
import { SegmentBuilder } from '../store/segment.ts';
import { FileReader } from './reader.ts';
import { scanNext, type ScanQueue, type WorkerReport, type WorkerSetup } from './scan-queue.ts';

const REPORT_BYTES = 512 * 2 ** 10;

const { root, settings } = workerData as WorkerSetup;
const emptyReport = (facts: Uint8Array): WorkerReport => ({ records: [], factsEnds: [], facts });
let report = emptyReport(new Uint8Array(REPORT_BYTES));

/** The bytes are copied: once a thread has moved a buffer, V8 checks for that at each use of any typed array. */
function send(nextBytes: number, more?: { postings?: Postings; isLast?: boolean }): void {
  parentPort!.postMessage({ ...report, ...more });
  report = emptyReport(nextBytes === report.facts.length ? report.facts : new Uint8Array(nextBytes));
}

const builder = new SegmentBuilder({
  add(record, facts) {
    if ((report.factsEnds.at(-1) ?? 0) + facts.length > report.facts.length) send(Math.max(REPORT_BYTES, facts.length));
    const start = report.factsEnds.at(-1) ?? 0;
    report.facts.set(facts, start);
    report.factsEnds.push(start + facts.length);
    report.records.push(record);
  },
  seal: (postings) => send(REPORT_BYTES, { postings }),
});

parentPort!.once('message', (queue: ScanQueue) => {
  const reader = new FileReader(root, settings);
  while (scanNext(queue, reader, builder));
  builder.finish();
  send(0, { isLast: true });
});
