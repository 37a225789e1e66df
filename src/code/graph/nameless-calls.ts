// A constructor runs where its name is not written: when its type is called, or `super(…)` or `this(…)` is.
import { isSame } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Kind, Role } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';

export function typesMadeBy(snapshot: Snapshot, constructor: Definition): Definition[] {
  const owner = constructor.kind === Kind.Constructor ? resolverFor(snapshot).ownerOf(constructor) : undefined;
  return owner?.is === 'instance' ? [owner.type] : [];
}

/** The calls with this word that stand in a type. */
export function namelessCallsIn(snapshot: Snapshot, type: Definition, word: 'super' | 'self'): Occurrence[] {
  const { file } = type;
  return file.occurrences(file.language.words?.[word] ?? '').filter(({ role, scope }) => {
    const self = role === Role.LocalCall ? resolverFor(snapshot).selfOf(file.definition(scope)) : undefined;
    return self?.is === 'instance' && isSame(self.type, type);
  });
}
