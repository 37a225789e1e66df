// What bare names, paths and imports mean. `§` is the wanted definition's name where it is defined.
import { describe, expect, test } from 'vitest';
import { findReferences } from '../../../src/code/query/references.ts';
import { projectOf } from '../check-callers.ts';

/** The uses of the name after `§` must be exactly the lines that end in `YES`, and the uncertain ones those in `MAYBE`. */
function checkUses(files) {
  const lines = Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').map((line, index) => ({ path, line: index + 1, text: line })),
  );
  const anchor = lines.find(({ text }) => text.includes('§'));
  const [, name] = /§([\p{L}\p{M}\w]+)/u.exec(anchor.text);
  const snapshot = projectOf(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace('§', '')])),
  );
  const { sites } = findReferences(snapshot, {
    name,
    anchorFile: anchor.path,
    anchorLine: anchor.line,
    includeTests: true,
  }).uses;
  const marked = lines.flatMap(({ path, line, text }) =>
    / (YES|MAYBE)$/.test(text) ? `${path}:${line} ${text.split(' ').at(-1)}` : [],
  );
  expect(marked.length).toBeGreaterThan(0);
  expect([...new Set(sites.map(({ path, line, sure }) => `${path}:${line} ${sure ? 'YES' : 'MAYBE'}`))].sort()).toEqual(
    marked.sort(),
  );
}

describe('JavaScript and TypeScript', () => {
  test('only what is exported passes through `export *`, also in a circle', () => {
    checkUses({
      'a.ts': `function parse() {}\nexport * from './index';\nparse();`,
      'b.ts': `export function §parse() {}`,
      'index.ts': `export * from './a';\nexport * from './b';\nexport * as all from './index';`,
      'main.ts': `
import { parse, all } from './index'; // YES
import * as viaA from './a';
parse(); // YES
all.parse(); // YES
viaA.parse(); // YES`,
    });
  });

  test('a name that is passed on is not the one that the file uses', () => {
    checkUses({
      'a.ts': `function §load() {}\nexport { load }; // YES`,
      'b.ts': `export function load() {}`,
      'c.ts': `import { load } from './b';\nexport { load } from './a'; // YES\nload();`,
      'd.ts': `import { load } from './c'; // YES\nload(); // YES`,
    });
  });

  test('an import that nothing explains is in doubt, and a declared or ambient name is not', () => {
    checkUses({
      'package.json': '{"dependencies": {"lib": "1"}}',
      'tools.js': `export function §test() {}`,
      'a.js': `import { test } from 'Tools'; // MAYBE\ntest(); // MAYBE`,
      'b.js': `import { test } from 'lib';\ntest();`,
      'c.js': `import 'lib';\ntest();`,
    });
  });

  test('`declare global` and files of declarations need no import', () => {
    checkUses({
      'env.ts': `export {};\ndeclare global {\n  interface §Shop { id: string }\n}`,
      'a.ts': `import 'x';\nlet shop: Shop; // YES`,
      'b.ts': `interface Shop {}\nexport let shop: Shop;`,
    });
    checkUses({ 'types.d.ts': `declare function §track(): void;`, 'a.ts': `export const a = track(); // YES` });
  });

  test('CommonJS passes a module on whole, and `import =` names one', () => {
    checkUses({
      'a.js': `function §run() {}\nmodule.exports = { run }; // YES`,
      'b.js': `module.exports = require('./a');`,
      'c.js': `require('./b').run(); // YES`,
      'd.ts': `import a = require('./a');\na.run(); // YES`,
    });
  });
});

