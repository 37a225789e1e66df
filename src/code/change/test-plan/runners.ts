// How tests are run. The first row that fits a test file and its package is used.

export interface Runner {
  /** The test files that it runs. */
  files: RegExp;
  /** Files that mark the folder to run it from. With `needs`, one must be found. */
  manifests: string;
  /** Text that the manifest must hold, or else the test file. */
  needs?: { manifest?: RegExp; test?: RegExp };
  /** Runs everything. */
  all: string;
  /** Runs some: `{}` stands for the selectors. Absent if it can only run everything. */
  some?: string;
  /** What picks a file's tests: its path (the default), folder, name without ending, or its module's path. */
  selector?: 'folder' | 'stem' | 'module';
  /** What stands between selectors, if not a space. */
  separator?: string;
  /** Narrows a run to tests by name: `{}` stands for the names, joined by `|`. */
  named?: { option: string; names: RegExp };
}

const PYTHON = {
  files: /(?:^|\/)(?:test[^/]*|[^/]*_tests?)\.py$/,
  manifests: 'pyproject.toml setup.cfg setup.py pytest.ini tox.ini',
};
const SCRIPT = {
  files:
    /(?:[._-](?:test|spec)|(?:^|\/)(?:test(?:-[^/]*)?|(?:tests?|__tests__|spec)\/(?!.*(?:support|fixtures?|helpers?|utils?|setup|mocks?)\b).*))\.[cm]?[jt]sx?$/,
  manifests: 'package.json',
};
const JVM = {
  files: /(?:(?:^|\/)Test[^/]*|Tests?|TestCase|Spec|IT)\.(?:java|kt|scala|groovy)$/,
  selector: 'stem',
} as const;
const CARGO = { manifests: 'Cargo.toml', all: 'cargo test' };
const NATIVE = /(?:(?:^|\/)test[^/]*|[._-](?:unit)?tests?|(?:^|\/)tests?\/.*)\.(?:c|cc|cpp|cxx)$/;

function script(tool: string, all: string, some = `${all} {}`): Runner {
  return { ...SCRIPT, needs: { manifest: new RegExp(`"${tool}"\\s*:|"test"\\s*:\\s*"[^"]*\\b${tool}\\b`) }, all, some };
}

const PYTEST = { ...PYTHON, all: 'python -m pytest', some: 'python -m pytest {}' };

