// What `value.name` means, for each sort of value.
import { wordsOf } from '../languages/language.ts';
import { definitionsNamed, idOf, Memo } from '../lookup.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, INDEX_MEMBER, isType, Kind } from '../scan/format.ts';
import { isListed, isWrapper, withTypeArity } from './conventions.ts';
import { addedMember } from './extensions.ts';
import { isUnimportedExtension } from './imported-extensions.ts';
import { isLibraryType, templateOf } from './library.ts';
import { narrowed } from './namespaces.ts';
import { inSettings, throughFacade } from './proxies.ts';
import type { Resolver } from './resolver.ts';
import {
  anyOf,
  BUILTIN,
  type Foreign,
  foreign,
  foreignValue,
  holdsOurs,
  type Instance,
  instance,
  settled,
  substitute,
  type Symbols,
  symbols,
  UNKNOWN,
  UNTYPED,
  type Value,
} from './values.ts';

/** An interface that may add to a library's of the same name. */
const isAmbient = ({ kind, parent, file }: Definition): boolean =>
  kind === Kind.Interface && (parent === undefined ? file.path.endsWith('.d.ts') : parent.kind === Kind.Module);

/** Two applications that share a file may each have their own type of one name, and that file then means both. */
const mayHaveTwin = (type: Definition): boolean =>
  isType(type.kind) && !type.has(Flag.Alias) && Boolean(type.file.language.appsShareFiles);

/** Without the extensions that `user` would have to import. A library's may then be meant. */
function inSight(found: Value | undefined, user: FileFacts): Value | undefined {
  if (user.language.extensionsInSight === undefined || found?.is !== 'symbols') return found;
  return narrowed(found, (each) => !isUnimportedExtension(each, user));
}

export class Members {
  readonly #resolver: Resolver;
  readonly #narrowed = new Memo<string, Value | undefined>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** A static member of a type, or a member of a namespace. */
  inDefinitions(value: Symbols, name: string, argumentCount: number, user?: FileFacts): Value | undefined {
    const { definitions, typeArguments } = value;
    if (definitions.length > 1 && definitions.every(mayHaveTwin)) {
      const found = definitions.flatMap(
        (each) => this.inDefinitions({ ...value, definitions: [each] }, name, argumentCount, user) ?? [],
      );
      return found.length > 0 ? anyOf(found) : undefined;
    }
    for (const each of withTypeArity(definitions, typeArguments?.length ?? 0)) {
      const { file } = each;
      let found: Value | undefined;
      if (each.kind === Kind.Module) found = this.#resolver.exports.inNamespaceBlock(each, name, user ?? file);
      else if (each.has(Flag.Alias))
        found = this.#resolver.nested(
          () => this.#inValue(this.#resolver.declared(each), name, file, argumentCount) ?? UNKNOWN,
        );
      else if (isType(each.kind) || each.kind === Kind.Function)
        found = this.#resolver.types.inHierarchy(instance(each, typeArguments), name, argumentCount);
      if (found?.is !== 'symbols' && isType(each.kind))
        found =
          this.#resolver.names.namespaces.inType(each, name, user ?? file) ??
          throughFacade(this.#resolver, each, name, argumentCount) ??
          found;
      if (found !== undefined && found.is !== 'unknown' && (found.is !== 'foreign' || definitions.length === 1))
        return found;
    }
    return undefined;
  }

