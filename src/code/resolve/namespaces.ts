// Packages and namespaces that files declare, and to which any file can add. A name is found by its full name alone:
// `using Shop.Orders;` makes `Cart` mean the definitions of `Cart` whose namespace is `Shop/Orders`.
import { definitionsNamed, filesWith, Memo } from '../lookup.ts';
import { below, endsWithPath, folderOf, foldersAbove, lastPart, stemOf } from '../paths.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_PACKAGE, Flag, isCallable, isType, Kind, WILDCARD } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import { areRelated, isListed } from './conventions.ts';
import { blockAround } from './modules.ts';
import { fullNameOf, isFree, namespaceOf, placedBy } from './namespace-paths.ts';
import type { Resolver } from './resolver.ts';
import { Usings } from './usings.ts';
import { anyOf, foreign, type Module, symbols, UNKNOWN, type Value } from './values.ts';
import { closest, isVisible } from './visibility.ts';

/** A path that is no type: a namespace, or something of a library. */
export interface Namespace extends Module {
  /** The namespaces in which the path may start, innermost first. */
  starts: string[];
}

/** Which of the definitions of a name a place in the code can mean. */
export type Wanted = (definition: Definition) => boolean;

export const isNamespace = (value: Value): value is Namespace => 'starts' in value;

export const namespace = (path: string, importer: FileFacts, starts = ['']): Namespace => ({
  is: 'module',
  path,
  places: [],
  importer,
  starts,
});

/** The one who asks may care for a part of what an import brings in. */
export function narrowed(value: Value | undefined, isWanted: Wanted): Value | undefined {
  if (value?.is === 'either') {
    const items = value.items.flatMap((item) => narrowed(item, isWanted) ?? []);
    return items.length > 0 ? anyOf(items) : undefined;
  }
  if (value?.is !== 'symbols' || value.definitions.every(isWanted)) return value;
  const definitions = value.definitions.filter(isWanted);
  return definitions.length > 0 ? { ...value, definitions } : undefined;
}

/** Several lists of definitions are one list, so that overloads from several places are chosen among together. */
export function joinedValues(values: Value[]): Value | undefined {
  if (values.length < 2) return values[0];
  const definitions = values.flatMap((each) => (each.is === 'symbols' ? each.definitions : []));
  const others = values.filter((each) => each.is !== 'symbols');
  return anyOf(definitions.length > 0 ? [symbols([...new Set(definitions)]), ...others] : others);
}

const ANY: Wanted = () => true;

