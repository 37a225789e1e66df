// No occurrence of a name goes unsaid: not in an answer, and not in a file that was never read.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { accountFor, definedNames, snapshotOf } from '../../bench/languages/accounting.ts';
import { placesBuilding } from '../../src/code/resolve/built-names.ts';
import { findReferencesTool } from '../../src/mcp/symbol-tools.ts';
import { FIXTURES } from '../scan/fixtures.ts';
import { codeServer, trusted } from '../support/code-server.ts';
import { sandbox } from '../support/sandbox.ts';
import { projectOf } from './check-callers.ts';

const SHOP = path.join(import.meta.dirname, '..', 'fixtures', 'shop');

function hitsIn(files: Map<string, Buffer>) {
  const snapshot = snapshotOf(files);
  return [...accountFor(snapshot, files, definedNames(snapshot))];
}

const unaccounted = (hits) =>
  hits
    .filter(({ account }) => account === 'unaccounted')
    .map(({ name, path: file, line }) => `${name} ${file}:${line}`);

test('a word search finds nothing in an application that the answers do not account for', () => {
  const names = fs.readdirSync(SHOP).sort();
  const hits = hitsIn(new Map(names.map((name) => [name, fs.readFileSync(path.join(SHOP, name))])));
  expect(unaccounted(hits)).toEqual([]);
  const withUses = new Set(hits.filter(({ account }) => account === 'listed').map((hit) => hit.path));
  expect(names.filter((name) => !withUses.has(name))).toEqual(['README.md']);
});

test.each(FIXTURES)('nor does it in $path', ({ path: file, source }) => {
  expect(unaccounted(hitsIn(new Map([[file, Buffer.from(source)]])))).toEqual([]);
});

test('the search notices a use that the scan has missed', () => {
  const files = new Map([
    ['a.py', Buffer.from('def pay(): pass\n')],
    ['a.html', Buffer.from('<p>{{ 1 }}</p>')],
  ]);
  const snapshot = snapshotOf(files);
  files.set('b.html', Buffer.from('<p>{{ cart.pay }}</p>'));
  expect(unaccounted([...accountFor(snapshot, files, ['pay'])])).toEqual(['pay b.html:1']);
});

const refs = (files, args) =>
  findReferencesTool.answer(args, projectOf(files), { root: '/project', folder: '', env: {} });

test('uncertain sites in text come after those in code, the first few with their lines', () => {
  const answer = refs(
    {
      'a.html': `<p>${'{{ cart.total }}\n'.repeat(50)}</p>`,
      'b.json': '{ "total": 1 }',
      'cart.py': `class Cart:\n    def total(self): pass\ndef pay(cart):\n    getattr(cart, "total")\n    cart.total()  # ${'long '.repeat(40)}\nCart().total()\n`,
    },
    { name: 'Cart.total' },
  );
  expect(answer.split('\n').slice(3)).toEqual([
    '53 uses of Cart.total in 2 files (52 uncertain: ?)',
    'cart.py',
    `  ? 5 pay: cart.total()  # ${'long '.repeat(16)}long…`,
    '  6',
    '  ? 4 pay: getattr(cart, "total")',
    'a.html',
    '  ? 1: <p>{{ cart.total }}',
    '  ? 2: {{ cart.total }}',
    '  ? 3: {{ cart.total }}',
    `  ? ${Array.from({ length: 36 }, (_, index) => index + 4)}`,
    '(+11 more; raise limit)',
    '(only spelt alike, in strings or settings: b.json)',
  ]);
});

test('a string that code only reads is no call', () => {
  const files = { 'a.ts': "class A { run() {} }\ntype Run = A['run'];\nnew A()['run']();\n" };
  expect(refs(files, { name: 'run', usage_only: true })).toBe('1 call to run in 1 file\na.ts\n  3');
});

test.each([
  ['a.php', "<?php camel('order_' . $key);", 'orderNewest', 'ordering'],
  ['a.py', 'getattr(self, f"visit_{kind}")', 'visit_call', 'call_visit'],
  ['a.js', 'this[`${kind}Handler`]', 'clickHandler', 'handlerOf'],
  ['a.c', '#define SHOW(x) x##_show', 'size_show', 'slideshow'],
])('%s puts names together', (file, text, built, other) => {
  const snapshot = projectOf({ [file]: text });
  expect([built, other].map((name) => [...placesBuilding(snapshot, name)].length > 0)).toEqual([true, false]);
});

test('a member that is used only under a derived name is not dead', () => {
  const box = sandbox({
    'pom.xml': '<project><artifactId>a</artifactId><packaging>war</packaging></project>',
    'A.java': `@Data class City { private String name; }
class Post { String getTitle() {} private void unused() {} }
class A { public static void main(String[] a) { new City().getName(); new Post(); } }`,
    'a.html': '<p th:text="${post.title}"></p>',
  });
  box.reliary(['trust']);
  expect(box.reliary(['dead']).stdout.match(/(?:City|Post)\.\w+/g)).toEqual(['Post.unused']);
});

