// The arguments by which every tool names a symbol.
import * as z from 'zod';
import { UserError } from '../base/errors.ts';
import type { SubjectRequest } from '../code/query/subject.ts';
import { type Project, projectPath } from '../code/sync/project-path.ts';
import { text } from './tool.ts';

export const anchors = { anchor_file: text.optional(), anchor_line: z.int().min(1).optional() };

export interface SubjectArguments {
  name?: string;
  anchor_file?: string;
  anchor_line?: number;
  limit?: number;
}

export function requestOf(args: SubjectArguments, project: Project): SubjectRequest & { limit?: number } {
  if (args.name === undefined) throw new UserError('Missing argument `name`.');
  return {
    name: args.name,
    anchorFile: projectPath(project, args.anchor_file),
    anchorLine: args.anchor_line,
    limit: args.limit,
  };
}
