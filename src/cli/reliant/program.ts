import { agentCommands } from '../agent-commands.ts';
import { type Command, JSON_OPTION, type Program } from '../command.ts';
import { manualCommands } from '../manual/commands.ts';
import { HOST_COMMANDS, RUNNING_COMMANDS } from './host-commands.ts';
import { mcpCommand } from './mcp-commands.ts';
import { setupCommands } from './setup-commands.ts';

const DOCTOR_COMMAND: Command = {
  name: 'doctor',
  summary: "check your files and each agent's gateway and hooks, and say how to mend them",
  options: [{ flags: '--fix', summary: 'update the wired agents' }, JSON_OPTION],
  load: async () => (await import('./doctor.ts')).doctor,
};

const UI_COMMAND: Command = {
  name: 'ui',
  summary: 'open the page for servers, skills, memory, presets and chat',
  options: [
    { flags: '--no-open', summary: 'print the address without opening a browser' },
    { flags: '--port <port>', summary: 'listen on this loopback port instead of a free one', type: 'integer' },
  ],
  load: async () => (await import('./ui.ts')).ui,
};

const CHAT_COMMAND: Command = {
  name: 'chat',
  summary: 'talk to a model that has your memory, skills and servers',
  options: [
    { flags: '-p, --prompt <text>', summary: 'work on this one prompt, then exit' },
    { flags: '--preset <name>', summary: "the agent's set-up (default: general)" },
    { flags: '-c, --continue [id]', summary: "go on with this project's latest chat, or the named one" },
    { flags: '--list', summary: "list this project's saved chats" },
    { flags: '--max-steps <count>', summary: 'the most model calls for one prompt', type: 'integer' },
    JSON_OPTION,
  ],
  load: async () => (await import('./chat.ts')).chat,
};

export const reliant: Program = {
  name: 'reliant',
  summary: 'Memory, skills and MCP servers, set up once and served to any agent.',
  envPrefix: 'RELIANT',
  groups: [
    agentCommands('reliant', async () => (await import('./hook.ts')).hook),
    setupCommands,
    { title: 'Servers', commands: [mcpCommand(RUNNING_COMMANDS), ...HOST_COMMANDS, UI_COMMAND] },
    { title: 'Chat', commands: [CHAT_COMMAND] },
    { title: 'Upkeep', commands: [DOCTOR_COMMAND] },
    manualCommands(() => reliant),
  ],
};
