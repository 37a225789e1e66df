import fc from 'fast-check';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findLiteral } from '../../src/code/query/literal.ts';
import { findMessages } from '../../src/code/query/messages.ts';
import { search } from '../../src/code/query/search.ts';
import { renderLiteral } from '../../src/code/report/search.ts';
import { snapshotOf } from '../../src/code/store/memory-snapshot.ts';
import { codeServer, trusted } from '../support/code-server.ts';

const treeOf = (files: Record<string, string>, base = undefined) =>
  snapshotOf(
    Object.entries(files).map(([file, text]) => [file, Buffer.from(text)]),
    base,
  );

const BITS = [
  'read',
  'Read',
  'READ',
  'vfs',
  'HTTP',
  'Server',
  'a',
  'X',
  'é',
  '読む',
  'q'.repeat(130),
  ...'_ .0"(\n',
  '\r\n',
  '//',
];

test('a literal search gives exactly the lines that hold the text, wherever it cuts a word', () => {
  const text = fc.array(fc.constantFrom(...BITS), { maxLength: 14 }).map((bits) => bits.join(''));
  const tree = fc.dictionary(fc.constantFrom('a.js', 'b.py', 'c.txt', 'd.c'), text);
  fc.assert(
    fc.property(tree, tree, fc.array(fc.tuple(fc.nat(), fc.nat(16)), { minLength: 8 }), (base, edits, cuts) => {
      const files = Object.entries({ ...base, ...edits }).sort();
      const snapshot = treeOf(edits, treeOf(base));
      const all = files.map(([, content]) => content).join('\n') + 'read';
      for (const [from, length] of cuts) {
        const literal =
          all
            .slice(from % all.length)
            .slice(0, length + 1)
            .split('\n')[0] || 'vfs';
        const expected = files.flatMap(([file, content]) =>
          content.split('\n').flatMap((line, at) => (line.includes(literal) ? `${file}:${at + 1}` : [])),
        );
        expect(findLiteral(snapshot, literal).lines.map((each) => `${each.path}:${each.line}`)).toEqual(expected);
      }
    }),
    { seed: 13, numRuns: 400 },
  );
});

test('a literal search reads only the files that may hold the text', () => {
  const snapshot = treeOf({ 'a.c': 'devfs_readv();', 'b.c': 'vfs_write();', 'c.c': 'other();' });
  const read = [];
  const peek = snapshot.peek.bind(snapshot);
  snapshot.peek = (file) => (read.push(file.path), peek(file));
  expect(findLiteral(snapshot, 'vfs_read').total).toBe(1);
  expect(read).not.toContain('c.c');
});

test('each line comes with its definition, and what is left out is counted', () => {
  const snapshot = treeOf({
    'a.py': `x = "v1/a"\nclass A:\n  def get(self):\n    go("${'-'.repeat(200)}v1/a")\n# v1/a\n`,
  });
  expect(renderLiteral(findLiteral(snapshot, 'v1/a', 2), 'limit').split('\n')).toEqual([
    '3 lines in 1 file hold "v1/a"',
    'a.py',
    '  1 x: x = "v1/a"',
    `  4 A.get: …${'-'.repeat(154)}v1/a")`,
    '(+1 more; raise limit to see them)',
  ]);
  expect(() => findLiteral(snapshot, 'a\nb')).toThrow('must be one line');
});

const PRINTED = '2027-01-02 10:00:01 could_not ERROR could not reserve 14 seats on flight LH-402';
const DECOYS = {
  'seats.py':
    '# Reserve seats on a flight. An error means that it could not.\ndef reserve_seats(flight): say("could not")',
  'LH.py': 'def could_not(): pass\nclass ERROR: pass',
  'tests/test_book.py': 'assert said == "could not reserve 14 seats on flight LH-402"',
};

