import { createHash } from 'node:crypto';
import path from 'node:path';
import { ancestors, isInside } from '../../base/paths.ts';
import { readTextIfPresent } from '../../base/text.ts';
import { realPathOf, type Scope, statePath, type Workspace } from './workspace.ts';

/** One thing in a project's files that does nothing until the user approves exactly this content. */
export interface Waiting {
  kind: 'server' | 'setting' | 'preset' | 'link';
  scope: Scope;
  name: string;
  file: string;
  /** What it would do, one fact a line, without secrets. */
  details: string[];
  /** A hash of the content, so that an approval covers only what was shown. */
  pin: string;
}

export type Approvable = Pick<Waiting, 'kind' | 'scope' | 'name' | 'pin'>;
/** From `approvalKey` to the approved pin. */
export type Approvals = Record<string, string>;

export const APPROVALS_VERSION = 1;

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The same for the same data, however its keys are ordered. */
export function pinOf(content: unknown): string {
  return createHash('sha256').update(JSON.stringify(content, withSortedKeys)).digest('hex');
}

export function approvalKey({ kind, scope, name }: Omit<Approvable, 'pin'>): string {
  return `${scope} ${kind} ${name}`;
}

export function approvalsFile(workspace: Workspace): string {
  return statePath(workspace, 'approvals', `${pinOf(workspace.root).slice(0, 32)}.json`);
}

/** A damaged record approves nothing, and the user is simply asked again. */
export function readApprovals(workspace: Workspace): Approvals {
  const text = readTextIfPresent(approvalsFile(workspace));
  try {
    const record = JSON.parse(text ?? '{}');
    return record.version === APPROVALS_VERSION ? { ...record.approved } : {};
  } catch {
    return {};
  }
}

export function isApproved(approvals: Approvals, item: Approvable): boolean {
  return item.scope === 'global' || approvals[approvalKey(item)] === item.pin;
}

/** Set when the way to a project's `file` passes a link that leaves the project and that the user has not approved. */
export function waitingLink(
  workspace: Workspace,
  approvals: Approvals,
  scope: Scope,
  file: string,
): Waiting | undefined {
  if (scope === 'global' || isInside(workspace.root, realPathOf(file))) return undefined;
  let allowed = workspace.root;
  for (const step of [...ancestors(file)].reverse().filter((each) => isInside(workspace.root, each))) {
    const target = realPathOf(step);
    if (isInside(allowed, target) || isInside(workspace.root, target)) continue;
    const [name, details] = [path.relative(workspace.root, step), [`links outside the project, to ${target}`]];
    const link: Waiting = { kind: 'link', scope, name, file: step, details, pin: pinOf(target) };
    if (!isApproved(approvals, link)) return link;
    allowed = target;
  }
  return undefined;
}

/** One sentence for the user or the agent. */
export function waitingNotice(waiting: readonly Waiting[]): string {
  const names = [...new Set(waiting.map(({ kind, name }) => `${kind} ${JSON.stringify(name)}`))];
  const shown = names.length > 10 ? [...names.slice(0, 10), `${names.length - 10} more`] : names;
  return `Waiting for approval in this project: ${shown.join(', ')}. To review and approve, the user runs \`reliant trust\`.`;
}
