// What a background process prints after the command has ended. We must not wait for it, and its next write would kill
// it if nobody read the pipe. So a small relay takes our place.
import { spawn } from 'node:child_process';
import { fstatSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { SYSTEM_PATH } from './pipes.ts';
import { Original } from './recall.ts';
import type { StreamName } from './run.ts';
import type { Write } from './session.ts';
import type { Job } from './settings.ts';

/** A server may log for weeks, so what we save for it ends at 64 MB, in blocks of 512 bytes. */
const SAVING = "(trap '' XFSZ; ulimit -f 131072; exec cat); exec cat >/dev/null";
const PASSING = 'cat; exec cat >/dev/null';

function relay(pipe: Socket, script: string, target: number | 'ignore'): void {
  const unread: Buffer | null = pipe.read();
  if (unread !== null && target !== 'ignore') writeFileSync(target, unread);
  if (pipe.destroyed) return; // It has ended meanwhile.
  spawn('sh', ['-c', script], { stdio: [pipe, target, 'ignore'], detached: true, cwd: '/', env: SYSTEM_PATH })
    .on('error', () => {})
    .unref();
}

/** A file or a terminal gets the rest as it would without us. Whoever reads a pipe would have to wait for its end. */
export function handOver(held: ReadonlyMap<StreamName, Socket>, { cwd, env }: Job, write: Write): void {
  const original = new Original(cwd, env);
  const canRelay = process.platform !== 'win32';
  let notice: string | undefined;
  for (const [stream, pipe] of held) {
    const own = stream === 'stdout' ? 1 : 2;
    if (canRelay && (fstatSync(own).isFile() || fstatSync(own).isCharacterDevice())) relay(pipe, PASSING, own);
    else if (canRelay && original.secure()) {
      relay(pipe, SAVING, original.descriptor);
      notice = `[a background process may print more] ${original.recallCommand} ${original.publish()}`;
    } else {
      if (canRelay) relay(pipe, PASSING, 'ignore');
      notice = '[what a background process prints from now on is lost]';
    }
    pipe.destroy();
  }
  original.close(true);
  if (notice !== undefined) write('stderr', Buffer.from(`${notice}\n`));
}
