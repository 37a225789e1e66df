// Flags the definitions that are test code by their own text: those with a test mark, a type that holds one, a module of
// tests, and all that stands inside these.
import type { Language } from '../../languages/language.ts';
import { Flag, isType, Kind } from '../format.ts';
import { nameText } from '../lex/names.ts';
import { source, start } from '../lex/tokens.ts';
import { definitions, type Draft } from './drafts.ts';

const prefixOf = ({ first, nameToken }: Draft): string => source.toString('latin1', start[first], start[nameToken]);

export function markTests({ tests }: Language): void {
  if (tests?.mark === undefined) return;
  const { mark, module } = tests;
  for (const draft of definitions) {
    const isMarked = (draft.flags & Flag.Decorated) !== 0 && mark.test(prefixOf(draft));
    if (isMarked || (draft.kind === Kind.Module && module?.test(nameText(draft.name)))) draft.flags |= Flag.Test;
    // Where a mark can also mean "built only for tests", it says nothing of the type around it.
    if (isMarked && module === undefined && isType(draft.parent!.kind)) draft.parent!.flags |= Flag.Test;
  }
  for (const draft of definitions) draft.flags |= draft.parent!.flags & Flag.Test;
}
