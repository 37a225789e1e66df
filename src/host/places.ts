import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.ts';
import { cacheHome, dataHome, type Env, homeDir } from '../base/paths.ts';

/** macOS takes 103 bytes and Linux 107. */
const LONGEST_SOCKET_PATH = 100;

const hostFolder = (env: Env) => path.join(dataHome(env), 'reliant', 'host');
/** Where shared servers run, so that none mistakes a project for its own. */
export const neutralFolder = (env: Env) => path.join(dataHome(env), 'reliant', 'shared');
export const loginsFolder = (env: Env) => path.join(dataHome(env), 'reliant', 'logins');
export const recordsFolder = (env: Env) => path.join(cacheHome(env), 'reliant', 'servers');
/** Touched by `reliant stop`, after which no cached list is trusted. */
export const stopMarkOf = (records: string) => path.join(records, 'stopped');
export const usageFolder = (env: Env) => path.join(dataHome(env), 'reliant', 'usage');

export function logFile(env: Env): string {
  if (process.platform === 'darwin') return path.join(homeDir(env), 'Library', 'Logs', 'Reliant', 'reliant.log');
  return path.join(dataHome(env), process.platform === 'win32' ? 'Reliant' : 'reliant', 'logs', 'reliant.log');
}

/** Makes a folder that only this user can enter. Clients send their environment to whatever listens in it. */
export function privateFolder(folder: string): string {
  if (!fs.existsSync(folder)) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (process.platform === 'win32') return folder;
  const stats = fs.lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== process.getuid!()) {
    throw new UserError(`${folder} must be a folder that you own. Remove it and try again.`);
  }
  if (stats.mode & 0o077) fs.chmodSync(folder, 0o700);
  return folder;
}

/** The host's socket. On Windows, where pipes have no folder, it is a file that holds the pipe's random name. */
export function socketFile(env: Env): string {
  const folder = privateFolder(hostFolder(env));
  const file = path.join(folder, 'socket');
  if (process.platform === 'win32' || Buffer.byteLength(file) <= LONGEST_SOCKET_PATH) return file;
  const digest = process.getBuiltinModule('node:crypto').hash('sha256', folder).slice(0, 16);
  return path.join(privateFolder(`/tmp/reliant-${process.getuid!()}`), digest);
}
