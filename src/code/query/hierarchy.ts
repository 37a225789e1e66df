// A type's methods, and the types that extend or implement it.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, holdsMembers, isCallable, isType, Kind, Role } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { instance } from '../resolve/values.ts';
import { byPlace, definitionsNamed, filesWith, idOf, isSame, Memo, perSnapshot } from '../lookup.ts';
import { suggestionsFor } from './missing.ts';
import { DEFAULT_LIMIT, findSubject, type Place, placeOf, type SubjectRequest } from './subject.ts';

export interface MethodsRequest extends SubjectRequest {
  inherited?: boolean;
  limit?: number;
}

export interface Methods {
  name: string;
  types: Place[];
  total: number;
  methods: Place[];
  inherited: Place[];
  /** The project's supertypes, whose methods are listed only on request. */
  supertypes: string[];
  nearest: string[];
}

const isMethod = (each: Definition): boolean => isCallable(each.kind) && each.kind !== Kind.Macro;

/** The methods of every type that has this name. */
function methodsUnder(snapshot: Snapshot, name: string): Definition[] {
  return filesWith(snapshot, name, NameMark.Defined | NameMark.Owns).flatMap((file) =>
    file.definitions().filter((each) => isMethod(each) && each.owner === name),
  );
}

export function methodsOf(snapshot: Snapshot, type: Definition): Definition[] {
  const resolver = resolverFor(snapshot);
  return methodsUnder(snapshot, type.name).filter((method) => {
    const owner = resolver.ownerOf(method);
    return owner.is !== 'instance' || isSame(owner.type, type);
  });
}

function inheritedMethods(snapshot: Snapshot, own: Definition[], ancestors: Definition[]): Definition[] {
  const taken = new Set(own.map((each) => each.name));
  return ancestors.flatMap((ancestor) => {
    const fresh = methodsOf(snapshot, ancestor).filter((each) => !taken.has(each.name) && !each.has(Flag.Private));
    for (const each of fresh) taken.add(each.name);
    return fresh;
  });
}

export function findMethods(snapshot: Snapshot, request: MethodsRequest): Methods {
  const subject = findSubject(snapshot, request);
  const types = subject.definitions.filter((each) => isType(each.kind));
  const own = subject.isNarrowed
    ? [...new Set(types.flatMap((type) => methodsOf(snapshot, type)))]
    : methodsUnder(snapshot, subject.name);
  const ancestors = [...new Set(types.flatMap((type) => resolverFor(snapshot).types.ancestorsOf(type)))];
  const inherited = request.inherited ? inheritedMethods(snapshot, own, ancestors) : [];
  const limit = request.limit ?? DEFAULT_LIMIT;
  return {
    name: subject.asked,
    types: types.map(placeOf),
    total: own.length + inherited.length,
    methods: own.slice(0, limit).map(placeOf),
    inherited: inherited.slice(0, Math.max(limit - own.length, 0)).map(placeOf),
    supertypes: request.inherited ? [] : [...new Set(ancestors.map((each) => each.name))],
    nearest: own.length === 0 ? suggestionsFor(snapshot, subject) : [],
  };
}

/** The names under which files may extend a type: its own, and those that imports give it. */
function filesExtending(snapshot: Snapshot, name: string): FileFacts[] {
  const renames = (file: FileFacts): boolean =>
    file
      .occurrences(name)
      .some((use) => use.role === Role.Import && use.scope !== 0 && file.definition(use.scope)!.name !== name);
  return [
    ...new Set([
      ...filesWith(snapshot, name, NameMark.Extended),
      ...filesWith(snapshot, name, NameMark.Imported).filter(renames),
    ]),
  ];
}

/** A file's types by what they extend: the id of a type of the project, or the name of a library's. */
function extendersIn(snapshot: Snapshot, file: FileFacts): Map<string, Definition[]> {
  const extenders = new Map<string, Definition[]>();
  for (const type of file.definitions().filter((each) => holdsMembers(each.kind))) {
    for (const above of resolverFor(snapshot).types.declaredSupers(type)) {
      const key = above.is === 'instance' ? idOf(above.type) : above.is === 'foreign' ? above.name : undefined;
      if (key !== undefined) (extenders.get(key) ?? extenders.set(key, []).get(key)!).push(type);
    }
  }
  return extenders;
}

const extenderMemos = perSnapshot(() => new Memo<string, Map<string, Definition[]>>());

function declaredSubtypes(snapshot: Snapshot, name: string, key: string): Definition[] {
  const memo = extenderMemos(snapshot);
  return filesExtending(snapshot, name).flatMap(
    (file) => memo.get(file.path, () => extendersIn(snapshot, file)).get(key) ?? [],
  );
}

/** What extends or implements a library's type of this name, directly or not. */
export function subtypesOfForeign(snapshot: Snapshot, name: string): Definition[] {
  const direct = [...new Set(declaredSubtypes(snapshot, name, name))];
  return [...direct, ...subtypesOf(snapshot, direct)].sort(byPlace);
}

/** Where having an interface's methods is implementing it. */
function structuralSubtypes(snapshot: Snapshot, type: Definition): Definition[] {
  const resolver = resolverFor(snapshot);
  const required = [type, ...resolver.types.ancestorsOf(type)].flatMap((each) => methodsOf(snapshot, each));
  const candidates =
    required.map((method) => definitionsNamed(snapshot, method.name)).sort((a, b) => a.length - b.length)[0] ?? [];
  const owners = candidates
    .map((method) => resolver.ownerOf(method))
    .flatMap((owner) => (owner.is === 'instance' && owner.type.kind !== Kind.Interface ? owner.type : []));
  // A type also has the methods of those that it embeds.
  const holders = new Set(owners);
  for (const each of holders)
    for (const embedder of declaredSubtypes(snapshot, each.name, idOf(each))) holders.add(embedder);
  return [...holders].filter((owner) =>
    required.every((method) => {
      const found = resolver.types.inHierarchy(instance(owner), method.name, method.arity.min);
      return found?.is === 'symbols' && found.definitions.some((each) => each.arity.min === method.arity.min);
    }),
  );
}

/** The types and extension blocks that extend or implement any of `types`, directly or not. */
export function subtypesOf(snapshot: Snapshot, types: Definition[]): Definition[] {
  const seen = new Set(types.map(idOf));
  const queue = [...types];
  for (const type of queue) {
    if (type.has(Flag.Anonymous) || type.kind === Kind.Extension) continue;
    const isStructural = type.kind === Kind.Interface && type.file.language.structuralInterfaces;
    for (const found of [
      ...declaredSubtypes(snapshot, type.name, idOf(type)),
      ...(isStructural ? structuralSubtypes(snapshot, type) : []),
    ]) {
      if (!seen.has(idOf(found))) queue.push(found);
      seen.add(idOf(found));
    }
  }
  return queue.slice(types.length).sort(byPlace);
}
