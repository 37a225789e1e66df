import { describe, test } from 'vitest';
import { checkCallers, checkReferences } from './check-callers.ts';

const REACT = { 'package.json': '{ "dependencies": { "react": "19", "left-tools": "1" } }' };

describe('TypeScript', () => {
  const cart = `
export interface Cart { total: number; lines: Line[] }
export interface Line { total: number }
export function save(cart: Cart, options?: { done: (saved: Cart) => void }) {}`;

  test('a field is read, written, destructured and set by a key', () => {
    checkReferences('Cart.total', {
      ...REACT,
      'cart.ts': cart,
      'use.ts': `
import { send } from 'left-tools';
import { type Cart, save } from './cart';
function f(cart: Cart, total: number, loose): Cart {
  cart.total + 1; // YES
  cart.total = 2; // YES
  cart.lines[0].total;
  const { total: sum } = cart; // YES
  save({ total, lines: [] }); // YES
  save({ ...cart, lines: [{ total: 1 }] });
  save(cart, { done: (saved) => saved.total }); // YES
  const own = { total: 3 };
  own.total;
  send({ total: 4 });
  const checked = { total: 5, lines: [] } satisfies Cart; // YES
  loose.total; // MAYBE
  return sum ? cart : { total: 6, lines: [] }; // YES
}
const all = (totals: number[]): Cart[] => totals.map((total) => ({ total, lines: [] })); // YES`,
    });
  });

  test('types that are computed from others', () => {
    checkReferences('Cart.total', {
      'cart.ts': cart,
      'use.ts': `
import type { Cart } from './cart';
type Shop = { carts: Record<string, Cart>; [name: string]: unknown };
type Boxed<T> = Readonly<{ held: T }> & { id: string };
type Loose<T> = { [K in keyof T]?: T[K] };
interface Prices { [currency: string]: Cart }
declare function load(): Promise<Cart>;
function f(shop: Shop, one: Shop['carts'], box: Boxed<Cart>, loose: Loose<Cart>, prices: Prices) {
  shop.carts.main.total; // YES
  one['main'].total; // YES
  box.held.total; // YES
  loose.total; // YES
  prices.euro.total; // YES
  load().then((cart) => cart.total); // YES
  for (const [, cart] of Object.entries(one)) cart.total; // YES
  (null as Awaited<ReturnType<typeof load>>).total; // YES
}`,
    });
  });

  test('attributes, hooks and the state of a component', () => {
    checkReferences('Props.size', {
      ...REACT,
      'badge.tsx': `
import { Component, type FC, forwardRef, useMemo, useState } from 'react';
type Props = { size?: number };
const Badge: FC<Props> = ({ size }) => <b />; // YES
const Pill = forwardRef<HTMLElement, Props>((props) => <i>{props.size}</i>); // YES
function Other({ size }: { size: number }) {}
class Old extends Component<Props> {
  render() { return this.props.size; } // YES
}
export function Page() {
  const [props, setProps] = useState<Props>({ size: 1 }); // YES
  setProps({ size: 2 }); // YES
  useMemo(() => props, []).size; // YES
  return (
    <div>
      <Badge size={1} /> // YES
      <Pill size="a" /> // YES
      <Old size /> // YES
      <Other size={1} />
      <input size={1} />
    </div>
  );
}`,
    });
  });

  test('the keys of a constant object are definitions', () => {
    checkReferences('KEYS.UP', {
      'keys.ts': `
export const KEYS = { UP: 'ArrowUp', nested: { UP: 1 } } as const;
const OTHERS = Object.freeze({ UP: 2 });
KEYS.UP; // YES
KEYS.nested.UP;
OTHERS.UP;
const { UP } = KEYS; // YES`,
    });
  });

  test('a value is narrowed to the subtype that has the member', () => {
    checkReferences('Circle.radius', {
      'shapes.ts': `
class Shape {}
class Circle extends Shape { radius = 1 }
class Wheel { radius = 2 }
declare function isRound(shape: Shape): shape is Circle;
const f = (shape: Shape) => isRound(shape) && shape.radius; // YES`,
    });
  });

  test('a class may stand behind an interface that it does not name', () => {
    checkCallers('Disk.read', {
      'a.ts': `
interface Source { read(): void }
interface Stream { read(): void; close(): void }
class Disk { read() {} }
function f(source: Source, stream: Stream) {
  source.read(); // MAYBE
  stream.read();
}`,
    });
  });
});

test('Python', () => {
  checkReferences('Order.total', {
    'orders.py': `
from dataclasses import dataclass
from typing import TypeVar
T = TypeVar("T")
@dataclass
class Order:
    total: int
class Rush(Order):
    def reset(self):
        self.total = 0  # YES
class Bill:
    def __init__(self, total): pass
def same(value: T) -> T: ...
def f(orders: dict[str, Order]):
    Order(total=1)  # YES
    Bill(total=1)
    [each.total for each in orders.values()]  # YES
    for _, order in orders.items():
        order.total  # YES
    same(orders["a"]).total  # YES
def g(box, thing):
    if isinstance(box.item, Order):
        box.total  # MAYBE
    assert isinstance(thing, Order)
    thing.total  # YES`,
  });
});

