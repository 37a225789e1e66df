import { messageOf } from '../../base/errors.ts';
import type { Caller } from '../servers/caller.ts';
import type { Resource } from '../wire/mcp.ts';
import { type Fields, INVALID_PARAMS, isFields, type Params, RpcError } from '../wire/rpc.ts';
import type { ResourceRoute } from './resource-table.ts';
import type { Member } from './roster.ts';
import type { View } from './view.ts';

export const MEMORY_URI = 'reliant://memory';
const STATUS_URI = 'reliant://status';

const OWN_RESOURCES: Resource[] = [
  { uri: MEMORY_URI, name: 'memory', description: "The user's standing instructions", mimeType: 'text/markdown' },
  { uri: STATUS_URI, name: 'status', description: 'Servers that fail or wait for approval', mimeType: 'text/plain' },
];

export const isOwnResource = (uri: string) => OWN_RESOURCES.some((resource) => resource.uri === uri);

export function textParam(params: Fields, name: string): string {
  if (typeof params[name] === 'string') return params[name];
  throw new RpcError(INVALID_PARAMS, `"${name}" must be a string.`);
}

export function failureOf({ name }: Member, error: unknown): Error {
  return error instanceof RpcError ? error : new Error(`Server "${name}" ${messageOf(error)}`);
}

function forward(member: Member, method: string, params: Params, caller: Caller): Promise<Fields> {
  return member.upstream.request(method, params, caller, member.limits).catch((error: unknown) => {
    throw failureOf(member, error);
  });
}

export async function listResources(view: View): Promise<Resource[]> {
  await view.awaitLists('resources');
  return [...OWN_RESOURCES, ...view.resources.resources];
}

export async function findResource(view: View, uri: string): Promise<ResourceRoute> {
  // A server that has never been seen might be the one that has it.
  if (
    view.roster.members.some(({ upstream }) => !upstream.catalog.lists.resourceTemplates && upstream.state !== 'failed')
  ) {
    await Promise.all([view.roster.awaitLists('resources'), view.roster.awaitLists('resourceTemplates')]);
  }
  const route = view.resources.find(uri);
  if (!route)
    throw new RpcError(INVALID_PARAMS, `Resource not found: ${uri}. List the resources to see their URIs.`, { uri });
  return route;
}

export async function readResource(view: View, params: Params, caller: Caller): Promise<Fields> {
  const exposed = textParam(params, 'uri');
  const own = OWN_RESOURCES.find(({ uri }) => uri === exposed);
  if (own) {
    const text = exposed === MEMORY_URI ? view.memory.get().text : view.notices.join('\n') || 'Nothing fails or waits.';
    return { contents: [{ uri: exposed, mimeType: own.mimeType, text }] };
  }
  const { member, uri } = await findResource(view, exposed);
  const result = await forward(member, 'resources/read', { ...params, uri }, caller);
  for (const content of Array.isArray(result.contents) ? result.contents : []) {
    if (content?.uri === uri) content.uri = exposed;
  }
  return result;
}

async function findPrompt(view: View, params: Fields, caller: Caller) {
  const name = textParam(params, 'name');
  return view.prompts.find(name) ?? view.findUnlisted('prompts', name, caller);
}

export async function getPrompt(view: View, params: Params, caller: Caller): Promise<Fields> {
  const { member, item } = await findPrompt(view, params, caller);
  return forward(member, 'prompts/get', { ...params, name: item.name }, caller);
}

/** Completes an argument of a prompt or of a resource template. */
export async function complete(view: View, params: Params, caller: Caller): Promise<Fields> {
  const ref = isFields(params.ref) ? params.ref : {};
  const { member, ...own } =
    ref.type === 'ref/prompt'
      ? await findPrompt(view, ref, caller).then(({ member, item }) => ({ member, name: item.name }))
      : await findResource(view, textParam(ref, 'uri'));
  if (!member.upstream.catalog.profile?.capabilities.completions) return { completion: { values: [] } };
  return forward(member, 'completion/complete', { ...params, ref: { ...ref, ...own } }, caller);
}
