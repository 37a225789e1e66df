// What a bare name means: outwards through its scopes, then its imports, then what its language shows unasked.
import type { Definition, FileFacts } from '../scan/facts.ts';
import {
  ANY_ARITY,
  Flag,
  holdsMembers,
  isCallable,
  isType,
  Kind,
  OWN_MODULE,
  PARENT_MODULE,
  WILDCARD,
} from '../scan/format.ts';
import { definitionsNamed } from '../lookup.ts';
import type { Resolver } from './resolver.ts';
import { areRelated, isListed } from './conventions.ts';
import { modulePlaceOf, UNPLACED } from './modules.ts';
import { folderOf } from '../paths.ts';
import { projectFor } from '../project/project.ts';
import { anyOf, foreign, type Module, symbols, UNKNOWN, type Value } from './values.ts';
import { isFilesOwn } from './visibility.ts';

interface FileNames {
  definitions: Map<number, Definition[]>;
  /** What a name means at the top of the file; null for nothing. */
  topLevel: Map<string, Value | null>;
  exports: Map<string, Value | null>;
  wildcards: Definition[] | undefined;
}

/** Whether nothing but namespaces stands around a definition. */
function isFree(definition: Definition): boolean {
  let { parent } = definition;
  if (definition.kind === Kind.Constant) parent = parent?.parent;
  while (parent?.kind === Kind.Module) parent = parent.parent;
  return parent === undefined && definition.ownerRef === 0;
}

export { isFilesOwn };

const withoutEndings = (path: string): string => path.replace(/^.*\/|\..*$/g, '');

export class Names {
  private readonly resolver: Resolver;
  private readonly files = new WeakMap<FileFacts, FileNames>();

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  private of(file: FileFacts): FileNames {
    let names = this.files.get(file);
    if (names === undefined) {
      names = { definitions: new Map(), topLevel: new Map(), exports: new Map(), wildcards: undefined };
      this.files.set(file, names);
    }
    return names;
  }

  definitionsIn(file: FileFacts, nameRef: number): Definition[] {
    const { definitions } = this.of(file);
    let found = definitions.get(nameRef);
    if (found === undefined) definitions.set(nameRef, (found = file.definitionsAt(nameRef)));
    return found;
  }

  /** What those of `candidates` mean that stand directly in `scope`. */
  among(candidates: Definition[], scope: Definition | undefined): Value | undefined {
    if (candidates.length === 0) return undefined;
    const own = candidates.filter((each) => each.parent === scope && each.ownerRef === 0);
    const defined = own.filter(
      (each) =>
        each.kind !== Kind.Import &&
        !(each.kind === Kind.Function && each.has(Flag.Assigned) && !each.has(Flag.Exported)),
    );
    // `mod name;` only says that there is a file of that name.
    const real = defined.filter((each) => each.kind !== Kind.Module || each.lastLine > each.line);
    const imports = own.filter((each) => each.kind === Kind.Import).map((each) => this.resolver.declared(each));
    if (real.length > 0)
      return real.every((each) => each.kind === Kind.Variable) ? anyOf([symbols(real), ...imports]) : symbols(real);
    return imports.length > 0 ? anyOf(imports) : undefined;
  }

  resolve(
    file: FileFacts,
    nameRef: number,
    from: Definition | undefined,
    argumentCount: number,
    isCalled = false,
  ): Value {
    const { language } = file;
    const name = file.nameAt(nameRef);
    const candidates = this.definitionsIn(file, nameRef);
    let mayBeInherited = false;
    for (let scope = from; scope !== undefined; scope = scope.parent) {
      const isMemberScope = holdsMembers(scope.kind);
      const own = isMemberScope && scope !== from ? undefined : this.among(candidates, scope);
      if (own !== undefined && !(isMemberScope && language.implicitSelf)) return own;
      if (language.implicitSelf && (isMemberScope || scope.ownerRef !== 0)) {
        const self = this.resolver.selfOf(scope);
        const member = self.is === 'instance' ? this.resolver.types.inHierarchy(self, name, argumentCount) : UNKNOWN;
        // Where methods have names of their own, a name that is not called is no method.
        const isMeant = (each: Definition): boolean =>
          each.kind !== Kind.Constructor &&
          !(language.anonymousClasses && argumentCount === ANY_ARITY && isCallable(each.kind) && !isCalled);
        if (member?.is === 'symbols' && member.definitions.some(isMeant)) return member;
        mayBeInherited ||= member !== undefined;
      }
      const imported = scope.kind === Kind.Module ? this.throughWildcards(file, name, scope) : undefined;
      if (imported !== undefined) return imported;
    }
    return this.atTop(file, name, candidates) ?? this.unseen(file, name, mayBeInherited && argumentCount !== ANY_ARITY);
  }

