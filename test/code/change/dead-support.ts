import { findDeadCode } from '../../../src/code/change/dead/dead.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';

export function deadIn(files: Record<string, string>, request = {}) {
  const snapshot = snapshotOf(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
  const dead = findDeadCode(snapshot, { limit: 1000, ...request });
  const [sure, exported, testOnly] = [dead.sure, dead.exported, dead.testOnly].map(({ places }) =>
    places.map(({ name }) => name),
  );
  return { sure, exported, testOnly };
}
