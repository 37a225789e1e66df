// What a warrant finds with no contract. Each place that it must name is marked in the code: `!!` for sure, `??` for unsure.
import { expect, test } from 'vitest';
import { DEFAULT_CONTRACT } from '../../../src/code/change/warrant/contract.ts';
import { judgeChange } from '../../../src/code/change/warrant/judge.ts';
import { comparisonOf } from './revision-support.ts';

const unmarked = (tree) =>
  Object.fromEntries(Object.entries<string>(tree).map(([path, text]) => [path, text?.replace(/!!|\?\?/g, '')]));

function check(files, changes, verdict?) {
  const { conditions } = judgeChange(comparisonOf(unmarked(files), unmarked(changes)), DEFAULT_CONTRACT);
  const marked = Object.entries<string>({ ...files, ...changes }).flatMap(([path, text = '']) =>
    text
      .split('\n')
      .flatMap((line, index) =>
        /!!|\?\?/.test(line) ? `${path}:${index + 1}:${line.search(/!!|\?\?/) + 1} ${line.includes('!!')}` : [],
      ),
  );
  const found = conditions.flatMap(({ evidence }) =>
    evidence.map(({ file, line, col, sure }) => `${file}:${line}:${col} ${sure}`),
  );
  expect(found.sort()).toEqual(marked.sort());
  expect(conditions.map((each) => each.verdict).find((each) => each !== 'closed') ?? 'closed').toBe(
    verdict ?? (marked.length > 0 ? 'open' : 'closed'),
  );
}

const F = 'def f(a):\n    return a * 2\n';
const OTHER = 'def other():\n    return 0\n';
const method = (name, parameters = 'self') =>
  `class S:\n    def keep(self):\n        pass\n    def ${name}(${parameters}):\n        return 1\n`;
const MODEL =
  'from django.db import models\nclass A(models.Model):\n    paid = models.IntegerField()\n    objects = models.Manager()\n';
const WITHOUT_METHOD = 'class S:\n    def keep(self):\n        pass\n';

