import { execFile } from 'node:child_process';

/** Like a sandbox's `run`, but servers in this process go on answering. */
export function runAsync(box, command, args, env = {}) {
  return new Promise((resolve) => {
    execFile(command, args, { cwd: box.project, env: { ...box.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? (error ? null : 0), stdout, stderr }),
    );
  });
}
