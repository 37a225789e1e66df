import { type CommandGroup, JSON_OPTION } from '../command.ts';

const running = () => import('./shell-run.ts');
const reading = () => import('./shell-read.ts');

export const shellCommands: CommandGroup = {
  title: 'Shell output',
  commands: [
    {
      name: 'wrap',
      args: '<command...>',
      summary: 'run a command and cut its output to what matters',
      options: [
        { flags: '--room <bytes>', summary: 'how much output the reader gets; after a comma, how much on failure' },
        { flags: '--conversation <id>', summary: 'leave out what the last run under this ID has shown' },
      ],
      passThrough: true,
      load: async () => (await running()).wrap,
    },
    {
      name: 'sift',
      args: '[command...]',
      summary: 'compress piped text, or the output of a command',
      options: [
        { flags: '--stdin', summary: 'read the text from stdin; a command then only says what printed it' },
        { flags: '--llm', summary: 'drop diff context and leave errors unmerged (the default with --stdin)' },
        { flags: '--aggressive', summary: 'fold repeats even where they may be data' },
      ],
      passThrough: true,
      load: async () => (await running()).sift,
    },
    {
      name: 'recall',
      args: '<id>',
      summary: 'print the full output that wrap or sift cut',
      options: [
        { flags: '--grep <pattern>', summary: 'only the lines that match a regular expression' },
        { flags: '--lines <range>', summary: 'only these lines: 40, 40-60, 40- or -60' },
        { flags: '-n, --line-number', summary: 'put each line’s number before it' },
      ],
      load: async () => (await reading()).recall,
    },
    {
      name: 'gain',
      summary: 'show how much output was saved, by command',
      options: [JSON_OPTION],
      load: async () => (await reading()).gain,
    },
    {
      name: 'compress',
      args: '[text...]',
      summary: 'strip filler from prose, given as an argument or on stdin',
      options: [{ flags: '--gentle', summary: 'strip only pleasantries and wordy phrases' }],
      load: async () => (await reading()).compress,
    },
  ],
};
