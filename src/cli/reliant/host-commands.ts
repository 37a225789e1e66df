import { type Command, JSON_OPTION } from '../command.ts';

/** The subcommands of `mcp` that go through the host. */
export const RUNNING_COMMANDS: readonly Command[] = [
  {
    name: 'serve',
    summary: 'be the one MCP server of an agent, over stdio',
    options: [
      { flags: '--preset <name>', summary: 'serve only the tools of this preset' },
      { flags: '--tool-search', summary: 'list a search tool and a call tool in place of all others' },
      {
        flags: '--without <part>',
        summary: 'leave out memory or reliary, which the agent gets in another way',
        type: 'list',
      },
    ],
    load: async () => (await import('./mcp-serve.ts')).serve,
  },
  {
    name: 'list',
    summary: 'show each server with its scope, state, cost and last error',
    options: [JSON_OPTION],
    load: async () => (await import('./mcp-inspect.ts')).list,
  },
  {
    name: 'test',
    args: '[names...]',
    summary: 'start servers and show what they offer, or why they fail',
    options: [{ flags: '--restart', summary: 'stop them first if they run' }, JSON_OPTION],
    load: async () => (await import('./mcp-inspect.ts')).test,
  },
  {
    name: 'call',
    args: '<server> <tool> [arguments...]',
    summary: 'call a tool, with KEY=VALUE pairs or one JSON object (- reads it from stdin)',
    options: [JSON_OPTION],
    load: async () => (await import('./mcp-call.ts')).call,
  },
  {
    name: 'login',
    args: '<server>',
    summary: 'sign in to a remote server with OAuth',
    options: [
      { flags: '--no-open', summary: 'print the address without opening a browser' },
      { flags: '--client-id <id>', summary: 'a client that you registered; its secret goes in RELIANT_CLIENT_SECRET' },
      { flags: '--port <port>', summary: 'the loopback port that the browser returns to', type: 'integer' },
      { flags: '--forget', summary: 'delete the stored tokens instead' },
      JSON_OPTION,
    ],
    load: async () => (await import('./mcp-login.ts')).login,
  },
];

export const HOST_COMMANDS: readonly Command[] = [
  {
    name: 'status',
    summary: 'show the host, its clients and the servers that run',
    options: [JSON_OPTION],
    load: async () => (await import('./host-control.ts')).status,
  },
  {
    name: 'stop',
    summary: 'stop the host and every server; the next call starts them again',
    options: [JSON_OPTION],
    load: async () => (await import('./host-control.ts')).stop,
  },
  {
    name: 'logs',
    args: '[server]',
    summary: 'show the end of the log, or of what one server printed',
    options: [{ flags: '-n, --lines <count>', summary: 'how many lines', type: 'integer', default: 100 }, JSON_OPTION],
    load: async () => (await import('./host-control.ts')).logs,
  },
  {
    name: 'host',
    args: '<run>',
    summary: 'be the host; clients start it by themselves',
    hidden: true,
    passThrough: true,
    load: async () => (await import('./host-run.ts')).run,
  },
];
