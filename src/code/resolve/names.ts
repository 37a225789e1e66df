// What a bare name means: outwards through its scopes, then its imports, then what its language shows unasked.
import { definitionsNamed } from '../lookup.ts';
import { endsWithPath, folderOf, lastPart, stemOf } from '../paths.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import {
  ANY_ARITY,
  Flag,
  GLOBAL_SCOPE,
  holdsMembers,
  isCallable,
  isType,
  Kind,
  Op,
  OWN_MODULE,
  PARENT_MODULE,
  WILDCARD,
} from '../scan/format.ts';
import { isListed } from './conventions.ts';
import { blockAround } from './modules.ts';
import { fullNameOf, isFree, namespaceOf, prefixOf } from './namespace-paths.ts';
import { joinedValues, namespace, Namespaces, narrowed, type Wanted } from './namespaces.ts';
import type { Resolver } from './resolver.ts';
import { definedSpellingsOf, isFolded } from './spellings.ts';
import { unseen } from './unseen.ts';
import { anyOf, BUILTIN, symbols, UNKNOWN, type Value } from './values.ts';
import { closest, isImported, isVisible } from './visibility.ts';

interface FileNames {
  definitions: Map<number, Definition[]>;
  /** What a name means outside all types and functions; null for nothing. */
  outer: Map<string, Value | null>;
  wildcards: Definition[] | undefined;
}

/** One use of a bare name. */
export interface Sought {
  file: FileFacts;
  name: string;
  from: Definition | undefined;
  argumentCount: number;
  as: 'type' | 'callee' | 'any';
  /** A supertype that we cannot see may have it. A library's cannot give one of the project's definitions. */
  mayBeInherited?: 'from a library' | 'from anything';
}

export const WANTED: Record<Sought['as'], Wanted> = {
  type: ({ kind }) => isType(kind) || kind === Kind.Module || kind === Kind.Import || kind === Kind.Macro,
  callee: ({ kind, file }) => kind !== Kind.Module || file.language.conventions?.rootModule === undefined,
  any: () => true,
};

export class Names {
  readonly namespaces: Namespaces;
  private readonly resolver: Resolver;
  private readonly files = new WeakMap<FileFacts, FileNames>();

  constructor(resolver: Resolver) {
    this.resolver = resolver;
    this.namespaces = new Namespaces(resolver);
  }

  private of(file: FileFacts): FileNames {
    let names = this.files.get(file);
    if (names === undefined)
      this.files.set(file, (names = { definitions: new Map(), outer: new Map(), wildcards: undefined }));
    return names;
  }

  definitionsIn(file: FileFacts, nameRef: number): Definition[] {
    const { definitions } = this.of(file);
    let found = definitions.get(nameRef);
    if (found === undefined) definitions.set(nameRef, (found = file.definitionsAt(nameRef)));
    return found;
  }

  /** The imports of all of a module's names that stand directly in `scope`. An `#include` is none. */
  wildcardsIn(file: FileFacts, scope: Definition | undefined): Definition[] {
    const all = (this.of(file).wildcards ??= file
      .definitionsNamed(WILDCARD)
      .filter((each) => file.language.ecosystem !== 'includes' || !each.has(Flag.Exported)));
    return all.length === 0 ? all : all.filter((each) => each.parent === scope);
  }

  /** What those of `candidates` mean that stand directly in `scope`. */
  among(candidates: Definition[], scope: Definition | undefined): Value | undefined {
    if (candidates.length === 0) return undefined;
    const own = candidates.filter((each) => each.parent === scope && each.ownerRef === 0);
    // A key of a literal is no variable, unless it is one of the module's exports.
    const isKey = (each: Definition): boolean =>
      each.has(Flag.Assigned) &&
      !each.has(Flag.Exported) &&
      (each.kind === Kind.Function || (!holdsMembers(scope?.kind ?? Kind.Module) && each.kind === Kind.Field));
    const defined = own.filter((each) => each.kind !== Kind.Import && !isKey(each));
    const imports = own.filter((each) => each.kind === Kind.Import).map((each) => this.importedBeside(each, defined));
    if (defined.length === 0) return imports.length > 0 ? anyOf(imports) : undefined;
    // A type, a value and a module can share a name, and one be imported. Its path may lead back here, to nothing.
    const isFallback = defined.every((each) => each.kind === Kind.Variable);
    return joinedValues([symbols(defined), ...imports.filter((each) => isFallback || each.is === 'symbols')]);
  }

