import { EXIT_ERROR, EXIT_OK } from '../../base/errors.ts';
import { waitingNotice } from '../../workspace/scopes/approvals.ts';
import type { Findings } from '../../workspace/scopes/read.ts';
import { type Problem, shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { note } from '../output.ts';
import { printable } from '../table.ts';

export function problemLine(workspace: Workspace, { file, message, warning }: Problem): string {
  return printable(`${warning ? 'warning' : 'error'}: ${shortPath(workspace, file)}: ${message}`);
}

/** Tells, beside a result, what is missing from it. */
export function noteFindings(call: Invocation<unknown>, workspace: Workspace, { problems, waiting }: Findings): void {
  for (const problem of problems) {
    if (problem.warning) note(call, problemLine(workspace, problem));
    else process.stderr.write(`${problemLine(workspace, problem)}\n`);
  }
  if (waiting.length > 0) note(call, printable(waitingNotice(waiting)));
}

/** A result that lacks a whole file must not pass for a full one. */
export function exitCodeFor({ problems }: Findings): number {
  return problems.some(({ warning }) => !warning) ? EXIT_ERROR : EXIT_OK;
}
