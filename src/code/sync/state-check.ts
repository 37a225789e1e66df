// Compares every indexed file's size, times and inode with its record. In a large tree that is most of a command's
// time, so a second thread starts from the far end. Nothing waits for it: what it has not told of is checked here.
import type { MessagePort, Worker } from 'node:worker_threads';
import { startWorker } from '../../base/self.ts';
import type { Manifest } from '../store/manifest.ts';
import { changedIn, prefixFor } from './file-state.ts';

/** Fewer are checked before a thread has started. */
const FILES_WORTH_A_WORKER = 25_000;

export interface StateWork {
  prefix: string;
  /** In memory that the threads share. */
  manifests: Uint8Array[];
  port: MessagePort;
}

/** The paths that have changed in one of those manifests. */
export type StateReport = [manifest: number, paths: string[]];

const threads = () => process.getBuiltinModule('node:worker_threads');

function shared({ packed }: Manifest): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(packed.length));
  copy.set(packed);
  return copy;
}

export class StateCheck {
  readonly #prefix: string;
  #manifests: readonly Manifest[] = [];
  #worker: Worker | undefined;
  #reports: MessagePort | undefined;

  constructor(root: string) {
    this.#prefix = prefixFor(root);
  }

  /** A thread takes as long to start as the manifests take to read, so call this first. */
  prepare(files: number): void {
    if (files >= FILES_WORTH_A_WORKER) this.#worker ??= startWorker('state-worker').on('error', () => {});
  }

  start(manifests: readonly Manifest[]): void {
    this.#manifests = manifests;
    if (!this.#worker) return;
    const { port1, port2: port } = new (threads().MessageChannel)();
    this.#reports = port1;
    const work: StateWork = { prefix: this.#prefix, manifests: manifests.map(shared), port };
    this.#worker.postMessage(work, [port]);
  }

  /** Gives them in batches, as either thread finds them. */
  *changedPaths(): Generator<string[]> {
    for (let next = 0, end = this.#manifests.length; next < end;) {
      const report: StateReport | undefined = this.#reports && threads().receiveMessageOnPort(this.#reports)?.message;
      if (report) end = report[0];
      yield report ? report[1] : changedIn(this.#prefix, this.#manifests[next++]);
    }
  }

  stop(): void {
    void this.#worker?.terminate();
    this.#reports?.close();
    this.#worker = this.#reports = undefined;
  }
}
