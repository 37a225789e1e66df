// Which declarations of a name are one function: its body and its prototypes, but not its overloads.
import { groupBy } from '../../base/group.ts';
import { definitionsNamed, isSame, Memo, perSnapshot } from '../lookup.ts';
import type { Definition } from '../scan/facts.ts';
import { Flag, isCallable, Kind, OF_FUNCTION, Op } from '../scan/format.ts';
import { fullNameOf } from './namespace-paths.ts';
import type { Resolver } from './resolver.ts';
import { mentionsParameter, type Value } from './values.ts';
import { isFilesOwn } from './visibility.ts';

export function typeText(type: Value): string {
  if (type.is === 'parameter' || type.is === 'unknown') return '?';
  if (type.is === 'instance') return `${type.type.name}<${type.typeArguments.map(typeText)}>`;
  return type.is === 'foreign' ? `${type.name}<${type.typeArguments.map(typeText)}>` : type.is;
}

/** Each parameter's `Passing`. */
export function passingsOf({ file, supersNode }: Definition): number[] {
  const passings = [];
  for (let rest = supersNode; rest !== 0; rest = file.operand(rest, 2)) {
    const parameter = file.operand(rest, 1);
    passings.push(file.op(parameter) === Op.Passed ? file.operand(parameter, 2) : 0);
  }
  return passings;
}

function typesOf(resolver: Resolver, callable: Definition): string {
  // Outside its class, a method declares the type parameters of that class as if they were its own.
  const isGeneric =
    callable.file.language.conventions?.headers === undefined &&
    mentionsParameter(resolver.declared(callable), OF_FUNCTION);
  return `${resolver.parametersOf(callable).map(typeText)} ${callable.has(Flag.Const)} ${isGeneric}`;
}

const signatures = perSnapshot(() => new WeakMap<Definition, string>());
const twinnedNames = perSnapshot(() => new Memo<string, boolean>());

/** Whether two overloads of its name differ only in how they take an argument, as `put(char)` and `put(char*)` do. */
function hasTwins(resolver: Resolver, { name, owner, file }: Definition): boolean {
  if (!file.language.indexedPointers || !file.language.overloads) return false;
  return twinnedNames(resolver.snapshot).get(`${owner}.${name}`, () => {
    const named = definitionsNamed(resolver.snapshot, name).filter(
      (each) => each.owner === owner && isCallable(each.kind),
    );
    return [...groupBy(named, (each) => `${each.file.path} ${each.has(Flag.Bodiless)}`).values()].some((beside) =>
      beside.some((a) =>
        beside.some((b) => `${passingsOf(a)}` !== `${passingsOf(b)}` && typesOf(resolver, a) === typesOf(resolver, b)),
      ),
    );
  });
}

/**
 * A text that is equal for a function and its prototypes, and differs between overloads. An alias can hide a pointer,
 * so pointers count only where they have to.
 */
export function signatureOf(resolver: Resolver, callable: Definition): string {
  const known = signatures(resolver.snapshot);
  if (!known.has(callable))
    known.set(callable, `${typesOf(resolver, callable)} ${hasTwins(resolver, callable) ? passingsOf(callable) : ''}`);
  return known.get(callable)!;
}

/** Whether one method can override another. A parameter of a type that is open suits any. */
export function haveSameParameters(resolver: Resolver, a: Definition, b: Definition): boolean {
  const [first, second] = [a, b].map((each) => resolver.parametersOf(each).map(typeText));
  const isSameType = (text: string, index: number): boolean =>
    text === second[index] || `${text}${second[index]}`.includes('?');
  return first.length === second.length && first.every(isSameType);
}

/** Whether the definitions are several functions, rather than one with its prototypes. */
export const areOverloads = (resolver: Resolver, definitions: Definition[]): boolean =>
  definitions.every((each) => each.kind <= Kind.Method && each.file.language.overloads) &&
  new Set(definitions.map((each) => signatureOf(resolver, each))).size > 1;

/** Functions with the other declarations of each: prototypes, the signatures of one body, a getter's setter. */
export function withPrototypes(resolver: Resolver, definitions: Definition[]): Definition[] {
  /** Programs of one tree may each have a function of this name, so the body's file must include the prototype's. */
  const isLinked = (a: Definition, b: Definition): boolean => {
    const [prototype, body] = a.has(Flag.Bodiless) ? [a, b] : [b, a];
    return resolver.modules.project.includes.reachedFrom(body.file.path).has(prototype.file.path);
  };
  const isTwin = (a: Definition, b: Definition): boolean => {
    if (!isCallable(a.kind) || !isCallable(b.kind) || a.owner !== b.owner) return false;
    const { overloads, conventions } = a.file.language;
    if (overloads && signatureOf(resolver, a) !== signatureOf(resolver, b)) return false;
    const isAnnounced = a.has(Flag.Bodiless) !== b.has(Flag.Bodiless);
    if (conventions?.headers === undefined)
      return (
        a.file.path === b.file.path && a.parent?.number === b.parent?.number && (isAnnounced || a.has(Flag.Accessor))
      );
    if (a.owner === undefined)
      return isAnnounced && fullNameOf(a) === fullNameOf(b) && !isFilesOwn(a) && !isFilesOwn(b) && isLinked(a, b);
    const [ours, theirs] = [a, b].map((each) => resolver.ownerOf(each));
    return isAnnounced && ours.is === 'instance' && theirs.is === 'instance' && isSame(ours.type, theirs.type);
  };
  const all = definitionsNamed(resolver.snapshot, definitions[0].name);
  return [
    ...definitions,
    ...all.filter(
      (each) => !definitions.some((own) => isSame(own, each)) && definitions.some((own) => isTwin(own, each)),
    ),
  ];
}
