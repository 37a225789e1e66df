import path from 'node:path';
import hooks from '../../hooks/cursor.json';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import {
  type Adapter,
  type AgentFile,
  dataIn,
  inOurScopes,
  listedServers,
  listIn,
  readAgentFile,
  ruleReaches,
} from './adapter.ts';
import { withEditorPlaceholders } from './foreign-entries.ts';
import { hooksPiece } from './wiring/hooks-piece.ts';
import { serverPiece } from './wiring/server-piece.ts';

function serverFiles(workspace: Workspace): AgentFile[] {
  return inOurScopes(workspace, [
    { scope: 'global', file: path.join(workspace.home, '.cursor', 'mcp.json') },
    { scope: 'project', file: path.join(workspace.root, '.cursor', 'mcp.json') },
  ]);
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
  commands: ['cursor', 'cursor-agent'],
  traces: ({ home }) => [path.join(home, '.cursor')],
  pieces: (workspace, spec) => [
    serverPiece(serverFiles(workspace)[0].file, spec),
    hooksPiece(path.join(workspace.home, '.cursor', 'hooks.json'), spec.program, hooks),
  ],
  serverFiles,
  readServers(workspace) {
    const denied = deniedServers(workspace);
    return listedServers(serverFiles(workspace)).map(({ entry, ...server }) => ({
      ...server,
      fields: withEditorPlaceholders(entry),
      rule: denied.find(({ server: name }) => ruleReaches(`${name}__`, `${server.name}__`))?.rule,
      unsupported: /"envFile"|\$\{workspaceFolderBasename\}/.exec(JSON.stringify(entry))?.[0],
    }));
  },
};
