// Finding text. "Printed messages": 300 format strings are drawn from the applications, each from a line that logs,
// raises or formats and has three words or more. Its placeholders get values and it gets a log's prefix. `search` is
// right if its first line is that one, or another with the same string but for the names in its placeholders.
// "Literals" are cut at random from the files' lines, in the middle of words too, and compared with `rg -F`. On linux
// they are timed over MCP beside `rg -nF`, with names, messages and texts that have no word to look up.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { copyOf, ENV, isChosen, questionsOf, reliary } from '../code/setup.mjs';
import { seeded } from '../endurance/random.mjs';
import { applicationAt, APPLICATIONS, detail } from '../graph/setup.mjs';
import { median, RELIARY, runProgram, timeCommand } from '../measure.mjs';

const MESSAGES = 300;
const MINIFIED_LINE = 400;
const LITERALS_EACH = 40;
const FORMATTING = String.raw`(?i:log|warn|error|raise|throw|panic|print|format|bail|fail|exception)[^"\x60]*["\x60]`;
const SOURCES = ['-g', '*.{py,ts,tsx,js,go,rs,java,cs,cpp,c}', '-g', '!*[tT]est*', '-g', '!*spec*'];
const HOLE = /\$?\{[^{}]*\}|%[-+#\d.]*l*[sdvwqrfxu]/g;
const VALUES = ['14', '8080', 'alice', 'LH-402', '/var/data/x.tmp', 'connection refused', '3f9a1c', 'user@example.com'];
const PREFIXES = [
  '2027-01-02T10:00:01Z ERROR ',
  '[main] WARN  ',
  'error: ',
  'Jan  2 10:00:01 host app[412]: ',
  'Uncaught Error: ',
];
const WORDLESS = ['->', '0x7fffffff', '4294967291', '%%%%', ' = 0;', '>>>=', 'zq'];

/** Each line that ripgrep finds, as its file, its number and its text. */
function ripgrep(args, cwd) {
  const { stdout } = runProgram('rg', ['-n', '--null', '--sort=path', ...args, '.'], { cwd });
  return Array.from(stdout.matchAll(/^\.\/([^\0\n]+)\0(\d+):([^\n]*)/gm), (match) => match.slice(1));
}

function sitesOf(answer) {
  let file;
  return answer.split('\n').flatMap((row) => {
    if (!row.startsWith(' ')) file = row;
    return row.startsWith(' ') ? [`${file}:${parseInt(row)}`] : [];
  });
}

function formatStringsIn(root) {
  return ripgrep([...SOURCES, FORMATTING], root).flatMap(([file, line, text]) => {
    const format = /(["`])((?:(?!\1)[^\\]|\\.)+)\1/.exec(text)?.[2] ?? '';
    const words = format.replace(HOLE, ' ').match(/(?<!\S)[A-Za-z]{2,}/g) ?? [];
    const isComment = /^\s*(?:\/[/*]|[*#])/.test(text);
    return format.search(HOLE) >= 0 && words.length >= 3 && !isComment && text.length < MINIFIED_LINE
      ? [{ file, line, format }]
      : [];
  });
}

async function printedMessages({ root, server }, count, { pick, below }) {
  const all = formatStringsIn(root);
  const drawn = Array.from({ length: Math.min(count, all.length) }, () => all.splice(below(all.length), 1)[0]);
  const missed = [];
  for (const { format } of drawn) {
    const filled = format
      .replace(HOLE, () => pick(VALUES))
      .replace(/\\[nrt]/g, ' ')
      .replace(/\\(.)/g, '$1');
    const query = pick(PREFIXES) + filled;
    const [, file, line] =
      /(.*):(\d+)/.exec(sitesOf((await server.callTool('reliary_search', { query })).text)[0]) ?? [];
    const text = file && fs.readFileSync(path.join(root, file), 'utf8').split('\n')[line - 1];
    if (text?.replace(HOLE, '{}').includes(format.replace(HOLE, '{}')) || text?.includes(format)) continue;
    missed.push(format);
    detail(query, '\n           ', format, '\n           ', file, text?.trim());
  }
  return { asked: drawn.length, missed };
}

function literalFrom(root, files, { pick, below }) {
  const line = pick(fs.readFileSync(path.join(root, pick(files)), 'utf8').split(/\r?\n/)).trim();
  const literal = line.slice(below(line.length)).slice(0, 6 + below(30));
  return /^[ -~]{6,}$/.test(literal) ? literal : literalFrom(root, files, { pick, below });
}

const filesIn = (root) => ripgrep([...SOURCES, '-m1', '.'], root).map(([file]) => file);

/** The literals for which the lines differ from ripgrep's in the source files that are indexed. */
async function wrongLiterals({ root, server }, random) {
  const files = filesIn(root);
  const skipped = spawnSync(process.execPath, [RELIARY, 'index', '--skipped'], {
    cwd: root,
    env: ENV,
  }).stdout.toString();
  const isCompared = (site) => files.includes(site.split(':')[0]) && !skipped.includes(site.split(':')[0]);
  const wrong = [];
  for (let turn = 0; turn < LITERALS_EACH; turn++) {
    const query = literalFrom(root, files, random);
    const { text } = await server.callTool('reliary_search', { query, literal: true, limit: 5000 });
    if (text.includes('more; raise limit')) continue;
    const expected = ripgrep([...SOURCES, '-F', '-e', query], root).map(([file, line]) => `${file}:${line}`);
    const [ours, theirs] = [sitesOf(text), expected].map((sites) => sites.filter(isCompared).sort().join());
    if (ours !== theirs) wrong.push(query);
  }
  return wrong;
}

async function onApplications(report) {
  const names = Object.keys(APPLICATIONS).filter(isChosen);
  const [missed, wrong] = [[], []];
  let asked = 0;
  for (const [at, name] of names.entries()) {
    const root = applicationAt(name);
    reliary.index(root);
    const application = { root, server: await reliary.serve(root) };
    // A little more than an even share, since the last application may have too few.
    const share = Math.min(Math.ceil((1.1 * (MESSAGES - asked)) / (names.length - at)), MESSAGES - asked);
    const messages = await printedMessages(application, share, seeded(Number(process.env.RELY_BENCH_SEED ?? 1) + at));
    asked += messages.asked;
    missed.push(...messages.missed);
    wrong.push(...(await wrongLiterals(application, seeded(at + 1))));
    await application.server.close();
  }
  if (names.length === 0) return;
  const value = 1 - missed.length / asked;
  report({
    measure: `printed messages: right line first, of ${asked}`,
    value,
    atLeast: 0.95,
    detail: missed.slice(0, 3).join(' | '),
  });
  report({
    measure: 'literals whose lines differ from rg -F',
    value: wrong.length,
    atMost: 0,
    detail: wrong.join(' | '),
  });
}

async function onLinux(report) {
  const root = copyOf('linux');
  reliary.index(root);
  const server = await reliary.serve(root);
  const [files, random] = [filesIn(root), seeded(1)];
  const messages = formatStringsIn(path.join(root, 'fs')).map(
    ({ format }) => format.split(HOLE).sort((a, b) => b.length - a.length)[0],
  );
  const literals = [
    ...questionsOf('linux').timed,
    ...Array.from({ length: 20 }, () => random.pick(messages)),
    ...Array.from({ length: 20 }, () => literalFrom(root, files, random)),
    ...WORDLESS,
  ];
  await server.callTool('reliary_search', { query: 'warm_up', literal: true });
  const rows = [];
  for (const query of literals) {
    const started = performance.now();
    await server.callTool('reliary_search', { query, literal: true });
    const ours = performance.now() - started;
    rows.push({ query, ours, theirs: timeCommand(['rg', '-nF', '-e', query, '.'], { cwd: root, exits: [0, 1] }) });
  }
  await server.close();
  const [ours, theirs] = ['ours', 'theirs'].map((side) => median(rows.map((row) => row[side])));
  const times = `${ours.toFixed(1)} ms, ripgrep ${theirs.toFixed(0)} ms`;
  report({ measure: 'linux: literal p50, over ripgrep', value: ours / theirs, atMost: 0.05, detail: times });
  const [worst] = rows.sort((a, b) => b.ours / b.theirs - a.ours / a.theirs);
  report({
    measure: 'linux: slowest literal, over ripgrep',
    value: worst.ours / worst.theirs,
    atMost: 2,
    detail: worst.query,
  });
}

export default async function text(report) {
  await onApplications(report);
  if (isChosen('linux')) await onLinux(report);
}
