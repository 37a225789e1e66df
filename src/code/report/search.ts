import { counted } from '../../base/words.ts';
import type { SearchResult } from '../query/search.ts';

/** `limitName` is how the asker spells the argument that shows more. */
export function renderSearch({ query, respelt, unknown, total, hits }: SearchResult, limitName: string): string {
  const remarks = [
    ...respelt.map(({ from, to }) => `read ${from} as ${to}`),
    ...(unknown.length > 0 && total > 0 ? [`no file holds ${unknown.join(', ')}`] : []),
  ];
  const count = total === 0 ? 'No file matches' : `${counted(total, 'file matches', 'files match')}`;
  const lines = [`${count} ${JSON.stringify(query)}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`];
  for (const { path, matches } of hits) {
    lines.push(
      path,
      ...matches.map((match) => `  ${match.line} ${'text' in match ? match.text : `${match.kind} ${match.name}`}`),
    );
  }
  if (total > hits.length) lines.push(`(+${total - hits.length} more; raise ${limitName} to see them)`);
  return lines.join('\n');
}