  /** `mod name; use self::name::name;` is followed through the module, since its path would lead back to the import. */
  private importedBeside(imported: Definition, defined: Definition[]): Value {
    const { file, typeNode, name } = imported;
    const module = defined.find((each) => each.kind === Kind.Module);
    const base = module !== undefined && file.op(typeNode) === Op.Member ? file.operand(typeNode, 1) : 0;
    if (file.op(base) !== Op.Member || file.nameAt(file.operand(base, 2)) !== name)
      return this.resolver.declared(imported);
    return this.resolver.nested(
      () => this.resolver.exports.inNamespaceBlock(module!, file.nameAt(file.operand(typeNode, 2)), file) ?? UNKNOWN,
    );
  }

  resolve(
    file: FileFacts,
    nameRef: number,
    from: Definition | undefined,
    argumentCount: number,
    isCalled = false,
  ): Value {
    const as = isCalled || argumentCount !== ANY_ARITY ? 'callee' : 'any';
    return this.seek({ file, name: file.nameAt(nameRef), from, argumentCount, as }, nameRef);
  }

  /** A name where only a type or a namespace can stand. No variable, method or constructor hides it. */
  resolveType(file: FileFacts, nameRef: number, from: Definition | undefined): Value {
    const sought: Sought = { file, name: file.nameAt(nameRef), from, argumentCount: ANY_ARITY, as: 'type' };
    const type = this.lookUp(sought, nameRef);
    // `(name)(x)` looks like a cast, and calls the function that a macro of that name would hide.
    const isMacro = type?.is === 'symbols' && type.definitions.every((each) => each.kind === Kind.Macro);
    const found = (type === undefined || isMacro ? this.inPlaceOfType(sought, nameRef) : undefined) ?? type;
    return found ?? this.respelt(sought) ?? unseen(this.resolver, sought);
  }

  /** Where classes are values, any variable can hold one. And a template or a macro can take a value for a type. */
  private inPlaceOfType(sought: Sought, nameRef: number): Value | undefined {
    const { inferredResults, textMacros } = sought.file.language;
    const found = inferredResults || textMacros ? this.lookUp({ ...sought, as: 'any' }, nameRef) : undefined;
    if (inferredResults || found?.is !== 'symbols') return found;
    const isConstant = ({ kind, flags }: Definition): boolean =>
      kind === Kind.Macro ||
      kind === Kind.Constant ||
      kind === Kind.Variable ||
      (kind === Kind.Field && (flags & Flag.Static) !== 0);
    if (sought.file.language.generics === undefined) return undefined;
    return found.definitions.every(isConstant) ? found : { ...found, isDoubtful: true };
  }

  /** Whether a name, written in `from`, would mean one of these definitions. The file need not hold that name. */
  reaches(file: FileFacts, from: Definition | undefined, definition: Definition): boolean {
    const { name } = definition;
    const found = this.lookUp(
      { file, name, from, argumentCount: ANY_ARITY, as: isType(definition.kind) ? 'type' : 'any' },
      file.findName(name),
    );
    return narrowed(found, (each) => fullNameOf(each) === fullNameOf(definition))?.is === 'symbols';
  }

  private seek(sought: Sought, nameRef: number): Value {
    return this.lookUp(sought, nameRef) ?? this.respelt(sought) ?? unseen(this.resolver, sought);
  }

  private respelt(sought: Sought): Value | undefined {
    const { file, as } = sought;
    // A constant is not the function that it is spelt like.
    const fits: Wanted = (each) =>
      isFolded(each) && (as === 'callee' || !isCallable(each.kind) || file.language.foldsNames !== 'case');
    return definedSpellingsOf(this.resolver.snapshot, sought.name, file.language)
      .map((name) => narrowed(this.lookUp({ ...sought, name }, file.findName(name)), fits))
      .find(Boolean);
  }

  /** The type that a name would mean in `from`. The file need not hold that name. */
  typeNamed(file: FileFacts, name: string, from: Definition | undefined): Value | undefined {
    return this.lookUp({ file, name, from, argumentCount: ANY_ARITY, as: 'type' }, file.findName(name));
  }

