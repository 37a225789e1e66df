import fs from 'node:fs';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Compressor } from '../../src/shell/compressor.ts';
import { findOriginal } from '../../src/shell/recall.ts';
import { Session } from '../../src/shell/session.ts';
import { wrapStyle } from '../../src/shell/settings.ts';
import { sandbox } from '../support/sandbox.ts';
import { CAPTURES, factsLost, linesOf, passes, shrink } from './support.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/** Runs a session over chunks, with a timed flush after each if `isSlow`. */
function play(box, chunks, { isSlow = true, command = ['tool'], afterChunk = () => {}, room = 50_000 } = {}) {
  const printed = [];
  const reader = { room: { passing: room, failing: room } };
  const session = new Session({ command, cwd: box.project, env: box.env, reader, style: wrapStyle({}) }, (_, data) =>
    printed.push(data),
  );
  for (const chunk of chunks) {
    session.push('stdout', Buffer.from(chunk));
    afterChunk(() => Buffer.concat(printed).toString());
    if (isSlow) session.flush({ urgent: false });
  }
  const id = session.finish(0);
  const bytes = Buffer.concat(printed);
  return { bytes, text: bytes.toString(), saved: id && fs.readFileSync(findOriginal(id, box.project, box.env)) };
}

const byLine = (text) => text.split(/(?<=\n)/);

test.each([
  ['passing tests', passes(600)],
  ['tests that are named before they end', linesOf(600, (at) => `tests/test_a.py::test_case_${at} \0PASSED   [ 50%]`)],
  ['lines of an unknown tool', linesOf(600, (at) => `account ${at} agrees with the bank`)],
  ['a log', linesOf(600, (at) => `10:00:00 INFO served page ${at}`)],
])('%s shrink when they come one at a time, over many minutes', (_name, marked) => {
  vi.useFakeTimers();
  const input = `${marked.replaceAll('\0', '')}all done\n`;
  const chunks = marked.includes('\0') ? `${marked}all done\n`.split('\0') : byLine(input);
  const { text, saved } = play(sandbox(), chunks, { afterChunk: () => vi.advanceTimersByTime(1200), room: 4000 });
  expect(text.length).toBeLessThan(4000);
  expect(text).toContain('all done\n');
  expect(saved.toString()).toBe(input);
});

test('an endless command tells of its folded lines, under an ID that works at once', () => {
  vi.useFakeTimers();
  const box = sandbox();
  let recalled;
  const afterChunk = (printed) => {
    vi.advanceTimersByTime(8000);
    const id = /lines so far\] .*reliary recall (\w+)/.exec(printed())?.[1];
    if (id) recalled ??= fs.readFileSync(findOriginal(id, box.project, box.env), 'utf8');
  };
  play(box, [passes(100), passes(100), passes(100)], { afterChunk });
  expect(recalled).toBe(passes(100).repeat(2));
});

test('a slow build explains a warning once, and names each of its places', () => {
  const warning = (at) =>
    `a${at}.c:1:9: warning: unused variable\n    1 | int spare = compute_the_spare(${at});\n      |     ^~~~~\n`;
  const { text } = play(sandbox(), [passes(100), warning(1), warning(2) + warning(3), 'done\n']);
  expect(text).toContain(`${warning(1)}a2.c:1:9: warning: unused variable\n  [also at a3.c:1:9]\n[… 2 lines]\n`);
});

test.each([1, 7, 40])('captured output keeps every fact when it comes %i lines at a time', (step) => {
  const box = sandbox();
  for (const each of CAPTURES) {
    const lines = byLine(each.output);
    const chunks = Array.from({ length: Math.ceil(lines.length / step) }, (_, at) =>
      lines.slice(at * step, (at + 1) * step).join(''),
    );
    expect(factsLost(each, play(box, chunks, { command: each.command }).text), each.name).toEqual([]);
  }
});

test('short output is byte-identical, however slowly it comes', () => {
  expect(play(sandbox(), byLine(passes(16))).text).toBe(passes(16));
});

test('a report that a flush cuts in two stays whole', () => {
  const rows = linesOf(30, (at) => `    row ${at} holds the value ${at}`);
  expect(play(sandbox(), [passes(100), rows.repeat(3), 'FAIL totals\n', ...byLine(rows)]).text).toContain(
    `FAIL totals\n${rows}`,
  );
});

test('a fault in the compressor prints the original', () => {
  const real = Compressor.prototype.compress;
  const compress = vi.spyOn(Compressor.prototype, 'compress').mockImplementation(() => {
    throw new Error('broken');
  });
  expect(play(sandbox(), [passes(100)], { isSlow: false }).text).toBe(passes(100));
  compress.mockImplementationOnce(real);
  expect(play(sandbox(), [passes(100), passes(50)]).text).toContain(`[… 100 passing lines]\n${passes(50)}`);
});

