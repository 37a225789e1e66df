// Apart from the adapters, so that a hook can find an agent's files without loading what edits them.
import path from 'node:path';
import { configHome, type Env, homeDir } from '../base/paths.ts';

export const codexHome = (env: Env) => env.CODEX_HOME || path.join(homeDir(env), '.codex');
export const geminiHome = (env: Env) => path.join(env.GEMINI_CLI_HOME || homeDir(env), '.gemini');

/** Where desktop programs keep the user's settings. Only on Linux do they heed the XDG variables. */
export function editorSettings(env: Env): string {
  if (process.platform === 'win32') return env.APPDATA || path.join(homeDir(env), 'AppData', 'Roaming');
  return process.platform === 'darwin' ? path.join(homeDir(env), 'Library', 'Application Support') : configHome(env);
}

/** Where an administrator puts an agent's settings, given that folder's name on each system. */
export function systemFolder(names: Record<'linux' | 'darwin' | 'win32', string>, env: Env): string {
  if (process.platform === 'win32') return path.join(env.ProgramData || 'C:\\ProgramData', names.win32);
  return process.platform === 'darwin' ? `/Library/Application Support/${names.darwin}` : `/etc/${names.linux}`;
}
