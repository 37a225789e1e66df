// Splits and counts lists of parameters from the brackets of a declaration, for where the facts do not count them: in a
// function type, a primary constructor, an enum's variant, and the functions of some languages.
import { inspectionOf } from '../../inspections.ts';
import type { Language } from '../../languages/language.ts';
import { isSame } from '../../lookup.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, holdsMembers, isCallable, Kind, Role } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { isCloser, isWord, Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';

type Arity = Definition['arity'];

export interface List extends Arity {
  opener: Token;
  /** What stands before it, by which it is found again in the other version. */
  lead: string;
}

export function arityText({ arity: { min, max } }: Pick<Definition, 'arity'>): string {
  return min === max ? `${min}` : max === Infinity ? `${min} or more` : `${min} to ${max}`;
}

/** Angle brackets are not paired, and one token may close several. */
export function angleStep(tokens: Token[], at: number): number {
  const { text } = tokens[at];
  return text === '<' && tokens[at - 1]?.kind === Tok.Name ? 1 : /^>+$/.test(text) ? -text.length : 0;
}

/**
 * The items from `opener` on, without what lies in their own brackets. Only among types is `<` such a bracket. `ends`
 * finds the end of a list that has none.
 */
export function itemsAfter(tokens: Token[], opener: Token, hasTypes = false, ends?: Tok): Token[][] {
  const items: Token[][] = [[]];
  for (let at = opener.index + 1, depth = 0; at < tokens.length; at = tokens[at].partner + 1) {
    const token = tokens[at];
    if (hasTypes) depth += angleStep(tokens, at);
    if (isCloser(token.kind) || token.kind === ends || (depth < 0 && opener.text === '<')) {
      if (!isCloser(token.kind) && depth < 0 && token.text.length > 1) items.at(-1)!.push(token);
      break;
    }
    depth = Math.max(depth, 0);
    if (token.kind === Tok.Comma && depth === 0) items.push([]);
    else items.at(-1)!.push(token);
  }
  return items.filter((item) => item.length > 0);
}

function arityOf(items: Token[][], { conventions, typePlace, assignedMembers }: Language): Arity {
  if (items.length === 1 && items[0].length === 1 && items[0][0].text === conventions?.voidWord)
    return { min: 0, max: 0 };
  // In Ruby's `name: value` a default follows the colon, where other languages have a type.
  const isOptional = (item: Token[]) =>
    item.some(
      ({ kind, text }, at) =>
        kind === Tok.Assign ||
        `${text}${item[at + 1]?.text}`.startsWith('?:') ||
        (kind === Tok.Colon && at < item.length - 1 && !typePlace),
    );
  // Where types are always written, a star makes a pointer. `params` is also a common name.
  const isRest = (item: Token[]) =>
    !isOptional(item) &&
    item.some(
      ({ text }, at) =>
        text === '...' ||
        (at === 0 && /^\*\*?$/.test(text) && (!typePlace || assignedMembers)) ||
        (/^(?:vararg|params)$/.test(text) && isWord(item[at + 1]?.kind)),
    );
  return {
    min: items.filter((item) => !isRest(item) && !isOptional(item)).length,
    max: items.some(isRest) ? Infinity : items.length,
  };
}

export function declarationOf(snapshot: Snapshot, definition: Definition) {
  const { tokens, extents } = inspectionOf(snapshot, definition.file.path)!;
  const extent = extents.find((each) => isSame(each.definition, definition))!;
  const listAt = (opener: Token, ends?: Tok): List => ({
    ...arityOf(itemsAfter(tokens, opener, true, ends), definition.file.language),
    opener,
    lead: `${opener.text === '(' || opener.index === extent.name + 1 ? '' : tokens[opener.index - 1]?.text}${opener.text}`,
  });
  /** The brackets of its own parameters, which follow its name and its type parameters. */
  function ownOpener(): Token | undefined {
    for (let at = extent.name + 1, depth = 0; at < extent.body; at = Math.max(at, tokens[at].partner) + 1) {
      depth += angleStep(tokens, at);
      if (depth > 0) continue;
      if (tokens[at].kind === Tok.OpenParen) return tokens[at];
      if ([Tok.Colon, Tok.Extends, Tok.Assign].includes(tokens[at].kind) || tokens[at].text === '<') break;
    }
    return undefined;
  }
  return { tokens, ...extent, listAt, ownOpener };
}

export function headerOf(snapshot: Snapshot, definition: Definition): Token[] {
  const { tokens, first, body } = declarationOf(snapshot, definition);
  return tokens.slice(first, body);
}

export const hasValue = (snapshot: Snapshot, field: Definition): boolean =>
  headerOf(snapshot, field).some(({ kind }) => kind === Tok.Assign);

export function parametersOf(snapshot: Snapshot, callee: Definition): Token[][] {
  const { tokens, name, body } = declarationOf(snapshot, callee);
  const opener = tokens.slice(name + 1, body).find(({ kind }) => kind === Tok.OpenParen);
  return opener ? itemsAfter(tokens, opener, callee.file.language.generics === '<>') : [];
}

/** The facts of some languages count no parameters. This gives such a function those that its header shows. */
export function withWrittenArity(snapshot: Snapshot, callee: Definition): Definition {
  const { arity, file, kind } = callee;
  if (!isCallable(kind) || arity.min > 0 || arity.max !== Infinity || file.language.phraseCalls) return callee;
  const parameters = parametersOf(snapshot, callee).filter(([first]) => first.text !== '&');
  return Object.create(callee, { arity: { value: arityOf(parameters, file.language) } });
}

/** Whether its brackets hold the types that it is made of. Where an enum has a constructor, they hold arguments for that. */
function isVariant(snapshot: Snapshot, { kind, parent }: Definition): boolean {
  if (kind !== Kind.Constant || parent?.kind !== Kind.Enum) return false;
  return resolverFor(snapshot).types.constructorsOf(parent).length === 0 && !headerArityOf(snapshot, parent);
}

export const isClassLike = ({ kind }: Definition): boolean => holdsMembers(kind) && kind !== Kind.Type;

/** What a type or a variant is called with, where its header says so. Without declared types, those brackets hold supertypes. */
export function headerArityOf(snapshot: Snapshot, definition: Definition): Arity | undefined {
  if (definition.file.language.assignedMembers || definition.has(Flag.Anonymous)) return undefined;
  if (!isClassLike(definition) && !isVariant(snapshot, definition)) return undefined;
  const { listAt, ownOpener } = declarationOf(snapshot, definition);
  const opener = ownOpener();
  return opener && listAt(opener);
}

/** The names of the parameters that can be given by place, in order. */
export function placesOf(snapshot: Snapshot, callee: Definition): string[] {
  const { placesOf: placesOfName } = inspectionOf(snapshot, callee.file.path)!;
  const isDeclared = (token: Token) =>
    token.kind === Tok.Name &&
    placesOfName(token.name).some((each) => each.token === token && each.use.role === Role.Local);
  // With no body, a function has no locals.
  const nameIn = (item: Token[]) =>
    item.find((_, at) => item[at + 1]?.kind === Tok.Colon) ?? item.findLast(({ kind }) => kind === Tok.Name);
  const items = parametersOf(snapshot, callee);
  const end = items.findIndex(([first]) => first.text === '*');
  return items
    .slice(0, end < 0 ? undefined : end)
    .flatMap((item) => (item.find(isDeclared) ?? nameIn(item))?.name ?? []);
}
