import { counted } from '../../base/words.ts';
import type { DeadCode, DeadGroup, DeadPlace } from '../change/dead/dead.ts';
import { moreRow, placeRows, someOf, type Spelling } from './sites.ts';

const MAX_USERS = 3;

function labelOf({ kind, name, twins, usedBy, importedAt }: DeadPlace): string {
  const lines = twins.map(({ firstLine, lastLine }) => (lastLine > firstLine ? `${firstLine}-${lastLine}` : firstLine));
  const also = lines.length > 0 ? `, also at ${lines.join(',')}` : '';
  const notes = [
    ...(usedBy.length > 0 ? [`used by ${someOf(usedBy, MAX_USERS)}`] : []),
    ...(importedAt.length > 0 ? [`imported at ${someOf(importedAt, MAX_USERS)}`] : []),
  ];
  return `${kind === 'import' ? 'export' : kind} ${name}${also}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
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
  const hasOtherKinds = dead.sure.places.some(({ kind }) => kind !== 'function' && kind !== 'method');
  const noun = dead.functionsOnly && !hasOtherKinds ? 'function' : 'definition';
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
    ...(dead.unsearched.length > 0
      ? [`(left out, since files that were not read hold their names: ${someOf(dead.unsearched, MAX_USERS)})`]
      : []),
    ...section(
      dead.exported,
      dead.exported.isImportable
        ? 'exported but unused here (other projects may use them)'
        : 'unused, unless a framework or a library calls them',
    ),
    ...section(dead.testOnly, 'used only by tests'),
    ...section(dead.needlessExports, 'exported, but imported by no file'),
  ].join('\n');
}
