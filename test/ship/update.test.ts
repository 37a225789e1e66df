import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { VERSION } from '../../src/base/version.ts';
import { downloadVerified, latestReleaseUrl, readRelease } from '../../src/update/release.ts';
import { replaceExecutable } from '../../src/update/replace.ts';
import { trusted } from '../support/code-server.ts';
import { checksumOf, releaseServer } from '../support/release-server.ts';
import { runAsync } from '../support/run-async.ts';
import { binOf, REPOSITORY, sandbox, writeTree } from '../support/sandbox.ts';

const update = (box, args, env = {}, bin = binOf('reliary')) =>
  runAsync(box, process.execPath, [bin, 'update', ...args], env);

describe('the command', () => {
  test("has no source of its own, and takes none from a project's settings", async () => {
    const { url, asked } = await releaseServer('v99.0.0');
    const box = trusted({ 'a.py': 'x = 1\n' });
    box.write({ '.reliary/config.json': JSON.stringify({ updateSource: url }) });
    expect(await update(box, [])).toMatchObject({ status: 1, stderr: expect.stringContaining('No update source') });
    expect(box.reliary(['config', 'updateSource']).stdout).toContain('default');
    expect(box.reliary(['config', '--local', 'updateSource', url]).stderr).toContain('A project cannot set');
    expect(asked).toEqual([]);
  });

  test.each([
    ['v99.0.0', 2, 'available'],
    [`v${VERSION}`, 0, 'current'],
    [`${VERSION}-rc.1`, 0, 'current'],
    ['v0.0.1', 0, 'current'],
  ])('--check with the release %s exits with %i and downloads nothing', async (tag, status, state) => {
    const { url, asked } = await releaseServer(tag, { 'rely-workbench-99.0.0.tgz': '' });
    const box = sandbox();
    box.reliary(['config', 'updateSource', url]);
    const result = await update(box, ['--check', '--json']);
    expect([result.status, JSON.parse(result.stdout).state, asked]).toEqual([status, state, ['/latest']]);
  });

  test('tells an npm install its command', async () => {
    const { url, origin, asked } = await releaseServer('v99.0.0', { 'rely-workbench-99.0.0.tgz': '' });
    const box = sandbox();
    const filter = (file) => !/\.node$|compiled$/.test(file);
    for (const name of ['bin', 'dist']) {
      fs.cpSync(path.join(REPOSITORY, name), path.join(box.base, name), { recursive: true, filter });
    }
    const result = await update(box, [], { RELIARY_UPDATE_SOURCE: url }, path.join(box.base, 'bin', 'reliary.js'));
    expect(result.stdout).toContain(`\nnpm install -g ${origin}/get/rely-workbench-99.0.0.tgz\n`);
    expect([result.status, asked]).toEqual([2, ['/latest']]);
  });

  test('names what is wrong with a source', async () => {
    const { url, origin } = await releaseServer('nightly', { page: '<html>' });
    const box = sandbox();
    for (const [source, message] of [
      [url, 'is not a version'],
      [`${origin}/files/page`, "not a release in GitHub's format"],
      [`${origin}/files/none`, 'answered 404'],
      ['two words', 'neither OWNER/REPOSITORY nor an address'],
    ]) {
      const result = await update(box, ['--check'], { RELIARY_UPDATE_SOURCE: source });
      expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    }
  });
});

describe('a download', () => {
  const get = async (files) =>
    downloadVerified(fetch, await readRelease(fetch, (await releaseServer('v2.0.0', files)).url), 'rely');
  const checksum = { 'rely.sha256': checksumOf('rely', 'new') };
  const cutOff = (response) => response.writeHead(200, { 'content-length': 9 }).write('n', () => response.destroy());
  const loop = (response) => response.writeHead(302, { location: '/get/rely' }).end();

  test('that matches its checksum is given', async () => {
    expect(String(await get({ rely: 'new', ...checksum }))).toBe('new');
  });

  test.each([
    ['has other bytes', { rely: 'other', ...checksum }, 'SHA-256'],
    ['has an empty checksum', { rely: 'new', 'rely.sha256': '' }, 'SHA-256'],
    ['has no checksum', { rely: 'new' }, 'no file rely.sha256'],
    ['is not there for this machine', checksum, 'no file rely.'],
    ['is cut off', { rely: cutOff, ...checksum }, 'could not be read'],
    ['redirects for ever', { rely: loop, ...checksum }, 'redirects more than'],
  ])('that %s is refused', (_, files, message) => expect(get(files)).rejects.toThrow(message));

  test('never leaves https', async () => {
    const asked = [];
    const mock = async (url) => (asked.push(url), Response.redirect('http://mirror.invalid/latest'));
    await expect(readRelease(mock, latestReleaseUrl('some/project'))).rejects.toThrow('not an https address');
    expect(asked).toEqual(['https://api.github.com/repos/some/project/releases/latest']);
  });
});

describe.skipIf(process.platform === 'win32')('an executable', () => {
  const program = (version) => Buffer.from(`#!/bin/sh\necho reliary ${version}\n`);
  function installed() {
    const { project } = sandbox();
    writeTree(project, { reliary: program('1.0.0') });
    fs.chmodSync(path.join(project, 'reliary'), 0o750);
    return path.join(project, 'reliary');
  }
  const stateOf = (file) => [fs.readFileSync(file), fs.statSync(file).mode & 0o777, fs.readdirSync(path.dirname(file))];

  test('is replaced, keeping its permissions', () => {
    const file = installed();
    replaceExecutable(file, program('2.0.0'), '2.0.0');
    expect(stateOf(file)).toEqual([program('2.0.0'), 0o750, ['reliary']]);
  });

  test.each([program('1.5.0'), Buffer.from('#!/bin/sh\nexit 1\n')])(
    'stays when the new one fails its trial',
    (bytes) => {
      const file = installed();
      expect(() => replaceExecutable(file, bytes, '2.0.0')).toThrow('is unchanged');
      expect(stateOf(file)).toEqual([program('1.0.0'), 0o750, ['reliary']]);
    },
  );
});
