import { expect, test } from 'vitest';
import { codeServer, trusted } from '../../support/code-server.ts';

const total = (name, list, sum, extra = '') => `export function ${name}(${list}: Item[], limit: number) {
  let ${sum} = 0;
  for (const item of ${list}) {
    if (item.price > limit && !item.isFree) ${sum} += item.price * item.count;${extra}
  }
  return Math.round(${sum} / 100);
}
`;
const FILES = {
  'cart.ts': total('cartTotal', 'items', 'sum'),
  'copy.ts': `// The same.\n${total('copied', 'items', 'sum')}`,
  'renamed.ts': total('invoiceTotal', 'rows', 'amount').replaceAll('item', 'row').replaceAll('price', 'cost'),
  'grown.ts': total('grown', 'items', 'sum', '\n    else log(item.name);'),
  'other.ts':
    "export function greet(name: string) {\n  console.log(`hello ${name}`);\n  return fetch('/x').then((reply) => reply.json());\n}\n",
  'shapes.py':
    'class A:\n    def area(self):\n        return 1\n\n\nclass B:\n    def area(self):\n        return 2\n\n\nB().area()\n',
};

test('goto_def and similar are listed on request, and callable anyway', async () => {
  const box = trusted(FILES);
  const [usual, full] = await Promise.all([codeServer(box), codeServer(box, { env: { RELIARY_FULL_MENU: '1' } })]);
  const listed = async ({ client }) =>
    (await client.listTools()).tools.map(({ name }) => name).filter((name) => /goto_def|similar/.test(name));
  expect(await listed(usual)).toEqual([]);
  expect(await listed(full)).toEqual(['reliary_goto_def', 'reliary_similar']);
  expect(await usual.ask('goto_def', { name: 'area' })).toMatch(/^2 definitions/);
  expect(await usual.ask('goto_def', { name: 'area', anchor_file: 'shapes.py', anchor_line: 11 })).toMatch(
    /^1 definition of area\nshapes\.py\n {2}7-8 method B\.area\n/,
  );
});

test('similar finds copies, renamed and changed ones too, and nothing else', async () => {
  const box = trusted(FILES);
  const { ask } = await codeServer(box);
  const [title, first, ...rest] = (await ask('similar', { name: 'cartTotal' })).split('\n').slice(0, -1);
  expect([title, first]).toEqual([
    '3 near clones of function cartTotal cart.ts:1-7',
    '  100% function copied copy.ts:2-8',
  ]);
  expect(rest.map((row) => row.split(' ')[4]).sort()).toEqual(['grown', 'invoiceTotal']);
  expect(await ask('similar', { name: 'cartTotal', limit: 1 })).toContain('(+2 more; raise limit)');
  expect(await ask('similar', { name: 'greet' })).toMatch(/^No near clones/);
  expect(await ask('similar', { name: 'area' })).toMatch(/^2 definitions are named area; pick one/);
  expect(await ask('similar', { name: 'cartTotl' })).toContain('Nearest: cartTotal');
  box.write({ 'copy.ts': 'export function copied() {}\n' });
  expect(await ask('similar', { name: 'cartTotal' })).toMatch(/^2 near clones/);
});