test('Python: packages, their modules and what they pass on', () => {
  checkUses({
    'shop/__init__.py': `from .tax import *`,
    'shop/tax.py': `def §rate(): pass`,
    'shop/rate/__init__.py': ``,
    'shop/sub/deep.py': `from .. import tax\nfrom ..tax import rate as r # YES\ntax.rate() # YES\nr() # YES`,
    'main.py': `import shop.tax\nfrom shop.rate import other\nfrom lib import rate\nshop.tax.rate() # YES\nrate()`,
    'star.py': `from shop import *\nrate() # YES`,
  });
  checkUses({
    'a.py': `class State:\n    §READ = 1\n    BOTH = READ | 2 # YES\n    def f(self):\n        return READ`,
  });
});

test('Go: a package by its path and its declared name, and packages of tests', () => {
  checkUses({
    'go.mod': 'module x.io/app',
    'go-client/a.go': `package client\nfunc §New() {}`,
    'go-client/a_test.go': `package client\nfunc t() { New() } // YES`,
    'go-client/b_test.go': `package client_test\nfunc New() {}\nfunc t() { New() }`,
    'internal/go-client/a.go': `package client\nfunc New() {}`,
    'main.go': `package main\nimport "x.io/app/go-client"\nfunc main() { client.New() } // YES`,
    'dot/a.go': `package dot\nimport . "x.io/app/go-client"\nfunc f() { New() } // YES`,
    'other/a.go': `package other\nimport "x.io/app/internal/go-client"\nfunc f() { client.New() }`,
  });
});

describe('Rust', () => {
  test('`use` trees, globs, re-exports and files that a `#[path]` names', () => {
    checkUses({
      'Cargo.toml': '[package]\nname = "my-app"\n[dependencies]\nother = "1"',
      'src/lib.rs': `mod early;\npub use early::*;\npub mod shapes;\npub use shapes::*;`,
      'src/early.rs': `use crate::Kind; // YES\nfn f(k: Kind) {} // YES`,
      'src/shapes.rs': `pub enum §Kind { A, B }\n#[cfg(test)]\n#[path = "./unit/shape_tests.rs"]\nmod tests;`,
      'src/unit/shape_tests.rs': `use super::*;\nfn t(k: Kind) {} // YES\nmod inner { fn t(k: super::super::Kind) {} } // YES`,
      'tests/it.rs': `use my_app::shapes::{\n  Kind::{A, B}, // YES\n};\nuse other::Kind;\nfn t(k: Kind) {}`,
      'src/bin/tool.rs': `enum Kind {}\nfn f(k: crate::Kind) {}`,
    });
  });

  test('a function that has the name of its module, and a glob inside a function', () => {
    checkUses({
      'src/lib.rs': `mod parse;\npub use self::parse::parse; // YES\nmod user;`,
      'src/parse.rs': `pub fn §parse() {}`,
      'src/user.rs': `fn f() { crate::parse(); } // YES`,
    });
    checkUses({
      'src/lib.rs': `enum Dir { §Left }\nenum Side { Left }\nfn f() {\n  use Dir::*;\n  go(Left); // YES\n}\nfn g() {\n  use Side::*;\n  go(Left);\n}`,
    });
  });
});

