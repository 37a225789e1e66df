import path from 'node:path';
import { EXIT_ERROR, EXIT_NEEDS_DECISION, messageOf, UserError } from '../../base/errors.ts';
import type { Env } from '../../base/paths.ts';
import { selfCommand } from '../../base/self.ts';
import { mapValues } from '../scopes/formats.ts';
import type { Workspace } from '../scopes/workspace.ts';
import { checkUrl, type ServerEntry } from './entry.ts';
import type { Server } from './load.ts';
import { isSecretName, looksLikePath } from './secret-shapes.ts';
import { secretsIn } from './secrets.ts';
import { substitute } from './variables.ts';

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
/** Under a name that says nothing, a shorter value is more likely a word such as `debug`. */
const SHORTEST_UNNAMED_SECRET = 12;

function mayBeSecret([name, value]: [string, string]): boolean {
  return isSecretName(name) || (value.length >= SHORTEST_UNNAMED_SECRET && !looksLikePath(value));
}

/** The three built-in names, then the server's own variables, then the caller's. */
function variable({ cwd, env, home, root }: Workspace, own: Env, name: string): string | undefined {
  const values = new Map(Object.entries({ ...env, ...own, PWD: cwd, HOME: home, projectPath: root }));
  if (process.platform !== 'win32' || values.has(name)) return values.get(name);
  return [...values].find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}

const LEADING_TILDE = /^~(?=$|[/\\])/;

function projectOf(workspace: Workspace, { entry, origins }: Server, expand: (text: string) => string) {
  if (entry.dir) {
    const dir = expand(entry.dir.replace(LEADING_TILDE, '${HOME}').replace(/\$HOME\b/g, '${HOME}'));
    return path.resolve(workspace.root, dir);
  }
  const definedByProject = [origins.command, origins.args, origins.url].some((scope) => scope && scope !== 'global');
  return entry.dirScoped || definedByProject ? workspace.root : undefined;
}

/** A bare `reliary` is our own, so a committed entry works for everyone, whatever the agent's PATH holds. */
function commandLine(program: string, programArgs: string[]) {
  const [command, ...args] = [...(program === 'reliary' ? selfCommand(program) : [program]), ...programArgs];
  return { command, args };
}

function resolve(workspace: Workspace, server: Server): ResolvedServer {
  const { type = 'stdio', command = '', args = [], url = '', headers = {} }: ServerEntry = server.entry;
  const used: [string, string][] = [];
  const expander = (own: Record<string, string>) => (text: string) =>
    substitute(text, (name) => {
      const value = variable(workspace, own, name);
      if (value) used.push([name, value]);
      return value;
    });
  const env = mapValues(server.entry.env ?? {}, expander({}));
  // `env` feeds the other fields, so that a local file can hold the secret for a committed header or argument.
  const expand = expander(env);
  const project = projectOf(workspace, server, expand);
  const launch: ResolvedServer['launch'] =
    type === 'stdio'
      ? { type, ...commandLine(expand(command.replace(LEADING_TILDE, '${HOME}')), args.map(expand)), env, cwd: project }
      : { type, url: checkUrl(expand(url)), headers: mapValues(headers, expand) };

  const named = [...used, ...Object.entries(env), ...Object.entries('headers' in launch ? launch.headers : {})];
  const secrets = new Set([...secretsIn(launch), ...named.filter(mayBeSecret).map(([, value]) => value)]);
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
