// What a bare name means: outwards through its scopes, then its imports, then what its language shows unasked.
import { definitionsNamed } from '../lookup.ts';
import { folderOf } from '../paths.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, holdsMembers, isCallable, isType, Kind, Op, WILDCARD } from '../scan/format.ts';
import { crateNamed, moduleNamed } from './import-paths.ts';
import { fullNameOf, isFree, namespaceOf, prefixOf } from './namespace-paths.ts';
import { joinedValues, Namespaces, narrowed, type Wanted } from './namespaces.ts';
import { namespaceOwning, typeAround } from './owners.ts';
import type { Resolver } from './resolver.ts';
import { definedSpellingsOf, isFolded } from './spellings.ts';
import { unseen } from './unseen.ts';
import { anyOf, symbols, UNKNOWN, type Value } from './values.ts';
import { isImported, isVisible, nearest } from './visibility.ts';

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
  /** The namespace of the owner, if it stands in something that is defined outside its owner. */
  home?: string;
  /** A supertype that we cannot see may have it. A library's cannot give one of the project's definitions. */
  mayBeInherited?: 'from a library' | 'from anything';
}

const WANTED: Record<Sought['as'], Wanted> = {
  type: ({ kind }) => isType(kind) || kind === Kind.Module || kind === Kind.Import || kind === Kind.Macro,
  callee: ({ kind, file }) => kind !== Kind.Module || file.language.conventions?.rootModule === undefined,
  any: () => true,
};

/** `constructor(private books: Books)` */
const isParameterOf = (constructor: Definition, field: Definition): boolean =>
  field.parent === constructor && field.kind === Kind.Field && !field.has(Flag.Assigned);

