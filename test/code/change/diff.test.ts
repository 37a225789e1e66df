import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffOf } from '../../../src/code/change/diff/diff.ts';
import { writeTree } from '../../support/sandbox.ts';
import { committed, comparisonOf } from './revision-support.ts';

const symbolsOf = (files, changes) =>
  diffOf(comparisonOf(files, changes)).symbols.map(({ changes: kinds, before, after }) =>
    [kinds.join('+'), ...new Set([before?.name, after?.name].filter(Boolean))].join(' '),
  );

describe('one file', () => {
  // prettier-ignore
  test.each([
    ['a body', 'a.py', 'def f(a):\n    return a\n', 'def f(a):\n    return a + 1\n', ['body f']],
    ['a body on the same line', 'a.py', 'def f(a): return a\n', 'def f(a): return -a\n', ['body f']],
    ['a signature', 'a.py', 'def f(a):\n    return 1\n', 'def f(a, b=2):\n    return 1\n', ['signature f']],
    ['a decorator', 'a.py', 'def f():\n    return 1\n', '@cache\ndef f():\n    return 1\n', ['signature f']],
    ['indentation that has meaning', 'a.py', 'def f(a):\n  if a:\n    g()\n    h()\n', 'def f(a):\n  if a:\n    g()\n  h()\n', ['body f']],
    ['indentation that has none', 'a.py', 'def f(a):\n  if a:\n    g()\n', 'def f(a):\n\tif a:\n\t\tg()  # why\n', []],
    ['layout and comments', 'a.ts', 'function f(a, b) { return g(a, b); }', '// Sums.\nfunction f(\n  a,\n  b,\n) {\n  return g(a, b) /* c */;\n}\n', []],
    ['line ends in a string', 'a.js', 'function f() {\n  return `a\nb`;\n}\n', 'function f() {\r\n  return `a\r\nb`;\r\n}\r\n', []],
    ['spaces in a string', 'a.js', 'function f() { return "a b" }', 'function f() { return "a  b" }', ['body f']],
    ['an operator', 'a.js', 'function f(a) { return a === 1 }', 'function f(a) { return a == 1 }', ['body f']],
    ['the text of markup', 'a.jsx', 'function F() { return <p>Hello</p>; }', 'function F() { return <p>Bye</p>; }', ['body F']],
    ['an arrow function', 'a.ts', 'export const f = (a: number) => a;\n', 'export const f = (a: string) => a;\n', ['signature f']],
    ['a result that is a literal type', 'a.ts', 'function f(): { a: 1 } {\n  return g();\n}\n', 'function f(): { a: 2 } {\n  return g();\n}\n', ['signature f', 'signature f.a']],
    ['a method, not its class', 'A.java', 'class A {\n int f() { return 1; }\n}', 'class A {\n int f() { return 2; }\n}', ['body A.f']],
    ['a supertype', 'A.java', 'class A {\n}', 'class A extends B {\n}', ['signature A']],
    ['one overload', 'A.java', 'class A {\n void f(int a) { g(); }\n void f() { h(); }\n}', 'class A {\n void f() { h(); }\n}', ['removed A.f']],
    ['a constant macro', 'a.h', '#define A 1\n#define B 2\n', '#define A 1\n#define B 3\n', ['body B']],
    ['a condition of the preprocessor', 'a.c', 'void f(void) {\n#ifdef A\ng();\n#endif\n}\n', 'void f(void) {\n#ifndef A\ng();\n#endif\n}\n', ['body f']],
    ['order', 'a.go', 'package a\nfunc f() {}\nfunc g() {}\n', 'package a\nfunc g() {}\nfunc f() {}\n', []],
    ['a receiver', 'a.rs', 'impl A {\n fn f(&self) { g() }\n}', 'impl A {\n fn f(&mut self) { g() }\n}', ['signature A.f']],
    ['a recursive function renamed', 'a.py', 'def f(n):\n    return f(n - 1)\n', 'def g(n):\n    return g(n - 1)\n', ['renamed f g']],
    ['a class renamed', 'a.py', 'class A:\n    def m(self):\n        return 1\n', 'class B:\n    def m(self):\n        return 1\n', ['renamed A B']],
    ['unlike functions', 'a.py', 'def f():\n    return 1\n', 'def g():\n    return 2\n', ['removed f', 'added g']],
    ['empty functions', 'a.go', 'package a\nfunc f() {}\n', 'package a\nfunc g() {}\n', ['removed f', 'added g']],
  ])('%s', (_, path, before, after, expected) => {
    expect(symbolsOf({ [path]: before }, { [path]: after })).toEqual(expected);
  });
});

