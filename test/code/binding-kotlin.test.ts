// Kotlin's extensions, scope functions and delegates.
import { describe, test } from 'vitest';
import { checkCallers, checkReferences } from './check-callers.ts';

describe('an extension', () => {
  test('is in sight in its package and where it is imported', () =>
    checkCallers('shop/Labels.kt:3 label', {
      'shop/Labels.kt': 'package shop\nimport model.Cart\nfun Cart.label() = ""',
      'mail/Labels.kt': 'package mail\nimport model.Cart\nfun Cart.label() = ""',
      'model/Cart.kt': 'package model\nclass Cart',
      'shop/Page.kt': 'package shop\nimport model.Cart\nfun show(cart: Cart) = cart.label() // YES',
      'ui/Named.kt': 'package ui\nimport model.Cart\nimport shop.label\nfun a(cart: Cart) = cart.label() // YES',
      'ui/All.kt': 'package ui\nimport model.Cart\nimport shop.*\nfun b(cart: Cart) = cart.label() // YES',
      'mail/Letter.kt': 'package mail\nimport model.Cart\nfun c(cart: Cart) = cart.label()\nfun d() = any().label()',
    }));

  const declared = { 'net/Calls.kt': 'package net\nimport okhttp3.Call\nfun Call.awaitSuccess() = 1' };
  const importer = (mark) => `package ui\nimport net.awaitSuccess\nfun a() = request().awaitSuccess() // ${mark}`;

  test('is meant on an unknown value, unless other files use the name without it', () => {
    checkCallers('Call.awaitSuccess', { ...declared, 'ui/A.kt': importer('YES') });
    checkCallers('Call.awaitSuccess', {
      ...declared,
      'ui/A.kt': importer('MAYBE'),
      'ui/B.kt': 'package ui\nfun b() = job().awaitSuccess()',
    });
  });

  test('can be declared for an imported alias', () =>
    checkCallers('ui/A.kt:3 score', {
      'model/Track.kt': 'package model\nclass Track : java.io.Serializable',
      'ui/A.kt': 'package ui\nimport model.Track as Stored\nfun Stored.score() = 1',
      'ui/B.kt': 'package ui\nimport model.Track\nfun b(track: Track) = track.score() // YES',
    }));

  test('has its own type parameters, and a property its type', () =>
    checkReferences('Book.title', {
      'A.kt': `import lib.Theme
open class Book(val title: String)
fun <T : Book> Map<String, T>.best(): List<T> = values.toList()
val Theme.cover: Book
  get() = Book("")
fun show(books: Map<String, Book>, theme: Theme) {
  books.best().first().title // YES
  theme.cover.title // YES
}`,
    }));
});

test('a property of a nested class adds nothing to a package of its name', () =>
  checkCallers('model/Cart.kt:2 Cart', {
    'model/Cart.kt': 'package shop.cart\nclass Cart',
    'ui/State.kt':
      'package ui\nsealed interface A { data class Done(val cart: Int) : A }\nclass B : lib.Base() { class Done(val cart: Int) }',
    'ui/Page.kt': 'package ui\nimport shop.cart.Cart\nfun page() = Cart() // YES',
  }));

describe('in a closure that runs on a value', () => {
  const program = (body) => ({
    'A.kt': `class Book { var title = ""; fun open() {} }
class Shelf(val title: String) {
  fun open() {}
  fun fill(book: Book) {
${body}
  }
}`,
  });

  test("a bare name is that value's member first", () => {
    checkReferences(
      'Book.title',
      program('book.apply { title = "" } // YES\nwith(book) { log(title) } // YES\nlog(title)'),
    );
    checkReferences('Shelf.title', program('book.apply { log(title) }\nbook.let { log(title) } // YES'));
    checkCallers('Book.open', program('book.run { open() } // YES\nbook.apply { this.open() } // YES\nopen()'));
  });

  test('a label leads past it', () =>
    checkReferences('Shelf.title', program('book.apply { log(this@Shelf.title) } // YES')));

  test('an unknown value may have the member too', () => {
    checkReferences('Book.title', program('load().apply { log(title) } // MAYBE'));
    checkReferences('Shelf.title', program('load().apply { title = "" } // MAYBE'));
  });
});

test('a delegate gives what it holds', () =>
  checkCallers('Api.token', {
    'A.kt': `import compose.mutableStateOf
import compose.remember
class Api { fun token() = 1 }
class Page {
  private val api by lazy { Api() }
  fun show() {
    api.token() // YES
    val held by remember { mutableStateOf(Api()) }
    held.token() // YES
  }
}`,
  }));

test('the named arguments of `copy` are fields', () =>
  checkReferences('Book.title', {
    'A.kt': `data class Book(val title: String)
data class Film(val title: String)
fun rename(book: Book, film: Film) {
  book.copy(title = "") // YES
  with(book) { copy(title = "") } // YES
  film.copy(title = "")
}`,
  }));

test('an arm of `when` knows the type that it tests for', () =>
  checkReferences('Added.book', {
    'A.kt': `sealed class Event
class Added(val book: Int) : Event()
class Removed(val book: Int) : Event()
fun bookOf(event: Event) = when (event) {
  is Added -> event.book // YES
  is Removed -> event.book
}`,
  }));

test("accessors' words are no uses, and a modifier can be a name", () => {
  const program = (a, b) => ({
    'A.kt': `class Store(val private: Boolean) {
  var size = 0
    private set
  var name = ""
    set(value) {}
  fun set() {}
  fun use() {
    set()${a}
    log(private)${b}
  }
}`,
  });
  checkReferences('Store.set', program(' // YES', ''));
  checkReferences('Store.private', program('', ' // YES'));
});

test('`it` passes through a closure that has a receiver', () =>
  checkReferences('Widget.path', {
    'A.kt': `class Widget(val path: String)
fun show(widgets: List<Widget>) = widgets.forEach {
  Views().apply { setText(it.path) } // YES
  with(Views()) { setText(it.path) } // YES
}`,
  }));

test("a setter's parameter hides the property", () =>
  checkReferences('Config.muted', {
    'A.kt': `class Config {
  var muted: Boolean
    get() = load()
    set(muted) = store(muted)
  var silent: Boolean = false
    set(muted) { store(muted) }
  fun isQuiet() = muted // YES
}`,
  }));
