import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { matchesAny } from '../../../src/code/change/warrant/contract.ts';
import { parseContract } from '../../../src/code/change/warrant/read-contract.ts';
import { judgeChange } from '../../../src/code/change/warrant/judge.ts';
import { codeServer } from '../../support/code-server.ts';
import { committed, comparisonOf } from './revision-support.ts';

const LIB = 'def _helper():\n    return 1\n\ndef old(a):\n    return _helper() + a\n';
const FILES = { 'src/lib.py': LIB, 'src/app.py': 'from lib import old\nold(1)\n' };
const HALF_RENAMED = { 'src/lib.py': LIB.replace('old', 'new') };
const RENAMED = { ...HALF_RENAMED, 'src/app.py': 'from lib import new\nnew("old")  # old\n' };
const RENAME = { kind: 'rename', from: 'old', to: 'new' };
const contractOf = (conditions, more = {}) => JSON.stringify({ version: 1, conditions, ...more });

describe('a condition', () => {
  // prettier-ignore
  test.each([
    [RENAME, RENAMED, 'closed', []],
    [RENAME, HALF_RENAMED, 'open', ['src/app.py:1', 'src/app.py:2']],
    [{ ...RENAME, to: 'newer' }, RENAMED, 'open', []],
    [{ ...RENAME, scope: 'src/lib.py' }, HALF_RENAMED, 'closed', []],
    [{ ...RENAME, scope: ['scr'] }, HALF_RENAMED, 'indeterminate', []],
    [{ kind: 'remove', name: 'old' }, RENAMED, 'closed', []],
    [{ kind: 'remove', name: 'old' }, { ...RENAMED, 'b.py': 'def g(old):\n    return old\n' }, 'open', ['b.py:1', 'b.py:2']],
    [{ kind: 'remove', name: 'lib.old' }, { ...RENAMED, 'b.py': 'def g(old):\n    return old\n' }, 'closed', []],
    [{ kind: 'remove', name: 'lib.old' }, HALF_RENAMED, 'open', ['src/app.py:1', 'src/app.py:2']],
    [{ kind: 'remove', name: 'odl' }, RENAMED, 'indeterminate', []],
    [{ kind: 'remove', name: 'lbi.old' }, HALF_RENAMED, 'indeterminate', []],
    [{ ...RENAME, from: 'odl' }, HALF_RENAMED, 'indeterminate', []],
    [{ kind: 'add', name: 'new' }, RENAMED, 'closed', []],
    [{ kind: 'add', name: 'new' }, { 'b.py': 'new()\n' }, 'open', []],
    [{ kind: 'signature', name: 'old', arity: 1 }, {}, 'closed', []],
    [{ kind: 'signature', name: 'old', arity: 1 }, { 'b.py': 'def old(a, b=1): pass\n' }, 'open', ['b.py:1']],
    [{ kind: 'signature', name: 'old', arity: 1 }, { 'b.py': 'def old(*a): pass\n' }, 'indeterminate', ['b.py:1']],
    [{ kind: 'signature', name: 'absent', arity: 1 }, {}, 'open', []],
    [{ kind: 'no_new_dead' }, RENAMED, 'closed', []],
    [{ kind: 'no_new_dead' }, { 'src/lib.py': LIB.replace('_helper() + ', '') }, 'open', ['src/lib.py:1']],
    [{ kind: 'no_new_dead' }, { 'src/app.py': 'print(1)\n' }, 'open', ['src/lib.py:4']],
    [{ kind: 'files', within: ['src'] }, RENAMED, 'closed', []],
    [{ kind: 'files', within: ['src/*.py'] }, { ...RENAMED, 'src/a.png': '\0' }, 'open', ['src/a.png:0']],
  ])('%j is %#', (condition, changes, verdict, places) => {
    const [judged] = judgeChange(comparisonOf(FILES, changes), parseContract(contractOf([condition]), 'c')).conditions;
    expect([judged.verdict, judged.evidence.map(({ file, line }) => `${file}:${line}`)]).toEqual([verdict, places]);
  });
});

