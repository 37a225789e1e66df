// Names in and around macros, which take tokens rather than values.
import { describe, expect, test } from 'vitest';
import { findReferences } from '../../src/code/query/references.ts';
import { checkReferences, projectOf } from './check-callers.ts';

describe('Rust', () => {
  const crate = (text) => ({ 'Cargo.toml': '[package]\nname = "a"', 'src/lib.rs': `pub fn width() {}${text}` });

  test('patterns in macros and after @ declare variables', () =>
    checkReferences(
      'src/lib.rs:1 width',
      crate(`
async fn f(e: E) {
  matches!(e, E::A(width) if width > 1);
  assert_matches!(e, E::B { width } => width + 1);
  matches!(e, E::A(n) if n > width()); // YES
  select! {
    biased;
    width = next() => { log(width); }
    Some(width) = next() => log(width),
    n = width() => log(n), // YES
  }
  match e { whole @ Some(width) => width, _ => 0 };
}`),
    ));

  test('a setting is not the function of its name', () =>
    checkReferences(
      'src/lib.rs:1 width',
      crate(`
#[cfg(any(width, test))]
#[cfg_attr(width, arg(width = 3))]
#[arg(parser = width)] // YES
#[arg(width)] // MAYBE
fn f() {
  cfg!(width);
  info!(width = 3); // MAYBE
  vec![width]; // YES
}`),
    ));

  test('quoted code is for another place', () =>
    checkReferences(
      'src/lib.rs:1 width',
      crate(`
fn expand() {
  quote! {
    let n = width(); // MAYBE
    items.map(width); // MAYBE
    crate::width(); // YES
  };
  width(); // YES
}`),
    ));

  test('a macro of ours may put its argument after a dot', () =>
    checkReferences(
      'src/lib.rs:1 width',
      crate(`
struct Size { width: u32 }
macro_rules! get { ($size:expr, $field:ident) => { $size.$field }; }
macro_rules! run { ($f:ident) => { $f() }; }
fn f(size: Size) {
  get!(size, width); // MAYBE
  run!(width); // YES
}`),
    ));

  test("a macro's call and a variable's are not the function's", () =>
    checkReferences(
      'src/lib.rs:1 width',
      crate(`
fn f() {
  width!(1);
  width(0..1); // YES
}
fn g(width: impl Fn()) { width(); }
fn h() {
  let mut width = make();
  width();
}`),
    ));

  test('a macro in a pattern is called, beside a function and a variable of its name', () =>
    checkReferences(
      'src/lib.rs:2 width',
      crate(`
macro_rules! width { ($n:expr) => { $n }; }
fn f(width: u32) {
  match width {
    width!(1) => {} // YES
    _ => {}
  }
}
fn g() { width(); }`),
    ));

  test('a function may be a procedural macro', () =>
    checkReferences('src/lib.rs:3 sql', crate('\n#[proc_macro]\npub fn sql() {}\nfn f() { sql!(1); } // YES')));

  test("a function type's parameters are types", () =>
    checkReferences('src/lib.rs:2 Size', crate('\nstruct Size;\ntype Resize = fn(u32, Size) -> u32; // YES')));

  test("an implementation's constant is its trait's", () =>
    checkReferences(
      'Request.METHOD',
      crate(`
trait Request { const METHOD: u32; }
struct Open;
impl Request for Open { const METHOD: u32 = 1; }
fn f() { log(Open::METHOD); } // MAYBE`),
    ));
});

describe('C++', () => {
  test('a macro before a call does not make it a declaration', () =>
    checkReferences('A.changed', {
      'a.cpp': `
struct A { void changed(int n = 0); void f(); void g(); };
void A::f() {
  emit changed(1); // YES
  if (x) Q_EMIT changed(x); // YES
  LOGGED changed(); // YES
}
void A::g() {
  DWORD changed(1);
  log(changed);
}`,
    }));

  test('a member that a macro makes is anchored at its call', () =>
    checkReferences('a.h:4 depth', {
      'a.h': `#define PROPERTY(T, name) T name() const { return name##_; }
struct B { int depth(); };
struct A {
  PROPERTY(int, depth)
  int twice() { return 2 * depth(); } // YES
};`,
      'a.cpp': `#include "a.h"
int f(A a) { return a.depth(); } // YES
int g(B b) { return b.depth(); }
template <class T> int h(T t) { return t.depth(); } // MAYBE`,
    }));

  test("so is a name that it pastes together, and a type that a library's macro makes", () => {
    checkReferences('a.cpp:2 getSize', {
      'a.cpp': `struct A {
  GETTER(int, Size)
};
int f(A a) { return a.getSize(); } // YES`,
    });
    checkReferences('a.cpp:2 Flags', {
      'a.cpp': `struct A {
  Q_DECLARE_FLAGS(Flags, Flag)
};
struct B {
  Q_DECLARE_FLAGS(Flags, Flag) // MAYBE
};
void f(A::Flags flags); // YES
void g(B::Flags flags);`,
    });
  });

  test('a function whose header a macro writes', () =>
    checkReferences('a.cpp:2 twice', {
      'a.cpp': `#define HANDLER(name) int name(int x)
HANDLER(twice) { return 2 * x; }
int f() { return twice(1); } // YES`,
    }));

  test('an anchor at a macro that has no part of the name is refused', () => {
    const project = projectOf({ 'a.cpp': 'struct A {\n  GETTER(long, Size)\n};' });
    expect(() => findReferences(project, { name: 'depth', anchorFile: 'a.cpp', anchorLine: 2 })).toThrow(/neither/);
  });
});