  #inSymbols(value: Symbols, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    const { operations } = this.#resolver;
    const held = operations.valueOf(value);
    if (held !== value) {
      const found = this.#inValue(held, name, file, argumentCount);
      if (found?.is === 'symbols') return found;
      // A function can be given members, and a type can have the name of a variable.
      const others = value.definitions.filter((each) => each.kind < Kind.Field && !each.has(Flag.Alias));
      if (others.some((each) => isType(each.kind)) && isListed(file.language, 'factories', name))
        return this.#inSymbols(symbols(others), name, file, argumentCount);
      return (others.length > 0 ? this.inDefinitions(symbols(others), name, argumentCount, file) : undefined) ?? found;
    }
    if (isListed(file.language, 'prototypeMember', name)) return operations.instanceOf(value, [], file);
    // `Type.class`
    if (isListed(file.language, 'typeMember', name)) return value;
    const found = this.inDefinitions(value, name, argumentCount, file);
    if (found?.is !== 'symbols' && isListed(file.language, 'factories', name)) return foreign(name, [], value);
    // A project may add to a library's namespace.
    const [first] = value.definitions;
    return (
      found ??
      (first.kind === Kind.Module && isListed(file.language, 'builtins', first.name) ? foreign(name) : undefined)
    );
  }

  /** A type can pass on what it does not answer itself. */
  #forwarded(value: Instance, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    const { types, operations } = this.#resolver;
    const { type } = value;
    if (type.kind === Kind.Type && type.typeNode !== 0)
      return this.#resolver.nested(() => this.of(types.underlying(value), name, file, argumentCount));
    const index = type.file.language.typeLiterals ? types.inHierarchy(value, INDEX_MEMBER, ANY_ARITY) : undefined;
    if (index?.is === 'symbols') return settled(operations.valueOf(index));
    for (const forwarder of wordsOf(type.file.language.conventions?.forwarders)) {
      const found = types.inHierarchy(value, forwarder, ANY_ARITY);
      if (found?.is !== 'symbols') continue;
      const target = substitute(this.#resolver.declared(found.definitions[0]), found);
      return type.file.language.inferredResults
        ? UNKNOWN
        : this.#resolver.nested(() => this.of(target, name, file, argumentCount));
    }
    return undefined;
  }

  /** A value whose type lacks a member has been tested for, or is the receiver of, a subtype that has it. */
  #inSubtypes({ type }: Instance, name: string): Value | undefined {
    return this.#narrowed.get(`${idOf(type)}:${name}`, () => this.#searchSubtypes(type, name));
  }

  #searchSubtypes(type: Definition, name: string): Value | undefined {
    const { types, dispatch } = this.#resolver;
    const found = dispatch.subtypesOf(type).map((each) => types.inHierarchy(instance(each), name, ANY_ARITY));
    const members = found.filter((each) => each?.is === 'symbols');
    const definitions = [...new Set(members.flatMap((each) => each.definitions))];
    if (definitions.length === 0) return undefined;
    return {
      is: 'symbols',
      definitions,
      isNarrowed: true,
      isAmbiguous: members.some((each) => each.definitions !== members[0].definitions),
    };
  }

  #inInstance(value: Instance, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    const found = this.#resolver.types.inHierarchy(value, name, argumentCount);
    if (found?.is === 'symbols') return found;
    const forwarded = this.#forwarded(value, name, file, argumentCount);
    if (forwarded !== undefined) return forwarded;
    // The language's own types have few members, so one of a subtype is likelier.
    const isBuiltIn =
      found?.is === 'foreign' && found.of?.is === 'foreign' && isListed(file.language, 'builtins', found.of.name);
    if (found !== undefined)
      return (isBuiltIn && file.language.narrowsTypes ? this.#inSubtypes(value, name) : undefined) ?? found;
    if (value.type.file.language.mergesInterfaces && isAmbient(value.type))
      return foreign(name, [], foreignValue(value.type.name, value.typeArguments));
    const inSubtype = file.language.narrowsTypes ? this.#inSubtypes(value, name) : undefined;
    if (inSubtype !== undefined || templateOf(file.language, '*', name) === undefined) return inSubtype;
    return { ...foreign(name, [], value), inheritedBy: value.type };
  }

  /** What the project's `interface Window { ... }` adds to the library's. */
  #merged({ name: typeName }: Foreign, name: string): Value | undefined {
    const found = definitionsNamed(this.#resolver.snapshot, typeName)
      .filter(isAmbient)
      .map((type) => this.#resolver.types.inHierarchy(instance(type), name, ANY_ARITY))
      .filter((each) => each?.is === 'symbols');
    return found.length > 0 ? anyOf(found) : undefined;
  }

  /** A library's generic type that the row does not know may stand for its argument, as a smart pointer does. */
  #passedOn(
    { name: type, typeArguments }: Foreign,
    name: string,
    file: FileFacts,
    argumentCount: number,
  ): Value | undefined {
    const { language } = file;
    if (language.wrapperNames === undefined || typeArguments.length === 0 || isLibraryType(language, type))
      return undefined;
    if (templateOf(language, '*', name) !== undefined) return undefined;
    const held = typeArguments.flatMap((each) => (each.is === 'either' ? each.items : [each]));
    const members = held.map((each) => this.#inValue(each, name, file, argumentCount));
    const found = members.find((each) => each?.is === 'symbols');
    if (found !== undefined) return { ...found, isDoubtful: true };
    // A subtype of the argument may have what that seems to inherit.
    const { inheritedBy } = members.find((each) => each?.is === 'foreign') ?? {};
    return inheritedBy && { ...foreign(name, [], foreignValue(type, typeArguments)), inheritedBy };
  }

  #inForeign(written: Foreign, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    const { operations } = this.#resolver;
    const { language } = file;
    const value = operations.read(written, file);
    if (value.is !== 'foreign') return this.#inValue(value, name, file, argumentCount);
    const merged =
      language.mergesInterfaces && value.isValue && value.name !== '' ? this.#merged(value, name) : undefined;
    if (merged !== undefined) return merged;
    if (written.of === undefined && isListed(language, 'globalObjects', written.name)) return UNTYPED;
    const member = foreign(name, [], value);
    if (templateOf(language, value.name, name) !== undefined) return member;
    if (!isWrapper(value, file))
      return (value.isValue ? this.#passedOn(value, name, file, argumentCount) : undefined) ?? member;
    const inner = this.#inValue(value.typeArguments[0] ?? UNKNOWN, name, file, argumentCount);
    // What neither is known to have may be the wrapper's own, which gives what it holds.
    if (inner?.is === 'foreign' && inner.of?.is === 'foreign' && inner.inheritedBy !== undefined)
      return { ...inner, of: { ...inner.of, isGivenOurs: true } };
    return inner ?? (language.typedLibraries ? member : undefined);
  }

  #inValue(value: Value, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    switch (value.is) {
      case 'instance':
        return this.#inInstance(value, name, file, argumentCount);
      case 'symbols':
        return this.#inSymbols(value, name, file, argumentCount);
      case 'module':
        return (
          inSettings(this.#resolver, value, name) ?? this.#resolver.exports.inModule(value, name, file, argumentCount)
        );
      case 'parameter':
        return this.#inValue(value.bound, name, file, argumentCount);
      case 'foreign':
        return this.#inForeign(value, name, file, argumentCount);
      case 'record':
        return value.entry(name);
      case 'list': {
        const part = value.items[value.names?.indexOf(name) ?? -1];
        if (part !== undefined) return settled(this.#resolver.operations.valueOf(part));
        // Where the use decides a type, what looks like a tuple may have been collected into something else.
        return file.language.typesFromUse && !templateOf(file.language, '*', name) ? UNKNOWN : foreign(name, [], value);
      }
      case 'function':
        return foreign(name, [], value);
      case 'either':
      case 'both': {
        const found = value.items.flatMap((item) => this.#inValue(item, name, file, argumentCount) ?? []);
        // Where nothing checks types, a value of an interface is used as whichever of its subtypes it is.
        const isLoose = file.language.inferredResults && !file.language.typeLiterals && value.is === 'either';
        const isAbstract = (each: Value): boolean => each.is === 'instance' && each.type.kind === Kind.Interface;
        if (isLoose && found.length < value.items.length && value.items.some(isAbstract)) found.push(UNKNOWN);
        if (found.length <= 1) return found[0];
        const own = found.filter((each) => each.is === 'symbols' || each.is === 'either');
        // Where one of its types has the member, another's subtypes are only a guess.
        const isDirect = (each: Value): boolean => each.is === 'symbols' && each.holder !== undefined;
        const doubted = (each: Value): Value =>
          each.is === 'symbols' && each.isNarrowed ? { ...each, isDoubtful: true } : each;
        if (value.is === 'either') return anyOf(found.some(isDirect) ? found.map(doubted) : found);
        // Of a class's bases the first counts. A member of an intersection is that of each part.
        if (own.length > 0) return file.language.typeLiterals ? anyOf(own) : own[0];
        return found.find((each) => each.is === 'unknown') ?? found.find(holdsOurs) ?? found[0];
      }
      default:
        return value === UNTYPED ? value : UNKNOWN;
    }
  }

  /** `file` is where the use stands. */
  of(value: Value, name: string, file: FileFacts, argumentCount: number): Value {
    const found = inSight(this.#inValue(value, name, file, argumentCount), file);
    if (found?.is === 'symbols' && !file.language.extensionMethods) return found;
    // Evidence does not show which functions and imports are asynchronous. A promise's method does.
    const promise =
      value.is === 'unknown' || (found !== undefined && found.is !== 'unknown')
        ? undefined
        : file.language.conventions?.promiseType;
    if (promise !== undefined && templateOf(file.language, promise, name) !== undefined)
      return foreign(name, [], foreignValue(promise, [value]));
    return addedMember(this.#resolver, { value, name, file, argumentCount }, found) ?? found ?? UNKNOWN;
  }

  /** What `{ ...value }` gets under a name. A library's object is taken to have none of ours. */
  ofSpread(value: Value, name: string, file: FileFacts): Value | undefined {
    const found = this.#inValue(value, name, file, ANY_ARITY);
    return found?.is === 'foreign' ? undefined : found;
  }

  /** What a key means in a literal that is expected to have `type`. A key that the type lacks is the literal's own. */
  ofKey(type: Value, name: string, file: FileFacts): Value {
    const value = this.#resolver.operations.read(type, file);
    if (value.is === 'either') return anyOf(value.items.map((item) => this.ofKey(item, name, file)));
    if (value === UNTYPED) return BUILTIN;
    const found = this.#inValue(value, name, file, ANY_ARITY);
    return found === UNTYPED ? BUILTIN : (found ?? (file.language.objectLiterals ? BUILTIN : UNKNOWN));
  }
}