describe('Java and Kotlin', () => {
  test('a single import, then the package, then the packages that are imported whole', () => {
    checkUses({
      'src/main/a/List.java': `package a;\npublic class §List { public static int MAX; }`,
      'src/test/a/T.java': `package a;\nimport java.util.*;\nclass T { List x; } // YES`,
      'src/main/a/U.java': `package a;\nimport java.util.List;\nclass U { List x; }`,
      'src/main/b/V.java': `package b;\nimport a.*;\nclass V { List x; } // YES`,
      'src/main/b/W.java': `package b;\nimport java.util.*;\nimport static a.List.MAX; // YES\nclass W { List x; }`,
    });
  });

  test('static imports and nested types', () => {
    checkUses({
      'a/Outer.java': `package a;\npublic class Outer {\n  public static class Inner { public static void §go() {} }\n}`,
      'b/A.java': `package b;\nimport static a.Outer.Inner.go; // YES\nclass A { void f() { go(); } } // YES`,
      'b/B.java': `package b;\nimport static a.Outer.Inner.*;\nclass B { void f() { go(); } } // YES`,
      'b/C.java': `package b;\nimport a.Outer.*;\nclass C { void f() { Inner.go(); } } // YES`,
      'b/D.java': `package b;\nimport static lib.Tools.*;\nclass D { void f() { go(); } }`,
    });
  });

  test('of two modules with one class, a file means that of its own or of a module that it names', () => {
    const declared = `package a;\npublic class Config {}`;
    checkUses({
      'settings.gradle': '',
      ...Object.fromEntries(['one', 'two'].map((name) => [`${name}/build.gradle`, ''])),
      'app/build.gradle': `dependencies { implementation project(':one') }`,
      'one/src/main/Config.java': declared.replace('Config', '§Config'),
      'two/src/main/Config.java': declared,
      'two/src/main/U.java': `package a;\nclass U { Config c; }`,
      'app/src/main/U.java': `package a;\nclass U { Config c; } // YES`,
    });
  });

  test("Kotlin's functions: by package, private to a file, through a companion, and from Java", () => {
    checkUses({
      'text.kt': `package app.data\nfun §clean() {}`,
      'same.kt': `package app.data\nfun f() { clean() } // YES`,
      'own.kt': `package app.ui\nprivate fun clean() {}\nfun f() { clean() }`,
      'user.kt': `package app.ui\nimport app.data.clean as tidy // YES\nfun f() { tidy() } // YES`,
      'J.java': `package app;\nimport app.data.TextKt;\nclass J { void f() { TextKt.clean(); } } // YES`,
    });
    checkUses({
      'a.kt': `package a\nclass Box {\n  companion object {\n    const val §MAX = 1\n  }\n}`,
      'b.kt': `package b\nimport a.Box.Companion.MAX // YES\nval n = MAX // YES`,
    });
  });
});

describe('C#', () => {
  test('namespaces from the inside, usings and aliases', () => {
    checkUses({
      'A.cs': `namespace Shop.Orders;\npublic class §Cart {}`,
      'B.cs': `namespace Old.Orders { public class Cart {} }`,
      'Inside.cs': `using Old.Orders;\nnamespace Shop.Orders.Api;\nclass U { Cart c; } // YES`,
      'Using.cs': `using Shop.Orders;\nnamespace Web;\nclass U { Cart c; } // YES`,
      'Other.cs': `using Old.Orders;\nnamespace Shop;\nclass U { Cart c; }`,
      'Alias.cs': `using Basket = Shop.Orders.Cart; // YES\nclass V { Basket b; } // YES`,
      'None.cs': `using Shop;\nclass W { Cart c; }`,
    });
  });

  test('global usings hold in their own project', () => {
    const project = (items) =>
      `<Project><ItemGroup><ProjectReference Include="../Core/Core.csproj" />${items}</ItemGroup></Project>`;
    checkUses({
      'Core/Core.csproj': '<Project />',
      'Core/A.cs': `namespace Shop;\npublic class §Cart {}`,
      'A/A.csproj': project(''),
      'A/Usings.cs': `global using Shop;`,
      'A/U.cs': `class U { Cart c; } // YES`,
      'B/B.csproj': project('<Using Include="Shop" />'),
      'B/U.cs': `class U { Cart c; } // YES`,
      'C/C.csproj': project(''),
      'C/U.cs': `class U { Cart c; }`,
    });
  });

  test("an enumeration's member needs its type or `using static`", () => {
    checkUses({
      'A.cs': `namespace N;\nenum Kind { §Directory }`,
      'B.cs': `namespace N;\nclass U {\n  void F() { Directory.Create(); }\n  Kind k = Kind.Directory; // YES\n}`,
      'C.cs': `using static N.Kind;\nclass V { object k = Directory; } // YES`,
    });
  });

  test('the parts of a class are those in one namespace', () => {
    checkUses({
      'A.cs': `namespace One.Core;\npartial class Job { void §Run() {} }`,
      'B.cs': `namespace One { namespace Core { partial class Job { void F() { Run(); } } } } // YES`,
      'C.cs': `namespace Two.Core;\npartial class Job { void Run() {}\n void F() { Run(); } }`,
    });
  });
});

