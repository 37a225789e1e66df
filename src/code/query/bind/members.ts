// What `value.name` means: in a type and its supertypes, in a namespace, in a module.
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { ANY_ARITY, DEFAULT_EXPORT, Flag, isCallable, isType, Kind } from '../../scan/format.ts';
import { wordsOf } from '../../scan/language.ts';
import { NameMark } from '../../scan/keys.ts';
import { definitionsNamed, filesWith, isSame, Memo } from '../lookup.ts';
import type { Binder } from './binder.ts';
import { areRelated, isListed } from './conventions.ts';
import { below, folderOf } from './modules.ts';
import {
  anyOf,
  foreign,
  type Foreign,
  instance,
  type Instance,
  type Module,
  substitute,
  symbols,
  type Symbols,
  UNKNOWN,
  type Value,
} from './values.ts';

/** No real hierarchy is this large, but one that is half written can be a circle. */
const MAX_SUPERTYPES = 64;

/** A namespace can be reopened in every file. Then it is quicker to look the member up. */
const MANY_PARTS = 4;

interface TypeInfo {
  /** It and the other declarations of it in the same place. */
  parts: Definition[];
  own: Map<string, Definition[]>;
  supers: Value[] | undefined;
}

/** The names of what stands around a type, which tell it from namesakes in other files. */
function nestingOf({ parent, ownerRef, owner, file }: Definition): string {
  const around = parent === undefined ? (file.packageName ?? '') : `${nestingOf(parent)}/${parent.name}`;
  return ownerRef === 0 ? around : `${around}/${owner}`;
}

/** A library's field may hold one of ours, unless its type rules that out. Its modules and classes hold their own. */
function mayHoldOurs({ of }: Foreign, { language }: FileFacts): boolean {
  if (of?.is !== 'foreign') return of !== undefined;
  return of.typeArguments.length > 0 || Boolean(of.isValue && language.inferredResults);
}

function takes({ kind, arity, file }: Definition, count: number): boolean {
  if (count === ANY_ARITY || file.language.typePlace !== 'before') return true;
  return isCallable(kind) ? count >= arity.min && count <= arity.max : !file.language.anonymousClasses || isType(kind);
}

export class Members {
  private readonly binder: Binder;
  private readonly types = new WeakMap<Definition, TypeInfo>();
  private readonly extenders = new Memo<string, FileFacts[]>();

  constructor(binder: Binder) {
    this.binder = binder;
  }

  private infoOf(type: Definition): TypeInfo {
    let info = this.types.get(type);
    if (info === undefined) {
      const others = type.has(Flag.Anonymous) ? [] : this.declarationsBeside(type);
      this.types.set(type, (info = { parts: [type, ...others], own: new Map(), supers: undefined }));
    }
    return info;
  }

  private declarationsBeside(type: Definition): Definition[] {
    const { file, name } = type;
    const isOther = (each: Definition): boolean =>
      !isSame(each, type) && (isType(each.kind) || each.kind === Kind.Module);
    if (!file.language.reopensTypes)
      return file.definitionsNamed(name).filter((each) => isOther(each) && each.parent === type.parent);
    return definitionsNamed(this.binder.snapshot, name).filter(
      (each) => isOther(each) && areRelated(each.file.language, file.language) && nestingOf(each) === nestingOf(type),
    );
  }

  isPartOf(declaration: Definition, type: Definition): boolean {
    return this.infoOf(type).parts.some((part) => isSame(part, declaration));
  }

  /** The files that declare members for a type of this name from outside its body. */
  private filesExtending({ name, file }: Definition): FileFacts[] {
    return this.extenders
      .get(name, () => filesWith(this.binder.snapshot, name, NameMark.Owns))
      .filter((each) => areRelated(each.language, file.language));
  }

  /** Whether a member that names its owner from outside means this type and no namesake. */
  private belongsTo(member: Definition, type: Definition): boolean {
    const owner = this.binder.ownerOf(member);
    const options = owner.is === 'both' || owner.is === 'either' ? owner.items : [owner];
    return options.some((each) => (each.is === 'instance' ? isSame(each.type, type) : each.is === 'unknown'));
  }

