// Finds and starts our own code, in both of its forms: the npm package and the standalone executable.
import fs from 'node:fs';
import path from 'node:path';
import type { Worker } from 'node:worker_threads';

type ProgramName = 'reliary' | 'reliant';

/** As the first argument of the standalone executable, it says what to run, whatever the file is called. */
export const ENTRY_FLAG = '--as=';

export function isStandalone(): boolean {
  return process.getBuiltinModule('node:sea').isSea();
}

/** The program that the standalone executable is when it is started by this name. */
export function programNamedBy(file: string): ProgramName | undefined {
  const name = path.basename(file).toLowerCase();
  return (['reliary', 'reliant'] as const).find((program) => name === program || name === `${program}.exe`);
}

/** Homebrew deletes a version's folder at each upgrade, and keeps a link to the current one. */
export function lastingPath(program: string): string {
  const linked = program.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return linked !== program && fs.existsSync(linked) && fs.realpathSync(linked) === program ? linked : program;
}

/** The command line that starts one of our programs, by absolute paths, so that it works without the user's PATH. */
export function selfCommand(program: ProgramName): [command: string, ...args: string[]] {
  const { execPath } = process;
  if (!isStandalone()) return [lastingPath(execPath), packageFile('bin', `${program}.js`)];
  return programNamedBy(execPath) === program ? [execPath] : [execPath, ENTRY_FLAG + program];
}

/** Starts a thread on one of the entries of scripts/build.mjs. */
export function startWorker(entry: string, workerData?: unknown): Worker {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  if (!isStandalone()) return new Worker(packageFile('dist', `${entry}.js`), { workerData });
  const launcher = process.getBuiltinModule('node:sea').getAsset('standalone.js', 'utf8');
  return new Worker(launcher, { eval: true, argv: [ENTRY_FLAG + entry], workerData });
}

/** A file of the npm package. Built code lies directly in `dist/`. */
export function packageFile(...parts: string[]): string {
  return path.join(__dirname, '..', ...parts);
}
