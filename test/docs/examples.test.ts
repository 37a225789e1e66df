// Runs the console blocks of each page, in order, on a copy of docs/example. `cat FILE` writes the file that it shows.
// With WRITE_EXAMPLES=1, the pages get what the commands print.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { binOf, REPOSITORY, sandbox } from '../support/sandbox.ts';
import { STAGES } from './stages.ts';

const PAGES = ['README.md', ...fs.readdirSync(path.join(REPOSITORY, 'docs')).map((name) => `docs/${name}`)];
const BLOCK = /^```console\n[^]*?^```/gm;
const COMMAND = /^\$ (.*)\n([^]*?)(?=^\$ |^```)/gm;
/** It serves until it is stopped; test/web runs it. */
const ENDLESS = 'reliant ui';

const textOf = (page) => fs.readFileSync(path.join(REPOSITORY, page), 'utf8');
/** Without what depends on the machine or on the index's format: times, and the index's size. */
const settled = (text) =>
  text.replace(/in \d+\.\d+ s\b/g, 'in ... s').replace(/in [\d.]+ [kM]B(?= \[idx:)/g, 'in ... kB');

function exampleProject() {
  const box = sandbox();
  const commands = path.join(box.base, 'bin');
  fs.mkdirSync(commands);
  const addCommand = (name, script) =>
    fs.writeFileSync(path.join(commands, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  // Links, as npm makes them, so that the programs find themselves on the PATH.
  const links = { node: process.execPath, reliary: binOf('reliary'), reliant: binOf('reliant') };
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

function outputOf(box, line, shown) {
  if (line === ENDLESS) return shown;
  if (line.startsWith('cat ')) box.write({ [line.slice('cat '.length)]: shown });
  Object.entries(STAGES).find(([start]) => line.startsWith(start))?.[1](box);
  const { stdout } = box.run('sh', ['-c', `${line} 2>&1`]);
  return stdout.replaceAll(box.project, '/home/ada/shop').replaceAll(box.home, '/home/ada');
}

const pages = PAGES.filter((page) => page.endsWith('.md') && textOf(page).includes('```console'));

test.skipIf(process.platform === 'win32').each(pages)('%s shows what its commands print', (page) => {
  const box = exampleProject();
  const real = textOf(page).replace(BLOCK, (block) =>
    block.replace(COMMAND, (_, line, shown) => `$ ${line}\n${outputOf(box, line, shown)}`),
  );
  if (process.env.WRITE_EXAMPLES) fs.writeFileSync(path.join(REPOSITORY, page), real);
  expect(settled(real)).toBe(settled(textOf(page)));
});
