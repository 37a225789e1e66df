// Each catalog server that npm or conda-forge has is installed outside the repository, then started with no network.
// It needs Linux, for `unshare`, and micromamba.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { binOf } from '../support/sandbox.ts';
import { project } from '../workspace/support.ts';

const FOLDER = process.env.RELY_CATALOG ?? path.join(os.homedir(), '.cache', 'rely-catalog');
const run = (command, ...args) => execFileSync(command, args, { cwd: os.tmpdir(), encoding: 'utf8' }).trim();

/** Fills a cache from which the entry's own `npx` line runs. */
function fromNpm({ args }) {
  const cache = path.join(FOLDER, 'npm');
  run('npm', 'exec', '--yes', `--cache=${cache}`, `--package=${args[1]}`, '--', 'node', '--version');
  const settings = { cache, offline: true, registry: run('npm', 'config', 'get', 'registry') };
  return { env: Object.entries(settings).map(([name, value]) => `npm_config_${name}=${value}`) };
}

function fromConda(...packages) {
  const prefix = path.join(FOLDER, packages[0]);
  if (!fs.existsSync(prefix)) run('micromamba', 'create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages);
  return { programs: path.join(prefix, 'bin') };
}

/** How to get each, a tool that it must have, and where one needs no browser or network, a call and its answer. */
const SERVERS = {
  'chrome-devtools': [fromNpm, 'list_console_messages'],
  // `uvx` would get it from PyPI, so conda-forge's program stands in for that line.
  fetch: [() => ({ ...fromConda('mcp-server-fetch', 'mcp<2'), command: 'mcp-server-fetch' }), 'fetch'],
  filesystem: [fromNpm, 'list_directory', ['path=.'], 'main.go'],
  gopls: [() => fromConda('gopls', 'go-nocgo'), 'go_search', ['query=greet'], 'main.go'],
  memory: [fromNpm, 'read_graph', [], 'entities'],
  playwright: [fromNpm, 'browser_navigate'],
  reliary: [() => ({}), 'reliary_search', ['query=greet'], 'main.go'],
};

test.each(Object.entries(SERVERS))('%s starts with no network', (name, [get, tool, args, answer]) => {
  const box = project({
    'go.mod': 'module demo\n',
    'main.go': 'package main\n\nfunc greet() {}\n\nfunc main() { greet() }\n',
  });
  const { entry, skills } = box.json('mcp', 'catalog').servers.find((each) => each.name === name);
  const { env = [], programs = '', command } = get(entry);
  box.ok('mcp', 'install', name, '--scope', 'project', ...env.flatMap((pair) => ['--env', pair]));
  if (command) box.ok('mcp', 'add', name, '--scope', 'local', '--', command);
  if (name === 'reliary') box.reliary(['trust']);

  // The host that this starts is cut off too, and so are its servers.
  function offline(...words) {
    const PATH = [box.env.PATH, programs].join(path.delimiter);
    const { status, stdout, stderr } = box.run(
      'unshare',
      ['-rn', process.execPath, binOf('reliant'), 'mcp', ...words],
      { env: { PATH }, timeout: 200_000 },
    );
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }
  onTestFinished(() => void box.ok('stop'));
  const [{ tools, warnings }] = JSON.parse(offline('test', name, '--json')).servers;
  const names = tools.map((each) => each.name);
  expect([names, warnings]).toEqual([expect.arrayContaining([tool]), []]);
  if (args) expect(offline('call', name, tool, ...args)).toContain(answer);
  for (const skill of skills) {
    const mentioned = box.ok('skill', 'load', skill).match(/(?<=`)(?:browser|go|reliary)_[a-z]\w*(?=`)/g);
    expect(names).toEqual(expect.arrayContaining(mentioned));
  }
});
