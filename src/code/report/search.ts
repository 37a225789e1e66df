import { counted } from '../../base/words.ts';
import type { LiteralAnswer } from '../query/literal.ts';
import type { SearchHit, SearchResult } from '../query/search.ts';
import { unreadRow } from './answer.ts';
import { routeRow, unfollowedRows } from './routes.ts';

function matchRow(match: SearchHit['matches'][number]): string {
  if (!('text' in match)) return `  ${match.line} ${match.kind} ${match.name}`;
  return `  ${match.line} ${match.text}${match.key === undefined ? '' : `  (key ${match.key})`}`;
}

/** `limitName` is how the asker spells the argument that shows more. */
export function renderSearch(
  { query, respelt, unknown, routes = [], unfollowed = [], total, hits }: SearchResult,
  limitName: string,
): string {
  const remarks = [
    ...respelt.map(({ from, to }) => `read ${from} as ${to}`),
    ...(unknown.length > 0 && total > 0 ? [`no file holds ${unknown.join(', ')}`] : []),
  ];
  const count = total === 0 ? 'No file matches' : `${counted(total, 'file matches', 'files match')}`;
  const lines = [
    ...routes.map(routeRow),
    ...unfollowedRows(unfollowed),
    `${count} ${JSON.stringify(query)}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`,
  ];
  for (const { path, matches } of hits) lines.push(path, ...matches.map(matchRow));
  if (total > hits.length) lines.push(`(+${total - hits.length} more; raise ${limitName} to see them)`);
  return lines.join('\n');
}

export function renderLiteral(answer: LiteralAnswer, limitName: string): string {
  const { literal, total, files, isCountCut, lines, unreadHolders = [] } = answer;
  if (total === 0) return [`No line holds ${JSON.stringify(literal)}`, ...unreadRow(unreadHolders)].join('\n');
  const count = `${counted(total, 'line')} in ${counted(files, 'file')} ${total === 1 ? 'holds' : 'hold'}`;
  return [
    `${isCountCut ? 'At least ' : ''}${count} ${JSON.stringify(literal)}`,
    ...lines.flatMap(({ path, line, in: around, text }, at) => [
      ...(path === lines[at - 1]?.path ? [] : [path]),
      `  ${line} ${around === undefined ? '' : `${around}: `}${text}`,
    ]),
    ...(total > lines.length
      ? [`(+${isCountCut ? 'at least ' : ''}${total - lines.length} more; raise ${limitName} to see them)`]
      : []),
    ...unreadRow(unreadHolders),
  ].join('\n');
}
