import { type Check, checkAgents } from '../../integrations/wiring/health.ts';
import { reviewProject } from '../../workspace/approve.ts';
import { waitingNotice } from '../../workspace/scopes/approvals.ts';
import { shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import { printChecks } from '../checks.ts';
import type { Invocation } from '../command.ts';
import { workspaceOf } from './scope.ts';

function checkFiles(workspace: Workspace): Check[] {
  const { problems, waiting } = reviewProject(workspace);
  const checks = problems.map(({ file, message, warning }): Check => {
    return { subject: shortPath(workspace, file), verdict: warning ? 'note' : 'fault', message };
  });
  if (waiting.length > 0) checks.push({ subject: 'Project', verdict: 'note', message: waitingNotice(waiting) });
  const message = 'memory, skills, servers, presets and settings all load';
  return checks.length > 0 ? checks : [{ subject: 'Files', verdict: 'ok', message }];
}

export async function doctor(call: Invocation<{ fix?: boolean }>): Promise<number> {
  const workspace = workspaceOf(call);
  return printChecks(call, [...checkFiles(workspace), ...(await checkAgents(workspace, 'reliant', call.options.fix))]);
}
