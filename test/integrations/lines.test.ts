import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellLine } from '../../src/base/shell-line.ts';
import { withoutWrappers, withWrapper, wrappableSteps } from '../../src/shell/line/rewrite.ts';
import { speakerOf } from '../../src/shell/line/speaker.ts';

const wrapped = (line) => withWrapper(line, wrappableSteps(line), ['reliary', 'wrap']);

test.each([
  ['cargo test', 'reliary wrap cargo test'],
  ['cd "é 😀" && CI=1 npm test 2>&1 # all', 'cd "é 😀" && CI=1 reliary wrap npm test 2>&1 # all'],
  [
    'make; (cd a && ./gradlew check) || echo no',
    'reliary wrap make; (cd a && reliary wrap ./gradlew check) || echo no',
  ],
  ['. .venv/bin/activate\npython -m pytest "$DIR"', '. .venv/bin/activate\nreliary wrap python -m pytest "$DIR"'],
  ['pytest tests/test_server.py', 'reliary wrap pytest tests/test_server.py'],
  ['timeout 60 go test ./...', 'reliary wrap timeout 60 go test ./...'],
])('wraps %j', (line, expected) => {
  expect(wrapped(line)).toBe(expected);
  expect(wrapped(expected)).toBe(expected);
  expect(withoutWrappers(expected)).toBe(line);
});

test.each(
  [
    [
      'npm test | wc -l',
      'npm test |& tee log',
      '(npm test) | head',
      '{ make; } > log',
      'npm test > log',
      'make 2>/dev/null',
    ],
    [
      'echo $(npm test)',
      'echo `make`',
      'diff <(make) b',
      'make; echo "$(make)"',
      'make && make | wc',
      'exec > log; make',
    ],
    [
      'make &',
      'npm run dev',
      'tsc --watch',
      'for a in b; do make; done',
      'npm test "',
      'python <<EOF\nprint(1)\nEOF',
      'nvm use && npm test',
    ],
    ['rm x', 'sudo make', 'ssh host make', 'python', 'node -e 1', 'bash -c make', './deploy.sh', '$TOOL/make', 'cat a'],
    ['make 3>&1', 'echo ${ make; }; make', 'cat =(make); make'],
    ['npm run dev:api', 'npm run test:watch', 'tsc -w', 'python -m http.server', 'node server.js', './gradlew bootRun'],
    ['npm test --json', 'npm ls', 'NODE_OPTIONS=-r./x npm test', ''],
  ].flat(),
)('leaves %j alone', (line) => expect(wrapped(line)).toBe(line));

test.each([
  ['reliary wrap rm x', 'rm x'],
  ['a && /opt/bin/reliary -f json wrap -- rm x', 'a && rm x'],
  ['A=1 reliary wrap node "/a b/reliary.js" sift --llm rm x > y', 'A=1 rm x > y'],
  ['echo "$(reliary wrap rm x)" `reliary wrap rm y`', 'echo "$(rm x)" `rm y`'],
  ['timeout 5 env A=1 reliary wrap rm x', 'timeout 5 env A=1 rm x'],
  ['ls | xargs reliary wrap rm', 'ls | xargs rm'],
  ['/opt/rely --as=reliary wrap rm x', 'rm x'],
  ['if true; then reliary wrap rm x; fi', 'if true; then rm x; fi'],
  ...['reliary recall 1a', 'a | reliary sift --stdin make', 'echo reliary wrap x', 'reliary wrap --help'].map(
    (line) => [line, line],
  ),
])('takes the wrapper out of %j', (line, expected) => expect(withoutWrappers(line)).toBe(expected));

test.each([
  ['cd a && cargo test 2>&1', ['cargo', 'test']],
  ['git log', ['git', 'log']],
  ['tsc -p .', ['tsc', '-p', '.']],
  ['python3 - <<EOF\nprint(1)\nEOF'],
  ['pytest -v 2>&1 | tail -100', ['pytest', '-v']],
  ['npm test | tee log | head -n 50', ['npm', 'test']],
  ['make && make check', ['make', 'check']],
  ...[
    'make; cat log',
    'make | tail -c 50',
    'make | tail log',
    'python3 rows.py | head -50',
    'timeout 20 python3 -c 1',
    'pytest -v | grep PASSED | tail',
    '/usr/bin/node /opt/rely/bin/reliary recall 1a',
    'git status; make',
    'ls | xargs cat',
    'find . -exec cat {} +',
    'bash -c "cat a"',
  ].map((line) => [line]),
  ...[
    'curl localhost',
    'echo "$DATA"',
    'make; echo "$(cat log)"',
    'while a; do b; done',
    'RELIARY_SIFT_BASH=0 make',
  ].map((line) => [line]),
])('judges the output of %j as that of %j', (line, expected?) => expect(speakerOf(line)).toEqual(expected));

test('a real shell reads quoted words back as they were', () => {
  const word = fc.oneof(fc.string({ unit: 'grapheme' }), fc.stringMatching(/^['"$`\\ \n*~=a-]*$/));
  const words = fc.sample(word, { seed: 8, numRuns: 300 });
  const { stdout } = spawnSync('sh', ['-c', shellLine(['printf', '%s\\0', ...words])], { encoding: 'utf8' });
  expect(stdout.split('\0').slice(0, -1)).toEqual(words);
});
