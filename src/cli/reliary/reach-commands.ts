import { type CommandGroup, type CommandOption, JSON_OPTION, PATH_OPTION } from '../command.ts';
import { NAME_OPTIONS } from './code.ts';

const handlers = () => import('./reach.ts');

const DEPENDENTS_OPTIONS: CommandOption[] = [
  { flags: '--depth <steps>', summary: 'how far to follow users of users (default: 5)', type: 'integer' },
  { flags: '-n, --limit <count>', summary: 'most to show in each list (default: 50)', type: 'integer' },
];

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
      load: async () => (await handlers()).dead,
    },
    {
      name: 'impact',
      args: '<symbol>',
      summary: 'show what a change to a symbol may break, with a verdict',
      options: [...DEPENDENTS_OPTIONS, ...NAME_OPTIONS],
      load: async () => (await handlers()).impact,
    },
    {
      name: 'risk',
      args: '<file>',
      summary: 'show what an edit of a file may break, with a verdict',
      options: [...DEPENDENTS_OPTIONS, PATH_OPTION, JSON_OPTION],
      load: async () => (await handlers()).risk,
    },
    {
      name: 'test-plan',
      summary: 'list the tests that reach your uncommitted changes, and how to run them',
      options: [
        { flags: '--files <paths>', summary: 'take these files or folders as changed (a,b)', type: 'list' },
        { flags: '--symbols <names>', summary: 'take these symbols as changed (a,b)', type: 'list' },
        { flags: '--diff <range>', summary: 'take the changes since a revision, or in A..B' },
        { flags: '--shell <name>', summary: 'write the commands for this shell', choices: ['posix', 'powershell'] },
        { flags: '-n, --limit <count>', summary: 'most test files to show (default: 50)', type: 'integer' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await handlers()).testPlan,
    },
  ],
};
