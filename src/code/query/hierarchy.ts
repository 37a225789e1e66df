// A type's methods, and the types that extend or implement it.
import { byPlace, filesWith, idOf, isSame } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition } from '../scan/facts.ts';
import { Flag, isCallable, isType, Kind } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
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
export function methodsUnder(snapshot: Snapshot, name: string): Definition[] {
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

/** What extends or implements a library's type of this name, directly or not. */
export function subtypesOfForeign(snapshot: Snapshot, name: string): Definition[] {
  const direct = [...new Set(resolverFor(snapshot).dispatch.declaredSubtypes(name, name))];
  return [...direct, ...subtypesOf(snapshot, direct)].sort(byPlace);
}

/** The types and extension blocks that extend or implement any of `types`, directly or not. */
export function subtypesOf(snapshot: Snapshot, types: Definition[]): Definition[] {
  const found = new Map(
    types.flatMap((type) => resolverFor(snapshot).dispatch.subtypesOf(type)).map((each) => [idOf(each), each]),
  );
  for (const type of types) found.delete(idOf(type));
  return [...found.values()].sort(byPlace);
}
