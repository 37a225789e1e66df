import { LRUCache } from 'lru-cache';
import { perSnapshot } from './lookup.ts';
import { type Inspection, inspectFile } from './scan/inspect.ts';
import type { Snapshot } from './snapshot.ts';

const MAX_KEPT_TOKENS = 500_000;

const inspections = perSnapshot(
  () =>
    new LRUCache<string, Inspection>({ maxSize: MAX_KEPT_TOKENS, sizeCalculation: ({ tokens }) => tokens.length + 1 }),
);

/** A file of a snapshot in full detail. Nothing if it is not indexed. */
export function inspectionOf(snapshot: Snapshot, path: string): Inspection | undefined {
  const file = snapshot.fileAt(path);
  if (file === undefined) return undefined;
  const inspection = inspections(snapshot).get(path) ?? inspectFile(path, snapshot.source(file));
  inspections(snapshot).set(path, inspection);
  return inspection;
}
