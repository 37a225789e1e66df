import { spawnSync } from 'node:child_process';
import {
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  unlinkSync,
} from 'node:fs';
import type { Env } from '../base/paths.ts';

const STOCK_SIZE = 32;
export const SYSTEM_PATH = { PATH: '/usr/bin:/bin' };

export interface Pipe {
  readEnd: number;
  writeEnd: number;
}

/** Whether our stdout and stderr lead to one place, as after `2>&1` or on a terminal. */
export function outputsAreJoined(): boolean {
  const [out, err] = [fstatSync(1), fstatSync(2)];
  return out.ino !== 0 && out.ino === err.ino && out.dev === err.dev;
}

/** Whether stdout alone leads to a file. Agents read from pipes, or from one file that takes both streams. */
export function isRedirectedToFile(): boolean {
  return fstatSync(1).isFile() && !outputsAreJoined();
}

/** A folder of named pipes that only this user can enter. */
function stockFolder(env: Env): string {
  const user = process.geteuid!();
  const folder = `${env.XDG_RUNTIME_DIR || env.TMPDIR || '/tmp'}/reliary-pipes-${user}`;
  if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== user || stats.mode & 0o077) throw new Error(`${folder} is not private`);
  return folder;
}

/** Opens both ends of a named pipe and removes its name. Renaming it first settles who gets it. */
function claim(file: string): Pipe | undefined {
  const claimed = `${file}.${process.pid}`;
  try {
    renameSync(file, claimed);
  } catch {
    return undefined;
  }
  const readEnd = openSync(claimed, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeEnd = openSync(claimed, constants.O_WRONLY);
  unlinkSync(claimed);
  return { readEnd, writeEnd };
}

/** Node cannot make a pipe, and starting `mkfifo` takes milliseconds, so it makes a stock for many runs. */
function* stock(folder: string): Generator<string> {
  for (const name of readdirSync(folder)) if (!name.includes('.')) yield `${folder}/${name}`;
  const names = Array.from({ length: STOCK_SIZE }, () => `${folder}/${Math.random().toString(36).slice(2)}`);
  spawnSync('mkfifo', ['-m', '600', ...names], { stdio: 'ignore', env: SYSTEM_PATH });
  yield* names;
}

/**
 * Real pipes, or nothing where they cannot be had. What Node calls a pipe is a socket, on which Linux refuses
 * `echo > /dev/stderr`, and which cannot serve two streams at once and so keep their lines in order.
 */
export function openPipes(count: number, env: Env): Pipe[] | undefined {
  if (process.platform !== 'linux') return undefined;
  const pipes: Pipe[] = [];
  try {
    for (const file of stock(stockFolder(env))) {
      const pipe = claim(file);
      if (pipe && pipes.push(pipe) === count) return pipes;
    }
  } catch {
    // Node's own pipes will do.
  }
  return undefined;
}
