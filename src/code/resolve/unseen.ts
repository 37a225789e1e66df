// A bare name that no scope, import or namespace declares. It is a library's only on proof; else it may be anything.
import { type Language, wordsOf } from '../languages/language.ts';
import { definitionsNamed, Memo } from '../lookup.ts';
import { isWithin } from '../paths.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, isCallable, isType, Kind, Role } from '../scan/format.ts';
import { nameKey } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { inTemplate } from './contexts.ts';
import { areRelated, isListed } from './conventions.ts';
import type { Sought } from './names.ts';
import { isFree, namespaceOf } from './namespace-paths.ts';
import { namespace } from './namespaces.ts';
import type { Resolver } from './resolver.ts';
import { foreign, symbols, UNKNOWN, type Value } from './values.ts';
import { isVisible } from './visibility.ts';

const preludes = new Memo<string | undefined, Set<string>>();
const isInPrelude = ({ prelude }: Language, name: string): boolean =>
  preludes.get(prelude, () => new Set(wordsOf(prelude))).has(name);

const scripts = new WeakMap<FileFacts, boolean>();

/** A file that neither imports nor exports shares its names with every other. */
export function isScript(file: FileFacts): boolean {
  if (!scripts.has(file)) {
    const isLinked = (each: Definition): boolean =>
      each.parent === undefined && (each.kind === Kind.Import || each.has(Flag.Exported));
    const assignsExports = file.findName(file.language.conventions?.exportsObject ?? '') !== 0;
    scripts.set(file, !assignsExports && !file.definitions().some(isLinked));
  }
  return scripts.get(file)!;
}

/** What `declare global` and files of declarations make known everywhere, and what one script shares with the others. */
function globals(defined: Definition[], user: FileFacts): Value | undefined {
  const isDeclared = ({ parent, file }: Definition): boolean =>
    parent === undefined
      ? file.path.endsWith('.d.ts') && isScript(file)
      : parent.kind === Kind.Module && parent.name === 'global';
  const declared = defined.filter(isDeclared);
  const shared = defined.filter(
    (each) =>
      each.parent === undefined &&
      each.ownerRef === 0 &&
      !each.has(Flag.Assigned) &&
      !isDeclared(each) &&
      isScript(each.file),
  );
  const isOnlyOne = shared.every((each) => each.file.path === shared[0].file.path);
  if (shared.length > 0) return isOnlyOne && isScript(user) ? symbols([...declared, ...shared]) : undefined;
  // A variable that is only declared gets its value from anywhere, perhaps from a definition of the same name.
  const isAlone =
    declared.every((each) => isType(each.kind) || each.kind === Kind.Module) ||
    defined.every((each) => isDeclared(each) || each.owner !== undefined);
  return declared.length > 0 && isAlone ? symbols(declared) : undefined;
}

/** Whether a small name is the first word of a package's name, to judge by the file's own imports and package. */
const isPackageRoot = (file: FileFacts, name: string): boolean =>
  file.occurrences(name).some(({ role, scope }) => role === Role.Import && scope === 0);

/** In a namespace that is not in sight. C++ also seeks a function where its arguments' types are declared. */
function elsewhere({ names }: Resolver, { file, name, as, argumentCount }: Sought): Value | undefined {
  if (!file.language.seeksByArguments || as !== 'callee' || argumentCount === 0) return undefined;
  const [only, other] = names.namespaces.anywhere(name, file, (each) => isCallable(each.kind));
  const isNamed = (each: Definition): boolean => each.parent !== undefined && file.findName(each.parent.name) !== 0;
  return only !== undefined && other === undefined && only.some(isNamed) ? symbols(only) : undefined;
}

/** In a module that does not export it, and has no way to make it a global. */
function isLockedIn(definition: Definition): boolean {
  const { file } = definition;
  const hasGlobalObject = ['window', 'globalThis', 'global', 'self'].some((word) => file.findName(word) !== 0);
  return !definition.has(Flag.Exported) && !isScript(file) && !hasGlobalObject && file.findName('exports') === 0;
}

