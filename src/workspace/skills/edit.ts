import fs from 'node:fs';
import path from 'node:path';
import { dump } from 'js-yaml';
import { UserError } from '../../base/errors.ts';
import { editFiles, readSource, type Source } from '../scopes/edit.ts';
import { type Scope, scopePath, type Workspace } from '../scopes/workspace.ts';
import { checkDescription, checkName, parseSkill, SKILL_FILE } from './parse.ts';

const STARTER_SECTIONS = `## When to use
- Name the requests and situations that call for this skill.

## Inputs
- List what must be known or at hand first.

## Steps
1. Give each step as an order.

## Output expectations
- Say what a good result looks like.

## References
- Name each supporting file, and when to read it.
`;

/** A skill's folder in one of our own roots. We never write into another agent's. */
export function managedSkillFolder(workspace: Workspace, scope: Scope, name: string): string {
  checkName(name);
  return scopePath(workspace, scope, 'skills', name);
}

function skillFile(workspace: Workspace, scope: Scope, name: string): string {
  return path.join(managedSkillFolder(workspace, scope, name), SKILL_FILE);
}

function starterSkill(name: string, description: string): string {
  const frontmatter = dump({ name, description, compatibility: 'reliant' }, { lineWidth: -1 });
  const title = name.replaceAll('-', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  return `---\n${frontmatter}---\n# ${title}\n\n${STARTER_SECTIONS}`;
}

export async function createSkill(workspace: Workspace, scope: Scope, name: string, about: string): Promise<Source> {
  const file = skillFile(workspace, scope, name);
  const description = about.replace(/\s+/g, ' ').trim();
  if (description === '') throw new UserError('It needs a description: what the skill does and when to use it.');
  checkDescription(description);
  return editFiles(workspace, (edit) => {
    if (fs.existsSync(file)) throw new UserError(`${file} exists already. Edit it, or choose another name.`);
    return edit.save(scope, file, starterSkill(name, description), 'absent');
  });
}

export function readSkillSource(workspace: Workspace, scope: Scope, name: string): Source {
  return readSource(workspace, scope, skillFile(workspace, scope, name));
}

/** Replaces a SKILL.md with a valid one, unless the file is no longer at `revision`. */
export async function saveSkill(workspace: Workspace, scope: Scope, name: string, text: string, revision: string) {
  checkDescription(parseSkill(name, text.replace(/\r\n?/g, '\n')).description);
  return editFiles(workspace, (edit) => edit.save(scope, skillFile(workspace, scope, name), text, revision));
}
