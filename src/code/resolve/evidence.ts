// What a node of a file's evidence stands for, once it is followed through the rest of the project.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, Literal, Op } from '../scan/format.ts';
import { nameKey, NameMark } from '../scan/keys.ts';
import { type Arguments, UNCOUNTED } from './calls.ts';
import { contextOf, propsOf } from './contexts.ts';
import { isListed } from './conventions.ts';
import { startOfImport } from './import-paths.ts';
import { isLibraryType, templateOf } from './library.ts';
import { literalValue } from './fit.ts';
import type { Resolver } from './resolver.ts';
import { withTag } from './tags.ts';
import { inClass } from './type-variables.ts';
import {
  anyOf,
  asForeign,
  BUILTIN,
  foreign,
  foreignValue,
  holdsOurs,
  settled,
  type Symbols,
  symbols,
  UNKNOWN,
  UNTYPED,
  type Value,
} from './values.ts';

/** Where evidence was written: its file, and the definition around it. */
export interface Place {
  resolver: Resolver;
  file: FileFacts;
  scope: Definition | undefined;
}

/** The arguments in the list at `first`. */
export function argumentsAt({ resolver, file, scope }: Place, first: number, count: number): Arguments {
  return {
    count,
    at(position) {
      let rest = first;
      for (let index = 0; index < position && rest !== 0; index++) rest = file.operand(rest, 2);
      const node = rest && file.operand(rest, 1);
      return rest === 0 || file.op(node) === Op.Entry ? undefined : resolver.evaluate(file, node, scope);
    },
  };
}

const argumentsIn = (place: Place, node: number): Arguments =>
  node === 0 ? UNCOUNTED : argumentsAt(place, place.file.operand(node, 1), place.file.operand(node, 2));

/** The number of arguments tells a method from a field, or from an overload in another of the receiver's types. */
function calleeAt(place: Place, node: number, count: number): Value {
  const { resolver, file, scope } = place;
  const op = file.language.overloads || file.language.separateMethodNames ? file.op(node) : Op.Unknown;
  const a = op && file.operand(node, 1);
  if (op === Op.Name) return nameAt(place, a, count);
  if (op === Op.Applied)
    return applied(calleeAt(place, a, count), resolver.evaluateList(file, file.operand(node, 2), scope));
  return op === Op.Member
    ? memberAt(place, a, file.nameAt(file.operand(node, 2)), count)
    : resolver.evaluate(file, node, scope);
}

function applied(generic: Value, typeArguments: Value[]): Value {
  const target = asForeign(generic);
  return target.is === 'symbols' || target.is === 'foreign' ? { ...target, typeArguments } : target;
}

/** The name in a written type, which no variable or member hides. */
function typeAt({ resolver, file, scope }: Place, node: number): Value {
  const isBare = file.op(node) === Op.Name;
  return isBare ? resolver.names.resolveType(file, file.operand(node, 1), scope) : resolver.evaluate(file, node, scope);
}

/** A name that is a library's may be a member that the enclosing type inherits from one. */
function nameAt({ resolver, file, scope }: Place, nameRef: number, argumentCount?: number): Value {
  const found = resolver.names.resolve(file, nameRef, scope, argumentCount ?? ANY_ARITY, argumentCount !== undefined);
  const self = file.language.implicitSelf && asForeign(found).is === 'foreign' ? resolver.selfOf(scope) : UNKNOWN;
  const name = file.nameAt(nameRef);
  const bases = self.is === 'instance' ? resolver.types.foreignAncestorsOf(self) : [];
  // A base that is given one of our types may hand it back, as `getModel()` does.
  const mayBeMember = argumentCount !== undefined && (file.language.membersNamedAsTypes || !/^[A-Z]/.test(name));
  const base =
    bases.find((each) => templateOf(file.language, each.name, name)) ??
    (mayBeMember && !isListed(file.language, 'builtins', name) && !templateOf(file.language, '', name)
      ? bases.find(holdsOurs)
      : undefined);
  return base === undefined ? found : foreign(name, [], base);
}

