// Literals that no type is written for, and that only their keys show to be values of one. A compiler takes such a key
// for a member of its own, yet `const options = { force, quiet }; run(options)` breaks when the type's `force` is renamed.
import { resolverFor } from '../../resolve/resolver.ts';
import { mayReach } from '../../resolve/type-reach.ts';
import type { Definition } from '../../scan/facts.ts';
import { ANY_ARITY, Kind, Role } from '../../scan/format.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { literalAround } from '../literals.ts';
import type { Site } from '../sites.ts';

/** One key alone is shared by chance too often. */
const MIN_KEYS = 2;

/** Whether a key that means no other type's member stands in a literal that has only keys of `member`'s type. */
export function hasShapeOf(snapshot: Snapshot, site: Site, member: Definition): boolean {
  const { use } = site;
  const { file, parent } = member;
  if (use.role !== Role.Key || !use.file.language.typeLiterals || !file.language.typeLiterals) return false;
  if ((parent?.kind !== Kind.Interface && parent?.kind !== Kind.Type) || !mayReach(snapshot, member, use)) return false;
  const resolver = resolverFor(snapshot);
  const { targets, candidates } = resolver.resolve(use);
  const owner = resolver.ownerOf(member);
  if (targets.length + candidates.length > 0 || owner.is !== 'instance') return false;
  const literal = literalAround(snapshot, site);
  const keys = [...(literal?.opener.kind === Tok.OpenBrace ? literal.keys.keys() : [])];
  return (
    keys.length >= MIN_KEYS && keys.every((key) => resolver.types.inHierarchy(owner, key, ANY_ARITY)?.is === 'symbols')
  );
}
