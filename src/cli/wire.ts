import { EXIT_ERROR, EXIT_OK } from '../base/errors.ts';
import { decodeText } from '../base/text.ts';
import { counted } from '../base/words.ts';
import { ADAPTERS, findAdapter } from '../integrations/agents.ts';
import { isDetected, obstacleToHooks } from '../integrations/wiring/layout.ts';
import type { ProgramName } from '../integrations/wiring/piece.ts';
import { type AgentPlan, applyWiring, type Change, planWiring, type Request } from '../integrations/wiring/plan.ts';
import { findWorkspace, shortPath, type Workspace } from '../workspace/scopes/workspace.ts';
import type { Invocation } from './command.ts';
import { requireConsent } from './confirm.ts';
import { note, print, printResult } from './output.ts';
import { printable, table } from './table.ts';

type Call = Invocation<{ agent?: string[]; dryRun?: boolean }>;

const verbOf = ({ before, after }: Change) => (!before ? 'create' : after ? 'edit' : 'delete');

/** The lines that a change takes out and puts in. */
function differences({ before, after }: Change): string[] {
  const [old, now] = [before, after].map((bytes) => (bytes ? decodeText(bytes).split(/\r?\n/) : []));
  const bare = (line: string) => line.trim().replace(/,$/, '');
  function onlyIn(lines: string[], others: string[]): string[] {
    const counts = new Map<string, number>();
    for (const line of others.map(bare)) counts.set(line, (counts.get(line) ?? 0) + 1);
    return lines.filter((line) => counts.set(bare(line), (counts.get(bare(line)) ?? 0) - 1).get(bare(line))! < 0);
  }
  return [...onlyIn(old, now).map((line) => `- ${line}`), ...onlyIn(now, old).map((line) => `+ ${line}`)];
}

function renderPlan(workspace: Workspace, { agent, changes, error }: AgentPlan, withLines: boolean): string {
  if (error) return `${agent.title}: left as it is. ${printable(error)}`;
  if (changes.length === 0) return `${agent.title}: nothing to change`;
  const rows = changes.map((change) => [verbOf(change), shortPath(workspace, change.file), change.kinds.join(', ')]);
  const lines = table(rows)
    .split('\n')
    .flatMap((row, index) => [row, ...(withLines ? differences(changes[index]).map((line) => `  ${line}`) : [])]);
  return [agent.title, ...lines.map((line) => `  ${line}`)].join('\n');
}

function summaryOf({ agent, changes, error }: AgentPlan) {
  const files = changes.map((change) => ({ file: change.file, action: verbOf(change), parts: change.kinds }));
  return { agent: agent.id, changes: files, error };
}

function nextSteps(workspace: Workspace, { program, action }: Request, plans: AgentPlan[]): string[] {
  const changed = plans.filter(({ changes, error }) => changes.length > 0 && !error).map(({ agent }) => agent);
  if (changed.length === 0) return [];
  const restart = `Done. Restart ${changed.map(({ title }) => title).join(', ')}.`;
  if (action === 'remove') return [restart];
  const obstacles = changed.flatMap((agent) => {
    const obstacle = obstacleToHooks(agent, workspace);
    return obstacle ? [`${agent.title}: ${obstacle}`] : [];
  });
  return [restart, ...obstacles, ...(program === 'reliary' ? ['Run `reliary trust` once in each project.'] : [])];
}

/** `init` and `uninstall`: shows what would change, asks, and does it. */
export const wire = (program: ProgramName, action: Request['action']) => async (call: Call) => {
  const workspace = findWorkspace(call.cwd, call.env);
  const named = call.options.agent?.flatMap((names) => names.split(',')).map(findAdapter);
  const agents = named ? [...new Set(named)] : ADAPTERS.filter((agent) => isDetected(agent, workspace));
  const request = { program, action, agents };
  const isJson = call.globals.format === 'json';
  let plans = planWiring(workspace, request);
  const fileCount = plans.flatMap(({ changes }) => changes).length;
  const shown = plans.map((plan) => renderPlan(workspace, plan, call.globals.verbose)).join('\n');
  const none = `No agent was found.${action === 'add' ? ' Install one, or name it with --agent.' : ''}`;
  if (!isJson) print(shown || none);

  const isApplied = fileCount > 0 && !call.options.dryRun;
  if (isApplied) {
    if (isJson && !call.globals.yes) note(call, shown);
    await requireConsent(call, `Change ${counted(fileCount, 'file')}?`);
    const planned = plans;
    plans = await applyWiring(workspace, request);
    const failed = plans.filter(({ error }, index) => error && !planned[index].error);
    for (const { agent, error } of failed) process.stderr.write(`${agent.title}: ${error}\n`);
    for (const step of nextSteps(workspace, request, plans)) note(call, step);
  }
  if (isJson) printResult(call, { applied: isApplied, agents: plans.map(summaryOf) }, String);
  return plans.some(({ error }) => error) ? EXIT_ERROR : EXIT_OK;
};
