import path from 'node:path';
// oxlint-disable-next-line import/default -- the build gives the file's text
import plugin from '../../hooks/opencode.js?raw';
import { configHome } from '../base/paths.ts';
import { readTextIfPresent } from '../base/text.ts';
import type { Data } from '../workspace/scopes/formats.ts';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import { escapePlaceholders } from '../workspace/servers/variables.ts';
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
import { listedPiece } from './wiring/list-pieces.ts';
import { serverPiece } from './wiring/server-piece.ts';
import { firstPresent, guidancePiece, scriptPiece } from './wiring/text-pieces.ts';

/** The same on every system. */
const folderOf = ({ env }: Workspace) => path.join(configHome(env), 'opencode');

/** It reads both of its files, so the one that has our entries stays in use. */
function userFile(workspace: Workspace): string {
  const files = ['opencode.jsonc', 'opencode.json'].map((name) => path.join(folderOf(workspace), name));
  return files.find((file) => /\brelia(ry|nt)\b/.test(readTextIfPresent(file) ?? '')) ?? firstPresent(files);
}

function serverFiles(workspace: Workspace): AgentFile[] {
  const { root } = workspace;
  const folders: AgentFile[] = [
    { scope: 'global', file: folderOf(workspace) },
    { scope: 'project', file: root },
    { scope: 'project', file: path.join(root, '.opencode') },
  ];
  return inOurScopes(workspace, folders).flatMap(({ scope, file }) =>
    ['opencode.json', 'opencode.jsonc'].map((name) => ({ scope, file: path.join(file, name) })),
  );
}

/** The patterns that deny or ask, in `permission` or the older `tools`, for all agents or for one. */
function restrictions(config: Data): string[] {
  return [config, ...Object.values(dataIn(config.agent)).map(dataIn)].flatMap(({ permission, tools }) =>
    [
      ...Object.entries(typeof permission === 'string' ? { '*': permission } : dataIn(permission)),
      ...Object.entries(dataIn(tools)),
    ]
      .filter(([, action]) =>
        [action, ...Object.values(dataIn(action))].some((each) => each === false || each === 'deny' || each === 'ask'),
      )
      .map(([pattern]) => pattern),
  );
}

function inOurWords({ command, environment, url, headers, enabled }: Data): Data {
  const [program, ...args] = listIn(command);
  const fields = { command: program, args: program ? args : undefined, env: environment, url, headers, enabled };
  return mapStrings(fields, (text) => escapePlaceholders(text).replace(/\{env:(\w+)\}/g, (_, name) => `\${${name}}`));
}

export const opencode: Adapter = {
  id: 'opencode',
  title: 'OpenCode',
  commands: ['opencode'],
  traces: (workspace) => [folderOf(workspace)],
  pieces(workspace, spec) {
    const { program } = spec;
    const [folder, settings] = [folderOf(workspace), userFile(workspace)];
    // A new AGENTS.md would hide the user's ~/.claude/CLAUDE.md from it.
    const guidance = path.join(folder, `${program}.md`);
    return [
      serverPiece(settings, spec, { table: 'mcp', isOneList: true, fields: () => ({ type: 'local' }) }),
      ...(program === 'reliary' ? [scriptPiece(path.join(folder, 'plugins', 'reliary.js'), program, plugin)] : []),
      guidancePiece(guidance, program),
      listedPiece('guidance', settings, 'instructions', guidance),
    ];
  },
  serverFiles,
  readServers(workspace) {
    const configs = serverFiles(workspace).map((place) => ({ place, config: readAgentFile(place.file) }));
    const rules = configs.flatMap(({ config }) => restrictions(config));
    return configs.flatMap(({ place, config }) =>
      Object.entries(dataIn(config.mcp)).map(([name, entry]) => ({
        ...place,
        name,
        fields: inOurWords(dataIn(entry)),
        rule: rules.find((rule) => ruleReaches(rule, `${name}_`)),
        unsupported: /\{file:[^}]*\}/.exec(JSON.stringify(entry))?.[0],
      })),
    );
  },
};
