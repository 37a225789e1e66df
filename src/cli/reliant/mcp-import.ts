import { UserError } from '../../base/errors.ts';
import { importServers } from '../../integrations/import-servers.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import { loadServers } from '../../workspace/servers/load.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';
import { printable, table } from '../table.ts';
import { noteFindings } from './findings.ts';
import { keptLocalNotice } from './mcp-values.ts';
import { type ScopeOption, workspaceOf } from './scope.ts';

export async function importFromAgents(call: Invocation<ScopeOption>): Promise<void> {
  const workspace = workspaceOf(call);
  const request = { agents: call.args, scope: call.options.scope, trustProject: call.globals.yes };
  const summary = await importServers(workspace, request);
  const rows = summary.servers.map(({ name, from, scope, outcome, reason, isOffHere }) => [
    name,
    shortPath(workspace, from),
    {
      imported: `imported into the ${scope} scope${isOffHere ? ', and off in this project' : ''}`,
      unchanged: 'already here',
      skipped: `skipped: ${reason}`,
    }[outcome],
  ]);
  const keptLocal = summary.servers.flatMap((server) => server.keptLocal ?? []);
  printResult(call, summary, () =>
    [table(rows) || 'Found no servers to import.', ...keptLocalNotice(keptLocal)].join('\n'),
  );
  for (const { name, offElsewhere = [] } of summary.servers) {
    const advice = `Run \`reliant mcp disable ${name} --scope local\` there to keep it so.`;
    for (const folder of offElsewhere) note(call, printable(`Its agent has ${name} off in ${folder}. ${advice}`));
  }
  noteFindings(call, workspace, loadServers(workspace));
  if (summary.errors.length > 0) throw new UserError(summary.errors.join('\n'));
}
