import path from 'node:path';
import hooks from '../../hooks/claude-code.json';
import { realPathOf, type Workspace } from '../workspace/scopes/workspace.ts';
import { type Adapter, type AgentFile, dataIn, inOurScopes, listIn, readAgentFile, ruleOnServer } from './adapter.ts';
import { hooksPiece } from './wiring/hooks-piece.ts';
import { serverPiece, without } from './wiring/server-piece.ts';
import { guidancePiece } from './wiring/text-pieces.ts';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

const folderOf = ({ env, home }: Workspace) => env.CLAUDE_CONFIG_DIR || path.join(home, '.claude');

function serverFiles(workspace: Workspace): AgentFile[] {
  const { env, home, root } = workspace;
  return inOurScopes(workspace, [
    { scope: 'global', file: path.join(env.CLAUDE_CONFIG_DIR || home, '.claude.json') },
    { scope: 'project', file: path.join(root, '.mcp.json') },
  ]);
}

function readSettings(workspace: Workspace, projects: string[]) {
  return [
    path.join(MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code', 'managed-settings.json'),
    path.join(folderOf(workspace), 'settings.json'),
    ...projects.flatMap((root) =>
      ['settings.json', 'settings.local.json'].map((name) => path.join(root, '.claude', name)),
    ),
  ].map((file) => readAgentFile(file));
}

function ruleFinder(settings: ReturnType<typeof readSettings>) {
  const rules = settings.flatMap(({ permissions, deniedMcpServers }) => [
    ...[...listIn(dataIn(permissions).deny), ...listIn(dataIn(permissions).ask)].map(String),
    ...listIn(deniedMcpServers).map((denied) => `mcp__${dataIn(denied).serverName}`),
  ]);
  return (name: string) => ruleOnServer(rules, name);
}

export const claudeCode: Adapter = {
  id: 'claude',
  title: 'Claude Code',
  commands: ['claude'],
  traces: (workspace) => [folderOf(workspace), serverFiles(workspace)[0].file],
  pieces(workspace, spec) {
    const { program } = spec;
    // Without `alwaysLoad`, the model would have to search for our few tools before it could use them.
    const fields = () => ({ type: 'stdio', ...(program === 'reliary' && { alwaysLoad: true }) });
    return [
      // It cuts a server's instructions at 2 KB, so the memory comes by hook.
      serverPiece(serverFiles(workspace)[0].file, without(spec, 'memory'), { fields }),
      hooksPiece(path.join(folderOf(workspace), 'settings.json'), program, hooks),
      guidancePiece(path.join(folderOf(workspace), 'rules', `${program}.md`), program),
    ];
  },
  hookObstacle(workspace) {
    const settings = readSettings(workspace, [workspace.root]);
    const key = ['disableAllHooks', 'allowManagedHooksOnly'].find((name) => settings.some((each) => each[name]));
    return key && `Its settings have "${key}", so it skips our hooks. Remove that setting.`;
  },
  serverFiles,
  readServers(workspace) {
    const [user, shared] = serverFiles(workspace);
    const { mcpServers, projects } = readAgentFile(user.file);
    const roots = Object.keys(dataIn(projects));
    const here = dataIn(dataIn(projects)[roots.find((root) => realPathOf(root) === workspace.root) ?? '']);
    const settings = readSettings(workspace, [workspace.root]);
    const ruleHere = ruleFinder(settings);
    // The user's own servers reach every project, so any project's rules count for them.
    const ruleAnywhere = ruleFinder(readSettings(workspace, [workspace.root, ...roots]));
    const switchesOff = (name: string, data: unknown) =>
      [dataIn(data).disabledMcpServers, dataIn(data).disabledMcpjsonServers].flatMap(listIn).includes(name);
    const offIn = (name: string, { scope }: AgentFile) => [
      ...(scope === 'global' ? roots.filter((root) => switchesOff(name, dataIn(projects)[root])).map(realPathOf) : []),
      ...([here, ...settings].some((each) => switchesOff(name, each)) ? [workspace.root] : []),
    ];

    const from = (place: AgentFile, entries: unknown) =>
      Object.entries(dataIn(entries)).map(([name, entry]) => ({
        ...place,
        name,
        fields: dataIn(entry),
        offIn: offIn(name, place),
        rule: place.scope === 'global' ? ruleAnywhere(name) : ruleHere(name),
        unsupported: dataIn(entry).headersHelper ? 'headersHelper' : undefined,
      }));
    const ofProject = shared
      ? [...from(shared, readAgentFile(shared.file).mcpServers), ...from({ ...user, scope: 'local' }, here.mcpServers)]
      : [];
    return [...from(user, mcpServers), ...ofProject];
  },
};
