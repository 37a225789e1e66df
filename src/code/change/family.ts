// The definitions that are one thing to their users, and so must be renamed or removed together.
import { fullNameOf } from '../resolve/namespace-paths.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { areRelated } from '../resolve/conventions.ts';
import { folderOf, lastPart, withoutEnding } from '../paths.ts';
import { projectFor } from '../project/project.ts';
import { definitionsNamed, isSame } from '../lookup.ts';
import { mayDispatchTo } from '../resolve/dispatch.ts';
import { instance } from '../resolve/values.ts';
import { judge } from '../resolve/verdict.ts';
import { isFilesOwn, isVisible } from '../resolve/visibility.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType, Kind, Op, Role } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';

/** What `a.d.ts` shares with `a.js`, and `a.pyi` with `a.py`. */
const stemOf = (path: string): string => path.replace(/(?:\.d)?\.[^./]*$/, '');

function typeOf(snapshot: Snapshot, member: Definition): Definition | undefined {
  const owner = resolverFor(snapshot).ownerOf(member);
  return owner.is === 'instance' ? owner.type : undefined;
}

/** Overloads, a prototype and its body, or versions for different builds. */
export function areTwins(snapshot: Snapshot, a: Definition, b: Definition): boolean {
  const { language, packageName } = a.file;
  if (a.owner !== b.owner || !areRelated(language, b.file.language)) return false;
  // `Task` and `Task<T>` are two types.
  if (language.overloads && isType(a.kind) && isType(b.kind) && !language.textMacros && a.arity.max !== b.arity.max)
    return false;
  const isSameFile = a.file.path === b.file.path;
  if (a.owner !== undefined) {
    // Where fields and methods have names of their own, a field and its getter are two things.
    if (language.separateMethodNames && isCallable(a.kind) !== isCallable(b.kind)) return false;
    const [first, second] = [typeOf(snapshot, a), typeOf(snapshot, b)];
    const isReopened =
      Boolean(language.reopensTypes) &&
      first !== undefined &&
      second !== undefined &&
      areTwins(snapshot, first, second);
    return first && second ? isSame(first, second) || isReopened : isSameFile && isSame(a.parent, b.parent);
  }
  if (fullNameOf(a).slice(0, -a.name.length) !== fullNameOf(b).slice(0, -b.name.length)) return false;
  const isInNamespace = a.parent?.kind === Kind.Module && a.parent.name === b.parent?.name;
  if (isSameFile) return isSame(a.parent, b.parent) || isInNamespace;
  if ((a.parent !== undefined || b.parent !== undefined) && !isInNamespace) return false;
  if (language.visibility === 'folder')
    return folderOf(a.file.path) === folderOf(b.file.path) && packageName === b.file.packageName;
  if (language.visibility !== 'project') return stemOf(a.file.path) === stemOf(b.file.path);
  return (
    !isFilesOwn(a) &&
    !isFilesOwn(b) &&
    (isVisible(snapshot, a, b.file) || isVisible(snapshot, b, a.file)) &&
    isType(a.kind) === isType(b.kind) &&
    Boolean(language.conventions?.headers || language.reopensTypes)
  );
}

/** In a language with overloads, a subtype's field or type only hides that of its base, unless one of them says more. */
function isImplementedBy(snapshot: Snapshot, above: Definition, below: Definition): boolean {
  const isMarked = below.has(Flag.Override) || (above.parent?.kind === Kind.Interface && !isType(above.kind));
  const isHidden = !isCallable(above.kind) && above.file.language.overloads && !isMarked;
  return !isHidden && mayDispatchTo(resolverFor(snapshot), above, below);
}

/** In `const shape: Shape = { area() {} }`, one word is the key of `Shape.area` and a definition of its own. */
export function isKeyOf(snapshot: Snapshot, member: Definition, entry: Definition): boolean {
  const keys = entry.has(Flag.Assigned) ? entry.file.occurrences(entry.name) : [];
  return keys.some(
    (use) => use.role === Role.Key && use.line === entry.line && judge(resolverFor(snapshot), use, [member]) === 'sure',
  );
}

