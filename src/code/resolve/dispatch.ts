// A type's subtypes, and which of their methods a call through the type may run.
import { definitionsNamed, filesWith, idOf, isSame, Memo } from '../lookup.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, holdsMembers, isCallable, Kind, Role } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { areRelated } from './conventions.ts';
import { haveSameParameters } from './signatures.ts';
import type { Resolver } from './resolver.ts';
import { instance } from './values.ts';

/** The files that may extend a type: under its own name, or under one that an import gives it. */
function filesExtending(snapshot: Snapshot, name: string): FileFacts[] {
  const renames = (file: FileFacts): boolean =>
    file
      .occurrences(name)
      .some((use) => use.role === Role.Import && use.scope !== 0 && file.definition(use.scope)!.name !== name);
  const importers = filesWith(snapshot, name, NameMark.Imported).filter(renames);
  return [...new Set([...filesWith(snapshot, name, NameMark.Extended), ...importers])];
}

const isMethod = (each: Definition): boolean => isCallable(each.kind) && each.kind !== Kind.Macro;

export class Dispatch {
  readonly #resolver: Resolver;
  readonly #extenders = new WeakMap<FileFacts, Map<string, Definition[]>>();
  readonly #subtypes = new Memo<string, Definition[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** A file's types by what they extend: the id of a type of the project, or the name of a library's. */
  #extendersIn(file: FileFacts): Map<string, Definition[]> {
    let extenders = this.#extenders.get(file);
    if (extenders !== undefined) return extenders;
    this.#extenders.set(file, (extenders = new Map()));
    for (const type of file.definitions().filter((each) => holdsMembers(each.kind))) {
      for (const above of this.#resolver.types.declaredSupers(type)) {
        const key = above.is === 'instance' ? idOf(above.type) : above.is === 'foreign' ? above.name : undefined;
        if (key !== undefined) extenders.set(key, [...(extenders.get(key) ?? []), type]);
      }
    }
    return extenders;
  }

  /** The types that name a type as their supertype. `key` is its id or, for a library's, its name. */
  declaredSubtypes(name: string, key: string): Definition[] {
    return filesExtending(this.#resolver.snapshot, name).flatMap((file) => this.#extendersIn(file).get(key) ?? []);
  }

  /** The methods that an interface asks for, with those of the interfaces that it extends. */
  #requiredBy(type: Definition): Definition[] {
    return [type, ...this.#resolver.types.ancestorsOf(type)].flatMap((each) =>
      each.children().filter((member) => isMethod(member) && !member.has(Flag.Anonymous)),
    );
  }

  /** Where having an interface's methods is implementing it. */
  #structuralSubtypes(type: Definition): Definition[] {
    const resolver = this.#resolver;
    const required = this.#requiredBy(type);
    const [rarest = []] = required
      .map(({ name }) => definitionsNamed(resolver.snapshot, name))
      .sort((a, b) => a.length - b.length);
    const owners = rarest
      .filter((each) => areRelated(each.file.language, type.file.language))
      .map((method) => resolver.ownerOf(method));
    // A type also has the methods of those that it extends or embeds.
    const holders = new Set(
      owners.flatMap((owner) => (owner.is === 'instance' && owner.type.kind !== Kind.Interface ? owner.type : [])),
    );
    for (const each of holders) for (const heir of this.declaredSubtypes(each.name, idOf(each))) holders.add(heir);
    const has = (holder: Definition, { name, arity }: Definition): boolean => {
      const found = resolver.types.inHierarchy(instance(holder), name, arity.min);
      // What a library's base type has is not known.
      return (
        found !== undefined && (found.is !== 'symbols' || found.definitions.some((each) => each.arity.min <= arity.max))
      );
    };
    return [...holders].filter((holder) => required.every((method) => has(holder, method)));
  }

  /** The types and extension blocks that extend or implement a type, directly or not. */
  subtypesOf(type: Definition): Definition[] {
    return this.#subtypes.get(idOf(type), () => {
      const found = new Map([[idOf(type), type]]);
      for (const each of found.values()) {
        if (each.has(Flag.Anonymous) || each.kind === Kind.Extension) continue;
        const isStructural = each.kind === Kind.Interface && each.file.language.structuralInterfaces;
        for (const below of [
          ...this.declaredSubtypes(each.name, idOf(each)),
          ...(isStructural ? this.#structuralSubtypes(each) : []),
        ])
          if (!found.has(idOf(below))) found.set(idOf(below), below);
      }
      return [...found.values()].slice(1);
    });
  }

  /** Whether a value of `type` may have `member`, because a subtype declares or inherits it. */
  mayHave(type: Definition, member: Definition): boolean {
    const { types } = this.#resolver;
    const owner = this.#resolver.ownerOf(member);
    // A library's type can be given one of the project's interfaces.
    if (owner.is !== 'instance') return type.kind === Kind.Interface && member.owner !== undefined;
    if (types.inherits(owner.type, type)) return true;
    if (!isCallable(member.kind) || isSame(owner.type, type)) return false;
    // A subtype can also take its version from another of its bases.
    const isOtherBase = !types.inherits(type, owner.type);
    return this.subtypesOf(type).some(
      (each) => isSame(each, owner.type) || (isOtherBase && types.inherits(each, owner.type)),
    );
  }
}

/** Whether a call of `target` may run `wanted` instead, because that overrides or implements it. */
export function mayDispatchTo(resolver: Resolver, target: Definition, wanted: Definition): boolean {
  if (!target.isMember || !wanted.isMember || target.name !== wanted.name) return false;
  if (target.kind === Kind.Constructor || target.isEntry) return false;
  const { language } = target.file;
  if (target.has(Flag.Static) && !(language.virtualStatics && wanted.has(Flag.Static))) return false;
  if (language.overloads && wanted.has(Flag.Static)) return false;
  // There, a method implements an interface's only if it names that interface or is public.
  const isHidden = wanted.ownerRef === 0 && !wanted.has(Flag.Exported) && wanted.parent?.kind !== Kind.Interface;
  if (language.namesImplemented && target.parent?.kind === Kind.Interface && isHidden) return false;
  if (language.embeddedTypes && target.parent?.kind !== Kind.Interface) return false;
  const above = resolver.ownerOf(target);
  if (above.is !== 'instance' || !resolver.dispatch.mayHave(above.type, wanted)) return false;
  return !language.overloads || wanted.file.language !== language || haveSameParameters(resolver, target, wanted);
}
