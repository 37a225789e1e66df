import type { Program } from '../command.ts';
import { mcpCommand } from './mcp-commands.ts';

export const reliant: Program = {
  name: 'reliant',
  summary: 'Memory, skills and MCP servers, set up once and served to any agent.',
  envPrefix: 'RELIANT',
  groups: [
    // Servers come first: they are what an agent is pointed at.
    { title: 'Servers', commands: [mcpCommand([])] },
  ],
};
