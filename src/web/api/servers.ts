import * as z from 'zod/mini';
import { UserError } from '../../base/errors.ts';
import { logLines } from '../../host/client/logs.ts';
import type { CallToolResult, Progress, Tool } from '../../host/wire/mcp.ts';
import { shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import { addServer, readServer, removeServer, setServerEnabled, updateServer } from '../../workspace/servers/edit.ts';
import { findServer, loadServers } from '../../workspace/servers/load.ts';
import { maskEntry } from '../../workspace/servers/secrets.ts';
import { type Call, endpoint, fields, scope, text } from './endpoint.ts';
import { shortFolder, withShortPaths } from './project.ts';
import { knownSecrets, withoutSecrets } from './secrets.ts';

const LOG_LINES = 300;
const named = { name: text };

function shownTool({ name, description, inputSchema, annotations }: Tool, secrets: string[]) {
  return {
    name,
    readOnly: annotations?.readOnlyHint === true,
    ...withoutSecrets({ description, inputSchema }, secrets),
  };
}

function layersOf(workspace: Workspace, name: string) {
  const { layers } = findServer(loadServers(workspace), name);
  return layers.map((layer) => ({ ...layer, file: shortPath(workspace, layer.file), entry: maskEntry(layer.entry) }));
}

async function describeServer(name: string, { backend, workspace }: Call) {
  const { tools, processes, prompts, resources, resourceTemplates, ...status } = await (
    await backend.host()
  ).server(name);
  const secrets = knownSecrets(workspace);
  return {
    ...status,
    ...withoutSecrets({ serverInfo: status.serverInfo }, secrets),
    layers: layersOf(workspace, name),
    processes: processes.map((each) => ({ ...each, project: each.project && shortFolder(workspace, each.project) })),
    tools: tools.map((tool) => shownTool(tool, secrets)),
    promptCount: prompts.length,
    resourceCount: resources.length + resourceTemplates.length,
  };
}

function shownResult({ content = [], structuredContent, isError }: CallToolResult, secrets: string[]) {
  return {
    content: content.map((block) => (block.type === 'image' ? block : withoutSecrets(block, secrets))),
    ...withoutSecrets({ structuredContent }, secrets),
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
    readServer(workspace, input.scope, input.name),
  ),
  'POST server/add': endpoint({ ...named, scope, entry: fields }, (input, { workspace }) => {
    const namesake = loadServers(workspace).servers.find(({ name }) => name === input.name);
    if (namesake?.layers.some((layer) => layer.scope === input.scope)) {
      throw new UserError(`This scope has a server "${input.name}" already. Edit that one, or pick a new name.`);
    }
    return addServer(workspace, input.scope, input.name, input.entry);
  }),
  'POST server/update': endpoint({ ...named, scope, entry: fields, revision: text }, (input, { workspace }) =>
    updateServer(workspace, input.scope, input.name, input.entry, input.revision),
  ),
  'POST server/remove': endpoint({ ...named, scope }, async (input, { workspace }) => ({
    scopes: await removeServer(workspace, input.name, input.scope),
  })),
  'POST server/enable': endpoint({ ...named, enabled: z.boolean() }, async ({ name, enabled }, { workspace }) => ({
    scope: await setServerEnabled(workspace, name, enabled),
  })),
  'POST server/start': endpoint({ ...named, restart: z.boolean() }, async ({ name, restart }, { backend }) => {
    const { state } = await (await backend.host())[restart ? 'restart' : 'test'](name);
    return { state };
  }),
  'POST server/call': endpoint({ ...named, tool: text, args: fields }, async (input, call: Call<Progress>) => {
    const secrets = knownSecrets(call.workspace, input.name);
    const onProgress = (progress: Progress) => call.emit(withoutSecrets(progress, secrets));
    const host = await call.backend.host();
    const result = await host
      .callServerTool(input.name, input.tool, input.args, { signal: call.signal, onProgress })
      .catch((error: Error): CallToolResult => ({ content: [{ type: 'text', text: error.message }], isError: true }));
    return shownResult(result, secrets);
  }),
};
