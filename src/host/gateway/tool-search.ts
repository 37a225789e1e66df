import { counted } from '../../base/words.ts';
import { searchSkills } from '../../workspace/skills/search.ts';
import type { Tool } from '../wire/mcp.ts';

export const SEARCH_TOOL = 'search_tools';
export const CALL_TOOL = 'call_tool';

const MATCHES_PER_PAGE = 8;
const LONGEST_SERVER_LIST = 1500;

/** The two tools that stand in for all others under `--tool-search`. */
export function searchModeTools(servers: readonly string[]): Tool[] {
  let room = LONGEST_SERVER_LIST;
  const named = servers.filter((name) => (room -= Buffer.byteLength(name) + 2) >= 0);
  const all = [...named, ...(named.length < servers.length ? [`${servers.length - named.length} more`] : [])];
  return [
    {
      name: SEARCH_TOOL,
      description: `Find tools by keyword and get their input schemas, then run one with ${CALL_TOOL}. Tools come from: ${all.join(', ')}.`,
      inputSchema: {
        type: 'object',
        properties: {
          query: { type: 'string', description: 'Keywords for the task, or the name of a tool or a server' },
          offset: { type: 'integer', description: 'How many matches to skip' },
        },
        required: ['query'],
      },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    {
      name: CALL_TOOL,
      description: `Run a tool that ${SEARCH_TOOL} found.`,
      inputSchema: {
        type: 'object',
        properties: { name: { type: 'string' }, arguments: { type: 'object' } },
        required: ['name'],
      },
    },
  ];
}

export function searchTools(tools: readonly Tool[], query: string | undefined, offset: number): string {
  const spaced = (name: string) => name.replace(/([a-z])([A-Z])/g, '$1 $2');
  const entries = tools.map((tool) => ({
    tool,
    name: tool.name.toLowerCase(),
    description: `${spaced(tool.name)} ${tool.title ?? ''} ${tool.description ?? ''}`,
  }));
  const matches = query ? searchSkills(entries, query).map(({ tool }) => tool) : tools;
  const page = matches.slice(offset, offset + MATCHES_PER_PAGE);
  const left = matches.length - offset - page.length;
  return [
    `${counted(matches.length, 'match', 'matches')} among ${counted(tools.length, 'tool')}`,
    ...page.map(({ name, description, inputSchema, annotations }) =>
      JSON.stringify({ name, description, inputSchema, annotations }),
    ),
    ...(left > 0 ? [`${left} more: narrow the query, or set offset to ${offset + page.length}.`] : []),
  ].join('\n');
}
