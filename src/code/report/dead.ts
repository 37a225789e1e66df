import { counted } from '../../base/words.ts';
import type { DeadCode, DeadGroup, DeadPlace } from '../change/dead/dead.ts';
import { moreRow, placeRows, someOf, type Spelling } from './sites.ts';

const MAX_USERS = 3;

function labelOf({ kind, name, twins, usedBy }: DeadPlace): string {
  const lines = twins.map(({ firstLine, lastLine }) => (lastLine > firstLine ? `${firstLine}-${lastLine}` : firstLine));
  const also = lines.length > 0 ? `, also at ${lines.join(',')}` : '';
  return `${kind} ${name}${also}${usedBy.length > 0 ? ` (used by ${someOf(usedBy, MAX_USERS)})` : ''}`;
}

function listRows({ total, places }: DeadGroup, spell: Spelling): string[] {
  // The lines are those to delete, so they start at the decorators.
  const whole = places.map((place) => ({ ...place, line: place.firstLine }));
  return [...placeRows(whole, (place) => labelOf(place as DeadPlace)), ...moreRow(total - places.length, spell)];
}

function summaryRows({ files }: DeadGroup, spell: Spelling, limit: number): string[] {
  const fullest = files.toSorted((a, b) => b.count - a.count).slice(0, limit);
  return [...fullest.map(({ path, count }) => `  ${count} ${path}`), ...moreRow(files.length - fullest.length, spell)];
}

/** With `summaryLimit`, it counts by file instead of listing. */
export function renderDeadCode(dead: DeadCode, spell: Spelling, summaryLimit?: number): string {
  const noun = dead.functionsOnly ? 'function' : 'definition';
  const rowsOf = (group: DeadGroup): string[] =>
    summaryLimit === undefined ? listRows(group, spell) : summaryRows(group, spell, summaryLimit);
  const section = (group: DeadGroup, title: string): string[] =>
    group.total === 0 ? [] : [`${group.total} ${title}`, ...rowsOf(group)];
  const among = `among ${dead.checked}${dead.scope === '' ? '' : ` in ${dead.scope}`}`;
  return [
    dead.sure.total === 0
      ? `No surely dead ${noun}s ${among}`
      : `${counted(dead.sure.total, `surely dead ${noun}`)} ${among}`,
    ...rowsOf(dead.sure),
    ...(dead.sure.total > 0 && dead.unsearched.length > 0
      ? [`(not searched for uses: ${someOf(dead.unsearched, MAX_USERS)})`]
      : []),
    ...section(dead.exported, 'exported but unused here (other projects may use them)'),
    ...section(dead.testOnly, 'used only by tests'),
  ].join('\n');
}
