import { loadConfig } from './config/load.ts';
import { loadMemory } from './memory/load.ts';
import { listPresets } from './presets/load.ts';
import { type Approvable, approvalKey, type Waiting } from './scopes/approvals.ts';
import { editFiles } from './scopes/edit.ts';
import type { Findings } from './scopes/read.ts';
import type { Workspace } from './scopes/workspace.ts';
import { loadServers } from './servers/load.ts';
import { listSkills } from './skills/load.ts';

/** All that waits in a project, and the faults that may hide more. Approving a link can reveal further entries. */
export function reviewProject(workspace: Workspace): Findings {
  const loads = [loadServers, loadConfig, listPresets, loadMemory, listSkills].map((load) => load(workspace));
  const byKey = new Map(loads.flatMap(({ waiting }) => waiting).map((item) => [approvalKey(item), item]));
  return { waiting: [...byKey.values()], problems: loads.flatMap(({ problems }) => problems) };
}

export function listWaiting(workspace: Workspace): Waiting[] {
  return reviewProject(workspace).waiting;
}

/** Approves what the user was shown. An entry that has changed since has another pin: those still wait, and are returned. */
export async function approve(workspace: Workspace, shown: readonly Approvable[]): Promise<Waiting[]> {
  await editFiles(workspace, (edit) => shown.forEach((item) => edit.approve(item)));
  const keys = new Set(shown.map(approvalKey));
  return listWaiting(workspace).filter((item) => keys.has(approvalKey(item)));
}

/** Withdraws every approval in this project, and returns how many there were. */
export function revokeApprovals(workspace: Workspace): Promise<number> {
  return editFiles(workspace, (edit) => {
    const keys = Object.keys(edit.approvals);
    for (const key of keys) edit.revoke(key);
    return keys.length;
  });
}
