import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../base/errors.ts';

const TRIAL_MS = 60_000;

/** Windows cannot replace a running program, but lets it be renamed. */
function swapOnWindows(fresh: string, file: string): void {
  const [folder, prefix] = [path.dirname(file), `${path.basename(file)}.old-`];
  for (const name of fs.readdirSync(folder).filter((each) => each.startsWith(prefix))) {
    fs.rm(path.join(folder, name), () => {}); // One that still runs stays for the next time.
  }
  const aside = path.join(folder, prefix + Date.now());
  fs.renameSync(file, aside);
  try {
    fs.renameSync(fresh, file);
  } catch (error) {
    fs.renameSync(aside, file);
    throw error;
  }
}

/** Puts `bytes` in the place of the executable `file`, once they have started here and named the expected version. */
export function replaceExecutable(file: string, bytes: Uint8Array, version: string): void {
  const fresh = path.join(path.dirname(file), `.${process.pid}.new.${path.basename(file)}`);
  try {
    fs.writeFileSync(fresh, bytes, { flag: 'wx', mode: 0o700, flush: true });
    const trial = spawnSync(fresh, ['--version'], { encoding: 'utf8', timeout: TRIAL_MS });
    if (trial.status !== 0 || trial.stdout.trim() !== `reliary ${version}`) {
      const said = trial.error?.message ?? (trial.stderr || trial.stdout).trim().slice(0, 200);
      throw new UserError(`The new program does not run here as version ${version}: ${JSON.stringify(said)}.`);
    }
    const { uid, gid, mode } = fs.statSync(file);
    if (process.getuid?.() === 0) fs.chownSync(fresh, uid, gid);
    fs.chmodSync(fresh, mode);
    (process.platform === 'win32' ? swapOnWindows : fs.renameSync)(fresh, file);
  } catch (error) {
    const step =
      error instanceof UserError ? '' : `. Run this as a user who may write to ${path.dirname(file)}, with room there.`;
    throw new UserError(`${messageOf(error)}${step} ${file} is unchanged.`);
  } finally {
    if (fs.existsSync(fresh)) fs.rmSync(fresh);
  }
}
