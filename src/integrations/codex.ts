import path from 'node:path';
import hooks from '../../hooks/codex.json';
import { readTextIfPresent } from '../base/text.ts';
import { type Data, mapValues } from '../workspace/scopes/formats.ts';
import { realPathOf, type Workspace } from '../workspace/scopes/workspace.ts';
import { escapePlaceholders } from '../workspace/servers/variables.ts';
import { SETTINGS } from '../workspace/settings.ts';
import { type Adapter, type AgentFile, dataIn, inOurScopes, listIn, mapStrings, readAgentFile } from './adapter.ts';
import { codexHome } from './homes.ts';
import { parseToml } from '../workspace/scopes/toml.ts';
import { hooksPiece } from './wiring/hooks-piece.ts';
import { serverPiece, without } from './wiring/server-piece.ts';
import { guidancePieces } from './wiring/text-pieces.ts';

/** Codex gives a server few variables besides those that its entry names. */
const FOLDER_VARIABLES = ['XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME'];
const OWN_VARIABLES = {
  reliary: [
    'RELIARY_ROOT',
    'RELIARY_FULL_MENU',
    'RELIARY_LOG',
    'RELIARY_LOG_FILE',
    ...Object.values(SETTINGS).map(({ env }) => env),
  ],
  reliant: ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY', 'http_proxy', 'https_proxy', 'no_proxy', 'NODE_EXTRA_CA_CERTS'],
};

function serverFiles(workspace: Workspace): AgentFile[] {
  const { env, root } = workspace;
  return inOurScopes(workspace, [
    { scope: 'global', file: path.join(codexHome(env), 'config.toml') },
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

/** Our hooks, each with whether the user trusts it. Codex records that under `FILE:event_name:GROUP:HOOK`. */
function ourHooks(folder: string): { event: string; isTrusted: boolean }[] {
  const reviewed = Object.entries(
    dataIn(dataIn(readAgentFile(path.join(folder, 'config.toml'), parseToml).hooks).state),
  )
    .filter(([, state]) => dataIn(state).enabled !== false)
    .map(([key]) => key);
  const spellings = [folder, realPathOf(folder)].map((each) => path.join(each, 'hooks.json'));
  return Object.entries(dataIn(readAgentFile(spellings[0]).hooks)).flatMap(([event, groups]) =>
    listIn(groups).flatMap((group, index) => {
      const place = `:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${index}:`;
      const isTrusted = reviewed.some((key) => spellings.some((file) => key.includes(file + place)));
      return / hook codex/.test(JSON.stringify(group)) ? [{ event, isTrusted }] : [];
    }),
  );
}

export const codex: Adapter = {
  id: 'codex',
  title: 'Codex',
  commands: ['codex'],
  traces: ({ env }) => [codexHome(env)],
  pieces({ env }, spec) {
    const { program, variables } = spec;
    const inHome = (name: string) => path.join(codexHome(env), name);
    const fields = (entry: Data) => ({
      env_vars: [...new Set([...listIn(entry.env_vars), ...FOLDER_VARIABLES, ...OWN_VARIABLES[program], ...variables])],
    });
    const hasMemoryHook = ourHooks(codexHome(env)).some(
      ({ event, isTrusted }) => event === 'SessionStart' && isTrusted,
    );
    // It passes over an empty override. Our lines in that would hide the user's AGENTS.md.
    const [override, usual] = ['AGENTS.override.md', 'AGENTS.md'].map(inHome);
    return [
      serverPiece(inHome('config.toml'), hasMemoryHook ? without(spec, 'memory') : spec, {
        table: 'mcp_servers',
        fields,
      }),
      hooksPiece(inHome('hooks.json'), program, hooks),
      ...guidancePieces(readTextIfPresent(override)?.trim() ? override : usual, [override, usual], program),
    ];
  },
  hookObstacle: ({ env }) =>
    ourHooks(codexHome(env)).some(({ isTrusted }) => !isTrusted)
      ? 'It skips new hooks until you have trusted them. Start codex, open /hooks, and then run init again.'
      : undefined,
  serverFiles,
  readServers: (workspace) =>
    serverFiles(workspace).flatMap((place) =>
      Object.entries(mapValues(dataIn(readAgentFile(place.file, parseToml).mcp_servers), dataIn)).map(
        ([name, entry]) => ({
          ...place,
          name,
          fields: inOurWords(entry),
          rule: ruleIn(entry),
        }),
      ),
    ),
};