  /** The type in `Owner::member`, which no member of the same name can hide. */
  resolveOwner(file: FileFacts, nameRef: number, from: Definition | undefined): Value {
    const name = file.nameAt(nameRef);
    const candidates = this.definitionsIn(file, nameRef);
    const here = candidates.filter(
      (each) => isType(each.kind) || (each.kind === Kind.Function && each.parent === from),
    );
    if (here.length > 0) return symbols(here.slice(0, 1));
    const found = this.atTop(file, name, candidates);
    if (found !== undefined) return found;
    const nested = this.nearest(
      file,
      definitionsNamed(this.resolver.snapshot, name).filter((each) => isType(each.kind)),
    );
    return nested.length > 0 ? symbols(nested) : UNKNOWN;
  }

  private atTop(file: FileFacts, name: string, candidates: Definition[]): Value | undefined {
    const { topLevel } = this.of(file);
    if (!topLevel.has(name)) {
      topLevel.set(name, null);
      const own = this.among(candidates, undefined);
      const isOnlyDeclared = own?.is === 'symbols' && own.definitions.every((each) => each.has(Flag.Bodiless));
      topLevel.set(
        name,
        (isOnlyDeclared ? undefined : own) ??
          this.withoutImport(file, name) ??
          own ??
          this.throughWildcards(file, name, undefined) ??
          this.submodule(file, name) ??
          null,
      );
    }
    return topLevel.get(name) ?? undefined;
  }

  private withoutImport(file: FileFacts, name: string): Value | undefined {
    const { language, packageName } = file;
    if (language.visibility !== 'folder' && language.visibility !== 'project') return undefined;
    const free = definitionsNamed(this.resolver.snapshot, name).filter(
      (each) => isFree(each) && areRelated(each.file.language, language),
    );
    const folder = folderOf(file.path);
    const isNeighbour = (other: FileFacts): boolean =>
      other.packageName === packageName &&
      (folderOf(other.path) === folder || (packageName !== undefined && language.importBinds !== 'last'));
    const visible =
      language.visibility === 'folder'
        ? free.filter((each) => isNeighbour(each.file))
        : this.nearest(
            file,
            free.filter((each) => each.file.path === file.path || !isFilesOwn(each)),
          );
    return visible.length > 0 ? symbols(visible) : undefined;
  }

  /** Of several types of one name, the one in this file, in its header or in its folder. Functions all count. */
  private nearest(file: FileFacts, candidates: Definition[]): Definition[] {
    if (candidates.length < 2) return candidates;
    const own = candidates.filter((each) => each.file === file && !each.has(Flag.Bodiless));
    if (own.length > 0 && !file.language.reopensTypes) return own;
    if (file.language.reopensTypes || !candidates.some((each) => isType(each.kind))) return candidates;
    const inHeader = candidates.filter((each) => withoutEndings(each.file.path) === withoutEndings(file.path));
    const inFolder = candidates.filter((each) => folderOf(each.file.path) === folderOf(file.path));
    return [inHeader, inFolder, candidates].find((each) => each.length > 0)!;
  }