test('when the disk fills up midway, the rest is printed whole', () => {
  const box = sandbox();
  let chunks = 0;
  const fillDisk = () =>
    vi.spyOn(fs, 'writeFileSync').mockImplementation(() => {
      throw new Error('ENOSPC');
    });
  const { text, saved } = play(box, [passes(100), passes(50), passes(9)], {
    afterChunk: () => ++chunks === 2 && fillDisk(),
  });
  expect(text).toContain(`[… 100 passing lines]\n${passes(50)}${passes(9)}`);
  expect(saved.toString()).toBe(passes(100));
});

const FRAGMENTS = [
  'ok 1 - a',
  '  ✓ b',
  '=== RUN   T',
  'Compiling a v1',
  '',
  ' ',
  'x',
  'error: e',
  '\x1b[31m',
  'a.c:1:2: warning: w',
  '    at f (node:x:1:1)',
  '10:00:00 ERROR e',
  '10:00:00 INFO some words',
  ' --> a.rs:1:1',
  'a/b.js',
  '  1:1  warning  w',
  '{',
  '  "a": 1,',
  '@@ -1 +1 @@',
  'diff --git a/a b/a',
  '├── a',
  'a    b    c',
  '50%',
  'é',
  'In a.sh line 1:',
  '^-- SC1 m',
];
const piece = fc.oneof(
  {
    weight: 9,
    arbitrary: fc
      .tuple(
        fc.constantFrom(...FRAGMENTS),
        fc.constantFrom('\n', '\n', '\n', '\r\n', '\r', ''),
        fc.constantFrom(1, 1, 3, 40),
      )
      .map(([text, end, times]) => Buffer.from((text + end).repeat(times))),
  },
  { weight: 1, arbitrary: fc.uint8Array({ min: 1, maxLength: 9 }).map((bytes) => Buffer.from(bytes)) },
);

test('whatever comes, and however slowly: never longer, and either identical or recallable', () => {
  const box = sandbox();
  const compress = vi.spyOn(Compressor.prototype, 'compress');
  const property = fc.property(
    fc.array(piece, { maxLength: 60, size: 'max' }),
    fc.boolean(),
    fc.constantFrom('tool', 'ls', 'grep'),
    (chunks, isSlow, program) => {
      const input = Buffer.concat(chunks);
      const { bytes, saved } = play(box, chunks, { isSlow, command: [program] });
      expect(bytes.length).toBeLessThanOrEqual(input.length);
      expect((saved ?? bytes).equals(input)).toBe(true);
      expect(compress.mock.results.filter(({ type }) => type === 'throw')).toEqual([]);
      compress.mockClear();
    },
  );
  fc.assert(property, { seed: Number(process.env.SEED ?? 4), numRuns: Number(process.env.RUNS ?? 300) });
});

test('a line unlike its neighbours survives anywhere, and the counts add up', () => {
  const box = sandbox();
  const noise = fc.constantFrom(
    (at) => `test case_${at} ... ok`,
    (at) => `copied block ${at} to the mirror`,
    (at) => `[INFO] tick ${at}`,
  );
  const property = fc.property(noise, fc.nat(299), fc.boolean(), (lineAt, place, isSlow) => {
    const input = linesOf(300, (at) => (at === place ? 'the moon is in the wrong house' : lineAt(at)));
    const { text } = play(box, byLine(input), { isSlow, room: 2000 });
    const counted = [...text.matchAll(/^\[… (\d+)/gm)].reduce((sum, [, count]) => sum + Number(count), 0);
    expect(text).toContain('the moon is in the wrong house\n');
    expect(text).toContain(`[${counted} lines left out]`);
    expect(byLine(text).filter((line) => !/^\[(…|\d)/.test(line))).toHaveLength(300 - counted);
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});

test.each([' ', 'a', 'a.', '1', '- ', '(', '[', '> ', 'a/', '\t', ', ', '=', '  at ', '"', 'GET /'])(
  'long runs of %j take no undue time',
  (unit) => {
    for (const command of [['tool'], ['ls'], ['grep']]) {
      const input = linesOf(3, (at) => `${unit.repeat(150_000 / unit.length)}!${at}`);
      expect(shrink(input, { command }).length).toBeLessThanOrEqual(input.length);
    }
    const report = `___ test_a ___\nE   no\n${unit.repeat(150_000 / unit.length)}!\na.py:1: ${unit.repeat(150_000 / unit.length)}!\n`;
    expect(shrink(report).length).toBeLessThanOrEqual(report.length);
  },
  10_000,
);
