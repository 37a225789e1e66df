// What our own programs can ask of the host beyond MCP. Nothing in these answers is a secret.
import type { Findings } from '../../workspace/scopes/read.ts';
import type { Scope } from '../../workspace/scopes/workspace.ts';
import type { ServerEntry, Transport } from '../../workspace/servers/entry.ts';
import type { ProcessStatus } from './greeting.ts';
import type { Lists, Tool } from './mcp.ts';

/** `idle` starts on its next call. `skipped` means that the project lacks its `requiresFiles`. */
export type ServerState = 'idle' | 'starting' | 'running' | 'failed' | 'disabled' | 'waiting' | 'invalid' | 'skipped';

export interface ToolUsage {
  calls: number;
  failures: number;
  /** Of the latest calls. */
  medianMs?: number;
}

export interface ToolCost extends ToolUsage {
  name: string;
  /** What it takes of an agent's context. A hidden one takes nothing. */
  bytes: number;
}

export interface ServerStatus {
  name: string;
  scope: Scope;
  overrides: Scope[];
  type: Transport;
  /** Its command line or address. */
  target: string;
  entry: ServerEntry;
  state: ServerState;
  /** Why it failed, or why it cannot be started. */
  lastError?: string;
  /** Absent until it has run once. */
  toolCount?: number;
  /** What its tools and instructions take of an agent's context. Absent while it is not served, or has never run. */
  contextBytes?: number;
  /** That as a percentage of all servers'. */
  contextShare?: number;
  /** What it does not get or give, and why. */
  warnings: string[];
  /** For a global server, in every project. */
  processes: ProcessStatus[];
}

export interface ServerOverview extends Findings {
  /** `toolCosts` only when asked for. */
  servers: (ServerStatus & { toolCosts?: ToolCost[] })[];
}

/** The lists are as the server gives them, with no prefix and with its disabled tools. */
export interface ServerDetail extends ServerStatus, Lists {
  toolCosts: ToolCost[];
  /** Absent for a server that takes no login. */
  isSignedIn?: boolean;
  revision?: string;
  serverInfo?: { name?: string; version?: string };
  /** The tag that its lines have in the log: servers with equal entries are one. */
  logName: string;
}

/** What an agent gets, with what it takes to narrow that by a preset. */
export interface Offer {
  /** `skill` has no server. */
  tools: { tool: Tool; server?: string; aliases?: string[] }[];
  /** Each server's start-up instructions, under a heading that names it. */
  guidance: Record<string, string | undefined>;
}

export const CONTROL = {
  offer: 'reliant/offer',
  servers: 'reliant/servers',
  server: 'reliant/server',
  test: 'reliant/test',
  restart: 'reliant/restart',
  call: 'reliant/call',
} as const;

/** The code of a fault that the user can mend. Its `data` is the exit code. */
export const USER_ERROR = -32090;
