import { messageOf } from '../../base/errors.ts';
import { type ListName, LISTS, type Lists } from '../wire/mcp.ts';
import { type Fields, isFields, METHOD_NOT_FOUND, type Params, RpcError } from '../wire/rpc.ts';
import { withFlatTop } from './flat-schema.ts';
import { mendSchema } from './schemas.ts';

const MOST_PAGES = 10_000;
const TEXT_FIELDS = new Set(['title', 'description', 'mimeType']);

/** A tool works without one. */
function outputSchemaOf({ outputSchema }: Fields): Fields | undefined {
  try {
    return isFields(outputSchema) ? mendSchema(outputSchema) : undefined;
  } catch {
    return undefined;
  }
}

/** Clients check a list as a whole, so one server's malformed item would hide every other server's. */
function mended(name: ListName, item: Fields): Fields {
  const isSound = ([field, value]: [string, unknown]) =>
    value !== null && (!TEXT_FIELDS.has(field) || typeof value === 'string');
  const sound = Object.fromEntries(Object.entries(item).filter(isSound));
  if (name !== 'tools') return { name: item[LISTS[name].key], ...sound };
  const isSoundHint = ([hint, value]: [string, unknown]) =>
    hint.endsWith('Hint') ? typeof value === 'boolean' : isSound([hint, value]);
  return {
    ...sound,
    inputSchema: mendSchema({ ...(isFields(sound.inputSchema) && withFlatTop(sound.inputSchema)), type: 'object' }),
    outputSchema: outputSchemaOf(sound),
    annotations: isFields(sound.annotations)
      ? Object.fromEntries(Object.entries(sound.annotations).filter(isSoundHint))
      : undefined,
  };
}

/** Reads every page of a list. A cursor that comes round again ends it. */
export async function readList<Name extends ListName>(
  name: Name,
  request: (method: string, params: Params) => Promise<Fields>,
): Promise<{ items: Lists[Name]; leftOut: string[] }> {
  const { method, key } = LISTS[name];
  const items = new Map<unknown, Fields>();
  const leftOut = new Set<string>();
  const followed = new Set<unknown>();
  for (let cursor: unknown; !followed.has(cursor);) {
    if (followed.add(cursor).size > MOST_PAGES) throw new Error(`has more than ${MOST_PAGES} pages of ${name}`);
    const page = await request(method, { cursor }).catch((error: unknown): Fields => {
      if (error instanceof RpcError && error.code === METHOD_NOT_FOUND) return {};
      throw error;
    });
    for (const item of Array.isArray(page[name]) ? page[name] : []) {
      try {
        if (!isFields(item) || typeof item[key] !== 'string')
          leftOut.add(`One of its ${name} has no ${key}, and is left out.`);
        else if (!items.has(item[key])) items.set(item[key], mended(name, item));
      } catch (error) {
        leftOut.add(`Its tool "${item[key]}" is left out, as its input schema is not valid: ${messageOf(error)}.`);
      }
    }
    cursor = page.nextCursor ?? undefined;
  }
  return { items: [...items.values()] as Lists[Name], leftOut: [...leftOut] };
}
