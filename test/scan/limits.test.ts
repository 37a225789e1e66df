// Time that grew with the square of these inputs would run to many minutes, far past the tests' limit.
import { describe, expect, test } from 'vitest';
import { sitesOf } from '../../bench/languages/sites.ts';
import { scanFile } from '../../src/code/scan/scan.ts';
import { FIXTURES } from './fixtures.ts';

const BRACKETS = 100_002;
const repeated = (text: string, bytes: number) => text.repeat(Math.ceil(bytes / text.length));

describe.each(FIXTURES)('$path', ({ path, source }) => {
  const namesIn = (text: string) => sitesOf(path, Buffer.from(text)).definitions.map(({ name }) => name);
  // Pages and templates have their code in the middle.
  const before = /^[^]*?(?:<\?php|<script(?: setup[^>]*)?>)\n|^/.exec(source)![0];

  test('100,000 open brackets hide nothing before them', () => {
    const code = source.replace(/^__END__[^]*/m, '');
    expect(namesIn(code + '({a ['.repeat(BRACKETS / 3))).toEqual(expect.arrayContaining(namesIn(code)));
  });

  test.each(['"${', '"#{', '"$(', '$"{', '<<A\n', '/*', 'a.', 'a<', 'a = ', 'class A<'])('a run of %j', (unit) => {
    expect(scanFile(path, Buffer.from(before + repeated(unit, 20_000))).facts.length).toBeGreaterThan(0);
  });
});

test.each(['sample.js', 'sample.rb'])('one line of 10 MB in %s', (path) => {
  const line = repeated('someFunction(anArgument, "a string", other.member); ', 10_000_000);
  const { calls } = sitesOf(path, Buffer.from(line));
  expect(calls.filter(({ name }) => name === 'someFunction').length).toBeGreaterThan(190_000);
});

test.each([
  ['sample.c', 'void work() {\n  first("a");\n}\n'],
  ['sample.js', 'function work() {\n  first("a");\n}\n'],
  ['sample.py', 'def work():\n    first("a")\n'],
  ['sample.rs', 'fn work() {\n    first("a");\n}\n'],
  ['sample.rb', 'def work\n  first("#{a} b")\nend\n'],
  ['sample.php', '<?php function work() {\n  first(" $a");\n} ?>\n'],
  ['sample.pm', 'sub work {\n  first("a");\n}\n'],
  ['sample.ex', 'def work do\n  first("a")\nend\n'],
  ['sample.r', 'work <- function() {\n  first("-")\n}\n'],
  ['sample.sh', 'work() {\n  first "$a"\n}\n'],
  ['sample.sql', "CREATE VIEW work AS\n  SELECT first('a');\n"],
])('an unclosed quote costs %s one function at most', (path, unit) => {
  const broken = unit.replace(/["'](?=[^"']*$)/, '');
  const { definitions, calls } = sitesOf(path, Buffer.from(unit + broken + unit.repeat(20)));
  expect(definitions.filter(({ name }) => name === 'work').length).toBeGreaterThanOrEqual(21);
  expect(calls.filter(({ name }) => name === 'first').length).toBeGreaterThanOrEqual(21);
});
