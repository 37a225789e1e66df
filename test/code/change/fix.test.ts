import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { trusted } from '../../support/code-server.ts';
import { calling, mockModel } from '../../support/mock-model.ts';
import { binOf, writeTree } from '../../support/sandbox.ts';
import { committed } from './revision-support.ts';

const FILES = { 'a.py': 'def old():\n    return 1\n', 'b.py': 'from a import old\nold()\n' };
const RENAME = ['fix', 'rename old to fresh'];
const renamed = (text) => text.replaceAll('old', 'fresh');
const treeOf = (box, names = Object.keys(FILES)) => Object.fromEntries(names.map((name) => [name, box.read(name)]));
const bytesOf = (box, name) => fs.readFileSync(path.join(box.project, name));

/** A shell command that runs a script, which lies outside the project. */
function script(box, code) {
  writeTree(box.base, { 'check.cjs': `const fs = require('fs'); ${code}` });
  return `"${process.execPath}" "${path.join(box.base, 'check.cjs')}"`;
}

/** Without blocking this process, which may be the model's server. */
function start(box, args) {
  const child = spawn(process.execPath, [binOf('reliary'), ...args], { cwd: box.project, env: box.env });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (bytes) => (output[stream] += bytes));
  return { child, ended: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

test('each file keeps its encoding, its mark, its line ends and its mode', () => {
  const encodings = {
    'a.py': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
    'mac.py': (text) => Buffer.from(text.replace(/\r?\n/g, '\r')),
    'latin.py': (text) => Buffer.from(text, 'latin1'),
    'little.py': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    'big end.py': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  };
  const textOf = (name) => (name === 'a.py' ? FILES[name] : 'from a import old\r\nx = "é", old()\ny = 1');
  const box = trusted(
    Object.fromEntries(Object.entries(encodings).map(([name, encode]) => [name, encode(textOf(name))])),
  );
  fs.chmodSync(path.join(box.project, 'a.py'), 0o755);
  const { mode } = fs.statSync(path.join(box.project, 'a.py'));
  expect(box.reliary(RENAME)).toMatchObject({ status: 0, stdout: expect.stringContaining('in 9 places') });
  for (const [name, encode] of Object.entries(encodings))
    expect(bytesOf(box, name)).toEqual(encode(renamed(textOf(name))));
  expect(fs.statSync(path.join(box.project, 'a.py')).mode).toBe(mode);
});

test('a dry run writes nothing, and git can apply its patch', () => {
  const files = {
    'my app/Old.java': 'public class Old {\r\n  Old() {}\r\n}',
    'my app/Use.java': Buffer.from('// é\nclass Use { Old a; }\n', 'latin1'),
  };
  const box = trusted(files);
  const { stdout, status } = box.reliary(['fix', 'rename Old to Fresh', '--dry-run'], { encoding: 'buffer' });
  expect([status, box.read('my app/Old.java')]).toEqual([0, files['my app/Old.java']]);
  expect(box.run('git', ['apply'], { input: stdout }).status).toBe(0);
  expect(box.read('my app/Fresh.java')).toBe('public class Fresh {\r\n  Fresh() {}\r\n}');
  expect(bytesOf(box, 'my app/Use.java').toString('latin1')).toBe('// é\nclass Use { Fresh a; }\n');
  expect(box.reliary(['fix', 'rename Fresh to Old']).status).toBe(0);
  expect(fs.readdirSync(path.join(box.project, 'my app'))).toEqual(['Old.java', 'Use.java']);
});

test('a dry run prints no secret value', () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const box = trusted({
    ...FILES,
    'c.py': `TOKEN = "${token}"\nimport a\na.old()\n`,
    'd.py': `import a\na.old("${token}")\n`,
  });
  const { stdout } = box.reliary([...RENAME, '--dry-run']);
  expect(stdout).not.toContain(token);
  expect(box.run('git', ['apply', '--exclude=d.py'], { input: stdout }).status).toBe(0);
  expect(box.read('c.py')).toContain('a.fresh()');
});

test('a secret stays masked under a new name that does not give it away', () => {
  const box = trusted({ 'conf.py': 'DB_PASSWORD = "canary7"\n' });
  const { stdout } = box.reliary(['fix', 'rename', 'DB_PASSWORD', 'to', 'DB_WORD', '--dry-run']);
  expect(stdout).toContain('+DB_WORD = "***"');
});

