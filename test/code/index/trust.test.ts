import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { trustedRoot } from '../../../src/workspace/project.ts';
import { codeServer, trusted } from '../../support/code-server.ts';
import { sandbox, writeTree } from '../../support/sandbox.ts';
import { filesWith, manyFiles } from './support.ts';

const FILES = { 'src/a.js': 'function needle() {}\n' };
const indexOf = (box) => path.join(box.project, '.reliary/index.sqlite');

function expectRebuilt(box, fault) {
  expect(box.reliary(['search', 'needle'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('src/a.js'),
    stderr: expect.stringContaining(`was ${fault}, so it was rebuilt`),
  });
  expect(box.reliary(['search', 'needle']).stderr).toBe('');
}

test('trust writes an index that git does not see', () => {
  const box = sandbox(FILES);
  box.git('init', '-q');
  expect(box.reliary(['trust', '.'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Indexed 1 file'),
    stderr: '',
  });
  expect(fs.readdirSync(path.join(box.project, '.reliary'))).toEqual(['.gitignore', 'index.sqlite']);
  expect(box.git('status', '--porcelain')).toBe('?? src/\n');
  expect(trustedRoot(path.join(box.project, 'src'), box.env)).toBe(box.project);
});

test.each([['index'], ['search', 'needle'], ['reindex-file', 'src/a.js']])(
  '%s without an index exits with 2 and names trust',
  (...args) => {
    const box = sandbox(FILES);
    writeTree(box.base, { '.reliary/config.json': '{}' });
    expect(box.reliary(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('reliary trust') });
  },
);

test('trust fails for a path that is no folder', () => {
  const box = sandbox(FILES);
  expect(box.reliary(['trust', 'nowhere'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('does not exist'),
  });
  expect(box.reliary(['trust', 'src/a.js'])).toMatchObject({ status: 1, stderr: expect.stringContaining('is a file') });
});

test('the home folder, and any above it, needs --yes', () => {
  const box = sandbox();
  for (const folder of [box.home, box.base])
    expect(box.reliary(['trust', folder])).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  expect(fs.readdirSync(box.home)).toEqual([]);
  expect(box.reliary(['trust', box.home, '--yes']).status).toBe(0);
});

test('an index that came with a clone is rebuilt, and earns no trust', () => {
  const box = sandbox();
  fs.cpSync(trusted(FILES).project, box.project, { recursive: true });
  expectRebuilt(box, 'foreign');
  expect(trustedRoot(box.project, box.env)).toBeUndefined();
});

test('a link in place of the state folder or the index steers no write', () => {
  const box = sandbox(FILES);
  writeTree(box.home, { 'other/index.sqlite': 'precious' });
  fs.symlinkSync(path.join(box.home, 'other'), path.join(box.project, '.reliary'));
  expect(box.reliary(['search', 'needle'])).toMatchObject({ status: 1, stderr: expect.stringContaining('is a link') });
  fs.unlinkSync(path.join(box.project, '.reliary'));
  box.reliary(['trust']);
  fs.rmSync(indexOf(box));
  fs.symlinkSync(path.join(box.home, 'other/index.sqlite'), indexOf(box));
  expectRebuilt(box, 'foreign');
  expect(fs.readFileSync(path.join(box.home, 'other/index.sqlite'), 'utf8')).toBe('precious');
});

test.each([
  ['from another version', "UPDATE meta SET format = '0.0'"],
  ['foreign', 'PRAGMA application_id = 7'],
  ['damaged', 'DROP TABLE buckets'],
  ['damaged', 'DELETE FROM manifests'],
  ['damaged', 'UPDATE buckets SET data = zeroblob(length(data))'],
  ['damaged', 'UPDATE facts SET data = zeroblob(length(data))'],
])('an index that is %s (%s) is rebuilt', (fault, harm) => {
  const box = trusted(FILES);
  const database = new DatabaseSync(indexOf(box));
  database.exec(harm);
  database.close();
  expectRebuilt(box, fault);
});

test('an index that was cut short or overwritten is rebuilt, also under a running server', async () => {
  const box = trusted({ ...manyFiles(50, 'other'), ...FILES });
  fs.truncateSync(indexOf(box), 50_000);
  expectRebuilt(box, 'damaged');
  const server = await codeServer(box);
  await server.ask('search', { query: 'other' });
  fs.writeFileSync(indexOf(box), 'not a database'.repeat(500));
  expect(await server.ask('search', { query: 'needle' })).toMatch(
    /src\/a.js[^]*was damaged, so it was rebuilt.\n\[idx:/,
  );
  expect(filesWith(box, 'needle')).toEqual(['src/a.js']);
});

test('trust mends the empty .gitignore that a full disk leaves', () => {
  const box = sandbox({ 'a.js': 'a();\n', '.reliary/.gitignore': '' });
  expect(box.reliary(['trust']).status).toBe(0);
  expect(box.read('.reliary/.gitignore')).toBe('*\n');
});

test('trust names the next step when it cannot write', () => {
  const box = sandbox({ 'a.js': 'a();\n' });
  fs.writeFileSync(path.join(box.home, '.reliary'), '');
  expect(box.reliary(['trust'])).toMatchObject({ status: 1, stderr: expect.stringContaining("folder's permissions") });
});
