// Modules that are mixed in as the program runs, as by `base.extend(Finders)` or `Cart.send(:include, Audited)`. No
// class's body names them, so any value may have their methods.
import { wordsOf } from '../languages/language.ts';
import { filesWith, idOf, Memo, perSnapshot } from '../lookup.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Flag, hasReceiver, holdsMembers, Kind, Role } from '../scan/format.ts';
import { ANY_MARK } from '../scan/keys.ts';
import { isListed } from './conventions.ts';
import type { Resolver } from './resolver.ts';

const known = perSnapshot(() => new Memo<string, boolean>());

/** A plain `include` in a type's body gives that type a supertype. */
function isInBody({ file, role, scope }: Occurrence): boolean {
  return role === Role.Call && holdsMembers(file.definition(scope)?.kind ?? Kind.Module);
}

function isHandedToMixer(resolver: Resolver, module: Definition): boolean {
  const { language } = module.file;
  if (isListed(language, 'classMixins', module.name)) return true;
  const isMeant = (use: Occurrence): boolean => {
    const { targets, isOpen } = resolver.resolve(use);
    return isOpen || targets.some((each) => resolver.types.isPartOf(each, module));
  };
  return filesWith(resolver.snapshot, module.name, ANY_MARK).some((file) => {
    const mixers = wordsOf(language.conventions?.mixers).flatMap((word) => file.occurrences(word));
    const lines = new Set(mixers.filter((each) => !isInBody(each)).map(({ line }) => line));
    return file.occurrences(module.name).some((use) => lines.has(use.line) && isMeant(use));
  });
}

/** Whether a use that means nothing else of the project's may mean `method`, through such a module. */
export function mayBeMixedIn(resolver: Resolver, { role }: Occurrence, method: Definition): boolean {
  const { parent, file } = method;
  if (file.language.conventions?.mixers === undefined || parent?.kind !== Kind.Interface) return false;
  if (method.kind !== Kind.Method || method.has(Flag.Static) || !(hasReceiver(role) || role === Role.Call))
    return false;
  return known(resolver.snapshot).get(idOf(parent), () =>
    [parent, ...resolver.dispatch.subtypesOf(parent)].some((each) => isHandedToMixer(resolver, each)),
  );
}
