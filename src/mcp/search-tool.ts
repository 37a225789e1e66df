import { DEFAULT_SEARCH_LIMIT, search } from '../code/query/search.ts';
import { renderSearch } from '../code/report/search.ts';
import { defineTool, limit, text } from './tool.ts';

export const searchTool = defineTool({
  name: 'reliary_search',
  description:
    'Find code when you do not know its exact name: ranks files by names, comments and docs, definitions first. Bears typos. For text in strings, use grep.',
  parameters: { query: text, limit: limit.describe(`files, default ${DEFAULT_SEARCH_LIMIT}`) },
  answer: (args, snapshot) => renderSearch(search(snapshot, args.query, args.limit), 'limit'),
});
