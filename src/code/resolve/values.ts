// What a piece of evidence turns out to stand for.
import { folderOf, lastPart } from '../paths.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Literal, OF_FUNCTION } from '../scan/format.ts';

/** Definitions that a name or a path means, before it is known whether they are called, read or used as a type. */
export interface Symbols {
  is: 'symbols';
  definitions: Definition[];
  /** For members: the value that they were reached through, and that value as the type which declares them. */
  receiver?: Instance;
  holder?: Instance;
  typeArguments?: Value[];
  /** For functions that are called as methods of their first parameter: that argument. */
  extended?: Value;
  /** It is one of the definitions, and the evidence does not say which. */
  isAmbiguous?: boolean;
  /** Overloads that suit the call less well, as far as the evidence shows. */
  passedOver?: Definition[];
  /** What a call means if none of these takes its arguments: an inherited overload, or an extension. */
  further?: () => Value | undefined;
  /** For a field that is only assigned to: the library's declaration of it, which gives its type. */
  typedBy?: Value;
  /** They are reached under a name that a framework derives from theirs. */
  isDerived?: boolean;
  /** The value's own type lacks it, and a subtype has it. */
  isNarrowed?: boolean;
  /** It may be a library's instead. */
  isDoubtful?: boolean;
}

/** A value of one of the project's types. */
export interface Instance {
  is: 'instance';
  type: Definition;
  typeArguments: Value[];
  /** It is the receiver of a method, and so has the type of whatever the method is called on. */
  isSelf?: boolean;
  isConst?: boolean;
  /** For a type that is written in place: what fills in the type parameters around it, innermost first. */
  captured?: Context[];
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
  /** For a function: one of the project's types may have been handed to it. */
  isGivenOurs?: boolean;
  /** It is written as a literal. */
  literal?: Literal;
}

export interface FunctionValue {
  is: 'function';
  result: Value;
  parameters: Value[];
  /** For a library's function: its own type arguments, as far as they are known. */
  typeArguments?: Value[];
}

export interface Unknown {
  is: 'unknown';
  /** It has no declared type. It may be anything at run time, but it gives no meaning to a literal's keys. */
  isUntyped?: boolean;
  /** It is the value of a member that is known to be no definition, such as an entry of a local object. */
  isSettled?: boolean;
}

export type Value =
  | Symbols
  | Instance
  | Module
  | Foreign
  | Unknown
  | FunctionValue
  | { is: 'record'; entry: (name: string) => Value | undefined }
  | { is: 'list' | 'either' | 'both'; items: Value[]; names?: string[] }
  | { is: 'parameter'; position: number; bound: Value };

export const UNKNOWN: Value = { is: 'unknown' };
export const UNTYPED: Value = { is: 'unknown', isUntyped: true };
export const SETTLED: Value = { is: 'unknown', isSettled: true };
/** Added to the position of a type parameter of a library's function. */
export const OF_LIBRARY = 2 * OF_FUNCTION;
const MAX_ALTERNATIVES = 32;

// These have every field, since V8 copies objects quickly only where it meets few shapes.
export const foreign = (name: string, typeArguments: Value[] = [], of?: Value): Foreign => ({
  is: 'foreign',
  name,
  typeArguments,
  of,
  isValue: false,
  inheritedBy: undefined,
  isGivenOurs: false,
  literal: undefined,
});
export const instance = (type: Definition, typeArguments: Value[] = []): Instance => ({
  is: 'instance',
  type,
  typeArguments,
  isSelf: false,
  isConst: undefined,
  captured: undefined,
});
export const symbols = (definitions: Definition[]): Symbols => ({ is: 'symbols', definitions });
/** A value of a library's type. The empty name is that of a built-in sequence or, with no arguments, of anything else. */
export const foreignValue = (name: string, typeArguments: Value[] = []): Foreign => ({
  ...foreign(name, typeArguments),
  isValue: true,
});
export const BUILTIN = foreignValue('');

/** A library's module goes by its last name, like anything else of a library. A type before that name is its owner. */
export function asForeign(value: Value): Value {
  if (value.is !== 'module' || value.places.length > 0) return value;
  const owner = lastPart(folderOf(value.path));
  return foreign(lastPart(value.path), [], /^[A-Z]/.test(owner) ? foreign(owner) : undefined);
}

/** What reading a member gives, where that member is no definition. */
export const settled = (value: Value): Value =>
  value.is === 'unknown' ? SETTLED : value.is === 'either' ? anyOf(value.items.map(settled)) : value;