// prettier-ignore
test.each([
  ['an import and a call', { 'a.py': F + OTHER, 'b.py': 'from a import !!f\n!!f(1)\n' }, { 'a.py': OTHER }],
  ['a call through its module', { 'a.py': F + OTHER, 'b.py': 'import a\na.!!f(1)\n' }, { 'a.py': OTHER }],
  ['a whole file removed', { 'a.py': F, 'b.py': 'import a\na.!!f(1)\n' }, { 'a.py': undefined }],
  ['a call in the same file', { 'a.py': `${F}f(1)\n` }, { 'a.py': '!!f(1)\n' }],
  ['a value in the same file', { 'a.py': `${F}x = map(f, [])\n` }, { 'a.py': 'x = map(!!f, [])\n' }],
  ['a call whose import went', { 'a.py': F + OTHER, 'b.py': 'from a import f\nf(1)\n' }, { 'a.py': OTHER, 'b.py': '!!f(1)\n' }],
  ['a new call of the old name', { 'a.py': F, 'b.py': 'x = 1\n' }, { 'a.py': F.replace('f(', 'g('), 'b.py': 'from a import !!f\n' }],
  ['a class', { 'a.py': `class Box:\n    pass\n${OTHER}`, 'b.py': 'from a import !!Box\nclass C(!!Box): pass\n' }, { 'a.py': OTHER }],
  ['an import from where it was', { 'a.py': F + OTHER, 'b.py': 'from a import !!f\n' }, { 'a.py': OTHER, 'c.py': F }],
  ['a move that is passed on', { 'a.py': F, 'b.py': 'from a import f\nf(1)\n' }, { 'a.py': 'from c import f\n', 'c.py': F }],
  ['a library in its place', { 'a.py': `${F}f(2)\n`, 'b.py': 'from a import f\nf(1)\n' }, { 'a.py': 'from lib import f\nf(2)\n' }],
  ['a finished rename', { 'a.py': F, 'b.py': 'from a import f\nf(1)\n' }, { 'a.py': F.replace('f(', 'g('), 'b.py': 'from a import g\ng(1)\n' }],
  ['namesakes, comments and strings', { 'a.py': F + OTHER, 'b.py': `${F}f("f")  # f\n`, 'c.py': 'def g(f, o):\n    f()\n', 'd.js': 'f()' }, { 'a.py': OTHER }],
  ['a method on a known value', { 'a.py': method('send'), 'b.py': 'from a import S\nS().!!send()\n' }, { 'a.py': WITHOUT_METHOD }],
  ['a method on self', { 'a.py': `${method('send')}    def run(self):\n        self.send()\n` }, { 'a.py': `${WITHOUT_METHOD}    def run(self):\n        self.!!send()\n` }],
  ['a method on any value', { 'a.py': method('send'), 'b.py': 'def go(s):\n    s.??send()\n' }, { 'a.py': WITHOUT_METHOD }],
  ['a method that others have too', { 'a.py': method('send'), 'b.py': 'def go(s):\n    s.??send()\nclass T:\n    def send(self): pass\n' }, { 'a.py': WITHOUT_METHOD }, 'indeterminate'],
  ['a method that a library has too', { 'a.py': method('append'), 'b.py': 'def go(s):\n    [].append(1)\n    s.??append()\n' }, { 'a.py': WITHOUT_METHOD }, 'indeterminate'],
  ['a method that moved with its class', { 'a.py': method('send'), 'b.py': 'def go(s):\n    s.send()\n' }, { 'a.py': undefined, 'c.py': method('send') }],
  ['a literal that went with its variable', { 'a.js': 'export const act = { name: () => 1 };\n', 'b.js': "import './a.js';\nexport const f = (x) => x.name;\n" }, { 'a.js': 'export {};\n' }],
  ['an interface that a library now computes', { 'a.ts': 'export interface M { id: string }\nexport const f = (m: M) => m.id;\n' }, { 'a.ts': 'export type M = z.infer<typeof S>;\nexport const f = (m: M) => m.??id;\n' }, 'indeterminate'],
  ['a base between that adapts the parameters', { 'A.java': 'abstract class A { abstract void on(int a); }', 'C.java': 'class C extends A {\n @Override void on(int a) {} }' }, { 'B.java': 'abstract class B extends A {\n void on(int a) { on(a, 1); }\n abstract void on(int a, int b); }', 'C.java': 'class C extends B {\n @Override void on(int a, int b) {} }' }],
  ['a field that only a copy of a dependency and a template spell', { 'go.mod': 'module app\n', 'a.go': 'package app\ntype T struct {\n\tMode int\n\tdir int\n}\n', 'b.go': 'package app\nconst s = "{{.dir}}"\n', 'vendor/x.org/y/y.go': 'package y\nfunc f() { _ = g().Mode }\n' }, { 'a.go': 'package app\ntype T struct {\n}\n' }],
  ['a private method', { 'A.java': 'class A { private void m() {} }', 'B.java': 'class B { void f() { Lib.make(this).m(); } }' }, { 'A.java': 'class A {}' }],
  ['an override', { 'a.py': 'class A:\n    def m(self): pass\nclass B(A):\n    def m(self): pass\nB().m()\n' }, { 'a.py': 'class A:\n    def m(self): pass\nclass B(A):\n    pass\nB().m()\n' }],
  ['a default export', { 'a.js': 'export default function f() {}\nexport const x = 1;\n', 'b.js': "import !!g from './a.js';\n!!g();\n" }, { 'a.js': 'export const x = 1;\n' }],
  ['an export list', { 'a.js': 'function f() {}\nexport { f };\n' }, { 'a.js': 'export { !!f };\n' }],
  ['a prototype with no body', { 'a.h': 'int f(int);\n', 'a.c': 'int f(int a) { return a; }\n', 'b.c': 'int g(void) { return !!f(1); }\n' }, { 'a.c': '' }],
  ['a static namesake', { 'a.c': 'static int f(void) { return 1; }\n', 'b.c': 'static int f(void) { return 2; }\nint g(struct o *o) { return f() + o->f(); }\n' }, { 'a.c': '' }],
  ['a macro', { 'a.h': '#define MAX 1\n', 'b.c': 'int g(void) { return !!MAX; }\n' }, { 'a.h': '' }],
  ['a neighbour in a package', { 'a.go': 'package p\nfunc F() {}\n', 'b.go': 'package p\nfunc g() { !!F() }\n' }, { 'a.go': 'package p\n' }],
  ['a field', { 'a.go': 'package p\ntype T struct {\n\tn int\n\tm string\n}\n', 'b.go': 'package p\nfunc g(t T) int {\n\t_ = T{!!n: 1}\n\treturn t.!!n + 1\n}\n' }, { 'a.go': 'package p\ntype T struct {\n\tm string\n}\n' }],
  ['an assignment to a renamed field', { 'a.ts': 'class A {\n  #n: number;\n  m() { this.#n = 1; }\n}\n' }, { 'a.ts': 'class A {\n  #k: number;\n  m() { this.!!#n = 1; }\n}\n' }],
  ['a method of a bound, with a trait named alike', { 'src/b.rs': 'trait T {\n fn f(&self) {}\n}\n', 'src/a.rs': 'trait T {\n fn f(&mut self) -> R { Ok(()) }\n}\nfn g<V: T>(mut v: V) { v.f()?; }\n' }, { 'src/a.rs': 'trait T {\n fn h(&mut self) -> R { Ok(()) }\n}\nfn g<V: T>(mut v: V) { v.!!f()?; }\n' }],
  ['a path', { 'src/a.rs': 'pub fn f() {}\npub fn h(a: u8) {}\n', 'src/main.rs': 'mod a;\nfn main() { a::!!f(); }\n' }, { 'src/a.rs': 'pub fn h(a: u8) {}\n' }],
  ['a method with no receiver', { 'A.java': 'class A {\n void f() {}\n void g() { f(); }\n}' }, { 'A.java': 'class A {\n void g() { !!f(); }\n}' }],
  ['a method that a macro is given', { 'src/a.rs': 'pub struct S;\nimpl S { pub fn m(&self) {} }\n', 'src/lib.rs': 'mod a;\nfn g(s: a::S) { call!(s, ??m); }\nfn h(s: a::S) { call! { s => ??m; } }\n' }, { 'src/a.rs': 'pub struct S;\n' }, 'indeterminate'],
  ['a function that a macro is given', { 'src/a.rs': 'pub fn f() {}\n', 'src/lib.rs': 'mod a;\nfn g() { from_a!(??f); }\n' }, { 'src/a.rs': '' }, 'indeterminate'],
  ['a field that a macro is given', { 'a.h': 'struct s { int n; char *m; };\n', 'b.c': '#include "a.h"\nint g(void) { return offsetof(struct s, ??n); }\nint h(struct s *p, int n) { return k(p, n); }\n' }, { 'a.h': 'struct s { char *m; };\n' }, 'indeterminate'],
  ['a constant in a format', { 'src/lib.rs': 'const N: u8 = 1;\nfn g() { println!("{N}"); }\n' }, { 'src/lib.rs': 'fn g() { println!("{!!N}"); }\nfn h() { println!("N {{N}}"); }\n' }],
  ['a look-up by string', { 'a.py': method('send'), 'b.py': 'from a import S\ngetattr(S(), "??send")\nprint("do not send")\n' }, { 'a.py': WITHOUT_METHOD }, 'indeterminate'],
  ['a list of exports in strings', { 'a.py': '__all__ = ["run"]\ndef run(): pass\n' }, { 'a.py': '__all__ = ["!!run"]\n' }],
  ['a word that may be a command', { 'a.sh': 'f() {\n  :\n}\n', 'b.sh': 'trap ??f EXIT\n' }, { 'a.sh': '' }, 'indeterminate'],
  ['a pattern', { 'a.ts': 'export class A { n = 1 }\n', 'b.ts': "import { A } from './a';\nconst { !!n } = new A();\n" }, { 'a.ts': 'export class A {}\n' }],
  ['an import that passed it on', { 'p/__init__.py': 'from .a import f\n', 'p/a.py': F, 'b.py': 'from p import !!f\n', 'c.py': 'from p.a import f\nf(1)\n' }, { 'p/__init__.py': '' }],
  ['an export that went', { 'a.ts': 'export function f() {}\n', 'b.ts': "import { !!f } from './a';\n" }, { 'a.ts': 'function f() {}\nexport const g = () => f();\n' }],
  ['an export in another form', { 'a.ts': 'export function f() {}\n', 'b.ts': "import { f } from './a';\n" }, { 'a.ts': 'function f() {}\nexport {\n  f,\n};\n' }],
  ['an override of nothing', { 'A.java': 'class A {\n void f() {}\n}', 'B.java': 'class B extends A {\n @Override\n void !!f() {}\n}' }, { 'A.java': 'class A {\n}' }],
  ['an override that has another base', { 'Z.java': 'class Z {\n void f() {}\n}', 'A.java': 'class A extends Z {\n void f() {}\n}', 'B.java': 'class B extends A {\n @Override\n void f() {}\n}' }, { 'A.java': 'class A extends Z {\n}' }],
  ['a method that an interface asks for', { 'a.go': 'package p\ntype I interface {\n\t??F()\n}\n', 'b.go': 'package p\ntype T struct{}\nfunc (T) F() {}\n' }, { 'b.go': 'package p\ntype T struct{}\n' }, 'indeterminate'],
  ['a namesake that a rename uncovers', { 'a.py': F, 'b.py': 'from a import *\ndef f(a):\n    return a + a + 1\nf(1)\n' }, { 'b.py': 'from a import *\ndef g(a):\n    return a + a + 1\n??f(1)\n' }, 'indeterminate'],
  ['an overload of the same length', { 'A.java': 'class A {\n void f(String a) {}\n void f(int a) {}\n}', 'B.java': 'class B {\n void g(A a) {\n  a.??f(1);\n  a.f("");\n }\n}' }, { 'A.java': 'class A {\n void f(String a) {}\n}' }, 'indeterminate'],
  ["a library's type in the place of ours", { 'a.py': method('send'), 'b.py': 'from a import S\nS().send()\n' }, { 'a.py': undefined, 'b.py': 'from socket import socket\nsocket().send()\n' }],
  ['an import that went while it is used', { 'a.py': F, 'b.py': 'from a import f\nf(1)\n' }, { 'b.py': '!!f(1)\n' }],
  ['an attribute without its suffix', { 'a.cs': 'class AuditAttribute {}\n', 'b.cs': '[!!Audit]\nclass B {}\n' }, { 'a.cs': '' }],
  ["an import's fallback that went", { 'a.py': 'try:\n    from types import u\nexcept ImportError:\n    u = None\nprint(u)\n' }, { 'a.py': 'from types import u\nprint(u)\n' }],
  ["an import's fallback that was renamed", { 'a.py': 'try:\n    from types import u\nexcept ImportError:\n    u = None\nprint(u)\n' }, { 'a.py': 'try:\n    from types import u\nexcept ImportError:\n    v = None\nprint(!!u)\n' }],
  ['a generated accessor', { 'A.java': 'import lombok.Data;\n@Data\nclass A {\n private int total;\n}\n', 'B.java': 'class B { int f(A a) { return a.!!getTotal(); } }\n' }, { 'A.java': 'import lombok.Data;\n@Data\nclass A {\n}\n' }],
  ['a method that leaves a field of its name', { 'src/lib.rs': 'struct S { m: u8 }\nimpl S { fn m() {} }\nfn g() { S::m(); }\n' }, { 'src/lib.rs': 'struct S { m: u8 }\nfn g() { S::!!m(); }\n' }],
  ['an extension method with a parameter more', { 'a.cs': 'class A {}\nstatic class E { public static void F(this A a) {} }\n', 'b.cs': 'class B { void G(A a) {\n a.!!F();\n a.F(1);\n E.F(a, 1);\n} }\n' }, { 'a.cs': 'class A {}\nstatic class E { public static void F(this A a, int b) {} }\n' }],
  ['a method that went with its class, beside a namesake of that', { 'a.py': method('send'), 'b.py': 'class S: pass\ndef go(s):\n    s.send()\n' }, { 'a.py': undefined }],
  ['a function that moved, and a member of its name', { 'a.py': F, 'b.py': 'def go(s):\n    s.f(1)\n' }, { 'a.py': '', 'c.py': F }],
  ['a key that kept its name', { 'a.ts': 'function f() { return 1 + 2; }\nexport const use = () => ({ f });\n', 'b.ts': "import { use } from './a';\nuse().f();\n" }, { 'a.ts': 'function g() { return 1 + 2; }\nexport const use = () => ({ f: g });\n' }],
  ['an attribute of a component', { 'a.tsx': 'export const A = (p: { n: number }) => p.n;\n', 'b.tsx': "import { A } from './a';\nconst b = <A !!n={1} />;\n" }, { 'a.tsx': 'export const A = (p: { k: number }) => p.k;\n' }],

  ['an override that was left', { 'A.java': 'class A {\n void f() {}\n}', 'B.java': 'class B extends A {\n @Override\n void !!f() {}\n}' }, { 'A.java': 'class A {\n void f(int a) {}\n}' }],
  ['an override that may take fewer', { 'a.ts': 'class A { f() {} }\nclass B extends A { f() {} }\nnew A().f();' }, { 'a.ts': 'class A { f(a) {} }\nclass B extends A { f() {} }\nnew A().f(1);' }],
  ['a named argument that only makes up the number', { 'a.py': 'def f(a, c=0): pass\n', 'b.py': 'from a import f\n!!f(1, c=2)\n' }, { 'a.py': 'def f(a, b, c=0): pass\n' }],
  ['an optional argument that slides into a new parameter', { 'a.ts': 'function f(a, c = 0) {}\nf(1, 2);\nf(3, 4);\n' }, { 'a.ts': 'function f(a, b, c = 0) {}\n??f(1, 2);\nf(3, 5, 4);\n' }, 'indeterminate'],
  ['an optional parameter that all calls gave', { 'a.py': 'def f(a, c=0): pass\n', 'b.py': 'from a import f\nf(1, 2)\nf(1, c=2)\n' }, { 'a.py': 'def f(a, c): pass\n' }],
  ["a field of another class's inner class", { 'a.py': 'class A:\n    class Meta:\n        x = 1\nclass B:\n    class Meta:\n        x = 2\n' }, { 'a.py': 'class A:\n    class Meta:\n        y = 1\nclass B:\n    class Meta:\n        x = 2\n' }],
  ["a model's field in queries", { 'a.py': MODEL, 'b.py': 'from a import A\nA.objects.create(!!paid=1)\nA.objects.filter(!!paid__gt=1)\nQ(??a__paid=1)\nopen(paid=1)\n' }, { 'a.py': MODEL.replace('paid', 'done') }],
  ['calls whose arguments are not counted', { 'a.rb': 'def f(a, c: 1)\nend\ndef g\n  f 1\n  f(2)\nend\n' }, { 'a.rb': 'def f(a, b:, c: 1)\nend\ndef g\n  ??f 1\n  f(2, b: 3)\nend\n' }, 'indeterminate'],
  ['a constructor whose arguments are not counted', { 'a.rb': 'class A\n  def initialize\n  end\nend\n', 'b.rb': '??A.new\n' }, { 'a.rb': 'class A\n  def initialize(a)\n  end\nend\n' }, 'indeterminate'],
  ['an optional parameter that is not counted', { 'a.rb': 'def f(a)\nend\n', 'b.rb': 'f 1\n' }, { 'a.rb': 'def f(a, b = 1, c: 2, &d)\nend\n' }],
  ['a keyword that Ruby has lost', { 'a.rb': 'def f(a: 1)\nend\n', 'b.rb': 'f(!!a: 2)\n' }, { 'a.rb': 'def f(b: 1)\nend\n' }],
  ['a function that a template calls', { 'a.py': 'def show_card(a): pass\n__all__ = ["show_card"]\n', 'templates/b.html': '{% ??show_card x %}\n' }, { 'a.py': 'def show_card(a, b): pass\n__all__ = ["show_card"]\n' }, 'indeterminate'],
  ['a class with no name that went', { 'I.java': 'interface I { void f(); }', 'A.java': 'class A {\n I g() { return new I() {\n public void f() {} }; }\n}' }, { 'A.java': 'class A {\n}' }],
  ['the method of a class with no name', { 'I.java': 'interface I { void ??f(); }', 'A.java': 'class A {\n I g() { return new I() {\n public void f() {} }; }\n}' }, { 'A.java': 'class A {\n I g() { return new I() {\n }; }\n}' }, 'indeterminate'],
  ['the members of a class that was renamed with its file', { 'A.java': 'class A {\n int size() { return 1 + 2 + 3; }\n}', 'B.java': 'import lib.Lib;\nclass B { int g() { return Lib.make(A.class).size(); } }' }, { 'A.java': undefined, 'C.java': 'class C {\n int size() { return 1 + 2 + 3; }\n}', 'B.java': 'import lib.Lib;\nclass B { int g() { return Lib.make(C.class).size(); } }' }],
  ['an override whose class has a namesake', { 'a.py': method('??send'), 'b.py': 'from a import S\nclass T(S):\n    def send(self):\n        return 2 + 3\n', 'c.py': 'class T:\n    def send(self): pass\n' }, { 'b.py': 'from a import S\nclass T(S):\n    def post(self):\n        return 2 + 3\n' }, 'indeterminate'],
  ['a function that is handed on', { 'a.py': F, 'b.py': 'from a import f\nmap(??f, [])\n' }, { 'a.py': F.replace('(a)', '(a, b)') }, 'indeterminate'],
  ['a nested function that is handed on', { 'a.py': 'def make():\n    def f(a):\n        return a\n    return f\n' }, { 'a.py': 'def make():\n    def f(a, b):\n        return a\n    return ??f\n' }, 'indeterminate'],
  ['a function that is handed on, beside another edit', { 'a.py': F, 'b.py': 'from a import f\ndef g():\n    print(1)\n    map(f, [])\n' }, { 'a.py': F.replace('(a)', '(a, b)'), 'b.py': 'from a import f\ndef g():\n    print(2)\n    map(??f, [])\n' }, 'indeterminate'],
  ['a function that is handed on with its new argument', { 'a.py': F, 'b.py': 'from a import f\ndef g():\n    map(f, [])\n' }, { 'a.py': F.replace('(a)', '(a, b)'), 'b.py': 'from a import f\ndef g():\n    map(f, [], [])\n' }],
  ['a function that an attribute names', { 'src/lib.rs': 'struct S {\n #[serde(default = "yes")]\n on: bool,\n}\nfn yes() -> bool { true }\n' }, { 'src/lib.rs': 'struct S {\n #[serde(default = "??yes")]\n on: bool,\n}\nfn yes(a: u8) -> bool { true }\n' }, 'indeterminate'],
  ['a method that a pair names', { 'A.php': '<?php\nclass A { function show() {} }\n', 'b.php': "<?php\nrun([A::class, '??show']);\n" }, { 'A.php': '<?php\nclass A { function show($a) {} }\n' }, 'indeterminate'],
  ['a constructor that a subclass calls', { 'A.java': 'class A {\n A() {}\n}', 'B.java': 'class ??B extends A {}' }, { 'A.java': 'class A {\n A(int a) {}\n}' }, 'indeterminate'],
  ['a call through super, in the same file', { 'a.ts': 'class A { constructor(a: 1) {} }\nclass B extends A { constructor() { super(1); } }\n' }, { 'a.ts': 'class A { constructor(a: 1, b: 1) {} }\nclass B extends A { constructor() { !!super(1); } }\n' }],
  ['a call through this', { 'A.cs': 'class A {\n A(int a) {}\n A() : this(1) {}\n}' }, { 'A.cs': 'class A {\n A(int a, int b) {}\n A() : !!this(1) {}\n}' }],
  ['a call through super that was mended', { 'A.java': 'class A {\n A(int a) {}\n}\nclass B extends A {\n B() { super(1); }\n}' }, { 'A.java': 'class A {\n A(int a, int b) {}\n}\nclass B extends A {\n B() { super(f(1, 2), 2); }\n}' }, 'closed'],
  ['an unwritten call of the supertype, in the same file', { 'A.java': 'class A {\n A() {}\n}\nclass B extends A {}' }, { 'A.java': 'class A {\n A(int a) {}\n}\nclass ??B extends A {}' }, 'indeterminate'],
  ['a last constructor', { 'a.py': method('__init__', 'self, a=1'), 'b.py': 'from a import S\nS()\n??S(1)\n' }, { 'a.py': WITHOUT_METHOD }, 'indeterminate'],
  ['a last constructor named as its class', { 'A.java': 'class A {\n A(int a) {}\n}', 'B.java': 'class B {\n Object a = new ??A(1);\n}' }, { 'A.java': 'class A {\n}' }, 'indeterminate'],
  ['a last constructor, where an inherited one fits', { 'a.py': `${method('__init__', 'self, a')}class T(S):\n    def __init__(self, a): pass\nT(1)\n` }, { 'a.py': `${method('__init__', 'self, a')}class T(S):\n    pass\nT(1)\n` }],
  ['a first constructor', { 'a.py': WITHOUT_METHOD, 'b.py': 'from a import S\n!!S()\nS(1)\n' }, { 'a.py': method('__init__', 'self, a') }],
  ['a function that took the place of another', { 'a.py': F, 'b.py': 'from a import f\nf(1)\n' }, { 'a.py': 'def g(x, y):\n    print(y)\n', 'b.py': 'from a import g\n!!g(1)\n' }],
  ['a parameter by its old name', { 'a.py': F, 'b.py': 'from a import f\nf(!!a=1)\nf(dict(a=1))\n' }, { 'a.py': F.replaceAll('a)', 'b)').replace('a *', 'b *') }],
  ['one parameter more', { 'a.py': F, 'b.py': 'from a import f\n!!f(1)\nf(1, 2)\n??f(*[1])\n' }, { 'a.py': F.replace('(a)', '(a, b)') }],
  ['one parameter less', { 'a.ts': 'export function f(a, b) {}', 'b.ts': "import { f as g } from './a';\n!!g(1, 2);\n" }, { 'a.ts': 'export function f(a) {}' }],
  ['an optional parameter', { 'a.py': F, 'b.py': 'from a import f\nf(1)\n' }, { 'a.py': F.replace('(a)', '(a, b=1)') }],
  ['a constructor', { 'a.py': method('__init__'), 'b.py': 'from a import S\n!!S()\n' }, { 'a.py': method('__init__', 'self, a') }],
  ['a receiver handed over', { 'a.py': method('send'), 'b.py': 'from a import S\ndef g(s):\n    S.!!send(s)\n    S.send(s, 1)\n' }, { 'a.py': method('send', 'self, a') }],
  ['a receiver in a path', { 'src/lib.rs': 'struct S;\nimpl S { fn m(&self, a: u8) {} }\nfn g(s: S) { S::m(&s, 1); }' }, { 'src/lib.rs': 'struct S;\nimpl S { fn m(&self) {} }\nfn g(s: S) { S::m(&s); }' }],
  ['a stale call on any value', { 'a.py': method('send'), 'b.py': 'def go(s):\n    s.??send()\n' }, { 'a.py': method('send', 'self, a') }],
  ['an overload that went', { 'A.java': 'class A {\n void f() {}\n void f(int a) {}\n}', 'B.java': 'class B {\n void g(A a) {\n  a.!!f();\n  a.f(1);\n }\n}' }, { 'A.java': 'class A {\n void f(int a) {}\n}' }],
  ['a constructor named as its class', { 'A.java': 'class A {\n A() {}\n}', 'B.java': 'class B {\n Object a = new !!A();\n}' }, { 'A.java': 'class A {\n A(int a) {}\n}' }],
  ['a prototype that was left', { 'a.h': 'int ??f(int);\n', 'a.c': 'int f(int a) { return a; }\n', 'b.c': 'int g(void) { return !!f(1); }\n' }, { 'a.c': 'int f(int a, int b) { return a; }\n' }],
])('%s', (_, files, changes, verdict?) => check(files, changes, verdict));

