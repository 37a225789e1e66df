import { approvalsFile, isApproved, pinOf, type Waiting } from '../scopes/approvals.ts';
import { checkValue } from '../scopes/fields.ts';
import { type Data, didYouMean, isData } from '../scopes/formats.ts';
import { type Findings, ScopeReader } from '../scopes/read.ts';
import { type Scope, scopePath, type Workspace } from '../scopes/workspace.ts';
import { parseYaml } from '../scopes/yaml.ts';
import { maskValue } from '../servers/secrets.ts';
import { declarationOf, SETTING_KEYS, type SettingKey } from './keys.ts';

type Keys = typeof SETTING_KEYS;
type ValueOf<Key> = Key extends SettingKey<infer T> ? (Key extends { default: unknown } ? T : T | undefined) : never;
export type Settings = { [Key in keyof Keys]: ValueOf<Keys[Key]> };

export interface SettingSource {
  value: unknown;
  scope: Scope | 'default';
  file?: string;
}

export interface Setting extends SettingSource {
  key: string;
  /** What it does. A key that has no effect has none. */
  summary?: string;
  /** The values that it wins over, lowest first. */
  overrides: SettingSource[];
}

export interface Config extends Findings {
  /** Checked, with defaults filled in: `values['mcp.idleSeconds']`. */
  values: Settings;
  /** The same by key, with where each came from. */
  settings: Setting[];
  /** A change to any of these, which need not exist yet, may change the values. */
  files: string[];
}

export function configFile(workspace: Workspace, scope: Scope): string {
  return scopePath(workspace, scope, 'config.yaml');
}

/** Each value under its dotted key. A key with no value says nothing. */
function flatten(data: Data, prefix = ''): [string, unknown][] {
  return Object.entries(data).flatMap(([name, value]): [string, unknown][] => {
    if (isData(value) && !declarationOf(prefix + name)) return flatten(value, `${prefix}${name}.`);
    return value === null ? [] : [[prefix + name, value]];
  });
}

export function unknownKeyWarning(key: string): string {
  return `"${key}" is not a setting, and has no effect.${didYouMean(key, Object.keys(SETTING_KEYS))}`;
}

/** The checked value, unless it is bad or has to wait. */
function admit(reader: ScopeReader, scope: Scope, file: string, key: string, raw: unknown): unknown {
  const declared = declarationOf(key);
  if (!declared) {
    reader.warn(file, unknownKeyWarning(key));
    return raw;
  }
  const value = reader.attempt(file, () => checkValue(key, declared.field, raw));
  if (value === undefined || !declared.guarded) return value;
  const details = [`sets it to ${maskValue(JSON.stringify(value), key)}`];
  const item: Waiting = { kind: 'setting', scope, name: key, file, details, pin: pinOf(value) };
  if (isApproved(reader.approvals, item)) return value;
  reader.findings.waiting.push(item);
  return undefined;
}

export function loadConfig(workspace: Workspace): Config {
  const reader = new ScopeReader(workspace);
  const sources = new Map<string, SettingSource[]>();
  for (const [key, declared] of Object.entries<SettingKey>(SETTING_KEYS)) {
    if (declared.default !== undefined) sources.set(key, [{ value: declared.default, scope: 'default' }]);
  }
  for (const scope of workspace.scopes) {
    const file = configFile(workspace, scope);
    for (const [key, raw] of reader.read(scope, file, (text) => flatten(parseYaml(text))) ?? []) {
      const value = admit(reader, scope, file, key, raw);
      if (value !== undefined) sources.set(key, [...(sources.get(key) ?? []), { value, scope, file }]);
    }
  }
  const settings = [...sources.keys()].sort().map((key) => ({
    key,
    summary: declarationOf(key)?.summary,
    ...sources.get(key)!.at(-1)!,
    overrides: sources.get(key)!.slice(0, -1),
  }));
  const values = Object.fromEntries(settings.map(({ key, value }) => [key, value])) as Settings;
  const files = [...workspace.scopes.map((scope) => configFile(workspace, scope)), approvalsFile(workspace)];
  return { values, settings, files, ...reader.findings };
}

/** For a list or a page. */
export function maskSetting({ key, overrides, ...winner }: Setting): Setting {
  const masked = (source: SettingSource) =>
    typeof source.value === 'string' ? { ...source, value: maskValue(source.value, key) } : source;
  return { key, ...masked(winner), overrides: overrides.map(masked) };
}
