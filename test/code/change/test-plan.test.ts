import { describe, expect, test } from 'vitest';
import { planTests } from '../../../src/code/change/test-plan/plan.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { trusted } from '../../support/code-server.ts';
import { committed } from './revision-support.ts';

function planFor(symbol: string, files: Record<string, string>) {
  const snapshot = snapshotOf(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
  return planTests({ root: '', env: {}, snapshot }, { symbols: [symbol] });
}

describe('a test is found, and its neighbour left out', () => {
  const cases: Record<string, [lib: string, test: string, more?: Record<string, string>]> = {
    'through callers': [
      'def changed(): pass\ndef outer():\n    changed()',
      'from lib import outer\ndef test_it():\n    outer()',
    ],
    'through a receiver of unknown type': ['class A:\n    def changed(self): pass', 'def test_it(a):\n    a.changed()'],
    'through the base class': [
      'class B:\n    def changed(self): pass\nclass A(B):\n    def changed(self): pass\ndef run(b: B):\n    b.changed()',
      'from lib import run\ndef test_it():\n    run(make())',
    ],
    'through a table': [
      'def changed(): pass\nTABLE = [changed]\ndef run():\n    TABLE[0]()',
      'from lib import run\ndef test_it():\n    run()',
    ],
    'through an operator': [
      'def changed(): pass\nclass A:\n    def __add__(self, o):\n        changed()',
      'from lib import A\ndef test_it():\n    A() + 1',
    ],
    'through a built name': [
      'class A:\n    def changed(self): pass\n    def go(self, n):\n        getattr(self, n)()',
      'from lib import A\ndef test_it():\n    A().go(name)',
    ],
    'through a string': ['def changed(): pass', 'def test_it():\n    load("lib.changed")'],
    'through a decorator': ['@app.route("/")\ndef changed(): pass', 'import lib\ndef test_it():\n    get("/")'],
    'through code that runs on import': [
      'def changed(): pass\nX = changed()',
      'import mid',
      { 'mid.py': 'import lib' },
    ],
    'through a fixture': [
      'def changed(): pass',
      'def test_it(db): pass',
      { 'tests/a/conftest.py': 'from lib import changed\n@fixture\ndef db():\n    changed()' },
    ],
    'through a program that the test starts': [
      'def changed(): pass\nif __name__ == "__main__":\n    changed()',
      'import subprocess\ndef test_it():\n    subprocess.run(tool)',
    ],
  };
  test.each(Object.entries(cases))('%s', (_, [lib, source, more]) => {
    const files = {
      'lib.py': lib,
      'tests/a/test_it.py': source,
      'tests/b/test_else.py': 'def test_else(): pass',
      ...more,
    };
    expect(planFor('changed', files).tests.map(({ path }) => path)).toEqual(['tests/a/test_it.py']);
  });
});

test("sharing a class, an export list or a script's file with the change is not enough", () => {
  const { tests } = planFor('add', {
    'm.js': 'function add() {}\nfunction mul() {}\nmodule.exports = {\n  add,\n  mul,\n};',
    'add.test.js': "const { add } = require('./m');\nadd();",
    'mul.test.js': "const { mul } = require('./m');\nmul();",
    'c.py': 'class C:\n    def add(self): pass\n    def mul(self): pass\nif __name__ == "__main__":\n    C().add()',
    'test_add.py': 'from c import C\ndef test_add():\n    C().add()',
    'test_mul.py': 'from c import C\ndef test_mul():\n    C().mul()',
  });
  expect(tests.map(({ path }) => path).sort()).toEqual(['add.test.js', 'test_add.py']);
});

test('the likeliest tests come first, and have a command of their own', () => {
  const far = Array.from({ length: 5 }, (_, at) => [
    `test_${at}.py`,
    'from a import outer\ndef test_it():\n    outer(None)',
  ]);
  const { first } = planFor('f', {
    'a.py': 'def f(): pass\ndef middle():\n    f()\ndef outer(x):\n    middle()',
    ...Object.fromEntries(far),
    'test_y.py': 'from a import middle\ndef test_it():\n    middle()',
    'test_z.py': 'from a import f\ndef test_it():\n    f()',
  });
  expect(first.commands).toEqual(['python -m pytest test_z.py test_y.py test_0.py']);
});

describe('the commands', () => {
  const under = (folder: string, files: Record<string, string>) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
  const script = { 'a.js': 'export function f() {}', 'a.test.js': "import { f } from './a.js';\nf();" };
  const java = {
    'src/main/A.java': 'class A { static void f() {} }',
    'src/test/ATest.java': 'class ATest { void t() { A.f(); } }',
  };
  const cases: Record<string, [Record<string, string>, ...commands: string[]]> = {
    vitest: [{ ...script, 'package.json': '{"devDependencies": {"vitest": "1"}}' }, 'npx vitest run a.test.js'],
    jest: [{ ...script, 'package.json': '{"scripts": {"test": "jest --ci"}}' }, 'npx jest --runTestsByPath a.test.js'],
    unittest: [
      {
        'a.py': 'def f(): pass',
        'test_a.py': 'import unittest, a\nclass T(unittest.TestCase):\n    def test_f(self):\n        a.f()',
      },
      'python -m unittest test_a.py',
    ],
    maven: [{ ...java, 'pom.xml': '<project/>' }, 'mvn test -Dtest=ATest'],
    gradle: [{ ...java, gradlew: '', 'build.gradle': '' }, './gradlew test --tests ATest'],
    'gradle, in a package': [
      {
        ...Object.fromEntries(Object.entries(java).map(([path, text]) => [path, `package com.shop;\n${text}`])),
        gradlew: '',
      },
      './gradlew test --tests com.shop.ATest',
    ],
    'maven, in a module': [
      { 'pom.xml': '<project/>', 'web/pom.xml': '<project/>', ...under('web', java) },
      "mvn test -pl web -am -Dtest=ATest '-Dsurefire.failIfNoSpecifiedTests=false'",
    ],
    'gradle, in a module': [
      { gradlew: '', 'settings.gradle': "include 'web'", ...under('web', java) },
      './gradlew :web:test --tests ATest',
    ],
    'pytest, though a test imports unittest.mock': [
      { 'a.py': 'def f(): pass', 'test_a.py': 'import unittest.mock, a\ndef test_f():\n    a.f()' },
      'python -m pytest test_a.py',
    ],
    'Django, though a plain class holds the base of its tests': [
      {
        'manage.py': 'import django',
        'a.py': 'def f(): pass',
        'api/tests.py':
          'import a\nclass TestBase:\n    class Base(TestCase): pass\nclass A(TestBase.Base):\n    def test_f(self): a.f()',
      },
      'python manage.py test api.tests',
    ],
    'no file that is only named as tests are': [
      {
        'manage.py': 'import django',
        'a.py': 'def f(): pass',
        'settings/test.py': 'from a import f\nHOOK = f',
        'src/SpeedTest.java': 'class SpeedTest { void run() { f(); } void f() {} }',
        'src/main/java/KeySpec.java': 'class KeySpec { void testKey() { f(); } void f() {} }',
        'pom.xml': '<project/>',
      },
    ],
    flutter: [
      {
        'pubspec.yaml': 'dependencies:\n  flutter:\n    sdk: flutter',
        'lib/a.dart': 'void f() {}',
        'test/a_test.dart': "import '../lib/a.dart';\nvoid main() { f(); }",
      },
      'flutter test test/a_test.dart',
    ],
    'flutter, with an integration test': [
      {
        'pubspec.yaml': 'dependencies:\n  flutter:\n    sdk: flutter',
        'lib/a.dart': 'void f() {}',
        'test/a_test.dart': "import '../lib/a.dart';\nvoid main() { f(); }",
        'integration_test/b_test.dart': "import '../lib/a.dart';\nvoid main() { f(); }",
        'test_driver/c_test.dart': "import '../lib/a.dart';\nvoid main() { f(); }",
      },
      'flutter test test/a_test.dart',
      'flutter test integration_test/b_test.dart',
    ],
    'no known runner': [java],
    'go, in a module below the root': [
      {
        'svc/go.mod': 'module m',
        'svc/p/p.go': 'package p\nfunc f() {}',
        'svc/p/p_test.go': 'package p\nfunc help() { f() }\nfunc TestF(t *T) { help() }\nfunc TestOther(t *T) {}',
      },
      "(cd svc && go test ./p -run '^(TestF)$')",
    ],
    'cargo, inline and apart': [
      {
        'Cargo.toml': '[package]\nname = "k"',
        'src/lib.rs': 'pub mod net;',
        'src/net/mod.rs': 'pub fn f() {}\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn works() { super::f(); }\n}',
        'tests/wire.rs': '#[test]\nfn wire() { k::net::f(); }',
      },
      'cargo test -- works',
      'cargo test --test wire',
    ],
    'file names stay text': [
      { 'a.py': 'def f(): pass', "-x/test_it's $(y).py": 'import a\na.f()' },
      String.raw`python -m pytest './-x/test_it'\''s $(y).py'`,
    ],
  };
  test.each(Object.entries(cases))('%s', (_, [files, ...commands]) =>
    expect(planFor('f', files).commands).toEqual(commands),
  );
});

test("an app's first tests.py is no test", () => {
  const stub = 'from django.test import TestCase\n\n# Create your tests here.\n';
  expect(planFor('f', { 'a.py': 'def f(): pass', 'shop/tests.py': stub }).testFiles).toBe(0);
});

test('a change that reaches too much to follow runs everything', () => {
  const crowd = Array.from({ length: 2600 }, (_, at) => [`u${at}.py`, 'from a import f\nf()']);
  expect(planFor('f', { 'a.py': 'def f(): pass', 'test_b.py': '', ...Object.fromEntries(crowd) })).toMatchObject({
    isCut: true,
    commands: ['python -m pytest'],
  });
});

const check = (name: string) =>
  `import test from 'node:test';\nimport { ${name} } from '../math.mjs';\ntest('${name}', () => { if (${name}(2, 3) < 5) throw new Error(); });`;
const MATH = 'export function add(a, b) {\n  return a + b;\n}\nexport function mul(a, b) {\n  return a * b;\n}\n';
const PROJECT = { 'math.mjs': MATH, 'test/add.test.mjs': check('add'), 'test/mul.test.mjs': check('mul') };

function repository() {
  const box = committed(PROJECT);
  box.reliary(['trust']);
  return { ...box, plan: (...args: string[]) => box.reliary(['test-plan', ...args]) };
}

test('the command follows the working tree, and what it prints runs the test that fails', () => {
  const box = repository();
  box.write({ 'math.mjs': MATH.replace('a + b', 'a - b') });
  const [program, ...args] = JSON.parse(box.plan('--json').stdout).commands[0].split(' ');
  expect(box.run(program, args)).toMatchObject({ status: 1, stdout: expect.stringMatching(/fail 1\b/) });
  box.commit();
  expect(box.plan('--diff', 'HEAD~1..HEAD').stdout).toContain(
    '1 of 2 test files for add\n  test/add.test.mjs\nRun:\n  node --test test/add.test.mjs\n[idx:',
  );
});

test('comments need no test, a lost name needs its importers, and what cannot be traced is named', () => {
  const box = repository();
  box.write({ 'math.mjs': `// Sums.\n${MATH}`, 'README.md': 'Hello' });
  expect(box.plan().stdout).toContain('No code has changed');
  box.write({ 'math.mjs': MATH.replace('mul', 'times'), 'rates.csv': '1' });
  expect(box.plan().stdout).toContain(
    '  node --test test/mul.test.mjs\nNot traced, since no code names them: rates.csv\nTo be safe, run everything:\n  node --test test/add.test.mjs test/mul.test.mjs\n',
  );
});

test('symbols need no repository, and what is unknown is named', () => {
  const box = trusted(PROJECT);
  const plan = (...args: string[]) => box.reliary(['test-plan', ...args]);
  expect(plan('--symbols', 'add,mul').stdout).toContain('2 of 2 test files');
  expect(plan()).toMatchObject({ status: 1, stderr: expect.stringContaining('is not a git repository') });
  expect(() => planFor('ad', PROJECT)).toThrow('No definition of ad');
  expect(plan('--files', 'none.js')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('none.js is not in the index'),
  });
});

