import { describe, expect, test } from 'vitest';
import { CAPTURES, factsLost, linesOf, passes, shrink } from './support.ts';

const shrinkCapture = ({ command, exitCode }, text, room?) => shrink(text, { command, failed: exitCode !== 0, room });
/** A reader who gets so little that anything overflows. */
const room = 100;

describe('captured output', () => {
  test.each(CAPTURES)('$name keeps every fact, also in colour and with CRLF', (each) => {
    for (const text of [each.output, each.output.replace(/([^\r\n]*)\r?\n/g, '\x1b[32m$1\x1b[0m\r\n')]) {
      expect(factsLost(each, shrinkCapture(each, text))).toEqual([]);
    }
  });

  test.each(CAPTURES.filter((each) => each.class === 'chatty'))('$name keeps every fact when it overflows', (each) => {
    expect(factsLost(each, shrinkCapture(each, each.output, room))).toEqual([]);
  });

  test.each([
    ['noisy', 0.85, undefined],
    ['dense', 0.2, undefined],
    ['chatty', 0.85, room],
  ])('the median %s capture shrinks by %d', (kind, target, roomLeft) => {
    const reductionOf = (each) => 1 - shrinkCapture(each, each.output, roomLeft).length / each.output.length;
    const reductions = CAPTURES.filter((each) => each.class === kind && !each.why)
      .map(reductionOf)
      .sort((a, b) => a - b);
    expect(reductions[reductions.length >> 1]).toBeGreaterThan(target);
  });
});

describe('failures', () => {
  test('reports that look alike all keep their values', () => {
    const report = (at) =>
      `FAIL case ${at}\nComparing ${at} with the model\nValue was ${at * 3} units\nstatus:  OK\nchecked ${at} ... ok\nLimit is ${at * 5} units`;
    expect(shrink(passes(900) + linesOf(60, report), { room })).toContain(linesOf(60, report));
  });

  test('a name that speaks of errors is no failure, nor is a count of zero', () => {
    const output = shrink(
      linesOf(50, (at) => `  ✓ reports error ${at}\nbatch ${at} done, errors=0 failed=0 err=<nil>`),
      { room },
    );
    expect(output.split('\n').length).toBeLessThan(8);
  });

  test('a message that begins with zero or null is still a failure', () => {
    const errors = linesOf(30, (at) => `worker ${at} error: 0 is out of range`);
    expect(shrink(passes(200) + errors, { room })).toContain(errors);
  });

  test('the test under way is named when the run breaks off', () => {
    const run = linesOf(30, (at) => `=== RUN   Test${at}\n--- PASS: Test${at} (0.00s)`);
    expect(shrink(`${run}=== RUN   TestLast\nsignal: bus\n`, { failed: true })).toContain(
      '=== RUN   TestLast\nsignal: bus\n',
    );
  });

  test('a logged failure that recurs is counted in a flood, and one with other values is not merged', () => {
    const log = linesOf(
      30,
      (at) => `10:00:${10 + at} ERROR disk ${at === 20 ? 2 : 1} is full\n    at write (/app/disk.js:4:1)`,
    );
    expect(shrink(log)).toBe(log);
    expect(shrink(log, { room })).toContain('10:00:10 ERROR disk 1 is full\n  [29 times, last at 10:00:39]\n');
    expect(shrink(log, { room })).toContain('10:00:30 ERROR disk 2 is full\n    at write');
  });

  test('errors with one message but different values stay apart', () => {
    const error = (at, type) =>
      `error[E0308]: mismatched types\n --> src/a.rs:${at}:5\n  |\n${at} |     total\n  |     ^^^^^ found \`${type}\`\n\n`;
    const output = shrink(error(1, 'i64') + error(2, 'u8') + error(3, 'i64'));
    expect(output).toContain('found `i64`\n  [also at src/a.rs:3:5]');
    expect(output).toContain('found `u8`');
  });

  test('a trace keeps the frame that threw and the project’s own', () => {
    const frame = (file, at) => `  File "${file}", line ${at}, in run\n    step(${at})`;
    const library = linesOf(9, (at) => frame('/venv/site-packages/lib.py', at));
    expect(shrink(`Traceback (most recent call last):\n${frame('app.py', 70)}\n${library}KeyError: 'x'\n`)).toBe(
      `Traceback (most recent call last):\n${frame('app.py', 70)}\n[… 16 stack lines]\n${frame('/venv/site-packages/lib.py', 8)}\nKeyError: 'x'\n`,
    );
  });

  test('a list of offending files stays whole, with or without a mark', () => {
    for (const lead of ['would reformat', '[warn]']) {
      const files = linesOf(80, (at) => `${lead} src/view_${at}.js`);
      expect(shrink(`${files}80 files need a change\n`, { failed: true })).toContain(files);
    }
  });

  test('a failure right below a repeated warning is not merged away with it', () => {
    const warnings = linesOf(9, (at) => `a.c:${at}:1: warning: unused variable`);
    expect(shrink(`${warnings}  upload of a.o was refused\n`)).toContain('upload of a.o was refused');
  });

  test('warnings of one sort keep their own message and place, and one excerpt', () => {
    const warning = (name) =>
      `a.c:1:5: warning: unused '${name}'\n    1 | int ${name} = compute_the_total();\n      |     ^~~\n`;
    expect(shrink(`${warning('x')}${warning('y')}done\n`)).toBe(
      `${warning('x')}a.c:1:5: warning: unused 'y'\n[… 2 lines]\ndone\n`,
    );
  });

  test('overloads from the system’s headers fold, and the project’s own notes stay', () => {
    const notes = linesOf(
      9,
      (at) => `/usr/include/c++/12/ostream:${at}:7: note: candidate: f${at}()\n   ${at} | f${at}()`,
    );
    expect(shrink(`a.cc:7:1: error: no match\n${notes}a.h:2:1: note: candidate: g()\n`)).toBe(
      'a.cc:7:1: error: no match\n[… 18 lines]\na.h:2:1: note: candidate: g()\n',
    );
  });

  test('an amount far above the rest stands out', () => {
    const log = linesOf(300, (at) => `INFO request ${1000 + at} took ${at === 120 ? 30_012 : 10 + (at % 80)}ms`);
    expect(shrink(log, { room })).toContain('request 1120 took 30012ms');
  });
});

