// The lines that may be folded. A row must fit its tool's line from end to end, or hold words that only the tool
// prints: whatever else stands on a line may be what the command was run for.
import type { Row } from './row.ts';

/** A test that passed, in words that nothing else prints. */
export const PASSES: readonly Row[] = [
  ['pytest', /^\S+::.* PASSED(?: +\[ *[\d%/]+\])?$/, 'tests/test_cart.py::test_total PASSED      [ 12%]'],
  ['pytest -rA', /^PASSED \S+::/, 'PASSED tests/test_cart.py::test_total'],
  ['pytest-xdist', /^\[gw\d+\] \[ *\d+%\] PASSED /, '[gw1] [ 12%] PASSED tests/test_cart.py::test_total'],
  ['unittest', /^\w+ \([\w.]+\) \.\.\. ok$/, 'test_total (tests.test_cart.CartTest.test_total) ... ok'],
  ['cargo test', /^test \S+(?: - .*)? \.\.\. ok$/, 'test cart::adds_item ... ok'],
  ['cargo nextest', /^ +PASS \[ *[\d.]+s\] /, '        PASS [   0.004s] shop cart::adds_item'],
  ['go test -v', /^\s*--- PASS: \S+ \([\d.]+s\)$/, '    --- PASS: TestTotal/small (0.00s)'],
  ['go test', /^ok {2}\t\S+\t(?:[\d.]+s|\(cached\))$/, 'ok  \texample.com/shop/cart\t0.007s'],
  ['jest', /^ ?PASS +(?:\S+ +)?\S+\.[cm]?[jt]sx?(?: \([\d.]+ m?s\))?$/, 'PASS test/cart.test.js (5.1 s)'],
  ['bun test', /^\(pass\) /, '(pass) cart > adds an item [0.09ms]'],
  [
    'ctest',
    /^ *\d+\/\d+ Test +#\d+: .* Passed +[\d.]+ sec$/,
    '  1/182 Test   #1: cart.total ....   Passed    0.00 sec',
  ],
  ['GoogleTest', /^\[ {7}OK \] /, '[       OK ] Cart.Total (0 ms)'],
  ['minitest', / = [\d.]+ s = \.$/, 'SeatTest#test_assigns_seats = 0.00 s = .'],
  ['PHPUnit --debug', /^Test '.*' ended$/, "Test 'CartTest::testTotal' ended"],
  ['prove', /^\S+\.t \.+ ok$/, 't/cart.t ..... ok'],
  ['Gradle', /^\S+ > .* PASSED$/, 'CartTest > addsItem() PASSED'],
  [
    'Maven',
    /^\[INFO\] Tests run: \d+, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: /,
    '[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.012 s -- in air.SeatTest',
  ],
  ['dotnet test', /^ +Passed \S.* \[[<\d. ]+m?s\]$/, '  Passed Shop.Tests.Cart.AddsItem [< 1 ms]'],
  ['XCTest', /^Test [Cc]ase '.*' passed /, "Test Case 'CartTests.testTotal' passed (0.001 seconds)"],
  ['Ansible', /^ok: \[[^\]]+\]$/, 'ok: [web1]'],
];

