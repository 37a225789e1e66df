// Methods of the project's traits whose type has no name: a macro writes them, or they are for a type such as `&[u8]`.
// They run only when the trait's method is called:
//
//   macro_rules! forward { () => { fn size(&self) -> usize { (**self).size() } } }
//   impl<T: Shape> Shape for Box<T> { forward!(); }
//
// Were the call in `size` a use by the macro, `Shape::size` could never be dead.
import { isReference } from '../../graph/uses.ts';
import { definitionsNamed, filesWith, isSame } from '../../lookup.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, Kind, Role } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';

const isInMacro = ({ parent }: Definition): boolean =>
  parent !== undefined && (parent.kind === Kind.Macro || isInMacro(parent));

export const isOwnerless = (each: Definition): boolean =>
  isInMacro(each) || (each.parent?.kind === Kind.Extension && each.parent.has(Flag.Anonymous));

/** What stands around the text of a function once its macro is expanded. */
function blocksAround(snapshot: Snapshot, { parent }: Definition): (Definition | undefined)[] {
  if (parent?.kind !== Kind.Macro) return [parent];
  // Another project may expand it anywhere.
  if (parent.has(Flag.Decorated)) return [undefined];
  return filesWith(snapshot, parent.name, ANY_MARK).flatMap((file) =>
    file
      .occurrences(parent.name)
      .filter(({ role }) => isReference(role) && role !== Role.Import && role !== Role.Mention)
      .map(({ scope }) => file.definition(scope)),
  );
}

/** The traits' methods that such a method implements. None unless that is all that it can be. */
export function basesOfOwnerless(snapshot: Snapshot, method: Definition): Definition[] {
  if (!method.file.language.bangMacros || !isOwnerless(method)) return [];
  const { types } = resolverFor(snapshot);
  const bases = blocksAround(snapshot, method).map((block) => {
    const [trait] = block?.kind === Kind.Extension ? types.declaredSupers(block) : [];
    return trait?.is === 'instance'
      ? definitionsNamed(snapshot, method.name).find(({ parent }) => isSame(parent, trait.type))
      : undefined;
  });
  return bases.every((each) => each !== undefined) ? bases : [];
}