export class Names {
  readonly namespaces: Namespaces;
  readonly #resolver: Resolver;
  readonly #files = new WeakMap<FileFacts, FileNames>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.namespaces = new Namespaces(resolver);
  }

  #of(file: FileFacts): FileNames {
    let names = this.#files.get(file);
    if (names === undefined)
      this.#files.set(file, (names = { definitions: new Map(), outer: new Map(), wildcards: undefined }));
    return names;
  }

  definitionsIn(file: FileFacts, nameRef: number): Definition[] {
    const { definitions } = this.#of(file);
    let found = definitions.get(nameRef);
    if (found === undefined) definitions.set(nameRef, (found = file.definitionsAt(nameRef)));
    return found;
  }

  /** The imports of all of a module's names that stand directly in `scope`. An `#include` is none. */
  wildcardsIn(file: FileFacts, scope: Definition | undefined): Definition[] {
    const all = (this.#of(file).wildcards ??= file
      .definitionsNamed(WILDCARD)
      .filter((each) => !file.language.includesHeaders || !each.has(Flag.Exported)));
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
    const imports = own.filter((each) => each.kind === Kind.Import).map((each) => this.#importedBeside(each, defined));
    if (defined.length === 0) return imports.length > 0 ? anyOf(imports) : undefined;
    // A type, a value and a module can share a name, and one be imported. Its path may lead back here, to nothing.
    const isFallback = defined.every((each) => each.kind === Kind.Variable);
    return joinedValues([symbols(defined), ...imports.filter((each) => isFallback || each.is === 'symbols')]);
  }

  /** `mod name; use self::name::name;` is followed through the module, since its path would lead back to the import. */
  #importedBeside(imported: Definition, defined: Definition[]): Value {
    const { file, typeNode, name } = imported;
    const module = defined.find((each) => each.kind === Kind.Module);
    const base = module !== undefined && file.op(typeNode) === Op.Member ? file.operand(typeNode, 1) : 0;
    if (file.op(base) !== Op.Member || file.nameAt(file.operand(base, 2)) !== name)
      return this.#resolver.declared(imported);
    return this.#resolver.nested(
      () => this.#resolver.exports.inNamespaceBlock(module!, file.nameAt(file.operand(typeNode, 2)), file) ?? UNKNOWN,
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
    const sought: Sought = { file, name: file.nameAt(nameRef), from, argumentCount, as };
    return this.#lookUp(sought, nameRef) ?? this.#respelt(sought) ?? unseen(this.#resolver, sought);
  }

  /** A name where only a type or a namespace can stand. No variable, method or constructor hides it. */
  resolveType(file: FileFacts, nameRef: number, from: Definition | undefined): Value {
    const sought: Sought = { file, name: file.nameAt(nameRef), from, argumentCount: ANY_ARITY, as: 'type' };
    const found = this.#lookUp(sought, nameRef) ?? this.#inPlaceOfType(sought, nameRef);
    return found ?? this.#respelt(sought) ?? unseen(this.#resolver, sought);
  }

  /** Where classes are values, any variable can hold one. And a template or a macro can take a value for a type. */
  #inPlaceOfType(sought: Sought, nameRef: number): Value | undefined {
    const { inferredResults, textMacros } = sought.file.language;
    const found = inferredResults || textMacros ? this.#lookUp({ ...sought, as: 'any' }, nameRef) : undefined;
    if (inferredResults || found?.is !== 'symbols') return found;
    const isConstant = ({ kind, flags }: Definition): boolean =>
      kind === Kind.Constant || kind === Kind.Variable || (kind === Kind.Field && (flags & Flag.Static) !== 0);
    if (sought.file.language.generics === undefined) return undefined;
    return found.definitions.every(isConstant) ? found : { ...found, isDoubtful: true };
  }

  #respelt(sought: Sought): Value | undefined {
    const { file, as } = sought;
    // A constant is not the function that it is spelt like.
    const fits: Wanted = (each) =>
      isFolded(each) && (as === 'callee' || !isCallable(each.kind) || file.language.foldsNames !== 'case');
    return definedSpellingsOf(this.#resolver.snapshot, sought.name, file.language)
      .map((name) => narrowed(this.#lookUp({ ...sought, name }, file.findName(name)), fits))
      .find(Boolean);
  }

  /** What a name would mean in `from`, if anything in sight has it. The file need not hold that name. */
  named(file: FileFacts, name: string, from: Definition | undefined, as: Sought['as']): Value | undefined {
    return this.#lookUp({ file, name, from, argumentCount: ANY_ARITY, as }, file.findName(name));
  }

  /** Whether a definition's name, written in `from`, would mean it. */
  reaches(file: FileFacts, from: Definition | undefined, definition: Definition): boolean {
    const found = this.named(file, definition.name, from, isType(definition.kind) ? 'type' : 'any');
    return narrowed(found, (each) => fullNameOf(each) === fullNameOf(definition))?.is === 'symbols';
  }

  #lookUp(sought: Sought, nameRef: number): Value | undefined {
    const { file, name } = sought;
    const { language } = file;
    const isWanted = WANTED[sought.as];
    const all = this.definitionsIn(file, nameRef).filter(isWanted);
    const candidates = language.explicitExports ? withoutReexports(all) : all;
    const isNamespace = ({ kind }: Definition): boolean => kind === Kind.Module && language.namespaces !== undefined;
    let scope = sought.from;
    for (; scope !== undefined && !isNamespace(scope); scope = scope.parent) {
      const found = this.#inScope(scope, candidates, sought, nameRef);
      if (found !== undefined) return found;
    }
    const { outer } = this.#of(file);
    const key = `${sought.as} ${scope?.number} ${sought.home} ${name}`;
    if (outer.has(key)) return outer.get(key) ?? undefined;
    const found =
      language.namespaces === undefined
        ? narrowed(this.#atTop(file, name, candidates), isWanted)
        : this.namespaces.lookUp(file, scope, sought.home, name, isWanted);
    if (found?.is !== 'unknown') outer.set(key, found ?? null);
    return found;
  }

  /** In one function, type or module around the name. */
  #inScope(scope: Definition, candidates: Definition[], sought: Sought, nameRef: number): Value | undefined {
    const { file, name, from } = sought;
    const { language } = file;
    const isWanted = WANTED[sought.as];
    const isInType = holdsMembers(scope.kind);
    const fields = scope.kind === Kind.Constructor ? candidates.filter((each) => isParameterOf(scope, each)) : [];
    if (fields.length > 0) return symbols(fields);
    const own = narrowed(this.among(isInType ? bareMembers(candidates, scope, sought) : candidates, scope), isWanted);
    if (own !== undefined && isInType && scope === from && language.assignmentDeclares) {
      // The bases of a class are written in its scope too, and a member may have the name of their module.
      const outer = this.#lookUp({ ...sought, from: scope.parent }, nameRef);
      return outer?.is === 'module' ? anyOf([own, outer]) : own;
    }
    if (own !== undefined && !(isInType && language.implicitSelf)) return own;
    const member =
      language.implicitSelf && (isInType || scope.ownerRef !== 0) ? this.#inSelf(scope, sought) : undefined;
    if (member !== undefined) return this.#pastProperty(member, sought, scope, nameRef) ?? member;
    if (language.explicitExports) return undefined;
    return narrowed(this.#resolver.exports.throughWildcards({ file, block: scope }, name), isWanted);
  }

  /** Among the members of the implicit receiver. What is defined outside its owner also sees what stands around that. */
  #inSelf(scope: Definition, sought: Sought): Value | undefined {
    const resolver = this.#resolver;
    const self = resolver.selfOf(scope);
    const block = self.is === 'instance' ? undefined : namespaceOwning(resolver, scope);
    if (block !== undefined) sought.home = fullNameOf(block);
    let found = block === undefined ? this.#inType(self, sought) : undefined;
    if (self.is !== 'instance') return found;
    const isQualified = !sought.file.language.typesAreNamespaces && prefixOf(self.type) !== undefined;
    if (scope.ownerRef === 0 && scope.kind !== Kind.Extension && !isQualified) return found;
    sought.home = namespaceOf(self.type);
    for (let type = typeAround(resolver, self.type); type && !found; type = typeAround(resolver, type))
      found = this.#inType(resolver.selfOf(type), sought);
    return found;
  }

  /** A call passes over a property that cannot be called, to a function further out. Its type may not show which it is. */
  #pastProperty(member: Value, sought: Sought, type: Definition, nameRef: number): Value | undefined {
    const { as, file } = sought;
    if (as !== 'callee' || file.language.textMacros || member.is !== 'symbols') return undefined;
    if (!member.definitions.every((each) => each.kind === Kind.Field)) return undefined;
    const outer = narrowed(
      this.#lookUp({ ...sought, from: type.parent }, nameRef),
      (each) => isCallable(each.kind) || isType(each.kind),
    );
    if (outer?.is !== 'symbols') return undefined;
    // `[Name(1)]`
    if (file.language.membersNamedAsTypes && isType(outer.definitions[0].kind)) return outer;
    const isFunction = this.#resolver.operations.valueOf(member).is === 'function';
    return isFunction ? undefined : anyOf([outer, member].map((each) => ({ ...each, isDoubtful: true })));
  }

  #inType(self: Value, sought: Sought): Value | undefined {
    const { file, name, argumentCount, as } = sought;
    const { language } = file;
    const member = self.is === 'instance' ? this.#resolver.types.inHierarchy(self, name, argumentCount) : UNKNOWN;
    if (member?.is === 'symbols') {
      // Where methods have names of their own, a name that is not called is no method.
      const isMeant = (each: Definition): boolean =>
        each.kind !== Kind.Constructor &&
        // A macro that is defined inside a class is no member, and `(name)(x)` passes over it.
        (each.kind !== Kind.Macro || as === 'callee') &&
        WANTED[as](each) &&
        !(language.separateMethodNames && as !== 'callee' && isCallable(each.kind)) &&
        // In `val state = state()`, the field's own value cannot call it.
        !(as === 'callee' && each.kind === Kind.Field && each === sought.from);
      if (member.definitions.some(isMeant)) return as === 'type' ? narrowed(member, isMeant) : member;
    } else if (member !== undefined && sought.mayBeInherited !== 'from anything') {
      sought.mayBeInherited = member.is === 'foreign' ? 'from a library' : 'from anything';
    }
    if (self.is !== 'instance') return undefined;
    const base =
      language.inheritsBaseNames && name !== self.type.name
        ? this.#resolver.types.ancestorsOf(self.type).filter((each) => each.name === name)
        : [];
    return base.length > 0 ? symbols(base) : this.namespaces.inType(self.type, name, file);
  }

  /** At the top of a file, in a language whose files declare no namespaces. */
  #atTop(file: FileFacts, name: string, candidates: Definition[]): Value | undefined {
    const { exports, snapshot } = this.#resolver;
    const { language } = file;
    const own = this.among(candidates, undefined);
    const isOnlyDeclared = own?.is === 'symbols' && own.definitions.every((each) => each.has(Flag.Bodiless));
    if (own !== undefined && !(isOnlyDeclared && language.visibility === 'project')) return own;
    if (language.visibility === 'project') {
      const free = definitionsNamed(snapshot, name).filter(
        (each) =>
          isFree(each) && each.ownerRef === 0 && isVisible(snapshot, each, file) && isImported(snapshot, each, file),
      );
      const built = this.#resolver.modules.project.closest(file, free, (each) => each.file);
      return free.length > 0 ? symbols(nearest(file, free.some((each) => isType(each.kind)) ? built : free)) : own;
    }
    if (language.explicitExports) return undefined;
    const beside =
      language.visibility === 'folder'
        ? exports.inFolder(folderOf(file.path), file.packageName, name, file)
        : undefined;
    return (
      beside ??
      crateNamed(this.#resolver, file, name) ??
      exports.throughWildcards({ file, block: undefined }, name) ??
      moduleNamed(this.#resolver, file, name)
    );
  }

  /** Macros that are called with `!` need no import. */
  macrosNamed(file: FileFacts, name: string): Value | undefined {
    const { snapshot } = this.#resolver;
    const all = file.language.bangMacros
      ? definitionsNamed(snapshot, name).filter((each) => isVisible(snapshot, each, file))
      : [];
    const macros = all.filter((each) => each.kind === Kind.Macro);
    if (macros.length === 0) return undefined;
    const found = symbols(this.#resolver.modules.project.closest(file, macros, (each) => each.file));
    // With a function of the same name, this may be that.
    return all.every((each) => each.kind !== Kind.Function) ? found : anyOf([found, UNKNOWN]);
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