/** Whether one of the project's types may be in it. */
export function holdsOurs(value: Value): boolean {
  switch (value.is) {
    case 'foreign':
      return (
        value.typeArguments.some(holdsOurs) ||
        Boolean(value.isGivenOurs) ||
        (value.of !== undefined && holdsOurs(value.of))
      );
    case 'function':
      return holdsOurs(value.result) || value.parameters.some(holdsOurs);
    case 'list':
    case 'either':
    case 'both':
      return value.items.some(holdsOurs);
    case 'module':
      return value.places.length > 0;
    case 'unknown':
      return !value.isUntyped;
    default:
      return true;
  }
}

function isEqual(a: Value, b: Value): boolean {
  if (a.is === 'instance' && b.is === 'instance') return a.type === b.type && a.typeArguments.length === 0;
  if (a.is === 'symbols' && b.is === 'symbols')
    return a.definitions === b.definitions && a.holder?.typeArguments.length === 0;
  return a === b || (a.is === 'foreign' && b.is === 'foreign' && a.name === b.name && !holdsOurs(a) && !holdsOurs(b));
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
export interface Context extends Pick<Symbols, 'holder' | 'receiver' | 'typeArguments'> {
  /** The type arguments are those of a library's function, and no other parameter is filled in. */
  isLibrary?: boolean;
}

const isOnlyForeign = (value: Value): boolean =>
  value.is === 'both' ? value.items.every(isOnlyForeign) : value.is === 'foreign';

function argumentFor(parameter: Value & { is: 'parameter' }, { holder, typeArguments, isLibrary }: Context): Value {
  const { position, bound } = parameter;
  if (Boolean(isLibrary) !== position >= OF_LIBRARY) return parameter;
  const isOwn = position >= OF_FUNCTION;
  const given = isOwn ? typeArguments?.[position % OF_FUNCTION] : holder?.typeArguments[position];
  if (given !== undefined && given.is !== 'unknown') return given;
  if (holder?.type.isInlineType && given === undefined) return (holder.captured ?? []).reduce(substitute, parameter);
  if (holder?.isSelf && !isOwn) return parameter;
  // Any of the project's types may have a library's traits, so `T: Send` says nothing of what was not inferred.
  if (holder?.type.file.language.entries?.implementsInBlocks && !isOwn && isOnlyForeign(bound)) return UNKNOWN;
  if (bound.is !== 'unknown') return isLibrary ? substitute(bound, { typeArguments, isLibrary }) : bound;
  // Nothing gave the function this argument, so it takes what it is handed.
  return given ?? (isOwn && typeArguments !== undefined ? UNTYPED : UNKNOWN);
}

const MAX_CAPTURED = 6;

/** A declared type, as it is in one context. */
export function substitute(value: Value, context: Context): Value {
  const inner = (each: Value): Value => substitute(each, context);
  switch (value.is) {
    case 'parameter':
      return argumentFor(value, context);
    case 'instance': {
      if (value.isSelf && context.receiver !== undefined) return context.receiver;
      const { type, captured = [], typeArguments } = value;
      const fillsIn = context.typeArguments?.length || context.holder?.typeArguments.length || context.holder?.captured;
      if (type.isInlineType && fillsIn && captured.length < MAX_CAPTURED)
        return { ...value, captured: [...captured, context] };
      return typeArguments.length === 0 ? value : { ...value, typeArguments: typeArguments.map(inner) };
    }
    case 'symbols':
      // The type of a member, as in `T['name']`.
      return value.holder === undefined || value.holder.typeArguments.length === 0
        ? value
        : { ...value, holder: inner(value.holder) as Instance };
    case 'foreign':
      return value.typeArguments.length === 0 ? value : { ...value, typeArguments: value.typeArguments.map(inner) };
    case 'record':
      return {
        is: 'record',
        entry(name) {
          const entry = value.entry(name);
          return entry && inner(entry);
        },
      };
    case 'function':
      return { ...value, result: inner(value.result), parameters: value.parameters.map(inner) };
    case 'either':
      return anyOf(value.items.map(inner));
    case 'list':
    case 'both':
      return { ...value, items: value.items.map(inner) };
    default:
      return value;
  }
}

/** Whether a declared type holds a type parameter at or past a position. */
export function mentionsParameter(value: Value, from = 0): boolean {
  const inner = (each: Value): boolean => mentionsParameter(each, from);
  if (value.is === 'parameter') return value.position >= from;
  if (value.is === 'instance' || value.is === 'foreign') return value.typeArguments.some(inner);
  if (value.is === 'function') return inner(value.result) || value.parameters.some(inner);
  return 'items' in value && value.items.some(inner);
}
