import type { Command } from '../command.ts';

/** The `mcp` group: the commands that run servers, then those that configure them. */
export function mcpCommand(runningCommands: readonly Command[]): Command {
  return {
    name: 'mcp',
    summary: 'configure MCP servers and serve them to an agent',
    subcommands: [...runningCommands],
  };
}
