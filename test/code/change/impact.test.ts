import { expect, test } from 'vitest';
import { findImpact, findRisk } from '../../../src/code/change/impact/impact.ts';
import { renderImpact } from '../../../src/code/report/impact.ts';
import { asFlag } from '../../../src/code/report/sites.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { codeServer, trusted } from '../../support/code-server.ts';

const snapshot = (files: Record<string, string>) =>
  snapshotOf(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
const users = (count: number, source = 'from core import rate\ndef use():\n    rate()') =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`user${at}.py`, source]));
const CORE = { 'core.py': 'def rate():\n    pass\n' };

const SHOP = {
  'tax.py': 'def rate():\n    return 1\n\nclass Table:\n    def get(self):\n        pass\n',
  'cart.py': 'from tax import rate\ndef total():\n    return rate()\ndef other(x):\n    return x.get() + {}.get(1)\n',
  'pay.py': 'from cart import total\ndef pay():\n    return total()\n',
  'tests/test_pay.py': 'from pay import pay\ndef test_pay():\n    pay()\n',
  'tests/test_else.py': 'def test_else():\n    pass\n',
};

test.each([
  [0, 'low'],
  [1, 'moderate'],
  [5, 'moderate'],
  [6, 'high'],
])('with %i using files the impact is %s', (count, verdict) => {
  const files = { ...CORE, ...users(count), 'test_core.py': 'from core import rate\nrate()' };
  expect(findImpact(snapshot(files), { name: 'rate' })).toMatchObject({
    verdict,
    sureFiles: count,
    tests: { total: 1 },
  });
});

test('uncertain uses are marked, and never make the verdict high or low', () => {
  const files = { 'a.py': 'class T:\n    def get(self):\n        pass', ...users(7, 'def use(x):\n    x.get()') };
  const impact = findImpact(snapshot(files), { name: 'get' });
  expect(impact).toMatchObject({ verdict: 'moderate', sureFiles: 0, direct: { files: 7 } });
  expect(impact.direct.items.some(({ sure }) => sure)).toBe(false);
});

test('users are followed through values and cycles, but not through an uncertain second step', () => {
  const files = {
    'a.js': `function leaf() {}
function ping() { pong(); later(leaf); }
function pong() { ping(); }
class Box { get() { pong(); } }
function blind(x) { x.get(); }
function far() { blind(); }
module.exports = { leaf };`,
  };
  const { direct, indirect } = findImpact(snapshot(files), { name: 'leaf' });
  expect(direct.items.map((site) => site.in)).toEqual(['ping']);
  expect(indirect.items.map(({ name, sure }) => [name, sure])).toEqual([
    ['pong', true],
    ['Box.get', true],
    ['blind', false],
  ]);
});

test('a search that is cut says so', () => {
  expect(findImpact(snapshot(SHOP), { name: 'rate', depth: 2 })).toMatchObject({ cutBy: 'depth', tests: { total: 0 } });
  const crowd = {
    ...users(2600, 'from core import mid\nmid()'),
    'core.py': 'def rate():\n    pass\ndef mid():\n    rate()',
  };
  expect(findImpact(snapshot(crowd), { name: 'rate' })).toMatchObject({ cutBy: 'size', direct: { total: 1 } });
});

test('a name that a crowd uses is judged by a sample, but only if that settles the verdict', () => {
  const crowd = snapshot({ ...CORE, ...users(2600), 'other.py': 'def rate():\n    pass' });
  const sampled = findImpact(crowd, { name: 'core.rate' });
  expect(sampled).toMatchObject({ verdict: 'high', sample: { read: 60, holders: 2602 } });
  expect(renderImpact(sampled, asFlag)).toContain('of a sample of 60 files; 2602 hold the name');
  expect(findImpact(crowd, { name: 'core.rate', limit: 1 }).direct.files).toBe(2600);
  const rare = findImpact(crowd, { name: 'other.rate' });
  expect([rare.verdict, rare.sample]).toEqual(['low', undefined]);
});

test('the risk of a file rises with its users, and with open ends that no test covers', () => {
  const verdict = (files: Record<string, string>) => findRisk(snapshot(files), 'core.py', {}).verdict;
  const messy = { 'core.py': CORE['core.py'] + '# TODO\n'.repeat(5) };
  expect([CORE, { ...CORE, ...users(1) }, { ...CORE, ...users(6) }].map(verdict)).toEqual(['low', 'moderate', 'high']);
  expect([messy, { ...messy, ...users(1) }].map(verdict)).toEqual(['moderate', 'high']);
  expect(verdict({ ...messy, ...users(1), 'test_a.py': 'from user0 import use\nuse()' })).toBe('moderate');
});

const DEPENDENTS = `1 direct use in 1 file
cart.py
  3 total
1 indirect user in 1 file
pay.py
  3 pay via total
1 test file
  tests/test_pay.py (3 steps)
[idx:`;

test('the commands give a verdict with its reasons, and name what they cannot find', () => {
  const box = trusted({ ...SHOP, 'notes.md': 'x' });
  expect(box.reliary(['impact', 'rate']).stdout).toContain(
    `Impact of rate: moderate (used in 1 file outside tests; reached by 1 test file; exported, so other projects may use it)
function rate tax.py:1-2
${DEPENDENTS}`,
  );
  expect(box.reliary(['risk', 'pay.py']).stdout).toContain(
    'Risk of editing pay.py: Low (surely used in no other file outside tests; reached by 1 test file; 3 lines, 1 definition, 0 TODOs)',
  );
  expect(JSON.parse(box.reliary(['risk', 'tax.py', '--json']).stdout)).toMatchObject({
    verdict: 'moderate',
    mostUsed: [{ name: 'rate', uses: 1 }],
  });
  expect(box.reliary(['impact', 'ratte']).stdout).toContain('No definition of ratte. Nearest: rate');
  expect(box.reliary(['risk', 'lib/tax.py'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean tax.py?'),
  });
  expect(box.reliary(['risk', 'notes.md'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('notes.md is not code'),
  });
});

test('the full menu lists the tools', async () => {
  const server = await codeServer(trusted(SHOP), { env: { RELIARY_FULL_MENU: '1' } });
  const { tools } = await server.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['reliary_impact', 'reliary_test_plan']));
  expect(await server.ask('impact', { name: 'rate', anchor_file: 'cart.py', anchor_line: 3 })).toContain(DEPENDENTS);
  expect(await server.ask('test_plan', { files: ['cart.py'] })).toContain('python -m pytest tests/test_pay.py\n');
});

test('a constructor that only `super(…)` calls has that as its dependent', () => {
  const files = {
    'a.ts': 'export class A { constructor(a) {} }',
    'b.ts': "import { A } from './a';\nclass B extends A { constructor() { super(1); } }",
  };
  expect(findImpact(snapshot(files), { name: 'A.constructor' })).toMatchObject({ sureFiles: 1, direct: { files: 1 } });
});
