// What reading, making, indexing and unwrapping a value give.
import { wordsOf } from '../languages/language.ts';
import { lastPart } from '../paths.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, INDEX_MEMBER, isType, Kind, Op } from '../scan/format.ts';
import { argumentsOf, UNCOUNTED } from './calls.ts';
import { isConstructorFunction, isListed, isWrapper, withTypeArity } from './conventions.ts';
import { isLibraryType, type Receiver, templateOf } from './library.ts';
import type { Resolver } from './resolver.ts';
import { asTypeVariable } from './type-variables.ts';
import {
  anyOf,
  asForeign,
  BUILTIN,
  type Foreign,
  foreignValue,
  holdsOurs,
  type Instance,
  instance,
  substitute,
  UNKNOWN,
  UNTYPED,
  type Value,
} from './values.ts';

const INDEXERS = [INDEX_MEMBER, 'operator[]', '__getitem__'];
const ITERATORS = ['__iter__', 'iterator', 'GetEnumerator', 'begin'];

export class Operations {
  readonly #resolver: Resolver;
  readonly #held = new WeakMap<Definition, Value>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** What reading a name gives: a variable's value, or else the definitions themselves. */
  valueOf(value: Value): Value {
    if (value.is === 'either') return anyOf(value.items.map((item) => this.valueOf(item)));
    if (value.is !== 'symbols') return value;
    if (value.isNarrowed && value.isDoubtful) return UNKNOWN;
    if (value.typedBy !== undefined) return value.typedBy;
    const holders = value.definitions.filter((each) => each.kind >= Kind.Field || each.has(Flag.Accessor));
    if (holders.length === 0) return value;
    const typed = holders.filter((each) => each.typeNode !== 0 || each.kind === Kind.Constant);
    // A declared type says more than the values that are assigned.
    const declared = typed.filter((each) => !each.has(Flag.Assigned) || each.ownerRef === 0);
    return anyOf(
      (declared.length > 0 && value.holder !== undefined ? declared : typed).map((each) =>
        substitute(this.#heldBy(each), value),
      ),
    );
  }

  /** Like `valueOf`, where a library's member is read too. */
  read(value: Value, file: FileFacts): Value {
    const held = asForeign(this.valueOf(value));
    if (held.is === 'either') return anyOf(held.items.map((item) => this.read(item, file)));
    if (held.is === 'unknown') return held.isSettled ? UNKNOWN : held;
    if (held.is !== 'foreign' || held.isValue) return held;
    const listed = this.listedAs(held, file);
    if (listed !== undefined) return listed.is === 'function' ? held : listed;
    // A library's modules and classes hold their own. A value's field may hold one of ours, unless its type rules that out.
    if (held.of === undefined || (held.of.is === 'foreign' && !held.of.isValue)) return held;
    return this.libraryResult(held.of, file);
  }

  /** What a library gives that its row does not list, after it was handed `given`. */
  libraryResult(given: Value, { language }: FileFacts): Value {
    if (holdsOurs(given) || (language.typesFromUse && !language.typedLibraries)) return UNKNOWN;
    return language.inferredResults ? UNTYPED : BUILTIN;
  }

  /** What the row of the file's language says of a library's member or free name. */
  listedAs({ name, of, inheritedBy }: Foreign, file: FileFacts): Value | undefined {
    const { language } = file;
    if (of === undefined || (of.is === 'foreign' && !of.isValue)) {
      const template = (of && templateOf(language, '', `${of.name}.${name}`)) ?? templateOf(language, '', name);
      return template?.(this.#asReceiver(BUILTIN, file));
    }
    const type =
      of.is === 'foreign'
        ? of.name || (of.typeArguments.length > 0 ? INDEX_MEMBER : '*')
        : of.is === 'list'
          ? INDEX_MEMBER
          : '*';
    const template =
      templateOf(language, type, name) ?? templateOf(language, type, '.') ?? templateOf(language, '*', name);
    // A generic base stands for its heir, with its type arguments. A trait that the heir only implements does not.
    const isBase = of.is !== 'foreign' || (of.typeArguments.length > 0 && language.words?.extension === undefined);
    return template?.({
      ...this.#asReceiver(of, file),
      value: inheritedBy === undefined || isBase ? of : instance(inheritedBy),
    });
  }

  #asReceiver(value: Value, file: FileFacts): Receiver {
    const typeArguments = value.is === 'foreign' ? value.typeArguments : [];
    return { value, typeArguments, item: () => this.itemOf(value, file) };
  }

  #heldBy(variable: Definition): Value {
    let held = this.#held.get(variable);
    if (held === undefined) {
      this.#held.set(variable, UNKNOWN);
      const isEnumerated =
        variable.kind === Kind.Constant && (variable.parent?.kind === Kind.Enum || variable.typeNode === 0);
      held = this.#resolver.nested(() =>
        isEnumerated
          ? this.#resolver.ownerOf(variable)
          : this.#described(this.read(this.#resolver.declared(variable), variable.file), variable),
      );
      this.#held.set(variable, held);
    }
    return held;
  }

  /** A value of the type that `named` stands for. */
  instanceOf(named: Value, typeArguments: Value[], file: FileFacts): Value {
    switch (named.is) {
      case 'symbols': {
        const types = named.definitions.filter((each) => isType(each.kind));
        if (types.length > 0) return this.#instanceOfTypes(types, named.typeArguments ?? typeArguments, file);
        const maker = named.definitions.find((each) => isConstructorFunction(each) || each.kind === Kind.Constructor);
        if (maker !== undefined)
          return maker.kind === Kind.Constructor ? this.#resolver.ownerOf(maker) : instance(maker);
        const variable = asTypeVariable(this.#resolver, named.definitions[0]);
        if (variable !== undefined) return variable;
        const held = this.valueOf(named);
        // A variable that holds a library's value, as `Id = NewType('Id', int)` does, may stand for any type.
        return held === named ||
          (held.is === 'foreign' && held.isValue) ||
          (held.is === 'symbols' && held.definitions[0] === named.definitions[0])
          ? UNKNOWN
          : this.#resolver.nested(() => this.instanceOf(held, typeArguments, file));
      }
      case 'either':
        return anyOf(named.items.map((item) => this.instanceOf(item, typeArguments, file)));
      case 'module':
        if (named.places.length > 0)
          return this.#resolver.nested(() =>
            this.instanceOf(this.#resolver.exports.defaultOf(named), typeArguments, file),
          );
        return this.foreignInstance(lastPart(named.path), typeArguments, file);
      case 'foreign': {
        if (named.isValue) return typeArguments.length === 0 ? named : { ...named, typeArguments };
        const listed = named.of?.is === 'foreign' && named.of.isValue ? this.listedAs(named, file) : undefined;
        // `Container<Ours>::value_type`, and a type that a library's protocol leaves to one of ours.
        const mayBeOurs =
          named.of?.is === 'foreign' &&
          (named.of.typeArguments.some(holdsOurs) || (named.inheritedBy !== undefined && file.language.typesFromUse));
        return listed ?? (mayBeOurs ? UNKNOWN : this.foreignInstance(named.name, typeArguments, file));
      }
      case 'function':
        // A library's constructor, or else a type of function.
        return named.typeArguments === undefined ? named : this.#resolver.calls.declaredResultOf(named, file);
      case 'instance':
      case 'parameter':
        return named;
      default:
        return named === UNTYPED ? named : UNKNOWN;
    }
  }

  #instanceOfTypes(all: Definition[], typeArguments: Value[], file: FileFacts): Value {
    const types = file.language.overloads ? withTypeArity(all, typeArguments.length) : all;
    const made = types
      .filter((type, index) => index === 0 || type.has(Flag.Alias) || !this.#resolver.types.isPartOf(type, types[0]))
      .map((type) =>
        type.has(Flag.Alias) && type.typeNode !== 0
          ? substitute(this.#resolver.evaluate(type.file, type.typeNode, type), {
              holder: instance(type, typeArguments),
            })
          : instance(type, typeArguments),
      );
    return anyOf(made);
  }

  foreignInstance(name: string, typeArguments: Value[], file: FileFacts): Value {
    const { language } = file;
    if (isListed(language, 'topTypes', name)) return UNTYPED;
    if (isListed(language, 'unions', name)) return anyOf(typeArguments);
    if (isListed(language, 'modifiedTypes', name)) return typeArguments[0] ?? UNKNOWN;
    if (isListed(language, 'tuples', name) && typeArguments.length > 0) return { is: 'list', items: typeArguments };
    // `unique_ptr held(value)` takes its type argument from the value.
    if (typeArguments.length === 0 && language.directInitializers && language.wrapperNames?.test(name))
      return foreignValue(name, [UNKNOWN]);
    const computed = typeArguments.length > 0 ? templateOf(language, '<>', name) : undefined;
    if (computed === undefined)
      return foreignValue(
        name,
        typeArguments.map((each) => this.valueOf(each)),
      );
    const operator = { ...computed(this.#asReceiver(BUILTIN, file)), typeArguments: [] } as Value;
    return this.#resolver.calls.resultOf(operator, argumentsOf(typeArguments), file);
  }

  /** What is in a promise, an option or a pointer. Any other value is itself. */
  unwrap(whole: Value, file: FileFacts): Value {
    const value = this.read(whole, file);
    if (value.is === 'either') return anyOf(value.items.map((item) => this.unwrap(item, file)));
    return isWrapper(value, file) ? (value.typeArguments[0] ?? UNKNOWN) : value;
  }

  /** What `with whole as name` binds. */
  entered(whole: Value, file: FileFacts): Value {
    const value = this.read(whole, file);
    if (value.is === 'either') return anyOf(value.items.map((item) => this.entered(item, file)));
    if (value.is === 'foreign')
      return (
        templateOf(file.language, value.name, 'with')?.(this.#asReceiver(value, file)) ??
        (holdsOurs(value) ? UNKNOWN : value)
      );
    return this.#resultOfMethod(value, file.language.conventions?.enterMethods, file) ?? value;
  }

  /** What the first of these methods gives that a value of ours has. */
  #resultOfMethod(value: Value, names: string | undefined, file: FileFacts): Value | undefined {
    if (value.is !== 'instance') return undefined;
    const { types, calls } = this.#resolver;
    const found = wordsOf(names)
      .map((name) => types.inHierarchy(value, name, ANY_ARITY))
      .find((each) => each?.is === 'symbols');
    return found && calls.resultOf(found, UNCOUNTED, file);
  }

  /** A field that a class's body makes by a call may hold a descriptor, and reading it then gives something else. */
  #described(held: Value, { kind, ownerRef, file, typeNode }: Definition): Value {
    const method = file.language.conventions?.descriptorMethod;
    if (method === undefined || kind !== Kind.Field || ownerRef !== 0 || file.op(typeNode) !== Op.Call) return held;
    if (held.is === 'foreign' && !isLibraryType(file.language, held.name)) return UNTYPED;
    const given = this.#resultOfMethod(held, method, file);
    // Read through the class, it commonly gives itself.
    return given === undefined ? held : anyOf([given, held]);
  }

  /** The value at `position` of several. */
  positionOf(whole: Value, position: number, file: FileFacts): Value {
    const value = this.read(whole, file);
    if (value.is === 'either') return anyOf(value.items.map((item) => this.positionOf(item, position, file)));
    if (value.is === 'list') return value.items[position] ?? UNKNOWN;
    if (file.language.optionalFlags) return position === 0 || !holdsOurs(value) ? value : UNKNOWN;
    if (value.is === 'instance' && value.type.kind === Kind.Struct && value.type.typeNode !== 0)
      return this.positionOf(this.#resolver.types.underlying(value), position, file);
    if (isWrapper(value, file)) return this.positionOf(this.unwrap(value, file), position, file);
    // A pair.
    if (value.is === 'foreign' && value.typeArguments.length === 2) return value.typeArguments[position] ?? UNKNOWN;
    return value.is === 'instance' ? UNKNOWN : this.itemOf(value, file);
  }

  /** What indexing gives. */
  elementOf = (whole: Value, file: FileFacts): Value => this.#contentOf(whole, INDEX_MEMBER, file);
  /** What iterating gives. */
  itemOf = (whole: Value, file: FileFacts): Value => this.#contentOf(whole, 'for', file);

  #contentOf(whole: Value, way: string, file: FileFacts): Value {
    const value = this.read(whole, file);
    const inner = (each: Value): Value => this.#resolver.nested(() => this.#contentOf(each, way, file));
    switch (value.is) {
      case 'either': {
        // Of `T | T[]`, only the second is indexed.
        const contents = value.items.map(inner);
        const isCollection = (_: Value, index: number): boolean =>
          value.items[index].is !== 'instance' || contents[index].is !== 'unknown';
        return anyOf(contents.filter(isCollection));
      }
      case 'both':
        return value.items.map(inner).find((each) => each.is !== 'unknown') ?? UNKNOWN;
      case 'list':
        return anyOf(value.items);
      case 'parameter':
        return inner(value.bound);
      case 'foreign': {
        const template = templateOf(file.language, value.name, way);
        if (template !== undefined) return template(this.#asReceiver(value, file));
        if (isWrapper(value, file)) return inner(value.typeArguments[0] ?? UNKNOWN);
        if (value.typeArguments.length > 0) return value.typeArguments.at(-1)!;
        if (file.language.typedLibraries) return this.libraryResult(value, file);
        // Where a list or a map need not say what it holds, as PHP's `array` does not, it may hold anything.
        return value === BUILTIN && !file.language.inferredResults ? value : UNKNOWN;
      }
      case 'instance':
        return this.#contentOfInstance(value, way, inner, file);
      default:
        return value === UNTYPED ? value : UNKNOWN;
    }
  }

  #contentOfInstance(value: Instance, way: string, inner: (each: Value) => Value, file: FileFacts): Value {
    const { types, calls } = this.#resolver;
    if (value.type.kind === Kind.Type && value.type.typeNode !== 0) return inner(types.underlying(value));
    for (const name of way === INDEX_MEMBER ? INDEXERS : ITERATORS) {
      const found = types.inHierarchy(value, name, ANY_ARITY);
      if (found?.is !== 'symbols') continue;
      if (name === INDEX_MEMBER) return this.valueOf(found);
      const result = calls.resultOf(found, UNCOUNTED, file);
      return way === INDEX_MEMBER ? result : inner(result);
    }
    // A trait's type arguments are not what its implementor holds.
    const bases = file.language.words?.extension === undefined ? types.foreignAncestorsOf(value) : [];
    const collection = bases.find((each) => each.typeArguments.length > 0);
    if (collection !== undefined) return inner(collection);
    if (value.typeArguments.length === 1) return value.typeArguments[0];
    return value.type.file.language.indexedPointers ? value : UNKNOWN;
  }
}
