import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import type { Env } from '../base/paths.ts';

export interface Pipe {
  readEnd: number;
  writeEnd: number;
}

/** Whether our stdout and stderr lead to one place, as after `2>&1` or on a terminal. */
export function outputsAreJoined(): boolean {
  const [out, err] = [fs.fstatSync(1), fs.fstatSync(2)];
  return out.ino !== 0 && out.ino === err.ino && out.dev === err.dev;
}

/**
 * Real pipes, or nothing where they cannot be had. What Node calls a pipe is a socket, on which Linux refuses
 * `echo > /dev/stderr`, and which cannot serve two streams at once and so keep their lines in order.
 */
export function openPipes(count: number, env: Env): Pipe[] | undefined {
  if (process.platform !== 'linux') return undefined;
  const stem = `${env.TMPDIR || '/tmp'}/reliary-${process.pid}-${Math.random().toString(36).slice(2)}`;
  const names = Array.from({ length: count }, (_, index) => `${stem}-${index}`);
  const made = spawnSync('mkfifo', ['-m', '600', ...names], { stdio: 'ignore', env: { PATH: '/usr/bin:/bin' } });
  if (made.status !== 0) return undefined;
  return names.map((name) => {
    const readEnd = fs.openSync(name, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const writeEnd = fs.openSync(name, fs.constants.O_WRONLY);
    fs.unlinkSync(name);
    return { readEnd, writeEnd };
  });
}

/** Lets go of a pipe that a background process still holds. It keeps a reader, or its next write would kill it. */
export function abandon(pipe: Readable): void {
  if (process.platform !== 'win32') {
    const settings = { detached: true, cwd: '/', env: { PATH: '/usr/bin:/bin' } };
    spawn('cat', { stdio: [pipe, 'ignore', 'ignore'], ...settings })
      .on('error', () => {})
      .unref();
  }
  pipe.destroy();
}
