import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { binOf, sandbox } from '../support/sandbox.ts';
import { linesOf, passes, recallIdIn, replay, script, startReliary } from './support.ts';

const FAILED_RUN = `${passes(200)}test cart::total ... FAILED\n  left: 3\n right: 4\n${passes(50)}250 passed; 1 failed\n`;
const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const isPosix = process.platform !== 'win32';

describe('wrap behaves as the command does', () => {
  test('arguments, stdin, environment and exit code pass unchanged', () => {
    const args = ['a b', '$HOME', '*', '"q"', '', '--help', '-v', '--', ';x'];
    const code =
      'console.log(JSON.stringify([process.argv.slice(1), process.env.A, fs.readFileSync(0, "utf8")])); process.exit(42)';
    const run = sandbox().reliary(['wrap', ...script(code), ...args], { input: 'typed', env: { A: 'é' } });
    expect([JSON.parse(run.stdout), run.status]).toEqual([[args, 'é', 'typed'], 42]);
  });

  test('a missing program ends with 127 and one that cannot run with 126', () => {
    const box = sandbox({ 'notes.txt': 'hello' });
    expect(box.reliary(['wrap', 'no-such-tool'])).toMatchObject({
      status: 127,
      stderr: expect.stringContaining('no-such-tool: command not found'),
    });
    if (isPosix) expect(box.reliary(['wrap', './notes.txt']).status).toBe(126);
  });

  test.runIf(isPosix).each(['SIGTERM', 'SIGKILL', 'SIGPIPE', 'SIGUSR1'])('death by %s is passed on', (signal) => {
    const run = sandbox().reliary(['wrap', 'sh', '-c', `echo last words; kill -${signal.slice(3)} $$`]);
    expect([run.stdout, run.signal]).toEqual(['last words\n', signal]);
  });

  test('stdout and stderr stay apart, and the closing line goes where the cut was', () => {
    const box = sandbox({ log: FAILED_RUN });
    const run = box.reliary(['wrap', ...script('console.log("42"); process.stderr.write(fs.readFileSync("log"))')]);
    expect(run.stdout).toBe('42\n');
    expect(box.reliary(['recall', recallIdIn(run.stderr)]).stdout).toBe(`42\n${FAILED_RUN}`);
  });

  test.runIf(process.platform === 'linux')('joined streams keep their order, and /dev/stderr can be opened', () => {
    const inner = 'for n in 1 2 3; do echo out$n; echo err$n > /dev/stderr; done';
    const run = sandbox().run('sh', [
      '-c',
      '"$@" 2>&1',
      'sh',
      process.execPath,
      binOf('reliary'),
      'wrap',
      'sh',
      '-c',
      inner,
    ]);
    expect(run.stdout).toBe('out1\nerr1\nout2\nerr2\nout3\nerr3\n');
  });

  test('it works where no pipes can be made', () => {
    const box = sandbox({ log: FAILED_RUN });
    const run = box.reliary(['wrap', ...replay('log')], { env: { TMPDIR: path.join(box.base, 'missing') } });
    expect(run.stdout).toContain('[… 200 passing lines]');
  });
});