  private declaredIn(type: Definition, name: string): Definition[] {
    const { own, parts } = this.infoOf(type);
    let found = own.get(name);
    if (found === undefined) {
      const { names } = this.binder;
      const namedIn = (file: FileFacts): Definition[] =>
        names.definitionsIn(file, file.findName(name)).filter((each) => each.kind !== Kind.Import);
      const isInBody = (each: Definition): boolean => each.ownerRef === 0 && parts.includes(each.parent!);
      const inBodies =
        parts.length > MANY_PARTS
          ? definitionsNamed(this.binder.snapshot, name).filter(
              (each) => each.parent?.name === type.name && nestingOf(each.parent) === nestingOf(type),
            )
          : [...new Set(parts.map((part) => part.file))].flatMap(namedIn).filter(isInBody);
      own.set(name, (found = isType(type.kind) ? inBodies : []));
      const outside = this.filesExtending(type)
        .flatMap(namedIn)
        .filter((each) => each.owner === type.name && (each.ownerRef !== 0 || each.parent!.kind === Kind.Extension));
      found.push(...outside.filter((each) => this.belongsTo(each, type)));
    }
    return found;
  }

  /** The supertypes that one declaration or extension block names. */
  declaredSupers({ file, supersNode, parent }: Definition): Value[] {
    return this.binder
      .evaluateList(file, supersNode, parent)
      .flatMap((each) => (each.is === 'both' ? each.items : [each]));
  }

  /** Its direct supertypes, with its own type parameters still open. */
  supersOf(type: Definition): Value[] {
    const info = this.infoOf(type);
    if (info.supers === undefined) {
      info.supers = [];
      const blocks = this.filesExtending(type).flatMap((file) =>
        (file.language.words?.extension ? file.definitions() : []).filter(
          (each) => each.kind === Kind.Extension && each.name === type.name && each.supersNode !== 0,
        ),
      );
      const isOurs = (block: Definition): boolean => {
        const subject = this.binder.evaluate(block.file, block.typeNode, block.parent);
        return subject.is !== 'instance' || isSame(subject.type, type);
      };
      info.supers = [...info.parts.filter((each) => !isCallable(each.kind)), ...blocks.filter(isOurs)].flatMap((each) =>
        this.declaredSupers(each),
      );
    }
    return info.supers;
  }

  /** Every supertype in the project, nearest first. */
  ancestorsOf(type: Definition): Definition[] {
    const found = [type];
    for (let index = 0; index < found.length && found.length < MAX_SUPERTYPES; index++) {
      for (const each of this.supersOf(found[index])) {
        if (each.is === 'instance' && !found.some((known) => isSame(known, each.type))) found.push(each.type);
      }
    }
    return found.slice(1);
  }

  /** Nothing if no supertype can have it; foreign or unknown if one that we cannot see may. */
  inHierarchy(receiver: Instance, name: string, argumentCount: number): Value | undefined {
    const queue = [receiver];
    let unseen: Value | undefined;
    let misfit: Symbols | undefined;
    let abstract: Symbols | undefined;
    for (let visited = 0; queue.length > 0 && visited < MAX_SUPERTYPES; visited++) {
      const holder = queue.shift()!;
      const { type } = holder;
      const definitions = this.declaredIn(type, name);
      if (definitions.length > 0) {
        const found: Symbols = { is: 'symbols', definitions, receiver, holder };
        // An overload that takes these arguments, or a class's version of an interface's method, may lie further up.
        if (!definitions.some((each) => takes(each, argumentCount))) misfit ??= found;
        else if (holder === receiver || type.kind !== Kind.Interface || queue.length === 0)
          return abstract !== undefined && type.kind === Kind.Interface ? abstract : found;
        else abstract ??= found;
      }
      const supers = this.supersOf(type).map((each) => substitute(each, { holder }));
      const embedded =
        type.file.language.typePlace === 'after'
          ? supers.find(
              (each) => (each.is === 'instance' ? each.type.name : each.is === 'foreign' && each.name) === name,
            )
          : undefined;
      if (embedded !== undefined) return embedded;
      const projects = supers.filter((each) => each.is === 'instance');
      if (type.file.language.typePlace === 'after') queue.push(...projects);
      else queue.unshift(...projects);
      const other = supers.find((each) => each.is !== 'instance');
      if (other !== undefined && unseen?.is !== 'unknown')
        unseen = other.is === 'foreign' ? { ...foreign(name, [], other), inheritedBy: receiver.type } : UNKNOWN;
    }
    return abstract ?? (unseen?.is === 'foreign' ? unseen : (misfit ?? unseen));
  }

