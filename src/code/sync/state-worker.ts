// The second thread of `state-check.ts`.
import { parentPort } from 'node:worker_threads';
import { Manifest } from '../store/manifest.ts';
import { changedIn } from './file-state.ts';
import type { StateReport, StateWork } from './state-check.ts';

parentPort!.once('message', ({ prefix, manifests, port }: StateWork) => {
  for (let at = manifests.length - 1; at >= 0; at--)
    port.postMessage([at, changedIn(prefix, new Manifest(manifests[at]))] satisfies StateReport);
});
