import { Memo, perSnapshot } from '../query/lookup.ts';
import { type Inspection, inspectFile } from '../scan/inspect.ts';
import type { Snapshot } from '../snapshot.ts';

const inspections = perSnapshot(() => new Memo<string, Inspection | undefined>());

/** A file of a snapshot in full detail. Nothing if it is not indexed. */
export function inspectionOf(snapshot: Snapshot, path: string): Inspection | undefined {
  return inspections(snapshot).get(path, () => {
    const file = snapshot.fileAt(path);
    return file && inspectFile(path, snapshot.source(file));
  });
}
