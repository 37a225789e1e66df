// What reading, making, calling and indexing a value give.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, CALLBACK_POSITIONS, Flag, isCallable, isType, Kind } from '../scan/format.ts';
import { type Language } from '../languages/language.ts';
import type { Resolver } from './resolver.ts';
import { isConstructorFunction, isListed, overloadsFor } from './conventions.ts';
import { lastPart } from '../paths.ts';
import { anyOf, foreign, type Foreign, instance, substitute, type Symbols, UNKNOWN, type Value } from './values.ts';

export class Operations {
  private readonly resolver: Resolver;
  private readonly held = new WeakMap<Definition, Value>();

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  /** What reading a name gives: a variable's value, or else the definitions themselves. */
  valueOf(value: Value): Value {
    if (value.is === 'parameter') return value.bound;
    if (value.is === 'either') return anyOf(value.items.map((item) => this.valueOf(item)));
    if (value.is !== 'symbols') return value;
    const holders = value.definitions.filter((each) => each.kind >= Kind.Field || each.has(Flag.Accessor));
    if (holders.length === 0) return value;
    const typed = holders.filter((each) => each.typeNode !== 0 || each.kind === Kind.Constant);
    return anyOf(typed.map((each) => substitute(this.heldBy(each), value)));
  }

  private heldBy(variable: Definition): Value {
    let held = this.held.get(variable);
    if (held === undefined) {
      this.held.set(variable, UNKNOWN);
      held = this.resolver.nested(() =>
        variable.kind === Kind.Constant ? this.resolver.ownerOf(variable) : this.readDeclared(variable),
      );
      this.held.set(variable, held);
    }
    return held;
  }

  /** A type parameter stays open, for the receiver to fill in. */
  private readDeclared(variable: Definition): Value {
    const declared = this.resolver.declared(variable);
    return declared.is === 'symbols' || declared.is === 'either' ? this.valueOf(declared) : declared;
  }

  /** A value of the type that `named` stands for. */
  instanceOf(named: Value, typeArguments: Value[], file: FileFacts): Value {
    switch (named.is) {
      case 'symbols': {
        const types = named.definitions.filter((each) => isType(each.kind));
        if (types.length > 0) return this.instanceOfTypes(types, typeArguments);

        const maker = named.definitions.find(isConstructorFunction);
        if (maker !== undefined) return instance(maker);
        const held = this.valueOf(named);
        return held === named || (held.is === 'symbols' && held.definitions[0] === named.definitions[0])
          ? UNKNOWN
          : this.instanceOf(held, typeArguments, file);
      }
      case 'either':
        return anyOf(named.items.map((item) => this.instanceOf(item, typeArguments, file)));
      case 'module':
        if (named.places.length > 0)
          return this.resolver.nested(() =>
            this.instanceOf(this.resolver.exports.defaultOf(named), typeArguments, file),
          );
        return this.foreignInstance(lastPart(named.path), typeArguments, file);
      case 'foreign':
        return this.foreignInstance(named.name, typeArguments, file);
      case 'instance':
        return named;
      default:
        return UNKNOWN;
    }
  }

  private instanceOfTypes(types: Definition[], typeArguments: Value[]): Value {
    const made = types
      .filter((type, index) => index === 0 || type.has(Flag.Alias) || !this.resolver.types.isPartOf(type, types[0]))
      .map((type) =>
        type.has(Flag.Alias) && type.typeNode !== 0
          ? substitute(this.resolver.evaluate(type.file, type.typeNode, type), {
              holder: instance(type, typeArguments),
            })
          : instance(type, typeArguments),
      );
    return anyOf(made);
  }

  private foreignInstance(name: string, typeArguments: Value[], { language }: FileFacts): Value {
    if (isListed(language, 'topTypes', name)) return UNKNOWN;
    if (isListed(language, 'tuples', name) && typeArguments.length > 0) return { is: 'list', items: typeArguments };
    if (!isListed(language, 'wrappers', name)) return { ...foreign(name, typeArguments), isValue: true };
    if (typeArguments.length === 0) return UNKNOWN;
    return isListed(language, 'unions', name)
      ? anyOf(typeArguments)
      : { is: 'both', items: [typeArguments[0], foreign(name, typeArguments.slice(0, 1))] };
  }