describe('unknown tools', () => {
  const nameOf = (at) =>
    `${['adds', 'drops', 'sorts'][at % 3]} ${'abcdefghij'[at % 10]}x ${'klmnopqrst'[Math.floor(at / 10)]}y`;

  test.each(['@shop/web:test: ', 'web-1  | ', '#9 1.204 ', '[web] '])('passes fold behind the label %j', (label) => {
    const run = linesOf(40, (at) => `${label}  ✓ ${nameOf(at)}`);
    expect(shrink(`${run}${label}  ✕ pays\n`, { command: ['npm', 'test'] })).toBe(
      `[… 40 passing lines]\n${label}  ✕ pays\n`,
    );
  });

  test('each deprecated package is named', () => {
    const warnings = linesOf(14, (at) => `npm warn deprecated lib${at}@1.0.0: no longer supported`);
    expect(shrink(warnings, { room })).toBe(warnings);
  });

  test('the probe before an error stays', () => {
    const probes = linesOf(60, (at) => `checking for ${nameOf(at)}... yes`);
    const end = 'checking for libssl... no\nconfigure: error: giving up\n';
    const output = shrink(probes + end, { failed: true });
    expect(output).toContain('[… 60 lines]');
    expect(output).toContain(end);
  });
});

describe('data', () => {
  test('files with one match each share their folder', () => {
    expect(shrink('src/web/a.ts:1:hit\nsrc/web/b.ts:2:hit\n', { command: ['rg'] })).toBe(
      'src/web/\n a.ts:1:hit\n b.ts:2:hit\n',
    );
  });

  test('rows that a listing command prints are never folded', () => {
    const rows = linesOf(100, (at) => `${1_000_000 + at} Fix the build for release ${at}`);
    expect(shrink(rows, { command: ['git', 'log', '--oneline'] })).toBe(rows);
  });

  test('source code that some script prints stays whole', () => {
    const source = linesOf(
      40,
      (at) => `def rule_${at}(rows):\n    limit = read the limit ${at}\n    return rows[:${at}]`,
    );
    expect(shrink(source, { room })).toBe(source);
  });

  test('JSON keeps its value and the spelling of its numbers, one record to a line', () => {
    const records = Array.from({ length: 9 }, (_, id) => ({
      id,
      note: `two  spaces, "quoted": {${'x'.repeat(80)}`,
      tags: [{ a: [] }],
    }));
    const output = shrink(JSON.stringify({ big: 1, records }, null, 2).replace(': 1', ': 12345678901234567890.10'));
    expect(JSON.parse(output).records).toEqual(records);
    expect(output).toContain('12345678901234567890.10');
    expect(output.match(/^\{"id"/gm).length).toBeGreaterThanOrEqual(8);
  });

  test('a diff keeps changed lines that look like its headers, and counts the context between changes', () => {
    const header = 'diff --git a/q.sql b/q.sql\nindex 1111111..2222222 100644\n--- a/q.sql\n+++ b/q.sql\n';
    const hunk = '@@ -1,6 +1,6 @@\n one\n--- a comment\n+++ counter\n two\n three\n-x = a[-1-]\n+x = {+1+}\n four\n';
    expect(shrink(header + hunk, { diffContext: 'dropped' })).toContain(
      'diff q.sql\n@@ -1,6 +1,6 @@\n …1\n--- a comment\n+++ counter\n …2\n-x = a[-1-]\n+x = {+1+}\n',
    );
  });

  test('a word diff keeps its changes', () => {
    const diff = 'diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n  total = [-1-]{+2+}\n  done\n';
    expect(shrink(diff)).toContain('total = [-1-]{+2+}');
  });

  test('a table keeps its empty cells', () => {
    const row = (...cells) => cells.map((cell) => cell.padEnd(12)).join('');
    const table = linesOf(9, (at) =>
      at === 0 ? row('NAME', 'PORTS', 'STATE') : row(`web${at}`, at % 2 ? '' : '80/tcp', 'up'),
    );
    expect(shrink(table, { command: ['docker', 'ps'] })).toContain(
      'NAME\tPORTS\tSTATE\nweb1\t\tup\nweb2\t80/tcp\tup\n',
    );
  });

  test('blame names each commit once above its lines', () => {
    const blame = linesOf(3, (at) => `1a2b3c4d (Ada   2026-03-01 10:00:00 +0000  ${at + 1})   step(${at})`);
    expect(shrink(blame, { command: ['git', 'blame'] })).toBe(
      '1a2b3c4d (Ada 2026-03-01 10:00:00 +0000)\n 1)   step(0)\n 2)   step(1)\n 3)   step(2)\n',
    );
  });

  test('a log of commits has one line for each, and keeps their bodies', () => {
    const commit = (digit, message) =>
      `commit ${digit.repeat(40)}\nAuthor: Ada <a@example.com>\nDate:   today\n\n${message}\n\n`;
    expect(shrink(commit('1', '    Add\n\n    Because.') + commit('2', '    Start'))).toBe(
      '1111111111 Add (Ada <a@example.com>, today)\n Because.\n2222222222 Start (Ada, today)\n',
    );
  });

  test('search results name each file once, also with context', () => {
    const output = shrink('a-1-b.ts-4-  before\na-1-b.ts:5:  hit\n--\na-1-b.ts:9:  hit\nc.ts:1:hit\n', {
      command: ['grep'],
    });
    expect(output).toBe('a-1-b.ts\n 4-  before\n 5:  hit\n 9:  hit\nc.ts:1:hit\n');
  });
});
