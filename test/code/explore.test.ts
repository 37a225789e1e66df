import fc from 'fast-check';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { explore } from '../../src/code/query/explore.ts';
import { MAX_HOLDERS } from '../../src/code/query/rank/concepts.ts';
import { readTask } from '../../src/code/query/rank/task.ts';
import { renderExploration, withinBudget } from '../../src/code/report/explore.ts';
import { asFlag } from '../../src/code/report/sites.ts';
import { termKey } from '../../src/code/scan/keys.ts';
import { snapshotOf } from '../../src/code/store/memory-snapshot.ts';
import { codeServer, trusted } from '../support/code-server.ts';

const FILES = {
  'shop/cart.py': `from shop.prices import apply_discount

class Cart:
    def total(self):
        """The sum to pay, after any discount."""
        return apply_discount(sum(self.lines), self.coupon)
`,
  'shop/prices.py': `def apply_discount(amount, coupon):
    if coupon.expired:
        raise ValueError(f"the voucher ran out on {coupon.end}")
    return amount - coupon.value
`,
  'shop/mail.py': `def send(to):\n    pass\n${'\n'.repeat(40)}def bounce(to):\n    return to\n`,
  'tests/test_prices.py': `from shop.prices import apply_discount

def test_discount_makes_total_negative():
    # A discount coupon larger than the total makes the total negative.
    assert apply_discount(1, coupon(2)) == 0
`,
  'docs/coupons.md': '# Coupons\nA discount coupon lowers the total. A larger one never makes it negative.\n',
};
const treeOf = (files) => snapshotOf(Object.entries(files).map(([file, text]) => [file, Buffer.from(text)]));
const snapshot = treeOf(FILES);
const firstFor = (task) => explore(snapshot, task, []).files[0];
const answerTo = (task, budget = 8000) => {
  const style = { budget, spell: asFlag };
  return renderExploration(withinBudget(explore(snapshot, task, []), style), style);
};

test('the code comes before the tests and documents that speak like the task, with calls, tests and source', () => {
  const task = 'A discount coupon makes the total negative';
  const found = explore(snapshot, task, []);
  expect(found.files.map((file) => file.path).sort()).toEqual(['shop/cart.py', 'shop/prices.py']);
  expect(found.calls).toEqual([{ from: 'Cart.total', to: 'apply_discount', isSure: true }]);
  expect(found.others.map((file) => file.path)).toEqual(['docs/coupons.md']);
  const answer = answerTo(task);
  expect(answer).toMatch(/^The best 2 of 4 files/);
  expect(answer).toContain(
    'Tests:\ntests/test_prices.py\n  3-5 test_discount_makes_total_negative (uses apply_discount)',
  );
  expect(answer).toContain('  4|     return amount - coupon.value');
});

test.each([
  ['Which tests cover the discount?', 'tests/test_prices.py'],
  ['Where is the discount documented?', 'docs/coupons.md'],
  ['How is the discount tested?', 'tests/test_prices.py'],
  ['- [ ] let the voucher run out', 'shop/prices.py'],
  ['A stray `<!--` in a mail makes it bounce', 'shop/mail.py'],
  ['How does apply_discount work?', 'shop/prices.py'],
  ['Checkout dies\n\nIt prints `the voucher ran out on 2027-01-01`.', 'shop/prices.py'],
])('%j leads to %s', (task, file) => {
  expect(firstFor(task).path).toBe(file);
});

test.each(['  File "/srv/app/shop/mail.py", line 44, in bounce', '  at bounce (C:\\app\\shop\\mail.py:44:3)'])(
  'a frame of a stack trace leads to its function: %s',
  (frame) => {
    const { path: file, ranges, parts } = firstFor(`Traceback\n${frame}`);
    expect([file, ranges[0].names]).toEqual(['shop/mail.py', ['bounce']]);
    expect([parts.place, ranges[0].parts.cited]).not.toContain(undefined);
  },
);

test("a frame of compiled code leads to its source, but not to that line, and a library's leads nowhere", () => {
  const text = 'export function first() {}\nexport function second() {}\n';
  const tree = treeOf({ 'src/orders/service.ts': text, 'src/users/service.ts': text });
  const placed = (frame) =>
    explore(tree, `TypeError: no service\n    at run (${frame}:2:9)`, []).files.filter(({ parts }) => parts.place);
  const [found, ...others] = placed('/app/dist/users/service.js');
  expect([found.path, others]).toEqual(['src/users/service.ts', []]);
  expect(found.ranges.filter(({ parts }) => parts.cited)).toEqual([]);
  expect(placed('/app/node_modules/kit/dist/users/service.js')).toEqual([]);
});

