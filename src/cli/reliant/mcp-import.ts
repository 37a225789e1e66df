import { UserError } from '../../base/errors.ts';
import { importServers } from '../../integrations/import-servers.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import { loadServers } from '../../workspace/servers/load.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { table } from '../table.ts';
import { noteFindings } from './findings.ts';
import { keptLocalNotice } from './mcp-values.ts';
import { type ScopeOption, workspaceOf } from './scope.ts';

export async function importFromAgents(call: Invocation<ScopeOption>): Promise<void> {
  const workspace = workspaceOf(call);
  const request = { agents: call.args, scope: call.options.scope, trustProject: call.globals.yes };
  const summary = await importServers(workspace, request);
  const rows = summary.servers.map(({ name, from, scope, outcome, reason }) => [
    name,
    shortPath(workspace, from),
    { imported: `imported into the ${scope} scope`, unchanged: 'already here', skipped: `skipped: ${reason}` }[outcome],
  ]);
  const keptLocal = summary.servers.flatMap((server) => server.keptLocal ?? []);
  printResult(call, summary, () =>
    [table(rows) || 'Found no servers to import.', ...keptLocalNotice(keptLocal)].join('\n'),
  );
  noteFindings(call, workspace, loadServers(workspace));
  if (summary.errors.length > 0) throw new UserError(summary.errors.join('\n'));
}