  private lookUp(sought: Sought, nameRef: number): Value | undefined {
    const { file, name, from } = sought;
    const { language } = file;
    const isWanted = WANTED[sought.as];
    const all = this.definitionsIn(file, nameRef).filter(isWanted);
    const candidates = language.explicitExports ? withoutReexports(all) : all;
    let home: string | undefined;
    let scope = from;
    for (
      ;
      scope !== undefined && !(scope.kind === Kind.Module && language.namespaces !== undefined);
      scope = scope.parent
    ) {
      const isMemberScope = holdsMembers(scope.kind);
      const own = narrowed(
        this.among(isMemberScope ? bareMembers(candidates, scope, sought) : candidates, scope),
        isWanted,
      );
      if (own !== undefined && isMemberScope && scope === from && language.assignmentDeclares) {
        // The bases of a class are written in its scope too, and a member may have the name of their module.
        const outer = this.lookUp({ ...sought, from: scope.parent }, nameRef);
        return outer?.is === 'module' ? anyOf([own, outer]) : own;
      }
      if (own !== undefined && !(isMemberScope && language.implicitSelf)) return own;
      if (language.implicitSelf && (isMemberScope || scope.ownerRef !== 0)) {
        const self = this.resolver.selfOf(scope);
        const block = self.is === 'instance' ? undefined : this.namespaceOwning(scope);
        const member = block === undefined ? this.inType(self, sought) : undefined;
        if (member !== undefined) return this.pastProperty(member, sought, scope, nameRef) ?? member;
        // What is defined outside its type or namespace sees what stands around that.
        const isOutside =
          self.is === 'instance' &&
          (scope.ownerRef !== 0 ||
            scope.kind === Kind.Extension ||
            (!language.typesAreNamespaces && prefixOf(self.type) !== undefined));
        if (block !== undefined || isOutside)
          home = self.is === 'instance' ? namespaceOf(self.type) : fullNameOf(block!);
        for (
          let around = isOutside ? this.typeAround(self.type) : undefined;
          around !== undefined;
          around = this.typeAround(around)
        ) {
          const outer = this.inType(this.resolver.selfOf(around), sought);
          if (outer !== undefined) return outer;
        }
      }
      const imported = narrowed(this.resolver.exports.throughWildcards({ file, block: scope }, name), isWanted);
      if (imported !== undefined && !language.explicitExports) return imported;
    }
    const { outer } = this.of(file);
    const key = `${sought.as} ${scope?.number} ${home} ${name}`;
    if (outer.has(key)) return outer.get(key) ?? undefined;
    const found =
      language.namespaces === undefined
        ? narrowed(this.atTop(file, name, candidates), isWanted)
        : this.namespaces.lookUp(file, scope, home, name, isWanted);
    if (found?.is !== 'unknown') outer.set(key, found ?? null);
    return found;
  }

  /** `val state = state(...)` calls a function further out, unless the property can itself be called. */
  private pastProperty(member: Value, sought: Sought, type: Definition, nameRef: number): Value | undefined {
    const { as, file } = sought;
    if (as !== 'callee' || file.language.textMacros || member.is !== 'symbols') return undefined;
    if (!member.definitions.every((each) => each.kind === Kind.Field)) return undefined;
    const outer = narrowed(
      this.lookUp({ ...sought, from: type.parent }, nameRef),
      (each) => isCallable(each.kind) || isType(each.kind),
    );
    if (outer?.is !== 'symbols') return undefined;
    // A property is not made by calling itself. Elsewhere its type decides, which may not show that it can be called.
    if (member.definitions[0] === sought.from) return outer;
    const isFunction = this.resolver.operations.valueOf(member).is === 'function';
    return isFunction ? undefined : anyOf([outer, member].map((each) => ({ ...each, isDoubtful: true })));
  }

  /** Of the definitions of a member's owner, those that announce the member. Only the owner's last word is kept. */
  private announcing(member: Definition): Definition[] {
    const { snapshot } = this.resolver;
    const isAnnounced = (each: Definition): boolean =>
      each.ownerRef === 0 && each.parent?.name === member.owner && isVisible(snapshot, each.parent!, member.file);
    const owners =
      member.file.language.ecosystem === 'includes' ? definitionsNamed(snapshot, member.name).filter(isAnnounced) : [];
    return owners.length === 0 ? [] : closest(snapshot, [...new Set(owners.map((each) => each.parent!))], member.file);
  }

