#!/usr/bin/env node
// Scores code navigation against truth made by each language's own parser. See README.md.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DEFAULT_SET, ensureCorpus, listFiles, readManifest, readTruth } from './corpus.mjs';
import { connect } from './mcp-client.mjs';
import { breaches, readOptions } from './options.mjs';

const DEFINITION_SAMPLE = 400;
const limit = 1000;
const TASKS = ['definitions', 'callers', 'bound', 'methods'];
const SCORES = TASKS.flatMap((task) => [`${task}.recall`, `${task}.precision`]); // Higher is better.
const COSTS = ['bytes', 'p50', 'p95', 'index']; // Lower is better.
const HEADINGS = [
  'corpus',
  'def R',
  'def P',
  'call R',
  'call P',
  'bound R',
  'bound P',
  'meth R',
  'meth P',
  'bytes',
  'p50 ms',
  'p95 ms',
  'index s',
];

// A subject maps each task it can attempt to a function from a name to the answer's text.

async function product(root, bin) {
  const [command, ...prefix] = /\.[cm]?js$/.test(bin) ? [process.execPath, bin] : [bin];
  const env = { ...process.env, RELIARY_ROOT: undefined };
  fs.rmSync(path.join(root, '.reliary'), { recursive: true, force: true });
  const started = performance.now();
  execFileSync(command, [...prefix, 'trust', root], { env, stdio: ['ignore', 'ignore', 'pipe'], maxBuffer: 2 ** 28 });
  const index = (performance.now() - started) / 1000;
  const client = await connect(command, [...prefix, 'mcp'], { cwd: root, env });
  const tool = (tool, args) => async (name) => (await client.callTool(tool, { name, ...args, limit })).text;
  const callers = tool('reliary_find_references', { usage_only: true, include_tests: true });
  const definitions = tool('reliary_find_references', { def_only: true });
  return { index, close: client.close, definitions, callers, bound: callers, methods: tool('reliary_list_methods') };
}

