import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { codeServer, trusted } from '../../support/code-server.ts';
import { sandbox, writeTree } from '../../support/sandbox.ts';
import { filesServed, filesWith, skippedIn } from './support.ts';

const NEEDLE = 'function needle() {}\n';
const holding = (...paths) => Object.fromEntries(paths.map((each) => [each, NEEDLE]));

function committed(files) {
  const box = sandbox(files);
  box.git('init', '-q');
  box.git('add', '.');
  box.git('commit', '-qm', 'first');
  box.reliary(['trust']);
  return box;
}

test('no folder is left out for its name, and ignore rules hold outside a repository', () => {
  const box = trusted({
    ...holding('build/a.js', 'target/b.js', 'vendor/c.js', '.github/d.js', 'out/e.js'),
    '.gitignore': '\ufeffout/\r\n',
  });
  expect(filesWith(box, 'needle')).toEqual(['.github/d.js', 'build/a.js', 'target/b.js', 'vendor/c.js']);
});

test('tracked source stays although a rule ignores it', async () => {
  const box = committed({ ...holding('gen/kept.js', 'gen/other.js'), '.gitignore': 'gen/' });
  const server = await codeServer(box);
  expect(await filesServed(server, 'needle')).toEqual([]);
  box.git('add', '-f', 'gen/kept.js');
  expect(await filesServed(server, 'needle')).toEqual(['gen/kept.js']);
});

test('settings include and exclude any path: the environment, then the project, then the user', () => {
  const box = committed({
    ...holding('deps/lib/a.js', 'deps/other/b.js', 'third/c.js', 'd.js'),
    '.gitignore': 'deps/',
  });
  writeTree(box.home, { '.reliary/config.json': '{"include": ["deps/lib"], "exclude": ["d.js"]}' });
  expect(filesWith(box, 'needle')).toEqual(['deps/lib/a.js', 'third/c.js']);
  box.write({ '.reliary/config.json': '\ufeff{\r\n  // ours\r\n  "exclude": ["third/"],\r\n}' });
  expect(filesWith(box, 'needle')).toEqual(['d.js', 'deps/lib/a.js']);
  expect(filesWith(box, 'needle', { env: { RELIARY_EXCLUDE: 'deps' } })).toEqual(['d.js', 'third/c.js']);
});

test.each([
  ['{"maxFileMb": "lots"}', /config.json: maxFileMb must be a number/],
  ['{\n"exclude": [', /config.json is not valid JSON: line 2/],
])('the settings %s are refused with their cause', (text, message) => {
  const box = trusted();
  box.write({ '.reliary/config.json': text });
  expect(box.reliary(['search', 'any'])).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test('links are not followed, so a file is listed once and nothing outside is read', () => {
  const box = sandbox(holding('src/a.js'));
  writeTree(box.home, holding('outside/b.js'));
  const links = {
    'src/loop': '..',
    'again.js': 'src/a.js',
    dangling: 'nowhere',
    outside: path.join(box.home, 'outside'),
  };
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(box.project, link));
  box.reliary(['trust']);
  expect(filesWith(box, 'needle')).toEqual(['src/a.js']);
  expect(Object.keys(skippedIn(box))).toEqual(Object.keys(links).sort());
});

test('a worktree indexes itself and does not double its parent', () => {
  const box = committed(holding('a.js'));
  box.git('worktree', 'add', '-q', 'trees/feature');
  box.write(holding('trees/feature/b.js'));
  const cwd = path.join(box.project, 'trees/feature');
  expect(box.reliary(['search', 'needle'], { cwd }).stderr).toContain('Indexed the new worktree');
  expect(filesWith(box, 'needle', { cwd })).toEqual(['a.js', 'b.js']);
  expect(filesWith(box, 'needle')).toEqual(['a.js']);
  expect(skippedIn(box)).toEqual({ 'trees/feature/': 'nested worktree' });
  expect(box.reliary(['search', 'needle', '--path', box.project], { cwd }).stdout).toContain('1 file');
});

test('a worktree of a repository that is not trusted has no index, even below a trusted folder', () => {
  const box = trusted(holding('repo/a.js'));
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'first'],
    ['worktree', 'add', '-q', '../tree'],
  ])
    box.git('-C', 'repo', ...args);
  expect(box.reliary(['search', 'needle', '--path', 'tree']).status).toBe(2);
});

