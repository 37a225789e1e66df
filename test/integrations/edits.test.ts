import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { editLargeJson } from '../../src/integrations/wiring/large-json.ts';
import { setInToml } from '../../src/integrations/wiring/toml-edit.ts';
import { appendInJsonc, removeFromJsonc, setInJsonc } from '../../src/workspace/scopes/jsonc-edit.ts';
import { parseJsonc } from '../../src/workspace/scopes/jsonc.ts';

const KEYS = ['mcp_servers', 'ours'];
const SEEDED = { seed: 8, numRuns: 150 };

const TOML_FORMS = [
  '',
  '# Top.\nmodel = "x" # why',
  'mcp_servers = { a = { command = "a" } } # inline\n',
  'mcp_servers.a.command = "a" # dotted\n[x]\ny = """\n[mcp_servers.ours]\n"""\n',
  '[mcp_servers]\n# Pairs.\na = { command = "a" }\n',
  '# About a.\n[mcp_servers."a"]\ncommand = "a"\n\n# About b.\n[[b]]\nc = 0xff\n# End.\n',
];

test('a TOML table is set, changed and removed in every layout, and all else stays', () => {
  const word = fc.string({ unit: 'grapheme', maxLength: 8 });
  const table = fc.record({ command: word, args: fc.array(word, { maxLength: 3 }) }, { noNullPrototype: true });
  fc.assert(
    fc.property(fc.constantFrom(...TOML_FORMS), table, table, (text, first, second) => {
      const changed = setInToml(setInToml(text, KEYS, first), KEYS, second);
      expect(parse(changed)).toEqual({ ...parse(text), mcp_servers: { ...parse(text).mcp_servers, ours: second } });
      expect(setInToml(changed, KEYS, undefined).trimEnd()).toBe(text.trimEnd());
    }),
    SEEDED,
  );
});

test('an item is added to and taken from a JSONC list in every layout, and comments stay', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', ' /* note */ ', ' // note\n');
  const items = fc.array(fc.tuple(gap, fc.constantFrom('1', '"a"', '{"b": [2]}'), gap), { maxLength: 3 });
  fc.assert(
    fc.property(items, gap, fc.boolean(), fc.constantFrom('new', { is: ['new'] }), (list, end, hasComma, item) => {
      const text = `{"list": [${list.map((each) => each.join('')).join(',')}${hasComma && list.length > 0 ? ',' : ''}${end}]}`;
      const added = appendInJsonc(text, ['list'], item);
      expect(parseJsonc(added).list).toEqual([...parseJsonc(text).list, item]);
      const removed = removeFromJsonc(added, ['list'], (each) => JSON.stringify(each).includes('new'));
      expect(parseJsonc(removed)).toEqual(parseJsonc(text));
      expect(removed.match(/note/g)).toEqual(text.match(/note/g));
    }),
    SEEDED,
  );
});

test.each([undefined, { command: 'new' }])(
  'an edit of a large file sees none of its bulk, and gives the same: %j',
  (entry) => {
    const history = Array.from({ length: 3000 }, () => ({ text: '$& ] }', servers: {} }));
    const text = `// Mine.\n${JSON.stringify({ a: history, servers: { ours: {} }, small: [1], b: { history } }, null, 2)}`;
    const edit = (each) => setInJsonc(each, ['servers', 'ours'], entry);
    const edited = editLargeJson(text, 'servers', (short) => {
      expect(short.length).toBeLessThan(300);
      return edit(short);
    });
    expect(edited === edit(text)).toBe(true);
  },
);
