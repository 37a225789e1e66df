import { counted } from '../../base/words.ts';
import { approve, listWaiting, reviewProject, revokeApprovals } from '../../workspace/approve.ts';
import { approvalKey, type Waiting } from '../../workspace/scopes/approvals.ts';
import { shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { requireConsent } from '../confirm.ts';
import { print, printResult } from '../output.ts';
import { printable } from '../table.ts';
import { noteFindings } from './findings.ts';
import { workspaceOf } from './scope.ts';

function describe(workspace: Workspace, waiting: Waiting[]): string {
  const lines = waiting.flatMap(({ kind, name, file, details }) => [
    kind === 'link' ? name : `${kind} ${name}, in ${shortPath(workspace, file)}`,
    ...details.map((detail) => `  ${detail}`),
  ]);
  return lines.map(printable).join('\n');
}

async function revoke(call: Invocation, workspace: Workspace): Promise<void> {
  const result = { project: workspace.root, revoked: await revokeApprovals(workspace) };
  printResult(call, result, ({ revoked }) => `Withdrew ${counted(revoked, 'approval')}.`);
}

export async function trust(call: Invocation<{ revoke?: boolean }>): Promise<void> {
  const workspace = workspaceOf(call);
  if (call.options.revoke) return revoke(call, workspace);
  const approved: Waiting[] = [];
  // What lies behind a link comes into view only once the link is approved.
  for (let waiting = listWaiting(workspace); waiting.length > 0; waiting = listWaiting(workspace)) {
    if (call.globals.format !== 'json') print(describe(workspace, waiting));
    else if (!call.globals.yes) print(JSON.stringify({ project: workspace.root, approved, waiting }, null, 2));
    await requireConsent(call, `Approve ${waiting.length === 1 ? 'this' : `these ${waiting.length}`}?`);
    const changed = (await approve(workspace, waiting)).map(approvalKey);
    approved.push(...waiting.filter((item) => !changed.includes(approvalKey(item))));
    if (!waiting.some(({ kind }) => kind === 'link')) break;
  }
  const rest = reviewProject(workspace);
  printResult(call, { project: workspace.root, approved, waiting: rest.waiting }, () =>
    approved.length + rest.waiting.length > 0
      ? `Approved ${counted(approved.length, 'entry', 'entries')}.`
      : 'Nothing waits for approval in this project.',
  );
  noteFindings(call, workspace, rest);
}
