// Ruby's `attr_reader :total` makes the method `total` from the variable `@total`, so neither is renamed alone.
import { definitionsNamed } from '../../lookup.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { isAttribute } from '../../resolve/setters.ts';
import type { Definition } from '../../scan/facts.ts';
import type { Snapshot } from '../../snapshot.ts';
import { familyOf } from '../family.ts';

export interface Renaming {
  family: Definition[];
  to: string;
}

function shareObjects(snapshot: Snapshot, a: Definition, b: Definition): boolean {
  const resolver = resolverFor(snapshot);
  const [ours, theirs] = [a, b].map((each) => resolver.ownerOf(each));
  if (ours.is !== 'instance' || theirs.is !== 'instance') return false;
  const { types } = resolver;
  return types.viewAs(ours, theirs.type) !== undefined || types.viewAs(theirs, ours.type) !== undefined;
}

/** The variables behind a family of attributes, or the attributes over a family of variables. */
export function pairedRenaming(snapshot: Snapshot, { family, to }: Renaming): Renaming | undefined {
  const [{ name, file }] = family;
  const sign = file.language.attributes?.sign;
  if (sign === undefined) return undefined;
  const other = (text: string): string => (name.startsWith(sign) ? text.slice(sign.length) : sign + text);
  const paired = definitionsNamed(snapshot, other(name)).filter((each) =>
    family.some(
      (own) => [own, each].some((one) => isAttribute(one, 'overVariables')) && shareObjects(snapshot, own, each),
    ),
  );
  const all = [...new Set(paired.flatMap((each) => familyOf(snapshot, each)))];
  return all.length > 0 ? { family: all, to: other(to) } : undefined;
}
