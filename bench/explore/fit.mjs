// Fits the ranker's weights:   node bench/explore/fit.mjs CLONES CACHE [--write]
//
// CLONES holds the repositories of `tasks.mjs` as `OWNER+NAME`. Each task's signals are kept in CACHE, so empty that
// after a change to the ranker. A few signals depend on the weights, so fit twice. Each repository is scored with
// weights that were fitted without it. `--write` puts the weights from all of them into the source.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { REPOSITORY, scratchFolder } from '../measure.mjs';
import { holdsGold, signalsOf, statesOf } from './states.mjs';
import { gitIn, REPOSITORIES, tasksOf } from './tasks.mjs';

const WEIGHTS_FILE = path.join(REPOSITORY, 'src/code/query/rank/weights.ts');
/** Pulls each weight towards 0, so that a signal that few tasks have cannot grow large. */
const RIDGE = 0.3;
const STEPS = 3;

const [clones, cache, flag] = process.argv.slice(2);
if (!cache) throw new Error('Usage: node bench/explore/fit.mjs CLONES CACHE [--write]');
const file = path.join(scratchFolder(), 'ranker.mjs');
const input = path.join(import.meta.dirname, 'ranker.ts');
await build({ input, platform: 'node', resolve: { mainFields: ['module', 'main'] }, output: { file } });
const ranker = await import(pathToFileURL(file));
const { FILE_WEIGHTS, PASSAGE_WEIGHTS, rangesOf, scoreOf } = ranker;

function rowsOf(repository) {
  const kept = path.join(cache, `${repository.replace('/', '+')}.json`);
  if (!fs.existsSync(kept)) {
    const states = statesOf(gitIn(clones, repository), tasksOf(clones, repository), ranker);
    fs.mkdirSync(cache, { recursive: true });
    fs.writeFileSync(kept, JSON.stringify(Array.from(states, (state) => signalsOf(state, ranker))));
  }
  return JSON.parse(fs.readFileSync(kept, 'utf8'));
}

/** Solves `matrix × x = vector`, by Gauss and Jordan. */
function solve(matrix, vector) {
  const rows = matrix.map((row, at) => [...row, vector[at]]);
  rows.forEach((pivot, at) => {
    for (const row of rows.filter((each) => each !== pivot)) {
      const factor = row[at] / pivot[at];
      pivot.forEach((value, column) => (row[column] -= factor * value));
    }
  });
  return rows.map((row, at) => row.at(-1) / row[at]);
}

/**
 * The weights under which the gold items of each list are likeliest, by Newton's method on a softmax.
 * A list counts as much as its number of gold items, to this `power`: every file is needed, but only one passage.
 */
function fit(lists, start, power) {
  const names = Object.keys(start).filter((name) => name !== 'subject' && name !== 'substance');
  const examples = lists
    .filter((list) => list.some(({ isGold }) => isGold))
    .map((list) => list.map(({ signals, isGold }) => ({ isGold, values: names.map((name) => signals[name]) })));
  let weights = names.map((name) => start[name]);
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight) => RIDGE * weight);
    const curve = names.map((_, row) => names.map((_, column) => (row === column ? RIDGE : 0)));
    for (const items of examples) {
      const odds = items.map(({ values }) => Math.exp(values.reduce((sum, value, at) => sum + value * weights[at], 0)));
      const [total, golden] = [odds.reduce((a, b) => a + b), items.filter(({ isGold }) => isGold).length];
      const share = golden ** power;
      const mean = names.map((_, at) =>
        items.reduce((sum, { values }, item) => sum + (odds[item] / total) * values[at], 0),
      );
      items.forEach(({ values, isGold }, item) => {
        const chance = odds[item] / total;
        for (let row = 0; row < names.length; row++) {
          slope[row] += (chance - isGold / golden) * values[row] * share;
          for (let column = 0; column < names.length; column++)
            curve[row][column] += share * chance * (values[row] - mean[row]) * (values[column] - mean[column]);
        }
      });
    }
    const change = solve(curve, slope);
    weights = weights.map((weight, at) => weight - change[at] / Math.max(1, ...change.map(Math.abs)));
  }
  return { ...start, ...Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(1))])) };
}

const fitBoth = (rows) => ({
  files: fit(
    rows.map((row) => row.withHistory.files),
    FILE_WEIGHTS,
    1,
  ),
  passages: fit(
    rows.map((row) => row.withHistory.passages),
    PASSAGE_WEIGHTS,
    0,
  ),
});

/** Acc@5, hit@1 and fn@10 of one task, as 0 or 1. */
function judge({ gold, files, passages }, weights) {
  const ranked = (items, by) => items.toSorted((a, b) => scoreOf(b.signals, by) - scoreOf(a.signals, by));
  const best = ranked(files, weights.files).slice(0, 5);
  const hasAll = best.filter(({ isGold }) => isGold).length === Object.keys(gold).length;
  const hasLine = rangesOf(ranked(passages, weights.passages)).some((range) => holdsGold(gold, range));
  return [hasAll, best[0]?.isGold ?? false, hasLine].map(Number);
}

function printRow(name, results) {
  const means = results[0].map((_, at) => results.reduce((sum, result) => sum + result[at], 0) / results.length);
  console.log(name.padEnd(26) + String(results.length).padStart(5), ...means.map((mean) => mean.toFixed(3)));
}

const repositories = Object.keys(REPOSITORIES).map((name) => ({ name, rows: rowsOf(name) }));
console.log(`${'tasks'.padStart(31)} Acc@5 hit@1 fn@10, and the same without history`);
const results = repositories.flatMap((left) => {
  const weights = fitBoth(repositories.flatMap((each) => (each === left ? [] : each.rows)));
  const own = left.rows.map((row) => [...judge(row.withHistory, weights), ...judge(row.withoutHistory, weights)]);
  printRow(left.name, own);
  return own;
});
printRow('all', results);

const { files, passages } = fitBoth(repositories.flatMap(({ rows }) => rows));
console.log({ files, passages });
if (flag === '--write') {
  const tables = [files, passages];
  const rewrite = (table, weights) => table.replace(/^( +(\w+): )[-\d.]+/gm, (_, head, name) => head + weights[name]);
  const source = fs.readFileSync(WEIGHTS_FILE, 'utf8');
  fs.writeFileSync(
    WEIGHTS_FILE,
    source.replace(/_WEIGHTS = \{[^]*?^\};/gm, (table) => rewrite(table, tables.shift())),
  );
}
