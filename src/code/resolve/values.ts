// What a piece of evidence turns out to stand for.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { OF_FUNCTION } from '../scan/format.ts';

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
  /** It is a value, rather than a module or a type. */
  isValue?: boolean;
  /** For a member, the project's type that inherits it. */
  inheritedBy?: Definition;
}

export type Value =
  | Symbols
  | Instance
  | Module
  | Foreign
  | { is: 'unknown' }
  | { is: 'record'; entry: (name: string) => Value }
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

/** What a member was reached through, which its declared types may depend on. */
export type Context = Pick<Symbols, 'holder' | 'receiver' | 'typeArguments'>;

/** A declared type, as it is in one context. */
export function substitute(value: Value, context: Context): Value {
  const inner = (each: Value): Value => substitute(each, context);
  switch (value.is) {
    case 'parameter': {
      const { holder, typeArguments } = context;
      const isOwn = value.position >= OF_FUNCTION;
      const given = isOwn ? typeArguments?.[value.position - OF_FUNCTION] : holder?.typeArguments[value.position];
      if (given !== undefined && given.is !== 'unknown') return given;
      return holder?.isSelf && !isOwn ? value : value.bound;
    }
    case 'instance':
      if (value.isSelf && context.receiver !== undefined) return context.receiver;
      return value.typeArguments.length === 0 ? value : { ...value, typeArguments: value.typeArguments.map(inner) };
    case 'foreign':
      return value.typeArguments.length === 0 ? value : { ...value, typeArguments: value.typeArguments.map(inner) };
    case 'record':
      return { is: 'record', entry: (name) => inner(value.entry(name)) };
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

/** The type arguments that a function must have been given, for its `declared` result to be `actual`. */
export function inferTypeArguments(declared: Value, actual: Value | undefined, found: Value[] = []): Value[] {
  if (actual === undefined) return found;
  if (declared.is === 'parameter' && declared.position >= OF_FUNCTION)
    found[declared.position - OF_FUNCTION] ??= actual;
  if ((declared.is === 'instance' || declared.is === 'foreign') && actual.is === declared.is) {
    declared.typeArguments.forEach((each, index) => inferTypeArguments(each, actual.typeArguments[index], found));
  }
  return found;
}
