// What a language's habits say about a definition or a name.
import type { Definition } from '../scan/facts.ts';
import { ANY_ARITY, isCallable, Kind } from '../scan/format.ts';
import { type Conventions, type Language, wordsOf } from '../languages/language.ts';
import type { Symbols } from './values.ts';

const sets = new Map<string | undefined, Set<string>>();

/** Whether a language's row lists `word` under a convention. */
export function isListed(language: Language, convention: keyof Conventions, word: string): boolean {
  const list = language.conventions?.[convention];
  if (!sets.has(list)) sets.set(list, new Set(wordsOf(list)));
  return sets.get(list)!.has(word);
}

export const areRelated = (a: Language, b: Language): boolean => (a.family ?? a.name) === (b.family ?? b.name);

export function isConstructorFunction({ kind, name, file }: Definition): boolean {
  return kind === Kind.Function && file.language.conventions?.prototypeMember !== undefined && /^[A-Z]/.test(name);
}

export const acceptsCount = ({ arity }: Definition, count: number): boolean =>
  count === ANY_ARITY || (count >= arity.min && count <= arity.max);

/** The definitions that a call with this many arguments can mean. A macro may stand for anything. */
export function overloadsFor({ definitions }: Symbols, count: number): Definition[] {
  if (definitions.length === 1) return definitions;
  const fits = (each: Definition): boolean =>
    isCallable(each.kind) ? each.kind === Kind.Macro || acceptsCount(each, count) : each.kind !== Kind.Field;
  return definitions.some(fits) ? definitions.filter(fits) : definitions;
}
