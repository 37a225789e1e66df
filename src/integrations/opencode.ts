import path from 'node:path';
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

function serverFiles(workspace: Workspace): AgentFile[] {
  const { env, home, root } = workspace;
  const folders: AgentFile[] = [
    { scope: 'global', file: path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'opencode') },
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