describe('C and C++', () => {
  test('namespaces, `using`, and what a header imports', () => {
    checkUses({
      'a.h': `namespace db::io { inline namespace v1 { struct §File {}; } }\nnamespace net { struct File {}; }`,
      'all.h': `#include "a.h"\nusing namespace db::io;`,
      'one.cc': `#include "a.h"\nnamespace db { io::File a; } // YES\nnamespace net { File b; }`,
      'two.cc': `#include "a.h"\nusing db::io::File; // YES\nFile c; // YES`,
      'three.cc': `#include "all.h"\nFile d; // YES`,
    });
  });

  test('the constants of an enumeration, unless it is scoped', () => {
    checkUses({
      'a.h': `enum class Mode { Fast };\nnamespace ui { enum Speed { §Fast }; }`,
      'a.cc': `#include "a.h"\nint a = ui::Fast; // YES\nnamespace ui { int b = Fast; } // YES\nMode c = Mode::Fast;`,
    });
  });

  test("a file's own names, and a type of the header that is included", () => {
    checkUses({
      'a.cc': `namespace { int §step() { return 1; } }\nint f() { return step(); } // YES`,
      'b.cc': `int step();\nint g() { return step(); }`,
    });
    checkUses({
      'x/one.h': `struct §conf { int a; };`,
      'x/two.h': `struct conf { int b; };`,
      'x/mid.h': `#include "one.h"`,
      'x/a.c': `#include "mid.h"\nstruct conf a; // YES`,
      'x/b.c': `#include "two.h"\nstruct conf b;`,
    });
  });
});

test('PHP: namespaces, grouped imports and global functions', () => {
  checkUses({
    'a.php': `<?php namespace App\\Models;\nclass §User {}`,
    'b.php': `<?php namespace App\\Http;\nuse App\\Models\\{Post, User as Person}; // YES\nuse Lib\\User;\nnew Person(); // YES\nnew User();`,
    'c.php': `<?php namespace App;\nnew Models\\User(); // YES\nnew User();`,
  });
  checkUses({
    'a.php': `<?php\nfunction §money() {}`,
    'b.php': `<?php namespace App;\nmoney(); // YES`,
    'c.php': `<?php namespace App;\nuse function Lib\\money;\nmoney();`,
  });
});

test('Ruby: constants by the modules around them, however those are opened', () => {
  checkUses({
    'admin/users.rb': `class Admin::§Users\nend`,
    'b.rb': `Admin::Users.new # YES`,
    'c.rb': `module Shop\n  module Admin\n  end\n  ::Admin::Users.new # YES\nend`,
    'users.rb': `class Users\nend\nUsers.new`,
    'a.rb': `module Admin\n  class Page\n    def f\n      Users.new # YES\n    end\n  end\nend`,
  });
});

test("Swift: a package's names need its import, and its name can choose among them", () => {
  checkUses({
    'Kit/Package.swift': `let package = Package(targets: [.target(name: "Models")])`,
    'Kit/Sources/Models/List.swift': `public struct §List {}`,
    'Kit/Sources/Models/Own.swift': `let a: List // YES`,
    'App/A.swift': `import Models\nlet a: List // YES\nlet b: Models.List // YES`,
    'App/B.swift': `import SwiftUI\nlet a: List\nlet b: SwiftUI.List`,
  });
});

