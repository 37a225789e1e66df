// A tool's JSON Schema as the fields of a form. Servers write all sorts, so whatever is not plain is edited as JSON.
import { LongNumber, parseJson, toJson } from '../../../host/wire/json.ts';
import { isFields } from '../../../host/wire/rpc.ts';

interface Schema {
  type?: string | string[];
  description?: unknown;
  default?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  $ref?: string;
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface Parameter {
  name: string;
  /** A `text` is sent as typed, and every other kind is read as JSON. */
  kind: 'text' | 'number' | 'choice' | 'json';
  /** What it takes, in a word. */
  type: string;
  required: boolean;
  description: string;
  /** The server's default, as the user would type it. */
  usual?: string;
  choices: unknown[];
}

const listIn = <T>(value: T[] | undefined): T[] => (Array.isArray(value) ? value : []);

/** Follows a reference within the schema, and takes "this or null" for "this". */
function plainForm(root: Schema, schema: Schema): Schema {
  const follow = (each: Schema): Schema => {
    const steps = typeof each?.$ref === 'string' ? each.$ref.split('/').slice(1) : undefined;
    return { ...steps?.reduce((part, step) => (part as Record<string, Schema>)?.[step], root), ...each };
  };
  const own = follow(schema);
  const variants = listIn(own.anyOf ?? own.oneOf).filter((each) => each?.type !== 'null');
  return variants.length === 1 ? { ...follow(variants[0]), ...own } : own;
}

function kindOf(type: string, choices: unknown[]): Parameter['kind'] {
  if (choices.length > 0) return 'choice';
  return type === 'string' ? 'text' : type === 'number' || type === 'integer' ? 'number' : 'json';
}

export const asTyped = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

export function parametersOf(inputSchema: unknown): Parameter[] {
  const root = (inputSchema ?? {}) as Schema;
  return Object.entries(root.properties ?? {}).map(([name, written]) => {
    const schema = plainForm(root, written);
    const types = [schema.type ?? []].flat().filter((each) => each !== 'null');
    const type = types.join(' or ');
    const choices = type === 'boolean' ? [true, false] : listIn(schema.enum);
    return {
      name,
      kind: kindOf(type, choices),
      type,
      required: listIn(root.required).includes(name),
      description: typeof schema.description === 'string' ? schema.description : '',
      usual: schema.default === undefined || schema.default === null ? undefined : asTyped(schema.default),
      choices,
    };
  });
}

/** A number goes as it was typed where JSON allows, since a double would round a long one. */
function valueOf({ name, kind }: Parameter, text: string): unknown {
  if (kind === 'text') return text;
  const value = parseJson(text);
  if (kind !== 'number' && value === undefined) {
    throw new Error(`${name} must be JSON, such as ["a", "b"], {"key": 1} or "text".`);
  }
  if (kind !== 'number' || value instanceof LongNumber) return value;
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new Error(`${name} must be a number.`);
  return Number(text);
}

export type Typed = ReadonlyMap<string, string>;

/** The fields as a JSON object. An empty one is left out, so that the server's default holds. */
export function jsonOf(parameters: Parameter[], typed: Typed): string {
  const given = parameters.filter(({ name }) => typed.get(name));
  return toJson(Object.fromEntries(given.map((each) => [each.name, valueOf(each, typed.get(each.name)!)])), 2);
}

/** Undoes `jsonOf`. Throws rather than lose what the fields cannot hold. */
export function typedOf(parameters: Parameter[], json: string): Typed {
  const args = parseJson(json.trim() || '{}');
  if (!isFields(args)) throw new Error('This is no JSON object yet. Mend or clear it to go back to the form.');
  const fields = Object.entries(args).map(([name, value]) => {
    const { kind, choices = [] } = parameters.find((each) => each.name === name) ?? {};
    const fits = kind === 'text' ? typeof value === 'string' : kind === 'choice' ? choices.includes(value) : kind;
    if (!fits) throw new Error(`The form has no place for this "${name}". Remove it to go back to the form.`);
    return [name, kind === 'text' ? (value as string) : toJson(value)] as const;
  });
  return new Map(fields);
}