test('a question from a subfolder finds the project, unless the index leaves that folder out', () => {
  const box = trusted({ ...holding('src/deep/a.js', 'out/b.js'), '.gitignore': 'out/' });
  expect(filesWith(box, 'needle', { cwd: path.join(box.project, 'src/deep') })).toEqual(['src/deep/a.js']);
  expect(box.reliary(['search', 'needle', '--path', 'out'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('left out'),
  });
});

test('unusual paths survive, also when only git vouches for them', () => {
  const paths = ['a b/c d.js', 'naïve/日本語.js', "it's [1].js", '-dash.js'].sort();
  const box = committed(holding(...paths));
  box.write({ '.gitignore': '*.js' });
  expect(filesWith(box, 'needle')).toEqual(paths);
});

test('other encodings are text, with their lines in place', () => {
  const text = `// café\r\n\r\n${NEEDLE}`;
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const box = trusted({
    'bom.js': `\ufeff${text}`,
    'le.js': utf16,
    'be.js': Buffer.from(utf16).swap16(),
    'latin.js': Buffer.from(text, 'latin1'),
  });
  const { hits } = JSON.parse(box.reliary(['search', 'needle', '--json']).stdout);
  expect(hits.map(({ matches }) => matches[0].line)).toEqual([3, 3, 3, 3]);
});

test('skipped files are listed with their reasons, and the size limit is a setting', () => {
  const box = trusted({
    'big.js': NEEDLE + '// a line of a long, hand-kept file\n'.repeat(40_000),
    'image.png': 'needle\0',
    'bundle.js': 'function needle(a){return{b:a};}'.repeat(200),
    'asset.js': `${NEEDLE}const picture = '${'QUJD'.repeat(5000)}';\n`,
    'prose.md': 'A needle in one very long paragraph (with asides): it goes on. '.repeat(100),
  });
  expect(filesWith(box, 'needle')).toEqual(['asset.js', 'big.js', 'prose.md']);
  const env = { RELIARY_MAX_FILE_MB: '1' };
  expect(skippedIn(box, { env })).toEqual({ 'big.js': 'too large', 'bundle.js': 'minified', 'image.png': 'binary' });
  expect(filesWith(box, 'needle', { env: { RELIARY_INCLUDE: 'bundle.js' } })).toEqual([
    'asset.js',
    'big.js',
    'bundle.js',
    'prose.md',
  ]);
});

test('secret files never reach the index, even when they are included', () => {
  const key = '-----BEGIN OPENSSH PRIVATE KEY-----\nneedle\n';
  const secrets = {
    '.env': 'needle=1',
    'app/.env.local': 'needle=1',
    'tls/server.pem': 'needle',
    id_rsa: 'needle',
    deploy: key,
  };
  const box = trusted({
    ...secrets,
    '.env.example': 'needle=',
    'environment.js': NEEDLE,
    '.reliary/config.json': '{"include": ["*"]}',
  });
  expect(filesWith(box, 'needle')).toEqual(['.env.example', 'environment.js']);
  expect(skippedIn(box)).toEqual(Object.fromEntries(Object.keys(secrets).map((each) => [each, 'secret'])));
});

test('a build that finds no files says why', () => {
  expect(sandbox().reliary(['trust']).stdout).toContain('holds no files');
  expect(sandbox({ '.gitignore': '*', 'a.js': '' }).reliary(['trust']).stdout).toContain('Ignore rules');
  expect(sandbox({ 'a.bin': '\0' }).reliary(['trust']).stdout).toContain('Skipped 1 binary');
});
