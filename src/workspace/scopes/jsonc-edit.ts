// The library's own `modify` drops the comments around a removed property and breaks on a trailing comma.
import { createScanner, findNodeAtLocation, getNodeValue, type JSONPath, type Node, parseTree } from 'jsonc-parser';
import { isData } from './formats.ts';

const splice = (text: string, start: number, end: number, insert = '') =>
  text.slice(0, start) + insert + text.slice(end);
export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const endOf = (node: Node) => node.offset + node.length;
const lineStart = (text: string, offset: number) => text.lastIndexOf('\n', offset - 1) + 1;
const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))![0];
const treeOf = (text: string) => parseTree(text, [], { allowTrailingComma: true, allowEmptyContent: true });
const stepOf = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
const nested = (keys: string[], value: unknown) => keys.reduceRight((inner, key) => ({ [key]: inner }), value);

/** Of two properties with one name, the last counts. */
function propertyOf(object: Node, key: string): Node | undefined {
  return object.children!.findLast((property) => property.children![0].value === key);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Lists of plain values stay on one line, as people write `args`. */
function render(value: unknown, indent: string, step: string): string {
  if (Array.isArray(value) && value.some(isData)) {
    return `[\n${value.map((item) => indent + step + render(item, indent + step, step)).join(',\n')}\n${indent}]`;
  }
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(', ')}]`;
  if (!isData(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  const lines = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${indent}${step}${JSON.stringify(key)}: ${render(item, indent + step, step)}`);
  return `{\n${lines.join(',\n')}\n${indent}}`;
}

/** Adds to the end of an object or, without names, of a list. */
function insertProperties(
  text: string,
  object: Node,
  properties: [string | undefined, unknown][],
  step: string,
): string {
  if (properties.length === 0) return text;
  const last = object.children!.at(-1);
  const close = endOf(object) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const hasTrailingComma = last && commaAfter(text, last) !== undefined;
  const closesOnOwnLine = text.slice(at, close).includes('\n');
  const outer = indentAt(text, object.offset);
  const indent = last && lineStart(text, last.offset) > object.offset ? indentAt(text, last.offset) : outer + step;
  const staysInline = last && !closesOnOwnLine && !properties.some(([, value]) => isData(value));
  const gap = staysInline ? ' ' : `\n${indent}`;
  const lines = properties.map(
    ([key, value]) => gap + (key === undefined ? '' : `${JSON.stringify(key)}: `) + render(value, indent, step),
  );
  const addition = lines.join(',') + (hasTrailingComma ? ',' : '');
  const inserted =
    staysInline || closesOnOwnLine ? splice(text, at, at, addition) : splice(text, at, close, `${addition}\n${outer}`);
  return last && !hasTrailingComma ? splice(inserted, endOf(last), endOf(last), ',') : inserted;
}

function removeProperty(text: string, object: Node, property: Node): string {
  const comma = commaAfter(text, property);
  const previous = object.children![object.children!.indexOf(property) - 1];
  const after = (comma === undefined ? text : splice(text, comma, comma + 1)).slice(endOf(property));
  let before = text.slice(0, property.offset);
  if (comma === undefined && previous)
    before = splice(before, commaAfter(text, previous)!, commaAfter(text, previous)! + 1);
  if (
    /^[ \t]*\n/.test(after) &&
    indentAt(before, before.length).length === before.length - lineStart(before, before.length)
  ) {
    return before.slice(0, lineStart(before, before.length) - 1) + after.replace(/^[ \t]*/, '');
  }
  if (comma === undefined && previous) return before.replace(/(?<=\S) +$/, '') + after;
  return before + after.replace(/^[ \t]*(?=\S)/, '');
}

/**
 * Sets the value at `keys` in JSONC text with plain line feeds, or with undefined removes it.
 * Only what differs is touched, so comments, order and layout stay.
 */
export function setInJsonc(text: string, keys: string[], value: unknown): string {
  let node = treeOf(text);
  if (!node)
    return value === undefined ? text : `${text.trimEnd()}\n${render(nested(keys, value), '', '  ')}\n`.trimStart();
  const step = stepOf(text);
  let depth = 0;
  for (; depth < keys.length && node.type === 'object'; depth++) {
    const property = propertyOf(node, keys[depth]);
    if (!property) {
      return value === undefined
        ? text
        : insertProperties(text, node, [[keys[depth], nested(keys.slice(depth + 1), value)]], step);
    }
    if (value === undefined && depth === keys.length - 1) {
      return setInJsonc(removeProperty(text, node, property), keys, undefined); // The name may stand twice.
    }
    node = property.children![1];
  }
  const [current, wanted] = [getNodeValue(node), nested(keys.slice(depth), value)];
  if (value === undefined || isSame(current, wanted)) return text;
  if (!isData(current) || !isData(wanted)) {
    return splice(text, node.offset, endOf(node), render(wanted, indentAt(text, node.offset), step));
  }
  const added = Object.entries(wanted).filter(([name, item]) => item !== undefined && !Object.hasOwn(current, name));
  const wantedOf = (name: string) => (Object.hasOwn(wanted, name) ? wanted[name] : undefined);
  return Object.keys(current)
    .filter((name) => !isSame(current[name], wantedOf(name)))
    .reduce(
      (edited, name) => setInJsonc(edited, [...keys, name], wantedOf(name)),
      insertProperties(text, node, added, step),
    );
}

function listAt(text: string, keys: JSONPath): Node | undefined {
  const tree = treeOf(text);
  const node = tree && findNodeAtLocation(tree, keys);
  return node?.type === 'array' ? node : undefined;
}

/** Adds an item to the list at `keys`, which is made if there is none. */
export function appendInJsonc(text: string, keys: string[], item: unknown): string {
  const list = listAt(text, keys);
  return list ? insertProperties(text, list, [[undefined, item]], stepOf(text)) : setInJsonc(text, keys, [item]);
}

/** Takes the items that `isUnwanted` picks from the list at `keys`. */
export function removeFromJsonc(text: string, keys: JSONPath, isUnwanted: (item: unknown) => boolean): string {
  const list = listAt(text, keys);
  const item = list?.children!.findLast((each) => isUnwanted(getNodeValue(each)));
  return item ? removeFromJsonc(removeProperty(text, list!, item), keys, isUnwanted) : text;
}
