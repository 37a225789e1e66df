// Shell compression: what it keeps, what it saves and what it costs.
//
// - Facts and reduction come from `score-shell.mjs`, run on its own captures and on those in test/fixtures/shell.
//   The share of bytes saved is taken over a whole set, so its long outputs weigh most.
// - A loop is five real runs of one command, replayed through `wrap`. Its saving is that of the last four runs in one
//   conversation, over the same runs with none. `npm run test:agents` shows the same through the real clients.
// - Start-up is the median wall time of `reliary wrap true` over that of a one-line Node script that spawns `true`,
//   run in turns.
// - Throughput is the wall time of `reliary wrap` on a shell loop that prints one generated file again and again, with
//   the original saved to disk and start-up included. The file holds 32 MB, far more than the engine remembers.
//   Peak memory is what the process reports of itself at exit. RELY_BENCH_SHELL_MB sets the size (default 1024).
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { raceInTurns, RELIARY, REPOSITORY, SCORERS, scoreWith, scratchFolder, timeCommand } from '../measure.mjs';

const FIXTURES = path.join(REPOSITORY, 'test', 'fixtures', 'shell');
const FILE_MB = 32;
const TOTAL_MB = Number(process.env.RELY_BENCH_SHELL_MB ?? 1024);

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (words) => words.split(' ')[below(words.split(' ').length)];
const randomWord = () => Array.from({ length: 3 + below(6) }, () => String.fromCharCode(97 + below(26))).join('');
const randomWords = (count) => Array.from({ length: count }, randomWord).join(' ');

const STREAMS = {
  'server log': (n) =>
    `${new Date(1.8e12 + n * 7).toISOString()} ` +
    (n % 50_000 === 49_999
      ? `ERROR order ${n} was not charged`
      : `INFO req=${below(2 ** 30).toString(16)} ${pick('GET POST')} /${pick('cart orders items')}/${below(9999)} 200 ${below(90)}ms`),
  'short lines': (n) => `line ${n}`,
  'passing tests, all names new': () => `  ✓ ${randomWords(6)} (${below(40)} ms)`,
  'text that cannot shrink': () => randomWords(4 + below(10)),
};

function writeStream(file, lineOf) {
  const lines = [];
  for (let bytes = 0; bytes < FILE_MB * 1e6;)
    bytes += Buffer.byteLength(lines[lines.push(lineOf(lines.length)) - 1]) + 1;
  fs.writeFileSync(file, `${lines.join('\n')}\n`);
}

/** `medians` holds the target for each class of capture that has one. */
function reportScore(report, title, set, medians = {}) {
  const { rows, summary } = scoreWith('shell', ['--set', set]);
  const total = (field) => rows.reduce((sum, row) => sum + row[field], 0);
  report({ measure: `${title}: facts kept`, value: summary.kept, atLeast: summary.facts });
  report({ measure: `${title}: cases intact`, value: summary.intact, atLeast: summary.cases });
  report({ measure: `${title}: bytes saved`, value: 100 - (100 * total('bytesOut')) / total('bytesIn'), unit: '%' });
  for (const [kind, atLeast] of Object.entries(medians)) {
    report({ measure: `${title}: median reduction, ${kind}`, value: summary[kind].median, unit: '%', atLeast });
  }
}

function reportLoops(report, folder, options) {
  const capture = path.join(folder, 'capture');
  const savings = fs.readdirSync(path.join(FIXTURES, 'loops')).map((file) => {
    const { runs } = JSON.parse(fs.readFileSync(path.join(FIXTURES, 'loops', file), 'utf8'));
    const bytesWith = (flags) => {
      const sizes = runs.map(({ output, exitCode }) => {
        fs.writeFileSync(capture, output);
        const replay = ['sh', '-c', 'cat "$0"; exit "$STATUS"', capture];
        const env = { ...options.env, STATUS: String(exitCode) };
        return spawnSync(process.execPath, [RELIARY, 'wrap', ...flags, ...replay], { ...options, env }).stdout.length;
      });
      return sizes.slice(1).reduce((sum, size) => sum + size);
    };
    const name = path.basename(file, '.json');
    const value = 100 - (100 * bytesWith(['--conversation', name])) / bytesWith([]);
    report({ measure: `repeated runs, ${name}: saved further`, value, unit: '%' });
    return value;
  });
  const value = savings.sort((a, b) => b - a)[4];
  report({ measure: 'repeated runs: saved further on the fifth best loop', value, unit: '%', atLeast: 50 });
}

function reportStartUp(report, folder, options) {
  const script = path.join(folder, 'spawn.cjs');
  fs.writeFileSync(script, "require('node:child_process').spawn('true', { stdio: 'inherit' });\n");
  const commands = [[RELIARY, 'wrap', 'true'], [script]];
  const [ours, bare] = raceInTurns(
    commands.map((args) => () => timeCommand([process.execPath, ...args], options)),
    61,
  );
  const detail = `${ours.toFixed(1)} ms, ${bare.toFixed(1)} ms`;
  report({ measure: 'wrap true / a script that spawns true', value: ours / bare, atMost: 1.25, detail });
}

function reportThroughput(report, folder, options) {
  const [input, peak, probe] = ['input', 'peak', 'probe.cjs'].map((name) => path.join(folder, name));
  const savePeak = `require('node:fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS))`;
  fs.writeFileSync(probe, `process.on('exit', () => ${savePeak});\n`);
  const rounds = Math.ceil(TOTAL_MB / FILE_MB);
  const loop = ['sh', '-c', `for round in $(seq ${rounds}); do cat "$0"; done`, input];
  for (const [name, lineOf] of Object.entries(STREAMS)) {
    writeStream(input, lineOf);
    const command = [process.execPath, '--require', probe, RELIARY, 'wrap', ...loop];
    const seconds = timeCommand(command, { ...options, stdio: 'ignore' }) / 1000;
    const detail = `${rounds * FILE_MB} MB`;
    report({ measure: `throughput, ${name}`, value: (rounds * FILE_MB) / seconds, unit: 'MB/s', atLeast: 100, detail });
    report({
      measure: `peak memory, ${name}`,
      value: fs.readFileSync(peak, 'utf8') * 1.024e-3,
      unit: 'MB',
      atMost: 150,
    });
    fs.rmSync(path.join(folder, '.cache'), { recursive: true, force: true });
  }
}

export default async function shell(report) {
  const folder = scratchFolder();
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder } };
  reportScore(report, 'builds and listings', path.join(SCORERS, 'shell'), { noisy: 92, dense: 30 });
  reportScore(report, 'everyday work', path.join(SCORERS, 'shell-daily'));
  reportScore(report, 'other tools', FIXTURES, { noisy: 85, dense: 20 });
  reportScore(report, 'other everyday work', path.join(FIXTURES, 'everyday'));
  reportLoops(report, folder, options);
  reportStartUp(report, folder, options);
  reportThroughput(report, folder, options);
}
