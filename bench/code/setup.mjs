// What the suites about code share: private copies of the corpora, and the contenders.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { npmPeer } from '../gateway/peers.mjs';
import { offered, RELIARY, runProgram, scratchFolder } from '../measure.mjs';
import { DEFAULT_SET, ensureCorpus, readManifest, readTruth } from '../scorers/corpus.mjs';
import { connect } from '../scorers/mcp-client.mjs';

const manifest = readManifest(DEFAULT_SET);
const scratch = scratchFolder();

/** The corpora that have truth. `RELY_BENCH_CORPORA=tokio,linux` narrows every suite to those. */
export const SCORED = Object.keys(manifest).filter((name) => !manifest[name].probes);
export function isChosen(name) {
  offered.add(name);
  return process.env.RELY_BENCH_CORPORA?.split(',').includes(name) ?? true;
}

export const ENV = {
  ...process.env,
  HOME: path.join(scratch, 'home'),
  RELIARY_ROOT: undefined,
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DAEMON: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
};
fs.mkdirSync(ENV.HOME);

/** A copy of a corpus with no index, and its files in the page cache. */
export function copyOf(name) {
  const copy = path.join(scratch, 'corpora', name);
  if (!fs.existsSync(copy)) {
    fs.mkdirSync(copy, { recursive: true });
    execFileSync('sh', [
      '-c',
      'tar -cf - -C "$0" --exclude=./.reliary . | tar -xf - -C "$1"',
      ensureCorpus(name),
      copy,
    ]);
    execFileSync('sync', [copy, '--file-system']);
  }
  for (const index of ['.reliary', '.codegraph']) fs.rmSync(path.join(copy, index), { recursive: true, force: true });
  return copy;
}

export const truthOf = (name) => readTruth(DEFAULT_SET, name);
export const definitionsOf = (name) => truthOf(name).definitions;

/** The names whose callers are asked for, and other names to warm a server up with. */
export function questionsOf(name) {
  const truth = manifest[name].probes ? undefined : truthOf(name);
  const timed = manifest[name].probes ?? truth.callers.map((question) => question.name);
  const others = [...new Set(truth?.definitions.map((definition) => definition.name))].filter(
    (each) => !timed.includes(each),
  );
  return { timed, warmUp: others.slice(0, 200) };
}

/** One run's wall time in seconds, peak memory in MB, and output. It needs GNU time. */
export function measureRun([command, ...args], cwd) {
  const started = performance.now();
  const result = runProgram('/usr/bin/time', ['-f', '%M', command, ...args], { cwd, env: ENV });
  const seconds = (performance.now() - started) / 1000;
  if (result.status !== 0) throw new Error(`${command}: ${result.stderr}`);
  return { seconds, megabytes: (Number(result.stderr.trim().split('\n').at(-1)) * 1024) / 1e6, stdout: result.stdout };
}

async function serve([command, ...args], cwd, tool, argumentsOf) {
  const client = await connect(command, args, { cwd, env: ENV });
  async function callers(name) {
    const started = performance.now();
    const { text, isError } = await client.callTool(tool, argumentsOf(name));
    if (isError) throw new Error(`${tool} ${name}: ${text}`);
    return { ms: performance.now() - started, text };
  }
  return { ...client, callers };
}

export const reliary = {
  index: (root) => measureRun([process.execPath, RELIARY, 'trust', '--json'], root),
  serve: (root, more = { include_tests: true, limit: 1000 }) =>
    serve([process.execPath, RELIARY, 'mcp'], root, 'reliary_find_references', (name) => ({
      name,
      usage_only: true,
      ...more,
    })),
};

const codegraphCommand = () => [
  process.execPath,
  path.join(npmPeer('@colbymchenry/codegraph', '1.6.1'), 'npm-shim.js'),
];

export const codegraph = {
  index: (root) => measureRun([...codegraphCommand(), 'init', '--yes'], root),
  serve: (root) =>
    serve([...codegraphCommand(), 'serve', '--mcp'], root, 'codegraph_callers', (symbol) => ({ symbol })),
};

export const ctags = {
  index(root) {
    const tags = path.join(scratch, 'tags');
    const run = measureRun(['ctags', '-R', '-f', tags, '.'], root);
    const { size } = fs.statSync(tags);
    fs.rmSync(tags);
    return { ...run, size };
  },
};
