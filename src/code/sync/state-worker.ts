// The second thread of `state-check.ts`.
import { workerData } from 'node:worker_threads';
import { Manifest } from '../store/manifest.ts';
import { isUnchangedAt } from './file-state.ts';
import type { StateWork } from './state-check.ts';

const { prefix, manifests, vouched } = workerData as StateWork;
let at = vouched.length;
for (const packed of manifests.toReversed()) {
  const manifest = new Manifest(packed);
  for (let slot = manifest.slots - 1; slot >= 0; slot--)
    vouched[--at] = isUnchangedAt(prefix, manifest, slot) ? manifest.hashAt(slot) : 0;
}