test.each([
  ['a.py', 'f"could not reserve {n} seats on flight {trip[\'code\']}"'],
  ['a.py', '"could not reserve %(n)d seats "\n  "on flight %(code)s"'],
  ['a.c', 'printf("could not reserve %zu seats on flight %.*s\\n", n, 6, code);'],
  ['a.ts', 'fail(`could not reserve ${count({ n })} seats on flight ${code}`)'],
  ['A.java', 'fail("could not reserve " + n + " seats on flight " + code);'],
  ['a.rb', 'raise "could not reserve #{n} seats on flight #{code}"'],
  ['a.php', '<?php fail("could not reserve $n seats on flight {$trip->code}");'],
  ['a.swift', 'fail("could not reserve \\(count(n)) seats on flight \\(code)")'],
  ['a.rs', 'bail!("could not reserve {:>2} seats on flight {code:?}");'],
  ['a.html', '<p class="no">could not reserve <b>{{ n }}</b> seats on flight {{ code }}</p>'],
  ['a.html.erb', 'could not reserve <%= n %> seats on flight <%= trip.code if n > 0 %>'],
  ['a.tsx', '<p>could not reserve {n} seats on flight {code}</p>;'],
])('a printed message leads to its string in %s: %s', (file, code) => {
  const [first] = search(treeOf({ ...DECOYS, [file]: `\n${code}` }), PRINTED).hits;
  expect([first.path, first.matches[0].line]).toEqual([file, 2]);
});

test.each([
  ['config/locales/de.yml', 'de:\n  cart:\n    full: Nur noch %{count} Plätze frei', 'cart.full', "t('cart.full')"],
  [
    'locales/de.json',
    '{\n "cart": {\n  "full_other": "Nur noch {{count}} Plätze frei"\n }\n}',
    'cart.full',
    't("cart.full")',
  ],
  [
    'lang/de/cart.php',
    "<?php return [\n\n  'full' => 'Nur noch :count Plätze frei',\n];",
    'cart.full',
    "__('cart.full')",
  ],
  ['locales/de.yml', 'de:\n  cart:\n    full: "Nur noch %{count} Plätze frei"', 'cart.full', "t('cart.full')"],
  ['locales/de.yml', "de:\n  cart:\n    full: 'Nur <b>noch</b> %{count} Plätze frei'", 'cart.full', "t('.cart.full')"],
  ['locales/de.yml', 'de:\n  full: >\n    Nur noch %{count} Plätze frei', 'full', "t('full')"],
  ['i18n/de.json', '{\n "ra": {\n  "full": "Nur noch %{n} Plätze frei"\n }\n}', 'ra.full', 't("ra.full")'],
  ['messages_de.properties', '\n\ncart.full=Nur noch {0} Plätze frei', 'cart.full', 'get("cart.full")'],
  ['de.po', '\nmsgid "Only %d left"\nmsgstr "Nur noch %d Plätze frei"', 'Only %d left', '_("Only %d left")'],
  [
    'de.xlf',
    '<trans-unit id="x7" resname="cart.full">\n<source>cart.full</source>\n<target>Nur noch %count% Plätze frei</target>',
    'cart.full',
    "trans('cart.full')",
  ],
  [
    'messages.de.xlf',
    '<trans-unit id="82">\n<source>Few seats left</source>\n<target>Nur noch {0} Plätze frei</target>',
    'Few seats left',
    '<p i18n>Few seats left</p>',
  ],
  [
    'Localization/de.xaml',
    '\n\n<s:String x:Key="S.Full">Nur noch {0} Plätze frei</s:String>',
    'S.Full',
    'Text="{DynamicResource S.Full}"',
  ],
  ['locales/de.yml', 'de:\n  cart:\n    few: Nur %{a} 3 %{b} frei', 'cart.few', "t('cart.few')"],
  [
    'A.de.resx',
    '\n<data name="CartFull">\n<value>Nur noch {0} Plätze frei</value>',
    'CartFull',
    'show(Texts.CartFull)',
  ],
])('a translation in %s leads to its key and the uses of that', (file, content, key, use) => {
  const snapshot = treeOf({ [file]: content, 'cart.js': `t('cart.fuller');\n${use};` });
  expect(search(snapshot, 'Nur noch 3 Plätze frei').hits.slice(0, 2)).toMatchObject([
    { path: file, matches: [{ line: 3, key }] },
    { path: 'cart.js', matches: [{ line: 2 }] },
  ]);
});

