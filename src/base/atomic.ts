import fs from 'node:fs';
import path from 'node:path';
import { isMissing, UserError } from './errors.ts';
import { isHeldOpen } from './held-open.ts';

const RENAME_ATTEMPTS = 40;
const RENAME_PAUSE_MS = 50;

/** Where a write to `file` lands, through any links, even one whose target does not exist yet. */
function writeTarget(file: string): string {
  try {
    return fs.realpathSync(file);
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return writeTarget(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

/** Windows refuses to replace a file while another program has it open, as virus scanners and editors briefly do. */
function renamePatiently(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!isHeldOpen(error) || attempt === RENAME_ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME_PAUSE_MS);
    }
  }
}

/**
 * Replaces a file all at once, keeping its links, owner and permissions; `mode` is for a new file.
 * The usual libraries ignore a short write, so on a full disk they would put a cut file in place.
 */
export function writeFileAtomic(file: string, data: string | Uint8Array, mode = 0o666): void {
  const previous = fs.statSync(file, { throwIfNoEntry: false });
  if (previous && !previous.isFile())
    throw new UserError(`${file} is not a regular file, so it was not replaced. Move it away, or name another file.`);
  const target = writeTarget(file);
  const temporary = `${target}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.rmSync(temporary, { force: true });
    fs.writeFileSync(temporary, data, { flag: 'wx', mode: previous?.mode ?? mode, flush: true });
    if (previous && process.getuid?.() === 0) fs.chownSync(temporary, previous.uid, previous.gid);
    if (previous) fs.chmodSync(temporary, previous.mode);
    renamePatiently(temporary, target);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}
