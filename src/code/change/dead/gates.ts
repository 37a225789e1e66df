// A gate is a type that is tracked only because none of its methods can run while nothing names it.
import { linesOf } from '../../query/excerpt.ts';
import { isReference, referencesWithin } from '../../graph/uses.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { Flag, isCall, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Holder, Suspect } from './suspects.ts';

/** A gate is not deleted, so a function that its body names has to stay. */
export const outsideGate = (holder: Holder): Holder =>
  holder instanceof Suspect && holder.isGate ? holder.around : holder;

/** Whether some code in a block of methods stays whatever happens, and so may use the type as `Self`. */
function staysInPart(block: Definition, holderOf: (scope: number) => Holder): boolean {
  const { file, number, lastLine } = block;
  if (block.supersNode !== 0 || block.has(Flag.Decorated)) return true;
  for (let next = number + 1; next <= file.definitionCount && file.definition(next)!.line <= lastLine; next++)
    if (holderOf(next) === holderOf(number)) return true;
  // A macro that is called here adds methods of its own.
  return referencesWithin(block).some(({ scope, role }) => scope === number && isCall(role));
}

/** Importing a type makes no value of it, and nor does giving it methods. */
export function opensGate(
  snapshot: Snapshot,
  { file, scope, role, line }: Occurrence,
  name: string,
  holderOf: (scope: number) => Holder,
): boolean {
  const around = file.definition(scope);
  if (around?.kind === Kind.Extension && around.name === name && around.line === line)
    return staysInPart(around, holderOf);
  if (role !== Role.Import) return isReference(role);
  // Under another name, or through its variants, it can be used without being named again.
  return new RegExp(`${name}\\s*(?:::|as\\b|$)`).test(linesOf(snapshot, file)[line - 1]);
}
