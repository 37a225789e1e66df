import type { Command } from '../command.ts';

export const UI_COMMAND: Command = {
  name: 'ui',
  summary: 'open the page for servers, skills, memory, presets and chat',
  options: [
    { flags: '--no-open', summary: 'print the address without opening a browser' },
    { flags: '--port <port>', summary: 'listen on this loopback port instead of a free one', type: 'integer' },
  ],
  load: async () => (await import('./ui.ts')).ui,
};
