import { UserError } from '../../base/errors.ts';
import { parseSettingValue, setSetting } from '../../workspace/config/edit.ts';
import { declarationOf } from '../../workspace/config/keys.ts';
import {
  configFile,
  loadConfig,
  maskSetting,
  type SettingSource,
  unknownKeyWarning,
} from '../../workspace/config/load.ts';
import { readSource } from '../../workspace/scopes/edit.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';
import { table } from '../table.ts';
import { exitCodeFor, noteFindings } from './findings.ts';
import { destinationOf, type ScopeOption, workspaceOf } from './scope.ts';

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

/** Also `unset`, which has no value. */
export async function set(call: Invocation<ScopeOption>): Promise<void> {
  const { workspace, scope } = destinationOf(call);
  const [key, text] = call.args;
  const value = text === undefined ? undefined : parseSettingValue(text);
  const file = configFile(workspace, scope);
  const revision = () => readSource(workspace, scope, file).revision;
  const before = revision();
  await setSetting(workspace, scope, key, value);
  const outcome = value !== undefined ? `Set ${key}` : revision() === before ? `${key} was not set` : `Unset ${key}`;
  printResult(call, { key, scope, file }, () => `${outcome} in ${shortPath(workspace, file)}`);
  if (value !== undefined && !declarationOf(key)) note(call, `warning: ${unknownKeyWarning(key)}`);
  const winner = loadConfig(workspace).settings.find((setting) => setting.key === key);
  if (winner?.file && winner.scope !== scope)
    note(call, `The value in ${shortPath(workspace, winner.file)} is the one in effect.`);
}
