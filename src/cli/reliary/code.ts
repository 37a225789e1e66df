import { type CommandGroup, type CommandOption, JSON_OPTION, PATH_OPTION } from '../command.ts';

const building = () => import('./index-build.ts');
const symbols = () => import('./symbols.ts');

const limit = (what: string): CommandOption => ({
  flags: '-n, --limit <count>',
  summary: `most ${what}`,
  type: 'integer',
});
const INCLUDE_TESTS: CommandOption = {
  flags: '--include-tests',
  summary: 'also list sites in tests, examples and benches',
};
const PATH_FILTER: CommandOption = { flags: '--path-filter <dir>', summary: 'only this folder or file' };
const FILE_ONLY: CommandOption = { flags: '--file-only', summary: 'list files, not lines' };
export const NAME_OPTIONS: CommandOption[] = [
  { flags: '--anchor-file <file>', summary: 'mean the name as it is defined or used in this file' },
  { flags: '--anchor-line <line>', summary: 'and on this line', type: 'integer' },
  PATH_OPTION,
  JSON_OPTION,
];
const USE_OPTIONS = [limit('sites to list (default: 200)'), INCLUDE_TESTS, PATH_FILTER, FILE_ONLY, ...NAME_OPTIONS];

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
      name: 'explore',
      args: '[text...]',
      summary: 'find the code for a task, a bug report or a stack trace, given as an argument or on stdin',
      options: [
        { flags: '--budget <bytes>', summary: 'the most that the answer may take (default: 8000)', type: 'integer' },
        { flags: '--explain', summary: 'list the parts of each score' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./explore.ts')).exploreCommand,
    },
    {
      name: 'routes',
      args: '[request...]',
      summary: "list a web application's routes, or give the one that answers a request such as 'GET /orders/17'",
      options: [limit('routes to list (default: 200)'), INCLUDE_TESTS, PATH_OPTION, JSON_OPTION],
      load: async () => (await import('./routes.ts')).routesCommand,
    },
    {
      name: 'def',
      args: '<name>',
      summary: 'show where a name is defined',
      options: [limit('definitions to list (default: 200)'), PATH_FILTER, ...NAME_OPTIONS],
      load: async () => (await symbols()).def,
    },
    {
      name: 'callers',
      args: '<name>',
      summary: 'show who calls a function; Owner.name picks one method',
      options: USE_OPTIONS,
      load: async () => (await symbols()).callers,
    },
    {
      name: 'refs',
      args: '<name>',
      summary: 'show the definitions, implementors and every use of a name',
      options: USE_OPTIONS,
      load: async () => (await symbols()).refs,
    },
    {
      name: 'methods',
      args: '<type>',
      summary: 'list the methods of a type',
      options: [
        { flags: '--inherited', summary: 'also those of its supertypes' },
        limit('methods to list (default: 200)'),
        ...NAME_OPTIONS,
      ],
      load: async () => (await symbols()).methods,
    },
    {
      name: 'describe',
      args: '<name>',
      summary: "show a symbol's signature, docs, calls and callers",
      options: [
        { flags: '--source', summary: 'also print its code' },
        { flags: '--context <part>', summary: 'only this part', choices: ['callers', 'signature', 'behavior'] },
        limit('callers, or lines of code, to show'),
        ...NAME_OPTIONS,
      ],
      load: async () => (await symbols()).describe,
    },
    {
      name: 'graph',
      args: '<name>',
      summary: 'follow calls to and from a function',
      options: [
        { flags: '--to <name>', summary: 'give the shortest chains of calls that lead to this' },
        { flags: '--direction <way>', summary: 'which calls to follow', choices: ['both', 'inbound', 'outbound'] },
        { flags: '--depth <steps>', summary: 'how far to follow them (default: 1)', type: 'integer' },
        { flags: '--summary', summary: 'leave out the code' },
        INCLUDE_TESTS,
        limit('calls to list each way (default: 200)'),
        ...NAME_OPTIONS,
      ],
      load: async () => (await symbols()).graph,
    },
    {
      name: 'outline',
      args: '<file>',
      summary: 'list the definitions in a file',
      options: [limit('definitions to list (default: 200)'), PATH_OPTION, JSON_OPTION],
      load: async () => (await symbols()).outline,
    },
    {
      name: 'search',
      args: '<query...>',
      summary: 'rank files by some words, or find the string behind a printed message',
      options: [
        {
          flags: '--literal',
          summary: 'list every line that holds exactly this text; put -- before one that starts with -',
        },
        limit('files to list (default: 15), or lines with --literal (default: 200)'),
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./search.ts')).searchCommand,
    },
    {
      name: 'verify',
      args: '[text...]',
      summary: 'check the claims about code in a text, given as an argument or on stdin',
      options: [
        { flags: '--tol <lines>', summary: 'how far off a line may be (default: 1)', type: 'integer' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./verify.ts')).verifyCommand,
    },
  ],
};
