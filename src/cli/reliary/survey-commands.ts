import { type CommandGroup, JSON_OPTION, PATH_OPTION } from '../command.ts';

const benchmark = () => import('./bench.ts');

export const surveyCommands: CommandGroup = {
  title: 'The whole project',
  commands: [
    {
      name: 'pack',
      args: '[path]',
      summary: 'print signatures and surprising lines, the most central symbols first',
      options: [
        {
          flags: '--budget <tokens>',
          summary: 'most tokens to print, or 0 for no limit',
          type: 'integer',
          default: 30_000,
        },
        {
          flags: '-f, --format <format>',
          summary: 'full adds comments, users and calls',
          choices: ['l2l3', 'full', 'json'],
        },
        { flags: '--strategy <name>', summary: 'every symbol, or only the top ones', choices: ['full', 'hotspot'] },
        { flags: '--top-k <count>', summary: 'how many symbols hotspot keeps (default: 50)', type: 'integer' },
        { flags: '--auto', summary: 'every symbol if all fit the budget, else hotspot' },
        { flags: '--slice-query <words>', summary: 'only the symbols that have to do with these words' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./pack.ts')).packCommand,
    },
    {
      name: 'map',
      args: '[path]',
      summary: 'draw the folders, dependencies and hot symbols as one SVG',
      options: [{ flags: '-o, --out <file>', summary: 'write it here, not to stdout' }, PATH_OPTION, JSON_OPTION],
      load: async () => (await import('./map.ts')).mapCommand,
    },
    {
      name: 'bench',
      summary: "set questions about a project, and score an agent's answers",
      subcommands: [
        {
          name: 'gen',
          summary: 'write up to six questions, with their true answers, as JSON',
          options: [
            { flags: '--seed <number>', summary: 'picks the symbols', type: 'integer', default: 42 },
            { flags: '-o, --out <file>', summary: 'write them here, not to stdout' },
            PATH_OPTION,
            JSON_OPTION,
          ],
          load: async () => (await benchmark()).generate,
        },
        {
          name: 'verify',
          summary: 'score answers for precision, recall and F1',
          options: [
            { flags: '--gt <file>', summary: 'the questions that bench gen wrote' },
            { flags: '--out <file>', summary: "the agent's output: one JSON line for each run" },
            { flags: '--tol <lines>', summary: 'how far off a line may be (default: 1)', type: 'integer' },
            JSON_OPTION,
          ],
          load: async () => (await benchmark()).score,
        },
      ],
    },
  ],
};