test('a guessed or dropped gettext entry is no source of a message, and the original leads to the code', () => {
  const entries = [
    '#, fuzzy\nmsgid "All gone"\nmsgstr "Nur noch %d Plätze frei"',
    'msgid "Only %d seats are left"\nmsgstr "Nur noch %d Plätze frei"',
    '#~ msgid "Few"\n#~ msgstr "Nur noch %d Plätze frei"',
  ].join('\n\n');
  const catalogs = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`locale/l${at}.po`, entries]));
  const snapshot = treeOf({ ...catalogs, 'views.py': 'say(_("Only %d seats are left") % n)' });
  expect(search(snapshot, 'Nur noch 3 Plätze frei').hits[0].matches).toMatchObject([{ line: 6 }]);
  expect(search(snapshot, 'Only 3 seats are left').hits[0].path).toBe('views.py');
});

test('a key leads to its uses, and its last word only where that is translated', () => {
  const snapshot = treeOf({
    'lang/de/rules.php': "<?php return [\n  'array' => 'Das Feld :name ist keine Liste.',\n];",
    'lang/de/link.php': "<?php return [\n  'was_added' => 'Fertig',\n];",
    'config/cache.php': "<?php return ['driver' => 'array'];",
    'app/Store.php': "<?php flash(trans('link.was_added'));",
  });
  expect(search(snapshot, 'Das Feld tags ist keine Liste.').hits[0].matches).toMatchObject([{ key: 'rules.array' }]);
  expect(search(snapshot, 'link.was_added').hits[0].path).toBe('app/Store.php');
});

test('the stored index finds parts of words, follows an edit, and neither holds nor shows a secret', async () => {
  const box = trusted({
    'fs.c': 'int run() { return devfs_readv(); }\n',
    'config/secrets.yml': 'db_password: canaryalpha91\n',
    'app.py': 'def connect():\n    password = "canarybravo27"\n    return password\n',
    'terraform.tfvars': 'db_password = "canarycharlie3"\n',
  });
  const server = await codeServer(box);
  expect(await server.ask('search', { query: 'vfs_read', literal: true })).toContain('fs.c\n  1 run: int run()');
  fs.writeFileSync(path.join(box.project, 'new.c'), Buffer.from('\ufeff\r\nmyvfs_reader();', 'utf16le'));
  expect(await server.ask('search', { query: 'vfs_read', literal: true })).toContain('new.c\n  2 myvfs_reader();');

  const asked = [
    ['search', 'password'],
    ['search', '--literal', 'password'],
    ['describe', 'connect', '--source'],
    ['describe', 'db_password'],
  ];
  const answers = asked.map((args) => box.reliary(args).stdout);
  expect(answers[1]).toContain('db_password: ***');
  expect(answers.join()).not.toContain('canary');
  expect(box.reliary(['search', '--literal', 'alpha91']).stdout).toMatch(/^No line holds/);
  expect(fs.readFileSync(path.join(box.project, '.reliary/index.sqlite')).includes('canary')).toBe(false);
});

test('a message is found in a script with no spaces, and with its quotes escaped', () => {
  const snapshot = treeOf({
    'Job.java': 'class Job { String job; }',
    'Users.java': `\nfail("新增用户'" + name + "'失败");`,
    'open.go': '\nfail("cannot open \\"%s\\" here", name)',
  });
  expect(search(snapshot, "新增用户'bob'失败").hits[0]).toMatchObject({ path: 'Users.java', matches: [{ line: 2 }] });
  expect(findMessages(snapshot, '{"msg":"cannot open \\"a\\" here"}', [])).toMatchObject([{ path: 'open.go' }]);
});

test.each([
  ['数据库版本：{}', '数据库版本：v8'],
  ['用户{}不存在', '用户张三不存在'],
  ['Response code：{}', 'Response code：teapot'],
])('the value in %s may stand right beside its words', (format, printed) => {
  const snapshot = treeOf({ 'Errors.java': 'class Error { void main() {} }', 'A.java': `\nlog.info("${format}", a);` });
  const [first] = search(snapshot, `2027-01-02 10:00:01 ERROR [main] ${printed}`).hits;
  expect([first.path, first.matches[0].line]).toEqual(['A.java', 2]);
});

test('of catalogs with the same text, the English one comes first', () => {
  const entry = 'full: The cart is full';
  const snapshot = treeOf({ 'locales/af.yml': entry, 'locales/en.yml': entry });
  expect(search(snapshot, 'The cart is full').hits[0].path).toBe('locales/en.yml');
});
