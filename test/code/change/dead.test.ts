import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findDeadCode } from '../../../src/code/change/dead/dead.ts';
import { MemorySnapshot, snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { codeServer, trusted } from '../../support/code-server.ts';
import { deadIn } from './dead-support.ts';

const NOTHING = { sure: [], exported: [], testOnly: [] };
const ALL_KINDS = { functionsOnly: false };

describe('what is dead', () => {
  test('not what is used in another spelling', () => {
    const { sure } = deadIn({
      'a.py': 'def _caf\u00e9(): pass\ndef _idle(): pass\n_cafe\u0301()\n',
      'a.php':
        '<?php\nclass A {\n  private function getURL() {}\n  private function getID() {}\n  function f() { $this->getUrl(); $this->getid; }\n}\n(new A())->f();',
    });
    expect(sure.sort()).toEqual(['A.getID', '_idle']);
  });

  test('chains and cycles are, and the three groups are kept apart', () => {
    expect(
      deadIn({
        'lib.ts': `
export function used() { return helper(); }
function helper() {}
function ping() { pong(); }
function pong() { ping(); }
function alone() { alone(); leaf(); }
function leaf() {}
export function offered() { behind(); }
function behind() {}
export function probed() {}`,
        'app.ts': "import { used } from './lib';\nused();",
        'lib.test.ts': "import { probed } from './lib';\nprobed();",
      }),
    ).toEqual({ sure: ['ping', 'pong', 'alone', 'leaf'], exported: ['offered'], testOnly: ['probed'] });
  });

  test('a comment, a document or its own message does not keep a function', () => {
    const files = {
      'a.py': '# _old was replaced\ndef _old():\n    raise ValueError("_old failed")\n    pass\nx = 1  # see _old\n',
      'README.md': 'Call `_old`.',
    };
    expect(deadIn(files).sure).toEqual(['_old']);
  });

  test('nor does a block comment without stars, unlike a string that only looks like one', () => {
    expect(deadIn({ 'src/lib.rs': '/*!\nFinds prefixes.\n*/\nfn prefixes() {}' }).sure).toEqual(['prefixes']);
    const script = 'function save() {}\nuse(`\n/*\n`);\nuse("save()");\n/* end */';
    expect(deadIn({ 'a.js': script }).sure).toEqual([]);
  });

  test('a Rust field does not keep the method of its name', () => {
    const sureWith = (statement: string) =>
      deadIn({
        'src/main.rs': `struct B { octal: bool }
impl B {
  fn octal(&self) {}
}
fn main() {
  let b = B {
    octal: unknown().octal,
  };
  ${statement}
}`,
      }).sure;
    expect(sureWith('show(b.octal);')).toEqual(['B.octal']);
    for (const statement of ['b.octal();', 'b.octal::<u8>();', 'each(B::octal, b.octal);', 'call!(b, octal);'])
      expect(sureWith(statement)).toEqual([]);
  });

  test('a call that is bound to another owner keeps only that one', () => {
    const source = `package main
type file struct{}
type socket struct{}
func (f *file) shut() {}
func (s *socket) shut() {}
func main() { f := &file{}; f.shut(); _ = socket{}; EXTRA }`;
    expect(deadIn({ 'm.go': source.replace('EXTRA', '') }).sure).toEqual(['socket.shut']);
    expect(deadIn({ 'm.go': source.replace('EXTRA', 'unknown().shut()') }).sure).toEqual([]);
  });

  test('the methods of a type that nothing names are, whatever calls their namesakes', () => {
    const files = {
      'm.go': `package main
type runner interface { run() }
type kept struct{}
type gone struct{}
func (kept) run() {}
func (kept) String() string { return "" }
func (gone) run() {}
func (gone) String() string { return "" }
func main() { var r runner = kept{}; r.run() }`,
    };
    expect(deadIn(files)).toEqual({ ...NOTHING, sure: ['gone.run', 'gone.String'] });
  });

  describe('the methods of a Rust type', () => {
    const sureWith = (rest: string, item = 'struct Sink { inner: Inner }') =>
      deadIn({
        'Cargo.toml': '[package]\nname = "tool"',
        'src/main.rs': `mod sink;\nuse sink::Sink;\nfn main() { unknown().write(); unknown().flush(); }\n${rest}`,
        'src/sink.rs': `pub ${item}
impl Sink {
  pub fn write(&self) {}
}
pub struct Inner([u8; size()]);
impl Inner {
  pub fn flush(&self) {}
}
const fn size() -> usize { 1 }`,
      }).sure;

    test('are if it is only imported, and the types that stand in the way of a function go too', () => {
      expect(sureWith('')).toEqual(['Sink', 'Sink', 'Sink.write', 'Inner', 'Inner', 'Inner.flush', 'size']);
    });

    test.each([
      'static S: Option<Sink> = None;',
      'type Out = Sink;',
      'impl Drop for Sink {\n  fn drop(&mut self) { self.write() }\n}',
    ])('are beside %s, which nothing uses', (rest) => expect(sureWith(rest)).toContain('Sink.write'));

    test.each([
      'use sink::Sink as Out;',
      'impl Sink {\n  #[no_mangle]\n  fn entry(&self) { self.write() }\n}',
      'implement!(Sink);',
    ])('are not beside %s', (rest) => expect(sureWith(rest)).toEqual([]));

    test.each(['use sink::Sink::*;', 'use sink::Sink::{Full};', 'use sink::Sink::Full;'])('are not beside %s', (rest) =>
      expect(sureWith(rest, 'enum Sink { Full(Inner) }')).toEqual([]),
    );
  });

  test('an export is sure only where no other project can import it', () => {
    expect(
      deadIn({
        'go.mod': 'module x.io/m',
        'main.go': 'package main\nfunc InMain() {}\nfunc main() {}',
        'internal/a/a.go': 'package a\nfunc Inner() {}',
        'b/b.go': 'package b\nfunc Open() {}',
        'tool/src/main.rs': 'pub fn in_program() {}\nfn main() {}',
        'crate/src/lib.rs': 'pub fn in_library() {}\npub(crate) fn in_crate() {}',
      }),
    ).toEqual({ sure: ['in_crate', 'Inner', 'InMain', 'in_program'], exported: ['Open', 'in_library'], testOnly: [] });
  });

  test('each file has its own static functions, and a prototype is no use', () => {
    expect(
      deadIn({
        'a.c': 'static int step(void);\nstatic int step(void) { return 1; }\nint main(void) { return other(); }',
        'b.c': 'static int step(void) { return 2; }\nint other(void) { return step(); }',
      }).sure,
    ).toEqual(['step']);
  });

  test('an inert decorator does not keep a function, and inline tests are tests', () => {
    const files = {
      'src/lib.rs':
        '#[inline]\nfn fast() {}\nfn checked() {}\n#[cfg(test)]\nmod checks {\n  #[test]\n  fn works() { super::checked(); }\n}',
      'A.java': 'class A {\n  @SuppressWarnings("x")\n  private void quiet() {}\n}',
    };
    expect(deadIn(files)).toEqual({ sure: ['A.quiet', 'fast'], exported: [], testOnly: ['checked'] });
  });

  test('an underscore does not hide a method from a library that is handed its object', () => {
    const files = {
      'a.py': `
class Transport:
    def _release(self):
        _close()
    def __own(self):
        pass
    def offered(self):
        self._behind()
    def _behind(self):
        pass
def _close():
    pass
class _Unmade:
    def _release(self):
        pass
socket.SocketIO(Transport())`,
    };
    const exported = ['Transport._release', 'Transport.offered'];
    expect(deadIn(files)).toEqual({ ...NOTHING, sure: ['Transport.__own', '_Unmade._release'], exported });
    expect(deadIn(files, ALL_KINDS)).toEqual({ ...NOTHING, sure: ['Transport.__own', '_Unmade'], exported });
  });

  test("a module's own interface is, though one of a script may merge with a library's", () => {
    const files = { 'a.ts': 'interface Own {}\nexport {};', 'b.ts': 'interface Window {\n  app: string;\n}' };
    expect(deadIn(files, ALL_KINDS).sure).toEqual(['Own']);
  });

  test('types and variables are listed on request, and until then keep what they use', () => {
    const files = { 'a.js': 'function cell() {}\nconst table = [cell];\nclass Old { #tidy() {} }\nexport {};' };
    expect(deadIn(files).sure).toEqual(['Old.#tidy']);
    expect(deadIn(files, ALL_KINDS).sure).toEqual(['cell', 'table', 'Old']);
  });
});

describe('dispatch', () => {
  test("a method of a slice goes with its trait's", () => {
    const source = `trait Sink {
  fn put(&self);
  fn fill(&self) {}
}
impl Sink for &[u8] {
  fn put(&self) {}
  fn fill(&self) {}
}
fn main() { bytes().put(); }`;
    expect(deadIn({ 'src/main.rs': source }).sure).toEqual(['Sink.fill', 'fill']);
  });

  test("a trait's methods are not kept by the library's traits that it asks for", () => {
    const source = 'trait Order: Clone {\n  fn read() {}\n  fn write() {}\n}\nfn main() { <Big as Order>::read(); }';
    expect(deadIn({ 'src/main.rs': source }).sure).toEqual(['Order.write']);
  });

  test("an explicit implementation goes with its interface's method", () => {
    const source = `interface IStore { void Idle(); }
class Disk : IStore {
  void IStore.Idle() {}
  static void Main() { IStore store = new Disk(); }
}`;
    expect(deadIn({ 'A.cs': source }).sure).toEqual(['IStore.Idle', 'IStore.Idle']);
  });

  const shapes = {
    'm.go': `package main
type shape interface {
  area() int
  edge() int
}
type square struct{}
type ring struct{}
func (square) area() int { return 1 }
func (square) edge() int { return side() }
func (ring) area() int { return hole() }
func (ring) edge() int { return 0 }
func side() int { return 1 }
func hole() int { return 1 }
var _ shape = (*ring)(nil)
func main() { var s shape = square{}; s.area() }`,
    'src/main.rs': `trait Shape {
  fn area(&self);
  fn edge(&self);
}
struct Square;
impl Shape for Square {
  fn area(&self) {}
  fn edge(&self) { side() }
}
impl Drop for Square {
  fn drop(&mut self) { tidy() }
}
fn side() {}
fn tidy() {}
fn main() { let s: &dyn Shape = &Square; s.area(); }`,
  };
  test("a method lives through an interface only if its type is made and the interface's method is called", () => {
    const go = ['shape.edge', 'square.edge', 'ring.area', 'ring.edge', 'side', 'hole'];
    expect(deadIn({ 'm.go': shapes['m.go'] }).sure).toEqual(expect.arrayContaining(go));
    expect(deadIn({ 'm.go': shapes['m.go'] }).sure).not.toContain('square.area');
    expect(deadIn({ 'src/main.rs': shapes['src/main.rs'] }).sure).toEqual(['Shape.edge', 'Square.edge', 'side']);
  });
});

describe('a package that nobody imports', () => {
  const files = {
    'src/main.ts': "import { used } from './lib';\nimport * as all from './table';\nused(all);\nimport('./lazy');",
    'src/lib.ts': 'export function used() { inner(); }\nexport function inner() {}\nexport function spare() {}',
    'src/table.ts': 'export function row() {}',
    'src/lazy.ts': 'export function later() {}',
    'src/pages/home.ts': 'export function meta() {}',
  };

  test('has surely dead exports, unless something may take them unnamed', () => {
    expect(deadIn({ ...files, 'package.json': '{"private": true}' })).toEqual({
      sure: ['spare'],
      exported: ['later', 'meta', 'row'],
      testOnly: [],
    });
    expect(deadIn({ ...files, 'package.json': '{"name": "kit", "main": "src/main.ts"}' }).sure).toEqual([]);
  });

  test('the answer names the imports that must go, and the exports that no file takes', () => {
    const box = trusted({
      ...files,
      'package.json': '{"private": true}',
      'src/b.ts': "import { spare } from './lib';",
    });
    const { stdout } = box.reliary(['dead']);
    expect(stdout).toContain('function spare (imported at src/b.ts:1)\n3 unused, unless a framework');
    expect(stdout).toContain('1 exported, but imported by no file\nsrc/lib.ts\n  2 function inner');
  });
});

describe('what is never sure', () => {
  const cases: Record<string, Record<string, string>> = {
    'a function passed as a value': {
      'a.js': 'function onTick() {}\nsetInterval(onTick);\nconst o = { short };\nfunction short() {}\nuse(o);',
    },
    'a named function in an expression': {
      'a.js':
        '(function boot() {})();\nrun(\n  // first\n  function job() {},\n);\nwindow.x = { tidy() {} };\nuse(class Local {});',
    },
    'a named function after a comment on its line': {
      'a.js': '/**/ use(old ?\n/**/ function first() {} :\n/**/ function second() {});',
    },
    'a function named as what holds it': {
      'a.js': 'const Row = memo(function Row() {});\nuse(Row);\nbox.cell = wrap(function cell() {});',
    },
    'a decorated handler': { 'a.py': '@app.route("/")\ndef _home():\n    return _page()\ndef _page():\n    pass' },
    'a name in a string': { 'a.py': 'def _run():\n    pass\ngetattr(module, "_run")()' },
    'a name that is built': {
      'a.py':
        'class V:\n    def _visit_add(self):\n        pass\n    def go(self, n):\n        getattr(self, f"_visit_{n}")()\nV().go(1)',
    },
    'a name in a template': { 'a.js': 'function save() {}', 'page.html': '<button onclick="save()">' },
    'a template in a string': { 'a.py': 'def _title():\n    pass\nprint("""\n# {{ _title() }}\n""")' },
    'a name in settings': { 'a.py': 'def _cli():\n    pass', 'pyproject.toml': 'tool = "a:_cli"' },
    'a name that a macro pastes': {
      'a.h': '#define ATTR(n) { n##_show }',
      'a.c': 'static int size_show(void) { return 0; }\nstruct attr a = ATTR(size);\nint main(void) { use(&a); }',
    },
    "a name that a library's macro pastes": {
      'a.c': 'G_DEFINE_TYPE(Cart,\n  cart, G_TYPE_OBJECT)\nstatic void cart_init(Cart *self) {}\nint main(void) {}',
    },
    "a page's directive": {
      'A.vue':
        '<script setup>\nconst vAutoFocus = (el) => el.focus()\n</script>\n<template><a v-auto-focus /></template>',
    },
    'the accessors of an attached property': {
      'A.csproj': '<Project><PropertyGroup><OutputType>WinExe</OutputType></PropertyGroup></Project>',
      'A.cs': `static class Tips {
  public static readonly DependencyProperty TextProperty = DependencyProperty.RegisterAttached("Text");
  public static string GetText(DependencyObject o) => (string)o.GetValue(TextProperty);
  static void Main() {}
}`,
    },
    'the methods of an interface that native code calls': {
      'A.cs': `using System;
[Guid("1")]
interface IEvents { void Changed(int a); void Moved(); }
class Watcher : IEvents {
  void IEvents.Changed(int a) {}
  public void Moved() {}
  static void Main() { Native.Register(new Watcher()); }
}`,
    },
    'an explicit implementation of a method that is called': {
      'A.cs': `interface IStore { void Save(); }
class Disk : IStore {
  void IStore.Save() {}
  void IDisposable.Close() {}
  static void Main() { IStore store = new Disk(); store.Save(); }
}`,
    },
    "an action or a transition in a page's attribute": {
      'A.svelte':
        '<script>\nfunction focus() {}\nfunction Fade() {}\nfunction tip() {}\nfunction label() {}\n</script>\n' +
        '<a use:focus\n  in:Fade|local use:tip={label()}>a</a>',
    },
    'an implicit conversion, and a method of a structural type': {
      'A.scala': `object A {
  private implicit def toText(n: Int): String = "a"
  def show[T <: { def title: String }](it: T): Unit = {
    println(it.title)
  }
  def main(args: Array[String]): Unit = show(1)
}`,
    },
    "a script's function that replaces another script's": {
      'first.js': 'function show() {}\nshow();',
      'second.js': 'function show() {}',
    },
    'a use in a macro': {
      'a.c': 'static int twice(int x) { return x; }\n#define T(x) twice(x)\nint main(void) { return T(1); }',
    },
    'a constructor attribute': {
      'a.c': 'static void early(void) __attribute__((constructor));\nstatic void early(void) {}',
    },
    'a function of an included file': {
      'part.c': 'static void part(void) {}',
      'a.c': '#include "part.c"\nint main(void) { part(); }',
    },
    "an override of a library's method": {
      'a.js': 'class S extends Readable { _read() {} }\nnew S();',
      'a.py': 'class _F(lib.Base):\n    def _hook(self):\n        pass\n_F()',
      'src/main.rs': 'struct A;\nimpl Drop for A { fn drop(&mut self) {} }\nfn main() { A; }',
    },
    'an override and what it overrides': {
      'A.java':
        'class A { void go() {} }\nclass B extends A { void go() {} public static void main(String[] x) { new B().go(); } }',
    },
    "a mixin's method": {
      'a.py':
        'class M:\n    def _step(self):\n        pass\nclass A:\n    def _step(self):\n        pass\n    def run(self):\n        self._step()\nclass C(M, A):\n    pass\nC().run()',
    },
    'a method that an interface asks for': {
      'm.go':
        'package main\ntype node interface { mark() }\ntype leaf struct{}\nfunc (leaf) mark() {}\nfunc main() { var n node = leaf{}; _ = n }',
    },
    'a method that an interface with no name asks for': {
      'm.go':
        'package main\ntype leaf struct{}\nfunc (leaf) mark() {}\nfunc main() { var n any = leaf{}; _, _ = n.(interface{ mark() }) }',
    },
    'a name for the linker or the assembler': {
      'm.go':
        'package main\n//go:linkname hook other.hook\nfunc hook() {}\nfunc spill() {}\nfunc init() {}\nfunc main() {}',
      'm.s': 'TEXT ·start(SB),0,$0\n\tCALL ·spill(SB)',
    },
    'a name in an attribute': {
      'src/main.rs':
        'struct C {\n  #[serde(default = "port")]\n  p: u16,\n}\nfn port() -> u16 { 1 }\nfn main() { use_it::<C>(); }',
    },
    'the version for another build': {
      'src/main.rs': `
#[cfg(unix)] type N = Wide;
#[cfg(not(unix))] type N = Narrow;
struct Wide; struct Narrow;
impl Wide { fn load(&self) {} }
impl Narrow { fn load(&self) {} }
fn main() { let n: N = make(); n.load(); }`,
    },
    'what a macro defines': { 'src/main.rs': 'macro_rules! m { () => { fn made() {} } }\nm!();\nfn main() {}' },
    'an import by a path that only a bundler knows': {
      'package.json': '{"private": true}',
      'src/a.js': 'export function x() {}\nexport function y() {}',
      'b.js': "import { y } from './src/a.js';\nimport { x } from 'elsewhere';\nx(y);",
    },
    'what the runtime looks up': {
      'A.java': 'public class A { private void readObject(Object in) {} }',
      'a.py': 'class A:\n    def __len__(self):\n        return 0\n    def _repr_html_(self):\n        pass\nA()',
    },
    'a private method that a library may call': {
      'a.rb': 'class A < Base\n  private\n  def hook\n  end\nend\nA.new',
    },
    'an addition to what a library declares': {
      'a.ts':
        "export {};\ndeclare global {\n  interface SymbolConstructor {}\n}\ndeclare module 'web' {\n  interface Request {}\n}",
    },
    "an extension of a library's type": {
      'a.kt': 'import ui.Modifier\nprivate fun Modifier.dot() = this\nfun main() {\n  Modifier.dot()\n}',
    },
    'an inner function that is named as a parameter': {
      'a.ts':
        'function show({ stop }) {\n  effect(() => {\n    const stop = () => {};\n    listen(stop);\n  });\n}\nshow(x);',
    },
    'generated and vendored code': {
      'g.go': '// Code generated by x. DO NOT EDIT.\npackage g\nfunc a() {}',
      'vendor/v/v.go': 'package v\nfunc b() {}',
    },
    'a variable whose value or place matters': {
      'a.js': 'const server = listen();',
      'm.go': 'package main\nconst (\n\tfirst = iota\n\tsecond\n)\nfunc main() { use(second) }',
    },
  };
  test.each(Object.entries(cases))('%s', (_, files) => {
    const withControl = { ...files, 'control.py': 'def _unused():\n    pass' };
    for (const request of [{}, ALL_KINDS]) expect(deadIn(withControl, request).sure).toEqual(['_unused']);
  });

  test("a package's public interface is not listed at all", () => {
    expect(
      deadIn({
        'pkg/__init__.py': 'from .a import first\n__all__ = ["second"]',
        'pkg/a.py': 'def first():\n    pass\ndef second():\n    pass',
        'index.ts': "export { third } from './b';\nexport default function fourth() {}",
        'b.ts': 'export function third() {}',
      }),
    ).toEqual(NOTHING);
  });

  test('what code outside the asked folder uses', () => {
    const files = { 'a/x.js': 'function inner() {}', 'b/y.js': 'function outer() { inner(); }' };
    expect(deadIn(files).sure).toEqual(['inner', 'outer']);
    expect(deadIn(files, { scope: 'a' }).sure).toEqual([]);
  });
});

test('in any call graph the sure ones are those out of reach, and those within a limit can go by themselves', () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(11), { maxLength: 2 }), { minLength: 12, maxLength: 12 });
  fc.assert(
    fc.property(graphs, fc.integer({ min: 1, max: 6 }), (calls, limit) => {
      const bodies = calls.map(
        (callees, at) => `function f${at}() {\n${callees.map((each) => `f${each}();`).join('')}\n}`,
      );
      const files = { 'a.js': `${bodies.join('\n')}\nf0();` };
      const reached = new Set([0]);
      for (const each of reached) for (const callee of calls[each]) reached.add(callee);
      expect(deadIn(files).sure).toEqual(calls.flatMap((_, at) => (reached.has(at) ? [] : `f${at}`)));
      const listed = deadIn(files, { limit }).sure;
      const stillCalled = calls.flatMap((callees, at) => (listed.includes(`f${at}`) ? [] : callees));
      expect(stillCalled.filter((each) => listed.includes(`f${each}`))).toEqual([]);
    }),
    { seed: 7, numRuns: 100 },
  );
});

