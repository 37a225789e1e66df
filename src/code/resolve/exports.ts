// What a module offers to the code that imports it: its own names, those that it passes on, and the modules below it.
import { definitionsNamed, filesWith, idOf, Memo } from '../lookup.ts';
import { folderOf } from '../paths.ts';
import { isDeclaredModule } from '../project/rust-modules.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, DEFAULT_EXPORT, Field, Flag, Kind, WILDCARD } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import { UNPLACED } from './modules.ts';
import { isNamespace } from './namespaces.ts';
import type { Resolver } from './resolver.ts';
import { anyOf, BUILTIN, type Module, symbols, UNKNOWN, type Value } from './values.ts';

/** The top of a file, or a module that is written inside one. */
interface Scope {
  file: FileFacts;
  block: Definition | undefined;
}

const keyOf = ({ file, block }: Scope): string => (block === undefined ? file.path : idOf(block));
const isExported = (each: Definition): boolean => each.has(Flag.Exported);

export class Exports {
  readonly #resolver: Resolver;
  readonly #defaults = new WeakMap<FileFacts, Definition[]>();
  /** By the facts and not the path, since a warrant asks about two versions of one file. */
  readonly #passedOn = new WeakMap<FileFacts, Memo<string, Value | undefined>>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  #scopesOf(value: Value): Scope[] {
    const { modules } = this.#resolver;
    if (value.is === 'either') return value.items.flatMap((item) => this.#scopesOf(item));
    if (value.is === 'module') return modules.filesOf(value).map((file) => ({ file, block: undefined }));
    return (value.is === 'symbols' ? value.definitions : [])
      .filter((each) => each.kind === Kind.Module)
      .flatMap((block) =>
        isDeclaredModule(block) ? this.#scopesOf(modules.declaredBy(block)) : { file: block.file, block },
      );
  }

