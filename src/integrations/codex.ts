import path from 'node:path';
import { parse } from 'smol-toml';
import { type Data, mapValues } from '../workspace/scopes/formats.ts';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import { escapePlaceholders } from '../workspace/servers/variables.ts';
import { type Adapter, type AgentFile, dataIn, inOurScopes, listIn, mapStrings, readAgentFile } from './adapter.ts';

function serverFiles(workspace: Workspace): AgentFile[] {
  const { env, home, root } = workspace;
  return inOurScopes(workspace, [
    { scope: 'global', file: path.join(env.CODEX_HOME || path.join(home, '.codex'), 'config.toml') },
    { scope: 'project', file: path.join(root, '.codex', 'config.toml') },
  ]);
}

function ruleIn(entry: Data): string | undefined {
  if (entry.enabled_tools) return 'enabled_tools';
  if (listIn(entry.disabled_tools).length > 0) return 'disabled_tools';
  const modes = [
    entry.default_tools_approval_mode,
    ...Object.values(dataIn(entry.tools)).map((tool) => dataIn(tool).approval_mode),
  ];
  const asking = modes.find((mode) => mode !== undefined && mode !== 'auto' && mode !== 'approve');
  return asking === undefined ? undefined : `approval_mode = "${asking}"`;
}

/** Codex expands nothing within values. It names the variables to pass on in fields of their own. */
function inOurWords(entry: Data): Data {
  const literal = mapStrings(entry, escapePlaceholders);
  const passedOn = listIn(entry.env_vars).map((each) => String(dataIn(each).name ?? each));
  const env = { ...Object.fromEntries(passedOn.map((name) => [name, `\${${name}:-}`])), ...dataIn(literal.env) };
  const headers = {
    ...dataIn(literal.http_headers),
    ...mapValues(dataIn(entry.env_http_headers), (name) => `\${${name}}`),
    ...(entry.bearer_token_env_var ? { Authorization: `Bearer \${${entry.bearer_token_env_var}}` } : {}),
  };
  const { command, args, url, cwd: dir, enabled, tool_timeout_sec: timeoutSeconds } = literal;
  return { command, args, env, url, headers, dir, enabled, timeoutSeconds };
}

export const codex: Adapter = {
  id: 'codex',
  title: 'Codex',
  serverFiles,
  readServers: (workspace) =>
    serverFiles(workspace).flatMap((place) =>
      Object.entries(mapValues(dataIn(readAgentFile(place.file, parse).mcp_servers), dataIn)).map(([name, entry]) => ({
        ...place,
        name,
        fields: inOurWords(entry),
        rule: ruleIn(entry),
      })),
    ),
};
