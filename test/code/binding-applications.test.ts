// Shapes that applications have and small libraries lack.
import { describe, test } from 'vitest';
import { checkReferences } from './check-callers.ts';

describe('TypeScript', () => {
  test("an inherited constructor takes the subclass's type arguments", () =>
    checkReferences('Props.to', {
      'a.ts': `
class Mail<T extends object> { constructor(props: T) {} }
interface Props { to: string }
class Welcome extends Mail<Props> {}
new Welcome({ to: 'a' }); // YES`,
    }));

  test('a logical assignment adds to what a variable holds', () =>
    checkReferences('Found.pos', {
      'a.ts': `
interface Found { pos: number }
declare function seek(): Found;
declare function nothing(): undefined;
export function f() {
  let a;
  a = nothing();
  a ??= seek();
  a.pos; // YES
  let b = { pos: 1 };
  b ||= seek();
  b.pos; // YES
}`,
    }));

  test('a function that is called at once returns what its call is expected to give', () =>
    checkReferences('Client.sdk', {
      'a.ts': `
interface Client { sdk: number }
export const made: Promise<Client> = (async () => {
  return { sdk: 1 }; // YES
})();`,
    }));

  test('a field may be assigned above its declaration', () =>
    checkReferences('a.ts:6 busy', {
      'a.ts': `
export class Store {
  load() {
    this.busy = true; // YES
  }
  private busy = false;
}`,
    }));

  test('a function that is assigned to a member writes that member', () =>
    checkReferences('Schema.parse', {
      'a.ts': `
interface Schema { parse(): void }
interface Other { parse(): void }
export function init(inst: Schema, other: Other, loose) {
  inst.parse = () => {}; // YES
  other.parse = () => {};
  loose.parse = function () {}; // MAYBE
}`,
    }));

  test('a caught value is a local', () =>
    checkReferences('a.ts:2 error', {
      'a.ts': `
export function error() {}
try { f(); } catch (error) { log(error); }
try { f(); } catch (error: unknown) { log(error); }
try { f(); } catch ({ error }) { log(error); }
promise.catch(error); // YES`,
    }));

  test('the project may declare the types of a dependency', () =>
    checkReferences('Element.tagName', {
      'package.json': '{"dependencies":{"markup":"1"}}',
      'types.d.ts': `
declare module 'markup' {
  export interface Element { tagName: string }
  export function parse(text: string): Element[];
}`,
      'a.ts': `
import { parse, type Element } from 'markup';
parse('')[0].tagName; // YES
export const f = (each: Element) => each.tagName; // YES`,
    }));

  test("a module may add to another's interface", () =>
    checkReferences('Options.retries', {
      'core.ts': 'export interface Options { name: string }',
      'plugin.ts': `
import './core';
declare module './core' {
  interface Options { retries?: number }
}`,
      'a.ts': `
import type { Options } from './core';
export const own: Options = { name: '', retries: 1 }; // YES
export const f = (options: Options) => options.retries; // YES`,
    }));

  test("a constructor's parameter that is a field is that field in its body", () =>
    checkReferences('Shop.books', {
      'a.ts': `
const books = 1;
export class Shop {
  constructor(private books: Books, count = books.length) { // YES
    books.load(); // YES
    [].map((books) => books);
  }
  other() { return books; }
}`,
    }));

  test('a name for a module of data has its uses', () =>
    checkReferences('a.ts:2 rates', {
      'a.ts': `
const rates = require('./rates.json');
export const euro = rates.euro; // YES
export const f = (rates) => rates.euro;
euro.rates;`,
      'b.ts': `const rates = require('./rates.json');\nrates.euro;`,
    }));

  test('keys after a cast in angles, in an assigned pattern and in what is yielded', () =>
    checkReferences('Item.hit', {
      'a.ts': `
import { signal } from '@angular/core';
interface Item { hit: number }
export function* f(item: Item, target) {
  const cast = <Item>{ hit: 1 }; // YES
  ({ hit: target } = item); // YES
  signal(item)().hit; // YES
  yield { hit: 1 }; // MAYBE
}`,
      'package.json': '{"dependencies":{"@angular/core":"1"}}',
    }));

  test("a test of a union's tag chooses among its types", () => {
    const source = (moved, sold, gone) => `
enum Kind { Moved, Sold, Gone }
type Moved = { kind: ${moved}; id: number };
type Base = { at: number };
type Event = Base & (Moved | { kind: ${sold} | ${gone}; id: number });
export function f(event: Event, other: Event) {
  event.id; // YES
  if (event.kind === ${sold} && event.id) event.id;
  if (event.kind === ${moved}) event.id; // YES
  if (event.kind === ${sold} || other) event.id; // YES
  switch (event.kind) {
    case ${gone}: {
      return event.id;
    }
    case ${moved}:
      log(event.id); // YES
    case ${sold}:
      log(event.id); // YES
      break;
    default:
      event.id; // YES
  }
  if (other.kind !== ${sold}) log();
  other.id; // YES
  if (other.kind !== ${sold}) return other.id; // YES
  other.id;
}`;
    checkReferences('a.ts:3 id', { 'a.ts': source("'moved'", "'sold'", "'gone'") });
    checkReferences('a.ts:3 id', { 'a.ts': source('Kind.Moved', 'Kind.Sold', 'Kind.Gone') });
  });

  test('a tag is the same text in another file', () =>
    checkReferences('Moved.id', {
      'events.ts': `
export interface Sold { kind: 'sold'; id: number }
export interface Moved { kind: 'moved'; id: number }`,
      'a.ts': `
import type { Moved, Sold } from './events';
export function f(event: Moved | Sold) {
  if (event.kind === 'moved') event.id; // YES
  if (event.kind === 'sold') event.id;
}`,
    }));

  test('a pattern whose default reads `this` is a parameter like any other', () =>
    checkReferences('Options.all', {
      'a.ts': `
interface Options { all: boolean }
class Page {
  save({ all = this.isNew }: Options) {} // YES
}
new Page().save({ all: true }); // YES`,
    }));

  test('a type may pick members by their names', () =>
    checkReferences('Item.hit', {
      'a.ts': `
interface Item { hit: number; miss: number }
interface Other { hit: number }
type A = Pick<Item, 'miss' | 'hit'>; // YES
type B = Omit<Partial<Item>, 'hit'>; // YES
type C = Pick<Other, 'hit'>;
type D = Record<Item, 'hit'>;`,
    }));

  test('a key of a constructor that takes a generic definition', () =>
    checkReferences('PipeDef.out', {
      'a.ts': `
interface Def { name?: string }
interface PipeDef<A, B> extends Def { in: A; out: B }
abstract class Base<O = any, D extends Def = Def> { constructor(def: D) {} }
class Pipe<A, B> extends Base<B, PipeDef<A, B>> {
  static create<A, B>(a: A, b: B) {
    return new Pipe({
      in: a,
      out: b, // YES
    });
  }
}`,
    }));
});

