// What `value.name` means, for each sort of value.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isType, Kind } from '../scan/format.ts';
import { wordsOf } from '../languages/language.ts';
import { definitionsNamed } from '../lookup.ts';
import type { Resolver } from './resolver.ts';
import { areRelated, isListed } from './conventions.ts';
import {
  anyOf,
  foreign,
  type Foreign,
  instance,
  type Instance,
  substitute,
  symbols,
  type Symbols,
  UNKNOWN,
  type Value,
} from './values.ts';

/** A library's field may hold one of ours, unless its type rules that out. Its modules and classes hold their own. */
function mayHoldOurs({ of }: Foreign, { language }: FileFacts): boolean {
  if (of?.is !== 'foreign') return of !== undefined;
  return of.typeArguments.length > 0 || Boolean(of.isValue && language.inferredResults);
}

export class Members {
  private readonly resolver: Resolver;

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  /** A static member of a type, or a member of a namespace. */
  inDefinitions({ definitions }: Symbols, name: string, argumentCount: number, user?: FileFacts): Value | undefined {
    for (const each of definitions) {
      const { file } = each;
      let found: Value | undefined;
      if (each.kind === Kind.Module) found = this.resolver.exports.inNamespaceBlock(each, name, user ?? file);
      else if (each.has(Flag.Alias)) found = this.inValue(this.resolver.declared(each), name, file, argumentCount);
      else if (isType(each.kind) || each.kind === Kind.Function)
        found = this.resolver.types.inHierarchy(instance(each), name, argumentCount);
      if (found !== undefined && found.is !== 'unknown' && (found.is !== 'foreign' || definitions.length === 1))
        return found;
    }
    return undefined;
  }

  private inSymbols(value: Symbols, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    const held = this.resolver.operations.valueOf(value);
    if (held !== value) {
      const found = this.inValue(held, name, file, argumentCount);
      return found?.is === 'symbols' ? found : (this.inDefinitions(value, name, argumentCount) ?? found);
    }
    if (isListed(file.language, 'prototypeMember', name)) return this.resolver.operations.instanceOf(value, [], file);
    const found = this.inDefinitions(value, name, argumentCount, file);
    if (found?.is !== 'symbols' && isListed(file.language, 'factories', name)) return foreign(name, [], value);
    // A project may add to a library's namespace.
    const [first] = value.definitions;
    return (
      found ??
      (first.kind === Kind.Module && isListed(file.language, 'builtins', first.name) ? foreign(name) : undefined)
    );
  }

  /** A type can pass on the calls that it does not answer itself. */
  private forwarded(value: Instance, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    for (const forwarder of wordsOf(value.type.file.language.conventions?.forwarders)) {
      const found = this.resolver.types.inHierarchy(value, forwarder, ANY_ARITY);
      if (found?.is !== 'symbols') continue;
      const target = substitute(this.resolver.declared(found.definitions[0]), found);
      const isDeclared = !value.type.file.language.inferredResults;
      return isDeclared ? this.resolver.nested(() => this.of(target, name, file, argumentCount)) : UNKNOWN;
    }
    return undefined;
  }

  private inValue(value: Value, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    switch (value.is) {
      case 'instance': {
        const found = this.resolver.types.inHierarchy(value, name, argumentCount);
        if (found?.is === 'symbols') return found;
        if (isListed(file.language, 'keepers', name)) return foreign(name, [], value);
        return this.forwarded(value, name, file, argumentCount) ?? found;
      }
      case 'symbols':
        return this.inSymbols(value, name, file, argumentCount);
      case 'module':
        return this.resolver.exports.inModule(value, name, file, argumentCount);
      case 'parameter':
        return this.inValue(value.bound, name, file, argumentCount);
      case 'foreign':
        return mayHoldOurs(value, file) ? UNKNOWN : foreign(name, [], value);
      case 'record':
        return value.entry(name);
      case 'list':
      case 'function':
        return foreign(name, [], value);
      case 'either': {
        const found = value.items.flatMap((item) => this.inValue(item, name, file, argumentCount) ?? []);
        return found.length > 0 ? anyOf(found) : undefined;
      }
      case 'both': {
        const found = value.items.flatMap((item) => this.inValue(item, name, file, argumentCount) ?? []);
        const own = found.find((each) => each.is === 'symbols' || each.is === 'either');
        if (own !== undefined) return own;
        const isWrapperMethod = isListed(file.language, 'keepers', name);
        return isWrapperMethod
          ? foreign(name, [], value)
          : (found.find((each) => each.is === 'unknown') ?? found.at(-1));
      }
      default:
        return UNKNOWN;
    }
  }

  /** What the project's extensions and traits add to a value that has no such member of its own. */
  private added(value: Value, name: string, file: FileFacts): Value | undefined {
    const { resolver } = this;
    const candidates = definitionsNamed(resolver.snapshot, name).filter((each) =>
      areRelated(each.file.language, file.language),
    );
    const subject = value.is === 'both' ? value.items[0] : value;
    const extending = candidates.filter(
      (each) =>
        subject.is === 'foreign' &&
        each.owner === subject.name &&
        each.parent?.kind === Kind.Extension &&
        resolver.ownerOf(each).is === 'foreign',
    );
    if (extending.length > 0) return symbols(extending);
    // A trait's methods can be called only where the trait is named.
    const ofTraits = candidates.filter(
      (each) => each.parent?.kind === Kind.Interface && file.findName(each.owner!) !== 0,
    );
    if (ofTraits.length > 0) return subject.is === 'instance' && ofTraits.length === 1 ? symbols(ofTraits) : UNKNOWN;
    const isForAnyType = ({ parent }: Definition): boolean =>
      parent?.kind === Kind.Extension &&
      subject.is === 'foreign' &&
      (subject.name === '' || parent.has(Flag.Anonymous));
    return candidates.some(isForAnyType) ? UNKNOWN : undefined;
  }

  /** `file` is where the use stands. */
  of(value: Value, name: string, file: FileFacts, argumentCount: number): Value {
    const found = this.inValue(value, name, file, argumentCount);
    const mayBeAdded = (found === undefined || found.is === 'foreign') && file.language.words?.extension !== undefined;
    const isLibraryMethod = isListed(file.language, 'keepers', name) || isListed(file.language, 'factories', name);
    return (
      (mayBeAdded && !isLibraryMethod ? this.added(this.resolver.operations.valueOf(value), name, file) : undefined) ??
      found ??
      UNKNOWN
    );
  }
}
