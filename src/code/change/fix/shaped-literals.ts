// Literals that no type is written for, and that only their keys show to be values of one. A compiler takes such a key
// for a member of its own, yet `const options = { force, quiet }; run(options)` breaks when the type's `force` is renamed.
import { inspectionOf } from '../../inspections.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { mayReach } from '../../resolve/type-reach.ts';
import type { Definition } from '../../scan/facts.ts';
import { ANY_ARITY, Kind, Role } from '../../scan/format.ts';
import { isWord, Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Site, tokenOf } from '../sites.ts';

/** One key alone is shared by chance too often. */
const MIN_KEYS = 2;

/** The keys of the literal that a site is a key of. */
function keysAround(snapshot: Snapshot, site: Site): string[] {
  const { tokens } = inspectionOf(snapshot, site.use.file.path)!;
  const opener = tokens[tokenOf(snapshot, site)?.outer ?? -1];
  if (opener?.kind !== Tok.OpenBrace) return [];
  return tokens
    .slice(opener.index + 1, opener.partner)
    .filter(({ kind, outer }) => outer === opener.index && isWord(kind))
    .filter(({ index }) => index === opener.index + 1 || tokens[index - 1].kind === Tok.Comma)
    .map(({ name }) => name);
}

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
  const keys = keysAround(snapshot, site);
  return (
    keys.length >= MIN_KEYS && keys.every((key) => resolver.types.inHierarchy(owner, key, ANY_ARITY)?.is === 'symbols')
  );
}
