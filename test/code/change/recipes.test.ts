// Each case is a small project in which `«old|new»` marks what a recipe must change. All else must stay as it is.
import { describe, expect, test } from 'vitest';
import { snapshotAfter } from '../../../src/code/change/fix/plan.ts';
import { recipeFor } from '../../../src/code/change/fix/recipes.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';

const side = (files, group) =>
  Object.entries<string>(files).map(([path, text]) => [path, text.replace(/«([^]*?)\|([^]*?)»/g, group)]);

function run(task, files, options?) {
  const snapshot = snapshotOf(side(files, '$1').map(([path, text]) => [path, Buffer.from(text)]));
  const plan = recipeFor(task)!.plan(
    snapshot,
    { root: '/no-such-folder', folder: '', env: {} },
    '/no-such-folder',
    options,
  );
  const after = snapshotAfter(snapshot, plan.splices);
  return Object.fromEntries([...after.files()].map((file) => [file.path, Buffer.from(after.source(file)).toString()]));
}

/** A lone `§` is short for `«old|fresh»`, and `¶` for `«Old|Fresh»`. */
function check(task, marked, refusal?) {
  const files = Object.fromEntries(
    Object.entries<string>(marked).map(([path, text]) => [
      path,
      text.replaceAll('§', '«old|fresh»').replaceAll('¶', '«Old|Fresh»'),
    ]),
  );
  if (refusal) expect(() => run(task, files)).toThrow(refusal);
  else expect(run(task, files)).toEqual(Object.fromEntries(side(files, '$2')));
}

const RENAME = 'rename old to fresh';
const RENAME_TYPE = 'rename Old to Fresh';