const PROJECT = {
  'shop/cart.py': 'def _old():\n    return _older()\n\ndef _older():\n    pass\n\ndef total():\n    pass\n',
  'shop/pay.py': 'LIMIT = _CAP = 1\n_SPARE = 2\n',
};
const LISTED = `2 surely dead functions among 3 in shop
shop/cart.py
  1-2 function _old
  4-5 function _older (used by _old)
1 exported but unused here (other projects may use them)
shop/cart.py
  7-8 function total
[idx:`;

test('the command lists, counts and prints JSON', () => {
  const box = trusted(PROJECT);
  expect(box.reliary(['dead', 'shop']).stdout).toContain(LISTED);
  expect(box.reliary(['dead', `${box.project}/shop`], { cwd: box.home }).stdout).toContain(LISTED);
  expect(box.reliary(['dead', '-n', '1']).stdout).toContain('  1-2 function _old\n(+1 more; raise --limit)');
  expect(box.reliary(['dead', '--summary', '--all-kinds']).stdout).toContain('  2 shop/cart.py\n  1 shop/pay.py');
  expect(JSON.parse(box.reliary(['dead', '--json']).stdout).sure).toMatchObject({
    total: 2,
    places: [{ usedBy: [] }, { usedBy: ['_old'] }],
  });
  expect(box.reliary(['dead', 'nowhere'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No indexed file lies in nowhere'),
  });
});

test('the tool takes a folder or a module, and sees an edit at once', async () => {
  const box = trusted(PROJECT);
  const server = await codeServer(box);
  expect(await server.ask('find_dead_code', { path: 'shop' })).toContain(LISTED);
  expect(await server.ask('find_dead_code', { path: 'shop.pay', functions_only: false })).toContain(
    '2 variable _SPARE',
  );
  box.write({ 'jobs.yaml': 'nightly: shop.cart._old' });
  expect(await server.ask('find_dead_code', { path: 'shop', format: 'summary' })).toContain('No surely dead functions');
});

describe('a method that a macro writes', () => {
  const program = (main: string, more = '') => ({
    'src/main.rs': `trait Shape {
  fn size(&self) -> usize { 0 }
  fn area(&self) -> usize { 0 }
}
macro_rules! forward {
  () => {
    fn size(&self) -> usize { (**self).size() }
    fn area(&self) -> usize { scale((**self).area()) }
  };
}
impl<T: Shape> Shape for Box<T> { forward!(); }
fn scale(n: usize) -> usize { n }
struct Dot;
impl Shape for Dot {}
${more}
fn main() { let dot: Box<dyn Shape> = Box::new(Dot); ${main} }`,
  });

  test("is dead or alive with the trait's", () => {
    expect(deadIn(program('dot.size();')).sure).toEqual(['Shape.area', 'area', 'scale']);
    expect(deadIn(program('dot.area();')).sure).toEqual(['Shape.size', 'size']);
  });

  test("stays if the macro also serves a library's trait", () => {
    expect(deadIn(program('', 'impl other::Measured for Dot { forward!(); }')).sure).toEqual([]);
  });
});

describe('a needless export', () => {
  function needlessIn(files: Record<string, string>): string[] {
    const all = { 'package.json': '{ "private": true }', ...files };
    const snapshot = snapshotOf(Object.entries(all).map(([path, text]) => [path, Buffer.from(text)]));
    return findDeadCode(snapshot, ALL_KINDS).needlessExports.places.map(({ path, name, importedAt }) =>
      [path, name, ...importedAt].join(' '),
    );
  }
  const SHOP = {
    'src/main.ts': "import { total } from './shop';\ntotal();",
    'src/shop/index.ts': "export { total, rate } from './prices';",
    'src/shop/prices.ts': 'export function total() { return rate(); }\nexport function rate() {}',
  };
  const BOTH = ['src/shop/index.ts rate', 'src/shop/prices.ts rate src/shop/index.ts:1'];

  test('is one that is only exported again, in vain', () => {
    expect(needlessIn(SHOP)).toEqual(BOTH);
    const using = "import { total, rate } from './prices';\nexport { total, rate };\nrate();";
    expect(needlessIn({ ...SHOP, 'src/shop/index.ts': using })).toEqual(['src/shop/index.ts rate']);
  });

  test.each([
    ['an alias', 'build.js', "use({\n  shop: './src/shop',\n});"],
    ['a folder in a command', 'ci.yml', 'run: icons --out-dir src/shop --typescript'],
    ["a linter's setting", 'biome.json', '{ "ignore": ["src/shop/prices.ts"] }'],
    ['the path of a namesake', 'src/other/prices.ts', "use('./src/other/prices.ts');"],
  ])('is not hidden by %s', (_, path, text) => {
    const config = '{ "compilerOptions": { "baseUrl": ".", "paths": { "shop": ["src/shop/index.ts"] } } }';
    expect(needlessIn({ ...SHOP, 'tsconfig.json': config, [path]: text })).toEqual(BOTH);
  });

  test.each([
    ['a setting', 'jobs.yml', 'load: src/shop/index.ts'],
    ['a string', 'src/late.ts', "load('./shop');"],
    ['a test, as it runs', 'src/shop.test.ts', "test('a', async () => { const { rate } = await import('./shop'); });"],
  ])('is none that %s may take', (_, path, text) => {
    expect(needlessIn({ ...SHOP, [path]: text })).toEqual([]);
  });

  test("can be a test helper's", () => {
    const files = {
      'tests/helpers.ts': 'export function open() {}\nexport function spare() {}',
      'tests/a.test.ts': "import { open } from './helpers';\nexport const title = open();",
    };
    expect(needlessIn(files)).toEqual(['tests/helpers.ts spare']);
  });
});

test('a file that was not read keeps each name that it holds as a word, wherever that stands', () => {
  const names = ['_ab', '_cart', '_cart_total', '_long_name_of_a_function'];
  const word = fc.constantFrom(...names, '_a', 'x_cart', '_cart_', 'total', 'Z9');
  fc.assert(
    fc.property(fc.subarray(names, { minLength: 1 }), fc.array(word), (defined, words) => {
      const code = defined.map((name) => `def ${name}():\n    pass\n`).join('');
      const indexed = snapshotOf([['a.py', Buffer.from(code)]]);
      const leftOut = {
        list: () => [{ path: 'big.py', reason: 'too large' }],
        read: () => new Map(),
        readLarge: (paths: string[]) => new Map(paths.map((path) => [path, Buffer.from(words.join('('))])),
      };
      const { sure } = findDeadCode(new MemorySnapshot(new Map(), indexed, leftOut), {});
      expect(sure.places.map(({ name }) => name)).toEqual(defined.filter((name) => !words.includes(name)));
    }),
  );
});

test('a module that is passed on as a value keeps the exports that a type asks for', () => {
  const files = {
    'a.ts': 'export function run() {}\n',
    'a.test.ts': "import { run } from './a';\nrun();\n",
    'index.ts':
      "import * as a from './a';\ninterface Driver { run(): void }\nconst all: Driver[] = [a];\nall[0].run();\n",
  };
  expect(deadIn(files)).toEqual({ sure: [], exported: [], testOnly: [] });
});
