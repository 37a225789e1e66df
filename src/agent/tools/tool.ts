import * as z from 'zod';
import { UserError } from '../../base/errors.ts';
import type { Env } from '../../base/paths.ts';
import type { ToolFacts } from '../../workspace/presets/tools.ts';
import type { Action } from '../events.ts';
import type { ProjectFiles } from './files.ts';

/** In characters. Tools that page stay below it, so that they end on a whole line and can say where to go on. */
export const PAGE_LENGTH = 48_000;
const LONGEST_RESULT = 64_000;
const LONGEST_SUMMARY = 120;

export const STOPPED = 'The user stopped this before it finished.';

export interface ToolContext {
  files: ProjectFiles;
  env: Env;
  signal: AbortSignal;
  /** Returns once the user has approved, and throws otherwise. */
  permit(action: Action): Promise<void>;
}

export interface Tool extends ToolFacts {
  description: string;
  /** For the system prompt of a model that has this tool. The tools of one server share theirs. */
  guidance?: string;
  /** A JSON Schema of its input. */
  schema: object;
  /** The model reads what this returns, or the message of what it throws. */
  run(input: unknown, context: ToolContext): Promise<string>;
}

interface Definition<Shape extends z.ZodRawShape> extends Omit<Tool, 'schema' | 'run'> {
  input: Shape;
  run(input: z.output<z.ZodObject<Shape>>, context: ToolContext): Promise<string>;
}

/** One schema both describes the input and checks it. */
export function defineTool<Shape extends z.ZodRawShape>({ input, run, ...facts }: Definition<Shape>): Tool {
  const schema = z.strictObject(input);
  return {
    ...facts,
    schema: z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }),
    run(given, context) {
      // Models often send null for an argument that they mean to leave out.
      const parsed = schema.safeParse(Object.fromEntries(Object.entries(given ?? {}).filter(([, v]) => v !== null)));
      if (!parsed.success) throw new UserError(`Wrong arguments:\n${z.prettifyError(parsed.error)}`);
      return run(parsed.data as z.output<z.ZodObject<Shape>>, context);
    },
  };
}

/** A result that fits a model's context. Both ends are kept, since a command tells how it went at its end. */
export function bounded(text: string): string {
  if (text.length <= LONGEST_RESULT) return wellFormed(text);
  const half = LONGEST_RESULT / 2;
  const gap = `[${text.length - LONGEST_RESULT} characters are left out here. Ask for less at once.]`;
  return wellFormed(`${text.slice(0, half)}\n${gap}\n${text.slice(-half)}`);
}

/** A cut may split a character in two, and providers reject the request that holds such a half. */
export function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}

/** A call's input in one short line: its first text, which is the path, pattern, command or address. */
export function summaryOf(input: unknown): string {
  const fields = (input ?? {}) as Record<string, unknown>;
  const texts = [fields.pattern, fields.path, ...Object.values(fields)].filter((each) => typeof each === 'string');
  const line = (texts[0] ?? '').replace(/\s+/g, ' ').trim();
  return line.length > LONGEST_SUMMARY ? `${line.slice(0, LONGEST_SUMMARY)}…` : line;
}