  /** The module below this one. */
  submodule(module: Module, name: string): Module | undefined {
    const { modules } = this.binder;
    const path = `${module.path}/${name}`;
    const isParent = name === 'super' && module.importer.language.conventions?.rootModule !== undefined;
    let places = module.places
      .map((place) => (isParent ? folderOf(place) : below(place, name)))
      .filter((place) => isParent || modules.exists(place));
    if (
      places.length === 0 &&
      !path.startsWith('.') &&
      module.importer.language.conventions?.sourceFolders === undefined
    )
      places = modules.resolve(path, module.importer);
    return places.length > 0 ? { ...module, path, places } : undefined;
  }

  /** What a module, a namespace or a type offers under a name, if anything. */
  exported(from: Value, name: string): Value | undefined {
    const { modules, names, snapshot } = this.binder;
    if (from.is === 'either') return from.items.map((item) => this.exported(item, name)).find(Boolean);
    if (from.is === 'symbols') {
      const found = this.inDefinitions(from, name, ANY_ARITY);
      return found?.is === 'foreign' ? undefined : found;
    }
    if (from.is === 'module' && from.importer.language.visibility === 'project') {
      const found = this.inNamespace(from.path.slice(from.path.lastIndexOf('/') + 1), name, from.importer);
      if (found !== undefined) return found;
    }
    if (from.is !== 'module' || from.places.length === 0) return undefined;
    const { language } = from.importer;
    if (language.visibility === 'folder') {
      const found = definitionsNamed(snapshot, name).filter(
        (each) =>
          each.parent === undefined &&
          each.ownerRef === 0 &&
          from.places.includes(folderOf(each.file.path)) &&
          areRelated(each.file.language, language),
      );
      return found.length > 0 ? symbols(found) : undefined;
    }
    const found = from.places
      .flatMap((place) => modules.filesAt(place, language))
      .flatMap((file) => names.exportOf(file, name) ?? []);
    if (found.length > 0) return anyOf(found);
    return name === DEFAULT_EXPORT ? this.markedDefault(from) : undefined;
  }

  /** Any file can add to a namespace. */
  private inNamespace(namespace: string, name: string, { language }: FileFacts): Value | undefined {
    const isInside = ({ parent, file }: Definition): boolean =>
      parent === undefined
        ? `/${file.packageName}`.endsWith(`/${namespace}`)
        : parent.kind === Kind.Module && parent.name === namespace;
    const found = definitionsNamed(this.binder.snapshot, name).filter(
      (each) => each.ownerRef === 0 && isInside(each) && areRelated(each.file.language, language),
    );
    return found.length > 0 ? symbols(found) : undefined;
  }

  constructorsOf(type: Definition): Definition[] {
    const names = [type.name, ...wordsOf(type.file.language.conventions?.constructors)];
    const found = names
      .map((name) => this.inHierarchy(instance(type), name, ANY_ARITY))
      .find((each) => each?.is === 'symbols');
    return found?.definitions.filter((each) => each.kind === Kind.Constructor) ?? [];
  }

  private markedDefault({ places, importer }: Module): Value | undefined {
    const files = places.flatMap((place) => this.binder.modules.filesAt(place, importer.language));
    const marked = files.flatMap((file) =>
      file.definitions().filter((each) => each.has(Flag.Default) && each.parent === undefined),
    );
    return marked.length > 0 ? symbols(marked) : undefined;
  }

  /** What a module is when it is called or extended as a whole. */
  defaultOf(module: Module): Value {
    const found = this.exported(module, DEFAULT_EXPORT);
    return found === undefined || found.is === 'module' ? UNKNOWN : found;
  }