describe('what is cut', () => {
  test('a failure stays, the rest is counted, and the same input gives the same output', () => {
    const box = sandbox({ log: FAILED_RUN });
    const [first, second] = [1, 2].map(() => box.reliary(['wrap', ...replay('log', 101)]));
    const id = recallIdIn(first.stdout);
    const program = `${isPosix ? process.execPath : 'node.exe'} ${binOf('reliary').slice(0, -3).replaceAll(path.sep, '/')}`;
    expect(first.stdout).toBe(
      '[… 200 passing lines]\ntest cart::total ... FAILED\n  left: 3\n right: 4\n[… 50 passing lines]\n' +
        `250 passed; 1 failed\n[exit 101, 250 lines left out] ${program} recall ${id}\n`,
    );
    expect([second.stdout, second.status]).toEqual([first.stdout, 101]);
    expect(fs.readdirSync(box.project)).toEqual(['log']);
  });

  test.each([
    ['short output', Buffer.from('\x1b[31msame\x1b[0m\r\n'.repeat(20))],
    ['binary output', Buffer.concat([Buffer.from(passes(100)), Buffer.from([0, 255, 254])])],
    ['UTF-16', Buffer.from(passes(100), 'utf16le')],
    ['one very long line', Buffer.from('x'.repeat(3_000_000))],
  ])('%s is byte-identical', (_name, bytes) => {
    expect(
      sandbox({ log: bytes })
        .reliary(['wrap', ...replay('log')], { encoding: 'buffer' })
        .stdout.equals(bytes),
    ).toBe(true);
  });

  test.runIf(isPosix)('file readers are byte-identical', () => {
    const box = sandbox({ log: FAILED_RUN });
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-qm', 'Add'],
    ])
      box.git(...args);
    for (const command of ['cat log', 'env A=1 head -n 999 log', 'sed -n 1,999p log', 'git -C . show HEAD:log']) {
      expect(box.reliary(['wrap', ...command.split(' ')]).stdout).toBe(FAILED_RUN);
    }
  });

  test.runIf(isPosix)(
    'a file that takes stdout alone gets the real bytes, and one that takes both streams does not',
    () => {
      const box = sandbox({ log: FAILED_RUN });
      const run = (redirects) => {
        box.run('sh', ['-c', `"$@" ${redirects}`, 'sh', process.execPath, binOf('reliary'), 'wrap', ...replay('log')]);
        return box.read('out');
      };
      expect(run('> out')).toBe(FAILED_RUN);
      expect(run('> out 2> err')).toBe(FAILED_RUN);
      expect(run('> out 2>&1')).toContain('[… 200 passing lines]');
    },
  );

  test.runIf(isPosix)('the closing line works as printed, wherever we are on the PATH, and is not cut again', () => {
    const box = sandbox({ log: FAILED_RUN, 'other/reliary': '', 'own/file': '', 'node_modules/.bin/file': '' });
    for (const folder of ['own', 'node_modules/.bin'])
      fs.symlinkSync(binOf('reliary'), path.join(box.project, folder, 'reliary'));
    const commandWith = (folder) => {
      const env = { PATH: `${path.join(box.project, folder)}:${box.env.PATH}` };
      return { env, line: /\] (.*)\n$/.exec(box.reliary(['wrap', ...replay('log')], { env }).stdout)[1] };
    };
    for (const folder of ['own', 'other', 'node_modules/.bin']) {
      const { env, line } = commandWith(folder);
      expect(line.startsWith('reliary recall')).toBe(folder === 'own');
      expect(box.run('sh', ['-c', line], { env }).stdout).toBe(FAILED_RUN);
      expect(
        box.run('sh', ['-c', `"$@" ${line}`, 'sh', process.execPath, binOf('reliary'), 'wrap'], { env }).stdout,
      ).toBe(FAILED_RUN);
    }
  });

  test('--room says when lines of one shape overflow, and must be a number', () => {
    const log = linesOf(400, (at) => `seat ${at} is given to the next guest`);
    const box = sandbox({ log });
    const run = (room, exitCode) => box.reliary(['wrap', '--room', room, ...replay('log', exitCode)]);
    expect(run('30000,10000', 0).stdout).toBe(log);
    expect(run('30000,10000', 1).stdout.length).toSatisfy((length) => length > 8000 && length < 10_000);
    expect(run('much', 0)).toMatchObject({ status: 1, stderr: expect.stringContaining('is no room') });
  });

  test('RELIARY_SIFT_BASH=0 passes everything through', () => {
    const run = sandbox({ log: FAILED_RUN }).reliary(['wrap', ...replay('log')], { env: { RELIARY_SIFT_BASH: '0' } });
    expect(run.stdout).toBe(FAILED_RUN);
  });

  test('output that cannot be saved is printed whole', () => {
    const box = sandbox({ log: FAILED_RUN });
    const file = path.join(box.project, 'log');
    const run = box.reliary(['wrap', ...replay('log', 1)], { env: { XDG_CACHE_HOME: file, XDG_DATA_HOME: file } });
    expect([run.stdout, run.status]).toEqual([FAILED_RUN, 1]);
  });

  test('rare lines and failures surface from many megabytes, which recall gives back', () => {
    const special = {
      70_000: 'row 70000 went to the spare disk',
      150_001: 'ERROR row 150001 is cut short',
      180_000: 'row 180000 stored with status 7',
    };
    const log = linesOf(200_000, (at) => special[at] ?? `row ${at} stored with status 1`);
    const box = sandbox({ log });
    const { stdout } = box.reliary(['wrap', ...replay('log')]);
    for (const line of Object.values(special)) expect(stdout).toContain(line);
    expect(stdout.length).toBeLessThan(1500);
    expect(box.reliary(['recall', recallIdIn(stdout)]).stdout === log).toBe(true);
  });
});

