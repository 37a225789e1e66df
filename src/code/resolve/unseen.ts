// A bare name that no scope, import or namespace declares. It is a library's only on proof; else it may be anything.
import { definitionsNamed } from '../lookup.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, isCallable, isType, Kind, Role } from '../scan/format.ts';
import { areRelated, isListed } from './conventions.ts';
import type { Sought } from './names.ts';
import { isFree } from './namespace-paths.ts';
import { namespace } from './namespaces.ts';
import type { Resolver } from './resolver.ts';
import { foreign, symbols, UNKNOWN, type Value } from './values.ts';
import { isVisible } from './visibility.ts';

const scripts = new WeakMap<FileFacts, boolean>();

/** A file that neither imports nor exports shares its names with every other. */
function isScript(file: FileFacts): boolean {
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
  if (file.language.ecosystem !== 'includes' || as !== 'callee' || argumentCount === 0) return undefined;
  const [only, other] = names.namespaces.anywhere(name, file, (each) => isCallable(each.kind));
  const isNamed = (each: Definition): boolean => each.parent !== undefined && file.findName(each.parent.name) !== 0;
  return only !== undefined && other === undefined && only.some(isNamed) ? symbols(only) : undefined;
}

/** Whether the language's rules, which found nothing, leave a way to this definition that we may have missed. */
function mayBeMissed(definition: Definition, { file, as, mayBeInherited }: Sought): boolean {
  const { language } = file;
  const { kind } = definition;
  if (as === 'type' && !isType(kind) && kind !== Kind.Module && kind !== Kind.Macro)
    return Boolean(language.inferredResults);
  if (kind === Kind.Constructor) return false;
  if (!language.exactScopes || mayBeInherited === 'from anything') return true;
  // The scanner may have misread where it stands.
  if (definition.file === file) return true;
  // A label of a `case` is found by the type of what is switched on.
  return kind === Kind.Constant && as === 'any' && language.namespaces === 'packages' && !isFree(definition);
}

export function unseen(resolver: Resolver, sought: Sought): Value {
  const { file, name, from, as, mayBeInherited } = sought;
  const { language } = file;
  const { snapshot, names, modules } = resolver;
  if (isListed(language, 'builtins', name)) return foreign(name);
  // Where types are not declared, any subtype or includer may bring the method.
  const isInherited = mayBeInherited === 'from a library' && as === 'callee' && !language.inferredResults;
  if (isInherited && (language.exactScopes || language.ecosystem === 'includes'))
    return elsewhere(resolver, sought) ?? foreign(name);
  const defined = definitionsNamed(snapshot, name).filter((each) => areRelated(each.file.language, language));
  const found =
    names.macrosNamed(file, name) ?? (language.explicitExports ? globals(defined, file) : elsewhere(resolver, sought));
  if (found !== undefined) return found;
  if (defined.some((each) => mayBeMissed(each, sought) && (language.exactScopes || isVisible(snapshot, each, file))))
    return UNKNOWN;
  if (language.exactScopes && as === 'callee') return foreign(name);
  // A small name may be a local that the scanner did not see being declared.
  const mayBeLocal = !/^[A-Z]/.test(name) && as !== 'type' && !(language.namespaces === 'flat' && /^\w/.test(name));
  if (mayBeLocal && !(language.namespaces === 'packages' && isPackageRoot(file, name))) return UNKNOWN;
  if (language.namespaces !== undefined)
    return as === 'callee' ? foreign(name) : namespace(name, file, names.namespaces.around(file, from));
  if (language.visibility === 'file' || language.typePlace !== undefined) return foreign(name);
  // Where no types are declared, it may be the name of a file.
  return modules.ours(name, file) ?? modules.ours(name[0].toLowerCase() + name.slice(1), file) ?? foreign(name);
}
