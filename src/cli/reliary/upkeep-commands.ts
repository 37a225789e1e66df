import { type CommandGroup, JSON_OPTION, PATH_OPTION } from '../command.ts';

export const upkeepCommands: CommandGroup = {
  title: 'Upkeep',
  commands: [
    {
      name: 'doctor',
      summary: "check the index and each agent's server and hooks, and say how to mend them",
      options: [
        { flags: '--fix', summary: "mend this project's index and .gitignore, and update the wired agents" },
        JSON_OPTION,
      ],
      load: async () => (await import('./doctor.ts')).doctor,
    },
    {
      name: 'status',
      summary: 'show what is indexed and skipped, which agents are wired, and the savings',
      options: [PATH_OPTION, JSON_OPTION],
      load: async () => (await import('./status.ts')).status,
    },
    {
      name: 'config',
      args: '[key] [value]',
      summary: 'show each setting with its source, or set one',
      options: [
        { flags: '--local', summary: 'set it for this project, not for you everywhere' },
        { flags: '--unset', summary: 'remove the key from that file' },
        { flags: '--root <dir>', summary: 'the project, or a folder in it' },
        JSON_OPTION,
      ],
      load: async () => (await import('./config.ts')).config,
    },
    {
      name: 'logs',
      summary: 'show what the server and the hooks have logged',
      options: [
        { flags: '-n, --lines <count>', summary: 'how many of the last lines', type: 'integer', default: 50 },
        {
          flags: '--level <level>',
          summary: 'only this level and graver ones',
          choices: ['error', 'warn', 'info', 'debug'],
        },
        { flags: '--tail', summary: 'go on printing new lines' },
        JSON_OPTION,
      ],
      load: async () => (await import('./logs.ts')).logs,
    },
    {
      name: 'clean',
      summary: "remove this project's index and saved output, and keep its settings",
      options: [
        { flags: '--global', summary: 'instead remove your saved output, savings, log and list of trusted projects' },
        { flags: '--all', summary: 'remove both' },
        JSON_OPTION,
      ],
      load: async () => (await import('./clean.ts')).clean,
    },
    {
      name: 'update',
      summary: 'get the latest release, checked against its SHA-256',
      options: [{ flags: '--check', summary: 'only look; exit with 2 if there is one' }, JSON_OPTION],
      load: async () => (await import('./update.ts')).update,
    },
  ],
};
