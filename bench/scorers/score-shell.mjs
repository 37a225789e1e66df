#!/usr/bin/env node
// Replays captured shell output through `BIN wrap ARGV...` and scores what comes out.
// See README.md.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const USAGE = `usage: score-shell.mjs [--set DIR] [--bin PATH | --baseline tail|floor] [--json]
                       [--min-facts PCT] [--min-noisy PCT] [--min-dense PCT]`;
const TIMEOUT_MS = 20_000;
const ANSI = /\x1b\[[0-9;?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;

const squash = (text) => text.toString().replace(ANSI, '').replace(/\s+/g, '');
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const percent = (n) => `${n.toFixed(1)}%`;

// latin1 maps each byte to one character, so splitting and joining lose nothing.
const splitLines = (bytes) =>
  bytes
    .toString('latin1')
    .split(/(?<=\n)/)
    .map((line) => Buffer.from(line, 'latin1'));

const BASELINES = {
  tail: (input) => Buffer.concat(splitLines(input).slice(-50)),
  floor(input, { keep, verbatim }) {
    if (verbatim) return input;
    const lines = splitLines(input);
    const squashed = lines.map(squash);
    const needed = new Set(keep.map(squash).map((fact) => squashed.findIndex((l) => l.includes(fact))));
    return Buffer.concat(lines.filter((_, i) => needed.has(i)));
  },
};

function quit(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const text = (fallback) => ({ type: 'string', default: fallback });
  const options = {
    set: text(fileURLToPath(new URL('shell', import.meta.url))),
    bin: text('bin/reliary.js'),
    baseline: { type: 'string' },
    json: { type: 'boolean' },
    'min-facts': text('100'),
    'min-noisy': text('0'),
    'min-dense': text('0'),
  };
  try {
    const { values } = parseArgs({ options });
    const min = Object.fromEntries(['facts', 'noisy', 'dense'].map((k) => [k, Number(values[`min-${k}`])]));
    if (Object.values(min).some(Number.isNaN)) quit('thresholds must be numbers');
    if (values.baseline && !Object.hasOwn(BASELINES, values.baseline)) quit('unknown baseline');
    const cases = JSON.parse(fs.readFileSync(path.join(values.set, 'cases.json'), 'utf8'));
    return { ...values, min, cases, launcher: values.baseline ? null : launcherFor(values.bin) };
  } catch (error) {
    return quit(error.message);
  }
}

// Node scripts are started by absolute path, or a stand-in named `node` would run in their place.
function launcherFor(bin) {
  const file = fs.realpathSync(bin);
  const isNode = /\.[cm]?js$/.test(file) || /^#!.*\bnode\b/.test(fs.readFileSync(file).toString('latin1', 0, 200));
  return isNode ? [process.execPath, file] : [file];
}

function replay([program, ...prefix], input, { command, exitCode }) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'score-'));
  try {
    const [bin, home, cwd, capture] = ['bin', 'home', 'cwd', 'capture'].map((name) => path.join(root, name));
    for (const dir of [bin, home, cwd]) fs.mkdirSync(dir);
    fs.writeFileSync(capture, input);
    // `command -p` finds the real cat even when the stand-in is itself named cat.
    const standIn = `#!/bin/sh\ncommand -p cat ${quote(capture)}\nexit ${exitCode}\n`;
    fs.writeFileSync(path.join(bin, command[0]), standIn, { mode: 0o755 });
    const run = spawnSync(program, [...prefix, 'wrap', ...command], {
      cwd,
      env: { PATH: bin + path.delimiter + process.env.PATH, HOME: home, LANG: 'C.UTF-8' },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: TIMEOUT_MS,
      killSignal: 'SIGKILL',
      maxBuffer: 1 << 26,
    });
    const output = Buffer.concat([run.stdout, run.stderr].filter(Boolean));
    return { output, status: run.error?.code ?? run.signal ?? run.status };
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}

function score(testCase, { set, baseline, launcher }) {
  const { name, keep, exitCode, verbatim } = testCase;
  const input = fs.readFileSync(path.join(set, `${name}.out`));
  const { output, status } = baseline
    ? { output: BASELINES[baseline](input, testCase), status: exitCode }
    : replay(launcher, input, testCase);
  const seen = squash(output);
  const faults = [
    status !== exitCode && `exit ${status}, expected ${exitCode}`,
    output.length > input.length && 'longer than the input',
    verbatim && !output.equals(input) && 'not byte-identical',
  ].filter(Boolean);
  return {
    name,
    class: verbatim ? 'verbatim' : testCase.class,
    bytesIn: input.length,
    bytesOut: output.length,
    reduction: 100 * (1 - output.length / input.length),
    facts: keep.length,
    missing: keep.filter((fact) => !seen.includes(squash(fact))),
    faults,
  };
}

function reductionOf(rows, kind) {
  const values = rows
    .filter((row) => row.class === kind)
    .map((row) => row.reduction)
    .sort((a, b) => a - b);
  if (!values.length) return { median: 0, mean: 0 };
  const middle = (values.length - 1) / 2;
  return { median: (values[Math.floor(middle)] + values[Math.ceil(middle)]) / 2, mean: sum(values) / values.length };
}

const isIntact = (row) => !row.faults.length && !row.missing.length;

function summarise(rows, min) {
  const facts = sum(rows.map((row) => row.facts));
  const kept = facts - sum(rows.map((row) => row.missing.length));
  const [noisy, dense] = ['noisy', 'dense'].map((kind) => reductionOf(rows, kind));
  const pass =
    rows.every((row) => !row.faults.length) &&
    100 * kept >= min.facts * facts &&
    noisy.median >= min.noisy &&
    dense.median >= min.dense;
  return { kept, facts, intact: rows.filter(isIntact).length, cases: rows.length, noisy, dense, pass };
}

function formatRow(row) {
  const lost = row.missing.slice(0, 2).map((fact) => `lost ${JSON.stringify(fact.slice(0, 50))}`);
  return [
    isIntact(row) ? 'ok  ' : 'FAIL',
    row.name.padEnd(24),
    row.class.padEnd(8),
    `${String(row.bytesIn).padStart(6)} -> ${String(row.bytesOut).padStart(6)}`,
    percent(row.reduction).padStart(7),
    `${row.facts - row.missing.length}/${row.facts}`.padStart(9),
    [...row.faults, ...lost].join('; '),
  ]
    .join('  ')
    .trimEnd();
}

const formatSummary = (s) =>
  [
    `facts kept ${s.kept}/${s.facts}`,
    `cases intact ${s.intact}/${s.cases}`,
    ...['noisy', 'dense'].map((k) => `${k} median ${percent(s[k].median)} mean ${percent(s[k].mean)}`),
    s.pass ? 'PASS' : 'FAIL',
  ].join(', ');

const options = readOptions();
const rows = options.cases.map((testCase) => score(testCase, options));
const summary = summarise(rows, options.min);
console.log(
  options.json
    ? JSON.stringify({ rows, summary }, null, 2)
    : [...rows.map(formatRow), formatSummary(summary)].join('\n'),
);
process.exitCode = summary.pass ? 0 : 1;
