import { UserError } from '../../base/errors.ts';
import { loadConfig, maskSetting, type SettingSource } from '../../workspace/config/load.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { table } from '../table.ts';
import { exitCodeFor, noteFindings } from './findings.ts';
import { workspaceOf } from './scope.ts';

const textOf = ({ value }: SettingSource) => (typeof value === 'string' ? value : JSON.stringify(value));

export function list(call: Invocation): number {
  const workspace = workspaceOf(call);
  const config = loadConfig(workspace);
  const settings = config.settings.map(maskSetting);
  const rows = settings.map((setting) => {
    const place = setting.file ? `${setting.scope} (${shortPath(workspace, setting.file)})` : setting.scope;
    const overridden = setting.overrides.map((each) => `, overrides ${each.scope} ${textOf(each)}`).toReversed();
    return [setting.key, textOf(setting), place + overridden.join('')];
  });
  printResult(call, { settings, problems: config.problems, waiting: config.waiting }, () => table(rows));
  noteFindings(call, workspace, config);
  return exitCodeFor(config);
}

export function get(call: Invocation): number {
  const workspace = workspaceOf(call);
  const config = loadConfig(workspace);
  noteFindings(call, workspace, config);
  const setting = config.settings.find(({ key }) => key === call.args[0]);
  if (!setting) throw new UserError(`"${call.args[0]}" is not set. \`reliant config\` lists what is.`);
  printResult(call, setting, textOf);
  return exitCodeFor(config);
}
