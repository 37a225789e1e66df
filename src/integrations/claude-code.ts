import path from 'node:path';
import { realPathOf, type Workspace } from '../workspace/scopes/workspace.ts';
import { type Adapter, type AgentFile, dataIn, inOurScopes, listIn, readAgentFile, ruleReaches } from './adapter.ts';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

function serverFiles(workspace: Workspace): AgentFile[] {
  const { env, home, root } = workspace;
  return inOurScopes(workspace, [
    { scope: 'global', file: path.join(env.CLAUDE_CONFIG_DIR || home, '.claude.json') },
    { scope: 'project', file: path.join(root, '.mcp.json') },
  ]);
}

function readSettings({ env, home }: Workspace, projects: string[]) {
  return [
    path.join(MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code', 'managed-settings.json'),
    path.join(env.CLAUDE_CONFIG_DIR || path.join(home, '.claude'), 'settings.json'),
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
  // `mcp__NAME` alone covers the whole server.
  return (name: string) => rules.find((rule) => ruleReaches(`${rule.split('(')[0]}__`, `mcp__${name}__`));
}

export const claudeCode: Adapter = {
  id: 'claude',
  title: 'Claude Code',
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
    const switchedOff = [here, ...settings].flatMap((each) =>
      [each.disabledMcpServers, each.disabledMcpjsonServers].flatMap(listIn),
    );

    const from = (place: AgentFile, entries: unknown) =>
      Object.entries(dataIn(entries)).map(([name, entry]) => ({
        ...place,
        name,
        fields: { ...dataIn(entry), ...(switchedOff.includes(name) && { enabled: false }) },
        rule: place.scope === 'global' ? ruleAnywhere(name) : ruleHere(name),
        unsupported: dataIn(entry).headersHelper ? 'headersHelper' : undefined,
      }));
    const ofProject = shared
      ? [...from(shared, readAgentFile(shared.file).mcpServers), ...from({ ...user, scope: 'local' }, here.mcpServers)]
      : [];
    return [...from(user, mcpServers), ...ofProject];
  },
};
