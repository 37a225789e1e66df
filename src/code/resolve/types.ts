// A type's members and supertypes, wherever they are declared.
import { wordsOf } from '../languages/language.ts';
import { definitionsNamed, filesWith, isSame, Memo } from '../lookup.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType, Kind } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import { areRelated, isListed } from './conventions.ts';
import { templateOf } from './library.ts';
import { namespaceOf, placedBy, prefixOf } from './namespace-paths.ts';
import { derivedMembers } from './derived-names.ts';
import type { Resolver } from './resolver.ts';
import { inClass } from './type-variables.ts';
import {
  type Foreign,
  foreign,
  foreignValue,
  holdsOurs,
  type Instance,
  instance,
  substitute,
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
  ancestors?: Definition[];
}

/** The names of what stands around a type, which tell it from namesakes in other files. */
const nestingOf = (type: Definition): string =>
  type.ownerRef === 0 ? namespaceOf(type) : `${namespaceOf(type)}/${type.owner}`;

function takes({ kind, arity, file, flags }: Definition, count: number): boolean {
  if (count === ANY_ARITY || !file.language.overloads) return true;
  if (kind === Kind.Field && (flags & Flag.Accessor) !== 0) return count === 0;
  return isCallable(kind)
    ? count >= arity.min && count <= arity.max
    : !file.language.separateMethodNames || isType(kind);
}

const isSetByMethod = (each: Definition): boolean =>
  each.kind === Kind.Field && each.has(Flag.Assigned) && each.ownerRef !== 0;

/** `Cart.razor.cs` declares more of the component in `Cart.razor`, which does not say its namespace. */
const isBehind = (code: FileFacts, page: FileFacts): boolean =>
  page.language.template !== undefined && code.path.startsWith(page.path);
/** Where a library's trait or base can give the type that has it, what it gives may be the receiver's. */
function inheritedFrom(base: Foreign, name: string, receiver: Instance): Foreign {
  const { typesFromUse, inferredResults } = receiver.type.file.language;
  const mayGiveReceiver = typesFromUse || (inferredResults && base.typeArguments.length === 0);
  return { ...foreign(name, [], mayGiveReceiver ? { ...base, isGivenOurs: true } : base), inheritedBy: receiver.type };
}

function baseOfEnum(type: Definition): Foreign[] {
  const name = type.kind === Kind.Enum ? type.file.language.conventions?.enumBase : undefined;
  return name === undefined ? [] : [foreignValue(name, [instance(type)])];
}

