// The settings of `reliary`. Every hook and question reads them, and loading zod would spend what time those have left,
// so their four kinds of value are checked here and not by `scopes/fields.ts`.
import { messageOf, UserError } from '../base/errors.ts';
import type { Env } from '../base/paths.ts';
import { readTextIfPresent } from '../base/text.ts';
import { projectSettingsFile, userSettingsFile } from './project.ts';
import type { Data } from './scopes/formats.ts';
import { parseJsonc } from './scopes/jsonc.ts';

/** A kind of value. `read` takes it as JSON or as text, and returns nothing for one that is not valid. */
interface ValueType<T> {
  expected: string;
  read(value: unknown): T | undefined;
}

export interface Setting<T = unknown> {
  summary: string;
  type: ValueType<T>;
  default: T;
  env: string;
  /** The variable switches the setting off. */
  envNegates?: boolean;
  /** A project's file may have come with a clone, and has no say in this. */
  isUserOnly?: boolean;
}

const SWITCH_WORDS: Record<string, boolean> = {
  1: true,
  true: true,
  yes: true,
  on: true,
  0: false,
  false: false,
  no: false,
  off: false,
};

const onOrOff: ValueType<boolean> = {
  expected: 'true or false',
  read: (value) => Object.entries(SWITCH_WORDS).find(([word]) => word === String(value).toLowerCase())?.[1],
};

const numberUpTo = (most: number, least: number): ValueType<number> => ({
  expected: `a number from ${least} to ${most}`,
  read: (value) =>
    /^[\d.]+$/.test(String(value)) && Number(value) >= least && Number(value) <= most ? Number(value) : undefined,
});

const patterns: ValueType<string[]> = {
  expected: 'a list of patterns',
  read(value) {
    const list = typeof value === 'string' ? value.split(',').map((each) => each.trim()) : value;
    return Array.isArray(list) && list.every((each) => typeof each === 'string') ? list.filter(Boolean) : undefined;
  },
};

const anyText: ValueType<string> = {
  expected: 'text',
  read: (value) => (typeof value === 'string' ? value.trim() : undefined),
};

const setting = <T>(declared: Setting<T>): Setting<T> => declared;

/** Every setting of `reliary`. A dot in a key stands for a nested object in the file. */
export const SETTINGS = {
  maxFileMb: setting({
    summary: 'skip files larger than this many megabytes',
    type: numberUpTo(500, 0.001),
    default: 10,
    env: 'RELIARY_MAX_FILE_MB',
  }),
  exclude: setting({
    summary: 'paths to leave out of the index, written as in .gitignore',
    type: patterns,
    default: [],
    env: 'RELIARY_EXCLUDE',
  }),
  include: setting({
    summary: 'paths to index although git ignores them or they look minified',
    type: patterns,
    default: [],
    env: 'RELIARY_INCLUDE',
  }),
  watch: setting({
    summary: 'let the server watch folders, rather than check every file before each answer',
    type: onOrOff,
    default: true,
    env: 'NO_RELIARY_WATCHER',
    envNegates: true,
  }),
  threads: setting({
    summary: 'threads for a large build; 0 chooses by the number of cores',
    type: numberUpTo(64, 0),
    default: 0,
    env: 'RELIARY_RAYON_THREADS',
  }),
  'features.compress': setting({
    summary: "let the hooks cut the output of an agent's shell commands",
    type: onOrOff,
    default: true,
    env: 'RELIARY_SIFT_BASH',
  }),
  updateSource: setting({
    summary: 'where `update` looks: OWNER/REPOSITORY on GitHub, or an address',
    type: anyText,
    default: '',
    env: 'RELIARY_UPDATE_SOURCE',
    isUserOnly: true,
  }),
  warrantCache: setting({
    summary: 'keep what `warrant` has judged in .reliary/warrant/',
    type: onOrOff,
    default: true,
    env: 'RELIARY_WARRANT_CACHE',
  }),
};

export type SettingKey = keyof typeof SETTINGS;
export type Settings = { [Key in SettingKey]: (typeof SETTINGS)[Key]['default'] };

export interface ResolvedSetting {
  key: SettingKey;
  value: unknown;
  source: 'environment' | 'project' | 'user' | 'default';
  /** The variable or file that gave the value. */
  origin?: string;
}

/** Checks a value given as JSON or as text. `origin` says where it came from. */
export function readSettingValue(key: SettingKey, given: unknown, origin: string): unknown {
  const { type } = SETTINGS[key];
  const value = type.read(given);
  if (value === undefined)
    throw new UserError(`${origin}: ${key} must be ${type.expected}, not ${JSON.stringify(given)}.`);
  return value;
}

export function readSettingsFile(file: string): Data {
  const text = readTextIfPresent(file);
  try {
    return text === undefined ? {} : parseJsonc(text);
  } catch (error) {
    throw new UserError(`${file} is not valid JSON: ${messageOf(error)}. Mend or remove it.`);
  }
}

/** Each setting with its source: the environment, else the project's file, else the user's, else the default. */
export function resolveSettings(root: string | undefined, env: Env): ResolvedSetting[] {
  const files = [
    ...(root === undefined ? [] : [{ source: 'project' as const, origin: projectSettingsFile(root) }]),
    { source: 'user' as const, origin: userSettingsFile(env) },
  ].map((file) => ({ ...file, content: readSettingsFile(file.origin) }));

  return (Object.entries(SETTINGS) as [SettingKey, Setting][]).map(([key, declared]) => {
    if (env[declared.env]) {
      const value = readSettingValue(key, env[declared.env], declared.env);
      return { key, value: declared.envNegates ? !value : value, source: 'environment', origin: declared.env };
    }
    const feature = env.RELIARY_FEATURES?.split(/[,\s]+/).findLast(
      (each) => key === each.replace(/^[+-]?/, 'features.'),
    );
    if (feature) return { key, value: !feature.startsWith('-'), source: 'environment', origin: 'RELIARY_FEATURES' };
    for (const { source, origin, content } of files) {
      if (declared.isUserOnly && source === 'project') continue;
      const given = key.split('.').reduce<unknown>((inner, part) => (inner as Data | undefined)?.[part], content);
      if (given !== undefined) return { key, value: readSettingValue(key, given, origin), source, origin };
    }
    return { key, value: declared.default, source: 'default' };
  });
}

export function loadSettings(root: string | undefined, env: Env): Settings {
  return Object.fromEntries(resolveSettings(root, env).map(({ key, value }) => [key, value])) as Settings;
}
