// Runs the suites in bench/suites/, or those named on the command line. A suite that cannot run says what it lacks, and
// the others go on. The exit code is 1 if a target was missed, and else 2 if a suite could not run.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import which from 'which';
import { offered } from './measure.mjs';

delete process.env.NODE_EXTRA_CA_CERTS; // It triples Node's start-up.

const folder = path.join(import.meta.dirname, 'suites');
const known = fs.readdirSync(folder).map((file) => path.parse(file).name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no suite ${unknown}. Choose from: ${known.join(', ')}`);
  process.exit(2);
}

/** Where to get the programs whose own name does not say. */
const SOURCES = {
  '/usr/bin/time': 'GNU time',
  'apt-get': 'the corpora are packages of Debian 12',
  ctags: 'Universal Ctags',
  deadcode: 'go install golang.org/x/tools/cmd/deadcode@v0.25.0',
  javac: 'JDK 17',
  rg: 'ripgrep',
};

const shown = (value) => (Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(4))));

/** Prints one row. With `atMost` or `atLeast` it is a target; `detail` gives the figures behind a ratio. */
function report({ measure, value, unit = '', atMost, atLeast, detail = '' }) {
  const holds = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const target = atMost === undefined ? (atLeast === undefined ? '' : `>= ${atLeast}`) : `<= ${atMost}`;
  if (!holds) process.exitCode = 1;
  const verdict = holds ? (target ? 'ok' : '') : 'MISSED';
  console.log(
    `${verdict.padEnd(7)}${measure.padEnd(58)}${`${shown(value)} ${unit}`.padEnd(14)}${target.padEnd(10)}${detail}`,
  );
}

/** A program can be started by a suite, by a scorer or by GNU time, so it is known by the words of the failure. */
function causeOf({ message, stack }) {
  const program = /(?:spawn(?:Sync)?|cannot run) (\S+?)(?: ENOENT|: No such file)/.exec(message)?.[1];
  if (program && !which.sync(program, { nothrow: true })) {
    return `It lacks the program ${program}${program in SOURCES ? ` (${SOURCES[program]})` : ''}.`;
  }
  return process.env.RELY_BENCH_DETAIL ? stack : message;
}

const unfinished = [];
const idle = [];
for (const name of chosen) {
  console.log(`\n${name}`);
  offered.clear();
  try {
    const suite = await import(pathToFileURL(path.join(folder, `${name}.mjs`)));
    let rows = 0;
    await suite.default((row) => {
      rows++;
      report(row);
    });
    if (rows === 0) {
      console.log(`${'NONE'.padEnd(7)}RELY_BENCH_CORPORA names none of its corpora: ${[...offered].join(', ')}`);
      idle.push(name);
    }
  } catch (error) {
    console.log(`${'FAILED'.padEnd(7)}${causeOf(error)}`);
    unfinished.push(name);
  }
}
// A run that measured nothing has met no target.
if (idle.length === chosen.length) process.exitCode = 2;
if (unfinished.length > 0) {
  console.log(`\nCould not finish: ${unfinished.join(', ')}`);
  // A suite that broke off may have left servers running, which end when their input does.
  process.exit(process.exitCode ?? 2);
}