test.each([
  ['src', 'src/a.py', true],
  ['src', 'src2/a.py', false],
  ['*.py', 'src/a.py', true],
  ['src/**', 'src/x/a.py', true],
  ['src/**/*.py', 'src/a.py', true],
  ['caf\u00e9', 'cafe\u0301/a.py', true],
  ['ab*ba', 'aba', false],
])('the path %s against %s', (pattern, file, matches) => {
  expect(matchesAny([pattern], file)).toBe(matches);
});

test.each([
  ['{"version": 1,\n"conditions": [}', 'line 2'],
  ['[]', 'expected an object'],
  ['{"version": 2, "conditions": []}', '"version"'],
  [contractOf([], { strict: true }), '"strict" is not a field'],
  [contractOf([{ kind: 'remove', name: '`old`' }]), 'must be one name'],
  [contractOf([{ kind: 'remove', name: 'old.' }]), 'must be one name'],
  [contractOf([{ kind: 'move' }]), 'conditions[0], "kind" must be one of'],
  [contractOf([RENAME, { kind: 'rename', from: 'a' }]), 'conditions[1], "to" is missing'],
  [contractOf([{ kind: 'signature', name: 'a', arity: -1 }]), '"arity"'],
  [contractOf([{ kind: 'files', within: ['*/a/*'] }]), 'one *'],
])('the malformed contract %s is refused', (text, cause) => {
  expect(() => parseContract(text, 'c.json')).toThrow(cause);
});