  /** The `b` of `void a::b::f() { ... }`, where that is a namespace. */
  private namespaceOwning(member: Definition): Definition | undefined {
    return member.ownerRef === 0 ? undefined : this.announcing(member).find((each) => each.kind === Kind.Module);
  }

  private typeAround(type: Definition): Definition | undefined {
    const { parent } = type;
    if (prefixOf(type) === undefined) return parent !== undefined && holdsMembers(parent.kind) ? parent : undefined;
    const path = namespaceOf(type);
    return definitionsNamed(this.resolver.snapshot, lastPart(path)).find(
      (each) => isType(each.kind) && each !== type && endsWithPath(fullNameOf(each), path),
    );
  }

  private inType(self: Value, sought: Sought): Value | undefined {
    const { file, name, argumentCount, as } = sought;
    const { language } = file;
    const member = self.is === 'instance' ? this.resolver.types.inHierarchy(self, name, argumentCount) : UNKNOWN;
    if (member?.is === 'symbols') {
      // Where methods have names of their own, a name that is not called is no method.
      const isMeant = (each: Definition): boolean =>
        each.kind !== Kind.Constructor &&
        WANTED[as](each) &&
        !(language.separateMethodNames && as !== 'callee' && isCallable(each.kind)) &&
        // In `val state = state()`, the field's own value cannot call it.
        !(as === 'callee' && each.kind === Kind.Field && each === sought.from);
      if (member.definitions.some(isMeant)) return as === 'type' ? narrowed(member, isMeant) : member;
    } else if (member !== undefined && sought.mayBeInherited !== 'from anything') {
      sought.mayBeInherited = member.is === 'foreign' ? 'from a library' : 'from anything';
    }
    return self.is === 'instance' ? this.namespaces.inType(self.type, name, file) : undefined;
  }

  /** The type in `Owner::member`, which no member of the same name can hide. */
  resolveOwner(member: Definition): Value {
    const { file, ownerRef: nameRef, parent: from } = member;
    const name = file.nameAt(nameRef);
    const isAmbiguous =
      file.language.ecosystem === 'includes' &&
      definitionsNamed(this.resolver.snapshot, name).filter((each) => each.kind !== Kind.Constructor).length > 1;
    const announcing = isAmbiguous ? this.announcing(member) : [];
    if (announcing.length === 1) return symbols(announcing);
    const here = this.definitionsIn(file, nameRef).filter(
      (each) => (isType(each.kind) || each.kind === Kind.Function) && each.parent === from,
    );
    if (here.length > 0) return symbols(here.slice(0, 1));
    const as = file.language.inferredResults ? 'any' : 'type';
    const found = this.lookUp({ file, name, from, argumentCount: ANY_ARITY, as }, nameRef);
    if (found !== undefined) return found;
    // Only the last word before the member is kept, so the type may stand in any other.
    const { snapshot } = this.resolver;
    const types = definitionsNamed(snapshot, name).filter(
      (each) => isType(each.kind) && isVisible(snapshot, each, file),
    );
    const nested = nearest(file, types);
    return nested.length > 0 ? symbols(nested) : UNKNOWN;
  }

  /** At the top of a file, in a language whose files declare no namespaces. */
  private atTop(file: FileFacts, name: string, candidates: Definition[]): Value | undefined {
    const { exports, snapshot } = this.resolver;
    const { language } = file;
    const own = this.among(candidates, undefined);
    const isOnlyDeclared = own?.is === 'symbols' && own.definitions.every((each) => each.has(Flag.Bodiless));
    if (own !== undefined && !(isOnlyDeclared && language.visibility === 'project')) return own;
    if (language.visibility === 'project') {
      const free = definitionsNamed(snapshot, name).filter(
        (each) =>
          isFree(each) && each.ownerRef === 0 && isVisible(snapshot, each, file) && isImported(snapshot, each, file),
      );
      const built = this.resolver.modules.project.closest(file, free, (each) => each.file);
      return free.length > 0 ? symbols(nearest(file, free.some((each) => isType(each.kind)) ? built : free)) : own;
    }
    if (language.explicitExports) return undefined;
    const beside =
      language.visibility === 'folder'
        ? exports.inFolder(folderOf(file.path), file.packageName, name, file)
        : undefined;
    return (
      beside ??
      this.crateNamed(file, name) ??
      exports.throughWildcards({ file, block: undefined }, name) ??
      this.moduleNamed(file, name)
    );
  }

