import path from 'node:path';
import hooks from '../../hooks/copilot.json';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import { type Adapter, listIn, readAgentFile } from './adapter.ts';
import { withBraces } from './foreign-entries.ts';
import { adapterOf } from './row.ts';
import { hooksPiece } from './wiring/hooks-piece.ts';
import { without } from './wiring/server-piece.ts';

const folderOf = ({ env, home }: Workspace) => env.COPILOT_HOME || path.join(home, '.copilot');
const readSettings = (workspace: Workspace) => readAgentFile(path.join(folderOf(workspace), 'settings.json'));

const withoutHooks = adapterOf({
  id: 'copilot',
  title: 'Copilot CLI',
  commands: ['copilot'],
  folders: (workspace) => [folderOf(workspace)],
  userFile: 'mcp-config.json',
  // It also reads the project's `.mcp.json`, which counts as Claude Code's here.
  projectFiles: ['.github/mcp.json'],
  // `tools` says which of them it sees, and approves none.
  fields: () => ({ type: 'local', tools: ['*'] }),
  guidanceFile: 'copilot-instructions.md',
  translate: (entry) => ({ ...withBraces(entry), type: entry.type === 'local' ? undefined : entry.type }),
  ruleFor: ({ entry: { tools = '*' } }) => ([tools].flat().includes('*') ? undefined : 'tools'),
});

export const copilot: Adapter = {
  ...withoutHooks,
  pieces: (workspace, spec) => [
    // It shows the model the instructions of only a few servers of its own choice, so the memory comes by hook.
    ...withoutHooks.pieces(workspace, without(spec, 'memory')),
    hooksPiece(path.join(folderOf(workspace), 'hooks', 'rely.json'), spec.program, hooks),
  ],
  hookObstacle: (workspace) =>
    readSettings(workspace).disableAllHooks
      ? 'Its settings have "disableAllHooks", so it skips our hooks. Remove that setting.'
      : undefined,
  readServers(workspace) {
    const switchedOff = listIn(readSettings(workspace).disabledMcpServers);
    return withoutHooks
      .readServers(workspace)
      .map((server) =>
        switchedOff.includes(server.name) ? { ...server, fields: { ...server.fields, enabled: false } } : server,
      );
  },
};
