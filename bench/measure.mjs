import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const REPOSITORY = path.join(import.meta.dirname, '..');
export const RELIARY = path.join(REPOSITORY, 'bin', 'reliary.js');
export const RELIANT = path.join(REPOSITORY, 'bin', 'reliant.js');
/** The scorers and their truth. */
export const SCORERS = path.join(import.meta.dirname, 'scorers');

/** The corpora that the running suite has asked about. */
export const offered = new Set();

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);

const scratchRoot = fs.mkdtempSync(path.join(os.tmpdir(), 'rely-bench-'));
process.on('exit', () => fs.rmSync(scratchRoot, { recursive: true, force: true }));

/** A folder that is removed when the benchmark ends. */
export const scratchFolder = () => fs.realpathSync(fs.mkdtempSync(path.join(scratchRoot, 'part-')));

/** `spawnSync`, but a program that cannot be started is an error rather than an empty answer. */
export function runProgram(command, args, options) {
  const result = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 29, ...options });
  if (result.error) throw result.error;
  return result;
}

/** What `scorers/score-NAME.mjs` says of our command, as data. Its exit code 1 only tells of a missed threshold. */
export function scoreWith(name, args, options) {
  const command = [path.join(SCORERS, `score-${name}.mjs`), '--json', '--bin', RELIARY, ...args];
  const { stdout, stderr } = runProgram(process.execPath, command, options);
  if (stdout === '') throw new Error(stderr.trim());
  return JSON.parse(stdout);
}

/** Wall time of one run in milliseconds. A run that ends in another way than `exits` allows is an error. */
export function timeCommand([command, ...args], { exits = [0], ...options } = {}) {
  const started = performance.now();
  const result = runProgram(command, args, { encoding: undefined, maxBuffer: 2 ** 30, ...options });
  const elapsed = performance.now() - started;
  if (!exits.includes(result.status)) throw new Error(`${command} ${args.join(' ')}: ${result.stderr}`);
  return elapsed;
}

/** The median time of each contender, run in turns so that a busy moment falls on all of them. */
export function raceInTurns(contenders, rounds) {
  const times = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) contenders.forEach((run, index) => times[index].push(run()));
  return times.map(median);
}