test('a question of how something works leads to the code that does it, past a field of its name', () => {
  const steps = Array.from(
    { length: 12 },
    (_, at) => `function runBilling${at}(billing) {\n${'  charge(billing);\n'.repeat(9)}}`,
  );
  const tree = treeOf({
    'src/billing/form.ts': 'export class Form {\n  billing = true;\n}\n',
    'src/billing/service.ts': steps.join('\n'),
  });
  const firstOf = (task) => explore(tree, task, []).files[0].path;
  expect(['How does billing work?', 'billing'].map(firstOf)).toEqual(['src/billing/service.ts', 'src/billing/form.ts']);
});

test("a report's template counts for nothing, and its title for most", () => {
  const report =
    'Coupon lost\n<!-- Describe mail -->\n### Steps\nThe cart forgets.\n- [x] I searched\n### Environment\nLinux';
  expect(
    readTask(report)
      .terms.filter(({ from }) => from !== 'guess')
      .map(({ term }) => term),
  ).toEqual(['coupon', 'lost', 'cart', 'forgets']);
});

const pathsFor = (files, task) => explore(treeOf(files), task, []).files.map((file) => file.path);

test('a bare trace is about its error, and names the functions of its frames', () => {
  const { terms, names } = readTask(
    'Traceback (most recent call last):\n  File "a.py", line 3, in settle\nKeyError: coupon',
  );
  expect(terms.filter(({ from }) => from === 'title').map(({ term }) => term)).toEqual(['key', 'error', 'coupon']);
  expect([...names.keys()]).toContain('settle');
});

test.each([
  ['Is there a test covering refunds?', 'test'],
  ['Where are the refund tests?', 'test'],
  ['Which document explains refunds?', 'other'],
  ['Where is the test mail sent?', undefined],
  ['Where is a manual refund approved?', undefined],
  ['Which documents can a member see?', undefined],
])('%j asks for %s', (task, role) => {
  expect(readTask(task).wants).toBe(role);
});

const JAVA = {
  'src/web/Mailer.java': 'class Mailer {\n  void send() { log("Sent the weekly digest"); }\n}\n',
  'src/admin/Mailer.java': 'class Mailer {\n  void send() { Queue.take(); }\n}\n',
  'src/admin/Queue.java': 'class Queue {\n  void take() { items.first(); }\n}\n',
  'src/admin/ErrorHandler.java': 'class ErrorHandler {\n  void handle(Exception error) { log(error); }\n}\n',
};
const JAVA_TRACE = `10:00:01 ERROR a.ErrorHandler : null
java.util.NoSuchElementException
  at java.base/java.util.TreeSet.first(TreeSet.java:394)
  at admin.Queue.take(Queue.java:2)
  at admin.Mailer.send(Mailer.java:2)
`;

test.each([
  ['by itself', JAVA_TRACE],
  ['in a long log', ['', JAVA_TRACE, ''].join('10:00:00 INFO w.Mailer : Sent the weekly digest\n'.repeat(900))],
])("a trace %s leads to its innermost frame in the product, and a frame's package tells namesakes apart", (_, task) => {
  const { files } = explore(treeOf(JAVA), task, []);
  const placed = files.filter(({ parts }) => parts.place).map((file) => file.path);
  expect(files[0].path).toBe('src/admin/Queue.java');
  expect(placed).toEqual(['src/admin/Queue.java', 'src/admin/Mailer.java']);
});

test("Python's innermost frame is its last", () => {
  const frames = 'File "shop/cart.py", line 6, in total\nFile "shop/mail.py", line 2, in send';
  expect(firstFor(`Traceback (most recent call last):\n${frames}\nKeyError: 1`).path).toBe('shop/mail.py');
});

test('a word is found without the consonant that its ending doubles', () => {
  expect(pathsFor({ 'a.py': 'money = wire', 'b.py': 'money = transfer' }, 'Transferring money')[0]).toBe('b.py');
});

test.each([
  ['How is a member notified?', 'notification'],
  ['Where does scheduling happen?', 'scheduler'],
  ['Rolling back loses data', 'rollback'],
])('%j finds the word %s', (task, word) => {
  expect(pathsFor({ 'a.py': 'member = data', 'b.py': `member = data = ${word}` }, task)[0]).toBe('b.py');
});

