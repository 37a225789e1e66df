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
  return file.language.setters !== undefined && /\w=$/.test(name) ? name.slice(0, -1) : undefined;
}

/** Whether one of these words declares it. A list of such names may go on over several lines. */
function isDeclaredBy({ kind, file, line, parent }: Definition, words: string | undefined): boolean {
  if (kind !== Kind.Method) return false;
  const declarers = wordsOf(words).flatMap((word) => file.occurrences(word));
  const lines = new Set(declarers.map((each) => each.line));
  const listed = new Set(parent?.children().flatMap((each) => (each.firstLine === each.lastLine ? each.line : [])));
  let first = line;
  while (!lines.has(first) && listed.has(first)) first--;
  return lines.has(first);
}

const isAttribute = (method: Definition): boolean => isDeclaredBy(method, method.file.language.setters?.declarers);

/** `attr_writer :total` goes by the name of the reader that is written out beside it, but no read runs it. */
function withoutWriters(read: Value): Value {
  if (read.is !== 'symbols' || read.definitions.length < 2) return read;
  const readers = read.definitions.filter(
    (each) => each.firstLine < each.lastLine || !isDeclaredBy(each, each.file.language.setters?.writerDeclarers),
  );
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
    const possible = isArgument ? [...setters, ...named(name).filter(isAttribute)] : setters;
    return possible.length > 0 ? anyOf([read, doubted(possible)]) : read;
  }
  const setter = memberAt(place, receiver, `${name}=`);
  // Where the receiver's own type has no setter, a subtype or a module may bring one.
  const written =
    setter.is === 'symbols' ? setter : anyOf([setter.is === 'either' ? setter : BUILTIN, doubted(setters)]);
  if (role === Role.Key || (setter.is === 'symbols' && read.is === 'unknown')) return written;
  if (read.is !== 'symbols' || read.definitions.some(isAttribute)) return anyOf([read, written]);
  // A plain reader has no part in a write, unless the writer is made in a way that we do not see.
  return setter.is === 'symbols' ? written : anyOf([doubted(read.definitions), written]);
}