  /** Where modules form a tree, a path can start at its root or at another crate. */
  private crateNamed(file: FileFacts, name: string): Value | undefined {
    const { modules } = this.resolver;
    if (file.language.conventions?.rootModule === undefined) return undefined;
    if (isListed(file.language, 'rootModule', name.replace(/^\$/, ''))) return modules.rootAbove(file);
    // A glob can bring in a function that has a crate's name. Without a manifest, any name could be a crate's.
    const isKnown = modules.project.packageOf(file.path) !== undefined && !this.isDefinedAsValue(file, name);
    return isKnown && modules.project.resolve(name, file).is !== 'nothing' ? modules.imported(name, file) : undefined;
  }

  private isDefinedAsValue({ language }: FileFacts, name: string): boolean {
    return definitionsNamed(this.resolver.snapshot, name).some(
      (each) => each.file.language === language && each.owner === undefined,
    );
  }

  private moduleNamed(file: FileFacts, name: string): Value | undefined {
    const { modules, exports } = this.resolver;
    if (file.language.conventions?.rootModule !== undefined) {
      if (!/^[a-z]/.test(name)) return undefined;
      const isCrate = modules.project.packageOf(file.path) !== undefined || !this.isDefinedAsValue(file, name);
      const crate =
        isCrate && modules.project.resolve(name, file).is !== 'nothing' ? modules.imported(name, file) : undefined;
      return modules.undeclared(file, name) ?? crate;
    }
    if (file.language.importBinds !== 'last') return undefined;
    // An import binds the name that the package declares, which need not be the last part of its path.
    return file
      .definitions()
      .filter((each) => each.kind === Kind.Import)
      .map((each) => this.resolver.declared(each))
      .find((each) => each.is === 'module' && exports.packageNameOf(each) === name);
  }

  /** Macros that are called with `!` need no import. */
  macrosNamed(file: FileFacts, name: string): Value | undefined {
    const { snapshot } = this.resolver;
    const all = file.language.bangMacros
      ? definitionsNamed(snapshot, name).filter((each) => isVisible(snapshot, each, file))
      : [];
    const macros = all.filter((each) => each.kind === Kind.Macro);
    if (macros.length === 0) return undefined;
    const found = symbols(this.resolver.modules.project.closest(file, macros, (each) => each.file));
    // With a function of the same name, this may be that.
    return all.every((each) => each.kind !== Kind.Function) ? found : anyOf([found, UNKNOWN]);
  }

  /** The first part of an import's path. */
  module(file: FileFacts, nameRef: number, from: Definition | undefined): Value {
    const { modules, exports } = this.resolver;
    const { language } = file;
    const path = file.nameAt(nameRef);
    if (language.namespaces !== undefined) return this.namespaceNamed(file, nameRef, from);
    if (language.explicitExports) return this.ambientModule(path, file) ?? modules.imported(path, file);
    if (language.conventions?.rootModule === undefined) return modules.imported(path, file);
    const block = blockAround(from);
    if (path === OWN_MODULE) return modules.at(file, block);
    if (path === PARENT_MODULE) return modules.above(file, block);
    if (isListed(language, 'rootModule', path.replace(/^\$/, ''))) return modules.rootAbove(file);
    // In `use name::name`, the first is a module or a crate, and not what this very line imports.
    const declared = this.definitionsIn(file, nameRef).filter(
      (each) => WANTED.type(each) && each.kind !== Kind.Import && each.kind !== Kind.Macro,
    );
    const own = this.among(declared, from) ?? this.among(declared, block) ?? modules.undeclared(file, path);
    if (own !== undefined) return own;
    const isDeclared =
      modules.project.packageOf(file.path) !== undefined && modules.project.resolve(path, file).is !== 'nothing';
    if (isDeclared || isListed(language, 'builtins', path)) return modules.imported(path, file);
    const found = this.typeNamed(file, path, from);
    if (found !== undefined && found.is !== 'unknown') return found;
    // In the first edition, a path starts at the crate's root.
    return exports.exported(modules.rootAbove(file), path) ?? modules.imported(path, file);
  }

