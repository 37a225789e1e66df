import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { UserError } from '../../base/errors.ts';
import { withFileLock } from '../../base/lock.ts';
import type { Env } from '../../base/paths.ts';
import { IDLE_SETTINGS } from '../../workspace/idle-settings.ts';
import { noIndexError, prepareStateFolder, projectSettingsFile, userSettingsFile } from '../../workspace/project.ts';
import { changeText } from '../../workspace/scopes/edit.ts';
import { didYouMean, isData } from '../../workspace/scopes/formats.ts';
import { setInJsonc } from '../../workspace/scopes/jsonc-edit.ts';
import {
  readSettingsFile,
  readSettingValue,
  type ResolvedSetting,
  resolveSettings,
  type SettingKey,
  SETTINGS,
} from '../../workspace/settings.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';
import { printable, table } from '../table.ts';
import { upkeepRoot } from './project-root.ts';

type Call = Invocation<{ local?: boolean; unset?: boolean; root?: string }>;

/** What only the environment can set. Some of it names a file to write, which a project must never choose. */
const VARIABLES = ['ROOT', 'FULL_MENU', 'SIFT_LLM', 'SIFT_AGGRESSIVE', 'YES', 'LOG', 'LOG_FILE'].map(
  (name) => `RELIARY_${name}`,
);

const isSetting = (key: string): key is SettingKey => Object.hasOwn(SETTINGS, key);
const whyIdle = (key: string) => (Object.hasOwn(IDLE_SETTINGS, key) ? IDLE_SETTINGS[key] : undefined);
const sourceOf = ({ source, origin }: Pick<ResolvedSetting, 'source' | 'origin'>) =>
  origin ? `${source} (${origin})` : source;

function keysIn(content: unknown, prefix = ''): string[] {
  if (!isData(content)) return [prefix.slice(0, -1)];
  return Object.entries(content).flatMap(([key, inner]) => keysIn(inner, `${prefix}${key}.`));
}

/** What is set somewhere, and does nothing. */
function ignoredSettings(root: string | undefined, env: Env) {
  const files = [...new Set([...(root ? [projectSettingsFile(root)] : []), userSettingsFile(env)])];
  const features = env.RELIARY_FEATURES?.match(/\w+/g) ?? [];
  return [
    ...files.flatMap((origin) => keysIn(readSettingsFile(origin)).map((key) => ({ key, origin }))),
    ...features.map((name) => ({ key: `features.${name}`, origin: 'RELIARY_FEATURES' })),
    ...Object.keys(IDLE_SETTINGS).flatMap((key) =>
      key.startsWith('RELIARY_') && env[key] ? [{ key, origin: 'the environment' }] : [],
    ),
  ]
    .filter(({ key, origin }) => !isSetting(key) || (SETTINGS[key].isUserOnly && origin !== userSettingsFile(env)))
    .map((each) => {
      const unknown = isSetting(each.key) ? 'a project cannot set it' : 'there is no such setting';
      return { ...each, reason: whyIdle(each.key) ?? unknown };
    });
}

function showAll(call: Call, root: string | undefined): void {
  const { env } = call;
  const variables = VARIABLES.filter((key) => env[key]).map((key) => ({
    key,
    value: env[key],
    source: 'environment' as const,
  }));
  const [settings, ignored] = [[...resolveSettings(root, env), ...variables], ignoredSettings(root, env)];
  const summaryOf = (key: string) => (call.globals.verbose ? [isSetting(key) ? SETTINGS[key].summary : ''] : []);
  printResult(call, { settings, ignored }, () =>
    [
      table(settings.map((each) => [each.key, JSON.stringify(each.value), sourceOf(each), ...summaryOf(each.key)])),
      ...ignored.map(({ key, origin, reason }) => printable(`${key} in ${origin} has no effect: ${reason}.`)),
    ].join('\n'),
  );
}

function fileToEdit({ options, cwd, env }: Call, root: string | undefined): string {
  if (!options.local) return userSettingsFile(env);
  const folder = root ?? path.resolve(cwd, options.root ?? '.');
  if (projectSettingsFile(folder) === userSettingsFile(env)) throw noIndexError(folder, 'is no project');
  prepareStateFolder(folder);
  const file = projectSettingsFile(folder);
  if (fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new UserError(`${file} is a link, which may have come with a clone. Edit it yourself, or remove it.`);
  }
  return file;
}

function save(file: string, key: string, value: unknown): Promise<void> {
  return withFileLock(file, () => {
    readSettingsFile(file); // One that does not parse is never overwritten.
    const before = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
    const after = changeText(file, before, (text) => setInJsonc(text, key.split('.'), value));
    if (after.length > 0) writeFileAtomic(file, after);
  });
}

/** A list may come as JSON, as `config` shows it, or with commas. */
function valueOf(key: SettingKey, text: string): unknown {
  let given: unknown = text;
  try {
    given = JSON.parse(text.startsWith('[') ? text : '');
  } catch {
    // Then it is plain text.
  }
  return readSettingValue(key, given, 'Nothing was changed');
}

export async function config(call: Call): Promise<void> {
  const { args, options, cwd, env } = call;
  const [key, text] = args;
  const place = path.resolve(cwd, options.root ?? (env.RELIARY_ROOT || '.'));
  if (options.unset && (key === undefined || text !== undefined)) throw new UserError('With --unset, give just a key.');
  if (key === undefined) return showAll(call, upkeepRoot(call, place));
  if (!isSetting(key) && !whyIdle(key) && !options.unset) {
    const known = Object.keys(SETTINGS);
    throw new UserError(`"${key}" is no setting.${didYouMean(key, known) || ` Choose from: ${known.join(', ')}.`}`);
  }

  if (options.local && text !== undefined && isSetting(key) && SETTINGS[key].isUserOnly) {
    throw new UserError(`A project cannot set ${key}. Leave out --local.`);
  }
  const value = isSetting(key) && text !== undefined ? valueOf(key, text) : undefined;
  const file = value !== undefined || options.unset ? fileToEdit(call, upkeepRoot(call, place)) : undefined;
  if (file) await save(file, key, value);
  if (!isSetting(key)) {
    const message = file ? `${key} is not in ${file} now.` : `${key} has no effect: ${whyIdle(key)}.`;
    return printResult(call, { key, ignored: true, message }, () => message);
  }
  const setting = resolveSettings(upkeepRoot(call, place), env).find((each) => each.key === key)!;
  printResult(call, setting, () => table([[key, JSON.stringify(setting.value), sourceOf(setting)]]));
  if (value !== undefined && setting.origin !== file)
    note(call, `Saved in ${file}, but ${setting.origin} overrides it.`);
}