  resultOf(callee: Value, count: number, file: FileFacts): Value {
    const called =
      callee.is === 'symbols' && callee.definitions.some((each) => isCallable(each.kind) && !each.has(Flag.Accessor))
        ? callee
        : this.valueOf(callee);
    switch (called.is) {
      case 'symbols':
        return this.resultOfDefinitions(called, count, file);
      case 'function':
        return called.result;
      case 'either':
        return anyOf(called.items.map((item) => this.resultOf(item, count, file)));
      case 'foreign':
        return this.resultOfForeign(called, file);
      case 'module':
        return called.places.length > 0
          ? this.resolver.nested(() => this.resultOf(this.resolver.exports.defaultOf(called), count, file))
          : this.resultOfForeign(foreign(lastPart(called.path)), file);
      case 'instance':
        // `cls(...)` and `Self(...)`, or a type that is a function.
        if (called.type.kind === Kind.Type)
          return this.resolver.nested(() => this.resultOf(this.resolver.declared(called.type), count, file));
        return called.isSelf ? called : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  private resultOfDefinitions(called: Symbols, count: number, file: FileFacts): Value {
    const callables = overloadsFor(called, count).filter(
      (each) => isCallable(each.kind) && each.kind !== Kind.Constructor,
    );
    if (callables.length === 0) return this.instanceOf(called, called.typeArguments ?? [], file);
    const typed = callables.filter((each) => each.typeNode !== 0);
    return anyOf(typed.map((each) => substitute(this.resolver.declared(each), called)));
  }

  private resultOfForeign({ name, of, typeArguments }: Foreign, file: FileFacts): Value {
    const { language } = file;
    if (of?.is === 'symbols') return this.instanceOf(of, [], file);
    if (of?.is === 'foreign' && !of.isValue && /^[A-Z]/.test(of.name) && isListed(language, 'factories', name)) {
      return this.foreignInstance(of.name, of.typeArguments, file);
    }
    if (of !== undefined) {
      if (isListed(language, 'keepers', name)) return of;
      return isListed(language, 'getters', name) ? this.partOf(of, -1) : UNKNOWN;
    }
    // A library's function can hand back one of ours, but its constructors make its own.
    const isType = /^[A-Z]/.test(name) && language.publicBy !== 'capital';
    return isType || isListed(language, 'builtins', name) || isListed(language, 'wrappers', name)
      ? this.foreignInstance(name, typeArguments, file)
      : UNKNOWN;
  }

  /** The item at `position` of several values or, for -1, any item of a collection. */
  partOf(whole: Value, position: number): Value {
    const value = this.valueOf(whole);
    if (value.is === 'either') return anyOf(value.items.map((item) => this.partOf(item, position)));
    if (value.is === 'list') return position < 0 ? anyOf(value.items) : (value.items[position] ?? UNKNOWN);
    if (value.is === 'both') return this.partOf(value.items[0] ?? UNKNOWN, position);
    // `v, ok := m[key]` gives the value and then a flag.
    if (position >= 0)
      return position === 0 && value.is === 'instance' && value.type.file.language.typePlace === 'after'
        ? value
        : UNKNOWN;
    if (value.is === 'foreign') return value.of === undefined ? (value.typeArguments.at(-1) ?? UNKNOWN) : UNKNOWN;
    if (value.is !== 'instance') return UNKNOWN;
    if (value.type.kind === Kind.Type && value.type.typeNode !== 0) {
      const underlying = this.resolver.declared(value.type);
      return underlying.is === 'foreign' ? this.partOf(underlying, position) : UNKNOWN;
    }
    if (value.typeArguments.length === 1) return value.typeArguments[0];
    // A pointer is indexed like an array.
    const isPointer =
      value.type.file.language.directives &&
      this.resolver.types.inHierarchy(value, 'operator[]', ANY_ARITY) === undefined;
    return isPointer ? value : UNKNOWN;
  }

  callbackParameter(callee: Value, packed: number, { language }: FileFacts): Value {
    const [argument, position] = [Math.floor(packed / CALLBACK_POSITIONS), packed % CALLBACK_POSITIONS];
    if (callee.is === 'foreign') {
      return callee.of !== undefined && packed === 0 && isListed(language, 'visitors', callee.name)
        ? this.partOf(callee.of, -1)
        : UNKNOWN;
    }
    const called = this.valueOf(callee);
    if (called.is !== 'symbols') return UNKNOWN;
    for (const each of called.definitions) {
      const context = isType(each.kind) ? { holder: instance(each, called.typeArguments) } : called;
      for (const callable of isType(each.kind)
        ? this.resolver.types.constructorsOf(each)
        : isCallable(each.kind)
          ? [each]
          : []) {
        const taken = this.parametersTakenBy(
          substitute(this.resolver.parametersOf(callable)[argument] ?? UNKNOWN, context),
          language,
        );
        if (taken !== undefined) return taken[position] ?? UNKNOWN;
      }
    }
    return UNKNOWN;
  }

  /** The parameters of a type of function. */
  private parametersTakenBy(type: Value, language: Language): Value[] | undefined {
    if (type.is === 'function') return type.parameters;
    if (type.is === 'foreign') return isListed(language, 'functionTypes', type.name) ? type.typeArguments : undefined;
    if (type.is === 'either') return type.items.map((item) => this.parametersTakenBy(item, language)).find(Boolean);
    if (type.is !== 'instance' || type.type.kind !== Kind.Interface) return undefined;
    const abstract = type.type.file
      .definitions()
      .filter((each) => each.parent === type.type && each.has(Flag.Bodiless));
    return abstract.length === 1
      ? this.resolver.parametersOf(abstract[0]).map((each) => substitute(each, { holder: type }))
      : undefined;
  }
}
