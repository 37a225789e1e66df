import { UserError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import { checkSkills } from '../../workspace/skills/check.ts';
import { createSkill } from '../../workspace/skills/edit.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { exitCodeFor, noteFindings, problemLine } from './findings.ts';
import { destinationOf, type ScopeOption, workspaceOf } from './scope.ts';

export async function create(call: Invocation<ScopeOption & { description?: string }>): Promise<void> {
  const { workspace, scope } = destinationOf(call);
  const [name] = call.args;
  const { description } = call.options;
  if (!description) throw new UserError('Give a --description: what the skill does and when to use it.');
  const { file } = await createSkill(workspace, scope, name, description);
  printResult(call, { name, scope, file }, () => `Created ${shortPath(workspace, file)}`);
}

export function check(call: Invocation): number {
  const workspace = workspaceOf(call);
  const result = checkSkills(workspace, call.args[0]);
  printResult(call, result, ({ checked, problems }) => {
    const faults = problems.filter(({ warning }) => !warning).length;
    const total = `Checked ${counted(checked, 'skill')}: ${counted(faults, 'fault')}, ${counted(problems.length - faults, 'warning')}`;
    return [...problems.map((problem) => problemLine(workspace, problem)), total].join('\n');
  });
  noteFindings(call, workspace, { ...result, problems: [] });
  return exitCodeFor(result);
}