/** A test that passed, if tests are what runs. A script ticks off its results in the same ways. */
export const TICKS: readonly Row[] = [
  ['jest, mocha, vitest, ava, Playwright', /^\s+[✓✔√] /, '    ✓ adds an item (12 ms)'],
  ['node --test, bun test', /^[✓✔√] .* [([][\d.]+ms[)\]]$/, '✔ adds an item (1.382659ms)'],
  ['TAP', /^\s*ok \d+\b(?!.*# (?:TODO|SKIP|skip))/, 'ok 12 - adds an item'],
  ['deno test', /^\s*\S.* \.\.\. ok \(\d+[mµ]?s\)$/, 'adds an item ... ok (1ms)'],
  ['unittest, under a docstring', /^[A-Z].* \.\.\. ok$/, 'Adds an item to the cart. ... ok'],
  ['Automake', /^PASS: \S+$/, 'PASS: tests/cart.sh'],
];

/** The marks of tests that passed, if tests are what runs. A drawn grid looks the same. */
export const DOTS: readonly Row[] = [['unittest, RSpec, minitest, jasmine', /^\.{4,}$/, '........']];

/** Lines that only a test runner prints. */
export const RUNNERS: readonly Row[] = [
  [
    'jest, vitest, PHPUnit',
    /^ *Tests:? +\d+(?:, Assertions| passed| failed| skipped)/,
    'Tests:       60 passed, 60 total',
  ],
  ['vitest', /^ RUN {2}v\d/, ' RUN  v3.2.7 /home/dev/app'],
  ['mocha, Playwright, ava', /^ {2}\d+ (?:passing|passed|tests? passed|tests? failed)\b/, '  278 passing (41ms)'],
  ['Playwright', /^Running \d+ tests? using /, 'Running 200 tests using 2 workers'],
  ['TAP', /^TAP version \d+$|^1\.\.\d+$/, '1..71'],
  ['node --test', /^ℹ tests \d+$/, 'ℹ tests 12'],
  ['unittest', /^Ran \d+ tests? in /, 'Ran 221 tests in 0.009s'],
  ['RSpec, jasmine, minitest', /^\d+ (?:examples?|specs?|runs), \d+ /, '217 specs, 1 failure'],
  ['PHPUnit', /^PHPUnit \d/, 'PHPUnit 9.6.7 by Sebastian Bergmann and contributors.'],
  ['deno test', /^running \d+ tests? from /, 'running 30 tests from ./cart_test.ts'],
  ['Automake', /^# TOTAL: \d+$/, '# TOTAL: 40'],
];

/** Lines of a runner that prints no check marks. Any in its output come from the code under test. */
export const MARKLESS_RUNNERS: readonly Row[] = [
  ['pytest', /^=+ test session starts =+$|^\d+ (?:passed|failed).* in [\d.]+s$/, '3 passed in 0.52s'],
  ['unittest', /^Ran \d+ tests? in [\d.]+s$|^\w+ \([\w.]+\) \.\.\. ok$/, 'Ran 221 tests in 0.009s'],
  ['cargo test', /^running \d+ tests?$/, 'running 12 tests'],
  ['go test -v', /^=== RUN /, '=== RUN   TestTotal'],
  ['RSpec, minitest', /^\d+ (?:examples?|runs), \d+ /, '25 examples, 0 failures'],
];

/** A count of results that each have a check mark. If there are more marks than that, some are prints. */
export const MARK_COUNTS: readonly Row[] = [
  ['mocha', /^ {2}(\d+) passing \(/, '  12 passing (41ms)'],
  ['node --test', /^ℹ (?:pass|suites) (\d+)$/, 'ℹ pass 12'],
];

/** The heading of what a test printed, which goes on up to an empty line. */
export const PRINT_HEADINGS: readonly Row[] = [
  ['vitest', /^std(?:out|err) \| /, 'stdout | test/cart.test.ts > adds an item'],
  ['jest', /^ +console\.(?:log|info|debug|warn|error)$/, '  console.log'],
];

/** A test that is about to run. */
export const STARTS: readonly Row[] = [
  ['go test -v', /^=== (?:RUN|PAUSE|CONT|NAME) /, '=== RUN   TestTotal'],
  ['node --test', /^\s*# Subtest: /, '    # Subtest: adds an item'],
  ['ctest', /^ +Start +\d+: \S+$/, '        Start   1: cart.total'],
  ['GoogleTest', /^\[ RUN +\] /, '[ RUN      ] Cart.Total'],
  ['PHPUnit --debug, XCTest', /^Test (?:[Cc]ase |Suite )?'.*' started/, "Test 'CartTest::testTotal' started"],
  ['prove -v', /^\S+\.t \.\.+$/, 't/cart.t .....'],
  ['Maven', /^\[INFO\] Running [\w.$]+$/, '[INFO] Running air.SeatTest'],
];

/** A test that did not run. The first group is the reason, if one is given. */
export const SKIPS: readonly Row[] = [
  [
    'pytest',
    /^\S+::.* SKIPPED(?: \((.*)\))?(?: +\[ *\d+%\])?$/,
    'tests/db.py::test_total SKIPPED (no database) [  1%]',
  ],
  ['unittest', /^\w+ \([\w.]+\) \.\.\. skipped (.*)$/, "test_total (db.DbTest.test_total) ... skipped 'no database'"],
  ['cargo test', /^test \S+ \.\.\. ignored(?:, (.*))?$/, 'test db::total ... ignored, no database'],
  ['go test -v', /^\s*--- SKIP: \S+ \([\d.]+s\)$/, '--- SKIP: TestTotal (0.00s)'],
  ['node --test', /^\s*﹣ .* # (.*)$/, '﹣ adds an item (0.1ms) # no database'],
  ['Playwright', /^ {2}- +\d+ \S.* › /, '  -  3 cart.spec.ts:4:5 › adds an item'],
  ['jest', /^ +○ skipped /, '    ○ skipped adds an item'],
  ['vitest', /^ +↓ /, '   ↓ cart > adds an item'],
  ['TAP', /^\s*ok \d+ .*# (?:SKIP|skip)\b ?(.*)$/, 'ok 3 - adds an item # SKIP no database'],
];

/** Nothing but progress. */
export const METERS: readonly Row[] = [
  ['pytest', /^(?:\S+\.py )?\.+ *\[ *\d+%\]$/, 'tests/test_cart.py ........      [ 78%]'],
  ['PHPUnit', /^\.+ +\d+ \/ \d+ \( *\d+%\)$/, '...........  63 / 218 ( 28%)'],
  ['GoogleTest', /^\[-{10}\] \d+ tests? from /, '[----------] 12 tests from Cart (0 ms total)'],
  ['Playwright', /^\[\d+\/\d+\] .* › /, '[1/200] [chromium] › cart.spec.ts:47:5 › adds an item'],
  ['wget', /^ *\d+K[ .]{20,} *\d+%/, '    50K .......... .......... .......... .......... ..........  2% 1.2M 3s'],
  ['pip', /^ +━{8,} [\d.]+\/[\d.]+ [kMG]B /, '     ━━━━━━━━━━━━━━━━━━━━ 61.0/61.0 kB 2.1 MB/s eta 0:00:00'],
  ['docker build', /^#\d+ sha256:\w+ [\d.]+[kMG]?B \/ /, '#5 sha256:a480a496ba95 12.58MB / 29.13MB 0.4s'],
];

/** A step of a build or an install that went well. */
export const STEPS: readonly Row[] = [
  [
    'cargo',
    /^ +(?:Compiling|Checking|Downloaded|Fresh|Documenting) \S+ v\d\S*(?: \(.*\))?$/,
    '   Compiling serde v1.0.210',
  ],
  [
    'CMake, ninja',
    /^\[ *[\d%/]+\] (?:Building \w+ object|Linking \w+ [a-z ]+|Built target|Generating) \S+$/,
    '[  4%] Linking C static library libcart.a',
  ],
  ['Kbuild, Automake, ninja', /^(?: {2}|\[\d+\/\d+\] )(?:CC|CXX|CCLD|CXXLD|LD|AR|GEN) +\S+$/, '  CC       src/cart.o'],
  [
    'Meson',
    /^\[\d+\/\d+\] (?:Compiling \S+ object|Linking (?:static )?target) \S+$/,
    '[3/96] Compiling C object a.p/cart.c.o',
  ],
  ['configure', /^checking .*\.\.\. (?:\(cached\) )?yes$/, 'checking for stdint.h... yes'],
  ['go', /^go: downloading \S+ v\S+$/, 'go: downloading golang.org/x/text v0.14.0'],
  [
    'npm',
    /^npm http (?:fetch GET (?:200|304) |cache \S+ \d+ms )/,
    'npm http fetch GET 200 https://registry.example/mocha 18ms',
  ],
  [
    'pip',
    /^Collecting \S+(?: \(from .*\))?$|^ *(?:Downloading|Using cached) \S+ \([\d.]+ (?:[kMG]B|bytes)\)$/,
    '  Downloading flask-3.1.3-py3-none-any.whl (103 kB)',
  ],
  [
    'pip, for what a package needs',
    /^Requirement already satisfied: \S+ in \S+ \(from (?!-r)/,
    'Requirement already satisfied: click>=8.1.3 in ./venv/lib/python3.11/site-packages (from flask) (8.4.0)',
  ],
  [
    'Maven',
    /^(?:\[INFO\] )?Download(?:ing|ed) from [\w.-]+: http/,
    '[INFO] Downloading from central: https://repo.example/a.pom',
  ],
  ['Gradle', /^> Task \S+(?: (?:UP-TO-DATE|NO-SOURCE|FROM-CACHE))?$/, '> Task :cart:classes UP-TO-DATE'],
  [
    'dotnet',
    /^ +Restored \S+ \(in [\d.]+ \w+\)\.$|^ +\S+ -> \S+\.dll$/,
    '  Shop -> /src/Shop/bin/Debug/net8.0/Shop.dll',
  ],
  [
    'docker pull',
    /^[\da-f]{12}: (?:Pulling fs layer|Waiting|Verifying Checksum|Download complete|Pull complete|Already exists)$/,
    'a480a496ba95: Pull complete',
  ],
  [
    'Terraform',
    /^\S+: (?:Still \w+\.\.\. \[.*elapsed\]|Refreshing state\.\.\. \[id=.*\])$/,
    'aws_instance.web: Still creating... [10s elapsed]',
  ],
  // The rest fit in any language, by their form or by the words of the tools' own translations.
  [
    'apt',
    /^[^\d:]{2,20}:\d+ https?:\/\/\S+ .* \[[\d.,\s]+[kMG]?[Bo]\]$/,
    'Holen:3 http://mirror.example/debian bookworm/main amd64 jq amd64 1.6-2.1 [64,9 kB]',
  ],
  ['dpkg', /^\D*\.\.\.\/\S+\.deb\b.*(?:\.\.\.|…)$/, 'Préparation du dépaquetage de .../jq_1.6-2.1_amd64.deb ...'],
  [
    'dpkg',
    /^(?:Unpacking|Setting up|Processing triggers for|Entpacken von|Dépaquetage de|Paramétrage de|Desempaquetando|Configurando|Распаковывается|Настраивается пакет|正在解压|正在设置) \S+ \(\S+\) (?:\.\.\.|…)$|^\S+ \(\S+\) (?:wird eingerichtet|を展開しています|を設定しています) ?\.\.\.$/,
    'Setting up jq (1.6-2.1) ...',
  ],
  [
    'dpkg',
    /^(?:Selecting previously unselected package|Vormals nicht ausgewähltes Paket|以前に未選択のパッケージ|Выбор ранее не выбранного пакета|正在选中未选择的软件包) |précédemment désélectionné\.$|previamente no seleccionado\.$/,
    'Selecting previously unselected package jq.',
  ],
  [
    'git merge',
    /^(?:Auto-merging|automatischer Merge von|Fusion automatique de|Auto-fusionando|Auto-scalanie|Juntando automaticamente|Автослияние|自动合并|自動合併|자동 병합:) \S+$|^Merge automatico di \S+ in corso$/,
    'automatischer Merge von src/cart.js',
  ],
];

/** A compiler's command line, as a build prints it. The first with each set of flags is shown. */
export const ECHOES: readonly Row[] = [
  [
    'make',
    /^(?:libtool: compile: +)?(?:\S*[/-])?(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(?:-\d+)? (?:.* )?-c /,
    'gcc -O1 -Wall -Iinclude -c src/cart.c -o build/cart.o',
  ],
];

/** A request that a server answered well. The first of each client, route and status is shown. */
export const REQUESTS: readonly Row[] = [
  [
    'Common Log Format',
    /^(\S+) - \S+ \[[^\]]+\] "([A-Z]+ \S+) HTTP\/[\d.]+" (20\d|304) (?:-|\d+)(?: "[^"]*" "[^"]*")?$/,
    '127.0.0.1 - - [02/Jan/2027 15:13:55] "GET /api/products/1 HTTP/1.1" 200 -',
  ],
];

/** A file that the tests cover in full. */
export const COVERED: readonly Row[] = [
  ['Istanbul', /^ +\S+(?: +\| +100){4} \|$/, ' cart.js     |     100 |      100 |     100 |     100 |'],
  ['coverage.py', /^\S+\.py +\d+ +0 +(?:\d+ +0 +)?100%$/, 'shop/cart.py      12      0   100%'],
  ['go tool cover', /^\S+\.go:\d+:\t+\S+\t+100\.0%$/, 'example.com/shop/cart.go:3:\tTotal\t\t100.0%'],
];

/** A sanitizer's map of the memory around a fault, apart from the row that it points at, and the key to that map. */
export const LEGENDS: readonly Row[] = [
  [
    'AddressSanitizer',
    /^ {2}0x[\da-f]{12}:(?: (?:0[0-7]|f[1-9a-e]|ac|bb|c[abc])){16}$/,
    '  0x0c047fff8010: fa fa fa fa fa fa fa fa fa fa fa fa fa fa fa fa',
  ],
  [
    'AddressSanitizer',
    /^Shadow byte legend |^ {2}(?:Addressable|Partially addressable|[A-Z][a-z ]+ redzone|Freed heap region|Stack after return|Stack use after scope|Global init order|Poisoned by user|Container overflow|Array cookie|ASan internal|Shadow gap):(?: +[\da-f]{2})+$/,
    '  Heap left redzone:       fa',
  ],
];