test('the check sees the edits, and they stay only if it passes', () => {
  const box = trusted(FILES);
  const seesEdit = "fs.readFileSync('b.py', 'utf8').includes('fresh')";
  expect(box.reliary([...RENAME, '--verify', script(box, `process.exit(${seesEdit} ? 7 : 0)`)])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('exited with 7'),
  });
  expect(treeOf(box)).toEqual(FILES);
  const { stdout } = box.reliary([
    ...RENAME,
    '--json',
    '--verify',
    script(box, `console.log('x'); process.exit(${seesEdit} ? 0 : 1)`),
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ recipe: 'rename', applied: true, verified: true });
  expect(box.read('b.py')).toBe(renamed(FILES['b.py']));
});

test('what a failing check wrote to an edited file is set aside, not lost', () => {
  const box = trusted(FILES);
  const { stderr } = box.reliary([
    ...RENAME,
    '--verify',
    script(box, "fs.appendFileSync('a.py', '# tidied'); process.exit(1)"),
  ]);
  expect(treeOf(box)).toEqual(FILES);
  expect(fs.readFileSync(/is in (.*)\.$/m.exec(stderr)![1], 'utf8')).toContain('# tidied');
});

describe('a fix that is killed', () => {
  const HALF = { ...FILES, 'a.py': renamed(FILES['a.py']) };
  const WHOLE = { ...HALF, 'b.py': renamed(FILES['b.py']) };

  /** Between its two files, or after both. */
  function killed(state) {
    const box = committed(FILES);
    box.reliary(['trust']);
    const kill = "to.endsWith('b.py') && process.kill(process.pid, 'SIGKILL')";
    const steps = state === HALF ? `${kill}; renameSync(from, to)` : `renameSync(from, to); ${kill}`;
    script(box, `const { renameSync } = fs; fs.renameSync = (from, to) => { ${steps} };`);
    box.run(process.execPath, ['--require', path.join(box.base, 'check.cjs'), binOf('reliary'), ...RENAME]);
    expect(treeOf(box)).toEqual(state);
    return box;
  }

  test('is told of by a question, which writes nothing, and is taken back on request', () => {
    const box = killed(HALF);
    expect(box.reliary(['def', 'fresh']).stderr).toMatch(/1 of its 2 files.*--recover/);
    box.write({ '../other/c.py': 'def c(): pass\n' });
    const elsewhere = { cwd: path.join(box.base, 'other') };
    box.reliary(['trust'], elsewhere);
    expect(box.reliary(['fix', 'rename c to d'], elsewhere)).toMatchObject({ status: 0, stderr: '' });
    expect(treeOf(box)).toEqual(HALF);
    expect(box.reliary(['fix', '--recover']).stdout).toContain('Took back');
    expect(treeOf(box)).toEqual(FILES);
    expect(fs.readdirSync(box.project).sort()).toEqual(['.git', '.reliary', 'a.py', 'b.py']);
  });

  test('half way can simply be run again', () => {
    const box = killed(HALF);
    expect(box.reliary(RENAME)).toMatchObject({ status: 0, stderr: expect.stringContaining('Took back') });
    expect(treeOf(box)).toEqual(WHOLE);
  });

  test('after its last write is kept by the next fix', () => {
    const box = killed(WHOLE);
    expect(box.reliary(['fix', 'rename fresh to fresh']).stderr).toContain('Kept');
    expect(treeOf(box)).toEqual(WHOLE);
  });

  test.each([
    ['committed', WHOLE, (box) => box.commit()],
    ['staged', HALF, (box) => box.git('add', 'a.py')],
    ['edited', HALF, (box) => box.write({ 'b.py': 'from a import fresh\n' })],
  ])('stays once it has been %s', (_, state, buildOn) => {
    const box = killed(state);
    buildOn(box);
    const tree = treeOf(box);
    expect(box.reliary(['fix', '--recover']).stderr).toContain('stays as it is');
    expect(treeOf(box)).toEqual(tree);
  });

  test('is taken back from a journal of format 1', () => {
    const box = trusted(HALF);
    const files = Object.entries(FILES).map(([name, text]) => ({
      file: path.join(box.project, name),
      before: { base64: btoa(text), mode: 0o100644 },
      after: createHash('sha256').update(renamed(text)).digest('hex').slice(0, 32),
    }));
    const journal = JSON.stringify({ version: 1, pid: 2 ** 30, folders: [], files });
    writeTree(box.home, { [`.reliary/unfinished/${2 ** 30}.json`]: journal });
    expect(box.reliary(['fix', '--recover']).stdout).toContain('Took back');
    expect(treeOf(box)).toEqual(FILES);
  });
});

