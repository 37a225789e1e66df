import { type CommandGroup, JSON_OPTION, PATH_OPTION } from '../command.ts';

const building = () => import('./index-build.ts');

export const indexCommands: CommandGroup = {
  title: 'The index',
  commands: [
    {
      name: 'trust',
      args: '[path]',
      summary: 'set up a project: create .reliary/ and build its index',
      options: [JSON_OPTION],
      load: async () => (await building()).trust,
    },
    {
      name: 'index',
      args: '[path]',
      summary: 'rebuild the index of a project',
      options: [{ flags: '--skipped', summary: 'only list the files that are skipped, with the reasons' }, JSON_OPTION],
      load: async () => (await building()).index,
    },
    {
      name: 'reindex-file',
      args: '<path>',
      summary: 'index one file again after an edit',
      options: [JSON_OPTION],
      load: async () => (await import('./index-file.ts')).reindexFile,
    },
    {
      name: 'mcp',
      summary: 'serve the code tools over MCP on stdio',
      load: async () => (await import('../../mcp/server.ts')).serveCodeTools,
    },
  ],
};

export const questionCommands: CommandGroup = {
  title: 'Questions about code',
  commands: [
    {
      name: 'search',
      args: '<query...>',
      summary: 'rank files by names, comments and docs, definitions first',
      options: [
        { flags: '-n, --limit <count>', summary: 'files to show (default: 15)', type: 'integer' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./search.ts')).searchCommand,
    },
  ],
};
