import type { Prompt, Resource, ResourceTemplateType, Tool } from '@modelcontextprotocol/client';
import { VERSION } from '../../base/version.ts';
import type { Fields } from './rpc.ts';

export type { CallToolResult, Progress, Prompt, Resource, Tool } from '@modelcontextprotocol/client';

/** The revisions that open with `initialize`, newest first. */
export const OLD_REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07'];
/** The revision in which each request describes its client, and servers send no requests. */
export const NEW_REVISION = '2026-07-28';

export const IDENTITY = { name: 'reliant', version: VERSION };

export const META = {
  revision: 'io.modelcontextprotocol/protocolVersion',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  logLevel: 'io.modelcontextprotocol/logLevel',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  subscription: 'io.modelcontextprotocol/subscriptionId',
} as const;

export const UNSUPPORTED_REVISION = -32022;

export const LOG_LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'];

/** What a server offers. */
export interface Lists {
  tools: Tool[];
  prompts: Prompt[];
  resources: Resource[];
  resourceTemplates: ResourceTemplateType[];
}

export type ListName = keyof Lists;
export type Feature = 'tools' | 'prompts' | 'resources';

/** For each list: how it is asked for, the capability that it belongs to, and the field that tells its items apart. */
export const LISTS = {
  tools: { method: 'tools/list', feature: 'tools', key: 'name' },
  prompts: { method: 'prompts/list', feature: 'prompts', key: 'name' },
  resources: { method: 'resources/list', feature: 'resources', key: 'uri' },
  resourceTemplates: { method: 'resources/templates/list', feature: 'resources', key: 'uriTemplate' },
} as const satisfies Record<ListName, { method: string; feature: Feature; key: string }>;

export const LIST_NAMES = Object.keys(LISTS) as ListName[];
export const FEATURES: readonly Feature[] = ['tools', 'prompts', 'resources'];

export const listChanged = (feature: Feature) => `notifications/${feature}/list_changed`;

export function textResult(text: string): Fields {
  return { content: [{ type: 'text', text }] };
}

/** A failure that the model gets to read, unlike a protocol error. */
export function errorResult(text: string): Fields {
  return { ...textResult(text), isError: true };
}