describe('rename', () => {
  // prettier-ignore
  test.each([
    ['imports, aliases and modules', RENAME, { 'a.py': '__all__ = ["§"]\ndef §():\n    "old"  # old\n', 'b.py': 'import a\nfrom a import §, § as other\n§(a.§, other(), f"{§()}", old=1)\n' }],
    ["no method that a derive gives another type", 'rename A.old to fresh', { 'a.rs': '#[derive(Parser)]\nstruct Cli;\nstruct A;\nimpl A { fn §() {} }\nfn main() { Cli::old(); A::§(); }\n' }],
    ["no derived method with a function's name", RENAME, { 'a.rs': '#[derive(Parser)]\nstruct Cli;\nfn §() {}\nfn main() { Cli::old(); §(); }\n' }],
    ['no local that holds it', 'rename old in a.py to fresh', { 'a.py': 'def §(): pass\n', 'b.py': 'import a\ndef g():\n    old = a.§\n    old()\n' }],
    ["no importer's name for its wrapper", RENAME_TYPE, { 'a.tsx': 'function ¶() {}\nexport default memo(¶);\n', 'b.tsx': "import Old from './a';\nOld();\n", 'c.ts': "export { default } from './a';\n", 'd.ts': "import Old from './c';\nOld();\n" }],
    ['a class with no name that takes arguments', RENAME, { 'a.php': '<?php\nclass A { function §() {} }\nclass T extends Lib {\n function t(A $a) {\n  return new class ($a->§()) extends A { function f() { $this->§(); } };\n }\n}\n' }],
    ['a parameter that is a field', RENAME, { 'a.ts': 'class A {\n constructor(private §: B) {\n §.x();\n const all = { «old|old: fresh» };\n this.§; } }\n' }],
    ["a record's component that it hands to its base", RENAME_TYPE, { 'a.cs': 'record A(int ¶) : B(¶) {\n int f() => ¶; }\n' }],
    ['no private method beside an explicit implementation', 'rename I.Old to Fresh', { 'a.cs': 'interface I { void ¶(); }\nclass A : I {\n void I.¶() {\n Old(); }\n void Old() {}\n void f(I i) { i.¶(); } }\n' }],
    ["a primary constructor's property", RENAME, { 'a.kt': 'class A(val §: Int, val b: Int = §) : B(§) {\n val c = §\n init { log(§) }\n}\n' }],
    ['no local or namesake', 'rename old in a.py to fresh', { 'a.py': 'def §(): pass\ndef g(old):\n    old()\n§()\n', 'b.py': 'def old(): pass\nold()\n', 'c.js': 'old()' }],
    ['a use in a body above', RENAME, { 'a.py': 'def g():\n    return §()\ndef §():\n    return §()\nx = §()\n' }],
    ['a global that a function assigns', RENAME, { 'a.py': '§ = 1\ndef g():\n    global x, §\n    § = 2\n    return §\ndef h():\n    old = 3\n' }],
    ['a whole argument of a macro that has one meaning', RENAME, { 'src/lib.rs': 'fn §() {}\nfn g() { vec![§]; }\n' }],
    ['a method beside a marked override', RENAME, { 'A.java': 'class A extends Lib {\n @Override\n public void run() { §(); }\n public void §() {}\n}\n' }],
    ['a module of the same name', RENAME, { 'old.py': 'def §(): pass\n', 'b.py': 'from old import §\n§()\n' }],
    ['a function that its package takes from a module of the same name', RENAME, { 'p/old.py': 'def §(): pass\n', 'p/__init__.py': 'from .old import §\n', 'b.py': 'import p\np.§()\n' }],
    ["a model's field in its queries", 'rename A.old to fresh', { 'a.py': 'from django.db import models\nclass A(models.Model):\n    § = models.ForeignKey(C, choices=D)\n    objects = models.Manager()\nclass B(models.Model):\n    old = models.IntegerField()\n', 'b.py': 'from a import A, B\na = A.objects.create(§_id=1)\nA.objects.filter(§=a.§_id, §__gt=a.get_§_display())\nB.objects.filter(old=1, old__gt=2)\nprint(old=1)\n' }],
    ['through a variable that is named like a keyword', RENAME, { 'a.ts': 'interface S { §: string }\nfunction f(all: S[]) {\n for (const type of all) log(type.§);\n}\n' }],
    ["a Ruby attribute's variable, in its own types alone", 'rename A.old to fresh', { 'a.rb': 'class A\n  attr_reader :x, :§\n  def set\n    @§ = 1\n  end\nend\nclass B < A\n  def reset\n    @§ = 2\n  end\nend\nclass C\n  def set\n    @old = 3\n  end\nend\nA.new.§\n' }],
    ["a Ruby variable's attribute", 'rename @old to @fresh', { 'a.rb': 'class A\n  attr_accessor :§\n  def set\n    @§ = 1\n  end\nend\nA.new.§\n' }],
    ['no variable behind a Ruby method that is written out', 'rename A.old to fresh', { 'a.rb': 'class A\n  def §\n    @old ||= 1\n  end\nend\n' }],
    ['static overrides in Ruby', 'rename B.old to fresh', { 'a.rb': 'class A\n  def self.§\n  end\n  def self.run\n    §\n  end\nend\nclass B < A\n  def self.§\n  end\nend\n' }],
    ['static overrides in PHP', 'rename B.old to fresh', { 'a.php': '<?php\nclass A {\n static function §() {}\n static function run() { static::§(); }\n}\nclass B extends A { static function §() {} }\n' }],
    ['no key of a literal of another shape', 'rename O.old to fresh', { 'a.ts': 'interface O { §: number; b: number }\nfunction f() {\n const o = { old: 1, c: 2 };\n log(o);\n}\n' }],
    ['overrides', 'rename A.old to fresh', { 'a.py': 'class A:\n    def §(self): pass\nclass B(A):\n    def §(self): super().§()\nclass C:\n    def old(self): pass\nB().§()\nC().old()\n' }],
    ['an attribute', 'rename A.old to fresh', { 'a.py': 'class A:\n    def __init__(self, old):\n        self.§ = old\n    def set(self):\n        self.§ = 2\na = A(old=1)\nprint(a.§ + 1)\n' }],
    ['a field of a data class', 'rename A.old to fresh', { 'a.py': '@dataclass\nclass A:\n    §: int\nA(§=1).§\n' }],
    ['export lists and shorthands', 'rename old in a.ts:1 to fresh', { 'a.ts': 'function §() {}\nexport { §, § as b };\nconst o = { «old|old: fresh», x: § };\nconst p = { old: 1 };\n', 'b.ts': "export { § } from './a';\n", 'c.ts': "import { § } from './b';\n§();\n" }],
    ['another letter case in SQL', RENAME, { 'a.sql': 'CREATE FUNCTION §() RETURNS int AS $$ SELECT 1 $$ LANGUAGE sql;\nSELECT «OLD|fresh»();\n' }],
    ['CommonJS', RENAME, { 'a.js': 'function §() {}\nmodule.exports = { § };\n', 'b.js': "const { § } = require('./a');\nconst a = require('./a');\n§(a.§());\n" }],
    ['a required name under another', RENAME, { 'a.js': 'exports.§ = function () {};\n', 'b.js': "const { §: mine } = require('./a');\nmine();\n" }],
    ['not the name of a whole module', RENAME, { 'a.js': 'function §() {}\nmodule.exports = §;\n', 'b.js': "const old = require('./a');\nold();\n" }],
    ['the keys of a typed literal', 'rename I.old to fresh', { 'a.ts': 'interface I { §(): void }\nconst i: I = { §() {} };\nconst f = (old): I => ({ «old|fresh: old» });\ni.§();\n' }],
    ['a pattern', 'rename A.old to fresh', { 'a.ts': 'class A { § = 1 }\nfunction f(a: A) {\n  const { «old|fresh: old» = 2 } = a;\n  return old;\n}\nconst { «old|fresh: old» } = new A();\n' }],
    ['a helper of a module', RENAME, { 'a.rb': 'module Helper\n  def §(a)\n  end\n  def run\n    §(1)\n  end\nend\n' }],
    ['a protocol that its class names', 'rename P.old to fresh', { 'a.py': 'from typing import Protocol\nclass P(Protocol):\n    def §(self): ...\nclass A(P):\n    def §(self): pass\ndef g(p: P): p.§()\n' }],
    ["a method of a library's subclass that is used here", RENAME, { 'a.py': 'from lib import Model\nclass A(Model):\n    def §(self): pass\nA().§()\n[].old()\n' }],
    ['a variable that a key passes on', RENAME, { 'a.ts': 'function §() {}\nexport function use() { return { «old|old: fresh» }; }\n', 'b.ts': "import { use } from './a';\nfunction f() { const { old } = use(); use().old(); }\n" }],
    ['a constant in a format', 'rename OLD to FRESH', { 'src/lib.rs': 'const «OLD|FRESH»: u8 = 1;\nfn g() { println!("OLD {«OLD|FRESH»:?}"); }\n' }],
    ['a function in an attribute', RENAME, { 'src/lib.rs': 'fn §() {}\nstruct A { #[serde(default = "§")] a: u8 }\n' }],
    ['a type in quotes', RENAME_TYPE, { 'a.py': 'class ¶: pass\ndef f(a: "¶"): pass\ndef g() -> "list[¶]": pass\n' }],
    ["a template's bound use", RENAME, { 'a.html': '<b (click)="§()">old</b>\n', 'a.ts': "import { Component } from '@angular/core';\n@Component({ templateUrl: './a.html' })\nexport class A { §() {} }\n" }],
    ['no namesake in a file that is named alike', 'rename old in a.v1.ts to fresh', { 'a.v1.ts': 'export function §() {}\n', 'a.v2.ts': 'export function old() {}\n', 'a.v1.test.ts': 'function old() {}\nexport {};\n' }],
    ['no type with other type parameters', 'rename Old in a.cs to Fresh', { 'a.cs': 'interface ¶ {}\n', 'b.cs': 'interface Old<T> : ¶ {}\nclass B : Old<int> {}\n' }],
    ['a name in another letter case', RENAME, { 'a.php': '<?php\nfunction §() {}\n«OLD|fresh»();\n' }],
    ['an attribute without its suffix', 'rename OldAttribute to FreshAttribute', { 'a.cs': 'class ¶Attribute : System.Attribute {}\n[¶]\nclass A {}\n' }],
    ["a helper that another of a library's subclasses has too", 'rename A.old to fresh', { 'a.py': 'from lib import View\nclass A(View):\n    def §(self): pass\n    def get(self): self.§()\nclass B(View):\n    def old(self): pass\n    def get(self): self.old()\n' }],
    ["an attribute of a library's subclass", RENAME, { 'a.py': 'from lib import Base\nclass A(Base):\n    def __init__(self):\n        self.§ = 1\n    def get(self):\n        return self.§\n' }],
    ['a field in a pattern', 'rename S.old to fresh', { 'src/lib.rs': 'struct S { §: u8 }\nfn f(s: S) { let S { «|fresh: »ref mut old } = s; }\n' }],
    ['no member of a namesake in another namespace', 'rename old in a.cs to fresh', { 'a.cs': 'namespace P;\npartial class A { public const int § = 1; }\n', 'b.cs': 'namespace Q;\nclass A { public const int old = 1; }\n', 'c.cs': 'namespace P;\npartial class A { int F() => §; }\n' }],
    ["a field's generated accessors", RENAME, { 'A.java': 'import lombok.Data;\n@Data\nclass A {\n private int §;\n}\n', 'B.java': 'class B { void f(A a) { a.set¶(a.get¶()); } }\n' }],
    ['a type that is written twice', 'rename old in a.ts:1 to fresh', { 'a.ts': 'const a: { §: 1 } = { §: 1 };\nfunction f(): { §: 1 } { return a; }\nf().§;\nlet b: { old: 1; more: 2 };\n' }],
    ["a trait's constant", 'rename T.OLD to FRESH', { 'src/lib.rs': 'trait T { const «OLD|FRESH»: u8; }\nstruct S;\nimpl T for S { const «OLD|FRESH»: u8 = 1; }\n' }],
    ['a component', RENAME_TYPE, { 'a.tsx': 'function ¶() { return <p>Old</p>; }\nconst x = <¶ a={1}>Old</¶>;\n' }],
    ['an interface and its class', 'rename I.old to fresh', { 'a.ts': 'interface I { §(): void }\nclass A implements I { §() {} }\nfunction f(i: I) { i.§(); }\n' }],
    ['a prototype, but no field or static namesake', 'rename old in a.c to fresh', { 'a.h': 'int §(void);\n#define CALL() §()\n', 'a.c': 'int §(void) { return 1; }\nstruct ops o = { .old = § };\n', 'b.c': 'static int old(void) { return 2; }\nint g(void *p) { return old() + p->old(); }\n' }],
    ['a macro', 'rename OLD to FRESH', { 'a.h': '#define «OLD|FRESH» 1\n', 'a.c': '#ifdef «OLD|FRESH»\nint a = «OLD|FRESH»;\n#endif\n' }],
    ['a class with its constructors', RENAME_TYPE, { 'a.hpp': 'class ¶ {\n public:\n  ¶();\n  ~¶();\n  void m();\n};\n', 'a.cpp': '#include "a.hpp"\n¶::¶() {}\n¶::~¶() {}\nvoid ¶::m() { ¶ *o = new ¶(); }\n' }],
    ['a type in paths and blocks', RENAME_TYPE, { 'src/a.rs': 'pub enum ¶ { A }\nimpl ¶ { pub fn new() -> ¶ { ¶::A } }\nimpl Default for ¶ {}\n', 'src/main.rs': 'mod a;\nuse crate::a::¶::A;\nuse a::{¶};\nfn main() { ¶::new(); }\n' }],
    ['a field in literals', 'rename S.old to fresh', { 'src/lib.rs': 'struct S { §: u8 }\nfn f(old: u8, s: S) -> S { S { §: s.§ + old }; S { «old|fresh: old» } }\n' }],
    ['a method and the interface that it meets', 'rename T.Old to Fresh', { 'a.go': 'package p\ntype I interface {\n\t¶()\n}\ntype T struct{}\nfunc (t T) ¶() {}\nfunc f(i I, t *T) { i.¶(); t.¶() }\n' }],
    ['an interface that is met by embedding', 'rename T.Old to Fresh', { 'a.go': 'package p\ntype I interface {\n\t¶()\n\tM()\n}\ntype B struct{}\nfunc (B) M() {}\ntype T struct {\n\tB\n}\nfunc (T) ¶() {}\ntype U struct{}\nfunc (U) Old() {}\nfunc f(i I) { i.¶() }\n' }],
    ['a constant as a case and as a key', RENAME, { 'a.go': 'package p\nconst § = 1\ntype T struct{ x int }\nvar m = map[int]T{§: {}}\nfunc f(a int) {\n\tswitch a {\n\tcase 0, §:\n\t}\n}\n' }],
    ['an embedded type', RENAME_TYPE, { 'a.go': 'package p\ntype ¶ int\ntype T struct {\n\t¶\n}\nfunc f(t T) T { return T{¶: t.¶} }\n' }],
    ['a type with receivers', RENAME_TYPE, { 'p/a.go': 'package p\ntype ¶ struct{}\nfunc (o *¶) M() ¶ { return ¶{} }\n', 'main.go': 'package main\nimport "example.com/m/p"\nvar x p.¶\n' }],
    ['overloads, but no field', 'rename old at A.java:3 to fresh', { 'A.java': 'class A {\n int old;\n int §() { return old; }\n int §(int a) { return §(); }\n}\n' }],
    ['Ruby', RENAME, { 'a.rb': 'class A\n  def §(a)\n    a\n  end\n  def run\n    § 1\n  end\nend\nA.new().§(2)\n' }],
    ['PHP', RENAME, { 'a.php': '<?php\nclass A {\n  function §() { $old = 1; return $this->§(); }\n}\n' }],
    ['Kotlin', RENAME, { 'p/a.kt': 'package p\nfun §(a: Int) = a\n', 'q/b.kt': 'package q\nimport p.§\nval x = §(1)\n' }],
    ['C#', RENAME_TYPE, { 'a.cs': 'class ¶ {\n  public ¶() {}\n  static ¶ Make() { return new ¶(); }\n}\n' }],
    ['Swift', RENAME_TYPE, { 'a.swift': 'struct ¶ {}\nextension ¶ {\n  func m() -> ¶ { return ¶() }\n}\n' }],
    ['Lua', RENAME, { 'a.lua': 'local function §(a)\n  return a\nend\n§(1) -- old\n' }],
    ['a shell script', RENAME, { 'a.sh': '§() {\n  echo "old"\n}\n§ 1\n' }],
  ])('%s', (_, task, files) => check(task, files));

  // prettier-ignore
  test.each([
    ['an unknown receiver', { 'a.py': 'class A:\n    def old(self): pass\ndef f(x):\n    x.old()\n' }, /may or may not[^]*a\.py:4/],
    ['a look-up by string', { 'a.py': 'class A:\n    def old(self): pass\ngetattr(A(), "old")\n' }, '? a.py:3 getattr'],
    ['a package that cannot be placed', { 'x/lib.py': 'def old(): pass\n', 'y/lib.py': '', 'b.py': 'from lib import old\n' }, 'b.py:1'],
    ['a word that may be only text', { 'a.sh': 'old() {\n  :\n}\necho old\n' }, 'a.sh:4'],
    ['what only a library can call', { 'a.py': 'from lib import Thread\nclass A(Thread):\n    def old(self): pass\n' }, 'may rely on'],
    ["a protocol that a library's type may meet", { 'a.py': 'from typing import Protocol\nclass P(Protocol):\n    def old(self): ...\ndef g(p: P): p.old()\n' }, 'no class here names this protocol'],
    ["a generic protocol's field", { 'a.py': 'import typing\nclass P(typing.Protocol[T]):\n    old: T\ndef g(p: P): return p.old\n' }, 'no class here names this protocol'],
    ["an interface that a library's type may meet", { 'a.ts': "import { open } from 'lib';\ninterface I { old(): void }\nfunction g(i: I) { i.old(); }\ng(open());\n" }, 'no class or literal here implements it'],
    ["a call of a library's version", { 'a.py': 'from lib import Model\nclass A(Model):\n    def old(self): super().old()\nA().old()\n' }, 'a library calls'],
    ["a method that a library's type has", { 'a.py': 'from lib import Model\nclass A(Model):\n    def old(self): pass\nclass B(Model): pass\nA().old()\nB().old()\n' }, 'Model has a method of this name'],
    ['a query that a library derives from its name', { 'A.java': 'import lib.Repository;\ninterface A extends Repository {\n int old();\n}\nclass B { int f(A a) { return a.old(); } }\n' }, 'nothing here implements it'],
    ['a fixture', { 'conftest.py': 'import pytest\n@pytest.fixture\ndef old(): pass\n', 'test_a.py': 'def test_a(old): pass\n' }, 'test_a.py:1'],
    ["a setting for a library's base", { 'a.py': 'from lib import View\nclass A(View):\n    old = 1\n' }, "a library's View may"],
    ["an option for a library's base", { 'a.py': 'from lib import Model\nclass A(Model):\n    class Meta:\n        old = 1\n' }, "a library's Model may"],
    ["a keyword of a query that may be a model's", { 'a.py': 'from django.db import models\nclass A(models.Model):\n    old = models.IntegerField()\n    def f(self):\n        return self.old, self.others.filter(old=1)\n' }, '? a.py:5'],
    ["a literal that has a type's shape", { 'a.ts': 'export interface O { old: number; b: number }\nexport function run(o: O) {}\n', 'b.ts': "import { run } from './a';\nfunction f() {\n const o = { old: 1, b: 2 };\n run(o);\n}\n" }, '? b.ts:3'],
    ["a header's use of its includer's typedef", { 'a.c': '#include "b.h"\ntypedef int old;\n', 'b.h': 'old f(void);\n' }, '? b.h:1'],
    ["an import's fallback", { 'a.py': 'try:\n    from types import old\nexcept ImportError:\n    old = None\nprint(old)\n' }, 'An import gives'],
    ['a member that no literal gives', { 'a.ts': 'const a: { old: 1 } = make();\na.old;\n' }, 'comes from elsewhere'],
    ['a project that marks only some overrides', { 'A.java': 'class A extends Lib {\n @Override\n public void run() { old(); }\n public void old() {}\n public String toString() { return ""; }\n}\n' }, 'does not always mark'],
    ['two definitions', { 'a.py': 'def old(): pass\n', 'b.py': 'def old(): pass\n' }, 'could mean any'],
    ['no definition', { 'a.py': 'def olds(): pass\n' }, 'not defined'],
    ['a name that is taken', { 'a.py': 'def old(): pass\ndef fresh(): pass\n' }, 'a.py:2 function fresh'],
    ['a name that an importer has', { 'a.py': 'def old(): pass\n', 'b.py': 'from a import old\nfrom lib import fresh\n' }, 'b.py:2'],
    ['a local that would capture it', { 'a.py': 'def old(): pass\ndef g(fresh):\n    old()\n' }, /clash[^]*a\.py:3/],
    ['a library name that it would hide', { 'a.c': 'int old(void) { return 1; }\nint g(void) { return fresh(); }\n' }, /clash[^]*a\.c:2/],
    ['a method that it would override', { 'a.py': 'class A:\n    def fresh(self): pass\nclass B(A):\n    def old(self): pass\n' }, 'A.fresh'],
    ['a use that runs before the definition', { 'a.py': 'kept = old\nold = old\n' }, /a\.py:1[^]*a\.py:2/],
    ['a base class of the same name', { 'a.py': 'from lib import *\nclass old(old): pass\n' }, 'a.py:2'],
    ['a word that may be a command', { 'a.sh': 'old() {\n  :\n}\ntrap old EXIT\ntrap "old" INT\n' }, /a\.sh:4[^]*a\.sh:5/],
    ['an override with no mark', { 'A.java': 'class A extends Lib {\n public void old() {}\n void g() { old(); }\n}\n' }, /may rely on[^]*A\.java:2/],
    ['a method that a macro is given', { 'src/lib.rs': 'struct S;\nimpl S { fn old(&self) {} }\nfn g(s: S) { call!(s, old); }\n' }, /may or may not[^]*lib\.rs:3/],
    ['a field that a macro is given', { 'a.c': 'struct s { int old; };\nint g(void) { return offsetof(struct s, old); }\n' }, 'a.c:2'],
    ["a library's method", { 'A.java': 'class A extends Lib {\n @Override\n void old() {}\n}\n' }, 'a library calls'],
  ])('stops at %s', (_, files, refusal) => check(RENAME, files, refusal));

  test('takes the uncertain sites that it is told to', () => {
    const files = (...sites) => ({
      'a.py': `class A:\n    def «old|fresh»(self): pass\ndef f(x, y):\n    x.${sites[0]}(y.${sites[1]})\n    y.${sites[2]}()\n`,
    });
    const taken = '«old|fresh»';
    const expectTaken = (take, marked) =>
      expect(run(RENAME, marked, { take })).toEqual(Object.fromEntries(side(marked, '$2')));
    const plain = files('old', 'old', 'old');
    expect(() => run(RENAME, plain)).toThrow(/--take[^]*\? a\.py:4:7 x\.old.*\n.*a\.py:4:13[^]*\? a\.py:5 y\.old\(\)/);
    expect(() => run(RENAME, plain, { take: 'a.py:3' })).toThrow('"a.py:3", which is no uncertain site');
    expectTaken('none', plain);
    expectTaken('all', files(taken, taken, taken));
    expectTaken('a.py:4:13, a.py:5', files('old', taken, taken));
  });

  test.each([
    [{ 'a.h': '#define CALL(x) get_##x()\n', 'a.c': 'int get_old(void) { return CALL(old) + get_old(); }\n' }, 'a.h:1'],
    [{ 'a.py': 'def get_old(): pass\nglobals()["get_" + x]()\n' }, 'a.py:2'],
  ])('stops at a name that %j puts together', (files, place) => check('rename get_old to fresh', files, place));

  test("stops at a built-in type of a function's name", () => {
    check(
      'rename string to text',
      { 'a.ts': 'function string() {}\nstring();\nlet a: string;\n' },
      /all or none\.\n {2}\? a\.ts:3 [^\n]*$/,
    );
  });

  test('stops at a method that a macro may put into the same trait', () => {
    const files = {
      'src/lib.rs':
        'macro_rules! m { () => { fn old(&self) {} } }\ntrait T { fn old(&self); }\nimpl T for u8 { m!(); }\n',
    };
    check('rename old in src/lib.rs:1 to fresh', files, '? src/lib.rs:2');
    check('rename old in src/lib.rs:2 to fresh', files, '? src/lib.rs:1');
  });

  test('stops at a function that is assigned to a member of its name on an unknown value', () => {
    const source = (type) => `interface I { §(): void }\nfunction f(i${type}) {\n  i.§ = () => {};\n}\n`;
    check('rename I.old to fresh', { 'a.ts': source('') }, '? a.ts:3');
    check('rename I.old to fresh', { 'a.ts': source(': I') });
  });

  test("stops at an interface that a library's type may meet", () => {
    const source =
      'package p\nimport "os"\ntype I interface {\n\tStat()\n}\nfunc f(i I, o *os.File) { i.Stat(); o.Stat() }\n';
    check('rename Stat to Fresh', { 'a.go': source }, 'used as this interface');
    const declared = (embedded, own) =>
      `package p\nimport "io"\ntype I interface {\n\t${embedded}\n\t¶()\n}\nfunc f(i I) { i.¶() }\n${own}\n`;
    const own = 'type T struct{}\nfunc (T) ¶() {}';
    check('rename I.Old to Fresh', { 'a.go': declared('io.Closer', own) }, 'used as this interface');
    check('rename I.Old to Fresh', { 'a.go': declared('', '') }, 'used as this interface');
    check('rename I.Old to Fresh', { 'a.go': declared('', own) });
  });

  test('stops at the blank name', () => {
    const files = { 'a.go': 'package p\nvar _ = 1\nfunc old() { _ = 2 }\n' };
    check('rename _ to fresh', files, 'names nothing');
    check('rename old to _', files, 'cannot be a name');
  });

  test.each(['class', '1st', 'a-b', 'a;b'])('stops at the new name %s', (name) => {
    check(`rename old to ${name}`, { 'a.py': 'def old(): pass\n' }, 'cannot be a name');
  });
});

