// Compares every indexed file's size, times and inode with its record. In a large tree that is most of a command's
// time, so a second thread starts from the far end. Nothing waits for it: what it has not vouched for is checked here.
import type { Worker } from 'node:worker_threads';
import { startWorker } from '../../base/self.ts';
import { type Manifest, slotsIn } from '../store/manifest.ts';
import { isUnchangedAt, prefixFor } from './file-state.ts';

/** Fewer are checked before a thread has started. */
const FILES_WORTH_A_WORKER = 25_000;

export interface StateWork {
  prefix: string;
  manifests: Uint8Array[];
  /** For each slot, its record's hash once that has proved current. */
  vouched: Uint32Array;
}

export class StateCheck {
  readonly #prefix: string;
  #worker: Worker | undefined;
  #vouched: Uint32Array = new Uint32Array(0);

  constructor(root: string) {
    this.#prefix = prefixFor(root);
  }

  /** Call it with the packed manifests as soon as they are read. */
  start(manifests: Uint8Array[]): void {
    const slots = manifests.reduce((sum, manifest) => sum + slotsIn(manifest), 0);
    if (slots < FILES_WORTH_A_WORKER) return;
    this.#vouched = new Uint32Array(new SharedArrayBuffer(slots * Uint32Array.BYTES_PER_ELEMENT));
    const work: StateWork = { prefix: this.#prefix, manifests, vouched: this.#vouched };
    this.#worker = startWorker('state-worker', work).on('error', () => {});
  }

  changedPaths(manifests: readonly Manifest[]): string[] {
    const changed = [];
    let at = 0;
    for (const manifest of manifests) {
      for (let slot = 0; slot < manifest.slots; slot++) {
        const vouchedHash = this.#vouched[at++];
        if (vouchedHash !== 0 && vouchedHash === manifest.hashAt(slot)) continue;
        if (!isUnchangedAt(this.#prefix, manifest, slot)) changed.push(manifest.pathAt(slot));
      }
    }
    return changed;
  }

  stop(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
    this.#vouched = new Uint32Array(0);
  }
}
