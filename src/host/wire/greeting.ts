// What passes over the host's socket beside MCP. These lines start with `#`, and every version must be able to read
// them: they are how one version stops or replaces another.
import type { Env } from '../../base/paths.ts';
import type { Fields } from './rpc.ts';

export interface GatewayOptions {
  /** Serve only the tools of this preset. */
  preset?: string;
  /** List a search tool and a call tool in place of the servers' tools. */
  toolSearch?: boolean;
  /** What the agent gets in another way, and so not from the gateway. */
  without?: ('memory' | 'reliary')[];
}

/** Who is asking: the workspace and every `${VAR}` are resolved from this, never from the host's own process. */
export interface Origin {
  cwd: string;
  env: Env;
}

export interface SessionHello extends Origin, GatewayOptions {
  /** `control` is one of our own programs, which may also inspect and restart servers. */
  role: 'agent' | 'control';
  version: string;
  /** Set on a later connection of one client, to the last `remember` that it got. It accepts any version then. */
  resume?: Fields;
}

export type Hello = SessionHello | { role: 'status' | 'stop' };

export type Signal =
  | { welcome: { notices: string[] } }
  | { refused: string }
  /** What the next host needs to carry on this session. */
  | { remember: Fields }
  /** The host is leaving in good order: whatever it has not answered, it has not run. */
  | { goodbye: true }
  | { status: HostStatus };

export interface ProcessStatus {
  server: string;
  state: 'starting' | 'running';
  /** Absent for a remote server. */
  pid?: number;
  /** Absent for a process that all projects share. */
  project?: string;
  /** Its entry is a global one. */
  isGlobal: boolean;
  startedAt: number;
  calls: number;
  callsInFlight: number;
}

/** What a server's log lines and counts go by. Two projects may each have one of the same name. */
export function tagOf({ name, project }: { name: string; project?: string }): string {
  return project ? `${name} in ${project}` : name;
}

export interface HostStatus {
  pid: number;
  version: string;
  startedAt: number;
  memoryBytes: number;
  clients: { name: string; project: string }[];
  processes: ProcessStatus[];
}

export const greetingLine = (value: Hello | Signal) => `#${JSON.stringify(value)}\n`;
export const isGreetingLine = (line: string) => line.startsWith('#');
export const parseGreetingLine = <T extends Hello | Signal>(line: string): T => JSON.parse(line.slice(1));
