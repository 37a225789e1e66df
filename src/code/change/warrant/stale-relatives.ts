// The definitions that must take the same parameters as a function that changed its own.
import { typesMadeBy } from '../../graph/nameless-calls.ts';
import { definitionsNamed, isSame } from '../../lookup.ts';
import { acceptsCount } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { areTwins, isKeyOf } from '../family.ts';
import { heirsWithoutSuper, type Narrowing, overloadsOf, placedName } from './calls.ts';
import { type Change, type Fault, faultOfDefinition } from './finding.ts';
import { arityText } from './parameter-lists.ts';
import { successorOf } from './survivors.ts';

/** Whether a type between the two now answers `above` itself, and offers `below` another method to override. */
function isAdapted(snapshot: Snapshot, above: Definition, below: Definition): boolean {
  const resolver = resolverFor(snapshot);
  const namesakes = definitionsNamed(snapshot, above.name).filter((each) => !isSame(each, below));
  return namesakes.some(
    (offered) =>
      mayDispatchTo(resolver, offered, below) &&
      offered.arity.max === below.arity.max &&
      overloadsOf(snapshot, offered).some((each) => each !== offered && mayDispatchTo(resolver, above, each)),
  );
}

/** Its overrides, what it overrides and its prototype, if they were left at the parameters that it had. */
export function staleRelatives(change: Change, { old, next, overloads }: Narrowing): Fault[] {
  if (next?.name !== old.name || old.number === 0) return [];
  const { before, after } = change;
  const resolver = resolverFor(before);
  const isAbove = (a: Definition, b: Definition) => mayDispatchTo(resolver, a, b) || isKeyOf(before, a, b);
  const problem = `${placedName(next)} now takes ${arityText(next)}`;
  const relatives = definitionsNamed(before, old.name).flatMap((was) => {
    const is = successorOf(change, was);
    if (is === undefined || !isCallable(is.kind) || isSame(was, old) || was.arity.max !== old.arity.max) return [];
    if (areTwins(before, old, was)) {
      const isHalf = was.has(Flag.Bodiless) !== old.has(Flag.Bodiless);
      const isMet = overloadsOf(after, is).some(
        (each) => each.has(Flag.Bodiless) === is.has(Flag.Bodiless) && each.arity.max === next.arity.max,
      );
      return isHalf && !isMet ? faultOfDefinition(is, problem, false) : [];
    }
    const [above, below] = isAbove(old, was) ? [next, is] : isAbove(was, old) ? [is, next] : [];
    if (above === undefined || below === undefined || isAdapted(after, above, below)) return [];
    const takesTooFew = below.arity.max < above.arity.min && !below.file.language.style?.overridesMayTakeFewer;
    return takesTooFew || below.arity.min > above.arity.max
      ? faultOfDefinition(is, problem, below.has(Flag.Override))
      : [];
  });
  // In Java, writing no `super(…)` gives it no arguments.
  const isInOldFile = ({ file }: Definition) => !change.files.some(({ path }) => path === file.path);
  const needsArguments = acceptsCount(old, 0) && !overloads.some((each) => acceptsCount(each, 0));
  const callsUnwritten = ({ file: { language } }: Definition) => language.overloads && language.words?.super;
  const heirs = typesMadeBy(after, next)
    .flatMap((type) => heirsWithoutSuper(after, type))
    .filter(
      (each) => (isInOldFile(each) && next.arity.min > old.arity.min) || (needsArguments && callsUnwritten(each)),
    );
  return [...relatives, ...heirs.map((each) => faultOfDefinition(each, problem, false))].filter(({ file }) =>
    change.isInScope(file),
  );
}