const moved = (files, from, to) => ({ [from]: undefined, [to]: files[from] });
const GO = {
  'go.mod': 'module m\n',
  'a/t.go': 'package a\ntype T struct{}\n',
  'a/f.go': 'package a\nfunc (t T) F() {}\n',
};

// prettier-ignore
test.each([
  ['a header', { 'a.h': 'int f(void);\n', 'b.c': '// a.h\n#include "a.h"\n' }, 'a.h', 'c.h', 'open', 'b.c:2'],
  ['an import for its effects', { 'a.ts': 'run();\n', 'b.ts': "import './a.js';\n" }, 'a.ts', 'c.ts', 'open', 'b.ts:1'],
  ['a module of a package', { 'p/__init__.py': '', 'p/a.py': 'run()\n', 'b.py': 'from p import a\n' }, 'p/a.py', 'p/c.py', 'open', 'b.py:1'],
  ['a component', { 'A.vue': '<template><b /></template>\n', 'b.ts': "import A from './A.vue';\n" }, 'A.vue', 'C.vue', 'open', 'b.ts:1'],
  ['its own imports', { 'a.ts': "import './b';\nimport './made';\n", 'b.ts': 'run();\n' }, 'a.ts', 'c/a.ts', 'open', 'c/a.ts:1'],
  ['a style', { 'look.css': 'b {}\n', 'b.ts': "import './look.css';\n" }, 'look.css', 'c.css', 'indeterminate', 'b.ts:1'],
  ['a build file', { 'src/parts.c': 'int x;\n', 'CMakeLists.txt': 'add_library(l src/parts.c)\n' }, 'src/parts.c', 'lib/parts.c', 'indeterminate', 'CMakeLists.txt:1'],
  ['a dotted name', { 'shop/urls.py': 'run()\n', 'b.py': 'include("shop.urls")\n' }, 'shop/urls.py', 'shop/ways.py', 'indeterminate', 'b.py:1'],
  ["a template's name", { 't/shop/row.html': '<b></b>\n', 'b.py': 'render("shop/row.html")\n' }, 't/shop/row.html', 't/shop/line.html', 'indeterminate', 'b.py:1'],
  ['a path that still fits', { 't/shop/row.html': '<b></b>\n', 'b.py': 'render("shop/row.html")\n', 'README.md': 't/shop/row.html\n' }, 't/shop/row.html', 'u/shop/row.html', 'closed'],
  ['a method away from its type', GO, 'a/f.go', 'b/f.go', 'open', 'b/f.go:2'],
  ['a method beside its type', GO, 'a/f.go', 'a/g.go', 'closed'],
])('a file that moved: %s', (_, files, from, to, verdict, ...places) => {
  const [dangling] = judgeChange(comparisonOf(files, moved(files, from, to)), DEFAULT_CONTRACT).conditions;
  expect([dangling.verdict, ...dangling.evidence.map(({ file, line }) => `${file}:${line}`)]).toEqual([verdict, ...places]);
});

