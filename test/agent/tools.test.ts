import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isSecretFile } from '../../src/agent/tools/secret-files.ts';
import { bounded } from '../../src/agent/tools/tool.ts';
import { isAlive } from '../host/support.ts';
import { loopback } from '../support/mock-model.ts';
import { writeTree } from '../support/sandbox.ts';
import { toolBox } from './support.ts';

const onPosix = describe.skipIf(process.platform === 'win32');
const bytesOf = (box, name) => fs.readFileSync(path.join(box.project, name));
const numbers = (count) => Array.from({ length: count }, (_, index) => `${index + 1}\n`).join('');

onPosix('the edge of the project', () => {
  test.each(['../home/x', 'out/x', 'dead', 'sub/../../home/x'])('%s is refused by every tool', async (name) => {
    const box = toolBox();
    writeTree(box.home, { x: 'private' });
    fs.symlinkSync(box.home, path.join(box.project, 'out'));
    fs.symlinkSync(path.join(box.home, 'new'), path.join(box.project, 'dead'));
    const inputs = {
      view: {},
      write: { content: '' },
      edit: { old_string: 'p', new_string: '' },
      grep: { pattern: 'p' },
      glob: { pattern: '*' },
    };
    for (const [tool, input] of Object.entries(inputs)) {
      await expect(box.call(tool, { path: name, ...input })).rejects.toThrow('outside the project');
    }
    expect(await box.call('grep', { pattern: 'private' })).toBe('0 matching lines');
    expect(box.asked).toEqual([]);
  });

  test("git's own files are not written", async () => {
    await expect(toolBox().call('write', { path: '.GIT/hooks/pre-commit', content: '' })).rejects.toThrow("git's own");
  });

  test('a secret file needs approval under any name, and no search reads it in passing', async () => {
    const box = toolBox({ '.env': 'KEY=hunter2', '.env.example': 'KEY=' });
    fs.symlinkSync('.env', path.join(box.project, 'notes.txt'));
    box.onAsk = () => Promise.reject(new Error('refused'));
    await expect(box.call('view', { path: 'notes.txt' })).rejects.toThrow('refused');
    await expect(box.call('grep', { path: '.env', pattern: 'KEY' })).rejects.toThrow('refused');
    await expect(box.call('edit', { path: '.env', old_string: 'guess', new_string: '' })).rejects.toThrow('refused');
    expect(await box.call('grep', { pattern: 'KEY' })).toBe(
      '1 matching line\n.env.example:1: KEY=\nNot searched, as it may hold secrets: .env',
    );
  });
});