test('a name that only an import gives is planned as what it stands for', () => {
  const files = {
    ...PROJECT,
    'use.mjs': "import { add as plus } from './math.mjs';\nexport const two = () => plus(1, 1);\n",
  };
  expect(planFor('plus', files)).toEqual({ ...planFor('add', files), changed: ['plus'] });
});

test("a library's type is planned by what the project adds to it", () => {
  const files = {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/lib.rs':
      'use std::path::Path;\npub trait Show { fn show(&self); }\nimpl Show for Path { fn show(&self) {} }\n',
    'tests/show.rs': 'use shop::Show;\n#[test]\nfn shows() { std::path::Path::new("a").show(); }\n',
  };
  expect(planFor('Path', files).commands.join()).toContain('--test show');
});

test('a harness that holds no test is not planned', () => {
  const { tests } = planFor('changed', {
    'src/lib.h': 'void changed();',
    'src/lib.cc': 'void changed() {}',
    'src/test.h': 'void Prepare();',
    'src/test.cc': '#include "lib.h"\n#include "test.h"\nvoid Prepare() { changed(); }',
    'src/lib_test.h': 'struct Lib {};',
    'src/lib_test.cc': '#include "test.h"\nTEST(Lib, Works) { Prepare(); }',
  });
  expect(tests.map(({ path }) => path)).toEqual(['src/lib_test.cc']);
});
