import { messageOf, UserError } from '../base/errors.ts';
import { decodeText } from '../base/text.ts';
import { type Data, isData } from '../workspace/scopes/formats.ts';
import { readBounded } from '../workspace/scopes/read.ts';
import type { Scope, Workspace } from '../workspace/scopes/workspace.ts';
import { parseLargeJson } from './wiring/large-json.ts';
import type { Piece, ProgramSpec } from './wiring/piece.ts';

/** One of an agent's files. Those of the `project` scope may have come with a clone. */
export interface AgentFile {
  scope: Scope;
  file: string;
}

export interface AgentServer extends AgentFile {
  name: string;
  /** In the form of our `mcp.json`, not yet checked. */
  fields: Data;
  /** A deny or ask rule of the agent's that covers some of its tools. */
  rule?: string;
  /** The projects in which the user has switched it off, by their real paths. */
  offIn?: string[];
  /** Something in it that we have no equal for. */
  unsupported?: string;
}

/** What we know of one outside agent. */
export interface Adapter {
  id: string;
  title: string;
  /** Any of these on the PATH shows that it is installed. */
  commands: string[];
  /** So does any of these files and folders. */
  traces(workspace: Workspace): string[];
  /** What one of our programs puts into its files. */
  pieces(workspace: Workspace, spec: ProgramSpec): Piece[];
  /** What keeps installed hooks from running, and what to do about it. */
  hookObstacle?(workspace: Workspace): string | undefined;
  /** Where it keeps MCP servers: the user's file first. */
  serverFiles(workspace: Workspace): AgentFile[];
  /** Throws when a file is unreadable, since that file may hold rules. */
  readServers(workspace: Workspace): AgentServer[];
}

/** Claude Code keeps its history in the file that has its servers. */
export const AGENT_FILE_MEGABYTES = 128;

/** An absent file is empty. */
export function readAgentFile(file: string, parse: (text: string) => Data = parseLargeJson): Data {
  try {
    return parse(decodeText(readBounded(file, AGENT_FILE_MEGABYTES) ?? new Uint8Array()));
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error).split('\n')[0]}`);
  }
}

export function inOurScopes({ scopes }: Workspace, files: AgentFile[]): AgentFile[] {
  return files.filter(({ scope }) => scopes.includes(scope));
}

/** Each server in the files, as it stands there. */
export function listedServers(
  places: AgentFile[],
  table = 'mcpServers',
): (AgentFile & { name: string; entry: Data })[] {
  return places.flatMap((place) =>
    Object.entries(dataIn(readAgentFile(place.file)[table])).map(([name, entry]) => ({
      ...place,
      name,
      entry: dataIn(entry),
    })),
  );
}

export const dataIn = (value: unknown): Data => (isData(value) ? value : {});
export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
/** The words of a command line. A value of another type is none, in a file that anyone may have written. */
export const wordsIn = (values: unknown[]): string[] =>
  values.filter((value) => typeof value !== 'object' && value !== undefined).map(String);

/** Rewrites every string within a value. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? change(each) : each));
}

/** Whether a rule, in which `*` and `?` are wildcards, can match a tool whose name starts with `prefix`. */
export function ruleReaches(rule: string, prefix: string): boolean {
  const plain = (text: string) => text.toLowerCase().replace(/[^\w*?]/g, '_');
  const [head, wanted] = [plain(rule).split('*')[0], plain(prefix)];
  const agrees = [...wanted].every((letter, index) => [letter, '?', undefined].includes(head[index]));
  return agrees && (rule.includes('*') || head.length >= wanted.length);
}

/** The first of these rules, in Claude Code's form, that covers a server's tools. `mcp__NAME` alone covers them all. */
export function ruleOnServer(rules: string[], name: string): string | undefined {
  return rules.find((rule) => ruleReaches(`${rule.split('(')[0]}__`, `mcp__${name}__`));
}
