import path from 'node:path';
import hooks from '../../hooks/gemini.json';
import type { Data } from '../workspace/scopes/formats.ts';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import {
  type Adapter,
  type AgentFile,
  dataIn,
  inOurScopes,
  listedServers,
  readAgentFile,
  ruleReaches,
} from './adapter.ts';
import { inGeminisWords } from './foreign-entries.ts';
import { geminiHome } from './homes.ts';
import { restrictions, settingsFiles } from './hooks/gemini-rules.ts';
import { filterOn } from './server-rules.ts';
import { hooksPiece } from './wiring/hooks-piece.ts';
import { serverPiece } from './wiring/server-piece.ts';
import { guidancePieces } from './wiring/text-pieces.ts';

function serverFiles(workspace: Workspace): AgentFile[] {
  return inOurScopes(workspace, [
    { scope: 'global', file: path.join(geminiHome(workspace.env), 'settings.json') },
    { scope: 'project', file: path.join(workspace.root, '.gemini', 'settings.json') },
  ]);
}

const readSettings = ({ root, env }: Workspace) => settingsFiles(root, env).map((file) => readAgentFile(file));

function ruleFor(workspace: Workspace, name: string, entry: Data): string | undefined {
  const filter = filterOn(name, entry, readSettings(workspace));
  if (filter) return filter;
  const policy = restrictions(workspace.root, workspace.env).find(({ mcpName, toolName = '*' }) =>
    mcpName ? [name, '*'].includes(mcpName) : [toolName].flat().some((tool) => ruleReaches(tool, `mcp_${name}_`)),
  );
  return policy && `a policy with decision = "${policy.decision}"`;
}

export const gemini: Adapter = {
  id: 'gemini',
  title: 'Gemini CLI',
  commands: ['gemini'],
  traces: ({ env }) => [geminiHome(env)],
  pieces(workspace, spec) {
    const { program, variables } = spec;
    const settings = serverFiles(workspace)[0].file;
    // It withholds a variable that looks like a secret, unless the entry names it.
    const passedOn = Object.fromEntries(variables.map((name) => [name, `$${name}`]));
    const fields = ({ env }: Data) => {
      const missing = Object.entries(passedOn).filter(([name]) => !(name in dataIn(env)));
      return missing.length > 0 ? { env: { ...dataIn(env), ...Object.fromEntries(missing) } } : {};
    };
    const contextFiles = [dataIn(readAgentFile(settings).context).fileName ?? [], 'GEMINI.md']
      .flat()
      .map((name) => path.join(geminiHome(workspace.env), String(name)));
    return [
      serverPiece(settings, spec, { fields }),
      ...(program === 'reliary' ? [hooksPiece(settings, program, hooks)] : []),
      ...guidancePieces(contextFiles[0], contextFiles, program),
    ];
  },
  hookObstacle: (workspace) =>
    readSettings(workspace).some(({ hooksConfig }) => dataIn(hooksConfig).enabled === false)
      ? 'Its settings have "hooksConfig.enabled": false, so it skips our hooks. Remove that setting.'
      : undefined,
  serverFiles,
  readServers: (workspace) =>
    listedServers(serverFiles(workspace)).map(({ entry, ...server }) => ({
      ...server,
      fields: inGeminisWords(entry),
      rule: ruleFor(workspace, server.name, entry),
    })),
};
