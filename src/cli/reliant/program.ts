import { agentCommands } from '../agent-commands.ts';
import { type Command, JSON_OPTION, type Program } from '../command.ts';
import { manualCommands } from '../manual/commands.ts';
import { chatCommand } from './chat-commands.ts';
import { HOST_COMMANDS, RUNNING_COMMANDS } from './host-commands.ts';
import { mcpCommand } from './mcp-commands.ts';
import { setupCommands } from './setup-commands.ts';
import { UI_COMMAND } from './ui-command.ts';

const DOCTOR_COMMAND: Command = {
  name: 'doctor',
  summary: "check your files and each agent's gateway and hooks, and say how to mend them",
  options: [{ flags: '--fix', summary: 'update the wired agents' }, JSON_OPTION],
  load: async () => (await import('./doctor.ts')).doctor,
};

export const reliant: Program = {
  name: 'reliant',
  summary: 'Memory, skills and MCP servers, set up once and served to any agent.',
  envPrefix: 'RELIANT',
  groups: [
    agentCommands('reliant', async () => (await import('./hook.ts')).hook),
    setupCommands,
    { title: 'Servers', commands: [mcpCommand(RUNNING_COMMANDS), ...HOST_COMMANDS, UI_COMMAND] },
    { title: 'Chat', commands: [chatCommand] },
    { title: 'Upkeep', commands: [DOCTOR_COMMAND] },
    manualCommands(() => reliant),
  ],
};
