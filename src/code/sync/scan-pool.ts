import type { Worker } from 'node:worker_threads';
import { tuneForBuild } from '../../base/engine.ts';
import { startWorker } from '../../base/self.ts';
import type { FileRecord } from '../store/record.ts';
import { SegmentBuilder } from '../store/segment.ts';
import type { IndexWriter, SegmentSink } from '../store/writer.ts';
import type { EarlyScan } from './early-scan.ts';
import type { FileReader } from './reader.ts';
import { scanNext, type ScanQueue, type WorkerReport, type WorkerSetup } from './scan-queue.ts';

/** Below this, a worker's start and its own warm-up of the scanner cost more than it saves. */
const FILES_WORTH_A_WORKER = 1500;
const BYTES_WORTH_A_WORKER = 16 * 2 ** 20;
const FILES_WORTH_TUNING = 100;
const FILES_OF_LONG_BUILD = 20_000;
const MAX_THREADS = 8;
const TURN_MS = 20;

interface ScanOptions {
  /** Files that go into the index too, and need no scan. */
  early?: EarlyScan;
  onScanned?(record: FileRecord, total: number): void;
}

const cores = (): number => process.getBuiltinModule('node:os').availableParallelism();

/** `size` is 1 where a worker begins to pay. On two cores it pays later, since it takes the optimiser's core. */
function workersFor(size: number, { root, settings }: FileReader): Worker[] | undefined {
  if (size < 1 || (size < 2 && !settings.threads && cores() === 2)) return undefined;
  const threads = Math.ceil(settings.threads) || Math.min(cores(), MAX_THREADS);
  const workerData: WorkerSetup = { root, settings };
  return Array.from({ length: threads - 1 }, () => startWorker('scan-worker', workerData));
}

/** Sets a worker on the queue and passes what it finds to the sink. */
function employ(worker: Worker, queue: ScanQueue, sink: SegmentSink): Promise<void> {
  return new Promise((resolve, reject) => {
    worker.on('error', reject).on('message', ({ records, facts, factsEnds, postings, isLast }: WorkerReport) => {
      try {
        records.forEach((record, at) => sink.add(record, facts.subarray(factsEnds[at - 1] ?? 0, factsEnds[at])));
        if (postings) sink.seal(postings);
        if (isLast) resolve();
      } catch (error) {
        worker.removeAllListeners('message');
        reject(error);
      }
    });
    worker.postMessage(queue);
  });
}

/** Scans files into the index, on this thread and on as many more as pay. */
export async function scanInto(
  writer: IndexWriter,
  reader: FileReader,
  found: Iterable<string>,
  { early, onScanned }: ScanOptions,
): Promise<void> {
  const paths: string[] = [];
  let workers: Worker[] | undefined;
  try {
    // Workers start up while the walk goes on.
    for (const path of found)
      if (paths.push(path) % FILES_WORTH_A_WORKER === 0)
        workers ??= workersFor(paths.length / FILES_WORTH_A_WORKER, reader);
    if (paths.length >= FILES_WORTH_TUNING) tuneForBuild(paths.length >= FILES_OF_LONG_BUILD);
    const queue = { paths, next: new Int32Array(new SharedArrayBuffer(4)) };
    const scanned = { files: 0, bytes: 0 };
    const openSink = () =>
      writer.openSink((record) => {
        scanned.files++;
        scanned.bytes += record.skip ? 0 : record.size;
        onScanned?.(record, paths.length);
      });

    let helpers: Promise<unknown> | undefined;
    let hasFailed = false;
    const builder = early?.pourInto(openSink()) ?? new SegmentBuilder(openSink());
    for (let isLeft = true; isLeft && !hasFailed; await new Promise(setImmediate)) {
      const bytesLeft = (scanned.bytes / scanned.files) * (paths.length - scanned.files);
      workers ??= workersFor(bytesLeft / BYTES_WORTH_A_WORKER || 0, reader);
      if (workers && !helpers) {
        helpers = Promise.all(workers.map((worker) => employ(worker, queue, openSink())));
        helpers.catch(() => (hasFailed = true));
      }
      for (const end = Date.now() + TURN_MS; isLeft && Date.now() < end;) isLeft = scanNext(queue, reader, builder);
      if (!isLeft) builder.finish();
    }
    await helpers;
  } finally {
    for (const worker of workers ?? []) void worker.removeAllListeners('message').terminate();
  }
}
