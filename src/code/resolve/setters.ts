// Where a write is a call, as in Ruby: `cart.total = 1` runs `total=`, and so may the key in `Cart.create(total: 1)`.
import { wordsOf } from '../languages/language.ts';
import { definitionsNamed } from '../lookup.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { isCall, Kind, Op, Role } from '../scan/format.ts';
import { areRelated } from './conventions.ts';
import { memberAt, type Place } from './evidence.ts';
import { anyOf, BUILTIN, symbols, type Value } from './values.ts';

/** The name that stands in a write which runs this method, if it is a setter. */
export function writtenNameOf({ name, file }: Definition): string | undefined {
  return file.language.attributes !== undefined && /\w=$/.test(name) ? name.slice(0, -1) : undefined;
}

/** The call that makes a method, as `attr_reader` does. Its list of names may go on over several lines. */
function declarerOf({ kind, file, line, parent, arity }: Definition): string | undefined {
  const { attributes } = file.language;
  if (kind !== Kind.Method || attributes === undefined || arity.max !== Infinity) return undefined;
  const words = [...wordsOf(attributes.readers), ...wordsOf(attributes.writers)];
  const declarers = new Map(words.flatMap((word) => file.occurrences(word).map((use) => [use.line, word] as const)));
  const listed = new Set(parent?.children().flatMap((each) => (each.firstLine === each.lastLine ? each.line : [])));
  let first = line;
  while (!declarers.has(first) && listed.has(first)) first--;
  return declarers.get(first);
}

/** Whether one of a list of the language's calls makes a method. */
export const isAttribute = (method: Definition, list: 'readers' | 'writers' | 'overVariables'): boolean =>
  wordsOf(method.file.language.attributes?.[list]).includes(declarerOf(method) ?? '');

const isWritable = (method: Definition): boolean => isAttribute(method, 'writers');

/** `attr_writer :total` goes by the name of the reader that is written out beside it, but no read runs it. */
function withoutWriters(read: Value): Value {
  if (read.is !== 'symbols' || read.definitions.length < 2) return read;
  const readers = read.definitions.filter((each) => !isWritable(each) || isAttribute(each, 'readers'));
  return readers.length > 0 ? { ...read, definitions: readers } : read;
}

/** In `cart.total += 1`, the name is a call of the reader and also a key. */
const isBesideCall = ({ file, nameRef, line, receiver }: Occurrence): boolean =>
  receiver !== 0 &&
  file
    .occurrencesAt(nameRef)
    .some((each) => each.role === Role.MemberCall && each.line === line && each.receiver === receiver);

const doubted = (definitions: Definition[]): Value =>
  definitions.length > 0 ? { ...symbols(definitions), isDoubtful: true } : BUILTIN;

/** What a use means, given that `read` is what its name alone leads to. A member that is not called is written to. */
export function withSetters(place: Place, use: Occurrence, read: Value): Value {
  const { resolver, file } = place;
  const { role, receiver, nameRef, isPath } = use;
  const name = file.nameAt(nameRef);
  if (isCall(role)) return withoutWriters(read);
  if ((role !== Role.MemberUse && role !== Role.Key && role !== Role.Use) || isPath || !/^[a-z_]/.test(name))
    return read;
  const named = (each: string): Definition[] =>
    definitionsNamed(resolver.snapshot, each).filter((found) => areRelated(found.file.language, file.language));
  const setters = named(`${name}=`);
  if (role === Role.Use || (role === Role.Key && !isBesideCall(use))) {
    const isArgument = role === Role.Key && file.op(receiver) === Op.Parts;
    const possible = isArgument ? [...setters, ...named(name).filter(isWritable)] : setters;
    return possible.length > 0 ? anyOf([read, doubted(possible)]) : read;
  }
  const setter = memberAt(place, receiver, `${name}=`);
  // Where the receiver's own type has no setter, a subtype or a module may bring one.
  const written =
    setter.is === 'symbols' ? setter : anyOf([setter.is === 'either' ? setter : BUILTIN, doubted(setters)]);
  if (role === Role.Key || (setter.is === 'symbols' && read.is === 'unknown')) return written;
  if (read.is !== 'symbols' || read.definitions.some(isWritable)) return anyOf([read, written]);
  // A plain reader has no part in a write, unless the writer is made in a way that we do not see.
  return setter.is === 'symbols' ? written : anyOf([doubted(read.definitions), written]);
}
