import { EXIT_ERROR, EXIT_OK, UserError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { type HostClient, withHost } from '../../host/client/client.ts';
import type { ServerDetail, ServerOverview } from '../../host/wire/control.ts';
import { contextWords, toolCostWords } from '../../host/wire/cost-words.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { printable, table } from '../table.ts';
import { exitCodeFor, noteFindings } from './findings.ts';
import { workspaceOf } from './scope.ts';

const NO_SERVERS = 'No servers are configured. Add one with `reliant mcp add NAME -- COMMAND`.';
const LONGEST_SUMMARY = 80;

function renderList({ servers }: ServerOverview, withUnusedTools: boolean): string {
  const rows = servers.map((server) => [
    server.name,
    [server.scope, ...server.overrides.toReversed()].join(' over '),
    server.state,
    server.toolCount === undefined ? '' : counted(server.toolCount, 'tool'),
    contextWords(server),
    server.target,
  ]);
  function withDetails(line: string, index: number): string {
    const { lastError = '', warnings, toolCosts = [] } = servers[index];
    const shown = toolCosts.filter(({ calls }) => withUnusedTools || calls > 0);
    const tools = table(shown.map((tool) => [tool.name, ...toolCostWords(tool)])).split('\n');
    return [line, ...[lastError, ...warnings].map(printable), ...tools].filter(Boolean).join('\n  ');
  }
  return servers.length === 0 ? NO_SERVERS : table(rows).split('\n').map(withDetails).join('\n');
}

export async function list(call: Invocation): Promise<number> {
  const overview = await withHost(call, (host) => host.servers({ withToolCosts: true }));
  printResult(call, overview, () => renderList(overview, call.globals.verbose));
  noteFindings(call, workspaceOf(call), overview);
  return exitCodeFor(overview);
}

function summaryOf(description = ''): string {
  const [first] = description.trim().split(/(?<=\.)\s|\n/);
  return first.length > LONGEST_SUMMARY ? `${first.slice(0, LONGEST_SUMMARY)}…` : first;
}

function renderTest(
  { name, lastError, warnings, revision, tools, prompts, resources }: ServerDetail,
  withTools: boolean,
): string {
  if (lastError) return `${name}: failed. ${printable(lastError)}`;
  const offers = [
    counted(tools.length, 'tool'),
    counted(prompts.length, 'prompt'),
    counted(resources.length, 'resource'),
  ];
  const rows = withTools ? tools.map((tool) => [`  ${tool.name}`, summaryOf(tool.description)]) : [];
  const remarks = warnings.map((warning) => `  ${printable(warning)}`);
  return [`${name}: ok. ${offers.join(', ')}; protocol ${revision}`, ...remarks, table(rows)].join('\n').trimEnd();
}

/** Without names: all that are meant to run here, so that one which cannot is reported among the others. */
async function testAll(call: Invocation, host: HostClient, tryOut: (name: string) => Promise<ServerDetail>) {
  const overview = await host.servers();
  noteFindings(call, workspaceOf(call), overview);
  const meant = overview.servers.filter(({ state }) => !['disabled', 'skipped', 'waiting'].includes(state));
  if (meant.length === 0) throw new UserError('No server can run here. See `reliant mcp list`.');
  return Promise.all(meant.map(({ name, state }) => (state === 'invalid' ? host.server(name) : tryOut(name))));
}

export async function test(call: Invocation<{ restart?: boolean }>): Promise<number> {
  const servers = await withHost(call, (host) => {
    const tryOut = (name: string) => (call.options.restart ? host.restart(name) : host.test(name));
    return call.args.length > 0 ? Promise.all(call.args.map(tryOut)) : testAll(call, host, tryOut);
  });
  const ok = servers.every(({ lastError }) => !lastError);
  printResult(call, { ok, servers }, () => servers.map((each) => renderTest(each, call.args.length === 1)).join('\n'));
  return ok ? EXIT_OK : EXIT_ERROR;
}
