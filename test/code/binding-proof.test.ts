// Values that look like proof of another meaning, and are none.
import { describe, test } from 'vitest';
import { checkCallers, checkReferences } from './check-callers.ts';

describe('Python', () => {
  const TYPES = `
from typing import Iterator
from lib import Base, Field, Sized
class A:
    def go(self): pass
`;

  test('with binds what entering gives', () =>
    checkReferences('A.go', {
      'a.py': `${TYPES}
class B:
    def go(self): pass
    def __enter__(self) -> A: pass
@contextmanager
def opened() -> Iterator[A]: pass
def f():
    with B() as b, open('x') as file:
        b.go() # YES
        file.go()
    with opened(
    ) as a:
        a.go() # YES`,
    }));

  test('a constructor may hand its keys on, and a subtype may have what its base seems to inherit', () =>
    checkReferences('Event.data', {
      'a.py': `
from lib import Model, AsAny
class Root(Model): pass
class Event(Root):
    data: int
    def __init__(self, **keys): super().__init__(**keys)
def f(root: Root, held: AsAny[Root]):
    Event(data=1) # MAYBE
    root.data # MAYBE
    held.data # MAYBE`,
    }));

  test("a class's field may hold a descriptor", () =>
    checkReferences('A.go', {
      'a.py': `${TYPES}
class Lazy:
    def __get__(self, holder, kind) -> A: pass
class Holder:
    ours = Lazy()
    theirs = Field(A)
    plain = dict()
def f(h: Holder):
    h.ours.go() # YES
    h.theirs.go() # MAYBE
    h.plain.go()`,
    }));

  test("a tested value may be one of ours, and one of ours stays so when it has a library's interface", () =>
    checkReferences('A.go', {
      'a.py': `${TYPES}
def f(tested: Base, untested: Base, a: A):
    if not isinstance(tested, A):
        return
    tested.go() # MAYBE
    untested.go()
    if isinstance(a, Sized):
        a.go() # YES`,
    }));
});

test("PHP's arrays hold anything, and instanceof narrows", () =>
  checkReferences('A.go', {
    'a.php': `<?php
class A { public function go() {} }
function f(array $all, \\Lib\\User $user, \\Lib\\User $other) {
  $all[0]->go(); // MAYBE
  $mixed = ['n' => 1, 'a' => new A];
  $mixed['a']->go(); // MAYBE
  if ($user instanceof A) { $user->go(); } // YES
  if (!$user instanceof A) return;
  $user->go(); // MAYBE
  $other->go();
}`,
  }));

test("Ruby's blocks are no hashes, and its symbols no slices", () =>
  checkReferences('A.go', {
    'a.rb': `
class A
  def go; end
end
def f(all)
  all.find { |each| each.ready? }.go # MAYBE
  options = { size: 1 }
  options[:a].go # MAYBE
end`,
  }));

test('a choice in an index is no slice', () =>
  checkReferences('A.go', {
    'a.ts': `
class A { go() {} }
export const f = (all: A[], last: boolean) => all[last ? 1 : 0].go(); // YES`,
  }));

describe('Kotlin and Swift', () => {
  test('a smart cast', () =>
    checkReferences('A.go', {
      'a.kt': `
class A { fun go() {} }
fun f(view: View, other: View) {
  if (view is A) view.go() // YES
  when (other) { is A -> other.go() } // YES
  when (view) { is A, is B -> view.go() } // MAYBE
}`,
    }));

  test('a property whose annotation has a target', () =>
    checkReferences('Options.blur', {
      'a.kt': `
data class Options(@field:Json(name = "b") val blur: Boolean)
fun f(options: Options) = options.blur // YES`,
    }));

  test('overloads that take as many arguments, and a property of their name', () =>
    checkReferences('a.swift:4 table', {
      'a.swift': `
class A {
  var table: Table
  func table(rows: Int) {}
  func table(columns: Int) {}
  func table(rows: Int, columns: Int) {}
  func f() {
    table.reload() // MAYBE
    table(columns: 1) // MAYBE
    table(rows: 1, columns: 1)
  }
}`,
    }));
});

describe('C++', () => {
  test("a library's name for a number does not rule an overload out", () =>
    checkReferences('a.cpp:2 setIcon', {
      'a.cpp': `
void setIcon(int number);
void setIcon(const QUuid& id);
void f(quint32 number) { setIcon(number); } // MAYBE
void g(QUuid id) { setIcon(id); }`,
    }));

  test('const may follow its type', () =>
    checkReferences('a.cpp:4 data', {
      'a.cpp': `
struct A {
  int* data();
  const int* data() const;
};
void f(A const* a) { a->data(); } // YES`,
    }));

  test('a variable that is made from an operation is no prototype', () =>
    checkReferences('a.cpp:2 Title', {
      'a.cpp': `
const QString Title = "t";
const QStringList All(QStringList() << Name << Title); // YES`,
    }));
});