export const RUNNERS: readonly Runner[] = [
  {
    ...PYTHON,
    manifests: 'manage.py',
    needs: { manifest: /django/ },
    all: 'python manage.py test',
    some: 'python manage.py test {}',
    selector: 'module',
  },
  { ...PYTEST, needs: { manifest: /pytest/, test: /pytest/ } },
  {
    ...PYTHON,
    needs: { test: /unittest|TestCase/ },
    all: 'python -m unittest discover',
    some: 'python -m unittest {}',
  },
  PYTEST,
  { ...SCRIPT, needs: { test: /['"]node:test['"]/ }, all: 'node --test', some: 'node --test {}' },
  { ...SCRIPT, needs: { test: /['"]bun:test['"]/ }, all: 'bun test', some: 'bun test {}' },
  {
    ...SCRIPT,
    needs: { test: /['"]@playwright\/test['"]/ },
    all: 'npx playwright test',
    some: 'npx playwright test {}',
  },
  { ...SCRIPT, needs: { test: /['"]vitest['"]/ }, all: 'npx vitest run', some: 'npx vitest run {}' },
  script('vitest', 'npx vitest run'),
  script('jest', 'npx jest', 'npx jest --runTestsByPath {}'),
  script('mocha', 'npx mocha'),
  script('ava', 'npx ava'),
  { ...SCRIPT, all: 'npm test', some: 'npm test -- {}' },
  {
    files: /_test\.go$/,
    manifests: 'go.mod',
    all: 'go test ./...',
    some: 'go test {}',
    selector: 'folder',
    named: { option: "-run '^({})$'", names: /^(?:Test(?!Main$)|Example|Fuzz)\w*$/ },
  },
  {
    ...CARGO,
    files: /(?<!(?:^|\/)src\/(?:.*\/)?)(?<=^|\/)tests\/[^/]*\.rs$/,
    some: 'cargo test --test {}',
    selector: 'stem',
    separator: ' --test ',
  },
  { ...CARGO, files: /(?:^|\/)src\/.*\.rs$/, some: 'cargo test -- {}', selector: 'module' },
  { ...CARGO, files: /(?:^|\/)tests\/[^/]*\/main\.rs$/ },
  {
    ...JVM,
    manifests: 'pom.xml',
    needs: { manifest: /^/ },
    all: 'mvn test',
    some: 'mvn test -Dtest={}',
    separator: ',',
  },
  {
    ...JVM,
    manifests: 'gradlew',
    needs: { manifest: /^/ },
    all: './gradlew test',
    some: './gradlew test --tests {}',
    separator: ' --tests ',
  },
  {
    ...JVM,
    manifests: 'build.gradle build.gradle.kts',
    needs: { manifest: /^/ },
    all: 'gradle test',
    some: 'gradle test --tests {}',
    separator: ' --tests ',
  },
  { ...JVM, manifests: 'build.sbt', needs: { manifest: /^/ }, all: 'sbt test' },
  { files: NATIVE, manifests: 'Makefile', needs: { manifest: /^test\s*:/m }, all: 'make test' },
  {
    files: NATIVE,
    manifests: 'Makefile configure.ac',
    needs: { manifest: /^check\s*:|AM_INIT_AUTOMAKE/m },
    all: 'make check',
  },
  {
    files: NATIVE,
    manifests: 'CMakeLists.txt',
    needs: { manifest: /^\s*project\s*\(/im },
    all: 'cmake -B build && cmake --build build && ctest --test-dir build',
  },
  { files: /_spec\.rb$/, manifests: 'Gemfile', all: 'bundle exec rspec', some: 'bundle exec rspec {}' },
  { files: /(?:_test|(?:^|\/)test_[^/]*)\.rb$/, manifests: 'Rakefile', all: 'bundle exec rake test' },
  {
    files: /Test\.php$/,
    manifests: 'composer.json',
    all: 'vendor/bin/phpunit',
    some: "vendor/bin/phpunit --filter '{}'",
    selector: 'stem',
    separator: '|',
  },
  { files: /_test\.exs$/, manifests: 'mix.exs', all: 'mix test', some: 'mix test {}' },
  { files: /_test\.dart$/, manifests: 'pubspec.yaml', all: 'dart test', some: 'dart test {}' },
  { files: /Tests?\.cs$/, manifests: '', all: 'dotnet test' },
  { files: /Tests?\.swift$/, manifests: 'Package.swift', all: 'swift test' },
  { files: /\.t$/, manifests: 'Makefile.PL Build.PL dist.ini', all: 'prove -lr', some: 'prove -l {}' },
  { files: /_spec\.lua$/, manifests: '.busted', all: 'busted', some: 'busted {}' },
  { files: /\.bats$/, manifests: '', all: 'bats -r .', some: 'bats {}' },
];

/** Folders whose files a runner leaves alone, whatever their names. */
export const NEVER_RUN = /^(?!.*src\/test\/)(?:.*\/)?(?:examples?|bench(?:es|marks?)?|testdata|fixtures?|vendor)\//;

/** Files that a runner loads for every test in their folder and below. */
export const SHARED_SETUP =
  /(?:^|\/)(?:conftest\.py|(?:spec|test)_helper\.\w+|(?:(?:jest|vitest)\.setup|setupTests)\.\w+)$/;

/** Functions in a test file that run for all its tests. */
export const SETUP_FUNCTIONS = /^(?:init|TestMain|set[uU]p\w*|tear[dD]own\w*)$/;

/** Names by which a test starts a program, and so may run any `main`. */
export const PROGRAM_STARTERS = `subprocess runpy pexpect spawn spawnSync execFile execFileSync execSync execa fork Command
  CommandContext cargo_bin ProcessBuilder popen Open3`;
