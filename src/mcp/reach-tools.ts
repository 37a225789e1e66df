import * as z from 'zod';
import { DEFAULT_DEAD_LIMIT, findDeadCode } from '../code/change/dead/dead.ts';
import { renderDeadCode } from '../code/report/dead.ts';
import { asToolArgument as spell } from '../code/report/sites.ts';
import type { Snapshot } from '../code/snapshot.ts';
import { type Project, projectPath } from '../code/sync/project-path.ts';
import { defineTool, flag, limit } from './tool.ts';

interface DeadArguments {
  path?: string;
  format?: 'list' | 'summary';
  limit?: number;
  functions_only?: boolean;
}

/** Also what `dead_only` answers on other tools. `path` is the scope. */
export function answerDeadCode(args: DeadArguments, snapshot: Snapshot, project: Project): string {
  const request = { scope: projectPath(project, args.path), functionsOnly: args.functions_only, limit: args.limit };
  const summaryLimit = args.format === 'summary' ? (args.limit ?? DEFAULT_DEAD_LIMIT) : undefined;
  return renderDeadCode(findDeadCode(snapshot, request), spell, summaryLimit);
}

export const findDeadCodeTool = defineTool({
  name: 'reliary_find_dead_code',
  description: 'Unused code under `path`: surely dead, exported but unused, or used only by tests.',
  parameters: { format: z.enum(['list', 'summary']).optional(), limit, functions_only: flag.describe('default true') },
  takesAnyPath: () => true,
  answer: answerDeadCode,
});
