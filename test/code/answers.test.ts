// An agent takes an answer at its word, so none may claim more than it knows or leave something out unsaid.
import { expect, test } from 'vitest';
import { callGraphTool, describeTool, findReferencesTool } from '../../src/mcp/symbol-tools.ts';
import { projectOf } from './check-callers.ts';

function asker(files) {
  const snapshot = projectOf(files);
  const using = (tool) => (args) => tool.answer(args, snapshot, { root: '/project', folder: '', env: {} });
  const refs = using(findReferencesTool);
  return {
    refs,
    callers: (name, more = {}) => refs({ name, usage_only: true, ...more }),
    def: (name) => refs({ name, def_only: true }),
    graph: using(callGraphTool),
    describe: using(describeTool),
  };
}

test("a library's function is found by how its calls are written, and the other calls of that name are counted", () => {
  const { callers } = asker({
    'a.py': 'import os\n\ndef f(parts):\n    os.path.join("a")\n    parts.join("b")\n',
    'a.go': 'package a\nimport "fmt"\nfunc F(t T) {\n\tfmt.Errorf("a")\n\tt.Errorf("b")\n}\n',
  });
  const other = (name) => `(+1 call of ${name} on a variable or another owner; ask for ${name})`;
  expect(callers('os.path.join')).toBe(`1 call to os.path.join in 1 file\na.py\n  4 f\n${other('join')}`);
  expect(callers('fmt.Errorf')).toBe(`1 call to fmt.Errorf in 1 file\na.go\n  4 F\n${other('Errorf')}`);
  expect(callers('parts.join')).toMatch(/^No definition of parts\.join\.\n\(\+2 calls of join/);
});

test('what is used without a call never looks unused', () => {
  const { callers, graph, describe } = asker({
    'a.js': 'function handler() {}\nfunction idle() {}\nsetTimeout(handler);\n',
  });
  for (const answer of [callers('handler'), graph({ name: 'handler' }), describe({ name: 'handler' })])
    expect(answer).toContain('(+1 use without a call; ask for its references)');
  expect(callers('idle')).toBe('No calls to idle');
});

test('a graph counts the next step when the limit ends exactly with a step', () => {
  const { graph } = asker({ 'a.py': 'def a(): pass\ndef b(): a()\ndef c(): b()\n' });
  expect(graph({ name: 'a', depth: 2, limit: 1 })).toContain('(+1 more; raise limit)');
  expect(graph({ name: 'a', depth: 2, limit: 2 })).not.toContain('more');
  expect(() => graph({ name: 'a', depth: 11 })).toThrow('from 1 to 10');
});

test.each([
  ['Box<T>', 'Box'],
  ['Box<Map<K, V>>.open(lid)', 'Box.open'],
  ['(*File).Close', 'File.Close'],
  ['*File', 'File'],
  ['shout!', 'shout'],
  ['Stream::operator<<', 'Stream::operator<<'],
])('%s is read as %s', (written, meant) => {
  const { def } = asker({
    'a.ts': 'class Box<T> {\n  open(lid) {}\n}\n',
    'a.go': 'package a\ntype File struct{}\nfunc (f *File) Close() {}\n',
    'a.rs': 'macro_rules! shout { () => {} }\nfn main() { shout!(); }\n',
    'a.cc': 'struct Stream {\n  void operator<<(int a) {}\n};\n',
  });
  expect(def(written).split('\n')[0]).toBe(`1 definition of ${meant}`);
});

test('a `!` that is a letter of the name is kept, and a name has a limit', () => {
  const { def } = asker({ 'a.rb': 'def save\nend\nsave()\n' });
  expect(def('save!')).toMatch(/^No definition of save!/);
  expect(() => def('a<'.repeat(501))).toThrow('over 1000 characters');
});

test('types of one name are told apart, also for a method that they inherit', () => {
  const source = 'class Base:\n    def run(self): pass\nclass Job(Base):\n    pass\nJob().run()\n';
  const { def, callers } = asker({ 'v1/jobs.py': source, 'v2/jobs.py': source });
  expect(def('v2.Job.run')).toBe('1 definition of v2.Job.run\nv2/jobs.py\n  2 method Base.run');
  expect(callers('Base.run')).toContain('(defined in v1/jobs.py, v2/jobs.py; narrow with anchor_file)');
});

test("a library's type has implementors too, and the limit applies to them", () => {
  const { refs } = asker({ 'a.py': 'class A(Exception): pass\nclass B(A): pass\nclass C: pass\n' });
  expect(refs({ name: 'Exception' })).toContain('2 implementors\na.py\n  1 class A\n  2 class B\n');
  expect(refs({ name: 'Exception', limit: 1 })).toContain('2 implementors\na.py\n  1 class A\n(+1 more; raise limit)');
});

test('a long line of descent is followed to its end', () => {
  const classes = Array.from({ length: 3000 }, (_, index) => `class C${index + 1}(C${index}): pass\n`);
  expect(asker({ 'a.py': classes.join('') }).refs({ name: 'C1' })).toContain('2999 implementors');
});

test('a path that selects nothing is an error that says why', () => {
  const { callers, describe } = asker({ 'src/a.py': 'def f(): f()\n' });
  expect(() => callers('f', { path_filter: '**/*.py' })).toThrow('not a pattern');
  expect(() => callers('f', { path_filter: 'a.py' })).toThrow('Did you mean src/a.py?');
  expect(() => describe({ file: 'src' })).toThrow('src is a folder. Give a file, such as src/a.py.');
});

test("a variable's signature keeps a value in braces", () => {
  const { describe } = asker({ 'a.py': 'PORTS = {"http": 80}\nLONG = {\n    "a": 1,\n}\n' });
  expect(describe({ name: 'PORTS' })).toContain('\nPORTS = {"http": 80}');
  expect(describe({ name: 'LONG' })).toContain('\nLONG = {…');
});

test('classic Mac line ends and a stray zero byte change no answer', () => {
  const source = `# ${'A comment. '.repeat(10)}\ndef first():\n    return " "\n\ndef second():\n    first()\n`;
  for (const saved of [source, source.replaceAll('\n', '\r'), source.replace('" "', '"\0"')])
    expect(asker({ 'a.py': saved }).callers('first')).toBe('1 call to first in 1 file\na.py\n  6 second');
});

test('a manifest that does not parse leaves its imports in doubt, and is named', () => {
  const { callers } = asker({
    'tsconfig.json': '{"compilerOptions": {\n"paths" {"lib": ["a"]}}}',
    'a.ts': 'export function run() {}\n',
    'b.ts': "import { run } from 'lib';\nrun();\n",
  });
  expect(callers('a.run')).toMatch(
    /\? 2[^]*\n\(tsconfig\.json does not parse, so imports may be in doubt: line 2, column 9: colon expected\)$/,
  );
});

test('the chains between two functions are the shortest sure ones, and a guess comes only when there is none', () => {
  const { graph } = asker({
    'a.py': `class Base:
    def save(self): pass
class Disk(Base):
    def save(self):
        write()
def write(): pass
def left(store: Base):
    store.save()
def right(store: Base):
    store.save()
def start(thing):
    thing.save()
    left(None)
    right(None)
def blind(thing):
    thing.save()
`,
  });
  expect(graph({ name: 'start', to: 'write', limit: 1 })).toBe(`2 shortest chains from start to write, of 3 steps
  start a.py:13
  left a.py:8
  ? Disk.save a.py:5 (by dispatch)
  write a.py:6
(+1 more; raise limit)`);
  expect(graph({ name: 'blind', to: 'write' })).toContain('  blind a.py:16\n  ? Disk.save a.py:5\n');
  expect(graph({ name: 'write', to: 'start' })).toMatch(
    /^No chain of calls leads from write to start\n\? not followed: [^\n]*$/,
  );
  expect(graph({ name: 'start', to: 'wrote' })).toContain('No definition of wrote');
});

test('with no chain, the answer names what reaches the goal and is handed on', () => {
  const { graph } = asker({
    'a.go': `package a
type Cache struct{ fill func() }
func (c *Cache) Get() { c.fill() }
func NewCache(f func()) *Cache { return &Cache{f} }
func transcode() {}
func load() { transcode() }
func setUp() *Cache { return NewCache(load) }
func stream(c *Cache) { c.Get() }
func inPlace() *Cache {
	return NewCache(func() {
		transcode()
	})
}
`,
  });
  expect(graph({ name: 'stream', to: 'transcode' })).toContain(
    '? the nearest that reach transcode and are handed on as values:\n  a function in inPlace at a.go:10\n  load at a.go:7',
  );
});

test("a graph names a function's calls into libraries, but not the language's own", () => {
  const { graph } = asker({
    'a.py': 'import json\nfrom os import remove\ndef f(x):\n    remove(json.dumps(len(x)))\n',
  });
  expect(graph({ name: 'f', summary: true })).toMatch(/into libraries: (json.dumps, remove|remove, json.dumps)$/);
});

test("an anchor at a block that extends a library's type gives that name's uses", () => {
  const { refs } = asker({ 'a.rs': 'use lib::Path as Place;\nimpl Show for Place {}\nfn f(place: Place) {}\n' });
  expect(refs({ name: 'Place', anchor_file: 'a.rs', anchor_line: 2 })).toBe(refs({ name: 'Place' }));
  expect(refs({ name: 'Place' })).toContain('  3 f');
});

test('a name that only an import gives leads to what it stands for', () => {
  const { def, describe } = asker({
    'cart.ts': 'export class Cart {}\n',
    'a.ts':
      "import { Cart as Basket } from './cart';\nimport { useState as state } from 'react';\nnew Basket(state);\n",
  });
  expect(def('Basket')).toBe('1 definition of Basket\ncart.ts\n  1 class Cart');
  expect(describe({ name: 'Basket' })).toBe('No definition of Basket. Nearest: Cart');
  expect(def('state')).toMatch(/^No definition of state/);
});
