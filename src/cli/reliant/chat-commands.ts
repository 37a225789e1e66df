import { type Command, JSON_OPTION } from '../command.ts';

export const chatCommand: Command = {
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