/** Whether the language's rules, which found nothing, leave a way to this definition that we may have missed. */
function mayBeMissed(snapshot: Snapshot, definition: Definition, { file, as, mayBeInherited }: Sought): boolean {
  const { language } = file;
  const { kind, owner } = definition;
  const isNamedAsType = isType(kind) || kind === Kind.Module || kind === Kind.Macro;
  if (kind === Kind.Constructor || (as === 'type' && !isNamedAsType && !language.inferredResults)) return false;
  // The scanner may have misread where it stands.
  if (definition.file === file && (owner === undefined || language.implicitSelf)) return true;
  if (!language.exactScopes && !isVisible(snapshot, definition, file)) return false;
  if (language.explicitExports && owner === undefined) return !isLockedIn(definition);
  const isPlaced = language.namespaces === 'packages' || language.importsTargets || language.exactScopes;
  if (!isPlaced) return true;
  if (isFree(definition) && definition.ownerRef === 0) {
    // Scala can open the packages around a file's own, and a Swift module can pass another on.
    const isAround = isWithin(file.packageName ?? '', namespaceOf(definition));
    return !language.exactScopes && isAround && (!language.importsTargets || passesModulesOn(snapshot, language));
  }
  if (mayBeInherited === 'from anything') return true;
  // `outer.new Inner()`
  if (isType(kind)) return as === 'callee' && file.findName(language.exactScopes ? 'new' : (owner ?? '')) !== 0;
  // A label of a `case` is found by the type of what is switched on.
  return !language.exactScopes || (kind === Kind.Constant && as === 'any' && language.namespaces === 'packages');
}

const passesModulesOn = (snapshot: Snapshot, { conventions }: Language): boolean =>
  wordsOf(conventions?.passingImports).some((word) => snapshot.postings(nameKey(word)).length > 0);

/** What it is, once it is none of the project's definitions. */
function outside({ names, modules }: Resolver, { file, name, from, as }: Sought): Value {
  const { language } = file;
  if (language.exactScopes && as === 'callee') return foreign(name);
  // One letter is a type parameter whose declaration was not read, and can stand for any of ours.
  if (as === 'type' && language.generics !== undefined && /^[A-Z]$/.test(name)) return UNKNOWN;
  // A small name may be a local that the scanner did not see being declared.
  const isSmall = !/^[A-Z]/.test(name) && as !== 'type' && !(language.namespaces === 'flat' && /^\w/.test(name));
  if (isSmall && !(language.namespaces === 'packages' && isPackageRoot(file, name))) return UNKNOWN;
  // It may be the first part of a path.
  const mayBeModule = language.importsTargets && modules.project.swift.isTarget(name);
  if (language.namespaces !== undefined || mayBeModule)
    return as === 'callee' ? foreign(name) : namespace(name, file, names.namespaces.around(file, from));
  if (language.visibility === 'file' || language.typePlace !== undefined) return foreign(name);
  // Where no types are declared, it may be the name of a file.
  return modules.ours(name, file) ?? modules.ours(name[0].toLowerCase() + name.slice(1), file) ?? foreign(name);
}

export function unseen(resolver: Resolver, sought: Sought): Value {
  const { file, name, as, mayBeInherited } = sought;
  const { language } = file;
  const { snapshot, names } = resolver;
  if (isListed(language, 'builtins', name)) return foreign(name);
  const isInherited = mayBeInherited === 'from a library' && as === 'callee';
  if (isInherited && !language.inferredResults && (language.exactScopes || language.includesHeaders))
    return elsewhere(resolver, sought) ?? foreign(name);
  const defined = definitionsNamed(snapshot, name).filter((each) => areRelated(each.file.language, language));
  if (language.template !== undefined && defined.length > 0) return inTemplate(resolver, file, defined);
  const found =
    names.macrosNamed(file, name) ?? (language.explicitExports ? globals(defined, file) : elsewhere(resolver, sought));
  if (found !== undefined) return found;
  const isShadowed = defined.some(
    (each) => language.explicitExports && each.owner === undefined && isScript(each.file),
  );
  if (isInPrelude(language, name) && !isShadowed) return foreign(name);
  return defined.some((each) => mayBeMissed(snapshot, each, sought)) ? UNKNOWN : outside(resolver, sought);
}
