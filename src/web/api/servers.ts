import * as z from 'zod/mini';
import { UserError } from '../../base/errors.ts';
import { logLines } from '../../host/client/logs.ts';
import type { ToolCost } from '../../host/wire/control.ts';
import { parseJson, toJson } from '../../host/wire/json.ts';
import type { CallToolResult, Progress, Tool } from '../../host/wire/mcp.ts';
import { isFields } from '../../host/wire/rpc.ts';
import { shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import { removeServer, setServerEnabled, switchScopeOf } from '../../workspace/servers/edit.ts';
import { openForm, previewForm, saveForm } from '../../workspace/servers/form.ts';
import { removedWith } from '../../workspace/servers/layers.ts';
import { findServer, loadServers } from '../../workspace/servers/load.ts';
import { maskEntry } from '../../workspace/servers/secrets.ts';
import { type Call, endpoint, fields, scope, text } from './endpoint.ts';
import { shortFolder, withShortPaths } from './project.ts';
import { knownSecrets, withoutSecrets } from './secrets.ts';

const LOG_LINES = 300;
const named = { name: text };
const submission = {
  ...named,
  scope,
  opened: z.optional(z.object({ scope, revision: text })),
  entry: fields,
  sources: z.optional(z.record(text, text)),
  places: z.optional(z.record(text, z.optional(z.enum(['committed', 'stored'])))),
  sendsSecrets: z.optional(z.boolean()),
};

/** It brings the MCP SDK, which would slow the page's start. */
const oauth = () => import('../../host/oauth/sign-in.ts');

function shownTool({ name, description, inputSchema, annotations }: Tool, cost: ToolCost, secrets: string[]) {
  return {
    name,
    cost,
    readOnly: annotations?.readOnlyHint === true,
    ...withoutSecrets({ description, inputSchema }, secrets),
  };
}

function configurationOf(workspace: Workspace, name: string) {
  const server = findServer(loadServers(workspace), name);
  const layers = server.layers.map(({ scope, file, entry, places, waiting, error }) => ({
    scope,
    file: shortPath(workspace, file),
    entry: maskEntry(entry, places),
    waiting,
    error,
    removedWith: removedWith(server.layers, scope),
  }));
  return { layers, switchScope: switchScopeOf(server) };
}

async function describeServer(name: string, { backend, workspace }: Call) {
  const { tools, toolCosts, processes, prompts, resources, resourceTemplates, ...status } = await (
    await backend.host()
  ).server(name);
  const secrets = knownSecrets(workspace);
  return {
    ...status,
    ...withoutSecrets({ serverInfo: status.serverInfo }, secrets),
    ...configurationOf(workspace, name),
    processes: processes.map((each) => ({ ...each, project: each.project && shortFolder(workspace, each.project) })),
    tools: tools.map((tool, index) => shownTool(tool, toolCosts[index], secrets)),
    promptCount: prompts.length,
    resourceCount: resources.length + resourceTemplates.length,
  };
}

function shownResult({ content = [], structuredContent, isError }: CallToolResult, secrets: string[]) {
  return {
    content: content.map((block) => (block.type === 'image' ? block : withoutSecrets(block, secrets))),
    // As text, since the browser would round its long numbers.
    structured: structuredContent === undefined ? undefined : withoutSecrets(toJson(structuredContent, 2), secrets),
    isError,
  };
}

export const SERVER_ENDPOINTS = {
  'GET servers': endpoint({}, async (_, { backend, workspace }) => {
    const { servers, problems } = await (await backend.host()).servers();
    return { servers, problems: withShortPaths(workspace, problems) };
  }),
  'GET server': endpoint(named, ({ name }, call) => describeServer(name, call)),
  'GET server/log': endpoint({ logName: text }, ({ logName }, { workspace }) => ({
    lines: withoutSecrets(logLines(workspace.env, LOG_LINES, logName), knownSecrets(workspace)),
  })),
  'GET server/entry': endpoint({ ...named, scope }, (input, { workspace }) =>
    openForm(workspace, input.scope, input.name),
  ),
  'POST server/preview': endpoint(submission, (input, { workspace }) => previewForm(workspace, input)),
  'POST server/save': endpoint(submission, (input, { workspace }) => saveForm(workspace, input)),
  'POST server/remove': endpoint({ ...named, scope }, async (input, { workspace }) => ({
    scopes: await removeServer(workspace, input.name, input.scope),
  })),
  'POST server/enable': endpoint({ ...named, scope, enabled: z.boolean() }, async (input, { workspace }) => ({
    scope: await setServerEnabled(workspace, input.name, input.enabled, input.scope),
  })),
  'POST server/sign-in': endpoint(named, async ({ name }, { workspace, signal, emit }: Call<{ address: string }>) =>
    (await oauth()).signIn(workspace, name, { signal, onAddress: (address) => emit({ address }) }),
  ),
  'POST server/sign-out': endpoint(named, async ({ name }, { workspace }) => (await oauth()).signOut(workspace, name)),
  'POST server/start': endpoint({ ...named, restart: z.boolean() }, async ({ name, restart }, { backend }) => {
    const { state } = await (await backend.host())[restart ? 'restart' : 'test'](name);
    return { state };
  }),
  'POST server/call': endpoint({ ...named, tool: text, json: text }, async (input, call: Call<Progress>) => {
    const args = parseJson(input.json);
    if (!isFields(args)) throw new UserError('The arguments must be one JSON object, such as {"path": "a.txt"}.');
    const secrets = knownSecrets(call.workspace, input.name);
    const onProgress = (progress: Progress) => call.emit(withoutSecrets(progress, secrets));
    const host = await call.backend.host();
    const result = await host
      .callServerTool(input.name, input.tool, args, { signal: call.signal, onProgress })
      .catch((error: Error): CallToolResult => ({ content: [{ type: 'text', text: error.message }], isError: true }));
    return shownResult(result, secrets);
  }),
};
