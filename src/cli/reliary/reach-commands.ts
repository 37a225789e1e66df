import { type CommandGroup, JSON_OPTION, PATH_OPTION } from '../command.ts';

export const reachCommands: CommandGroup = {
  title: 'What reaches what',
  commands: [
    {
      name: 'dead',
      args: '[path]',
      summary: 'list the functions that nothing reaches',
      options: [
        { flags: '--all-kinds', summary: 'also types, variables and macros' },
        { flags: '--summary', summary: 'only count them, by file' },
        { flags: '-n, --limit <count>', summary: 'most to list in each group (default: 30)', type: 'integer' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./reach.ts')).dead,
    },
  ],
};