test('Go', () => {
  checkReferences('Book.Title', {
    'go.mod': 'module shop',
    'a.go': `
package shop
import "net/http"
type Book struct{ Title string }
type Film struct{ Title string }
type Books []*Book
func f(books Books) {
	books[0].Title = "a" // YES
	_ = []Book{{Title: "b"}} // YES
	_ = map[string]*Book{"c": {Title: "c"}} // YES
	_ = Film{Title: "d"}
	response, _ := http.Get("e")
	_ = response.Body.Title
}`,
  });
});

test('Go: a method is reached only through the interfaces that its type has', () => {
  checkCallers('File.Close', {
    'a.go': `
package a
type Closer interface{ Close() }
type Stream interface {
	Close()
	Flush()
}
type File struct{}
func (File) Close() {}
func f(closer Closer, stream Stream) {
	closer.Close() // MAYBE
	stream.Close()
}`,
  });
});

describe('Rust', () => {
  const shapes = `
struct Point { x: i32 }
enum Shape { Dot(Point), Line { x: i32, from: Point } }`;

  test('patterns, shorthand and closures', () => {
    checkReferences('src/lib.rs:2 x', {
      'src/lib.rs': `${shapes}
impl Point { fn x(&self) {} }
fn f(shape: Shape, x: i32, all: Vec<Point>, pair: (u8, Point)) -> Option<i32> {
    let point = Point { x }; // YES
    point.x();
    match shape {
        Shape::Dot(dot) => dot.x, // YES
        Shape::Line { x, from } => {
            from.x // YES
        }
    };
    all.iter().map(|each| each.x); // YES
    if let Some(first) = all.first() { first.x; } // YES
    let chosen = if x > 0 { point } else { pair.1 };
    chosen.x; // YES
    Some(all.last()?.x) // YES
}`,
    });
  });

  test("a variant's fields", () => {
    checkReferences('Line.x', {
      'src/lib.rs': `${shapes}
fn f(shape: Shape, from: Point) {
    Shape::Line { x: 1, from }; // YES
    if let Shape::Line { x, .. } = shape {} // YES
    Point { x: 2 };
}`,
    });
  });
});

describe('C#', () => {
  test('initializers, patterns and queries', () => {
    checkReferences('Item.Name', {
      'A.cs': `
using System.Linq;
class Item { public string Name { get; set; } }
class User { public string Name { get; set; } }
class Shop {
  T Find<T>(int id) => default;
  Item Make(List<Item> items, Dictionary<int, Item> byId, object any) {
    var user = new User { Name = "a" };
    items.Add(new Item() { Name = "b" }); // YES
    items.Where(each => each != null).Select(each => each.Name); // YES
    foreach (var item in items) Log(item.Name); // YES
    if (any is Item found && found.Name != "") {} // YES
    if (byId.TryGetValue(1, out var held)) Log(held.Name); // YES
    Log(Find<Item>(1).Name); // YES
    Log(user.Name);
    return new() { Name = "c" }; // YES
  }
}`,
    });
  });

  test('an extension method is called on its first parameter', () => {
    checkCallers('Tools.Shout', {
      'A.cs': `
static class Tools { public static string Shout(this Item item, int times) => ""; }
class Item { public void Shout(string text) {} }
class Other {}
class Shop {
  void Run(Item item, string text) {
    item.Shout(2); // YES
    item.Shout("a");
    Tools.Shout(item, 3); // YES
    text.Shout(4);
  }
}`,
    });
  });

  test('a property that is named as its type is', () => {
    checkReferences('A.cs:2 Color', {
      'A.cs': `
enum Color { Red }
class Pen {
  public Color Color { get; set; } // YES
  bool IsRed() => Color
    == Color.Red; // YES
}`,
    });
  });
});

describe('overloads', () => {
  test('Java', () => {
    checkReferences('A.java:4 put', {
      'A.java': `
import java.util.*;
class Base {
  void put(Book book) {}
}
class Book {}
class Novel extends Book {}
class Shelf extends Base {
  void put(String title) {}
  void put(List<Book> books) {}
  void run(Novel novel, List<Book> books, Object[] any) {
    put(novel); // YES
    put("a" + novel);
    put(books);
    put(books.get(0)); // YES
    put(Library.convert(novel)); // MAYBE
  }
}`,
    });
  });

  test('C++, with default arguments in the prototype', () => {
    checkReferences('a.cpp:3 next', {
      'a.h': `
struct Token {
  Token *next(int steps = 1);
  Token *next(const char *word);
};`,
      'a.cpp': `
#include "a.h"
Token *Token::next(int steps) { return this; }
void f(Token *token, std::map<int, Token *> &all) {
  token->next(); // YES
  token->next("a");
  all.find(1)->second->next(2); // YES
}`,
    });
  });
});

test("Java: a case's label is a constant of what is switched on", () => {
  checkReferences('Size.SMALL', {
    'A.java': `
enum Size { SMALL, LARGE }
class A {
  void f(Size size) {
    switch (size) {
      case LARGE, SMALL -> {} // YES
    }
  }
}`,
  });
});

