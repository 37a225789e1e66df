import { counted } from '../../base/words.ts';
import { logLines } from '../../host/client/logs.ts';
import { hostStatus, stopHost } from '../../host/client/reach.ts';
import { logFile } from '../../host/places.ts';
import { type HostStatus, tagOf } from '../../host/wire/greeting.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { table } from '../table.ts';

const NOT_RUNNING = 'The host is not running. It starts when an agent or a command needs it.';

function ageOf(time: number): string {
  const seconds = Math.round((Date.now() - time) / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

function renderStatus({ pid, version, startedAt, memoryBytes, clients, processes }: HostStatus): string {
  const servers = processes.map(({ server, state, pid, calls, project }) => [
    `  ${server}`,
    state,
    pid ? `process ${pid}` : 'remote',
    counted(calls, 'call'),
    project ?? 'shared',
  ]);
  return [
    `Host ${version}, process ${pid}, up ${ageOf(startedAt)}, ${Math.round(memoryBytes / 2 ** 20)} MiB`,
    counted(clients.length, 'client'),
    table(clients.map(({ name, project }) => [`  ${name}`, project])),
    counted(servers.length, 'server'),
    table(servers),
  ]
    .filter(Boolean)
    .join('\n');
}

export async function status(call: Invocation): Promise<void> {
  const host = await hostStatus(call.env);
  printResult(call, { running: Boolean(host), ...host, log: logFile(call.env) }, () =>
    host ? renderStatus(host) : NOT_RUNNING,
  );
}

export async function stop(call: Invocation): Promise<void> {
  const host = await stopHost(call.env);
  const result = { stopped: Boolean(host), servers: host?.processes.length ?? 0 };
  printResult(call, result, ({ servers }) =>
    host ? `Stopped the host and ${counted(servers, 'server')}.` : NOT_RUNNING,
  );
}

/** Of the server that has this name here, and not of another project's. */
async function tagsOf(call: Invocation<unknown>, name: string): Promise<string[]> {
  const { loadSetup } = await import('../../host/gateway/setup.ts');
  const { entries, workspace } = loadSetup(call);
  const spec = entries.find(({ server }) => server.name === name)?.spec;
  return spec ? [tagOf(spec)] : [name, tagOf({ name, project: workspace.root })];
}

export async function logs(call: Invocation<{ lines: number }>): Promise<void> {
  const [server] = call.args;
  const tags = server === undefined ? [] : await tagsOf(call, server);
  const result = { file: logFile(call.env), lines: logLines(call.env, call.options.lines, ...tags) };
  printResult(
    call,
    result,
    ({ file, lines }) => lines.join('\n') || `Nothing${server ? ` of "${server}"` : ''} is in ${file}.`,
  );
}
