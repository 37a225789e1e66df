import { parseSettingValue, setSetting } from '../../workspace/config/edit.ts';
import { declarationOf } from '../../workspace/config/keys.ts';
import { configFile, loadConfig, unknownKeyWarning } from '../../workspace/config/load.ts';
import { readSource } from '../../workspace/scopes/edit.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';
import { destinationOf, type ScopeOption } from './scope.ts';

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