test('a function that was renamed and edited is still found', () => {
  const body =
    '(rows):\n    total = 0\n    for row in rows:\n        total += row.price * row.count\n    log(total, rows)\n    return';
  expect(symbolsOf({ 'a.py': `def f${body} total\n` }, { 'a.py': `def g${body} -total\n` })).toEqual([
    'renamed+body f g',
  ]);
});

test('a move changes no call', () => {
  const f = 'def f():\n    return g()\n';
  const rest = 'def g():\n    return 1\ndef main():\n    f()\n';
  const diff = diffOf(
    comparisonOf({ 'a.py': f + rest }, { 'a.py': `from b import f\n${rest}`, 'b.py': `from a import g\n${f}` }),
  );
  expect(diff.symbols).toMatchObject([{ changes: ['moved'], before: { path: 'a.py' }, after: { path: 'b.py' } }]);
  expect(diff.calls).toEqual({ added: [], removed: [] });
});

test('another import gives an unchanged call another target', () => {
  const main = 'def main():\n    f()\n';
  const files = { 'a.py': 'def f(): pass\n', 'b.py': 'def f(): pass\n', 'm.py': `from a import f\n${main}` };
  const { calls } = diffOf(comparisonOf(files, { 'm.py': `from b import f\n${main}` }));
  expect(calls).toMatchObject({ added: [{ from: 'main', to: 'f' }], removed: [{ from: 'main', to: 'f' }] });
});

test('swapping the sides swaps what was added and removed', () => {
  const tree = fc.uniqueArray(fc.integer({ min: 0, max: 9 })).map((numbers) => ({
    'a.js': numbers.map((n) => `function f${n}(a) { return a * ${n}; }\n`).join(''),
  }));
  fc.assert(
    fc.property(tree, tree, (a, b) => {
      const back = symbolsOf(b, a).map((row) =>
        row.replace(/^\w+/, (kind) => (kind === 'added' ? 'removed' : 'added')),
      );
      expect(symbolsOf(a, b).sort()).toEqual(back.sort());
    }),
    { seed: 7, numRuns: 40 },
  );
});

describe('the command', () => {
  const first = {
    'app.py': 'def load(path):\n    return open(path)\n\ndef main():\n    load("a")\n',
    '.env': 'KEY=first\n',
  };
  const second = {
    'app.py': 'def load(path, mode):\n    return open(path)\n\ndef check():\n    pass\n\ndef main():\n    check()\n',
    '.env': 'KEY=second\n',
  };

  test('compares two revisions, with an index or without, and leaves the tree alone', () => {
    const box = committed(first);
    box.commit(second);
    box.write({ 'app.py': 'broken(' });
    const plain = box.reliary(['diff', 'HEAD~1', 'HEAD']);
    expect(plain.stdout).toBe(`2 files differ: symbols 1 added, 1 with a new signature, 1 with a new body; calls +1 -1
.env
  not read: secret
app.py
  ~ 1 function load: signature
      was def load(path)
      now def load(path, mode)
  + 4 function check
  ~ 7 function main: body
  + call main -> check
  - call main -> load
`);
    box.reliary(['trust']);
    expect(box.reliary(['diff', 'HEAD~1..HEAD']).stdout).toBe(plain.stdout);
    expect(box.reliary(['diff', 'HEAD~1', 'HEAD', '--json']).stdout).not.toContain('KEY=');
    expect(box.read('app.py')).toBe('broken(');
  });

  test('compares folders outside any repository', () => {
    const box = committed(first);
    writeTree(`${box.base}/old`, first);
    writeTree(`${box.base}/new`, second);
    const { stdout } = box.reliary(['diff', 'old', 'new', '--json'], { cwd: box.base });
    expect(JSON.parse(stdout).symbols.map(({ after }) => after.name)).toEqual(['load', 'check', 'main']);
  });

  test('names an unknown revision and a folder that is no repository', () => {
    const box = committed(first);
    expect(box.reliary(['diff', 'HEAD', 'nope'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"nope"'),
    });
    expect(box.reliary(['diff', 'HEAD~1', 'HEAD', '--path', box.home]).stderr).toContain(
      `${box.home} is not a git repository`,
    );
  });
});
