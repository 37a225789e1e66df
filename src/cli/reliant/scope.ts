import { defaultScope, findWorkspace, type Scope, type Workspace } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';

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