describe('remove dead', () => {
  // prettier-ignore
  test.each([
    [{ 'a.py': 'def a():\n    pass\n\n\n«# Why.\n@cache\ndef old():\n    return old()\n\n\n|»def b():\n    pass\n' }],
    [{ 'a.py': 'def a():\n    pass\n«\n\ndef old():\n    pass\n|»' }],
    [{ 'a.py': 'class A:\n    «def old(self):\n        return 1|pass»\n\nA()\n' }],
    [{ 'a.ts': 'let a;\n\n«/**\n * Why.\n\n */\nconst old = () => {\n  return `\n`;\n};\n\n|»a = 1;\n' }],
    [{ 'a.h': 'int a(void);\n«int old(void);\n|»', 'a.c': '// Copyright.\n«int\nold(void)\n{\n}\n|»int a(void) { return 1; }\n' }],
    [{ 'a.go': 'package main\n\nimport (\n\t"fmt"\n«\t"os"\n|»)\n\nfunc main() { fmt.Println() }\n«\nfunc old() { fmt.Println(os.Args) }\n|»' }],
    [{ 'src/main.rs': 'fn main() {}\n«\n/// Why.\n#[inline]\nfn old() {}\n|»' }],
    [{ 'a.rb': 'class A\n«  def old\n    1\n  end\n\n|»  def b\n  end\nend\nA.new.b\n' }],
  ])('%j', (files) => check('remove dead old', files));

  test.each([
    [{ 'a.py': 'def old(): pass\n', 'test_a.py': 'from a import old\n' }, /still used[^]*test_a\.py:1/],
    [{ 'a.py': 'def old(): pass\nglobals()["old"]()\n' }, 'not known to be dead'],
    [{ 'a.py': '@app.route("/")\ndef old(): pass\n' }, 'not known to be dead'],
    [{ 'a.js': 'const a = 1, old = () => 2;\n' }, 'shares its statement'],
  ])('stops at %j', (files, refusal) => check('remove dead old', files, refusal));
});