test('Go: the keys of a map of functions are values', () =>
  checkReferences('a.go:3 Exit', {
    'a.go': `package a
type Kind int
const Exit Kind = 1
func f() {
	_ = map[Kind]func(string) Step{
		Exit: nil, // YES
	}
	_ = map[Kind]func(){
		Exit: nil, // YES
	}
	_ = map[Kind]interface{}{
		Exit: nil, // YES
	}
	_ = map[Kind]chan Step{
		Exit: nil, // YES
	}
}`,
  }));

test("C#: `new()` among a collection's items makes an item", () =>
  checkReferences('Row.Order', {
    'a.cs': `
class Row { public int Order { get; set; } }
class Page { public List<Row> Rows { get; set; } }
class Seed {
  object a = new List<Row> {
    new() { Order = 1 }, // YES
    new() { Order = 2 }, // YES
  };
  object b = new Page { Rows = new List<Row>() {
    new () { Order = 1 } // YES
  } };
  object c = new Page { Rows = {
    new() { Order = 1 } // YES
  } };
  Row[] d = {
    new() { Order = 1 } // YES
  };
  List<Row> e = [
    new() { Order = 1 } // YES
  ];
  Dictionary<string, Row> f = new() {
    ["a"] = new() { Order = 1 }, // YES
  };
  Dictionary<string, Row> g = new() {
    { "a", new() { Order = 1 } }, // MAYBE
  };
}`,
  }));

