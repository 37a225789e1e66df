import { createHash } from 'node:crypto';
import { isInside } from '../../base/paths.ts';
import { readTextIfPresent } from '../../base/text.ts';
import { realPathOf, type Scope, shortPath, statePath, type Workspace } from './workspace.ts';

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
export function parseApprovals(text: string | undefined): Approvals {
  try {
    const record = JSON.parse(text ?? '');
    return record.version === APPROVALS_VERSION ? { ...record.approved } : {};
  } catch {
    return {};
  }
}

export function readApprovals(workspace: Workspace): Approvals {
  return parseApprovals(readTextIfPresent(approvalsFile(workspace)));
}

export function isApproved(approvals: Approvals, item: Approvable): boolean {
  return item.scope === 'global' || approvals[approvalKey(item)] === item.pin;
}

/** Set when a project's `file` really lies outside the project and the user has not approved that. */
export function waitingLink(
  workspace: Workspace,
  approvals: Approvals,
  scope: Scope,
  file: string,
): Waiting | undefined {
  if (scope === 'global') return undefined;
  const target = realPathOf(file);
  if (isInside(workspace.root, target)) return undefined;
  const details = [`links outside the project, to ${target}`];
  const link: Waiting = { kind: 'link', scope, name: shortPath(workspace, file), file, details, pin: pinOf(target) };
  return isApproved(approvals, link) ? undefined : link;
}

/** One sentence for the user or the agent. */
export function waitingNotice(waiting: readonly Waiting[]): string {
  const names = [...new Set(waiting.map(({ kind, name }) => `${kind} ${JSON.stringify(name)}`))];
  const shown = names.length > 10 ? [...names.slice(0, 10), `${names.length - 10} more`] : names;
  return `Waiting for approval in this project: ${shown.join(', ')}. To review and approve, the user runs \`reliant trust\`.`;
}