test("a library's generic base or method may give one of ours", () =>
  checkReferences('A.go', {
    'A.java': `
class A { void go() {} }
class Page extends Panel<A> {
  void f(Context context) {
    getModel().go(); // MAYBE
    context.<A>get().go(); // MAYBE
    context.get(A.class).go(); // MAYBE
    context.get().go();
  }
}
class Plain extends Panel<String> {
  void f() { getModel().go(); }
}`,
  }));

test('a list holds what follows its spread too', () =>
  checkReferences('A.go', {
    'a.ts': `
class A { go() {} }
class B { go() {} }
export const f = (as: A[], bs: B[]) => [...bs, ...as].forEach((each) => each.go()); // YES`,
  }));

describe("C++ with a library's templates and macros", () => {
  test('they may give one of ours', () =>
    checkReferences('A.go', {
      'a.cpp': `
struct A : QObject { void go(); };
template <class T> typename std::add_const<T>::type& asConst(T& t);
void f(QWeakPointer<A> weak, Pool<A>::handle handle, QList<A*> all) {
  weak.toStrongRef()->go(); // MAYBE
  handle->go(); // MAYBE
  for (auto each : asConst(all)) each->go(); // YES
  QScopedPointer held(make());
  held->go(); // MAYBE
  auto made = QSharedPointer<A>::create();
  made->go(); // MAYBE
}`,
    }));

  test('a class that a namespace announces is not the one outside it', () =>
    checkReferences('a.h:4 Dialog', {
      'a.h': `
namespace Ui { class Dialog; }
class Dialog; // YES
class Dialog {};
class Child : public Dialog { // YES
  Q_OBJECT
  friend class Dialog; // YES
  void f() { this->Dialog::show(); } // YES
};`,
    }));

  test('a field follows macros with no semicolon', () =>
    checkReferences('A.index', {
      'a.h': `
class A {
  Q_OBJECT
  Q_PROPERTY(Entry* entry READ entry)
  Index index;
  void f() { log(index); } // YES
};`,
    }));
});

describe('C++ shapes', () => {
  test("a specialisation's arguments and a lambda's result are types", () =>
    checkReferences('a.cpp:2 Cart', {
      'a.cpp': `
struct Cart {};
template <> struct std::hash<Cart> { // YES
  size_t operator()(const Cart& cart) const; // YES
};
void f() {
  auto make = [&](int size) mutable -> Cart* { return nullptr; }; // YES
}`,
    }));

  test('a macro on its own line declares nothing', () =>
    checkReferences('A.open', {
      'a.cpp': `
struct A { bool open; void f(); };
void A::f() {
  TRACE
  open = true; // YES
}`,
    }));

  test("a sum with a literal has its other side's type", () =>
    checkReferences('a.cpp:3 put', {
      'a.cpp': `
struct Text {};
void put(const Text& text);
void put(const char* text);
void f(Text name) { put(name + "::"); } // YES`,
    }));

  test('a deleted overload and a static namesake do not say what a call gives', () =>
    checkReferences('A.go', {
      'a.cpp': `
struct A { void go(); static bool create(); };
template <class T> struct AddConst { typedef const T Type; };
template <class T> typename AddConst<T>::Type& asConst(T& t);
template <class T> void asConst(const T&&) = delete;
void f(QList<A*> all) {
  for (auto each : asConst(all)) each->go(); // MAYBE
  auto made = QSharedPointer<A>::create();
  made->go(); // MAYBE
}`,
    }));

  test('each class has its own hidden part', () =>
    checkReferences('a.cpp:2 width', {
      'a.h': `
class Image { struct Private; std::unique_ptr<Private> p; int f(); };
class Icon { struct Private; std::unique_ptr<Private> p; int f(); };`,
      'a.cpp': `#include "a.h"
struct Image::Private { int width; };
struct Icon::Private { int width; };
int Image::f() { return p->width; } // YES
int Icon::f() { return p->width; }`,
    }));
});

describe('a value that is assigned further down', () => {
  test('comes round in a loop, and out of an inner function', () =>
    checkReferences('Cart.close', {
      'a.py': `
class Cart:
    def close(self): pass
class Door:
    def close(self): pass
def looped(items):
    x = Door()
    x.close()
    for item in items:
        x.close() # YES
        if item:
            x = Door()
        else:
            x = Cart()
def branched(items):
    x = Door()
    for item in items:
        pass
    if items:
        x.close()
        x = Cart()
def renewed(items):
    while items:
        x = Door()
        x.close()
        x = Cart()
def shared():
    x = Door()
    def swap():
        nonlocal x
        x = Cart()
    swap()
    x.close() # YES`,
    }));

  test('comes round in the loops of Ruby and PHP', () => {
    checkReferences('Cart.shut', {
      'a.rb': `
class Cart
  def shut; end
end
class Door
  def shut; end
end
def looped(items)
  x = Door.new
  x.shut
  items.each do |item|
    x.shut # YES
    x = Cart.new
  end
end`,
    });
    checkReferences('Cart.shut', {
      'a.php': `<?php
class Cart { function shut() {} }
class Door { function shut() {} }
function looped($items) {
    $x = new Door();
    $x->shut();
    foreach ($items as $item)
    {
        $x->shut(); // YES
        $x = new Cart();
    }
}`,
    });
  });
});

