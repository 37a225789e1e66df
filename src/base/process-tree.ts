import { type ChildProcess, execFile } from 'node:child_process';
import { once } from 'node:events';
import { pause, within } from './time.ts';

const AFTER_STDIN_MS = 500;
const AFTER_TERM_MS = 1500;
const POLL_MS = 20;

/** Returns whether the group still had a member. */
function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

async function endGroup(group: number): Promise<void> {
  if (!signalGroup(group, 'SIGTERM')) return;
  for (let waited = 0; waited < AFTER_TERM_MS; waited += POLL_MS) {
    await pause(POLL_MS);
    if (!signalGroup(group, 0)) return;
  }
  signalGroup(group, 'SIGKILL');
}

function endWindowsTree(root: number): Promise<unknown> {
  return new Promise((resolve) =>
    execFile('taskkill', ['/pid', `${root}`, '/t', '/f'], { windowsHide: true }, resolve),
  );
}

/** Ends a program and all that it started, in stages: launchers such as `npx` make the real one a grandchild. */
export async function endProcessTree(child: ChildProcess, pid: number): Promise<void> {
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const exit = isRunning() ? once(child, 'exit') : Promise.resolve();
  child.stdin?.end();
  await within(AFTER_STDIN_MS, exit);
  if (process.platform !== 'win32') await endGroup(pid);
  else if (isRunning()) await endWindowsTree(pid);
  await within(AFTER_TERM_MS, exit);
}
