import { EXIT_NEEDS_DECISION, UserError } from '../../base/errors.ts';
import {
  type ConflictPolicy,
  InstallConflicts,
  installServer,
  type InstallSummary,
} from '../../workspace/catalog/install.ts';
import { findCatalogEntry, listCatalog, rememberedScope } from '../../workspace/catalog/list.ts';
import { defaultScope, type Scope, shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { canAsk } from '../confirm.ts';
import { printResult } from '../output.ts';
import { table } from '../table.ts';
import { keptLocalNotice, parsePairs } from './mcp-values.ts';
import { type ScopeOption, workspaceOf } from './scope.ts';

interface InstallOptions extends ScopeOption {
  remember?: boolean;
  onConflict?: ConflictPolicy;
  env?: string[];
}

const SCOPE_HINTS: Record<Scope, string> = {
  global: 'you, in every project',
  project: 'your team; committed',
  local: 'you, in this project',
};

export function catalog(call: Invocation): void {
  const servers = listCatalog(workspaceOf(call));
  const rows = servers.map(({ name, summary, needs, skills, installedIn }) => [
    name,
    needs.map((need) => need.name).join(', ') || '-',
    summary +
      (skills.length > 0 ? ', with a skill' : '') +
      (installedIn.length > 0 ? ` (in ${installedIn.join(', ')})` : ''),
  ]);
  printResult(call, { servers }, () => table([['NAME', 'NEEDS', 'WHAT IT GIVES'], ...rows]));
}

function answered<T>(answer: T | symbol): T {
  if (typeof answer === 'symbol') throw new UserError('Nothing was changed.', EXIT_NEEDS_DECISION);
  return answer;
}

async function agree(message: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  return answered<boolean>(await confirm({ message, initialValue: false, output: process.stderr }));
}

async function chooseScope({ options, globals }: Invocation<InstallOptions>, workspace: Workspace) {
  const known = options.scope ?? rememberedScope(workspace);
  if (known || globals.yes || workspace.scopes.length === 1) {
    return { scope: known ?? defaultScope(workspace), remember: options.remember };
  }
  if (!canAsk()) {
    throw new UserError('Choose where to install it: add --scope global, project or local.', EXIT_NEEDS_DECISION);
  }
  const { select } = await import('@clack/prompts');
  const choices = workspace.scopes.map((value) => ({ value, hint: SCOPE_HINTS[value] }));
  const scope = answered<Scope>(await select({ message: 'Install it for', options: choices, output: process.stderr }));
  return { scope, remember: options.remember ?? (await agree('Remember this choice?')) };
}

/** `--yes` answers a question that was asked for, but by itself never overwrites. */
function choosePolicy({ options, globals }: Invocation<InstallOptions>): ConflictPolicy {
  if (options.onConflict === 'prompt' && globals.yes) return 'overwrite';
  return options.onConflict ?? (canAsk() && !globals.yes ? 'prompt' : 'skip');
}

function describe(workspace: Workspace, { name, parts, keptLocal, needs }: InstallSummary): string {
  const rows = parts.map(({ kind, name: part, file, outcome, shadowedBy }) => {
    const hidden = shadowedBy ? `, but shadowed by ${shortPath(workspace, shadowedBy)}` : '';
    return [`${kind} ${part}`, shortPath(workspace, file), outcome + hidden];
  });
  const skipped = parts.some(({ outcome }) => outcome === 'skipped');
  return [
    table(rows),
    ...(skipped ? ['Yours was kept. To replace it, add --on-conflict overwrite.'] : []),
    ...keptLocalNotice(keptLocal),
    ...needs.map((need) => `It needs ${need.name}: ${need.how}`),
    `Try it with \`reliant mcp test ${name}\`.`,
  ].join('\n');
}

export async function install(call: Invocation<InstallOptions>): Promise<void> {
  const workspace = workspaceOf(call);
  const { name } = findCatalogEntry(call.args[0]);
  const env = parsePairs('--env', call.options.env);
  const request = { name, env, onConflict: choosePolicy(call), ...(await chooseScope(call, workspace)) };
  const summary = await installServer(workspace, request).catch(async (error: unknown) => {
    if (!(error instanceof InstallConflicts) || !canAsk()) throw error;
    const overwrite: Record<string, boolean> = {};
    for (const { id, file } of error.conflicts) {
      overwrite[id] = await agree(`Overwrite the ${id} in ${shortPath(workspace, file)}?`);
    }
    return installServer(workspace, { ...request, overwrite });
  });
  printResult(call, summary, () => describe(workspace, summary));
}
