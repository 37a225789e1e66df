// The libraries that patch TOML drop the comments next to a table that they remove, so this edits by position.
// Only toml-eslint-parser gives positions. smol-toml reads the values: it is small enough for a hook to load.
import { parse } from 'smol-toml';
import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { type Data, isData } from '../../workspace/scopes/formats.ts';

type Keys = readonly (string | number)[];

const startsWith = (keys: Keys, prefix: Keys) => prefix.every((key, index) => keys[index] === key);
const splice = (text: string, [start, end]: readonly number[], insert = '') =>
  text.slice(0, start) + insert + text.slice(end);
const lineEnd = (text: string, offset: number) => `${text}\n`.indexOf('\n', offset);
const keyText = (key: string) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
const pairText = ([key, value]: [string, unknown]) => `${keyText(key)} = ${inline(value)}`;

const pairsOf = (data: Data) =>
  Object.entries(data)
    .filter(([, value]) => value !== undefined)
    .map(pairText);

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  return isData(value) ? `{ ${pairsOf(value).join(', ')} }` : JSON.stringify(value);
}

/** Every table and every pair outside braces, with its full key. */
function itemsOf(text: string) {
  const pairAt = (table: Keys) => (node: AST.TOMLKeyValue) => ({
    node,
    keys: [...table, ...getStaticTOMLValue(node.key)],
  });
  return parseTOML(text).body[0].body.flatMap((node): { node: AST.TOMLTable | AST.TOMLKeyValue; keys: Keys }[] =>
    node.type === 'TOMLTable'
      ? [{ node, keys: node.resolvedKey }, ...node.body.map(pairAt(node.resolvedKey))]
      : [pairAt([])(node)],
  );
}

function remove(text: string, keys: Keys): string {
  const item = itemsOf(text).find((each) => startsWith(each.keys, keys));
  if (!item) return text;
  const [start, end] = item.node.range;
  const lead = item.node.type === 'TOMLTable' ? /\n?\n[ \t]*$/ : /\n[ \t]*$/;
  const before = text.slice(0, start).replace(lead, '');
  return remove(before + text.slice(lineEnd(text, end) + (before === '' ? 1 : 0)), keys);
}

function setField(text: string, keys: string[], [name, value]: [string, unknown]): string {
  if (value === undefined) return remove(text, [...keys, name]);
  const items = itemsOf(text).filter((each) => startsWith(each.keys, keys));
  const pair = items.find((each) => each.keys.length === keys.length + 1 && each.keys.at(-1) === name)?.node;
  if (pair?.type === 'TOMLKeyValue') return splice(text, pair.value.range, inline(value));
  const end = lineEnd(text, items.find((each) => each.keys.length === keys.length)!.node.range[1]);
  return splice(text, [end, end], `\n${pairText([name, value])}`);
}

/** Sets the table `[parent.name]` in TOML text with plain line feeds, or with undefined removes it or a field. */
export function setInToml(text: string, keys: string[], table: Data | undefined): string {
  const [parent, name] = keys;
  const siblings = (parse(text)[parent] ?? {}) as Record<string, Data>;
  const itemAt = (wanted: Keys) => itemsOf(text).find((each) => each.keys.join('\n') === wanted.join('\n'))?.node;
  const holder = itemAt([parent]);
  if (holder?.type === 'TOMLKeyValue') {
    return splice(text, holder.value.range, inline({ ...siblings, [name]: table }));
  }
  if (!table) return remove(text, keys);
  if (itemAt(keys)?.type === 'TOMLTable') {
    return Object.entries(table)
      .filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(siblings[name][field]))
      .reduce((edited, field) => setField(edited, keys, field), text);
  }
  const rest = remove(text, keys);
  const lines = [`[${keys.map(keyText).join('.')}]`, ...pairsOf(table)];
  return `${rest}${rest === '' ? '' : rest.endsWith('\n') ? '\n' : '\n\n'}${lines.join('\n')}\n`;
}
