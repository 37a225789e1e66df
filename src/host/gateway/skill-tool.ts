import { UserError } from '../../base/errors.ts';
import type { SkillList } from '../../workspace/skills/load.ts';
import { findSkill, openSkill, readSkillFile, renderSkill } from '../../workspace/skills/open.ts';
import { searchSkills, skillMenu } from '../../workspace/skills/search.ts';
import type { Tool } from '../wire/mcp.ts';
import type { Fields } from '../wire/rpc.ts';

export const SKILL_TOOL = 'skill';

const LONGEST_DESCRIPTION_BYTES = 4096;
const INTRODUCTION = 'Skills are instructions for particular tasks. When one fits the task, load it by name first.\n';

export function skillTool({ skills }: SkillList, bytes = LONGEST_DESCRIPTION_BYTES): Tool {
  return {
    name: SKILL_TOOL,
    description: INTRODUCTION + skillMenu(skills, bytes - INTRODUCTION.length),
    inputSchema: {
      type: 'object',
      properties: {
        name: { type: 'string', description: 'The skill to load' },
        file: { type: 'string', description: 'With name: one of its supporting files to read' },
        query: { type: 'string', description: 'Keywords, to search all skills' },
      },
    },
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
}

/** An argument that may be left out. Models often send an empty one instead. */
export function optionalText(args: Fields, name: string): string | undefined {
  const value = args[name] ?? '';
  if (typeof value !== 'string') throw new UserError(`"${name}" must be a string.`);
  return value || undefined;
}

export function runSkillTool(list: SkillList, args: Fields): string {
  const [name, file, query] = ['name', 'file', 'query'].map((each) => optionalText(args, each));
  if (name) return file ? readSkillFile(findSkill(list, name), file) : renderSkill(openSkill(findSkill(list, name)));
  if (file) throw new UserError('Give the "name" of the skill that this file belongs to.');
  return skillMenu(query ? searchSkills(list.skills, query) : list.skills) || `No skill matches "${query}".`;
}