export function memberAt(place: Place, base: number, name: string, argumentCount = ANY_ARITY): Value {
  const { resolver, file, scope } = place;
  const props = file.language.template?.props;
  if (name === props?.member && file.op(base) === Op.Name && file.nameAt(file.operand(base, 1)) === props.holder)
    return propsOf(resolver, file);
  const value = resolver.evaluate(file, base, scope);
  const found = resolver.members.of(value, name, file, argumentCount);
  // A supertype's other heirs are no part of what `super` stands for, unless a further type joins them.
  if (found.is === 'symbols' && found.isNarrowed && file.op(base) === Op.Super) return UNKNOWN;
  // In `Color.Red`, a member that is named `Color` gives way to the type, if only the type has a `Red`.
  if (found.is === 'symbols' || !file.language.membersNamedAsTypes || file.op(base) !== Op.Name) return found;
  const type = value.is === 'symbols' ? typeAt(place, base) : UNKNOWN;
  const ofType = type.is === 'symbols' ? resolver.members.inDefinitions(type, name, argumentCount, file) : undefined;
  return ofType?.is === 'symbols' ? ofType : found;
}

/** A later entry hides an earlier one, and what a later object may lack hides nothing. */
function entryOf({ resolver, file, scope }: Place, entries: number, name: string): Value | undefined {
  let found: Value | undefined;
  for (let rest = entries; rest !== 0; rest = file.operand(rest, 2)) {
    const entry = file.operand(rest, 1);
    if (file.op(entry) !== Op.Entry) {
      const spread = resolver.members.ofSpread(resolver.evaluate(file, entry, scope), name, file);
      found = spread === undefined || (spread.is === 'unknown' && found !== undefined) ? found : spread;
    } else if (file.nameAt(file.operand(entry, 1)) === name) {
      const node = file.operand(entry, 2);
      const value = resolver.evaluate(file, node, scope);
      // `{ name }` passes on whatever the name means.
      const isPassed =
        file.op(node) === Op.Definition ||
        (file.op(node) === Op.Name && file.operand(node, 1) === file.operand(entry, 1));
      // To a compiler the entry is a member of its own, though a call of it runs what it was given.
      const isAlias = file.op(node) === Op.Name && value.is === 'symbols' && file.language.typeLiterals;
      const own = isPassed
        ? isAlias
          ? { ...value, isDoubtful: true }
          : value
        : settled(resolver.operations.valueOf(value));
      // What replaces a member of a spread object is commonly meant as that member.
      found = found?.is === 'symbols' ? anyOf([own, { ...found, isDoubtful: true }]) : own;
    }
  }
  return found;
}

/** What the parts of a tuple are called, by position. */
function namesIn(file: FileFacts, first: number): string[] {
  const names: string[] = [];
  for (let rest = first; rest !== 0; rest = file.operand(rest, 2)) {
    const item = file.operand(rest, 1);
    names.push(file.op(item) === Op.Entry ? file.nameAt(file.operand(item, 1)) : '');
  }
  return names;
}

function superOf({ resolver, scope }: Place): Value {
  const self = resolver.selfOf(scope);
  return self.is === 'instance' ? { is: 'both', items: resolver.types.supersOf(self.type) } : UNKNOWN;
}

/** A type of a library's that its row does not know, and that the project's types may extend. */
const isExtensible = (type: Value, { language }: FileFacts): boolean =>
  type.is === 'foreign' && type.name !== '' && !isLibraryType(language, type.name);

/** A subtype of one of ours is found when its member is. Which of ours extend a library's type is not known. */
function testedElsewhere({ resolver, file }: Place, value: Value): Value {
  const held = resolver.operations.read(value, file);
  const types = held.is === 'either' ? held.items : [held];
  const isExtended = (type: Value): boolean =>
    type.is === 'foreign' &&
    resolver.snapshot.postings(nameKey(type.name)).some(({ mark }) => mark & NameMark.Extended);
  return types.some((each) => isExtensible(each, file) || isExtended(each)) ? anyOf([held, UNKNOWN]) : value;
}

/** One of ours that turns out to have a library's interface keeps its own members. */
function testedFor({ resolver, file }: Place, value: Value, type: Value): Value {
  const held = isExtensible(type, file) ? resolver.operations.read(value, file) : UNKNOWN;
  return held.is === 'instance' ? { is: 'both', items: [held, type] } : type;
}

