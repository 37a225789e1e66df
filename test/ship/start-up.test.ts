import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { VERSION } from '../../src/base/version.ts';
import { parseCommandLine } from '../../src/cli/parse.ts';
import { chooseDirectly } from '../../src/cli/run.ts';
import { MAX_COMPILED_BYTES } from '../../src/launch/chunks.ts';
import { REPOSITORY, sandbox, writeTree } from '../support/sandbox.ts';
import { reliant } from '../../src/cli/reliant/program.ts';
import { reliary } from '../../src/cli/reliary/program.ts';

test.each([reliary, reliant])('a line of $name means the same with and without the parser', (program) => {
  const names = program.groups.flatMap((group) => group.commands.map((command) => command.name));
  const lines = names.flatMap((name) =>
    [[], ['a'], ['a', 'b c'], ['a', '', 'c'], ['a', '-q']].map((args) => [name, ...args]),
  );
  const direct = lines.filter((line) => chooseDirectly(program, line));
  expect(direct.length).toBeGreaterThan(5);
  for (const line of direct)
    expect(chooseDirectly(program, line), line.join(' ')).toEqual(parseCommandLine(program, line));
});

test("the hooks' bundle is small enough to be compiled ahead", () => {
  expect(fs.statSync(path.join(REPOSITORY, 'dist', 'reliary-hook.js')).size).toBeLessThan(MAX_COMPILED_BYTES);
});

/** The launcher with a program of two chunks. */
function launcher() {
  const box = sandbox();
  const dist = path.join(box.base, 'dist');
  writeTree(dist, {
    'launch.js': fs.readFileSync(path.join(REPOSITORY, 'dist', 'launch.js')),
    'start.js': "require('./launch.js').launch('main')",
    'main.js':
      "if (process.argv[2]) require('node:v8').setFlagsFromString(process.argv[2]); console.log(require('./word.js').get())",
    'word.js': "exports.get = () => 'old'",
  });
  const entry = (base) => path.join(base, `node-${process.versions.node}-${process.arch}`, 'word.js.v8');
  const run = (args = [], options = {}) =>
    box.run(process.execPath, [path.join(dist, 'start.js'), ...args], options).stdout;
  return { box, dist, run, entry, own: entry(path.join(dist, 'compiled')) };
}

test('compiled code is written once, and never outlives its source', () => {
  const { dist, run, own } = launcher();
  expect(run()).toBe('old\n');
  const { ino, mtimeMs } = fs.statSync(own);
  expect(run()).toBe('old\n');
  expect(fs.statSync(own)).toMatchObject({ ino, mtimeMs });
  writeTree(dist, { 'word.js': "exports.get = () => 'new'" });
  expect([run(), run()]).toEqual(['new\n', 'new\n']);
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, 100)],
  ['of another V8', (bytes) => Buffer.from(bytes).fill(7, 4, 8)],
])('compiled code that is %s is replaced', (_, spoil) => {
  const { run, own } = launcher();
  run();
  const spoilt = spoil(fs.readFileSync(own));
  fs.writeFileSync(own, spoilt);
  expect(run()).toBe('old\n');
  expect(fs.readFileSync(own)).not.toEqual(spoilt);
});

test('a chunk that an update took away is named, with the next step', () => {
  const { box, dist } = launcher();
  fs.rmSync(path.join(dist, 'word.js'));
  expect(box.run(process.execPath, [path.join(dist, 'start.js')]).stderr).toContain(
    'word.js is gone: Rely was updated',
  );
});

test('a run with other V8 flags saves no compiled code', () => {
  const { run, own } = launcher();
  expect(run([], { env: { NODE_OPTIONS: '--max-semi-space-size=2' } })).toBe('old\n');
  expect(run(['--expose-gc'])).toBe('old\n');
  expect(fs.existsSync(own)).toBe(false);
});

test.skipIf(process.platform === 'win32')("a read-only install uses the user's cache folder, or none", () => {
  const { box, dist, run, entry } = launcher();
  const cache = path.join(box.base, 'cache');
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  fs.chmodSync(box.base, 0o777);
  fs.chmodSync(dist, 0o555);
  const outputs = [path.join(dist, 'cache'), cache, cache].map((XDG_CACHE_HOME) =>
    run([], { ...user, env: { XDG_CACHE_HOME } }),
  );
  fs.chmodSync(dist, 0o755);
  expect(outputs).toEqual(['old\n', 'old\n', 'old\n']);
  expect(fs.existsSync(entry(path.join(cache, 'rely', VERSION)))).toBe(true);
});
