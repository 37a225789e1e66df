import { agentCommands } from '../agent-commands.ts';
import type { Program } from '../command.ts';
import { chatCommand } from './chat-commands.ts';
import { HOST_COMMANDS, RUNNING_COMMANDS } from './host-commands.ts';
import { mcpCommand } from './mcp-commands.ts';
import { setupCommands } from './setup-commands.ts';
import { UI_COMMAND } from './ui-command.ts';

export const reliant: Program = {
  name: 'reliant',
  summary: 'Memory, skills and MCP servers, set up once and served to any agent.',
  envPrefix: 'RELIANT',
  groups: [
    agentCommands('reliant', async () => (await import('./hook.ts')).hook),
    setupCommands,
    { title: 'Servers', commands: [mcpCommand(RUNNING_COMMANDS), ...HOST_COMMANDS, UI_COMMAND] },
    { title: 'Chat', commands: [chatCommand] },
  ],
};