test("a component's property is renamed in its view too", () => {
  const box = trusted({
    'Likes.php': '<?php\nuse Livewire\\Component;\nclass Likes extends Component {\n  public $total;\n}\n',
    'views/livewire/likes.blade.php': '<b>{{ $total }}</b>\n',
  });
  expect(box.reliary(['fix', 'rename Likes.total to sum']).status).toBe(0);
  expect(box.read('views/livewire/likes.blade.php')).toBe('<b>{{ $sum }}</b>\n');
});

test('a helper that an unread view names is not listed as unused', () => {
  const box = trusted({
    '.reliary/config.json': '{ "exclude": ["app/views/"] }',
    'app/helpers/shop_helper.rb': 'module ShopHelper\n  def price_tag\n  end\n  def sale_tag\n  end\nend\n',
    'app/views/a.html.erb': '<%= price_tag %>\n',
  });
  expect(box.reliary(['dead']).stdout).not.toContain('price_tag');
  expect(box.reliary(['dead']).stdout).toContain('ShopHelper.sale_tag');
});

test('an answer names the unread files that hold its name, and only those', () => {
  const [use, other] = ['helper()\n', 'helpers()\n'];
  const box = sandbox({
    '.gitignore': '*_gen.py\nbuild/\ngenerated/\n',
    '.reliary/config.json': '{ "exclude": ["a/vendor/"], "maxFileMb": 1 }',
    'a/lib.py': 'def helper(): pass\n',
    'a/x_gen.py': use,
    'a/y_gen.py': other,
    'a/build/out.py': use,
    'a/generated/api.py': use,
    'a/vendor/uses.py': use,
    'a/vendor/other.py': other,
    'a/vendor/README.md': use,
    'a/vendor/unrelated.js': use,
    'a/large.py': `${'# padding\n'.repeat(120_000)}${use}`,
    'b/uses.py': use,
    'b/other.py': other,
  });
  box.git('init', '-q');
  box.git('add', 'a/lib.py', 'a/vendor', 'b', '.gitignore');
  box.git('commit', '-qm', 'start');
  box.git('sparse-checkout', 'set', 'a');
  expect(box.reliary(['trust']).status).toBe(0);
  expect(JSON.parse(box.reliary(['callers', 'helper', '--json']).stdout).unreadHolders).toEqual([
    { path: 'a/generated/api.py', reason: 'ignored' },
    { path: 'a/large.py', reason: 'too large' },
    { path: 'a/vendor/uses.py', reason: 'excluded' },
    { path: 'a/x_gen.py', reason: 'ignored' },
    { path: 'b/uses.py', reason: 'not checked out' },
  ]);
  for (const command of ['describe', 'graph']) expect(box.reliary([command, 'helper']).stdout).toContain('may use it');
  expect(box.reliary(['search', '--literal', 'helper()']).stdout).toContain('may use it: a/generated/api.py (ignored)');
  expect(box.reliary(['search', '--literal', 'def helper']).stdout).not.toContain('may use it');
  expect(box.reliary(['impact', 'helper']).stdout).toMatch(/^Impact of helper: moderate[^]*may use it/);
  expect(box.reliary(['callers', 'helper', '--path-filter', 'a/lib.py']).stdout).not.toContain('may use it');
  expect(box.reliary(['callers', 'helper']).stdout).toContain(
    '(not read, and may use it: a/generated/api.py (ignored), ',
  );
});

test('a file that is far too large is named only while it holds the name', async () => {
  const padding = '# padding\n'.repeat(1_100_000);
  const box = trusted({ 'lib.py': 'def helper(): pass\ndef other(): pass\n', 'large.py': `${padding}other()\n` });
  const server = await codeServer(box);
  const isNamed = async (name: string) => (await server.ask('find_references', { name })).includes('large.py');
  for (let turn = 0; turn < 3; turn++) expect([await isNamed('helper'), await isNamed('other')]).toEqual([false, true]);
  box.write({ 'large.py': `${padding}helper()\n` });
  expect([await isNamed('helper'), await isNamed('other')]).toEqual([true, false]);
});

test('the words of such a file are kept between commands, for as long as it stays the same', async () => {
  const padding = '# padding\n'.repeat(1_100_000);
  const box = trusted({ 'lib.py': 'def helper(): pass\ndef other(): pass\n', 'large.py': `${padding}other()\n` });
  const isNamed = (name: string) => box.reliary(['refs', name]).stdout.includes('large.py (too large)');
  for (let turn = 0; turn < 2; turn++) expect([isNamed('helper'), isNamed('other')]).toEqual([false, true]);
  expect(JSON.parse(box.read('.reliary/words.json')).content).toEqual([
    ['large.py', { state: expect.anything(), words: expect.any(String) }],
  ]);
  box.write({ 'large.py': `${padding}helper\n\n` });
  expect([isNamed('helper'), isNamed('other')]).toEqual([true, false]);
  box.write({ '.reliary/words.json': '{"damaged' });
  expect([isNamed('helper'), isNamed('other')]).toEqual([true, false]);
});
