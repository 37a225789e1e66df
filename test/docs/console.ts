// The console blocks of the docs, and the copy of docs/example that they run in.
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { binOf, REPOSITORY, sandbox } from '../support/sandbox.ts';
import { STAGES } from './stages.ts';

export const BLOCK = /^```console\n[^]*?^```/gm;
export const COMMAND = /^\$ (.*)\n([^]*?)(?=^\$ |^```)/gm;
/** It serves until it is stopped; test/web runs it. */
const ENDLESS = 'reliant ui';

/** `programOf` gives the script of `reliary` or `reliant`. */
export function exampleProject(programOf = binOf) {
  const box = sandbox({}, programOf);
  const commands = path.join(box.base, 'bin');
  fs.mkdirSync(commands);
  const addCommand = (name, script) =>
    fs.writeFileSync(path.join(commands, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  // Links, as npm makes them, so that the programs find themselves on the PATH.
  const links = { node: process.execPath, reliary: programOf('reliary'), reliant: programOf('reliant') };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(commands, name));
  box.env.PATH = commands + path.delimiter + box.env.PATH;
  fs.cpSync(path.join(REPOSITORY, 'docs', 'example'), box.project, {
    recursive: true,
    filter: (file) => !file.endsWith('.reliary'),
  });
  box.git('init', '-q');
  box.git('add', '.');
  box.git('commit', '-qm', 'Open the shop');
  box.reliary(['trust']);
  onTestFinished(() => void box.reliant(['stop']));
  return { ...box, addCommand };
}

/** Runs one line of a console block. `cat FILE` writes the file that it is `shown` to print. */
export function runExample(box, line, shown) {
  if (line === ENDLESS) return { status: 0, stdout: shown };
  if (line.startsWith('cat ')) box.write({ [line.slice('cat '.length)]: shown });
  Object.entries(STAGES).find(([start]) => line.startsWith(start))?.[1](box);
  const { status, stdout } = box.run('sh', ['-c', `${line} 2>&1`]);
  return { status, stdout: stdout.replaceAll(box.project, '/home/ada/shop').replaceAll(box.home, '/home/ada') };
}