describe('C#', () => {
  test('tuples, queries, patterns and iterators', () =>
    checkReferences('Item.Hit', {
      'a.cs': `
class Item { public int Hit; }
class Other { public int Hit; public Item Inner; }
class A {
  (Item First, Other Second) Pair() => default;
  IEnumerable<Item> All(List<Item> items, Item item, Other other) {
    Pair().First.Hit++; // YES
    Pair().Second.Hit++;
    var (a, b) = Pair(); a.Hit++; // YES
    var named = (Left: item, Right: other); named.Left.Hit++; // YES
    var query = from each in items where each.Hit > 1 select each; // YES
    query.First().Hit++; // MAYBE
    if (item is not { Hit: 1 }) {} // YES
    if (other is { Hit: 1 }) {}
    if (other is { Inner: { Hit: 1 } }) {} // YES
    yield return new() { Hit = 1 }; // YES
  }
}`,
    }));

  test('after `new`, a method does not hide a type', () =>
    checkReferences('a.cs:2 Move', {
      'a.cs': `
class Move { }
class Unit {
  void Move() {
    Queue(new Move()); // YES
    Move();
  }
}`,
    }));

  test('a method that names its interface stands in its class, and no bare name means it', () => {
    const source = (own, theirs) => `
interface IPass { void Run(int a); }
class Check : IPass {
  void IPass.Run(int a) {
    Run(a); ${own}
  }
  static void Run(int a) { }
  void Other(IPass pass) {
    pass.Run(1); ${theirs}
  }
}`;
    checkReferences('a.cs:7 Run', { 'a.cs': source('// YES', '') });
    checkReferences('a.cs:2 Run', { 'a.cs': source('', '// YES') });
  });

  test('type arguments choose the type before a dot and in a new array', () =>
    checkReferences('a.cs:2 Layer', {
      'a.cs': `
class Layer<T> { public static int Size; }
static class Layer { public static int Size; }
class Map {
  int a = Layer<int>.Size; // YES
  object b = new Layer<int>[2]; // YES
  int c = Layer.Size;
}`,
    }));

  test("the name of a tuple's part hides nothing, and a cast names a type", () =>
    checkReferences('a.cs:2 State', {
      'a.cs': `
enum State { Won }
class Game {
  void f() {
    var all = new List<(int State, string Text)>();
    Show(State.Won); // YES
  }
}
class Frame {
  int State;
  object g() => (State)(1 >> 2); // YES
}`,
    }));

  test('a delegate with modifiers is a type', () =>
    checkReferences('a.cs:3 Draw', {
      'a.cs': `
static class Gl {
  public delegate void Draw(int mode);
  public static Draw Current { get; private set; } // YES
}`,
    }));

  test("an extension's bound may be a library's", () =>
    checkReferences('Exts.Clamp', {
      'a.cs': `
static class Exts { public static T Clamp<T>(this T value, T most) where T : IComparable<T> => value; }
class A {
  int f(int size) => size.Clamp(1); // YES
}`,
    }));

  test('an inferred type is not ruled out by a conversion', () =>
    checkReferences('a.cs:3 Ok', {
      'a.cs': `
class A {
  void Ok<T>(T value) { }
  void Ok<T>(IEnumerable<T> values) { }
  void f(List<A> some, IEnumerable<A> all) {
    Ok(some); // MAYBE
    Ok(all);
  }
}`,
    }));

  test('an index may start a line', () =>
    checkReferences('Volume.Pages', {
      'a.cs': `
class Volume { public int Pages; }
class A {
  int f(List<Volume> volumes) => volumes
    [^1].Pages; // YES
}`,
    }));
});

test('Rust: a generic trait of a library does not stand for the type that implements it', () =>
  checkReferences('Root.open', {
    'src/lib.rs': `
#[derive(Clone)]
struct Root;
impl Root { fn open(self) {} }
impl PartialEq<Path> for Root {}
fn f(root: &Root) {
  root.clone().open(); // YES
  root[0].open(); // MAYBE
  let all: HashMap<_, _> = vec![(1, root)].into_iter().collect();
  all[&1].open(); // MAYBE
}`,
  }));

test("Rust: a trait for a library's type may come with a prelude", () =>
  checkReferences('ArgsExt.workspace', {
    'Cargo.toml': '[package]\nname = "app"\n[dependencies]\nclap = "4"\n',
    'src/main.rs': 'mod prelude;\nmod add;\nmod other;',
    'src/prelude.rs': 'pub use clap::Args;\npub trait ArgsExt { fn workspace(&self) {} }\nimpl ArgsExt for Args {}',
    'src/add.rs': `
use crate::prelude::*;
fn run(args: &Args) {
  args.workspace(); // YES
}`,
    'src/other.rs': 'fn run(args: &clap::Args) { args.workspace(); }',
  }));