describe('add doc comment', () => {
  // prettier-ignore
  test.each([
    [{ 'a.py': 'class A:\n\tdef f(\n\t\tself, a: int\n\t) -> int:\n«|\t\t"""TODO: Describe f."""\n»\t\treturn a\n' }],
    [{ 'a.py': 'def f():\n    """Does."""\n' }],
    [{ 'a.rs': 'impl A {\n«|    /// TODO: Describe f.\n»    #[inline]\n    pub fn f() {}\n}\n' }],
    [{ 'a.ts': 'let a; // Other.\r\n«|/**\r\n * TODO: Describe f.\r\n */\r\n»export const f = () => 1;\r\n' }],
    [{ 'a.go': 'package a\n\n// f does.\nfunc f() {}\n' }],
    [{ 'a.sh': '#!/bin/sh\n«|# TODO: Describe f.\n»f() {\n  :\n}\n' }],
  ])('%j', (files) => check('add doc comment to f', files));
});

describe('add import', () => {
  // prettier-ignore
  test.each([
    ['f', { 'src/p/__init__.py': '', 'src/p/a.py': 'def f(): pass\n', 'src/p/b.py': '"""Doc."""\nfrom x import (\n    y,\n)\n«|from p.a import f\n»\nf()\n' }],
    ['f', { 'a.py': 'def f(): pass\n', 'b.py': '#!/usr/bin/env python\n"""Doc\n"""\n«|\nfrom a import f\n»f()\n' }],
    ['f to b.py', { 'a.py': 'def f(): pass\n', 'b.py': 'from a import f\n' }],
    ['os', { 'b.py': '«|import os\n\n»os.getcwd()\n' }],
    ['f', { 'lib/a.ts': 'export function f() {}\n', 'app/b.ts': 'import x from "./x.js"\n«|import { f } from "../lib/a.js"\n»f()\n' }],
    ['f', { 'a.js': 'function f() {}\nmodule.exports = { f };\n', 'b.js': "'use strict';\n«|\nconst { f } = require('./a.js');\n»f();\n" }],
    ['f', { 'src/a/mod.rs': 'pub fn f() {}\n', 'src/main.rs': '//! Doc.\n«|use crate::a::f;\n\n»mod a;\nfn main() { f() }\n' }],
    ['std::collections::HashMap', { 'src/main.rs': 'use std::io;\n«|use std::collections::HashMap;\n»fn main() { HashMap::new(); }\n' }],
    ['F to main.go', { 'go.mod': 'module example.com/m\n', 'p/a.go': 'package p\nfunc F() {}\n', 'main.go': 'package main\n\nimport (\n\t"os"\n)\n«|import "example.com/m/p"\n»' }],
    ['A', { 'p/A.java': 'package p.x;\npublic class A {}\n', 'q/B.java': 'package q;\n«|\nimport p.x.A;\n»\nclass B extends A {}\n' }],
    ['f to src/b.c', { 'inc/a.h': 'int f(void);\n', 'src/a.c': 'int f(void) { return 1; }\n', 'src/b.c': '#include <x.h>\n«|#include "../inc/a.h"\n»#ifdef X\n#include <y.h>\n#endif\n' }],
    ['A to b.cs', { 'a.cs': 'namespace P.Q {\n  public class A {}\n}\n', 'b.cs': 'using System;\n«|using P.Q;\n»class B {}\n' }],
    ['A to b.php', { 'p/a.php': '<?php\nnamespace P\\Q;\nclass A {}\n', 'b.php': '<?php\nnamespace R;\n«|\nuse P\\Q\\A;\n»\nnew A();\n' }],
    ['A to b.rb', { 'lib/a.rb': 'class A\nend\n', 'b.rb': "require 'json'\n«|require_relative 'lib/a'\n»" }],
  ])('of %s in %j', (what, files) => check(`add import of ${what}`, files));

  test.each([
    ['f to b.swift', { 'a.swift': 'func f() {}\n', 'b.swift': 'f()\n' }, 'no way to import one name into Swift'],
    ['f', { 'a.ts': 'function f() {}\n', 'b.ts': 'f();\n' }, 'not exported'],
    ['f to b.py', { 'a.py': 'def f(): pass\n', 'b.py': 'from lib import f\n' }, 'another f'],
    ['g to b.py', { 'b.py': 'x = 1\n' }, 'not defined'],
  ])('stops at %s', (what, files, refusal) => check(`add import of ${what}`, files, refusal));
});

