// A test may replace a module with a literal, as in `jest.mock('./cart', () => ({ total }))`. Its keys stand for the
// module's exports, though nothing binds them.
import { inspectionOf } from '../inspections.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Kind, Role } from '../scan/format.ts';
import { Tok } from '../scan/lex/tokens.ts';
import type { Snapshot } from '../snapshot.ts';
import { type Site, tokenOf } from './sites.ts';

const REPLACES_MODULE = /^(?:mock|doMock|setMock|(?:unstable_)?mockModule|module)$/;

/** The path that the nearest such call around a site starts with. */
function replacedPath(snapshot: Snapshot, site: Site): string | undefined {
  const { tokens } = inspectionOf(snapshot, site.use.file.path)!;
  for (let at = tokenOf(snapshot, site)?.outer ?? -1; at > 0; at = tokens[at].outer) {
    if (tokens[at].kind !== Tok.OpenParen || !REPLACES_MODULE.test(tokens[at - 1].text)) continue;
    const first = tokens[tokens[at + 1].kind === Tok.Import ? at + 3 : at + 1];
    return /^(['"`])(.+)\1$/.exec(first?.text ?? '')?.[2];
  }
  return undefined;
}

/** Whether a key may stand in for a definition: it replaces the module that has it, or one that may hand it on. */
export function standsInFor(snapshot: Snapshot, site: Site, definition: Definition): boolean {
  const { file, role } = site.use;
  if (role !== Role.Key || !file.language.objectLiterals || definition.parent !== undefined) return false;
  const path = replacedPath(snapshot, site);
  const { modules } = resolverFor(snapshot);
  const module = path === undefined ? undefined : modules.ours(path, file);
  return (module ? modules.filesOf(module) : []).some(
    (each) => each.path === definition.file.path || handsOn(each, definition),
  );
}

const handsOn = (file: FileFacts, { name }: Definition): boolean =>
  file.specifiers().length > 0 && file.definitionsNamed(name).every(({ kind }) => kind === Kind.Import);