  private namespaceNamed(file: FileFacts, nameRef: number, from: Definition | undefined): Value {
    const { language } = file;
    const path = file.nameAt(nameRef);
    if (path === GLOBAL_SCOPE) return namespace('', file);
    if (path.includes('.')) return this.resolver.modules.imported(path, file);
    // What has no package is imported by its name alone.
    const unpackaged =
      language.namespaces === 'nested' ? undefined : this.namespaces.declaredIn(namespace('', file), path);
    if (unpackaged !== undefined && /^[A-Z]/.test(path)) return unpackaged;
    if (language.namespaces === 'flat') return unpackaged ?? namespace(path, file);
    const starts =
      language.namespaces === 'packages' && language.exactScopes ? [''] : this.namespaces.around(file, from);
    // `using Base::name`, `import Color._`. A namespace is better known by its path than by its many declarations.
    const mayBeType = language.importBinds !== 'all' && (language.namespaces === 'nested' || /^[A-Z]/.test(path));
    const found = mayBeType ? this.typeNamed(file, path, from) : undefined;
    return found === undefined || found.is === 'unknown' ? namespace(path, file, starts) : found;
  }

  /** `declare module 'name' { ... }`, for a module that is not in the tree. With one that is, it only adds to it. */
  private ambientModule(path: string, importer: FileFacts): Value | undefined {
    if (this.resolver.modules.project.resolve(path, importer).is !== 'nothing') return undefined;
    const blocks = definitionsNamed(this.resolver.snapshot, `'${path}'`);
    return blocks.length > 0 ? anyOf([symbols(blocks), UNKNOWN]) : undefined;
  }

  /** What any word of an import or an export means. */
  importedWord({ file, nameRef, scope, line }: Occurrence): Value {
    const { resolver } = this;
    const bound = file.definition(scope);
    if (bound?.kind === Kind.Import) return resolver.declared(bound);
    // `export { name }`
    if (file.language.explicitExports) {
      const around = file
        .definitions()
        .findLast((each) => each.kind === Kind.Module && each.line <= line && each.lastLine >= line);
      return this.resolve(file, nameRef, around, ANY_ARITY);
    }
    // A word on the way to what is imported is a part of the next import's evidence. Any other names a package.
    for (const each of file.definitions()) {
      if (each.kind !== Kind.Import || each.firstLine > line || each.line < line) continue;
      let found = 0;
      for (let node = each.typeNode; file.op(node) === Op.Member || file.op(node) === Op.Module;) {
        const isRoot = file.op(node) === Op.Module;
        if (file.operand(node, isRoot ? 1 : 2) === nameRef) found = node;
        node = isRoot ? 0 : file.operand(node, 1);
      }
      if (found !== 0) return resolver.evaluate(file, found, each.parent);
    }
    return BUILTIN;
  }
}

/** `export { name } from 'other'` passes a name on and does not bring it into the file. */
function withoutReexports(candidates: Definition[]): Definition[] {
  const isPassed = (each: Definition): boolean => each.kind === Kind.Import && each.has(Flag.Exported);
  return candidates.every(isPassed) ? candidates : candidates.filter((each) => !isPassed(each));
}

/** The members of a type that a bare name can mean, where they are not reached through an implicit receiver. */
function bareMembers(candidates: Definition[], type: Definition, { file, from }: Sought): Definition[] {
  const { language } = file;
  const isInField = from?.parent === type && (from.kind === Kind.Field || from.kind === Kind.Constant);
  if (language.explicitExports) return type.kind === Kind.Enum ? candidates : [];
  if (from === type) return candidates;
  // The body of a class runs from top to bottom, and sees what it has defined so far.
  return language.assignmentDeclares && isInField ? candidates.filter((each) => each.line < from.line) : [];
}

/** Of several types of one name, the one in this file, in its header or in its folder. Functions all count. */
function nearest(file: FileFacts, candidates: Definition[]): Definition[] {
  if (candidates.length < 2 || file.language.reopensTypes) return candidates;
  const own = candidates.filter((each) => each.file === file && !each.has(Flag.Bodiless));
  if (own.length > 0) return own;
  if (!candidates.some((each) => isType(each.kind))) return candidates;
  const inHeader = candidates.filter((each) => stemOf(each.file.path) === stemOf(file.path));
  const inFolder = candidates.filter((each) => folderOf(each.file.path) === folderOf(file.path));
  return [inHeader, inFolder, candidates].find((each) => each.length > 0)!;
}
