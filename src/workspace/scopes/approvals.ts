import { createHash } from 'node:crypto';
import path from 'node:path';
import { ancestors, isInside } from '../../base/paths.ts';
import { readTextIfPresent } from '../../base/text.ts';
import { realPathOf, type Scope, scopePath, type Workspace } from './workspace.ts';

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

/** Found by the home folder alone, since some agents start the gateway without the user's XDG variables. */
export function approvalsFile(workspace: Workspace): string {
  return scopePath(workspace, 'global', 'approvals', `${pinOf(workspace.root).slice(0, 32)}.json`);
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

/** Why a link needs approval, if it does. Within the project, git's own files and a `.env` are the user's too. */
export function linkHazard(folder: string, link: string, target: string): string | undefined {
  if (!isInside(folder, target)) return `links outside the project, to ${target}`;
  const isInGit = path.relative(folder, target).toLowerCase().split(path.sep).includes('.git');
  return isInGit || path.extname(link) !== path.extname(target)
    ? `links to another kind of file, ${target}`
    : undefined;
}

/** Set when the way to a project's `file` passes such a link, and the user has not approved it. */
export function waitingLink(
  workspace: Workspace,
  approvals: Approvals,
  scope: Scope,
  file: string,
): Waiting | undefined {
  if (scope === 'global' || realPathOf(file) === file) return undefined;
  const { root } = workspace;
  let allowed = root;
  for (const step of [...ancestors(file)].reverse().filter((each) => isInside(root, each))) {
    const target = realPathOf(step);
    const hazard = linkHazard(allowed, step, target) && linkHazard(root, step, target);
    if (!hazard) continue;
    const link: Waiting = {
      kind: 'link',
      scope,
      name: path.relative(root, step),
      file: step,
      details: [hazard],
      pin: pinOf(target),
    };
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
