import { describe, test } from 'vitest';
import { checkCallers } from './check-callers.ts';

describe('TypeScript and JavaScript', () => {
  const io = `
export interface Closer { close(): void }
export class File implements Closer {
  close() {}
  reopen(): this { return this; }
  static open = (path: string): File => new File();
}
export class Socket { close() {} }
export class Holder<T> { held!: T; take(): T { return this.held; } each(visit: (item: T) => void) {} }`;

  test('declared types, construction, chains and generics', () => {
    checkCallers('File.close', {
      'io.ts': io,
      'use.ts': `
import { File, Socket, Holder, type Closer } from './io.js';
class Log extends File {
  constructor(private backup: File, private peer: Socket) { super(); }
  end() {
    this.close(); // YES
    this.backup.close(); // YES
    this.peer.close();
  }
}
async function all(file: File, any, closer: Closer, files: File[], holder: Holder<File>, later: Promise<File>) {
  file?.close(); // YES
  new Socket().close();
  File.open('a').reopen().close(); // YES
  any.close(); // MAYBE
  closer.close(); // MAYBE
  (any as File).close(); // YES
  for (const each of files) each.close(); // YES
  files.forEach((each) => each.close()); // YES
  holder.take().close(); // YES
  holder.each((item) => item.close()); // YES
  (await later).close(); // YES
  const { held } = holder;
  held.close(); // YES
  const pair = { file, socket: new Socket() };
  pair.file.close(); // YES
  pair.socket.close();
  if (any instanceof File) {
    any.close(); // YES
  }
  {
    const file = new Socket();
    file.close();
  }
  file.close(); // YES
}`,
    });
  });

  test('a library is left out, and being the only method of a name is no evidence', () => {
    checkCallers('Cache.get', {
      'package.json': '{"dependencies": {"axios": "1"}}',
      'cache.ts': `
import axios from 'axios';
export class Cache { get(key) {} }
function read(thing, map: Map<string, string>, cache: Cache) {
  thing.get(1); // MAYBE
  map.get(1);
  axios.get(1);
  cache.get(1); // YES
}`,
    });
  });

  test('re-exports, namespaces and aliases', () => {
    checkCallers('files.parse', {
      'src/files.ts': 'export function parse() {}',
      'src/urls.ts': 'export function parse() {}',
      'src/index.ts': `export * from './files';\nexport { parse as parseFile } from './files';\nexport * as urls from './urls';`,
      'src/app.ts': `
import * as all from './index';
import { parse as read, parseFile } from '.';
import { parse } from './urls';
all.parse(); // YES
all.urls.parse();
read(); // YES
parseFile(); // YES
parse();
JSON.parse('');`,
    });
  });

  test('CommonJS and prototypes', () => {
    checkCallers('Query.run', {
      'query.js': `
function Query() {
  this.run(); // YES
}
Query.prototype.run = function () { return this; };
module.exports = Query;`,
      'app.js': `
const Search = require('./query');
const query = new Search();
query.run() // YES
  .run(); // YES`,
    });
  });

  test('a default export is called under any name', () => {
    checkCallers('render.render', {
      'render.js': 'export default function render() {}',
      'app.js': `import draw from './render.js';\ndraw(); // YES`,
    });
  });
});

test('Python', () => {
  checkCallers('Session.send', {
    'app/__init__.py': 'from .sessions import Session',
    'app/sessions.py': `
import socket
class Adapter:
    def send(self): pass
class Session:
    def __init__(self):
        self.adapter = Adapter()
    def send(self): pass
    def request(this):
        this.send()  # YES
        this.adapter.send()
    @property
    def twin(self):
        return Session()
class Retrying(Session):
    def send(self):
        super().send()  # YES
`,
    'main.py': `
import app
from typing import Optional
def make():
    return app.Session()
def run(unknown, typed: Optional["app.Session"], retrying: app.sessions.Retrying):
    unknown.send()  # MAYBE
    typed.send()  # YES
    retrying.send()
    make().twin.send()  # YES
    with app.Session() as session:
        session.send()  # YES
    session = app.sessions.Adapter()
    session.send()
`,
  });
});