test('C: designators, and the members of a union with no name', () => {
  checkReferences('file.flags', {
    'a.c': `
struct file { union { int flags; long wide; }; };
struct page { int flags; };
static struct file files[] = { { .flags = 1 } }; // YES
static struct page first = { .flags = 1 };
int f(struct file *file, struct page *page) {
  page->flags++;
  return file->flags; // YES
}`,
  });
});

test('Kotlin: calling a value runs its invoke', () => {
  checkCallers('LoadTags.invoke', {
    'A.kt': `
class LoadTags { operator fun invoke(): Int = 1 }
class Cases(val loadTags: LoadTags)
fun show(load: LoadTags) = load() // YES
fun make() = LoadTags()`,
    'B.kt': `
fun run(cases: Cases) = cases.loadTags() // YES`,
  });
});

test("Rust: a placeholder, a closure's trait and a library's smart pointer", () => {
  checkReferences('Point.x', {
    'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nswap = "1"',
    'src/lib.rs': `
struct Point { x: i32 }
fn later(run: Box<dyn FnOnce(&Point) + Send>) {}
fn f(all: &[Point], guard: swap::DynGuard<Point>, other: swap::Shared<Point>) {
    let some: Vec<_> = all.iter().collect();
    some[0].x; // YES
    later(Box::new(|point| point.x)); // YES
    guard.x; // YES
    other.x; // MAYBE
}`,
  });
});

test("Kotlin: closures, named arguments and extensions of a library's types", () => {
  const files = (marks) => ({
    'A.kt': `
import android.content.Context
import android.app.Activity
data class Topic(val title: String)
fun Context.toast() {}
fun show(title: String) {}
fun f(topics: List<Topic>, context: Context, activity: Activity) {
  Topic(title = "a") ${marks.title ?? ''}
  show(title = "b")
  topics.filter { true }.map { it.title } ${marks.title ?? ''}
  topics.forEach { topic -> topic.title } ${marks.title ?? ''}
  context.toast() ${marks.sure ?? ''}
  activity.toast() ${marks.unsure ?? ''}
}`,
  });
  checkReferences('Topic.title', files({ title: '// YES' }));
  checkCallers('Context.toast', files({ sure: '// YES', unsure: '// MAYBE' }));
});

test('Swift: a member with no receiver belongs to the type that is expected', () => {
  checkReferences('Size.small', {
    'A.swift': `
enum Size { case small }
enum Font { case small }
func draw(_ size: Size) {}
func f(size: Size, font: Font) {
  draw(.small) // YES
  let isSmall = font == .small
  switch size {
  case .small: break // YES
  }
}`,
  });
});

test("Java: a record's component is called", () => {
  checkCallers('Order.total', {
    'A.java': `
record Order(int total) {}
record Sale(Order order) {}
class A {
  int f(Sale sale) {
    return sale.order().total(); // YES
  }
}`,
  });
});

test('a nested function hides a parameter', () => {
  checkReferences('a.ts:4 cancel', {
    'a.ts': `
export const Picker = ({ cancel }) => {
  useEffect(() => {
    const cancel = () => {};
    listen(cancel); // YES
  });
  return cancel;
};`,
  });
});

test('Kotlin: a field may be named as the function that gives its value, and an object may implement an interface', () => {
  checkCallers('A.kt:2 state', {
    'A.kt': `
fun state() = 1
class Model {
  val state = state() // YES
}`,
  });
  checkCallers('A.kt:4 run', {
    'A.kt': `
interface Job { fun run() }
fun make() = object : Job {
  override fun run() {}
}
fun f(job: Job) = job.run() // MAYBE`,
  });
});

test("a type's field is in doubt only in the files that its imports reach", () => {
  checkReferences('Props.size', {
    'badge.ts': 'export type Props = { size: number };',
    'index.ts': `export * from './badge';`,
    'page.ts': `
export const load = async (loose) => (await import('./index')).make(loose.size); // MAYBE`,
    'other.ts': 'export const f = (loose) => loose.size;',
  });
});

describe('jobs', () => {
  test('to queue one of Rails is to use its perform', () => {
    checkReferences('MailJob.perform', {
      'mail_job.rb': 'class MailJob < ApplicationJob\n  def perform(id)\n  end\nend\n',
      'sweep_job.rb': 'class SweepJob\n  include Sidekiq::Job\n  def perform\n  end\nend\n',
      'use.rb': `
def run(job)
  MailJob.perform_later(1) # YES
  SweepJob.perform_async
  job.perform_in(5, 1) # MAYBE
end`,
    });
  });

  test('to dispatch one of Laravel is to use its handle', () => {
    checkReferences('Mail.handle', {
      'Mail.php': '<?php\nclass Mail implements ShouldQueue {\n  public function handle() {}\n}',
      'Sweep.php': '<?php\nclass Sweep implements ShouldQueue {\n  public function handle() {}\n}',
      'use.php': '<?php\nMail::dispatch(1); // YES\nSweep::dispatch();',
    });
  });
});