test.skipIf(process.platform === 'win32')(
  'a fix that is interrupted during its check is taken back at once',
  async () => {
    const box = trusted(FILES);
    const { child, ended } = start(box, [...RENAME, '--verify', '(echo started; sleep 30; echo >> a.py) & wait']);
    await once(child.stderr, 'data');
    expect(box.reliary(['def', 'fresh'])).toMatchObject({ stdout: expect.stringContaining('a.py'), stderr: '' });
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining('stopped by SIGTERM') });
    expect(treeOf(box)).toEqual(FILES);
  },
);

test('a file that went unread and holds the name stops a rename', () => {
  const box = trusted({ ...FILES, 'c.py': Buffer.from(FILES['b.py'], 'utf16le') });
  expect(box.reliary(RENAME)).toMatchObject({ status: 1, stderr: expect.stringContaining('c.py (binary)') });
  expect(treeOf(box)).toEqual(FILES);
  expect(box.reliary([...RENAME, '--allow-unseen', 'c.py', '--take', 'none']).status).toBe(0);
});

const TAGS = 'from django import template\nregister = template.Library()\n';
const TAG = { 'shop/templatetags/cards.py': `${TAGS}@register.simple_tag\ndef old():\n    return 1\n` };
const FILTER = (given) => ({
  'shop/templatetags/cards.py': `${TAGS}@register.filter${given}\ndef old(a):\n    return a\n`,
});
const CONTROLLER = (offered) => ({
  'app/controllers/a_controller.rb': `class AController\n  helper_method :other,\n    :${offered}\n  def old\n  end\nend\n`,
  'app/views/a/show.html.erb': '<%= old %>\n',
});
const AUDIT = { 'shop/__init__.py': '', 'shop/web.py': 'def old(get):\n    return get\n' };

// prettier-ignore
test.each([
  ['a tag', { ...TAG, 'a.html': '{% load i18n cards %}\n{% old as x %}\n' }, true],
  ['a tag that is not loaded', { ...TAG, 'a.html': '{% load i18n %}\n{% old %}\n' }, false],
  ['a variable named as a tag', { ...TAG, 'a.html': '{% load cards %}\n{{ old }}\n' }, false],
  ['a filter', { ...FILTER(''), 'a.html': '{% load cards %}\n{{ a|old }}\n' }, true],
  ['a filter under a given name', { ...FILTER('("other")'), 'a.html': '{% load cards %}\n{{ a|old }}\n' }, false],
  ["a module's path", { ...AUDIT, 'settings.py': 'MIDDLEWARE = ["shop.web.old"]\n' }, true],
  ["another package's path", { ...AUDIT, 'settings.py': 'MIDDLEWARE = ["lib.web.old"]\n' }, false],
  ["a controller's helper", CONTROLLER('old'), true],
  ["a controller's other method", CONTROLLER('third'), false],
])('what a framework binds needs no --take: %s', (_, files, isSure) => {
  const box = trusted(files);
  expect(box.reliary(RENAME).status).toBe(isSure ? 0 : 1);
  for (const [name, text] of Object.entries<string>(files)) expect(box.read(name)).toBe(isSure ? renamed(text) : text);
});

test("a service's `call` can be renamed, and a middleware's cannot", () => {
  const service = 'module Pay\n  def self.call\n  end\nend\nPay.call\n';
  const box = trusted({ 'a.rb': service, 'b.rb': 'class Audit\n  def call(env)\n  end\nend\n' });
  expect(box.reliary(['fix', 'rename Audit.call to run', '--take', 'all']).status).toBe(1);
  expect(box.reliary(['fix', 'rename Pay.call to run']).status).toBe(1);
  expect(box.reliary(['fix', 'rename Pay.call to run', '--take', 'a.rb:2']).status).toBe(0);
  expect(box.read('a.rb')).toBe(service.replaceAll('call', 'run'));
});

test('any other task needs a model', () => {
  expect(trusted(FILES).reliary(['fix', 'make it faster'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs a model'),
  });
});

test("a model's edits are applied only when it finishes", async () => {
  const box = trusted(FILES);
  const steps = [
    calling('view', { path: 'a.py' }),
    calling('edit', { path: 'a.py', old_string: 'return 1', new_string: 'return 2' }),
    'It returns 2.',
  ];
  const model = await mockModel(({ results }) => steps[results.length]);
  writeTree(box.home, { '.reliant/config.yaml': model.config() });
  const task = ['fix', 'make old return 2'];
  expect(await start(box, [...task, '--max-iters', '2']).ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--max-iters'),
  });
  expect(await start(box, [...task, '--dry-run']).ended).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('+    return 2'),
  });
  expect(treeOf(box)).toEqual(FILES);
  expect(await start(box, task).ended).toMatchObject({ status: 0, stdout: 'It returns 2.\n  a.py\n' });
  expect(box.read('a.py')).toContain('return 2');
});
