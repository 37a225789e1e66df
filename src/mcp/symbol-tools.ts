import * as z from 'zod';
import { UserError } from '../base/errors.ts';
import { findChains } from '../code/query/chains.ts';
import { describeSymbol, outlineFile } from '../code/query/describe.ts';
import { callGraph, MAX_DEPTH } from '../code/query/graph.ts';
import { findMethods } from '../code/query/hierarchy.ts';
import { findCallers, findDefinitions, findReferences } from '../code/query/references.ts';
import { DEFAULT_LIMIT } from '../code/query/subject.ts';
import { renderChains, renderDescriptions, renderGraph, renderOutline } from '../code/report/describe.ts';
import { renderDefinitions, renderMethods, renderReferences, renderUses } from '../code/report/references.ts';
import { asToolArgument as spell } from '../code/report/sites.ts';
import type { Snapshot } from '../code/snapshot.ts';
import { type Project, projectPath } from '../code/sync/project-path.ts';
import { answerDeadCode } from './reach-tools.ts';
import { anchors, requestOf, type SubjectArguments } from './subject.ts';
import { defineTool, flag, limit, text } from './tool.ts';

function answerMethods(args: SubjectArguments & { inherited?: boolean }, snapshot: Snapshot, project: Project): string {
  return renderMethods(findMethods(snapshot, { ...requestOf(args, project), inherited: args.inherited }), spell);
}

export const listMethodsTool = defineTool({
  name: 'reliary_list_methods',
  description: 'The methods of a class, struct, trait or interface, from every file that declares any.',
  parameters: { name: text, inherited: flag, limit, ...anchors },
  answer: answerMethods,
});

export const findReferencesTool = defineTool({
  name: 'reliary_find_references',
  description:
    'Where a name is defined, called and used, with the enclosing functions, and what implements a type. ' +
    "Owner.name, or the anchor (a definition's or use's place), picks one of several namesakes.",
  parameters: {
    name: text.optional(),
    def_only: flag.describe('definitions'),
    usage_only: flag.describe('callers'),
    methods: flag,
    inherited: flag,
    dead_only: flag,
    file_only: flag.describe('files, not lines'),
    path_filter: text.optional().describe('only this folder'),
    include_tests: flag,
    limit: limit.describe(`sites, default ${DEFAULT_LIMIT}`),
    ...anchors,
  },
  takesAnyPath: (args) => args.dead_only === true,
  answer(args, snapshot, project) {
    if (args.dead_only) return answerDeadCode({ ...args, path: args.path_filter ?? args.path }, snapshot, project);
    if (args.methods) return answerMethods(args, snapshot, project);
    if (args.def_only && args.usage_only)
      throw new UserError('Give `def_only` or `usage_only`, not both. With neither, the answer has both.');
    const request = {
      ...requestOf(args, project),
      pathFilter: projectPath(project, args.path_filter),
      includeTests: args.include_tests,
    };
    if (args.def_only) return renderDefinitions(findDefinitions(snapshot, request), spell);
    if (args.usage_only)
      return renderUses(findCallers(snapshot, request), spell, args.file_only, args.limit ?? DEFAULT_LIMIT);
    return renderReferences(findReferences(snapshot, request), spell, args.file_only);
  },
});

export const callGraphTool = defineTool({
  name: 'reliary_call_graph',
  description: 'Who calls a function and what it calls, to some depth, with its source.',
  parameters: {
    name: text,
    to: text.optional().describe('shortest call chains to this'),
    direction: z.enum(['both', 'inbound', 'outbound']).optional(),
    depth: z.int().min(1).max(MAX_DEPTH).optional(),
    summary: flag.describe('no source'),
    include_tests: flag,
    limit,
    ...anchors,
  },
  answer(args, snapshot, project) {
    const { to, direction, depth, summary, include_tests: includeTests } = args;
    if (to !== undefined)
      return renderChains(findChains(snapshot, { ...requestOf(args, project), to, includeTests }), spell);
    return renderGraph(
      callGraph(snapshot, { ...requestOf(args, project), direction, depth, summary, includeTests }),
      spell,
    );
  },
});

export const describeTool = defineTool({
  name: 'reliary_describe',
  description:
    "A symbol's signature, docs, calls and callers; with `source`, its code, so no file read is needed. `file` alone gives an outline.",
  parameters: {
    name: text.optional(),
    file: text.optional(),
    source: flag,
    context: z.enum(['callers', 'signature', 'behavior']).optional(),
    methods: flag,
    inherited: flag,
    dead_only: flag,
    functions_only: flag,
    limit,
    ...anchors,
  },
  takesAnyPath: (args) => args.dead_only === true,
  answer(args, snapshot, project) {
    if (args.dead_only) return answerDeadCode({ ...args, path: args.file ?? args.path }, snapshot, project);
    if (args.name === undefined) {
      if (args.file === undefined) throw new UserError('Missing argument: give `name`, or `file` for an outline.');
      return renderOutline(outlineFile(snapshot, projectPath(project, args.file), args.limit), spell);
    }
    const anchored = { ...args, anchor_file: args.anchor_file ?? args.file };
    if (args.methods) return answerMethods(anchored, snapshot, project);
    return renderDescriptions(
      describeSymbol(snapshot, { ...requestOf(anchored, project), context: args.context, source: args.source }),
      spell,
    );
  },
});
