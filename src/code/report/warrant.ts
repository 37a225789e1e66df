import { counted } from '../../base/words.ts';
import type { Evidence } from '../change/warrant/finding.ts';
import type { JudgedCondition, Unclaimed } from '../change/warrant/judge.ts';
import type { Certificate } from '../change/warrant/warrant.ts';
import { someOf } from './sites.ts';

const MAX_ROWS = 30;
const MAX_NAMED = 5;

function cut(rows: string[], omitted = 0): string[] {
  const more = Math.max(rows.length - MAX_ROWS, 0) + omitted;
  return [...rows.slice(0, MAX_ROWS), ...(more > 0 ? [`  (+${more} more; mend these and ask again)`] : [])];
}

function evidenceRow({ file, line, col, problem, sure }: Evidence): string {
  return `  ${sure ? '' : '? '}${[file, line, col].filter(Boolean).join(':')} ${problem}`;
}

function conditionRows({ kind, verdict, summary, evidence, evidence_omitted }: JudgedCondition): string[] {
  return [`${kind} ${verdict}: ${summary}`, ...cut(evidence.map(evidenceRow), evidence_omitted)];
}

function unclaimedRows(removed: Unclaimed[], added: Unclaimed[]): string[] {
  const rows = cut(removed.map(({ file, line, symbol }) => `  ${file}:${line} ${symbol}`));
  if (removed.length > 0)
    rows.unshift(`unclaimed open: no condition names ${counted(removed.length, 'removed definition')}`);
  if (added.length > 0)
    rows.push(
      `warning: no condition names the added ${someOf(
        added.map(({ symbol }) => symbol),
        MAX_NAMED,
      )}`,
    );
  return rows;
}

function unseenRows(unseen: Certificate['unseen']): string[] {
  const blocking = unseen.filter(({ blocks }) => blocks);
  if (blocking.length === 0) return [];
  return [
    `unseen indeterminate: ${counted(blocking.length, 'file')} could not be read; check by hand, or list in allow_unseen`,
    ...cut(blocking.map(({ path, reason, blocks }) => `  ${path} (${reason}): ${blocks}`)),
  ];
}

export function renderWarrant({ verdict, conditions, delta, unseen, contract_sha256 }: Certificate): string {
  const files = delta.files_added.length + delta.files_removed.length + delta.files_changed.length;
  return [
    `${verdict.toUpperCase()}: ${counted(files, 'file differs', 'files differ')}`,
    ...conditions.flatMap(conditionRows),
    ...(contract_sha256 === null ? [] : unclaimedRows(delta.unclaimed_removed, delta.unclaimed_added)),
    ...unseenRows(unseen),
  ].join('\n');
}
