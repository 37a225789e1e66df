import fs from 'node:fs';
import which from 'which';
import { messageOf } from '../../base/errors.ts';
import { selfCommand } from '../../base/self.ts';
import { readTextIfPresent } from '../../base/text.ts';
import type { Workspace } from '../../workspace/scopes/workspace.ts';
import { loadServers } from '../../workspace/servers/load.ts';
import { BUILT_IN_VARIABLES, variablesIn } from '../../workspace/servers/variables.ts';
import type { Adapter } from '../adapter.ts';
import type { Piece, ProgramName } from './piece.ts';
import { without } from './server-piece.ts';

/** The gateway has these by itself. */
const ALWAYS_THERE = [...BUILT_IN_VARIABLES, 'PATH'];

export const textOf = (file: string) => (readTextIfPresent(file) ?? '').replaceAll('\r\n', '\n');

export function isDetected(agent: Adapter, workspace: Workspace): boolean {
  const search = { path: workspace.env.PATH ?? workspace.env.Path ?? '', nothrow: true } as const;
  return (
    agent.traces(workspace).some((place) => fs.existsSync(place)) ||
    agent.commands.some((command) => which.sync(command, search))
  );
}

/** Only of servers that the user has approved: a cloned repository must not choose which secrets are passed on. */
function neededVariables(workspace: Workspace): string[] {
  const approved = loadServers(workspace).servers.filter(({ state }) => state !== 'waiting');
  const names = new Set(approved.flatMap(({ entry }) => variablesIn(JSON.stringify(entry))));
  return [...names].filter((name) => !ALWAYS_THERE.includes(name)).sort();
}

/** What an agent has of a program. A file that does not parse holds nothing. */
export function installedKinds(agent: Adapter, workspace: Workspace, program: ProgramName): Piece['kind'][] {
  const kinds = new Set<Piece['kind']>();
  try {
    for (const piece of agent.pieces(workspace, { program, command: [], variables: [] })) {
      if (piece.isIn(textOf(piece.file))) kinds.add(piece.kind);
    }
  } catch {
    // `init` and `doctor` name the file.
  }
  return [...kinds];
}

export function isWired(agent: Adapter, workspace: Workspace, program: ProgramName): boolean {
  return installedKinds(agent, workspace, program).includes('MCP server');
}

/** All that a program puts into an agent. With `hasReliary`, the gateway does not serve those tools a second time. */
export function piecesOf(agent: Adapter, workspace: Workspace, program: ProgramName, hasReliary: boolean): Piece[] {
  const isGateway = program === 'reliant';
  const spec = {
    program,
    command: [...selfCommand(program), 'mcp', ...(isGateway ? ['serve'] : [])],
    variables: isGateway ? neededVariables(workspace) : [],
  };
  return agent.pieces(workspace, hasReliary ? without(spec, 'reliary') : spec);
}

/** What keeps an agent from running our hooks, and what to do about it. */
export function obstacleToHooks(agent: Adapter, workspace: Workspace): string | undefined {
  try {
    return agent.hookObstacle?.(workspace);
  } catch (error) {
    return messageOf(error);
  }
}