test.each([
  ['Rename the function `a()` to "b".', 'rename'],
  ['rename A::a in src/my file.rs:3 to b', 'rename'],
  ['rename a to b and update the docs', undefined],
  ['remove dead code', undefined],
  ['add import sorting', undefined],
  ['add a docstring to f', 'add doc comment'],
])('the task "%s" is for %s', (task, recipe) => {
  expect(recipeFor(task)?.name).toBe(recipe);
});

test.each([
  ['{ "autoload": { "psr-4": { "App\\\\": "src/" } } }', [['src/Old.php', 'src/Fresh.php']]],
  ['{}', []],
])("a class's file is renamed if the autoloader goes by its name: %s", (manifest, moves) => {
  const files = { 'composer.json': manifest, 'src/Old.php': '<?php\nnamespace App;\nclass Old {}\n' };
  const snapshot = snapshotOf(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
  const plan = recipeFor(RENAME_TYPE)!.plan(
    snapshot,
    { root: '/no-such-folder', folder: '', env: {} },
    '/no-such-folder',
  );
  expect([...plan.moves!]).toEqual(moves);
});

test('a setting that only a string reads is not renamed unasked', () => {
  const files = { 'a.py': 'class Config:\n    PAGE_SIZE = 20\n', 'b.py': 'x = app.config["PAGE_SIZE"]\n' };
  check('rename PAGE_SIZE to ROWS', files, 'b.py:1 may look it up');
});

test.each([
  "jest.unstable_mockModule('./a.js', () => ({ «Old|Fresh»: jest.fn() }));",
  "vi.mock(import('./index'), () => { return { «Old|Fresh»: vi.fn() }; });",
])("rename asks about a module's stand-in: %s", (mock) => {
  const files = {
    'a.ts': 'export class «Old|Fresh» {}\n',
    'index.ts': "export * from './a';\n",
    'a.test.ts': `${mock}\nvi.mock('lib', () => ({ Old: 1 }));\n`,
  };
  check(RENAME_TYPE, files, '? a.test.ts:1');
  expect(run(RENAME_TYPE, files, { take: 'all' })).toEqual(Object.fromEntries(side(files, '$2')));
});

test('rename asks about a class that may meet a protocol without naming it', () => {
  const method = '    def old(self): pass\n';
  const text = `from typing import Protocol\nclass P(Protocol):\n${method}class A(P):\n${method}class B:\n${method}`;
  check('rename P.old to fresh', { 'a.py': text }, 'B.old may meet this protocol');
});

test("rename at a constructor's line points to its type", () => {
  check('rename Old in Old.java:2 to Fresh', { 'Old.java': 'class Old {\n  Old() {}\n}\n' }, 'is a constructor');
});

test('a rename stops at a module that is passed on as a type with the same name in it', () => {
  const files = {
    'a.ts': 'export function old() {}\n',
    'b.ts': "import * as a from './a';\ninterface Driver { old?(): void }\nexport const all: Driver[] = [a];\n",
  };
  check('rename old in a.ts to fresh', files, /b\.ts:1 passes its module on/);
});

test('a rename keeps to the paths by which Rails finds a class and a view', () => {
  const files = {
    'config/application.rb': '',
    'app/models/shop/line_item.rb': 'module Shop\n  class LineItem\n  end\nend\n',
    'app/controllers/carts_controller.rb': 'class CartsController\n  def pay\n  end\nend\n',
    'app/views/carts/pay.html.erb': '<p>Paid</p>\n',
  };
  const snapshot = snapshotOf(side(files, '$1').map(([path, text]) => [path, Buffer.from(text)]));
  const { moves } = recipeFor('rename LineItem to CartEntry')!.plan(
    snapshot,
    { root: '/no-such-folder', folder: '', env: {} },
    '/no-such-folder',
  );
  expect([...moves!.values()]).toEqual(['app/models/shop/cart_entry.rb']);
  check('rename Shop to Store', files, /tied to files and folders/);
  check('rename CartsController to BasketsController', files, /Routes and views/);
  check('rename pay to settle', files, /renders app\/views\/carts\/pay/);
});

test('a rename stops at a name that a macro pastes into another', () => {
  const text = '#define Class(c) (&c##_class)\ntypedef int Old;\nint Old_class;\nvoid *p = Class(Old);\n';
  check(RENAME_TYPE, { 'a.c': text }, /a\.c:3 a macro may paste/);
});