  private throughWildcards(file: FileFacts, name: string, scope: Definition | undefined): Value | undefined {
    if (file.language.visibility === 'project') return undefined;
    const names = this.of(file);
    names.wildcards ??= file.definitionsNamed(WILDCARD);
    for (const wildcard of names.wildcards) {
      if (wildcard.parent !== scope) continue;
      const found = this.resolver.exports.exported(this.resolver.declared(wildcard), name);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** Where modules nest, a bare name can be a module below this one, the root, or a whole package. */
  private submodule(file: FileFacts, name: string): Value | undefined {
    if (file.language.conventions?.rootModule === undefined) return undefined;
    const { modules } = this.resolver;
    if (isListed(file.language, 'rootModule', name)) return this.moduleAt(modules.rootOf(file), file);
    const inner = this.resolver.exports.submodule(this.moduleAt(modulePlaceOf(file), file), name);
    const places = inner?.places ?? (/^[a-z]/.test(name) ? modules.resolve(name, file) : []);
    return places.length > 0 ? { is: 'module', path: name, places, importer: file } : undefined;
  }

  /** Macros that are called with `!` need no import. */
  macrosNamed({ language }: FileFacts, name: string): Value | undefined {
    const all = language.bangMacros ? definitionsNamed(this.resolver.snapshot, name) : [];
    const macros = all.filter((each) => each.kind === Kind.Macro && each.file.language === language);
    // With a function of the same name, this may be that.
    const isOnly = all.every((each) => each.kind !== Kind.Function);
    return macros.length === 0 ? undefined : anyOf(isOnly ? [symbols(macros)] : [symbols(macros), UNKNOWN]);
  }

  /** A name that nothing in sight declares is a library's, if the project has no such name or it is built in. */
  private unseen(file: FileFacts, name: string, isInheritedCall: boolean): Value {
    // Where types are not declared, any subtype or includer may bring the method.
    if ((isInheritedCall && !file.language.inferredResults) || isListed(file.language, 'builtins', name))
      return foreign(name);
    const macros = this.macrosNamed(file, name);
    if (macros !== undefined) return macros;
    const isDefined = definitionsNamed(this.resolver.snapshot, name).some((each) =>
      areRelated(each.file.language, file.language),
    );
    // A small name may be a local that the scanner did not see being declared.
    if (isDefined || !/^[A-Z]/.test(name)) return UNKNOWN;
    const { visibility, typePlace } = file.language;
    if (visibility === 'file') return foreign(name);
    // It may also be the first part of a package's full name or, where no types are declared, a file's own.
    const stems = typePlace === undefined ? [name, name[0].toLowerCase() + name.slice(1)] : [];
    const places = stems.flatMap((stem) => this.resolver.modules.resolve(stem, file));
    return typePlace === 'before' || places.length > 0
      ? { is: 'module', path: name, places, importer: file }
      : foreign(name);
  }

  /** What a file offers under a name to those that import it. */
  exportOf(file: FileFacts, name: string): Value | undefined {
    const { exports } = this.of(file);
    if (!exports.has(name)) {
      exports.set(name, null);
      const own = this.among(this.definitionsIn(file, file.findName(name)), undefined);
      exports.set(
        name,
        own ??
          (file.language.visibility === 'folder' ? undefined : this.throughWildcards(file, name, undefined)) ??
          null,
      );
    }
    return exports.get(name) ?? undefined;
  }

  /** What a module inside a file offers under a name by importing all of another. Modules may do so in a circle. */
  reexportOf(module: Definition, name: string): Value | undefined {
    const { exports } = this.of(module.file);
    const key = `${module.number} ${name}`;
    if (!exports.has(key)) {
      exports.set(key, null);
      exports.set(key, this.throughWildcards(module.file, name, module) ?? null);
    }
    return exports.get(key) ?? undefined;
  }

  private moduleAt(place: string, importer: FileFacts): Module {
    return { is: 'module', path: place, places: [place], importer };
  }

  /** The first part of an import's path. */
  module(file: FileFacts, nameRef: number, from: Definition | undefined): Value {
    const path = file.nameAt(nameRef);
    let inline = from;
    while (inline !== undefined && inline.kind !== Kind.Module) inline = inline.parent;
    if (path === OWN_MODULE) return inline === undefined ? this.moduleAt(modulePlaceOf(file), file) : symbols([inline]);
    if (path === PARENT_MODULE) {
      if (inline === undefined) return this.moduleAt(folderOf(modulePlaceOf(file)), file);
      return inline.parent?.kind === Kind.Module ? symbols([inline.parent]) : this.moduleAt(modulePlaceOf(file), file);
    }
    if (file.language.conventions?.rootModule !== undefined) {
      const own = this.definitionsIn(file, nameRef).filter((each) => each.kind !== Kind.Import);
      const local = this.among(own, inline) ?? this.submodule(file, path);
      if (local !== undefined) return local;
    }
    if (file.language.ecosystem === 'npm') {
      const found = projectFor(this.resolver.snapshot).resolve(path, file);
      if (found.is === 'nothing') return { is: 'module', path, places: UNPLACED, importer: file };
      return { is: 'module', path, places: found.is === 'files' ? found.paths : [], importer: file };
    }
    return { is: 'module', path, places: this.resolver.modules.resolve(path, file), importer: file };
  }
}