describe('the command', () => {
  function warrant(box, ...args) {
    const { status, stdout, stderr } = box.reliary(['warrant', ...args]);
    return { status, stderr, stdout, certificate: stdout.startsWith('{') ? JSON.parse(stdout) : undefined };
  }

  test('stays open until the last reference is mended, with a fresh answer each time', () => {
    const box = committed(FILES);
    box.reliary(['trust']);
    box.write(HALF_RENAMED);
    const open = warrant(box);
    expect(open.status).toBe(1);
    expect(open.stderr).toContain('src/app.py:2:1 old (src/lib.py:4) was renamed to new');
    const { certificate_sha256: checksum, ...rest } = open.certificate;
    expect(checksum).toBe(createHash('sha256').update(JSON.stringify(rest)).digest('hex'));
    expect(warrant(box).stdout).toBe(open.stdout);
    box.write(RENAMED);
    expect(warrant(box).status).toBe(0);
  });

  test('gives the same certificate from the working tree, from commits and without the cache', () => {
    const box = committed(FILES);
    box.write({ ...RENAMED, '../c.json': `\uFEFF${contractOf([RENAME])}` });
    const first = warrant(box, '--contract', '../c.json', '--no-cache');
    expect(first.status).toBe(0);
    expect(fs.existsSync(path.join(box.project, '.reliary'))).toBe(false);
    box.commit();
    expect(warrant(box, '--contract', '../c.json', '--base', 'HEAD~1', '--head', 'HEAD').stdout).toBe(first.stdout);
  });

  test('a removal that no condition names keeps it open, and its own files are no change', () => {
    const box = committed(FILES);
    box.write({ ...RENAMED, 'c.json': contractOf([{ kind: 'files', within: ['src/'] }]) });
    for (let round = 0; round < 2; round++)
      expect(warrant(box, '--contract', 'c.json', '--cert', 'cert.json')).toMatchObject({
        status: 1,
        stdout: expect.stringContaining('src/lib.py:4 old'),
      });
    expect(JSON.parse(box.read('cert.json'))).toMatchObject({
      conditions: [{ verdict: 'closed' }],
      delta: { unclaimed_added: [{ symbol: 'new' }], unclaimed_removed: [{ symbol: 'old' }], files_added: [] },
    });
  });

  test('is never closed about what it could not read', () => {
    const box = committed({
      ...FILES,
      'logo.png': '\0old',
      '.env': 'old=hunter2\n',
      'src/wide.py': Buffer.from('import lib\nlib.old(1)\n', 'utf16le'),
    });
    expect(warrant(box).status).toBe(0);
    expect(warrant(box, '--strict-unseen').status).toBe(3);
    box.write({ ...RENAMED, '../c.json': contractOf([RENAME], { allow_unseen: ['src/wide.py'] }) });
    const { status, certificate, stdout } = warrant(box);
    expect(status).toBe(3);
    expect(certificate.unseen.filter(({ blocks }) => blocks)).toMatchObject([
      { path: 'src/wide.py', reason: 'binary' },
    ]);
    expect(stdout).not.toContain('hunter2');
    expect(warrant(box, '--contract', '../c.json')).toMatchObject({
      status: 0,
      certificate: { waived_unseen: [{ path: 'src/wide.py' }] },
    });
  });

  test('sees a caller that a sparse checkout leaves out', () => {
    const box = committed({ 'lib.py': LIB, 'far/app.py': FILES['src/app.py'] });
    box.git('sparse-checkout', 'set', 'near');
    box.write({ 'lib.py': HALF_RENAMED['src/lib.py'] });
    expect(warrant(box)).toMatchObject({ status: 1, certificate: { delta: { files_removed: [] } } });
  });

  test('tells apart two files of one size and checksum', () => {
    // Flipping the bits of CRC-32's own polynomial leaves the checksum as it was.
    const caller = Buffer.from('import lib\nlib.old(1)\n#pppppp\n');
    const at = caller.indexOf('d(1)');
    const harmless = Buffer.from(caller);
    [0x41, 0x06, 0x71, 0xdb, 0x01].forEach((bits, index) => (harmless[at + index] ^= bits));
    expect(crc32(harmless)).toBe(crc32(caller));

    const box = committed({ 'src/lib.py': LIB, 'src/app.py': harmless });
    box.write(HALF_RENAMED);
    expect(warrant(box).status).toBe(0);
    box.commit({ 'src/lib.py': LIB, 'src/app.py': caller });
    box.write(HALF_RENAMED);
    expect(warrant(box).status).toBe(1);
    box.write({ '../other/src/lib.py': HALF_RENAMED['src/lib.py'], '../other/src/app.py': harmless });
    expect(warrant(box, '--base', '../other').certificate.delta.files_changed).toEqual(['src/app.py']);
  });

  test('does not believe an entry of the cache that it did not write', () => {
    const box = committed(FILES);
    box.write(HALF_RENAMED);
    warrant(box);
    const [entry] = fs
      .readdirSync(path.join(box.project, '.reliary/warrant'))
      .map((name) => `.reliary/warrant/${name}`);
    box.write({ [entry]: box.read(entry).replaceAll('"open"', '"closed"') });
    expect(warrant(box).status).toBe(1);
  });

  test.each([
    [['--base', 'nope'], '"nope"'],
    [['--contract', 'absent.json'], 'absent.json'],
    [['--contract', 'src/lib.py'], 'lib.py is malformed'],
    [['--no-such-flag'], '--no-such-flag'],
  ])('an error is exit 2: %j', (args, cause) => {
    expect(warrant(committed(FILES), ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

test('the MCP tool judges the working tree as it is now', async () => {
  const box = committed(FILES);
  box.reliary(['trust']);
  const { client, ask, call } = await codeServer(box, { env: { RELIARY_FULL_MENU: '1' } });
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('reliary_warrant');
  box.write(HALF_RENAMED);
  expect(await ask('warrant', {})).toMatch(/^OPEN[^]*src\/app\.py:2:1/);
  box.write(RENAMED);
  expect(await ask('warrant', { contract: contractOf([RENAME]) })).toMatch(/^CLOSED/);
  expect(await call('warrant', { base: 'nope' })).toMatchObject({ isError: true });
});
