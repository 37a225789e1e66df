// Shell compression: what it keeps, what it saves and what it costs.
//
// - Facts and reduction come from the acceptance scorer, run on its own captures and on those in test/fixtures/shell.
// - Start-up is the median wall time of `reliary wrap true` over that of a one-line Node script that spawns `true`,
//   run in turns.
// - Throughput is the wall time of `reliary wrap` on a shell loop that prints one generated file again and again, with
//   the original saved to disk and start-up included. The file holds 32 MB, far more than the engine remembers.
//   Peak memory is what the process reports of itself at exit. RELY_BENCH_SHELL_MB sets the size (default 1024).
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ACCEPTANCE, raceInTurns, RELIARY, REPOSITORY, scratchFolder, timeCommand } from '../measure.mjs';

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

function reportScore(report, title, set, targets) {
  const scorer = path.join(ACCEPTANCE, 'score-shell.mjs');
  const run = spawnSync(process.execPath, [scorer, '--bin', RELIARY, '--set', set, '--json'], { encoding: 'utf8' });
  const { kept, facts, intact, cases, noisy, dense } = JSON.parse(run.stdout).summary;
  report({ measure: `${title}: facts kept`, value: kept, atLeast: facts });
  report({ measure: `${title}: cases intact`, value: intact, atLeast: cases });
  report({ measure: `${title}: median reduction, noisy`, value: noisy.median, unit: '%', atLeast: targets.noisy });
  report({ measure: `${title}: median reduction, dense`, value: dense.median, unit: '%', atLeast: targets.dense });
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
  if (fs.existsSync(ACCEPTANCE)) {
    reportScore(report, 'acceptance', path.join(ACCEPTANCE, 'shell'), { noisy: 92, dense: 30 });
    reportScore(report, 'other tools', path.join(REPOSITORY, 'test', 'fixtures', 'shell'), { noisy: 85, dense: 20 });
  } else console.log(`Facts and reduction are not measured: ${ACCEPTANCE} is missing.`);
  reportStartUp(report, folder, options);
  reportThroughput(report, folder, options);
}
