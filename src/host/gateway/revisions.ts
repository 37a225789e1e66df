// What differs between protocol revisions in a client's request and in the result that it can take.
import { IDENTITY, META, NEW_REVISION, type Tool, UNSUPPORTED_REVISION } from '../wire/mcp.ts';
import { type Fields, INVALID_PARAMS, isFields, type Params, RpcError } from '../wire/rpc.ts';

const ENVELOPE_KEYS = new Set<string>([META.revision, META.clientInfo, META.capabilities, META.logLevel]);
const CACHEABLE = /\/list$|^resources\/read$|^server\/discover$/;
/** The first revision that has each of the later kinds of content. */
const CONTENT_SINCE: Record<string, string | undefined> = { audio: '2025-03-26', resource_link: '2025-06-18' };

/** What a client says of itself: once with `initialize`, or in each request of the new revision. */
export interface Terms {
  revision: string;
  capabilities: Fields;
  name?: string;
  logLevel?: string;
}

export const clientNameOf = (info: unknown) =>
  isFields(info) && typeof info.name === 'string' ? info.name : undefined;

/** The terms in a request of the new revision, and its parameters without them. Undefined for an old request. */
export function openEnvelope(method: string, params: Params): [Terms, Params] | undefined {
  const meta = params._meta;
  const requested = meta?.[META.revision];
  if (!meta || requested === undefined) {
    if (method === 'server/discover') throw new RpcError(INVALID_PARAMS, `"_meta" needs "${META.revision}".`);
    return undefined;
  }
  if (method === 'initialize' && requested !== NEW_REVISION) return undefined;
  if (requested !== NEW_REVISION) {
    const data = { supported: [NEW_REVISION], requested };
    throw new RpcError(UNSUPPORTED_REVISION, `Unsupported protocol version: ${String(requested)}`, data);
  }
  const capabilities = meta[META.capabilities];
  if (!isFields(capabilities)) throw new RpcError(INVALID_PARAMS, `"_meta" needs "${META.capabilities}".`);
  const logLevel = meta[META.logLevel] as string | undefined;
  const _meta: Fields = {};
  for (const key in meta) if (!ENVELOPE_KEYS.has(key)) _meta[key] = meta[key];
  return [
    { revision: requested, capabilities, logLevel, name: clientNameOf(meta[META.clientInfo]) },
    { ...params, _meta },
  ];
}

/** The gateway runs no tasks. And old clients refuse a whole list over one schema that their revision lacks. */
export function toolFor(revision: string, listed: Tool): Tool {
  const tool = { ...listed, execution: undefined };
  if (revision === NEW_REVISION) return tool;
  if (tool.outputSchema?.type !== 'object') delete tool.outputSchema;
  return {
    ...tool,
    inputSchema: withObjectProperties(tool.inputSchema),
    outputSchema: withObjectProperties(tool.outputSchema),
  };
}

/** `true` and `false` are schemas too, but not to an old client. */
function withObjectProperties<Schema extends Fields | undefined>(schema: Schema): Schema {
  const properties = Object.entries(isFields(schema?.properties) ? schema.properties : {});
  if (properties.every(([, property]) => isFields(property))) return schema;
  const asObject = (property: unknown) => (isFields(property) ? property : property === false ? { not: {} } : {});
  return { ...schema, properties: Object.fromEntries(properties.map(([name, each]) => [name, asObject(each)])) };
}

function contentFor(revision: string, block: Fields): Fields {
  if (revision >= (CONTENT_SINCE[String(block?.type)] ?? '')) return block;
  return {
    type: 'text',
    text: block.uri ? `Resource: ${block.uri}` : `Left out: ${block.type}, which this client cannot take.`,
  };
}

/** Fits a result, which is changed in place, to the client's revision. */
export function resultFor(revision: string, method: string, result: Fields): Fields {
  if (revision === NEW_REVISION) {
    result.resultType ??= 'complete';
    result._meta = { ...(result._meta as Fields), [META.serverInfo]: IDENTITY };
    if (result.resultType !== 'complete') return result;
    if (method === 'tools/call') result.content ??= [];
    // What we give depends on the user's files, which may change at any moment.
    return CACHEABLE.test(method) ? Object.assign(result, { ttlMs: 0, cacheScope: 'private' }) : result;
  }
  if (result.resultType !== undefined) {
    for (const field of ['resultType', 'ttlMs', 'cacheScope']) delete result[field];
    if (isFields(result._meta)) delete result._meta[META.serverInfo];
    const { structuredContent } = result;
    if (structuredContent !== undefined && !isFields(structuredContent))
      result.structuredContent = { result: structuredContent };
  }
  if (revision < CONTENT_SINCE.resource_link! && Array.isArray(result.content)) {
    result.content = result.content.map((block) => contentFor(revision, block));
  }
  return result;
}
