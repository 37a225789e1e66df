import { EXIT_ERROR, EXIT_OK, UserError } from '../../base/errors.ts';
import { waitingNotice } from '../../workspace/scopes/approvals.ts';
import type { Findings } from '../../workspace/scopes/read.ts';
import {
  defaultScope,
  findWorkspace,
  type Problem,
  type Scope,
  shortPath,
  type Workspace,
} from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { note } from '../output.ts';

export interface ScopeOption {
  scope?: Scope;
}

export function workspaceOf({ cwd, env }: Invocation<unknown>): Workspace {
  return findWorkspace(cwd, env);
}

/** The workspace of a command that writes, and the scope that it writes to. */
export function destinationOf(call: Invocation<ScopeOption>): { workspace: Workspace; scope: Scope } {
  const workspace = workspaceOf(call);
  return { workspace, scope: call.options.scope ?? defaultScope(workspace) };
}

/** Text from a file as one line, with nothing in it that a terminal would obey or hide. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)!.toString(16)}}`);
}

/** Rows in aligned columns. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(column < row.length - 1 ? widths[column] : 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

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

/** Repeated `NAME=value` flags. The message never quotes one, which may be a secret. */
export function parsePairs(flag: string, pairs: readonly string[] = [], form = /^([^\s=]+)=(.*)$/s) {
  const entries = pairs.map((pair) => {
    const match = form.exec(pair);
    if (!match) throw new UserError(`Give each ${flag} as NAME=value.`);
    return [match[1], match[2]];
  });
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, string>) : undefined;
}

export function keptLocalNotice(variables: readonly string[]): string[] {
  if (variables.length === 0) return [];
  return [`Kept the value of ${variables.join(', ')} in .reliant.local/mcp.json, which git ignores.`];
}
