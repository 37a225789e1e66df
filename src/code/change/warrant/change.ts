import { counted } from '../../../base/words.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChanges } from '../diff/definitions.ts';
import type { ChangedFile } from '../versions/compare.ts';
import type { Evidence, Finding } from './evidence.ts';

/** What a condition is judged on. */
export interface Change extends DefinitionChanges {
  before: Snapshot;
  after: Snapshot;
  files: ChangedFile[];
  /** Whether the contract and the condition both take in a path. */
  isInScope(path: string): boolean;
}

/** A place that breaks a condition, or that leaves it undecided. */
export interface Fault {
  evidence: Evidence;
  isDecisive: boolean;
}

/** `noun` is what one fault is, and `fine` what to say when there is none. */
export function findingOf(faults: Fault[], names: string[], noun: [one: string, many: string], fine: string): Finding {
  // Of two faults at one place, the first is kept.
  const distinct = [
    ...new Map(
      faults.toReversed().map((fault) => [JSON.stringify(Object.values(fault.evidence).slice(0, 4)), fault]),
    ).values(),
  ];
  const decisive = distinct.filter((fault) => fault.isDecisive);
  const doubtful = distinct.filter((fault) => !fault.isDecisive);
  const parts = [
    ...(decisive.length > 0 ? [counted(decisive.length, ...noun)] : []),
    ...(doubtful.length > 0 ? [`${counted(doubtful.length, 'place')} cannot be judged`] : []),
  ];
  const byPlace = (a: Evidence, b: Evidence) =>
    a.file === b.file ? a.line - b.line || a.col - b.col : a.file < b.file ? -1 : 1;
  return {
    verdict: decisive.length > 0 ? 'open' : doubtful.length > 0 ? 'indeterminate' : 'closed',
    summary: parts.join(', and ') || fine,
    evidence: [decisive, doubtful].flatMap((group) => group.map((fault) => fault.evidence).sort(byPlace)),
    names: [...new Set(names)],
  };
}
