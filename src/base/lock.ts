import fs from 'node:fs';
import path from 'node:path';
import { lock } from 'proper-lockfile';
import { codeOf, UserError } from './errors.ts';

const STALE_AFTER_MS = 5000;
const RETRY_EVERY_MS = 25;
const GIVE_UP_AFTER_MS = 20_000;

/** Runs `work` while no other process does so for `file`. The lock of a killed process lapses by itself. */
export async function withFileLock<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const retries = { retries: GIVE_UP_AFTER_MS / RETRY_EVERY_MS, factor: 1, minTimeout: RETRY_EVERY_MS };
  const release = await lock(file, { realpath: false, stale: STALE_AFTER_MS, retries }).catch((error: unknown) => {
    if (codeOf(error) !== 'ELOCKED') throw error;
    throw new UserError(`${file} is being changed by another process. Try again when it has finished.`);
  });
  try {
    return await work();
  } finally {
    await release();
  }
}
