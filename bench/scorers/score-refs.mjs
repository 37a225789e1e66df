#!/usr/bin/env node
// Scores "find references" in applications against each language's own compiler. See README.md.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { gitDirOf } from './clones.mjs';
import { CACHE } from './corpus.mjs';
import { connect } from './mcp-client.mjs';
import { breaches, readOptions } from './options.mjs';

const SELF = fileURLToPath(import.meta.url);
const MAX_FILE_BYTES = 4 * 2 ** 20; // A mirror may lack larger files, so no checkout has them.
const SCORES = ['recall', 'precision', 'listed', 'exact']; // Higher is better.
const COSTS = ['doubt', 'unsure', 'refused', 'p50', 'index']; // Lower is better.

const run = (command, args, options) =>
  execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28, ...options });

/** The folder with the files of the pinned commit. It has no `.git`, and the mirror is only read. */
export function checkOut(name, { github, commit }, repos) {
  const folder = path.join(CACHE, `${name}-${commit.slice(0, 12)}`);
  if (fs.existsSync(folder)) return folder;
  const gitDir = gitDirOf(github, repos);
  fs.mkdirSync(CACHE, { recursive: true });
  const staging = fs.mkdtempSync(path.join(CACHE, '.staging-'));
  try {
    const tree = path.join(staging, 'tree');
    const env = { ...process.env, GIT_DIR: gitDir, GIT_WORK_TREE: tree, GIT_INDEX_FILE: path.join(staging, 'index') };
    const git = (args, input) => run('git', ['-c', 'core.autocrlf=false', ...args], { cwd: tree, env, input });
    fs.mkdirSync(tree);
    const entries = git(['ls-tree', '-rlz', commit])
      .split('\0')
      .map((entry) => /^100\d+ blob \w+ +(\d+)\t(.*)/s.exec(entry));
    git(['read-tree', commit]);
    git(
      ['checkout-index', '-z', '--stdin'],
      entries
        .filter((entry) => entry?.[1] < MAX_FILE_BYTES)
        .map((entry) => `${entry[2]}\0`)
        .join(''),
    );
    fs.renameSync(tree, folder);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  return folder;
}

/** The sites under the heading of the uses. Definitions and implementors, which come before it, are not read. */
function parseUses(text) {
  const lines = text.split('\n');
  const heading = lines.findIndex((line) => /^(No|[\d,]+) uses? of /.test(line));
  if (heading < 0 && !text.startsWith('No definition of '))
    throw new Error(`cannot find the uses in this answer: ${text.slice(0, 200)}`);
  const answer = { sure: new Set(), unsure: new Set() };
  let file;
  for (const line of heading < 0 ? [] : lines.slice(heading + 1)) {
    const [, doubt, numbers] = /^\s+(?:as \S+ )?(\? )?(\d+(?:, ?\d+)*)\b/.exec(line) ?? [];
    if (/^\S/.test(line)) file = line;
    for (const number of numbers?.split(',') ?? []) answer[doubt ? 'unsure' : 'sure'].add(`${file}:${Number(number)}`);
  }
  return answer;
}

// A subject answers a symbol with its `sure` and its `unsure` sites.

async function product(root, bin) {
  const [command, ...prefix] = /\.[cm]?js$/.test(bin) ? [process.execPath, bin] : [bin];
  const env = { ...process.env, RELIARY_ROOT: undefined };
  fs.rmSync(path.join(root, '.reliary'), { recursive: true, force: true });
  const started = performance.now();
  run(command, [...prefix, 'trust', root], { env });
  const index = (performance.now() - started) / 1000;
  const client = await connect(command, [...prefix, 'mcp'], { cwd: root, env });
  async function ask({ name, file, line }) {
    const { text, isError } = await client.callTool('reliary_find_references', {
      name,
      anchor_file: file,
      anchor_line: line,
      include_tests: true,
      limit: 5000,
    });
    return isError ? { sure: new Set(), unsure: new Set(), refusal: text.split('\n')[0] } : parseUses(text);
  }
  return { index, ask, close: client.close };
}

function grep(root, bin, files) {
  function ask({ name }) {
    const found = spawnSync('grep', ['-HnowaF', '--', name, ...files], {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (found.error || found.status > 1) throw new Error(`grep: ${found.error?.message ?? found.stderr}`);
    return { sure: new Set(found.stdout.match(/^.*:\d+(?=:)/gm)), unsure: new Set() };
  }
  return { ask };
}

function judge({ required, optional }, { sure, unsure, refusal }, files) {
  const isRead = (site) => files.has(site.slice(0, site.lastIndexOf(':')));
  const accepted = new Set([...required, ...optional]);
  const unproven = required.filter((site) => !sure.has(site));
  const undecided = new Set(optional);
  const doubts = [...unsure].filter((site) => !sure.has(site) && !undecided.has(site) && isRead(site));
  const isWrong = (site) => !accepted.has(site) && isRead(site);
  return {
    required: required.length,
    doubts: doubts.length,
    unsure: unsure.size,
    doubted: unproven.filter((site) => unsure.has(site)),
    omitted: unproven.filter((site) => !unsure.has(site)),
    wrong: [...sure].filter(isWrong),
    refused: refusal ? [refusal] : [],
  };
}

async function scoreRepository(repository, entry, { set, repos, bin, baseline, misses }) {
  const root = checkOut(repository, entry, repos);
  const truth = JSON.parse(gunzipSync(fs.readFileSync(path.join(set, `${repository}.json.gz`))));
  if (truth.commit !== entry.commit) throw new Error(`${repository}: the truth was made from another commit`);
  const files = new Set(truth.files);
  const subject = await (baseline ? grep : product)(root, path.resolve(bin), files);
  const results = [];
  try {
    for (const symbol of truth.symbols) {
      const started = performance.now();
      const answer = await subject.ask(symbol);
      const result = {
        repository,
        kind: symbol.kind,
        index: subject.index,
        ms: performance.now() - started,
        ...judge(symbol, answer, files),
      };
      results.push(result);
      for (const fault of misses ? ['refused', 'omitted', 'doubted', 'wrong'] : []) {
        for (const site of result[fault])
          console.error(repository, symbol.kind, symbol.name, `${symbol.file}:${symbol.line}`, fault, site);
      }
    }
  } finally {
    await subject.close?.();
  }
  return results;
}

function measure(name, results) {
  const sum = (key) => results.reduce((total, result) => total + (result[key].length ?? result[key]), 0);
  const sites = sum('required');
  const found = sites - sum('omitted') - sum('doubted');
  return {
    name,
    symbols: results.length,
    sites,
    recall: found / sites,
    precision: found && found / (found + sum('wrong')),
    listed: 1 - sum('omitted') / sites,
    exact:
      results.filter((result) => result.omitted.length + result.doubted.length + result.wrong.length === 0).length /
      results.length,
    doubt: sum('doubts') / sites,
    unsure: sum('unsure') / sites,
    refused: sum('refused'),
    p50: results.map((result) => result.ms).sort((a, b) => a - b)[Math.ceil(results.length / 2) - 1],
  };
}

const measureBy = (key, results) =>
  [...new Set(results.map((result) => result[key]))].map((name) =>
    measure(
      name,
      results.filter((result) => result[key] === name),
    ),
  );

function table(...groups) {
  const digits = {
    symbols: 0,
    sites: 0,
    recall: 3,
    precision: 3,
    listed: 3,
    exact: 3,
    doubt: 3,
    unsure: 3,
    refused: 0,
    p50: 1,
    index: 1,
  };
  const line = (name, cells) => name.padEnd(12) + cells.map((cell) => cell.padStart(10)).join('');
  const row = (each) =>
    line(
      each.name,
      Object.entries(digits).map(([column, places]) => each[column]?.toFixed(places) ?? '-'),
    );
  return `${line('', Object.keys(digits))}\n${groups.map((rows) => rows.map(row).join('\n')).join('\n\n')}`;
}

/** The row that a threshold names, as `field.recall` does. A bare measure holds for every repository. */
function rowsFor({ key }, { repositories, kinds, all }) {
  const rows = key.includes('.')
    ? [...repositories, ...kinds, all].filter(({ name }) => key.startsWith(`${name}.`))
    : repositories;
  return rows.map((row) => [row.name, row]);
}

async function main() {
  const { options, positionals, bars } = readOptions({
    set: path.join(path.dirname(SELF), 'refs'),
    baselines: ['grep'],
    scores: SCORES,
    costs: COSTS,
    covers: (key, column) => column === key || key.endsWith(`.${column}`),
    more: { repos: { type: 'string' } },
  });
  const manifest = JSON.parse(fs.readFileSync(path.join(options.set, 'repositories.json'), 'utf8'));
  const unknown = positionals.find((name) => !Object.hasOwn(manifest, name));
  if (unknown) throw new Error(`unknown repository ${unknown}; choose from ${Object.keys(manifest).join(', ')}`);

  const results = [];
  for (const name of positionals.length ? positionals : Object.keys(manifest))
    results.push(...(await scoreRepository(name, manifest[name], options)));
  const repositories = measureBy('repository', results).map((row) => {
    const own = results.filter((result) => result.repository === row.name);
    return { ...row, index: own[0].index, kinds: measureBy('kind', own) };
  });
  const report = { repositories, kinds: measureBy('kind', results), all: measure('all', results) };
  const failures = bars.flatMap((bar) => breaches(bar, rowsFor(bar, report)));
  for (const failure of failures) console.error(`missed ${failure}`);
  console.log(
    options.json ? JSON.stringify({ ...report, failures }, null, 2) : table(repositories, report.kinds, [report.all]),
  );
  return failures.length ? 1 : 0;
}

if (process.argv[1] && fs.realpathSync(process.argv[1]) === SELF) {
  process.exitCode = await main().catch((error) => {
    console.error(error.message);
    return 2;
  });
}
