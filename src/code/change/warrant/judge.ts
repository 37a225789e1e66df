// The part of a warrant that depends only on what was read, and so can be cached.
import { findSubject } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import type { Snapshot } from '../../snapshot.ts';
import { changedDefinitions } from '../diff/definitions.ts';
import type { Comparison } from '../versions/compare.ts';
import { judgeCondition } from './conditions.ts';
import { type Condition, type Contract, matchesAny } from './contract.ts';
import { type Change, type Evidence, evidenceOf, type Verdict } from './finding.ts';

/** For each condition. */
const MAX_EVIDENCE = 200;

export interface JudgedCondition {
  index: number;
  kind: Condition['kind'];
  verdict: Verdict;
  summary: string;
  evidence: Evidence[];
  evidence_omitted: number;
}

export interface Unclaimed {
  symbol: string;
  file: string;
  line: number;
}

export interface Judgement {
  conditions: JudgedCondition[];
  added: Unclaimed[];
  removed: Unclaimed[];
  /** See `Finding`. */
  names: string[];
}

/** A name claims its definitions, their members and what lies inside them. */
function unclaimed(snapshot: Snapshot, definitions: Definition[], claims: string[]): Unclaimed[] {
  const claimed = claims.flatMap((name) => findSubject(snapshot, { name }).definitions);
  const isClaimed = (each: Definition | undefined): boolean =>
    each !== undefined &&
    (claimed.some(
      ({ name, line, file }) =>
        name === each.owner || (name === each.name && line === each.line && file.path === each.file.path),
    ) ||
      isClaimed(each.parent));
  return definitions
    .filter((each) => !isClaimed(each))
    .map(({ qualifiedName, file, line }) => ({ symbol: qualifiedName, file: file.path, line }));
}

export function scopeOf({ scope }: Contract): (path: string) => boolean {
  return (path) => !scope?.length || matchesAny(scope, path);
}

export function judgeChange(comparison: Comparison, contract: Contract): Judgement {
  const { before, after, files } = comparison;
  const change: Change = { before, after, files, ...changedDefinitions(comparison), isInScope: scopeOf(contract) };
  const findings = contract.conditions.map((condition) => judgeCondition(change, condition));
  const sideOf = (side: 'before' | 'after') =>
    change.changes
      .filter((each) => each.isRenamed || !each.before || !each.after)
      .flatMap((each) => each[side] ?? [])
      .filter((each) => change.isInScope(each.file.path));
  const claims = (kind: 'add' | 'remove', end: 'to' | 'from') =>
    contract.conditions.flatMap((each) => (each.kind === 'rename' ? each[end] : each.kind === kind ? each.name : []));
  return {
    conditions: findings.map(({ verdict, summary, faults }, index) => ({
      index,
      kind: contract.conditions[index].kind,
      verdict,
      summary,
      evidence: faults.slice(0, MAX_EVIDENCE).map((fault) => evidenceOf(after, fault)),
      evidence_omitted: Math.max(faults.length - MAX_EVIDENCE, 0),
    })),
    added: unclaimed(after, sideOf('after'), claims('add', 'to')),
    removed: unclaimed(before, sideOf('before'), claims('remove', 'from')),
    names: [...new Set(findings.flatMap(({ names }) => names))],
  };
}
