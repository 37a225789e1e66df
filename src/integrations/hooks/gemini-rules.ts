import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import type { Env } from '../../base/paths.ts';
import { geminiHome, systemFolder } from '../homes.ts';

export interface Policy {
  toolName?: string | string[];
  mcpName?: string;
  decision?: string;
}

const foldersOf = (root: string, env: Env) => [
  systemFolder({ linux: 'gemini-cli', darwin: 'GeminiCli', win32: 'gemini-cli' }, env),
  geminiHome(env),
  path.join(root, '.gemini'),
];

export function settingsFiles(root: string, env: Env): string[] {
  return foldersOf(root, env)
    .map((folder) => path.join(folder, 'settings.json'))
    .filter((file) => fs.existsSync(file));
}

/** The policies that deny a tool or ask first. */
export function restrictions(root: string, env: Env): Policy[] {
  return foldersOf(root, env)
    .map((folder) => path.join(folder, 'policies'))
    .flatMap((folder) => (fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : []))
    .filter((file) => file.endsWith('.toml'))
    .flatMap((file) => (parse(fs.readFileSync(file, 'utf8').trimStart()).rule ?? []) as Policy[])
    .filter(({ decision }) => decision !== 'allow');
}

/** Whether nothing that the user has set keeps Gemini from `read_file`. */
export function readsFreely(root: string, env: Env): boolean {
  const isRuled = restrictions(root, env).some(
    ({ toolName = '*', mcpName }) => !mcpName && [toolName].flat().some((name) => ['*', 'read_file'].includes(name)),
  );
  const mayBeWithheld = (file: string) => /read_?file|"core(Tools)?"|policyPaths/i.test(fs.readFileSync(file, 'utf8'));
  return !isRuled && !settingsFiles(root, env).some(mayBeWithheld);
}
