import { findPreset, listPresets } from '../../workspace/presets/load.ts';
import { presetYaml } from '../../workspace/presets/parse.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { table } from '../table.ts';
import { noteFindings } from './findings.ts';
import { workspaceOf } from './scope.ts';

export function list(call: Invocation): void {
  const workspace = workspaceOf(call);
  const { files: _watched, ...found } = listPresets(workspace);
  const rows = found.presets.map(({ name, scope, description, shadows }) => {
    const hidden = shadows.length > 0 ? ` (shadows ${shadows.map((each) => each.scope).join(', ')})` : '';
    if (found.refusals[name]) return [name, scope, 'Not usable while a file of this name is broken or waits'];
    return [name, scope, description.replace(/\s+/g, ' ') + hidden];
  });
  printResult(call, found, () => table(rows));
  noteFindings(call, workspace, found);
}

export function show(call: Invocation): void {
  const workspace = workspaceOf(call);
  const found = listPresets(workspace);
  printResult(call, findPreset(found, call.args[0]), presetYaml);
  noteFindings(call, workspace, found);
}
