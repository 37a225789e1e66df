// What a module, a package or a namespace offers to the code that imports it.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, DEFAULT_EXPORT, Field, Flag, Kind } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import { definitionsNamed, filesWith } from '../lookup.ts';
import { UNPLACED } from './modules.ts';
import type { Resolver } from './resolver.ts';
import { areRelated } from './conventions.ts';
import { below, folderOf, lastPart } from '../paths.ts';
import { anyOf, type Module, symbols, UNKNOWN, type Value } from './values.ts';

export class Exports {
  private readonly resolver: Resolver;
  private readonly defaults = new WeakMap<FileFacts, Definition[]>();

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  /** The module below this one. */
  submodule(module: Module, name: string): Module | undefined {
    const { modules } = this.resolver;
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
    const { modules, names, snapshot } = this.resolver;
    if (from.is === 'either') return from.items.map((item) => this.exported(item, name)).find(Boolean);
    if (from.is === 'symbols') {
      const found = this.resolver.members.inDefinitions(from, name, ANY_ARITY);
      return found?.is === 'foreign' ? undefined : found;
    }
    if (from.is === 'module' && from.importer.language.visibility === 'project') {
      const found = this.inNamespace(lastPart(from.path), name, from.importer);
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
  inNamespace(namespace: string, name: string, { language }: FileFacts): Value | undefined {
    const isInside = ({ parent, file }: Definition): boolean =>
      parent === undefined
        ? `/${file.packageName}`.endsWith(`/${namespace}`)
        : parent.kind === Kind.Module && parent.name === namespace;
    const found = definitionsNamed(this.resolver.snapshot, name).filter(
      (each) => each.ownerRef === 0 && isInside(each) && areRelated(each.file.language, language),
    );
    return found.length > 0 ? symbols(found) : undefined;
  }

  /** What a file marks as its default export: a definition, or an import that stands for a value. */
  defaultsIn(file: FileFacts): Definition[] {
    let marked = this.defaults.get(file);
    if (marked === undefined) {
      const numbers = Array.from({ length: file.definitionCount }, (_, index) => index + 1);
      const isMarked = (number: number): boolean =>
        (file.cell(number, Field.Flags) & Flag.Default) !== 0 && file.cell(number, Field.Parent) === 0;
      this.defaults.set(file, (marked = numbers.filter(isMarked).map((number) => file.definition(number)!)));
    }
    return marked;
  }

  private markedDefault({ places, importer }: Module): Value | undefined {
    const files = places.flatMap((place) => this.resolver.modules.filesAt(place, importer.language));
    const marked = files.flatMap((file) => this.defaultsIn(file));
    return marked.length > 0 ? symbols(marked) : undefined;
  }

  /** What a module is when it is called or extended as a whole. */
  defaultOf(module: Module): Value {
    const found = this.exported(module, DEFAULT_EXPORT);
    return found === undefined || found.is === 'module' ? UNKNOWN : found;
  }

  inModule(module: Module, name: string, file: FileFacts, argumentCount: number): Value {
    const { language } = module.importer;
    if (module.places === UNPLACED) {
      // If the project has nothing of this name to offer, it is a library's after all.
      const isOffered = (each: Definition): boolean =>
        each.parent === undefined && (each.kind !== Kind.Import || each.has(Flag.Exported));
      const mayBeOurs =
        name === DEFAULT_EXPORT ||
        module.path.startsWith('.') ||
        filesWith(this.resolver.snapshot, name, NameMark.Defined | NameMark.Imported).some((each) =>
          each.definitionsNamed(name).some(isOffered),
        );
      return mayBeOurs ? UNKNOWN : { ...module, path: `${module.path}/${name}`, places: [] };
    }
    const found = this.exported(module, name);
    // A package's `from . import name` leads back to the package, and means the module below it.
    if (found !== undefined && found.is !== 'unknown') return found;
    const inner = this.submodule(module, name);
    if (inner !== undefined || found !== undefined) return inner ?? UNKNOWN;
    if (module.places.length > 0) {
      if (language.conventions?.exportsObject !== undefined)
        return name === DEFAULT_EXPORT
          ? module
          : this.resolver.nested(() => this.resolver.members.of(this.defaultOf(module), name, file, argumentCount));
      if (language.visibility !== 'folder') return this.resolver.names.macrosNamed(module.importer, name) ?? UNKNOWN;
    }
    return { ...module, path: `${module.path}/${name}`, places: [] };
  }
}
