// The structural difference between two versions, as plain data.
import { signatureOf } from '../../query/excerpt.ts';
import { type Place, placeOf } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import type { SkippedFile, Snapshot } from '../../snapshot.ts';
import type { ChangedFile, Comparison } from '../versions/compare.ts';
import { changedDefinitions, type DefinitionChange } from './definitions.ts';
import { type CallEdge, changedEdges } from './edges.ts';

export type ChangeKind = 'added' | 'removed' | 'renamed' | 'moved' | 'signature' | 'body';

export interface SymbolChange {
  changes: ChangeKind[];
  before?: Place & { signature: string };
  after?: Place & { signature: string };
}

export interface StructuralDiff {
  files: Omit<ChangedFile, 'id'>[];
  symbols: SymbolChange[];
  calls: { added: CallEdge[]; removed: CallEdge[] };
  /** The files whose imports or top-level statements differ. */
  changedOutside: string[];
  /** The changed files that one side or both could not be read in. */
  unread: SkippedFile[];
}

function kindsOf({ before, after, isRenamed, isMoved, hasNewSignature, hasNewBody }: DefinitionChange): ChangeKind[] {
  const holds = {
    added: !before,
    removed: !after,
    renamed: isRenamed,
    moved: isMoved,
    signature: hasNewSignature,
    body: hasNewBody,
  };
  return (Object.keys(holds) as ChangeKind[]).filter((kind) => holds[kind]);
}

function describe(snapshot: Snapshot, definition: Definition | undefined): SymbolChange['before'] {
  return definition && { ...placeOf(definition), signature: signatureOf(snapshot, definition) };
}

/** The changed files that are skipped on either side. */
export function unreadChanges({ before, after, files }: Comparison): SkippedFile[] {
  const reasons = new Map([...before.skipped(), ...after.skipped()].map(({ path, reason }) => [path, reason]));
  return files.flatMap(({ path }) => (reasons.has(path) ? { path, reason: reasons.get(path)! } : []));
}

export function diffOf(comparison: Comparison): StructuralDiff {
  const { before, after, files } = comparison;
  const definitions = changedDefinitions(comparison);
  return {
    files: files.map(({ path, status }) => ({ path, status })),
    symbols: definitions.changes.map((change) => ({
      changes: kindsOf(change),
      before: describe(before, change.before),
      after: describe(after, change.after),
    })),
    calls: changedEdges(comparison, definitions),
    changedOutside: definitions.changedOutside,
    unread: unreadChanges(comparison),
  };
}
