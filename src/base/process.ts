import type { SpawnSyncOptions, SpawnSyncReturns } from 'node:child_process';
import path from 'node:path';
import { codeOf } from './errors.ts';

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Runs git on a repository that may be a stranger's, and so starts no program that the repository brings or names. */
export function runGit(
  folder: string,
  args: string[],
  options: Pick<SpawnSyncOptions, 'env' | 'input'>,
): SpawnSyncReturns<Buffer> {
  const line = ['-C', path.resolve(folder), '-c', 'core.fsmonitor=false', '-c', 'core.longpaths=true', ...args];
  // Windows looks for a program in the working directory first.
  const cwd = path.dirname(process.execPath);
  return process
    .getBuiltinModule('node:child_process')
    .spawnSync('git', line, { ...options, cwd, maxBuffer: Infinity, windowsHide: true });
}

/** The blobs that `git cat-file --batch` printed, by their ids. */
export function blobsIn(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let at = 0; at < output.length;) {
    const from = output.indexOf('\n', at) + 1;
    const [id, , size] = output.toString('latin1', at, from - 1).split(' ');
    blobs.set(id, output.subarray(from, from + Number(size)));
    at = from + Number(size) + 1;
  }
  return blobs;
}