function grep(root) {
  const callers = (name) => {
    const found = spawnSync('grep', ['-rnwF', '--exclude-dir=.reliary', '--', name, '.'], {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (found.error || found.status > 1) throw new Error(`grep: ${found.error?.message ?? found.stderr}`);
    return found.stdout;
  };
  return { callers, bound: (name) => callers(name.split('.').pop()) };
}

function ctags(root) {
  const started = performance.now();
  const args = ['-R', '--exclude=.reliary', '--fields=+n', '--output-format=json', '-f', '-', '.'];
  const output = execFileSync('ctags', args, { cwd: root, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 29 });
  const index = (performance.now() - started) / 1000;
  const tags = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const list = (wanted) =>
    tags
      .filter(wanted)
      .map((tag) => `${tag.path}:${tag.line}`)
      .join('\n');
  const isMethodOf = (tag, name) =>
    /method|member|func|generator/i.test(tag.kind) && tag.scope?.split(/[.:\\]/).pop() === name;
  return {
    index,
    definitions: (name) => list((tag) => tag.name === name),
    methods: (name) => list((tag) => isMethodOf(tag, name)),
  };
}

/** The path:line sites that an answer names. */
function parseSites(text, files) {
  const sites = new Set();
  let current;
  for (const line of text.split('\n')) {
    let numbers;
    if (/^\s/.test(line)) {
      numbers = /^\s+(\d+(?:, ?\d+)*)\b/.exec(line)?.[1];
    } else {
      const [, file, lines] = /^(?:\.\/)?([^:\s]*)(?::(\d+(?:, ?\d+)*)\b)?/.exec(line);
      if (files.has(file)) [current, numbers] = [file, lines];
    }
    if (current && numbers) for (const number of numbers.split(',')) sites.add(`${current}:${Number(number)}`);
  }
  return sites;
}

function definitionQuestions({ definitions, optionalDefinitions }) {
  const sitesOf = (list, name) => [...new Set(list.filter((d) => d.name === name).map((d) => `${d.path}:${d.line}`))];
  return [...new Set(definitions.map((d) => d.name))]
    .map((name) => [createHash('sha256').update(`definitions ${name}`).digest('hex'), name])
    .sort()
    .slice(0, DEFINITION_SAMPLE)
    .map(([, name]) => ({ name, required: sitesOf(definitions, name), allowed: sitesOf(optionalDefinitions, name) }));
}

const sum = (list, value) => list.reduce((total, item) => total + value(item), 0);
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

async function ask(answer, questions, files) {
  const results = [];
  for (const { name, required, allowed } of questions) {
    const started = performance.now();
    const text = await answer(name);
    const ms = performance.now() - started;
    const sites = parseSites(text, files);
    const missed = required.filter((site) => !sites.has(site));
    const accepted = new Set([...required, ...allowed]);
    const wrong = [...sites].filter((site) => !accepted.has(site));
    results.push({ name, ms, bytes: Buffer.byteLength(text), found: required.length - missed.length, missed, wrong });
  }
  return results;
}

async function scoreCorpus(corpus, { set, bin, baseline, misses }) {
  const root = ensureCorpus(corpus, set);
  const truth = readTruth(set, corpus);
  const files = new Set(listFiles(root));
  const probes = readManifest(set)[corpus].probes?.map((name) => ({ name, required: [], allowed: [] }));
  if (!truth && !probes) throw new Error(`${corpus} has no truth file`);
  const questions = truth
    ? { ...truth, definitions: definitionQuestions(truth) }
    : { definitions: probes, callers: probes };
  const subject = await ({ grep, ctags }[baseline] ?? product)(root, path.resolve(bin));
  const row = { corpus, index: subject.index };
  try {
    // Definitions go first, so callers are timed on a warm server that has not been asked them before.
    for (const task of TASKS.filter((task) => subject[task] && questions[task]?.length)) {
      const results = await ask(subject[task], questions[task], files);
      if (task === 'callers')
        [row.p50, row.p95] = [0.5, 0.95].map((share) =>
          percentile(
            results.map((r) => r.ms),
            share,
          ),
        );
      if (!truth) continue;
      if (task === 'callers')
        row.bytes = sum(results, (r) => r.bytes) / sum(results, (r) => Buffer.byteLength(grep(root).callers(r.name)));
      const found = sum(results, (r) => r.found);
      row[`${task}.recall`] = found / (found + sum(results, (r) => r.missed.length));
      row[`${task}.precision`] = found && found / (found + sum(results, (r) => r.wrong.length));
      for (const result of misses ? results : []) {
        for (const fault of ['missed', 'wrong'])
          for (const site of result[fault]) console.error(corpus, task, result.name, fault, site);
      }
    }
  } finally {
    await subject.close?.();
  }
  return row;
}

function worstOf(rows) {
  const worst = { corpus: 'worst' };
  for (const column of [...SCORES, ...COSTS]) {
    const values = rows.map((row) => row[column]).filter((value) => value !== undefined);
    if (values.length) worst[column] = SCORES.includes(column) ? Math.min(...values) : Math.max(...values);
  }
  return worst;
}

function table(rows) {
  const cell = (row, column) => row[column]?.toFixed(SCORES.includes(column) || column === 'bytes' ? 3 : 1) ?? '-';
  const lines = [
    HEADINGS,
    ...rows.map((row) => [row.corpus, ...[...SCORES, ...COSTS].map((column) => cell(row, column))]),
  ];
  const width = Math.max(...lines.map(([corpus]) => corpus.length));
  return lines
    .map(([corpus, ...cells]) => corpus.padEnd(width) + cells.map((text) => text.padStart(8)).join(''))
    .join('\n');
}

async function main() {
  const { options, positionals, bars } = readOptions({
    set: DEFAULT_SET,
    baselines: ['grep', 'ctags'],
    scores: SCORES,
    costs: COSTS,
    // A bare `recall` or `precision` covers every task.
    covers: (key, column) => column === key || column.endsWith(`.${key}`),
  });
  const names = positionals.length
    ? positionals
    : Object.entries(readManifest(options.set))
        .filter(([, entry]) => !entry.probes)
        .map(([name]) => name);

  const rows = [];
  for (const name of names) rows.push(await scoreCorpus(name, options));
  const worst = worstOf(rows);
  const failures = bars.flatMap((bar) =>
    breaches(
      bar,
      rows.map((row) => [row.corpus, row]),
    ),
  );
  for (const failure of failures) console.error(`missed ${failure}`);
  console.log(options.json ? JSON.stringify({ rows, worst, failures }, null, 2) : table([...rows, worst]));
  return failures.length ? 1 : 0;
}

process.exitCode = await main().catch((error) => {
  console.error(error.message);
  return 2;
});
