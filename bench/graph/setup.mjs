// What the suites about the use graph share: scratch projects, the applications, and our command.
import fs from 'node:fs';
import path from 'node:path';
import { ENV } from '../code/setup.mjs';
import { RELIARY, runProgram, SCORERS, scratchFolder } from '../measure.mjs';
import { checkOut } from '../scorers/score-refs.mjs';

export const APPLICATIONS = JSON.parse(fs.readFileSync(path.join(SCORERS, 'refs', 'repositories.json')));

/** With those of more frameworks: Laravel, Rails, Django, Angular, Android and ASP.NET's Razor. */
export const ALL_APPLICATIONS = {
  ...APPLICATIONS,
  ...JSON.parse(fs.readFileSync(new URL('applications.json', import.meta.url))),
};

/** `RELY_BENCH_DETAIL=1` also prints each miss. */
export const detail = (...words) => process.env.RELY_BENCH_DETAIL && console.log('        ', ...words);

export function run([command, ...args], cwd, env = {}) {
  return runProgram(command, args, { cwd, env: { ...process.env, ...env } });
}

export function write(root, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  return root;
}

export function scratchCopy(source, root = scratchFolder()) {
  fs.cpSync(source, root, {
    recursive: true,
    filter: (each) => path.basename(each) !== '.reliary',
    verbatimSymlinks: true,
  });
  return root;
}

/** A copy of a pinned commit. */
export const applicationAt = (name, pin = ALL_APPLICATIONS[name]) => scratchCopy(checkOut(name, pin));

/** Indexes a folder, and returns a function that gives a command's answer there as data. */
export function askerIn(root) {
  function ask(...args) {
    const { status, stdout, stderr } = run([process.execPath, RELIARY, ...args, '--json'], root, ENV);
    if (status !== 0) throw new Error(`reliary ${args.join(' ')}: ${stderr}`);
    return JSON.parse(stdout);
  }
  ask('trust');
  return ask;
}

/** `count` of the items, the same ones each time. */
export function drawn(items, count, seed = 1) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0);
  return items
    .map((item) => [next(), item])
    .sort((a, b) => a[0] - b[0])
    .slice(0, count)
    .map(([, item]) => item);
}
