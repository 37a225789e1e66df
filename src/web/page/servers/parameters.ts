// A tool's JSON Schema as the fields of a form. Servers write all sorts, so whatever is not plain is edited as JSON.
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

export function parseJson(text: string, complaint: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(complaint);
  }
}

function valueOf({ name, kind }: Parameter, text: string): unknown {
  if (kind === 'text') return text;
  if (kind !== 'number') return parseJson(text, `${name} must be JSON, such as ["a", "b"], {"key": 1} or "text".`);
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new Error(`${name} must be a number.`);
  return Number(text);
}

/** An empty field is left out, so that the server's default holds. */
export function argumentsOf(parameters: Parameter[], typed: ReadonlyMap<string, string>): Record<string, unknown> {
  const given = parameters.filter(({ name }) => typed.get(name));
  return Object.fromEntries(given.map((parameter) => [parameter.name, valueOf(parameter, typed.get(parameter.name)!)]));
}
