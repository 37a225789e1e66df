import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '../../base/paths.ts';
import { type Findings, ScopeReader } from '../scopes/read.ts';
import type { Workspace } from '../scopes/workspace.ts';
import { listSkills } from './load.ts';
import { findSkill } from './open.ts';
import { checkDescription, parseSkill, SKILL_FILE } from './parse.ts';

const CONCISE_LINES = 500;
const SUPPORTING_PATH = /(?<![\w./-])(?:\.\/)?((?:references|scripts|templates|assets)\/[\w./-]*\w\.\w+)/g;

/** A problem that is no warning is a fault. */
export interface SkillCheck extends Findings {
  checked: number;
}

function checkSkillFile(reader: ScopeReader, file: string): void {
  const folder = path.dirname(file);
  const skill = reader.attempt(file, () => parseSkill(path.basename(folder), reader.text(file) ?? ''));
  if (!skill) return;
  const { description, body, warnings } = skill;
  reader.attempt(file, () => checkDescription(description));
  if (path.basename(file) !== SKILL_FILE) warnings.push(`Name the file ${SKILL_FILE}, or other agents will miss it.`);
  if (body === '') warnings.push('It has no instructions below the frontmatter.');
  if (body.split('\n').length > CONCISE_LINES)
    warnings.push(`It is over ${CONCISE_LINES} lines. Move details to references/.`);
  for (const name of new Set([...body.matchAll(SUPPORTING_PATH)].map((match) => match[1]))) {
    const exists = [folder, reader.workspace.root].some((base) => fs.existsSync(path.join(base, name)));
    if (!exists) warnings.push(`It mentions ${name}, which does not exist.`);
  }
  for (const warning of warnings) reader.warn(file, warning);
}

/** Checks every skill, shadowed ones too, or only those that `target` names: by name, or by a path. */
export function checkSkills(workspace: Workspace, target?: string): SkillCheck {
  const reader = new ScopeReader(workspace);
  if (target !== undefined && /[/\\.]/.test(target)) {
    const place = path.resolve(workspace.cwd, target);
    const file = place.endsWith('.md') ? place : path.join(place, SKILL_FILE);
    if (fs.existsSync(file)) checkSkillFile(reader, file);
    else reader.report(file, 'There is no such file.');
    return { checked: 1, ...reader.findings };
  }
  const list = listSkills(workspace);
  const isChosen = (file: string) =>
    target === undefined || list.files.some((root) => isInside(path.join(root, target), file));
  const files = list.skills
    .flatMap((skill) => [skill, ...skill.shadows].flatMap(({ file }) => file ?? []))
    .filter(isChosen);
  const skipped = list.problems.filter(({ file, warning }) => !warning && isChosen(file));
  if (target !== undefined && skipped.length === 0) findSkill(list, target);
  for (const file of files) checkSkillFile(reader, file);
  const problems = [...skipped, ...reader.findings.problems];
  return { checked: files.length + skipped.length, problems, waiting: list.waiting };
}