test('Go', () => {
  checkCallers('Conn.Close', {
    'wire/conn.go': `package wire
type Closer interface { Close() error }
type Conn struct{}
type Pool struct {
	*Conn
	idle map[string][]*Conn
}
func (c *Conn) Close() error { return nil }
func Dial() (*Conn, error) { return &Conn{}, nil }
func (p *Pool) drain(closer Closer, ready chan *Conn, any any) {
	p.Close() // YES
	p.Conn.Close() // YES
	closer.Close() // MAYBE
	for _, c := range p.idle["a"] {
		c.Close() // YES
	}
	(<-ready).Close() // YES
	switch v := any.(type) {
	case *Conn:
		v.Close() // YES
	default:
		v.Close() // MAYBE
	}
}`,
    'main.go': `package main
import (
	"os"
	w "example.com/app/wire"
)
func main(file *os.File) {
	file.Close()
	if file, err := w.Dial(); err == nil {
		file.Close() // YES
	}
	file.Close()
}`,
  });
});

test('Rust', () => {
  checkCallers('Task::poll', {
    'Cargo.toml': '[package]\nname = "my-runtime"',
    'src/lib.rs': 'pub mod task;\nmod timer;\npub use task::Task;',
    'src/task.rs': `
pub struct Task { next: Option<Box<Task>> }
impl Task {
    pub fn new() -> Self { Task { next: None } }
    pub fn poll(&self) {
        self.next.as_ref().unwrap().poll(); // YES
        Self::poll(self); // YES
    }
}
mod tests {
    use super::*;
    fn check() {
        Task::new().poll(); // YES
    }
}`,
    'src/timer.rs': `
use crate::task::{self, Task as Job};
use std::sync::Arc;
struct Timer;
impl Timer { fn poll(&self) {} }
fn drive<'a, T>(shared: &'a Arc<Job>, timer: Timer, other: T, jobs: Vec<Job>, reader: mio::Poll) {
    shared.poll(); // YES
    timer.poll();
    other.poll(); // MAYBE
    let timer = task::Task::new();
    timer.poll(); // YES
    for job in &jobs { job.poll(); } // YES
    if let Some(job) = jobs.first() { job.poll(); } // YES
}`,
    'tests/api.rs': `
use my_runtime::Task;
fn main() {
    Task::new().poll(); // YES
}`,
  });
});

test('Java', () => {
  checkCallers('Queue.add', {
    'src/main/java/app/Queue.java': `package app;
public class Queue<E> {
  public void add(E item) {}
  class Batch {
    void add(int a, int b) {}
    void flush() {
      Queue.this.add(null); // YES
      add(1, 2);
    }
  }
  void fill() {
    new Runnable() { public void run() { add(null); } }; // YES
  }
}`,
    'src/test/java/app/QueueTest.java': `package app;
import java.util.*;
class QueueTest extends Queue<String> {
  private List<Queue<String>> queues;
  void check(Object any) {
    add("a"); // YES
    queues.add(null);
    queues.get(0).add("a"); // YES
    ((Queue<String>) any).add("a"); // YES
    for (var queue : queues) queue.add("a"); // YES
  }
}`,
  });
});

test('C++', () => {
  checkCallers('Table::Get', {
    'include/table.h': `
namespace db {
class Table {
 public:
  int Get(int key) const;
  int Twice() const;
};
}`,
    'table.cc': `
#include "table.h"
namespace db {
int Table::Get(int key) const { return key; }
int Table::Twice() const { return Get(1) * 2; } // YES
}`,
    'main.cc': `
#include "table.h"
using db::Table;
struct Cache { int Get(int); };
int main(Table* rows, Cache& cache) {
  std::unique_ptr<Table> owned(new Table);
  owned->Get(1); // YES
  rows[2].Get(1); // YES
  cache.Get(1);
  auto made = std::make_unique<db::Table>();
  return made->Get(1); // YES
}`,
  });
});

test('types that are defined by each other end in an answer', () => {
  checkCallers('Real.run', {
    'loop.ts': `
class Real { run() {} }
class A extends B {}
class B extends A {}
type C = D; type D = C;
const x = y, y = x;
function f(a: A, c: C) {
  a.run(); // MAYBE
  c.run(); // MAYBE
  x.run(); // MAYBE
  x().run(); // MAYBE
}`,
  });
});