describe('Python', () => {
  const ITEM =
    'from typing import Self, Optional\nclass Other:\n    def hit(self): pass\nclass Item:\n    def hit(self): pass\n';

  test("`Self` is the receiver's type", () =>
    checkReferences('Item.hit', {
      'a.py': `${ITEM}
class Base:
    @classmethod
    def load(cls) -> Self: ...
class Heir(Base, Item): pass
Heir.load().hit() # YES`,
    }));

  test('literals and comprehensions hold their items', () =>
    checkReferences('Item.hit', {
      'a.py': `${ITEM}
def f(items: list[Item]):
    later = {}
    later['a'].hit() # MAYBE
    {1: each for each in items}[1].hit() # YES
    {1: Other() for each in items}[1].hit()
    for a in {each for each in items}: a.hit() # YES
    for b in [Other(), Item()]: b.hit() # YES
    for c in [*items]: c.hit() # YES
    next(each for each in items if each).hit() # YES`,
    }));

  test('a type variable belongs to the class that lists it, or else to its function', () =>
    checkReferences('Item.hit', {
      'a.py': `${ITEM}
from typing import Generic, TypeVar
K = TypeVar('K')
V = TypeVar('V')
B = TypeVar('B', bound=Item)
class Table(Generic[K, V]):
    rows: list[V]
    def get(self) -> V | None: ...
    def key(self) -> K: ...
class Swapped(Table[V, K], Generic[K, V]): pass
class Items(Swapped[Item, Other]): pass
def first(all: list[V]) -> V: ...
def f(items: Items, others: list[Other], bounded: B, free: V):
    items.get().hit() # YES
    items.key().hit()
    first(items.rows).hit() # YES
    first(others).hit()
    bounded.hit() # YES
    free.hit() # MAYBE`,
    }));

  test('a type in quotes may have arguments', () =>
    checkReferences('Item.hit', {
      'a.py': `${ITEM}
def f(a: 'Optional[Item]', b: 'dict[str, list[Item]]', c: 'Other | None', d: 'an Item'):
    a.hit() # YES
    b['a'][0].hit() # YES
    c.hit()
    d.hit() # MAYBE`,
    }));
});

describe('Java', () => {
  test('a collection whose type arguments are inferred may hold ours', () =>
    checkReferences('Item.hit', {
      'A.java': `
class Item { void hit() {} }
class A {
  void f(List<Item> items, Item[] array) {
    new ArrayList<>(items).get(0).hit(); // MAYBE
    Arrays.asList(array).get(0).hit(); // YES
    Stream.of(new Item()).forEach(each -> each.hit()); // YES
  }
}`,
    }));

  test('an annotation declares nothing', () =>
    checkReferences('Kind.of', {
      'A.java': `
class Kind { static Kind of() { return null; } }
class A {
  void write(@Nullable Kind[] all) throws IOException {
    Kind.of(); // YES
  }
}`,
    }));

  test("an enumeration has the library's methods", () =>
    checkReferences('Action.name', {
      'A.java': `
enum Action {
  OPEN;
  private String name;
  static void f(Action given) {
    given.name();
    Arrays.stream(values()).filter(each -> each.name == null); // YES
    log(Action.valueOf("OPEN").name); // YES
  }
}`,
    }));
});

