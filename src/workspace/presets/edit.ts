import fs from 'node:fs';
import { UserError } from '../../base/errors.ts';
import { editFiles, readSource, type Source } from '../scopes/edit.ts';
import { type Scope, scopePath, type Workspace } from '../scopes/workspace.ts';
import { presetApproval } from './load.ts';
import { parsePreset } from './parse.ts';

function presetFile(workspace: Workspace, scope: Scope, name: string): string {
  if (!/^\w[\w.-]*$/.test(name)) throw new UserError(`"${name}" is not a valid name. Use letters, digits, - and _.`);
  const [usual, short] = ['yaml', 'yml'].map((ending) => scopePath(workspace, scope, 'presets', `${name}.${ending}`));
  return fs.existsSync(short) ? short : usual;
}

export function readPresetSource(workspace: Workspace, scope: Scope, name: string): Source {
  return readSource(workspace, scope, presetFile(workspace, scope, name));
}

/** Creates (at revision `absent`) or replaces a preset with a valid one, which is approved by that act. */
export async function savePreset(workspace: Workspace, scope: Scope, name: string, text: string, revision: string) {
  const file = presetFile(workspace, scope, name);
  const preset = parsePreset(name, text);
  return editFiles(workspace, (edit) => {
    edit.approve(presetApproval(scope, file, preset));
    return edit.save(scope, file, text, revision);
  });
}
