import path from 'node:path';
import { EXIT_ERROR, EXIT_NEEDS_DECISION, messageOf, UserError } from '../../base/errors.ts';
import { selfCommand } from '../../base/self.ts';
import { mapValues } from '../scopes/formats.ts';
import { hasProject, type Workspace } from '../scopes/workspace.ts';
import { checkUrl, type ServerEntry } from './entry.ts';
import type { Server } from './load.ts';
import { isWorthMasking, secretsIn } from './secrets.ts';
import { BUILT_IN_VARIABLES, substitute } from './variables.ts';

export interface StdioLaunch {
  type: 'stdio';
  command: string;
  args: string[];
  /** Only the server's own variables. */
  env: Record<string, string>;
  /** Its `dir`, or the project for one that is dir-scoped or that the project defines. Else it is shared. */
  cwd?: string;
}

export interface RemoteLaunch {
  type: 'sse' | 'http';
  url: string;
  headers: Record<string, string>;
}

export interface ResolvedServer {
  name: string;
  launch: StdioLaunch | RemoteLaunch;
  /** The folder that it serves and may be told of. Absent for a server shared by all projects. */
  project?: string;
  /** Values to keep out of logs and errors with `maskText`, longest first. */
  secrets: string[];
}

const SHORTEST_SECRET = 4;

function callersVariable(workspace: Workspace, name: string): string | undefined {
  const { cwd, env, home, root } = workspace;
  const projectPath = hasProject(workspace) ? root : undefined;
  const values = new Map(Object.entries({ ...env, PWD: cwd, HOME: home, projectPath }));
  if (process.platform !== 'win32' || values.has(name)) return values.get(name);
  return [...values].find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}

/** Reads the built-in names, then the server's own variables, then the caller's, and notes what it has read. */
function expander(workspace: Workspace, own: Record<string, string>) {
  const [used, expanded] = [new Map<string, string>(), new Map<string, string>()];
  /** Within its own value, as in `PATH=${PATH}:bin`, a name means the caller's variable. */
  const open = new Set<string>();

  function ownVariable(name: string): string {
    if (!expanded.has(name)) {
      open.add(name);
      expanded.set(name, expand(own[name]));
      open.delete(name);
    }
    return expanded.get(name)!;
  }
  function expand(text: string): string {
    return substitute(text, (name) => {
      if (Object.hasOwn(own, name) && !open.has(name) && !BUILT_IN_VARIABLES.includes(name)) return ownVariable(name);
      const value = callersVariable(workspace, name);
      if (value) used.set(name, value);
      return value;
    });
  }
  return { expand, ownVariable, used };
}

const LEADING_TILDE = /^~(?=$|[/\\])/;

/** Whether the project's or the local file says what runs, so that no other project has this server. */
export function isProjectsOwn({ origins }: Server): boolean {
  return [origins.command, origins.args, origins.url].some((scope) => scope && scope !== 'global');
}

function projectOf(workspace: Workspace, server: Server, expand: (text: string) => string) {
  const { entry } = server;
  if (entry.dir) {
    const dir = expand(entry.dir.replace(LEADING_TILDE, '${HOME}').replace(/\$HOME\b/g, '${HOME}'));
    return path.resolve(workspace.root, dir);
  }
  return hasProject(workspace) && (entry.dirScoped || isProjectsOwn(server)) ? workspace.root : undefined;
}

/** A bare `reliary` is our own, so a committed entry works for everyone, whatever the agent's PATH holds. */
function commandLine(program: string, programArgs: string[]) {
  const [command, ...args] = [...(program === 'reliary' ? selfCommand(program) : [program]), ...programArgs];
  return { command, args };
}

function resolve(workspace: Workspace, server: Server): ResolvedServer {
  const { type = 'stdio', command = '', args = [], url = '', headers = {} }: ServerEntry = server.entry;
  const { expand, ownVariable, used } = expander(workspace, server.entry.env ?? {});
  const env = mapValues(server.entry.env ?? {}, (_, name) => ownVariable(name));
  const project = projectOf(workspace, server, expand);
  const launch: ResolvedServer['launch'] =
    type === 'stdio'
      ? { type, ...commandLine(expand(command.replace(LEADING_TILDE, '${HOME}')), args.map(expand)), env, cwd: project }
      : { type, url: checkUrl(expand(url)), headers: mapValues(headers, expand) };

  const filled = { ...server.entry, env, ...(launch.type === 'stdio' ? { args: args.map(expand) } : launch) };
  const secrets = new Set([
    ...secretsIn(filled, server.places),
    ...[...used].filter(([name, value]) => isWorthMasking(name, value)).map(([, value]) => value),
  ]);
  const longestFirst = [...secrets]
    .filter((each) => each.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return { name: server.name, launch, project, secrets: longestFirst };
}

/** Fills in a ready server's placeholders from the caller's environment and project, or says which one is unset. */
export function resolveServer(workspace: Workspace, server: Server): ResolvedServer {
  try {
    if (server.state === 'waiting') throw new UserError('It waits for approval. Run `reliant trust`.');
    if (server.state === 'disabled') throw new UserError(`It is disabled. Run \`reliant mcp enable ${server.name}\`.`);
    if (server.state === 'invalid') throw new UserError(server.error!);
    return resolve(workspace, server);
  } catch (error) {
    throw new UserError(
      `Server "${server.name}": ${messageOf(error)}`,
      server.state === 'waiting' ? EXIT_NEEDS_DECISION : EXIT_ERROR,
    );
  }
}
