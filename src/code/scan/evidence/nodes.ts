// The file's graph of evidence. Equal nodes are one node, so a chain that is written often is bound once.
import { Literal, Op } from '../format.ts';
import { keepName } from '../lex/names.ts';

const FIRST_SLOTS = 1024;

/** Three cells for each node, from node 1. */
export let nodes = new Int32Array(FIRST_SLOTS * 3);
export let nodeCount = 0;
let slots = new Int32Array(FIRST_SLOTS);

export function resetNodes(): void {
  if (slots.length > FIRST_SLOTS) slots = new Int32Array(FIRST_SLOTS);
  else if (nodeCount > 0) slots.fill(0);
  nodeCount = 0;
}

function slotOf(op: Op, a: number, b: number): number {
  const mask = slots.length - 1;
  const hash = Math.imul(Math.imul(a, 0x9e3779b1) ^ ((b << 5) + op), 0x85ebca6b);
  for (let slot = (hash >>> 12) & mask; ; slot = (slot + 1) & mask) {
    const at = slots[slot] * 3;
    if (at === 0 || (nodes[at] === op && nodes[at + 1] === a && nodes[at + 2] === b)) return slot;
  }
}

function grow(): void {
  slots = new Int32Array(slots.length * 4);
  if (nodes.length < slots.length * 3) {
    const before = nodes;
    (nodes = new Int32Array(slots.length * 3)).set(before);
  }
  for (let each = 1; each <= nodeCount; each++)
    slots[slotOf(nodes[each * 3], nodes[each * 3 + 1], nodes[each * 3 + 2])] = each;
}

export function node(op: Op, a: number, b: number): number {
  if (op === Op.Unknown) return 0;
  const slot = slotOf(op, a, b);
  if (slots[slot] !== 0) return slots[slot];
  const added = (slots[slot] = ++nodeCount);
  nodes[added * 3] = op;
  nodes[added * 3 + 1] = a;
  nodes[added * 3 + 2] = b;
  if (added * 2 > slots.length) grow();
  return added;
}

export const opOf = (each: number): Op => (each === 0 ? Op.Unknown : nodes[each * 3]);

/** Stands for the absent value while evidence is built. It adds nothing to a choice, and is never stored. */
export const NOTHING = -1;
/** What may be stored for a node. */
export const known = (each: number): number => (each === NOTHING ? 0 : each);

// Nothing is known of a part of the unknown.
export const builtin = (literal = Literal.Other): number => node(Op.Builtin, literal, 0);
export const untyped = (): number => node(Op.Untyped, 0, 0);
export const sequence = (held: number): number => node(Op.Sequence, known(held), 0);
const partBy = (op: Op, whole: number, place = 0): number =>
  whole <= 0 ? 0 : opOf(whole) === Op.Untyped ? whole : node(op, whole, place);
export const member = (base: number, name: number): number => partBy(Op.Member, base, keepName(name));
export const element = (whole: number): number => partBy(Op.Element, whole);
export const item = (whole: number): number => partBy(Op.Item, whole);
export const unwrap = (whole: number): number => partBy(Op.Unwrap, whole);
export const operated = (left: number): number => partBy(Op.Operated, left);
export const parts = (maker: number): number => partBy(Op.Parts, maker);
export const result = (callee: number): number => partBy(Op.Result, callee);
export const parameterOf = (callee: number, place: number): number => partBy(Op.Parameter, callee, place);
export const position = (whole: number, place: number): number => partBy(Op.Position, whole, place);

export function either(a: number, b: number): number {
  if (a === NOTHING || a === b) return b;
  return b === NOTHING ? a : node(Op.Either, a, b);
}

export function orElse(a: number, b: number): number {
  if (a <= 0 || opOf(a) === Op.Untyped) return known(b);
  return b > 0 ? node(Op.Else, a, b) : a;
}

export function list(items: number[]): number {
  return items.reduceRight((rest, each) => node(Op.List, known(each), rest), 0);
}
