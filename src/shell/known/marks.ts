// The lines that tell of trouble, and the parts of stack traces and prefixed lines.
import type { Row } from './row.ts';

/** Besides the words for trouble, which `kinds.ts` knows. */
export const FAILURES: readonly Row[] = [
  ['TAP', /^\s*not ok\b/, 'not ok 3 - adds an item'],
  ['jest, vitest, ava, Playwright', /^\s*[✗✘✕✖×●❌⨯]/, '  ✕ adds an item'],
  ['pytest, apt', /^\s*(?:E {2,}|E: )/, 'E       where 3 = total()'],
  ['glog', /^[EF]\d{4} \d\d:/, 'E0102 15:04:05.000000 1 sync.go:9] lost the lease'],
  ['mocha, RSpec, PHPUnit', /^\s*\d+\) \S/, '  1) cart'],
  ['exceptions', /[a-z](?:Error|Exception)\b(?![./(])/, "KeyError: 'nl'"],
  ['shouted', /\bFAIL|\bERROR\b|\sTIMEOUT\s|\b(?:[A-Z]+_)+(?:ERROR|FAIL)/, '//cart:test  TIMEOUT in 300.0s'],
  ['pino', /"level": ?[56]0\b/, '{"level":50,"msg":"disk is full"}'],
  ['signals', /\bSIG(?:SEGV|ABRT|KILL|BUS|FPE|ILL)\b/, 'Program received signal SIGBUS'],
  ['exit codes', /\bexit(?:ed)?(?: with)?(?: code| status)?[ =:]+[1-9]/, 'db-1 exited with code 137'],
  [
    'HTTP',
    /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S+(?: HTTP\/[\d.]+)?"? (?:-> )?5\d\d\b|\bstatus(?:_?[cC]ode)?"?[=:] ?5\d\d\b/,
    '"GET /api/products/41 HTTP/1.1" 500 -',
  ],
];

export const FRAMES: readonly Row[] = [
  [
    'Node, Java, .NET',
    /^\s+at (?:\S.*(?:\)|:\d+|:line \d+)|<anonymous>)(?: ~?\[.*\]| \{)?$/,
    '    at total (/app/cart.js:4:1)',
  ],
  ['Python', /^\s*File ".*", line \d+/, '  File "cart.py", line 7, in total'],
  [
    'gdb, sanitizers, PHP',
    /^\s*#\d+ +(?:0x[\da-f]+ |\S+ \(.*\) at |\/\S+\(\d+\): )/,
    '    #2 0x556cc28bc39d in main /app/a.c:13',
  ],
  ['Ruby', /^\s*(?:from |# )\S+:\d+:in /, "     # ./spec/cart_spec.rb:56:in `total'"],
  [
    'node --test',
    /^\s+(?:async |new )?\S+(?: \[as \w+\])? \((?:node:|\/|file:)\S+:\d+:\d+\)$|^\s+node:\S+:\d+$/,
    '        Test.run (node:internal/test_runner/test:796:25)',
  ],
  ['vitest', /^\s+❯ .*:\d+:\d+$/, ' ❯ test/cart.test.mjs:27:37'],
  ['valgrind', /^==\d+== +(?:at|by) 0x/, '==9095==    by 0x1091A5: main (a.c:9)'],
];

/** What shows that a frame is not the project's own. */
export const LIBRARIES: readonly Row[] = [
  ['Node', /node:|node_modules|\(<anonymous>\)/, '    at Test.run (node:internal/test_runner/test:796:25)'],
  ['Python', /(?:site|dist)-packages|\/lib\/python|<frozen /, '  File "/venv/lib/site-packages/flask/app.py", line 9'],
  ['Ruby, PHP', /\/lib\/ruby|\/gems\/|\/vendor\//, "  from /usr/lib/ruby/3.1.0/set.rb:511:in `each'"],
  [
    'Rust',
    /\/rustc\/|\/\.cargo\/|\d: +(?:0x\w+ - )?<?(?:std|core|alloc|__rust\w*)::/,
    '   1: core::panicking::panic_fmt',
  ],
  ['Go', /\/usr\/(?:lib|local)\/go|\/pkg\/mod\//, '\t/usr/lib/go-1.19/src/testing/testing.go:1446 +0x10b'],
  [
    'JVM, .NET',
    /\bat (?:\w+\/\/)?(?:java\.base[/@]|(?:javax?|jdk|sun|kotlin|scala|junit|System|Microsoft|Xunit|NUnit)\.)/,
    '\tat java.base/java.lang.Integer.parseInt(Integer.java:786)',
  ],
  [
    'JVM frameworks',
    /\bat (?:\w+\/\/)?org\.(?:junit|gradle|springframework|testng|codehaus|apache\.(?:maven|catalina|tomcat|coyote))\./,
    '\tat org.junit.Assert.fail(Assert.java:89)',
  ],
  [
    'valgrind',
    /\((?:vg_replace_\w+\.c:\d+|in \S+\/vgpreload_\S+)\)$/,
    '==9095==    at 0x48417B4: malloc (vg_replace_malloc.c:381)',
  ],
];

/** What a task runner, a container engine or a CI service puts before each line of the program that it runs. */
export const LABELS: readonly Row[] = [
  [
    'GitHub Actions',
    /^(?:[^\t]+\t[^\t]+\t)?\d{4}-\d\d-\d\dT[\d:.]+Z /,
    'test\tRun tests\t2027-01-02T15:04:05.1234567Z ',
  ],
  ['docker build', /^#\d+ \d+\.\d+ /, '#9 1.204 '],
  ['docker compose', /^[\w.-]+ +\| /, 'web-1  | '],
  ['concurrently', /^\[(?!ERR|err|FAIL|fail|WARN|warn)[\w@/:.-]+\] /, '[web] '],
  ['turbo, pnpm', /^[@a-z][\w/.-]*[: ](?:test|build|lint|check|e2e)[\w:-]*: /, '@shop/web:test: '],
];