describe('other spellings', () => {
  test("PHP's functions, methods and classes in any letter case, but not its properties", () => {
    checkUses({
      'a.php': `<?php\nclass Page {\n  public $geturl;\n  function §getURL() {}\n  function f() {\n    $this->getUrl(); // YES\n    $this->GETURL(); // YES\n    $this->geturl;\n  }\n}`,
      'b.php': `<?php\nfunction f($any, Lib $lib) {\n  (new page())->geturl(); // YES\n  $any->getUrl(); // MAYBE\n  $lib->getUrl();\n}`,
    });
    checkUses({ 'a.php': `<?php\nfunction §isOk() {}`, 'b.php': `<?php\nisok(); // YES\necho ISOK;` });
  });

  test("Python's names in either Unicode form", () => {
    checkUses({ 'a.py': `def §caf\u00e9(): pass\ncafe\u0301() # YES`, 'b.py': `import a\na.cafe\u0301() # YES` });
  });

  test('a C# attribute without its suffix', () => {
    checkUses({
      'A.cs': `namespace Web;\nclass §AuditAttribute : Attribute {}`,
      'B.cs': `using Web;\n[Audit] // YES\nclass U {\n  [Audit("x"), Obsolete] // YES\n  void F() {}\n}`,
      'C.cs': `[Web.Audit] // YES\nclass V {}\n[Audit]\nclass W {}`,
    });
  });

  test('a default export under any name, through aliases and files that pass it on', () => {
    checkUses({
      'tsconfig.json': '{"compilerOptions": {"paths": {"kit": ["./ui/index.ts"]}}}',
      'ui/card.ts': `function §draw() {}\nexport { draw as default }; // YES`,
      'ui/index.ts': `export { default, default as paint } from './card'; // YES`,
      'a.ts': `import show from 'kit'; // YES\nshow(); // YES`,
      'b.ts': `import { paint } from './ui'; // YES\npaint(); // YES`,
    });
  });
});

test('a path that starts at the top passes over nearer names', () => {
  checkUses({
    'a.php': `<?php\nclass §Date {}`,
    'b.php': `<?php namespace App;\nclass Date {}\nnew \\Date(); // YES\nnew Date();`,
  });
  checkUses({
    'a.rb': `class §User\nend`,
    'b.rb': `module Api\n  class User\n  end\n  x = ::User.new # YES\n  User.new\nend`,
  });
  checkUses({
    'a.cc': `int §size();\nnamespace n {\nint size();\nint f() { return ::size(); } // YES\nint g() { return size(); }\n}`,
  });
  checkUses({ 'A.cs': `class §Task {}\nnamespace N {\nclass Task {}\nclass U { global::Task a; // YES\nTask b; }\n}` });
});

test('C++: a name for a namespace, and a class that is defined outside its owner', () => {
  checkUses({
    'a.h': `namespace deep::down { struct §Item {}; }`,
    'a.cc': `#include "a.h"\nnamespace dd = deep::down;\ndd::Item item; // YES`,
  });
  checkUses({
    'a.h': `class Outer : public Lib {\n  class Inner; // YES\n  static int limit();\n};`,
    'a.cc': `#include "a.h"\nclass Outer::§Inner { void run(); };\nvoid Outer::Inner::run() {} // YES\nvoid Outer::go() { new Inner(); } // YES`,
  });
});

test('Kotlin: a reference to a function or a constructor', () => {
  checkUses({ 'a.kt': `package a\nclass §Query(val text: String)\nval all = texts.map(::Query) // YES` });
});

test('C++: functions that are defined outside their namespace, and namespaces that are hard to see', () => {
  checkUses({
    'a.h': `namespace util::text { int §width(); int pad(); }`,
    'a.cc': `#include "a.h"\nint util::text::pad() { return width(); } // YES`,
  });
  checkUses({
    'a.cc': `namespace\n{\n  int §step() { return 1; }\n}\nint f() { return step(); } // YES`,
    'b.cc': `int g() { return step(); }`,
  });
  checkUses({
    'lib.h': `LIB_BEGIN_NAMESPACE\nnamespace detail { struct §Big {}; }\nLIB_END_NAMESPACE`,
    'a.cc': `#include "lib.h"\nlib::detail::Big big; // YES`,
  });
});

