// Runs the suites in bench/suites/, or those named on the command line, and fails if a target is missed.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

delete process.env.NODE_EXTRA_CA_CERTS; // It triples Node's start-up.

const folder = path.join(import.meta.dirname, 'suites');
const known = fs.readdirSync(folder).map((file) => path.parse(file).name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no suite ${unknown}. Choose from: ${known.join(', ')}`);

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

for (const name of chosen) {
  console.log(`\n${name}`);
  const suite = await import(pathToFileURL(path.join(folder, `${name}.mjs`)));
  await suite.default(report);
}