test('a word is found in the short form that names a folder', () => {
  const files = { 'app/auth/check.py': 'def check(auth): pass', 'app/books.py': 'def author(book): pass' };
  expect(pathsFor(files, 'How does authentication work?')).toEqual(['app/auth/check.py']);
});

test('a rare word is not taken for the short form of a common one', () => {
  const files = { 'a.py': 'returns', 'b.py': 'returns', 'c.py': 'returns', 'retu.py': 'retu' };
  expect(pathsFor(files, 'It returns')).toEqual(['a.py', 'b.py', 'c.py']);
});

test('a file that shares rare names with the best passage comes before others that say as little', () => {
  const files = {
    'a/other.py': 'def run(order):\n    return order.plain_total\n',
    'b/helper.py': 'def run(order):\n    return order.tax_bracket\n',
    'c/refund.py': 'def refund_order(order):\n    return order.taxBracket\n',
  };
  expect(pathsFor(files, 'The refund of an order is late')).toEqual(['c/refund.py', 'b/helper.py', 'a/other.py']);
});

test('the file that defines a name of the best passage comes before one that only uses it too', () => {
  const files = {
    'a/user.py': 'def run(order):\n    return tax_bracket(order)\n',
    'b/owner.py': 'def tax_bracket(order):\n    return run(order)\n',
    'c/refund.py': 'def refund_order(order):\n    return tax_bracket(order)\n',
  };
  expect(pathsFor(files, 'The refund of an order is late')).toEqual(['c/refund.py', 'b/owner.py', 'a/user.py']);
});

test('words that follow each other in the task count for more where they do in the code', () => {
  const files = { 'a.py': 'wait(timeout_write, idle_read)', 'b.py': 'wait(read_timeout, idle_write)' };
  expect(pathsFor(files, 'The read timeout is ignored')).toEqual(['b.py', 'a.py']);
});

test('a file whose whole name is in the task comes before one whose name says more', () => {
  const text = 'def find(genre): pass';
  expect(pathsFor({ 'a_cache_genre.py': text, 'genre.py': text }, 'Find a genre')[0]).toBe('genre.py');
});

test("a word of a file's path does not choose among its passages", () => {
  const text = `def first(cache):\n    return cache.cache\n${'\n'.repeat(40)}def second(entry):\n    return entry.stale\n`;
  const files = { 'cache.py': text, 'a.py': 'stale = 1', 'b.py': 'stale = 2' };
  expect(explore(treeOf(files), 'The cache is stale', []).files[0].ranges[0].names).toEqual(['second']);
});

test('a file that has moved keeps what its commits said', () => {
  const text = 'def poll(queue): pass';
  const commits = [{ id: '1', terms: ['starves', 'workers'].map(termKey), paths: ['old/b.py'] }];
  const firstOf = (files) => explore(treeOf(files), 'The queue starves its workers', commits).files[0].path;
  expect(firstOf({ 'new/a.py': text, 'new/b.py': text })).toBe('new/b.py');
  expect(firstOf({ 'new/a.py': text, 'new/b.py': text, 'old/b.py': 'x = 1' })).not.toBe('new/b.py');
});

test('in a huge project, a report that has only the commonest words still finds their files', () => {
  const files = Object.fromEntries(Array.from({ length: MAX_HOLDERS + 1 }, (_, at) => [`${at}.py`, 'device = 1']));
  expect(explore(treeOf(files), 'Fix it\nThe device', []).total).toBe(MAX_HOLDERS + 1);
});

test("a script that ships the product comes after it, and a title's scope picks a folder", () => {
  const text = 'def flush(cache): pass';
  expect(pathsFor({ 'scripts/a.py': text, 'src/a.py': text }, 'Flush the cache')[0]).toBe('src/a.py');
  expect(pathsFor({ 'cache/a.py': text, 'web/a.py': text }, 'web: flush the cache')[0]).toBe('web/a.py');
});

test("a licence and imports are in no range, but a module's own comment is", () => {
  const rangesIn = (file, text) =>
    explore(treeOf({ [file]: text }), 'ledger', []).files[0].ranges.map((each) => [each.firstLine, each.lastLine]);
  const java =
    '/*\n * Copyright Ledger Inc.\n */\npackage ledger;\n\nimport ledger.Entry;\n\nclass Ledger {\n  void add() {}\n\n}\n';
  expect(rangesIn('Ledger.java', java)).toEqual([[8, 11]]);
  const python = `"""The ledger."""\nfrom ledger import (\n  entry,\n)\n${'\n'.repeat(40)}def add(): pass\n`;
  expect(rangesIn('a.py', python)).toEqual([[1, 1]]);
});