/** Whether a closure's receiver surely has a member that `user` can see. */
export const isReceiversOwn = (member: Value, user: FileFacts): member is Symbols =>
  member.is === 'symbols' &&
  !member.isNarrowed &&
  !member.isDoubtful &&
  member.definitions.some((each) => !each.has(Flag.Private) || each.file.path === user.path);

export function valueOfNode(place: Place, node: number): Value {
  const { resolver, file, scope } = place;
  const { operations, calls } = resolver;
  const a = file.operand(node, 1);
  const b = file.operand(node, 2);
  const inner = (each: number): Value => resolver.evaluate(file, each, scope);
  const innerList = (first: number): Value[] => resolver.evaluateList(file, first, scope);
  switch (file.op(node)) {
    case Op.Name:
      return b === 0 ? nameAt(place, a) : resolver.names.resolveType(file, a, scope);
    case Op.Member:
      return memberAt(place, a, file.nameAt(b));
    case Op.Module:
      return startOfImport(resolver, file, a, scope);
    case Op.Self:
      return resolver.selfOf(scope);
    case Op.Context:
      return contextOf(resolver, file, node, scope);
    case Op.Super:
      return superOf(place);
    case Op.Call:
    case Op.Given: {
      const given = argumentsIn(place, b);
      const callee = calleeAt(place, a, given.count);
      return file.op(node) === Op.Call ? calls.resultOf(callee, given, file) : calls.given(callee, given, file);
    }
    case Op.Instance:
      return inClass(resolver, operations.instanceOf(typeAt(place, a), innerList(b), file), scope);
    case Op.Applied:
      return applied(inner(a), innerList(b));
    case Op.Expected:
      return calls.expecting(inner(a), inner(b), file);
    case Op.Parameter:
      return calls.parameterOf(inner(a), b, file);
    case Op.Result:
      return calls.declaredResultOf(inner(a), file);
    case Op.Parts:
      return calls.partsOf(inner(a), file);
    case Op.TypeParameter:
      return { is: 'parameter', position: a, bound: inner(b) };
    case Op.Sequence:
      return foreignValue('', [operations.read(inner(a), file)]);
    case Op.Element:
      return operations.elementOf(inner(a), file);
    case Op.Item:
      return operations.itemOf(inner(a), file);
    case Op.Position:
      return operations.positionOf(inner(a), b, file);
    case Op.Unwrap:
      return operations.unwrap(inner(a), file);
    case Op.Operated: {
      // A library's operators give its own type, as `path / name` does.
      const left = operations.read(inner(a), file);
      return left.is === 'foreign' && left.isValue ? left : UNKNOWN;
    }
    case Op.Const: {
      const value = inner(a);
      return value.is === 'instance' ? { ...value, isConst: true } : value;
    }
    case Op.OnReceiver: {
      const member = inner(a);
      const isCopier = member.is === 'foreign' && isListed(file.language, 'copier', member.name);
      return isCopier || isReceiversOwn(member, file) ? member : inner(b);
    }
    case Op.Passed:
      return inner(a);
    case Op.List:
      return { is: 'list', items: innerList(node), names: namesIn(file, node) };
    case Op.Entry:
      return inner(b);
    case Op.Either:
      return anyOf([inner(a), inner(b)]);
    case Op.Else:
      return operations.read(inner(a), file).is === 'unknown' ? inner(b) : inner(a);
    case Op.Patched:
      return operations.read(inner(a), file).is === 'unknown' ? UNKNOWN : inner(a);
    case Op.Both:
      return { is: 'both', items: [inner(a), inner(b)] };
    case Op.Record:
      return { is: 'record', entry: (name) => entryOf(place, a, name) };
    case Op.Builtin:
      return b === 0 ? (a === Literal.Other ? BUILTIN : literalValue(a, file)) : foreignValue(file.nameAt(b));
    case Op.Text:
      return BUILTIN;
    case Op.Tagged:
      return withTag(place, inner(a), b);
    case Op.Tested:
      return b === 0 ? testedElsewhere(place, inner(a)) : testedFor(place, inner(a), inner(b));
    case Op.Entered:
      return operations.entered(inner(a), file);
    case Op.Untyped:
      return UNTYPED;
    case Op.Function:
      return { is: 'function', result: inner(a), parameters: innerList(b) };
    case Op.Definition:
      return symbols([file.definition(a)!]);
    default:
      return UNKNOWN;
  }
}
