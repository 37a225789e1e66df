// What a language's habits say about a definition or a name.
import { type Conventions, type Language, wordsOf } from '../languages/language.ts';
import { type Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isType, Kind } from '../scan/format.ts';
import type { Foreign, Value } from './values.ts';

const sets = new Map<string | undefined, Set<string>>();

/** Whether a language's row lists `word` under a convention. */
export function isListed(language: Language, convention: keyof Conventions, word: string): boolean {
  const list = language.conventions?.[convention];
  if (!sets.has(list)) sets.set(list, new Set(wordsOf(list)));
  return sets.get(list)!.has(word);
}

export const areRelated = (a: Language, b: Language): boolean => (a.family ?? a.name) === (b.family ?? b.name);

const bridgesTo = (a: Language, b: Language): boolean => wordsOf(a.bridges).includes(b.family ?? b.name);
export const areBridged = (a: Language, b: Language): boolean => bridgesTo(a, b) || bridgesTo(b, a);

export function isConstructorFunction({ kind, name, file }: Definition): boolean {
  return kind === Kind.Function && file.language.conventions?.prototypeMember !== undefined && /^[A-Z]/.test(name);
}

export const acceptsCount = ({ arity }: Definition, count: number): boolean =>
  count === ANY_ARITY || (count >= arity.min && count <= arity.max);

/** A library's type that holds one value, and passes on to it what it does not answer itself. */
export function isWrapper(value: Value, { language }: FileFacts): value is Foreign & { isValue: true } {
  if (value.is !== 'foreign' || !value.isValue) return false;
  const isNamedSo = value.typeArguments.length > 0 && language.wrapperNames?.test(value.name);
  return isNamedSo || isListed(language, 'wrappers', value.name);
}

/** Of types that differ in the number of their type parameters, those that have `count`. */
export function withTypeArity(definitions: Definition[], count: number): Definition[] {
  const fitting =
    definitions.length > 1 ? definitions.filter((each) => !isType(each.kind) || each.arity.max === count) : [];
  return fitting.some((each) => isType(each.kind)) ? fitting : definitions;
}

/** A field that is read by calling it, as a record's component is. */
export const isComponent = (each: Definition): boolean =>
  each.kind === Kind.Field && each.has(Flag.Accessor) && Boolean(each.file.language.calledComponents);
