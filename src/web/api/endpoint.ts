import * as z from 'zod/mini';
import { SCOPES, type Workspace } from '../../workspace/scopes/workspace.ts';
import type { Backend } from '../backend.ts';

export interface Call<Event = never> {
  backend: Backend;
  workspace: Workspace;
  /** Aborts when the page stops listening. */
  signal: AbortSignal;
  /** Tells the page something before the result. */
  emit(event: Event): void;
}

export interface Endpoint<Input, Output, Event> {
  schema: z.ZodMiniType<Input>;
  run(input: Input, call: Call<Event>): Output | Promise<Output>;
}

/** The page takes the types of its requests from these declarations. */
export function endpoint<Shape extends z.core.$ZodShape, Output, Event = never>(
  shape: Shape,
  run: (input: z.output<z.ZodMiniObject<Shape>>, call: Call<Event>) => Output | Promise<Output>,
): Endpoint<z.output<z.ZodMiniObject<Shape>>, Output, Event> {
  return { schema: z.object(shape), run };
}

export const scope = z.enum(SCOPES);
export const text = z.string();
export const fields = z.record(text, z.unknown());
