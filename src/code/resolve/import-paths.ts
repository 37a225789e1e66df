// The words of an import: where its path starts, and what each word on the way means.
import { definitionsNamed } from '../lookup.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, GLOBAL_SCOPE, isType, Kind, Op, OWN_MODULE, PARENT_MODULE, Role } from '../scan/format.ts';
import { isListed } from './conventions.ts';
import { blockAround } from './modules.ts';
import { namespace } from './namespaces.ts';
import type { Resolver } from './resolver.ts';
import { isScript } from './unseen.ts';
import { anyOf, BUILTIN, symbols, UNKNOWN, type Value } from './values.ts';

function isDefinedAsValue(resolver: Resolver, { language }: FileFacts, name: string): boolean {
  return definitionsNamed(resolver.snapshot, name).some(
    (each) => each.file.language === language && each.owner === undefined,
  );
}

/** Where modules form a tree, a path can start at its root or at another crate. */
export function crateNamed(resolver: Resolver, file: FileFacts, name: string): Value | undefined {
  const { modules } = resolver;
  if (file.language.conventions?.rootModule === undefined) return undefined;
  if (isListed(file.language, 'rootModule', name.replace(/^\$/, ''))) return modules.rootAbove(file);
  // A glob can bring in a function that has a crate's name. Without a manifest, any name could be a crate's.
  const isKnown = modules.project.packageOf(file.path) !== undefined && !isDefinedAsValue(resolver, file, name);
  return isKnown && modules.project.resolve(name, file).is !== 'nothing' ? modules.imported(name, file) : undefined;
}

/** A module that needs no import by that name. */
export function moduleNamed(resolver: Resolver, file: FileFacts, name: string): Value | undefined {
  const { modules, exports } = resolver;
  if (file.language.conventions?.rootModule !== undefined) {
    if (!/^[a-z]/.test(name)) return undefined;
    const isCrate = modules.project.packageOf(file.path) !== undefined || !isDefinedAsValue(resolver, file, name);
    const crate =
      isCrate && modules.project.resolve(name, file).is !== 'nothing' ? modules.imported(name, file) : undefined;
    return modules.undeclared(file, name) ?? crate;
  }
  if (file.language.importBinds !== 'last') return undefined;
  // An import binds the name that the package declares, which need not be the last part of its path.
  return file
    .definitions()
    .filter((each) => each.kind === Kind.Import)
    .map((each) => resolver.declared(each))
    .find((each) => each.is === 'module' && exports.packageNameOf(each) === name);
}

function namespaceNamed(resolver: Resolver, file: FileFacts, nameRef: number, from: Definition | undefined): Value {
  const { language } = file;
  const path = file.nameAt(nameRef);
  if (path === GLOBAL_SCOPE) return namespace('', file);
  if (path.includes('.')) return resolver.modules.imported(path, file);
  // What has no package is imported by its name alone.
  const unpackaged =
    language.namespaces === 'nested' ? undefined : resolver.names.namespaces.declaredIn(namespace('', file), path);
  if (unpackaged !== undefined && /^[A-Z]/.test(path)) return unpackaged;
  if (language.namespaces === 'flat') return unpackaged ?? namespace(path, file);
  const starts =
    language.namespaces === 'packages' && language.exactScopes ? [''] : resolver.names.namespaces.around(file, from);
  // `using Base::name`, `import Color._`. A namespace is better known by its path than by its many declarations.
  const mayBeType = language.importBinds !== 'all' && (language.namespaces === 'nested' || /^[A-Z]/.test(path));
  const found = mayBeType ? resolver.names.named(file, path, from, 'type') : undefined;
  return found === undefined || found.is === 'unknown' ? namespace(path, file, starts) : found;
}

/** `declare module 'name' { ... }`, for a module that is not in the tree. With one that is, it only adds to it. */
function ambientModule(resolver: Resolver, path: string, importer: FileFacts): Value | undefined {
  const { is } = resolver.modules.project.resolve(path, importer);
  const blocks = is === 'files' ? [] : definitionsNamed(resolver.snapshot, `'${path}'`);
  if (is === 'nothing') return blocks.length > 0 ? anyOf([symbols(blocks), UNKNOWN]) : undefined;
  // In a file with no import or export, it takes the place of a dependency's own types.
  const whole = blocks.filter(({ file }) => isScript(file));
  return whole.length > 0 ? symbols(whole) : undefined;
}

/** The first part of an import's path. */
export function startOfImport(
  resolver: Resolver,
  file: FileFacts,
  nameRef: number,
  from: Definition | undefined,
): Value {
  const { modules, exports } = resolver;
  const { language } = file;
  const path = file.nameAt(nameRef);
  if (language.namespaces !== undefined) return namespaceNamed(resolver, file, nameRef, from);
  if (language.explicitExports) return ambientModule(resolver, path, file) ?? modules.imported(path, file);
  if (language.conventions?.rootModule === undefined) return modules.imported(path, file);
  const block = blockAround(from);
  if (path === OWN_MODULE) return modules.at(file, block);
  if (path === PARENT_MODULE) return modules.above(file, block);
  if (isListed(language, 'rootModule', path.replace(/^\$/, ''))) return modules.rootAbove(file);
  // In `use name::name`, the first is a module or a crate, and not what this very line imports.
  const declared = resolver.names
    .definitionsIn(file, nameRef)
    .filter((each) => isType(each.kind) || each.kind === Kind.Module);
  const own =
    resolver.names.among(declared, from) ?? resolver.names.among(declared, block) ?? modules.undeclared(file, path);
  if (own !== undefined) return own;
  const isDeclared =
    modules.project.packageOf(file.path) !== undefined && modules.project.resolve(path, file).is !== 'nothing';
  if (isDeclared || isListed(language, 'builtins', path)) return modules.imported(path, file);
  const found = resolver.names.named(file, path, from, 'type');
  if (found !== undefined && found.is !== 'unknown') return found;
  // In the first edition, a path starts at the crate's root.
  return exports.exported(modules.rootAbove(file), path) ?? modules.imported(path, file);
}

/** What any word of an import or an export means. */
export function importedWord(resolver: Resolver, { file, nameRef, scope, line }: Occurrence): Value {
  const bound = file.definition(scope);
  if (bound?.kind === Kind.Import) return resolver.declared(bound);
  // `export { name }`
  if (file.language.explicitExports) {
    const around = file
      .definitions()
      .findLast((each) => each.kind === Kind.Module && each.line <= line && each.lastLine >= line);
    return resolver.names.resolve(file, nameRef, around, ANY_ARITY);
  }
  // A word on the way to what is imported is a part of the next import's evidence. Any other names a package.
  for (const each of file.definitions()) {
    if (each.kind !== Kind.Import || each.firstLine > line || each.line < line) continue;
    let found = 0;
    // In `from .cart import cart`, the last word is the import's own, and this one is the module's.
    const hasOwnWord = file.occurrencesAt(nameRef).some((use) => use.scope === each.number && use.role === Role.Import);
    const last = hasOwnWord && file.op(each.typeNode) === Op.Member ? file.operand(each.typeNode, 1) : each.typeNode;
    for (let node = last; file.op(node) === Op.Member || file.op(node) === Op.Module;) {
      const isRoot = file.op(node) === Op.Module;
      if (file.operand(node, isRoot ? 1 : 2) === nameRef) found = node;
      node = isRoot ? 0 : file.operand(node, 1);
    }
    if (found !== 0) return resolver.evaluate(file, found, each.parent);
  }
  return BUILTIN;
}
