// Each case is a project in which a definition is surely dead, and the one edit that takes the proof away.
import { expect, test } from 'vitest';
import { deadIn } from './dead-support.ts';

const PRIVATE = { 'package.json': '{"private": true}' };
const PROGRAM = { 'A.csproj': '<Project><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup></Project>' };
const csharp = (rest: string, main = '') => ({
  ...PROGRAM,
  'A.cs': rest,
  'Program.cs': `partial class Program {\n  static void Main() { ${main} }\n}`,
});

/** `«before|after»` marks the edit. */
const CASES: Record<string, [string, Record<string, string>]> = {
  'a glob of its folder': [
    'setUp',
    {
      ...PRIVATE,
      'src/main.ts': "import { id } from './plugins/a';\nuse(id);\n«global|import.meta.glob»('./plugins/*.ts');",
      'src/plugins/a.ts': 'export const id = 1;\nexport function setUp() {}',
    },
  ],
  'a glob of a folder above': [
    'setUp',
    {
      ...PRIVATE,
      'src/main.ts': "import { id } from './plugins/x/a';\nuse(id);\nglob(\n  './plugins/«|**/»*.ts',\n);",
      'src/plugins/x/a.ts': 'export const id = 1;\nexport function setUp() {}',
    },
  ],
  'a page that loads its script': [
    'onReady',
    { 'web/maps.js': 'function onReady() {}', 'web/index.html': '<script src="«other|maps».js"></script>' },
  ],
  'a lookup among the globals, by an indexed name': [
    'step',
    { ...PRIVATE, 'a.js': 'function step() {}\n«table|globalThis»[names[0]]();' },
  ],
  "a lookup among its module's names": ['_step', { 'a.py': 'def _step():\n    pass\n«table|globals()»[name]()' }],
  "a lookup among its object's methods": [
    'A.step',
    {
      'a.php': '<?php\nclass A {\n  private function step() {}\n  function run($n) { $this->«run|$n»(); }\n}\nnew A();',
    },
  ],
  'a lookup of private members': [
    'A.Step',
    csharp(
      'class A {\n  private void Step() {}\n  object all = T.GetMethods(«|BindingFlags.NonPublic»);\n}',
      'new A();',
    ),
  ],
  'native code that may call back': [
    'A.done',
    { 'A.java': 'public class A {\n  private void done() {}\n  «|public native void start();»\n}' },
  ],
  'a macro that its module uses': [
    'step',
    { 'a.ex': 'defmodule A do\n  «alias|use» Machine\n  defp step(), do: 1\nend' },
  ],
  'an attribute of its type': [
    'A.Step',
    csharp('«[assembly: Guid("1")]|[Patch(typeof(B))]»\nstatic class A {\n  private static void Step() {}\n}'),
  ],
  'an attribute of its module': [
    'step',
    { 'src/main.rs': '#[«macro_use|bridge»]\nmod a {\n  fn step() {}\n}\nfn main() {}' },
  ],
  'its type as a value': [
    'Jobs.Step',
    csharp('static class Jobs {\n  public static void Step() {}\n}', 'Host.Add(«1|typeof(Jobs)»);'),
  ],
  'a library that is handed its object': [
    'A.Step',
    csharp('class A {\n  public «static |»void Step() {}\n}', 'Host.Add(new A());'),
  ],
  'a partial method': ['A.Changed', csharp('partial class A {\n  «|partial »void Changed(int a) {}\n}', 'new A();')],
  "a tool's directive": [
    'step',
    { 'm.go': 'package main\n//«go:noinline|go:wasmexport x»\nfunc step() {}\nfunc main() {}' },
  ],
  "a program's package with no start": ['Build', { 'm.go': 'package main\nfunc Build() {}\n«func main() {}|»' }],
  'another part of its type': [
    'Form.Build',
    {
      ...csharp('partial class «Other|Form» : Window {\n  public «Other|Form»() { «|Build();» }\n}'),
      'A.Designer.cs': 'partial class Form {\n  private void Build() {}\n}',
    },
  ],
  'a module of the same name for another build': [
    'step',
    {
      'src/main.rs': `use inner::step;
#[cfg(unix)]
mod inner {\n  pub(super) fn step() {}\n}
#[cfg(not(unix))]
mod «other|inner» {\n  pub(super) fn step() {}\n}
fn main() { step(); }`,
    },
  ],
  "a file that a bundler may put in another's place": [
    'share',
    {
      ...PRIVATE,
      'src/main.ts': "import { «send|share» } from './share';\nimport { a } from './a';\n«send|share»(a);",
      'src/a.ts': 'export const a = 1;',
      'src/share.ts': 'export function «send|share»() {}',
      'src/share.ios.ts': 'export function share() {}',
    },
  ],
  "a use of its name that is taken for a library's": [
    'format',
    {
      'package.json': '{"private": true, "dependencies": {"texts": "1"}}',
      'src/main.ts': "import { «print|format» } from 'texts';\nimport { a } from './a';\n«print|format»(a);",
      'src/a.ts': 'export const a = 1;\nexport function format() {}',
    },
  ],
  'a call in a declaration that starts as an import does': [
    'Program.Open',
    csharp('partial class Program {\n  static File Open() => null;\n}', 'using File? a = «null|Open()»;'),
  ],
  'a call in an extension block that is used': [
    'Texts.Cut',
    csharp(
      'static class Texts {\n  extension(Item? item) {\n    public int Size() => «1|Cut()»;\n  }\n  static int Cut() => 1;\n}\nclass Item {}',
      'new Item().Size();',
    ),
  ],
  "a page's call of a static method": [
    'Rules.Both',
    {
      ...csharp('static class Rules {\n  public static bool Both(bool a, bool b) => a;\n}'),
      'A.xaml': '<Page xmlns:x="urn:x"><Button IsOn="{x:Bind local:«Other.Either|Rules.Both»(IsNew, IsOld)}" /></Page>',
    },
  ],
  'its name in a sentence that may be run': [
    'showCart',
    {
      ...PRIVATE,
      'src/main.ts': "import { a } from './a';\nrun('if ready then «stop|showCart» else wait end', a);",
      'src/a.ts': 'export const a = 1;\nexport function showCart() {}',
    },
  ],
  'its name between the tags of a page': [
    'Rules.ShowCart',
    {
      ...csharp('static class Rules {\n  public static void ShowCart() {}\n}'),
      'A.html': '<p>[[run «stop|ShowCart» now]]</p>',
    },
  ],
  'a package that is published with no main file': [
    'spare',
    {
      'package.json': '{"name": "kit"«|, "publishConfig": {}»}',
      'src/main.ts': "import { a } from './a';\nuse(a);",
      'src/a.ts': 'export const a = 1;\nexport function spare() {}',
    },
  ],
  "a library's trait in its class": [
    'A.routes',
    { 'a.php': '<?php\nclass A {\n  «|use Routing;»\n  private function routes() {}\n}\nnew A();' },
  ],
  "a call that is taken for a library's method": [
    'A.count',
    {
      'src/main.rs':
        'struct A;\nimpl A {\n  fn count(&self) {}\n}\nfn main() { let a = A; let b: String = make(); b.«len|count»(); }',
    },
  ],
  'a call through a package that cannot be placed': [
    'Inner',
    {
      'go.mod': 'module x.io/m',
      'main.go': 'package main\nfunc main() { other.«Outer|Inner»() }',
      'internal/a/a.go': 'package a\nfunc Inner() {}',
    },
  ],
  'a sign that calls it': ['plus', { 'a.kt': 'private «|operator »fun plus(a: Int) = a\nfun main() {}' }],
};

const edited = (files: Record<string, string>, side: string): Record<string, string> =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/«([^|]*)\|([^»]*)»/g, side)]));

test.each(Object.entries(CASES))('no proof stands against %s', (_, [name, files]) => {
  expect(deadIn(edited(files, '$1')).sure).toContain(name);
  expect(deadIn(edited(files, '$2')).sure).not.toContain(name);
});

test("a method is listed with its type if the type's own code uses it", () => {
  const files = csharp('class A {\n  public A() { Step(); }\n  private void Step() {}\n}');
  expect(deadIn(files).sure).toEqual(['A', 'A.Step']);
});
