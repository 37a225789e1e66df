// Parameters that the facts do not count, because they are no function's own: those of a function type, a delegate, a
// primary constructor, an enum's variant or a callback. They are counted from the brackets of the declaration.
import { counted } from '../../../base/words.ts';
import { usesOf } from '../../graph/uses.ts';
import { inspectionOf } from '../../inspections.ts';
import { isSame } from '../../lookup.ts';
import { subjectOf } from '../../query/subject.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, holdsMembers, isCall, isCallable, Kind } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { isCloser, isOpener, Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { type Change, type Fault, faultOfDefinition } from './finding.ts';

type Arity = Definition['arity'];

interface List extends Arity {
  opener: Token;
  /** What stands before it, by which it is found again in the other version. */
  lead: string;
}

const isArrow = (token: Token | undefined): boolean => /^[=-]>$/.test(token?.text ?? '');

/** Angle brackets are not paired, and one token may close several. */
function angleStep(tokens: Token[], at: number): number {
  const { text } = tokens[at];
  return text === '<' && tokens[at - 1]?.kind === Tok.Name ? 1 : /^>+$/.test(text) ? -text.length : 0;
}

/** The items from `opener` on, without what lies in their own brackets. `ends` finds the end of a list that has none. */
function itemsAfter(tokens: Token[], opener: Token, ends?: Tok): Token[][] {
  const items: Token[][] = [[]];
  for (let at = opener.index + 1, depth = 0; at < tokens.length; at = tokens[at].partner + 1) {
    const token = tokens[at];
    depth += angleStep(tokens, at);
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

function arityOf(items: Token[][], voidWord: string | undefined): Arity {
  if (items.length === 1 && items[0].length === 1 && items[0][0].text === voidWord) return { min: 0, max: 0 };
  const isRest = (item: Token[]) => item.some(({ text }) => /^(?:\.\.\.|vararg|params)$/.test(text));
  const isOptional = (item: Token[]) =>
    item.some(({ kind, text }, at) => kind === Tok.Assign || `${text}${item[at + 1]?.text}`.startsWith('?:'));
  return {
    min: items.filter((item) => !isRest(item) && !isOptional(item)).length,
    max: items.some(isRest) ? Infinity : items.length,
  };
}

function declarationOf(snapshot: Snapshot, definition: Definition) {
  const { tokens, extents } = inspectionOf(snapshot, definition.file.path)!;
  const extent = extents.find((each) => isSame(each.definition, definition))!;
  const listAt = (opener: Token, ends?: Tok): List => ({
    ...arityOf(itemsAfter(tokens, opener, ends), definition.file.language.conventions?.voidWord),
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

/** Whether its brackets hold the types that it is made of. Where an enum has a constructor, they hold arguments for that. */
function isVariant(snapshot: Snapshot, { kind, parent }: Definition): boolean {
  if (kind !== Kind.Constant || parent?.kind !== Kind.Enum) return false;
  return resolverFor(snapshot).types.constructorsOf(parent).length === 0 && !headerArityOf(snapshot, parent);
}

const isClassLike = ({ kind }: Definition): boolean => holdsMembers(kind) && kind !== Kind.Type;

/** What a type or a variant is called with, where its header says so. Without declared types, those brackets hold supertypes. */
export function headerArityOf(snapshot: Snapshot, definition: Definition): Arity | undefined {
  if (definition.file.language.assignedMembers || definition.has(Flag.Anonymous)) return undefined;
  if (!isClassLike(definition) && !isVariant(snapshot, definition)) return undefined;
  const { listAt, ownOpener } = declarationOf(snapshot, definition);
  const opener = ownOpener();
  return opener && listAt(opener);
}

/** The lists in the types that it declares. The arguments of a decorator and of a default value are none. */
function declaredLists(snapshot: Snapshot, definition: Definition): List[] {
  const { tokens, first, name, body, last, listAt, ownOpener } = declarationOf(snapshot, definition);
  const { kind, parent } = definition;
  const isCase = kind === Kind.Constant && parent?.kind === Kind.Enum;
  const hasOwn = isCallable(kind) || isClassLike(definition) || isCase;
  const own = isCallable(kind) || headerArityOf(snapshot, definition) ? ownOpener() : undefined;
  if (hasOwn && own === undefined) return [];
  const [from, to] = own ? [own.index + 1, own.partner] : [first, kind === Kind.Type ? last + 1 : body];
  const lists = [];
  for (let at = from; at < to; at++) {
    const token = tokens[at];
    const isAttribute = token.kind === Tok.OpenBracket && (at === from || /^[,#]$/.test(tokens[at - 1].text));
    if (token.kind === Tok.Decorator) {
      for (at++; tokens[at + 1]?.kind === Tok.Dot;) at += 2;
      if (tokens[at + 1]?.kind === Tok.OpenParen && tokens[at + 1].offset === tokens[at].end)
        at = tokens[at + 1].partner;
    } else if (token.kind === Tok.Assign && kind !== Kind.Type && at > name) {
      while (at + 1 < to && tokens[at + 1].kind !== Tok.Comma && !isCloser(tokens[at + 1].kind))
        at = tokens[at + 1].partner;
    } else if (isAttribute) at = token.partner;
    else if (token.kind === Tok.OpenParen || token.kind === Tok.OpenBracket || angleStep(tokens, at) > 0)
      lists.push(listAt(token));
  }
  return lists;
}

/** The lists of a variable's value: `Callable[[int], None]` and, if it is called, `debounce((a) => …)` or `lambda a: …`. */
function valueLists(snapshot: Snapshot, definition: Definition): List[] {
  if (definition.kind < Kind.Field) return [];
  const { tokens, body, last, listAt } = declarationOf(snapshot, definition);
  const value = tokens.slice(body, last + 1);
  const square = value.findIndex(({ kind }) => isOpener(kind));
  if (square > 0 && value[square].kind === Tok.OpenBracket && value[square + 1]?.kind === Tok.OpenBracket)
    return definition.parent === undefined ? [listAt(value[square + 1])] : [];
  const isWord = (token?: Token) => token?.kind === Tok.Lambda || token?.kind === Tok.Function;
  const start = value.find(
    (each) =>
      (isWord(each) && tokens[each.index + 1]?.kind !== Tok.OpenParen) ||
      (each.kind === Tok.OpenParen && (isWord(tokens[each.index - 1]) || isArrow(tokens[each.partner + 1]))),
  );
  const isCalled = () => usesOf(snapshot, subjectOf([definition]), true).some((each) => isCall(each.occurrence.role));
  return start && isCalled() ? [{ ...listAt(start, isOpener(start.kind) ? undefined : Tok.Colon), lead: '' }] : [];
}

/** A value of a function type may be made and called anywhere under any name, so that nothing proves them all to fit. */
export function changedFunctionTypes(change: Change, entry: DefinitionChange): Fault[] {
  const { before: old, after: next } = entry;
  if (!old || !next || !change.isInScope(next.file.path) || next.has(Flag.Anonymous)) return [];
  const listsOf = (snapshot: Snapshot, each: Definition) => [
    ...declaredLists(snapshot, each),
    ...valueLists(snapshot, each),
  ];
  const [was, is] = [listsOf(change.before, old), listsOf(change.after, next)];
  const alike = (lists: List[], { lead }: List) => lists.filter((each) => each.lead === lead);
  return is.flatMap((list) => {
    const [olds, nexts] = [alike(was, list), alike(is, list)];
    const former = olds.length === nexts.length ? olds[nexts.indexOf(list)] : undefined;
    if (former === undefined || (list.min <= former.min && list.max >= former.max)) return [];
    const problem = `a list of parameters in ${next.qualifiedName} now has ${counted(list.min, 'item')} for ${former.min}, and what is called or given through it cannot be followed`;
    return faultOfDefinition(next, problem, false);
  });
}