const COMPOSER = '{ "autoload": { "psr-4": { "App\\\\": "src/" } } }';
const CONVERSIONS =
  'struct A;\nimpl From<u8> for A { fn from(a: u8) -> A { A } }\nimpl From<i8> for A { fn from(a: i8) -> A { A } }\n';
const PROPS =
  '<template><b v-if="wide" /></template>\n<script>\nexport default {\n  props: { wide: Boolean },\n};\n</script>\n';

// Each row has the files, a text in the first of them with what replaces it, the verdict and the places.
// prettier-ignore
test.each([
  ['a function type', { 'a.ts': 'export type H = (a: number) => void;\n' }, 'number', 'number, b: Map<A, B>', 'indeterminate', 'a.ts:1'],
  ['a function type, optionally', { 'a.ts': 'export type H = (a: number) => void;\n' }, 'number', 'number, b?: Map<A, B>', 'closed'],
  ['a field that holds a function', { 'a.ts': 'interface I {\n  on: (a: A) => void;\n}\n' }, 'a: A', 'a: A, b: B', 'indeterminate', 'a.ts:2'],
  ['a callback', { 'a.ts': 'function f(on: (a: A) => void) {}\n' }, 'a: A', 'a: A, b: B', 'indeterminate', 'a.ts:1'],
  ['a default value', { 'a.ts': 'function f(a = g(1)) {}\nconst b = g(1);\n' }, /\(1\)/g, '(1, 2)', 'closed'],
  ['a wrapped function', { 'a.js': 'const f = debounce((a) => 1);\nf(1);\n' }, '(a)', '(a, b)', 'indeterminate', 'a.js:1'],
  ['a lambda', { 'a.py': 'f = lambda a: 1\nf(1)\n' }, 'a:', 'a, b:', 'indeterminate', 'a.py:1'],
  ['a Callable', { 'a.py': 'H = Callable[[int], None]\n' }, 'int', 'int, str', 'indeterminate', 'a.py:1'],
  ['a supertype', { 'a.py': 'class A(B):\n    pass\nA()\n' }, '(B)', '(B, C)', 'closed'],
  ['a delegate', { 'a.cs': 'public delegate void D(int a);\n' }, 'int a', 'int a, int b', 'indeterminate', 'a.cs:1'],
  ['an Action', { 'a.cs': 'class A {\n  public Action<List<int>> On;\n}\n' }, '<List', '<int, List', 'indeterminate', 'a.cs:2'],
  ['a pointer to a function', { 'a.c': 'struct S {\n  int (*on)(void);\n};\n' }, 'void', 'int a', 'indeterminate', 'a.c:2'],
  ['a closure type', { 'a.rs': 'type H = Box<dyn Fn(u8)>;\n' }, 'u8', 'u8, u8', 'indeterminate', 'a.rs:1'],
  ['a variant', { 'a.rs': 'enum E { V(u8) }\nfn f() { E::V(1); }\n' }, 'u8', 'u8, u8', 'open', 'a.rs:2'],
  ['a primary constructor', { 'a.kt': 'data class D(val a: Int)\nfun f() = D(1)\n' }, 'Int', 'Int, val b: Int', 'open', 'a.kt:2'],
  ['a primary constructor and its call', { 'a.kt': 'data class D(val a: Int)\nfun f() = D(1)\n' }, /(Int|1)\)/g, '$1, b)', 'closed'],
  ['a record', { 'a.cs': 'record R(int A);\nclass B { object o = new R(1); }\n' }, 'int A', 'int A, int C', 'open', 'a.cs:2'],
  ["an enum's constructor", { 'a.kt': 'enum class E(val a: Int) {\n  X(1)\n}\n' }, 'Int', 'Int, val b: Int', 'indeterminate', 'a.kt:2'],
  ['a constructor that a container calls', { 'a.cs': 'class A(B b) {}\nclass C { void F() { s.Add<A>(); } }\n' }, 'B b', 'B b, int c', 'indeterminate', 'a.cs:1'],
  ['a data class', { 'a.py': '@dataclass\nclass D:\n    a: int\nD(1)\n' }, 'int', 'int\n    b: int', 'indeterminate', 'a.py:5'],
  ['a data class, with a default', { 'a.py': '@dataclass\nclass D:\n    a: int\nD(1)\n' }, 'int', 'int\n    b: int = 0', 'closed'],
  ["a struct's field", { 'a.rs': 'struct S { a: u8 }\nfn f() -> S { S { a: 1 } }\nfn g(s: S) -> S { S { a: 1, ..s } }\n' }, 'a: u8', 'a: u8, b: u8', 'indeterminate', 'a.rs:2'],
  ["an interface's new method", { 'a.cs': 'interface I { }\nclass A : I { }\nclass B : I { public void F() {} }\n' }, '{ }', '{ void F(); }', 'indeterminate', 'a.cs:2'],
  ["a trait's new method", { 'a.rs': 'trait I { }\nstruct A;\nimpl I for A { fn f(&self) {} }\n' }, '{ }', '{ fn f(&self); }', 'closed'],
  ['a local', { 'a.py': 'def f():\n    size = 1\n    return size\n' }, 'size', 'count', 'indeterminate', 'a.py:3'],
  ['a local and its use', { 'a.py': 'def f():\n    size = 1\n    return size\n' }, /size/g, 'count', 'closed'],
  ['a parameter', { 'a.js': 'function f(size) {\n  return size;\n}\n' }, 'size', 'count', 'indeterminate', 'a.js:2'],
  ['one of two conversions', { 'a.rs': CONVERSIONS }, 'a: u8', 'a: u8, b: u8', 'indeterminate', 'a.rs:2'],
  ['a conversion that went', { 'a.rs': CONVERSIONS }, /impl.*/, '', 'indeterminate', 'a.rs:1'],
  ['a property', { 'a.py': 'class A:\n    @property\n    def size(self):\n        return 1\nA().size\n' }, 'self', 'self, a', 'indeterminate', 'a.py:3'],
  ["a route's address", { 'a.py': '@app.route("/")\ndef follow():\n    pass\n', 't/a.html': '<a href="{{ url_for(\'.follow\') }}"></a>\n' }, /[^]+/, '', 'indeterminate', 'a.py:0', 't/a.html:1'],
  ['a route', { 'a.py': '@app.get("/")\ndef home():\n    pass\n' }, 'home()', 'home(a)', 'indeterminate', 'a.py:2'],
  ['an action', { 'a.rb': 'class A < B\n  def show()\n  end\nend\n' }, '()', '(a)', 'indeterminate', 'a.rb:2'],
  ["a library's trait", { 'a.rs': 'struct A;\nimpl From<u8> for A {\n  fn from(a: u8) -> A { A }\n}\n' }, 'a: u8', 'a: u8, b: u8', 'indeterminate', 'a.rs:3'],
  ["a library's interface", { 'a.php': '<?php\nuse Psr\\M;\nclass A implements M {\n  public function process($a) { return $a + 1; }\n}\n' }, 'process', 'run', 'indeterminate', 'a.php:4'],
  ['a hook', { 'a.js': 'register({\n  offline() { log(1, 2); },\n});\n' }, 'offline', 'away', 'indeterminate', 'a.js:2'],
  ['a setting', { 'a.py': 'class Config:\n    PAGE_SIZE = 20\n', 'b.py': 'x = app.config["PAGE_SIZE"]\n' }, 'PAGE', 'ROW', 'indeterminate', 'b.py:1'],
  ['a constructor under another name', { 'a.py': 'class A:\n    def __init__(self):\n        self.size = 1\nA()\n' }, '__init__', 'init', 'indeterminate', 'a.py:2'],
  ["a constructor without its type's name", { 'A.java': 'class A {\n  A() { log(1, 2); }\n}\n' }, 'A()', 'B()', 'indeterminate', 'A.java:2'],
  ['a constructor that `super` calls', { 'A.java': 'class A {\n  A(int a) {}\n}\n', 'B.java': 'class B extends A {\n  B() { super(1); }\n}\n' }, 'A(int a) {}', '', 'indeterminate', 'B.java:2'],
  ['a constructor that `super` names', { 'a.py': 'class A:\n    x = 1\n    def __init__(self, a): pass\n', 'b.py': 'from a import A\nclass B(A):\n    def __init__(self):\n        super().__init__(1)\n' }, /def.*/, '', 'indeterminate', 'b.py:4'],
  ['a constructor that a subtype inherits', { 'a.ts': 'export class A {\n  constructor(a: number) {}\n}\n', 'b.ts': "import { A } from './a';\nclass B extends A {}\nnew B(1);\n" }, /constructor.*/, '', 'indeterminate', 'b.ts:3'],
  ['a constructor that `super` can do without', { 'a.ts': 'export class A {\n  constructor() {}\n}\n', 'b.ts': "import { A } from './a';\nclass B extends A {\n  constructor(b) { super(); }\n}\nnew B(1);\n" }, /constructor.*/, '', 'closed'],
  ['spread arguments', { 'a.py': 'def f(**options):\n    pass\nf(**config)\n' }, '(**options', '(a, **options', 'indeterminate', 'a.py:3'],
  ["a call on a class method's class", { 'a.py': 'class A:\n    def slug(text):\n        pass\n    @classmethod\n    def name(cls):\n        cls.slug("a")\n' }, '(text', '(a, text', 'open', 'a.py:6'],
  ['a field that is still assigned', { 'a.ts': 'class A {\n  private on = false;\n  start() { this.on = true; }\n  f() { return this.on; }\n}\n' }, /private.*/, '', 'open', 'a.ts:3', 'a.ts:4'],
  ['a field that a base declares', { 'a.ts': 'class B { on = false; }\nclass A extends B {\n  override on = false;\n  start() { this.on = true; }\n  f() { return this.on; }\n}\n' }, /override.*/, '', 'closed'],
  ['a field that a parameter now declares', { 'a.ts': 'class A {\n  on: boolean; constructor(on: boolean) { this.on = on; }\n  start() { this.on = true; }\n  f() { return this.on; }\n}\n' }, /on: b.*/, 'constructor(private on: boolean) {}', 'closed'],
  ["a field that a library's base may declare", { 'a.ts': "import { B } from 'lib';\nclass A extends B {\n  on = false;\n  start() { this.on = true; }\n  f() { return this.on; }\n}\n" }, 'on = false;', '', 'indeterminate', 'a.ts:4', 'a.ts:5'],
  ['a field that needs no declaration', { 'a.js': 'class A {\n  on = false;\n  start() { this.on = true; }\n  f() { return this.on; }\n}\n' }, 'on = false;', '', 'closed'],
  ["a module's stand-in", { 'a.ts': 'export function total() { return 1 + 2; }\n', 'a.test.ts': "vi.mock('./a', () => ({ total: vi.fn() }));\nvi.mock('lib', () => ({ total: 1 }));\n" }, 'total', 'sum', 'indeterminate', 'a.test.ts:1'],
  ['a prop', { 'A.vue': PROPS }, 'wide:', 'broad:', 'indeterminate', 'A.vue:1'],
  ['a prop and its use', { 'A.vue': PROPS }, /wide/g, 'broad', 'closed'],
  ['a prototype', { 'a.h': 'int f(void);\n', 'a.c': '#include "a.h"\nint f(void) { return 1; }\n', 'b.c': '#include "a.h"\nint g(void) { return f(); }\n' }, /.+/, '', 'indeterminate', 'b.c:2'],
  ['an extension', { 'a.cs': 'static class X { public static void Mend(this Options o) {} }\n', 'b.cs': 'class B { void F() { Add(o => o.Mend()); } }\n' }, /.+/, '', 'open', 'b.cs:1'],
  ['a namespace', { 'src/A.php': '<?php\nnamespace App;\nclass A {}\n', 'composer.json': COMPOSER }, 'class A', 'class B', 'indeterminate', 'src/A.php:3'],
])('what no call shows: %s', (_, files, from, to, verdict, ...places) => {
  const [[path, text]] = Object.entries<string>(files);
  expect(outcomeOf(files, { [path]: text.replace(from, to) })).toEqual([verdict, ...places]);
});

