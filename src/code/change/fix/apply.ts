// Writes edits, all or none, and keeps them only if a check passes.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { PendingEdit } from '../../../base/journal.ts';
import { withFileLock } from '../../../base/lock.ts';
import type { Env } from '../../../base/paths.ts';
import { endProcessTree } from '../../../base/process-tree.ts';
import { prepareStateFolder } from '../../../workspace/project.ts';
import type { ChangeOptions } from '../../sync/changes.ts';
import { describeFix, fixJournalFolder, interruptedFixes } from '../../sync/interrupted.ts';
import { type FileEdit, refuse } from './plan.ts';

const HEARTBEAT_MS = 30_000;
const OWNER_MAY_WRITE = 0o200;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Applied {
  /** How the check failed, if it did. The edits have then been taken back. */
  failure?: string;
  /** Copies of what something else wrote to the edited files meanwhile. */
  copies: string[];
}

/** Nothing if it passes. Its output goes to stderr, so that stdout holds only our result. */
function failureOf(command: string, cwd: string, env: Env): Promise<string | undefined> {
  return new Promise((resolve) => {
    // In a group of its own, so that all that it started can be ended before the edits are taken back.
    const detached = process.platform !== 'win32';
    const child = spawn(command, { cwd, env, detached, shell: true, stdio: ['ignore', 2, 2], windowsHide: true });
    let stoppedBy: string | undefined;
    let stopping: Promise<void> | undefined;
    const stop = (signal: NodeJS.Signals) => {
      stoppedBy = signal;
      if (child.pid !== undefined) stopping ??= endProcessTree(child, child.pid);
    };
    const end = async (failure: string | undefined) => {
      await stopping;
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      resolve(stoppedBy ? `was stopped by ${stoppedBy}` : failure);
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
    child.on('error', (error) => end(`could not be started (${error.message})`));
    child.on('exit', (code, signal) =>
      end(code === 0 ? undefined : signal ? `was stopped by ${signal}` : `exited with ${code}`),
    );
  });
}

function checkUnchanged(file: string, { path: shown, before }: FileEdit): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (before ? !stats || !fs.readFileSync(file).equals(before) : stats)
    refuse(`${shown} was changed meanwhile. Try again.`);
  if (stats && (stats.mode & OWNER_MAY_WRITE) === 0) refuse(`${shown} is read-only. Make it writable and try again.`);
}

export function applyEdits(root: string, env: Env, edits: FileEdit[], check: string | undefined): Promise<Applied> {
  return withFileLock(path.join(prepareStateFolder(root), 'fix'), async () => {
    const writes = edits.map(({ path: file, after, mode }) => ({ file: path.join(root, file), bytes: after, mode }));
    writes.forEach(({ file }, index) => checkUnchanged(file, edits[index]));
    const pending = new PendingEdit(fixJournalFolder(env), writes);
    const heartbeat = setInterval(() => pending.stayAlive(), HEARTBEAT_MS);
    const failure = check === undefined ? undefined : await failureOf(check, root, env);
    clearInterval(heartbeat);
    if (failure !== undefined) return { failure, copies: pending.takeBack() };
    pending.keep();
    return { copies: [] };
  });
}

/**
 * Takes back what killed runs left in a project, and says what that was. An edit that was written whole may have been
 * built upon in other files, so it goes only on request.
 */
export async function recoverFixes(root: string, options: ChangeOptions, isRequested: boolean): Promise<string[]> {
  return (await interruptedFixes(root, options)).flatMap((edit) => {
    const [description, written] = [describeFix(edit), edit.written().length];
    if (isRequested || written < edit.files.length)
      return edit.takeBack() && written > 0 ? `Took back ${description}.` : [];
    edit.forget();
    return `Kept ${description}. Its check may not have passed.`;
  });
}
