import path from 'node:path';
import { shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import { listSkills, type Skill } from '../../workspace/skills/load.ts';
import { findSkill, openSkill, readSkillFile, renderSkill } from '../../workspace/skills/open.ts';
import { searchSkills } from '../../workspace/skills/search.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { table } from '../table.ts';
import { noteFindings } from './findings.ts';
import { workspaceOf } from './scope.ts';

function skillTable(workspace: Workspace, skills: Skill[]): string {
  const places = new Map<string, string>();
  function placeOf({ file }: Skill): string {
    if (!file) return 'built in';
    const root = path.dirname(path.dirname(file));
    if (!places.has(root)) places.set(root, shortPath(workspace, root));
    return places.get(root)!;
  }
  return table(
    skills.map((skill) => {
      const shadows = skill.shadows.length > 0 ? ` (shadows ${skill.shadows.map(placeOf).join(', ')})` : '';
      return [skill.name, placeOf(skill), skill.description + shadows];
    }),
  );
}

export function list(call: Invocation): void {
  const workspace = workspaceOf(call);
  const { files: _watched, ...found } = listSkills(workspace);
  printResult(call, found, ({ skills }) => skillTable(workspace, skills));
  noteFindings(call, workspace, found);
}

export function search(call: Invocation<{ limit: number }>): void {
  const workspace = workspaceOf(call);
  const all = listSkills(workspace);
  const matches = searchSkills(all.skills, call.args.join(' '));
  printResult(call, { total: matches.length, skills: matches.slice(0, call.options.limit) }, ({ total, skills }) => {
    if (total === 0) return 'No skill matches. `reliant skill list` shows them all.';
    const more = total > skills.length ? `\n${total - skills.length} more: add a word, or raise --limit.` : '';
    return skillTable(workspace, skills) + more;
  });
  noteFindings(call, workspace, all);
}

export function load(call: Invocation): void {
  const [name, file] = call.args;
  const skill = findSkill(listSkills(workspaceOf(call)), name);
  if (file === undefined) printResult(call, openSkill(skill), renderSkill);
  else printResult(call, { name, file, text: readSkillFile(skill, file) }, ({ text }) => text);
}
