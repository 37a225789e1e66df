import type { Log } from '../../base/log.ts';
import { type ListName, LISTS, type Lists } from '../wire/mcp.ts';
import { type Fields, isFields, METHOD_NOT_FOUND, type Params, RpcError } from '../wire/rpc.ts';

const MOST_PAGES = 10_000;
const TEXT_FIELDS = new Set(['title', 'description', 'mimeType']);

/** Clients check a list as a whole, so one server's malformed item would hide every other server's. */
function mended(name: ListName, item: Fields): Fields {
  const isSound = ([field, value]: [string, unknown]) =>
    value !== null && (!TEXT_FIELDS.has(field) || typeof value === 'string');
  const sound = Object.fromEntries(Object.entries(item).filter(isSound));
  if (name !== 'tools') return { name: item[LISTS[name].key], ...sound };
  const schema = isFields(sound.inputSchema) ? { ...sound.inputSchema } : {};
  if (!isFields(schema.properties)) delete schema.properties;
  if (!Array.isArray(schema.required)) delete schema.required;
  return { ...sound, inputSchema: { ...schema, type: 'object' } };
}

/** Reads every page of a list. A cursor that comes round again ends it. */
export async function readList<Name extends ListName>(
  name: Name,
  request: (method: string, params: Params) => Promise<Fields>,
  log: Log,
): Promise<Lists[Name]> {
  const { method, key } = LISTS[name];
  const items = new Map<unknown, Fields>();
  const followed = new Set<unknown>();
  for (let cursor: unknown; !followed.has(cursor);) {
    if (followed.add(cursor).size > MOST_PAGES) throw new Error(`has more than ${MOST_PAGES} pages of ${name}`);
    const page = await request(method, { cursor }).catch((error: unknown): Fields => {
      if (error instanceof RpcError && error.code === METHOD_NOT_FOUND) return {};
      throw error;
    });
    for (const item of Array.isArray(page[name]) ? page[name] : []) {
      if (!isFields(item) || typeof item[key] !== 'string') log(`one of its ${name} has no ${key}, and is left out`);
      else if (!items.has(item[key])) items.set(item[key], mended(name, item));
    }
    cursor = page.nextCursor ?? undefined;
  }
  return [...items.values()] as Lists[Name];
}
