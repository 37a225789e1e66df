import { createSkill, readSkillSource, saveSkill } from '../../workspace/skills/edit.ts';
import { listSkills } from '../../workspace/skills/load.ts';
import { openSkill } from '../../workspace/skills/open.ts';
import { endpoint, scope, text } from './endpoint.ts';
import { findItem, remainsOf, rowsOf, shownSource } from './library.ts';
import { withShortPaths } from './project.ts';

export const SKILL_ENDPOINTS = {
  'GET skills': endpoint({}, (_, { workspace }) => {
    const { skills, problems } = listSkills(workspace);
    return { rows: rowsOf(workspace, skills), problems: withShortPaths(workspace, problems) };
  }),
  'GET skill': endpoint({ name: text, id: text }, ({ name, id }, { workspace }) => {
    const skill = findItem(workspace, listSkills(workspace).skills, name, id);
    if (!skill) return remainsOf(workspace, id, (scope) => readSkillSource(workspace, scope, name));
    const { body, supportingFiles, hasMoreFiles } = openSkill(skill);
    const source = skill.managed && skill.scope !== 'built-in' && readSkillSource(workspace, skill.scope, name);
    const isEditable = source && source.revision !== 'absent';
    return {
      preview: { body, supportingFiles, hasMoreFiles },
      source: isEditable ? shownSource(workspace, source) : undefined,
    };
  }),
  'POST skill/create': endpoint({ scope, name: text, description: text }, async (input, { workspace }) =>
    shownSource(workspace, await createSkill(workspace, input.scope, input.name, input.description)),
  ),
  'POST skill/save': endpoint({ scope, name: text, text, revision: text }, async (input, { workspace }) =>
    shownSource(workspace, await saveSkill(workspace, input.scope, input.name, input.text, input.revision)),
  ),
};