test('it says so when a test or a document is asked for and none matches', () => {
  expect(answerTo('Which tests cover bounce?')).toMatch(/^No test matches\.\nThe best 1 of 1 file/);
  expect(answerTo('Where is bounce documented?')).toMatch(/^No document matches\./);
});

test('a document that holds only a stray word of the task is left out', () => {
  const files = {
    'a.py': 'def rotate_session_key(): pass',
    'keys.md': 'Press a key.',
    'b.md': 'Rotate a session key.',
  };
  expect(explore(treeOf(files), 'Rotate the session key', []).others.map((file) => file.path)).toEqual(['b.md']);
});

test('a question for a document gets documents before settings, and the one that it names', () => {
  const files = { 'relay.yml': 'relay: relay', 'notes.md': 'Set up the relay.', 'README.md': 'Set up the relay, now.' };
  expect(pathsFor(files, 'Where is the relay documented?').at(-1)).toBe('relay.yml');
  expect(pathsFor(files, 'What does the README say of the relay?')[0]).toBe('README.md');
});

test('what a budget cuts from the lists is counted', () => {
  expect(answerTo('A discount coupon makes the total negative', 230)).toMatch(/\(\+\d ranges, \+1 call, \+\d files/);
});

test('it says when nothing matches, or nothing well', () => {
  expect(answerTo('How is it to the')).toMatch(/^Nothing matches well/);
  expect(answerTo('kubernetes ingress')).toMatch(/^No file matches/);
  expect(answerTo('Rotate the kubernetes ingress certificate amount')).toMatch(/^Nothing matches well/);
});

test('any text of up to 100 kB is answered within any budget, and a longer one is refused', () => {
  const word = fc.constantFrom(
    'discount',
    'total',
    'send',
    '```',
    '\n',
    '<!--',
    'shop/cart.py:5',
    '読む',
    '`Cart`',
    '### x',
  );
  fc.assert(
    fc.property(fc.array(word), fc.integer({ min: 500, max: 1200 }), (words, budget) => {
      expect(Buffer.byteLength(`${answerTo(`coupon ${words.join(' ')}`, budget)}\n[idx:12345678]`)).toBeLessThanOrEqual(
        budget,
      );
    }),
    { seed: 15 },
  );
  for (const filler of ['a', 'a.', '```', '<!--', '![', 'a/', 'word ', 'at a.', '10:00:00 INFO\n'])
    expect(firstFor(`apply_discount\n${filler.repeat(100_000 / filler.length)}`).path).toBe('shop/prices.py');
  expect(() => firstFor('a'.repeat(110_000))).toThrow('longer than 100 kB');
});

test('commits that are like the task lift their files, and the answer follows the history', async () => {
  const box = trusted({ 'a.py': 'def poll(queue): pass\n', 'b.py': 'def poll(queue): pass\n', 'c.py': 'x = 1\n' });
  const { git } = box;
  const server = await codeServer(box);
  const query = 'The queue starves its workers';
  const first = async () => (await server.ask('explore', { query })).split('\n')[1];
  expect(await first()).toBe('a.py');
  git('init', '-q');
  git('add', 'a.py', 'c.py');
  git('commit', '-qm', 'Start');
  git('add', 'b.py');
  git('commit', '-qm', 'Let no worker starve');
  expect(await first()).toBe('b.py');

  const answer = box.reliary(['explore'], { input: query }).stdout;
  fs.writeFileSync(path.join(box.project, '.reliary/history.json'), '{"damaged');
  expect(box.reliary(['explore', query]).stdout).toBe(answer);
  fs.rmSync(path.join(box.project, '.reliary/history.json'));
  fs.writeFileSync(path.join(box.base, 'outside'), 'mine');
  if (process.platform !== 'win32')
    fs.symlinkSync(path.join(box.base, 'outside'), path.join(box.project, '.reliary/history.json'));
  expect(box.reliary(['explore', '--explain', query]).stdout).toMatch(/^b\.py {2}\(text .*history /m);
  expect(fs.readFileSync(path.join(box.base, 'outside'), 'utf8')).toBe('mine');
  git('reset', '-q', 'HEAD~');
  expect(await first()).toBe('a.py');
});
