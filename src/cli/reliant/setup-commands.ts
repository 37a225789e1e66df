import { type Command, type CommandGroup, type CommandOption, JSON_OPTION } from '../command.ts';

export function scopeOption(unlessGiven = 'project'): CommandOption {
  return {
    flags: '--scope <scope>',
    summary: `where to write (default: ${unlessGiven})`,
    choices: ['global', 'project', 'local'],
  };
}

const READS = [JSON_OPTION];
const WRITES = [scopeOption(), JSON_OPTION];

const memory: Command = {
  name: 'memory',
  summary: 'print the global, project and local memory, in that order',
  options: READS,
  load: async () => (await import('./memory.ts')).show,
  subcommands: [
    {
      name: 'add',
      args: '<text...>',
      rest: 'text',
      summary: 'append to the memory',
      options: WRITES,
      load: async () => (await import('./memory.ts')).add,
    },
    {
      name: 'import',
      args: '[file...]',
      summary: 'copy in CLAUDE.md, AGENTS.md or the named files',
      options: WRITES,
      load: async () => (await import('./memory.ts')).copyIn,
    },
  ],
};

const skill: Command = {
  name: 'skill',
  summary: 'find, read, create and check skills',
  subcommands: [
    {
      name: 'list',
      summary: 'list every skill, and what it shadows',
      options: READS,
      load: async () => (await import('./skill.ts')).list,
    },
    {
      name: 'search',
      args: '<query...>',
      summary: 'find skills by keyword',
      options: [
        { flags: '-n, --limit <count>', summary: 'how many to show', type: 'integer', default: 20 },
        JSON_OPTION,
      ],
      load: async () => (await import('./skill.ts')).search,
    },
    {
      name: 'load',
      args: '<name> [file]',
      summary: "print a skill's instructions, or one of its supporting files",
      options: READS,
      load: async () => (await import('./skill.ts')).load,
    },
    {
      name: 'new',
      args: '<name>',
      summary: 'create a skill from the starter template',
      options: [{ flags: '-d, --description <text>', summary: 'what it does and when to use it' }, ...WRITES],
      load: async () => (await import('./skill-authoring.ts')).create,
    },
    {
      name: 'check',
      args: '[name-or-path]',
      summary: 'check skills against the rules, and exit 1 on a fault',
      options: READS,
      load: async () => (await import('./skill-authoring.ts')).check,
    },
  ],
};

const preset: Command = {
  name: 'preset',
  summary: 'list and show named agent set-ups',
  subcommands: [
    {
      name: 'list',
      summary: 'list every preset, and what it shadows',
      options: READS,
      load: async () => (await import('./preset.ts')).list,
    },
    {
      name: 'show',
      args: '<name>',
      summary: 'print a preset',
      options: READS,
      load: async () => (await import('./preset.ts')).show,
    },
  ],
};

const config: Command = {
  name: 'config',
  summary: 'list the settings, and where each value came from',
  options: READS,
  load: async () => (await import('./config.ts')).list,
  subcommands: [
    {
      name: 'list',
      summary: 'the same as config alone',
      hidden: true,
      options: READS,
      load: async () => (await import('./config.ts')).list,
    },
    {
      name: 'get',
      args: '<key>',
      summary: 'print one value',
      options: READS,
      load: async () => (await import('./config.ts')).get,
    },
    {
      name: 'set',
      args: '<key> <value>',
      summary: 'set a value',
      options: WRITES,
      load: async () => (await import('./config.ts')).set,
    },
    {
      name: 'unset',
      args: '<key>',
      summary: 'remove a value',
      options: WRITES,
      load: async () => (await import('./config.ts')).set,
    },
  ],
};

const trust: Command = {
  name: 'trust',
  summary: "show what the project's files would run, then approve it",
  options: [{ flags: '--revoke', summary: "withdraw this project's approvals" }, JSON_OPTION],
  load: async () => (await import('./trust.ts')).trust,
};

export const setupCommands: CommandGroup = { title: 'Set-up', commands: [memory, skill, preset, config, trust] };
