// Lists, sets and maps, as the libraries of the languages make, fill and walk them.
import { spelt } from './instances.ts';
import type { Interpreter } from './interpreter.ts';
import { type List, list, routerValue, text, textOf, unknown, type Value } from './values.ts';

export const MAX_ITEMS = 20_000;

/** Whether a list's items are a part of a value. A list that held itself would have no end to walk to. */
function holds(value: Value, items: Value[]): boolean {
  const parts = new Set([value]);
  for (const part of parts) {
    if (part.is === 'list' && part.items === items) return true;
    const inner = part.is === 'list' ? [...part.items, ...part.keys.values()] : part.is === 'unknown' ? part.wraps : [];
    for (const each of inner ?? []) parts.add(each);
  }
  return false;
}

const asItemOf = ({ items }: List, value: Value): Value => (holds(value, items) ? unknown() : value);

/** Patterns that a branch adds to a list of routes are served only in that branch, wherever they were made. */
export function inThisBranch(run: Interpreter, value: Value): Value {
  if (run.branch === undefined || (value.is !== 'router' && value.is !== 'list')) return value;
  const [first] = run.routersIn(value, false);
  if (!first?.framework.listsRoutes || first.branch === run.branch || first.entries.length === 0) return value;
  const router = run.newRouter(first.framework);
  run.add(router, { prefix: '', mounted: value, site: first.entries[0].site });
  return value.is === 'list' ? list([routerValue(router)]) : routerValue(router);
}

const distinct = (items: Value[]): Value[] => [
  ...new Map(items.map((each) => [each.is === 'text' ? each.text : each, each])).values(),
];

/** `new Map()`, `new Set(all)`, `Array.from(all)` and `List.of(a, b)` */
export function makeCollection(name: string, args: Value[]): Value | undefined {
  const [first] = args;
  if (/^(?:List\.of|Arrays\.asList)$/.test(name)) return list(args);
  if (/^(?:(?:Linked|Concurrent)?Hash)?Map$/.test(name) && first === undefined)
    return { ...list([]), isOpen: true, map: name === 'Map' ? 'value first' : 'key first' };
  if (!/^(?:(?:(?:Linked)?Hash)?Set|(?:Array|Linked)List|Array\.from)$/.test(name) || args.length > 1) return undefined;
  if (first === undefined) return { ...list([]), isOpen: true };
  if (first.is !== 'list' || first.keys.size > 0) return undefined;
  return { ...list(name.endsWith('Set') ? distinct(first.items) : [...first.items]), isOpen: first.isOpen };
}

function onMap(run: Interpreter, word: string, map: List, [given, value]: Value[]): Value | undefined {
  const { keys, isOpen } = map;
  if (word === 'keys' || word === 'keySet') return { ...list([...keys.keys()].map(text)), isOpen };
  if (word === 'values') return { ...list([...keys.values()]), isOpen };
  if (word === 'entries') return { ...list([...keys].map(([key, each]) => list([text(key), each]))), isOpen };
  if (!/^(?:get|set|put|computeIfAbsent)$/.test(word) || given === undefined) return undefined;
  const key = textOf(spelt(run, given));
  const earlier = keys.get(key);
  if (word === 'get' || value === undefined || keys.size >= MAX_ITEMS) return earlier ?? unknown();
  if (word === 'computeIfAbsent') {
    if (earlier === undefined) keys.set(key, asItemOf(map, run.call(value, [given]) ?? unknown()));
    return keys.get(key);
  }
  // Both branches of "start a list, or add to the one that is there" are taken, so neither may undo the other.
  if (earlier?.is !== 'list' || (value.is === 'list' && value.items.length === 0 && value.keys.size > 0))
    keys.set(key, asItemOf(map, value));
  else if (value.is === 'list' && !holds(value, earlier.items))
    earlier.items = distinct([...earlier.items, ...value.items]).slice(0, MAX_ITEMS);
  return map;
}

export function onList(run: Interpreter, word: string, all: List, args: Value[]): Value | undefined {
  const { items, keys, isOpen } = all;
  const ofMap = all.map && onMap(run, word, all, args);
  if (ofMap) return ofMap;
  if ((/^(?:append|push|extend|insert)$/.test(word) || (word === 'add' && isOpen)) && items.length < MAX_ITEMS)
    items.push(...args.slice(word === 'insert' ? 1 : 0).map((each) => inThisBranch(run, asItemOf(all, each))));
  if (word === 'setdefault' && args.length > 1 && !keys.has(textOf(args[0])))
    keys.set(textOf(args[0]), asItemOf(all, args[1]));
  if (word === 'join') return text(items.map((each) => textOf(each)).join(textOf(args[0])));
  if (/^(?:items|freeze|iter|into_iter|stream|toList)$/.test(word)) return { ...list(items, keys), isOpen };
  // Routers that are joined into one answer what each of them does.
  if (/^(?:reduce|orElse|orElseThrow)$/.test(word) && items.length > 0 && items.every((each) => run.isRouter(each)))
    return all;
  if (!/^(?:forEach|each|each_pair|map|flatMap)$/.test(word) || run.functionIn(args[0]) === undefined) return undefined;
  const pairs = [...keys].map(([key, value]) => (all.map === 'value first' ? [value, text(key)] : [text(key), value]));
  const rounds = [...items.map((item) => [item]), ...pairs];
  return { ...list(rounds.map((round) => run.call(args[0], round)!)), isOpen };
}
