// The line that closes cut output, and tells how to get the rest.
import fs from 'node:fs';
import path from 'node:path';
import type { Env } from '../base/paths.ts';
import { selfCommand } from '../base/self.ts';
import { systemLine } from '../base/shell-line.ts';

/** Any line of ours that shows that output has been through us. */
export const OUR_LINE = /^\[.*\] .*reliary\S* recall [a-z\d]+\r?$|^\[since the last run: /m;

/** Whether `reliary` starts this very program. The folders that `npx` and `npm run` add are not on the reader's PATH. */
function isOnPath(program: string, env: Env): boolean {
  const folders = (env.PATH ?? env.Path ?? '').split(path.delimiter);
  for (const folder of folders.filter((each) => path.isAbsolute(each) && !each.includes('node_modules'))) {
    const file = path.join(folder, 'reliary');
    // On Windows npm writes a launcher, which no link ties to us.
    if (process.platform === 'win32' && (fs.existsSync(`${file}.cmd`) || fs.existsSync(`${file}.exe`))) return true;
    if (fs.existsSync(file)) return fs.realpathSync(file) === fs.realpathSync(program);
  }
  return false;
}

/** The words before an ID in a command that prints the original, and that works as it stands in the reader's shell. */
export function recallCommand(env: Env): string {
  const command = selfCommand('reliary');
  const program = command.findLast((word) => path.isAbsolute(word))!;
  if (isOnPath(program, env)) return 'reliary recall';
  // Node finds `reliary.js` without its ending. With forward slashes and Node by its name, Git Bash runs it too.
  const words = command.map((word) => word.replace(/(?<=reliary)\.js$/, ''));
  if (process.platform !== 'win32') return systemLine([...words, 'recall']);
  return systemLine([...words.map((word) => word.replace(/^.*\\(?=node\.exe$)/i, '').replaceAll('\\', '/')), 'recall']);
}