// prettier-ignore
test.each([
  ['a class from where it is loaded', { 'src/A.php': '<?php\nnamespace App;\nclass A {}\n', 'composer.json': COMPOSER }, 'src/A.php', 'src/b/A.php', 'indeterminate', 'src/b/A.php:3'],
  ["a tool's settings", { 'postcss.config.js': 'module.exports = {};\n' }, 'postcss.config.js', 'b/postcss.config.js', 'indeterminate', 'postcss.config.js:0'],
  ["a program's start", { 'Program.cs': 'var app = Host.Create();\napp.Run();\n' }, 'Program.cs', 'Program.txt', 'indeterminate', 'Program.cs:0'],
  ['a header from its includer', { 'a.h': 'int f(void);\n', 'b.c': '#include "a.h"\n' }, 'a.h', 'c/a.h', 'indeterminate', 'b.c:1'],
  ['an includer from its header', { 'a.h': 'int f(void);\n', 'b.c': '#include "a.h"\n' }, 'b.c', 'c/b.c', 'indeterminate', 'c/b.c:1'],
  ['an includer that searched already', { 'include/a.h': 'int f(void);\n', 'b.c': '#include "a.h"\n' }, 'b.c', 'c/b.c', 'closed'],
])('a move that the build must follow: %s', (_, files, from, to, verdict, ...places) => {
  expect(outcomeOf(files, moved(files, from, to))).toEqual([verdict, ...places]);
});

// prettier-ignore
test.each([
  ['a front controller', { 'public/index.php': '<?php\n$app->run();\n' }, 'web/index.php', 'indeterminate'],
  ['a page that a server runs', { 'login.php': '<?php\nsession_start();\n' }, 'pages/login.php', 'indeterminate'],
  ["a server's module", { 'shop/wsgi.py': 'application = make()\n' }, 'deploy/wsgi.py', 'indeterminate'],
  ['a command', { 'shop/management/commands/sync.py': 'class Command:\n    pass\n' }, 'shop/sync.py', 'indeterminate'],
  ['an initializer', { 'config/initializers/cors.rb': 'allow "*"\n' }, 'lib/cors.rb', 'indeterminate'],
  ["a crate's root", { 'src/main.rs': 'fn main() {}\n' }, 'src/app/main.rs', 'indeterminate'],
  ["a site's first page", { 'public/index.html': '<p>Hello</p>\n' }, 'public/home.html', 'indeterminate'],
  ["a package's default start", { 'server.js': 'listen(1);\n', 'package.json': '{}' }, 'src/server.js', 'indeterminate'],
  ['functions that nothing loads', { 'old.php': '<?php\nfunction f() { return g(); }\n' }, 'lib/old.php', 'closed'],
  ['a module that nothing loads', { 'shop/old.py': F }, 'lib/old.py', 'closed'],
])('a file that is moved or deleted: %s', (_, files, to, verdict) => {
  const [from] = Object.keys(files);
  const expected = verdict === 'closed' ? [verdict] : [verdict, `${from}:0`];
  expect(outcomeOf(files, moved(files, from, to))).toEqual(expected);
  expect(outcomeOf(files, { [from]: undefined })).toEqual(expected);
});

const FLASK = 'from flask import Flask\napp = Flask(__name__)\n';
const SHOW = "@app.get('/carts/<id>')\ndef show(id):\n    return find(id, 1)\n";
const EXPRESS = "import express from 'express';\nconst app = express();\nconst api = express.Router();\n";
const RAILS = {
  'app/controllers/carts_controller.rb': 'class CartsController < ApplicationController\n  def pay\n  end\nend\n',
  'config/routes.rb': "Rails.application.routes.draw do\n  post 'pay', to: 'carts#pay'\nend\n",
};
const COUNTER = 'class A {\n  int n;\n  A() { n = 1; }\n  int f() { return n; }\n}\n';

