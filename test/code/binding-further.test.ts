// Uses in further languages that look like another thing's, and are not.
import { describe, test } from 'vitest';
import { checkCallers, checkReferences } from './check-callers.ts';

describe('Ruby', () => {
  test('a call without brackets is not its last argument', () =>
    checkCallers('Story.publish', {
      'a.rb': `class Story
  def publish
  end
end
def try
  story = create :story, title: "a"
  story.publish # MAYBE
  other = create :story
  other.publish # MAYBE
end`,
    }));
});

describe('PHP', () => {
  test('a value of an interface may have the members of any type that implements it', () =>
    checkCallers('Page.title', {
      'a.php': `<?php
interface Loggable {}
class Page implements Loggable { function title() {} }
function show(Loggable|string $detail, Loggable $other) {
  $detail->title(); // MAYBE
  $other->title(); // MAYBE
}`,
    }));
});

describe('Elixir', () => {
  test('a variable does not hide a function', () =>
    checkCallers('lib/a.ex:2 limit', {
      'lib/a.ex': `defmodule A do
  def limit(x), do: x
  def run(limit) do
    limit(limit) # YES
  end
end`,
    }));
});

describe('Scala', () => {
  test('a placeholder may be any value', () =>
    checkCallers('Row.isOwned', {
      'a.scala': `import slick.api._
class Row { def isOwned(): Boolean = true }
object Rows {
  def owned() = table().filter(_.isOwned()) // MAYBE
}`,
    }));

  test('all names can be imported beside one', () =>
    checkCallers('web/Pages.scala:3 Help', {
      'web/Pages.scala': 'package web\nclass Home\nclass Help',
      'Main.scala': 'import web.{Home, _}\nobject Main {\n  def help() = new Help() // YES\n}',
    }));

  test('an implicit class adds its members to another type', () =>
    checkReferences('RichRequest.paths', {
      'a.scala': `import servlet.Request
object Implicits {
  implicit class RichRequest(request: Request) {
    def paths: Int = 1
  }
  def first(request: Request) = request.paths // MAYBE
}`,
    }));

  test("a case class's parameters are its fields", () =>
    checkReferences('Account.name', {
      'a.scala': `case class Account(
  name: String,
  age: Int
)
object Accounts {
  def make() = Account(name = "a", age = 1) // YES
  def show(found: Option[Account]) = found.get.name // YES
  def rename(account: Account) = account.copy(name = "b") // YES
}`,
    }));
});

describe('Dart', () => {
  test("a package's own files are imported by its name", () =>
    checkCallers('keys/lib/api/crypto.dart:1 generate', {
      'keys/pubspec.yaml': 'name: shop_keys',
      'keys/lib/api/crypto.dart': 'int generate() => 1;',
      'app/lib/main.dart': `import 'package:shop_keys/api/crypto.dart' as crypto;
void main() {
  crypto.generate(); // YES
}`,
    }));

  test('a named argument can give a field its value', () =>
    checkReferences('Badge.label', {
      'a.dart': `class Badge {
  final String label;
  const Badge({required this.label}); // YES
  bool same(Object other) => other is Badge && other.label == ''; // MAYBE
}
Badge make() => Badge(label: 'a'); // MAYBE`,
    }));

  test("a condition's names are no parameters", () =>
    checkReferences('a.dart:1 limit', {
      'a.dart': `const int limit = 1;
void run(int size, List<int> all) {
  if (size >= limit) { // YES
    print(limit); // YES
  }
  for (final limit in all) {
    print(limit);
  }
}`,
    }));

  test('a variable with no type is defined at the top of a file', () =>
    checkReferences('a.dart:1 logger', {
      'a.dart': `final logger = Logger('a');
void run() {
  logger.info('b'); // YES
}`,
    }));
});

describe('where types are read only roughly', () => {
  test("Haskell's fields are functions", () =>
    checkReferences('Conf.display', {
      'A.hs': `module A where
data Conf = Conf
  { display :: Int
  }
current c = display c -- MAYBE`,
    }));

  test("a Lua table's functions are not a library's", () =>
    checkCallers('func.collect', {
      'a.lua': `local func = {}
function func.collect(e)
end
local other = {}
other.collect(1) -- MAYBE
string.collect(1)`,
    }));

  test('a function of a Zig struct with no name is a member', () =>
    checkCallers('a.zig:3 send', {
      'a.zig': `fn Host(comptime T: type) type {
    return struct {
        fn send(self: @This()) void {}
        fn run(self: @This()) void {
            self.send(); // MAYBE
        }
    };
}`,
    }));
});
