import { expect, test } from 'vitest';
import { findMethods } from '../../src/code/query/hierarchy.ts';
import { findReferences } from '../../src/code/query/references.ts';
import { checkCallers, checkReferences, projectOf } from './check-callers.ts';

test('Ruby', () => {
  checkCallers('Client#fetch', {
    'lib/app/client.rb': `
module App
  class Client
    def fetch(url) end
    def again
      fetch 'a' # YES
      self.fetch('a') # YES
    end
  end
  class Cache
    def fetch(key) end
  end
end`,
    'lib/app/job.rb': `
module App
  class Client
    def reopened
      fetch 'b' # YES
    end
  end
  class Job
    def initialize
      @client = Client.new
    end
    def run(other)
      @client.fetch 'a' # YES
      App::Client.new.fetch 'a' # YES
      Cache.new.fetch 'a'
      client = Client.new(1)
      client.fetch('a') # YES
      other.fetch 'a' # MAYBE
      Hash.new.fetch 'a'
    end
  end
end`,
  });
});

test('PHP', () => {
  checkCallers('Mailer::send', {
    'src/Mail/Mailer.php': `<?php
namespace App\\Mail;
class Mailer {
    public function send() {}
    public static function make(): static { return new static(); }
    public function twice() {
        $this->send(); // YES
    }
}
class Queue { public function send() {} }`,
    'src/Job.php': `<?php
namespace App;
use App\\Mail\\Mailer;
use App\\Mail\\Queue as Line;
class Job {
    private $later;
    public function __construct(private Mailer $mailer, private Line $line, Mailer $later) {
        $this->later = $later;
    }
    public function run($other, ?Mailer $given) {
        $this->mailer->send(); // YES
        $this->later->send(); // YES
        $this->line->send();
        $given?->send(); // YES
        (new Mailer())->send(); // YES
        Mailer::make()->send(); // YES
        $made = new \\App\\Mail\\Mailer();
        $made->send(); // YES
        $other->send(); // MAYBE
    }
}`,
  });
});

test('Kotlin', () => {
  checkCallers('Store.save', {
    'Store.kt': `package data
class Store {
    fun save() {}
}
class Draft {
    fun save() {}
}
fun openStore(): Store = Store()`,
    'ui/Main.kt': `package ui
import data.Draft
import data.Store
import data.openStore
class Screen(private val store: Store, val draft: Draft) {
    fun close() {
        store.save() // YES
        draft.save()
        val other = openStore()
        other.save() // YES
    }
}`,
  });
});

test('C#', () => {
  checkCallers('Store.Save', {
    'Data/Store.cs': `namespace App.Data {
  public partial class Store { public void Save() {} }
  public class Draft { public void Save() {} }
}`,
    'Data/Store.More.cs': `namespace App.Data {
  public partial class Store {
    void Flush() { Save(); } // YES
  }
}`,
    'Screen.cs': `using App.Data;
namespace App.Ui;
class Screen {
  private Draft draft;
  public Store Current { get; set; }
  void Close(Store store) {
    store.Save(); // YES
    draft.Save();
    Current.Save(); // YES
    var other = new App.Data.Store();
    other.Save(); // YES
  }
}`,
  });
});

test('Swift', () => {
  checkCallers('Store.save', {
    'Store.swift': `class Store {
    func save() {}
}
struct Draft {
    func save() {}
}`,
    'Screen.swift': `extension Store {
    func flush() {
        save() // YES
    }
}
func close(with store: Store?, draft: Draft) {
    store?.save() // YES
    draft.save()
    let other = Store()
    other.save() // YES
}`,
  });
});

test('a type has an interface through the types that it embeds', () => {
  const project = projectOf({
    'io.go': `package io
type ReadCloser interface {
	Read()
	Close()
}
type closer struct{}
func (closer) Close() {}
type File struct{ closer }
func (File) Read() {}
type Pipe struct{}
func (Pipe) Read() {}
type Logged struct{ *File }`,
  });
  expect(findReferences(project, { name: 'ReadCloser' }).implementors.map((each) => each.name)).toEqual([
    'File',
    'Logged',
  ]);
});