test("a guard may show a library's value to be of one of the project's types", () =>
  checkReferences('Fault.status', {
    'a.ts': `
export class Fault extends Error { status = 1; }
const isFault = (error: unknown): error is Fault => error instanceof Fault;
export function guarded(error: Error) {
  if (isFault(error)) log(error.status); // MAYBE
}
export function tested(error: Error) {
  if (!(error instanceof Fault)) return;
  log(error.status); // MAYBE
}
export function untested(response: Response) {
  issue(response);
  log(response.status);
}`,
  }));

test('the field of a typed dictionary is used by the strings that are its keys', () =>
  checkReferences('Row.total', {
    'rows.py': `
from typing import TypedDict
class Row(TypedDict):
    total: int
class Wide(Row):
    note: str`,
    'a.py': `
from rows import Row, Wide
def save(row: Row): pass
def made() -> Row:
    return {"total": 1} # YES
def read(row: Row | None, rows: list[Wide], other: dict[str, int]):
    row["total"] # YES
    row["total"] += 1 # YES
    row.get("total") # YES
    rows[0]["total"] # YES
    other["total"]
    plain = {"total": 1}
    typed: Row = {"total": 1} # YES
    save({"total": 2}) # YES`,
  }));

describe('C++ overloads that differ only in how they take an argument', () => {
  const program = (calls) => ({
    'a.h': 'struct Token {};\nconst Token* find(const Token* t);\nToken* find(Token* t);',
    'a.cpp': `#include "a.h"
const Token* find(const Token* t) { return t; }
Token* find(Token* const t) { return t; }
void put(const char* text) {}
void put(char letter) {}
void keep(const Token& token) {}
void keep(Token&& token) {}
void use(Token* loose, const Token* fixed, char letter) {
${calls}
}`,
  });

  test('a constant goes to the one that takes constants', () => {
    checkCallers('a.cpp:2 find', program('find(fixed); // YES\nfind(loose); // MAYBE'));
    checkCallers('a.h:3 find', program('find(fixed); // MAYBE\nfind(loose); // YES'));
  });

  test('a literal tells a pointer from a value, and a variable does not', () => {
    checkCallers('a.cpp:4 put', program(`put("a"); // YES\nput('a'); // MAYBE\nput(letter); // MAYBE`));
    checkCallers('a.cpp:7 keep', program('keep(*loose); // MAYBE'));
  });

  test('an alias that hides the pointer does not part a body from its prototype', () =>
    checkCallers('b.cpp:2 close', {
      'b.h': 'struct File {};\ntypedef File* Handle;\nvoid close(Handle file);',
      'b.cpp': '#include "b.h"\nvoid close(File* file) {}\nvoid end(Handle file) {\n close(file); // YES\n}',
    }));
});

test('a required module is what was assigned to its exports, called or not', () =>
  checkReferences('list.js:1 List', {
    'list.js': 'class List { static of() {} }\nmodule.exports = List; // YES',
    'use.js': `const List = require('./list'); // YES
class Stack extends List {} // YES
List.of(); // YES
check(value instanceof List); // YES`,
    'es.js': 'export default class List {}',
    'whole.js': `import * as List from './es.js';\nuse(List);`,
  }));

test("an exported object's method comes before a namesake that its file only imports", () => {
  const files = (method, imported) => ({
    'feeds.js': 'function load() {}\nmodule.exports = { load };',
    'pages.js': `const { load } = require('./feeds');
class Pages {
  load() { return load(); }${imported}
}
module.exports = new Pages();`,
    'app.js': `const pages = require('./pages');\npages.load();${method}`,
  });
  checkCallers('Pages.load', files(' // YES', ''));
  checkCallers('feeds.js:1 load', files('', ' // YES'));
});

test('a target in brackets declares its names', () =>
  checkReferences('a.py:1 width', {
    'a.py': `def width(): pass
def a(f):
    (width, b) = f()
    print(width)
def b(f, sizes):
    [width, b] = f()
    print(width)
def c(sizes):
    sizes[width] = 1 # YES`,
  }));

test('brackets after a condition hold a value', () =>
  checkCallers('Bed.use', {
    'A.java': `class Bed { void use() {} }
class Box { void use() {} }
class A {
  void f(Object it) {
    if (it instanceof Bed) ((Bed) it).use(); // YES
    if (it instanceof Box) ((Box) it).use();
  }
}`,
  }));