test('a private key needs approval whatever its file is called', async () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n`;
  const box = toolBox({
    deploy: key,
    'shop-1234.json': JSON.stringify({ private_key: key }),
    '.env_live': 'A=1',
    'parse.py': 'START = "-----BEGIN PRIVATE KEY-----"',
  });
  box.onAsk = () => Promise.reject(new Error('refused'));
  for (const name of ['deploy', 'shop-1234.json', '.env_live'])
    await expect(box.call('view', { path: name })).rejects.toThrow('refused');
  expect(await box.call('grep', { pattern: 'AAA|A=' })).toMatch(/^0 matching lines(?:\nNot searched.*){3}$/);
  expect(await box.call('view', { path: 'parse.py' })).toContain('START');
});

test('secret files are told by name', () => {
  const secret = [
    'a/.ENV.local',
    'tls.key',
    '.ssh/work',
    'id_ed25519',
    '.reliant.local/mcp.json',
    '.aws/credentials',
    'secrets.yaml',
    '.mcp.json',
    '.reliant/mcp.json',
  ];
  const plain = [
    'src/env.ts',
    'src/secrets.ts',
    'id_rsa.pub',
    '.env.sample',
    'credentials/index.js',
    'keys.md',
    '.reliant.local/skills/a/SKILL.md',
  ];
  expect([...secret, ...plain].filter(isSecretFile)).toEqual(secret);
});

describe('view, grep and glob', () => {
  test('say what they leave out', async () => {
    const box = toolBox({ 'n.txt': numbers(3000), bin: '\0\x01', 'dir/a': '' });
    expect(await box.call('view', { path: 'n.txt', offset: 5, limit: 2 })).toBe(
      '5\t5\n6\t6\n[2994 more: go on with offset 7]',
    );
    expect(await box.call('view', { path: '.', limit: null })).toBe('1\tbin\n2\tdir/\n3\tn.txt');
    expect(await box.call('grep', { pattern: '^\\d+$' })).toMatch(/^3000 matching lines\n[^]*\n\[2850 more: /);
    await expect(box.call('view', { path: 'bin' })).rejects.toThrow('not text');
    await expect(box.call('grep', { pattern: 'a', path: 'absent' })).rejects.toThrow('no file or folder');
  });

  test('follow ignore rules, unless the ignored folder is named', async () => {
    const box = toolBox({ '.gitignore': 'dist/', 'dist/a.ts': 'Hit', 'src/my dir/b.ts': 'Hit', 'src/c.js': 'hit' });
    for (const pattern of ['*.ts', './src/**/*.ts', `${box.project}/src/*/b.ts`]) {
      expect(await box.call('glob', { pattern })).toBe('1 file\nsrc/my dir/b.ts');
    }
    expect(await box.call('glob', { pattern: 'my dir/*', path: 'src' })).toBe('1 file\nsrc/my dir/b.ts');
    expect(await box.call('grep', { pattern: 'HIT', ignore_case: true, glob: '*.js' })).toBe(
      '1 matching line\nsrc/c.js:1: hit',
    );
    expect(await box.call('grep', { pattern: 'Hit', path: 'dist' })).toBe('1 matching line\ndist/a.ts:1: Hit');
  });

  test('give up on a pattern that would never end', async () => {
    await expect(toolBox({ a: `${'a'.repeat(60)}!` }).call('grep', { pattern: '^(a+)+$' })).rejects.toThrow('too long');
  });
});

describe('edit and write', () => {
  test('change only what was named, however the file is saved', async () => {
    const box = toolBox();
    const forms = [
      (text) => Buffer.from(text),
      (text) => Buffer.from(`\uFEFF${text}`),
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    ];
    const line = fc.string({ unit: fc.constantFrom('a', ' ', '\t', 'é', '🙂', '$&', '\\') });
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...forms),
        fc.constantFrom('\n', '\r\n'),
        line,
        line,
        async (save, end, kept, fresh) => {
          box.write({ f: save([kept, 'OLD', 'TEXT', kept].join(end)) });
          await box.call('edit', { path: 'f', old_string: 'OLD\nTEXT', new_string: `${fresh}\n${fresh}` });
          expect(bytesOf(box, 'f')).toEqual(save([kept, fresh, fresh, kept].join(end)));
        },
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  test('refuse an edit that is ambiguous, misses or would damage the file', async () => {
    const box = toolBox({ f: 'a a', latin: Buffer.from('café a', 'latin1') });
    const edit = (name, old, more?) => box.call('edit', { path: name, old_string: old, new_string: 'b', ...more });
    await expect(edit('f', 'a')).rejects.toThrow('occurs 2 times');
    await expect(edit('f', 'z')).rejects.toThrow('not in f');
    await expect(edit('latin', ' a')).rejects.toThrow('would damage');
    await edit('f', 'a', { replace_all: true });
    expect([box.read('f'), box.asked]).toEqual([
      'b b',
      [{ kind: 'write', title: 'Edit f in 2 places', detail: '- a\n+ b' }],
    ]);
  });

  test("never overwrite the user's own change", async () => {
    const box = toolBox({ f: 'one' });
    await box.call('view', { path: 'f' });
    box.write({ f: 'one, mine' });
    await box.call('edit', { path: 'f', old_string: 'one', new_string: 'two' });
    await expect(box.call('write', { path: 'f', content: 'three' })).rejects.toThrow('changed since you saw it');
    box.onAsk = () => box.write({ f: 'mine again' });
    await expect(box.call('edit', { path: 'f', old_string: 'two', new_string: '2' })).rejects.toThrow(
      'changed meanwhile',
    );
    expect(box.read('f')).toBe('mine again');
  });
});

onPosix('shell', () => {
  const log = Array.from({ length: 600 }, (_, index) => `test case_${index} ... ok\n`).join('');

  test.each(['cat log', 'cd . && cat log; true', 'for f in log; do cat $f; done'])(
    'leaves %s exact',
    async (command) => {
      expect(await toolBox({ log }).call('shell', { command })).toBe(log);
    },
  );

  test('waits for what relays the output', async () => {
    expect(await toolBox().call('shell', { command: 'exec > >(sleep 0.1; cat); echo last' })).toBe('last\n');
  });

  test('ends a command that takes too long, and what one leaves behind', async () => {
    const box = toolBox();
    await expect(box.call('shell', { command: 'sleep 60', timeout_seconds: 0.2 })).rejects.toThrow(
      'Stopped after 0.2 s',
    );
    expect(isAlive(Number(await box.call('shell', { command: 'sleep 60 & echo $!' })))).toBe(false);
  });
});

describe('fetch', () => {
  test('gives a page as text, and follows a redirect only within the site', async () => {
    let strayed = false;
    const other = await loopback((_, response) => response.end(String((strayed = true))));
    const site = await loopback(({ url }, response) => {
      const location = { '/near': '/', '/far': other, '/loop': '/loop' }[url];
      if (location) return response.writeHead(302, { location }).end();
      if (url === '/huge') return response.end('x'.repeat(9 * 2 ** 20));
      response.writeHead(url === '/' ? 200 : 404, { 'content-type': 'text/html; charset=iso-8859-1' });
      response.end(Buffer.from('<script>x()</script><h1>Café</h1><p>a &amp; b</p>', 'latin1'));
    });
    const fetch = (url) => toolBox().call('fetch', { url });
    expect(await fetch(`${site}/near`)).toBe('Café\n\na & b');
    const faults = { '/far': `fetch ${other}`, '/loop': '10 times', '/huge': '8 MB', '/absent': 'HTTP 404' };
    for (const [page, message] of Object.entries(faults)) await expect(fetch(site + page)).rejects.toThrow(message);
    await expect(fetch('notes.txt')).rejects.toThrow('http://');
    expect(strayed).toBe(false);
  });
});

test('a long result keeps both ends, counts the gap and splits no character', () => {
  const result = bounded(`a${'🙂'.repeat(50_000)}z`);
  expect(result).toMatch(/^a🙂[^]*\[36002 characters are left out[^]*🙂z$/);
  expect(result.isWellFormed()).toBe(true);
});