test('a file that is a module by its name', () => {
  checkCallers('store.save', {
    'store.ml': 'let save x = x',
    'draft.ml': 'let save x = x',
    'main.ml': 'let a x = Store.save x (* YES\n*)\nlet b x = Draft.save x\nlet c x = Buffer.save x',
  });
});

test('a module inside a file passes on what it imports', () => {
  checkCallers('Bytes::new', {
    'src/lib.rs':
      'mod raw;\npub mod bytes {\n    pub use crate::raw::*;\n}\nfn run() {\n    bytes::Bytes::new(); // YES\n}',
    'src/raw.rs': 'pub struct Bytes;\nimpl Bytes {\n    pub fn new() {}\n}',
  });
});

test('reading a field is no use of the method that has its name', () => {
  const project = projectOf({
    'src/lib.rs':
      'struct Flags { octal: bool }\nimpl Flags {\n    fn octal(&self) -> bool {\n        self.octal\n    }\n}',
  });
  const { sites } = findReferences(project, { name: 'octal', anchorFile: 'src/lib.rs', anchorLine: 3 }).uses;
  expect(sites).toEqual([]);
});

test('a call through an alias whose import cannot be placed is listed as uncertain', () => {
  checkCallers('files.parse', {
    'src/files.ts': 'export function parse() {}',
    'src/app.ts': `import { parse as read } from '@/generated/api';\nread(); // MAYBE\nexport const f = (thing) => thing.read();`,
  });
});

test("a macro's test sees its fixture's methods, and is none of them", () => {
  const files = {
    'db_test.cc':
      'namespace db {\nclass DBTest {\n  void Reopen() {}\n};\nTEST(DBTest, Empty) {\n  Reopen(); // YES\n}\n}',
  };
  checkCallers('DBTest::Reopen', files);
  expect(findMethods(projectOf(files), { name: 'DBTest' }).methods.map((each) => each.name)).toEqual(['DBTest.Reopen']);
});

test("Rust: a library's bound says nothing of a type argument that is not known", () => {
  checkCallers('Doc.place', {
    'src/main.rs': `
struct Doc;
impl Doc { fn place(&self) {} }
struct Picker<T: Send + Sync> { item: T }
impl<T: Send + Sync> Picker<T> {
  fn new<O>(options: O) -> Self { todo!() }
  fn preview(self, show: impl Fn(&T)) {}
}
fn main() {
  Picker::new(tags()).preview(|tag| tag.doc.place()); // MAYBE
}`,
  });
});

test('Kotlin: an extension of a type in brackets', () => {
  checkCallers('Map.keep', {
    'a.kt': `
private fun (Map<String, Int>).keep(size: Int) = this
fun trim(all: Map<String, Int>) {
  all.keep(1) // YES
}`,
  });
});

test("C's header may have a struct that is named `class`", () =>
  checkReferences('class.name', {
    'a.h': 'struct device;\nstruct class {\n  const char *name;\n};\nstruct bus { int name; };',
    'a.c': `#include "a.h"
const char *f(struct class *c) { return c->name; } // YES
int g(struct bus *b) { return b->name; }`,
  }));

test('a placeholder or a key in a sentence is named as spelt alike, and its other words are not', () => {
  const call = (text) => `class B { void F() { Log("${text}"); } }`;
  const project = projectOf({
    'A.cs': 'class A { public int Source; }',
    'Hole.cs': call('Moved it from {Source} to here'),
    'Key.cs': call(String.raw`{\"Source\":\"a long way off\"}`),
    'Word.cs': call('The Source is gone'),
  });
  expect(findReferences(project, { name: 'Source' }).filesWithWord).toEqual(['Hole.cs', 'Key.cs']);
});
