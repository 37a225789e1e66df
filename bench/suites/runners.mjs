// Runs the line that `test-plan` prints for each runner, in `sh` and, if it is there, in PowerShell. It must pass
// while the function is right, and fail once it is wrong. A runner that is not installed is named, and not counted.
import fs from 'node:fs';
import path from 'node:path';
import { isChosen } from '../code/setup.mjs';
import { npmPeer } from '../gateway/peers.mjs';
import { RUNNERS } from '../graph/runners.mjs';
import { askerIn, detail, run, write } from '../graph/setup.mjs';
import { scratchFolder } from '../measure.mjs';

const pathOf = (program) => run(['sh', '-c', 'command -v "$0"', program]).stdout.trim();

const SHELLS = {
  posix: (line) => ['sh', '-c', line],
  powershell: (line) => [
    'pwsh',
    '-NoProfile',
    '-Command',
    `$ErrorActionPreference = 'Stop'; ${line}; exit $LASTEXITCODE`,
  ],
};

/** Each result gets a folder of its own, so that no runner's cache can answer. */
function passesWith({ files, npm, links = {} }, result, shell) {
  const texts = Object.entries(files).map(([name, text]) => [name, text.replace('RESULT', result)]);
  const root = write(scratchFolder(), Object.fromEntries(texts));
  const { commands } = askerIn(root)('test-plan', '--symbols', 'total', '--shell', shell);
  if (npm) fs.symlinkSync(npmPeer(...npm).replace(/(?<=node_modules).*/, ''), path.join(root, 'web app/node_modules'));
  for (const [link, program] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(path.join(root, link)), { recursive: true });
    fs.symlinkSync(pathOf(program), path.join(root, link));
  }
  const runs = commands.map((line) => run(SHELLS[shell](line), root));
  const passes = runs.every(({ status }) => status === 0);
  if (passes !== (result === 2)) detail(commands, ...runs.map(({ stdout, stderr }) => (stdout + stderr).slice(-1500)));
  return passes;
}

export default function runners(report) {
  const chosen = Object.keys(RUNNERS).filter((name) => isChosen(name.split(',')[0]));
  const absent = chosen.filter((name) => RUNNERS[name].needs?.split(' ').some((program) => pathOf(program) === ''));
  const present = chosen.filter((name) => !absent.includes(name));
  for (const shell of pathOf('pwsh') === '' ? ['posix'] : Object.keys(SHELLS)) {
    const wrong = present.filter((name) => !passesWith(RUNNERS[name], 2, shell) || passesWith(RUNNERS[name], 1, shell));
    const measure = `${shell}: runners whose line misleads, of ${present.length}`;
    report({ measure, value: wrong.length, atMost: 0, detail: wrong.join('; ') });
  }
  report({ measure: 'runners that are not installed', value: absent.length, detail: absent.join('; ') });
}