describe('C++', () => {
  test('`auto` is no type of a library', () =>
    checkReferences('Item.hit', {
      'a.cpp': `
struct Item { int hit; };
auto deduced() { return Item{}; }
auto trailing() -> Item;
void f(std::vector<Item> items) {
  deduced().hit; // MAYBE
  trailing().hit; // YES
  for (auto&& each : items) each.hit; // YES
}`,
    }));

  test('an initialiser with braces names the field, whatever the parameters are called', () =>
    checkReferences('Reply.code', {
      'a.cpp': `
struct Reply { int code; Reply(int code); };
Reply::Reply(int code)
  : code{code} {} // YES`,
    }));

  test("the type of a template's value is no parameter", () =>
    checkReferences('a.cpp:2 create', {
      'a.cpp': `
namespace hash { enum Kind { A }; int create(Kind kind); }
template <hash::Kind kind> struct Digest {
  int f() { return hash::create(kind); } // YES
};`,
    }));

  test('a friend is no member', () =>
    checkReferences('a.cpp:5 add', {
      'a.cpp': `
class Poll {
  friend int add(int events); // YES
  int all(); };
int add(int events) { return events; }
int Poll::all() { return fold(add); } // YES`,
    }));

  test("a header's overload calls another through its prototype", () =>
    checkReferences('a.cpp:2 write', {
      'a.hpp': `
void write(int a);
inline void write(int a, int b) {
  write(a); // YES
}`,
      'a.cpp': `#include "a.hpp"\nvoid write(int a) {}`,
    }));

  test("an arrow reaches what a pointer holds, and a dot the pointer's own members", () => {
    const source = (member) => `
struct Item { int ${member}(); };
void f(std::unique_ptr<Item> item, std::optional<Item> maybe, Item *raw) {
  item->${member}(); // YES
  maybe->${member}(); // YES
  raw->${member}(); // YES
  (*item).${member}(); // YES
  item.${member}();
}`;
    for (const member of ['get', 'value', 'reset']) checkReferences(`Item.${member}`, { 'a.cpp': source(member) });
  });

  test("a template's method that is defined outside it is the one that it declares", () =>
    checkReferences('a.hpp:7 bits', {
      'a.hpp': `
template<typename T> class Set {
  std::vector<T> bits() const;
  bool empty() const;
};
template<typename T> inline std::vector<T>
Set<T>::bits() const { return {}; }
template<typename T> inline bool Set<T>::empty() const {
  return bits().empty(); // YES
}`,
    }));

  test('a function of a namespace may be defined outside it', () =>
    checkReferences('a.cpp:2 create', {
      'a.hpp': `
namespace crypto { namespace hash {
int create(int kind);
inline int twice() {
  return create(2); // YES
}
} }`,
      'a.cpp': `#include "a.hpp"
int crypto::hash::create(int kind) { return kind; }`,
    }));

  test('a type that a library computes from ours may hold it', () =>
    checkReferences('Job.run', {
      'a.cpp': `
struct Job { void run(); };
template <typename T> typename std::enable_if<!std::is_array<T>::value, std::unique_ptr<T>>::type make();
template <typename T> typename lib::pick<T>::type pick();
void f() {
  make<Job>()->run(); // YES
  pick<Job>()->run(); // MAYBE
}`,
    }));

  test('a base class is known by its bare name', () =>
    checkReferences('Attribute.key', {
      'a.cpp': `
struct Storage { struct Backend { struct Attribute { int key; }; }; };
struct Files : Storage::Backend {
  void set(const Backend::Attribute &given) {
    given.key; // YES
  }
};`,
    }));

  test("a class's own name comes before that of its base", () =>
    checkReferences('a.cpp:3 Writer', {
      'a.cpp': `
namespace core { struct Writer {}; }
struct Writer : core::Writer {
  static Writer make(); // YES
};`,
    }));

  test('an array is handed over as a pointer', () =>
    checkReferences('a.cpp:3 add', {
      'a.cpp': `
struct Hash {
  void add(const char *text);
  void add(std::span<int> data);
};
const char PREFIX[] = "4";
void f(Hash &hash) {
  hash.add(PREFIX); // YES
}`,
    }));

  test("a static member's definition names its class", () =>
    checkReferences('a.cpp:2 Reply', {
      'a.cpp': `
class Reply { static const std::string NODES, NODES6; };
const std::string Reply::NODES("nodes"); // YES

const std::string Reply::NODES6("nodes6"); // YES
Reply::Reply() {} // YES`,
    }));
});

describe('constructors', () => {
  test("one overload is called through its type's name, `this` and `super`", () =>
    checkReferences('Base.java:2 Base', {
      'Base.java': `class Base {
  Base(int a) {}
  Base() { this(1); } // YES
}`,
      'Sub.java': `class Sub extends Base {
  Sub() { super(2); } // YES
  Sub(int a) { super(); }
  Base one = new Base(3); // YES
  Base none = new Base();
}`,
    }));

  test("the arguments' types choose among constructors", () =>
    checkReferences('a.cs:3 Base', {
      'a.cs': `
class Base {
  public Base(string name) {}
  public Base(int size) : this("a") {} // YES
}
class Sub : Base {
  Sub() : base("b") {} // YES
  Sub(bool b) : base(2) {}
  Sub(long b) : base(Library.Value) {} // MAYBE
  Base one = new Base("c"); // YES
  Base other = new Base(3);
}`,
    }));

  test('a subtype with no constructor of its own hands the call on', () =>
    checkReferences('Mail.constructor', {
      'a.ts': `
class Mail { constructor(to: string) {} }
class Plain extends Mail {}
class Welcome extends Plain {
  constructor() { super('a'); } // YES
}
class Late extends Welcome {
  constructor() { super(); }
}
new Mail('b'); // YES
new Plain('c'); // YES
new Welcome();`,
    }));

  test("Python's `super()` is no call of its own", () =>
    checkReferences('Mail.__init__', {
      'a.py': `
class Mail:
    def __init__(self, to): pass
    def send(self): pass
class Welcome(Mail):
    def __init__(self):
        super().__init__('a')  # YES
    def send(self):
        super().send()
Mail('b')  # YES`,
    }));
});