test('C++: of two classes with one name, a method belongs to the one that announces it', () => {
  checkUses({
    'a.h': `class Profile { int size; };\nnamespace impl { class Profile {\n  int §size;\n  int grow();\n}; }`,
    'a.cc': `#include "a.h"\nint impl::Profile::grow() { return size + 1; } // YES`,
  });
});

test('C#: a bound on a type parameter declares no class', () => {
  checkUses({
    'A.cs': `class Base<T> where T : class\n{\n  protected T §Subject { get; }\n}`,
    'B.cs': `class Test : Base<string> { void F() { Subject.Trim(); } } // YES`,
  });
});

test('Kotlin: a property does not hide a function', () => {
  checkUses({
    'a.kt': `fun §state(): Int = 1\nclass A {\n  val state: Int = state() // YES\n  fun f() = state() // MAYBE\n  fun g() = state\n}`,
    'b.kt': `fun g() {\n  val state = state() // YES\n}`,
  });
});

test('PHP: `static::` is the enclosing class', () => {
  checkUses({
    'a.php': `<?php\nclass A {\n  const §KEY = 1;\n  function f() { return static::KEY; } // YES\n}\nclass B {\n  const KEY = 2;\n  function f() { return static::KEY; }\n}`,
  });
});

test('Swift: a conformance counts with an attribute before it', () => {
  checkUses({
    'a.swift': `protocol Tab { func load() }\nstruct A { func §load() {} }\nextension A: @MainActor Tab {}\nfunc f(tab: any Tab) { tab.load() } // MAYBE`,
  });
});

test('Rust: a variable does not hide the module of its name', () => {
  checkUses({
    'src/lib.rs': `pub mod kind { pub const §A: u8 = 1; }\nfn f() {\n  use kind::*;\n  let kind = A; // YES\n  match x {\n    (A, _) => { let kind = A; } // YES\n  }\n}`,
  });
});

test("C++: a final class with a library's base has no unknown members", () => {
  checkUses({
    'a.cc': `struct A { int §header(); int f() { return header(); } }; // YES\nclass B final : public Lib { int f() { return header(); } };`,
  });
});

test('Rust: a crate that another passes on under a new name', () => {
  checkUses({
    'text/Cargo.toml': '[package]\nname = "kit-text"',
    'text/src/lib.rs': `pub struct §Line;`,
    'kit/Cargo.toml': '[package]\nname = "kit"\n[dependencies]\nkit-text = { path = "../text" }',
    'kit/src/lib.rs': `pub extern crate kit_text as text;`,
    'kit/tests/it.rs': `fn f(line: kit::text::Line) {} // YES`,
  });
});

test('C#: a property that has the name of its type does not hide its constructor', () => {
  checkUses({
    'A.cs': `class §Item {}\nclass U {\n  Item Item { get; } // YES\n  void F() { Add(new Item()); } // YES\n}`,
  });
});

test('PHP: of two files that declare a class, the one that the autoloader takes', () => {
  checkUses({
    'composer.json': '{"autoload": {"psr-4": {"App\\\\": "app/"}}}',
    'stubs/Box.php': `<?php namespace App;\nclass §Box {}\nnew Box(); // YES`,
    'app/Box.php': `<?php namespace App;\nclass Box {}`,
    'app/User.php': `<?php namespace App;\nnew Box();`,
  });
});

test('C++: a macro that is defined inside a class is no member of it', () => {
  checkUses({
    'a.cc': `int §check(int);\nclass A {\n#define check(x) check_(x)\n  int check_(int x) { return (check)(x); } // YES\n};`,
  });
  checkUses({ 'a.cc': `class A {\n#define §twice(x) (x + x)\n};\nclass B { int f() { return twice(1); } }; // YES` });
});
