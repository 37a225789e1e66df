import * as z from 'zod';
import { searchLiteral } from '../code/query/literal.ts';
import { search } from '../code/query/search.ts';
import { renderLiteral, renderSearch } from '../code/report/search.ts';
import { defineTool, flag, limit } from './tool.ts';

export const searchTool = defineTool({
  name: 'reliary_search',
  description:
    'Rank files by a few words, definitions first. Bears typos. A printed or translated message leads to its string. `literal`: every line with the exact text, as grep -F.',
  // Spaces at the ends of a literal count.
  parameters: { query: z.string().min(1), literal: flag, limit },
  answer: (args, snapshot) =>
    args.literal
      ? renderLiteral(searchLiteral(snapshot, args.query, args.limit), 'limit')
      : renderSearch(search(snapshot, args.query.trim(), args.limit), 'limit'),
});
