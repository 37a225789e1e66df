import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { cacheHome } from '../../src/base/paths.ts';
import { compressFinished } from '../../src/shell/finished.ts';
import { readGain, recordGain } from '../../src/shell/gain.ts';
import { RECALL_LIMITS } from '../../src/shell/recall.ts';
import { recordTrust } from '../../src/workspace/trust.ts';
import { sandbox } from '../support/sandbox.ts';
import { linesOf, passes, recallIdIn, replay } from './support.ts';

const finish = (box, text, command = ['cargo', 'test']) =>
  compressFinished({ command, output: Buffer.from(text), exitCode: 0, cwd: box.project, env: box.env });
const recallFolder = (box) => path.join(cacheHome(box.env), 'reliary', 'recall');

describe('recall', () => {
  test('prints the original bytes, or the chosen lines', () => {
    const box = sandbox();
    const original = Buffer.concat([
      Buffer.from(passes(100)),
      Buffer.from('\x1b[31mcaf\xe9\x1b[0m shut\r\nend', 'latin1'),
    ]);
    const { recallId } = finish(box, original);
    const recall = (...args) => box.reliary(['recall', recallId, ...args], { encoding: 'latin1' }).stdout;
    expect(recall()).toBe(original.toString('latin1'));
    expect(recall('--lines', '1-2')).toBe(passes(2));
    expect(recall('--lines', '102-')).toBe('end');
    expect(recall('--grep', '^caf. shut$', '-n')).toBe('101:\x1b[31mcaf\xe9\x1b[0m shut\r\n');
    expect(recall('--grep', 'item_.5 ', '--lines', '-20')).toBe('test cart::adds_item_15 ... ok\n');
  });

  test('names what is wrong with an ID, a range or a pattern', () => {
    const box = sandbox();
    const { recallId } = finish(box, passes(100));
    const refusal = (...args) => box.reliary(['recall', ...args]);
    expect(refusal('../gain')).toMatchObject({ status: 1, stderr: expect.stringContaining('is no recall ID') });
    expect(refusal('abc123').stderr).toContain('No saved output has the ID abc123');
    expect(refusal(recallId, '--lines', '9-3').stderr).toContain('is no range of lines');
    expect(refusal(recallId, '--grep', '(').stderr).toContain('Invalid regular expression');
  });

  test('a trusted project keeps its own originals, readable only by the user', () => {
    const box = sandbox({ '.reliary/index.sqlite': '' });
    const before = finish(box, passes(99)).recallId;
    expect(fs.readdirSync(path.join(box.project, '.reliary'))).toEqual(['index.sqlite']);
    recordTrust(box.project, box.env);
    const { mode } = fs.statSync(path.join(box.project, '.reliary', 'recall', finish(box, passes(100)).recallId));
    if (process.platform !== 'win32') expect(mode & 0o777).toBe(0o600);
    expect(box.reliary(['recall', before]).stdout).toBe(passes(99));
    const own = finish(box, passes(101)).recallId;
    expect(box.reliary(['recall', own], { cwd: box.home }).stdout).toBe(passes(101));
  });

  test('old originals and those beyond the limit are removed', () => {
    const box = sandbox();
    fs.mkdirSync(recallFolder(box), { recursive: true });
    const plant = (name, minutesAgo) => {
      const [file, time] = [path.join(recallFolder(box), name), Date.now() / 1000 - minutesAgo * 60];
      fs.writeFileSync(file, 'x');
      fs.utimesSync(file, time, time);
    };
    plant('old', 8 * 24 * 60);
    const { recallId } = finish(box, passes(100));
    expect(fs.readdirSync(recallFolder(box))).toEqual([recallId]);
    for (let age = 2; age < 300; age++) plant(`a${age}`, age);
    finish(box, passes(100));
    expect(fs.readdirSync(recallFolder(box))).toHaveLength(RECALL_LIMITS.outputs);
    expect(fs.readdirSync(recallFolder(box))).toEqual(expect.arrayContaining([recallId, 'a2']));
  });
});

describe('sift', () => {
  const DIFF = `--- a/x\n+++ b/x\n@@ -1,41 +1,41 @@\n${linesOf(40, (at) => ` unchanged line ${at}`)}-old\n+new\n`;
  const ERRORS = passes(50) + linesOf(9, (at) => `a.c:${at + 1}:5: error: use of undeclared identifier 'total'`);

  test('--stdin drops diff context and leaves errors unmerged', () => {
    const box = sandbox();
    const sift = (input) => box.reliary(['sift', '--stdin'], { input }).stdout;
    expect(sift(DIFF)).toContain('@@ -1,41 +1,41 @@\n …40\n-old\n+new\n');
    expect(sift(ERRORS).match(/undeclared/g)).toHaveLength(9);
    expect(box.reliary(['recall', recallIdIn(sift(DIFF))]).stdout).toBe(DIFF);
  });

  test('with a command it keeps context and merges errors, unless --llm is given', () => {
    const box = sandbox({ diff: DIFF, errors: ERRORS });
    expect(box.reliary(['sift', ...replay('diff', 3)])).toMatchObject({ stdout: DIFF, status: 3 });
    expect(box.reliary(['sift', ...replay('errors')]).stdout).toContain('[also at a.c:2:5 a.c:3:5');
    expect(box.reliary(['sift', '--llm', ...replay('diff')]).stdout).toContain(' …40\n');
  });

  test('--aggressive folds rows that may be data', () => {
    const input = linesOf(100, (at) => `${at},${at * 7},open`);
    expect(sandbox().reliary(['sift'], { input }).stdout).toBe(input);
    expect(sandbox().reliary(['sift', '--aggressive'], { input }).stdout).toMatch(
      /^0,0,open\n\[… 98 lines\]\n99,693,open\n/,
    );
  });
});

describe('gain', () => {
  test('adds up what was printed, by command and without arguments', () => {
    const box = sandbox();
    expect(box.reliary(['gain']).stdout).toContain('Nothing is counted yet');
    const { output } = finish(box, passes(100), ['/usr/bin/cargo', 'test', 'secret']);
    finish(box, 'short\n', ['cargo', 'test']);
    finish(box, 'clean\n', ['git', '-C', 'secret', 'status']);
    expect(JSON.parse(box.reliary(['gain', '--json']).stdout).commands).toEqual([
      { command: 'cargo test', runs: 2, bytesIn: passes(100).length + 6, bytesOut: output.length + 6 },
      { command: 'git status', runs: 1, bytesIn: 6, bytesOut: 6 },
    ]);
    expect(box.reliary(['gain']).stdout).toMatch(/in 3 runs\ncommand .*\ncargo test +2 +3\.1 kB/);
  });

  test('the totals outlast the summing up of a long record', () => {
    const { env } = sandbox();
    for (let run = 0; run < 6000; run++) recordGain(env, { command: 'make', runs: 1, bytesIn: 10, bytesOut: 1 });
    expect(readGain(env)).toMatchObject({ runs: 6000, bytesIn: 60_000, bytesOut: 6000 });
  });
});

test('compress takes its text from the arguments or from stdin', () => {
  const text = 'Great question! Let me check `a.ts` in order to be sure.';
  expect(sandbox().reliary(['compress', text]).stdout).toBe('check `a.ts` to be sure.\n');
  expect(sandbox().reliary(['compress', '--gentle'], { input: text }).stdout).toBe('Let me check `a.ts` to be sure.');
});

test('a finished file reader is handed back untouched', () => {
  expect(finish(sandbox(), passes(100), ['cat', 'log'])).toEqual({ output: Buffer.from(passes(100)) });
});