// prettier-ignore
test.each([
  ['a route', { 'a.py': FLASK + SHOW }, SHOW, '', /route GET \/carts\/<id> is gone/],
  ["a route's decorator", { 'a.py': FLASK + SHOW }, /@.*\n/, '', /route GET \/carts\/<id> is gone/],
  ["a route's path", { 'a.py': FLASK + SHOW }, 'carts', 'baskets', /route GET \/carts\/<id> is gone/],
  ["a route's names", { 'a.py': FLASK + SHOW }, /id|show/g, '$&2'],
  ['a route that is written in place', { 'a.js': `${EXPRESS}app.get('/up', (q, s) => s.end());\n` }, /app.get.*/, '', /route GET \/up is gone/],
  ['a route of a framework that we do not read', { 'a.php': "<?php\n$app->get('/up', function () {});\n$app->run();\n" }, /\$app->get.*/, '', /line 2 is gone: get \/up/],
  ['the body of such a route', { 'a.php': "<?php\n$app->get('/up', function () {});\n" }, '{}', '{ log(1); }'],
  ['a route that a function adds', { 'a.js': `${EXPRESS}function add(r) {\n  r.get('/up', (q, s) => s.end());\n}\nadd(app);\n` }, /r.get.*/, '', /route GET \/up is gone/],
  ['a prefix that is now known', { 'a.js': `${EXPRESS}function up(q, s) {}\napi.get('/up', up);\napp.use(prefix(), api);\n` }, 'prefix()', "'/api'"],
  ['a mount', { 'a.js': `${EXPRESS}api.get('/up', (q, s) => s.end());\napp.use('/api', api);\n` }, /app.use.*/, '', /route GET \/api\/up is gone/],
  ["a route's action", RAILS, / +def pay\n +end\n/, '', /pay/],
  ['a hook', { 'a.py': `${FLASK}@app.before_request\ndef guard():\n    check()\n` }, /@[^]*/, '', /guard .* its decorator/],
  ["a hook's decorator", { 'a.py': `${FLASK}@app.before_request\ndef guard():\n    check()\n` }, /@.*\n/, '', /guard has lost its decorator/],
  ['a scheduled method', { 'A.java': 'class A {\n  @Scheduled(fixedRate = 1)\n  void sweep() {}\n}\n' }, /@[^]*\{\}/, '', /sweep .* its decorator/],
  ['a name that is looked up', { 'a.go': 'package p\nfunc init() { register() }\n' }, /func.*/, '', /init .* looks its name up/],
  ['a subscriber', { 'a.php': '<?php\nuse Lib\\Subscriber;\nclass A implements Subscriber {\n  public function events() {}\n}\n' }, /class[^]*/, '', /may find it and call its events/],
  ['a hook with the code that named it', { 'a.py': 'from celery import task\n@task\ndef send():\n    pass\nsend()\n' }, /@[^]*/, ''],
  ['a decorator that hands nothing over', { 'a.py': `from functools import cache\n@cache\n${F}` }, /@[^]*/, ''],
  ['a constructor that set a field', { 'A.java': COUNTER }, /A\(\).*/, '', /lost its constructor, and what that did at A.java:3/],
  ['a constructor whose field has the value now', { 'A.java': COUNTER }, /n;\n.*/, 'n = 1;'],
  ['a constructor with its field', { 'A.java': COUNTER }, /int n[^]*n; \}/, ''],
  ['a constructor that a container called', { 'A.java': 'class A {\n  final B b;\n  A(B b) { this.b = b; }\n}\n' }, /A\(.*/, '', /lost its constructor/],
  ['a constructor that a decorator now makes', { 'A.java': 'class A {\n  final B b;\n  A(B b) { this.b = b; }\n}\n' }, /(class[^]*b;)\n  A\(.*/, '@RequiredArgsConstructor\n$1'],
  ['a constructor that gave its base a value', { 'a.py': 'class A(Base):\n    x = 1\n    def __init__(self):\n        super().__init__(3)\nA()\n' }, / +def.*\n.*\n/, '', /lost its constructor/],
  ['a constructor that only passed on', { 'a.py': 'class A(Base):\n    x = 1\n    def __init__(self, *a, **k):\n        """Make one."""\n        super().__init__(*a, **k)\nA()\n' }, / +def.*\n.*\n.*\n/, ''],
  ['a constructor that started something', { 'a.rb': 'class A\n  def initialize\n    start\n  end\nend\n' }, / +def[^]*?end\n/, '', /lost its constructor/],
  ["a constructor's list", { 'a.cpp': 'class A {\n  int n;\n  A() : n(0) {}\n};\n' }, /A\(.*/, '', /lost its constructor/],
  ['a constructor beside one of its length', { 'A.java': 'class A {\n  A(int a) {}\n  A(String a) {}\n}\n', 'B.java': 'class B { Object a = new A(1); }\n' }, /A\(int.*/, '', /now goes to another/],
  ['a constructor that nothing ran', { 'A.java': 'class A {\n  A(int a) { f(); }\n  A(String a) {}\n}\n', 'B.java': 'class B { Object a = new A(""); }\n' }, /A\(int.*/, ''],
  ['a constructor that a subtype runs unwritten', { 'A.java': 'class A {\n  A() {}\n  A(int a) {}\n}\n', 'B.java': 'class B extends A {}\n' }, 'A() {}', '', /no longer be made with no arguments/],
])('what only the outside may need: %s', (_, files, from, to, problem = undefined) => {
  const [[path, text]] = Object.entries<string>(files);
  const { conditions } = judgeChange(comparisonOf(files, { [path]: text.replace(from, to) }), DEFAULT_CONTRACT);
  const problems = conditions.flatMap(({ evidence }) => evidence.map((each) => each.problem));
  expect(problems).toEqual(problem ? expect.arrayContaining([expect.stringMatching(problem)]) : []);
});

function outcomeOf(files, changes) {
  const { conditions } = judgeChange(comparisonOf(files, changes), DEFAULT_CONTRACT);
  const verdict = conditions.map((each) => each.verdict).find((each) => each !== 'closed') ?? 'closed';
  return [verdict, ...conditions.flatMap(({ evidence }) => evidence.map(({ file, line }) => `${file}:${line}`))];
}

const VIEW = 'app/views/carts/pay.html.erb';
const PAYING = 'app/controllers/carts_controller.rb';
const DRIVERS = {
  'a.ts': 'export const run = () => 1;\n',
  'b.ts': "import * as a from './a';\ninterface Driver { run?(): number }\nexport const all: Driver[] = [a];\n",
};
const CRATE = { 'Cargo.toml': '[package]\nname = "app"\n' };
const BASE = 'class A:\n    def m(self):\n        pass\n    def run(self):\n        self.m()\n';
const PAIR = 'def f(a, b):\n    return a - b\n';

// The first file is edited, or removed if there is nothing to replace.
// prettier-ignore
test.each([
  ['a default export that is now named', { 'a.ts': 'const f = 1;\nexport default f;\n', 'b.ts': "import g from './a';\n" }, 'default f', '{ f }', ['open', 'b.ts:1']],
  ['a default function that is now named', { 'a.ts': 'export default function f() {}\n', 'b.ts': "import f from './a';\n" }, 'default ', '', ['open', 'b.ts:1']],
  ['a named export that is now the default', { 'a.ts': 'export function f() {}\n', 'b.ts': "import { f } from './a';\n" }, 'export', 'export default', ['open', 'b.ts:1']],
  ['an export that is both', { 'a.ts': 'export function f() {}\n', 'b.ts': "import { f } from './a';\n" }, /export(.*)/, 'export default$1\nexport { f };', ['closed']],
  ['an export under another name', { 'a.ts': 'export const f = 1;\n', 'b.ts': "import { f } from './a';\n" }, /export (.*)/, '$1\nexport { f as g };', ['open', 'b.ts:1']],
  ['an export that a wildcard passes on', { 'a.ts': "export { f } from './c';\n", 'c.ts': 'export const f = 1;\n', 'b.ts': "import { f } from './a';\n" }, '{ f }', '*', ['closed']],
  ['an export of a module that is a value', DRIVERS, 'run', 'start', ['indeterminate', 'b.ts:1']],
  ["a library's import", { 'a.py': 'from time import sleep\nsleep(1)\n' }, /.*\n/, '', ['indeterminate', 'a.py:1']],
  ["a library's package", { 'a.go': 'package p\nimport "time"\nvar t = time.Now()\n' }, /import.*\n/, '', ['indeterminate', 'a.go:2']],
  ['an import that a wildcard covers', { 'A.java': 'import java.nio.file.*;\nimport java.nio.file.Path;\nclass A { Path p; }\n' }, /.*Path;\n/, '', ['closed']],
  ['a call renamed before its method', { 'a.py': BASE }, 'self.m()', 'self.fresh()', ['indeterminate', 'a.py:5']],
  ['an import renamed before its function', { 'b.ts': "import { f } from './a';\nf();\n", 'a.ts': 'export function f() {}\n' }, /\bf\b/g, 'fresh', ['indeterminate', 'b.ts:1']],
  ["a library's function in place of ours", { 'a.py': `import os\n${F}f(1)\n` }, 'f(1)', 'os.fsync(1)', ['closed']],
  ['a function that is no longer pub', { 'src/a.rs': 'pub fn f() {}\npub mod c;\n', 'src/a/c.rs': 'fn g() { super::f() }\n', 'src/main.rs': 'mod a;\nfn main() { a::f() }\n', ...CRATE }, 'pub ', '', ['open', 'src/main.rs:2']],
  ['a field that is no longer pub', { 'src/a.rs': 'pub struct S { pub n: u8 }\n', 'src/main.rs': 'mod a;\nfn f(s: a::S) -> u8 { s.n }\n', ...CRATE }, 'pub n', 'n', ['open', 'src/main.rs:2']],
  ['a method that is now private', { 'A.java': 'class A { void m() {} }\n', 'B.java': 'class B { void f(A a) { a.m(); } }\n' }, 'void', 'private void', ['open', 'B.java:1']],
  ["a method that is now its package's", { 'p/A.java': 'package p;\npublic class A { public void m() {} }\n', 'p/B.java': 'package p;\nclass B { void f(A a) { a.m(); } }\n', 'q/C.java': 'package q; import p.A;\nclass C { void f(A a) { a.m(); } }\n' }, 'public void', 'void', ['open', 'q/C.java:2']],
  ['a function that is now static', { 'a.c': 'int f(void) { return 1; }\n', 'b.c': 'int g(void) { return f(); }\n' }, 'int', 'static int', ['open', 'b.c:1']],
  ['a member that is now private', { 'a.ts': 'export class A { m() {} }\n', 'b.ts': "import { A } from './a';\nnew A().m();\n" }, 'm()', 'private m()', ['indeterminate', 'b.ts:2']],
  ['a base that was dropped', { 'b.py': 'from a import A\nclass B(A):\n    pass\nB().run()\n', 'a.py': BASE }, '(A)', '', ['indeterminate', 'b.py:4']],
  ['a method that only subtypes have now', { 'a.py': `${BASE}class B(A):\n    def m(self):\n        return 1\n` }, 'm(self)', 'n(self)', ['indeterminate', 'a.py:5']],
  ['a field that is now set too late', { 'a.py': 'class A:\n    n = 0\n    def set(self):\n        self.n = 1\n    def get(self):\n        return self.n\n' }, /.*n = 0\n/, '', ['indeterminate', 'a.py:5']],
  ['a field that its constructor sets', { 'a.py': 'class A:\n    n = 0\n    def __init__(self):\n        self.n = 1\n    def get(self):\n        return self.n\n' }, /.*n = 0\n/, '', ['closed']],
  ['a fixture', { 'conftest.py': 'import pytest\n@pytest.fixture\ndef cart():\n    return []\n', 'test_a.py': 'def test_a(cart):\n    pass\n' }, 'cart', 'basket', ['indeterminate', 'test_a.py:1']],
  ['a method that an implied interface gains', { 'a.go': 'package p\ntype I interface {\n\tA()\n}\n', 'b.go': 'package p\ntype T struct{}\nfunc (T) A() {}\n' }, 'A()', 'A()\n\tB()', ['indeterminate', 'b.go:2']],
  ['a package with a new name', { 'p/a.go': 'package p\nfunc F() {}\n', 'go.mod': 'module app\n', 'b.go': 'package main\nimport "app/p"\nfunc main() { p.F() }\n' }, 'package p', 'package q', ['indeterminate', 'b.go:3']],
  ['parameters in another order', { 'a.py': `${PAIR}f(1, 2)\nf(a=1, b=2)\n` }, 'a, b', 'b, a', ['indeterminate', 'a.py:3']],
  ['typed parameters in another order', { 'A.java': 'class A {\n  void f(int a, int b) {}\n  void g() { f(1, 2); }\n}\n' }, 'a, int b', 'b, int a', ['indeterminate', 'A.java:3']],
  ['arguments that followed their parameters', { 'a.py': `${PAIR}f(1, 2)\n` }, /\((\w), (\w)\)/g, '($2, $1)', ['closed']],
  ['a parameter with a new name', { 'a.py': `${PAIR}f(1, 2)\n` }, /\ba\b/g, 'c', ['closed']],
  ['a parameter that now goes by name only', { 'a.py': `${PAIR}f(1, 2)\nf(1, b=2)\n` }, 'a, b', 'a, *, b', ['indeterminate', 'a.py:3']],
  ["an action's view", { [VIEW]: '<p>Paid</p>\n', ...RAILS }, undefined, '', ['indeterminate', `${PAYING}:2`]],
  ['a view that only a route names', { [VIEW]: '<p>Paid</p>\n', ...RAILS, [PAYING]: 'class CartsController < ApplicationController\nend\n' }, undefined, '', ['indeterminate', 'config/routes.rb:2']],
  ['a view of no action', { 'app/views/carts/old.html.erb': '<p>Old</p>\n', ...RAILS }, undefined, '', ['closed']],
  ['a partial', { 'app/views/carts/_form.html.erb': '<form>\n', [VIEW]: "<%= render 'form' %>\n", 'app/views/users/new.html.erb': "<%= render 'form' %>\n<%= render 'carts/form' %>\n" }, undefined, '', ['indeterminate', `${VIEW}:1`, 'app/views/users/new.html.erb:2']],
  ['a view with a dotted name', { 'resources/views/carts/pay.blade.php': '<p>Paid</p>\n', 'a.php': "<?php\nfunction f() { return view('carts.pay'); }\n" }, undefined, '', ['indeterminate', 'a.php:2']],
  ['a call through an embedded value', { 'a.go': 'package p\ntype F struct{}\nfunc (f *F) M(a int) {}\ntype T struct{ *F }\nfunc (t *T) N() { t.F.M(a) }\n' }, /M\(a( int)?/g, '$&, b$1', ['closed']],
  ["a package that is not named as its folder", { 'b.go': 'package main\nimport "app/p"\nfunc main() { p.F() }\n', 'go.mod': 'module app\n', 'p/a.go': 'package p\nfunc F() {}\n', 'q/a.go': 'package p\nfunc F() {}\n' }, 'app/p', 'app/q', ['closed']],
  ['a blank', { 'a.rs': 'fn f() {\n    let _ = g();\n}\n' }, 'let _ = g()', 'g().collect::<Vec<_>>()', ['closed']],
  ['a mixin that was dropped', { 'b.rb': 'class B\n  include A\n  def f\n    run\n  end\nend\n', 'a.rb': 'module A\n  def run\n  end\nend\n' }, /.*include.*\n/, '', ['indeterminate', 'b.rb:3']],
  ["a library's base that was dropped", { 'A.java': 'import lib.Base;\nclass A extends Base {\n  void f() { this.changed(); }\n}\n' }, 'extends Base', '', ['indeterminate', 'A.java:3']],
  ['a method that is made private by its name', { 'a.rb': 'class A\n  def run\n  end\n  def go\n  end\nend\n', 'b.rb': 'A.new.run\nA.new.go\n' }, '  def go', '  private :run\n  def go', ['indeterminate', 'b.rb:1']],
  ['a method that is made private on its line', { 'a.rb': 'class A\n  def _run\n  end\n  def go\n  end\nend\n', 'b.rb': 'A.new._run\nA.new.go\n' }, 'def', 'private def', ['indeterminate', 'b.rb:1']],
  ['methods after a private section has ended', { 'a.rb': 'class A\n  class << self\n  end\n  def run\n  end\nend\n', 'b.rb': 'A.new.run\n' }, 'self', 'self\n    private\n    def a\n    end', ['closed']],
  ['methods that are made public again', { 'a.rb': 'class A\n  def a\n  end\n  def b\n  end\n  def c\n  end\n  def d\n  end\nend\n', 'b.rb': 'A.new.a\nA.new.b\nA.new.c\nA.new.d\n' }, /def a([^]*)def d/, 'private\n  public def a$1public(:b)\n  public\n  def d', ['indeterminate', 'b.rb:3']],
  ['a method that is now in a private section', { 'a.rb': 'class A\n  def run\n  end\nend\n', 'b.rb': 'class B < A\n  def f\n    run\n    A.new.run\n  end\nend\n' }, '  def', '  private\n  def', ['indeterminate', 'b.rb:4']],
  ['a method that is no longer static', { 'A.java': 'class A { static void m() {} }\n', 'B.java': 'class B { void f() { A.m(); } }\n' }, 'static', '', ['indeterminate', 'B.java:1']],
  ['a type in another package', { 'p/A.java': 'package p;\npublic class A {}\n', 'p/B.java': 'package p;\nclass B { A a; }\n' }, 'package p', 'package q', ['indeterminate', 'p/B.java:2']],
  ['all of a package', { 'q/B.java': 'package q;\nimport p.*;\nclass B { A a; }\n', 'p/A.java': 'package p;\npublic class A {}\n' }, /import.*\n/, '', ['indeterminate', 'q/B.java:2']],
  ['all of a package that was not used', { 'A.java': 'import lib.*;\nclass A { String s; }\n' }, /.*\n/, '', ['closed']],
  ['all of a package, beside another of its root', { 'p/q/B.java': 'package p.q;\nimport p.r.*;\nimport p.s.C;\nclass B { A a; Number n; }\n', 'p/r/A.java': 'package p.r;\npublic class A {}\n' }, /import.*\n/, '', ['indeterminate', 'p/q/B.java:3']],
  ['all of a namespace of ours that was not used', { 'B.cs': 'using P.R;\nclass B { Guid n; }\n', 'A.cs': 'namespace P.R;\nclass A {}\n' }, /.*\n/, '', ['closed']],
  ['all of a module of ours that was not used', { 'src/main.rs': 'mod a;\nuse crate::a::*;\nfn main() { drop(1) }\n', 'src/a.rs': 'pub fn f() {}\n', ...CRATE }, /use.*\n/, '', ['closed']],
  ["an import beside another package's wildcard", { 'A.java': 'import java.io.File;\nimport java.util.*;\nclass A { File f; }\n' }, /.*\n/, '', ['indeterminate', 'A.java:2']],
  ['all of a library, beside another of its root', { 'A.java': 'import java.io.*;\nimport java.util.*;\nclass A { File f; }\n' }, /.*\n/, '', ['indeterminate', 'A.java:2']],
  ['all of a library', { 'A.java': 'import java.util.*;\nclass A {\n  List a;\n  Math m;\n}\n', 'B.java': 'class B { Math m; }\n' }, /.*\n/, '', ['indeterminate', 'A.java:2']],
  ['all of a library, for names that others have without it', { 'A.java': 'import lib.*;\nimport java.util.*;\nclass A { List a; }\n', 'B.java': 'import java.util.*;\nclass B { List a; }\n' }, /.*\n/, '', ['closed']],
  ['all of a library, for its one name', { 'a.py': 'from math import *\nsqrt(2)\n' }, '*', 'sqrt', ['closed']],
  ["all of a library's module", { 'a.py': 'from math import *\nsqrt(2)\n' }, /.*\n/, '', ['indeterminate', 'a.py:1']],
  ["a library's extensions", { 'A.cs': 'using System.Linq;\nclass A { int F(int[] a) => a.Sum(); }\n' }, /.*\n/, '', ['indeterminate', 'A.cs:1']],
  ["a library's header", { 'a.c': '#include <stdio.h>\nFILE *f;\n' }, /.*\n/, '', ['indeterminate', 'a.c:1']],
  ["a library's header that ours brings in", { 'a.c': '#include <stdio.h>\n#include "a.h"\nFILE *f;\n', 'a.h': '#include <stdio.h>\n' }, /.*\n/, '', ['closed']],
  ['a field that only an interface has now', { 'a.ts': 'interface I { n?: number }\nclass A implements I {\n  n?: number;\n  constructor() { this.n = 1; }\n}\nnew A().n;\n' }, '  n?: number;\n', '', ['open', 'a.ts:3', 'a.ts:5']],
  ['a field that a merged interface has now', { 'a.ts': 'interface A { n: number }\nclass A {\n  n: number;\n}\nnew A().n;\n' }, '  n: number;\n', '', ['closed']],
  ["a literal's method that its type names", { 'a.ts': 'function f(): { done: () => void } {\n  return {\n    done() { log(1); },\n  };\n}\n' }, 'done()', 'end()', ['indeterminate', 'a.ts:3']],
  ["a literal's key that its type names", { 'a.ts': 'interface I { n: number }\nconst a: I = {\n  n: 1,\n};\n' }, 'n: 1', 'z: 1', ['indeterminate', 'a.ts:3']],
  ["a literal's key and its type's", { 'a.ts': 'interface I { n: number }\nconst a: I = {\n  n: 1,\n};\n' }, /\bn:/g, 'z:', ['closed']],
  ["a literal's method that needs more than its type gives", { 'a.ts': 'interface I { m(): void }\nconst a: I = {\n  m() {},\n};\n' }, 'm() {', 'm(n: number) {', ['indeterminate', 'a.ts:1']],
  ['a field that an interface asks for', { 'a.ts': 'interface I { n: number }\nclass A implements I {\n  n = 1;\n}\n' }, 'n = 1;', '', ['indeterminate', 'a.ts:1']],
  ['a field that an interface only allows', { 'a.ts': 'interface I { n?: number }\nclass A implements I {\n  n = 1;\n}\n' }, 'n = 1;', '', ['closed']],
  ['a field that a base gives too', { 'a.ts': 'interface I { n: number }\nclass B { n = 0; }\nclass A extends B implements I {\n  n = 1;\n}\n' }, 'n = 1;', '', ['closed']],
  ['a property that an interface asks for', { 'a.cs': 'interface I { int N { get; } }\nclass A : I {\n  public int N { get; }\n}\n' }, /public.*/, '', ['indeterminate', 'a.cs:1']],
  ['a header', { 'b.c': '#include "a.h"\nShape *s;\n', 'a.h': 'typedef int Shape;\n' }, /.*\n/, '', ['indeterminate', 'b.c:1']],
  ['a header that another brings in', { 'b.c': '#include "a.h"\n#include "c.h"\nShape *s;\n', 'a.h': 'typedef int Shape;\n', 'c.h': '#include "a.h"\n' }, /.*\n/, '', ['closed']],
  ['a prototype that is ahead of its body', { 'a.h': 'void f(int a);\n', 'a.c': '#include "a.h"\nvoid f(int a) {}\n', 'b.c': '#include "a.h"\nvoid g(void) { f(1); }\n' }, 'int a', 'int a, int b', ['indeterminate', 'a.c:2', 'b.c:2']],
  ['a file that a long comment names', { 'shape.c': 'int n;\n', 'b.c': '/*\nsee shape.c\n*/\nint g(void) { return shape; }\n' }, undefined, '', ['closed']],
  ['a delegated method', { 'a.rb': 'class A\n  delegate :owner, to: :cart\n  def f\n    owner.name\n  end\nend\n' }, /.*delegate.*\n/, '', ['open', 'a.rb:3']],
  ['a partial that nothing renders', { 'app/views/carts/_form.html.erb': '<%= form.text_field :name %>\n', ...RAILS }, undefined, '', ['closed']],
  ['an action without its view', { [PAYING]: 'class CartsController\n  def pay\n    @cart = Cart.find(1)\n  end\nend\n', [VIEW]: '<p>Paid</p>\n' }, 'pay', 'settle', ['indeterminate', `${PAYING}:2`]],
  ['a class that Rails loads by its name', { 'app/models/line_item.rb': 'class LineItem\n  def total\n    1\n  end\nend\n', 'config/application.rb': '' }, 'LineItem', 'Entry', ['indeterminate', 'app/models/line_item.rb:1']],
  ['an override that is now private', { 'A.java': 'class A extends lib.Table {\n  public void paint() {}\n}\n' }, 'public', 'private', ['indeterminate', 'A.java:2']],
  ['a name that a macro pastes', { 'a.c': '#define Class(c) (&c##_class)\ntypedef struct { int n; } Old;\nint Old_class;\nvoid *p = Class(Old);\n' }, /Old\b/g, 'Fresh', ['indeterminate', 'a.c:3']],
  ['a prototype whose parameter is named this', { 'a.h': 'void f(T* this);\n', 'a.c': '#include "a.h"\nvoid f(T* this) {}\n' }, 'T*', 'int a, T*', ['indeterminate', 'a.c:2']],
  ["a name on a page of the API's documentation", { 'A.java': 'class A { void showAll() {} }\n', 'docs/A.html': '<!-- Generated by javadoc -->\n<A NAME="showAll()"></A>\n' }, 'void showAll() {}', '', ['closed']],
  ['a constructor that is now private', { 'A.java': 'class A { A(int n) {} }\n', 'B.java': 'class B { Object a = new A(1); }\n' }, 'A(', 'private A(', ['open', 'B.java:1']],
  ["a prototype's parameters in another order", { 'a.h': 'void f(char *s, int n);\n', 'b.c': '#include "a.h"\nvoid g(void) { f("", 1); }\n' }, 'char *s, int n', 'int n, char *s', ['indeterminate', 'b.c:2']],
  ["a test's own variable", { 'spec/a_spec.rb': 'describe A do\n  before do\n    @cart = 1\n  end\nend\n', [VIEW]: '<%= @cart.total %>\n' }, '@cart = 1', '', ['closed']],
  ["a symbol with a local's name", { 'a.rb': 'def f(cart)\n  cart.total\nend\n' }, '(cart)', '\n  cart = params[:cart]', ['closed']],
])('what is out of reach: %s', (_, files, from, to, outcome) => {
  const [[path, text]] = Object.entries<string>(files);
  expect(outcomeOf(files, { [path]: from && text.replace(from, to) })).toEqual(outcome);
});

test('a type that is renamed with its file and its constructors', () => {
  const text = 'class A {\n  int n;\n  int size() { return n; }\n  A(int m) { n = m; }\n  A() { this(1); }\n}\n';
  expect(outcomeOf({ 'A.java': text }, { 'A.java': undefined, 'B.java': text.replaceAll('A', 'B') })).toEqual([
    'closed',
  ]);
});

test('a new template that reads what was removed', () => {
  const changes = { 'a.py': 'x = 1\n', 'a.html': '<p>{{ net_total }}</p>\n' };
  expect(outcomeOf({ 'a.py': 'def net_total(): pass\n' }, changes)).toEqual(['indeterminate', 'a.html:1']);
});

test('a new page that names what was removed', () => {
  const changes = { 'A.java': 'class A {}\n', 'a.html': '<a name="showAll()"></a>\n' };
  expect(outcomeOf({ 'A.java': 'class A { void showAll() {} }\n' }, changes)).toEqual(['indeterminate', 'a.html:1']);
});

const OPTIONS = `export interface Options { host: string; port: number; tls?: boolean; wait?(): void }
export type Shape = { kind: 'dot'; x: number } | { kind: 'none' };
export function go(options: Options) {}
export const View = (props: Options) => null;
`;
const TABLE = "const M = { alpha: 1, beta: 2 };\nexport type K = 'alpha' | 'beta';\n";

// prettier-ignore
test.each([
  ['a required key, under a type', "const o: Options = { host: 'a', port: 1 };", ', port: 1', '', 2],
  ['a required key, in an argument', "go({ host: 'a', port: 1 });", ', port: 1', ', tls: true', 2],
  ['the last keys', "go({ host: 'a', port: 1 });", /\{ h.*\}/, '{}', 2],
  ['a required key, where only the shape tells', "function f() { const o = { host: 'a', port: 1 }; go(o); }", ', port: 1', '', 2],
  ['a required key, in one of a list', "const all: Options[] = [\n{ host: 'a', port: 1 },\n{ host: 'b', port: 2 },\n];", ', port: 2', '', 4],
  ['a required attribute', "const v = <View host='a' port={1} />;", ' port={1}', '', 2],
  ['an optional key', "go({ host: 'a', port: 1, tls: true, wait() {} });", ', tls: true, wait() {}', ''],
  ['a key that a spread may give', "go({ host: 'a', port: 1 });", 'port: 1', '...rest'],
  ['an attribute that a spread may give', "const v = <View host='a' port={1} />;", 'port={1}', '{...rest}'],
  ['a key of a part of the type', "const o: Partial<Options> = { port: 1, tls: true };", 'port: 1, ', ''],
  ['a key of a pattern', 'function f(o: Options) { const { host, port } = o; }', ', port', ''],
  ["a key of a parameter's pattern", 'function f({ host, port }: Options) {}', ', port', ''],
  ["a key of another of a union's types", "const s: Shape = { kind: 'dot', x: 1 };", "'dot', x: 1", "'none'"],
  ['a whole literal', "const all: Options[] = [{ host: 'a', port: 1 }, { host: 'b', port: 2 }];", "{ host: 'a', port: 1 }, ", ''],
  ['a key of a table that is cast and indexed', `${TABLE}const f = (k: K) => (M as Record<string, number>)[k];`, ', beta: 2', '', 4],
  ['a key of a table, with its last spelling', `${TABLE}const f = (k: K) => M[k];`, /, beta: 2| \| 'beta'/g, ''],
  ['a key of a table that nothing indexes', `${TABLE}const f = () => M.alpha;`, ', beta: 2', ''],
  ['a key that a type of keys asks for', "type K = 'alpha' | 'beta';\nconst M: Record<K, number> = { alpha: 1, 'beta': 2 };", ", 'beta': 2", '', 3],
  ["an enum's key", 'enum K { A, B }\nconst M = { [K.A]: 1, [K.B]: 2 } satisfies Record<K, number>;', ', [K.B]: 2', '', 3],
  ['a key that is read behind a cast', "const M = { alpha: 1, beta: 2 } as Record<string, number>;\nM['beta'];", ', beta: 2', '', 3],
  ['a key that is read on a result', 'const f = () => ({ alpha: 1, beta: 2 });\nf().beta;', ', beta: 2', '', 3],
])('a literal loses %s', (_, code, from, to, line?) => {
  const text = `import { go, type Options, type Shape, View } from './a';\n${code}\n`;
  const edited = text.replace(code, code.replace(from, to));
  const [verdict, ...places] = outcomeOf({ 'a.tsx': OPTIONS, 'b.tsx': text }, { 'b.tsx': edited });
  expect([verdict, ...new Set(places)]).toEqual(line ? ['indeterminate', `b.tsx:${line}`] : ['closed']);
});

const MAILER = '<?php\nclass Mailer {\n  function __construct(private string $sender, int $retries) {}\n}\n';
const SERVICES = { 'services.yaml': "services:\n  Mailer:\n    arguments:\n      $sender: 'a'\n      $retries: 3\n" };
const MODULES = { 'a.py': F, 'c.py': OTHER };

// prettier-ignore
test.each([
  ["a struct's field", { 'src/lib.rs': 'struct S { a: u8, b: u8 }\nfn f() -> S { S { a: 1, b: 2 } }\n' }, ', b: 2', '', ['indeterminate', 'src/lib.rs:2']],
  ['a key that is newly required', { 'a.ts': 'interface A { a: 1; b: 2 }\nconst x: A = { a: 1, b: 2 };\nconst y: Partial<A> = { a: 1 };\nconst { a, b } = x;\n' }, 'b: 2', 'b: 2; c: 3', ['indeterminate', 'a.ts:2']],
  ['a key that is new and optional', { 'a.ts': 'interface A { a: 1 }\nconst x: A = { a: 1 };\n' }, 'a: 1', 'a: 1; c?: 3', ['closed']],
  ['a wildcard of another module', { 'b.py': 'from a import *\nf(1)\n', ...MODULES }, 'from a', 'from c', ['indeterminate', 'b.py:2']],
  ['a wildcard of a module that has the name too', { 'b.py': 'from a import *\nf(1)\n', ...MODULES, 'c.py': 'from a import f\n' }, 'from a', 'from c', ['closed']],
  ['a wildcard of another library', { 'A.java': 'import java.util.*;\nclass A { List a; }\n' }, 'util', 'io', ['indeterminate', 'A.java:2']],
  ["a wildcard for another package's name", { 'A.java': 'import java.util.List;\nclass A { List a; }\n' }, 'util.List', 'io.*', ['indeterminate', 'A.java:2']],
  ["a wildcard for its own package's name", { 'A.java': 'import java.util.List;\nclass A { List a; }\n' }, 'List', '*', ['closed']],
  ['another header', { 'b.c': '#include "a.h"\nint x = N;\n', 'a.h': '#define N 1\n', 'c.h': '#define M 1\n' }, 'a.h', 'c.h', ['indeterminate', 'b.c:2']],
  ['another module that is passed on', { 'i.ts': "export * from './a';\n", 'a.ts': "export * from './d';\n", 'd.ts': 'export const f = 1;\n', 'c.ts': 'export const g = 1;\n', 'b.ts': "import { f } from './i';\n" }, './a', './c', ['indeterminate', 'b.ts:1']],
  ['a parameter that settings give', { 'Mailer.php': MAILER, ...SERVICES }, 'retries', 'tries', ['indeterminate', 'services.yaml:5']],
  ['a parameter that a call names without its sigil', { 'a.php': '<?php\nfunction f(int $size) {}\nf(size: 1);\n' }, '$size', '$n', ['open', 'a.php:3']],
])('what is swapped or newly needed: %s', (_, files, from, to, outcome) => {
  const [[path, text]] = Object.entries<string>(files);
  expect(outcomeOf(files, { [path]: text.replace(from, to) })).toEqual(outcome);
});
