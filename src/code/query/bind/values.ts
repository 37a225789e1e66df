// What a piece of evidence turns out to stand for.
import type { Definition, FileFacts } from '../../scan/facts.ts';

/** Definitions that a name or a path means, before it is known whether they are called, read or used as a type. */
export interface Symbols {
  is: 'symbols';
  definitions: Definition[];
  /** For members: the value that they were reached through, and that value as the type which declares them. */
  receiver?: Instance;
  holder?: Instance;
  typeArguments?: Value[];
}

/** A value of one of the project's types. */
export interface Instance {
  is: 'instance';
  type: Definition;
  typeArguments: Value[];
  /** It is the receiver of a method, and so has the type of whatever the method is called on. */
  isSelf?: boolean;
}

export interface Module {
  is: 'module';
  /** As it was imported. */
  path: string;
  /** The project's files and folders that it is, without endings. None for a library. */
  places: string[];
  importer: FileFacts;
}

/** Something of a library or of the language itself. */
export interface Foreign {
  is: 'foreign';
  name: string;
  /** What it holds. */
  typeArguments: Value[];
  /** For a member, what it is a member of. */
  of?: Value;
}

export type Value =
  | Symbols
  | Instance
  | Module
  | Foreign
  | { is: 'unknown' }
  | { is: 'function'; result: Value; parameters: Value[] }
  | { is: 'list' | 'either' | 'both'; items: Value[] }
  | { is: 'parameter'; position: number; bound: Value };

export const UNKNOWN: Value = { is: 'unknown' };
const MAX_ALTERNATIVES = 12;

export const foreign = (name: string, typeArguments: Value[] = [], of?: Value): Foreign => ({
  is: 'foreign',
  name,
  typeArguments,
  of,
});
export const instance = (type: Definition, typeArguments: Value[] = []): Instance => ({
  is: 'instance',
  type,
  typeArguments,
});
export const symbols = (definitions: Definition[]): Symbols => ({ is: 'symbols', definitions });
export const BUILTIN = foreign('');

function isEqual(a: Value, b: Value): boolean {
  return a === b || (a.is === 'instance' && b.is === 'instance' && a.type === b.type);
}

export function anyOf(options: Value[]): Value {
  if (options.length === 1) return options[0];
  const items: Value[] = [];
  for (const option of options.flatMap((each) => (each.is === 'either' ? each.items : [each]))) {
    if (!items.some((item) => isEqual(item, option))) items.push(option);
  }
  if (items.length > MAX_ALTERNATIVES) items.splice(MAX_ALTERNATIVES, Infinity, UNKNOWN);
  return items.length > 1 ? { is: 'either', items } : (items[0] ?? UNKNOWN);
}

/** A member's declared type, as it is for one receiver. */
export function substitute(value: Value, holder: Instance | undefined, receiver: Instance | undefined): Value {
  const inner = (each: Value): Value => substitute(each, holder, receiver);
  switch (value.is) {
    case 'parameter': {
      const given = holder?.typeArguments[value.position];
      return given === undefined || given.is === 'unknown' ? (holder?.isSelf ? value : value.bound) : given;
    }
    case 'instance':
      if (value.isSelf && receiver !== undefined) return receiver;
      return value.typeArguments.length === 0 ? value : { ...value, typeArguments: value.typeArguments.map(inner) };
    case 'foreign':
      return value.typeArguments.length === 0 ? value : { ...value, typeArguments: value.typeArguments.map(inner) };
    case 'function':
      return { is: 'function', result: inner(value.result), parameters: value.parameters.map(inner) };
    case 'list':
    case 'either':
    case 'both':
      return { is: value.is, items: value.items.map(inner) };
    default:
      return value;
  }
}
