import { describe, expect, test } from 'vitest';
import type { TestPlan } from '../../../src/code/change/test-plan/plan.ts';
import { trusted } from '../../support/code-server.ts';
import { committed } from './revision-support.ts';

type Files = Record<string, string>;

const planOf = (box: ReturnType<typeof trusted>, ...args: string[]): TestPlan =>
  JSON.parse(box.reliary(['test-plan', '--json', ...args]).stdout);

const CRATE = { 'Cargo.toml': '[package]\nname = "k"\n', 'src/rate.rs': 'pub fn changed() -> u8 { 1 }\n' };
const rustWith = (doc: string): Files => ({
  ...CRATE,
  'src/lib.rs': 'pub mod rate;\npub mod sum;\npub mod other;\n',
  'src/sum.rs': `${doc}\npub fn total() -> u8 { crate::rate::changed() }\n`,
  'src/other.rs': '/// ```\n/// k::other::alone();\n/// ```\npub fn alone() {}\n',
});
const RUST = rustWith('/// ```\n/// assert_eq!(k::sum::total(), 1);\n/// ```');

const PYTHON = {
  'rate.py': 'def changed():\n    return 1\n',
  'guide.py': '"""\n>>> from rate import changed\n>>> changed()\n1\n"""\n',
  'other.py': 'def alone():\n    """\n    >>> alone()\n    """\n',
};

const ELIXIR = {
  'mix.exs': '',
  'lib/rate.ex': 'defmodule K.Rate do\n  def changed, do: 1\nend\n',
  'lib/sum.ex':
    'defmodule K.Sum do\n  @doc """\n      iex> K.Sum.total()\n      1\n  """\n  def total, do: K.Rate.changed()\nend\n',
  'lib/other.ex':
    'defmodule K.Other do\n  @doc """\n      iex> K.Other.alone()\n      2\n  """\n  def alone, do: 2\nend\n',
  'test/docs_test.exs': 'defmodule DocsTest do\n  use ExUnit.Case\n  doctest K.Sum\nend\n',
  'test/other_test.exs': 'defmodule OtherTest do\n  use ExUnit.Case\n  doctest K.Other\nend\n',
};

const GO = {
  'go.mod': 'module k\n',
  'rate.go': 'package k\n\nfunc Changed() int { return 1 }\n',
  'examples/use_test.go':
    'package examples\n\nimport (\n\t"fmt"\n\t"k"\n)\n\nfunc Example() {\n\tfmt.Println(k.Changed())\n\t// Output: 1\n}\n',
};

describe('a plan holds the doc tests that a change reaches', () => {
  const cases: Record<string, [files: Files, docTests: string[], commands: string[]]> = {
    'in Rust': [RUST, ['src/sum.rs'], ['cargo test --doc']],
    'in a block comment': [rustWith('/**\n```no_run\ntotal();\n```\n*/'), ['src/sum.rs'], ['cargo test --doc']],
    'in an indented block': [rustWith('/// So:\n///\n///     total();'), ['src/sum.rs'], ['cargo test --doc']],
    'in a README that a crate includes': [
      {
        ...CRATE,
        'src/lib.rs': '#![doc = include_str!("../README.md")]\npub mod rate;\n',
        'README.md': '```rust\nk::rate::changed();\n```\n',
        'NOTES.md': '```rust\nk::rate::changed();\n```\n',
      },
      ['README.md'],
      ['cargo test --doc'],
    ],
    'but not text or ignored code': [
      rustWith('/// ```text\n/// a\n/// ```\n/// ```rust,ignore\n/// b\n/// ```'),
      [],
      [],
    ],
    'nor where they are switched off': [{ ...RUST, 'Cargo.toml': '[package]\n[lib]\ndoctest = false\n' }, [], []],
    'nor in a program': [{ ...CRATE, 'src/main.rs': '/// ```\n/// changed();\n/// ```\nfn main() {}\n' }, [], []],
    "under pytest's option": [
      { ...PYTHON, 'pytest.ini': '[pytest]\naddopts = --doctest-modules\n' },
      ['guide.py'],
      ['python -m pytest --doctest-modules guide.py'],
    ],
    'under an option in a workflow': [
      {
        ...PYTHON,
        'use.rst': '>>> changed()\n1\n',
        '.github/workflows/ci.yml': 'run: pytest --doctest-glob="*.rst"\n',
      },
      ['use.rst'],
      ["python -m pytest '--doctest-glob=*.rst' use.rst"],
    ],
    'through a test that loads them': [
      {
        ...PYTHON,
        'test_docs.py': 'import doctest\ndef test_all():\n    for m in found():\n        doctest.testmod(m)\n',
      },
      ['guide.py'],
      ['python -m pytest test_docs.py'],
    ],
    'in a script that runs its own': [
      { ...PYTHON, 'guide.py': `${PYTHON['guide.py']}import doctest\ndoctest.testmod()\n` },
      ['guide.py'],
      ['python -m doctest guide.py'],
    ],
    'but not where nothing runs them': [PYTHON, [], []],
    'in Elixir': [ELIXIR, ['lib/sum.ex'], ['mix test test/docs_test.exs']],
  };
  test.each(Object.entries(cases))('%s', (_, [files, docTests, commands]) => {
    expect(planOf(trusted(files), '--symbols', 'changed')).toMatchObject({ docTests, commands });
  });
});

test("Go's examples are run in a folder of examples too", () => {
  expect(planOf(trusted(GO), '--symbols', 'Changed').commands).toEqual(["go test ./examples -run '^(Example)$'"]);
});

test.each([
  ['src/sum.rs', RUST, '(), 1)', '(), 2)', 'cargo test --doc'],
  ['lib/sum.ex', ELIXIR, '      1', '      2', 'mix test test/docs_test.exs'],
  ['examples/use_test.go', GO, 'Output: 1', 'Output: 2', "go test ./examples -run '^(Example)$'"],
])('an edit to nothing but an example in %s is a change', (path, files: Files, old, next, command) => {
  const box = committed(files);
  box.reliary(['trust']);
  box.write({ [path]: files[path].replace(old, next) });
  expect(planOf(box).commands).toEqual([command]);
});

test.each([
  ['inline tests', '#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() {}\n}\n'],
  ['doc tests', '/// ```\n/// k::alone();\n/// ```\npub fn alone() {}\n'],
])('"everything" takes in a crate that has only %s', (_, lib) => {
  const box = trusted({ ...CRATE, 'src/lib.rs': lib, 'tests/test_it.py': 'def test_it(): pass\n' });
  expect(planOf(box, '--symbols', 'changed').fallback).toEqual(['python -m pytest', 'cargo test']);
});

test('the answer names the files with doc tests', () => {
  expect(trusted(RUST).reliary(['test-plan', '--symbols', 'changed']).stdout).toContain(
    'doc tests in 1 file for changed\n  src/sum.rs: doc tests\nRun:\n  cargo test --doc\n',
  );
});