/** `{ a: T; b: U }` is the same type wherever it is written, and one file's values pass freely between its copies. */
function haveSameShape(a: Definition, b: Definition): boolean {
  const [ours, theirs] = [a.parent, b.parent];
  if (!a.file.language.typeLiterals || a.file.path !== b.file.path || !(ours?.isInlineType && theirs?.isInlineType))
    return false;
  const namesIn = (type: Definition) =>
    type.file
      .definitions()
      .flatMap((each) => (each.parent?.number === type.number ? each.name : []))
      .sort()
      .join();
  return namesIn(ours) === namesIn(theirs);
}

/** A constructor and an extension may go by the name of their type. */
export const hasOwnName = ({ kind, name, owner }: Definition): boolean =>
  kind !== Kind.Extension && !(isCallable(kind) && name.replace('~', '') === owner);

/** What follows a type's full name in the path by which Rails loads it: nothing for its own file, `/…` for a folder. */
export function pathBelow(snapshot: Snapshot, type: Definition): string | undefined {
  const [, root = '', spelt] = type.file.language.entries?.autoloaded?.exec(type.file.path) ?? [];
  if (!spelt || !isType(type.kind) || !snapshot.fileAt(`${root}config/application.rb`)) return undefined;
  const [path, name] = [spelt, fullNameOf(type)].map((each) => each.replaceAll('_', '').toLowerCase());
  return `${path}/`.startsWith(`${name}/`) ? path.slice(name.length) : undefined;
}

/** Whether a compiler or a loader finds a type's file by the type's name. */
export function namesItsFile(snapshot: Snapshot, type: Definition): boolean {
  const { file, name, kind, parent } = type;
  if (pathBelow(snapshot, type) === '') return true;
  if (!isType(kind) || parent !== undefined || withoutEnding(lastPart(file.path)) !== name) return false;
  const specifier = file.packageName ? `${file.packageName}/${name}` : name;
  return Boolean(file.language.style?.namesFileAfterType) || projectFor(snapshot).isLoadedByName(specifier, file);
}

export function familyOf(snapshot: Snapshot, first: Definition): Definition[] {
  const namesakes = definitionsNamed(snapshot, first.name).filter(hasOwnName);
  const isAbove = (a: Definition, b: Definition) => isImplementedBy(snapshot, a, b) || isKeyOf(snapshot, a, b);
  const family = [first];
  for (const member of family) {
    const isKin = (other: Definition) =>
      areTwins(snapshot, member, other) ||
      haveSameShape(member, other) ||
      isAbove(member, other) ||
      isAbove(other, member);
    family.push(...namesakes.filter((other) => !family.some((each) => isSame(each, other)) && isKin(other)));
  }
  return family;
}

/** The constructors, destructors and extensions that bear the name of a family of types. */
export function namedAfter(snapshot: Snapshot, types: Definition[]): Definition[] {
  const resolver = resolverFor(snapshot);
  const [{ name }] = types;
  return [name, `~${name}`]
    .flatMap((each) => definitionsNamed(snapshot, each))
    .filter((each) => {
      if (hasOwnName(each)) return false;
      const type = each.kind === Kind.Extension ? resolver.declared(each) : resolver.ownerOf(each);
      return (type.is === 'both' ? type.items : [type]).some(
        (item) => item.is === 'instance' && types.some((own) => isSame(own, item.type)),
      );
    });
}

/** `value.name = () => ...`, or a function in a macro's body. Either may implement any type's member of its name. */
export function mayJoinAnyType({ kind, name, owner, parent, file, line, flags }: Definition): boolean {
  if (!isCallable(kind) || owner !== undefined) return false;
  if (parent?.kind === Kind.Macro) return true;
  const isAssigned = (flags & (Flag.Assigned | Flag.Exported)) === Flag.Assigned && Boolean(file.language.typeLiterals);
  const isEntry = (use: Occurrence) =>
    use.line === line && use.role === Role.Key && file.op(use.receiver) !== Op.Patched;
  return isAssigned && !file.occurrences(name).some(isEntry);
}

/** What a type has of a method, itself or from above. It is unseen where only a library's type may have it. */
export function methodIn(snapshot: Snapshot, type: Definition, name: string): 'body' | 'declared' | 'unseen' | 'none' {
  const found = resolverFor(snapshot).types.inHierarchy(instance(type), name, ANY_ARITY);
  if (found?.is !== 'symbols') return found === undefined ? 'none' : 'unseen';
  return found.definitions.some((each) => !each.has(Flag.Bodiless)) ? 'body' : 'declared';
}
