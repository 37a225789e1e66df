import * as z from 'zod';
import { findImpact } from '../code/change/impact/impact.ts';
import { planTests } from '../code/change/test-plan/plan.ts';
import { renderImpact } from '../code/report/impact.ts';
import { asToolArgument as spell } from '../code/report/sites.ts';
import { renderTestPlan } from '../code/report/test-plan.ts';
import { projectPath } from '../code/sync/project-path.ts';
import { anchors, requestOf } from './subject.ts';
import { defineTool, limit, text } from './tool.ts';

export const impactTool = defineTool({
  name: 'reliary_impact',
  description: 'What a change to a symbol may break: direct and indirect users, the tests among them, and a verdict.',
  parameters: {
    name: text,
    depth: z.int().min(1).optional(),
    limit,
    ...anchors,
  },
  answer(args, snapshot, project) {
    const request = { ...requestOf(args, project), depth: args.depth };
    return renderImpact(findImpact(snapshot, request), spell);
  },
});

export const testPlanTool = defineTool({
  name: 'reliary_test_plan',
  description:
    'The tests that reach a change, with commands to run them. By default, the change is what is not committed.',
  parameters: {
    files: z.array(text).optional(),
    symbols: z.array(text).optional(),
    diff: text.optional().describe('a revision, or A..B'),
    limit,
  },
  answer({ files, symbols, diff, limit: most }, snapshot, project) {
    const request = { files: files?.map((file) => projectPath(project, file)), symbols, diff };
    return renderTestPlan(planTests({ ...project, snapshot }, request), spell, most);
  },
});
