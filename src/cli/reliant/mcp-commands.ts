import { type Command, type CommandOption, JSON_OPTION } from '../command.ts';
import { scopeOption } from './setup-commands.ts';

const ENV_OPTION: CommandOption = {
  flags: '-e, --env <NAME=value>',
  summary: 'a variable for the server',
  type: 'list',
};
const WHERE_LISTED = [scopeOption('the highest that has the server'), JSON_OPTION];

const configuringCommands: Command[] = [
  {
    name: 'add',
    args: '<name> [command...]',
    rest: 'command line',
    summary: 'add a server: its command line after --, or --url',
    options: [
      ENV_OPTION,
      { flags: '--url <url>', summary: 'the address of a remote server' },
      {
        flags: '--type <type>',
        summary: 'the transport (default: by the command or address)',
        choices: ['stdio', 'http', 'sse'],
      },
      { flags: '-H, --header <NAME: value>', summary: 'a header for a remote server', type: 'list' },
      { flags: '--dir-scoped', summary: 'run one process for each project' },
      { flags: '--dir <dir>', summary: 'always run it in this folder' },
      {
        flags: '--requires-files <glob>',
        summary: 'start it only in a project with such a file',
        type: 'list',
      },
      {
        flags: '--commit <name>',
        summary: "this variable, header or 'argument N' is no secret: put it in the project's file",
        type: 'list',
      },
      { flags: '--force', summary: 'replace a server of that name' },
      scopeOption(),
      JSON_OPTION,
    ],
    load: async () => (await import('./mcp-edit.ts')).add,
  },
  {
    name: 'remove',
    args: '<name>',
    summary: 'remove a server',
    options: [scopeOption('where the server is defined'), JSON_OPTION],
    load: async () => (await import('./mcp-edit.ts')).remove,
  },
  {
    name: 'enable',
    args: '<name>',
    summary: 'switch a server on',
    options: WHERE_LISTED,
    load: async () => (await import('./mcp-edit.ts')).enable,
  },
  {
    name: 'disable',
    args: '<name>',
    summary: 'switch a server off',
    options: WHERE_LISTED,
    load: async () => (await import('./mcp-edit.ts')).disable,
  },
  {
    name: 'import',
    args: '[agent...]',
    summary: 'bring in the servers of your coding agents, or of the named ones',
    options: [scopeOption('the scope that it had in its agent'), JSON_OPTION],
    load: async () => (await import('./mcp-import.ts')).importFromAgents,
  },
  {
    name: 'catalog',
    summary: 'list the recommended servers',
    options: [JSON_OPTION],
    load: async () => (await import('./mcp-catalog.ts')).catalog,
  },
  {
    name: 'install',
    args: '<name>',
    summary: 'install a recommended server, with its skills',
    options: [
      scopeOption('the remembered choice, else ask'),
      { flags: '--remember', summary: 'use this scope for later installs' },
      {
        flags: '--on-conflict <policy>',
        summary: 'for a server or skill that exists (default: prompt in a terminal, else skip)',
        choices: ['skip', 'overwrite', 'prompt'],
      },
      ENV_OPTION,
      JSON_OPTION,
    ],
    load: async () => (await import('./mcp-catalog.ts')).install,
  },
];

/** The `mcp` group: the commands that run servers, then those that configure them. */
export function mcpCommand(runningCommands: readonly Command[]): Command {
  const subcommands = [...runningCommands, ...configuringCommands];
  return { name: 'mcp', summary: 'configure MCP servers and serve them to an agent', subcommands };
}
