import { type Conventions, type Language, wordsOf } from '../../scan/language.ts';

const sets = new Map<string | undefined, Set<string>>();

/** Whether a language's row lists `word` under a convention. */
export function isListed(language: Language, convention: keyof Conventions, word: string): boolean {
  const list = language.conventions?.[convention];
  if (!sets.has(list)) sets.set(list, new Set(wordsOf(list)));
  return sets.get(list)!.has(word);
}

export const areRelated = (a: Language, b: Language): boolean => (a.family ?? a.name) === (b.family ?? b.name);
