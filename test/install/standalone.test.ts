import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { VERSION } from '../../src/base/version.ts';
import { executableName } from '../../src/update/names.ts';
import { checksumOf, releaseServer } from '../support/release-server.ts';
import { runAsync } from '../support/run-async.ts';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';
import { expectWorkingInstall, onlyPrograms, succeed } from './support.ts';

const BUILT = path.join(REPOSITORY, 'release', executableName(VERSION));

beforeAll(() => void execFileSync(process.execPath, [path.join(REPOSITORY, 'scripts', 'build-binary.mjs')]));

/** A sandbox with no Node on its PATH, and both commands as links to `file`. */
function installedAs(name) {
  const box = sandbox();
  const file = path.join(box.base, 'my programs', name);
  fs.cpSync(BUILT, file);
  box.env.PATH = onlyPrograms(box);
  for (const program of ['reliary', 'reliant']) fs.symlinkSync(file, path.join(box.env.PATH, program));
  return { box, file };
}

test('the checksum is that of the executable', () => {
  expect(fs.readFileSync(`${BUILT}.sha256`, 'utf8')).toBe(checksumOf(path.basename(BUILT), fs.readFileSync(BUILT)));
});

test.each(['reliary', path.basename(BUILT)])('works with no Node, saved as %s', (name) =>
  expectWorkingInstall(installedAs(name).box),
);

test('unpacks SQLite again when its copy is damaged', () => {
  const { box } = installedAs('reliary');
  const folder = path.join((box.env.XDG_CACHE_HOME = box.home), 'rely', VERSION);
  succeed(box, 'reliary', ['trust']);
  fs.truncateSync(path.join(folder, fs.readdirSync(folder)[0]), 1000);
  succeed(box, 'reliary', ['index']);
});

test('replaces itself, but only with a release that is sound', async () => {
  const { box, file } = installedAs('reliary');
  const [name, fresh] = [executableName('99.0.0'), '#!/bin/sh\necho reliary 99.0.0\n'];
  async function updateTo(bytes, stated = bytes) {
    const { url } = await releaseServer('v99.0.0', { [name]: bytes, [`${name}.sha256`]: checksumOf(name, stated) });
    const { status, stderr } = await runAsync(box, 'reliary', ['update'], { RELIARY_UPDATE_SOURCE: url });
    expect(fs.readdirSync(path.dirname(file))).toEqual(['reliary']);
    return [status, stderr, succeed(box, 'reliary', ['--version']).trim()];
  }
  const refused = (why) => [1, expect.stringContaining(why), `reliary ${VERSION}`];
  expect(await updateTo(fresh, 'other bytes')).toEqual(refused('SHA-256'));
  expect(await updateTo(fs.readFileSync(BUILT))).toEqual(refused('does not run here as version 99.0.0'));
  expect(await updateTo(fresh)).toEqual([0, 'Downloading Rely 99.0.0.\n', 'reliary 99.0.0']);
});