export class Namespaces {
  readonly #resolver: Resolver;
  readonly #placed = new Memo<string, Map<string, Definition[]>>();
  readonly #usings: Usings;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#usings = new Usings(resolver);
  }

  /** The definitions of a name that a namespace can hold, by that namespace. */
  #byNamespace(name: string, { language }: FileFacts): Map<string, Definition[]> {
    return this.#placed.get(`${language.name}:${name}`, () => {
      const groups = new Map<string, Definition[]>();
      for (const each of definitionsNamed(this.#resolver.snapshot, name)) {
        if (!areRelated(each.file.language, language) || each.kind === Kind.Constructor) continue;
        const place = this.#placeOf(each, language.namespaces);
        if (place === undefined) continue;
        if (groups.has(place)) groups.get(place)!.push(each);
        else groups.set(place, [each]);
      }
      return groups;
    });
  }

  #placeOf(definition: Definition, style: string | undefined): string | undefined {
    const { kind, ownerRef, file, parent } = definition;
    if (file.language.typesAreNamespaces && !isCallable(kind) && /^[A-Z]/.test(definition.name))
      return parent !== undefined && isCallable(parent.kind) ? undefined : namespaceOf(definition);
    if (kind === Kind.Macro) return '';
    if (!isFree(definition)) return undefined;
    const around = namespaceOf(placedBy(definition));
    // An extension is a member of its package. `void ns::f() {}` is one of the namespace, and `A::f` of none.
    if (ownerRef === 0 || style !== 'nested') return around;
    const announced = definitionsNamed(this.#resolver.snapshot, definition.name)
      .filter((each) => each.parent?.kind === Kind.Module && each.parent.name === definition.owner && !each.ownerRef)
      .map(namespaceOf);
    if (announced.length === 0) return undefined;
    // Only the last word before its name is kept, so the prototype tells the rest of the path.
    const written = lastPart(around) === definition.owner ? around : below(around, definition.owner!);
    return announced.includes(written) ? written : announced[0];
  }

  #inside(path: string, name: string, user: FileFacts, isWanted: Wanted): Value | undefined {
    const groups = this.#byNamespace(name, user);
    const all = groups.has(ANY_PACKAGE) ? [...(groups.get(path) ?? []), ...groups.get(ANY_PACKAGE)!] : groups.get(path);
    const { snapshot } = this.#resolver;
    const found = all?.filter((each) => isWanted(each) && isVisible(snapshot, each, user)) ?? [];
    return found.length > 0 ? symbols(closest(snapshot, found, user)) : undefined;
  }

  /** The project's definitions in a namespace. */
  declaredIn({ path, starts, importer }: Namespace, name: string, user = importer): Value | undefined {
    for (const start of starts) {
      const found = this.#inside(below(start, path), name, user, ANY);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** What a full name means. */
  at(path: string, user: FileFacts): Value {
    return this.member(namespace(folderOf(path), user), lastPart(path), user);
  }

  member(value: Namespace, name: string, user: FileFacts): Value {
    return this.declaredIn(value, name, user) ?? this.#inFileClass(value, name) ?? this.#missing(value, name, user);
  }

  /** Java reaches what a Kotlin file has at its top through a class that is named after the file. */
  #inFileClass({ path, importer }: Namespace, name: string): Value | undefined {
    if (importer.language.namespaces !== 'packages' || !/^[A-Z]/.test(lastPart(path))) return undefined;
    const home = folderOf(path) || (importer.packageName ?? '');
    const inPackage = (this.#byNamespace(name, importer).get(home) ?? []).filter(
      (each) => each.file.language !== importer.language && !isType(each.kind),
    );
    const named = inPackage.filter(
      ({ file }) => `${stemOf(file.path)}kt`.toLowerCase() === lastPart(path).toLowerCase(),
    );
    // An annotation can give that class any name.
    return named.length > 0 ? symbols(named) : inPackage.length > 0 ? UNKNOWN : undefined;
  }

  #missing(value: Namespace, name: string, user: FileFacts): Value {
    const groups = this.#byNamespace(name, user);
    const path = below(value.path, name);
    const isLibrary = isListed(user.language, 'builtins', path.split('/')[0]);
    const isMethod = user.language.typesAreNamespaces && !/^[A-Z]/.test(name);
    const inModule = user.language.importsTargets ? this.#inTarget(value.path, name, user) : undefined;
    if (inModule !== undefined) return inModule;
    if (isMethod || isLibrary) return foreign(name, [], foreign(lastPart(value.path)));
    // Where a macro can open a namespace, or a header pass a name on, the path that we know of is no proof.
    if (user.language.includesHeaders && groups.size > 0) {
      const alike = [...groups.keys()].find((each) => endsWithPath(each, value.path));
      const found = alike === undefined ? this.#passedOn(value, name) : this.#inside(alike, name, user, ANY);
      return found ?? this.#openedByMacro(value, name, user) ?? UNKNOWN;
    }
    // What the build seems to hide may be reached in a way that we do not read.
    return value.starts.some((start) => groups.has(below(start, value.path))) ? UNKNOWN : { ...value, path };
  }

  /** `Models.List`, where a module's name chooses among types of one name. An application's modules are not known. */
  #inTarget(module: string, name: string, user: FileFacts): Value | undefined {
    const { project } = this.#resolver.modules;
    const all = this.#byNamespace(name, user).get('') ?? [];
    const found = all.filter(({ file }) => project.packageOf(file.path)?.name === module);
    const mayBeIn = ({ file }: Definition): boolean => `/${file.path}`.includes(`/${module}/`);
    return found.length > 0 ? symbols(found) : all.some(mayBeIn) ? UNKNOWN : undefined;
  }

  /** A type that is defined outside the type which it belongs to: `class Outer::Inner`. */
  inType(type: Definition, name: string, user: FileFacts): Value | undefined {
    const { language } = type.file;
    if (language.namespaces !== 'nested' || language.exactScopes) return undefined;
    return this.#inside(fullNameOf(type), name, user, (each) => language.typesAreNamespaces || isType(each.kind));
  }

  /** `FMT_BEGIN_NAMESPACE` opens `fmt`, which the scanner cannot see. */
  #openedByMacro({ path }: Namespace, name: string, user: FileFacts): Value | undefined {
    const [first, ...rest] = path.split('/');
    const openers = ['BEGIN_NAMESPACE', 'NAMESPACE_BEGIN'].map((end) => `${first.toUpperCase()}_${end}`);
    return this.#inside(rest.join('/'), name, user, ({ file }) => openers.some((each) => file.findName(each) !== 0));
  }

  /** `namespace a { using b::name; }`, in any file. */
  #passedOn({ path }: Namespace, name: string): Value | undefined {
    const found = filesWith(this.#resolver.snapshot, name, NameMark.Imported)
      .flatMap((file) => file.definitionsNamed(name))
      .find((each) => each.kind === Kind.Import && isFree(each) && endsWithPath(namespaceOf(each), path));
    return found && this.#resolver.declared(found);
  }

  inBlock(block: Definition, name: string, user: FileFacts): Value {
    return this.member(namespace(fullNameOf(block), user), name, user);
  }

  /** For languages that are known less well: the definitions in any namespace whose name ends alike. */
  byLastName(path: string, name: string, { language }: FileFacts): Value | undefined {
    const last = lastPart(path);
    const isInside = ({ parent, file }: Definition): boolean =>
      parent === undefined
        ? lastPart(file.packageName ?? '') === last
        : parent.kind === Kind.Module && parent.name === last;
    const found = definitionsNamed(this.#resolver.snapshot, name).filter(
      (each) => each.ownerRef === 0 && isInside(each) && areRelated(each.file.language, language),
    );
    return found.length > 0 ? symbols(found) : undefined;
  }

  /** The namespaces in which a name that is written in `scope` is sought, innermost first. */
  around(file: FileFacts, scope: Definition | undefined): string[] {
    if (file.language.namespaces !== 'nested') return [...new Set([file.packageName ?? '', ''])];
    const block = blockAround(scope);
    return foldersAbove(block === undefined ? '' : fullNameOf(block));
  }

  /** What the imports that stand directly in `block`, or at the top of the file, bring in: by name, or else as all. */
  #imported(
    file: FileFacts,
    block: Definition | undefined,
    name: string,
    isWanted: Wanted,
  ): [named?: Value, all?: Value] {
    const { names, exports } = this.#resolver;
    const { shared, opened, sources, aliases } = this.#usings.in(file, block);
    const named = [...names.definitionsIn(file, file.findName(name)), ...shared]
      .filter((each) => each.kind === Kind.Import && each.parent === block && each.name === name)
      .map((each) => this.#resolver.declared(each))
      .concat(aliases.get(name)?.() ?? [])
      .flatMap((each) => narrowed(each, isWanted) ?? []);
    if (named.length > 0) return [joinedValues(named)];
    // An import of all names brings in no namespaces, except in C++.
    const isBrought: Wanted = (each) =>
      isWanted(each) && (each.kind !== Kind.Module || file.language.importBinds !== 'all');
    const all = [
      ...[...this.#byNamespace(name, file).keys()].flatMap(
        (path) => (opened.has(path) && this.#inside(path, name, file, isBrought)) || [],
      ),
      ...sources.flatMap((source) => narrowed(exports.exported(source(), name), isBrought) ?? []),
    ];
    return [undefined, joinedValues(all)];
  }

  /** Namespaces that nest: each from the inside, with what is imported where it is opened. */
  #inNested(
    file: FileFacts,
    scope: Definition | undefined,
    levels: string[],
    name: string,
    isWanted: Wanted,
  ): Value | undefined {
    let block = blockAround(scope);
    for (const level of levels) {
      const own = this.#inside(level, name, file, isWanted);
      const blocks: (Definition | undefined)[] = [];
      for (; block !== undefined && fullNameOf(block) === level; block = blockAround(block.parent)) blocks.push(block);
      const imports = (level === '' ? [...blocks, undefined] : blocks).map((each) =>
        this.#imported(file, each, name, isWanted),
      );
      const brought = imports.flat().filter((each) => each !== undefined);
      // Functions of one name are overloads, wherever they come from.
      const isFunction = own?.is === 'symbols' && isCallable(own.definitions[0].kind);
      const found = own === undefined ? joinedValues(brought) : isFunction ? joinedValues([own, ...brought]) : own;
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** Packages that do not nest: the file's own names and imports, its package, and the packages imported whole. */
  #inPackages(file: FileFacts, name: string, isWanted: Wanted): Value | undefined {
    const isPlain: Wanted = (each) => isWanted(each) && each.ownerRef === 0;
    const beside = this.#inside(file.packageName ?? '', name, file, isPlain);
    const [named, all] = this.#imported(file, undefined, name, isWanted);
    // A function that an import does not fit is still sought in the package.
    const overloads = beside?.is === 'symbols' && isCallable(beside.definitions[0].kind) ? beside : undefined;
    if (named !== undefined)
      return overloads === undefined ? named : joinedValues([named, named.is === 'symbols' ? overloads : UNKNOWN]);
    // An extension of the same package may be called on an implicit receiver.
    const last = file.language.namespaces === 'flat' ? '' : (file.packageName ?? '');
    return beside ?? all ?? this.#inside(last, name, file, isWanted);
  }

  /** A bare name, once the types and functions around it have none. `owner` is the namespace of a function that is defined outside it. */
  lookUp(
    file: FileFacts,
    scope: Definition | undefined,
    owner: string | undefined,
    name: string,
    isWanted: Wanted,
  ): Value | undefined {
    const groups = this.#byNamespace(name, file);
    const isPassed = groups.size > 0 || this.#resolver.names.definitionsIn(file, file.findName(name)).length > 0;
    if (file.language.namespaces !== 'nested') return this.#inPackages(file, name, isWanted);
    const written = this.around(file, scope);
    const levels = owner === undefined ? written : [...new Set([...foldersAbove(owner).slice(0, -1), ...written])];
    const found = this.#inNested(file, scope, levels, name, isWanted);
    if (found !== undefined || !isPassed || !file.language.includesHeaders) return found;
    return this.#throughHeaders(file, levels, name, isWanted);
  }

  /** What the headers import holds in the files that include them. */
  #throughHeaders(file: FileFacts, levels: string[], name: string, isWanted: Wanted): Value | undefined {
    const { includes, code } = this.#resolver.modules.project;
    for (const path of includes.reachedFrom(file.path)) {
      const header = code.factsAt(path) ?? file;
      const imports = [...header.definitionsNamed(name), ...header.definitionsNamed(WILDCARD)].filter(
        (each) =>
          each.kind === Kind.Import && !each.has(Flag.Exported) && isFree(each) && levels.includes(namespaceOf(each)),
      );
      for (const each of imports) {
        const source = this.#resolver.declared(each);
        const found = narrowed(each.name === name ? source : this.#resolver.exports.exported(source, name), isWanted);
        if (found !== undefined) return found;
      }
    }
    return undefined;
  }

  /** The definitions of a name in any namespace that the file could reach. */
  anywhere(name: string, user: FileFacts, isWanted: Wanted): Definition[][] {
    return [...this.#byNamespace(name, user).keys()].flatMap((path) => {
      const found = this.#inside(path, name, user, isWanted);
      return found?.is === 'symbols' ? [found.definitions] : [];
    });
  }
}