export class Types {
  readonly #resolver: Resolver;
  readonly #types = new WeakMap<Definition, TypeInfo>();
  readonly #extenders = new Memo<string, FileFacts[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  #infoOf(type: Definition): TypeInfo {
    let info = this.#types.get(type);
    if (info === undefined) {
      const others = type.has(Flag.Anonymous) ? [] : this.#declarationsBeside(type);
      this.#types.set(type, (info = { parts: [type, ...others], own: new Map(), supers: undefined }));
    }
    return info;
  }

  #declarationsBeside(type: Definition): Definition[] {
    const { file, name } = type;
    const isOther = (each: Definition): boolean =>
      !isSame(each, type) && (isType(each.kind) || each.kind === Kind.Module);
    if (!file.language.reopensTypes)
      return [
        ...file
          .definitionsNamed(name)
          .filter((each) => isOther(each) && each.parent === type.parent && prefixOf(each) === prefixOf(type)),
        ...this.#augmentationsOf(type),
      ];
    return definitionsNamed(this.#resolver.snapshot, name).filter(
      (each) =>
        isOther(each) &&
        areRelated(each.file.language, file.language) &&
        (nestingOf(each) === nestingOf(type) || isBehind(each.file, file) || isBehind(file, each.file)),
    );
  }

  /** `declare module './core' { interface Options { ... } }` adds to the `Options` that this module exports. */
  #augmentationsOf(type: Definition): Definition[] {
    const { modules, exports } = this.#resolver;
    const addsToIt = ({ kind, parent, file }: Definition): boolean => {
      if (kind !== Kind.Interface || !parent?.name.startsWith("'")) return false;
      const found = exports.exported(modules.imported(parent.name.slice(1, -1), file), type.name);
      return found?.is === 'symbols' && found.definitions.some((each) => isSame(each, type));
    };
    const files = type.file.language.mergesInterfaces && type.parent === undefined ? this.#filesExtending(type) : [];
    return files.flatMap((file) => file.definitionsNamed(type.name).filter(addsToIt));
  }

  isPartOf(declaration: Definition, type: Definition): boolean {
    return this.#infoOf(type).parts.some((part) => isSame(part, declaration));
  }

  /** The files that declare members for a type of this name from outside its body. */
  #filesExtending({ name, file }: Definition): FileFacts[] {
    return this.#extenders
      .get(name, () => filesWith(this.#resolver.snapshot, name, NameMark.Owns))
      .filter((each) => areRelated(each.language, file.language));
  }

  /** Whether a member that names its owner from outside means this type and no namesake. */
  #belongsTo(member: Definition, type: Definition): boolean {
    const owner = this.#resolver.ownerOf(member);
    const options = owner.is === 'both' || owner.is === 'either' ? owner.items : [owner];
    return options.some((each) => (each.is === 'instance' ? isSame(each.type, type) : each.is === 'unknown'));
  }

  #declaredIn(type: Definition, name: string): Definition[] {
    const { own, parts } = this.#infoOf(type);
    let found = own.get(name);
    if (found === undefined) {
      const { names } = this.#resolver;
      const namedIn = (file: FileFacts): Definition[] =>
        names.definitionsIn(file, file.findName(name)).filter((each) => each.kind !== Kind.Import);
      const isInBody = (each: Definition): boolean =>
        each.ownerRef === 0 && (parts.includes(each.parent!) || parts.includes(placedBy(each).parent!));
      const inBodies =
        parts.length > MANY_PARTS
          ? definitionsNamed(this.#resolver.snapshot, name).filter(
              (each) => each.parent?.name === type.name && nestingOf(each.parent) === nestingOf(type),
            )
          : [...new Set(parts.map((part) => part.file))].flatMap(namedIn).filter(isInBody);
      own.set(name, (found = isType(type.kind) ? inBodies : []));
      const outside = this.#filesExtending(type)
        .flatMap(namedIn)
        .filter(
          (each) =>
            each.owner === type.name && !each.isEntry && (each.ownerRef !== 0 || each.parent!.kind === Kind.Extension),
        );
      found.push(...outside.filter((each) => this.#belongsTo(each, type)));
    }
    return found;
  }

  /** The supertypes that one declaration or extension block names. */
  declaredSupers(type: Definition): Value[] {
    const { file, supersNode, parent } = type;
    const written = this.#resolver.evaluateList(file, supersNode, parent);
    return written
      .map((each) => inClass(this.#resolver, each, type))
      .flatMap(function flatten(each): Value[] {
        if (each.is === 'both') return each.items.flatMap(flatten);
        return each.is === 'foreign' && isListed(file.language, 'markerTypes', each.name) ? [] : [each];
      });
  }

  /** Its direct supertypes, with its own type parameters still open. */
  supersOf(type: Definition): Value[] {
    const info = this.#infoOf(type);
    if (info.supers === undefined) {
      info.supers = [];
      const blocks = this.#filesExtending(type).flatMap((file) =>
        (file.language.words?.extension ? file.definitions() : []).filter(
          (each) => each.kind === Kind.Extension && each.name === type.name && each.supersNode !== 0,
        ),
      );
      const isOurs = (block: Definition): boolean => {
        const subject = this.#resolver.evaluate(block.file, block.typeNode, block.parent);
        return subject.is !== 'instance' || isSame(subject.type, type);
      };
      info.supers = [...info.parts.filter((each) => !isCallable(each.kind)), ...blocks.filter(isOurs)].flatMap((each) =>
        this.declaredSupers(each),
      );
      const { patchFiles } = type.file.language;
      if (patchFiles && type.kind === Kind.Class && info.parts.every(({ file }) => patchFiles.test(file.path)))
        info.supers.push(foreign(type.name));
    }
    return info.supers;
  }

  /** Every supertype in the project, nearest first. */
  ancestorsOf(type: Definition): Definition[] {
    const info = this.#infoOf(type);
    if (info.ancestors !== undefined) return info.ancestors;
    const found = [type];
    for (let index = 0; index < found.length && found.length < MAX_SUPERTYPES; index++) {
      for (const each of this.supersOf(found[index])) {
        if (each.is === 'instance' && !found.some((known) => isSame(known, each.type))) found.push(each.type);
      }
    }
    return (info.ancestors = found.slice(1));
  }

  inherits(type: Definition, ancestor: Definition): boolean {
    return this.ancestorsOf(type).some((each) => this.isPartOf(each, ancestor));
  }

  /** A value and its supertypes, nearest first, each with the type arguments that the value gives it. */
  #lineageOf(value: Instance): Value[] {
    const found: Value[] = [value, ...baseOfEnum(value.type)];
    for (const holder of found) {
      if (holder.is !== 'instance' || found.length > MAX_SUPERTYPES) continue;
      found.push(...this.supersOf(holder.type).map((each) => substitute(each, { holder })));
    }
    return found;
  }

  /** A value as one of its supertypes. */
  viewAs(value: Instance, type: Definition): Instance | undefined {
    if (isSame(value.type, type)) return value;
    return this.#lineageOf(value).find(
      (each): each is Instance => each.is === 'instance' && this.isPartOf(each.type, type),
    );
  }

  foreignAncestorsOf(value: Instance): Foreign[] {
    return this.#lineageOf(value).filter((each) => each.is === 'foreign');
  }

  /** What a named type is made of: the `[]Entry` of `type Entries []Entry`, or the fields of a tuple. */
  underlying(value: Instance): Value {
    const { type } = value;
    return substitute(this.#resolver.evaluate(type.file, type.typeNode, type), { holder: value });
  }

  /** The method that the language runs when a value of this type is called. */
  invokerOf(value: Instance): Symbols | undefined {
    const names = wordsOf(value.type.file.language.conventions?.invokers);
    return names.map((name) => this.inHierarchy(value, name, ANY_ARITY)).find((each) => each?.is === 'symbols');
  }

  /** That method, or the one that a function stands for where this type is expected. */
  invokedBy(value: Instance): Symbols | undefined {
    const { type } = value;
    const found = this.invokerOf(value);
    if (found !== undefined || (type.kind !== Kind.Interface && type.kind !== Kind.Type)) return found;
    const abstract = type.children().filter((each) => isCallable(each.kind) && each.has(Flag.Bodiless));
    const definitions = type.file.language.typeLiterals
      ? abstract.filter((each) => each.has(Flag.Anonymous))
      : abstract;
    const isOne = definitions.length === 1 || definitions[0]?.has(Flag.Anonymous);
    return isOne ? { is: 'symbols', definitions, holder: value } : undefined;
  }

  /** Nothing if no supertype can have it; foreign or unknown if one that we cannot see may. */
  inHierarchy(receiver: Instance, name: string, argumentCount: number): Value | undefined {
    const queue = [receiver];
    let unseen: Value | undefined;
    let misfit: Symbols | undefined;
    let abstract: Symbols | undefined;
    for (const visited: Definition[] = []; queue.length > 0 && visited.length < MAX_SUPERTYPES;) {
      const holder = queue.shift()!;
      const { type } = holder;
      if (visited.includes(type)) continue;
      visited.push(type);
      const definitions = this.#declaredIn(type, name);
      if (definitions.length > 0) {
        const found: Symbols = { is: 'symbols', definitions, receiver, holder };
        if (definitions.every(isSetByMethod)) return this.#withInherited(found, name);
        if (name === type.file.language.frameworks?.columns?.manager) return this.#asManager(found, name);
        if (type.file.language.overloads && isCallable(definitions[0].kind))
          found.further = () => this.#above(found, name);
        // An overload that takes these arguments, or a class's version of an interface's method, may lie further up.
        if (!definitions.some((each) => takes(each, argumentCount))) misfit ??= found;
        else if (holder === receiver || type.kind !== Kind.Interface || queue.length === 0)
          return abstract !== undefined && type.kind === Kind.Interface ? abstract : found;
        else abstract ??= found;
      }
      const derived =
        misfit?.holder === holder || definitions.length === 0
          ? derivedMembers(type, name, (each) => this.#declaredIn(type, each))
          : [];
      if (derived.length > 0) return { is: 'symbols', definitions: derived, receiver, holder, isDerived: true };
      const supers = this.supersOf(type).map((each) => substitute(each, { holder }));
      const embedded = type.file.language.embeddedTypes
        ? supers.find((each) => (each.is === 'instance' ? each.type.name : each.is === 'foreign' && each.name) === name)
        : undefined;
      if (embedded?.is === 'instance')
        return { is: 'symbols', definitions: [embedded.type], typeArguments: embedded.typeArguments };
      if (embedded !== undefined) return embedded;
      const projects = supers.filter((each) => each.is === 'instance');
      if (type.file.language.embeddedTypes) queue.push(...projects);
      else queue.unshift(...projects);
      const other = supers.find((each) => each.is !== 'instance');
      // A library's base class says more than the interfaces of those that extend it.
      if (
        other !== undefined &&
        unseen?.is !== 'unknown' &&
        !(unseen?.is === 'foreign' && holdsOurs(unseen) && !holdsOurs(other))
      )
        unseen = other.is === 'foreign' ? inheritedFrom(other, name, receiver) : UNKNOWN;
    }
    const [base] = baseOfEnum(receiver.type);
    if (base !== undefined && templateOf(receiver.type.file.language, base.name, name)) return foreign(name, [], base);
    return abstract ?? (unseen?.is === 'foreign' ? unseen : (misfit ?? unseen));
  }

  /** What the supertypes of the type that holds `found` have under that name. */
  #above({ holder, receiver }: Symbols, name: string): Value | undefined {
    const found = this.supersOf(holder!.type)
      .map((each) => substitute(each, { holder }))
      .map((each) =>
        each.is === 'instance'
          ? this.#resolver.nested(() => this.inHierarchy(each, name, ANY_ARITY) ?? UNKNOWN)
          : each.is === 'foreign'
            ? foreign(name, [], each)
            : UNKNOWN,
      );
    const own = found.find((each) => each.is === 'symbols');
    return own === undefined ? found.find((each) => each.is === 'foreign') : { ...own, receiver };
  }

  /** `self.name = value` makes no new field where a supertype has declared one. */
  #withInherited(found: Symbols, name: string): Value {
    const inherited = this.#above(found, name);
    if (inherited?.is === 'symbols')
      return { ...inherited, definitions: [...inherited.definitions, ...found.definitions] };
    const isDeclared =
      inherited?.is === 'foreign' &&
      inherited.of?.is === 'foreign' &&
      templateOf(found.definitions[0].file.language, inherited.of.name, name);
    return isDeclared ? { ...found, typedBy: inherited } : found;
  }

  /** `objects = models.Manager()` is what the model would have had without that line. */
  #asManager(found: Symbols, name: string): Value {
    const { definitions, holder, receiver } = found;
    const base = this.foreignAncestorsOf(holder!).find((each) =>
      templateOf(holder!.type.file.language, each.name, name),
    );
    return base !== undefined && this.#resolver.declared(definitions[0]).is === 'foreign'
      ? { ...found, typedBy: inheritedFrom(base, name, receiver!) }
      : found;
  }

  /** A constructor's parameters in the terms of `type`, which may inherit it from a generic supertype. */
  parametersIn(type: Definition, constructor: Definition): Value[] {
    const parameters = this.#resolver.parametersOf(constructor);
    const owner = this.#resolver.ownerOf(constructor);
    const holder = owner.is === 'instance' ? this.viewAs({ ...instance(type), isSelf: true }, owner.type) : undefined;
    return holder === undefined || holder.isSelf ? parameters : parameters.map((each) => substitute(each, { holder }));
  }

  constructorsOf(type: Definition): Definition[] {
    const names = [type.name, ...wordsOf(type.file.language.conventions?.constructors)];
    const found = names
      .map((name) => this.inHierarchy(instance(type), name, ANY_ARITY))
      .find((each) => each?.is === 'symbols');
    return found?.definitions.filter((each) => each.kind === Kind.Constructor) ?? [];
  }
}
