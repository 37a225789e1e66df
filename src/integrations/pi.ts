import path from 'node:path';
import gate from '../../hooks/gate.js?raw';
import memory from '../../hooks/pi-memory.js?raw';
import type { Data } from '../workspace/scopes/formats.ts';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import { type Adapter, type AgentFile, inOurScopes, listedServers } from './adapter.ts';
import { serverPiece, without } from './wiring/server-piece.ts';
import { firstPresent, guidancePieces, scriptPiece } from './wiring/text-pieces.ts';

const EXTENSIONS = { reliary: ['gate.js', gate], reliant: ['reliant.js', memory] };
/** It reads only the first of these that exists. */
const CONTEXT_FILES = ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md', 'AGENTS.md'];

const folderOf = ({ env, home }: Workspace) => env.PI_CODING_AGENT_DIR || path.join(home, '.pi', 'agent');

function serverFiles(workspace: Workspace): AgentFile[] {
  return inOurScopes(workspace, [
    { scope: 'global', file: path.join(folderOf(workspace), 'mcp.json') },
    { scope: 'project', file: path.join(workspace.root, '.pi', 'mcp.json') },
  ]);
}

function inOurWords({ command, args, env, cwd, url, headers, enabled, timeout }: Data): Data {
  return { command, args, env, cwd, url, headers, enabled, timeoutSeconds: timeout };
}

export const pi: Adapter = {
  id: 'pi',
  title: 'Pi',
  commands: ['pi'],
  traces: (workspace) => [folderOf(workspace)],
  pieces(workspace, spec) {
    const { program } = spec;
    const inFolder = (...parts: string[]) => path.join(folderOf(workspace), ...parts);
    const [name, script] = EXTENSIONS[program];
    const contextFiles = CONTEXT_FILES.map((file) => inFolder(file));
    const fields = ({ exposure = 'direct' }: Data) => ({ exposure });
    return [
      // It does not show the model a server's instructions, so the memory comes by extension.
      serverPiece(inFolder('mcp.json'), without(spec, 'memory'), { fields }),
      scriptPiece(inFolder('extensions', name), program, script),
      ...guidancePieces(firstPresent(contextFiles), contextFiles, program),
    ];
  },
  serverFiles,
  readServers: (workspace) =>
    listedServers(serverFiles(workspace)).map(({ entry, ...server }) => ({
      ...server,
      fields: inOurWords(entry),
      rule: JSON.stringify([entry.exposure, entry.toolExposure]).includes('"hidden"') ? 'hidden tools' : undefined,
      unsupported: /:"!/.test(JSON.stringify([entry.env, entry.headers])) ? 'a !command value' : undefined,
    })),
};