describe('a slow command', () => {
  test('shows its prompt before it is answered', async () => {
    const code =
      'process.stdout.write(fs.readFileSync("log") + "Deploy? [y/N] "); process.stdin.once("data", (d) => { console.log("got " + d); process.exit() })';
    const { child, seen, ended } = startReliary(sandbox({ log: passes(100) }), ['wrap', ...script(code)]);
    await eventually(() => seen.stdout).toBe('[… 100 passing lines]\nDeploy? [y/N] ');
    child.stdin.write('y');
    await ended;
    expect(seen.stdout).toMatch(/\] got y\n\[100 lines left out\] .*reliary recall \w+\n$/);
  });

  test.runIf(isPosix).each(['SIGTERM', 'SIGINT'])('gets %s, and what it prints then comes out', async (signal) => {
    const box = sandbox();
    const code = `process.on("${signal}", () => { console.log("cleaned up"); process.exit(7) }); console.log("listening"); fs.writeFileSync("ready", ""); setTimeout(() => {}, 30000)`;
    const { child, seen, ended } = startReliary(box, ['wrap', ...script(code)]);
    await eventually(() => fs.existsSync(path.join(box.project, 'ready'))).toBe(true);
    child.kill(signal);
    expect([await ended, seen.stdout]).toEqual([{ code: 7, signal: null }, 'listening\ncleaned up\n']);
  });

  test.runIf(isPosix)('may leave a child behind, which neither hangs us nor dies of our leaving', async () => {
    const box = sandbox();
    const child = 'for n in $(seq 200); do [ -e go ] && break; sleep 0.1; done; echo late; touch survived';
    expect(box.reliary(['wrap', 'sh', '-c', `(${child}) & echo started`]).stdout).toBe('started\n');
    box.write({ go: '' });
    await eventually(() => fs.existsSync(path.join(box.project, 'survived'))).toBe(true);
  });

  test.runIf(isPosix)('loses nothing that such a child prints later', async () => {
    const box = sandbox();
    const child = 'for n in $(seq 200); do [ -e go ] && break; sleep 0.1; done; echo late; echo later >&2';
    const words = ['wrap', 'sh', '-c', `(${child}) & echo started`];
    const id = recallIdIn(box.reliary(words).stderr);
    box.run('sh', ['-c', '"$@" > log 2>&1', 'sh', process.execPath, binOf('reliary'), ...words]);
    box.write({ go: '' });
    await eventually(() => box.reliary(['recall', id]).stdout.split('\n').sort()).toEqual(['', 'late', 'later']);
    await eventually(() => fs.readFileSync(path.join(box.project, 'log'), 'utf8')).toBe('started\nlate\nlater\n');
  });

  test.runIf(isPosix)("prints a file whole behind a launcher's option, and keeps no word of that", () => {
    const box = sandbox({ 'run.log': FAILED_RUN });
    expect(box.reliary(['wrap', 'env', '-u', 'PRIVATE', 'cat', 'run.log']).stdout).toBe(FAILED_RUN);
    box.reliary(['wrap', 'env', '-u', 'PRIVATE', 'echo', 'hi']);
    expect(JSON.parse(box.reliary(['gain', '--json']).stdout).commands).toMatchObject([{ command: 'echo' }]);
  });

  test.runIf(isPosix)('stops when the reader has left', async () => {
    const { child, seen, ended } = startReliary(sandbox(), [
      'wrap',
      'sh',
      '-c',
      'while echo "error $((n += 1))"; do :; done',
    ]);
    child.stdout.once('data', () => child.stdout.destroy());
    await ended;
    if (process.platform === 'linux') expect([child.signalCode, seen.stderr]).toEqual(['SIGPIPE', '']);
  });
});
