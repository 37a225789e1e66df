import * as z from 'zod';
import { UserError } from '../base/errors.ts';
import type { Snapshot } from '../code/snapshot.ts';
import type { Project } from '../code/sync/projects.ts';

type Arguments = Record<string, unknown> & { path?: string };

/** The one declaration of an MCP tool, which both advertises and checks its arguments. */
export interface CodeTool {
  name: string;
  description: string;
  schema: z.ZodType<Arguments>;
  /** Whether `path` may be something other than a place on disk. The default project is then used. */
  takesAnyPath?(args: Arguments): boolean;
  /** The answer's text. The server adds the stamp, and turns a `UserError` into an error result. */
  answer(args: Arguments, snapshot: Snapshot, project: Project): string;
}

const MAX_LIMIT = 5000;
export const text = z.string().trim().min(1);
export const flag = z.boolean().optional();
export const limit = z.int().min(1).max(MAX_LIMIT).optional();

/** Every tool also takes `path`, unless `parameters` gives it a meaning of its own. */
export function defineTool<Shape extends z.ZodRawShape>({
  parameters,
  ...tool
}: Pick<CodeTool, 'name' | 'description' | 'takesAnyPath'> & {
  parameters: Shape;
  answer(args: z.output<z.ZodObject<Shape>> & { path?: string }, snapshot: Snapshot, project: Project): string;
}): CodeTool {
  const path = parameters.path ?? z.string().optional();
  return { ...tool, schema: z.strictObject({ ...parameters, path }) } as CodeTool;
}

/** An agent pays for the list on every turn, so bounds are left to the error that names them. */
export function listingOf({ name, description, schema }: CodeTool) {
  const { properties, required } = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      for (const bound of ['minimum', 'maximum', 'exclusiveMinimum', 'minLength', 'maxLength'])
        delete jsonSchema[bound];
    },
  });
  const inputSchema = { type: 'object' as const, properties: properties as Record<string, never>, required };
  return { name, description, inputSchema, annotations: { readOnlyHint: true } };
}

/** Some clients send null or an empty string for what they leave out. `verbose` asks for uncut text, as all of ours is. */
export function checkArguments(tool: CodeTool, given: Record<string, unknown> = {}): Arguments {
  const stated: Record<string, unknown> = {};
  for (const name in given)
    if (given[name] !== null && given[name] !== '' && name !== 'verbose') stated[name] = given[name];
  const { data, error } = tool.schema.safeParse(stated);
  if (data) return data;
  const problems = error.issues.map((issue) => {
    const name = String(issue.path[0]);
    if (issue.code !== 'unrecognized_keys')
      return name in stated ? `Bad argument \`${name}\`: ${issue.message}.` : `Missing argument \`${name}\`.`;
    const known = Object.keys(listingOf(tool).inputSchema.properties);
    return `Unknown argument \`${issue.keys.join('`, `')}\`. ${tool.name} takes ${known.join(', ')}.`;
  });
  throw new UserError(problems.join('\n'));
}
