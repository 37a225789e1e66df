import path from 'node:path';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import {
  type Adapter,
  type AgentFile,
  dataIn,
  inOurScopes,
  listIn,
  mapStrings,
  readAgentFile,
  ruleReaches,
} from './adapter.ts';

function serverFiles(workspace: Workspace): AgentFile[] {
  return inOurScopes(workspace, [
    { scope: 'global', file: path.join(workspace.home, '.cursor', 'mcp.json') },
    { scope: 'project', file: path.join(workspace.root, '.cursor', 'mcp.json') },
  ]);
}

function inOurPlaceholders(text: string): string {
  return text
    .replaceAll('${env:', '${')
    .replaceAll('${workspaceFolder}', '${projectPath}')
    .replaceAll('${userHome}', '${HOME}')
    .replace(/\$\{(?:pathSeparator|\/)\}/g, '/');
}

/** Rules have the form `Mcp(server:tool)`. */
function deniedServers({ home, root }: Workspace) {
  return [path.join(home, '.cursor', 'cli-config.json'), path.join(root, '.cursor', 'cli.json')]
    .flatMap((file) => listIn(dataIn(readAgentFile(file).permissions).deny).map(String))
    .flatMap((rule) => (/^mcp\(/i.test(rule) ? [{ rule, server: rule.split(/[(:,)]/)[1].trim() }] : []));
}

export const cursor: Adapter = {
  id: 'cursor',
  title: 'Cursor',
  serverFiles,
  readServers(workspace) {
    const denied = deniedServers(workspace);
    return serverFiles(workspace).flatMap((place) =>
      Object.entries(dataIn(readAgentFile(place.file).mcpServers)).map(([name, entry]) => ({
        ...place,
        name,
        fields: mapStrings(dataIn(entry), inOurPlaceholders),
        rule: denied.find(({ server }) => ruleReaches(`${server}__`, `${name}__`))?.rule,
        unsupported: /"envFile"|\$\{workspaceFolderBasename\}/.exec(JSON.stringify(entry))?.[0],
      })),
    );
  },
};