  private inModule(module: Module, name: string, file: FileFacts, argumentCount: number): Value {
    const { language } = module.importer;
    const found = this.exported(module, name);
    // A package's `from . import name` leads back to the package, and means the module below it.
    if (found !== undefined && found.is !== 'unknown') return found;
    const inner = this.submodule(module, name);
    if (inner !== undefined || found !== undefined) return inner ?? UNKNOWN;
    if (module.places.length > 0) {
      if (language.conventions?.exportsObject !== undefined)
        return name === DEFAULT_EXPORT
          ? module
          : this.binder.nested(() => this.of(this.defaultOf(module), name, file, argumentCount));
      if (language.visibility !== 'folder') return this.binder.names.macrosNamed(module.importer, name) ?? UNKNOWN;
    }
    // A package that we cannot place may still be the project's own, under a name that only its build tool knows.
    const mayBeOurs = language.conventions?.sourceFolders !== undefined && /^(?:[@~#]\/|\.)/.test(module.path);
    return mayBeOurs ? UNKNOWN : { ...module, path: `${module.path}/${name}`, places: [] };
  }

  /** A static member of a type, or a member of a namespace. */
  private inDefinitions({ definitions }: Symbols, name: string, argumentCount: number): Value | undefined {
    const { names } = this.binder;
    for (const each of definitions) {
      const { file } = each;
      let found: Value | undefined;
      if (each.kind === Kind.Module)
        found =
          names.among(names.definitionsIn(file, file.findName(name)), each) ??
          (file.language.visibility === 'project' ? this.inNamespace(each.name, name, file) : undefined);
      else if (each.has(Flag.Alias)) found = this.inValue(this.binder.declared(each), name, file, argumentCount);
      else if (isType(each.kind) || each.kind === Kind.Function)
        found = this.inHierarchy(instance(each), name, argumentCount);
      if (found !== undefined && found.is !== 'unknown' && (found.is !== 'foreign' || definitions.length === 1))
        return found;
    }
    return undefined;
  }

  private inSymbols(value: Symbols, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    const held = this.binder.valueOf(value);
    if (held !== value) {
      const found = this.inValue(held, name, file, argumentCount);
      return found?.is === 'symbols' ? found : (this.inDefinitions(value, name, argumentCount) ?? found);
    }
    if (isListed(file.language, 'prototypeMember', name)) return this.binder.instanceOf(value, [], file);
    const found = this.inDefinitions(value, name, argumentCount);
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
      const found = this.inHierarchy(value, forwarder, ANY_ARITY);
      if (found?.is !== 'symbols') continue;
      const target = substitute(this.binder.declared(found.definitions[0]), found);
      const isDeclared = !value.type.file.language.inferredResults;
      return isDeclared ? this.binder.nested(() => this.of(target, name, file, argumentCount)) : UNKNOWN;
    }
    return undefined;
  }

  private inValue(value: Value, name: string, file: FileFacts, argumentCount: number): Value | undefined {
    switch (value.is) {
      case 'instance': {
        const found = this.inHierarchy(value, name, argumentCount);
        if (found?.is === 'symbols') return found;
        if (isListed(file.language, 'keepers', name)) return foreign(name, [], value);
        return this.forwarded(value, name, file, argumentCount) ?? found;
      }
      case 'symbols':
        return this.inSymbols(value, name, file, argumentCount);
      case 'module':
        return this.inModule(value, name, file, argumentCount);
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
    const { binder } = this;
    const candidates = definitionsNamed(binder.snapshot, name).filter((each) =>
      areRelated(each.file.language, file.language),
    );
    const subject = value.is === 'both' ? value.items[0] : value;
    const extending = candidates.filter(
      (each) =>
        subject.is === 'foreign' &&
        each.owner === subject.name &&
        each.parent?.kind === Kind.Extension &&
        binder.ownerOf(each).is === 'foreign',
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
      (mayBeAdded && !isLibraryMethod ? this.added(this.binder.valueOf(value), name, file) : undefined) ??
      found ??
      UNKNOWN
    );
  }
}