  /** What a scope itself declares or imports. With `onlyPublic`, what it keeps to itself does not count. */
  #declaredIn({ file, block }: Scope, name: string, onlyPublic: boolean): Value | undefined {
    const { names } = this.#resolver;
    const all = names.definitionsIn(file, file.findName(name)).filter((each) => each.parent === block);
    if (all.length === 0 || !file.language.explicitExports) return names.among(all, block);
    const isOffered = onlyPublic && !this.#isWholeObject(file) && block === undefined && !file.path.endsWith('.d.ts');
    return names.among(all.some(isExported) || isOffered ? all.filter(isExported) : all, block);
  }

  /** Whether a file assigns its exports, as CommonJS does. Any of its names may then be one. */
  #isWholeObject(file: FileFacts): boolean {
    return file.findName(file.language.conventions?.exportsObject ?? WILDCARD) !== 0;
  }

  /** Whether a key on this line is that of `module.exports = { name }`, which is how importers know the definition. */
  isListedAt(file: FileFacts, name: string, line: number): boolean {
    const [assigned] = file.language.conventions?.exportsObject ? this.defaultsIn(file) : [];
    const object =
      assigned?.kind === Kind.Import && assigned.line <= line ? this.#resolver.declared(assigned) : UNKNOWN;
    const entry = object.is === 'record' ? object.entry(name) : undefined;
    return entry?.is === 'symbols' && entry.definitions.every((each) => each.name === name && each.file === file);
  }

  /** What the imports of all names in a scope bring in. Modules may import each other in a circle. */
  throughWildcards(start: Scope, name: string): Value | undefined {
    const { names } = this.#resolver;
    if (names.wildcardsIn(start.file, start.block).length === 0) return undefined;
    if (!this.#passedOn.has(start.file)) this.#passedOn.set(start.file, new Memo());
    return this.#passedOn.get(start.file)!.get(`${keyOf(start)} ${name}`, () => {
      const { explicitExports } = start.file.language;
      const queue = [start];
      const seen = new Set([keyOf(start)]);
      const found: Value[] = [];
      const importing: Scope[] = [];
      for (const { file, block } of queue) {
        for (const wildcard of names.wildcardsIn(file, block)) {
          if (explicitExports && !isExported(wildcard)) continue;
          const source = this.#resolver.declared(wildcard);
          const scopes = isNamespace(source) || file.language.visibility === 'folder' ? [] : this.#scopesOf(source);
          const whole = scopes.length === 0 ? this.exported(source, name) : undefined;
          if (whole !== undefined) found.push(whole);
          for (const scope of scopes.filter((each) => !seen.has(keyOf(each)))) {
            seen.add(keyOf(scope));
            const held = names
              .definitionsIn(scope.file, scope.file.findName(name))
              .filter((each) => each.parent === scope.block);
            const isOnlyImported =
              !explicitExports &&
              held.length > 0 &&
              held.every((each) => each.kind === Kind.Import && !isExported(each));
            const own = isOnlyImported ? undefined : this.#declaredIn(scope, name, true);
            if (isOnlyImported) importing.push(scope);
            else if (own === undefined) queue.push(scope);
            else found.push(own);
          }
        }
      }
      // A module's own import counts last: it may well be the one that we are following.
      if (found.length === 0) found.push(...importing.flatMap((scope) => this.#declaredIn(scope, name, true) ?? []));
      return mostPublic(found);
    });
  }

  #inScope(scope: Scope, name: string): Value | undefined {
    const passed = (): Value | undefined =>
      name === DEFAULT_EXPORT && scope.file.language.explicitExports ? undefined : this.throughWildcards(scope, name);
    return this.#declaredIn(scope, name, true) ?? passed() ?? this.#declaredIn(scope, name, false);
  }

  /** A package that is a folder holds the names of all its files. */
  inFolder(folder: string, packageName: string | undefined, name: string, user: FileFacts): Value | undefined {
    const found = definitionsNamed(this.#resolver.snapshot, name).filter(
      ({ parent, ownerRef, file }) =>
        parent === undefined &&
        ownerRef === 0 &&
        file.language === user.language &&
        folderOf(file.path) === folder &&
        file.packageName === packageName &&
        this.#resolver.modules.project.canSee(user, file),
    );
    return found.length > 0 ? symbols(found) : undefined;
  }

  /** The name that the files of a package declare. A generator beside them may be a program of its own. */
  packageNameOf(module: Module): string | undefined {
    const { code } = this.#resolver.modules.project;
    const declared = module.places.find((path) => code.factsAt(path)?.packageName !== 'main') ?? module.places[0];
    return declared === undefined ? undefined : code.factsAt(declared)?.packageName;
  }

  /** What a module, a namespace or a type offers under a name, if anything. */
  exported(from: Value, name: string): Value | undefined {
    if (from.is === 'either') return from.items.map((item) => this.exported(item, name)).find(Boolean);
    if (from.is === 'symbols') {
      const found = this.#resolver.members.inDefinitions(from, name, ANY_ARITY);
      return found?.is === 'foreign' || (found && isNamespace(found)) ? undefined : found;
    }
    if (from.is !== 'module') return undefined;
    const { namespaces } = this.#resolver.names;
    if (isNamespace(from)) return namespaces.declaredIn(from, name);
    const { language } = from.importer;
    const named = language.visibility === 'project' ? namespaces.byLastName(from.path, name, from.importer) : undefined;
    if (named !== undefined || from.places.length === 0) return named;
    if (language.visibility === 'folder')
      return this.inFolder(folderOf(from.places[0]), this.packageNameOf(from), name, from.importer);
    const scopes = this.#scopesOf(from);
    const found = scopes.flatMap((scope) => this.#inScope(scope, name) ?? []);
    if (found.length > 0) return anyOf(found);
    const marked = name === DEFAULT_EXPORT ? scopes.flatMap(({ file }) => this.defaultsIn(file)) : [];
    return marked.length > 0 ? symbols(marked) : undefined;
  }

  /** A member of a module or a namespace that a definition declares. */
  inNamespaceBlock(block: Definition, name: string, user: FileFacts): Value | undefined {
    const { names, modules } = this.#resolver;
    const { file } = block;
    if (file.language.namespaces !== undefined) return names.namespaces.inBlock(block, name, user);
    if (isDeclaredModule(block) && file.language.declaredModules) {
      const module = modules.declaredBy(block);
      return module.is === 'module' ? this.inModule(module, name, user, ANY_ARITY) : undefined;
    }
    if (name === 'super' && file.language.conventions?.rootModule !== undefined) return modules.above(file, block);
    const own = this.#inScope({ file, block }, name);
    return (
      own ?? (file.language.visibility === 'project' ? names.namespaces.byLastName(block.name, name, file) : undefined)
    );
  }

  /** What a file marks as its default export: a definition, or an import that stands for a value. */
  defaultsIn(file: FileFacts): Definition[] {
    let marked = this.#defaults.get(file);
    if (marked === undefined) {
      this.#defaults.set(file, (marked = []));
      for (let number = 1, count = file.definitionCount; number <= count; number++)
        if ((file.cell(number, Field.Flags) & Flag.Default) !== 0 && file.cell(number, Field.Parent) === 0)
          marked.push(file.definition(number)!);
    }
    return marked;
  }

  /** What a module is when it is called or extended as a whole. */
  defaultOf(module: Module): Value {
    if (module.importer.language.conventions?.rootModule !== undefined && module.places !== UNPLACED) return BUILTIN;
    const found = this.exported(module, DEFAULT_EXPORT) ?? UNKNOWN;
    if (found.is !== 'module') return found;
    // `module.exports = require('./other')`
    return found.places.length === 0 ? UNKNOWN : this.#resolver.nested(() => this.defaultOf(found));
  }

  /** Whether a module is a value that was assigned to it, so that to name the module is to name that. */
  isAssigned(module: Module): boolean {
    const files = module.importer.language.explicitExports ? this.#resolver.modules.filesOf(module) : [];
    return files.some((file) => file.definitionsNamed(DEFAULT_EXPORT).some((each) => each.has(Flag.Assigned)));
  }

  #submodule(module: Module, name: string): Value | undefined {
    const { modules } = this.#resolver;
    const { language } = module.importer;
    if (language.conventions?.rootModule === undefined)
      return language.explicitExports || language.visibility === 'folder'
        ? undefined
        : modules.ours(`${module.path}/${name}`, module.importer);
    const [file] = modules.filesOf(module);
    return file && (name === 'super' ? modules.above(file, undefined) : modules.undeclared(file, name));
  }

  /** If the project has nothing of this name to offer, a module that nothing explains is a library's after all. */
  #mayBeOurs({ path, importer }: Module, name: string): boolean {
    if (name === DEFAULT_EXPORT || path.startsWith('.') || !importer.language.explicitExports) return true;
    const isOffered = (each: Definition): boolean =>
      each.parent === undefined && (each.kind !== Kind.Import || isExported(each));
    return filesWith(this.#resolver.snapshot, name, NameMark.Defined | NameMark.Imported).some((file) =>
      file.definitionsNamed(name).some(isOffered),
    );
  }

  inModule(module: Module, name: string, file: FileFacts, argumentCount: number): Value {
    const { names, members } = this.#resolver;
    if (isNamespace(module)) return names.namespaces.member(module, name, file);
    const library: Module = { ...module, path: `${module.path}/${name}`, places: [] };
    if (module.places === UNPLACED)
      return this.#submodule(module, name) ?? (this.#mayBeOurs(module, name) ? UNKNOWN : library);
    // What is assigned to the exports has its members before the file's other names are thought of.
    const held = name !== DEFAULT_EXPORT && this.isAssigned(module) ? this.defaultOf(module) : UNKNOWN;
    const own = held.is === 'unknown' ? held : this.#resolver.nested(() => members.of(held, name, file, argumentCount));
    if (own.is === 'symbols' && !own.isDoubtful) return own;
    const found = this.exported(module, name);
    // A package's `from . import name` leads back to the package, and means the module below it.
    if (found !== undefined && found.is !== 'unknown') return found;
    const inner = this.#submodule(module, name);
    if (inner !== undefined || found !== undefined) return inner ?? UNKNOWN;
    const { language } = module.importer;
    if (module.places.length === 0 || language.visibility === 'folder') return library;
    if (language.conventions?.exportsObject === undefined) return names.macrosNamed(module.importer, name) ?? UNKNOWN;
    if (name === DEFAULT_EXPORT) return module;
    return this.#resolver.nested(() => members.of(this.defaultOf(module), name, file, argumentCount));
  }
}

/** Of what several modules have under one name, an import of all brings in only what is public. */
function mostPublic(found: Value[]): Value | undefined {
  const ours = found.filter((each) => each.is === 'symbols' || each.is === 'either');
  const open = ours.filter(
    (each) => each.is !== 'symbols' || each.definitions.some((one) => isExported(one) && !one.has(Flag.Default)),
  );
  if (ours.length > 0) return anyOf(open.length > 0 ? open : ours);
  return found.find((each) => each.is === 'module' && each.places.length > 0) ?? found[0];
}
