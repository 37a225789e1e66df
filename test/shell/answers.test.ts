// What a command was run for is never folded.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linesOf, passes, shrink } from './support.ts';

const PRINTS = [
  (at) => `2027-01-02 15:21:31,888 DEBUG cart: line ${at} total=${at * 7}`,
  (at) => `after day ${at} the balance is ${1000 - at}`,
  (at) => `Deleting order ${1000 + at}`,
  (at) => `Checking seat ${at}... OK`,
  (at) => `tests/test_cart.py::test_case_${at}`,
  (at) => `npm notice ${at}B lib/file${at}.js`,
  (at) => `ok  \texample.com/shop/p${at}\t0.007s\tcoverage: ${at % 100}.0% of statements`,
  (at) => `  ✓ parses ${at} rows at ${at * 9} ops/sec`,
  (at) => `✓ saved order ${at} for ${at * 7} EUR`,
  (at) => `GET /cart/${at} 200 ${at % 9}ms`,
  (at) => `warning: row ${at} has no price`,
];

test('lines of one shape stay, alone or among tests, whatever the command and however it ends', () => {
  const commands = ['tool', 'npm test', 'pytest -s', 'npm run build', 'timeout 20 python3 a.py', 'docker logs web'];
  const property = fc.property(
    fc.constantFrom(...PRINTS),
    fc.integer({ min: 1, max: 600 }),
    fc.constantFrom('', passes(100)),
    fc.constantFrom(...commands),
    fc.boolean(),
    (lineAt, count, around, command, failed) => {
      const prints = linesOf(count, lineAt);
      const output = shrink(`${around}${prints}${around}${count} tests collected\n`, {
        command: command.split(' '),
        failed,
      });
      expect(output).toContain(prints);
    },
  );
  fc.assert(property, { seed: 16, numRuns: 120 });
});

test('a few passes stay, since they tell which tests ran', () => {
  expect(shrink(passes(19))).toBe(passes(19));
});

test('what a failed test printed stays, even if it looks routine', () => {
  const steps = linesOf(30, (at) => `   Compiling part${at} v1.0.0`);
  expect(shrink(`---- builds stdout ----\n${steps}\nfailures:\n`, { failed: true })).toContain(steps);
});

test('a print above a passing test is not taken for its heading', () => {
  const suite = linesOf(30, (at) => `    ✔ case ${at}`);
  expect(shrink(`\n  cart\ntotal 42\n${suite}\n  30 passing\n`)).toContain('total 42\n');
});

