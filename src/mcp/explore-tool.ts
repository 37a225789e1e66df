import * as z from 'zod';
import { explore } from '../code/query/explore.ts';
import { DEFAULT_BUDGET, MIN_BUDGET, renderExploration, withinBudget } from '../code/report/explore.ts';
import { asToolArgument } from '../code/report/sites.ts';
import { historyOf } from '../code/sync/history.ts';
import { defineTool, text } from './tool.ts';

export const exploreTool = defineTool({
  name: 'reliary_explore',
  description:
    'Start here. Give a task, question, whole bug report or stack trace: returns the likeliest files and functions, their source, calls and tests.',
  parameters: { query: text, budget: z.int().min(MIN_BUDGET).optional().describe(`bytes, default ${DEFAULT_BUDGET}`) },
  answer({ query, budget = DEFAULT_BUDGET }, snapshot, project) {
    const style = { budget, spell: asToolArgument };
    return renderExploration(withinBudget(explore(snapshot, query, historyOf(project)), style), style);
  },
});
