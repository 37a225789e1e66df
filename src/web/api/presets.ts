import { UserError } from '../../base/errors.ts';
import { readPresetSource, savePreset } from '../../workspace/presets/edit.ts';
import { findPreset, listPresets } from '../../workspace/presets/load.ts';
import { presetYaml } from '../../workspace/presets/parse.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import { endpoint, scope, text } from './endpoint.ts';
import { findItem, remainsOf, rowsOf, shownSource } from './library.ts';
import { withShortPaths } from './project.ts';

export const PRESET_ENDPOINTS = {
  'GET presets': endpoint({}, (_, { workspace }) => {
    const { presets, problems } = listPresets(workspace);
    return { rows: rowsOf(workspace, presets), problems: withShortPaths(workspace, problems) };
  }),
  'GET preset': endpoint({ name: text, id: text }, ({ name, id }, { workspace }) => {
    const { presets, refusals } = listPresets(workspace);
    const preset = findItem(workspace, presets, name, id);
    if (!preset) return remainsOf(workspace, id, (scope) => readPresetSource(workspace, scope, name));
    const source = preset.scope === 'built-in' ? undefined : readPresetSource(workspace, preset.scope, name);
    return { preview: preset.params, source: source && shownSource(workspace, source), fault: refusals[name]?.message };
  }),
  'POST preset/create': endpoint({ scope, name: text, description: text, from: text }, async (input, { workspace }) => {
    const { file, revision } = readPresetSource(workspace, input.scope, input.name);
    if (revision !== 'absent') {
      throw new UserError(`${shortPath(workspace, file)} exists already. Edit it, or choose another name.`);
    }
    const model = findPreset(listPresets(workspace), input.from);
    const yaml = presetYaml({ ...model, name: input.name, description: input.description || model.description });
    return shownSource(workspace, await savePreset(workspace, input.scope, input.name, yaml, revision));
  }),
  'POST preset/save': endpoint({ scope, name: text, text, revision: text }, async (input, { workspace }) =>
    shownSource(workspace, await savePreset(workspace, input.scope, input.name, input.text, input.revision)),
  ),
};
