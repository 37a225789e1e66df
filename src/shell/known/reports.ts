// How test runners lay out the report of one failure.
import type { Row } from './row.ts';

export interface ReportForm {
  /** The report's first line. The first group names the test. */
  head: Row;
  /** The line after the report. Without it, that is the next one that is indented no more than the head. */
  until?: RegExp;
  /** The lines that give the message. Without it, that is the first line below the head. */
  message?: RegExp;
  /** The name goes on up to a line that ends with a colon. */
  hasLongName?: true;
  /** The report ends with its stack trace, and may have lines at the margin before that. */
  endsWithTrace?: true;
  /** What stands below the head if it names a whole suite, which fails only because its tests do. */
  suite?: RegExp;
  /** The result of a subtest, which is indented as the report is and is no part of it. */
  subtest?: RegExp;
}

export const REPORT_FORMS: readonly ReportForm[] = [
  {
    head: ['pytest', /^_+ (?!_ )(\S.*?) _+$/, '______ test_total ______'],
    until: /^={3,} |^-{3,} .*coverage|^!{3,} |^\d+ \w+.* in [\d.]+s/,
    message: /^E(?: {2,}|$)/,
  },
  {
    head: ['unittest', /^(?:FAIL|ERROR): (\w+ \([\w.]+\).*)$/, 'FAIL: test_total (test_cart.CartTest.test_total)'],
    until: /^={70}$|^Ran \d+ tests? in /,
    message: /^(?!Traceback |During |The above )[A-Za-z_][\w.]*(?::|$)/,
  },
  { head: ['jest', /^ {2}● (?!Console$)(\S.*)$/, '  ● cart › adds an item'] },
  {
    head: ['vitest', /^ FAIL {2}(\S.* [>[] .*)$/, ' FAIL  test/cart.test.ts > cart > adds an item'],
    until: /^⎯{3}|^ Test Files /,
  },
  {
    head: ['node --test, TAP', /^\s*not ok \d+ (?:- )?(?!.*# TODO)(.*)$/, '    not ok 12 - adds an item'],
    message: /^\s+(?:error|message): /,
    suite: /failureType: 'subtestsFailed'/,
  },
  { head: ['node --test', /^\s*✖ (.*) \([\d.]+ms\)$/, '✖ adds an item (1.382659ms)'], suite: /^$/ },
  { head: ['Playwright', /^ {2}\d+\) (\S.* › .*?)[ ─]*$/, '  1) cart.spec.ts:4:5 › adds an item ─────'] },
  {
    head: [
      'RSpec',
      /^ {2}\d+\) (\S.*)(?=\n {5}Failure\/Error)/,
      '  1) Cart adds an item\n     Failure/Error: expect(total).to eq(3)',
    ],
    message: /^ {5}Failure\/Error|^ {5}[A-Z][\w:]+:$/,
  },
  {
    head: ['mocha', /^ {2}\d+\) (\S.*)(?=\n {5,}\S)/, '  1) cart\n       adds an item:'],
    hasLongName: true,
    endsWithTrace: true,
  },
  { head: ['PHPUnit', /^\d+\) (\S+::\S.*)$/, '1) CartTest::testTotal'], until: /^--$|^(?:FAILURES|ERRORS)!$/ },
  {
    head: ['cargo test', /^---- (\S.*) stdout ----$/, '---- cart::adds_item stdout ----'],
    until: /^(?:failures|successes):$/,
    message: /^thread '.*panicked at |^Error: /,
  },
  {
    head: ['go test', /^\s*--- FAIL: (\S+) \([\d.]+s\)$/, '--- FAIL: TestTotal (0.00s)'],
    message: /^\s+(?:\S+\.go:\d+:|Error: )/,
    subtest: /^\s+--- (?:PASS|SKIP): /,
  },
];

/** A line that names a failure once more, apart from its report. The first group is the end of the test's name. */
export const MENTIONS: readonly Row[] = [
  ['pytest', /^(?:FAILED|ERROR) \S+?::(?:\w+::)*(\S.*?)(?: - .*)?$/, 'FAILED test_cart.py::test_total - assert 3 == 4'],
  ['pytest -v', /^\S+?::(?:\w+::)*(\S.*) (?:FAILED|ERROR) +\[ *\d+%\]$/, 'test_cart.py::test_total FAILED   [ 12%]'],
  ['jest, vitest', /^ +[✕×] (.*?)(?: \(\d+ ms\)| \d+ms)?$/, '    ✕ adds an item (3 ms)'],
  ['mocha', /^ {4,}\d+\) (.*)$/, '    1) adds an item'],
  ['cargo test', /^test (\S+) \.\.\. FAILED$/, 'test cart::adds_item ... FAILED'],
];

/** What a runner says of itself before each run. */
export const PREAMBLES: readonly Row[] = [
  [
    'pytest',
    /^=+ test session starts =+$|^platform \w+ -- Python |^(?:rootdir|configfile|testpaths|cachedir|plugins|benchmark|asyncio|django): |^hypothesis profile /,
    'rootdir: /home/dev/app',
  ],
  ['npm', /^> \S+@\d\S* [\w:-]+$/, '> shop@2.3.0 test'],
];
