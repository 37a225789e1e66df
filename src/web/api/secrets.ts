import { withoutModelKeys } from '../../agent/models.ts';
import { loadConfig } from '../../workspace/config/load.ts';
import type { Workspace } from '../../workspace/scopes/workspace.ts';
import { loadServers, type Server } from '../../workspace/servers/load.ts';
import { resolveServer } from '../../workspace/servers/resolve.ts';
import { maskText, secretsIn } from '../../workspace/servers/secrets.ts';

/** A shorter value of one server would too often be an innocent word in the answer of another. */
const SHORTEST_FOREIGN_SECRET = 8;

function secretsOf(workspace: Workspace, server: Server): string[] {
  try {
    return resolveServer(workspace, { ...server, state: 'ready' }).secrets;
  } catch {
    return secretsIn(server.entry, server.places);
  }
}

function modelKeys(workspace: Workspace): string[] {
  const others = withoutModelKeys(loadConfig(workspace), workspace.env);
  return Object.entries(workspace.env).flatMap(([name, value = '']) => (name in others ? [] : [value.trim()]));
}

/** What to keep from the browser. Any server can print another's secret, if only by reading `mcp.json`. */
export function knownSecrets(workspace: Workspace, speaker?: string): string[] {
  const secrets = loadServers(workspace).servers.flatMap((server) =>
    secretsOf(workspace, server).filter(
      (secret) => server.name === speaker || secret.length >= SHORTEST_FOREIGN_SECRET,
    ),
  );
  secrets.push(...modelKeys(workspace).filter((key) => key.length >= SHORTEST_FOREIGN_SECRET));
  // Many tools answer in JSON, where a secret's quotes and backslashes are escaped.
  const spellings = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

/** A copy with the secrets masked in each of its strings. */
export function withoutSecrets<T>(value: T, secrets: readonly string[]): T {
  return JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? maskText(each, secrets) : each));
}
