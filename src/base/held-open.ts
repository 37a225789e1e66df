// Windows neither replaces nor removes a file while a program has it open.
import { codeOf } from './errors.ts';
import { pause } from './time.ts';

/** A server lets go of its index only when it has been idle a moment. */
const PATIENCE_MS = 15_000;
const RETRY_EVERY_MS = 100;

export function isHeldOpen(error: unknown): boolean {
  return process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error)!);
}

/** Tries `change` again while its file is held open, and gives up with the system's error. */
export async function onceReleased(change: () => void): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(RETRY_EVERY_MS)) {
    try {
      return change();
    } catch (error) {
      if (!isHeldOpen(error) || Date.now() > deadline) throw error;
    }
  }
}
