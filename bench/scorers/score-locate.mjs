#!/usr/bin/env node
// Scores how well one call finds the files and functions that a task changed. See README.md.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gitDirOf } from './clones.mjs';
import { connect } from './mcp-client.mjs';

const RANGES = 10;
const LONGEST_RANGE = 200;
const SOURCE = /\.(py|[cm]?[jt]sx?|go|rs|java|[ch]|rb)$/;
const NOT_PRODUCT =
  /(^|\/)(\w*[tT]ests?|__tests\w*|testdata|testutils|examples?|bench\w*|docs?|fuzz|vendor)\/|(_test|\.test|\.spec|\.pb|\.min|\/tests?)\.\w+$|(^|\/)test_/;
const TRAILERS =
  /<!--[^]*?-->|^ *([\w-]+-by|git-svn-id|change-id):.*|^(patch|contributed) by .*|^ *[-*] \[[ x]\].*|^-{3,}$| ?\(#\d+\)/gim;
const SHARES = { acc1: 'Acc@1', acc5: 'Acc@5', hit1: 'hit@1', function10: 'fn@10', functionAny: 'fn any' };
const MEDIANS = { lines: 'lines', bytes: 'bytes', ms: 'p50 ms' };

const run = ([command, ...args], options) =>
  execFileSync(command, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'], maxBuffer: 2 ** 28, ...options });
const sum = (list, value) => list.reduce((total, item) => total + value(item), 0);
const median = (values) => values.toSorted((a, b) => a - b)[Math.ceil(values.length / 2) - 1];

// A subject brings its index up to the checked-out tree. Only its `ask` is timed, and its `read` rewrites the answer.

async function product({ tree, bin }) {
  const program = /\.[cm]?js$/.test(bin) ? [process.execPath, bin] : [bin];
  if (!fs.existsSync(path.join(tree.cwd, '.reliary'))) run([...program, 'trust'], tree);
  const client = await connect(program[0], [...program.slice(1), 'mcp'], { ...tree, timeoutMs: 300_000 });
  await client.callTool('reliary_search', { query: 'main' }); // Takes in the checkout.
  return { ...client, ask: (query) => client.callTool('reliary_explore', { query }) };
}

/** Search names single lines, so each is widened to the largest definition around it that can count. */
async function search(context) {
  const client = await product(context);
  async function read(text) {
    const lines = [];
    for (const { file, from } of parseAnswer(text, context.files).ranges.slice(0, RANGES)) {
      const outline = await client.callTool('reliary_describe', { file, limit: 5000 });
      const around = parseAnswer(outline.text, context.files).ranges.find(
        (range) => counts(range) && range.from <= from && from <= range.to,
      );
      lines.push(`${file}:${around?.from ?? from}-${around?.to ?? from}`);
    }
    return [...parseAnswer(text, context.files).ranked, ...lines].join('\n');
  }
  return {
    close: client.close,
    read,
    ask: (query) => client.callTool('reliary_search', { query: query.slice(0, 2000) }),
  };
}

async function codegraph({ tree: { cwd, env }, bin }) {
  const quiet = {
    cwd,
    env: {
      ...env,
      DO_NOT_TRACK: '1',
      CODEGRAPH_TELEMETRY: '0',
      CODEGRAPH_NO_UPDATE_CHECK: '1',
      CODEGRAPH_NO_DAEMON: '1',
    },
  };
  run(['unshare', '-n', bin, ...(fs.existsSync(path.join(cwd, '.codegraph')) ? ['index'] : ['init', '--yes'])], quiet);
  const client = await connect('unshare', ['-n', bin, 'serve', '--mcp'], { ...quiet, timeoutMs: 300_000 });
  const ask = (query) => client.callTool('codegraph_explore', { query: query.slice(0, 10_000) });
  await ask('main');
  const read = (text) =>
    text
      .slice(text.indexOf('**Source Code**'))
      .replace(/^\*\*`([^`]+)`\*\*.*|^- (\S+): .*/gm, '$1$2')
      .replace(/^(\d+)\t/gm, '$1| ');
  return { close: client.close, read, ask };
}

const wordsOf = (text) =>
  (text.match(/\w{2,}/g) ?? [])
    .flatMap((name) => [...new Set([name, ...(name.match(/[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])/g) ?? [])])])
    .map((word) => word.toLowerCase());

function bagOf(text) {
  const words = wordsOf(text);
  const tally = new Map();
  for (const word of words) tally.set(word, (tally.get(word) ?? 0) + 1);
  return { tally, size: words.length };
}

function rank(documents, query) {
  const average = sum(documents, (d) => d.size) / documents.length;
  const scored = documents.map((d) => ({ ...d, score: 0 }));
  for (const [word, repeats] of bagOf(query).tally) {
    const holders = scored.filter((d) => d.tally.has(word));
    const weight = repeats * Math.log(1 + (scored.length - holders.length + 0.5) / (holders.length + 0.5));
    for (const d of holders)
      d.score += (weight * d.tally.get(word)) / (d.tally.get(word) + 1.2 * (0.25 + (0.75 * d.size) / average));
  }
  return scored.sort((a, b) => b.score - a.score);
}

/** Ranks whole product source files, then the 50-line windows of the best five. */
function bm25({ tree, files, cache }) {
  const textOf = (file) => fs.readFileSync(path.join(tree.cwd, file), 'utf8');
  const documents = [...files]
    .filter(([file]) => SOURCE.test(file) && !NOT_PRODUCT.test(file))
    .map(([file, blob]) => {
      if (cache.get(file)?.blob !== blob) cache.set(file, { file, blob, ...bagOf(`${file} ${textOf(file)}`) });
      return cache.get(file);
    });
  const windowsOf = (file) =>
    textOf(file)
      .split('\n')
      .flatMap((_, at, lines) =>
        at % 50 ? [] : { site: `${file}:${at + 1}-${at + 50}`, ...bagOf(lines.slice(at, at + 50).join(' ')) },
      );
  function ask(query) {
    const best = rank(documents, query)
      .slice(0, 5)
      .map((d) => d.file);
    return {
      text: [
        ...best,
        ...rank(best.flatMap(windowsOf), query)
          .slice(0, RANGES)
          .map((d) => d.site),
      ].join('\n'),
    };
  }
  return { ask };
}

const counts = ({ from, to }) => to >= from && to - from < LONGEST_RANGE;

/** The files and line ranges that an answer names, each once and in order. */
function parseAnswer(text, files) {
  const ranked = new Set();
  const listed = [];
  let file;
  let source;
  for (const line of text.split('\n')) {
    const number = Number(/^\s*(\d+)\|/.exec(line)?.[1]);
    if (file && number) {
      if (source?.to === number - 1) source.to = number;
      else listed.push((source = { file, from: number, to: number }));
      continue;
    }
    source = undefined;
    const [, name, spans] = /^(?:\s+|(?:\.\/)?([^:\s]*):?)((?:\d+(?:-\d+)?)(?:, ?\d+(?:-\d+)?)*\b)?/.exec(line);
    if (files.has(name)) ranked.add((file = name));
    else if (name !== undefined) continue;
    for (const span of (file && spans?.split(',')) || []) {
      const [from, to = from] = span.split('-').map(Number);
      listed.push({ file, from, to });
    }
  }
  const covers = (outer, inner) =>
    counts(outer) && outer.file === inner.file && outer.from <= inner.from && inner.to <= outer.to;
  return {
    ranked: [...ranked],
    ranges: listed.filter((range, at) => !listed.slice(0, at).some((earlier) => covers(earlier, range))),
  };
}

function judge({ ranked, ranges }, gold) {
  const within = (k) => Object.keys(gold).every((file) => ranked.slice(0, k).includes(file));
  const top = ranges.slice(0, RANGES).filter(counts);
  const isGold = ({ file, from, to }) => gold[file]?.some(([first, last]) => first <= to && from <= last);
  const functions = {
    function10: top.some(isGold),
    functionAny: ranges.filter(counts).some(isGold),
    lines: sum(top, ({ from, to }) => to - from + 1),
  };
  return { acc1: within(1), acc5: within(5), hit1: ranked[0] in gold, ...functions, files: ranked.slice(0, 5) };
}

/** The issue texts of one public data set, by task. It is a JSON array (SWE-bench) or JSON lines (Multi-SWE-bench). */
function readIssues(repos, { repository, blob }) {
  const text = run(['git', '--git-dir', gitDirOf(repository, repos), 'cat-file', 'blob', blob]).trim();
  if (text.startsWith('[')) return new Map(JSON.parse(text).map((row) => [row.instance_id, row.problem_statement]));
  const rows = text.split('\n').map((line) => JSON.parse(line));
  return new Map(
    rows.map((row) => [
      `${row.org}__${row.repo}-${row.number}`,
      row.resolved_issues.map(({ title, body }) => `${title}\n${body ?? ''}`).join('\n\n'),
    ]),
  );
}

/** Checks a commit out, and maps its plain files to their blobs. A mirror may lack its largest blobs. */
function checkOut(commit, tree) {
  const { stderr } = spawnSync('git', ['checkout', '--quiet', '--force', '--detach', commit], tree);
  if (spawnSync('git', ['rev-parse', 'HEAD'], tree).stdout.toString().trim() !== commit)
    throw new Error(`cannot check out ${commit}: ${stderr}`);
  const entries = [...run(['git', 'ls-files', '--stage', '-z'], tree).matchAll(/100\d+ (\w+) \d\t([^\0]+)/g)];
  return new Map(
    entries.map(([, blob, file]) => [file, blob]).filter(([file]) => fs.existsSync(path.join(tree.cwd, file))),
  );
}

async function scoreRepository(repository, tasks, { repos, bin, baseline }) {
  const mirror = gitDirOf(repository, repos);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rely-locate-'));
  const tree = { cwd: path.join(scratch, 'tree'), env: { PATH: process.env.PATH, HOME: path.join(scratch, 'home') } };
  const cache = new Map();
  const results = [];
  try {
    // The tree borrows the mirror's objects but has no refs and no reflog, so nothing leads past HEAD.
    fs.mkdirSync(tree.env.HOME);
    run(['git', 'init', '--quiet', '--template=', tree.cwd], { env: tree.env });
    run(['git', 'config', 'core.logAllRefUpdates', 'false'], tree);
    fs.writeFileSync(path.join(tree.cwd, '.git/objects/info/alternates'), path.join(mirror, 'objects'));
    for (const { id, commit, text, fix, gold } of tasks) {
      const query =
        text ??
        run(['git', '--git-dir', mirror, 'log', '-1', '--format=%B', fix])
          .replaceAll('\r', '')
          .replace(TRAILERS, '')
          .trim();
      const files = checkOut(commit, tree);
      const subject = await ({ bm25, search, codegraph }[baseline] ?? product)({
        tree,
        files,
        cache,
        bin: path.resolve(bin),
      });
      try {
        const started = performance.now();
        const answer = await subject.ask(query);
        const ms = performance.now() - started;
        const found = parseAnswer(answer.isError ? '' : ((await subject.read?.(answer.text)) ?? answer.text), files);
        results.push({
          repository,
          id,
          kind: text ? 'issues' : 'commits',
          error: Boolean(answer.isError),
          ...judge(found, gold),
          bytes: Buffer.byteLength(answer.text),
          ms,
        });
      } finally {
        await subject.close?.();
      }
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
  return results;
}

function summarize(name, results) {
  const row = { name, tasks: results.length, errors: sum(results, (r) => r.error) };
  for (const column in SHARES) row[column] = sum(results, (r) => r[column]) / results.length;
  for (const column in MEDIANS) row[column] = Math.round(median(results.map((r) => r[column])));
  return row;
}

function table(rows) {
  const columns = { tasks: 'tasks', ...SHARES, ...MEDIANS, errors: 'errors' };
  const cells = (row) => Object.keys(columns).map((column) => row[column].toFixed(column in SHARES ? 3 : 0));
  const lines = [['', ...Object.values(columns)], ...rows.map((row) => [row.name, ...cells(row)])];
  const width = Math.max(...lines.map(([name]) => name.length));
  return lines.map(([name, ...rest]) => name.padEnd(width) + rest.map((text) => text.padStart(8)).join('')).join('\n');
}

/** At most `count` items, evenly spaced. */
const spread = (list, count) =>
  count < list.length
    ? Array.from({ length: count }, (_, at) => list[Math.floor(((at + 0.5) * list.length) / count)])
    : list;

async function main() {
  const { values: options, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      set: { type: 'string', default: fileURLToPath(new URL('locate.json', import.meta.url)) },
      repos: { type: 'string' },
      bin: { type: 'string', default: './bin/reliary.js' },
      baseline: { type: 'string' },
      limit: { type: 'string', default: 'Infinity' },
      json: { type: 'boolean' },
    },
  });
  if (![undefined, 'bm25', 'search', 'codegraph'].includes(options.baseline))
    throw new Error('--baseline takes bm25, search or codegraph');
  if (!/^([1-9]\d*|Infinity)$/.test(options.limit))
    throw new Error('--limit takes a number of tasks for each repository');
  const { repositories, sources } = JSON.parse(fs.readFileSync(options.set, 'utf8'));
  const known = Object.keys(repositories);
  const names = (positionals.length ? positionals : known).map((wanted) => {
    const name = known.find((name) => [name, ...name.split('/')].includes(wanted));
    if (!name) throw new Error(`no repository ${wanted}; the set has ${known.join(', ')}`);
    gitDirOf(name, options.repos);
    return name;
  });

  const results = [];
  const issues = {};
  const textOf = ({ id, from }) =>
    from && (issues[from] ??= readIssues(options.repos, sources[from])).get(id).replaceAll('\r', '').trim();
  for (const name of names) {
    const tasks = spread(repositories[name], Number(options.limit)).map((task) => ({ ...task, text: textOf(task) }));
    results.push(...(await scoreRepository(name, tasks, options)));
  }
  const groups = [...names, 'issues', 'commits', 'all'].map((name) => [
    name,
    results.filter((r) => [r.repository, r.kind, 'all'].includes(name)),
  ]);
  const rows = groups.filter(([, members]) => members.length).map(([name, members]) => summarize(name, members));
  console.log(options.json ? JSON.stringify({ rows, results }, null, 2) : table(rows));
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
