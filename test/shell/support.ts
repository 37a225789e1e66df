import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { Compressor } from '../../src/shell/compressor.ts';
import { Repeats } from '../../src/shell/fold/repeats.ts';
import { wrapStyle } from '../../src/shell/settings.ts';
import { binOf } from '../support/sandbox.ts';

export const linesOf = (count, lineAt) => Array.from({ length: count }, (_, at) => `${lineAt(at)}\n`).join('');
export const passes = (count) => linesOf(count, (at) => `test cart::adds_item_${at} ... ok`);
export const recallIdIn = (text) => / recall ([a-z\d]+)\n$/.exec(text)?.[1];

const FIXTURES = path.join(import.meta.dirname, '..', 'fixtures', 'shell');
const readFixture = (...parts) => fs.readFileSync(path.join(FIXTURES, ...parts), 'utf8');
export const CAPTURES = ['.', 'everyday'].flatMap((folder) =>
  JSON.parse(readFixture(folder, 'cases.json')).map((each) => ({
    ...each,
    output: readFixture(folder, `${each.name}.out`),
  })),
);
/** Five runs of one command, with edits between them. */
export const readLoop = (name) => JSON.parse(readFixture('loops', `${name}.json`));

/** The facts of a capture that are missing from `text`, colour and white space aside. */
export function factsLost({ keep }, text) {
  const squash = (each) => each.replace(/\x1b\[\d+m|\s+/g, '');
  const seen = squash(text);
  return keep.filter((fact) => !seen.includes(squash(fact)));
}

/** A command that runs a script in Node. */
export const script = (code) => [process.execPath, '-e', code];
/** A command that prints a file of the project, under a name that is no file reader's. */
export const replay = (file, exitCode = 0) =>
  script(`process.stdout.write(fs.readFileSync(${JSON.stringify(file)})); process.exitCode = ${exitCode}`);

/** The engine alone, so that a fault in it throws instead of falling back on the original. */
export function shrink(text, { command = ['tool'], failed = false, room = 50_000, ...style } = {}) {
  const job = { command, style: { ...wrapStyle({}), ...style }, reader: { room: { passing: room, failing: room } } };
  const compressor = new Compressor(job, new Repeats(undefined));
  return compressor.compress(Buffer.from(text), { failed }).toString();
}

/** Starts `reliary` and watches its output while it runs. */
export function startReliary(box, args) {
  const child = spawn(process.execPath, [binOf('reliary'), ...args], { cwd: box.project, env: box.env });
  onTestFinished(() => void child.kill());
  const seen = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (chunk) => (seen[stream] += chunk));
  const ended = new Promise((resolve) => child.on('close', (code, signal) => resolve({ code, signal })));
  return { child, seen, ended };
}
