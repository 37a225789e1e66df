import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import type { Env } from '../../base/paths.ts';
import { pinOf } from '../../workspace/scopes/approvals.ts';
import type { Workspace } from '../../workspace/scopes/workspace.ts';
import type { Server } from '../../workspace/servers/load.ts';
import { isProjectsOwn, type RemoteLaunch, resolveServer, type StdioLaunch } from '../../workspace/servers/resolve.ts';
import { secretsIn } from '../../workspace/servers/secrets.ts';
import { baseEnvironment, identityOf } from '../environment.ts';
import { loginFile, readLogin } from '../oauth/logins.ts';
import { neutralFolder } from '../places.ts';

export type ProcessLaunch = Required<StdioLaunch>;
export type RemoteTarget = RemoteLaunch & { loginFile: string; env: Env };

/** One caller's server with nothing left to fill in. Equal keys share one connection. */
export interface ServerSpec {
  key: string;
  name: string;
  launch: ProcessLaunch | RemoteTarget;
  /** Absent for a server that all projects share. */
  project?: string;
  /**
   * Only a server that was declared to serve a tree is told of one: to others, such as the filesystem server, roots
   * would mean more access than their arguments give.
   */
  hasRoots: boolean;
  /** Whether every project has it, if only as a process of its own. */
  isGlobal: boolean;
  /** Whether it counts against `mcp.maxDirScoped`. */
  isCapped: boolean;
  secrets: string[];
}

/** Changes when the folder that a process works in is replaced by another of the same path, as by a fresh clone. */
export function folderIdOf({ launch, project }: ServerSpec): number | undefined {
  return launch.type === 'stdio' && project ? fs.statSync(project, { throwIfNoEntry: false })?.ino : undefined;
}

/** Changes when a server's program, or a file that its arguments name, is replaced. */
export function stampOf({ launch }: ServerSpec): string {
  if (launch.type !== 'stdio') return '';
  const program = which.sync(launch.command, { path: launch.env.PATH, nothrow: true }) ?? launch.command;
  const stampOfFile = (name: string) => {
    try {
      const stats = fs.statSync(path.resolve(launch.cwd, name), { throwIfNoEntry: false });
      return stats?.isFile() ? stats.ctimeMs : '';
    } catch {
      return ''; // An argument need not be a possible path.
    }
  };
  return [program, ...launch.args].map(stampOfFile).join();
}

/** Returns a function that gives the spec of a ready server, or throws what stands in its way. */
export function specResolver(workspace: Workspace): (server: Server) => ServerSpec {
  const identity = identityOf(workspace.env);
  const base = baseEnvironment(workspace.env);
  // Only an address with a login or a query can hold one. The other values are not in doubt as arguments would be.
  const proxyPasswords = secretsIn({ args: Object.values(identity).filter((value) => /[@?]/.test(value)) });
  const programs = new Map<string, string>();

  /** Agents differ in PATH, some in every run, so a server is keyed by the program that PATH leads to. */
  function programOf(command: string, searched = ''): string {
    if (path.basename(command) !== command) return command;
    const search = `${command}\0${searched}`;
    if (!programs.has(search)) programs.set(search, which.sync(command, { path: searched, nothrow: true }) ?? search);
    return programs.get(search)!;
  }

  return (server) => {
    const { name, launch, project, secrets: own } = resolveServer(workspace, server);
    const secrets = [...own, ...proxyPasswords];
    const hasRoots = Boolean(project && (server.entry.dirScoped || server.entry.dir));
    const isGlobal = !isProjectsOwn(server);
    if (launch.type !== 'stdio') {
      const file = loginFile(workspace.env, launch.url);
      const key = pinOf([launch, identity, project, hasRoots, readLogin(file)?.id]);
      return {
        key,
        name,
        launch: { ...launch, loginFile: file, env: identity },
        project,
        hasRoots,
        isGlobal,
        isCapped: false,
        secrets,
      };
    }
    const env = { ...base, ...baseEnvironment({}, launch.env) };
    const isCapped = Boolean(project && server.entry.dirScoped);
    return {
      key: pinOf([launch, programOf(launch.command, env.PATH), identity, hasRoots, isCapped]),
      name,
      launch: { ...launch, env, cwd: launch.cwd ?? neutralFolder(workspace.env) },
      project,
      hasRoots,
      isGlobal,
      isCapped,
      secrets,
    };
  };
}
