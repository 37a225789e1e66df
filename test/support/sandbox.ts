import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';

export const REPOSITORY = path.join(import.meta.dirname, '..', '..');
export const binOf = (program) => path.join(REPOSITORY, 'bin', `${program}.js`);

/** Windows starts no .cmd file without the last three. */
const INHERITED = ['PATH', 'SystemRoot', 'ComSpec', 'PATHEXT']
  .filter((name) => name in process.env)
  .map((name) => [name, process.env[name]]);

/** Windows keeps only whether a file can be written. */
export function expectMode(file, mode) {
  const kept = process.platform === 'win32' ? 0o200 : 0o777;
  expect(fs.statSync(file).mode & kept).toBe(mode & kept);
}

export function writeTree(root, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), content);
  }
}

/** A throw-away home and project, removed when the test ends, with the built commands pointed at them. */
export function sandbox(files = {}, programOf = binOf) {
  const base = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'rely-')));
  const [home, project] = [path.join(base, 'home'), path.join(base, 'project')];
  for (const folder of [home, project]) fs.mkdirSync(folder);
  onTestFinished(() => fs.rmSync(base, { recursive: true, force: true, maxRetries: 5 }));
  writeTree(project, files);
  const env = { ...Object.fromEntries(INHERITED), HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1' };

  function run(command, args, options = {}) {
    const settings = { cwd: project, encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 50_000, ...options };
    return spawnSync(command, args, { ...settings, env: { ...env, ...options.env } });
  }

  function git(...args) {
    const result = run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args]);
    if (result.status !== 0) throw new Error(`git ${args.join(' ')}: ${result.stderr}`);
    return result.stdout;
  }

  return {
    base,
    home,
    project,
    env,
    run,
    git,
    programOf,
    write: (more) => writeTree(project, more),
    read: (name) => fs.readFileSync(path.join(project, name), 'utf8'),
    reliary: (args, options?) => run(process.execPath, [programOf('reliary'), ...args], options),
    reliant: (args, options?) => run(process.execPath, [programOf('reliant'), ...args], options),
  };
}