test.each([
  ['Perl', '', (at) => `# account ${'abc'[at % 3]} is open`],
  ['tape', 'TAP version 13\n', (at) => `# the balance is ${at * 7}`],
])('a note after each test of %s is not taken for the name of the next', (_tool, version, noteAt) => {
  const output = shrink(`${version}${linesOf(40, (at) => `ok ${at + 1} - row\n${noteAt(at)}`)}1..40\n`);
  expect(output.match(/^# .*\n/gm).join('')).toBe(linesOf(40, noteAt));
});

test('indented prints are not taken for examples of RSpec', () => {
  const outline = (printAt) => `\nCart\n${linesOf(25, (at) => `  ${printAt(at)}\n  adds an item`)}`;
  const whole = `${outline(() => 'cart is open')}\nFinished in 0.02 seconds\n25 examples, 0 failures\n`;
  expect(shrink(whole, { command: ['rspec'] }).match(/cart is open/g)).toHaveLength(25);
  const unfinished = outline((at) => `total is ${at}`);
  expect(shrink(unfinished, { command: ['rspec'] }).match(/total is/g)).toHaveLength(25);
});

test("the subtests that passed are no part of the report of Go's failed test", () => {
  const subtests = linesOf(30, (at) => `    --- ${at === 21 ? 'FAIL' : 'PASS'}: TestRate/case${at} (0.00s)`);
  expect(shrink(`--- FAIL: TestRate (0.00s)\n${subtests}FAIL\n`, { failed: true })).toBe(
    '--- FAIL: TestRate (0.00s)\n[… 21 passing lines]\n    --- FAIL: TestRate/case21 (0.00s)\n[… 8 passing lines]\nFAIL\n',
  );
});

test('a message that mypy wraps is the same as another only if all its lines are', () => {
  const error = (line, type) =>
    `a.py:${line}: error: Argument 1 to "send" has incompatible type\n"${type}"; expected "int"  [arg-type]\n    send(x)\n         ^\n`;
  expect(shrink(`${error(1, 'str')}${error(2, 'float')}${error(3, 'str')}Found 3 errors\n`)).toBe(
    `${error(1, 'str')}  [also at a.py:3]\n${error(2, 'float')}Found 3 errors\n`,
  );
});

test('each reason for skipping is shown, and each route and status of a server', () => {
  const skips = linesOf(60, (at) => `test db::case_${at} ... ignored, ${at === 31 ? 'too slow' : 'no database'}`);
  expect(shrink(skips)).toContain(
    'case_0 ... ignored, no database\n[… 30 lines of skipped tests]\ntest db::case_31 ... ignored, too slow',
  );
  const request = (at) =>
    ({ 20: '/admin/1 HTTP/1.1" 200', 40: '/cart/40 HTTP/1.1" 404' })[at] ?? `/cart/${at} HTTP/1.1" 200`;
  const output = shrink(linesOf(60, (at) => `::1 - - [02/Jan/2027 15:13:55] "GET ${request(at)} -`));
  expect(output.match(/\/\w+\/\d+(?= HTTP)/g)).toEqual(['/cart/0', '/admin/1', '/cart/40', '/cart/59']);
});

test('of tests that Go skips for one reason, the first shows it', () => {
  const skips = linesOf(
    30,
    (at) => `=== RUN   Test${at}\n    a_test.go:${at}: no database\n--- SKIP: Test${at} (0.00s)`,
  );
  expect(shrink(`${skips}PASS\n`)).toBe(
    '=== RUN   Test0\n    a_test.go:0: no database\n--- SKIP: Test0 (0.00s)\n[… 87 lines of skipped tests]\nPASS\n',
  );
});

test('each note of a type checker stays, also below another one', () => {
  const notes = linesOf(
    6,
    (at) => `a.py:${at}1: note: Revealed type is "T${at}"\na.py:${at}2: note: Revealed type is "U${at}"\nnext`,
  );
  expect(shrink(notes)).toBe(notes);
});

test('white space at the end of a changed line stays', () => {
  expect(shrink(`${passes(30)}FAIL label\n- Hamburg \n+ Hamburg\n`)).toContain('- Hamburg \n');
});

test('a trace names the package that called into the runtime', () => {
  const frames = [
    'node:buffer',
    '/app/node_modules/old/a.js',
    ...Array(9).fill('/app/node_modules/mid/a.js'),
    '/app/a.js',
  ];
  expect(shrink(linesOf(12, (at) => `    at f (${frames[at]}:1:${at})`))).toContain(
    'old/a.js:1:1)\n[… 9 stack lines]\n',
  );
});

test('a table keeps the tree in its last column', () => {
  const table = linesOf(9, (at) => `${String(at).padEnd(9)}${' '.repeat((at % 3) * 2)}worker`);
  expect(shrink(table, { command: ['ps'] })).toContain('0\tworker\n1\t  worker\n2\t    worker\n');
});

describe('a table of SQL', () => {
  const query = (text) => shrink(text, { command: ['sqlite3'] });
  const boxed = (cell) =>
    `| name         | n    |\n|--------------|------|\n${linesOf(9, (at) => `| ${(at === 5 ? cell : 'Ann').padEnd(12)} | -    |`)}`;

  test('keeps a value whole where all rows have spaces at one place', () => {
    const rows = linesOf(9, (at) => `${at}   Ann  Lee${at}     eu`);
    expect(query(`id  name          region\n--  ------------  ------\n${rows}`)).toContain('\n3\tAnn  Lee3\teu\n');
  });

  test.each(['----', ' Ann', '  -> Sort'])('keeps the value "%s"', (cell) => {
    expect(query(boxed(cell))).toContain(`|Ann|-|\n|${cell}|-|\n`);
  });

  test('stays as it is if a value holds a bar', () => expect(query(boxed('a|b'))).toBe(boxed('a|b')));
});

describe('output that overflows', () => {
  const log = (count) => linesOf(count, (at) => `INFO served page ${at} to a guest`);
  const prints = linesOf(40, (at) => `the total after line ${at} is ${at * 3}`);

  test('loses only enough of its middle to fit', () => {
    const output = shrink(log(1200), { room: 30_000 });
    expect(output.length).toSatisfy((length) => length > 25_000 && length < 30_000);
    expect(output).toContain(log(300));
  });

  test('loses one stretch where families take turns', () => {
    const turns = linesOf(1200, (at) => `${['stored', 'read', 'moved', 'sent'][at % 4]} page ${at} for a guest`);
    const output = shrink(turns, { room: 20_000 });
    expect(output.length).toBeLessThan(20_000);
    expect(output.match(/\[…/g)).toHaveLength(1);
  });

  test('loses its largest family, and keeps the prints among it', () => {
    const output = shrink(log(2000) + prints + log(2000));
    expect(output).toContain(prints);
    expect(output.length).toBeLessThan(prints.length + 300);
  });
});

describe('a diff', () => {
  const hunk = (name, value, lead = 3) =>
    `@@ -1,${lead + 4} +1,${lead + 4} @@\n   ${name}:\n${linesOf(lead - 1, (at) => `     note${at}: ${'x'.repeat(60)}`)}` +
    `-    timeout: 30\n+    timeout: ${value}\n${linesOf(3, (at) => `     tail${at}: ${'y'.repeat(60)}`)}`.trimEnd();
  const diff = (count, hunkAt) => `--- a/s.yml\n+++ b/s.yml\n${linesOf(count, hunkAt)}`;
  const command = ['git', 'diff'];

  test('that is large keeps the heading of each change and the line above it', () => {
    const output = shrink(
      diff(60, (at) => hunk(`service${at}`, at)),
      { command },
    );
    expect(output).toContain(`   service7:\n …1\n     note1: ${'x'.repeat(60)}\n-    timeout: 30\n+    timeout: 7\n@@`);
  });

  test.each([
    ['is small', diff(9, (at) => hunk(`service${at}`, at)), command],
    ['repeats one change', diff(60, (at) => hunk(`service${at}`, 5)), command],
    ['was asked for it', diff(60, (at) => hunk(`service${at}`, at)), [...command, '-U3']],
    ['has more than is usual', diff(60, (at) => hunk(`service${at}`, at, 8)), command],
  ])('keeps all its context if it %s', (_why, text, words) => expect(shrink(text, { command: words })).toBe(text));
});

test('an excerpt of tsc --pretty stays under its own error, or goes with it', () => {
  const error = (line, message, code) => `a.ts:${line}:1 - error TS1: ${message}\n\n${line} ${code}\n  ~~~\n\n`;
  const [first, other] = [error(1, 'Cannot find the name of this.', 'one()'), error(2, 'Not callable.', 'two()')];
  expect(shrink(`${first}${other}${error(3, 'Cannot find the name of this.', 'three()')}Found 3 errors.\n`)).toBe(
    `${first.trimEnd()}\n  [also at a.ts:3:1]\n\n${other}Found 3 errors.\n`,
  );
});
